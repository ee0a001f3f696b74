//! `adrgate list`

use clap::ValueEnum;
use serde::Serialize;

use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::{Result, paths, phrasing};
use crate::log::Record;
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// Only records in this state
    #[arg(long, value_name = "STATE", ignore_case = true, value_parser = ["proposed", "accepted", "rejected", "deprecated", "superseded", "other", "none"])]
    status: Option<String>,
    /// How to print the records
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    side: SideArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct Listing<'a> {
    version: u32,
    records: Vec<Item<'a>>,
}

#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    title: Option<&'a str>,
    status: Option<&'static str>,
    status_text: Option<&'a str>,
    date: Option<String>,
    tags: Vec<String>,
    file: &'a str,
    log: &'a str,
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let side = self.side.load(&options::workspace()?)?;
        let is_wanted = |record: &&Record| {
            self.status.as_ref().is_none_or(|state| state.eq_ignore_ascii_case(record.state_name().unwrap_or("none")))
        };
        let mut records: Vec<&Record> = side.records.iter().filter(is_wanted).collect();
        records.sort_by(|a, b| (a.log, a.order()).cmp(&(b.log, b.order())));
        let items = records.into_iter().map(|record| Item {
            id: &record.label,
            title: record.title(),
            status: record.state_name(),
            status_text: record.document.status().map(|status| status.text.as_str()),
            date: record.date(),
            tags: record.document.tags(),
            file: &record.path,
            log: paths::display(&side.log_of(record).dir),
        });
        let records: Vec<Item> = items.collect();
        terminal.print(&if self.format == Format::Json {
            report::to_json(&Listing { version: 1, records })
        } else {
            table(&records)
        })?;
        Ok(Exit::Pass)
    }
}

fn table(items: &[Item]) -> String {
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
    if items.is_empty() { "No record matches.\n".to_owned() } else { out }
}
