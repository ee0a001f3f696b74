//! Imports run one way: a module uses only the layers below it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up.
const LAYERS: &[&str] = &[
    "base",
    "snapshot",
    "yaml",
    "template",
    "markup",
    "document",
    "config",
    "log",
    "index",
    "load",
    "reference",
    "numbering",
    "search",
    "change",
    "edit",
    "finding",
    "rules",
    "check",
    "write",
    "command",
    "report",
    "integration",
    "cli",
];

/// The crate's roots and its tests, which may use anything.
const ABOVE_ALL: &[&str] = &["lib", "main", "testing", "fuzzing", "tests"];

fn source_files(dir: &Path, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(dir).unwrap() {
        let path = entry.unwrap().path();
        if ABOVE_ALL.contains(&stem(&path)) {
            continue;
        }
        if path.is_dir() {
            source_files(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The top-level modules that `source` names, outside its comments and its tests.
fn imports(source: &str) -> Vec<String> {
    let lines = source.lines().take_while(|line| *line != "mod tests {");
    let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ");
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(group) => modules.extend(members(group).into_iter().map(first_name)),
            None => modules.push(first_name(path)),
        }
    }
    modules.retain(|module| !module.is_empty());
    modules
}

/// The items of a group such as `a, b::{c, d}}`, which starts after its opening brace.
fn members(group: &str) -> Vec<&str> {
    let mut members = vec![group];
    let mut depth = 0;
    for (at, character) in group.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => members.push(&group[at + 1..]),
            _ => {}
        }
    }
    members
}

fn first_name(path: &str) -> String {
    path.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect()
}

fn height(module: &str) -> usize {
    LAYERS.iter().position(|layer| *layer == module).unwrap_or_else(|| panic!("give `{module}` a place in LAYERS"))
}

#[test]
fn each_module_imports_only_from_the_layers_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    source_files(&src, &mut files);
    assert!(files.len() > LAYERS.len());
    let mut faults = Vec::new();
    for file in &files {
        let within = file.strip_prefix(&src).unwrap();
        let own = height(stem(Path::new(within.iter().next().unwrap())));
        for import in imports(&fs::read_to_string(file).unwrap()) {
            if height(&import) > own {
                faults.push(format!("{} imports `{import}`", within.display()));
            }
        }
    }
    assert!(faults.is_empty(), "these imports run upwards:\n{}", faults.join("\n"));
}

fn sources(dir: &str) -> Vec<String> {
    let mut files = Vec::new();
    source_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(dir), &mut files);
    files.iter().map(|file| fs::read_to_string(file).unwrap()).collect()
}

#[test]
fn a_log_is_classified_then_discovered_then_loaded() {
    for (part, later) in [("classify", "discover"), ("classify", "load"), ("discover", "load")] {
        for source in sources(&format!("src/log/{part}")) {
            assert!(!source.contains(&format!("{later}::")), "`{part}` imports `{later}`");
        }
    }
}

#[test]
fn no_integration_names_a_rule() {
    for source in sources("src/integration") {
        let names_one = source.split("RuleId::").skip(1).any(|rest| rest.starts_with(char::is_uppercase));
        assert!(!names_one && !source.contains("::RULE"), "{:?}", source.lines().next());
    }
}

#[test]
fn no_name_stands_for_three_public_types() {
    let mut names = Vec::new();
    for source in sources("src") {
        for line in source.lines() {
            let mut openings = ["pub struct ", "pub enum ", "pub type ", "pub trait "].into_iter();
            names.extend(openings.find_map(|opening| line.strip_prefix(opening)).map(first_name));
        }
    }
    names.sort();
    let thrice: Vec<&String> = names.windows(3).filter(|run| run[0] == run[2]).map(|run| &run[0]).collect();
    assert!(thrice.is_empty(), "{thrice:?}");
}

#[test]
fn imports_are_found_in_groups_and_in_code() {
    let source =
        "use crate::{log::{A, B}, side,};\n// crate::cli\nfn f() { crate::edit::g() }\nmod tests {\ncrate::cli";
    assert_eq!(imports(source), ["log", "side", "edit"]);
}
