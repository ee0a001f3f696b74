//! `--fix`, for `check` and for the commit hook.

use super::options::GateArgs;
use super::{Exit, Terminal, session};
use crate::base::patch::Patch;
use crate::base::{Result, phrasing};
use crate::check::{Comparison, Filter};
use crate::command::session::{Session, WriteMode};
use crate::report::{self, Report};
use crate::write::Unfinished;

pub struct Done {
    pub exit: Exit,
    pub changed_files: bool,
}

/// Applies the repairs, and prints what was done and what is left.
pub fn repair(
    session: &Session,
    compare: impl FnOnce() -> Result<Comparison>,
    filter: &Filter,
    args: &GateArgs,
    publish: fn(&GateArgs, &Report, &Terminal) -> Result<Exit>,
    terminal: &Terminal,
) -> Result<Done> {
    let is_for_program = !args.format.unwrap_or_default().is_for_people();
    let show = |patch: &Patch| match session.mode {
        WriteMode::DryRun if !is_for_program => terminal.print_data(&patch.diff()),
        mode => terminal.say(&session::describe(patch, mode), is_for_program),
    };
    let completed = session.complete_interrupted()?;
    if let Some(unfinished) = &completed {
        show(&unfinished.rest)?;
        terminal.say(&completion(session, unfinished), is_for_program)?;
        if session.mode == WriteMode::DryRun {
            return Ok(Done { exit: Exit::Fail, changed_files: false });
        }
    }
    let repairs = match session.gate.fix(compare()?, Some(&session.workspace), filter) {
        Ok(repairs) => repairs,
        Err(stop) => return Ok(Done { exit: session::refuse(stop, terminal)?, changed_files: completed.is_some() }),
    };
    session.apply(&repairs.patch)?;
    show(&repairs.patch)?;
    let mut said = String::new();
    if repairs.tally.repaired > 0 {
        let verb = if session.mode == WriteMode::DryRun { "Would repair" } else { "Repaired" };
        said.push_str(&format!("{verb} {}.\n", phrasing::count(repairs.tally.repaired, "finding")));
    }
    said.push_str(&report::advice::render(&repairs.events));
    terminal.say(&said, is_for_program)?;
    let changed_files = completed.is_some() || !repairs.patch.changes.is_empty();
    let report = Report::new(&repairs.last, filter).with_repairs_declined(&repairs.tally);
    Ok(Done { exit: publish(args, &report, terminal)?, changed_files })
}

fn completion(session: &Session, unfinished: &Unfinished) -> String {
    let said = match session.mode {
        WriteMode::Write => "Completed an interrupted run.\n",
        WriteMode::DryRun => "Would complete an interrupted run. Other repairs can be worked out only after that.\n",
    };
    let left = |path| format!("{path} has changed since that run, so it was left for you to correct.");
    said.to_owned() + &report::printable_lines(unfinished.overtaken.iter().map(left))
}
