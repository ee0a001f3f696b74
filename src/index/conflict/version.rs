//! A conflicted index as one side has it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::base::{Span, Text, phrasing};
use crate::document::Document;
use crate::document::conflict::Conflict;
use crate::document::vocabulary::Basis;
use crate::index::{Index, Row};
use crate::log::{Catalog, Page, RecordId};
use crate::markup::rows::{Entry, by_row};
use crate::markup::{Block, BlockKind};

pub struct IndexVersion {
    pub index: Index,
    /// Where this side of each conflict is.
    pub choices: Vec<Span>,
    /// The rows, in the order of the text.
    pub rows: Vec<SourceRow>,
    by_key: HashMap<RowKey, usize>,
    /// The headings that give the rows under them a state.
    pub groups: HashSet<usize>,
}

/// A row of the index, or one that names no record in a table of such rows.
pub struct SourceRow {
    /// Whole lines, with all that is nested in it.
    pub lines: Span,
    pub row: Option<Row>,
    pub key: RowKey,
    /// What a reader sees of the row.
    shown: String,
}

/// What makes two sides' rows the same row.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RowKey {
    pub heading: String,
    subject: RowIdentity,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum RowIdentity {
    Record(RecordId),
    /// The words of a row that names no record, or gives only a number that two hold.
    Words(String),
}

impl IndexVersion {
    /// Reads `index` with one `side` of each conflict in the conflict's place.
    pub fn choosing(
        catalog: &Catalog,
        index: &Index,
        conflicts: &[Conflict],
        side: fn(&Conflict) -> &Span,
    ) -> IndexVersion {
        let source = &index.page.document.text;
        let mut text = String::with_capacity(source.len());
        let mut choices = Vec::new();
        let mut done = 0;
        for conflict in conflicts {
            text.push_str(&source[done..conflict.span.start]);
            let start = text.len();
            text.push_str(&source[side(conflict).clone()]);
            choices.push(start..text.len());
            done = conflict.span.end;
        }
        text.push_str(&source[done..]);
        IndexVersion::read(catalog, index, &text, choices)
    }

    /// Reads `text` in the place of `index`.
    pub fn read(catalog: &Catalog, index: &Index, text: &str, choices: Vec<Span>) -> IndexVersion {
        let dialect = &catalog.logs[index.log].policy.dialect;
        let document = Document::parse_in(text, index.page.document.markup, dialect);
        let page = Page::new(&catalog.snapshot, &index.page.path, Arc::new(document));
        let index = Index::read(catalog, index.log, page, &HashSet::default());
        let rows = source_rows(&index);
        let by_key = rows.iter().enumerate().map(|(at, listed)| (listed.key.clone(), at)).collect();
        let groups = index.rows.iter().filter_map(|row| Some(row.group.as_ref()?.heading)).collect();
        IndexVersion { index, choices, rows, by_key, groups }
    }

    pub fn document(&self) -> &Document {
        &self.index.page.document
    }

    pub fn text(&self) -> &Text {
        &self.document().text
    }

    pub fn find(&self, key: &RowKey) -> Option<&SourceRow> {
        self.by_key.get(key).map(|&at| &self.rows[at])
    }

    /// The text from the conflict before the one at `at` up to that one, or up to the end.
    pub fn shared_before(&self, at: usize) -> Span {
        let start = at.checked_sub(1).map_or(0, |before| self.choices[before].end);
        start..self.choices.get(at).map_or(self.text().len(), |choice| choice.start)
    }

    /// The first row that ends after the start of `span`, and starts before its end.
    pub fn row_in(&self, span: Span) -> Option<&SourceRow> {
        let next = self.rows.get(self.rows.partition_point(|listed| listed.lines.end <= span.start));
        next.filter(|listed| listed.lines.start < span.end)
    }

    pub fn is_inside_row(&self, offset: usize) -> bool {
        self.row_in(offset..offset).is_some()
    }

    /// Whether this version is free of markers, and each of `rows` reads in it as it did, under the same heading.
    pub fn shows_all(&self, rows: &[&SourceRow]) -> bool {
        let shown: HashSet<(&str, &str)> = self.rows.iter().map(SourceRow::reading).collect();
        self.document().unreadable.is_none() && rows.iter().all(|listed| shown.contains(&listed.reading()))
    }
}

impl SourceRow {
    fn new(document: &Document, entry: &Entry, heading: Option<usize>, row: Option<&Row>) -> SourceRow {
        let text = &document.text;
        let footprint = document.syntax().footprint(entry);
        let lines = text.whole_lines(&(footprint.start..text[..footprint.end].trim_end().len()));
        let words = words(&text[lines.clone()]).collect::<Vec<_>>().join(" ");
        let record = row.filter(|row| row.basis == Basis::Stated).and_then(Row::record);
        let key = RowKey {
            heading: heading.map(|at| document.headings[at].text.to_string()).unwrap_or_default(),
            subject: record.map_or_else(|| RowIdentity::Words(words), RowIdentity::Record),
        };
        let shown = entry.parts.iter().map(|part| phrasing::one_line(&part.text) + "\t").collect();
        SourceRow { lines, row: row.cloned(), key, shown }
    }

    pub fn record(&self) -> Option<RecordId> {
        self.row.as_ref()?.record()
    }

    fn reading(&self) -> (&str, &str) {
        (&self.key.heading, &self.shown)
    }
}

/// What is left of some source without spaces and punctuation. A symbol such as ✅ is a word.
pub fn words(source: &str) -> impl Iterator<Item = &str> {
    let parts_words = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || matches!(c, '—' | '–');
    source.split(parts_words).filter(|word| !word.is_empty())
}

fn source_rows(index: &Index) -> Vec<SourceRow> {
    let document = &*index.page.document;
    let mut rows = Vec::new();
    let mut tables = HashSet::default();
    let mut named = HashSet::default();
    for row in &index.rows {
        let entry = row.entry(document);
        rows.push(SourceRow::new(document, &entry, row.heading, Some(row)));
        tables.extend(entry.parts.first().and_then(|cell| table_at(document, cell.span.start)));
        named.insert(entry.span.start);
    }
    for cells in by_row(&document.body.passages) {
        if let Some(entry) = Entry::of(&document.text, cells, &[])
            && !entry.is_header()
            && !named.contains(&entry.span.start)
            && table_at(document, cells[0].span.start).is_some_and(|table| tables.contains(&table))
        {
            rows.push(SourceRow::new(document, &entry, cells[0].heading, None));
        }
    }
    rows.sort_by_key(|listed| listed.lines.start);
    // Rows that share a line move as one.
    rows.dedup_by(|later, earlier| {
        let overlaps = later.lines.start < earlier.lines.end;
        if overlaps {
            earlier.lines.end = earlier.lines.end.max(later.lines.end);
        }
        overlaps
    });
    rows
}

pub fn table_at(document: &Document, offset: usize) -> Option<Span> {
    document.body.block_at(offset).filter(|block| block.kind == BlockKind::Table).map(Block::span)
}
