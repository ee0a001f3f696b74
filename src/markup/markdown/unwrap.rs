//! Joins the lines of wrapped paragraphs before they are parsed, since the parser's cost is mostly per line.
//!
//! A line end is swapped for a space, so every span still fits the source, and the words are taken from there.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr3, memchr3_iter};

/// `source`, with a space for each line end that Markdown reads as no more than that.
pub fn unwrapped(source: &str) -> Cow<'_, str> {
    let bytes = source.as_bytes();
    // In a footnote's label, a line end is no space. The other two end lines too.
    if memchr3(b'^', b'\r', b'\x0b', bytes).is_some() {
        return Cow::Borrowed(source);
    }
    let mut signs_of_tables_and_html = memchr3_iter(b'|', b'<', b'>', bytes).peekable();
    let mut joined = String::new();
    let mut previous = LineKind::Blank;
    let mut start = 0;
    for end in memchr_iter(b'\n', bytes) {
        let line = &bytes[start..end];
        let has_sign = std::iter::from_fn(|| signs_of_tables_and_html.next_if(|at| *at < end)).count() > 0;
        let is_prose = previous != LineKind::Other && !has_sign && is_prose(line);
        if is_prose && previous == LineKind::Prose {
            joined.reserve(source.len() - joined.len());
            joined.push_str(&source[joined.len()..start - 1]);
            joined.push(' ');
        }
        previous = match line {
            [] => LineKind::Blank,
            _ if is_prose => LineKind::Prose,
            _ => LineKind::Other,
        };
        start = end + 1;
    }
    if joined.is_empty() {
        return Cow::Borrowed(source);
    }
    joined.push_str(&source[joined.len()..]);
    Cow::Owned(joined)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Blank,
    /// It opens a paragraph, or follows such lines only. After anything else it might be a row or a link's definition.
    Prose,
    Other,
}

/// Whether the line opens no block, and ends in no hard break.
fn is_prose(line: &[u8]) -> bool {
    let [first, .., last] = line else { return false };
    first.is_ascii_alphabetic() && !last.is_ascii_whitespace() && *last != b'\\'
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::super::read::read;
    use super::*;

    #[rustfmt::skip]
    const LINES: [&str; 46] = [
        "", "", "", "", "", "", "Plain words.", "Plain words.", "more of them", "more of them", "é", "a  ", "a\\", "a\r", "a\rb",
        "a `code", "b` *c", "d* **e", "f** ~~g", "h~~ &amp; \\*", "a [link", "label] and [it](", "x.md) [", "to](y.md \"a",
        "title\")", "a [^note", "a [^", "b]", "[^note b]: x", "[link label]: z.md", "[a]:", "a | b", "-|-", "|-|", "===", "---",
        "```", "    code", "- item", "1. item", "> quote", "# Heading", "<!--", "a -->", "<pre>", "a <b",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 10_000, ..crate::testing::seeded() })]

        #[test]
        fn the_body_is_the_same_either_way(lines in prop::collection::vec(select(&LINES[..]), 0..12)) {
            let text = format!("\nA start\n{}\n", lines.join("\n"));
            let body = |source: &str| format!("{:?}", read(&text, 0, source));
            prop_assert_eq!(body(&unwrapped(&text)), body(&text));
        }
    }

    #[test]
    fn only_the_lines_of_a_paragraph_are_joined() {
        assert_eq!(unwrapped("# A\n\nOne\ntwo\nthree\n- four\nfive\n"), "# A\n\nOne two three\n- four\nfive\n");
    }
}
