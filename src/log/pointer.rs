//! Tells an `.adr-dir` that its log has left from one whose log has no record yet.

use std::collections::BTreeSet;

use super::discover::read_pointer;
use crate::base::{paths, phrasing};
use crate::config::DIR_FILE;
use crate::document::name::Name;
use crate::document::vocabulary::folders;
use crate::log::{Catalog, Destination, Log};
use crate::snapshot::Found;

/// An `.adr-dir` that names a folder with no records, while a log that it could name is elsewhere.
pub struct StalePointer<'a> {
    pub path: String,
    /// The folder that it names.
    pub named: String,
    /// The logs that it may have meant. There is at least one.
    pub logs: Vec<&'a Log>,
}

impl StalePointer<'_> {
    pub fn describe(&self) -> String {
        let elsewhere = match self.logs[..] {
            [only] => format!("the log is in {}", paths::display(&only.dir)),
            _ => format!("{} other folders have some", self.logs.len()),
        };
        format!("{} names {}, which holds no record, while {elsewhere}", self.path, phrasing::excerpt(&self.named))
    }
}

impl Catalog {
    pub fn stale_pointers(&self) -> Vec<StalePointer<'_>> {
        let folders: BTreeSet<&str> = self.logs.iter().flat_map(|log| paths::ancestors(&log.dir)).collect();
        folders.into_iter().filter_map(|folder| self.stale_pointer_in(folder)).collect()
    }

    /// The `.adr-dir` in `folder`, if there is one and it is stale.
    pub fn stale_pointer_in(&self, folder: &str) -> Option<StalePointer<'_>> {
        let path = paths::join(folder, DIR_FILE);
        let named = read_pointer(&self.snapshot, &path).ok()??;
        if folders::is_in_foreign_folder(&path) || !self.lacks_records(&named) {
            return None;
        }
        let mut logs: Vec<&Log> = self.logs.iter().filter(|log| self.may_be_meant(log, folder)).collect();
        // A folder with a README or a template in it is a log that is being started, unless it tells of another.
        if self.snapshot.has_folder(&named) {
            logs.retain(|log| self.leads_to(&named, log));
        }
        (!logs.is_empty()).then_some(StalePointer { path, named, logs })
    }

    fn lacks_records(&self, dir: &str) -> bool {
        match self.snapshot.find(dir) {
            // A folder that the settings list is meant to be there.
            Found::Nothing => self.settings.entry_for(dir).is_none(),
            Found::Folder(real) => self.logs.iter().any(|log| log.dir == real && log.records.is_empty()),
            Found::File(_) | Found::Outside => false,
        }
    }

    /// Whether the log has records, and the nearest `.adr-dir` above it is the one in `folder`.
    fn may_be_meant(&self, log: &Log, folder: &str) -> bool {
        let mut above = paths::upwards(&log.dir);
        !log.records.is_empty()
            && above.find(|dir| self.snapshot.entry(&paths::join(dir, DIR_FILE)).is_some()) == Some(folder)
    }

    /// Whether the index in `dir` links to `log`, or to its records as if they were still beside it.
    fn leads_to(&self, dir: &str, log: &Log) -> bool {
        let pages = self.logs.iter().filter(|empty| empty.dir == dir).flat_map(|empty| &empty.index_pages);
        pages.flat_map(|page| &page.destinations).any(|destination| match destination {
            Destination::Found(path) => self.log_at(path) == Some(log.at),
            Destination::Missing(path) => {
                self.with_stem(&Name::of(path).stem).iter().any(|record| log.records.contains(record))
            }
            Destination::Unchecked => false,
        })
    }
}
