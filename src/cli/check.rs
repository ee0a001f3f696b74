//! `adrgate check`

use std::path::PathBuf;

use super::options::{self, GateArgs};
use super::{Exit, Terminal, fix, session};
use crate::base::{Error, Result};
use crate::check::{Comparison, Filter, Selection};
use crate::command::session::{Session, require_finished};
use crate::integration::editor::Unsaved;
use crate::load;
use crate::report::Report;
use crate::snapshot::Workspace;

#[derive(clap::Args)]
pub struct CheckArgs {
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
    check: CheckArgs,
    /// Make each repair that has one right answer, then report what is left
    #[arg(long, conflicts_with_all = ["staged", "head"], help_heading = "Repairs")]
    fix: bool,
    /// With --fix, print the diff and write nothing
    #[arg(long, requires = "fix", help_heading = "Repairs")]
    dry_run: bool,
    /// Check standard input as the unsaved text of this file, and report only on it
    #[arg(long, value_name = "PATH", conflicts_with_all = ["fix", "dry_run", "staged", "head", "paths", "sarif"], help_heading = "What to compare")]
    stdin_filename: Option<PathBuf>,
}

impl WithRepairs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let (args, workspace) = (&self.check, load::workspace()?);
        args.require_change()?;
        if let Some(name) = &self.stdin_filename {
            let unsaved = Unsaved::read(name, std::io::stdin().lock())?;
            let comparison = Comparison::select(&workspace, &args.selection())?;
            let report = unsaved.check(&workspace, args.gate.gate(&workspace)?, comparison, args.gate.filter())?;
            return args.gate.publish(&report, terminal);
        }
        if !self.fix {
            if args.head.is_none() {
                require_finished(&workspace)?;
            }
            let comparison = Comparison::select(&workspace, &args.selection())?;
            let exit = args.gate.publish(&args.report(&workspace, &comparison, &args.filter(&workspace)?)?, terminal);
            options::skip_drop(comparison);
            return exit;
        }
        let gate = args.gate.gate(&workspace)?;
        let session = Session::new(workspace, gate, session::mode(self.dry_run))?;
        let compare = || Comparison::select(&session.workspace, &args.selection());
        let filter = args.filter(&session.workspace)?;
        Ok(fix::repair(&session, compare, &filter, &args.gate, GateArgs::publish, terminal)?.exit)
    }
}

impl CheckArgs {
    pub fn selection(&self) -> Selection {
        let (base, head, against) = (self.base.clone(), self.head.clone(), self.against.clone());
        Selection { staged: self.staged, base, head, against }
    }

    pub fn report(&self, workspace: &Workspace, comparison: &Comparison, filter: &Filter) -> Result<Report> {
        let gate = self.gate.gate(workspace)?;
        let run = gate.check(comparison, workspace.git.as_ref(), filter)?;
        let report = Report::with_tried_repairs(&gate, &run, filter);
        options::skip_drop((gate, run));
        Ok(report)
    }

    pub fn filter(&self, workspace: &Workspace) -> Result<Filter> {
        let paths = self.paths.iter().map(|path| workspace.path(path)).collect::<Result<_>>()?;
        Ok(Filter { paths, ..self.gate.filter() })
    }

    /// Refuses the flags that mean nothing without a before side.
    fn require_change(&self) -> Result<()> {
        let has_flag = self.gate.trusted_config || !self.against.is_empty();
        if !has_flag || self.staged || self.base.is_some() {
            return Ok(());
        }
        let flag = if self.gate.trusted_config { "--trusted-config" } else { "--against" };
        Err(Error::new(format!("`{flag}` is about a change, and no change is being checked"))
            .help("add `--base REF` or `--staged`"))
    }
}
