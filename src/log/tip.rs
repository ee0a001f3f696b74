//! The numbers that another branch holds, read from its file names alone.

use foldhash::{HashMap, HashSet};

use super::discover::Membership;
use super::{Catalog, LogId, SequenceId};
use crate::base::paths;
use crate::document::id::Id;
use crate::markup::Markup;

/// An id, and where it is held.
#[derive(PartialEq, Eq, Hash)]
struct Slot {
    log: LogId,
    sequence: SequenceId,
    id: Id,
}

/// The ids that count on from one another.
#[derive(PartialEq, Eq, Hash)]
struct Series {
    log: LogId,
    sequence: SequenceId,
    prefix: String,
}

impl Series {
    fn new(log: LogId, sequence: SequenceId, prefix: &str) -> Series {
        Series { log, sequence, prefix: prefix.to_owned() }
    }
}

pub struct Tip {
    /// The ref, as people write it.
    pub name: String,
    /// The records that the branch added since it left ours.
    added: HashMap<Slot, Vec<String>>,
    highest: HashMap<Series, u64>,
}

impl Tip {
    /// `at_fork` are the files where the branch and the checked commit parted.
    pub fn new(name: &str, files: &[String], at_fork: &[String], catalog: &Catalog) -> Tip {
        let sequences = own_sequences(catalog);
        let held_at_fork: HashSet<Slot> =
            at_fork.iter().filter_map(|path| slot_of(path, catalog, &sequences)).collect();
        let mut tip = Tip { name: name.to_owned(), added: HashMap::default(), highest: HashMap::default() };
        for path in files {
            let Some(slot) = slot_of(path, catalog, &sequences) else { continue };
            let highest = tip.highest.entry(Series::new(slot.log, slot.sequence, &slot.id.prefix)).or_default();
            *highest = slot.id.number.max(*highest);
            if !held_at_fork.contains(&slot) {
                tip.added.entry(slot).or_default().push(path.clone());
            }
        }
        tip
    }

    /// The files that the branch added under this id.
    pub fn holders(&self, log: LogId, sequence: SequenceId, id: &Id) -> &[String] {
        self.added.get(&Slot { log, sequence, id: id.clone() }).map_or(&[], Vec::as_slice)
    }
}

/// The folders that number their records on their own.
fn own_sequences(catalog: &Catalog) -> HashMap<&str, SequenceId> {
    let apart = catalog.records.iter().filter(|record| record.sequence != SequenceId::MAIN);
    apart.map(|record| (record.folder(), record.sequence)).collect()
}

/// The id that a file at `path` would hold if it were on our side.
fn slot_of(path: &str, catalog: &Catalog, sequences: &HashMap<&str, SequenceId>) -> Option<Slot> {
    Markup::of(path)?;
    let log = &catalog.logs[catalog.log_at(path)?];
    let membership = Membership { dir: &log.dir, how: &log.found, policy: &log.policy };
    if !membership.reaches(path) || membership.leaves_out(path).is_some() {
        return None;
    }
    let name = membership.name_of(path);
    if !membership.is_record_name(&name) || name.suggests_template() {
        return None;
    }
    let location = if membership.fronts_a_folder(path) { paths::parent(path) } else { path };
    let sequence = sequences.get(paths::parent(location)).copied().unwrap_or(SequenceId::MAIN);
    Some(Slot { log: log.at, sequence, id: name.number()?.id(&log.policy.prefix) })
}

impl Catalog {
    /// The number after the highest one here and on `tips`.
    pub fn next_free(&self, log: LogId, sequence: SequenceId, prefix: &str, tips: &[Tip]) -> u64 {
        let series = Series::new(log, sequence, prefix);
        let elsewhere = tips.iter().filter_map(|tip| tip.highest.get(&series).copied());
        elsewhere.chain(self.highest_number(log, sequence, prefix)).max().map_or(1, |highest| highest + 1)
    }
}
