//! One record in brief, for a person or as JSON.

use serde::Serialize;

use crate::base::phrasing::{excerpt, one_line, printable};
use crate::base::words;
use crate::document::digest;
use crate::document::{Field, State};
use crate::log::{AmendmentJson, Catalog, Record, RecordWithDigest, Relations, field_name};

#[derive(Serialize)]
struct ShowJson<'a> {
    version: u32,
    record: RecordWithDigest<'a>,
}

pub fn json(catalog: &Catalog, record: &Record) -> String {
    super::to_json(&ShowJson { version: 1, record: RecordWithDigest::of(catalog, &Relations::new(catalog), record) })
}

/// A label and its value, on one line.
struct LabelledValue {
    label: String,
    value: String,
}

impl LabelledValue {
    fn new(label: &str, value: &str) -> LabelledValue {
        LabelledValue { label: excerpt(label), value: printable(&one_line(value)) }
    }
}

pub fn text(catalog: &Catalog, record: &Record) -> String {
    let mut rows = vec![LabelledValue::new("file", &record.path), LabelledValue::new("state", &state(record))];
    rows.extend(record.date().map(|date| LabelledValue::new("date", &date)));
    for field in record.document.fields.iter().filter(|field| adds_something(catalog, record, field)) {
        rows.push(LabelledValue::new(&field_name(&record.document, field), &field.text));
    }
    let relations = Relations::new(catalog);
    for name in Relations::NAMES {
        for other in relations.of(record.at, name) {
            rows.push(LabelledValue::new(name, &mention(record, &catalog.records[other])));
        }
    }
    match catalog.live_end(record) {
        Some(end) if end.at != record.at => rows.push(LabelledValue::new("live end", &mention(record, end))),
        None if record.state == Some(State::Superseded) => rows.push(LabelledValue::new("live end", "none was found")),
        _ => {}
    }

    let mut out = format!("{}\n", heading(record));
    let width = rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0).min(24);
    for LabelledValue { label, value } in rows {
        out += &format!("  {label:width$}  {value}\n");
    }
    if let Some(decision) = decision(record) {
        out += &format!("\n{}\n", printable(&one_line(&decision)));
    }
    for amendment in AmendmentJson::all(catalog, record) {
        out += &format!("\n{}: {}\n", amended(&amendment), printable(&one_line(&amendment.text)));
    }
    out
}

/// The decision in brief, unless that only repeats the title.
pub(super) fn decision(record: &Record) -> Option<String> {
    digest::decision(&record.document)
        .filter(|decision| record.document.title.as_ref().is_none_or(|title| title.text != *decision))
}

/// Who amends a record, or where.
pub(super) fn amended(amendment: &AmendmentJson) -> String {
    match (amendment.id, amendment.status) {
        (Some(id), Some("proposed")) => format!("Would be amended by the proposal {}", printable(id)),
        (Some(id), _) => format!("Amended by {}", printable(id)),
        (None, _) => format!("Amended on line {}", amendment.line),
    }
}

pub(super) fn heading(record: &Record) -> String {
    format!("{}: {}", printable(&record.label), excerpt(record.title().unwrap_or("untitled")))
}

/// The state, with the record's own words where they differ.
fn state(record: &Record) -> String {
    let name = record.state_name().unwrap_or("none");
    match record.document.status() {
        Some(status) if !status.text.eq_ignore_ascii_case(name) => format!("{name} (\"{}\")", excerpt(&status.text)),
        _ => name.to_owned(),
    }
}

/// Whether a field says more than the rows of the state, the date and the relations do.
fn adds_something(catalog: &Catalog, record: &Record, field: &Field) -> bool {
    let is_date = record.document.date_field().is_some_and(|date| date.span == field.span);
    let is_status = record.document.status().is_some_and(|status| status.text == field.text);
    let is_relation = Relations::NAMES.iter().any(|name| words::fold(name) == field.key);
    // A relation that leads to no record has no row, so its field is all that tells of it.
    let is_repeated = is_relation && catalog.relations(record).all(|(_, target)| target.record().is_some());
    !(field.text.is_empty() || is_date || is_status || is_repeated)
}

/// Another log has ids of its own, so a record there is named by its file too.
fn mention(from: &Record, other: &Record) -> String {
    let state = other.state_name().unwrap_or("no status");
    if other.log == from.log {
        return format!("{} ({state})", heading(other));
    }
    format!("{} ({state}, {})", heading(other), other.path)
}
