//! Reads the two sides of a change, so that both have the same logs and are judged by the same settings.

use std::cell::LazyCell;
use std::sync::Arc;

use super::{ChangeSet, FileChanges, MovedLogs, Pairing};
use crate::base::Result;
use crate::config::{SYNC_HELP, Settings, relocate};
use crate::load::{Loader, LocatedSide};
use crate::log::discover;
use crate::snapshot::{Kind, Snapshot};

impl ChangeSet {
    /// Each side's settings locate its logs, and one side's judge both.
    pub fn load(loader: &Loader, before: &Snapshot, after: &Snapshot) -> Result<ChangeSet> {
        let files = FileChanges::new(before, after);
        let (mut before, mut after, has_other_settings) = locate_both(loader, before, after, &files)?;
        let logs = MovedLogs::find(&before, &after, &files);
        agree_on_logs(loader, &mut before, &mut after)?;
        logs.place(&mut before, &mut after);

        let is_trusted = loader.scope.trusted_config;
        let judge = if is_trusted { &before } else { &after };
        // A check whose `file` follows a move of code must mean the same files on both sides.
        let follows_code = !files.removed.is_empty()
            && has_other_settings
            && judge.settings.checks().any(|check| check.file.is_some());
        let destination = |path: &str| files.destination(&before.snapshot, &after.snapshot, path);
        let undone = LazyCell::new(|| FileChanges::new(&after.snapshot, &before.snapshot));
        let origin = |path: &str| undone.destination(&after.snapshot, &before.snapshot, path);
        let read = |side: &LocatedSide, translate: relocate::NewPath| {
            // The settings may name a moved log's old folder or its new one, and must mean the same files on both
            // sides.
            let settings = if logs.is_empty() && !follows_code {
                Arc::clone(&judge.settings)
            } else {
                judge.settings.relocated(translate)
            };
            loader.load(side, &settings, &|dir| {
                // A glob may match only one of a moved log's two folders.
                if let Some(other) = logs.forward(dir).or_else(|| logs.backward(dir)) {
                    return judge.settings.entry_for(&other);
                }
                // A log that the change deletes along with its entry is still judged by that entry.
                let is_deleted = !is_trusted && after.discovery.logs.iter().all(|log| log.dir != dir);
                side.settings.entry_for(dir).filter(|_| is_deleted)
            })
        };
        let after_side = read(&after, &|path| {
            let moved_code = || relocate::by_fixed_part(path, &destination).filter(|_| follows_code && is_trusted);
            logs.new_path(&after.snapshot, path).or_else(moved_code)
        })?;
        let before_side = read(&before, &|path| {
            logs.backward(path)
                .or_else(|| relocate::by_fixed_part(path, &origin).filter(|_| follows_code && !is_trusted))
        })?;
        if let Err(error) = after_side.require_working_views() {
            // Trusted settings may hold a broken view, and the change that repairs it must be able to pass.
            let may_be_repair = !judge.settings.is_same_as(&after.settings);
            if !may_be_repair || before_side.require_working_views().is_ok() {
                return Err(error);
            }
            loader.load(&after, &after.settings, &|_| None)?.require_working_views()?;
        }
        let pairing = Pairing::new(&before_side, &after_side, &logs);
        let records = ChangeSet::of_records(&Arc::new(before_side), &Arc::new(after_side), pairing);
        Ok(ChangeSet { files, moved_logs: logs, has_other_settings, ..records })
    }
}

/// The before and the after side, each with the logs that are found in it alone, and whether their settings differ.
fn locate_both(
    loader: &Loader,
    before: &Snapshot,
    after: &Snapshot,
    files: &FileChanges,
) -> Result<(LocatedSide, LocatedSide, bool)> {
    let after_settings = Settings::load(after)?;
    let before_settings = Settings::load(before);
    let differ = !before_settings.as_ref().is_ok_and(|settings| settings.is_same_as(&after_settings));
    let before_settings = match before_settings {
        Ok(settings) => settings,
        Err(error) if loader.scope.trusted_config && error.help.as_deref() == Some(SYNC_HELP) => return Err(error),
        Err(error) if loader.scope.trusted_config => {
            return Err(error.help("`--trusted-config` reads the settings of the before side; repair them there first"));
        }
        // The change that repairs the settings must be able to pass.
        Err(_) => after_settings.clone(),
    };
    let is_symlink = |path: &str| after.is_kind(path, Kind::Symlink) || before.is_kind(path, Kind::Symlink);
    let may_move_a_log = |path: &String| discover::affects_discovery(path) || is_symlink(path);
    let after = loader.locate(after_settings, after.clone())?;
    // Most changes touch only code, and then the logs are where they were.
    let discovery = if differ || files.changed.iter().any(may_move_a_log) {
        discover::locate(before, &before_settings, &loader.scope.logs, &loader.cache)?
    } else {
        after.discovery.clone()
    };
    Ok((LocatedSide { snapshot: before.clone(), settings: Arc::new(before_settings), discovery }, after, differ))
}

fn agree_on_logs(loader: &Loader, before: &mut LocatedSide, after: &mut LocatedSide) -> Result<()> {
    before.discovery.agree_with(&after.discovery, &before.snapshot);
    after.discovery.agree_with(&before.discovery, &after.snapshot);
    if !loader.scope.trusted_config {
        before.discovery.adopt_named(&after.discovery, &before.snapshot);
    } else {
        // Pointing the settings elsewhere must not take a log out of sight.
        let mut trusted = discover::locate(&after.snapshot, &before.settings, &loader.scope.logs, &loader.cache)?;
        before.discovery.agree_with(&trusted, &before.snapshot);
        trusted.agree_with(&before.discovery, &after.snapshot);
        let logs = &mut after.discovery.logs;
        logs.retain(|log| trusted.logs.iter().all(|kept| kept.dir != log.dir && !kept.spans(&log.dir)));
        logs.extend(trusted.logs);
        logs.sort_by(|a, b| a.dir.cmp(&b.dir));
    }
    Ok(())
}
