//! Reads snapshots into sides, under the right settings.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Side;
use crate::base::Result;
use crate::config::{LogSettings, Policy, Settings};
use crate::log::discover::{self, Discovery, How, Moves, Searched};
use crate::log::{Catalog, Library, Located, Sketch};
use crate::snapshot::{Kind, Snapshot};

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
    pub library: Library,
    unsearched: AtomicUsize,
}

/// A side whose logs are located but not yet read.
struct Outline {
    snapshot: Snapshot,
    settings: Arc<Settings>,
    discovery: Discovery,
}

impl Outline {
    fn searched(&self) -> Searched<'_> {
        Searched { snapshot: &self.snapshot, logs: &self.discovery.logs }
    }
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
        let outline = self.outline(Settings::load(&snapshot)?, snapshot)?;
        self.unsearched.store(outline.discovery.unsearched, Ordering::Relaxed);
        self.load(&outline, &outline, &outline.settings)
    }

    /// What the names of a side's files tell of its logs.
    pub fn sketch(&self, snapshot: &Snapshot) -> Result<Sketch> {
        let outline = self.outline(Settings::load(snapshot)?, snapshot.clone())?;
        self.unsearched.store(outline.discovery.unsearched, Ordering::Relaxed);
        let logs = self.policies(&outline, &outline, &outline.settings)?;
        Sketch::new(snapshot, outline.settings, logs, &self.library)
    }

    /// The after and the before side. Each one's settings locate its logs, and one's judge both.
    pub fn sides(&self, after: Snapshot, before: Snapshot) -> Result<(Side, Side)> {
        let after_settings = Settings::load(&after)?;
        let before_settings = match Settings::load(&before) {
            Ok(settings) => settings,
            Err(error) if self.scope.trusted_config => {
                return Err(
                    error.help("`--trusted-config` reads the settings of the before side; repair them there first")
                );
            }
            // The change that repairs the settings must be able to pass.
            Err(_) => after_settings.clone(),
        };
        let logs_may_differ = may_move_a_log(&after, &before);
        let mut after = self.outline(after_settings, after)?;
        let mut before = if logs_may_differ {
            self.outline(before_settings, before)?
        } else {
            Outline { snapshot: before, settings: Arc::new(before_settings), discovery: after.discovery.clone() }
        };
        self.unsearched.store(after.discovery.unsearched, Ordering::Relaxed);
        let moves =
            if logs_may_differ { Moves::between(before.searched(), after.searched()) } else { Moves::default() };
        before.discovery.agree_with(&after.discovery, &before.snapshot);
        after.discovery.agree_with(&before.discovery, &after.snapshot);
        if self.scope.trusted_config {
            // Pointing the settings elsewhere must not take a log out of sight.
            let mut trusted = discover::locate(&after.snapshot, &before.settings, &self.scope.logs, &self.library)?;
            before.discovery.agree_with(&trusted, &before.snapshot);
            trusted.agree_with(&before.discovery, &after.snapshot);
            after
                .discovery
                .logs
                .retain(|log| trusted.logs.iter().all(|kept| kept.dir != log.dir && !kept.spans(&log.dir)));
            after.discovery.logs.extend(trusted.logs);
            after.discovery.logs.sort_by(|a, b| a.dir.cmp(&b.dir));
        }
        moves.settle(&mut before.discovery, &mut after.discovery, &before.snapshot);
        let judge = if self.scope.trusted_config { &before } else { &after };
        let (mut settings_after, mut settings_before) = (Arc::clone(&judge.settings), Arc::clone(&judge.settings));
        if !moves.is_empty() {
            // The settings may name the old folder or the new one, and must mean the same files on both sides.
            settings_after = judge.settings.relocated(&|path| moves.stale_in(&after.snapshot, path));
            settings_before = judge.settings.relocated(&|path| moves.backward(path));
        }
        let after_side = self.load(&after, judge, &settings_after)?;
        let before_side = self.load(&before, judge, &settings_before)?;
        if let Err(error) = after_side.require_working_views() {
            // Trusted settings may hold a broken view, and the change that repairs it must be able to pass.
            let may_be_repair = **judge.settings.text != **after.settings.text;
            if !may_be_repair || before_side.require_working_views().is_ok() {
                return Err(error);
            }
            self.load(&after, &after, &after.settings)?.require_working_views()?;
        }
        Ok((after_side, before_side))
    }

    fn outline(&self, settings: Settings, snapshot: Snapshot) -> Result<Outline> {
        let discovery = discover::locate(&snapshot, &settings, &self.scope.logs, &self.library)?;
        Ok(Outline { snapshot, settings: Arc::new(settings), discovery })
    }

    /// `settings` are the judge's, with the paths that `side` has.
    fn load(&self, side: &Outline, judge: &Outline, settings: &Arc<Settings>) -> Result<Side> {
        let logs = self.policies(side, judge, settings)?;
        let mut loaded = Catalog::load(side.snapshot.clone(), Arc::clone(settings), logs, &self.library)?;
        loaded.skipped.clone_from(&side.discovery.skipped);
        Ok(Side::new(loaded))
    }

    fn policies(&self, side: &Outline, judge: &Outline, settings: &Settings) -> Result<Vec<(Located, Arc<Policy>)>> {
        let mut logs = Vec::new();
        for log in &side.discovery.logs {
            let entry = settings.entry_for(&log.dir).or_else(|| self.entry_elsewhere(log, side, judge));
            let policy = Policy::resolve(&log.dir, entry, settings, self.scope.profile)?;
            logs.push((log.clone(), Arc::new(policy)));
        }
        Ok(logs)
    }

    /// The entry in the settings that a log of `side` is judged by, where none names its folder.
    fn entry_elsewhere<'a>(&self, log: &Located, side: &'a Outline, judge: &'a Outline) -> Option<&'a LogSettings> {
        // A glob may match the folder that the log has left, and not the new one.
        if let How::Moved(arrival) = &log.how
            && let Some(entry) = judge.settings.entry_for(&arrival.from)
        {
            return Some(entry);
        }
        let (here, there) = (&side.discovery.logs, &judge.discovery.logs);
        match discover::counterpart(log, (&side.snapshot, here), (&judge.snapshot, there)) {
            Some(moved) => judge.settings.entry_for(&there[moved].dir),
            None if self.scope.trusted_config => None,
            // A log that the change deletes along with its entry is still judged by that entry.
            None => side.settings.entry_for(&log.dir),
        }
    }
}

/// Most changes touch only code, and then the logs are where they were.
fn may_move_a_log(after: &Snapshot, before: &Snapshot) -> bool {
    let mut changed = after.changed_paths(before).into_iter();
    changed.any(|path| discover::is_telling(path) || is_symlink(after, path) || is_symlink(before, path))
}

fn is_symlink(snapshot: &Snapshot, path: &str) -> bool {
    snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::Symlink)
}
