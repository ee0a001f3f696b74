//! How each record was read, as a table or as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::phrasing;
use crate::log::{Catalog, Record};
use crate::side::{Description, Relations, Side};

/// One record, as every command's JSON gives it.
#[derive(Serialize)]
pub struct Entry<'a> {
    #[serde(flatten)]
    pub description: Description<'a>,
    pub fields: BTreeMap<&'a str, &'a str>,
    /// The ids at the other end of each relation that the record has.
    pub relations: BTreeMap<&'static str, Vec<&'a str>>,
}

/// The records as `list --format json` prints them, in the order given.
pub fn entries<'a>(catalog: &'a Catalog, records: impl IntoIterator<Item = &'a Record>) -> Vec<Entry<'a>> {
    let relations = Relations::new(catalog);
    records.into_iter().map(|record| Entry::of(catalog, &relations, record)).collect()
}

impl<'a> Entry<'a> {
    pub fn of(catalog: &'a Catalog, relations: &Relations, record: &'a Record) -> Entry<'a> {
        let mut entry = Entry {
            description: Description::of(catalog, record),
            fields: BTreeMap::new(),
            relations: BTreeMap::new(),
        };
        for field in record.document.fields.iter().filter(|field| !field.text.is_empty()) {
            entry.fields.entry(&field.key).or_insert(&field.text);
        }
        for name in Relations::NAMES {
            for other in relations.of(record.at, name) {
                entry.relations.entry(name).or_default().push(&catalog.records[other].label);
            }
        }
        entry
    }
}

#[derive(Serialize)]
pub struct Listing<'a> {
    version: u32,
    records: Vec<Entry<'a>>,
}

impl<'a> Listing<'a> {
    /// All records, or only those in the state of that name.
    pub fn of(side: &'a Side, state: Option<&str>) -> Listing<'a> {
        let mut records: Vec<&Record> = side.records.iter().collect();
        if let Some(state) = state {
            records.retain(|record| state.eq_ignore_ascii_case(record.state_name().unwrap_or("none")));
        }
        records.sort_by(|a, b| (a.log, a.order()).cmp(&(b.log, b.order())));
        Listing { version: 1, records: entries(side, records) }
    }

    pub fn text(&self) -> String {
        if self.records.is_empty() { "No record matches.\n".to_owned() } else { table(&self.records) }
    }
}

fn table(items: &[Entry]) -> String {
    let mut out = String::new();
    for log in items.chunk_by(|a, b| a.description.log == b.description.log) {
        let width = log.iter().map(|item| item.description.id.chars().count()).max().unwrap_or(0).min(40);
        out.push_str(&phrasing::printable(&format!(
            "{} ({})",
            log[0].description.log,
            phrasing::count(log.len(), "record")
        )));
        for Entry { description: item, .. } in log {
            let (state, date) = (item.status.unwrap_or("-"), phrasing::excerpt(item.date.as_deref().unwrap_or("-")));
            out.push_str(&format!(
                "\n  {:width$}  {state:10}  {date:10}  {}",
                phrasing::printable(item.id),
                phrasing::excerpt(item.title.unwrap_or("-"))
            ));
        }
        out.push('\n');
    }
    out
}
