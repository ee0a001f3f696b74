//! Splits off and parses the block of keys at the top of a file.

use crate::base::text::lines_from;
use crate::base::{Span, Text, span};
use crate::yaml::{self, Node, Problem, Value};

#[derive(Debug)]
pub struct Frontmatter {
    /// From the opening fence through the closing one and its line end.
    pub span: Span,
    /// Where the closing fence starts, which is where a new key goes.
    pub end_of_keys: usize,
    pub keys: Vec<Key>,
    pub problem: Option<Problem>,
    pub is_toml: bool,
}

#[derive(Debug)]
pub struct Key {
    pub name: String,
    pub span: Span,
    /// The value as written, without quotes if it is one scalar. Empty, after the colon, if there is none.
    pub value_span: Span,
    pub shape: Shape,
    /// The scalar, or the scalars of a list, each with its span where it is written verbatim.
    pub items: Vec<(String, Option<Span>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Empty,
    Scalar,
    List,
    Map,
}

impl Frontmatter {
    pub fn read(text: &Text) -> Option<Frontmatter> {
        let (start, fence) = opening(text)?;
        let mut lines = lines_from(text, start).skip(1).peekable();
        let first = lines.peek().map_or(text.len(), |(at, _)| *at);
        // Below a comment or a blank line, `---` is as likely to be a rule.
        if start > text.start() && lines.peek().is_none_or(|(_, line)| key_line(line, ':').is_none()) {
            return None;
        }
        // A rule above the title, with the first section before any key.
        let mut content = lines_from(text, first).map(|(_, line)| line).filter(|line| !line.trim().is_empty());
        if content.next().is_some_and(|line| line.starts_with("# "))
            && content.take_while(|line| line.trim_end() != fence).any(|line| line.starts_with("## "))
        {
            return None;
        }
        let is_toml = fence == "+++";
        let closing = lines.find(|(_, line)| line.trim_end() == fence || line.trim_end() == "...");
        let Some((end_of_keys, _)) = closing else {
            let problem =
                Problem { message: format!("it is never closed by a `{fence}` line"), span: start..start + 3 };
            let end = lines_from(text, first).find(|(_, line)| line.trim().is_empty()).map_or(text.len(), |(at, _)| at);
            let keys = keys_by_line(text, first..end, ':');
            return Some(Frontmatter { span: start..end, end_of_keys: end, keys, problem: Some(problem), is_toml });
        };
        let inside = first..end_of_keys;
        let parsed = match is_toml {
            true => Ok(keys_by_line(text, inside.clone(), '=')),
            false => yaml::parse(text, inside.clone()).and_then(|node| keys_of(text, node, &inside)),
        };
        let (keys, problem) = match parsed {
            Ok(keys) => (keys, None),
            Err(problem) => (keys_by_line(text, inside, ':'), Some(problem)),
        };
        let end = text[end_of_keys..].find('\n').map_or(text.len(), |at| end_of_keys + at + 1);
        Some(Frontmatter { span: start..end, end_of_keys, keys, problem, is_toml })
    }
}

/// The opening fence, which blank lines and comments may stand above.
fn opening(text: &Text) -> Option<(usize, &'static str)> {
    let mut rest = text[text.start()..].trim_start();
    while let Some(comment) = rest.strip_prefix("<!--") {
        rest = comment.split_once("-->")?.1.trim_start();
    }
    let line = rest.lines().next()?.trim_end();
    ["---", "+++"].into_iter().find(|fence| line == *fence).map(|fence| (text.len() - rest.len(), fence))
}

fn keys_of(text: &str, root: Node, inside: &Span) -> Result<Vec<Key>, Problem> {
    let entries = match root.value {
        Value::Map(entries) => entries,
        Value::Null => Vec::new(),
        _ => {
            return Err(Problem {
                message: "it is not a mapping of keys to values".to_owned(),
                span: span::trim(text, inside.clone()),
            });
        }
    };
    let mut limit = inside.end;
    let mut keys = Vec::with_capacity(entries.len());
    for (key, value) in entries.into_iter().rev() {
        let Value::Scalar(name) = key.value else { continue };
        let span = key.span.filter(|span| span.end <= limit).unwrap_or(inside.start..inside.start);
        let written = || written_value(text, span.end..limit);
        let value_span = value.span.clone().filter(|value| value.start >= span.end).unwrap_or_else(written);
        let (shape, items) = match value.value {
            Value::Null => (Shape::Empty, Vec::new()),
            Value::Scalar(scalar) => (Shape::Scalar, vec![(scalar, value.span)]),
            Value::List(items) => {
                (Shape::List, items.into_iter().filter_map(|item| Some((item.text()?.to_owned(), item.span))).collect())
            }
            // A template's `{ accepted }` is a mapping to YAML, and a word in braces to its writer.
            Value::Map(_) if text[value_span.clone()].starts_with('{') => {
                (Shape::Map, vec![(text[value_span.clone()].to_owned(), Some(value_span.clone()))])
            }
            Value::Map(_) => (Shape::Map, Vec::new()),
        };
        if !span.is_empty() {
            limit = text[..span.start].trim_end_matches(['"', '\'']).len().max(inside.start);
        }
        keys.push(Key { name, span, value_span, shape, items });
    }
    keys.reverse();
    Ok(keys)
}

/// What stands between a key's colon and the next key, without trailing comments.
fn written_value(text: &str, after_key: Span) -> Span {
    let start = text[after_key.clone()].find(':').map_or(after_key.start, |colon| after_key.start + colon + 1);
    let lines = lines_from(&text[..after_key.end], start).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let ends = lines
        .map(|(at, line)| (at, line.split(" #").next().unwrap_or("").trim_end()))
        .filter(|(_, line)| !line.is_empty());
    ends.last().map_or(start..start, |(at, line)| span::trim(text, start..at + line.len()))
}

fn key_line(line: &str, separator: char) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(separator)?;
    let is_key = key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
    is_key.then_some((key.trim_end(), value))
}

/// Top-level `key: value` lines, for TOML and for YAML that does not parse.
fn keys_by_line(text: &str, inside: Span, separator: char) -> Vec<Key> {
    let key = |(at, line): (usize, &str)| {
        let (name, value) = key_line(line, separator)?;
        let mut span = span::trim(text, at + line.len() - value.len()..at + line.len());
        let written = &text[span.clone()];
        let shape = if written.is_empty() {
            Shape::Empty
        } else if written.starts_with('[') {
            Shape::List
        } else {
            Shape::Scalar
        };
        if let Some(quote) = written.chars().next().filter(|c| "\"'".contains(*c)) {
            span = span.start + 1..written[1..].find(quote).map_or(span.end, |end| span.start + 1 + end);
        }
        let items = vec![(text[span.clone()].to_owned(), Some(span.clone()))];
        Some(Key { name: name.to_owned(), span: at..at + name.len(), value_span: span, shape, items })
    };
    lines_from(&text[..inside.end], inside.start).filter_map(key).take(yaml::MAX_NODES).collect()
}
