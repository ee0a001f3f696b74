//! Recognises a hook manager, and reads whether its own configuration runs adrgate.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{HookKind, framework, lefthook, script};
use crate::base::text::without_bom;
use crate::{markup, yaml};

#[derive(PartialEq, Eq)]
pub enum Manager {
    /// husky, whose `folder` holds the team's scripts, and its own in `_`.
    Husky { folder: PathBuf },
    /// pre-commit or prek.
    Framework { config: PathBuf },
    /// lefthook, whose `config` may extend other files.
    Lefthook { config: PathBuf },
}

/// Where a manager's configuration calls adrgate.
pub struct ManagerEntry {
    pub file: PathBuf,
    /// What to change, if the call would fail or be skipped for some changes.
    pub remedy: Option<String>,
}

impl Manager {
    /// The manager that owns the hook at `path`, whose script is `text`.
    pub(super) fn of(root: &Path, path: &Path, text: &str) -> Option<Manager> {
        let dir = path.parent()?;
        // husky writes `_` anew at each install, so it is husky's even while it is missing.
        if dir.ends_with(".husky/_") || dir.ends_with("_") && dir.join("h").is_file() {
            return Some(Manager::Husky { folder: dir.parent()?.to_owned() });
        }
        if text.contains("call_lefthook") {
            return Some(Manager::Lefthook { config: lefthook::config(root) });
        }
        framework::config(root, text).map(|config| Manager::Framework { config })
    }

    pub(super) fn call(&self, root: &Path, stage: HookKind) -> Option<ManagerEntry> {
        match self {
            Manager::Husky { folder } => {
                let file = folder.join(stage.name());
                script::file_runs_us(&file, stage).then_some(ManagerEntry { file, remedy: None })
            }
            Manager::Framework { config } => framework::call(config, stage),
            Manager::Lefthook { config } => lefthook::call(root, config, stage),
        }
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

/// A file that is missing or malformed runs nothing, and reads as null.
pub fn read(path: &Path) -> Value {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let text = without_bom(&text);
    match extension(path) {
        "toml" => markup::toml_as_json(text).unwrap_or_default(),
        "json" | "jsonc" => jsonc_parser::parse_to_serde_value(text, &Default::default()).unwrap_or_default(),
        _ => yaml::typed(text, 0..text.len()).unwrap_or_default(),
    }
}
