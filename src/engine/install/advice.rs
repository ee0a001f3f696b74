//! Says how to run adrgate from the hooks that are in the way, each in its owner's own terms.

use std::path::Path;

use super::{Hook, HookOwner, Manager, Stage, is_executable, manager, script};

/// Git gives a push's refs once, so this keeps a copy for the rest of the script, which may be git-lfs.
const SHARE_INPUT: &str = r#"refs=$(mktemp); cat >"$refs"; exec 3<"$refs" <"$refs"; rm "$refs""#;

/// Empty if each hook is free or runs adrgate.
pub fn steps(hooks: &[Hook]) -> String {
    let mut steps = String::new();
    let mut lacking: Vec<(&Manager, Vec<Stage>)> = Vec::new();
    for hook in hooks {
        match &hook.occupant {
            HookOwner::Foreign => steps += &in_script(&hook.path, hook.stage),
            HookOwner::Managed { manager, runs_us: None } => {
                match lacking.iter_mut().find(|(known, _)| *known == manager) {
                    Some((_, stages)) => stages.push(hook.stage),
                    None => lacking.push((manager, vec![hook.stage])),
                }
            }
            _ => {}
        }
    }
    for (manager, stages) in lacking {
        steps += &match manager {
            Manager::Husky { folder } => in_husky(folder, &stages),
            Manager::Framework { config } => in_framework(config, &stages),
            Manager::Lefthook { config } => in_lefthook(config, &stages),
        };
    }
    let mut revivals: Vec<String> = hooks.iter().filter_map(revival).collect();
    revivals.dedup();
    steps + &revivals.concat()
}

/// What to do about someone's hook that git does not run.
fn revival(hook: &Hook) -> Option<String> {
    if hook.path.exists() && is_executable(&hook.path) {
        return None;
    }
    match hook.occupant {
        HookOwner::Nobody | HookOwner::Ours => None,
        HookOwner::Managed { manager: Manager::Husky { .. }, .. } => {
            Some("run `npx husky`, because git cannot run husky's own scripts as they are\n".to_owned())
        }
        _ => Some(format!("make {} executable, or git passes over it\n", hook.path.display())),
    }
}

/// The top is the one place that no `exit` or `exec` comes before.
fn in_script(path: &Path, stage: Stage) -> String {
    let (shown, call) = (path.display(), stage.call());
    if !path.exists() {
        return format!("create {shown} with this line:\n    {call}\n");
    }
    if !std::fs::read_to_string(path).is_ok_and(|text| script::is_shell(&text)) {
        let command = stage.command();
        return format!("have {shown} run `{command}` with its own arguments and input, and fail if that fails\n");
    }
    let lines = match stage {
        Stage::Push => format!("    {SHARE_INPUT}\n    {call} <&3 || exit\n"),
        Stage::Commit | Stage::Merge => format!("    {call} || exit\n"),
    };
    format!("put this at the top of {shown}, below any `#!` line:\n{lines}")
}

fn in_husky(folder: &Path, stages: &[Stage]) -> String {
    let scripts: String = stages.iter().map(|stage| in_script(&folder.join(stage.name()), *stage)).collect();
    format!("husky manages these hooks, so\n{scripts}")
}

fn in_framework(config: &Path, stages: &[Stage]) -> String {
    let (shown, command) = (config.display(), Stage::Commit.command());
    let names: Vec<&str> = stages.iter().map(|stage| stage.name()).collect();
    if manager::is_toml(config) {
        return format!(
            r#"add this to {shown}:
    [[repos]]
    repo = "local"
    [[repos.hooks]]
    id = "adrgate"
    name = "adrgate"
    entry = "{command}"
    language = "system"
    pass_filenames = false
    always_run = true
    verbose = true
    stages = {names:?}
"#
        );
    }
    format!(
        "add this under `repos:` in {shown}:
    - repo: local
      hooks:
        - id: adrgate
          name: adrgate
          entry: {command}
          language: system
          pass_filenames: false
          always_run: true
          verbose: true
          stages: [{}]
",
        names.join(", ")
    )
}

/// Scripts, because lefthook skips a command when it sees no files to give it.
fn in_lefthook(config: &Path, stages: &[Stage]) -> String {
    let settings = manager::read(config);
    let folder = manager::lefthook_scripts(&settings);
    let mut steps = format!("merge these settings into {}:\n", config.display());
    for stage in stages {
        steps += &format!("    {}:\n      scripts:\n        adrgate.sh:\n          runner: sh\n", stage.name());
        if *stage == Stage::Push {
            steps += "          use_stdin: true\n";
        }
    }
    for stage in stages {
        // lefthook splits the remote's address at its spaces, and the remote's name is enough.
        let call = stage.call().replace("$@", "$1");
        steps += &format!("create {folder}/{}/adrgate.sh with this line:\n    exec {call}\n", stage.name());
    }
    steps
}
