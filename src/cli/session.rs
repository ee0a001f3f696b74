//! The arguments that writing commands share, and how their results are printed.

use std::ops::{Deref, DerefMut};

use super::list::ListingFormat;
use super::options::{self, LogArgs};
use super::{Exit, Terminal};
use crate::base::patch::Patch;
use crate::base::{Result, phrasing};
use crate::check::{Gate, Options};
use crate::command::session::{CheckedPatch, WriteMode};
use crate::command::{Effects, Event, Outcome, Signature, Stop};
use crate::config::Waiver;
use crate::load;
use crate::report;
use crate::snapshot::Workspace;

#[derive(clap::Args, Clone, Default)]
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

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Writing")]
pub struct SignatureArgs {
    /// The date to record, as YYYY-MM-DD [default: today]
    #[arg(long, value_parser = options::parse_date)]
    date: Option<jiff::civil::Date>,
    /// The author to record, where the log records one [default: git's user.name]
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
}

/// The engine's session, with the printing that goes with it.
pub struct Session {
    engine: crate::command::session::Session,
    format: ListingFormat,
}

impl Deref for Session {
    type Target = crate::command::session::Session;

    fn deref(&self) -> &crate::command::session::Session {
        &self.engine
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut crate::command::session::Session {
        &mut self.engine
    }
}

impl Session {
    pub fn open(args: &WriteArgs) -> Result<Session> {
        let workspace = load::workspace()?;
        let gate = Gate::new(Options { allow: options::waivers(&args.allow)?, ..args.logs.options(&workspace)? });
        let format = args.format.unwrap_or(ListingFormat::Text);
        let session = Session { format, ..Session::new(workspace, gate, args.dry_run)? };
        session.require_finished()?;
        Ok(session)
    }

    pub fn new(workspace: Workspace, gate: Gate, dry_run: bool) -> Result<Session> {
        let mode = if dry_run { WriteMode::DryRun } else { WriteMode::Write };
        Ok(Session {
            engine: crate::command::session::Session::new(workspace, gate, mode)?,
            format: ListingFormat::Text,
        })
    }

    pub fn signature(&self, args: &SignatureArgs) -> Signature {
        self.sign(args.date.map(|date| date.to_string()), args.author.clone())
    }

    /// Applies the patch. Returns what to show for it: the files that changed, or in a dry run the diff.
    pub fn carry_out(&self, patch: &Patch) -> Result<String> {
        self.apply(patch)?;
        Ok(self.show(patch))
    }

    pub fn show(&self, patch: &Patch) -> String {
        match self.mode {
            WriteMode::Write => {
                patch.changes.iter().map(|change| phrasing::printable(&change.describe()) + "\n").collect()
            }
            WriteMode::DryRun => patch.diff(),
        }
    }

    /// Prints words for people. They go to standard error where standard output is JSON, or a diff for `git apply`.
    pub fn say(&self, text: &str, terminal: &Terminal) -> Result<()> {
        if self.mode == WriteMode::Write && self.format == ListingFormat::Text {
            return terminal.print(text);
        }
        terminal.tell(text);
        Ok(())
    }

    pub fn conclude(&self, outcome: Outcome<CheckedPatch>, terminal: &Terminal) -> Result<Exit> {
        let (patch, account) = match outcome {
            Ok(done) => done,
            Err(stop) => return self.refuse(stop, terminal),
        };
        let shown = self.carry_out(&patch)?;
        match self.format {
            ListingFormat::Text => terminal.print(&shown)?,
            ListingFormat::Json => terminal.print(&report::written::done(&patch, &account))?,
        }
        if self.mode == WriteMode::DryRun {
            self.say("Nothing was written. Without `--dry-run`:\n", terminal)?;
        }
        self.say(&report::advice::render(&account.events), terminal)?;
        warn_of_large_graphs(&patch, &account, terminal);
        Ok(Exit::Pass)
    }

    pub fn refuse(&self, stop: Stop, terminal: &Terminal) -> Result<Exit> {
        match stop {
            Stop::Refused(error, findings) if self.format == ListingFormat::Json => {
                terminal.print(&report::written::refused(&error, &findings))?;
                terminal.error(&error);
                Ok(Exit::Fail)
            }
            stop => refuse(stop, terminal),
        }
    }
}

/// Only of the pages that the command wrote, or that `index` called up to date.
fn warn_of_large_graphs(patch: &Patch, account: &Effects, terminal: &Terminal) {
    let saw_all = account.events.iter().any(|event| matches!(event, Event::RegionsCurrent { .. }));
    for index in account.side.indexes() {
        let path = &index.page.path;
        if (saw_all || patch.changes.iter().any(|change| change.to == *path))
            && let Some(excess) = index.graph_excess(&account.side)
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
