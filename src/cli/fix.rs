//! `--fix`, for `check` and for the commit hook.

use super::options::GateArgs;
use super::session::{self, Session};
use super::{Exit, Terminal};
use crate::base::{Result, phrasing};
use crate::engine::{Comparison, Mode};
use crate::report::{self, Filter};

pub struct Done {
    pub exit: Exit,
    pub changed_files: bool,
}

/// Applies the engine's repairs, and prints what was done and what is left.
pub fn repair(
    session: &Session,
    comparison: Comparison,
    filter: &Filter,
    args: &GateArgs,
    terminal: &Terminal,
) -> Result<Done> {
    let repairs = match session.gate.fix_work_tree(comparison, &session.workspace, filter) {
        Ok(repairs) => repairs,
        Err(stop) => return Ok(Done { exit: session::refuse(stop, terminal)?, changed_files: false }),
    };
    let mut said = session.carry_out(&repairs.patch)?;
    if repairs.count > 0 {
        let verb = if session.mode == Mode::DryRun { "Would repair" } else { "Repaired" };
        said.push_str(&format!("{verb} {}.\n", phrasing::count(repairs.count, "finding")));
    }
    said.push_str(&report::advice::render(&repairs.events));
    if args.format.unwrap_or_default().is_for_people() {
        terminal.print(&said)?;
    } else {
        terminal.tell(&said);
    }
    Ok(Done { exit: args.publish(&repairs.report, terminal)?, changed_files: !repairs.patch.changes.is_empty() })
}
