//! How each record was read, as a table or as JSON.

use serde::Serialize;

use crate::base::phrasing::{count, excerpt, printable};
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
struct ListJson<'a> {
    version: u32,
    records: Vec<RecordJson<'a>>,
}

pub fn json(side: &Side, records: &[&Record]) -> String {
    super::to_json(&ListJson { version: 1, records: records.iter().map(|record| entry(side, record)).collect() })
}

/// The records of each log must stand together.
pub fn text(side: &Side, records: &[&Record]) -> String {
    if records.is_empty() {
        return "No record matches.\n".to_owned();
    }
    let items: Vec<RecordJson> = records.iter().map(|record| entry(side, record)).collect();
    let mut out = String::new();
    for log in items.chunk_by(|a, b| a.description.log == b.description.log) {
        let width = log.iter().map(|item| item.description.id.chars().count()).max().unwrap_or(0).min(40);
        out += &format!("{} ({})\n", printable(log[0].description.log), count(log.len(), "record"));
        for RecordJson { description: item, relations, amendments, .. } in log {
            let (id, state) = (printable(item.id), item.status.unwrap_or("-"));
            let (date, title) = (excerpt(item.date.as_deref().unwrap_or("-")), excerpt(item.title.unwrap_or("-")));
            out += &format!("  {id:width$}  {state:10}  {date:10}  {title}");
            if let Some(successors) = relations.get("superseded-by") {
                // A proposal that would replace a record has not done so yet.
                let verb = if item.status == Some("superseded") { "superseded by" } else { "successor:" };
                out += &format!(" ({verb} {})", excerpt(&successors.join(", ")));
            }
            let amending: Vec<&str> = amendments.iter().filter_map(|amendment| amendment.id).collect();
            if !amending.is_empty() {
                out += &format!(" (amended by {})", excerpt(&amending.join(", ")));
            }
            if amendments.len() > amending.len() {
                out += &format!(" (has {})", count(amendments.len() - amending.len(), "amendment"));
            }
            out.push('\n');
        }
    }
    out
}
