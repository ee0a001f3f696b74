//! Puts the git hooks in place and takes them away, without touching anyone else's.

use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::snapshot::Workspace;
use crate::write;

const COMMIT_SCRIPT: &str = include_str!("../../hooks/pre-commit");
const PUSH_SCRIPT: &str = include_str!("../../hooks/pre-push");

pub struct Hook {
    pub path: PathBuf,
    script: &'static str,
    /// The command that does its work, and what git's arguments add to it.
    command: &'static str,
    arguments: &'static str,
}

/// Whose script lies at a hook's path.
#[derive(PartialEq, Eq)]
pub enum Occupant {
    Nobody,
    Ours,
    /// Someone's own script, which runs adrgate too.
    Ally,
    Foreign,
}

pub fn hooks(workspace: &Workspace) -> Result<[Hook; 3]> {
    let dir = workspace.repository("`adrgate hook`")?.hooks_dir();
    let at_commit =
        |name| Hook { path: dir.join(name), script: COMMIT_SCRIPT, command: "adrgate hook pre-commit", arguments: "" };
    let at_push = Hook {
        path: dir.join("pre-push"),
        script: PUSH_SCRIPT,
        command: "adrgate hook pre-push",
        arguments: " \"$@\"",
    };
    Ok([at_commit("pre-commit"), at_commit("pre-merge-commit"), at_push])
}

/// Refuses before any hook is written, so that a repository never has only some of them.
pub fn require_room(hooks: &[Hook]) -> Result<()> {
    let mut help = String::new();
    for Hook { path, command, arguments, .. } in hooks.iter().filter(|hook| hook.occupant() == Occupant::Foreign) {
        help.push_str(&format!("add this line to {}:\n    {command}{arguments} || exit\n", path.display()));
    }
    if help.is_empty() {
        return Ok(());
    }
    help.push_str(
        "then run `adrgate hook install` again; with a hook manager, see docs/setup.md in adrgate's repository",
    );
    Err(Error::new("another hook is in the way, so nothing was changed").help(help))
}

impl Hook {
    /// Returns whether the script had to be written.
    pub fn install(&self) -> Result<bool> {
        let is_needed = match self.occupant() {
            Occupant::Nobody => true,
            Occupant::Ours => !is_executable(&self.path),
            Occupant::Ally | Occupant::Foreign => false,
        };
        if is_needed {
            write::script(&self.path, &self.script.replace("\r\n", "\n"))?;
        }
        Ok(is_needed)
    }

    /// Removes the script if it is ours. Returns whose it was.
    pub fn uninstall(&self) -> Result<Occupant> {
        let occupant = self.occupant();
        if occupant == Occupant::Ours {
            write::remove(&self.path)?;
        }
        Ok(occupant)
    }

    fn occupant(&self) -> Occupant {
        if self.path.symlink_metadata().is_err() {
            return Occupant::Nobody;
        }
        let Ok(text) = std::fs::read_to_string(&self.path) else { return Occupant::Foreign };
        if text.lines().eq(self.script.lines()) && !self.path.is_symlink() {
            return Occupant::Ours;
        }
        let calls_us = text.lines().any(|line| !line.trim_start().starts_with('#') && line.contains(self.command));
        if calls_us { Occupant::Ally } else { Occupant::Foreign }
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
