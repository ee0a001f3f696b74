//! Reads the numbers that follow an id and share its prefix, as in `ADR-0003/0005` and `ADRs 3, 4 and 5`.

use crate::base::{Span, text};
use crate::document::id::{Written, count_digits, is_year};
use crate::document::name::Name;
use crate::document::vocabulary::prose::CONJUNCTIONS;

/// Room for a line break and the indentation after it.
const MAX_GAP: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    Slash,
    Comma,
    Conjunction,
}

/// The further numbers of the list whose `first` id ends at `end`, each with its span. After a plural, as in `ADRs 3`,
/// a number need look less like an id to belong to the list.
pub fn members(text: &str, first: &Written, is_plural: bool, mut end: usize) -> Vec<(Written, Span)> {
    let mut members = Vec::new();
    let mut last_joint = None;
    while let Some((joint, rest)) = joint(&text[end..]) {
        let Some(written) = number(rest) else { break };
        let has_same_width = written.digits.len() == first.digits.len();
        let is_alike = has_same_width && written.is_padded();
        let belongs = match joint {
            // `ADRs 3 and 5, 20 pages in all` has ended at the 5.
            Joint::Comma if last_joint == Some(Joint::Conjunction) => is_alike,
            Joint::Comma | Joint::Conjunction if !is_plural => is_alike,
            _ => has_same_width || !first.is_padded() && !written.is_padded(),
        };
        if !belongs {
            break;
        }
        let start = text.len() - rest.len();
        end = start + written.end;
        members.push((written, start..end));
        last_joint = Some(joint);
    }
    members
}

/// What joins two numbers at the start of `text`, and the text after it.
fn joint(text: &str) -> Option<(Joint, &str)> {
    if let Some(rest) = text.strip_prefix('/').or_else(|| text.strip_prefix(" / ")) {
        return Some((Joint::Slash, rest));
    }
    let after_comma = text.strip_prefix(',');
    let rest = skip_gap(after_comma.unwrap_or(text))?;
    match CONJUNCTIONS.iter().find_map(|word| skip_gap(rest.strip_prefix(word)?)) {
        Some(rest) => Some((Joint::Conjunction, rest)),
        None => after_comma.map(|_| (Joint::Comma, rest)),
    }
}

/// The text after the white space that it opens with, if there is some and it does not end the paragraph.
fn skip_gap(text: &str) -> Option<&str> {
    let length = text.bytes().take(MAX_GAP).take_while(u8::is_ascii_whitespace).count();
    (length > 0 && text[..length].matches('\n').count() <= 1).then(|| &text[length..])
}

/// The number that `text` opens with, unless it is a date, a quantity or the start of a file's name.
fn number(text: &str) -> Option<Written> {
    let digits = &text[..count_digits(text)];
    if digits.is_empty() || is_year(digits) || Name::read(text::head(text, 20)).date().is_some() {
        return None;
    }
    let written = Written::read(text)?;
    let runs_on = match text.as_bytes()[written.end..] {
        [b'%' | b'_', ..] => true,
        [b'.' | b':' | b',', next, ..] => next.is_ascii_alphanumeric(),
        [b'-', next, ..] => next.is_ascii_alphabetic(),
        _ => false,
    };
    // `2x` and `1.5` are quantities, where `0002a` is an id.
    let is_quantity = !written.suffix.is_empty() && !written.is_padded();
    (!runs_on && !is_quantity).then_some(written)
}
