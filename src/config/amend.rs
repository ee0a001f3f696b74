//! Adds to the text of `.adrgate.yml`, keeping its comments and its layout.

use std::sync::Arc;

use super::prepend::{self, Item};
use super::{FILE, SettingsFile};
use crate::base::{Error, Result, Splice, Text, paths, splice};
use crate::yaml::{self, Node};

/// The settings' text with the log at `dir` given `profile`, as a new entry or in the one that it has.
pub fn with_log(source: &str, dir: &str, profile: Option<&str>) -> Result<String> {
    let text = Text::new(source);
    let Some(entry) = entry_of_log(&text, dir)? else {
        let mut item = vec![("path", paths::display(dir).to_owned())];
        item.extend(profile.map(|name| ("profile", name.to_owned())));
        return with_items(source, "logs", &[item]);
    };
    let Some(profile) = profile else { return Ok(source.to_owned()) };
    let splice = match entry.get("profile") {
        Some(value) => Splice::new(value.span.clone().ok_or_else(by_hand)?, profile),
        None => {
            let (first, indent) = first_key(&text, &entry).ok_or_else(by_hand)?;
            Splice::insert(first, format!("profile: {profile}{}{}", text.newline(), " ".repeat(indent.len())))
        }
    };
    Ok(splice::apply(source, vec![splice]))
}

/// The settings' text with a further key under the profile of the log at `dir`, unless it has that key.
pub fn with_setting(source: &str, dir: &str, key: &str, value: &serde_json::Value) -> Result<String> {
    let text = Text::new(source);
    let entry = entry_of_log(&text, dir)?.ok_or_else(by_hand)?;
    let (_, indent) = first_key(&text, &entry).ok_or_else(by_hand)?;
    if entry.get(key).is_some() {
        return Ok(source.to_owned());
    }
    let profile = entry.get("profile").and_then(|value| value.span.clone()).ok_or_else(by_hand)?;
    let line = format!("{}{}{key}: {value}", text.newline(), " ".repeat(indent.len()));
    Ok(splice::apply(source, vec![Splice::insert(text.line_at(profile.end).end, line)]))
}

/// The item under `logs:` for the log at `dir`, if it has one.
fn entry_of_log(text: &Arc<Text>, dir: &str) -> Result<Option<Node>> {
    let at = SettingsFile::parse(FILE, None, Arc::clone(text))?.keys.logs.iter().position(|log| log.is_for(dir));
    Ok(at.and_then(|at| yaml::root(text)?.get("logs")?.items().get(at).cloned()))
}

/// The settings' text with an allowance for each exemption, which covers its file and no other.
pub fn with_allowances(source: &str, exemptions: &[Exemption], reason: &str) -> Result<String> {
    let mut items = Vec::new();
    for Exemption { rule, path } in exemptions {
        // A glob reads a backslash as a slash, so only a wildcard can stand for one.
        let glob = globset::escape(paths::display(path)).replace('\\', "?");
        items.push(vec![("rule", rule.clone()), ("path", glob), ("reason", reason.to_owned())]);
    }
    with_items(source, "allow", &items)
}

/// One rule in one file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exemption {
    /// A rule's name, or `house-rule/NAME`.
    pub rule: String,
    pub path: String,
}

/// The settings' text with more items at the top of a top-level list.
fn with_items(source: &str, name: &str, items: &[Item]) -> Result<String> {
    if items.is_empty() {
        return Ok(source.to_owned());
    }
    let text = Text::new(source);
    let amended = splice::apply(&text, vec![prepend::splice(&text, name, items).ok_or_else(by_hand)?]);
    if amended.len() > yaml::MAX_BYTES {
        let (count, limit) = (items.len(), yaml::MAX_BYTES >> 10);
        let message = format!("with {count} more under `{name}:`, {FILE} would pass its limit of {limit} KiB");
        let help = "run `adrgate check --fix` first, or make the commonest rule a warning under `rules:`";
        return Err(Error::new(message).help(help));
    }
    if !prepend::is_faithful(&text, &Text::new(amended.as_str()), name, items) {
        return Err(by_hand());
    }
    Ok(amended)
}

fn by_hand() -> Error {
    Error::new(format!("{FILE} is laid out in a way that cannot be edited safely"))
        .help("write its lists as `- key: value` lines, or add the setting by hand")
}

/// Where an item's first key stands, and the `- ` before it.
pub(super) fn first_key<'a>(text: &'a Text, item: &Node) -> Option<(usize, &'a str)> {
    let start = item.entries().first()?.0.span.clone()?.start;
    Some((start, &text[text.line_at(start).start..start])).filter(|(_, marker)| marker.trim() == "-")
}
