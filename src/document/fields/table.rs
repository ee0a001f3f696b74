//! Finds the fields in a header that is laid out as a table.

use std::iter::zip;

use compact_str::CompactString;

use super::is_status_label;
use crate::base::words;
use crate::document::{opening_state, vocabulary};
use crate::markup::passage::{Passage, Role};

/// The two cells of one field: its label and its value.
type FieldCells<'a> = (&'a Passage, &'a Passage);

/// How many of `passages`, which open with a cell, belong to that cell's table.
pub fn length(passages: &[Passage]) -> usize {
    // A first cell in a header row starts the next table.
    let is_in_table =
        |cell: &&Passage| matches!(cell.role, Role::Cell { column, is_header, .. } if column > 0 || !is_header);
    1 + passages.iter().skip(1).take_while(is_in_table).count()
}

/// Rows of label and value, or a row of values under a row of labels.
pub fn fields(cells: &[Passage]) -> Vec<FieldCells<'_>> {
    let rows: Vec<&[Passage]> = cells.chunk_by(|_, next| !matches!(next.role, Role::Cell { column: 0, .. })).collect();
    let Some(&top) = rows.first() else { return Vec::new() };
    let has_labels_on_top = is_row_of_labels(top);
    let mut pairs = match rows[1..] {
        [values] if has_labels_on_top || gives_a_state(top, values) => zip(top, values).collect(),
        // A history ends at its last row.
        [.., last] if has_labels_on_top && is_history(top) && gives_a_state(top, last) => zip(top, last).collect(),
        _ if has_labels_on_top => in_rows(&rows[1..]),
        _ => in_rows(&rows),
    };
    pairs.retain(|(label, value)| !is_column_titles(label, value));
    pairs
}

/// A row holds one field, or two if it has four cells.
fn in_rows<'a>(rows: &[&'a [Passage]]) -> Vec<FieldCells<'a>> {
    let mut pairs = Vec::new();
    for row in rows {
        match row {
            [label, value, second_label, second_value] => pairs.extend([(label, value), (second_label, second_value)]),
            [label, value, ..] => pairs.push((label, value)),
            _ => {}
        }
    }
    pairs
}

/// The cells `Date`, `Status` and `Author`; but not `Status`, `Accepted`, `Date` and a date.
fn is_row_of_labels(row: &[Passage]) -> bool {
    row.iter().filter(|cell| vocabulary::is_label(&key(cell))).count() >= 2
        && row.get(1).is_some_and(|cell| !has_state(cell))
}

/// A date, a status, and at most one more column.
fn is_history(labels: &[Passage]) -> bool {
    labels.len() <= 3 && labels.iter().any(|cell| key(cell) == "date")
}

fn gives_a_state(labels: &[Passage], values: &[Passage]) -> bool {
    zip(labels, values).any(|(label, value)| is_status_label(&key(label)) && has_state(value))
}

/// A header row may hold `Field` and `Value`, or already the first field, with a state or a number.
fn is_column_titles(label: &Passage, value: &Passage) -> bool {
    let is_header = |cell: &Passage| matches!(cell.role, Role::Cell { is_header: true, .. });
    is_header(label) && is_header(value) && !has_state(value) && !value.text.contains(|c: char| c.is_ascii_digit())
}

fn has_state(cell: &Passage) -> bool {
    opening_state(cell.whole()).is_some()
}

fn key(cell: &Passage) -> CompactString {
    words::fold(&cell.text)
}
