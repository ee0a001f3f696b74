//! Writes a row for one record in the shape of another record's row.

use compact_str::CompactString;

use super::editor::ListedRecord;
use super::layout::{Column, is_summary};
use super::{Index, Renderer, Row};
use crate::base::{phrasing, words};
use crate::document::vocabulary;
use crate::log::{Catalog, Record};
use crate::markup::passage::Passage;
use crate::markup::rows::{Entry, NewEntry};

pub struct RowBuilder<'a> {
    pub catalog: &'a Catalog,
    pub index: &'a Index,
    /// The row to imitate.
    pub model: ListedRecord<'a>,
    pub record: &'a Record,
    /// The record's state, as this index writes it.
    pub state: String,
}

/// What a row says that its record does not.
struct Remark {
    /// The title of its column, folded.
    column: CompactString,
    source: String,
}

/// What a stretch of the new row is to show, besides the link, id and date that the model has there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Title,
    None,
}

impl RowBuilder<'_> {
    /// The new row. `moved` is the row that the record has in a list of another shape, whose remarks come along.
    pub fn row(&self, moved: Option<&Row>) -> NewEntry {
        let document = &self.index.page.document;
        let model = self.model.row.entry(document);
        let remarks = moved.map_or(Vec::new(), |row| self.remarks(row));
        let name = &document.text[self.model.row.name_span.clone()];
        match model.parts {
            [] => {
                let name = name.replace(&self.model.record.name.stem, &self.record.name.stem);
                // As in `Use Kafka <0002-use-kafka>`.
                let label = document.text[model.span.start..self.model.row.name_span.start].strip_suffix('<');
                NewEntry::Source(label.map_or(name.clone(), |label| {
                    format!("{} <{name}>", self.record.label_like(label.trim_end(), self.model.record))
                }))
            }
            [item] if !self.model.row.is_in_table => NewEntry::Source(self.item(&model, item, &remarks)),
            _ => NewEntry::Cells(self.cells(&model, remarks)),
        }
    }

    pub(super) fn renderer(&self) -> Renderer<'_> {
        self.index.renderer(self.catalog)
    }

    fn item(&self, model: &Entry, item: &Passage, remarks: &[Remark]) -> String {
        // Lines after the one with the link describe the model's record.
        let link_end = self.own_link_in(&item.span).map_or(item.span.start, |link| link.span.end);
        let end = item.span.end.min(model.text.line_at(link_end).end);
        let inline = self.refill(item.span.start..end, Filling::Title) + &as_suffix(remarks);
        model.item_like(&inline, |number| self.item_number(number))
    }

    /// A numbered list may count along with the records.
    fn item_number(&self, model_number: u64) -> u64 {
        match (&self.model.record.id, &self.record.id) {
            (Some(old), Some(new)) if old.number == model_number => new.number,
            // Many lists give every item a 1, and leave the counting to the renderer.
            _ if model_number == 1 && self.index.rows.len() > 1 => 1,
            _ => model_number + 1,
        }
    }

    fn cells(&self, model: &Entry, mut remarks: Vec<Remark>) -> Vec<String> {
        let title_column = self.title_column(model);
        let mut cells = Vec::new();
        for (at, (cell, title)) in model.parts.iter().zip(model.header).enumerate() {
            let (column, key) = (Column::of(&title.text), words::fold(&title.text));
            let remark = remarks.iter().position(|remark| column.holds_remarks() && remark.column == key);
            cells.push(match remark {
                Some(remark) => remarks.remove(remark).source,
                None if title_column == Some(at) => self.title_cell(cell, column),
                None if title_column.is_none() => self.cell(cell, column, Filling::Title),
                None => self.cell(cell, column, Filling::None),
            });
        }
        // Remarks that have no column here follow the title.
        if let Some(cell) = cells.get_mut(title_column.unwrap_or(0)) {
            cell.push_str(&as_suffix(&remarks));
        }
        cells
    }

    /// Without a Title column, the one that repeats the title, or else a summary, takes it.
    fn title_column(&self, model: &Entry) -> Option<usize> {
        if let Some(at) = model.header.iter().position(|cell| Column::of(&cell.text) == Column::Title) {
            return Some(at);
        }
        if let Some(title) = self.model.record.title().map(words::fold)
            && let Some(at) = model.parts.iter().position(|cell| words::fold(&cell.text).contains(title.as_str()))
        {
            return Some(at);
        }
        model.header.iter().position(is_summary)
    }

    fn title_cell(&self, model: &Passage, column: Column) -> String {
        if matches!(column, Column::Status | Column::Date | Column::Relation) || self.names_record(model) {
            return self.cell(model, column, Filling::Title);
        }
        let renderer = self.renderer();
        renderer.syntax.cell(&renderer.title(self.record))
    }

    fn cell(&self, model: &Passage, column: Column, words: Filling) -> String {
        match column {
            Column::Status => self.state.clone(),
            Column::Date => self.renderer().date_cell(self.record),
            // A dash is how this table leaves a cell empty. "None" would be a claim about the new record.
            _ if vocabulary::is_nothing(&model.text) && !model.text.contains(char::is_alphanumeric) => {
                self.index.page.document.text[model.span.clone()].to_owned()
            }
            Column::Relation => String::new(),
            _ if column == Column::Id || self.names_record(model) => {
                self.renderer().syntax.cell(&self.refill(model.span.clone(), words))
            }
            _ => String::new(),
        }
    }

    fn names_record(&self, cell: &Passage) -> bool {
        cell.span.contains(&self.model.row.name_span.start) || self.own_link_in(&cell.span).is_some()
    }

    fn remarks(&self, row: &Row) -> Vec<Remark> {
        let (entry, record) = (row.entry(&self.index.page.document), self.record);
        let known = [&record.label, record.title().unwrap_or(""), &record.date().unwrap_or_default()].join(" ");
        let known = words::fold(&known);
        let mut remarks = Vec::new();
        for (at, cell) in entry.parts.iter().enumerate() {
            let title = entry.header.get(at).map_or("", |title| title.text.as_str());
            let is_known = words::split(&cell.text).all(|word| known.contains(words::fold(word).as_str()));
            if is_known || Column::of(title) == Column::Status || vocabulary::is_nothing(&cell.text) {
                continue;
            }
            // The new row has its own link, so the cell that holds the old one gives only its words.
            let source = if cell.span.contains(&row.name_span.start) {
                self.renderer().text_cell(&phrasing::one_line(&cell.text))
            } else {
                entry.text[cell.span.clone()].to_owned()
            };
            remarks.push(Remark { column: words::fold(title), source });
        }
        remarks
    }
}

fn as_suffix(remarks: &[Remark]) -> String {
    remarks.iter().flat_map(|remark| [" — ", &remark.source]).collect()
}
