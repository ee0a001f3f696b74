//! Reads the rows of a hand-kept index. A row is a table's row, a list's item or a line of a table of contents.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashSet;

use super::layout::{Column, Group, Groups, is_summary};
use super::naming::{Names, Naming, Resolver};
use super::reserved;
use super::row_status::{self, RowStatus};
use crate::base::{Span, span, words};
use crate::document::id::Written;
use crate::document::vocabulary::Basis;
use crate::document::{Document, State};
use crate::log::{Catalog, LogId, Page, RecordId};
use crate::markup::passage::{Passage, Role};
use crate::markup::rows::{self, Entry};

#[derive(Debug, Clone)]
pub struct Row {
    /// A table row, or the opening text of a list item with its marker.
    pub span: Span,
    pub names: Names,
    /// The link or id that names the record.
    pub name_span: Span,
    /// Whether it names the record's file, and not only its id.
    pub is_linked: bool,
    /// Which record it names is inferred where it gives only a number that two records hold.
    pub basis: Basis,
    pub is_in_table: bool,
    /// Whether it gives no title or state, only notes on its record, as a row of a dependency matrix does.
    pub is_annotation: bool,
    /// Its cells or its item, and its table's header, among the document's passages.
    pub passages: Range<usize>,
    pub header: Range<usize>,
    pub heading: Option<usize>,
    pub group: Option<Group>,
    pub status: Option<RowStatus>,
    /// Whether its list only mentions records that the index lists elsewhere, as a changelog or a list by topic does.
    pub is_aside: bool,
}

impl Row {
    fn new(span: Span, naming: Naming) -> Row {
        Row {
            span,
            names: naming.names,
            name_span: naming.span,
            is_linked: naming.is_linked,
            basis: Basis::Stated,
            is_in_table: false,
            is_annotation: false,
            passages: 0..0,
            header: 0..0,
            heading: None,
            group: None,
            status: None,
            is_aside: false,
        }
    }

    pub fn record(&self) -> Option<RecordId> {
        self.names.record()
    }

    /// The row as its markup sees it.
    pub fn entry<'a>(&self, document: &'a Document) -> Entry<'a> {
        let (text, passages) = (&*document.text, &document.body.passages);
        let (parts, header) = (&passages[self.passages.clone()], &passages[self.header.clone()]);
        Entry::of(text, parts, header).unwrap_or(Entry { text, span: self.span.clone(), parts, header })
    }

    pub fn shares_list(&self, other: &Row) -> bool {
        self.heading == other.heading && self.header == other.header
    }

    pub fn is_in_group_for(&self, state: State) -> bool {
        self.group.as_ref().is_none_or(|group| group.states.contains(&state))
    }
}

pub fn read(catalog: &Catalog, log: LogId, page: &Page, generated: &[Span]) -> Vec<Row> {
    let (document, policy) = (&*page.document, &catalog.logs[log].policy);
    let resolver = Resolver::new(catalog, log, page);
    let mut rows = rows_and_items(&resolver, generated);
    for line in document.syntax().contents(&document.text) {
        if !is_generated(generated, &line.span) {
            rows.extend(resolver.in_contents(line.name).map(|naming| Row::new(line.span, naming)));
        }
    }
    rows.sort_by_key(|row| row.span.start);
    for row in rows.iter_mut().filter(|row| !row.is_linked) {
        if row.record().is_some_and(|at| catalog.rivals(&catalog.records[at]).nth(1).is_some()) {
            row.basis = Basis::Inferred;
        }
    }
    Groups::read(document, policy).assign(&mut rows, policy);
    for list in rows.chunk_by_mut(Row::shares_list) {
        row_status::recognise_column(list);
    }
    mark_asides(&mut rows);
    rows
}

fn rows_and_items(resolver: &Resolver, generated: &[Span]) -> Vec<Row> {
    let document = &resolver.page.document;
    let mut found: Vec<Row> = Vec::new();
    let mut header = 0..0;
    let mut columns = Vec::new();
    let mut passages = 0..0;
    for parts in rows::by_row(&document.body.passages) {
        passages = passages.end..passages.end + parts.len();
        let first = &parts[0];
        if is_generated(generated, &first.span) {
            continue;
        }
        let row = match &first.role {
            Role::Cell { is_header: true, .. } => {
                header = passages.clone();
                columns = Column::all(parts);
                continue;
            }
            Role::Cell { row, .. } => {
                let span = span::trim(&document.text, row.clone());
                table_row(resolver, span, parts, &document.body.passages[header.clone()], &columns)
                    .map(|row| Row { header: header.clone(), ..row })
            }
            // What is nested in a row is a remark on it.
            Role::Item { .. } if found.last().is_some_and(|row| is_nested(first, row, document)) => continue,
            Role::Item { whole, .. } => item(resolver, whole.start..first.span.end, first),
            _ => continue,
        };
        let Some(row) = row else { continue };
        let row = Row { passages: passages.clone(), heading: first.heading, ..row };
        if !is_placeholder(&row, parts, document) {
            found.push(row);
        }
    }
    found
}

fn table_row(
    resolver: &Resolver,
    span: Span,
    cells: &[Passage],
    header: &[Passage],
    columns: &[Column],
) -> Option<Row> {
    let naming = resolver.in_cells(cells, columns)?;
    let status_cell = cells.iter().zip(columns).rfind(|(_, column)| **column == Column::Status);
    let status = match status_cell {
        Some((cell, _)) => row_status::in_cell(cell, resolver.policy()),
        None => {
            let title_cell = cells.iter().zip(columns).find(|(_, column)| **column == Column::Title);
            title_cell.and_then(|(cell, _)| beside_title(resolver, &naming, cell))
        }
    };
    let is_annotation = columns.iter().any(|column| column.holds_remarks())
        && !columns.iter().any(|column| matches!(column, Column::Title | Column::Status))
        && !header.iter().any(is_summary)
        && !gives_title(resolver, &naming, cells);
    Some(Row { is_in_table: true, is_annotation, status, ..Row::new(span, naming) })
}

/// Whether a cell has the record's title, or the cell that names it has more words than an id.
fn gives_title(resolver: &Resolver, naming: &Naming, cells: &[Passage]) -> bool {
    let title = naming.names.record().and_then(|at| resolver.catalog.records[at].title()).map(words::fold);
    cells.iter().any(|cell| {
        let after_id = &cell.text[Written::read(&cell.text).map_or(0, |id| id.end)..];
        cell.span.contains(&naming.span.start) && after_id.contains(char::is_alphabetic)
            || title.as_ref().is_some_and(|title| words::fold(&cell.text).contains(title.as_str()))
    })
}

fn item(resolver: &Resolver, span: Span, item: &Passage) -> Option<Row> {
    let naming = resolver.in_item(item.whole())?;
    Some(Row { status: beside_title(resolver, &naming, item), ..Row::new(span, naming) })
}

/// The state in "Use Kafka (superseded)".
fn beside_title(resolver: &Resolver, naming: &Naming, passage: &Passage) -> Option<RowStatus> {
    let title = naming.names.record().and_then(|at| resolver.catalog.records[at].title());
    row_status::in_item(passage, title.unwrap_or(""), resolver.policy())
}

fn is_generated(generated: &[Span], span: &Span) -> bool {
    generated.iter().any(|part| part.contains(&span.start))
}

fn is_nested(item: &Passage, row: &Row, document: &Document) -> bool {
    let outer = &document.body.passages[row.passages.start];
    matches!(&outer.role, Role::Item { whole, .. } if whole.contains(&item.span.start))
}

/// In a row that has a state, a word such as "future" is part of the title.
fn is_placeholder(row: &Row, parts: &[Passage], document: &Document) -> bool {
    if !matches!(row.names, Names::Nothing(_)) {
        return false;
    }
    match row.status {
        None => reserved::says_reserved(parts, document),
        Some(_) => {
            row.heading.is_some_and(|at| reserved::reserves(&document.headings[at].text, true))
                || parts.iter().any(|part| reserved::reserves(words::split(&part.text).next().unwrap_or(""), false))
        }
    }
}

/// Goes through the lists from the most to the least like an index. One that adds no record is an aside, and so is
/// a table of notes on records that are mostly listed elsewhere.
fn mark_asides(rows: &mut [Row]) {
    let mut lists: Vec<&mut [Row]> = rows.chunk_by_mut(Row::shares_list).collect();
    let only_annotates = |list: &[Row]| list.iter().all(|row| row.is_annotation);
    lists.sort_by_cached_key(|list| {
        let weight = records(list).len() * if only_annotates(list) { 1 } else { 2 };
        Reverse((list[0].group.is_some(), weight, list[0].status.is_some(), list[0].is_linked))
    });
    let mut listed: HashSet<RecordId> = HashSet::default();
    for list in lists {
        let own = records(list);
        let is_second_index = own.len() == listed.len() && list[0].status.is_some();
        // A bare number that two records hold may mean the one that is listed already.
        let stated = list.iter().filter(|row| row.basis == Basis::Stated).filter_map(Row::record);
        let added = stated.filter(|at| !listed.contains(at)).count();
        let adds_little = added == 0 || only_annotates(list) && added * 2 < own.len();
        let only_repeats = list[0].group.is_none() && adds_little && !own.is_disjoint(&listed) && !is_second_index;
        for row in list {
            row.is_aside = own.is_empty() || only_repeats;
        }
        listed.extend(own);
    }
}

fn records(list: &[Row]) -> HashSet<RecordId> {
    list.iter().filter_map(Row::record).collect()
}
