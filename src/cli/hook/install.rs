//! `adrgate hook install` and `uninstall`

use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::cli::{Exit, Terminal, options};
use crate::engine::gate::{Gate, Options};
use crate::write;

const COMMIT_SCRIPT: &str = include_str!("../../../hooks/pre-commit");
const PUSH_SCRIPT: &str = include_str!("../../../hooks/pre-push");

/// Each hook's name, its script, and the command that does its work.
const HOOKS: [(&str, &str, &str); 3] = [
    ("pre-commit", COMMIT_SCRIPT, "adrgate hook pre-commit"),
    ("pre-merge-commit", COMMIT_SCRIPT, "adrgate hook pre-commit"),
    ("pre-push", PUSH_SCRIPT, "adrgate hook pre-push \"$@\""),
];

#[derive(PartialEq, Eq)]
enum Occupant {
    Nobody,
    Ours,
    /// Someone's own script, which runs adrgate too.
    Ally,
    Foreign,
}

fn hooks_dir() -> Result<PathBuf> {
    Ok(options::workspace()?.repository("`adrgate hook`")?.hooks_dir())
}

fn occupant(path: &Path, script: &str, command: &str) -> Occupant {
    let calls_us =
        |line: &str| !line.trim_start().starts_with('#') && line.contains(command.trim_end_matches(" \"$@\""));
    match std::fs::read_to_string(path) {
        _ if path.symlink_metadata().is_err() => Occupant::Nobody,
        Ok(text) if text.lines().eq(script.lines()) && !path.is_symlink() => Occupant::Ours,
        Ok(text) if text.lines().any(calls_us) => Occupant::Ally,
        _ => Occupant::Foreign,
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

pub fn install(terminal: &Terminal) -> Result<Exit> {
    let dir = hooks_dir()?;
    let hooks = HOOKS
        .map(|(name, script, command)| (dir.join(name), script, command, occupant(&dir.join(name), script, command)));
    let foreign = hooks.iter().filter(|(.., occupant)| *occupant == Occupant::Foreign);
    let advice: Vec<String> = foreign
        .map(|(path, _, command, _)| format!("add this line to {}:\n    {command} || exit", path.display()))
        .collect();
    if !advice.is_empty() {
        let help = format!(
            "{}\nthen run `adrgate hook install` again; with a hook manager, see docs/setup.md in adrgate's repository",
            advice.join("\n")
        );
        return Err(Error::new("another hook is in the way, so nothing was changed").help(help));
    }
    for (path, script, _, occupant) in hooks {
        let is_wanted = occupant == Occupant::Nobody || occupant == Occupant::Ours && !is_executable(&path);
        if is_wanted {
            write::script(&path, &script.replace("\r\n", "\n"))?;
        }
        terminal.print(&format!(
            "{} {}\n",
            if is_wanted { "installed" } else { "already runs adrgate:" },
            path.display()
        ))?;
    }
    let workspace = options::workspace()?;
    if Gate::new(Options::default()).loader.side(workspace.work_tree()?).is_ok_and(|side| side.records.is_empty()) {
        terminal.print("No record was found, and the hooks fail until there is one: run `adrgate init` or `adrgate new \"Title\"`.\n")?;
    }
    Ok(Exit::Pass)
}

pub fn uninstall(terminal: &Terminal) -> Result<Exit> {
    let dir = hooks_dir()?;
    let mut said = String::new();
    for (name, script, command) in HOOKS {
        let path = dir.join(name);
        match occupant(&path, script, command) {
            Occupant::Ours => write::remove(&path).map(|()| said.push_str(&format!("removed {}\n", path.display())))?,
            Occupant::Ally => {
                said.push_str(&format!("left {}, which is yours; delete its adrgate line by hand\n", path.display()))
            }
            Occupant::Nobody | Occupant::Foreign => {}
        }
    }
    terminal.print(if said.is_empty() { "No hook of adrgate's is installed.\n" } else { &said })?;
    Ok(Exit::Pass)
}
