//! Markdown's links, as GitHub and the common site builders follow them.

mod anchors;
mod target;

use foldhash::HashSet;

use super::Markdown;
use crate::base::{Splice, paths};
use crate::markup::links::{Aim, Alternative};
use crate::markup::{Body, Link, LinkKind, Links, Markup};

/// How an MDX comment and a formula open. The parser takes both for paragraphs.
const OTHER_SYNTAXES: [&str; 2] = ["{/*", "$$"];

impl Links for Markdown {
    fn only_looks_like_a_link(&self, text: &str, body: &Body, link: &Link) -> bool {
        let Some(block) = body.block_at(link.span.start) else { return false };
        OTHER_SYNTAXES.iter().any(|opening| text[block.span()].starts_with(opening))
    }

    fn path_part<'a>(&self, destination: &'a str) -> &'a str {
        target::path_part(destination)
    }

    fn fragment<'a>(&self, destination: &'a str) -> Option<&'a str> {
        destination.split_once('#').map(|(_, fragment)| fragment)
    }

    fn aim(&self, from: &str, destination: &str, _: LinkKind) -> Aim {
        target::aim(from, destination)
    }

    fn alternatives(&self, from: &str, destination: &str, _: LinkKind, target: &str) -> Vec<Alternative> {
        target::alternatives(from, destination, target)
    }

    fn destination(&self, from: &str, target: &str) -> String {
        paths::link(from, target)
    }

    fn repoint(&self, text: &str, link: &Link, from: &str, target: &str) -> Option<Splice> {
        let written = target::path_part(text.get(link.destination_span.clone())?);
        if written.is_empty() {
            return None;
        }
        let path = spell_like(written, from, target);
        let start = link.destination_span.start;
        (path != written).then(|| Splice::new(start..start + written.len(), path))
    }

    fn anchors(&self, body: &Body, headings: &[&str]) -> HashSet<String> {
        anchors::all(&body.anchors, headings)
    }

    fn anchor_asked_for(&self, fragment: &str) -> Option<String> {
        anchors::asked_for(fragment)
    }

    fn plainly_names(&self, fragment: &str, heading: &str) -> bool {
        anchors::plainly_names(fragment, heading)
    }

    fn labels_a_url(&self, before: &str, after: &str) -> bool {
        let Some((label, rest)) = after.split_once(']') else { return false };
        before.contains('[') && !label.contains(['[', '\n']) && rest.starts_with("(http")
    }
}

/// The way from `from` to `target`, with the root, extension, leading `./` and closing `/` that `model` has.
fn spell_like(model: &str, from: &str, target: &str) -> String {
    let mut path =
        if model.starts_with('/') { format!("/{}", paths::encode(target)) } else { paths::link(from, target) };
    let names_built_page = Markup::of(target).is_some() && Markup::of(model).is_none();
    if names_built_page {
        path.truncate(path.len() - paths::extension(&path).len() - 1);
        if paths::extension(model.trim_end_matches('/')) == "html" {
            path.push_str(".html");
        }
    }
    if model.starts_with("./") && !path.starts_with('.') {
        path.insert_str(0, "./");
    }
    if model.ends_with('/') && !path.ends_with('/') {
        path.push('/');
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repointed_link_keeps_its_spelling() {
        for (model, expected) in [
            ("old.md", "new%20one.md"),
            ("./old.md", "./new%20one.md"),
            ("/adr/old.md", "/adr/new%20one.md"),
            ("old.html", "new%20one.html"),
            ("old/", "new%20one/"),
        ] {
            assert_eq!(spell_like(model, "adr/from.md", "adr/new one.md"), expected);
        }
    }
}
