//! The words that records use for states, labels, relations and sections.

pub mod calendar;
mod dialect;
pub mod folders;
pub mod index;
mod keys;
mod language;
pub mod languages;
pub mod naming;
mod phrases;
pub mod prose;
mod state;
#[cfg(test)]
mod tests;
mod verb;
pub mod writing;

use std::sync::LazyLock;

use compact_str::CompactString;

use crate::base::{text, words};
use crate::markup::Key;

pub use dialect::Dialect;
pub use keys::{Label, meaning};
pub use language::Languages;
pub use languages::Language;
pub use state::State;
pub use verb::Verb;

/// How firmly a document says something. Only what is stated can be an error; an inference may excuse a finding or warn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Basis {
    /// In a place that is meant for it: a field, a key, a Status section or a column.
    Stated,
    /// Read out of prose, as the successor is in "This was replaced by ADR-9".
    Inferred,
}

// Labels and section names are folded: lower case, letters and digits only.

pub const ID_LABELS: &[&str] = &["id", "number", "num", "adr"];

/// Whether a heading's section is part of the header rather than content.
pub fn is_header_section(key: &str) -> bool {
    meaning(key).is_header_section()
}

/// Whether a folded key is one that a header gives a value for.
pub fn is_label(key: &str) -> bool {
    meaning(key).is_label()
}

#[rustfmt::skip]
const KNOWN_KEYS: &[&str] = &[
    "status", "date", "title", "tags", "deciders", "decision-makers", "consulted", "informed", "supersedes", "superseded-by",
    "amends", "amended-by", "depends-on", "implements", "extends", "related",
];
/// Honest keys that happen to lie one edit from a known one.
const LOOKALIKE_KEYS: &[&str] =
    &["data", "rate", "gate", "due", "tabs", "tasks", "stats", "relates", "superseded", "decides", "tile", "tier"];

/// The known field that a folded name misspells.
pub fn misspelt_field(key: &str) -> Option<&'static str> {
    if is_label(key) || LOOKALIKE_KEYS.contains(&key) {
        return None;
    }
    KNOWN_KEYS.iter().copied().find(|known| words::is_near_miss(key, &words::fold(known)))
}

/// The known key that `key` misspells, unless the record has that one too.
pub fn misspelt_key<'a>(key: &Key, all: &[Key], declared: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if KNOWN_KEYS.contains(&key.name.as_str()) {
        return None;
    }
    static FOLDED: LazyLock<Vec<(&str, CompactString)>> =
        LazyLock::new(|| KNOWN_KEYS.iter().map(|known| (*known, words::fold(known))).collect());
    let folded = words::fold(&key.name);
    let declared: Vec<(&str, CompactString)> = declared.map(|known| (known, words::fold(known))).collect();
    let known = || FOLDED.iter().chain(&declared);
    // `tag` for `tags` is a choice, but `statu` is a slip.
    let is_variant = |known: &str| {
        known == folded || (known != "status" && known.trim_end_matches('s') == folded.trim_end_matches('s'))
    };
    if LOOKALIKE_KEYS.contains(&folded.as_str()) || known().any(|(_, known)| is_variant(known)) {
        return None;
    }
    for (name, known) in known() {
        let is_near = known.len() > 3 && words::is_near_miss(&folded, known);
        if is_near && !all.iter().any(|other| words::fold(&other.name) == known) {
            return Some(name);
        }
    }
    None
}

/// Whole values, folded.
const NOTHING_VALUES: &[&str] =
    &["", "adrxxxx", "adrxxx", "adrnnnn", "adrnnn", "xxxx", "na", "null", "nil", "tbd", "no", "notapplicable"];
/// First words, as in `None so far`.
const NOTHING_OPENINGS: &[&str] = &["none", "nothing"];

/// Whether a value says "there is none", and perhaps more.
pub fn is_nothing(value: &str) -> bool {
    is_only_nothing(text::head(value, 40))
        || words::split(value).next().is_some_and(|first| prose::is_one_of(first, NOTHING_OPENINGS))
}

/// Whether a value says "there is none", and no more.
pub fn is_only_nothing(value: &str) -> bool {
    let folded = words::fold(value);
    NOTHING_VALUES.contains(&folded.as_str())
        || NOTHING_OPENINGS.contains(&folded.as_str())
        || meaning(&folded).is(Label::Nothing)
}

pub static AMENDMENT_WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| languages::ALL.iter().flat_map(|language| language.amendment.iter()).collect());
pub static HISTORY_WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| languages::ALL.iter().flat_map(|language| language.history.iter()).collect());

/// The fields in which a record says which code it is about.
#[rustfmt::skip]
pub const SCOPE_LABELS: &[&str] = &[
    "appliesto", "applies", "affects", "affected", "affectedfiles", "affectedpaths", "affectedcode", "affectedcomponents",
    "scope", "governs", "covers", "paths", "codepaths", "files", "globs",
];

/// The sections and fields that sum a record up, where it has no section on the decision.
pub const SUMMARY_LABELS: &[&str] =
    &["decision", "summary", "tldr", "abstract", "proposal", "resolution", "description"];

/// What a section is about, whatever it is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Context,
    Decision,
    Options,
    Rationale,
    Consequences,
    Confirmation,
    Constraints,
    Notes,
}

impl Topic {
    #[rustfmt::skip]
    const ALL: [Topic; 8] = [
        Topic::Context, Topic::Decision, Topic::Options, Topic::Rationale, Topic::Consequences, Topic::Confirmation,
        Topic::Constraints, Topic::Notes,
    ];

    pub fn of(key: &str) -> Option<Topic> {
        meaning(key).topic
    }
}

/// A heading folded, without its numbering, so that `2. Context:` equals `context`.
pub fn section_key(heading: &str) -> CompactString {
    let heading = if heading.ends_with('}') { heading.split("{#").next().unwrap_or(heading) } else { heading };
    let unnumbered = heading.trim_start_matches(|c: char| !c.is_alphabetic());
    words::fold(if unnumbered.is_empty() { heading } else { unnumbered })
}

/// Where the label of a heading such as `Status: Accepted` or `Status (Accepted)` ends and its value starts.
pub fn inline_value(heading: &str) -> Option<(usize, usize)> {
    // Searching bytes is faster. Both long dashes start with 0xE2, and the full-width colon with 0xEF.
    let at = heading.bytes().position(|byte| matches!(byte, b':' | b'(' | b'-' | 0xE2 | 0xEF))?;
    let (label, rest) = heading.split_at(at);
    let mark = rest.chars().next()?;
    // The hyphen in `Trade-offs` ends no label.
    let ends_label = matches!(mark, ':' | '：') || (label.ends_with(' ') && "(-–—".contains(mark));
    (ends_label && label.contains(char::is_alphabetic)).then_some((at, at + mark.len_utf8()))
}

/// Whether a word that starts with this letter needs no space after it, as in Chinese, Japanese and Korean.
fn is_unspaced(letter: char) -> bool {
    letter >= '\u{3000}'
}

/// A letter in lower case. Turkish pairs `i` with `İ` and `ı` with `I`, so all four are one; and `ё` is often typed `е`.
#[inline]
fn plain_letter(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        'İ' | 'ı' => 'i',
        'ё' | 'Ё' => 'е',
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

/// The length of `phrase` at the start of `text`, ignoring case, where it ends with a word.
#[inline]
pub fn match_phrase(text: &str, phrase: &str) -> Option<usize> {
    // Most calls are settled by ASCII letters, which need no decoding.
    let mut agreed = 0;
    for (found, wanted) in text.bytes().zip(phrase.bytes()) {
        if !found.is_ascii() || !wanted.is_ascii_lowercase() {
            break;
        }
        if found.to_ascii_lowercase() != wanted {
            return None;
        }
        agreed += 1;
    }
    if phrase.is_empty() {
        return None;
    }
    let mut chars = text[agreed..].char_indices();
    for wanted in phrase[agreed..].chars() {
        let (_, found) = chars.next()?;
        let same = match wanted {
            ' ' => found.is_whitespace() || found == '-' || found == '_',
            _ => plain_letter(found) == plain_letter(wanted),
        };
        if !same {
            return None;
        }
    }
    match chars.next() {
        Some((_, next)) if next.is_alphanumeric() && !phrase.starts_with(is_unspaced) => None,
        next => Some(next.map_or(text.len(), |(at, _)| agreed + at)),
    }
}
