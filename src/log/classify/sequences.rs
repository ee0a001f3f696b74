//! Gives a subfolder its own sequence where it repeats the numbers of the root or starts again from 1.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Candidate, FileKind, records, records_mut};
use crate::base::paths;
use crate::document::id::Id;
use crate::document::vocabulary::folders::is_lifecycle_folder;
use crate::log::{LeftOut, SUPERSEDED_FOLDER, SequenceId};

/// Fewer repeats than this, in a folder such as `archive`, are clashes.
const MIN_FILED_REPEATS: usize = 3;

type IdsByFolder<'a> = BTreeMap<&'a str, Vec<&'a Id>>;

struct OwnSequence {
    id: SequenceId,
    repeats_root: bool,
}

pub fn assign(candidates: &mut [Candidate], dir: &str) {
    let sequences = find(candidates, dir);
    for record in records_mut(candidates) {
        let Some(own) = sequences.get(record.folder()) else { continue };
        record.sequence = own.id;
        if own.repeats_root && record.document.is_plain_prose() {
            record.kind = FileKind::Other(LeftOut::RepeatsNumbers);
        }
    }
}

/// The subfolders of `dir` that number their records on their own.
fn find(candidates: &[Candidate], dir: &str) -> HashMap<String, OwnSequence> {
    let mut folders = IdsByFolder::new();
    for record in records(candidates) {
        folders.entry(record.folder()).or_default().extend(&record.id);
    }
    let mut sequences = HashMap::default();
    if folders.len() < 2 {
        return sequences;
    }
    let shared_firsts = shared_first_ids(&folders);
    let at_root: HashSet<&Id> = folders.remove(dir).into_iter().flatten().collect();
    for (folder, ids) in folders {
        let repeats = ids.iter().filter(|id| at_root.contains(**id)).count();
        let repeats_root = repeats * 2 > ids.len();
        let name = paths::file_name(folder);
        // Records that are filed by state share one sequence, so a clash there is a real one.
        let is_own = if is_lifecycle_folder(name) {
            repeats_root && repeats >= MIN_FILED_REPEATS && name != SUPERSEDED_FOLDER
        } else {
            repeats_root || starts_again(&ids, &shared_firsts)
        };
        if is_own {
            let id = SequenceId::from(sequences.len() + 1);
            sequences.insert(folder.to_owned(), OwnSequence { id, repeats_root });
        }
    }
    sequences
}

/// The ids numbered 0 or 1 that more than one folder holds.
fn shared_first_ids<'a>(folders: &IdsByFolder<'a>) -> HashSet<&'a Id> {
    let mut first_holders: HashMap<&Id, &str> = HashMap::default();
    let mut shared = HashSet::default();
    for (&folder, ids) in folders {
        for &id in ids.iter().filter(|id| id.number <= 1) {
            if *first_holders.entry(id).or_insert(folder) != folder {
                shared.insert(id);
            }
        }
    }
    shared
}

/// Whether a folder has a first record as another folder does, and counts on from there.
fn starts_again(ids: &[&Id], shared_firsts: &HashSet<&Id>) -> bool {
    let mut numbers: Vec<u64> = ids.iter().map(|id| id.number).collect();
    numbers.sort_unstable();
    let counts_on = numbers.get(1).is_none_or(|second| *second <= 3);
    counts_on && ids.iter().any(|id| shared_firsts.contains(id))
}
