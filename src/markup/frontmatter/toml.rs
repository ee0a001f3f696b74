//! Reads TOML: the keys of frontmatter, or a whole file of settings.

use serde_json::Value as Json;
use toml_edit::{Document, Item, Table, TableLike, Value};

use super::{Key, Shape};
use crate::base::Span;
use crate::yaml::{self, Cause, Problem};

/// Zola and Hugo have a page's own keys go in these tables.
const TABLES_OF_KEYS: [&str; 3] = ["extra", "params", "taxonomies"];

pub fn keys(text: &str, inside: Span) -> Result<Vec<Key>, Problem> {
    yaml::refuse_if_large(&inside)?;
    let source = TomlSource { text, inside };
    let document = Document::parse(&text[source.inside.clone()]).map_err(|error| Problem {
        message: error.message().to_owned(),
        span: source.place(error.span()),
        cause: Cause::NotToml,
    })?;
    let root = document.as_table();
    let mut keys: Vec<Key> = source.keys_in(root).collect();
    for name in TABLES_OF_KEYS {
        if let Some(table) = root.get(name).and_then(|item| item.as_table()) {
            keys.extend(source.keys_in(table).filter(|key| !root.contains_key(&key.name)));
        }
    }
    for (name, item) in root.iter().filter(|(name, _)| !TABLES_OF_KEYS.contains(name)) {
        keys.extend(root.key(name).zip(item.as_table()).map(|(key, table)| source.table(key, table)));
    }
    keys.sort_by_key(|key| key.span.start);
    Ok(keys)
}

/// The tables, lists, strings and booleans of a file. Any other value is null.
pub fn as_json(text: &str) -> Option<Json> {
    Some(item_as_json(Document::parse(text).ok()?.as_item()))
}

fn item_as_json(item: &Item) -> Json {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, value)| (key, item_as_json(value))).collect();
    }
    if item.is_array() || item.is_array_of_tables() {
        return (0_usize..).map_while(|at| item.get(at)).map(item_as_json).collect();
    }
    item.as_str().map(Json::from).or(item.as_bool().map(Json::from)).unwrap_or_default()
}

fn is_collection(value: &Value) -> bool {
    value.is_array() || value.is_inline_table()
}

struct TomlSource<'a> {
    text: &'a str,
    inside: Span,
}

impl TomlSource<'_> {
    /// A span of the parser's, as a span of the file.
    fn place(&self, span: Option<Span>) -> Span {
        let span = span.unwrap_or_default();
        let offset = |at: usize| self.text.floor_char_boundary((self.inside.start + at).min(self.inside.end));
        offset(span.start)..offset(span.end)
    }

    fn keys_in(&self, table: &dyn TableLike) -> impl Iterator<Item = Key> {
        table.iter().filter_map(|(name, item)| Some(self.key(table.key(name)?, item.as_value()?)))
    }

    fn key(&self, key: &toml_edit::Key, value: &Value) -> Key {
        let (shape, items) = match value {
            Value::Array(values) => (Shape::List, values.iter().filter_map(|value| self.scalar(value)).collect()),
            Value::InlineTable(_) => (Shape::Map, Vec::new()),
            _ => (Shape::Scalar, self.scalar(value).into_iter().collect()),
        };
        let (span, value_span) = (self.unquoted(key.span()), self.unquoted(value.span()));
        let is_nested = value.as_array().is_some_and(|values| values.iter().any(is_collection));
        let children = value.as_inline_table().map_or(Vec::new(), |table| self.keys_in(table).collect());
        Key { name: key.get().to_owned(), span, value_span, shape, is_nested, items, children, ..Key::default() }
    }

    fn table(&self, key: &toml_edit::Key, table: &Table) -> Key {
        let span = self.unquoted(key.span());
        let tables = table.iter().filter_map(|(name, item)| Some(self.table(table.key(name)?, item.as_table()?)));
        let children = self.keys_in(table).chain(tables).collect();
        let (name, value_span) = (key.get().to_owned(), span.end..span.end);
        Key { name, span, value_span, shape: Shape::Map, children, ..Key::default() }
    }

    /// A scalar's text, and its span if it is written verbatim. Numbers and dates keep their spelling.
    fn scalar(&self, value: &Value) -> Option<(String, Option<Span>)> {
        if is_collection(value) {
            return None;
        }
        let span = self.unquoted(value.span());
        let written = &self.text[span.clone()];
        let read = value.as_str().unwrap_or(written);
        Some((read.to_owned(), (read == written).then_some(span)))
    }

    fn unquoted(&self, span: Option<Span>) -> Span {
        let span = self.place(span);
        let written = &self.text[span.clone()];
        let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| written.starts_with(quotes));
        let length = quotes.map_or(0, str::len);
        span.start + length..span.end - length
    }
}
