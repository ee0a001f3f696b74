//! Markdown's links, as GitHub and the common site builders follow them.

mod anchors;
mod sites;

use std::borrow::Cow;

use foldhash::HashSet;

use super::Markdown;
use crate::markup::links::SiteBuilder;
use crate::markup::{Body, Link, Links};

/// How an MDX comment and a formula open. The parser takes both for paragraphs.
const OTHER_SYNTAXES: [&str; 2] = ["{/*", "$$"];

impl Links for Markdown {
    fn only_looks_like_a_link(&self, text: &str, body: &Body, link: &Link) -> bool {
        let Some(block) = body.block_at(link.span.start) else { return false };
        OTHER_SYNTAXES.iter().any(|opening| text[block.span()].starts_with(opening))
    }

    fn aliases(&self, text: &str) -> Vec<String> {
        let labels = text.lines().filter_map(|line| line.trim().strip_prefix('(')?.strip_suffix(")="));
        labels.map(|label| format!("#{label}")).collect()
    }

    fn anchors(&self, body: &Body, headings: &[&str]) -> HashSet<String> {
        anchors::all(&body.anchors, headings)
    }

    fn ids_for_sites(&self, text: &str, body: &Body) -> HashSet<String> {
        sites::declared_ids(text, body)
    }

    fn anchors_in_site(&self, builder: SiteBuilder, text: &str, body: &Body, headings: &[&str]) -> HashSet<String> {
        sites::anchors(builder, text, body, headings)
    }

    fn heading_as_shown<'a>(&self, source: &str, words: &'a str) -> Cow<'a, str> {
        anchors::as_shown(source, words)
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
