//! Says how to run adrgate from the hooks that are in the way, each in its owner's own terms.

use std::path::Path;

use serde_json::json;

use super::manager::{self, ManagerEntry};
use super::{
    GitHook, HookKind, HookOwner, Manager, NPM_FOLDER, NPM_PATH, is_executable, is_from_npm, lefthook, script,
};

/// Git gives a push's refs once, so this keeps a copy for the rest of the script, which may be git-lfs.
const SHARE_INPUT: &str = r#"refs=$(mktemp); cat >"$refs"; exec 3<"$refs" <"$refs"; rm "$refs""#;

/// The steps to take, which are none if each hook is free or runs adrgate.
pub fn steps(root: &Path, hooks: &[GitHook]) -> String {
    let mut steps = String::new();
    let mut lacking: Vec<(&Manager, Vec<HookKind>)> = Vec::new();
    // Only husky finds npm's binaries without this.
    let lookup = if is_from_npm(root) { format!("{NPM_PATH} ") } else { String::new() };
    for hook in hooks {
        match &hook.occupant {
            HookOwner::Foreign => steps += &in_script(&hook.path, hook.stage, &lookup),
            HookOwner::Managed { call: Some(ManagerEntry { file, remedy: Some(remedy) }), .. } => {
                let step = format!("in {}, for the entry that runs adrgate: {remedy}\n", file.display());
                if !steps.contains(&step) {
                    steps += &step;
                }
            }
            HookOwner::Managed { manager, call: None } => {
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
            Manager::Framework { config } => {
                in_framework(config, &stages, if is_from_npm(root) { NPM_FOLDER } else { "" })
            }
            Manager::Lefthook { config } => in_lefthook(root, config, &stages, &lookup),
        };
    }
    let mut enabling: Vec<String> = hooks.iter().filter_map(step_to_enable).collect();
    enabling.dedup();
    steps + &enabling.concat()
}

/// What to do about someone's hook that git does not run.
fn step_to_enable(hook: &GitHook) -> Option<String> {
    if hook.is_switched_off {
        let name = hook.stage.name();
        return Some(format!("unset `hook.{name}.enabled`, which turns that hook off in git's settings\n"));
    }
    if hook.path.exists() && is_executable(&hook.path) {
        return None;
    }
    match hook.occupant {
        HookOwner::Nobody | HookOwner::Ours | HookOwner::Configured { .. } => None,
        HookOwner::Managed { manager: Manager::Husky { .. }, .. } => {
            Some("run `npx husky`, because git cannot run husky's own scripts as they are\n".to_owned())
        }
        _ => Some(format!("make {} executable, or git passes over it\n", hook.path.display())),
    }
}

/// The step for someone's script. The call goes at its top, the one place that no `exit` or `exec` comes before.
fn in_script(path: &Path, stage: HookKind, lookup: &str) -> String {
    let (shown, call) = (path.display(), format!("{lookup}{}", stage.call()));
    if !path.exists() {
        return format!("create {shown} with this line:\n    {call}\n");
    }
    if !std::fs::read_to_string(path).is_ok_and(|text| script::is_shell(&text)) {
        let command = stage.command();
        return format!("have {shown} run `{command}` with its own arguments and input, and fail if that fails\n");
    }
    let lines = match stage {
        HookKind::Push => format!("    {SHARE_INPUT}\n    {call} <&3 || exit\n"),
        HookKind::Commit | HookKind::Merge => format!("    {call} || exit\n"),
    };
    format!("put this at the top of {shown}, below any `#!` line:\n{lines}")
}

fn in_husky(folder: &Path, stages: &[HookKind]) -> String {
    let scripts: String = stages.iter().map(|stage| in_script(&folder.join(stage.name()), *stage, "")).collect();
    format!("husky manages these hooks, so\n{scripts}")
}

/// The frameworks run an entry without a shell, so a binary from npm is named by its `folder`.
fn in_framework(config: &Path, stages: &[HookKind], folder: &str) -> String {
    let (shown, command) = (config.display(), format!("{folder}{}", HookKind::Commit.command()));
    let names: Vec<&str> = stages.iter().map(|stage| stage.name()).collect();
    if manager::extension(config) == "toml" {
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

/// The advice is to use scripts, because lefthook skips a command when it sees no files to give it.
fn in_lefthook(root: &Path, config: &Path, stages: &[HookKind], lookup: &str) -> String {
    let folder = lefthook::scripts(root, config);
    let mut steps = format!("merge these settings into {}:\n", config.display());
    for stage in stages {
        let (name, has_input) = (stage.name(), *stage == HookKind::Push);
        let input = |line: &'static str| if has_input { line } else { "" };
        steps += &match manager::extension(config) {
            "toml" => {
                format!("    [{name}.scripts.\"adrgate.sh\"]\n    runner = \"sh\"\n{}", input("    use_stdin = true\n"))
            }
            "json" | "jsonc" => {
                let hook = json!({"scripts": {"adrgate.sh": {"runner": "sh", "use_stdin": has_input}}});
                format!("    \"{name}\": {hook}\n")
            }
            _ => format!(
                "    {name}:\n      scripts:\n        adrgate.sh:\n          runner: sh\n{}",
                input("          use_stdin: true\n")
            ),
        };
    }
    for stage in stages {
        // lefthook splits the remote's address at its spaces, and the remote's name is enough.
        let call = stage.call().replace("$@", "$1");
        steps += &format!("create {folder}/{}/adrgate.sh with this line:\n    {lookup}exec {call}\n", stage.name());
    }
    steps
}
