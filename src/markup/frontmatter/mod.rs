//! Splits off and parses the block of keys at the top of a file.

mod toml;
mod yaml;

use super::Read;
use crate::base::text::lines_from;
use crate::base::{Span, Text, span};
use crate::yaml::{Cause, MAX_NODES, Problem};

pub use toml::as_json as toml_as_json;

const YAML_FENCE: &str = "---";
const TOML_FENCE: &str = "+++";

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

#[derive(Debug, Default)]
pub struct Key {
    pub name: String,
    pub span: Span,
    /// The value as written, without quotes if it is one scalar. Empty, after the colon, if there is none.
    pub value_span: Span,
    pub shape: Shape,
    /// Whether it is a list with a list or a mapping among its items.
    pub is_nested: bool,
    /// Whether it is a list with a null among its items, such as a bare `-`.
    pub has_empty_item: bool,
    /// The scalar, or the scalars of a list, each with its span where it is written verbatim.
    pub items: Vec<(String, Option<Span>)>,
    /// The keys of its mapping, or of the mappings in its list.
    pub children: Vec<Key>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Empty,
    Scalar,
    List,
    Map,
}

impl Key {
    /// Its scalars, parted by commas.
    pub fn text(&self) -> String {
        self.items.iter().map(|(value, _)| value.trim()).collect::<Vec<_>>().join(", ")
    }
}

impl Frontmatter {
    /// The keys below the top level, each with its dotted name.
    pub fn nested(&self) -> Vec<(String, &Key)> {
        fn gather<'a>(name: &str, parent: &'a Key, found: &mut Vec<(String, &'a Key)>) {
            for key in &parent.children {
                let name = format!("{name}.{}", key.name);
                found.push((name.clone(), key));
                gather(&name, key, found);
            }
        }
        let mut found = Vec::new();
        self.keys.iter().for_each(|key| gather(&key.name, key, &mut found));
        found
    }

    /// The frontmatter that `text` opens with. `syntax` is that of the body, whose comments may stand above the frontmatter.
    pub fn read(text: &Text, syntax: &dyn Read) -> Option<Frontmatter> {
        let start = after_comments(text, syntax);
        let mut lines = lines_from(text, start).peekable();
        let fence = lines.next()?.1.trim_end();
        if fence != YAML_FENCE && fence != TOML_FENCE {
            return None;
        }
        let (first, first_line) = lines.peek().copied().unwrap_or((text.len(), ""));
        // Below a comment or a blank line, `---` is as likely to be a rule.
        if start > text.start() && key_line(first_line, ':').is_none() || fences_sections(text, first, fence, syntax) {
            return None;
        }
        let is_toml = fence == TOML_FENCE;
        let separator = if is_toml { '=' } else { ':' };
        let closing = lines.find(|(_, line)| line.trim_end() == fence || line.trim_end() == "...");
        let Some((end_of_keys, _)) = closing else {
            let message = format!("it is never closed by a `{fence}` line");
            let problem = Problem { message, span: start..start + fence.len(), cause: Cause::NeverClosed };
            let end = lines_from(text, first).find(|(_, line)| line.trim().is_empty()).map_or(text.len(), |(at, _)| at);
            let keys = keys_by_line(text, first..end, separator);
            return Some(Frontmatter { span: start..end, end_of_keys: end, keys, problem: Some(problem), is_toml });
        };
        let inside = first..end_of_keys;
        let parsed = if is_toml { toml::keys(text, inside.clone()) } else { yaml::keys(text, inside.clone()) };
        let (keys, problem) = match parsed {
            Ok(keys) => (keys, None),
            Err(problem) => (keys_by_line(text, inside, separator), Some(problem)),
        };
        let end = text[end_of_keys..].find('\n').map_or(text.len(), |at| end_of_keys + at + 1);
        Some(Frontmatter { span: start..end, end_of_keys, keys, problem, is_toml })
    }
}

/// Where the text starts, apart from blank lines and comments.
fn after_comments(text: &Text, syntax: &dyn Read) -> usize {
    let mut rest = text[text.start()..].trim_start();
    while let Some(length) = syntax.comment_length(rest) {
        rest = rest[length..].trim_start();
    }
    text.len() - rest.len()
}

/// Whether a title and a section follow the fence, which is then a rule above the title.
fn fences_sections(text: &str, first: usize, fence: &str, syntax: &dyn Read) -> bool {
    let mut content = lines_from(text, first).map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    content.next().is_some_and(|line| syntax.heading_level(line) == Some(1))
        && content.take_while(|line| line.trim_end() != fence).any(|line| syntax.heading_level(line) == Some(2))
}

fn key_line(line: &str, separator: char) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(separator)?;
    let is_key = key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
    is_key.then_some((key.trim_end(), value))
}

/// Top-level `key: value` lines, so that frontmatter that does not parse still gives a status.
fn keys_by_line(text: &str, inside: Span, separator: char) -> Vec<Key> {
    let lines = lines_from(&text[..inside.end], inside.start);
    lines.filter_map(|(at, line)| key_on_line(text, at..at + line.len(), separator)).take(MAX_NODES).collect()
}

fn key_on_line(text: &str, line: Span, separator: char) -> Option<Key> {
    let (name, value) = key_line(&text[line.clone()], separator)?;
    let mut value_span = span::trim(text, line.end - value.len()..line.end);
    let written = &text[value_span.clone()];
    let shape = match written.chars().next() {
        None => Shape::Empty,
        Some('[') => Shape::List,
        Some(quote @ ('"' | '\'')) => {
            let start = value_span.start + 1;
            value_span = start..written[1..].find(quote).map_or(value_span.end, |length| start + length);
            Shape::Scalar
        }
        Some(_) => Shape::Scalar,
    };
    let items = vec![(text[value_span.clone()].to_owned(), Some(value_span.clone()))];
    let span = line.start..line.start + name.len();
    Some(Key { name: name.to_owned(), span, value_span, shape, items, ..Key::default() })
}
