//! The keys of YAML frontmatter.

use super::{Key, Shape};
use crate::base::text::lines_from;
use crate::base::{Span, span};
use crate::yaml::{self, Cause, Node, Problem, Value};

pub fn keys(text: &str, inside: Span) -> Result<Vec<Key>, Problem> {
    match yaml::parse(text, inside.clone())?.value {
        Value::Map(entries) => Ok(keys_of(text, entries, inside)),
        Value::Null => Ok(Vec::new()),
        _ => {
            let message = "it is not a mapping of keys to values".to_owned();
            Err(Problem { message, span: span::trim(text, inside), cause: Cause::Other })
        }
    }
}

fn keys_of(text: &str, entries: Vec<(Node, Node)>, inside: Span) -> Vec<Key> {
    // A value ends where the next key starts, so the keys are taken from the last to the first.
    let mut limit = inside.end;
    let mut keys = Vec::with_capacity(entries.len());
    for (key, value) in entries.into_iter().rev() {
        let Value::Scalar(name) = key.value else { continue };
        let span = key.span.filter(|span| inside.start <= span.start && span.end <= limit);
        let span = span.unwrap_or(inside.start..inside.start);
        let written = || written_value(text, span.end..limit);
        let value_span = value.span.clone().filter(|value| value.start >= span.end).unwrap_or_else(written);
        let is_nested = value.items().iter().any(|item| matches!(item.value, Value::List(_) | Value::Map(_)));
        let has_empty_item = value.items().iter().any(|item| item.value == Value::Null);
        let children = children_of(text, &value, &value_span);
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
        keys.push(Key { name, span, value_span, shape, is_nested, has_empty_item, items, children });
    }
    keys.reverse();
    keys
}

fn children_of(text: &str, node: &Node, within: &Span) -> Vec<Key> {
    match &node.value {
        Value::Map(entries) => keys_of(text, entries.clone(), within.clone()),
        Value::List(items) => items.iter().flat_map(|item| children_of(text, item, within)).collect(),
        _ => Vec::new(),
    }
}

/// What stands between a key's colon and the next key, without trailing comments.
fn written_value(text: &str, after_key: Span) -> Span {
    let start = text[after_key.clone()].find(':').map_or(after_key.start, |colon| after_key.start + colon + 1);
    let lines = lines_from(&text[..after_key.end], start).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let uncommented = lines.map(|(at, line)| (at, line.split(" #").next().unwrap_or("").trim_end()));
    let last = uncommented.filter(|(_, line)| !line.is_empty()).last();
    last.map_or(start..start, |(at, line)| span::trim(text, start..at + line.len()))
}
