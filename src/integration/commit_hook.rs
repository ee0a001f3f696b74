//! The sides that the commit hook compares. The pre-commit framework calls that one hook at every stage.

use super::push;
use crate::base::Result;
use crate::check::{Comparison, Selection};
use crate::snapshot::{Commit, Repository, Workspace};

/// Why the hook runs.
pub enum HookReason {
    Commit,
    Push {
        remote: String,
        /// The ref that is pushed to.
        target: Option<String>,
        local: String,
        old: Option<String>,
    },
    Range {
        from: String,
        to: String,
    },
    /// `pre-commit run`, with or without `--all-files`; the two cannot be told apart. It judges what is staged,
    /// and the whole log where nothing is.
    ByHand,
}

impl HookReason {
    pub fn comparison(self, workspace: &Workspace) -> Result<Comparison> {
        let git = workspace.repository("`adrgate hook pre-commit`")?;
        match self {
            HookReason::Commit => Comparison::select(workspace, &Selection { staged: true, ..Selection::default() }),
            HookReason::Push { remote, target, local, old } => {
                let head = git.commit(&local)?;
                let name = push::branch_name(target.as_deref().unwrap_or(&local));
                match overwritten_tip(git, &remote, name, head, old.as_deref()) {
                    Some(tip) => Comparison::overwriting(git, name, head, tip),
                    None => push::comparison(git, &remote, name, head, old.as_deref()),
                }
            }
            HookReason::Range { from, to } => {
                Comparison::select(workspace, &Selection { base: Some(from), head: Some(to), ..Selection::default() })
            }
            HookReason::ByHand => match staged_change(workspace)? {
                Some(staged) => Ok(staged),
                None => Ok(Comparison::whole(workspace.work_tree()?, "the work tree")),
            },
        }
    }

    /// Repairs are made to files, so the work tree stands in for what is staged.
    pub fn comparison_to_repair(self, workspace: &Workspace) -> Result<Comparison> {
        let after = workspace.work_tree_with_ids()?.without_untracked();
        let git = workspace.repository("`adrgate hook pre-commit`")?;
        match self {
            HookReason::ByHand if staged_change(workspace)?.is_none() => Ok(Comparison::whole(after, "the work tree")),
            HookReason::Range { from, .. } => {
                Comparison::select(workspace, &Selection { base: Some(from), ..Selection::default() })
            }
            HookReason::Commit | HookReason::Push { .. } | HookReason::ByHand => {
                Comparison::uncommitted(git, after, "the work tree")
            }
        }
    }
}

/// What is staged, if that is anything.
fn staged_change(workspace: &Workspace) -> Result<Option<Comparison>> {
    let staged = HookReason::Commit.comparison(workspace)?;
    let differs = staged.before.iter().any(|before| !staged.after.changed_paths(before).is_empty());
    Ok(differs.then_some(staged))
}

/// For a forced push, a framework may name an ancestor, or nothing, in place of the remote's commit.
/// The default branch as last fetched then shows what is overwritten.
fn overwritten_tip(git: &Repository, remote: &str, name: &str, head: Commit, named: Option<&str>) -> Option<Commit> {
    let is_remotes_own = named.and_then(|id| git.try_commit(id)).is_some_and(|old| !git.is_ancestor(old, head));
    if is_remotes_own || !push::is_default_branch(git, remote, name) {
        return None;
    }
    git.try_commit(&format!("refs/remotes/{remote}/{name}")).filter(|tip| !git.is_ancestor(*tip, head))
}
