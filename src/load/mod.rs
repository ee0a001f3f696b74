//! Reads snapshots into sides, under the right settings.

mod checks;
mod imports;
mod side;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::Result;
use crate::config::{self, LogSettings, Policy, Settings};
use crate::log::discover::{self, Discovery};
use crate::log::{Catalog, DocumentCache, Located, LogNames, LogWithPolicy};
use crate::snapshot::{Snapshot, Workspace};

pub use checks::PlacedCheck;
pub use imports::Import;
pub use side::Side;

/// The workspace around the current folder.
pub fn workspace() -> Result<Workspace> {
    Workspace::open(&[config::FILE, config::DIR_FILE])
}

/// What the command line says about where the logs are and how to read them.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// The folders that `--log` names.
    pub logs: Vec<String>,
    pub profile: Option<&'static str>,
    pub trusted_config: bool,
}

#[derive(Default)]
pub struct Loader {
    pub scope: Scope,
    pub cache: Arc<DocumentCache>,
    unsearched: AtomicUsize,
    /// The imports of the sides so far, so that two sides with one revision share it.
    imports: Mutex<Vec<Arc<Import>>>,
    /// How often a draft was compared with an earlier state of itself.
    #[cfg(test)]
    pub comparisons: AtomicUsize,
}

/// Finds the settings of a log, by its folder, where those that judge it do not name that folder.
type OtherEntry<'a> = &'a dyn Fn(&str) -> Option<&'a LogSettings>;

/// A side whose logs are located but not yet read.
pub struct LocatedSide {
    pub snapshot: Snapshot,
    pub settings: Arc<Settings>,
    pub discovery: Discovery,
}

impl Loader {
    pub fn new(scope: Scope) -> Loader {
        Loader { scope, ..Loader::default() }
    }

    /// How many folders the last search for logs left unread.
    pub fn unsearched(&self) -> usize {
        self.unsearched.load(Ordering::Relaxed)
    }

    /// One side, judged by its own settings.
    pub fn side(&self, snapshot: Snapshot) -> Result<Side> {
        let side = self.earlier_side(snapshot)?;
        side.require_working_views()?;
        Ok(side)
    }

    /// A side from history, where a view that fails is past repair and so is no error.
    pub fn earlier_side(&self, snapshot: Snapshot) -> Result<Side> {
        let located = self.locate(Settings::load(&snapshot)?, snapshot)?;
        self.load(&located, &located.settings, &|_| None)
    }

    /// What the names of a side's files tell of its logs.
    pub fn log_names(&self, snapshot: &Snapshot) -> Result<LogNames> {
        let located = self.locate(Settings::load(snapshot)?, snapshot.clone())?;
        self.names_in(snapshot, located.settings, &located.discovery)
    }

    /// As [`Loader::log_names`], but no folder is read to see whether it is a log: each that may be one counts as one.
    pub fn guessed_log_names(&self, snapshot: &Snapshot) -> Result<LogNames> {
        let settings = Arc::new(Settings::load(snapshot)?);
        let discovery = discover::guess(snapshot, &settings, &self.scope.logs, &self.cache)?;
        self.unsearched.store(discovery.unsearched, Ordering::Relaxed);
        self.names_in(snapshot, settings, &discovery)
    }

    fn names_in(&self, snapshot: &Snapshot, settings: Arc<Settings>, discovery: &Discovery) -> Result<LogNames> {
        let logs = self.policies(&discovery.logs, &settings, &|_| None)?;
        let suspects = self.policies(&discovery.suspects, &settings, &|_| None)?;
        LogNames::new(snapshot, settings, logs, suspects)
    }

    /// Where a side's logs are, each with its policy. No record is read.
    pub fn logs_of(&self, settings: Settings, snapshot: &Snapshot) -> Result<Vec<LogWithPolicy>> {
        let located = self.locate(settings, snapshot.clone())?;
        self.policies(&located.discovery.logs, &located.settings, &|_| None)
    }

    pub fn locate(&self, settings: Settings, snapshot: Snapshot) -> Result<LocatedSide> {
        let discovery = discover::locate(&snapshot, &settings, &self.scope.logs, &self.cache)?;
        self.unsearched.store(discovery.unsearched, Ordering::Relaxed);
        Ok(LocatedSide { snapshot, settings: Arc::new(settings), discovery })
    }

    /// Reads the logs under `settings`, which may be the other side's.
    pub fn load(&self, side: &LocatedSide, settings: &Arc<Settings>, other_entry: OtherEntry) -> Result<Side> {
        // A side has its own revision of an import, so that raising it is a change. Trusted settings keep theirs.
        let declared = if self.scope.trusted_config { &settings.imports } else { &side.settings.imports };
        let imports = declared.iter().map(|import| self.import(import, &side.snapshot)).collect();
        Ok(Side::new(self.catalog(side, settings, other_entry)?, imports))
    }

    fn import(&self, settings: &config::Import, importer: &Snapshot) -> Arc<Import> {
        let mut known = self.imports.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(import) = known.iter().find(|import| import.settings == *settings) {
            return Arc::clone(import);
        }
        let import = Arc::new(Import::new(settings, importer));
        known.push(Arc::clone(&import));
        import
    }

    fn catalog(&self, side: &LocatedSide, settings: &Arc<Settings>, other_entry: OtherEntry) -> Result<Catalog> {
        let logs = self.policies(&side.discovery.logs, settings, other_entry)?;
        Catalog::load(side.snapshot.clone(), Arc::clone(settings), logs, &side.discovery, &self.cache)
    }

    fn policies(&self, logs: &[Located], settings: &Settings, other_entry: OtherEntry) -> Result<Vec<LogWithPolicy>> {
        let with_policy = |log: &Located| {
            let entry = settings.entry_for(&log.dir).or_else(|| other_entry(&log.dir));
            Ok((log.clone(), Arc::new(Policy::resolve(&log.dir, entry, settings, self.scope.profile)?)))
        };
        logs.iter().map(with_policy).collect()
    }
}
