//! `adrgate hook pre-commit`, which the pre-commit framework calls at every stage.

use super::variable;
use crate::base::Result;
use crate::cli::options::{self, GateArgs};
use crate::cli::session::Session;
use crate::cli::{Exit, Terminal, fix};
use crate::engine::comparison::{Comparison, Selection};
use crate::report::{Filter, Report};
use crate::snapshot::{Workspace, is_null_id};

#[derive(clap::Args)]
pub struct Args {
    /// Repair the tracked files in the work tree first, and fail if any changed so that they can be staged
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    gate: GateArgs,
}

/// What the environment says is going on.
enum Occasion {
    Commit,
    Push {
        remote: String,
        local: String,
        old: Option<String>,
    },
    Range {
        from: String,
        to: String,
    },
    /// `pre-commit run`, with or without `--all-files`; the two cannot be told apart.
    ByHand,
}

impl Occasion {
    fn current() -> Occasion {
        let (from, to) =
            (variable("PRE_COMMIT_FROM_REF").filter(|from| !is_null_id(from)), variable("PRE_COMMIT_TO_REF"));
        match (variable("PRE_COMMIT_REMOTE_NAME"), from, to.or_else(|| variable("PRE_COMMIT_LOCAL_BRANCH"))) {
            (Some(remote), old, Some(local)) => Occasion::Push { remote, local, old },
            (None, Some(from), Some(to)) => Occasion::Range { from, to },
            _ if variable("PRE_COMMIT").is_some() && variable("GIT_INDEX_FILE").is_none() => Occasion::ByHand,
            _ => Occasion::Commit,
        }
    }

    fn comparison(self, workspace: &Workspace) -> Result<Comparison> {
        let git = workspace.repository("`adrgate hook pre-commit`")?;
        match self {
            Occasion::Commit => Comparison::select(workspace, &Selection { staged: true, ..Selection::default() }),
            Occasion::Push { remote, local, old } => {
                Comparison::pushed(git, &remote, (&local, git.commit(&local)?), old.as_deref())
            }
            Occasion::Range { from, to } => {
                Comparison::select(workspace, &Selection { base: Some(from), head: Some(to), ..Selection::default() })
            }
            Occasion::ByHand => Ok(Comparison::whole(workspace.work_tree()?, "the work tree")),
        }
    }

    /// Repairs are made to files, so the work tree stands in for what is staged.
    fn comparison_to_repair(self, workspace: &Workspace) -> Result<Comparison> {
        let after = workspace.work_tree_with_ids()?.without_untracked();
        let git = workspace.repository("`adrgate hook pre-commit`")?;
        match self {
            Occasion::ByHand => Ok(Comparison::whole(after, "the work tree")),
            Occasion::Range { from, .. } => {
                Comparison::select(workspace, &Selection { base: Some(from), ..Selection::default() })
            }
            Occasion::Commit | Occasion::Push { .. } => Comparison::uncommitted(git, after, "the work tree"),
        }
    }
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = options::workspace()?;
        let (gate, filter) = (self.gate.gate(&workspace)?, Filter { all: self.gate.all, paths: Vec::new() });
        if self.fix {
            let session = Session::new(workspace, gate, false)?;
            let comparison = Occasion::current().comparison_to_repair(&session.workspace)?;
            let run = session.gate.run(&comparison, session.workspace.git.as_ref())?;
            let (exit, changed) = fix::repair(&session, comparison, run, &filter, &self.gate, terminal)?;
            terminal.tell(if changed { "Stage the repairs, and commit again.\n" } else { "" });
            return Ok(exit.max(Exit::failing_if(changed)));
        }
        let comparison = Occasion::current().comparison(&workspace)?;
        let run = gate.run(&comparison, workspace.git.as_ref())?;
        let exit = self.gate.publish(&Report::new(&run, &filter), terminal);
        options::leave((gate, run, comparison));
        exit
    }
}
