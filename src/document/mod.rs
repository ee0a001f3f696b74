//! Reads one file into a [`Document`] with byte spans. Reading never fails: problems are part of the value.

pub mod date;
mod decode;
pub mod digest;
mod fields;
mod heading;
pub mod id;
pub mod name;
pub mod plan;
mod relation;
mod status;
mod title;
pub mod vocabulary;
pub mod wording;

use std::sync::Arc;

pub use decode::{Unreadable, decode};
pub use fields::Field;
pub use heading::Heading;
pub use relation::{Relation, Target};
pub use status::{Reading, Status, is_mixed, opening_state, read_state};
pub use title::Title;
pub use vocabulary::{State, Verb};

use crate::base::{Span, Text, words};
use crate::markup::{Block, BlockKind, Body, Carrier, Frontmatter, Key, Markup, Syntax, markdown, trim};
use vocabulary::Topic;

pub const FALSE_HEADING_HELP: &str =
    "this is no heading: put an ordinary space after the `#`, not a no-break space or none";

/// What a document holds on to once it is read. It is read the same way in either case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Keep {
    All,
    /// The passages are dropped, which is most of a record's size.
    Metadata,
}

#[derive(Debug)]
pub struct Document {
    /// For UTF-8, exactly the file's bytes, so that spans can be spliced.
    pub text: Arc<Text>,
    pub markup: Markup,
    /// The encoding's name, where it is not UTF-8.
    pub foreign_encoding: Option<&'static str>,
    pub unreadable: Option<Unreadable>,
    pub frontmatter: Option<Frontmatter>,
    pub body: Body,
    pub headings: Vec<Heading>,
    pub title: Option<Title>,
    pub fields: Vec<Field>,
    /// Each place that gives a status, the most authoritative first.
    pub statuses: Vec<Status>,
    pub relations: Vec<Relation>,
}

impl Document {
    pub fn too_large(markup: Markup) -> Document {
        Document { unreadable: Some(Unreadable::TooLarge), ..Document::read(Vec::new(), markup, Keep::Metadata) }
    }

    /// With [`Keep::All`] the body keeps its passages, which an index is read from.
    pub fn read(bytes: Vec<u8>, markup: Markup, keep: Keep) -> Document {
        let (text, foreign_encoding, mut unreadable) = decode(bytes);
        let frontmatter = Frontmatter::read(&text);
        let start = frontmatter.as_ref().map_or(text.start(), |frontmatter| frontmatter.span.end);
        let mut body = match markup {
            Markup::Markdown => {
                let body = markdown::parse(&text, start..text.len());
                unreadable = unreadable.or_else(|| decode::conflict_marker(&text, &body).map(Unreadable::Conflict));
                body
            }
            _ => Body::default(),
        };
        let headings: Vec<Heading> = std::mem::take(&mut body.headlines).iter().map(Heading::new).collect();
        let mut metadata = fields::Metadata::default();
        if let Some(frontmatter) = &frontmatter {
            metadata.read_frontmatter(&text, frontmatter, &mut body.links);
        }
        let title = match markup {
            Markup::Markdown => {
                title::from_heading(&body, &headings, metadata.fields.iter().any(|field| field.key == "title"))
            }
            _ => title::from_markup(&text, start),
        };
        let title = title.or_else(|| title::from_fields(&metadata.fields));
        metadata.read_body(&body, &headings, title.as_ref().and_then(|title| title.heading));
        // Some templates have a Title section or a `Title:` line.
        let title = title.or_else(|| title::from_fields(&metadata.fields)).or_else(|| title::from_html(&text, &body));
        if keep == Keep::Metadata {
            body.shrink();
        }
        let fields::Metadata { mut fields, mut statuses, mut relations } = metadata;
        trim(&mut fields);
        trim(&mut statuses);
        trim(&mut relations);
        Document {
            text,
            markup,
            foreign_encoding,
            unreadable,
            frontmatter,
            body,
            headings,
            title,
            fields,
            statuses,
            relations,
        }
    }

    /// Reads text that is in memory, and keeps its passages.
    pub fn parse(text: &str, markup: Markup) -> Document {
        Document::read(text.as_bytes().to_vec(), markup, Keep::All)
    }

    pub fn from_markdown(text: &str) -> Document {
        Document::parse(text, Markup::Markdown)
    }

    /// How to write in this document.
    pub fn syntax(&self) -> &'static dyn Syntax {
        self.markup.syntax()
    }

    /// Where the body starts: after the BOM and the frontmatter.
    pub fn body_start(&self) -> usize {
        self.frontmatter.as_ref().map_or(self.text.start(), |frontmatter| frontmatter.span.end)
    }

    /// Whether the body was read, so that something missing from it is really missing.
    pub fn is_read_in_full(&self) -> bool {
        self.markup == Markup::Markdown && self.unreadable.is_none()
    }

    pub fn has_invalid_frontmatter(&self) -> bool {
        self.frontmatter.as_ref().is_some_and(|frontmatter| frontmatter.problem.is_some())
    }

    /// The frontmatter's keys, where it parses.
    pub fn valid_keys(&self) -> &[Key] {
        self.frontmatter
            .as_ref()
            .filter(|frontmatter| frontmatter.problem.is_none())
            .map_or(&[], |frontmatter| &frontmatter.keys)
    }

    /// The bullets that are marked as an unconfirmed claim.
    pub fn inferred_bullets(&self) -> impl Iterator<Item = Span> {
        let is_marked = |block: &&Block| {
            block.depth > 0
                && block.kind != BlockKind::Code
                && ["*(inferred)*", "_(inferred)_"].iter().any(|mark| self.text[block.span()].ends_with(mark))
        };
        self.body.blocks.iter().filter(is_marked).map(|block| block.span())
    }

    pub fn status(&self) -> Option<&Status> {
        self.statuses.first()
    }

    /// The first field with this folded key that has a value.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key && !field.text.is_empty())
    }

    /// The field that dates the record.
    pub fn date_field(&self) -> Option<&Field> {
        let dated = |key: &&str| self.field(key).filter(|field| date::read(&field.text).kind != date::Kind::Unreadable);
        vocabulary::DATE_LABELS
            .iter()
            .find_map(|key| self.field(key))
            .or_else(|| vocabulary::OTHER_DATE_LABELS.iter().find_map(dated))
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

    /// Lines that were meant as headings but have no ordinary space after their `#`, so that Markdown shows them as text.
    pub fn false_headings(&self) -> impl Iterator<Item = Span> {
        let lines = self
            .body
            .blocks
            .iter()
            .filter(|block| block.kind == BlockKind::Paragraph && self.text[block.span()].starts_with('#'))
            .map(|block| self.text.line_at(block.span().start));
        lines.filter(|line| self.text[line.clone()].starts_with('#'))
    }

    /// The headings other than the title, by position.
    pub fn sections(&self) -> impl Iterator<Item = (usize, &Heading)> {
        let title = self.title.as_ref().and_then(|title| title.heading);
        self.headings.iter().enumerate().filter(move |(at, _)| Some(*at) != title)
    }

    /// The sections that no other section holds.
    pub fn top_sections(&self) -> impl Iterator<Item = (usize, &Heading)> {
        let mut shallowest = u8::MAX;
        self.sections().filter(move |(_, heading)| {
            // A stray second H1 does not turn the sections after it into subsections.
            shallowest = shallowest.min(heading.level.max(2));
            heading.level <= shallowest
        })
    }

    /// The shallowest section called `name`, ignoring case, numbering and punctuation.
    pub fn section(&self, name: &str) -> Option<usize> {
        let key = vocabulary::section_key(name);
        self.sections()
            .filter(|(_, heading)| heading.key == key)
            .min_by_key(|(_, heading)| heading.level)
            .map(|(at, _)| at)
    }

    /// The shallowest section on `topic`, under any of its names.
    pub fn section_on(&self, topic: Topic) -> Option<usize> {
        let on_topic = self.sections().filter(|(_, heading)| heading.topic == Some(topic));
        on_topic.min_by_key(|(_, heading)| heading.level).map(|(at, _)| at)
    }

    /// What stands under a heading, subsections included.
    pub fn section_span(&self, heading: usize) -> Span {
        let this = &self.headings[heading];
        let next = self.headings[heading + 1..].iter().find(|next| next.level <= this.level);
        this.span().end..next.map_or(self.text.len(), |next| next.span().start)
    }

    pub fn section_blocks(&self, heading: usize) -> &[Block] {
        let span = self.section_span(heading);
        let blocks = &self.body.blocks;
        &blocks[blocks.partition_point(|block| block.span().start < span.start)
            ..blocks.partition_point(|block| block.span().start < span.end)]
    }

    /// A block's words without markup, on one line.
    pub fn plain(&self, span: &Span) -> String {
        self.syntax().plain(&self.text[span.clone()])
    }

    /// What one of the body's comments says, without its marks or the space around it.
    pub fn comment_text(&self, comment: &Span) -> &str {
        self.syntax().comment_text(&self.text[comment.clone()])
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
        let has_state = self.status().is_some_and(|status| matches!(status.reading, Reading::State(_)));
        let signs = [has_state, self.section_on(Topic::Context).is_some(), self.section_on(Topic::Decision).is_some()];
        signs.into_iter().filter(|sign| *sign).count() >= 2
    }

    /// The rule names in `<!-- adrgate: allow RULE reason -->` comments.
    pub fn allowances(&self) -> impl Iterator<Item = (&str, Span)> {
        self.body.comments.iter().flat_map(|comment| {
            let inside = self.text[comment.clone()].trim_start_matches("<!--").trim_end_matches("-->").trim();
            let rest = inside
                .strip_prefix("adrgate:")
                .and_then(|rest| words::strip_prefix_ignore_case(rest.trim_start(), "allow "));
            let names = rest.and_then(|rest| rest.split_whitespace().next()).unwrap_or("").trim_end_matches(':');
            names.split(',').filter(|name| !name.is_empty()).map(|name| (name, comment.clone()))
        })
    }
}

#[cfg(test)]
mod tests;
