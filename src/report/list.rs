//! How each record was read, as a table or as JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::{phrasing, words};
use crate::document::{Document, Field};
use crate::load::Side;
use crate::log::{Amendment, Catalog, Description, Record, Relations};
use crate::markup::Frontmatter;

/// One record, as every command's JSON gives it.
#[derive(Serialize)]
pub struct RecordJson<'a> {
    #[serde(flatten)]
    pub description: Description<'a>,
    pub fields: BTreeMap<String, Cow<'a, str>>,
    /// The ids at the other end of each relation that the record has.
    pub relations: BTreeMap<&'static str, Vec<&'a str>>,
    pub amendments: Vec<Amendment<'a>>,
}

/// The records as `list --format json` prints them, in the order given.
pub fn entries<'a>(catalog: &'a Catalog, records: impl IntoIterator<Item = &'a Record>) -> Vec<RecordJson<'a>> {
    let relations = Relations::new(catalog);
    records.into_iter().map(|record| RecordJson::of(catalog, &relations, record)).collect()
}

impl<'a> RecordJson<'a> {
    pub fn of(catalog: &'a Catalog, relations: &Relations, record: &'a Record) -> RecordJson<'a> {
        let mut entry = RecordJson {
            description: Description::of(catalog, record),
            fields: BTreeMap::new(),
            relations: BTreeMap::new(),
            amendments: Amendment::all(catalog, record),
        };
        for field in record.document.fields.iter().filter(|field| !field.text.is_empty()) {
            entry.fields.entry(field_name(&record.document, field)).or_insert(Cow::Borrowed(&field.text));
        }
        for (name, key) in
            record.document.frontmatter.iter().flat_map(Frontmatter::nested).filter(|(_, key)| !key.items.is_empty())
        {
            let name = name.split('.').map(words::slug).collect::<Vec<_>>().join(".");
            // A list of mappings has the name once for each.
            entry
                .fields
                .entry(name)
                .and_modify(|text| *text = format!("{text}, {}", key.text()).into())
                .or_insert(key.text().into());
        }
        for name in Relations::NAMES {
            for other in relations.of(record.at, name) {
                entry.relations.entry(name).or_default().push(&catalog.records[other].label);
            }
        }
        entry
    }
}

/// A field's label in lower case with hyphens. A team's own label gives way to the field that it stands for.
pub(super) fn field_name(document: &Document, field: &Field) -> String {
    let label = &document.text[field.label_span.clone()];
    if words::fold(label) == field.key { words::slug(label) } else { field.key.to_string() }
}

#[derive(Serialize)]
pub struct RecordList<'a> {
    version: u32,
    records: Vec<RecordJson<'a>>,
}

impl<'a> RecordList<'a> {
    /// The records of each log must stand together.
    pub fn of(side: &'a Side, records: Vec<&'a Record>) -> RecordList<'a> {
        RecordList { version: 1, records: entries(side, records) }
    }

    pub fn text(&self) -> String {
        if self.records.is_empty() { "No record matches.\n".to_owned() } else { table(&self.records) }
    }
}

fn table(items: &[RecordJson]) -> String {
    let mut out = String::new();
    for log in items.chunk_by(|a, b| a.description.log == b.description.log) {
        let width = log.iter().map(|item| item.description.id.chars().count()).max().unwrap_or(0).min(40);
        out.push_str(&phrasing::printable(&format!(
            "{} ({})",
            log[0].description.log,
            phrasing::count(log.len(), "record")
        )));
        for RecordJson { description: item, relations, amendments, .. } in log {
            let (state, date) = (item.status.unwrap_or("-"), phrasing::excerpt(item.date.as_deref().unwrap_or("-")));
            out.push_str(&format!(
                "\n  {:width$}  {state:10}  {date:10}  {}",
                phrasing::printable(item.id),
                phrasing::excerpt(item.title.unwrap_or("-"))
            ));
            if let Some(successors) = relations.get("superseded-by") {
                // A proposal that would replace a record has not done so yet.
                let verb = if item.status == Some("superseded") { "superseded by" } else { "successor:" };
                out.push_str(&format!(" ({verb} {})", phrasing::excerpt(&successors.join(", "))));
            }
            let amending: Vec<&str> = amendments.iter().filter_map(|amendment| amendment.id).collect();
            if !amending.is_empty() {
                out.push_str(&format!(" (amended by {})", phrasing::excerpt(&amending.join(", "))));
            }
            if amendments.len() > amending.len() {
                out.push_str(&format!(" (has {})", phrasing::count(amendments.len() - amending.len(), "amendment")));
            }
        }
        out.push('\n');
    }
    out
}
