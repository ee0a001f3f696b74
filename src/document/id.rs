//! Record numbers as they are written in names, titles and references.

use super::vocabulary::naming::RECORD_PREFIXES;
use crate::base::Span;
use crate::base::text::head;

pub const DEFAULT_PREFIX: &str = "ADR";
const MAX_DIGITS: usize = 9;
/// What may stand between a prefix and its number.
const JOINERS: &str = "-_ #\u{a0}\u{2010}\u{2011}\u{2013}";

/// What makes two ids the same: `adr-012` and `ADR-0012` have one `Id`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id {
    /// Upper case.
    pub prefix: String,
    pub number: u64,
    /// Lower case: `a` in `0007a`, `.1` in `0007.1`.
    pub suffix: String,
}

/// An id as it was written. Offsets count from the start of the text that it was read from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    /// Upper case with `-` between its words, or empty.
    pub prefix: String,
    pub number: u64,
    pub suffix: String,
    pub digits: Span,
    pub end: usize,
}

impl Written {
    /// Reads `7`, `0007a`, `0007-B`, `ADR 7`, `ADR#7` or `ODH-ADR-Operator-0007` from the start of `text`.
    pub fn read(text: &str) -> Option<Written> {
        let text = head(text, 80);
        let start = text.find(|c: char| !c.is_ascii_alphabetic() && !JOINERS.contains(c))?;
        let mut prefix = read_prefix(&text[..start])?;
        let mut digits = start..start + count_digits(&text[start..]);
        // In `ADR-2024-007` the year is part of the prefix.
        if let Some(rest) = text[digits.end..].strip_prefix('-')
            && is_year(&text[digits.clone()])
            && matches!(count_digits(rest), 3 | 4)
            && rest.starts_with('0')
        {
            prefix = format!("{}-{}", if prefix.is_empty() { DEFAULT_PREFIX } else { &prefix }, &text[digits.clone()]);
            digits = digits.end + 1..digits.end + 1 + count_digits(rest);
        }
        if digits.len() > MAX_DIGITS {
            return None;
        }
        let number = text[digits.clone()].parse().ok()?;
        let length = suffix_length(&text[digits.end..])?;
        let suffix = text[digits.end..digits.end + length].trim_start_matches('-').to_ascii_lowercase();
        Some(Written { prefix, number, suffix, end: digits.end + length, digits })
    }

    /// Whether the prefix says "decision record" by itself.
    pub fn has_record_prefix(&self) -> bool {
        self.prefix.split('-').any(|word| RECORD_PREFIXES.contains(&word))
    }

    /// `number`, padded if this id is.
    pub fn respell(&self, number: u64) -> String {
        format!("{number:0width$}", width = if self.is_padded() { self.digits.len() } else { 1 })
    }

    pub fn is_padded(&self) -> bool {
        self.digits.len() > self.number.max(1).ilog10() as usize + 1
    }

    pub fn id(&self, default_prefix: &str) -> Id {
        let prefix = if self.prefix.is_empty() { default_prefix } else { &self.prefix };
        Id { prefix: prefix.to_owned(), number: self.number, suffix: self.suffix.clone() }
    }
}

/// The prefix in all that stands before the digits: `ADR` in `adr-`, but none in `see ADR-`.
fn read_prefix(lead: &str) -> Option<String> {
    if lead.is_empty() {
        return Some(String::new());
    }
    let written = lead.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    let is_one_word = written.starts_with(|c: char| c.is_ascii_alphabetic())
        && written.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
    if !is_one_word || lead[written.len()..].chars().count() > 3 {
        return None;
    }
    // `ADRs 3 and 4`
    if written.strip_suffix('s') == Some(DEFAULT_PREFIX) {
        return Some(DEFAULT_PREFIX.to_owned());
    }
    let mut prefix = written.replace('_', "-");
    prefix.make_ascii_uppercase();
    Some(prefix)
}

/// Whether it may stand between an id and the words of a title, as the colon of `ADR-7: Use Kafka` does.
pub fn parts_id_from_title(c: char) -> bool {
    c.is_whitespace() || ".:)]-–—|·：".contains(c)
}

pub fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

pub fn is_year(digits: &str) -> bool {
    digits.len() == 4 && digits.parse().is_ok_and(|year: u32| (1990..2100).contains(&year))
}

/// The `-2` that `rest` opens with, where it follows the number of `ADR-902-2`, or the `-b` after `1204-b`.
/// Only the log can tell that from the start of a slug such as `3-tier-design`.
pub fn counter(rest: &str) -> Option<&str> {
    let token = rest.strip_prefix('-')?.split(|c: char| !c.is_alphanumeric()).next()?;
    let is_counter = matches!(token.as_bytes(), [b'a'..=b'z' | b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']);
    is_counter.then(|| &rest[..=token.len()])
}

/// The length of the suffix that follows a number. `None` where the digits run into a word, as in `3rd`.
fn suffix_length(rest: &str) -> Option<usize> {
    let ends_word = |at: usize| !rest.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    match rest.as_bytes() {
        [letter, ..] if letter.is_ascii_alphabetic() => ends_word(1).then_some(1),
        // `0007-B-x` has a suffix, and `0007-C++` is about a language.
        [b'-', b'A'..=b'Z', ..] if ends_word(2) && !rest[2..].starts_with(['+', '#', '\'']) => Some(2),
        [b'.', b'0'..=b'9', ..] => {
            let end = 1 + count_digits(&rest[1..]);
            Some(if ends_word(end) { end } else { 0 })
        }
        _ => Some(0),
    }
}
