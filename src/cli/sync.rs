//! `adrgate sync`

use super::{Exit, Terminal};
use crate::base::{Result, phrasing};
use crate::integration::sync::{Sync, Token};
use crate::load;
use crate::snapshot::{Commit, Snapshot, Workspace};

#[derive(clap::Args, Default)]
pub struct SyncArgs {
    /// Also fetch the revisions that were imported at the merge base with this ref [default: the default branch]
    #[arg(long, value_name = "REF")]
    base: Option<String>,
}

impl SyncArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        if !self.fetch(&load::workspace()?, terminal)? {
            terminal.print("The settings name no imports.\n")?;
        }
        Ok(Exit::Pass)
    }

    /// Fetches what the work tree imports, and what the commits that it is usually compared with do. Returns whether
    /// it imports anything.
    pub(super) fn fetch(&self, workspace: &Workspace, terminal: &Terminal) -> Result<bool> {
        let (git, now) = (workspace.repository("`adrgate sync`")?, workspace.work_tree()?);
        let heads = git.heads()?;
        let base = self.base.as_deref().map(|base| git.commit(base)).transpose()?;
        let fork = base.or_else(|| Some(git.trunks().next()?.1)).and_then(|tip| git.try_merge_base(tip, &heads));
        let commits: Vec<Commit> = heads.into_iter().chain(fork).collect();
        let earlier: Vec<Snapshot> = commits.into_iter().map(|commit| git.tree_of(commit)).collect::<Result<_>>()?;
        fetch(workspace, &now, &earlier, None, terminal)
    }
}

/// Fetches the imports of these sides, and says so. Returns whether `now` has any.
pub fn fetch(
    workspace: &Workspace,
    now: &Snapshot,
    earlier: &[Snapshot],
    token: Option<Token>,
    terminal: &Terminal,
) -> Result<bool> {
    let tell = |line: &str| terminal.tell(&(phrasing::printable(line) + "\n"));
    let sync = Sync { git: workspace.repository("`adrgate sync`")?, root: &workspace.root, token, tell: &tell };
    let imports = sync.run(now, earlier)?;
    imports.iter().for_each(|import| tell(&format!("{import} is up to date.")));
    Ok(!imports.is_empty())
}
