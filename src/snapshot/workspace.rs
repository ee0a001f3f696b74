//! Where a command runs: the root, the current folder within it, and the repository if there is one.

use std::path::{Path, PathBuf};

use super::disk::{self, Identify};
use super::ignores::Ignores;
use super::{Repository, Snapshot};
use crate::base::{Error, Result};

pub struct Workspace {
    pub root: PathBuf,
    /// The current folder, from the root.
    pub cwd: String,
    pub git: Option<Repository>,
}

impl Workspace {
    /// Outside git, the root is the nearest folder that holds one of `root_markers`, else the current one.
    pub fn open(root_markers: &[&str]) -> Result<Workspace> {
        let cwd = std::env::current_dir().map_err(|cause| Error::io("find", "the current folder", cause))?;
        let git = Repository::discover(&cwd)?;
        let cwd = disk::real_path(&cwd);
        let root = match &git {
            Some(git) => git.work_tree.as_deref(),
            None => root_markers.iter().find_map(|marker| cwd.ancestors().find(|dir| dir.join(marker).is_file())),
        };
        let root = root.unwrap_or(&cwd).to_owned();
        Ok(Workspace { cwd: cwd.strip_prefix(&root).map(disk::slashed).unwrap_or_default(), root, git })
    }

    /// The repository, which `what` cannot do without.
    pub fn repository(&self, what: &str) -> Result<&Repository> {
        self.git.as_ref().ok_or_else(|| {
            Error::new(format!("{what} needs a git repository, and this folder is not in one"))
                .help("run it inside a repository; plain `adrgate check` works anywhere")
        })
    }

    pub fn work_tree(&self) -> Result<Snapshot> {
        self.list(Identify::No)
    }

    /// The work tree, ready to be compared with a commit.
    pub fn work_tree_with_ids(&self) -> Result<Snapshot> {
        self.list(Identify::Yes)
    }

    fn list(&self, identify: Identify) -> Result<Snapshot> {
        let Some(git) = &self.git else { return Ok(disk::outside_git(&self.root)) };
        if git.work_tree.is_none() {
            let error = Error::new("this repository is bare, so it has no work tree");
            return Err(error.help("name a commit with `--head REV`"));
        }
        disk::in_git(git, &self.root, identify)
    }

    /// Refuses to place a file where git's ignore rules would hide it.
    pub fn require_not_ignored<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let mut paths = paths.into_iter().peekable();
        if paths.peek().is_none() {
            return Ok(());
        }
        let mut ignores = Ignores::outside_git(&self.root);
        let mut index = None;
        if let Some(git) = &self.git {
            let index = index.insert(git.index_or_empty()?);
            ignores = Ignores::of(&git.git, &self.root).with_sparse_files(index, &git.objects);
        }
        for path in paths {
            // No rule hides a file that git tracks.
            if index.as_ref().is_some_and(|index| index.entry_by_path(path.into()).is_some()) {
                continue;
            }
            if let Some(reason) = ignores.reason(path) {
                let help = format!("correct {reason}, or choose another name");
                return Err(Error::new(format!("git ignores {path}, so no file was changed")).help(help));
            }
        }
        Ok(())
    }

    /// A path from the command line, as a path from the root.
    pub fn path(&self, typed: &Path) -> Result<String> {
        let full = disk::follow(self.root.join(&self.cwd), typed);
        let real = if full.starts_with(&self.root) { full } else { disk::real_path(&full) };
        real.strip_prefix(&self.root).map(disk::slashed).map_err(|_| {
            Error::new(format!("{} is outside {}", typed.display(), self.root.display()))
                .help("run adrgate from the repository that holds it")
        })
    }
}
