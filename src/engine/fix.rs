//! Works out the repairs for a run, and what is left after them.

use foldhash::HashMap;

use super::{Comparison, Gate, Selection};
use crate::base::patch::Patch;
use crate::base::{Result, RuleId, Span};
use crate::check::Run;
use crate::command::{self, Outcome};
use crate::edit::Fix;
use crate::finding::Finding;
use crate::report::{Filter, Report};
use crate::snapshot::Workspace;

pub struct Repairs {
    pub patch: Patch,
    /// How many findings the patch repairs.
    pub count: usize,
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
        if let Some(workspace) = workspace
            && comparison.before.is_empty()
        {
            self.add_repairs_of_uncommitted_moves(workspace, &mut findings);
        }
        // Trusted settings judge; the work tree's own say what a repair would break.
        let start = if self.options.trusted_config { self.loader.side(comparison.after.clone())? } else { run.after };
        let mut draft = self.draft(start);
        let count = command::fix::fix(&mut draft, findings, |repaired| {
            comparison.after = repaired.clone();
            report = Report::new(&self.run(&comparison, git)?, filter);
            Ok(report.shown().cloned().collect())
        })?;
        let (patch, _) = draft.into_patch()?;
        Ok(Repairs { patch, count, report: report.with_repairs_declined() })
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

    fn run_since_head(&self, workspace: &Workspace) -> Result<Run> {
        let selection = Selection { base: Some("HEAD".to_owned()), ..Selection::default() };
        self.run(&Comparison::select(workspace, &selection)?, workspace.git.as_ref())
    }
}

fn is_stuck_link(finding: &Finding) -> bool {
    finding.is(RuleId::BrokenLink) && finding.fix.is_none()
}
