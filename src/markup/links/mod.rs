//! How a markup's links lead to files, and how one is pointed elsewhere.
//!
//! A markup only says what a link may stand for. It never sees the repository: `log::links` does the looking up.

pub mod path;

use std::borrow::Cow;

use foldhash::HashSet;
use percent_encoding::percent_decode_str;

use super::{Body, EXTENSIONS, Link, LinkKind, Markup};
use crate::base::{Splice, paths};

/// The defaults are those of a link that is a relative URL, as in HTML.
pub trait Links {
    /// Whether something that was read as a link is none, because it stands in a formula or the like.
    fn only_looks_like_a_link(&self, _text: &str, _body: &Body, _link: &Link) -> bool {
        false
    }

    /// What a destination in the file `from` plainly stands for.
    fn aim(&self, from: &str, destination: &str, _kind: LinkKind) -> Aim {
        path::aim(from, destination)
    }

    /// What else a destination may stand for, likeliest first. Asked only when nothing is at `target`, the path that it aims at.
    fn alternatives(&self, from: &str, destination: &str, _kind: LinkKind, target: &str) -> Vec<Alternative> {
        path::alternatives(from, destination, target)
    }

    /// The other names that a document answers to, each as the destination of a [`LinkKind::DocumentId`] in it, or as
    /// `#label` for a label that a whole Sphinx site may link to.
    fn aliases(&self, _text: &str) -> Vec<String> {
        Vec::new()
    }

    /// The destination of a new link from the file `from` to `target`.
    fn destination(&self, from: &str, target: &str) -> String {
        paths::link(from, target)
    }

    /// The builder in whose sites that link is written in a way of its own, and how.
    fn destination_in_site(&self, _from: &str, _target: &str) -> Option<(SiteBuilder, String)> {
        None
    }

    /// Points `link`, in a document that is or will be at `from`, at `target`, keeping the way that it is spelled.
    /// `None` where there is nothing to change.
    fn repoint(&self, text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
        path::repoint(text, link, from, target)
    }

    /// The anchors that a document offers, given the texts of its headings in order.
    fn anchors(&self, body: &Body, headings: &[&str]) -> HashSet<String>;

    /// The ids that a document declares in a way that only site builders read.
    fn ids_for_sites(&self, _text: &str, _body: &Body) -> HashSet<String> {
        HashSet::default()
    }

    /// The further anchors that a document offers as a page of a site.
    fn anchors_in_site(&self, _builder: SiteBuilder, _text: &str, _body: &Body, _headings: &[&str]) -> HashSet<String> {
        HashSet::default()
    }

    /// The text that a heading's anchor is made from, given its source and the words that were read in it.
    fn heading_as_shown<'a>(&self, _source: &str, words: &'a str) -> Cow<'a, str> {
        Cow::Borrowed(words)
    }

    /// The member of [`Links::anchors`] that a fragment asks for. `None` where it needs none, as the top of a page does.
    fn anchor_asked_for(&self, fragment: &str) -> Option<String>;

    /// Whether a fragment is plainly this heading's anchor. It saves listing the anchors, so `false` is always safe.
    fn plainly_names(&self, fragment: &str, heading: &str) -> bool;

    /// Whether the point between `before` and `after`, in text that was not parsed, is in the label of a link to a URL.
    fn labels_a_url(&self, before: &str, after: &str) -> bool;
}

/// A program that builds a site from documents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SiteBuilder {
    Docusaurus,
    Hugo,
    Jekyll,
    MdBook,
    MkDocs,
    Sphinx,
    VitePress,
}

impl SiteBuilder {
    pub fn name(self) -> &'static str {
        match self {
            SiteBuilder::Docusaurus => "Docusaurus",
            SiteBuilder::Hugo => "Hugo",
            SiteBuilder::Jekyll => "Jekyll",
            SiteBuilder::MdBook => "mdBook",
            SiteBuilder::MkDocs => "MkDocs",
            SiteBuilder::Sphinx => "Sphinx",
            SiteBuilder::VitePress => "VitePress",
        }
    }
}

/// What a link plainly stands for. Paths are from the repository's root.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Aim {
    /// A URL, template syntax, or a place outside the repository.
    Outside,
    ThisPage,
    Path(String),
    /// Written from a root, which may be that of a site rather than the repository's.
    RootedPath(String),
    /// A path, if the settings file at `descriptor` gives the site this `name`. Otherwise it is another site's.
    InSite {
        descriptor: String,
        name: String,
        path: String,
    },
}

/// Something else that a link may stand for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Alternative {
    Path(String),
    /// A path that counts only where there is no file `marker`, whose presence would mean other rules.
    PathWithout {
        marker: String,
        path: String,
    },
    /// A file of another repository, if this one has no `folder`.
    ElsewhereWithout {
        folder: String,
    },
    /// A document in or below `folder` that has the missing path among its [`Links::aliases`].
    Alias {
        folder: String,
    },
}

impl Markup {
    /// The extensions of all markups.
    pub fn extensions() -> impl Iterator<Item = &'static str> {
        EXTENSIONS.iter().map(|(extension, _)| *extension)
    }

    /// The markup to read any file by. Comments in code and plain text mostly follow Markdown.
    pub fn assumed(path: &str) -> Markup {
        Markup::of(path).unwrap_or(Markup::Markdown)
    }
}

/// The part of a destination that names a place in the file, as it is written.
pub fn fragment(destination: &str) -> Option<&str> {
    memchr::memchr(b'#', destination.as_bytes()).map(|at| &destination[at + 1..])
}

/// Undoes a URL's percent-encoding.
pub fn decode(text: &str) -> Cow<'_, str> {
    if text.as_bytes().contains(&b'%') { percent_decode_str(text).decode_utf8_lossy() } else { Cow::Borrowed(text) }
}

pub fn is_url(destination: &str) -> bool {
    destination.starts_with("//")
        || memchr::memchr(b':', destination.as_bytes()).is_some_and(|at| is_scheme(&destination[..at]))
}

fn is_scheme(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}
