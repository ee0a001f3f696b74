//! Follows a log that has moved since the last commit, for commands that otherwise read only the work tree.

use super::{Comparison, Gate, Selection};
use crate::base::{Error, Result};
use crate::log::discover::Moves;
use crate::side::Side;
use crate::snapshot::Workspace;

impl Gate {
    /// Refuses to start a log in place of one that has only moved. `side` is the work tree.
    pub(super) fn require_no_log_left_behind(&self, workspace: &Workspace, side: &Side) -> Result<()> {
        let may_start_a_log = side.logs.is_empty() || side.logs.iter().any(|log| log.records.is_empty());
        if !may_start_a_log || !self.options.logs.is_empty() {
            return Ok(());
        }
        let Some(moves) = self.uncommitted_moves(workspace) else { return Ok(()) };
        for log in side.logs.iter().filter(|log| log.records.is_empty()) {
            if let Some(to) = moves.forward(&log.dir) {
                let message = format!("the log {}, {}, has moved to {to}", log.dir, log.found.describe());
                return Err(Error::new(message).help("run `adrgate check --fix`, which writes the new path"));
            }
        }
        match moves.old_folders().find_map(|from| Some((from, moves.forward(from)?))) {
            Some((from, to)) if side.logs.is_empty() => {
                Err(Error::new(format!("the log {from} has moved to {to}, where it is not found"))
                    .help(format!("write `{to}` in a file .adr-dir at the repository's root")))
            }
            _ => Ok(()),
        }
    }

    fn uncommitted_moves(&self, workspace: &Workspace) -> Option<Moves> {
        let comparison = removal_since_head(workspace)?;
        let (after, _) = self.loader.sides(comparison.after, comparison.before.into_iter().next()?).ok()?;
        Some(after.moves())
    }
}

/// The work tree against the last commit, if a file has gone since. Without that, nothing has moved.
pub(super) fn removal_since_head(workspace: &Workspace) -> Option<Comparison> {
    let selection = Selection { base: Some("HEAD".to_owned()), ..Selection::default() };
    let comparison = Comparison::select(workspace, &selection).ok()?;
    let after = &comparison.after;
    let has_lost_a_file =
        after.changed_paths(comparison.before.first()?).iter().any(|path| after.entry(path).is_none());
    has_lost_a_file.then_some(comparison)
}
