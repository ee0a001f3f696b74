//! Finds a document's sections, and what stands in them.

use super::vocabulary::{self, Topic};
use super::{Document, Heading};
use crate::base::Span;
use crate::markup::Block;

impl Document {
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

    /// The level of a new main section.
    pub fn section_level(&self) -> u8 {
        self.headings.first().filter(|_| self.is_entry()).map_or(2, |title| title.level + 1)
    }

    /// The source of a new main section.
    pub fn new_section(&self, name: &str, text: &str) -> String {
        format!("{}\n\n{text}", self.syntax().heading(self.section_level(), name, &self.text))
    }

    /// Whether it is an entry with a heading that would end it.
    pub fn breaks_out(&self) -> bool {
        self.is_entry() && self.sections().any(|(_, heading)| heading.level < self.section_level())
    }

    /// The shallowest section called `name`, ignoring case, numbering and punctuation.
    pub fn section(&self, name: &str) -> Option<usize> {
        let key = vocabulary::section_key(name);
        self.shallowest_section(|heading| heading.key == key)
    }

    /// The shallowest section on `topic`, under any of its names.
    pub fn section_on(&self, topic: Topic) -> Option<usize> {
        self.shallowest_section(|heading| heading.topic == Some(topic))
    }

    fn shallowest_section(&self, is_wanted: impl Fn(&Heading) -> bool) -> Option<usize> {
        let wanted = self.sections().filter(|(_, heading)| is_wanted(heading));
        wanted.min_by_key(|(_, heading)| heading.level).map(|(at, _)| at)
    }

    /// Where a heading starts, with the anchors above it.
    pub fn heading_start(&self, heading: usize) -> usize {
        let mut start = self.headings[heading].span().start;
        loop {
            // `line_at` would list all the lines of every record.
            let before = self.text[..start].trim_end();
            let above = memchr::memrchr(b'\n', before.as_bytes()).map_or(self.text.start(), |at| at + 1)..before.len();
            if above.start >= start
                || above.start < self.body_start()
                || !self.syntax().leads_heading(&self.text[above.clone()])
            {
                return start;
            }
            start = above.start;
        }
    }

    /// The end of the heading, the block or else the line that holds the byte at `at`. A new block may go there.
    pub fn block_end(&self, at: usize) -> usize {
        let heading = self.headings.iter().map(Heading::span).find(|heading| heading.contains(&at));
        let holder = heading.or_else(|| Some(self.body.block_at(at)?.span()));
        let end = holder.map_or(at, |span| self.text[..span.end].trim_end().len());
        self.text.line_at(end).end
    }

    /// What stands under a heading, subsections included.
    pub fn section_span(&self, heading: usize) -> Span {
        let this = &self.headings[heading];
        let next = (heading + 1..self.headings.len()).find(|&next| self.headings[next].level <= this.level);
        this.span().end..next.map_or(self.text.len(), |next| self.heading_start(next).max(this.span().end))
    }

    pub fn section_blocks(&self, heading: usize) -> &[Block] {
        let span = self.section_span(heading);
        let blocks = &self.body.blocks;
        &blocks[blocks.partition_point(|block| block.span().start < span.start)
            ..blocks.partition_point(|block| block.span().start < span.end)]
    }
}
