//! Reads one file into a [`Document`] with byte spans. Reading never fails: problems are part of the value.

pub mod amendment;
mod anchors;
pub mod conflict;
pub mod date;
pub mod digest;
pub mod entries;
mod fields;
mod heading;
pub mod id;
mod marks;
pub mod name;
pub mod plan;
mod read;
mod relation;
mod sections;
mod status;
mod title;
mod unreadable;
pub mod vocabulary;
pub mod wording;

use std::borrow::Cow;
use std::sync::Arc;

use self::vocabulary::{Label, Topic};
use crate::base::{ForeignEncoding, Span, SpanSet, Text, words};
use crate::markup::{Block, BlockKind, Body, FieldForm, Frontmatter, Key, Markup, Syntax};

pub use crate::markup::markdown::FALSE_HEADING_HELP;
pub use fields::Field;
pub use heading::Heading;
pub use relation::{Relation, Target, is_partial};
pub use status::{Status, StatusKind, is_loose, is_mixed, opening_state, read_state};
pub use title::Title;
pub use unreadable::Unreadable;
pub use vocabulary::{State, Verb};

/// What a document holds on to once it is read. It is read the same way in either case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Keep {
    /// An index is read from its passages.
    All,
    /// The passages are dropped, which is most of a record's size.
    Metadata,
}

#[derive(Debug)]
pub struct Document {
    /// For UTF-8, exactly the bytes of the file or of its part, so that spans can be spliced.
    pub text: Arc<Text>,
    pub markup: Markup,
    pub foreign_encoding: Option<ForeignEncoding>,
    pub unreadable: Option<Unreadable>,
    pub frontmatter: Option<Frontmatter>,
    pub body: Body,
    pub headings: Vec<Heading>,
    pub title: Option<Title>,
    pub fields: Vec<Field>,
    /// Each place that gives a status, the most authoritative first.
    pub statuses: Vec<Status>,
    pub relations: Vec<Relation>,
    is_entry: bool,
}

impl Document {
    /// How to read and write this document.
    pub fn syntax(&self) -> &'static dyn Syntax {
        self.markup.syntax()
    }

    /// Whether it is one entry of a log that is kept in one file.
    pub fn is_entry(&self) -> bool {
        self.is_entry
    }

    /// Where the body starts: after the BOM and the frontmatter.
    pub fn body_start(&self) -> usize {
        self.frontmatter.as_ref().map_or(self.text.start(), |frontmatter| frontmatter.span.end)
    }

    /// Whether the body was read, so that something missing from it is really missing.
    pub fn is_read_in_full(&self) -> bool {
        self.unreadable.is_none()
    }

    /// Whether splices can be written back without changing any other byte.
    pub fn is_editable(&self) -> bool {
        self.unreadable.is_none() && self.foreign_encoding.is_none()
    }

    pub fn has_invalid_frontmatter(&self) -> bool {
        self.frontmatter.as_ref().is_some_and(|frontmatter| frontmatter.problem.is_some())
    }

    /// The frontmatter's keys, where it parses.
    pub fn valid_keys(&self) -> &[Key] {
        let valid = self.frontmatter.as_ref().filter(|frontmatter| frontmatter.problem.is_none());
        valid.map_or(&[], |frontmatter| &frontmatter.keys)
    }

    /// The emoji before a state's word, with the space after it.
    pub fn sign_of(&self, status: &Status) -> Option<Span> {
        let word = self.syntax().before_marks(&self.text, status.word_span.start);
        let lead = self.text.get(status.span.start..word)?;
        (!lead.is_ascii() && !lead.contains(char::is_alphanumeric)).then_some(status.span.start..word)
    }

    pub fn status(&self) -> Option<&Status> {
        self.statuses.first()
    }

    /// The first field with this folded key that has a value.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key && !field.text.is_empty())
    }

    /// Whether a line that was read as a field is a sentence with a colon in it, as "We tried three things: …" is.
    pub fn is_prose(&self, field: &Field) -> bool {
        let label = &self.text[field.label_span.clone()];
        let is_known = vocabulary::is_label(&field.key);
        let is_long = words::split(&field.text).count() > 8;
        let is_unmarked = matches!(field.form, FieldForm::Plain | FieldForm::Bullet);
        let has_long_label = words::split(label).count() > 2;
        !is_known
            && (is_long && (is_unmarked || self.is_entry) || is_unmarked && has_long_label && field.text.ends_with('.'))
    }

    /// The keys of the frontmatter, at any depth, whose dotted name is this once it is folded.
    pub fn keys_named(&self, key: &str) -> Vec<&Key> {
        let Some(frontmatter) = &self.frontmatter else { return Vec::new() };
        let top = frontmatter.keys.iter().filter(|own| words::fold(&own.name) == key);
        let nested = frontmatter.nested().into_iter().filter(|(name, _)| words::fold(name) == key);
        top.chain(nested.map(|(_, key)| key)).collect()
    }

    /// The status with the lines that it wraps onto.
    pub fn status_in_full(&self) -> Option<Cow<'_, str>> {
        let status = self.status()?;
        let block = self.body.block_at(status.span.start).filter(|block| block.kind != BlockKind::Table);
        let mut end = block.map_or(0, |block| block.span().end).min(status.extent.end);
        if end <= status.span.end {
            return Some(Cow::Borrowed(&status.text));
        }
        let next_line = self.text.line_at(status.span.end).end;
        let labels = self.fields.iter().map(|field| field.label_span.start);
        for start in labels.chain(self.relations.iter().map(|relation| relation.extent.start)) {
            if start > next_line && !self.text[self.text.line_at(start).start..start].contains(char::is_alphanumeric) {
                end = end.min(self.text.line_at(start).start);
            }
        }
        let rest = self.text.get(next_line..end).map_or(String::new(), |rest| self.syntax().plain(rest.trim()));
        Some(Cow::Owned(format!("{} {rest}", status.text).trim_end().to_owned()))
    }

    /// Where it has code or a comment.
    pub fn code_and_comments(&self) -> Vec<Span> {
        self.full_body().code_and_comments().collect()
    }

    /// The field that dates the record.
    pub fn date_field(&self) -> Option<&Field> {
        let filled = || self.fields.iter().filter(|field| !field.text.is_empty());
        let is_plain = |key: &str| key != "status" && (key == "date" || Label::Date.matches(key));
        if let Some(plain) = filled().find(|field| is_plain(&field.key)) {
            return Some(plain);
        }
        // The labels are listed with the day of the decision before that of the last update.
        let others = filled().filter(|field| Label::OtherDate.matches(&field.key));
        let dated = others.filter(|field| date::read(&field.text).kind != date::DateKind::Unreadable);
        dated.min_by_key(|field| Label::OtherDate.position(&field.key).unwrap_or(usize::MAX))
    }

    pub fn has_date(&self) -> bool {
        self.date_field().is_some() || self.date().is_some()
    }

    /// The record's date: as `YYYY-MM-DD` where that is certain, else as written.
    pub fn date(&self) -> Option<String> {
        let from_field =
            self.date_field().map(|field| date::read(&field.text).iso.unwrap_or_else(|| field.text.clone()));
        from_field.or_else(|| self.statuses.iter().find_map(|status| date::find_iso(&status.text)).map(str::to_owned))
    }

    pub fn tags(&self) -> Vec<String> {
        let tags = self.field("tags").map_or("", |field| field.text.as_str());
        tags.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(str::to_owned).collect()
    }

    /// Where a finding about the whole file points: the title, or the very start.
    pub fn headline(&self) -> Span {
        self.title.as_ref().map_or(0..0, |title| title.span.clone())
    }

    /// Its links, with the destinations that are defined apart from them.
    pub fn link_spans(&self) -> SpanSet {
        self.body.links.iter().flat_map(|link| [link.span.clone(), link.destination_span.clone()]).collect()
    }

    /// The state that its status gives in any language. A log may have further words for one.
    pub fn state(&self) -> Option<State> {
        if let StatusKind::State(state) = self.status()?.kind { Some(state) } else { None }
    }

    /// The body with its passages, which a record does not keep.
    pub fn full_body(&self) -> Body {
        self.syntax().parse(&self.text, self.body_start()..self.text.len())
    }

    /// A block's words without markup, on one line.
    pub fn plain(&self, span: &Span) -> String {
        self.syntax().plain(&self.text[span.clone()])
    }

    /// The words that a reader sees in a block, on one line. For HTML, those are what stands between the tags.
    pub fn shown_text(&self, block: &Block) -> String {
        match block.kind {
            BlockKind::Html | BlockKind::Code => self.syntax().parse(&self.text, block.span()).literal_text(&self.text),
            _ => self.plain(&block.span()),
        }
    }

    /// Whether it has two of a state, a Context section and a Decision section.
    pub fn reads_as_record(&self) -> bool {
        let topics = [Topic::Context, Topic::Decision].into_iter().filter(|topic| self.section_on(*topic).is_some());
        usize::from(self.state().is_some()) + topics.count() >= 2
    }

    /// Whether `relation` is only inferred from prose. A record that says it is superseded and names another is no guess.
    pub fn is_guess(&self, relation: &Relation) -> bool {
        let says_superseded =
            self.state() == Some(State::Superseded) && !self.status().is_some_and(Status::is_inferred);
        relation.is_inferred() && !(relation.verb == Verb::SupersededBy && says_superseded)
    }

    /// Whether one of its main sections is about a decision, under any name that opens with that word.
    pub fn has_decision_section(&self) -> bool {
        self.top_sections()
            .any(|(_, heading)| heading.topic == Some(Topic::Decision) || heading.key.starts_with("decision"))
    }

    /// Whether all of it was read, and nothing in it is like a record.
    pub fn is_plain_prose(&self) -> bool {
        self.is_read_in_full() && !self.reads_as_record() && self.state().is_none()
    }

    /// The sentences of the body that say no more than "This supersedes ADR-2". They make no relation.
    pub fn supersessions_in_prose(&self) -> Vec<Relation> {
        relation::in_prose(self)
    }
}

#[cfg(test)]
mod tests;
