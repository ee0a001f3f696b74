//! `--fix`, for `check` and for the commit hook.

use super::options::GateArgs;
use super::{Exit, Terminal, session};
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
    let completed = session.complete_interrupted()?;
    if let Some(unfinished) = &completed {
        say(&completion(session, unfinished), args, terminal)?;
        if session.mode == WriteMode::DryRun {
            return Ok(Done { exit: Exit::Fail, changed_files: false });
        }
    }
    let repairs = match session.gate.fix(compare()?, Some(&session.workspace), filter) {
        Ok(repairs) => repairs,
        Err(stop) => return Ok(Done { exit: session::refuse(stop, terminal)?, changed_files: completed.is_some() }),
    };
    session.apply(&repairs.patch)?;
    let mut said = session::describe(&repairs.patch, session.mode);
    if repairs.tally.repaired > 0 {
        let verb = if session.mode == WriteMode::DryRun { "Would repair" } else { "Repaired" };
        said.push_str(&format!("{verb} {}.\n", phrasing::count(repairs.tally.repaired, "finding")));
    }
    said.push_str(&report::advice::render(&repairs.events));
    say(&said, args, terminal)?;
    let changed_files = completed.is_some() || !repairs.patch.changes.is_empty();
    let report = Report::new(&repairs.last, filter).with_repairs_declined(&repairs.tally);
    Ok(Done { exit: publish(args, &report, terminal)?, changed_files })
}

fn completion(session: &Session, unfinished: &Unfinished) -> String {
    let mut said = session::describe(&unfinished.rest, session.mode);
    said += match session.mode {
        WriteMode::Write => "Completed an interrupted run.\n",
        WriteMode::DryRun => "Would complete an interrupted run. Other repairs can be worked out only after that.\n",
    };
    for path in &unfinished.overtaken {
        said += &phrasing::printable(&format!("{path} has changed since that run, so it was left for you to correct."));
        said.push('\n');
    }
    said
}

fn say(text: &str, args: &GateArgs, terminal: &Terminal) -> Result<()> {
    if args.format.unwrap_or_default().is_for_people() {
        return terminal.print(text);
    }
    terminal.tell(text);
    Ok(())
}
