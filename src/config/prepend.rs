//! Puts items at the top of a list in the settings, in the style that the list is written in.

use serde_json::{Map, Value};

use crate::base::{Span, Splice, Text};
use crate::yaml;

const INDENT: &str = "  ";

/// A mapping's keys and values, in the order that they are written.
pub type Item = Vec<(&'static str, String)>;

/// Adds `items` to the top-level list `name`, which is made if there is none. The result is a guess from the
/// characters around the key, until [`is_faithful`] has passed it.
pub fn splice(text: &Text, name: &str, items: &[Item]) -> Option<Splice> {
    match yaml::root(text)?.entry(name) {
        Some((key, _)) => into_list(text, key.span.as_ref()?, items),
        None => Some(new_list(text, name, items)),
    }
}

/// Whether `after` reads as `before` does, but for `items` at the top of the list.
pub fn is_faithful(before: &Text, after: &Text, name: &str, items: &[Item]) -> bool {
    let read = |text: &Text| yaml::typed::<Map<String, Value>>(text, text.start()..text.len());
    let (Ok(mut expected), Ok(after)) = (read(before), read(after)) else { return false };
    let mut list: Vec<Value> = items.iter().map(|item| item.iter().cloned().collect()).collect();
    list.extend(expected.get(name).and_then(Value::as_array).into_iter().flatten().cloned());
    expected.insert(name.to_owned(), list.into());
    expected == after
}

fn new_list(text: &Text, name: &str, items: &[Item]) -> Splice {
    let newline = text.newline();
    let root = root_start(text);
    if text[root..].starts_with('{') {
        let list = flow_lines(items, INDENT, newline);
        return Splice::insert(root + 1, format!("{name}: [{list}{newline}], "));
    }
    let indent = if root < text.len() { indent_at(text, root) } else { "" };
    let list = block_lines(items, &format!("{indent}{INDENT}"), newline);
    let end = root_end(text);
    let gap = if end == text.start() || text[..end].ends_with('\n') { "" } else { newline };
    Splice::insert(end, format!("{gap}{indent}{name}:{list}{newline}"))
}

fn into_list(text: &Text, key: &Span, items: &[Item]) -> Option<Splice> {
    let newline = text.newline();
    let after_colon = key.end + text[key.end..].find(':')? + 1;
    let value = skip_comments(text, after_colon);
    let deeper = format!("{}{INDENT}", indent_at(text, key.start));
    // Right under the key, so that a comment above the first item stays with that item.
    let key_line = text.line_at(key.start);

    let is_in_braces = text[root_start(text)..].starts_with('{');
    if text[value..].starts_with("[]") && value < key_line.end && !is_in_braces {
        let comment = &text[value + 2..key_line.end];
        let list = block_lines(items, &deeper, newline);
        return Some(Splice::new(after_colon..key_line.end, format!("{comment}{list}")));
    }
    if text[value..].starts_with('[') {
        let list = flow_lines(items, &deeper, newline);
        let line_end = text.line_at(value).end;
        if skip_comments(text, value + 1) >= line_end {
            return Some(Splice::insert(line_end, list));
        }
        return Some(Splice::insert(value + 1, format!("{list}{newline}{deeper}")));
    }
    let indent = if text[value..].starts_with('-') { indent_at(text, value) } else { &deeper };
    Some(Splice::insert(key_line.end, block_lines(items, indent, newline)))
}

/// The items as `- key: value` lines, each of which starts with its line break.
fn block_lines(items: &[Item], indent: &str, newline: &str) -> String {
    let mut out = String::new();
    for item in items {
        for (at, (key, value)) in item.iter().enumerate() {
            let marker = if at == 0 { "- " } else { INDENT };
            out += &format!("{newline}{indent}{marker}{key}: {}", yaml::scalar(value));
        }
    }
    out
}

/// The items as `{key: value},` lines, each of which starts with its line break.
fn flow_lines(items: &[Item], indent: &str, newline: &str) -> String {
    let mut out = String::new();
    for item in items {
        let pairs: Vec<String> = item.iter().map(|(key, value)| format!("{key}: {}", flow_scalar(value))).collect();
        out += &format!("{newline}{indent}{{{}}},", pairs.join(", "));
    }
    out
}

fn flow_scalar(value: &str) -> String {
    if value.contains([',', '[', ']', '{', '}', '?', ':']) {
        return Value::from(value).to_string();
    }
    yaml::scalar(value)
}

/// Where the settings begin, after any comments and `---`.
fn root_start(text: &Text) -> usize {
    let first = skip_comments(text, text.start());
    if text[first..].starts_with("---") { skip_comments(text, first + 3) } else { first }
}

/// The end of the text, or the `...` that closes the document.
fn root_end(text: &Text) -> usize {
    text.find("\n...").map_or(text.len(), |at| at + 1)
}

/// The first place from `at` that is neither white space nor a comment.
fn skip_comments(text: &str, at: usize) -> usize {
    let mut rest = text[at..].trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n').map_or("", |(_, next)| next).trim_start();
    }
    text.len() - rest.len()
}

fn indent_at(text: &Text, at: usize) -> &str {
    let line = &text[text.line_at(at)];
    &line[..line.len() - line.trim_start_matches(' ').len()]
}
