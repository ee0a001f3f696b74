//! Writes a row for one record in the shape of another record's row, with its punctuation and emphasis.

use compact_str::CompactString;

use super::editor::ListedRecord;
use super::layout::{Column, is_summary};
use super::{Index, Renderer, Row};
use crate::base::{Span, paths, phrasing, text, words};
use crate::document::id::Written;
use crate::document::{date, vocabulary};
use crate::log::{Record, links};
use crate::markup::passage::Passage;
use crate::markup::rows::{CODE_MARK, EMPHASIS_MARKS, Entry, NewEntry};
use crate::markup::{Link, Markup};

/// What parts an id, a title and a state.
const PUNCTUATION: [char; 8] = [' ', ':', '.', '-', '–', '—', '|', '·'];
const WIKI_LINK_START: &str = "[[";
const WIKI_LINK_END: &str = "]]";
const ISO_DATE_LENGTH: usize = 10;

pub struct RowBuilder<'a> {
    pub renderer: &'a Renderer<'a>,
    pub index: &'a Index,
    /// The row to imitate.
    pub model: ListedRecord<'a>,
    pub record: &'a Record,
    /// The record's state, as this index writes it.
    pub state: String,
}

/// What a row says that its record does not.
struct CellRemark {
    /// The title of its column, folded.
    column: CompactString,
    source: String,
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

    fn item(&self, model: &Entry, item: &Passage, remarks: &[CellRemark]) -> String {
        // Lines after the one with the link describe the model's record.
        let link_end = self.own_link_in(&item.span).map_or(item.span.start, |link| link.span.end);
        let end = item.span.end.min(model.text.line_at(link_end).end);
        let inline = self.refill(item.span.start..end, Some(self.renderer.title(self.record))) + &as_suffix(remarks);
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

    fn cells(&self, model: &Entry, mut remarks: Vec<CellRemark>) -> Vec<String> {
        let title_column = self.title_column(model);
        let mut cells = Vec::new();
        for (at, (cell, title)) in model.parts.iter().zip(model.header).enumerate() {
            let (column, key) = (Column::of(&title.text), words::fold(&title.text));
            let remark = remarks.iter().position(|remark| column.holds_remarks() && remark.column == key);
            cells.push(match remark {
                Some(remark) => remarks.remove(remark).source,
                None if title_column == Some(at) => self.title_cell(cell, column),
                None => self.cell(cell, column, title_column.is_none().then(|| self.renderer.title(self.record))),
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
        let title = self.renderer.title(self.record);
        if matches!(column, Column::Status | Column::Date | Column::Relation) || self.names_record(model) {
            return self.cell(model, column, Some(title));
        }
        self.renderer.syntax.cell(&title)
    }

    fn cell(&self, model: &Passage, column: Column, title: Option<String>) -> String {
        match column {
            Column::Status => self.state.clone(),
            Column::Date => self.renderer.date_cell(self.record),
            // A dash is how this table leaves a cell empty. "None" would be a claim about the new record.
            _ if vocabulary::is_nothing(&model.text) && !model.text.contains(char::is_alphanumeric) => {
                self.renderer.source[model.span.clone()].to_owned()
            }
            Column::Relation => String::new(),
            _ if column == Column::Id || self.names_record(model) => {
                self.renderer.syntax.cell(&self.refill(model.span.clone(), title))
            }
            _ => String::new(),
        }
    }

    fn names_record(&self, cell: &Passage) -> bool {
        cell.span.contains(&self.model.row.name_span.start) || self.own_link_in(&cell.span).is_some()
    }

    fn remarks(&self, row: &Row) -> Vec<CellRemark> {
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
                self.renderer.text_cell(&phrasing::one_line(&cell.text))
            } else {
                entry.text[cell.span.clone()].to_owned()
            };
            remarks.push(CellRemark { column: words::fold(title), source });
        }
        remarks
    }

    /// `span` with the new record's link, id and date in place of the old. The first part that has words takes `title`.
    fn refill(&self, span: Span, mut title: Option<String>) -> String {
        let Renderer { syntax, source, .. } = self.renderer;
        let link = self.own_link_in(&span);
        let Some(link) = link.filter(|link| link.span.end <= span.end && link.label_span.start >= span.start) else {
            return self.refill_text(&source[span], &mut title);
        };
        let mut label = self.refill_text(&source[link.label_span.clone()], &mut title);
        if label.trim().is_empty() {
            label = syntax.escape(&self.record.label);
        }
        let after = self.refill_text(&source[link.span.end..span.end], &mut title);
        let before = self.refill_text(&source[span.start..link.span.start], &mut title);
        [before, syntax.link(&label, &self.destination(link)), after].concat()
    }

    /// The link in `span` that leads to the model's record.
    fn own_link_in(&self, span: &Span) -> Option<&Link> {
        let from_span = self.index.page.links().skip_while(|(link, _)| !span.contains(&link.span.start));
        for (link, destination) in from_span.take_while(|(link, _)| span.contains(&link.span.start)) {
            let target = self.renderer.catalog.linked_record(link, destination);
            if link.span == self.model.row.name_span || target.is_some_and(|it| it.at == self.model.record.at) {
                return Some(link);
            }
        }
        None
    }

    fn destination(&self, model: &Link) -> String {
        let (page, old) = (&self.index.page, self.model.record);
        if self.record.is_entry() {
            return self.renderer.catalog.way_to(&page.path, self.record);
        }
        if links::is_url(&model.destination) {
            let page = model.destination.split('#').next().unwrap_or_default();
            return page.replace(&paths::encode(&old.name.stem), &paths::encode(&self.record.name.stem));
        }
        let names_folder = self.record.is_folder && Markup::of(links::path_part(&model.destination)).is_none();
        let target = if names_folder { self.record.location() } else { &self.record.path };
        links::repoint(&page.document.text, model, &page.path, target)
            .map_or_else(|| links::destination(&page.path, target), |splice| splice.text)
    }

    /// Keeps the separators and the leading id or date of `part`, and puts the title where its words were.
    fn refill_text(&self, part: &str, title: &mut Option<String>) -> String {
        if let Some((wiki_link, rest)) = part.split_once(WIKI_LINK_END).filter(|(it, _)| it.contains(WIKI_LINK_START)) {
            let wiki_link = self.refill_text(wiki_link, title);
            let is_kept = wiki_link.contains(WIKI_LINK_START);
            return if is_kept { wiki_link + WIKI_LINK_END + &self.refill_text(rest, title) } else { wiki_link };
        }
        let (lead, rest) = self.refill_tokens(part);
        let words = rest.trim_start_matches(is_separator);
        if !words.contains(char::is_alphanumeric) || words.trim() == "ADR" {
            return lead + rest;
        }
        let gap = &rest[..rest.len() - words.len()];
        let (words, tail) = self.split_tail(words);
        if let Some(title) = title.take_if(|_| words.contains(char::is_alphanumeric)) {
            return [&lead, gap, &title, &tail].concat();
        }
        if words.is_empty() {
            return [&lead, gap, &tail].concat();
        }
        // A description is its author's to write, so only the state or the closing emphasis remains.
        if self.state_word().is_some() {
            return lead + &tail;
        }
        lead + gap.split(' ').next().unwrap_or(gap).trim_end_matches(|c| !EMPHASIS_MARKS.contains(&c))
    }

    /// The file names, ids and dates that open `part`, rewritten, and the rest of it.
    fn refill_tokens<'p>(&self, part: &'p str) -> (String, &'p str) {
        let mut lead = String::new();
        let mut rest = part;
        loop {
            let text = rest.trim_start_matches(|c| is_separator(c) || matches!(c, CODE_MARK | '#' | '(' | '['));
            let Some((token, after)) = self.leading_token(text) else { return (lead, rest) };
            let closing = after.len() - after.trim_start_matches([CODE_MARK, ')', ']']).len();
            lead.extend([&rest[..rest.len() - text.len()], &token, &after[..closing]]);
            rest = &after[closing..];
        }
    }

    /// Parts the model's words from what follows them, which comes back with the new state in it.
    fn split_tail<'w>(&self, words: &'w str) -> (&'w str, String) {
        let Some((before, after)) = self.state_word().and_then(|word| words.rsplit_once(word)) else {
            let bare = words.trim_end_matches(|c| matches!(c, ' ' | ':') || EMPHASIS_MARKS.contains(&c));
            return (words, words[bare.len()..].to_owned());
        };
        let kept = before.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ')' && c != CODE_MARK);
        let opening = &before[kept.len()..];
        let opened = opening.matches(|c| c == '(' || EMPHASIS_MARKS.contains(&c)).count();
        let closing: String = after.matches(|c| c == ')' || EMPHASIS_MARKS.contains(&c)).take(opened).collect();
        (kept, [opening, &self.state, &closing].concat())
    }

    /// The state among the words of a model item. A table has it in a cell of its own.
    fn state_word(&self) -> Option<&str> {
        if self.model.row.is_in_table { None } else { self.model.row.state_word(self.renderer.source) }
    }

    /// What replaces the file name, id or date that `text` opens with, and the rest of `text`.
    fn leading_token<'t>(&self, text: &'t str) -> Option<(String, &'t str)> {
        let (old, new) = (self.model.record, self.record);
        if let Some(at) = text.find(&old.name.stem).filter(|_| !old.name.slug().is_empty())
            && text[..at].split_inclusive('/').all(|folder| folder.ends_with('/') && !folder.contains(' '))
        {
            let end = at + old.name.stem.len();
            let rest = text[end..].trim_start_matches(|c: char| c.is_alphanumeric() || "./\\".contains(c));
            let name = &text[..text.len() - rest.len()];
            return Some((name.replace(&old.name.stem, &new.name.stem), rest));
        }
        if let Some(date) = date::find_iso(text::head(text, ISO_DATE_LENGTH)) {
            let is_from_name = old.name.date().as_deref() == Some(date);
            let from_name = if is_from_name { new.name.date() } else { None };
            return Some((from_name.or_else(|| new.date())?, &text[date.len()..]));
        }
        let written = Written::read(text)?;
        let (id, source) = (old.id.as_ref()?, self.renderer.source);
        // In a description, `phase 5` is no id, though the record is number 5.
        let is_id = written.prefix.is_empty()
            || written.prefix == id.prefix
            || written.has_record_prefix()
            || source[self.model.row.name_span.clone()].contains(&text[..written.end])
            || self.model.row.is_in_table && written.end == text.len();
        (is_id && id.number == written.number).then(|| (self.id_like(&written, text), &text[written.end..]))
    }

    /// The new record's id, with the prefix and the padding that `text` gives the model's.
    fn id_like(&self, written: &Written, text: &str) -> String {
        let (old, new) = (self.model.record, self.record);
        let same_prefix = old.id.as_ref().map(|id| &id.prefix) == new.id.as_ref().map(|id| &id.prefix);
        let id = match new.name.number() {
            Some(id) if same_prefix || written.prefix.is_empty() => id,
            _ => return self.renderer.syntax.escape(&new.label),
        };
        let is_as_in_name = old.name.number().is_some_and(|id| id.digits.len() == written.digits.len());
        let width = if written.is_padded() || is_as_in_name { written.digits.len() } else { 1 };
        let (prefix, suffix) = (&text[..written.digits.start], &new.name.stem[id.digits.end..id.end]);
        format!("{prefix}{:0width$}{suffix}", id.number)
    }
}

fn as_suffix(remarks: &[CellRemark]) -> String {
    remarks.iter().flat_map(|remark| [" — ", &remark.source]).collect()
}

fn is_separator(c: char) -> bool {
    PUNCTUATION.contains(&c) || EMPHASIS_MARKS.contains(&c)
}
