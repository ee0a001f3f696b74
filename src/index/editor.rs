//! Corrects and removes the rows of a hand-kept index, leaving the other rows where they are.

use compact_str::CompactString;
use foldhash::HashMap;

use super::layout::Groups;
use super::{Index, Orders, Placement, Region, RegionKind, Renderer, Row};
use crate::base::{InsertOrder, Span, Splice, words};
use crate::config::IndexForm;
use crate::document::vocabulary::Basis;
use crate::document::{Document, State};
use crate::log::{Catalog, Record};
use crate::markup::FieldForm;

pub struct RowEditor<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) index: &'a Index,
    pub(super) document: &'a Document,
    pub(super) renderer: Renderer<'a>,
    pub(super) groups: Groups<'a>,
    pub(super) orders: Orders,
    /// The rows of each table or list. No list is empty.
    pub(super) lists: Vec<Vec<ListedRecord<'a>>>,
    /// How a status cell spells each word that records use, by that word folded.
    spellings: HashMap<CompactString, &'a str>,
}

/// A row with its record.
#[derive(Clone, Copy)]
pub(super) struct ListedRecord<'a> {
    pub row: &'a Row,
    pub record: &'a Record,
}

/// A row on its way to another group. Its wording is kept.
pub(super) struct Moved<'a> {
    pub row: &'a Row,
    /// The change to the state that the row gives.
    pub restated: Option<Splice>,
}

impl<'a> RowEditor<'a> {
    pub fn new(catalog: &'a Catalog, index: &'a Index) -> RowEditor<'a> {
        let document = &*index.page.document;
        let mut listings = Vec::new();
        let mut spellings = HashMap::default();
        for row in index.listing_rows() {
            let Some(at) = row.record() else { continue };
            let listing = ListedRecord { row, record: &catalog.records[at] };
            spellings.extend(listing.spelling(document).map(|cell| (words::fold(cell), cell)));
            listings.push(listing);
        }
        let lists = listings.chunk_by(|a, b| a.row.shares_list(b.row)).map(<[_]>::to_vec).collect();
        let groups = Groups::read(document, &catalog.logs[index.log].policy);
        let (renderer, orders) = (index.renderer(catalog), Orders::learn(catalog, &[index]));
        RowEditor { catalog, index, document, renderer, groups, orders, lists, spellings }
    }

    /// Adds the record's row. Beside a region that lists the records, what people keep by hand is a side table.
    pub fn add(&self, record: &Record, placement: Placement) -> Option<Splice> {
        let lists_records = |region: &Region| !matches!(region.kind, RegionKind::Graph | RegionKind::Superseded);
        // One of two records with the same number is yet to get another.
        let is_contested = placement == Placement::OnlyIfCertain && self.catalog.rivals(record).nth(1).is_some();
        if is_contested || self.index.regions.iter().any(lists_records) {
            return None;
        }
        self.place(record, placement, None)
    }

    /// Gives a row its record's state, and moves it to the group for that state. `former` is the state that the
    /// record is known to have left.
    pub fn correct(&self, row: &Row, record: &Record, former: Option<State>) -> Vec<Splice> {
        let Some(state) = record.state else { return Vec::new() };
        let restated = self.restate(row, record, former);
        if row.is_in_group_for(state) {
            return restated.into_iter().collect();
        }
        let is_copy = |other: &Row| other.target == row.target && self.source(other) == self.source(row);
        if self.index.rows.iter().any(|other| other.is_in_group_for(state) && is_copy(other)) {
            return vec![self.remove(row)];
        }
        let added = self.place(record, Placement::ElseLast, Some(&Moved { row, restated }));
        added.map_or(Vec::new(), |added| vec![added, self.remove(row)])
    }

    pub fn remove(&self, row: &Row) -> Splice {
        let text = &self.document.text;
        let footprint = self.document.syntax().footprint(&row.entry(self.document));
        let state = row.state_word(text).unwrap_or("");
        let Some(table) = self.table_of_only(row) else {
            return Splice::new(footprint, "").replacing(state).announced();
        };
        // A table that loses its only row goes, and in the by-status form its heading does too.
        let start = match row.heading {
            Some(at) if self.has_status_form() && self.document.section_blocks(at).len() == 1 => {
                self.document.headings[at].span().start
            }
            _ => table.start,
        };
        let kept = text[..start].trim_end().len();
        let start = if kept > text.start() { text.whole_lines(&(kept - 1..kept)).end } else { start };
        let removal = Splice::new(start..text.whole_lines(&table).end, "");
        let headings = text.get(start..footprint.start).unwrap_or("");
        Splice { order: InsertOrder::Alone, ..removal.replacing(headings).replacing(state).announced() }
    }

    /// The table that has no row but this one.
    fn table_of_only(&self, row: &Row) -> Option<Span> {
        if !row.is_in_table || row.passages.start != row.header.end {
            return None;
        }
        let table = self.document.body.block_at(row.span.start)?.span();
        let next = self.document.body.passages.get(row.passages.end);
        next.is_none_or(|next| next.span.start >= table.end).then_some(table)
    }

    fn source(&self, row: &Row) -> &str {
        &self.document.text[row.entry(self.document).span]
    }

    pub(super) fn has_status_form(&self) -> bool {
        self.catalog.logs[self.index.log].policy.create_index == Some(IndexForm::ByStatus)
    }

    /// The record's state, as this index writes it.
    pub(super) fn spell(&self, record: &Record, model: &Row) -> String {
        let known = record.document.status().and_then(|status| self.spellings.get(&words::fold(&status.word)));
        if let Some(spelling) = known {
            return (*spelling).to_owned();
        }
        let model_word = model.state_word(&self.document.text).unwrap_or("");
        let state = self.own_word(record, model_word).unwrap_or_else(|| self.renderer.state_cell(record));
        if model_word.starts_with(char::is_lowercase) { state.to_lowercase() } else { state }
    }

    /// The log's word for the record's state, unless the index gives states in English, as `sample` shows.
    pub(super) fn own_word(&self, record: &Record, sample: &str) -> Option<String> {
        let field_style = self.catalog.style(record.log).field_style();
        if !sample.contains(char::is_alphabetic) || field_style.language_of(sample).is_english() {
            return None;
        }
        Some(field_style.word(record.state?, &self.catalog.log_of(record).policy, FieldForm::Table, Some(sample)))
    }

    /// Changes the state in a row and keeps any remark after it.
    fn restate(&self, row: &Row, record: &Record, former: Option<State>) -> Option<Splice> {
        let (syntax, entry) = (self.document.syntax(), row.entry(self.document));
        if let Some(cell) = self.index.unknown_state(row, record) {
            // More than a word or two is a remark, which only its author can restate.
            let is_bare =
                cell.text.chars().all(|c| c.is_alphabetic() || c == ' ') && words::split(&cell.text).count() <= 2;
            let state = self.spell(record, row);
            return is_bare.then(|| syntax.replace_in_cell(&entry, cell.span.clone(), &state).announced());
        }
        let status = row.status.as_ref().filter(|status| Some(status.state) != record.state)?;
        // An inferred state may be part of a description, unless it is the very state that the record had.
        if status.basis == Basis::Inferred && Some(status.state) != former {
            return None;
        }
        let spelled = self.spell(record, row);
        let word = words::split(&spelled).last().unwrap_or("");
        let old_word = &self.document.text[status.word_span.clone()];
        if !row.is_in_table {
            return Some(Splice::new(status.word_span.clone(), word).replacing(old_word));
        }
        let remark = self.document.text.get(status.word_span.end..status.span.end).unwrap_or("");
        if remark.contains(char::is_alphanumeric) && !remark.starts_with(" by ") {
            return Some(syntax.replace_in_cell(&entry, status.word_span.clone(), word).replacing(old_word));
        }
        Some(syntax.replace_in_cell(&entry, status.span.clone(), &spelled).replacing(old_word).announced())
    }
}

impl ListedRecord<'_> {
    /// The status cell, if it gives its record's own word and nothing else.
    fn spelling<'d>(&self, document: &'d Document) -> Option<&'d str> {
        let cell = &document.text[self.row.status.as_ref()?.span.clone()];
        let is_own_word = words::fold(cell) == words::fold(&self.record.document.status()?.word);
        (self.row.is_in_table && is_own_word).then_some(cell)
    }
}
