//! `adrgate check`

use std::path::PathBuf;

use super::options::{self, GateArgs};
use super::session::Session;
use super::{Exit, Terminal, fix};
use crate::base::{Error, Result, paths};
use crate::engine::comparison::{Comparison, Selection};
use crate::engine::gate::{Gate, Run};
use crate::report::{Filter, Report};
use crate::snapshot::{Found, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Report only on these files and folders; whole logs are still read
    paths: Vec<PathBuf>,
    /// Check what is staged, and report only what it introduces
    #[arg(long, conflicts_with = "head", help_heading = "What to compare")]
    staged: bool,
    /// Report only what was introduced since the merge base with this ref
    #[arg(long, value_name = "REF", help_heading = "What to compare")]
    base: Option<String>,
    /// Check this commit instead of the work tree
    #[arg(long, value_name = "REV", help_heading = "What to compare")]
    head: Option<String>,
    /// Another ref on which new numbers must be free (repeatable; globs such as 'origin/*')
    #[arg(long, value_name = "REF", help_heading = "What to compare")]
    against: Vec<String>,
    #[command(flatten)]
    pub gate: GateArgs,
}

#[derive(clap::Args)]
pub struct WithRepairs {
    #[command(flatten)]
    check: Args,
    /// Make each repair that has one right answer, then report what is left
    #[arg(long, conflicts_with_all = ["staged", "head"], help_heading = "Repairs")]
    fix: bool,
    /// With --fix, print the diff and write nothing
    #[arg(long, requires = "fix", help_heading = "Repairs")]
    dry_run: bool,
}

impl WithRepairs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let (args, workspace) = (&self.check, options::workspace()?);
        let needs_before = [(args.gate.trusted_config, "--trusted-config"), (!args.against.is_empty(), "--against")];
        if let Some((_, flag)) =
            needs_before.iter().find(|(is_given, _)| *is_given && !args.staged && args.base.is_none())
        {
            return Err(Error::new(format!("`{flag}` is about a change, and no change is being checked"))
                .help("add `--base REF` or `--staged`"));
        }
        if !self.fix {
            let comparison = Comparison::select(&workspace, &args.selection())?;
            let exit = args.gate.publish(&args.report(&workspace, &comparison)?, terminal);
            options::leave(comparison);
            return exit;
        }
        let gate = args.gate.gate(&workspace)?;
        let session = Session::new(workspace, gate, self.dry_run)?;
        let comparison = Comparison::select(&session.workspace, &args.selection())?;
        let (run, filter) = args.run(&session.workspace, &session.gate, &comparison)?;
        Ok(fix::repair(&session, comparison, run, &filter, &args.gate, terminal)?.0)
    }
}

impl Args {
    pub fn selection(&self) -> Selection {
        Selection {
            staged: self.staged,
            base: self.base.clone(),
            head: self.head.clone(),
            against: self.against.clone(),
        }
    }

    pub fn report(&self, workspace: &Workspace, comparison: &Comparison) -> Result<Report> {
        let gate = self.gate.gate(workspace)?;
        let (run, filter) = self.run(workspace, &gate, comparison)?;
        let report = Report::new(&run, &filter);
        options::leave((gate, run));
        Ok(report)
    }

    fn run(&self, workspace: &Workspace, gate: &Gate, comparison: &Comparison) -> Result<(Run, Filter)> {
        let filter = Filter {
            all: self.gate.all,
            paths: self.paths.iter().map(|path| workspace.path(path)).collect::<Result<_>>()?,
        };
        let run = gate.run(comparison, workspace.git.as_ref())?;
        if !self.gate.allow_empty {
            require_checked(&filter.paths, &run)?;
        }
        Ok((run, filter))
    }
}

/// Refuses paths in which nothing was looked at, since they would pass whatever they hold.
fn require_checked(paths: &[String], run: &Run) -> Result<()> {
    let sides = || std::iter::once(&run.after).chain(&run.before);
    if let Some(path) = paths.iter().find(|path| sides().all(|side| side.snapshot.find(path) == Found::Nothing)) {
        return Err(Error::new(format!("there is no {path} in {}", run.description))
            .help("check the path; files that git ignores are not read"));
    }
    let is_in_a_log = |path: &String| {
        sides().any(|side| side.log_at(path).is_some() || side.logs.iter().any(|log| paths::is_within(&log.dir, path)))
    };
    match paths.first() {
        Some(path) if run.before.is_none() && run.scan.scanned == 0 && !paths.iter().any(is_in_a_log) => {
            Err(Error::new(format!("{path} is in no decision log, so nothing was checked"))
                .help("name a log with `--log DIR`, or add `--citations` to check what the file cites"))
        }
        _ => Ok(()),
    }
}
