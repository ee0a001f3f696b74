//! YAML with byte spans. The only user of serde_yaml.
//!
//! serde_yaml has no spans, but it lends plain scalars as slices of the input, and a slice's address
//! gives its offset. Numbers, booleans and nulls are lent only when asked for as strings, so a document
//! that has any is read a second time, guided by the shape that the first pass found.

mod problem;
mod shortcut;

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use crate::base::phrasing::excerpt;
use crate::base::{Span, Text};

pub use problem::{Cause, Problem};

pub const MAX_BYTES: usize = 64 << 10;
pub const MAX_NODES: usize = 10_000;
const MAX_DEPTH: usize = 128;
/// Aliases can repeat a long scalar, so text counts against the node budget too.
const BYTES_PER_NODE: usize = 256;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    pub value: Value,
    /// Where a scalar is written. Absent for collections, and for scalars with escapes or several lines.
    pub span: Option<Span>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Null,
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list. Any other node has none.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The keys and values of a mapping. Any other node has none.
    pub fn entries(&self) -> &[(Node, Node)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn entry(&self, name: &str) -> Option<&(Node, Node)> {
        self.entries().iter().find(|(key, _)| key.text() == Some(name))
    }

    pub fn get(&self, name: &str) -> Option<&Node> {
        self.entry(name).map(|(_, value)| value)
    }

    fn repeated_key(&self) -> Option<&Node> {
        let mut seen: foldhash::HashSet<&str> = foldhash::HashSet::default();
        let mut keys = self.entries().iter().map(|(key, _)| key);
        let repeated = keys.find(|key| key.text().is_some_and(|text| text != "<<" && !seen.insert(text)));
        let mut children = self.items().iter().chain(self.entries().iter().map(|(_, value)| value));
        repeated.or_else(|| children.find_map(Node::repeated_key))
    }
}

/// Parses `text[span]`. Spans in the result are offsets into `text`.
pub fn parse(text: &str, span: Span) -> Result<Node, Problem> {
    refuse_if_large(&span)?;
    if let Some(node) = shortcut::plain_mapping(text, span.clone()) {
        return Ok(node);
    }
    if bracket_depth(&text[span.clone()]) > MAX_DEPTH {
        return Err(over_limit(format!("it nests deeper than the limit of {MAX_DEPTH} levels"), &span));
    }
    parse_fully(text, span)
}

/// Parses a whole file, for where it does not matter why that fails.
pub fn root(text: &Text) -> Option<Node> {
    parse(text, text.start()..text.len()).ok()
}

pub fn refuse_if_large(source: &Span) -> Result<(), Problem> {
    if source.len() > MAX_BYTES {
        return Err(over_limit(format!("it is larger than the limit of {} KiB", MAX_BYTES >> 10), source));
    }
    Ok(())
}

fn over_limit(message: String, source: &Span) -> Problem {
    Problem { message, span: source.start..source.start, cause: Cause::OverLimit }
}

fn parse_fully(text: &str, span: Span) -> Result<Node, Problem> {
    let source = &text[span.clone()];
    let pass = Pass { text, budget: Cell::new(MAX_NODES), met_typed_scalar: Cell::new(false) };
    let read = |shape: Option<&Node>| {
        pass.budget.set(MAX_NODES);
        let result = Seed { pass: &pass, shape }.deserialize(serde_yaml::Deserializer::from_str(source));
        result.map_err(|error| Problem::of(&error, text, &span))
    };
    let mut node = read(None)?;
    if pass.met_typed_scalar.get() {
        node = read(Some(&node))?;
    }
    match node.repeated_key() {
        Some(key) => Err(Problem {
            message: format!("the key `{}` is given twice", excerpt(key.text().unwrap_or_default())),
            span: key.span.clone().unwrap_or(span.start..span.start),
            cause: Cause::RepeatedKey,
        }),
        None => Ok(node),
    }
}

/// Deserializes `text[span]`, under the same limits as [`parse`]. An empty document is the default.
pub fn typed<T: DeserializeOwned + Default>(text: &str, span: Span) -> Result<T, Problem> {
    match parse(text, span.clone())?.value {
        Value::Null => Ok(T::default()),
        _ => serde_yaml::from_str(&text[span.clone()]).map_err(|error| Problem::of(&error, text, &span)),
    }
}

/// `text` as a YAML scalar, quoted only where YAML would read it as something else.
pub fn scalar(text: &str) -> String {
    match serde_yaml::from_str(text) {
        Ok(serde_yaml::Value::String(read)) if read == text && !is_typed_in_yaml_1_1(text) => read,
        _ => serde_json::Value::from(text).to_string(),
    }
}

/// PyYAML and Ruby read YAML 1.1, in which `no` is false, `0024` is 20 and `1:30` is 90. A date is meant as one.
fn is_typed_in_yaml_1_1(text: &str) -> bool {
    let digits = text.trim_start_matches(['+', '-']);
    ["y", "n", "yes", "no", "on", "off", "=", "<<"].iter().any(|word| word.eq_ignore_ascii_case(text))
        || digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.chars().all(|c| c.is_ascii_digit() || "_:,.".contains(c))
            && digits.matches('.').count() <= 1
}

pub fn is_padded_number(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The YAML scanner is quadratic in open brackets, so depth is refused before it runs.
fn bracket_depth(source: &str) -> usize {
    let depths = source.bytes().scan(0usize, |depth, byte| {
        match byte {
            b'[' | b'{' => *depth += 1,
            b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

struct Pass<'a> {
    text: &'a str,
    budget: Cell<usize>,
    met_typed_scalar: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    pass: &'a Pass<'a>,
    /// What the first pass found here.
    shape: Option<&'a Node>,
}

impl Seed<'_> {
    fn spend<E: de::Error>(self, nodes: usize) -> Result<(), E> {
        let left = self.pass.budget.get().checked_sub(nodes);
        self.pass.budget.set(left.ok_or_else(|| E::custom(format!("it expands past the limit of {MAX_NODES} nodes")))?);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        self.spend(1)?;
        match self.shape.map(|shape| &shape.value) {
            Some(Value::Scalar(_)) => deserializer.deserialize_str(self),
            _ => deserializer.deserialize_any(self),
        }
    }
}

/// Visits numbers and booleans. Their spelling is left empty, for the second pass to read.
macro_rules! typed_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, _: $type) -> Result<Node, E> {
            self.pass.met_typed_scalar.set(true);
            Ok(Node { value: Value::Scalar(String::new()), span: None })
        }
    )*};
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any YAML value")
    }

    typed_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node { value: Value::Null, span: None })
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.spend(text.len() / BYTES_PER_NODE)?;
        Ok(Node { value: Value::Scalar(text.to_owned()), span: None })
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node, E> {
        let start = text.as_ptr().addr().checked_sub(self.pass.text.as_ptr().addr());
        let span = start.map(|start| start..start + text.len()).filter(|span| span.end <= self.pass.text.len());
        Ok(Node { span, ..self.visit_str(text)? })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let shapes = self.shape.map_or(&[][..], Node::items);
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(Seed { shape: shapes.get(items.len()), ..self })? {
            items.push(item);
        }
        Ok(Node { value: Value::List(items), span: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let shapes = self.shape.map_or(&[][..], Node::entries);
        let mut entries = Vec::new();
        loop {
            let (key, value) = shapes.get(entries.len()).map(|(key, value)| (key, value)).unzip();
            match access.next_entry_seed(Seed { shape: key, ..self }, Seed { shape: value, ..self })? {
                Some(entry) => entries.push(entry),
                None => return Ok(Node { value: Value::Map(entries), span: None }),
            }
        }
    }

    /// A custom tag, as in `!env HOME`, is dropped and its value kept.
    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Node, A::Error> {
        access.variant::<de::IgnoredAny>()?.1.newtype_variant_seed(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalars_keep_their_spelling_and_place() {
        let text = "é\na: 1.10\nb: [0012, 'x', !t true]\n";
        let Value::Map(entries) = parse(text, 3..text.len()).unwrap().value else { panic!() };
        let Value::List(items) = &entries[1].1.value else { panic!() };
        let nodes = std::iter::once(&entries[0].1).chain(items);
        let spelled: Vec<_> = nodes.map(|node| &text[node.span.clone().unwrap()]).collect();
        assert_eq!(spelled, ["1.10", "0012", "x", "true"]);
    }

    #[test]
    fn limits_are_refusals() {
        let wide = format!("a: &a [{}]\nb: [{}]\n", ["x"; 2000].join(","), ["*a"; 2000].join(","));
        for text in [wide, "[".repeat(60_000), "a".repeat(70_000)] {
            assert!(parse(&text, 0..text.len()).unwrap_err().message.contains("limit"));
        }
    }

    #[test]
    fn scalar_quotes_only_when_needed() {
        assert_eq!(scalar("plain words"), "plain words");
        assert_eq!(scalar("a: b"), "\"a: b\"");
        assert_eq!(scalar("12"), "\"12\"");
    }
}
