//! Decides where in a hand-kept index a record's row goes.

use super::editor::{ListedRecord, Moved, RowEditor};
use super::layout::Column;
use super::render::StatusSection;
use super::row_builder::RowBuilder;
use super::{Order, RegionKind, Renderer, Role, Row, RowTarget};
use crate::base::{InsertOrder, Span, Splice, splice, words};
use crate::document::id::Written;
use crate::document::vocabulary::index::NO_RECORD_YET;
use crate::document::{Document, State};
use crate::log::{Catalog, Record};
use crate::markup::BlockKind;
use crate::markup::passage::Passage;
use crate::markup::rows::{Beside, Entry, NewEntry, Spacing, by_row};

/// What to do where only a person knows the right row or its place, as where rows are grouped by topic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    OnlyIfCertain,
    ElseLast,
}

impl<'a> RowEditor<'a> {
    pub(super) fn place(&self, record: &Record, placement: Placement, moved: Option<&Moved>) -> Option<Splice> {
        if self.lists.is_empty() {
            return self.first_row(record);
        }
        let candidates = self.lists_for(record);
        let list = match candidates[..] {
            [] => return Some(Splice { order: InsertOrder::Alone, ..self.open_group(record, moved)? }),
            [only] => only,
            // The first group for a state outranks its variants.
            [first, ..] if first[0].row.group.is_some() && record.state.is_some() => first,
            [.., last] => match self.complete_list(&candidates) {
                Some(complete) => complete,
                None if placement == Placement::ElseLast => last,
                None => return None,
            },
        };
        let can_fill = placement == Placement::ElseLast || !list.iter().all(|listed| listed.row.is_annotation);
        can_fill.then(|| self.insert_in(list, record, moved))
    }

    /// The lists for the record's state: those with records of its folder and prefix, if there are any.
    fn lists_for(&self, record: &Record) -> Vec<&[ListedRecord<'a>]> {
        let mut lists: Vec<&[ListedRecord]> = self.lists.iter().map(Vec::as_slice).collect();
        if let Some(state) = record.state {
            lists.retain(|list| list[0].row.is_in_group_for(state));
        }
        if lists.iter().any(|list| has_same_kind(list, record)) {
            lists.retain(|list| has_same_kind(list, record));
        }
        lists
    }

    /// A list of nearly every record outranks selections from it.
    fn complete_list<'l>(&self, lists: &[&'l [ListedRecord<'a>]]) -> Option<&'l [ListedRecord<'a>]> {
        let longest = *lists.iter().rev().max_by_key(|list| (list.len(), list[0].row.is_linked))?;
        (longest.len() * 10 >= self.index.covered.len() * 8 && longest[0].row.group.is_none()).then_some(longest)
    }

    /// Adds the record's row to `list`, in the list's order if it has one.
    fn insert_in(&self, list: &[ListedRecord<'a>], record: &Record, moved: Option<&Moved>) -> Splice {
        let order = self.orders.under(self.index.heading_above(list[0].row));
        let position = order.map_or(list.len(), |order| order.position(list.iter().map(|other| other.record), record));
        let (beside, neighbour) = match position {
            0 => (Beside::Before, list[0]),
            _ => (Beside::After, list[position - 1]),
        };
        let source = self.wording(record, neighbour, moved);
        let row = if beside == Beside::After { self.past_reserved(neighbour.row, record) } else { neighbour.row };
        let entry = row.entry(self.document);
        let mut splice = self.document.syntax().insert(&source, beside, &entry, self.spacing(list));
        if order == Some(Order::Descending) && splice.order == InsertOrder::After {
            splice.order = InsertOrder::Before;
        }
        splice
    }

    /// The last of the rows right under `row` that hold lower numbers than the record's for records not yet written.
    fn past_reserved(&self, row: &'a Row, record: &Record) -> &'a Row {
        let rest = &self.index.rows[self.index.rows.partition_point(|other| other.span.start <= row.span.start)..];
        let is_lower =
            |id: &str| Written::read(id).zip(record.id.as_ref()).is_some_and(|(id, own)| id.number < own.number);
        let is_reserved =
            |other: &&Row| other.shares_list(row) && matches!(&other.target, RowTarget::Nothing(id) if is_lower(id));
        rest.iter().take_while(is_reserved).last().unwrap_or(row)
    }

    fn spacing(&self, list: &[ListedRecord]) -> Spacing {
        let [first, second, ..] = list else { return Spacing::Tight };
        let gap = self.document.text.get(first.row.entry(self.document).span.end..second.row.span.start).unwrap_or("");
        if gap.trim().is_empty() && gap.matches('\n').count() == 2 { Spacing::Loose } else { Spacing::Tight }
    }

    /// The record's row. A row that moves between lists of one shape stays as it is.
    fn wording(&self, record: &Record, model: ListedRecord, moved: Option<&Moved>) -> NewEntry {
        if let Some(moved) = moved {
            let entry = moved.row.entry(self.document);
            if has_same_titles(entry.header, model.row.entry(self.document).header) {
                return NewEntry::Source(restated_source(&entry, moved.restated.as_ref()));
            }
        }
        let state = self.spell(record, model.row);
        let builder = RowBuilder { renderer: &self.renderer, index: self.index, model, record, state };
        builder.row(moved.map(|moved| moved.row))
    }

    /// The row of a group that has none yet, with a heading where the index lacks that too.
    fn open_group(&self, record: &Record, moved: Option<&Moved>) -> Option<Splice> {
        let (document, syntax, state) = (self.document, self.document.syntax(), record.state?);
        let model = match moved {
            Some(moved) => ListedRecord { row: moved.row, record },
            None => *self.lists.last()?.last()?,
        };
        let Some(group) = self.groups.first_for(state) else {
            return self.add_group(record, &self.new_list(record, model, moved));
        };
        let last_block = document.section_blocks(group.heading).last();
        let Some(table) = last_block.filter(|block| block.kind == BlockKind::Table) else {
            return Some(self.append(group.heading, &self.new_list(record, model, moved)));
        };
        // A table that waits under the heading takes the row itself.
        let last_row = last_row_of(document, &table.span())?;
        if self.has_status_form() {
            return Some(self.renderer.row_after(&last_row, record));
        }
        Some(syntax.insert(&self.wording(record, model, moved), Beside::After, &last_row, Spacing::Tight))
    }

    /// A heading with `list` under it, above the groups that belong after it.
    fn add_group(&self, record: &Record, list: &str) -> Option<Splice> {
        let (document, state) = (self.document, record.state?);
        let next = self.groups.all().find(|group| group.states.iter().all(|other| self.comes_before(state, *other)));
        let neighbour = next.or(self.groups.all().last())?.heading;
        let model = &document.headings[neighbour];
        let name = if self.has_status_form() { StatusSection::of(record).name } else { state.name() };
        let name = self.own_word(record, &model.text).unwrap_or_else(|| words::capitalise(name));
        let group = format!("{}\n\n{list}", document.syntax().heading(model.level, &name, &document.text));
        let start = model.span().start;
        if next.is_none() {
            return Some(self.append(neighbour, &group));
        }
        if document.text[document.text.start()..start].trim().is_empty() {
            let group = group.trim_end().replace("\r\n", "\n") + "\n\n";
            return Some(Splice::insert(start, group.replace('\n', document.text.newline())));
        }
        Some(self.append_at(start, &group))
    }

    /// Live records come before retired ones, and in the by-status form the accepted come first.
    fn comes_before(&self, state: State, other: State) -> bool {
        let leads = self.has_status_form() && state == State::Accepted && other == State::Proposed;
        leads || !state.is_retired() && other.is_retired()
    }

    /// A list or table whose only row is the record's.
    fn new_list(&self, record: &Record, model: ListedRecord, moved: Option<&Moved>) -> String {
        if self.has_status_form() {
            return self.renderer.table(StatusSection::of(record).header, &[record]);
        }
        match self.wording(record, model, moved) {
            NewEntry::Source(item) if !model.row.is_in_table => item,
            row => self.document.syntax().table_like(&model.row.entry(self.document), &row),
        }
    }

    /// Adds blocks at the end of a heading's section.
    fn append(&self, heading: usize, blocks: &str) -> Splice {
        self.append_at(self.document.section_span(heading).end, blocks)
    }

    /// Adds blocks after the last line that has text before `end`.
    fn append_at(&self, end: usize, blocks: &str) -> Splice {
        let text = &self.document.text;
        let end = text[..end].trim_end().len();
        let at = text.whole_lines(&(end.saturating_sub(1)..end)).end;
        let blocks = blocks.trim_end().replace("\r\n", "\n");
        let addition = if text[..at].ends_with('\n') { format!("\n{blocks}\n") } else { format!("\n\n{blocks}") };
        Splice::insert(at, addition.replace('\n', text.newline()))
    }

    /// The row of an index that has none yet. Only a declared index gets a table that it did not have.
    fn first_row(&self, record: &Record) -> Option<Splice> {
        let group = record.state.and_then(|state| self.groups.first_for(state)).map(|group| group.heading);
        let within = group.map_or(0..self.document.text.len(), |heading| self.document.section_span(heading));
        if let Some(splice) = self.start_table(record, &within) {
            return Some(splice);
        }
        if !self.index.is_declared || self.index.role != Role::Complete {
            return None;
        }
        let splice = self.start_list(record, &within).unwrap_or_else(|| self.new_table(record, group));
        // The other records wait, and then copy this row.
        Some(Splice { order: InsertOrder::Alone, ..splice })
    }

    fn start_table(&self, record: &Record, within: &Span) -> Option<Splice> {
        let blocks = self.document.body.blocks.iter();
        for table in blocks.filter(|block| block.kind == BlockKind::Table && within.contains(&block.span().start)) {
            let Some(last) = last_row_of(self.document, &table.span()) else { continue };
            let columns = Column::all(last.header);
            let has_titles = columns.contains(&Column::Title);
            let is_for_records = columns.contains(&Column::Id) && (has_titles || columns.contains(&Column::Status));
            if !last.is_header() && (has_titles || is_for_records) && is_stand_in(last.parts) {
                let cells = self.renderer.cells(&columns, record);
                return Some(self.replace(&last, &NewEntry::Cells(cells)));
            }
            if (last.is_header() && has_titles) || (self.index.is_declared && is_for_records) {
                return Some(self.renderer.row_after(&last, record));
            }
        }
        None
    }

    fn start_list(&self, record: &Record, within: &Span) -> Option<Splice> {
        let mut items = by_row(&self.document.body.passages).filter(|parts| parts[0].list_depth() > 0);
        let item = items.find(|parts| within.contains(&parts[0].span.start) && is_stand_in(parts))?;
        let entry = Entry::of(&self.document.text, item, &[])?;
        let has_more = self.document.text.get(item[0].span.end..entry.span.end)?.contains(char::is_alphanumeric);
        let row = self.renderer.content(RegionKind::Current, &[record]);
        (!has_more).then(|| self.replace(&entry, &NewEntry::Source(row)))
    }

    fn new_table(&self, record: &Record, group: Option<usize>) -> Splice {
        let document = self.document;
        let table = self.renderer.content(RegionKind::Table, &[record]);
        if let Some(heading) = group {
            return self.append(heading, &table);
        }
        if let (Some(last), Some(state)) = (self.groups.all().last(), record.state) {
            let level = document.headings[last.heading].level;
            let heading = document.syntax().heading(level, &words::capitalise(state.name()), &document.text);
            return self.append(last.heading, &format!("{heading}\n\n{table}"));
        }
        if document.text[document.text.start()..].trim().is_empty() {
            return Splice::insert(document.text.len(), table + "\n");
        }
        self.append_at(document.text.len(), &table)
    }

    /// Puts `row` in place of the row that says "none yet".
    fn replace(&self, stand_in: &Entry, row: &NewEntry) -> Splice {
        let syntax = self.document.syntax();
        let footprint = syntax.footprint(stand_in);
        let added = syntax.insert(row, Beside::Before, stand_in, Spacing::Tight);
        let span = if added.span == (footprint.start..footprint.start) { footprint } else { added.span };
        let replaced = &self.document.text[span.clone()];
        Splice { order: InsertOrder::Alone, ..Splice::new(span, added.text).replacing(replaced) }
    }
}

/// Rows for `records` at the end of a table in any document, if a column is for their ids or their titles.
pub fn rows_for_table(
    catalog: &Catalog,
    path: &str,
    document: &Document,
    table: &Span,
    records: &[&Record],
) -> Option<Vec<Splice>> {
    let last = last_row_of(document, table)?;
    let renderer = Renderer { catalog, syntax: document.syntax(), path, source: &document.text };
    let names_records = Column::all(last.header).iter().any(|column| matches!(column, Column::Id | Column::Title));
    names_records.then(|| records.iter().map(|record| renderer.row_after(&last, record)).collect())
}

/// Whether a row says "none yet", and nothing else.
fn is_stand_in(parts: &[Passage]) -> bool {
    let mut said = parts.iter().flat_map(|part| words::split(&part.text)).peekable();
    let has_link = parts.iter().flat_map(|part| &part.runs).any(|run| run.link.is_some());
    let denies = said.peek().is_some_and(|word| matches!(&*words::fold(word), "none" | "no" | "nothing" | "empty"));
    denies && !has_link && said.all(|word| NO_RECORD_YET.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// The last row of a table, or its header where it has no rows.
fn last_row_of<'a>(document: &'a Document, table: &Span) -> Option<Entry<'a>> {
    let passages = &document.body.passages;
    let from_table = &passages[passages.partition_point(|passage| passage.span.start < table.start)..];
    let mut rows = by_row(from_table).take_while(|cells| cells[0].span.start < table.end);
    let header = rows.next()?;
    Entry::of(&document.text, rows.last().unwrap_or(header), header)
}

fn has_same_kind(list: &[ListedRecord], record: &Record) -> bool {
    let prefix = record.id.as_ref().map(|id| &id.prefix);
    let mut others = list.iter().map(|listing| listing.record);
    others.any(|other| other.folder() == record.folder() && other.id.as_ref().map(|id| &id.prefix) == prefix)
}

fn has_same_titles(a: &[Passage], b: &[Passage]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| words::fold(&a.text) == words::fold(&b.text))
}

fn restated_source(entry: &Entry, restated: Option<&Splice>) -> String {
    let (start, source) = (entry.span.start, &entry.text[entry.span.clone()]);
    let Some(Splice { span, text, .. }) = restated else { return source.to_owned() };
    let within = span.start.saturating_sub(start)..span.end.saturating_sub(start).min(source.len());
    splice::apply(source, vec![Splice::new(within, text)])
}
