//! Finds logs that nobody pointed at, by the names of folders and documents.

use std::collections::{BTreeMap, BTreeSet};

use super::folders;
use crate::base::paths;
use crate::document::name::{self, Name};

/// One document named like a record does not make its folder a log.
const MIN_RECORDS: usize = 2;

pub struct Folders<'a> {
    pub named_like_logs: Vec<&'a str>,
    /// Other folders, whose documents are named like records.
    pub holding_records: Vec<&'a str>,
}

enum Position<'a> {
    /// In the outermost folder that is named like a log.
    InLog(&'a str),
    Foreign,
    Elsewhere,
}

/// Searches `documents`, which are in order, leaving out those within the `known` logs.
pub fn by_names<'a>(documents: &[&'a str], known: &[String]) -> Folders<'a> {
    let mut named_like_logs = BTreeSet::new();
    let mut record_counts: BTreeMap<&str, usize> = BTreeMap::new();
    for siblings in documents.chunk_by(|a, b| paths::parent(a) == paths::parent(b)) {
        if known.iter().any(|dir| paths::is_within(paths::parent(siblings[0]), dir)) {
            continue;
        }
        match position_of(siblings[0]) {
            Position::InLog(dir) => {
                named_like_logs.insert(dir);
            }
            Position::Foreign => {}
            Position::Elsewhere => count_records(siblings, &mut record_counts),
        }
    }
    Folders { named_like_logs: named_like_logs.into_iter().collect(), holding_records: outermost(record_counts) }
}

fn position_of(path: &str) -> Position<'_> {
    let above: Vec<&str> = paths::ancestors(path).collect();
    for dir in above.into_iter().rev() {
        let name = paths::file_name(dir);
        if folders::is_foreign(name) && !folders::is_package(dir) {
            return Position::Foreign;
        }
        if folders::is_log_name(name) {
            return Position::InLog(dir);
        }
    }
    Position::Elsewhere
}

fn count_records<'a>(documents: &[&'a str], counts: &mut BTreeMap<&'a str, usize>) {
    for path in documents {
        let name = Name::of(path);
        if name.says_record() && !name.suggests_template() {
            let location = if name::is_front_page(path) { paths::parent(path) } else { path };
            *counts.entry(paths::parent(location)).or_default() += 1;
        }
    }
}

/// The folders with enough records, but for those within another such folder.
fn outermost(record_counts: BTreeMap<&str, usize>) -> Vec<&str> {
    let mut outer: Vec<&str> = Vec::new();
    for (dir, count) in record_counts {
        if count >= MIN_RECORDS && !paths::ancestors(dir).any(|above| outer.binary_search(&above).is_ok()) {
            outer.push(dir);
        }
    }
    outer
}
