//! Changes the number in a record's own rows of hand-kept indexes, and moves them to their place in each list that was
//! in order. The rows' links follow the move.

use super::Renaming;
use crate::base::{Span, SpanSet, Splice, splice, words};
use crate::command::moves::Edits;
use crate::command::{Draft, Outcome};
use crate::document::Document;
use crate::document::id::{Id, Written, count_digits};
use crate::index::{Orders, Row};
use crate::load::Side;
use crate::log::Record;
use crate::markup::passage::{Passage, Role};
use crate::markup::rows::{Entry, by_row};
use crate::reference::number;

/// A row gives its number in one of its first cells.
pub const CELLS_SEARCHED: usize = 2;

pub fn renumber(renaming: &Renaming, edits: &mut Edits) {
    for index in renaming.side.indexes_of(renaming.record.log) {
        let document = &index.page.document;
        let mut splices = Vec::new();
        let links = document.link_spans();
        for row in index.rows.iter().filter(|row| is_own(renaming, document, &links, row)) {
            // A row without prose, such as an entry in a site's navigation, is only a path.
            if row.passages.is_empty() {
                let renamed = document.text[row.span.clone()].replace(&renaming.record.name.stem, &renaming.stem);
                splices.push(Splice::new(row.span.clone(), renamed).replacing(&renaming.record.name.stem));
            }
            let cells = &document.body.passages[row.passages.clone()];
            splices.extend(cells.iter().take(CELLS_SEARCHED).find_map(|cell| respell(renaming, cell)));
        }
        edits.entry(index.page.path.clone()).or_default().extend(splice::in_file(&document.text, splices));
    }
}

fn is_own(renaming: &Renaming, document: &Document, links: &SpanSet, row: &Row) -> bool {
    let Renaming { side, record, .. } = renaming;
    let Some(listed) = row.record().filter(|&at| side.records[at].id == record.id) else { return false };
    let is_linked = links.overlaps(&row.name_span);
    let has_rival = side.rivals(record).nth(1).is_some();
    if is_linked || row.passages.is_empty() || !has_rival {
        return listed == record.at;
    }
    // Two records have the number and no link says which is meant, so only the title can.
    record.title_key().is_some_and(|title| words::fold(&document.text[row.span.clone()]).contains(title.as_str()))
}

/// Changes the id that a cell opens with, unless it is a link's label.
fn respell(renaming: &Renaming, cell: &Passage) -> Option<Splice> {
    let opening = cell.whole().skip_while(|c| !c.is_alphanumeric());
    let written = Written::read(opening.text())?;
    if opening.link().is_some() || !renaming.is_old_id(&written) {
        return None;
    }
    let digits = opening.take(written.end).skip(written.digits.start).span();
    Some(number::respell(&written, digits, renaming.id.number, renaming.record))
}

/// A row of a numbered record.
struct NumberedRow<'a> {
    row: &'a Row,
    record: &'a Record,
    id: &'a Id,
}

/// Moves the rows of the record at `path`. It has its new number already, and they stand where the old one put them.
pub fn restore_order(draft: &mut Draft, renaming: &Renaming, path: &str) -> Outcome<()> {
    let (before, side) = (renaming.side, &draft.side()?);
    let record = side.require_record(path)?;
    for index in side.indexes_of(record.log) {
        let Some(old) = before.indexes().find(|old| old.page.path == index.page.path) else { continue };
        let orders = Orders::learn(before, &[old]);
        let mut splices = Vec::new();
        for rows in index.rows.chunk_by(Row::shares_list) {
            let list: Vec<NumberedRow> = rows.iter().filter_map(|row| numbered(side, row)).collect();
            let Some(from) = list.iter().position(|entry| entry.row.record() == Some(record.at)) else { continue };
            if let Some(order) = orders.under(index.heading_above(&rows[0])) {
                let others = list.iter().map(|entry| entry.record).filter(|other| other.at != record.at);
                let to = order.position(others, record);
                splices.extend(shift(&index.page.document, &list, from, to, renaming.old_id));
            }
        }
        draft.edit(&index.page, splices)?;
    }
    Ok(())
}

fn numbered<'a>(side: &'a Side, row: &'a Row) -> Option<NumberedRow<'a>> {
    let record = &side.records[row.record()?];
    Some(NumberedRow { row, record, id: record.id.as_ref()? })
}

/// Hands the entries from `from` to `to` on by one place each. What stands between them stays, as do a list's numbers.
fn shift(document: &Document, list: &[NumberedRow], from: usize, to: usize, old_id: Option<&Id>) -> Vec<Splice> {
    let text = &document.text;
    let mut slots = entries(document, &list[from.min(to)..=from.max(to)]);
    let is_numbered_by_id = is_numbered_by_id(document, list, from, old_id);
    if is_item(document, list[from].row) && !is_numbered_by_id {
        for slot in &mut slots {
            slot.start += count_digits(&text[slot.clone()]);
        }
    }
    if to < from {
        slots.reverse();
    }
    let mut sources: Vec<String> = slots.iter().map(|slot| text[slot.clone()].to_owned()).collect();
    let Some(own) = sources.first_mut() else { return Vec::new() };
    let old_number = own[..count_digits(own)].to_owned();
    if is_numbered_by_id {
        own.replace_range(..count_digits(own), &list[from].id.number.to_string());
    }
    sources.rotate_left(1);
    slots.into_iter().zip(sources).map(|(slot, source)| Splice::new(slot, source).replacing(&old_number)).collect()
}

/// The entries from the first of `rows` to the last, with those that name no record, such as a reserved number.
fn entries(document: &Document, rows: &[NumberedRow]) -> Vec<Span> {
    if rows.iter().any(|entry| entry.row.passages.is_empty()) {
        return rows.iter().map(|entry| entry.row.entry(document).span).collect();
    }
    let passages = rows[0].row.passages.start..rows[rows.len() - 1].row.passages.end;
    let mut spans: Vec<Span> = Vec::new();
    for parts in by_row(&document.body.passages[passages]) {
        let Some(entry) = Entry::of(&document.text, parts, &[]) else { continue };
        let is_nested = spans.last().is_some_and(|outer| entry.span.start < outer.end);
        if !is_nested {
            spans.push(entry.span);
        }
    }
    spans
}

fn is_item(document: &Document, row: &Row) -> bool {
    row.entry(document).parts.first().is_some_and(|part| matches!(part.role, Role::Item { .. }))
}

/// Whether the rows are the items of a list whose own numbers are those of the records.
fn is_numbered_by_id(document: &Document, list: &[NumberedRow], from: usize, old_id: Option<&Id>) -> bool {
    list.iter().enumerate().all(|(at, NumberedRow { row, id, .. })| {
        let source = &document.text[row.entry(document).span];
        let id = if at == from { old_id } else { Some(*id) };
        is_item(document, row) && id.is_some_and(|id| source[..count_digits(source)].parse() == Ok(id.number))
    })
}
