//! Edits the keys of frontmatter, in YAML or in TOML.

use crate::base::text::lines_from;
use crate::base::{Span, Splice, Text};
use crate::markup::{Frontmatter, Key, Shape};
use crate::yaml;

/// New frontmatter. Each value is YAML already.
pub fn block<'a>(keys: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let lines: String = keys.into_iter().map(|(name, value)| format!("{name}: {value}\n")).collect();
    format!("---\n{lines}---")
}

/// A list on one line, which YAML and TOML write alike.
pub fn list(item: &str) -> String {
    format!("[{item}]")
}

/// A list of one text, whatever characters it has.
pub fn list_of_text(text: &str) -> String {
    list(&serde_json::Value::from(text).to_string())
}

impl Frontmatter {
    /// Adds a key at the end. `None` for TOML, where a key at the end could fall into a table.
    pub fn add_key(&self, text: &Text, name: &str, value: &str) -> Option<Splice> {
        (!self.is_toml).then(|| Splice::insert(self.end_of_keys, format!("{name}: {value}{}", text.newline())))
    }

    /// Replaces all that follows the key at `name`, through the line on which its `old` value ends.
    pub fn set_key(&self, text: &Text, name: &Span, old: &Span, value: &str) -> Splice {
        let written = match self.is_toml {
            false => format!(": {value}"),
            true if value.starts_with(['"', '[']) => format!(" = {value}"),
            true => format!(" = \"{value}\""),
        };
        Splice::new(name.end..text.line_at(old.end.max(name.end)).end, written)
    }

    /// Quotes each bare number with a leading zero that the same key did not have in `old`.
    pub fn quote_new_numbers(&self, text: &str, old: Option<&Frontmatter>) -> Vec<Splice> {
        let mut splices = Vec::new();
        for key in self.keys.iter().filter(|_| !self.is_toml && self.problem.is_none()) {
            let earlier = old.iter().flat_map(|old| &old.keys).find(|old| old.name == key.name);
            for (value, span) in &key.items {
                let is_new = earlier.is_none_or(|earlier| earlier.items.iter().all(|(old, _)| old != value));
                let Some(span) = span.clone().filter(|_| is_new && yaml::is_padded_number(value)) else { continue };
                if !text[..span.start].ends_with(['"', '\'']) {
                    splices.push(Splice::new(span, yaml::scalar(value)));
                }
            }
        }
        splices
    }

    /// The lines that are only a comment.
    pub fn comment_lines(&self, text: &Text) -> Vec<Span> {
        let lines = lines_from(&text[..self.end_of_keys], self.span.start);
        lines.filter(|(_, line)| line.starts_with('#')).map(|(at, _)| text.whole_lines(&(at..at))).collect()
    }
}

impl Key {
    /// The value with its quotes, if it has any.
    pub fn quoted_span(&self, text: &str) -> Span {
        let quotes = usize::from(text[..self.value_span.start].ends_with(['"', '\'']));
        self.value_span.start - quotes..self.value_span.end + quotes
    }

    /// Whether the value would still be one item if it stood between brackets.
    pub fn is_one_item(&self, text: &str) -> bool {
        let span = self.quoted_span(text);
        let Some(written) = text.get(span.clone()) else { return false };
        let is_quoted = span != self.value_span;
        self.shape == Shape::Scalar
            && !written.contains(['\n', ','])
            && (is_quoted || !written.contains(['[', ']', '{', '}', '#', ':']))
    }

    /// Adds an item, however the value is written. A value that `is_vacant`, such as `N/A`, gives way to it.
    pub fn add_item(&self, text: &Text, item: &str, is_vacant: bool) -> Option<Splice> {
        let (span, quoted) = (self.value_span.clone(), self.quoted_span(text));
        let written = &text[span.clone()];
        match self.shape {
            Shape::List if written.starts_with('[') => {
                let comma = if self.items.is_empty() { "" } else { ", " };
                Some(Splice::insert(span.start + 1, format!("{item}{comma}")))
            }
            Shape::List => {
                let indent = &text[text.line_at(span.start).start..span.start];
                Some(Splice::insert(text.line_at(span.end).end, format!("{}{indent}- {item}", text.newline())))
            }
            _ if is_vacant => {
                let gap = if quoted.is_empty() { " " } else { "" };
                Some(Splice::new(quoted, format!("{gap}[{item}]")).replacing(&self.text()))
            }
            Shape::Scalar if quoted != span || !written.contains(['[', '\n']) => {
                Some(Splice::new(quoted.clone(), format!("[{}, {item}]", text.get(quoted)?)))
            }
            _ => None,
        }
    }
}

/// Whether a value opens with the marker of a YAML block, which is no part of its text.
pub fn is_block_scalar(written: &str) -> bool {
    written.starts_with(['>', '|'])
}
