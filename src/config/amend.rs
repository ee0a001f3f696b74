//! Adds to the text of `.adrgate.yml`, keeping its comments and its layout.

use super::{FILE, Settings};
use crate::base::{Error, Result, Span, Splice, Text, paths, splice};
use crate::yaml::{self, Node, Value};

/// The settings' text with the log at `dir` given `profile`, as a new entry or in the one that it has.
pub fn with_log(source: &str, dir: &str, profile: Option<&str>) -> Result<String> {
    let settings = Settings::parse(Text::new(source))?;
    let existing = settings.logs.iter().position(|log| log.path.as_ref().is_some_and(|path| path.matches(dir)));
    let (Some(at), Some(profile)) = (existing, profile) else {
        let lines = [format!("path: {}", yaml::scalar(paths::display(dir)))]
            .into_iter()
            .chain(profile.map(|name| format!("profile: {name}")));
        return if existing.is_some() {
            Ok(source.to_owned())
        } else {
            with_item(source, "logs", &lines.collect::<Vec<_>>())
        };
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

/// The settings' text with one more item, made of `lines`, in a top-level list.
pub fn with_item(source: &str, name: &str, lines: &[String]) -> Result<String> {
    let text = Text::new(source);
    let newline = text.newline();
    let item =
        |marker: &str| format!("{marker}{}{newline}", lines.join(&format!("{newline}{}", " ".repeat(marker.len()))));
    let splice = match list(&text, name) {
        None => Splice::insert(
            text.len(),
            format!(
                "{}{name}:{newline}{}",
                if text.is_empty() || text.ends_with('\n') { "" } else { newline },
                item("  - ")
            ),
        ),
        Some((key, items)) => match items.first() {
            Some(first) => first_key(&text, first)
                .map(|(at, marker)| Splice::insert(at - marker.len(), item(marker)))
                .ok_or_else(by_hand)?,
            None => Splice::new(key.end..text.whole_lines(&key).end, format!(":{newline}{}", item("  - "))),
        },
    };
    Ok(splice::apply(&text, vec![splice]))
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
