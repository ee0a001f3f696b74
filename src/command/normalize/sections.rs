//! Gathers a record's headings into sections, and puts those in a profile's order.

use compact_str::CompactString;

use super::header::FILLER;
use crate::document::vocabulary::writing::FILED_UNDER;
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, Heading};

const TOP_LEVEL: u8 = 2;
const DEEPEST_LEVEL: u8 = 6;

/// A heading, and the source up to the next one.
pub struct HeadedText<'a> {
    /// What stands above the heading and belongs to it.
    pub anchors: &'a str,
    pub heading: &'a Heading,
    pub body: String,
}

/// A heading with the subsections that travel with it.
struct SectionGroup<'a> {
    heading: &'a Heading,
    /// The section's own text, and then that of its subsections.
    parts: Vec<HeadedText<'a>>,
}

/// The pieces of source for the sections that `order` names, and then for all others.
pub fn arrange(document: &Document, parts: Vec<HeadedText>, order: &[String]) -> Vec<String> {
    let keys: Vec<CompactString> = order.iter().map(|name| vocabulary::section_key(name)).collect();
    let sections = group(parts, &keys);
    let mut out = Vec::new();
    for (name, key) in order.iter().zip(&keys) {
        let own = sections.iter().position(|section| section.heading.key == *key);
        let mut pieces = match own {
            Some(at) => sections[at].render(document, TOP_LEVEL),
            None => vec![document.syntax().heading(TOP_LEVEL, name, &document.text)],
        };
        for (at, section) in sections.iter().enumerate() {
            if Some(at) != own && section.belongs_under(key, &keys) {
                pieces.extend(section.render(document, TOP_LEVEL + 1));
            }
        }
        if Document::parse(&pieces.join("\n\n"), document.markup).body.blocks.is_empty() {
            pieces.insert(1, FILLER.to_owned());
        }
        out.extend(pieces);
    }
    let others = sections.iter().filter(|section| !keys.iter().any(|key| section.belongs_under(key, &keys)));
    out.extend(others.flat_map(|section| section.render(document, TOP_LEVEL)));
    out
}

/// Gathers headings into top sections. A wanted section that exists only as a subsection is taken out of its parent.
fn group<'a>(parts: Vec<HeadedText<'a>>, wanted: &[CompactString]) -> Vec<SectionGroup<'a>> {
    let headings = || parts.iter().map(|part| part.heading);
    let top = headings().map(|heading| heading.level.max(TOP_LEVEL)).min().unwrap_or(TOP_LEVEL);
    let mut found: Vec<&str> =
        headings().filter(|heading| heading.level <= top).map(|heading| heading.key.as_str()).collect();
    let mut sections: Vec<SectionGroup> = Vec::new();
    // The sections that a deeper heading would join, outermost first.
    let mut open: Vec<usize> = Vec::new();
    for part in parts {
        let heading = part.heading;
        let is_wanted = wanted.contains(&heading.key);
        // Under a stray second title, a heading that names a known part is still a section of the record.
        if heading.level == TOP_LEVEL && (is_wanted || heading.topic.is_some() || heading.key == "status") {
            open.clear();
        }
        open.retain(|&at| sections[at].heading.level < heading.level);
        if let Some(&at) = open.last() {
            let parent = sections[at].heading;
            let is_in_decision = Topic::of(&parent.key) == Some(Topic::Decision) && parent.level + 1 == heading.level;
            let is_hoisted = is_in_decision && is_wanted && !found.contains(&heading.key.as_str());
            if !is_hoisted {
                sections[at].parts.push(part);
                continue;
            }
        }
        found.push(&heading.key);
        open.push(sections.len());
        sections.push(SectionGroup { heading, parts: vec![part] });
    }
    sections
}

impl SectionGroup<'_> {
    /// Whether this section is or repeats the section `key`, or is on the same topic and not `wanted` by itself.
    fn belongs_under(&self, key: &str, wanted: &[CompactString]) -> bool {
        let own = &self.heading.key;
        let is_alike = topic(key).is_some() && topic(own) == topic(key) || FILED_UNDER.contains(&(own.as_str(), key));
        own == key || !wanted.contains(own) && is_alike
    }

    /// The section's headings and bodies, with the first heading at `level`.
    fn render(&self, document: &Document, level: u8) -> Vec<String> {
        let (source, syntax) = (&document.text, document.syntax());
        let mut pieces = Vec::new();
        for HeadedText { anchors, heading, body } in &self.parts {
            let level = (level + heading.level.saturating_sub(self.heading.level)).min(DEEPEST_LEVEL);
            let heading = syntax.heading(level, &syntax.heading_inline(&source[heading.span()]), source);
            pieces.extend([format!("{anchors}{heading}"), body.clone()]);
        }
        pieces
    }
}

/// The options that were weighed are part of the rationale.
fn topic(key: &str) -> Option<Topic> {
    match Topic::of(key)? {
        Topic::Options => Some(Topic::Rationale),
        topic => Some(topic),
    }
}
