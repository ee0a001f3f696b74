//! How each record was read, as a table or as JSON.

use serde::Serialize;

use crate::base::phrasing;
use crate::log::Record;
use crate::side::{Description, Side};

#[derive(Serialize)]
pub struct Listing<'a> {
    version: u32,
    records: Vec<Description<'a>>,
}

impl<'a> Listing<'a> {
    /// All records, or only those in the state of that name.
    pub fn of(side: &'a Side, state: Option<&str>) -> Listing<'a> {
        let mut records: Vec<&Record> = side.records.iter().collect();
        if let Some(state) = state {
            records.retain(|record| state.eq_ignore_ascii_case(record.state_name().unwrap_or("none")));
        }
        records.sort_by(|a, b| (a.log, a.order()).cmp(&(b.log, b.order())));
        let items = records.into_iter().map(|record| Description::of(side, record));
        Listing { version: 1, records: items.collect() }
    }

    pub fn text(&self) -> String {
        if self.records.is_empty() { "No record matches.\n".to_owned() } else { table(&self.records) }
    }
}

fn table(items: &[Description]) -> String {
    let mut out = String::new();
    for log in items.chunk_by(|a, b| a.log == b.log) {
        let width = log.iter().map(|item| item.id.chars().count()).max().unwrap_or(0).min(40);
        out.push_str(&phrasing::printable(&format!("{} ({})", log[0].log, phrasing::count(log.len(), "record"))));
        for item in log {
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
