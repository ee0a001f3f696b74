//! The repair loop: checks, makes the repairs that are due, and checks again until none is left.

use std::sync::Arc;

use super::{Fixer, Tally};
use crate::base::patch::Patch;
use crate::base::{Error, Result};
use crate::change::{ChangeSet, FileChanges};
use crate::check::{Comparison, Filter, Gate, Run, Selection};
use crate::command::{Effects, Event, Outcome};
use crate::load::Side;
use crate::snapshot::Workspace;

pub struct Repairs {
    pub patch: Patch,
    pub tally: Tally,
    /// What else there is to tell about the patch.
    pub events: Vec<Event>,
    /// The check of the files with the patch applied.
    pub last: Run,
}

impl Gate {
    /// Checks `comparison` and repairs what the filter shows, in memory. Sides in memory have no `workspace`.
    pub fn fix(&self, mut comparison: Comparison, workspace: Option<&Workspace>, filter: &Filter) -> Outcome<Repairs> {
        let git = workspace.and_then(|workspace| workspace.git.as_ref());
        let repair = |fixer: &mut Fixer, mut comparison: Comparison, mut run: Run| -> Outcome<Run> {
            while fixer.round(&run.verdict.findings, filter)? {
                comparison.after = fixer.draft.snapshot.clone();
                run = self.run(&comparison, git)?;
            }
            Ok(run)
        };

        // Only the last commit knows where a file was before it was moved by hand, so a whole check starts there.
        let uncommitted = workspace.filter(|_| comparison.before.is_empty()).and_then(removal_since_head);
        let Some((run, uncommitted)) = uncommitted.and_then(|change| Some((self.run(&change, git).ok()?, change)))
        else {
            let run = self.check(&comparison, git, filter)?;
            let mut fixer = self.fixer(&run)?;
            let run = repair(&mut fixer, comparison, run)?;
            return finish(fixer, run);
        };
        let mut fixer = self.fixer(&run)?;
        let mut run = repair(&mut fixer, uncommitted, run)?;
        // A whole check could not even say that a log is no longer found.
        if run.change.iter().flat_map(|change| change.moved_logs.iter()).all(|moved| moved.is_found) {
            comparison.after = fixer.draft.snapshot.clone();
            let whole = self.check(&comparison, git, filter)?;
            run = repair(&mut fixer, comparison, whole)?;
        }
        finish(fixer, run)
    }

    /// Tries the repairs that the filter shows, in memory. Where they cannot even be tried, `--fix` stops and says why.
    pub fn rehearse(&self, run: &Run, filter: &Filter) -> Option<Fixer<'_>> {
        let wanted: Vec<_> = run.verdict.findings.iter().filter(|finding| filter.shows(finding)).collect();
        if wanted.iter().all(|finding| finding.fix.is_none()) || moves_a_log(run) {
            return None;
        }
        let mut fixer = self.fixer(run).ok()?;
        let start = fixer.draft.clone();
        fixer.try_repairs(&run.verdict.findings, &wanted).ok()?;
        fixer.draft = start;
        Some(fixer)
    }

    /// A fixer for the files of `run`. Their own settings say what a repair would break, whichever ones judged the run.
    fn fixer(&self, run: &Run) -> Result<Fixer<'_>> {
        let start = match run.change {
            None => Arc::clone(&run.after),
            // A moved log's views may not work until the move is followed.
            Some(_) if moves_a_log(run) => Arc::new(self.loader.earlier_side(run.after.snapshot.clone())?),
            Some(_) => Arc::new(self.loader.side(run.after.snapshot.clone())?),
        };
        Ok(Fixer::new(self.draft(start)))
    }

    /// Refuses to start a log in place of one that has only moved. `side` is the work tree.
    pub fn require_no_log_left_behind(&self, workspace: &Workspace, side: &Side) -> Result<()> {
        let may_start_a_log = side.logs.is_empty() || side.logs.iter().any(|log| log.records.is_empty());
        if !may_start_a_log || !self.options.logs.is_empty() {
            return Ok(());
        }
        // Sides that cannot be read show no move. Whatever reads them next says why.
        let load = |since: Comparison| ChangeSet::load(&self.loader, since.before.first()?, &since.after).ok();
        let Some(ChangeSet { moved_logs, .. }) = removal_since_head(workspace).and_then(load) else { return Ok(()) };
        for log in side.logs.iter().filter(|log| log.records.is_empty()) {
            if let Some(to) = moved_logs.forward(&log.dir) {
                let message = format!("the log {}, {}, has moved to {to}", log.dir, log.found.describe());
                return Err(Error::new(message).help("run `adrgate check --fix`, which writes the new path"));
            }
        }
        let Some(moved) = moved_logs.iter().next().filter(|_| side.logs.is_empty()) else { return Ok(()) };
        Err(Error::new(format!("the log {} has moved to {}, where it is not found", moved.from, moved.to))
            .help(format!("write `{}` in a file .adr-dir at the repository's root", moved.to)))
    }
}

fn finish(Fixer { draft, tally, .. }: Fixer, last: Run) -> Outcome<Repairs> {
    let (patch, Effects { mut events, .. }) = draft.into_patch()?;
    // The report names misfiled records itself.
    events.retain(|event| !matches!(event, Event::Misfiled { .. }));
    Ok(Repairs { patch, tally, events, last })
}

fn moves_a_log(run: &Run) -> bool {
    run.change.as_ref().is_some_and(|change| !change.moved_logs.is_empty())
}

/// The work tree against the last commit, if a file has gone since. Without that, nothing has moved.
fn removal_since_head(workspace: &Workspace) -> Option<Comparison> {
    let selection = Selection { base: Some("HEAD".to_owned()), ..Selection::default() };
    let comparison = Comparison::select(workspace, &selection).ok()?;
    let has_removal = !FileChanges::new(comparison.before.first()?, &comparison.after).removed.is_empty();
    has_removal.then_some(comparison)
}
