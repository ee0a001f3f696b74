//! Puts the git hooks in place and takes them away, without touching anyone else's.

mod advice;
mod framework;
mod lefthook;
mod manager;
mod script;

use std::path::{Path, PathBuf};

use self::manager::{Manager, ManagerEntry};
use crate::base::{Error, Result, paths};
use crate::snapshot::{Workspace, real_path};
use crate::write;

const COMMIT_SCRIPT: &str = include_str!("../../../hooks/pre-commit");
const PUSH_SCRIPT: &str = include_str!("../../../hooks/pre-push");
/// Lets a shell find a binary that only npm installed. The scripts of earlier versions lack this line.
const NPM_PATH: &str = "PATH=$PATH:node_modules/.bin";

#[derive(Clone, Copy, PartialEq, Eq)]
enum HookKind {
    Commit,
    Merge,
    Push,
}

impl HookKind {
    fn name(self) -> &'static str {
        match self {
            HookKind::Commit => "pre-commit",
            HookKind::Merge => "pre-merge-commit",
            HookKind::Push => "pre-push",
        }
    }

    fn script(self) -> &'static str {
        if self == HookKind::Push { PUSH_SCRIPT } else { COMMIT_SCRIPT }
    }

    fn command(self) -> &'static str {
        if self == HookKind::Push { "adrgate hook pre-push" } else { "adrgate hook pre-commit" }
    }

    /// The command as a shell script calls it, with git's arguments.
    fn call(self) -> &'static str {
        if self == HookKind::Push { "adrgate hook pre-push \"$@\"" } else { self.command() }
    }
}

pub struct GitHook {
    /// The file that git runs.
    pub path: PathBuf,
    pub occupant: HookOwner,
    is_switched_off: bool,
    stage: HookKind,
}

/// Whose script lies at a hook's path.
pub enum HookOwner {
    /// No file is there.
    Nobody,
    /// The script that `install` writes.
    Ours,
    /// Someone's own script, which runs adrgate too.
    Ally,
    /// Someone's own script, which does not run adrgate.
    Foreign,
    /// A manager's script, and the entry in its configuration that runs adrgate.
    Managed { manager: Manager, call: Option<ManagerEntry> },
    /// Whatever lies there, git's setting `key` runs adrgate beside it.
    Configured { key: String },
}

pub fn hooks(workspace: &Workspace) -> Result<[GitHook; 3]> {
    let git = workspace.repository("`adrgate hook`")?;
    let dir = git.hooks_dir()?;
    Ok([HookKind::Commit, HookKind::Merge, HookKind::Push].map(|stage| {
        let (path, mut occupant) = place_of(&workspace.root, &dir, stage);
        let configured = git.configured_hooks(stage.name());
        if !matches!(occupant, HookOwner::Ours)
            && let Some((key, _)) = configured.iter().flatten().find(|(_, command)| script::runs_us(command, stage))
        {
            occupant = HookOwner::Configured { key: key.clone() };
        }
        let is_switched_off = configured.is_some() && git.is_off(&format!("hook.{}.enabled", stage.name()));
        GitHook { occupant, is_switched_off, path, stage }
    }))
}

/// Where the hook of `stage` belongs, and whose script lies there. pre-commit and prek show their hooks only the first
/// ref of a push, but give all of them to the script that they keep as `pre-push.legacy`.
fn place_of(root: &Path, dir: &Path, stage: HookKind) -> (PathBuf, HookOwner) {
    let path = dir.join(stage.name());
    match occupant(root, &path, stage) {
        HookOwner::Managed { manager: Manager::Framework { .. }, .. }
            if stage == HookKind::Push && is_executable(&path) =>
        {
            let legacy = path.with_extension("legacy");
            let owner = occupant(root, &legacy, stage);
            (legacy, owner)
        }
        owner => (path, owner),
    }
}

fn occupant(root: &Path, path: &Path, stage: HookKind) -> HookOwner {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let is_kept = |line: &&str| *line != NPM_PATH;
    if text.lines().filter(is_kept).eq(stage.script().lines().filter(is_kept)) && !path.is_symlink() {
        return HookOwner::Ours;
    }
    if let Some(manager) = Manager::of(root, path, &text) {
        return HookOwner::Managed { call: manager.call(root, stage), manager };
    }
    if path.symlink_metadata().is_err() {
        return HookOwner::Nobody;
    }
    if script::runs_us(&text, stage) { HookOwner::Ally } else { HookOwner::Foreign }
}

pub const NPM_FOLDER: &str = "node_modules/.bin/";

pub fn is_from_npm(root: &Path) -> bool {
    root.join(NPM_FOLDER).join("adrgate").exists()
}

/// Whether the project gets adrgate through Yarn's Plug'n'Play, which puts no program where a hook could find it.
pub fn is_from_plug_and_play(root: &Path) -> bool {
    let lists_us = |manifest: String| manifest.contains("\"adrgate\"");
    root.join(".pnp.cjs").exists() && std::fs::read_to_string(root.join("package.json")).is_ok_and(lists_us)
}

/// Our hooks fail where there is no log, so they must not run for other repositories.
pub fn require_own_folder(workspace: &Workspace, hooks: &[GitHook]) -> Result<()> {
    if hooks.iter().all(|hook| matches!(hook.occupant, HookOwner::Configured { .. })) {
        return Ok(());
    }
    let git = workspace.repository("`adrgate hook`")?;
    let (dir, common) = (real_path(&git.hooks_dir()?), real_path(git.common_dir()));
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
        "give this repository its own, and run `adrgate hook install` again:\n    git config core.hooksPath {}\n\
         the shared hooks then no longer run here",
        paths::shell_word(&own.to_string_lossy())
    )))
}

/// Refuses before any hook is written, so that a repository never has only some of them.
pub fn require_room(workspace: &Workspace, hooks: &[GitHook]) -> Result<()> {
    let steps = advice::steps(&workspace.root, hooks);
    if steps.is_empty() {
        return Ok(());
    }
    let is_flawed =
        |hook: &GitHook| matches!(&hook.occupant, HookOwner::Managed { call: Some(call), .. } if call.remedy.is_some());
    let problem = if hooks.iter().any(is_flawed) {
        "adrgate's entry would be skipped or fail"
    } else {
        "another hook is in the way"
    };
    Err(Error::new(format!("{problem}, so nothing was changed"))
        .help(format!("{steps}then run `adrgate hook install` again")))
}

impl GitHook {
    /// Returns whether the script had to be written.
    pub fn install(&self) -> Result<bool> {
        let is_needed = match self.occupant {
            HookOwner::Nobody => true,
            HookOwner::Ours => {
                !is_executable(&self.path)
                    || !std::fs::read_to_string(&self.path).is_ok_and(|text| text.contains(NPM_PATH))
            }
            _ => false,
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
    return path.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0);
    #[cfg(not(unix))]
    true
}
