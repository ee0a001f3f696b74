//! Finds the branch that this one will merge into, and where the two parted.

use std::sync::Arc;

use crate::base::Result;
use crate::command::Draft;
use crate::load::Side;
use crate::snapshot::{Branch, Commit, Workspace};

#[derive(Default)]
pub struct Base {
    pub branch: Option<Branch>,
    fork: Option<Commit>,
    joining: Vec<Commit>,
}

/// The logs as they are without this branch's work.
pub struct Fork {
    /// Where the branch left its base.
    pub side: Arc<Side>,
    /// Each line of work in an unfinished merge, rebase or cherry-pick.
    pub joining: Vec<Arc<Side>>,
}

impl Base {
    /// The branch called `name`, else the remote's default branch. With neither, the fork is the last commit.
    pub fn find(workspace: &Workspace, name: Option<&str>) -> Result<Base> {
        if name.is_none() && workspace.git.is_none() {
            return Ok(Base::default());
        }
        let git = workspace.repository("`--base`")?;
        let heads = git.heads()?;
        let joining = git.joining();
        let Some(name) = name else {
            let branch = git.default_branch(None);
            let fork = branch.as_ref().and_then(|(_, tip)| git.try_merge_base(*tip, &heads));
            return Ok(Base { branch, fork: fork.or(heads.last().copied()), joining });
        };
        let tip = git.commit(name)?;
        Ok(Base { branch: Some((name.to_owned(), tip)), fork: Some(git.merge_base(tip, &heads, name)?), joining })
    }

    /// The logs as they were at the fork.
    pub fn fork_side(&self, workspace: &Workspace, draft: &Draft) -> Result<Option<Fork>> {
        let (Some(git), Some(fork)) = (&workspace.git, self.fork) else { return Ok(None) };
        let side_at = |commit: Commit| draft.side_at(git, commit);
        let joining = self.joining.iter().copied().map(side_at).collect::<Result<_>>()?;
        Ok(Some(Fork { side: side_at(fork)?, joining }))
    }
}
