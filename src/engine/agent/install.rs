//! Adds our entries to an agent's file of hooks, and takes them out. The rest of the file keeps its bytes.

use std::path::Path;

use jsonc_parser::cst::{CstArray, CstNode, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};

use super::Agent;
use crate::base::{Error, Result};
use crate::write;

impl Agent {
    /// Returns whether anything had to be written.
    pub fn install(&self, root: &Path) -> Result<bool> {
        let runner = if crate::engine::install::is_from_npm(root) { "npx --no-install " } else { "" };
        self.edit(root, |top| {
            if self.is_flat && top.get("version").is_none() {
                top.append("version", json!(1));
            }
            let hooks = top.object_value_or_create("hooks")?;
            for (at, event) in self.events.iter().enumerate() {
                let entries = hooks.array_value_or_create(event)?;
                if self.own_handlers(&entries).is_empty() {
                    self.add_entry(&entries, at == 1, runner)?;
                }
            }
            Some(())
        })
    }

    /// Returns whether there was anything to take out.
    pub fn uninstall(&self, root: &Path) -> Result<bool> {
        self.edit(root, |top| {
            let Some(hooks) = top.object_value("hooks") else { return Some(()) };
            let mut is_touched = false;
            for event in hooks.properties() {
                let Some(entries) = event.array_value() else { continue };
                let own = self.own_handlers(&entries);
                for (group, handler) in &own {
                    handler.clone().remove();
                    if let Some(group) = group.clone().filter(|group| handlers_of(group).is_empty()) {
                        group.remove();
                    }
                }
                is_touched |= !own.is_empty();
                if !own.is_empty() && entries.elements().is_empty() {
                    event.remove();
                }
            }
            if is_touched && hooks.properties().is_empty() {
                top.get("hooks")?.remove();
                if let Some(version) = top.get("version").filter(|_| self.is_flat && top.properties().len() == 1) {
                    version.remove();
                }
            }
            Some(())
        })
    }

    fn add_entry(&self, entries: &CstArray, is_for_tools: bool, runner: &str) -> Option<()> {
        let (command, timeout) = (format!("{runner}{}", self.command()), self.timeout);
        let entry = entries.append(match self.is_flat {
            true => json!({"type": "command", "bash": &command, "powershell": &command, "timeoutSec": timeout}),
            false => json!({"hooks": [{"type": "command", "command": command, "timeout": timeout}]}),
        });
        if is_for_tools {
            entry.as_object()?.insert(0, "matcher", json!([self.read_tools, self.edit_tools].concat().join("|")));
        }
        Some(())
    }

    /// Each handler that runs us, with the group that holds it. A team may have put `npx` or a path before the command.
    fn own_handlers(&self, entries: &CstArray) -> Vec<(Option<CstNode>, CstNode)> {
        let runs_us = |handler: &CstNode| {
            let value = handler.to_serde_value().unwrap_or_default();
            ["command", "bash"].iter().any(|key| value[key].as_str().is_some_and(|it| it.ends_with(&self.command())))
        };
        let mut own = Vec::new();
        for entry in entries.elements() {
            own.extend(handlers_of(&entry).into_iter().filter(runs_us).map(|handler| (Some(entry.clone()), handler)));
            own.extend(runs_us(&entry).then_some((None, entry)));
        }
        own
    }

    /// `change` gives `None` where the file is not in the form that the agent reads.
    fn edit(&self, root: &Path, change: impl FnOnce(&CstObject) -> Option<()>) -> Result<bool> {
        let path = root.join(self.file);
        let refuse = |why: String| {
            Error::new(format!("{} {why}, so nothing was changed", self.file))
                .help(format!("correct it, or have it run `{}` by hand", self.command()))
        };
        if path.ancestors().take_while(|part| *part != root).any(Path::is_symlink) {
            return Err(refuse("is behind a symlink".to_owned()));
        }
        let old = if path.exists() {
            std::fs::read_to_string(&path).map_err(|cause| Error::io("read", self.file, cause))?
        } else {
            String::new()
        };
        let body = old.trim_start_matches('\u{feff}');
        let body = if body.trim().is_empty() { "{}\n" } else { body };
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let tree = CstRootNode::parse(body, &options).map_err(|cause| refuse(format!("is not JSON: {cause}")))?;
        tree.object_value()
            .and_then(|top| change(&top))
            .ok_or_else(|| refuse("has `hooks` in another form".to_owned()))?;
        let new = tree.to_string();
        if new == body {
            return Ok(false);
        }
        if new.split_whitespace().collect::<String>() == "{}" {
            return write::remove(&path).map(|()| true);
        }
        let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        write::replace(&path, &format!("{mark}{new}")).map(|()| true)
    }
}

fn handlers_of(group: &CstNode) -> Vec<CstNode> {
    group.as_object().and_then(|group| group.array_value("hooks")).map(|list| list.elements()).unwrap_or_default()
}
