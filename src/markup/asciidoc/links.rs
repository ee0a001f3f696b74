//! AsciiDoc's links, as Asciidoctor and Antora follow them.

use foldhash::HashSet;

use super::antora::{self, Place};
use super::{AsciiDoc, anchors};
use crate::base::{Splice, paths};
use crate::markup::links::{Aim, Alternative, decode, path};
use crate::markup::{Body, Link, LinkKind, Links, Markup};

pub fn is_asciidoc(path: &str) -> bool {
    Markup::of(path) == Some(Markup::AsciiDoc)
}

/// A cross reference may leave out the extension.
fn with_extension(path: String) -> String {
    if paths::extension(&path).is_empty() { path + ".adoc" } else { path }
}

impl Links for AsciiDoc {
    fn aim(&self, from: &str, destination: &str, kind: LinkKind) -> Aim {
        let id = path::path_part(destination);
        if kind == LinkKind::Label || id.contains('{') {
            return Aim::Outside;
        }
        if kind == LinkKind::Path || id.is_empty() {
            return path::aim(from, destination);
        }
        match Place::of(from) {
            Some(place) if let Some((name, local)) = antora::split_component(id) => {
                let in_site = |path| Aim::InSite { descriptor: place.descriptor(), name: name.to_owned(), path };
                place.resolve(&decode(&local)).map(with_extension).map_or(Aim::Outside, in_site)
            }
            Some(place) => place.resolve(&decode(id)).map(with_extension).map_or(Aim::Outside, Aim::Path),
            None => path::aim(from, &with_extension(id.to_owned())),
        }
    }

    fn alternatives(&self, from: &str, destination: &str, kind: LinkKind, target: &str) -> Vec<Alternative> {
        let mut found = path::alternatives(from, destination, target);
        // A cross reference leads to the built page, whichever extension its source has.
        if kind == LinkKind::DocumentId && is_asciidoc(target) {
            let page = &target[..target.len() - paths::extension(target).len()];
            found.extend(["adoc", "asciidoc"].map(|extension| Alternative::Path(format!("{page}{extension}"))));
        }
        let Some(place) = Place::of(from) else { return found };
        let written = decode(path::path_part(destination));
        if kind == LinkKind::Path {
            for folder in ["images", "assets/images"] {
                found.extend(paths::resolve(&place.folder(folder), &written).map(Alternative::Path));
            }
            return found;
        }
        if let Some(path) = paths::resolve(paths::parent(from), &written) {
            found.push(Alternative::PathWithout { marker: place.descriptor(), path: with_extension(path) });
        }
        if let Some(aimed) = Place::of(target) {
            // A component may keep some of its modules in other repositories.
            found.push(Alternative::ElsewhereWithout { folder: paths::join(aimed.modules, aimed.module) });
            found.push(Alternative::Alias { folder: place.modules.to_owned() });
        }
        found
    }

    fn aliases(&self, text: &str) -> Vec<String> {
        antora::aliases(text)
    }

    fn destination(&self, from: &str, target: &str) -> String {
        match Place::of(from).and_then(|place| place.id_of(target)) {
            Some(id) if is_asciidoc(target) => id,
            _ => paths::link(from, target),
        }
    }

    fn repoint(&self, text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
        let written = path::path_part(text.get(link.destination_span.clone())?);
        let meant = path::path_part(&link.destination);
        if meant.is_empty() || self.aim(from, &link.destination, link.kind) == Aim::Path(target.to_owned()) {
            return None;
        }
        let is_image = text[link.span.clone()].starts_with("image:");
        let new = match Place::of(from).and_then(|place| place.id_of(target)) {
            Some(id) if is_image && id.contains("image$") => id.replacen("image$", "", 1),
            Some(id) if let Some((component, _)) = antora::split_component(written) => {
                let module = Place::of(target)?.module;
                let module = if module == "ROOT" && written.contains("::") { "" } else { module };
                format!("{component}:{module}:{}", id.rsplit(':').next()?)
            }
            Some(id) if link.kind == LinkKind::DocumentId => id_like(written, id, from, target),
            // What is written follows the folder of the images.
            _ if is_image && written != meant => {
                let folder = paths::resolve(paths::parent(from), meant.strip_suffix(written)?)?;
                paths::relative(&folder, target)
            }
            _ => return path::repoint(text, link, from, target),
        };
        let start = link.destination_span.start;
        (new != written).then(|| Splice::new(start..start + written.len(), new).replacing(written))
    }

    fn anchors(&self, body: &Body, headings: &[&str]) -> HashSet<String> {
        anchors::all(&body.anchors, headings)
    }

    fn anchor_asked_for(&self, fragment: &str) -> Option<String> {
        let is_known = !fragment.is_empty() && !fragment.contains('{');
        is_known.then(|| decode(fragment).into_owned())
    }

    fn plainly_names(&self, fragment: &str, heading: &str) -> bool {
        fragment == heading
    }

    fn labels_a_url(&self, before: &str, after: &str) -> bool {
        let Some((target, label)) = before.rsplit_once('[') else { return false };
        let is_url = target.rsplit(char::is_whitespace).next().is_some_and(|word| word.contains("://"));
        is_url && !label.contains(']') && after.contains(']')
    }
}

/// `id`, or the way from the page where `model` starts there too and the target is still within reach.
fn id_like(model: &str, id: String, from: &str, target: &str) -> String {
    match paths::below(target, paths::parent(from)) {
        Some(path) if model.starts_with("./") => format!("./{path}"),
        _ => id,
    }
}
