//! `adrgate hook pre-push`

use std::io::{IsTerminal, Read};

use crate::base::{Error, Result, phrasing};
use crate::cli::options::{self, GateArgs};
use crate::cli::{Exit, Terminal};
use crate::engine::comparison::Comparison;
use crate::report::{Filter, Report};
use crate::snapshot::is_null_id;

#[derive(clap::Args)]
pub struct Args {
    /// The remote's name, as git passes it
    #[arg(default_value = "origin")]
    remote: String,
    /// The remote's address, as git passes it
    url: Option<String>,
    #[command(flatten)]
    gate: GateArgs,
}

/// One line of git's input.
struct Update<'a> {
    local_id: &'a str,
    remote_ref: &'a str,
    remote_id: &'a str,
}

impl<'a> Update<'a> {
    /// From the right, since the local ref is what the user typed and may hold spaces.
    fn parse(line: &'a str) -> Result<Update<'a>> {
        match line.trim_end().rsplitn(4, ' ').collect::<Vec<_>>()[..] {
            [remote_id, remote_ref, local_id, _] => Ok(Update { local_id, remote_ref, remote_id }),
            _ => Err(Error::new(format!("`{}` is not a line of git's pre-push input", phrasing::excerpt(line)))
                .help("pass git's standard input on unchanged")),
        }
    }

    fn is_checked(&self) -> bool {
        !is_null_id(self.local_id)
            && !["refs/tags/", "refs/notes/"].iter().any(|prefix| self.remote_ref.starts_with(prefix))
    }
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        if std::io::stdin().is_terminal() {
            return Err(Error::new("this command reads the refs that git is pushing from standard input")
                .help("to check a branch by hand, run `adrgate check --base origin/main`"));
        }
        let mut input = Vec::new();
        std::io::stdin().read_to_end(&mut input).map_err(|cause| Error::io("read", "standard input", cause))?;
        let input = String::from_utf8_lossy(&input);
        let updates: Vec<Update> =
            input.lines().filter(|line| !line.trim().is_empty()).map(Update::parse).collect::<Result<_>>()?;

        let workspace = options::workspace()?;
        let git = workspace.repository("`adrgate hook pre-push`")?;
        let mut gate = self.gate.gate(&workspace)?;
        // A branch such as gh-pages has no log, and may be pushed all the same.
        gate.options.allow_empty = true;
        let mut reports: Vec<Report> = Vec::new();
        let mut has_log = false;
        for update in updates.iter().filter(|update| update.is_checked()) {
            let name = update.remote_ref.strip_prefix("refs/heads/").unwrap_or(update.remote_ref);
            let old = Some(update.remote_id).filter(|id| !is_null_id(id));
            let run = gate
                .run(&Comparison::pushed(git, &self.remote, (name, git.commit(update.local_id)?), old)?, Some(git))?;
            has_log |= std::iter::once(&run.after).chain(&run.before).any(|side| !side.records.is_empty());
            reports.push(Report::new(&run, &Filter { all: self.gate.all, paths: Vec::new() }));
        }
        if !reports.is_empty() && !has_log && !self.gate.allow_empty {
            gate.options.allow_empty = false;
            let usual = git.default_branch(Some(&self.remote)).map(|(_, commit)| commit).or(git.head()?);
            gate.side_with_records(usual.map(|commit| git.tree_of(commit)).transpose()?.unwrap_or_default())?;
        }
        let has_findings = |report: &Report| report.shown().next().is_some();
        if reports.len() > 1
            && !reports.iter().any(has_findings)
            && self.gate.format.is_none()
            && self.gate.sarif.is_none()
        {
            terminal
                .print(&format!("Checked the decision logs of {} pushed refs: no new findings.\n", reports.len()))?;
            return Ok(Exit::Pass);
        }
        reports.iter().try_fold(Exit::Pass, |exit, report| Ok(exit.max(self.gate.publish(report, terminal)?)))
    }
}
