//! Follows a log whose folder or file a change renames, whatever the new name.

use std::sync::Arc;

use super::FileChanges;
use crate::base::paths;
use crate::load::LocatedSide;
use crate::log::discover::{self, Discovery};
use crate::log::{FoundBy, Located};
use crate::markup::Markup;
use crate::snapshot::{Found, Snapshot};

/// A log's folder before a change, and after it. Neither is the root.
pub struct MovedLog {
    pub from: String,
    pub to: String,
    /// Whether a run that knows nothing of the move finds the log.
    pub is_found: bool,
}

#[derive(Default)]
pub struct MovedLogs(Vec<MovedLog>);

impl MovedLogs {
    /// One side may have no way to find the log, so the logs of each are looked for in the other.
    pub(super) fn find(before: &LocatedSide, after: &LocatedSide, files: &FileChanges) -> MovedLogs {
        let mut moved = MovedLogs::default();
        if files.removed.is_empty() {
            return moved;
        }
        let mut moves = moves_out_of(before, &after.snapshot, files);
        for (to, from) in moves_out_of(after, &before.snapshot, &FileChanges::new(&after.snapshot, &before.snapshot)) {
            // Records that leave a log that stays have not moved the log.
            if !before.discovery.logs.iter().any(|log| log.spans(&from) && before.snapshot.has_folder(&log.dir)) {
                moves.push((from, to));
            }
        }
        for (from, to) in moves {
            if moved.iter().all(|other| other.from != from && other.to != to) {
                moved.0.push(MovedLog { is_found: after.discovery.logs.iter().any(|log| log.spans(&to)), from, to });
            }
        }
        moved
    }

    pub fn iter(&self) -> impl Iterator<Item = &MovedLog> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Where a path is now, if it lay in a folder that moved.
    pub fn forward(&self, path: &str) -> Option<String> {
        translate(path, self.iter().map(|moved| (&moved.from, &moved.to)))
    }

    /// Where a path was, if it lies in a folder that moved.
    pub fn backward(&self, path: &str) -> Option<String> {
        translate(path, self.iter().map(|moved| (&moved.to, &moved.from)))
    }

    /// What to write for a path or a glob of the before side, unless it still serves in `after`.
    pub fn new_path(&self, after: &Snapshot, path: &str) -> Option<String> {
        let new = self.forward(path)?;
        let (here, there) = (after.find(path), after.find(&new));
        let stayed_behind = here != Found::Nothing && there == Found::Nothing;
        let is_symlinked = here != Found::Nothing && here == there;
        (!stayed_behind && !is_symlinked).then_some(new)
    }

    /// Gives each side the moved logs, in the folders that it has them in.
    pub(super) fn place(&self, before: &mut LocatedSide, after: &mut LocatedSide) {
        for MovedLog { from, to, .. } in self.iter() {
            let was = take(&mut before.discovery, from).map(|found_by| rebased(&found_by, from, to));
            let is = take(&mut after.discovery, to);
            // Settings and pointers may still name the old folder, or already the new one.
            take(&mut before.discovery, to);
            take(&mut after.discovery, from);
            let found_by = for_both_sides(was, is, to, &before.snapshot);
            for (side, dir, found_by) in
                [(&mut *before, from, rebased(&found_by, to, from)), (&mut *after, to, found_by)]
            {
                let mut logs = discover::without_overlaps(std::mem::take(&mut side.discovery.logs));
                logs.insert(logs.partition_point(|log| log.dir < *dir), Located { dir: dir.clone(), found_by });
                side.discovery.logs = logs;
            }
        }
    }
}

/// `path` under the new name of the innermost of `folders` that holds it.
fn translate<'a>(path: &str, folders: impl Iterator<Item = (&'a String, &'a String)>) -> Option<String> {
    let holding = folders.filter_map(|(old, new)| Some((paths::below(path, old)?, new)));
    holding.min_by_key(|(rest, _)| rest.len()).map(|(rest, new)| paths::join(new, rest))
}

fn take(discovery: &mut Discovery, dir: &str) -> Option<FoundBy> {
    let at = discovery.logs.iter().position(|log| log.dir == dir)?;
    Some(discovery.logs.remove(at).found_by)
}

/// Both sides must take the same files for the log's, or a record would seem to come or go.
fn for_both_sides(was: Option<FoundBy>, is: Option<FoundBy>, dir: &str, earlier: &Snapshot) -> FoundBy {
    match (was, is) {
        (_, Some(is)) if !is.shares_its_folder() => is,
        // The log has moved in with other things.
        (_, Some(is)) if earlier.has_folder(dir) => is,
        (Some(was), None) if earlier.has_folder(dir) && !was.shares_its_folder() => FoundBy::contents([dir]),
        (Some(found_by), _) | (None, Some(found_by)) => found_by,
        (None, None) => FoundBy::FolderName,
    }
}

fn rebased(found_by: &FoundBy, from: &str, to: &str) -> FoundBy {
    let FoundBy::Contents(folders) = found_by else { return found_by.clone() };
    let below = folders.iter().filter_map(|folder| paths::below(folder, from));
    FoundBy::Contents(Arc::new(below.map(|rest| paths::join(to, rest)).collect()))
}

/// The logs of `here` whose records have all gone, most of them to one folder of `there` that was no log's. Each is
/// given as its folder here and its folder there. A log that is kept in one file moves with that file.
fn moves_out_of(here: &LocatedSide, there: &Snapshot, files: &FileChanges) -> Vec<(String, String)> {
    let logs = &here.discovery.logs;
    let mut moves = Vec::new();
    for log in logs.iter().filter(|log| !log.dir.is_empty() && records(log, there).next().is_none()) {
        if here.snapshot.entry(&log.dir).is_some() {
            let to = there.entry(&log.dir).is_none().then(|| files.destination(&here.snapshot, there, &log.dir));
            moves.extend(to.flatten().map(|to| (log.dir.clone(), to)));
            continue;
        }
        let gone: Vec<String> = records(log, &here.snapshot).map(str::to_owned).collect();
        let Some(new) = files.new_folder(&here.snapshot, there, &log.dir, &gone) else { continue };
        // One record that is taken out of a log of two says nothing of the other.
        let is_most = new.files * 2 > gone.len() || (new.files * 2 == gone.len() && new.files > 1);
        let joins_another = logs.iter().any(|other| other.spans(new.dir) && records(other, &here.snapshot).count() > 0);
        if is_most && !joins_another {
            moves.push((log.dir.clone(), new.dir.to_owned()));
        }
    }
    moves
}

/// The documents of a log that may be records, as far as names tell before its settings are known.
fn records<'a>(log: &'a Located, snapshot: &'a Snapshot) -> impl Iterator<Item = &'a str> {
    snapshot.files(&log.dir).map(|(path, _)| path).filter(|path| Markup::of(path).is_some() && log.may_hold(path))
}
