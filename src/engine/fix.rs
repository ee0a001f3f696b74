//! Works out the repairs for a run, and what is left after them.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Comparison, Gate, Selection};
use crate::base::patch::Patch;
use crate::base::{Place, Result, RuleId, Span, Splice};
use crate::check::Run;
use crate::command::{self, Account, Draft, Event, Outcome};
use crate::edit::{Action, Fix};
use crate::finding::Finding;
use crate::report::{Filter, Report};
use crate::rules::stale_path;
use crate::snapshot::{Kind, Snapshot, Workspace};

pub struct Repairs {
    pub patch: Patch,
    /// How many findings the patch repairs.
    pub count: usize,
    /// What else there is to tell about the patch.
    pub events: Vec<Event>,
    /// The findings that are left once it is applied.
    pub report: Report,
}

impl Gate {
    /// Checks `comparison` and repairs what the filter shows, in memory. Sides in memory have no `workspace`.
    pub fn fix(&self, mut comparison: Comparison, workspace: Option<&Workspace>, filter: &Filter) -> Outcome<Repairs> {
        let git = workspace.and_then(|workspace| workspace.git.as_ref());
        let run = self.check(&comparison, git, filter)?;
        let mut report = Report::new(&run, filter);
        let mut findings: Vec<Finding> = report.shown().cloned().collect();
        let is_whole = comparison.before.is_empty();
        let following = match (&run.before, workspace) {
            (None, Some(workspace)) => self.following_uncommitted_moves(workspace, filter),
            _ => Following::of(&run, &report),
        };
        // Trusted settings judge; the work tree's own say what a repair would break.
        let start = if self.options.trusted_config { self.loader.side(comparison.after.clone())? } else { run.after };
        let mut draft = self.draft(start);
        let mut recheck = |repaired: &Snapshot| -> Result<Vec<Finding>> {
            comparison.after = repaired.clone();
            report = Report::new(&self.run(&comparison, git)?, filter);
            Ok(report.shown().cloned().collect())
        };
        let is_followed = edit(&mut draft, &following.fixes);
        let resolved = resolve_conflicts(&mut draft, &findings)?;
        if is_followed || resolved > 0 {
            findings = recheck(&draft.snapshot)?;
        }
        if let Some(workspace) = workspace
            && is_whole
        {
            self.add_repairs_of_uncommitted_moves(workspace, &mut findings);
        }
        let tally = command::fix::fix(&mut draft, findings, recheck)?;
        let (patch, Account { mut events, .. }) = draft.into_patch()?;
        // The report names misfiled records itself.
        events.retain(|event| !matches!(event, Event::Misfiled { .. }));
        let count = following.count + resolved + tally.repaired;
        Ok(Repairs { patch, count, events, report: report.with_repairs_declined(&tally) })
    }

    /// What the filter shows of a run. Its repairs are tried in memory, so that it offers none that `--fix` refuses.
    pub fn report(&self, run: &Run, filter: &Filter) -> Report {
        let report = Report::new(run, filter);
        // The edits that follow a move are made as they are.
        let is_checked = |finding: &&Finding| finding.fix.is_some() && !finding.is(RuleId::StalePath);
        let findings: Vec<Finding> = report.shown().filter(is_checked).cloned().collect();
        if findings.is_empty() || !run.after.moves().is_empty() {
            return report;
        }
        // Where they cannot even be tried, `--fix` stops and says why.
        let Ok(start) = self.loader.side(run.after.snapshot.clone()) else { return report };
        match command::fix::fix(&mut self.draft(start), findings, |_| Ok(Vec::new())) {
            Ok(tally) => report.without_refused_repairs(&tally),
            Err(_) => report,
        }
    }

    /// Only the last commit knows where a record was before it was renamed by hand.
    fn add_repairs_of_uncommitted_moves(&self, workspace: &Workspace, findings: &mut [Finding]) {
        if !findings.iter().any(is_stuck_link) {
            return;
        }
        // Without a repository or a commit there is no move to follow.
        let Ok(run) = self.run_since_head(workspace) else { return };
        let mut repairs: HashMap<(String, Span), Option<Fix>> = HashMap::default();
        for found in run.verdict.findings {
            if found.is(RuleId::BrokenLink) && !found.is_old {
                repairs.insert((found.place.path, found.place.span), found.fix);
            }
        }
        for finding in findings.iter_mut().filter(|finding| is_stuck_link(finding)) {
            finding.fix = repairs.remove(&(finding.place.path.clone(), finding.place.span.clone())).flatten();
        }
    }

    /// A commit hook reports a move, and a plain `--fix` must then follow it.
    fn following_uncommitted_moves(&self, workspace: &Workspace, filter: &Filter) -> Following {
        let Some(comparison) = removal_since_head(workspace) else { return Following::default() };
        let run = self.run(&comparison, workspace.git.as_ref());
        run.map(|run| Following::of(&run, &Report::new(&run, filter))).unwrap_or_default()
    }

    fn run_since_head(&self, workspace: &Workspace) -> Result<Run> {
        self.run(&since_head(workspace)?, workspace.git.as_ref())
    }
}

/// The edits that follow moves of code. They are made apart from other repairs, because a draft starts after the
/// move, and its check would take them for changes of wording.
#[derive(Default)]
struct Following {
    fixes: Vec<Fix>,
    /// How many findings they repair.
    count: usize,
}

impl Following {
    fn of(run: &Run, report: &Report) -> Following {
        let findings: Vec<&Finding> =
            report.shown().filter(|finding| finding.is(RuleId::StalePath) && finding.fix.is_some()).collect();
        match &run.before {
            Some(before) if !findings.is_empty() => {
                Following { fixes: stale_path::repairs(before, &run.after, &findings), count: findings.len() }
            }
            _ => Following::default(),
        }
    }
}

/// Makes the edits among `fixes`, unchecked. Returns whether there were any.
pub(super) fn edit(draft: &mut Draft, fixes: &[Fix]) -> bool {
    let mut files: BTreeMap<&str, (&Place, Vec<Splice>)> = BTreeMap::new();
    for fix in fixes {
        if let Action::Edit { file, splices } = &fix.action
            && draft.snapshot.entry(&file.path).is_some_and(|entry| entry.kind == Kind::File)
        {
            files.entry(&file.path).or_insert((file, Vec::new())).1.extend_from_slice(splices);
        }
    }
    let is_changed = !files.is_empty();
    for (file, splices) in files.into_values() {
        draft.splice(&file.path, &file.text, splices);
    }
    is_changed
}

/// Resolves the conflicts that `findings` report. Returns in how many files.
fn resolve_conflicts(draft: &mut Draft, findings: &[Finding]) -> Result<usize> {
    let reports = findings.iter().filter(|it| it.is(RuleId::UnreadableRecord) || it.is(RuleId::IndexStale));
    let paths: HashSet<&str> = reports.map(|finding| finding.place.path.as_str()).collect();
    command::fix::conflicts::resolve(draft, |path| paths.contains(path))
}

fn since_head(workspace: &Workspace) -> Result<Comparison> {
    Comparison::select(workspace, &Selection { base: Some("HEAD".to_owned()), ..Selection::default() })
}

/// The work tree against the last commit, if a file has gone since. Without that, nothing has moved.
pub(super) fn removal_since_head(workspace: &Workspace) -> Option<Comparison> {
    since_head(workspace).ok().filter(removes_a_file)
}

pub(super) fn removes_a_file(comparison: &Comparison) -> bool {
    let after = &comparison.after;
    comparison.before.iter().flat_map(|before| after.changed_paths(before)).any(|path| after.entry(path).is_none())
}

fn is_stuck_link(finding: &Finding) -> bool {
    finding.is(RuleId::BrokenLink) && finding.fix.is_none()
}
