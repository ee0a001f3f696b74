//! How each record was read, as a table or as JSON.

use serde::Serialize;

use crate::base::phrasing;
use crate::load::Side;
use crate::log::{Record, RecordJson};

/// A record of `side` or of one of its imports, as `list --format json` prints it.
pub fn entry<'a>(side: &'a Side, record: &'a Record) -> RecordJson<'a> {
    let home = side.home_of(record);
    let mut entry = RecordJson::of(home, record);
    for (relation, citation) in home.imported_relations(record) {
        let others = home.cited_anywhere(&citation).into_iter().map(|other| other.label.as_str());
        others.for_each(|label| entry.relations.entry(relation.verb.name()).or_default().push(label));
    }
    entry
}

#[derive(Serialize)]
pub struct RecordList<'a> {
    version: u32,
    records: Vec<RecordJson<'a>>,
}

impl<'a> RecordList<'a> {
    /// The records of each log must stand together.
    pub fn of(side: &'a Side, records: Vec<&'a Record>) -> RecordList<'a> {
        RecordList { version: 1, records: records.into_iter().map(|record| entry(side, record)).collect() }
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
