//! Looks up where a link leads, among the paths that its markup says it may stand for.

mod aliases;
mod moved;

use crate::base::{Splice, paths};
use crate::document::Document;
use crate::document::name::Name;
use crate::markup::links::{Aim, Alternative};
pub use crate::markup::links::{decode, is_url};
use crate::markup::{Link, LinkKind, Markup, Syntax};
use crate::snapshot::{Found, Kind, Snapshot};
use aliases::Aliases;
pub use moved::{Relocation, StaleLink, is_in_path};

/// How many files of a folder are searched for a name without its number.
const MAX_SIBLINGS: usize = 2000;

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

/// Where each link of the document at `from` leads.
pub fn resolve_all(snapshot: &Snapshot, from: &str, document: &Document) -> Vec<Destination> {
    // A symlinked document's links were written for where it really is.
    let real = symlink_target(snapshot, from);
    let from = real.as_deref().unwrap_or(from);
    let syntax = document.syntax();
    let mut aliases = Aliases::default();
    let mut destinations = Vec::with_capacity(document.body.links.len());
    for link in &document.body.links {
        if syntax.only_looks_like_a_link(&document.text, &document.body, link) {
            destinations.push(Destination::Unchecked);
        } else {
            destinations.push(follow(snapshot, syntax, from, &link.destination, link.kind, &mut aliases));
        }
    }
    destinations
}

fn symlink_target(snapshot: &Snapshot, path: &str) -> Option<String> {
    if snapshot.entry(path)?.kind != Kind::Symlink {
        return None;
    }
    if let Found::File(real) = snapshot.find(path) { Some(real) } else { None }
}

/// Where a path, written as a destination, would lead from the file `from`.
pub fn resolve(snapshot: &Snapshot, from: &str, destination: &str) -> Destination {
    resolve_as(snapshot, from, destination, LinkKind::Path)
}

/// Where a destination of this kind would lead from the file `from`.
pub fn resolve_as(snapshot: &Snapshot, from: &str, destination: &str, kind: LinkKind) -> Destination {
    follow(snapshot, Markup::assumed(from).syntax(), from, destination, kind, &mut Aliases::default())
}

fn follow(
    snapshot: &Snapshot,
    syntax: &dyn Syntax,
    from: &str,
    destination: &str,
    kind: LinkKind,
    aliases: &mut Aliases,
) -> Destination {
    let aim = syntax.aim(from, destination, kind);
    let is_rooted = matches!(aim, Aim::RootedPath(_));
    let target = match aim {
        Aim::Outside => return Destination::Unchecked,
        Aim::ThisPage => return Destination::Found(from.to_owned()),
        Aim::Path(path) | Aim::RootedPath(path) => path,
    };
    if let Some(found) = look_up(snapshot, &target) {
        return found;
    }
    for alternative in syntax.alternatives(from, destination, kind, &target) {
        let found = match alternative {
            Alternative::Path(path) => look_up(snapshot, &path),
            Alternative::Unnumbered(path) => look_up_unnumbered(snapshot, &path),
            Alternative::PathWithout { marker, .. } if snapshot.entry(&marker).is_some() => None,
            Alternative::PathWithout { path, .. } => look_up(snapshot, &path),
            Alternative::ElsewhereWithout { folder } => {
                (!snapshot.has_folder(&folder)).then_some(Destination::Unchecked)
            }
            Alternative::Alias { folder } => aliases.owner(snapshot, &folder, &target).map(Destination::Found),
        };
        if let Some(found) = found {
            return found;
        }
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
        Found::Beyond => Some(Destination::Unchecked),
        Found::Nothing => None,
    }
}

fn look_up_unnumbered(snapshot: &Snapshot, path: &str) -> Option<Destination> {
    let ending = format!("-{}", paths::file_name(path));
    for (sibling, _) in snapshot.files(paths::parent(path)).take(MAX_SIBLINGS) {
        if sibling.ends_with(&ending) && Name::of(sibling).slug() == paths::stem(path) {
            return Some(Destination::Found(sibling.to_owned()));
        }
    }
    None
}

/// The path of a Markdown destination. Where the document is at hand, ask its syntax instead.
pub fn path_part(destination: &str) -> &str {
    Markup::Markdown.syntax().path_part(destination)
}

/// The destination of a new link from the file `from` to `target`.
pub fn destination(from: &str, target: &str) -> String {
    Markup::assumed(from).syntax().destination(from, target)
}

/// The destination of a new link between two documents, which also works in a site that is built from both.
pub fn destination_of_page(snapshot: &Snapshot, from: &str, target: &str) -> String {
    let syntax = Markup::assumed(from).syntax();
    let Some(settings) = syntax.site_settings() else { return destination(from, target) };
    let mut shared = paths::ancestors(from).filter(|folder| paths::is_within(target, folder));
    if shared.any(|folder| snapshot.entry(&paths::join(folder, settings)).is_some()) {
        return syntax.destination_in_site(from, target);
    }
    destination(from, target)
}

/// Points `link`, in a document that is or will be at `from`, at `target`, keeping the way that it is spelled.
pub fn repoint(text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
    Markup::assumed(from).syntax().repoint(text, link, from, target)
}
