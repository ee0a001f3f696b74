//! The numbers that another branch or work tree holds, read from its file names alone.

use foldhash::{HashMap, HashSet};

use super::{Catalog, LogId, Record, SequenceId, classify, one_file};
use crate::base::paths;
use crate::document::id::Id;

/// An id, and where it is held.
#[derive(PartialEq, Eq, Hash)]
struct HeldId {
    log: LogId,
    sequence: SequenceId,
    id: Id,
}

/// The ids that count on from one another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Numbering {
    pub log: LogId,
    pub sequence: SequenceId,
    pub prefix: String,
}

impl Numbering {
    pub fn new(log: LogId, sequence: SequenceId, prefix: &str) -> Numbering {
        Numbering { log, sequence, prefix: prefix.to_owned() }
    }

    pub fn of(record: &Record, id: &Id) -> Numbering {
        Numbering::new(record.log, record.sequence, &id.prefix)
    }
}

pub struct BranchNumbers {
    /// The ref as people write it, or a few words for what is no ref.
    pub name: String,
    /// The records that it added since it left our branch.
    added: HashMap<HeldId, Vec<String>>,
    highest: HashMap<Numbering, Held>,
}

pub struct Held {
    pub number: u64,
    pub path: String,
}

/// The paths of a tip. An entry has its address.
#[derive(Default)]
pub struct TipFiles<'a> {
    /// The paths that it added since it left our branch.
    pub added: &'a [String],
    pub removed: &'a [String],
    /// Others that it holds. They collide with nothing, but a new record is numbered above them.
    pub others: &'a [String],
}

/// Tells the ids of files that are not on our side.
pub struct TipReader<'a> {
    catalog: &'a Catalog,
    /// The folders that number their records on their own.
    sequences: HashMap<&'a str, SequenceId>,
}

impl<'a> TipReader<'a> {
    pub fn new(catalog: &'a Catalog) -> TipReader<'a> {
        let apart = catalog.records.iter().filter(|record| record.sequence != SequenceId::MAIN);
        TipReader { catalog, sequences: apart.map(|record| (record.folder(), record.sequence)).collect() }
    }

    pub fn read(&self, name: &str, files: TipFiles) -> BranchNumbers {
        let mut tip = BranchNumbers { name: name.to_owned(), added: HashMap::default(), highest: HashMap::default() };
        // A record that was only renamed had its number before.
        let renamed: HashSet<HeldId> = files.removed.iter().filter_map(|path| self.id_held_by(path)).collect();
        for path in files.added {
            let Some(held) = self.id_held_by(path) else { continue };
            tip.hold(&held, path);
            if !renamed.contains(&held) {
                tip.added.entry(held).or_default().push(path.clone());
            }
        }
        for path in files.others.iter().filter(|path| self.catalog.snapshot.entry(path).is_none()) {
            if let Some(held) = self.id_held_by(path) {
                tip.hold(&held, path);
            }
        }
        tip
    }

    /// The id that a file at `path` would hold if it were on our side.
    fn id_held_by(&self, path: &str) -> Option<HeldId> {
        if let Some((file, id)) = one_file::split_address(path) {
            let log = self.catalog.log_in(file)?;
            return Some(HeldId { log: log.at, sequence: SequenceId::MAIN, id: id.id(&log.policy.prefix) });
        }
        let log = &self.catalog.logs[self.catalog.log_at(path)?];
        let membership = log.membership();
        if !classify::is_named_like_a_record(path, membership) {
            return None;
        }
        let name = membership.name_of(path);
        let location = if membership.fronts_a_folder(path) { paths::parent(path) } else { path };
        let sequence = self.sequences.get(paths::parent(location)).copied().unwrap_or(SequenceId::MAIN);
        Some(HeldId { log: log.at, sequence, id: name.number()?.id(&log.policy.prefix) })
    }
}

impl BranchNumbers {
    fn hold(&mut self, held: &HeldId, path: &str) {
        let numbering = Numbering::new(held.log, held.sequence, &held.id.prefix);
        if self.highest(&numbering).is_none_or(|highest| highest.number < held.id.number) {
            self.highest.insert(numbering, Held { number: held.id.number, path: path.to_owned() });
        }
    }

    /// The files that the branch added under this id.
    pub fn holders(&self, log: LogId, sequence: SequenceId, id: &Id) -> &[String] {
        self.added.get(&HeldId { log, sequence, id: id.clone() }).map_or(&[], Vec::as_slice)
    }

    pub fn highest(&self, numbering: &Numbering) -> Option<&Held> {
        self.highest.get(numbering)
    }
}
