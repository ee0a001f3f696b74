//! What a change did: which files, folders, logs and records it added, removed, edited or moved.
//!
//! This is worked out once. Rules, repairs and reports all ask the [`ChangeSet`].

mod files;
mod likeness;
mod load;
mod logs;
mod records;
mod references;
pub mod revision;

use std::sync::{Arc, OnceLock};

use foldhash::HashSet;

use self::revision::Revision;
use crate::config::Settings;
use crate::index::{Index, Role};
use crate::load::{Import, Side};
use crate::log::{Log, LogId, Record, RecordId, TiVec};
use crate::snapshot::Found;

pub use files::FileChanges;
pub use logs::MovedLogs;
pub use records::Pairing;
pub use references::{Reassignment, StaleLink, StalePath};

pub struct ChangeSet {
    pub before: Arc<Side>,
    pub after: Arc<Side>,
    pub files: FileChanges,
    pub moved_logs: MovedLogs,
    pub pairing: Pairing,
    /// Whether the sides' own settings differ. Both are judged by the same ones.
    has_other_settings: bool,
    /// The old and the new number of each renumbered record.
    renumbered: HashSet<(u64, u64)>,
    /// For each record of the after side, once it is asked for.
    revisions: TiVec<RecordId, OnceLock<Revision>>,
}

impl ChangeSet {
    /// Compares two sides that were read apart, so no log is followed to another folder.
    pub fn between(before: &Arc<Side>, after: &Arc<Side>) -> ChangeSet {
        let files = FileChanges::new(&before.snapshot, &after.snapshot);
        let has_other_settings = !before.settings.is_same_as(&after.settings);
        let pairing = Pairing::new(before, after, &MovedLogs::default());
        ChangeSet { files, has_other_settings, ..ChangeSet::of_records(before, after, pairing) }
    }

    /// A side compared with itself.
    pub fn none(side: &Arc<Side>) -> ChangeSet {
        ChangeSet::of_records(side, side, Pairing::identity(side))
    }

    /// What follows from `pairing` alone, with no change to files, logs or settings.
    fn of_records(before: &Arc<Side>, after: &Arc<Side>, pairing: Pairing) -> ChangeSet {
        let numbers = |new: &Record| {
            Some((before.records[pairing.earlier[new.at]?].id.as_ref()?.number, new.id.as_ref()?.number))
        };
        let renumbered = after.records.iter().filter_map(numbers).filter(|(from, to)| from != to).collect();
        let revisions = after.records.iter().map(|_| OnceLock::new()).collect();
        let (before, after) = (Arc::clone(before), Arc::clone(after));
        let (files, moved_logs) = (FileChanges::default(), MovedLogs::default());
        ChangeSet { before, after, files, moved_logs, pairing, has_other_settings: false, renumbered, revisions }
    }

    /// What a record was on the before side.
    pub fn earlier(&self, record: &Record) -> Option<&Record> {
        self.pairing.earlier[record.at].map(|at| &self.before.records[at])
    }

    /// What a record of the before side became.
    pub fn later(&self, old: &Record) -> Option<&Record> {
        self.pairing.later[old.at].map(|at| &self.after.records[at])
    }

    pub fn earlier_log(&self, log: LogId) -> Option<&Log> {
        self.pairing.earlier_logs[log].map(|at| &self.before.logs[at])
    }

    pub fn earlier_index(&self, index: &Index) -> Option<&Index> {
        let mut indexes = self.before.indexes_of(self.earlier_log(index.log)?.at).iter();
        indexes.find(|old| old.name(&self.before) == index.name(&self.after))
    }

    /// The records of the before side that the after side lacks.
    pub fn removed_records(&self) -> impl Iterator<Item = &Record> {
        self.before.records.iter().filter(|old| self.later(old).is_none())
    }

    /// Whether the change adds, moves or edits the record. Line ends do not count.
    pub fn is_changed(&self, record: &Record) -> bool {
        self.earlier(record).is_none_or(|old| old.path != record.path) || self.is_edited(record)
    }

    /// Whether the change adds the record or edits its text.
    pub fn is_edited(&self, record: &Record) -> bool {
        self.earlier(record).is_none_or(|old| {
            !Arc::ptr_eq(&old.document, &record.document) && old.document.text.lines().ne(record.document.text.lines())
        })
    }

    /// Whether the record has an id that it did not have before.
    pub fn has_new_id(&self, record: &Record) -> bool {
        record.id.is_some() && self.earlier(record).is_none_or(|old| old.id != record.id)
    }

    pub fn takes_a_number(&self) -> bool {
        self.after.records.iter().any(|record| self.has_new_id(record))
    }

    /// Whether the change adds, removes, moves or edits any of the log's records.
    pub fn touches_log(&self, log: LogId) -> bool {
        let log = &self.after.logs[log];
        self.after.records_of(log).iter().any(|record| self.is_changed(record))
            || self.removed_records().any(|old| self.before.log_of(old).dir == log.dir)
    }

    /// Whether the change adds, removes or edits the file that is now at `path`. Line ends do not count.
    pub fn touches_file(&self, path: &str) -> bool {
        self.files.has(path) && !self.before.snapshot.has_same_text(&self.origin(path), &self.after.snapshot, path)
    }

    /// Whether the change edits a file of the settings, or moves an import to another revision.
    pub fn touches_settings(&self) -> bool {
        self.has_other_settings
    }

    /// Each import that the change moves to another revision, as it was and as it is.
    pub fn moved_imports(&self) -> impl Iterator<Item = (&Import, &Import)> {
        let pairs = self.after.imports.iter().filter_map(|new| Some((self.before.import(new.name())?, &**new)));
        pairs.filter(|(old, new)| old.settings != new.settings)
    }

    /// Whether the change adds or edits the settings of the view that writes `path`. Both sides are judged by the same
    /// settings, so each side's own are read here.
    pub fn declares_view(&self, path: &str) -> bool {
        let mut views = self.after.views().iter().filter(|view| view.path() == path);
        views.any(|view| {
            let declares = |side: &Side| {
                let settings = Settings::load(&side.snapshot).unwrap_or_default();
                settings.logs.iter().chain([&settings.defaults]).any(|log| log.views.contains(&view.settings))
            };
            !declares(&self.before) && declares(&self.after)
        })
    }

    pub fn role_of(&self, index: &Index) -> Role {
        self.earlier_index(index).map_or(index.role, |old| index.role_since(old))
    }

    /// Where the file or folder that was at `path` is now, if it has moved.
    pub fn destination(&self, path: &str) -> Option<String> {
        if let Some(old) = self.before.record_at(path) {
            let new = self.later(old)?;
            let now = if old.path == path { &new.path } else { new.location() };
            return (now != path).then(|| now.to_owned());
        }
        match self.moved_logs.new_path(&self.after.snapshot, path) {
            Some(new) => (self.after.snapshot.find(&new) != Found::Nothing).then_some(new),
            None => self.files.destination(&self.before.snapshot, &self.after.snapshot, path),
        }
    }

    /// As [`ChangeSet::destination`], but only for what went along with its log.
    pub fn moved_with_log(&self, path: &str) -> Option<String> {
        self.moved_logs.new_path(&self.after.snapshot, path)?;
        self.destination(path)
    }

    /// Where the record, or the file of a log, that is now at `path` was. Any other path stays as it is.
    pub fn origin(&self, path: &str) -> String {
        match self.after.record_at(path).and_then(|record| self.earlier(record)) {
            Some(old) => old.address().to_owned(),
            None => self.moved_logs.backward(path).unwrap_or_else(|| path.to_owned()),
        }
    }
}
