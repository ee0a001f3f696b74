//! The numbers that another branch holds, read from its file names alone.

use foldhash::{HashMap, HashSet};

use super::discover::How;
use super::{Catalog, LogId, SequenceId};
use crate::base::paths;
use crate::config::Subfolders;
use crate::document::id::Id;
use crate::document::name::{self, Name};
use crate::markup::Markup;

/// A log, a sequence in it, and an id.
type Slot = (LogId, SequenceId, Id);

pub struct Tip {
    /// The ref, as people write it.
    pub name: String,
    /// The records that the branch added since it left ours.
    added: HashMap<Slot, Vec<String>>,
    highest: HashMap<(LogId, SequenceId, String), u64>,
}

impl Tip {
    /// `at_fork` are the files where the branch and the checked commit parted.
    pub fn new(name: &str, files: &[String], at_fork: &[String], catalog: &Catalog) -> Tip {
        let sequences: HashMap<&str, SequenceId> = catalog
            .records
            .iter()
            .filter(|record| record.sequence != SequenceId::MAIN)
            .map(|record| (record.folder(), record.sequence))
            .collect();
        let slot = |path: &str| -> Option<Slot> {
            let log = catalog.log_at(path).filter(|_| Markup::of(path).is_some())?;
            let (name, known) = (Name::of(path), &catalog.logs[log]);
            let within = paths::below(path, &known.dir)?;
            let is_left_out = known.policy.exclude.iter().any(|glob| glob.covers(within))
                || known.policy.subfolders == Subfolders::Skip && within.contains('/')
                || known.found == How::RecordNames && !name.says_record()
                || name.suggests_template();
            let folder = paths::parent(if name::is_front_page(path) { paths::parent(path) } else { path });
            let id = name
                .number()
                .filter(|_| !is_left_out && paths::is_within(folder, &known.dir))?
                .id(&known.policy.prefix);
            Some((log, sequences.get(folder).copied().unwrap_or(SequenceId::MAIN), id))
        };
        let held_at_fork: HashSet<Slot> = at_fork.iter().filter_map(|path| slot(path)).collect();
        let mut tip = Tip { name: name.to_owned(), added: HashMap::default(), highest: HashMap::default() };
        for (path, slot) in files.iter().filter_map(|path| Some((path, slot(path)?))) {
            let highest = tip.highest.entry((slot.0, slot.1, slot.2.prefix.clone())).or_default();
            *highest = slot.2.number.max(*highest);
            if !held_at_fork.contains(&slot) {
                tip.added.entry(slot).or_default().push(path.clone());
            }
        }
        tip
    }

    /// The files that the branch added under this id.
    pub fn holders(&self, log: LogId, sequence: SequenceId, id: &Id) -> &[String] {
        self.added.get(&(log, sequence, id.clone())).map_or(&[], Vec::as_slice)
    }
}

impl Catalog {
    /// The number after the highest one here and on `tips`.
    pub fn next_free(&self, log: LogId, sequence: SequenceId, prefix: &str, tips: &[Tip]) -> u64 {
        let key = (log, sequence, prefix.to_owned());
        let elsewhere = tips.iter().filter_map(|tip| tip.highest.get(&key).copied());
        elsewhere.chain(self.highest_number(log, sequence, prefix)).max().map_or(1, |highest| highest + 1)
    }
}
