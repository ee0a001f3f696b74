//! Puts the git hooks in place and takes them away, without touching anyone else's.

mod advice;
mod manager;
mod script;

use std::path::{Component, Path, PathBuf};

use crate::base::{Error, Result};
use crate::snapshot::Workspace;
use crate::write;

pub use manager::Manager;

const COMMIT_SCRIPT: &str = include_str!("../../../hooks/pre-commit");
const PUSH_SCRIPT: &str = include_str!("../../../hooks/pre-push");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Commit,
    Merge,
    Push,
}

impl Stage {
    fn name(self) -> &'static str {
        match self {
            Stage::Commit => "pre-commit",
            Stage::Merge => "pre-merge-commit",
            Stage::Push => "pre-push",
        }
    }

    fn script(self) -> &'static str {
        if self == Stage::Push { PUSH_SCRIPT } else { COMMIT_SCRIPT }
    }

    fn command(self) -> &'static str {
        if self == Stage::Push { "adrgate hook pre-push" } else { "adrgate hook pre-commit" }
    }

    /// The command as a shell script calls it, with git's arguments.
    fn call(self) -> &'static str {
        if self == Stage::Push { "adrgate hook pre-push \"$@\"" } else { self.command() }
    }
}

pub struct Hook {
    /// The file that git runs.
    pub path: PathBuf,
    pub occupant: HookOwner,
    stage: Stage,
}

/// Whose script lies at a hook's path.
pub enum HookOwner {
    Nobody,
    Ours,
    /// Someone's own script, which runs adrgate too.
    Ally,
    Foreign,
    /// A manager's script. `runs_us` is the file of its configuration that runs adrgate, if one does.
    Managed {
        manager: Manager,
        runs_us: Option<PathBuf>,
    },
}

pub fn hooks(workspace: &Workspace) -> Result<[Hook; 3]> {
    let dir = workspace.repository("`adrgate hook`")?.hooks_dir();
    Ok([Stage::Commit, Stage::Merge, Stage::Push].map(|stage| {
        let path = dir.join(stage.name());
        Hook { occupant: occupant(&workspace.root, &path, stage), path, stage }
    }))
}

fn occupant(root: &Path, path: &Path, stage: Stage) -> HookOwner {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    if text.lines().eq(stage.script().lines()) && !path.is_symlink() {
        return HookOwner::Ours;
    }
    if let Some(manager) = Manager::of(root, path, &text) {
        return HookOwner::Managed { runs_us: manager.file_that_runs_us(root, stage), manager };
    }
    if path.symlink_metadata().is_err() {
        return HookOwner::Nobody;
    }
    if script::runs_us(&text, stage) { HookOwner::Ally } else { HookOwner::Foreign }
}

/// Our hooks fail where there is no log, so they must not run for other repositories.
pub fn require_own_folder(workspace: &Workspace) -> Result<()> {
    let git = workspace.repository("`adrgate hook`")?;
    let (dir, common) = (resolved(&git.hooks_dir()), resolved(git.common_dir()));
    // A linked work tree may use the hooks that are kept in the main one.
    let main = if common.ends_with(".git") { common.parent().unwrap_or(&common) } else { &common };
    let why = if git.inherits_hooks_dir() {
        "which `core.hooksPath` names for all your repositories"
    } else if !dir.starts_with(&workspace.root) && !dir.starts_with(main) {
        "which is outside this repository and may serve others"
    } else {
        return Ok(());
    };
    let mut own = common.join("hooks");
    if own.is_symlink() {
        own = common.join("own-hooks");
    }
    Err(Error::new(format!("git runs the hooks in {}, {why}, so nothing was changed", dir.display())).help(format!(
        "give this repository its own, and run `adrgate hook install` again:\n    git config core.hooksPath '{}'\n\
         the shared hooks then no longer run here",
        own.display()
    )))
}

/// Without links and `..`, whether or not its last parts exist.
fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            part => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

/// Refuses before any hook is written, so that a repository never has only some of them.
pub fn require_room(hooks: &[Hook]) -> Result<()> {
    let steps = advice::steps(hooks);
    if steps.is_empty() {
        return Ok(());
    }
    Err(Error::new("another hook is in the way, so nothing was changed")
        .help(format!("{steps}then run `adrgate hook install` again")))
}

impl Hook {
    /// Returns whether the script had to be written.
    pub fn install(&self) -> Result<bool> {
        let is_needed = match self.occupant {
            HookOwner::Nobody => true,
            HookOwner::Ours => !is_executable(&self.path),
            HookOwner::Ally | HookOwner::Foreign | HookOwner::Managed { .. } => false,
        };
        if is_needed {
            write::script(&self.path, &self.stage.script().replace("\r\n", "\n"))?;
        }
        Ok(is_needed)
    }

    /// Removes the script if it is ours.
    pub fn uninstall(&self) -> Result<()> {
        match self.occupant {
            HookOwner::Ours => write::remove(&self.path),
            _ => Ok(()),
        }
    }
}

/// Git passes over a hook that is not executable.
fn is_executable(#[cfg_attr(not(unix), expect(unused_variables))] path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|metadata| std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o100 != 0);
    #[cfg(not(unix))]
    true
}
