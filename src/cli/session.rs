//! What every writing command does before and after its own work.

use std::fs::File;

use super::options::{self, LogArgs};
use super::{Exit, Terminal};
use crate::base::patch::Patch;
use crate::base::{Error, Result, RuleId, phrasing};
use crate::command::select::{self, Named};
use crate::command::{Draft, Event, Outcome, Signature, Stop};
use crate::document::date;
use crate::engine::gate::{self, Gate, Options};
use crate::log::Tip;
use crate::markup::Markup;
use crate::side::Side;
use crate::snapshot::{Branch, Workspace};
use crate::{report, write};

#[derive(clap::Args, Clone, Default)]
pub struct WriteArgs {
    /// Print the diff, and write nothing
    #[arg(long, help_heading = "Writing")]
    pub dry_run: bool,
    /// Go ahead although the result breaks this rule (repeatable; also ADRGATE_ALLOW=rule,rule)
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = RuleId::parse, help_heading = "Writing")]
    allow: Vec<RuleId>,
    #[command(flatten)]
    pub logs: LogArgs,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Writing")]
pub struct SignatureArgs {
    /// The date to record, as YYYY-MM-DD [default: today]
    #[arg(long, value_parser = parse_date)]
    date: Option<String>,
    /// The author to record, where the log records one [default: git's user.name]
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
}

fn parse_date(text: &str) -> std::result::Result<String, String> {
    date::find_iso(text)
        .filter(|iso| *iso == text)
        .map(str::to_owned)
        .ok_or_else(|| "write a real date as YYYY-MM-DD".to_owned())
}

pub struct Session {
    pub workspace: Workspace,
    pub gate: Gate,
    pub dry_run: bool,
    _lock: Option<File>,
}

impl Session {
    pub fn open(args: &WriteArgs) -> Result<Session> {
        let workspace = options::workspace()?;
        let gate = Gate::new(Options { allow: options::waivers(&args.allow)?, ..args.logs.options(&workspace)? });
        Session::new(workspace, gate, args.dry_run)
    }

    /// Takes the lock, so nothing may have been read from the work tree yet.
    pub fn new(workspace: Workspace, gate: Gate, dry_run: bool) -> Result<Session> {
        let lock = (!dry_run).then(|| write::lock(&workspace)).transpose()?;
        Ok(Session { workspace, gate, dry_run, _lock: lock })
    }

    /// A draft of a work tree that need not have a log.
    pub fn blank_draft(&self) -> Result<Draft<'_>> {
        Ok(self.gate.draft(self.gate.loader.side(self.workspace.work_tree()?)?))
    }

    pub fn draft(&self) -> Result<Draft<'_>> {
        Ok(self.gate.draft(self.gate.side_with_records(self.workspace.work_tree()?)?))
    }

    pub fn signature(&self, args: &SignatureArgs) -> Signature {
        let author = args.author.clone().or_else(|| self.workspace.git.as_ref()?.config("user.name"));
        let author = author.map(|name| phrasing::one_line(&name)).filter(|name| !name.is_empty());
        Signature { date: args.date.clone().unwrap_or_else(|| jiff::ZonedDateTime::now().date().to_string()), author }
    }

    /// The path of the record that the user means.
    pub fn find(&self, side: &Side, typed: &str) -> Result<String> {
        let named = Named {
            typed: typed.to_owned(),
            path: self.workspace.path(typed.as_ref()).ok(),
            cwd: self.workspace.cwd.clone(),
        };
        Ok(named.find(side)?.path.clone())
    }

    /// The folder of the log that the user means, if there is any log.
    pub fn log_dir(&self, draft: &Draft) -> Result<Option<String>> {
        let log = select::log(&draft.start, &self.workspace.cwd)?;
        log.map(|log| draft.require_reachable_index(log).map(|()| draft.start.logs[log].dir.clone())).transpose()
    }

    /// The numbers on `first` and on the branches under each of `prefixes`.
    pub fn tips(&self, side: &Side, first: Option<Branch>, prefixes: &[&str]) -> Result<Vec<Tip>> {
        let Some(git) = &self.workspace.git else { return Ok(Vec::new()) };
        let branches: Vec<Branch> =
            first.into_iter().chain(prefixes.iter().flat_map(|prefix| git.branches(prefix))).collect();
        gate::tips(git, side, &branches, &git.head()?.into_iter().chain(git.merge_heads()).collect::<Vec<_>>())
    }

    /// Writes the patch, or with `--dry-run` shows it. Returns what to tell the user.
    pub fn carry_out(&self, patch: &Patch) -> Result<String> {
        // A record that no later command sees would lose its number to the next one.
        let mut placed = patch
            .changes
            .iter()
            .filter(|change| (change.from.is_none() || change.moves()) && Markup::of(&change.to).is_some());
        if let Some(change) = placed.find(|change| self.workspace.ignores(&change.to)) {
            return Err(Error::new(format!("git ignores {}, so no file was changed", change.to))
                .help("correct the .gitignore that matches it"));
        }
        if self.dry_run {
            return Ok(patch.diff());
        }
        write::apply(&self.workspace.root, patch)?;
        Ok(patch.changes.iter().map(|change| phrasing::printable(&change.describe()) + "\n").collect())
    }

    pub fn conclude(&self, outcome: Outcome<(Patch, Vec<Event>)>, terminal: &Terminal) -> Result<Exit> {
        let (patch, events) = match outcome {
            Ok(done) => done,
            Err(stop) => return refuse(stop, terminal),
        };
        let notes = report::advice::render(&events);
        terminal.print(&self.carry_out(&patch)?)?;
        match self.dry_run {
            // Standard output stays a diff that `git apply` takes.
            true => terminal.tell(&format!("Nothing was written. Without `--dry-run`:\n{notes}")),
            false => terminal.print(&notes)?,
        }
        Ok(Exit::Pass)
    }
}

pub fn refuse(stop: Stop, terminal: &Terminal) -> Result<Exit> {
    match stop {
        Stop::Failed(error) => Err(error),
        Stop::Refused(error, findings) => {
            terminal.print(&report::text::findings(findings.iter(), terminal.style(false)))?;
            terminal.error(&error);
            Ok(Exit::Fail)
        }
    }
}
