//! Adds our entries to an agent's file of hooks, and takes them out. The rest of the file keeps its bytes.

use std::path::Path;

use jsonc_parser::cst::{CstArray, CstNode, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};
use serde_json::Value;

use super::Agent;
use super::protocol::{EventKind, GUARD};
use crate::base::{Error, Result, text};
use crate::integration::install::NPM_FOLDER;
use crate::write;

/// Lets a shell find the binary that npm or pnpm installed for this system. Starting Node would take ten times as long
/// as our answer, so the launcher in `.bin` comes last.
const NPM_LOOKUP: &str = r#"m="$(git rev-parse --show-toplevel)/node_modules"; for d in "$m"/@adrgate/* "$m"/.pnpm/node_modules/@adrgate/* "$m"/.bin; do PATH="$PATH:$d"; done; "#;
/// `npx` asks the registry for a package that is not installed, so an entry that has it is rewritten.
const NPX_FORMS: [&str; 2] = ["npx ", "npx --no-install "];
const COMMAND_KEYS: [&str; 3] = ["command", "bash", "powershell"];

pub struct Uninstalled {
    pub is_changed: bool,
    /// Whether an entry that is partly the team's still runs us.
    pub is_left: bool,
}

impl Agent {
    /// Returns whether anything had to be written.
    pub fn install(&self, root: &Path) -> Result<bool> {
        let is_from_npm = crate::integration::install::is_from_npm(root);
        self.edit(root, |top| {
            if self.is_flat && top.get("version").is_none() {
                top.append("version", json!(1));
            }
            let hooks = top.object_value_or_create("hooks")?;
            for (event, kind) in self.events {
                let entries = hooks.array_value_or_create(event)?;
                let handlers = self.handlers_that_run_us(&entries);
                if handlers.is_empty() {
                    self.add_entry(&entries, *kind == EventKind::Tool, is_from_npm)?;
                }
                handlers.iter().for_each(|(_, handler)| self.refresh(handler, is_from_npm));
            }
            Some(())
        })
    }

    /// Takes out what is wholly ours. A team's command, key or comment stays, and so does whatever holds it.
    pub fn uninstall(&self, root: &Path) -> Result<Uninstalled> {
        let mut is_left = false;
        let is_changed = self.edit(root, |top| {
            let Some(hooks) = top.object_value("hooks") else { return Some(()) };
            let mut is_touched = false;
            for event in hooks.properties() {
                let Some(entries) = event.array_value() else { continue };
                for (group, handler) in self.handlers_that_run_us(&entries) {
                    if !self.is_own_handler(&handler) || !remove_if_uncommented(handler) {
                        is_left = true;
                    } else if let Some(group) = group.filter(|group| self.is_own_empty_group(group)) {
                        remove_if_uncommented(group);
                    }
                    is_touched |= entries.elements().is_empty() && remove_if_uncommented(event.clone().into());
                }
            }
            if is_touched && hooks.properties().is_empty() && remove_if_uncommented(top.get("hooks")?.into()) {
                let version = top.get("version").filter(|_| self.is_flat && top.properties().len() == 1);
                if let Some(version) = version {
                    remove_if_uncommented(version.into());
                }
            }
            Some(())
        })?;
        Ok(Uninstalled { is_changed, is_left })
    }

    fn matcher(&self) -> String {
        [self.read_tools, self.edit_tools].concat().join("|")
    }

    /// Whether the handler has only the keys that `install` writes, and runs nothing else.
    fn is_own_handler(&self, handler: &CstNode) -> bool {
        let Some(Value::Object(keys)) = handler.to_serde_value() else { return false };
        keys.iter().all(|(key, value)| match key.as_str() {
            "type" | "timeout" | "timeoutSec" => true,
            "matcher" => *value == self.matcher(),
            key => COMMAND_KEYS.contains(&key) && value.as_str().is_some_and(|line| self.lead(line).is_some()),
        })
    }

    /// The line for the shell that `key` names.
    fn line(&self, key: &str, is_from_npm: bool) -> String {
        let lead = match key {
            _ if !is_from_npm => "",
            "powershell" => NPM_FOLDER,
            _ => NPM_LOOKUP,
        };
        format!("{lead}{}{}", self.command(), self.guard)
    }

    /// What stands before our command, in a line that runs nothing else. A team may have put a folder there.
    fn lead<'a>(&self, line: &'a str) -> Option<&'a str> {
        let lead = line.strip_suffix(GUARD).unwrap_or(line).strip_suffix(&self.command())?;
        let is_folder = lead.ends_with('/') && !lead.contains([' ', '\n', ';', '&', '|', '(', '`']);
        (is_folder || ["", NPM_LOOKUP].contains(&lead) || NPX_FORMS.contains(&lead)).then_some(lead)
    }

    /// Brings the lines that only run us up to date. A team's own folder stays.
    fn refresh(&self, handler: &CstNode, is_from_npm: bool) {
        let old = handler.to_serde_value().unwrap_or_default();
        for key in COMMAND_KEYS {
            let new = match old[key].as_str().and_then(|line| self.lead(line)) {
                None => continue,
                Some("") => self.line(key, is_from_npm),
                Some(lead) if NPX_FORMS.contains(&lead) => self.line(key, true),
                Some(lead) => format!("{lead}{}", self.line(key, false)),
            };
            if let Some(property) = handler.as_object().and_then(|object| object.get(key)).filter(|_| old[key] != new) {
                property.set_value(json!(new));
            }
        }
    }

    fn is_own_empty_group(&self, group: &CstNode) -> bool {
        let Some(Value::Object(keys)) = group.to_serde_value() else { return false };
        let is_own = |(key, value): (&String, &Value)| key == "hooks" || key == "matcher" && *value == self.matcher();
        handlers_of(group).is_empty() && keys.iter().all(is_own)
    }

    fn add_entry(&self, entries: &CstArray, is_for_tools: bool, is_from_npm: bool) -> Option<()> {
        let ([command, bash, powershell], timeout) =
            (COMMAND_KEYS.map(|key| self.line(key, is_from_npm)), self.timeout);
        let entry = entries.append(match self.is_flat {
            true => json!({"type": "command", "bash": bash, "powershell": powershell, "timeoutSec": timeout}),
            false => json!({"hooks": [{"type": "command", "command": command, "timeout": timeout}]}),
        });
        if is_for_tools {
            entry.as_object()?.insert(0, "matcher", json!(self.matcher()));
        }
        Some(())
    }

    /// Each handler that runs us, with the group that holds it.
    fn handlers_that_run_us(&self, entries: &CstArray) -> Vec<(Option<CstNode>, CstNode)> {
        let runs_us = |handler: &CstNode| {
            let value = handler.to_serde_value().unwrap_or_default();
            COMMAND_KEYS.iter().any(|key| value[key].as_str().is_some_and(|it| it.contains(&self.command())))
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
        let (mark, body) = old.split_at(text::content_start(&old));
        let body = if body.trim().is_empty() { "{}\n" } else { body };
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let tree = CstRootNode::parse(body, &options).map_err(|cause| refuse(format!("is not JSON: {cause}")))?;
        let old_comments = comments(&tree.clone().into());
        tree.object_value()
            .and_then(|top| change(&top))
            .ok_or_else(|| refuse("has `hooks` in another form".to_owned()))?;
        if comments(&tree.clone().into()) < old_comments {
            return Err(refuse("has a comment that would be lost".to_owned()));
        }
        let new = tree.to_string();
        if new == body {
            return Ok(false);
        }
        if new.split_whitespace().collect::<String>() == "{}" {
            return write::remove(&path).map(|()| true);
        }
        write::replace(&path, &format!("{mark}{new}")).map(|()| true)
    }
}

fn handlers_of(group: &CstNode) -> Vec<CstNode> {
    group.as_object().and_then(|group| group.array_value("hooks")).map(|list| list.elements()).unwrap_or_default()
}

fn comments(node: &CstNode) -> usize {
    usize::from(node.is_comment()) + node.children().iter().map(comments).sum::<usize>()
}

/// Removing a node also removes the comments in it and next to it. Returns whether it is gone.
fn remove_if_uncommented(node: CstNode) -> bool {
    let is_gap = |sibling: &CstNode| sibling.is_trivia() || sibling.is_comma();
    let beside = node.previous_siblings().take_while(is_gap).chain(node.next_siblings().take_while(is_gap));
    let is_bare = beside.chain([node.clone()]).all(|part| comments(&part) == 0);
    if is_bare {
        node.remove();
    }
    is_bare
}
