//! Reads a few lines of `key: plain words` or `key: [a, b]`, as most frontmatter is, without starting the YAML parser.

use super::{Node, Value};
use crate::base::Span;
use crate::base::text::lines_from;

const MAX_KEYS: usize = 16;
const MAX_SCALAR_BYTES: usize = 250;

/// Exactly what the parser would give, or nothing.
pub fn plain_mapping(text: &str, within: Span) -> Option<Node> {
    let mut entries: Vec<(Node, Node)> = Vec::new();
    for (at, line) in lines_from(&text[..within.end], within.start) {
        let (key, value) = line.split_once(": ")?;
        if entries.len() == MAX_KEYS || entries.iter().any(|(known, _)| known.text() == Some(key)) {
            return None;
        }
        let value_at = at + line.len() - value.len();
        entries.push((plain_scalar(key, at)?, plain_scalar(value, value_at).or_else(|| plain_list(value, value_at))?));
    }
    (!entries.is_empty()).then_some(Node { value: Value::Map(entries), span: None })
}

fn plain_list(text: &str, at: usize) -> Option<Node> {
    let inside =
        text.strip_prefix('[')?.strip_suffix(']').filter(|inside| !inside.contains(['[', ']', '{', '}', '?']))?;
    let (mut items, mut at) = (Vec::new(), at + 1);
    for item in inside.split(',') {
        items.push(plain_scalar(item.trim_start_matches(' '), at + item.len() - item.trim_start_matches(' ').len())?);
        at += item.len() + 1;
    }
    Some(Node { value: Value::List(items), span: None })
}

/// Inside a value, only `:` and `#` can mean anything to YAML.
fn is_plain_character(c: char) -> bool {
    if c.is_ascii() {
        !c.is_ascii_control() && c != ':' && c != '#'
    } else {
        c.is_alphanumeric() || "—–’→".contains(c)
    }
}

fn plain_scalar(text: &str, at: usize) -> Option<Node> {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.len() < MAX_SCALAR_BYTES
        && !text.ends_with(' ')
        && text.chars().all(is_plain_character)
        && !text.eq_ignore_ascii_case("null");
    is_plain.then(|| Node { value: Value::Scalar(text.to_owned()), span: Some(at..at + text.len()) })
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
            4 => "\\[[ab1]( ?[ab1, ?*'\"-]){0,4}\\]",
            1 => "[ -~\té]{0,4}",
        ]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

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
