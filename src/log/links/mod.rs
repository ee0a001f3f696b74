//! Looks up where a link leads, among the paths that its markup says it may stand for.

mod aliases;
mod docusaurus;
mod form;

use std::cell::OnceCell;

use self::aliases::Aliases;
use super::{Site, site};
use crate::base::{Splice, paths};
use crate::document::Document;
use crate::markup::links::{Aim, Alternative, SiteBuilder};
use crate::markup::{Link, LinkKind, Markup, Syntax};
use crate::snapshot::{Found, Kind, Snapshot};

pub use crate::markup::links::path::path_part;
pub use crate::markup::links::{decode, fragment, is_url};
pub use docusaurus::unnumbered;
pub use form::Repointing;

const STATIC_FOLDERS: [&str; 4] = ["static", "public", "website/static", ".vuepress/public"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Destination {
    Found(String),
    /// Where the target would be.
    Missing(String),
    /// A URL, template syntax, or a place that cannot be looked at.
    Unchecked,
}

impl Destination {
    pub fn found(&self) -> Option<&str> {
        if let Destination::Found(path) = self { Some(path) } else { None }
    }

    pub fn missing(&self) -> Option<&str> {
        if let Destination::Missing(path) = self { Some(path) } else { None }
    }
}

/// What is looked up at most once for all the links of a document.
#[derive(Default)]
struct LookupCache {
    aliases: Aliases,
    docusaurus: OnceCell<Option<Site>>,
}

/// Where each link of the document at `from` leads.
pub fn resolve_all(snapshot: &Snapshot, from: &str, document: &Document) -> Vec<Destination> {
    // A symlinked document's links were written for where it really is.
    let real = if snapshot.is_kind(from, Kind::Symlink) { snapshot.find_file(from) } else { None };
    let from = real.as_deref().unwrap_or(from);
    let syntax = document.syntax();
    let mut cache = LookupCache::default();
    let destination = |link: &Link| match syntax.only_looks_like_a_link(&document.text, &document.body, link) {
        true => Destination::Unchecked,
        false => follow(snapshot, syntax, from, &link.destination, link.kind, &mut cache),
    };
    document.body.links.iter().map(destination).collect()
}

/// Where a path, written as a destination, would lead from the file `from`.
pub fn resolve(snapshot: &Snapshot, from: &str, destination: &str) -> Destination {
    resolve_as(snapshot, from, destination, LinkKind::Path)
}

/// Where a destination of this kind would lead from the file `from`.
pub fn resolve_as(snapshot: &Snapshot, from: &str, destination: &str, kind: LinkKind) -> Destination {
    follow(snapshot, Markup::assumed(from).syntax(), from, destination, kind, &mut LookupCache::default())
}

fn follow(
    snapshot: &Snapshot,
    syntax: &dyn Syntax,
    from: &str,
    destination: &str,
    kind: LinkKind,
    cache: &mut LookupCache,
) -> Destination {
    let aim = syntax.aim(from, destination, kind);
    let is_rooted = matches!(aim, Aim::RootedPath(_));
    let target = match aim {
        Aim::Outside => return Destination::Unchecked,
        Aim::ThisPage => return Destination::Found(from.to_owned()),
        Aim::InSite { descriptor, name, .. } if !site::values(snapshot, &descriptor, "name:").contains(&name) => {
            return Destination::Unchecked;
        }
        Aim::Path(path) | Aim::RootedPath(path) | Aim::InSite { path, .. } => path,
    };
    if let Some(found) = look_up(snapshot, &target) {
        return found;
    }
    for alternative in syntax.alternatives(from, destination, kind, &target) {
        let found = match alternative {
            Alternative::Path(path) => look_up(snapshot, &path),
            Alternative::PathWithout { marker, .. } if snapshot.entry(&marker).is_some() => None,
            Alternative::PathWithout { path, .. } => look_up(snapshot, &path),
            Alternative::ElsewhereWithout { folder } => {
                (!snapshot.has_folder(&folder)).then_some(Destination::Unchecked)
            }
            Alternative::Alias { folder } => cache.aliases.owner(snapshot, &folder, &target).map(Destination::Found),
        };
        if let Some(found) = found {
            return found;
        }
    }
    if Markup::of(from) == Some(Markup::Markdown)
        && let Some(site) = cache.docusaurus.get_or_init(|| Site::built_by(SiteBuilder::Docusaurus, snapshot, from))
        && let Some(path) = docusaurus::find(snapshot, site, from, path_part(destination))
    {
        return Destination::Found(path);
    }
    if is_static_file(snapshot, from, destination) || is_label(snapshot, from, destination, &mut cache.aliases) {
        return Destination::Unchecked;
    }
    // `/blog/post` is a page of some site, unless the repository has a `blog`.
    let top = target.split('/').next().unwrap_or("");
    if is_rooted && snapshot.find(top) == Found::Nothing {
        return Destination::Unchecked;
    }
    Destination::Missing(target)
}

fn look_up(snapshot: &Snapshot, path: &str) -> Option<Destination> {
    match snapshot.find(path) {
        Found::File(path) | Found::Folder(path) => Some(Destination::Found(path)),
        Found::Outside => Some(Destination::Unchecked),
        Found::Nothing => None,
    }
}

/// Whether a site may serve the file from a folder that it copies to its root. A move must not respell such a link.
fn is_static_file(snapshot: &Snapshot, from: &str, destination: &str) -> bool {
    let written = decode(path_part(destination.trim()));
    let way = written.trim_start_matches(['.', '/']);
    let holds_it = |home: &str| {
        let mut folders = STATIC_FOLDERS.iter().map(|folder| paths::join(home, folder));
        folders.any(|folder| snapshot.entry(&paths::join(&folder, way)).is_some())
    };
    paths::ancestors(from).any(holds_it)
}

/// Whether a site would serve the file under another path than the one that it has in the repository.
pub fn is_served(path: &str) -> bool {
    paths::parent(path).split('/').any(|folder| STATIC_FOLDERS[..2].contains(&folder))
}

/// Whether a destination is `label` or `#label` in a MyST page, and some page of the site defines that label.
pub fn names_label(snapshot: &Snapshot, from: &str, destination: &str) -> bool {
    is_label(snapshot, from, destination, &mut Aliases::default())
}

fn is_label(snapshot: &Snapshot, from: &str, destination: &str, aliases: &mut Aliases) -> bool {
    let label = destination.strip_prefix('#').unwrap_or(destination);
    Markup::of(from) == Some(Markup::Markdown)
        && Markup::of(label).is_none()
        && Site::built_by(SiteBuilder::Sphinx, snapshot, from)
            .is_some_and(|site| aliases.has_label(snapshot, &site.root, label))
}

/// The destination of a new link from the file `from` to `target`.
pub fn destination(from: &str, target: &str) -> String {
    Markup::assumed(from).syntax().destination(from, target)
}

/// The destination of a new link between two documents, which also works in a site that is built from both.
pub fn destination_of_page(snapshot: &Snapshot, from: &str, target: &str) -> String {
    let in_site = Markup::assumed(from).syntax().destination_in_site(from, target);
    let is_in_site = |(builder, _): &(SiteBuilder, String)| {
        Site::built_by(*builder, snapshot, from).is_some_and(|site| site.holds(target))
    };
    in_site.filter(is_in_site).map_or_else(|| destination(from, target), |(_, way)| way)
}

/// Points `link`, in a document that is or will be at `from`, at `target`, keeping the way that it is spelled.
/// For a link that someone wrote in a docs site, see [`Repointing`].
pub fn repoint(text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
    Markup::assumed(from).syntax().repoint(text, link, from, target)
}
