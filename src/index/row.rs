//! Reads the rows of a hand-kept index. A row is a table's row, a list's item or a line of a table of contents.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashSet;

use super::layout::{Column, Group, Groups, is_summary};
use super::naming::{Resolver, RowTarget};
use super::{after_id, reserved};
use crate::base::{Span, span, words};
use crate::config::Policy;
use crate::document::vocabulary::Basis;
use crate::document::{Document, State, StatusKind, is_loose, is_mixed, opening_state, read_state};
use crate::log::{Catalog, LogId, Page, RecordId};
use crate::markup::passage::{Passage, Phrase, Role};
use crate::markup::rows::{self, Entry};

/// Punctuation that sets a state off from the rest of an item.
const SEPARATORS: [char; 8] = ['—', '–', '(', '|', '·', '[', ':', '-'];
const MAX_PIECES: usize = 40;

#[derive(Debug, Clone)]
pub struct Row {
    /// A table row, or the opening text of a list item with its marker.
    pub span: Span,
    pub target: RowTarget,
    /// The link or id that names the record.
    pub name_span: Span,
    /// Whether the row names the record's file, and not only its id.
    pub is_linked: bool,
    /// A row's record is only inferred where the row gives only a number that two records hold.
    pub basis: Basis,
    pub is_in_table: bool,
    /// Whether the row gives no title or state, only notes on its record, as a row of a dependency matrix does.
    pub is_annotation: bool,
    /// The row's cells or its item, and its table's header, among the document's passages.
    pub passages: Range<usize>,
    pub header: Range<usize>,
    pub heading: Option<usize>,
    pub group: Option<Group>,
    pub status: Option<RowStatus>,
    /// Whether the row's list only mentions records that the index lists elsewhere, as a changelog or a list by topic
    /// does.
    pub is_aside: bool,
}

/// The state that a row gives its record.
#[derive(Debug, Clone)]
pub struct RowStatus {
    pub state: State,
    /// A state in a column is stated. One in an item's prose may describe something else: "Keep the v1 API
    /// (deprecated)".
    pub basis: Basis,
    pub is_mixed: bool,
    /// The whole cell, and the state's word in it.
    pub span: Span,
    pub word_span: Span,
}

impl Row {
    /// A row of which only the id at `span` is read so far.
    pub(super) fn naming(target: RowTarget, span: Span) -> Row {
        Row {
            span: span.clone(),
            target,
            name_span: span,
            is_linked: false,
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

    pub(super) fn linking(target: RowTarget, span: Span) -> Row {
        Row { is_linked: true, ..Row::naming(target, span) }
    }

    pub fn record(&self) -> Option<RecordId> {
        if let RowTarget::Record(at) = self.target { Some(at) } else { None }
    }

    /// The row as its markup sees it.
    pub fn entry<'a>(&self, document: &'a Document) -> Entry<'a> {
        let (text, passages) = (&*document.text, &document.body.passages);
        let (parts, header) = (&passages[self.passages.clone()], &passages[self.header.clone()]);
        Entry::of(text, parts, header).unwrap_or(Entry { text, span: self.span.clone(), parts, header })
    }

    /// The word by which the row gives a state. `source` is the text of its page.
    pub(super) fn state_word<'a>(&self, source: &'a str) -> Option<&'a str> {
        Some(&source[self.status.as_ref()?.word_span.clone()])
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
            rows.extend(resolver.in_contents(line.name).map(|row| Row { span: line.span, ..row }));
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
        recognise_status_column(list);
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
                let row = table_row(resolver, parts, &document.body.passages[header.clone()], &columns);
                row.map(|row| Row { span, header: header.clone(), ..row })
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

fn table_row(resolver: &Resolver, cells: &[Passage], header: &[Passage], columns: &[Column]) -> Option<Row> {
    let row = resolver.in_cells(cells, columns)?;
    let title = resolver.title_of(&row);
    let mut in_columns = cells.iter().zip(columns);
    let status = match in_columns.clone().rfind(|(_, column)| **column == Column::Status) {
        Some((cell, _)) => status_in(cell.whole(), cell.span.clone(), Basis::Stated, resolver.policy()),
        None => {
            let title_cell = in_columns.find(|(_, column)| **column == Column::Title);
            title_cell.and_then(|(cell, _)| status_in_item(cell, title, resolver.policy()))
        }
    };
    let is_annotation = columns.iter().any(|column| column.holds_remarks())
        && !columns.iter().any(|column| matches!(column, Column::Title | Column::Status))
        && !header.iter().any(is_summary)
        && !gives_title(&row, title, cells);
    Some(Row { is_in_table: true, is_annotation, status, ..row })
}

/// Whether a cell has the record's title, or the cell that names the record has more words than an id.
fn gives_title(row: &Row, title: Option<&str>, cells: &[Passage]) -> bool {
    let title = title.map(words::fold);
    cells.iter().any(|cell| {
        cell.span.contains(&row.name_span.start) && after_id(&cell.text).contains(char::is_alphabetic)
            || title.as_ref().is_some_and(|title| words::fold(&cell.text).contains(title.as_str()))
    })
}

fn item(resolver: &Resolver, span: Span, item: &Passage) -> Option<Row> {
    let row = resolver.in_item(item.whole())?;
    Some(Row { span, status: status_in_item(item, resolver.title_of(&row), resolver.policy()), ..row })
}

fn is_generated(generated: &[Span], span: &Span) -> bool {
    generated.iter().any(|part| part.contains(&span.start))
}

fn is_nested(item: &Passage, row: &Row, document: &Document) -> bool {
    let outer = &document.body.passages[row.passages.start];
    matches!(&outer.role, Role::Item { whole, .. } if whole.contains(&item.span.start))
}

/// Whether the row only reserves a number. In a row that has a state, a word such as "future" is part of the title.
fn is_placeholder(row: &Row, parts: &[Passage], document: &Document) -> bool {
    if !matches!(row.target, RowTarget::Nothing(_)) {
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
        // The main list is known by its links.
        let weight =
            records(list).len() * if only_annotates(list) { 1 } else { 2 } * if list[0].is_linked { 2 } else { 1 };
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

/// A state that stands alone after a separator, after the last link or before the first.
fn status_in_item(item: &Passage, record_title: Option<&str>, policy: &Policy) -> Option<RowStatus> {
    let line = item.whole().first_line();
    let after_separators = line.split(&SEPARATORS).skip(1).map(|piece| Phrase { end: line.end, ..piece });
    let last_label = line.runs().filter(|(run, _)| run.link.is_some()).last();
    let after_link = last_label.map(|(_, label)| line.skip(label.end - line.start));
    let before_link = line.take(line.length_while(|run| run.link.is_none()));
    let pieces = after_separators.take(MAX_PIECES).chain(after_link).chain([before_link]);
    let piece = pieces
        .map(|piece| piece.skip_while(|c| !c.is_alphanumeric()))
        .find(|piece| is_only_a_state(*piece, record_title.unwrap_or("")))?;
    status_in(piece, piece.span(), Basis::Inferred, policy)
}

/// Where most items of a list give a state, the states are a column in all but form.
fn recognise_status_column(list: &mut [Row]) {
    let with_state = list.iter().filter(|row| row.status.is_some()).count();
    if with_state < 2 || with_state * 2 <= list.len() {
        return;
    }
    for status in list.iter_mut().filter_map(|row| row.status.as_mut()) {
        status.basis = Basis::Stated;
    }
}

fn is_only_a_state(piece: Phrase, record_title: &str) -> bool {
    let Some((_, word)) = opening_state(piece) else { return false };
    let rest = piece.skip(word.end - piece.start).text();
    let is_plain = word.text().to_lowercase().ends_with("ed") || word.text().eq_ignore_ascii_case("draft");
    is_plain
        && word.link().is_none()
        && !record_title.contains(word.text())
        && (!rest.contains(char::is_alphabetic) || rest.starts_with(" by "))
}

fn status_in(phrase: Phrase, span: Span, basis: Basis, policy: &Policy) -> Option<RowStatus> {
    let line = phrase.first_line();
    let (reading, word) = read_state(line);
    let state = match (policy.own_state(phrase.text()), reading) {
        (Some(state), _) | (None, StatusKind::State(state)) => state,
        (None, _) => return None,
    };
    let basis = if is_loose(word.text()) { Basis::Inferred } else { basis };
    Some(RowStatus { state, basis, is_mixed: is_mixed(line, reading, word), span, word_span: word.span() })
}
