//! Where a log and its code have parted. Nothing here is a finding: a person has to judge each item.

mod gone;
mod history;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Serialize;

use super::RecordChange;
use crate::base::phrasing::count;
use crate::base::{Place, Result, paths};
use crate::document::State;
use crate::document::vocabulary::prose::{SAYS_PROPOSED, SAYS_RETIRED};
use crate::load::Side;
use crate::log::{Record, RecordId};
use crate::markup::Markup;
use crate::reference::citation::{Citation, Scanner};
use crate::snapshot::{Past, Snapshot};

pub use gone::Suspects;

/// A proposal is old once a quarterly review has passed it by.
const OLD_DAYS: i64 = 90;
const DATA_ENDINGS: [&str; 3] = [".json", ".jsonl", ".csv"];

#[derive(Default)]
pub struct Audit {
    pub records: usize,
    pub items: Vec<Item>,
    /// What `changes` are counted from, in words.
    pub since: Option<String>,
    pub changes: Vec<RecordChange>,
    /// What could not be looked at.
    pub notes: Vec<String>,
}

/// In the order of the report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    ShippedProposal,
    CitedRetired,
    DeadPath,
    DeadSymbol,
    OldProposal,
}

impl ItemKind {
    pub fn name(self) -> &'static str {
        match self {
            ItemKind::ShippedProposal => "shipped-proposal",
            ItemKind::CitedRetired => "cited-retired",
            ItemKind::DeadPath => "dead-path",
            ItemKind::DeadSymbol => "dead-symbol",
            ItemKind::OldProposal => "old-proposal",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            ItemKind::ShippedProposal => {
                "run `adrgate accept` if it was agreed, or say at the citation that it is a proposal"
            }
            ItemKind::CitedRetired => {
                "cite the successor if the code follows it; if not, the code may have lost its reason"
            }
            ItemKind::DeadPath => {
                "write where the code is now; if the decision went with it, deprecate or supersede it"
            }
            ItemKind::DeadSymbol => {
                "say what it is called now with `adrgate amend`; if the decision went with it, deprecate it"
            }
            ItemKind::OldProposal => "run `adrgate accept` or `adrgate reject`",
        }
    }
}

impl Serialize for ItemKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Serialize)]
pub struct Item {
    pub kind: ItemKind,
    pub id: String,
    pub file: String,
    pub line: usize,
    pub detail: String,
    pub help: &'static str,
}

impl Item {
    fn new(kind: ItemKind, record: &Record, place: &Place, detail: String) -> Item {
        Item {
            kind,
            id: record.label.clone(),
            file: place.path.clone(),
            line: place.start().line,
            detail,
            help: kind.help(),
        }
    }
}

/// The proposals that code on `trunk` cites.
pub fn shipped_proposals(side: &Side, trunk: &Snapshot) -> Result<Vec<Item>> {
    // A proposal that the trunk lacks is not what its code means by that number.
    let is_shipped = |record: &Record| record.state == Some(State::Proposed) && trunk.entry(&record.path).is_some();
    let cited = cited_by_code(side, trunk, is_shipped, SAYS_PROPOSED)?;
    let item = |(at, citations): (RecordId, Vec<Citation>)| {
        let detail = format!("it is only proposed, but {}", citers(&citations));
        Some(Item::new(ItemKind::ShippedProposal, &side.records[at], &citations.first()?.place, detail))
    };
    Ok(cited.into_iter().filter_map(item).collect())
}

pub fn cited_retired(side: &Side) -> Result<Vec<Item>> {
    let cited = cited_by_code(side, &side.snapshot, Record::is_retired, SAYS_RETIRED)?;
    let item = |(at, citations): (RecordId, Vec<Citation>)| {
        let record = &side.records[at];
        let successor = side.live_end(record).map_or(String::new(), |end| format!(" by {}", end.label));
        let detail = format!("it is {}{successor}, but {}", record.state?, citers(&citations));
        Some(Item::new(ItemKind::CitedRetired, record, &citations.first()?.place, detail))
    };
    Ok(cited.into_iter().filter_map(item).collect())
}

/// The citations of `wanted` records, but for those on a line that `knows` the record's state. Documents and data
/// are left out, since plans, reports and exports tell how things stood when they were written.
fn cited_by_code(
    side: &Side,
    snapshot: &Snapshot,
    wanted: impl Fn(&Record) -> bool,
    knows: &[&str],
) -> Result<BTreeMap<RecordId, Vec<Citation>>> {
    let mut cited: BTreeMap<RecordId, Vec<Citation>> = BTreeMap::new();
    if !side.records.iter().any(&wanted) {
        return Ok(cited);
    }
    let scanner = Scanner::new(side, None);
    let is_code = |path: &str| Markup::of(path).is_none() && !DATA_ENDINGS.iter().any(|end| path.ends_with(end));
    let files = snapshot.select(|path| is_code(path) && scanner.wants(path));
    for citation in scanner.scan_files(snapshot, &files)?.added {
        if let [record] = side.cited(&citation)[..]
            && wanted(record)
            && !citation.line_says(knows)
            && !side.views().iter().any(|view| view.path() == citation.place.path)
        {
            cited.entry(record.at).or_default().push(citation);
        }
    }
    Ok(cited)
}

fn citers(citations: &[Citation]) -> String {
    match citations.iter().map(|citation| &citation.place.path).collect::<BTreeSet<_>>().len() {
        1 => "this file cites it".to_owned(),
        files => format!("this and {} cite it", count(files - 1, "other file")),
    }
}

/// One that has no date is as old as its file.
pub fn old_proposals(side: &Side, past: &Past, today: Date) -> Vec<Item> {
    let item = |record: &Record| {
        let added = || past.commit_at(*past.arrivals.get(paths::file_name(record.location()))?)?.date();
        let day = record.date().and_then(|date| date.parse::<Date>().ok()).or_else(added)?;
        let days = today.duration_since(day).as_hours() / 24;
        let detail = format!("it has been proposed since {day}, for {days} days");
        (days > OLD_DAYS).then(|| Item::new(ItemKind::OldProposal, record, &record.status_place(), detail))
    };
    side.records.iter().filter(|record| record.state == Some(State::Proposed)).filter_map(item).collect()
}
