//! How a markup writes and edits the rows of tables and the items of lists.

use super::Read;
use super::passage::{Passage, Role};
use crate::base::{Span, Splice, Text, phrasing, span};

/// What every markup puts around emphasised words.
pub const EMPHASIS_MARKS: [char; 2] = ['*', '_'];
/// What every markup puts around code.
pub const CODE_MARK: char = '`';

/// A table's row, a list's item or a line of a table of contents, as it stands in a file.
#[derive(Clone)]
pub struct Entry<'a> {
    pub text: &'a Text,
    /// Its source, with all that is nested in it.
    pub span: Span,
    /// A row's cells, or an item's opening text. A line of a table of contents has none.
    pub parts: &'a [Passage],
    /// The header cells of its table.
    pub header: &'a [Passage],
}

/// An entry that is to be added.
pub enum NewEntry {
    /// A row, which is laid out as the table that it joins is.
    Cells(Vec<String>),
    /// An item, a line of a table of contents, or a row that moves.
    Source(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beside {
    Before,
    After,
}

/// Whether blank lines part the entries of a list or table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Tight,
    Loose,
}

/// Results follow the conventions of [`super::Write`]. A cell's content is what [`Rows::cell`] gave, or the source of
/// another cell.
pub trait Rows: Read {
    /// `inline` as the content of a cell.
    fn cell(&self, inline: &str) -> String {
        inline.replace('|', "\\|")
    }

    fn table(&self, header: &[&str], rows: &[Vec<String>]) -> String;

    /// A table with the header of `model`'s table, and `row` as its only row.
    fn table_like(&self, model: &Entry, row: &NewEntry) -> String;

    /// Replaces `span`, which lies in a cell of `row`, and keeps the columns aligned if they are.
    fn replace_in_cell(&self, row: &Entry, span: Span, content: &str) -> Splice;

    /// What a reader sees of `source`. Two sources give the same result if only a formatter's work parts them.
    fn meaning(&self, source: &str) -> String {
        let body = self.parse(source, 0..source.len());
        let mut seen: Vec<String> = body.passages.iter().map(|passage| phrasing::one_line(&passage.text)).collect();
        seen.push(body.literal_text(source));
        seen.extend(body.links.into_iter().map(|link| link.destination));
        seen.join("\0")
    }

    /// The source that goes when the entry is deleted: its lines, and any border that belongs to it.
    fn footprint(&self, entry: &Entry) -> Span {
        entry.text.whole_lines(&entry.span)
    }

    /// Puts `new` next to `neighbour`, at the same indentation. In a table without rows, the neighbour is the header.
    fn insert(&self, new: &NewEntry, beside: Beside, neighbour: &Entry, spacing: Spacing) -> Splice;

    /// The lines of the document's tables of contents, such as a Sphinx `toctree`.
    fn contents(&self, _text: &Text) -> Vec<ContentsLine> {
        Vec::new()
    }
}

/// Puts `source` next to `lines` of `text`, with `indent` before its first line.
pub(super) fn insert_lines(
    source: &str,
    indent: &str,
    beside: Beside,
    text: &Text,
    lines: &Span,
    spacing: Spacing,
) -> Splice {
    let newline = text.newline();
    let gap = if spacing == Spacing::Loose { newline } else { "" };
    let source = source.replace("\r\n", "\n").replace('\n', newline);
    match beside {
        Beside::Before => Splice::insert(lines.start, [indent, &source, newline, gap].concat()),
        Beside::After if text[..lines.end].ends_with('\n') => {
            Splice::insert(lines.end, [gap, indent, &source, newline].concat())
        }
        Beside::After => Splice::insert(lines.end, [newline, gap, indent, &source].concat()),
    }
}

impl<'a> Entry<'a> {
    /// The entry that `parts` make up, if they are a row's cells or an item's text.
    pub fn of(text: &'a Text, parts: &'a [Passage], header: &'a [Passage]) -> Option<Entry<'a>> {
        let (Role::Cell { row: whole, .. } | Role::Item { whole, .. }) = &parts.first()?.role else { return None };
        Some(Entry { text, span: span::trim(text, whole.clone()), parts, header })
    }

    /// An item with this one's marker. In a numbered list, `renumber` turns this one's number into the new one's.
    pub fn item_like(&self, inline: &str, renumber: impl Fn(u64) -> u64) -> String {
        let start = self.span.start;
        let marker = &self.text[start..self.parts.first().map_or(start, |item| item.span.start.max(start))];
        let after_digits = marker.trim_start_matches(|c: char| c.is_ascii_digit());
        match marker[..marker.len() - after_digits.len()].parse() {
            Ok(number) => format!("{}{after_digits}{inline}", renumber(number)),
            Err(_) => format!("{marker}{inline}"),
        }
    }

    /// What stands before the entry on its first line.
    pub(super) fn indent(&self) -> &'a str {
        &self.text[self.text.line_at(self.span.start).start.min(self.span.start)..self.span.start]
    }

    pub(super) fn is_row(&self) -> bool {
        self.parts.first().is_some_and(|part| matches!(part.role, Role::Cell { .. }))
    }

    pub fn is_header(&self) -> bool {
        self.parts.first().is_some_and(|cell| matches!(cell.role, Role::Cell { is_header: true, .. }))
    }
}

/// The passages one by one, except that the cells of a row come together.
pub fn by_row(passages: &[Passage]) -> impl Iterator<Item = &[Passage]> {
    passages.chunk_by(|_, next| matches!(next.role, Role::Cell { column: 1.., .. }))
}

/// A line of a table of contents, which names a document without a link.
pub struct ContentsLine {
    pub span: Span,
    /// The document's path, often without its extension.
    pub name: Span,
}
