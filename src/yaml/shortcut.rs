//! Reads a few lines of `key: plain words` or `key: [a, "b"]`, as most frontmatter is, without starting the YAML parser.

use super::{Node, Value};
use crate::base::Span;
use crate::base::text::lines_from;

const MAX_KEYS: usize = 16;
/// A longer key is none to YAML, and a longer list could pass the limit on nodes.
const MAX_LINE_BYTES: usize = 1000;

/// Exactly what the parser would give, or nothing.
pub fn plain_mapping(text: &str, within: Span) -> Option<Node> {
    let mut entries: Vec<(Node, Node)> = Vec::new();
    for (at, line) in lines_from(&text[..within.end], within.start) {
        if line.len() > MAX_LINE_BYTES || !is_printable(line) {
            return None;
        }
        if line.starts_with('#') {
            continue;
        }
        let colon = line.bytes().position(|byte| byte == b':')?;
        let (key, value) = (&line[..colon], line[colon..].strip_prefix(": ")?);
        if entries.len() == MAX_KEYS || entries.iter().any(|(known, _)| known.text() == Some(key)) {
            return None;
        }
        let value_at = at + line.len() - value.len();
        let value = scalar(value, value_at).or_else(|| commented(value, value_at)).or_else(|| list(value, value_at))?;
        entries.push((plain_scalar(key, at)?, value));
    }
    (!entries.is_empty()).then_some(Node { value: Value::Map(entries), span: None })
}

/// Whether YAML takes each character as it is, and none for a line end.
fn is_printable(line: &str) -> bool {
    line.chars().all(|c| matches!(c, ' '..='~' | '¡'..='…' | '‰'..='\u{d7ff}'))
}

fn list(text: &str, at: usize) -> Option<Node> {
    let inside = text.strip_prefix('[')?.strip_suffix(']')?;
    if inside.contains(['[', ']', '{', '}', '?', ':']) {
        return None;
    }
    let (mut items, mut end) = (Vec::new(), at);
    for item in inside.split(',') {
        end += 1 + item.len();
        let item = item.trim_start_matches(' ');
        items.push(scalar(item, end - item.len())?);
    }
    Some(Node { value: Value::List(items), span: None })
}

fn commented(text: &str, at: usize) -> Option<Node> {
    plain_scalar(text.split_once(" #")?.0.trim_end_matches(' '), at)
}

fn scalar(text: &str, at: usize) -> Option<Node> {
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) => (!quoted.is_empty() && !quoted.contains(['"', '\\'])).then(|| node(quoted, at + 1)),
        None => plain_scalar(text, at),
    }
}

/// Inside a plain value, only a `:` before a space and a `#` after one mean anything to YAML.
fn plain_scalar(text: &str, at: usize) -> Option<Node> {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && !text.ends_with([' ', ':'])
        && !text.as_bytes().windows(2).any(|pair| pair == b": " || pair == b" #")
        && !text.eq_ignore_ascii_case("null");
    is_plain.then(|| node(text, at))
}

fn node(text: &str, at: usize) -> Node {
    Node { value: Value::Scalar(text.to_owned()), span: Some(at..at + text.len()) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Words that YAML gives a type, plain words, and now and then a character that means something to YAML.
    fn scalar() -> impl Strategy<Value = String> {
        prop_oneof![
            4 => "null|Null|NULL|true|no|0x1|0o7|007|1e3|1_0|1\\.10|2024-05-01|[0-9]{40}",
            12 => "[a-cA0-2]([ab01 .,/()_-]{0,6}[a1.)])?",
            4 => "a[ -~é—]{0,4}",
            4 => "\\[[ab1\"]( ?[ab1, ?*'\"#:-]){0,4}\\]",
            4 => "[\"a#][a :#\"\\\\…\u{2028}\u{85}\u{a0}]{0,4}[\"a]",
            1 => "[ -~\té]{0,4}",
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 10_000, ..crate::testing::seeded() })]

        #[test]
        fn the_whole_result_is_the_parsers(lines in prop::collection::vec((scalar(), scalar(), "\r?\n"), 1..5)) {
            let keys: String = lines.iter().map(|(key, value, end)| format!("{key}: {value}{end}")).collect();
            let text = format!("---\n{keys}---\n");
            let within = 4..4 + keys.len();
            if let Some(node) = plain_mapping(&text, within.clone()) {
                prop_assert_eq!(Ok(node), crate::yaml::parse_fully(&text, within));
            }
        }
    }

    #[test]
    fn usual_frontmatter_takes_the_shortcut() {
        let text = "status: accepted\ndate: 2024-05-01\n";
        assert_eq!(plain_mapping(text, 0..text.len()), Some(crate::yaml::parse_fully(text, 0..text.len()).unwrap()));
    }
}
