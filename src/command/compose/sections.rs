//! A skeleton's sections as a list that can be filled, added to and pruned.

use compact_str::CompactString;

use super::skeleton::{Origin, section_field};
use crate::base::{Span, words};
use crate::config::SectionName;
use crate::document::vocabulary::Label;
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, Field, Heading};

pub struct Section {
    pub level: u8,
    /// As source.
    pub heading: String,
    pub key: CompactString,
    /// What stands before its first subsection.
    pub body: String,
    /// Whether the body is the record's own, and no longer the skeleton's.
    pub is_filled: bool,
    /// Whether the log's template has it, and does not call it optional.
    pub is_prescribed: bool,
}

pub struct Sections<'a> {
    skeleton: &'a Document,
    pub list: Vec<Section>,
    /// The level of those that no other holds.
    pub top: u8,
    /// Where the first starts in the skeleton.
    pub start: usize,
}

impl<'a> Sections<'a> {
    /// Comments in headings are instructions, which stay only if `keeps_comments`.
    pub fn read(skeleton: &'a Document, origin: Origin, keeps_comments: bool) -> Sections<'a> {
        let source = &skeleton.text;
        let title_end =
            skeleton.title.as_ref().filter(|title| title.heading.is_some()).map_or(0, |title| title.span.end);
        let headings: Vec<&Heading> =
            skeleton.headings.iter().filter(|heading| heading.span().start >= title_end).collect();
        let mut list = Vec::new();
        for (at, heading) in headings.iter().enumerate() {
            let span = heading.span();
            let end = headings.get(at + 1).map_or(source.len(), |next| next.span().start);
            let heading_end = match skeleton.body.comments.iter().find(|comment| span.contains(&comment.start)) {
                Some(comment) if !keeps_comments && !heading.key.is_empty() => comment.start,
                _ => span.end,
            };
            list.push(Section {
                level: heading.level,
                heading: source[span.start..heading_end].trim_end().to_owned(),
                key: heading.key.clone(),
                body: source[span.end..end].trim().to_owned(),
                is_filled: section_field(skeleton, heading).is_some_and(|field| is_filled_by(field, origin)),
                is_prescribed: origin == Origin::Template && !is_marked_optional(skeleton, span.start..end),
            });
        }
        let top = list.iter().map(|section| section.level).min().unwrap_or(2);
        Sections { skeleton, list, top, start: headings.first().map_or(source.len(), |first| first.span().start) }
    }

    /// The shallowest section whose key fits.
    pub fn find(&self, fits: impl Fn(&str) -> bool) -> Option<usize> {
        (0..self.list.len()).filter(|&at| fits(&self.list[at].key)).min_by_key(|&at| self.list[at].level)
    }

    /// The section on `topic`, else one with any of `other_keys`, else a new one called `name`.
    pub fn on(&mut self, topic: Topic, other_keys: &[&str], name: &str) -> &mut Section {
        let found =
            self.find(|key| Topic::of(key) == Some(topic)).or_else(|| self.find(|key| other_keys.contains(&key)));
        let at = found.unwrap_or_else(|| self.insert(name));
        &mut self.list[at]
    }

    /// The section called `name`, which is added if there is none.
    pub fn named(&mut self, name: &str) -> &mut Section {
        let wanted = vocabulary::section_key(name);
        let at = self.find(|key| key == wanted).unwrap_or_else(|| self.insert(name));
        &mut self.list[at]
    }

    /// Makes sure of a declared section. It takes its first spelling, unless the log's template prescribes another.
    pub fn declare(&mut self, name: &SectionName) {
        let first = vocabulary::section_key(name.first());
        let found = self.find(|key| key == first).or_else(|| self.find(|key| name.has_key(key)));
        let at = found.unwrap_or_else(|| self.insert(name.first()));
        let section = &mut self.list[at];
        if section.key != first && !section.is_prescribed {
            section.heading = self.skeleton.syntax().heading(section.level, name.first(), &self.skeleton.text);
            section.key = first;
        }
    }

    /// Adds a section where readers expect it, and returns its position.
    fn insert(&mut self, name: &str) -> usize {
        let before = |topics: &[Topic]| {
            self.find(|key| Topic::of(key).is_some_and(|topic| topics.contains(&topic))).unwrap_or(self.list.len())
        };
        let (at, level) = match (Topic::of(&vocabulary::section_key(name)), self.find(|key| key == "decisionoutcome")) {
            // MADR keeps it inside Decision Outcome.
            (Some(Topic::Consequences), Some(outcome)) => (outcome + 1, self.list[outcome].level + 1),
            (Some(Topic::Context), _) => {
                (self.list.iter().take_while(|section| vocabulary::is_header_section(&section.key)).count(), self.top)
            }
            (Some(Topic::Decision), _) => (before(&[Topic::Consequences, Topic::Notes]), self.top),
            _ => (before(&[Topic::Notes]), self.top),
        };
        let heading = self.skeleton.syntax().heading(level, name, &self.skeleton.text);
        let key = vocabulary::section_key(name);
        self.list
            .insert(at, Section { level, heading, key, body: String::new(), is_filled: false, is_prescribed: false });
        at
    }
}

impl Section {
    /// Adds the record's own text, after `gap` where it has some already.
    pub fn add(&mut self, text: &str, gap: &str) {
        self.body = if self.is_filled { [&self.body, gap, text.trim()].concat() } else { text.trim().to_owned() };
        self.is_filled = true;
    }
}

/// Whether a section that is a field needs nothing more. One that was another record's has been emptied.
fn is_filled_by(field: &Field, origin: Origin) -> bool {
    let was_emptied = origin == Origin::Record && field.text.is_empty();
    !was_emptied && !Label::People.matches(&field.key)
}

/// Templates say so in the heading, in a comment right above it, or on the first line under it.
fn is_marked_optional(skeleton: &Document, section: Span) -> bool {
    let source = &skeleton.text;
    let end_above = source[..section.start].trim_end().len();
    let above =
        skeleton.body.comments.iter().find(|comment| comment.end == end_above).map(|comment| &source[comment.clone()]);
    let opening = source[section].lines().filter(|line| line.contains(char::is_alphanumeric)).take(2);
    above.into_iter().chain(opening).flat_map(words::split).any(|word| word.eq_ignore_ascii_case("optional"))
}
