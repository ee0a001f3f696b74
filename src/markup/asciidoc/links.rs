//! AsciiDoc's links, as Asciidoctor and Antora follow them.

use foldhash::{HashMap, HashSet};

use super::AsciiDoc;
use super::antora::{self, Resource};
use super::line::is_word;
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
        match Resource::of(from) {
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
        let Some(place) = Resource::of(from) else { return found };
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
        if let Some(aimed) = Resource::of(target) {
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
        match Resource::of(from).and_then(|place| place.id_of(target)) {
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
        let new = match Resource::of(from).and_then(|place| place.id_of(target)) {
            Some(id) if is_image && id.contains("image$") => id.replacen("image$", "", 1),
            Some(id) if let Some((component, _)) = antora::split_component(written) => {
                let module = Resource::of(target)?.module;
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

    /// A site may set the form of ids for all its pages, so each heading has both common ones. Its words name it too.
    fn anchors(&self, body: &Body, headings: &[&str]) -> HashSet<String> {
        let mut anchors: HashSet<String> = body.anchors.iter().cloned().collect();
        let mut counts: HashMap<String, usize> = HashMap::default();
        for heading in headings {
            anchors.insert((*heading).to_owned());
            for (prefix, separator) in [("_", '_'), ("", '-')] {
                let id = section_id(heading, prefix, Some(separator));
                let count = counts.entry(id.clone()).or_default();
                *count += 1;
                anchors.insert(if *count == 1 { id } else { format!("{id}{separator}{count}") });
            }
        }
        anchors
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

/// The id of a section, as `idprefix` and `idseparator` make it.
pub fn section_id(heading: &str, prefix: &str, separator: Option<char>) -> String {
    let mut id = prefix.to_owned();
    for c in heading.to_lowercase().chars() {
        match separator {
            Some(separator) if matches!(c, ' ' | '.' | '-') || c == separator => {
                let follows_a_word = !id.is_empty() && !id.ends_with(separator);
                id.extend(follows_a_word.then_some(separator));
            }
            _ if is_word(c) || matches!(c, '.' | '-') => id.push(c),
            _ => {}
        }
    }
    id.truncate(id.trim_end_matches(|c| Some(c) == separator).len());
    id
}
