//! Adds to the text of `.adrgate.yml`, keeping its comments and its layout.

use super::prepend::{self, Item, Pair};
use super::{FILE, Settings};
use crate::base::{Error, Result, Span, Splice, Text, paths, splice};
use crate::yaml::{self, Node, Value};

/// The settings' text with the log at `dir` given `profile`, as a new entry or in the one that it has.
pub fn with_log(source: &str, dir: &str, profile: Option<&str>) -> Result<String> {
    let settings = Settings::parse(Text::new(source))?;
    let existing = settings.logs.iter().position(|log| log.path.as_ref().is_some_and(|path| path.matches(dir)));
    let (Some(at), Some(profile)) = (existing, profile) else {
        if existing.is_some() {
            return Ok(source.to_owned());
        }
        let mut item = vec![Pair::new("path", paths::display(dir))];
        item.extend(profile.map(|name| Pair::new("profile", name)));
        return with_items(source, "logs", &[item]);
    };
    let text = &settings.text;
    let (_, items) = list(text, "logs").ok_or_else(by_hand)?;
    let Some(Value::Map(fields)) = items.get(at).map(|item| &item.value) else { return Err(by_hand()) };
    let splice = match fields.iter().find(|(key, _)| key.text() == Some("profile")) {
        Some((_, value)) => Splice::new(value.span.clone().ok_or_else(by_hand)?, profile),
        None => {
            let (first, indent) = first_key(text, &items[at]).ok_or_else(by_hand)?;
            Splice::insert(first, format!("profile: {profile}{}{}", text.newline(), " ".repeat(indent.len())))
        }
    };
    Ok(splice::apply(text, vec![splice]))
}

/// The settings' text with a further key under the profile of the log at `dir`, unless it has that key.
pub fn with_setting(source: &str, dir: &str, key: &str, value: &serde_json::Value) -> Result<String> {
    let settings = Settings::parse(Text::new(source))?;
    let text = &settings.text;
    let at = settings.logs.iter().position(|log| log.path.as_ref().is_some_and(|path| path.matches(dir)));
    let item = at.and_then(|at| list(text, "logs")?.1.into_iter().nth(at)).ok_or_else(by_hand)?;
    let (Value::Map(fields), Some((_, indent))) = (&item.value, first_key(text, &item)) else { return Err(by_hand()) };
    let value_of = |name| fields.iter().find(|(key, _)| key.text() == Some(name)).map(|(_, value)| value);
    if value_of(key).is_some() {
        return Ok(source.to_owned());
    }
    let profile = value_of("profile").and_then(|value| value.span.clone()).ok_or_else(by_hand)?;
    let line = format!("{}{}{key}: {value}", text.newline(), " ".repeat(indent.len()));
    Ok(splice::apply(text, vec![Splice::insert(text.line_at(profile.end).end, line)]))
}

/// The settings' text with an allowance for each exemption, which covers its file and no other.
pub fn with_allowances(source: &str, exemptions: &[Exemption], reason: &str) -> Result<String> {
    let mut items = Vec::new();
    for Exemption { rule, path } in exemptions {
        // A glob reads a backslash as a slash, so only a wildcard can stand for one.
        let glob = globset::escape(paths::display(path)).replace('\\', "?");
        items.push(vec![Pair::new("rule", rule), Pair::new("path", &glob), Pair::new("reason", reason)]);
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
        return Err(Error::new(format!(
            "with {count} more under `{name}:`, {FILE} would pass its limit of {limit} KiB"
        ))
        .help("run `adrgate check --fix` first, or make the commonest rule a warning under `rules:`"));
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

/// A top-level key's place, and its items.
pub(super) fn list(text: &Text, name: &str) -> Option<(Span, Vec<Node>)> {
    let Value::Map(entries) = yaml::parse(text, text.start()..text.len()).ok()?.value else { return None };
    let (key, value) = entries.into_iter().find(|(key, _)| key.text() == Some(name))?;
    Some((key.span?, if let Value::List(items) = value.value { items } else { Vec::new() }))
}

/// Where an item's first key stands, and the `- ` before it.
pub(super) fn first_key<'a>(text: &'a Text, item: &Node) -> Option<(usize, &'a str)> {
    let Value::Map(fields) = &item.value else { return None };
    let start = fields.first()?.0.span.clone()?.start;
    Some((start, &text[text.line_at(start).start..start])).filter(|(_, marker)| marker.trim() == "-")
}
