//! Collects a [`Body`] for a markup's reader.

use super::passage::{self, Passage, Role, Run};
use super::{Block, BlockKind, Body, Headline, NativeField};
use crate::base::Span;

/// How a stretch of words is shown.
#[derive(Clone, Default)]
pub struct Look {
    pub strong: bool,
    pub code: bool,
    /// The position of its link in [`Body::links`].
    pub link: Option<usize>,
    /// The outermost emphasis, code span or link around it, marks included.
    pub outer: Option<Span>,
}

/// Everything is added in the order of the source. A passage is opened, given its words, and closed.
pub struct Builder {
    /// Links, comments, anchors and literals are pushed here directly.
    pub body: Body,
    /// How many lists hold what is added next.
    pub list_depth: usize,
    /// How many quotations and admonitions hold what is added next.
    pub quote_depth: usize,
    open: Passage,
    /// Passages of an earlier document, whose buffers are used again.
    spare: Vec<Passage>,
}

impl Default for Builder {
    fn default() -> Builder {
        // The records of a log are alike, so the last one tells how much room this one needs.
        let spare = passage::spare();
        let (passages, blocks) = (Vec::with_capacity(spare.len()), Vec::with_capacity(spare.len()));
        Builder {
            body: Body { passages, blocks, headlines: Vec::with_capacity(spare.len() / 2), ..Body::default() },
            list_depth: 0,
            quote_depth: 0,
            open: Passage::default(),
            spare,
        }
    }
}

impl Builder {
    pub fn open(&mut self, role: Role, span: Span) {
        self.open.text.clear();
        self.open.runs.clear();
        self.open.is_masked = false;
        self.open.role = role;
        self.open.span = span;
        self.open.quoted = self.quote_depth > 0;
        self.open.heading = self.body.headlines.len().checked_sub(1);
    }

    /// Grows the open passage's span, where its end was not known as it opened.
    pub fn extend_to(&mut self, end: usize) {
        self.open.span.end = self.open.span.end.max(end);
    }

    /// Adds `text`, which is written at `source`, to the open passage. A line break is the text `\n`.
    pub fn words(&mut self, text: &str, source: Span, look: &Look) {
        if text.is_empty() {
            return;
        }
        let outer = look.outer.clone().unwrap_or(source.clone());
        let at = self.open.text.len();
        self.open.runs.push(Run { at, source, outer, strong: look.strong, code: look.code, link: look.link });
        self.open.text.push_str(text);
    }

    /// Notes that some words of the open passage were skimmed over.
    pub fn mark_masked(&mut self) {
        self.open.is_masked = true;
    }

    /// Ends a paragraph, an item or a cell. A cell's table is a block of its own.
    pub fn close(&mut self) {
        match self.open.role {
            Role::Paragraph => self.block(BlockKind::Paragraph, self.open.span.clone()),
            Role::Item { .. } => self.block(BlockKind::Item, self.open.span.clone()),
            Role::Heading | Role::Cell { .. } => {}
        }
        let next = self.spare.pop().unwrap_or_default();
        self.body.passages.push(std::mem::replace(&mut self.open, next));
    }

    /// Ends a heading. `span` takes in its marks and its underline, and level 1 is the title.
    pub fn close_heading(&mut self, level: u8, span: Span) {
        self.open.heading = Some(self.body.headlines.len());
        self.body.headlines.push(Headline { level, span, text: self.open.text.trim().into() });
        self.close();
    }

    /// Ends the value of a native field, which is no passage of the body.
    pub fn close_field(&mut self, label: &str, label_span: Span) {
        self.body.fields.push(NativeField { label: label.into(), label_span, value: self.open.clone() });
    }

    pub fn block(&mut self, kind: BlockKind, span: Span) {
        let depth = u8::try_from(self.list_depth).unwrap_or(u8::MAX);
        self.body.blocks.push(Block { kind, bounds: span.into(), depth, quoted: self.quote_depth > 0 });
    }
}
