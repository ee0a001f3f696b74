//! What is noted of a document's body, in terms that every markup shares.

use compact_str::CompactString;

use super::Read;
use super::passage::{self, Passage};
use crate::base::{Bounds, Span, phrasing};

#[derive(Debug, Default)]
pub struct Body {
    pub headlines: Vec<Headline>,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    pub comments: Vec<Span>,
    /// Places that a link can point at, other than headings.
    pub anchors: Vec<String>,
    pub passages: Vec<Passage>,
    /// Text that is shown but is in no passage, in order: code, what is struck out, and the words in an HTML block.
    pub literals: Vec<Span>,
    pub fields: Vec<NativeField>,
    /// The end of the lines that must stay straight under the first heading, in a markup that has such.
    pub(super) header_end: usize,
    /// The attributes of each site component that stands alone, as in `<Badge text="Accepted" />`.
    pub attributes: Vec<NativeField>,
    /// Opening words that are displayed as a title without being a heading, as in `<h1 align="center">`.
    pub displayed_title: Option<Bounds>,
}

/// A field in a markup that has a syntax for fields, such as `:Status: Accepted`.
#[derive(Debug, Clone)]
pub struct NativeField {
    pub label: CompactString,
    pub label_span: Span,
    pub value: Passage,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BlockKind {
    Paragraph,
    /// The opening text of a list item, without its marker.
    Item,
    Code,
    Table,
    Html,
}

#[derive(Debug, Clone, Default)]
pub struct Link {
    pub destination: String,
    /// Where the destination is written, which for a reference link is in its definition.
    pub destination_span: Span,
    pub span: Span,
    pub label: CompactString,
    pub label_span: Span,
    /// A definition that no link uses is not shown to readers.
    pub is_shown: bool,
    pub kind: LinkKind,
    pub is_image: bool,
}

/// What a link's destination names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LinkKind {
    /// A file or a URL.
    #[default]
    Path,
    /// A document, by its path without the extension.
    DocumentId,
    /// A label that any document may define.
    Label,
}

impl Block {
    pub fn span(&self) -> Span {
        self.bounds.into()
    }
}

impl Body {
    /// Unmasks the first `most` passages under each heading that is `wanted`, or above the first for `None`.
    pub fn unmask(&mut self, reader: &dyn Read, text: &str, most: usize, wanted: impl Fn(Option<usize>) -> bool) {
        for section in self.passages.chunk_by_mut(|a, b| a.heading == b.heading).filter(|it| wanted(it[0].heading)) {
            section.iter_mut().take(most).for_each(|passage| passage.unmask(reader, text));
        }
    }

    /// Where it has code or a comment. It must still have its passages.
    pub fn code_and_comments(&self) -> impl Iterator<Item = Span> {
        let passages = self.passages.iter().chain(self.fields.iter().map(|field| &field.value));
        let inline = passages.flat_map(|passage| &passage.runs).filter(|run| run.code).map(|run| run.source.clone());
        let blocks = self.blocks.iter().filter(|block| block.kind == BlockKind::Code).map(Block::span);
        inline.chain(blocks).chain(self.comments.iter().cloned())
    }

    /// Where a block may be added under the title that ends at `title_end`.
    pub fn under_title(&self, title_end: usize) -> usize {
        title_end.max(self.header_end)
    }

    /// The block that holds the byte at `at`.
    pub fn block_at(&self, at: usize) -> Option<&Block> {
        let next = self.blocks.get(self.blocks.partition_point(|block| block.span().end <= at));
        next.filter(|block| block.span().contains(&at))
    }

    /// The blocks that start at `at` or later.
    pub fn blocks_from(&self, at: usize) -> &[Block] {
        &self.blocks[self.blocks.partition_point(|block| block.span().start < at)..]
    }

    /// The words of its passages, on one line.
    pub(super) fn into_prose(self) -> String {
        let prose = phrasing::joined_on_one_line(self.passages.iter().map(|passage| passage.text.as_str()));
        passage::recycle(self.passages);
        prose
    }

    /// The words of its literals, on one line.
    pub fn literal_text(&self, text: &str) -> String {
        phrasing::joined_on_one_line(self.literals.iter().map(|span| &text[span.clone()]))
    }

    /// Frees what only reading the metadata needed.
    pub fn shrink(&mut self) {
        passage::recycle(std::mem::take(&mut self.passages));
        self.literals = Vec::new();
        self.fields = Vec::new();
        self.attributes = Vec::new();
        trim(&mut self.blocks);
        trim(&mut self.links);
    }
}

impl Link {
    /// A link that has no label.
    pub(super) fn bare(destination: impl Into<String>, span: Span) -> Link {
        let (destination, label_span) = (destination.into(), span.start..span.start);
        Link { destination, destination_span: span.clone(), span, label_span, is_shown: true, ..Link::default() }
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
