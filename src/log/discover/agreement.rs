//! Gives both sides of a change the same logs.
//!
//! One record can tip the evidence for a folder. A log that only one side had would seem to be added with all its
//! old faults, or removed with all its records.

use std::collections::BTreeMap;

use super::{Discovery, How, Located};
use crate::base::paths;
use crate::snapshot::Snapshot;

impl Discovery {
    /// Adds the logs that the other side's search found by their documents, where `snapshot` has their folders.
    pub fn agree_with(&mut self, other: &Discovery, snapshot: &Snapshot) {
        if !(self.is_searched && other.is_searched) {
            return;
        }
        let theirs = other.logs.iter().filter(|log| log.how.shares_its_folder() && snapshot.has_folder(&log.dir));
        self.logs.extend(theirs.cloned());
        self.logs = without_overlaps(std::mem::take(&mut self.logs));
    }
}

/// One log for each folder, in order, and none found by its documents where another already holds them.
pub fn without_overlaps(logs: Vec<Located>) -> Vec<Located> {
    let mut by_dir: BTreeMap<String, How> = BTreeMap::new();
    for Located { dir, how } in logs {
        let how = match by_dir.remove(&dir) {
            Some(earlier) => combined(&earlier, how),
            None => how,
        };
        by_dir.insert(dir, how);
    }
    let mut kept: BTreeMap<String, How> = BTreeMap::new();
    for (dir, how) in by_dir {
        let holder = paths::ancestors(&dir).find(|above| kept.get(*above).is_some_and(|outer| outer.spans(&dir)));
        match holder.and_then(|above| kept.get_mut(above)) {
            Some(outer) if how.shares_its_folder() && !matches!(how, How::Moved(_)) => {
                *outer = with_folders_of(outer, &how)
            }
            _ => {
                kept.insert(dir, how);
            }
        }
    }
    kept.into_iter().map(|(dir, how)| Located { dir, how }).collect()
}

/// Of two ways to one folder the first counts, but the records' names count before their contents.
fn combined(first: &How, second: How) -> How {
    if first.is_by_contents() && second == How::RecordNames { second } else { with_folders_of(first, &second) }
}

fn with_folders_of(how: &How, other: &How) -> How {
    match (how, other) {
        (How::Contents(ours), How::Contents(theirs)) => How::contents(ours.union(theirs).map(String::as_str)),
        _ => how.clone(),
    }
}
