//! `adrgate hook install` and `uninstall`

use std::path::Path;

use crate::base::Result;
use crate::check::Gate;
use crate::cli::sync::SyncArgs;
use crate::cli::{Exit, Terminal};
use crate::config::Settings;
use crate::integration::install::{self, HookOwner};
use crate::load;

pub fn install(terminal: &Terminal) -> Result<Exit> {
    let workspace = load::workspace()?;
    let hooks = install::hooks(&workspace)?;
    install::require_own_folder(&workspace, &hooks)?;
    warn_of_plug_and_play(&workspace.root, terminal);
    install::require_room(&workspace, &hooks)?;
    for hook in hooks {
        let done = if hook.install()? { "installed" } else { "already runs adrgate:" };
        let through = match &hook.occupant {
            HookOwner::Managed { call: Some(call), .. } => format!(", through {}", call.file.display()),
            HookOwner::Configured { key } => format!(", through git's setting `{key}`"),
            _ => String::new(),
        };
        terminal.print(&format!("{done} {}{through}\n", hook.path.display()))?;
    }
    let work_tree = workspace.work_tree()?;
    // A mistake in the settings is the hooks' to report.
    if Settings::declared_imports(&work_tree).is_ok_and(|imports| !imports.is_empty()) {
        SyncArgs::default().fetch(&workspace, terminal)?;
    }
    let side = Gate::default().loader.side(work_tree);
    if side.is_ok_and(|side| side.records.is_empty() && !side.settings.stand_without_a_log()) {
        terminal.print("No record was found, and the hooks fail until there is one: run `adrgate init` or `adrgate new \"Title\"`.\n")?;
    }
    Ok(Exit::Pass)
}

pub(super) fn warn_of_plug_and_play(root: &Path, terminal: &Terminal) {
    if install::is_from_plug_and_play(root) {
        terminal.tell(
            "note: Yarn's Plug'n'Play puts no adrgate on a hook's PATH. Write `yarn adrgate` in the hook, \
             set `nodeLinker: node-modules`, or install adrgate on PATH too.\n",
        );
    }
}

pub fn uninstall(terminal: &Terminal) -> Result<Exit> {
    let mut said = String::new();
    for hook in install::hooks(&load::workspace()?)? {
        let path = hook.path.display();
        hook.uninstall()?;
        said += &match &hook.occupant {
            HookOwner::Ours => format!("removed {path}\n"),
            HookOwner::Ally => format!("left {path}, which is yours; delete its adrgate line by hand\n"),
            HookOwner::Managed { call: Some(call), .. } => {
                format!("left {path}, a hook manager's; take adrgate out of {}\n", call.file.display())
            }
            HookOwner::Configured { key } => format!("left git's setting `{key}`, which is yours\n"),
            HookOwner::Nobody | HookOwner::Foreign | HookOwner::Managed { .. } => continue,
        };
    }
    terminal.print(if said.is_empty() { "No hook of adrgate's is installed.\n" } else { &said })?;
    Ok(Exit::Pass)
}
