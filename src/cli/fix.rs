//! `--fix`, for `check` and for the commit hook.

use foldhash::HashMap;

use super::options::GateArgs;
use super::session::{self, Session};
use super::{Exit, Terminal};
use crate::base::{Result, RuleId, phrasing};
use crate::command::fix;
use crate::engine::comparison::{Comparison, Selection};
use crate::engine::gate::Run;
use crate::finding::Finding;
use crate::report::{Filter, Format, Report};
use crate::snapshot::Snapshot;

/// Repairs what `run` found, and reports what is left. Returns the exit, and whether any file changed.
pub fn repair(
    session: &Session,
    mut comparison: Comparison,
    run: Run,
    filter: &Filter,
    args: &GateArgs,
    terminal: &Terminal,
) -> Result<(Exit, bool)> {
    let shown = |report: &Report| -> Vec<Finding> { report.shown().cloned().collect() };
    let mut report = Report::new(&run, filter);
    // Trusted settings judge; the work tree's own say what a repair would break.
    let start = if args.trusted_config { session.gate.loader.side(comparison.after.clone())? } else { run.after };
    let mut draft = session.gate.draft(start);
    let mut findings = shown(&report);
    if comparison.before.is_empty() {
        add_repairs_of_uncommitted_moves(session, &mut findings);
    }
    let recheck = |snapshot: &Snapshot| {
        comparison.after = snapshot.clone();
        report = Report::new(&session.gate.run(&comparison, session.workspace.git.as_ref())?, filter);
        Ok(shown(&report))
    };
    let repaired = match fix::fix(&mut draft, findings, recheck) {
        Ok(repaired) => repaired,
        Err(stop) => return session::refuse(stop, terminal).map(|exit| (exit, false)),
    };
    let (patch, _) = draft.into_patch()?;
    let mut done = session.carry_out(&patch)?;
    if repaired > 0 {
        done.push_str(&format!(
            "{} {}.\n",
            if session.mode == crate::engine::Mode::DryRun { "Would repair" } else { "Repaired" },
            phrasing::count(repaired, "finding")
        ));
    }
    if matches!(args.format.unwrap_or_default(), Format::Text | Format::Short) {
        terminal.print(&done)?
    } else {
        terminal.tell(&done)
    }
    Ok((args.publish(&report.with_repairs_declined(), terminal)?, !patch.changes.is_empty()))
}

/// Only the last commit knows where a record was before it was renamed by hand.
fn add_repairs_of_uncommitted_moves(session: &Session, findings: &mut [Finding]) {
    let mut stuck: HashMap<_, &mut Finding> = findings
        .iter_mut()
        .filter(|finding| finding.fix.is_none() && finding.is(RuleId::BrokenLink))
        .map(|finding| ((finding.place.path.clone(), finding.place.span.clone()), finding))
        .collect();
    if stuck.is_empty() {
        return;
    }
    let since_head = Selection { base: Some("HEAD".to_owned()), ..Selection::default() };
    let run = Comparison::select(&session.workspace, &since_head)
        .and_then(|comparison| session.gate.run(&comparison, session.workspace.git.as_ref()));
    // Without a repository or a commit there is no move to follow.
    let Ok(run) = run else { return };
    for found in Report::new(&run, &Filter::default()).shown().filter(|found| found.is(RuleId::BrokenLink)) {
        if let Some(finding) = stuck.get_mut(&(found.place.path.clone(), found.place.span.clone())) {
            finding.fix.clone_from(&found.fix);
        }
    }
}
