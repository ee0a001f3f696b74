//! Gives both sides of a change the same logs.
//!
//! One record can tip the evidence for a folder. A log that only one side had would seem to be added with all its
//! old faults, or removed with all its records.

use std::collections::BTreeMap;

use super::Discovery;
use crate::base::paths;
use crate::log::{FoundBy, Located};
use crate::snapshot::Snapshot;

impl Discovery {
    /// Takes over the logs that only the `later` side names, so that the change which names one does not answer for its past.
    pub fn adopt_named(&mut self, later: &Discovery, snapshot: &Snapshot) {
        for log in later.logs.iter().filter(|log| log.found_by.is_named() && has_place(snapshot, log)) {
            if !self.logs.iter().any(|own| own.dir == log.dir && own.found_by.is_named()) {
                self.logs.insert(0, log.clone());
            }
        }
        self.logs = without_overlaps(std::mem::take(&mut self.logs));
    }

    /// Adds the logs that the other side's search found by their documents, where `snapshot` has their folders.
    pub fn agree_with(&mut self, other: &Discovery, snapshot: &Snapshot) {
        if !(self.is_searched && other.is_searched) {
            return;
        }
        let theirs = other.logs.iter().filter(|log| {
            let is_by_documents = log.found_by.shares_its_folder() || log.found_by == FoundBy::FileName;
            (is_by_documents || self.shadows.iter().any(|shadow| shadow.dir == log.dir)) && has_place(snapshot, log)
        });
        self.logs.extend(theirs.cloned());
        self.logs = without_overlaps(std::mem::take(&mut self.logs));
    }
}

fn has_place(snapshot: &Snapshot, log: &Located) -> bool {
    snapshot.has_folder(&log.dir) || snapshot.entry(&log.dir).is_some()
}

/// One log for each folder, in order, and none found by its documents where another already holds them.
pub fn without_overlaps(logs: Vec<Located>) -> Vec<Located> {
    let mut by_dir: BTreeMap<String, FoundBy> = BTreeMap::new();
    for Located { dir, found_by } in logs {
        let found_by = match by_dir.remove(&dir) {
            // Of two ways to one folder the first counts, but the records' names count before their contents.
            Some(FoundBy::Contents(_)) if found_by == FoundBy::RecordNames => found_by,
            Some(first) => with_folders_of(&first, &found_by),
            None => found_by,
        };
        by_dir.insert(dir, found_by);
    }
    let mut kept: BTreeMap<String, FoundBy> = BTreeMap::new();
    for (dir, found_by) in by_dir {
        let holder = paths::ancestors(&dir).find(|above| kept.get(*above).is_some_and(|outer| outer.spans(&dir)));
        match holder.and_then(|above| kept.get_mut(above)) {
            Some(outer) if found_by.shares_its_folder() => *outer = with_folders_of(outer, &found_by),
            _ => {
                kept.insert(dir, found_by);
            }
        }
    }
    kept.into_iter().map(|(dir, found_by)| Located { dir, found_by }).collect()
}

fn with_folders_of(found_by: &FoundBy, other: &FoundBy) -> FoundBy {
    match (found_by, other) {
        (FoundBy::Contents(ours), FoundBy::Contents(theirs)) => {
            FoundBy::contents(ours.union(theirs).map(String::as_str))
        }
        _ => found_by.clone(),
    }
}
