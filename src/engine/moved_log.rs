//! Follows a log that has moved, before a repair or a new record.

use std::collections::BTreeMap;

use super::fix::{Repairs, edit, removal_since_head, removes_a_file};
use super::{Comparison, Gate};
use crate::base::patch::{Change, Patch};
use crate::base::{Error, Level, Result, RuleId};
use crate::check::Run;
use crate::command::Outcome;
use crate::edit::Fix;
use crate::finding::Finding;
use crate::log::discover::Moves;
use crate::report::{Filter, Report};
use crate::rules::stale_path;
use crate::side::Side;
use crate::snapshot::Workspace;

impl Gate {
    /// Follows the move of any log, then makes the other repairs. Those are tried on the work tree alone, which
    /// may not show the log until the move is followed.
    pub fn fix_work_tree(
        &self,
        mut comparison: Comparison,
        workspace: &Workspace,
        filter: &Filter,
    ) -> Outcome<Repairs> {
        let is_whole = comparison.before.is_empty();
        let uncommitted = if is_whole { removal_since_head(workspace) } else { None };
        let change = uncommitted.as_ref().unwrap_or(&comparison);
        if self.moves_in(change).is_empty() {
            return self.fix(comparison, Some(workspace), filter);
        }
        let run = self.run(change, workspace.git.as_ref())?;
        let report = Report::new(&run, filter);
        let followed: Vec<&Finding> = report.shown().filter(|finding| follows_a_move(finding)).collect();
        let mut draft = self.draft(self.loader.earlier_side(comparison.after.clone())?);
        edit(&mut draft, &fixes(&run, &followed));

        // Only a check against the last commit can say that the log will not be found.
        if let Some(uncommitted) = uncommitted
            && run.verdict.findings.iter().any(is_beyond_repair)
        {
            comparison = uncommitted;
        }
        comparison.after = draft.snapshot.clone();
        // With the work tree at hand, a whole check would follow the uncommitted moves a second time.
        let workspace = if comparison.before.is_empty() { None } else { Some(workspace) };
        let mut repairs = self.fix(comparison, workspace, filter)?;
        repairs.patch = chain(draft.into_patch()?.0, repairs.patch);
        repairs.count += followed.len();
        Ok(repairs)
    }

    /// Refuses to start a log in place of one that has only moved. `side` is the work tree.
    pub(super) fn require_no_log_left_behind(&self, workspace: &Workspace, side: &Side) -> Result<()> {
        let may_start_a_log = side.logs.is_empty() || side.logs.iter().any(|log| log.records.is_empty());
        if !may_start_a_log || !self.options.logs.is_empty() {
            return Ok(());
        }
        let Some(uncommitted) = removal_since_head(workspace) else { return Ok(()) };
        let moves = self.moves_in(&uncommitted);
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

    /// Sides that cannot be read have none. Whatever reads them next says why.
    fn moves_in(&self, comparison: &Comparison) -> Moves {
        if !removes_a_file(comparison) {
            return Moves::default();
        }
        let sides = comparison.before.first().map(|before| self.loader.sides(comparison.after.clone(), before.clone()));
        sides.and_then(Result::ok).map(|(after, _)| after.moves()).unwrap_or_default()
    }
}

fn follows_a_move(finding: &Finding) -> bool {
    let rules = [RuleId::StaleLogPath, RuleId::BrokenLink, RuleId::StalePath];
    finding.fix.is_some() && rules.into_iter().any(|rule| finding.is(rule))
}

fn is_beyond_repair(finding: &Finding) -> bool {
    finding.is(RuleId::StaleLogPath) && finding.level == Level::Error && finding.fix.is_none()
}

fn fixes(run: &Run, findings: &[&Finding]) -> Vec<Fix> {
    let (of_code, others): (Vec<&Finding>, Vec<&Finding>) =
        findings.iter().partition(|finding| finding.is(RuleId::StalePath));
    let mut fixes: Vec<Fix> = others.iter().filter_map(|finding| finding.fix.clone()).collect();
    if let Some(before) = &run.before {
        fixes.extend(stale_path::repairs(before, &run.after, &of_code));
    }
    fixes
}

/// One patch that does what `edits` and then `later` do. `edits` moves no file.
fn chain(edits: Patch, mut later: Patch) -> Patch {
    let mut earlier: BTreeMap<String, Change> = edits.changes.into_iter().map(|edit| (edit.to.clone(), edit)).collect();
    for change in &mut later.changes {
        if let Some(edit) = change.from.as_ref().and_then(|from| earlier.remove(from)) {
            change.old = edit.old;
            change.new = change.new.take().or(edit.new);
        }
    }
    Patch { changes: earlier.into_values().chain(later.changes).collect() }
}
