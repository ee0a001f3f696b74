//! `--fix`, for `check` and for the commit hook.

use super::options::GateArgs;
use super::session::{self, Session};
use super::{Exit, Terminal};
use crate::comparison::Comparison;
use crate::edit::{Draft, fix};
use crate::error::Result;
use crate::finding::Finding;
use crate::gate::Run;
use crate::report::{Filter, Format, Report};
use crate::snapshot::Snapshot;
use crate::text;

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
    let start = if args.trusted_config { session.gate.side(comparison.after.clone())? } else { run.after };
    let mut draft = Draft::new(&session.gate, start);
    let findings = shown(&report);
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
            if session.dry_run { "Would repair" } else { "Repaired" },
            text::count(repaired, "finding")
        ));
    }
    if matches!(args.format.unwrap_or_default(), Format::Text | Format::Short) {
        terminal.print(&done)?
    } else {
        terminal.tell(&done)
    }
    Ok((args.publish(&report.with_repairs_declined(), terminal)?, !patch.changes.is_empty()))
}
