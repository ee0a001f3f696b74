//! A side's own checks, and the decisions that they enforce.

use super::Side;
use crate::base::Place;
use crate::config::checks::CheckSettings;
use crate::log::{Log, Record};

/// A check, with the log that it is written for. A check on files at the top level has none.
#[derive(Clone, Copy)]
pub struct PlacedCheck<'a> {
    pub log: Option<&'a Log>,
    pub check: &'a CheckSettings,
}

impl Side {
    /// Every check that is to run, by log.
    pub fn checks(&self) -> impl Iterator<Item = PlacedCheck<'_>> {
        let of_logs = self.logs.iter().flat_map(|log| log.policy.checks.iter().map(move |check| (Some(log), check)));
        let of_files = self.settings.file_checks().map(|check| (None, check));
        of_logs.chain(of_files).map(|(log, check)| PlacedCheck { log, check })
    }

    /// Where the value of `key` is written in a check.
    pub fn place_in_check(&self, PlacedCheck { log, check }: PlacedCheck, key: &str) -> Place {
        self.settings.place_in_check(log.map(|log| log.dir.as_str()), check, key)
    }

    /// The records that a check's `enforces` may mean, here or in an import.
    pub fn enforced_by(&self, PlacedCheck { log, check }: PlacedCheck) -> Vec<&Record> {
        let Some(name) = check.enforces.as_deref() else { return Vec::new() };
        let (side, name, log) = match self.split_import(name) {
            Some((import, name)) => (import.side().map(|side| &**side).ok(), name, None),
            None => (Some(self), name, log),
        };
        let Some(side) = side else { return Vec::new() };
        let mut logs = side.logs.keys().filter(|at| log.is_none_or(|log| log.at == *at));
        logs.find_map(|at| Some(side.called(name, at)).filter(|found| !found.is_empty())).unwrap_or_default()
    }

    /// The record that a check enforces, while that is binding.
    pub fn enforced(&self, check: PlacedCheck) -> Option<&Record> {
        self.enforced_by(check).into_iter().find(|record| self.home_of(record).is_binding(record))
    }

    /// Whether a check applies. One whose decision is in an import that cannot be read stays on.
    pub fn is_on(&self, placed: PlacedCheck) -> bool {
        let is_unknown = |name: &str| self.split_import(name).is_some_and(|(import, _)| import.side().is_err());
        !placed.check.is_off()
            && placed.check.enforces.as_deref().is_none_or(|name| is_unknown(name) || self.enforced(placed).is_some())
    }
}
