//! The arguments that writing commands share, and how their results are printed.

use super::list::ListingFormat;
use super::options::{self, LogArgs};
use super::{Exit, Terminal};
use crate::base::patch::{FilePatch, Patch};
use crate::base::{Result, phrasing};
use crate::check::{Gate, Options};
use crate::command::session::{CheckedPatch, Session, WriteMode};
use crate::command::{Effects, Event, Outcome, Signature, Stop};
use crate::config::Waiver;
use crate::load;
use crate::report;

#[derive(clap::Args)]
pub struct WriteArgs {
    /// Print the diff, and write nothing
    #[arg(long, help_heading = "Writing")]
    pub dry_run: bool,
    /// Go ahead although the result breaks this rule (repeatable; also ADRGATE_ALLOW=rule,rule)
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Waiver::parse, help_heading = "Writing")]
    allow: Vec<Waiver>,
    #[command(flatten)]
    pub logs: LogArgs,
    /// How to print what was done [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<ListingFormat>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Writing")]
pub struct SignatureArgs {
    /// The date to record, as YYYY-MM-DD [default: today]
    #[arg(long, value_parser = options::parse_date)]
    date: Option<jiff::civil::Date>,
    /// The author to record, where the log records one [default: git's user.name]
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
}

impl SignatureArgs {
    pub fn sign(&self, session: &Session) -> Signature {
        session.sign(self.date.map(|date| date.to_string()), self.author.clone())
    }
}

pub fn mode(dry_run: bool) -> WriteMode {
    if dry_run { WriteMode::DryRun } else { WriteMode::Write }
}

/// The files that a patch changes, or in a dry run its diff.
pub fn describe(patch: &Patch, mode: WriteMode) -> String {
    match mode {
        WriteMode::Write => report::printable_lines(patch.changes.iter().map(FilePatch::describe)),
        WriteMode::DryRun => patch.diff(),
    }
}

impl WriteArgs {
    pub fn open(&self) -> Result<Session> {
        let workspace = load::workspace()?;
        let gate = Gate::new(Options { allow: options::waivers(&self.allow)?, ..self.logs.options(&workspace)? });
        let session = Session::new(workspace, gate, mode(self.dry_run))?;
        session.require_finished()?;
        Ok(session)
    }

    fn wants_json(&self) -> bool {
        self.format == Some(ListingFormat::Json)
    }

    /// Prints words for people. They go to standard error where standard output is JSON, or a diff for `git apply`.
    pub fn say(&self, text: &str, terminal: &Terminal) -> Result<()> {
        terminal.say(text, self.dry_run || self.wants_json())
    }

    /// Writes what a command has planned and reports it, or reports why the command stopped.
    pub fn conclude(&self, session: &Session, outcome: Outcome<CheckedPatch>, terminal: &Terminal) -> Result<Exit> {
        let (patch, effects) = match outcome {
            Ok(done) => done,
            Err(stop) => return self.refuse(stop, terminal),
        };
        session.apply(&patch)?;
        let shown =
            if self.wants_json() { report::written::done(&patch, &effects) } else { describe(&patch, session.mode) };
        terminal.print_as(&shown, self.dry_run || self.wants_json())?;
        if self.dry_run {
            self.say("Nothing was written. Without `--dry-run`:\n", terminal)?;
        }
        self.say(&report::advice::render(&effects.events), terminal)?;
        warn_of_large_graphs(&patch, &effects, terminal);
        Ok(Exit::Pass)
    }

    pub fn refuse(&self, stop: Stop, terminal: &Terminal) -> Result<Exit> {
        match stop {
            Stop::Refused(error, findings) if self.wants_json() => {
                terminal.print_data(&report::written::refused(&error, &findings))?;
                terminal.error(&error);
                Ok(Exit::Fail)
            }
            stop => refuse(stop, terminal),
        }
    }
}

/// Warns only of the pages that the command wrote, or that `index` called up to date.
fn warn_of_large_graphs(patch: &Patch, effects: &Effects, terminal: &Terminal) {
    let saw_all = effects.events.iter().any(|event| matches!(event, Event::RegionsCurrent { .. }));
    for index in effects.side.indexes() {
        let path = &index.page.path;
        if (saw_all || patch.changes.iter().any(|change| change.to == *path))
            && let Some(excess) = index.graph_excess(&effects.side)
        {
            terminal.tell(&format!(
                "warning: the graph in {} {excess}; remove the `ADR graph` region, or raise `maxEdges` and \
                 `maxTextSize` in your site's Mermaid configuration\n",
                phrasing::printable(path)
            ));
        }
    }
}

pub fn refuse(stop: Stop, terminal: &Terminal) -> Result<Exit> {
    match stop {
        Stop::Failed(error) => Err(error),
        Stop::Refused(error, findings) => {
            terminal.print(&report::text::findings(findings.iter(), terminal.appearance(false)))?;
            terminal.error(&error);
            Ok(Exit::Fail)
        }
    }
}
