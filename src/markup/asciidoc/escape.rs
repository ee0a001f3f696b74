//! Plain text as AsciiDoc that shows exactly that text.
//!
//! A backslash stays in view unless what follows would have been markup, so character references are used instead.

use super::attributes;
use super::line::{self, is_word};

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let last_marks = ['*', '_', '`', '#', '+', '^', '~'].map(|mark| (mark, text.rfind(mark)));
    for (at, c) in text.char_indices() {
        let (before, rest) = (&text[..at], &text[at + c.len_utf8()..]);
        let has_partner = last_marks.iter().any(|(mark, last)| *mark == c && last.is_some_and(|last| last > at + 1));
        let is_special = match c {
            '[' | ']' | '\\' => true,
            '^' if rest.is_empty() => true,
            '+' if rest.is_empty() && before.ends_with(' ') => true,
            '^' | '~' => has_partner,
            '*' | '_' | '`' | '#' | '+' => has_partner && (rest.starts_with(c) || opens_word(before, rest)),
            '{' => attributes::reference(&text[at..]).is_some(),
            '<' | '(' | ':' | ';' => rest.starts_with(c) && (matches!(c, '<' | '(') || ends_term(&rest[1..])),
            '&' => rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#').starts_with(';'),
            _ => false,
        };
        match c {
            // Its own reference would end in one more `;`.
            ';' if is_special => escaped.push_str(";{empty}"),
            _ if is_special || (at == 0 && opens_block(text)) => escaped.push_str(&format!("&#{:02};", u32::from(c))),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn opens_word(before: &str, rest: &str) -> bool {
    !before.ends_with(|c| is_word(c) && c != '_') && !rest.starts_with(char::is_whitespace)
}

fn ends_term(after: &str) -> bool {
    after.is_empty() || after.starts_with(line::BLANKS)
}

/// Whether the text would be no paragraph at the start of a line. A title such as `1. Use it` is left alone.
fn opens_block(text: &str) -> bool {
    line::heading(text).is_some()
        || line::delimiter(text).is_some()
        || line::is_comment(text)
        || attributes::entry(text).is_some()
        || ["* ", "- ", ". ", "> "].iter().any(|marker| text.starts_with(marker))
}
