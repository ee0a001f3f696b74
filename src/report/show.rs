//! One record in brief, for a person or as JSON.

use serde::Serialize;

use crate::base::phrasing::{excerpt, one_line, printable};
use crate::base::words;
use crate::document::digest::{self, Digest};
use crate::document::vocabulary::Topic;
use crate::document::{Field, State};
use crate::load::{PlacedCheck, Side};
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
    let enforces = |placed: &PlacedCheck| side.enforced(*placed).is_some_and(|own| own.handle() == record.handle());
    let own = side.checks().filter(|placed| !placed.check.is_off() && enforces(placed));
    let mut names: Vec<&str> = own.map(|placed| placed.check.name.as_str()).collect();
    names.dedup();
    names
}

/// The labels and values that stand under the record's heading.
fn rows(side: &Side, record: &Record) -> Vec<(String, String)> {
    let catalog = &*side.home_of(record).catalog;
    let mut rows = Vec::new();
    let mut add = |label: &str, value: &str| rows.push((excerpt(label), printable(&one_line(value))));
    add("file", &record.shown_place());
    add("state", &state(record));
    if let Some(date) = record.date() {
        add("date", &date);
    }
    for field in record.document.fields.iter().filter(|field| adds_something(catalog, record, field)) {
        add(&field_name(&record.document, field), &field.text);
    }
    let mut listed = Vec::new();
    for name in Relations::NAMES {
        for other in Relations::stated(catalog).of(record.at, name) {
            add(name, &mention(record, &catalog.records[other]));
            listed.push(other);
        }
    }
    let successors = catalog.live_successors(record);
    successors.iter().for_each(|end| add("live end", &mention(record, end)));
    if successors.is_empty() && record.state == Some(State::Superseded) {
        add("live end", "none was found");
    }
    for other in Mentions::of(side).later(record).iter().filter(|it| !listed.contains(&it.at)).take(MAX_LATER) {
        add("mentioned in", &mention(record, other));
    }
    checks(side, record).iter().for_each(|name| add("enforced by", name));
    rows
}

pub fn text(side: &Side, record: &Record) -> String {
    let (mut out, rows) = (format!("{}\n", heading(record)), rows(side, record));
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0).min(24);
    for (label, value) in rows {
        out += &format!("  {label:width$}  {value}\n");
    }
    if let Some(decision) = decision(record) {
        out += &format!("\n{}\n", printable(&one_line(&decision)));
    }
    for amendment in AmendmentJson::newest_first(side.home_of(record), record) {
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

fn heading(record: &Record) -> String {
    format!("{}: {}", printable(&record.label), super::short_title(record.title()))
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
