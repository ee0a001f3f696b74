//! What is noted of a document's Markdown.

use compact_str::CompactString;

use super::passage::Passage;
use crate::base::{Bounds, Span};

#[derive(Debug, Default)]
pub struct Body {
    pub headlines: Vec<Headline>,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    pub comments: Vec<Span>,
    /// The `id` and `name` attributes of HTML.
    pub anchors: Vec<String>,
    pub passages: Vec<Passage>,
}

/// A heading as the markup has it.
#[derive(Debug, Clone)]
pub struct Headline {
    pub level: u8,
    pub span: Span,
    pub text: CompactString,
}

#[derive(Debug, Clone)]
pub struct Block {
    pub kind: BlockKind,
    pub(super) bounds: Bounds,
    /// How many lists hold it.
    pub depth: u8,
    pub quoted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    /// The opening text of a list item, without its marker.
    Item,
    Code,
    Table,
    Html,
}

#[derive(Debug, Clone)]
pub struct Link {
    pub destination: String,
    /// Where the destination is written, which for a reference link is in its definition.
    pub destination_span: Span,
    pub span: Span,
    pub label: CompactString,
    pub label_span: Span,
    /// A definition that no link uses is not shown to readers.
    pub is_shown: bool,
}

impl Block {
    pub fn span(&self) -> Span {
        self.bounds.into()
    }
}

impl Body {
    /// The block that holds the byte at `at`.
    pub fn block_at(&self, at: usize) -> Option<&Block> {
        let next = self.blocks.get(self.blocks.partition_point(|block| block.span().end <= at));
        next.filter(|block| block.span().contains(&at))
    }

    /// Frees what only reading the metadata needed.
    pub fn shrink(&mut self) {
        self.passages = Vec::new();
        trim(&mut self.blocks);
        trim(&mut self.links);
    }
}

impl Link {
    /// A link that has no label.
    pub(super) fn bare(destination: &str, span: Span) -> Link {
        let (destination, label_span) = (destination.to_owned(), span.start..span.start);
        Link {
            destination,
            destination_span: span.clone(),
            span,
            label: CompactString::default(),
            label_span,
            is_shown: true,
        }
    }
}

/// Frees a list's spare room. `shrink_to_fit` would not: the allocator keeps a block that is half full.
pub fn trim<T>(list: &mut Vec<T>) {
    if list.capacity() > list.len() {
        let mut exact = Vec::with_capacity(list.len());
        exact.append(list);
        *list = exact;
    }
}
