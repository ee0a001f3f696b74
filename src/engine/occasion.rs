//! The sides that the commit hook compares. The pre-commit framework calls that one hook at every stage.

use super::{Comparison, Selection};
use crate::base::Result;
use crate::snapshot::Workspace;

/// Why the hook runs.
pub enum Occasion {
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
    pub fn comparison(self, workspace: &Workspace) -> Result<Comparison> {
        let git = workspace.repository("`adrgate hook pre-commit`")?;
        match self {
            Occasion::Commit => Comparison::select(workspace, &Selection { staged: true, ..Selection::default() }),
            Occasion::Push { remote, local, old } => {
                Comparison::pushed(git, &remote, &local, git.commit(&local)?, old.as_deref())
            }
            Occasion::Range { from, to } => {
                Comparison::select(workspace, &Selection { base: Some(from), head: Some(to), ..Selection::default() })
            }
            Occasion::ByHand => Ok(Comparison::whole(workspace.work_tree()?, "the work tree")),
        }
    }

    /// Repairs are made to files, so the work tree stands in for what is staged.
    pub fn comparison_to_repair(self, workspace: &Workspace) -> Result<Comparison> {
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
