//! One record in brief, for a person or as JSON.

use serde::Serialize;

use crate::base::phrasing::{excerpt, one_line, printable};
use crate::base::words;
use crate::document::digest::{self, Digest};
use crate::document::vocabulary::Topic;
use crate::document::{Field, State};
use crate::load::Side;
use crate::log::{AmendmentJson, Catalog, Record, RecordJson, Relations, field_name};
use crate::search::Mentions;

/// The text names so many of the later records that mention this one. JSON has all.
const MAX_LATER: usize = 10;

#[derive(Serialize)]
struct ShowJson<'a> {
    version: u32,
    record: ShownRecord<'a>,
}

/// A record as `show` and `brief` give it to programs.
#[derive(Serialize)]
pub(super) struct ShownRecord<'a> {
    #[serde(flatten)]
    entry: RecordJson<'a>,
    live_end: Option<&'a str>,
    #[serde(flatten)]
    digest: Digest,
    checks: Vec<&'a str>,
    mentioned_later_in: Vec<&'a str>,
}

impl<'a> ShownRecord<'a> {
    pub fn of(side: &'a Side, record: &'a Record, later: &[&'a Record]) -> ShownRecord<'a> {
        ShownRecord {
            entry: super::list::entry(side, record),
            live_end: side.home_of(record).live_end(record).map(|end| end.label.as_str()),
            digest: Digest::of(&record.document),
            checks: checks(side, record),
            mentioned_later_in: later.iter().map(|other| other.label.as_str()).collect(),
        }
    }
}

pub fn json(side: &Side, record: &Record) -> String {
    super::to_json(&ShowJson { version: 1, record: ShownRecord::of(side, record, &Mentions::of(side).later(record)) })
}

/// The names of the checks that enforce `record`.
pub(super) fn checks<'a>(side: &'a Side, record: &Record) -> Vec<&'a str> {
    let own = side
        .checks()
        .filter(|it| !it.check.is_off() && side.enforced(*it).is_some_and(|own| own.handle() == record.handle()));
    let mut names: Vec<&str> = own.map(|placed| placed.check.name.as_str()).collect();
    names.dedup();
    names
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

pub fn text(side: &Side, record: &Record) -> String {
    let catalog = &*side.home_of(record).catalog;
    let mut rows = vec![LabelledValue::new("file", &record.shown_place()), LabelledValue::new("state", &state(record))];
    rows.extend(record.date().map(|date| LabelledValue::new("date", &date)));
    for field in record.document.fields.iter().filter(|field| adds_something(catalog, record, field)) {
        rows.push(LabelledValue::new(&field_name(&record.document, field), &field.text));
    }
    let relations = Relations::stated(catalog);
    for name in Relations::NAMES {
        for other in relations.of(record.at, name) {
            rows.push(LabelledValue::new(name, &mention(record, &catalog.records[other])));
        }
    }
    let successors = catalog.live_successors(record);
    rows.extend(successors.iter().map(|end| LabelledValue::new("live end", &mention(record, end))));
    if successors.is_empty() && record.state == Some(State::Superseded) {
        rows.push(LabelledValue::new("live end", "none was found"));
    }
    let is_listed =
        |other: &Record| Relations::NAMES.iter().any(|name| relations.of(record.at, name).any(|at| at == other.at));
    for other in Mentions::of(side).later(record).into_iter().filter(|other| !is_listed(other)).take(MAX_LATER) {
        rows.push(LabelledValue::new("mentioned in", &mention(record, other)));
    }
    rows.extend(checks(side, record).into_iter().map(|name| LabelledValue::new("enforced by", name)));
    let mut out = format!("{}\n", heading(record));
    let width = rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0).min(24);
    for LabelledValue { label, value } in rows {
        out += &format!("  {label:width$}  {value}\n");
    }
    if let Some(decision) = decision(record) {
        out += &format!("\n{}\n", printable(&one_line(&decision)));
    }
    for amendment in AmendmentJson::newest_first(catalog, record) {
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
    let is_content = record.is_entry() && Topic::of(&field.key).is_some();
    !(field.text.is_empty() || is_content || record.document.is_prose(field) || is_date || is_status || is_repeated)
}

/// Another log has ids of its own, so a record there is named by its file too.
fn mention(from: &Record, other: &Record) -> String {
    let state = other.state_name().unwrap_or("no status");
    if other.log == from.log {
        return format!("{} ({state})", heading(other));
    }
    format!("{} ({state}, {})", heading(other), other.address())
}
