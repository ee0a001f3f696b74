//! Works out where a link leads.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::base::{Splice, paths};
use crate::document::Document;
use crate::document::name::Name;
use crate::markup::{Link, Markup};
use crate::snapshot::{Found, Kind, Snapshot};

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
}

const SOURCE_EXTENSIONS: [&str; 6] = ["md", "mdx", "markdown", "rst", "adoc", "asciidoc"];

pub fn resolve_all(snapshot: &Snapshot, from: &str, document: &Document) -> Vec<Destination> {
    // A symlinked document's links were written for where it really is.
    let real = snapshot.entry(from).filter(|entry| entry.kind == Kind::Symlink).map(|_| snapshot.find(from));
    let from = if let Some(Found::File(real)) = &real { real } else { from };
    document
        .body
        .links
        .iter()
        .map(|link| {
            if is_in_other_syntax(document, link) {
                Destination::Unchecked
            } else {
                resolve(snapshot, from, &link.destination)
            }
        })
        .collect()
}

/// Whether what looks like a link stands in an MDX comment or a formula.
fn is_in_other_syntax(document: &Document, link: &Link) -> bool {
    let block = document.body.block_at(link.span.start);
    block.is_some_and(|block| ["{/*", "$$"].iter().any(|opening| document.text[block.span()].starts_with(opening)))
}

/// The path of a destination, without its query and fragment.
pub fn path_part(destination: &str) -> &str {
    &destination[..memchr::memchr2(b'#', b'?', destination.as_bytes()).unwrap_or(destination.len())]
}

pub fn decode(text: &str) -> Cow<'_, str> {
    if text.as_bytes().contains(&b'%') { percent_decode_str(text).decode_utf8_lossy() } else { Cow::Borrowed(text) }
}

pub fn is_url(destination: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    destination.starts_with("//") || destination.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}

pub fn resolve(snapshot: &Snapshot, from: &str, destination: &str) -> Destination {
    let written = path_part(destination.trim());
    let path = decode(written);
    let is_address = path.starts_with('@')
        || path.contains('@') && !path.contains('/') && !path.contains("@2x") && Markup::of(&path).is_none();
    if is_url(destination)
        || is_address
        || memchr::memchr3(b'{', b'<', b'$', path.as_bytes()).is_some()
        || path.starts_with('~')
    {
        return Destination::Unchecked;
    }
    if path.is_empty() {
        return if destination.starts_with('#') { Destination::Found(from.to_owned()) } else { Destination::Unchecked };
    }
    let is_absolute = path.starts_with('/');
    let Some(target) = paths::resolve(if is_absolute { "" } else { paths::parent(from) }, &path) else {
        return Destination::Unchecked;
    };
    // On a static site a page is a folder, and any folder above may be the root.
    let on_site = || match is_absolute {
        true => paths::ancestors(from).find_map(|root| look_up(snapshot, &paths::resolve(root, &path)?)),
        false if Markup::of(&target).is_none() => look_up(snapshot, &paths::resolve(from, &path)?),
        false => None,
    };
    // Docusaurus drops a file's number from its address.
    let by_slug = || {
        let mut siblings = snapshot.files(paths::parent(&target)).take(2000);
        let ending = format!("-{}.md", paths::file_name(&target));
        siblings
            .find(|(path, _)| path.ends_with(&ending) && Name::of(path).slug() == paths::file_name(&target))
            .map(|(path, _)| Destination::Found(path.to_owned()))
    };
    look_up(snapshot, &target)
        .or_else(on_site)
        .or_else(|| paths::extension(&target).is_empty().then(by_slug).flatten())
        .unwrap_or_else(|| {
            let is_site_path = is_absolute && snapshot.find(target.split('/').next().unwrap_or("")) == Found::Nothing;
            if is_site_path { Destination::Unchecked } else { Destination::Missing(target) }
        })
}

/// `target`, or the source that a site would build it from.
fn look_up(snapshot: &Snapshot, target: &str) -> Option<Destination> {
    let find = |path: &str| match snapshot.find(path) {
        Found::File(path) | Found::Folder(path) => Some(Destination::Found(path)),
        Found::Beyond => Some(Destination::Unchecked),
        Found::Nothing => None,
    };
    let source = || {
        let page = target
            .strip_suffix(".html")
            .or(target.strip_suffix(".htm"))
            .or(Markup::of(target).is_none().then_some(target))?;
        let by_extension = SOURCE_EXTENSIONS.iter().find_map(|extension| find(&format!("{page}.{extension}")));
        by_extension.or_else(|| find(page.strip_suffix("/index")?))
    };
    // Editors open `file.rs:42` at that line.
    let without_line = || {
        find(
            target
                .rsplit_once(':')
                .filter(|(_, line)| line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'))?
                .0,
        )
    };
    find(target).or_else(source).or_else(without_line)
}

/// Points `link`, in a document that is or will be at `from`, at `target`, keeping the way that it is spelled.
pub fn repoint(text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
    let written = path_part(text.get(link.destination_span.clone())?);
    let mut path =
        if written.starts_with('/') { format!("/{}", paths::encode(target)) } else { paths::link(from, target) };
    let written_extension = paths::extension(written.trim_end_matches('/'));
    if Markup::of(target).is_some() && Markup::of(written).is_none() {
        path.truncate(path.len() - paths::extension(&path).len() - 1);
        path.push_str(if written_extension == "html" { ".html" } else { "" });
    }
    if written.starts_with("./") && !path.starts_with('.') {
        path.insert_str(0, "./");
    }
    if written.ends_with('/') && !path.ends_with('/') {
        path.push('/');
    }
    let start = link.destination_span.start;
    (!written.is_empty() && path != written).then(|| Splice::new(start..start + written.len(), path))
}
