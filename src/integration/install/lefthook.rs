//! Reads lefthook's configuration, which may be spread over several files.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::manager::{self, ManagerEntry, items};
use super::{HookKind, script};

/// The keys by which lefthook skips a job when none of the changed files match.
const FILTERS: [&str; 5] = ["glob", "exclude", "files", "file_types", "root"];
const FILE_LISTS: [&str; 4] = ["{staged_files}", "{push_files}", "{all_files}", "{files}"];

pub fn config(root: &Path) -> PathBuf {
    find(root, "lefthook").unwrap_or_else(|| root.join("lefthook.yml"))
}

/// lefthook reads only the first file that it finds.
fn find(root: &Path, stem: &str) -> Option<PathBuf> {
    let names = ["yml", "yaml", "json", "jsonc", "toml"]
        .map(|extension| ["", ".", ".config/"].map(|prefix| root.join(format!("{prefix}{stem}.{extension}"))));
    names.into_iter().flatten().find(|path| path.is_file())
}

/// Each file with its settings, in the order in which they override each other.
fn layers(root: &Path, config: &Path) -> Vec<(PathBuf, Value)> {
    let mut layers: Vec<(PathBuf, Value)> = Vec::new();
    let mut pending: Vec<PathBuf> = find(root, "lefthook-local").into_iter().chain([config.to_owned()]).collect();
    while let Some(file) = pending.pop() {
        if layers.iter().all(|(known, _)| *known != file) {
            let settings = manager::read(&file);
            let extended = items(&settings["extends"]).iter().filter_map(Value::as_str);
            pending.extend(extended.flat_map(|pattern| matching(root, pattern)).rev());
            layers.push((file, settings));
        }
    }
    layers
}

/// The files that a path or a glob names.
fn matching(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut found = vec![root.to_owned()];
    for part in Path::new(pattern) {
        let glob = part.to_str().filter(|part| part.contains(['*', '?', '['])).map(globset::Glob::new);
        let Some(Ok(glob)) = glob else {
            found.iter_mut().for_each(|path| path.push(part));
            continue;
        };
        let glob = glob.compile_matcher();
        let entries = found.iter().filter_map(|dir| dir.read_dir().ok()).flatten().flatten();
        found = entries.filter(|entry| glob.is_match(entry.file_name())).map(|entry| entry.path()).collect();
    }
    found.sort();
    found
}

fn merged(layers: &[(PathBuf, Value)]) -> Value {
    fn merge(under: &mut Value, over: &Value) {
        match (under, over) {
            (Value::Object(under), Value::Object(over)) => {
                over.iter().for_each(|(key, value)| merge(under.entry(key).or_insert(Value::Null), value));
            }
            (Value::Array(under), Value::Array(over)) => under.extend(over.iter().cloned()),
            (_, Value::Null) => {}
            (under, over) => *under = over.clone(),
        }
    }
    let mut all = Value::Null;
    layers.iter().for_each(|(_, settings)| merge(&mut all, settings));
    all
}

/// The folder of the scripts, from the root.
pub fn scripts(root: &Path, config: &Path) -> String {
    merged(&layers(root, config))["source_dir"].as_str().unwrap_or(".lefthook").trim_end_matches('/').to_owned()
}

pub fn call(root: &Path, config: &Path, stage: HookKind) -> Option<ManagerEntry> {
    let layers = layers(root, config);
    let folder = root.join(scripts(root, config)).join(stage.name());
    let remedies_in = |settings: &Value| remedies(&settings[stage.name()], None, &folder, stage);
    let remedy = remedies_in(&merged(&layers)).into_iter().min_by_key(Option::is_some)?;
    let file = layers.iter().find(|(_, settings)| !remedies_in(settings).is_empty()).map_or(config, |(file, _)| file);
    Some(ManagerEntry { file: file.to_owned(), remedy })
}

/// One item for each call of adrgate in `job`, which is a hook, a command, a job or a group.
fn remedies(job: &Value, inherited: Option<&str>, folder: &Path, stage: HookKind) -> Vec<Option<String>> {
    if !job.is_object() || job["skip"] == true {
        return Vec::new();
    }
    let filter = FILTERS.into_iter().find(|key| !job[key].is_null() && job[key] != "*").or(inherited);
    // Without git's input, the push hook has no refs to check.
    let unfed = |options: &Value| {
        (stage == HookKind::Push && options["use_stdin"] != true)
            .then(|| "set `use_stdin` to true, or it is not told what is pushed".to_owned())
    };
    let runs_script = |name: &str| script::file_runs_us(&folder.join(name), stage);
    let mut found = Vec::new();
    if let Some(command) = job["run"].as_str().filter(|command| script::runs_us(command, stage)) {
        let list = FILE_LISTS.iter().find(|list| command.contains(**list));
        let remedy = list.map(|list| format!("take out `{list}`, since adrgate takes no file names"));
        let skipped = filter.map(|key| format!("take out `{key}`, or it is skipped for some changes"));
        found.push(remedy.or(skipped).or_else(|| unfed(job)));
    }
    found.extend(job["script"].as_str().is_some_and(runs_script).then(|| unfed(job)));
    for (name, options) in job["scripts"].as_object().into_iter().flatten() {
        found.extend((options["skip"] != true && runs_script(name)).then(|| unfed(options)));
    }
    let commands = job["commands"].as_object().into_iter().flat_map(|commands| commands.values());
    for inner in commands.chain(items(&job["jobs"])).chain([&job["group"]]) {
        found.extend(remedies(inner, filter, folder, stage));
    }
    found
}
