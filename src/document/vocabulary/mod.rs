//! The words that records use for states, labels, relations and sections.

pub mod calendar;
mod dialect;
pub mod naming;
pub mod prose;
mod state;
mod verb;

use compact_str::CompactString;

pub use dialect::Dialect;
pub use state::State;
pub use verb::Verb;

use crate::base::words;
use crate::markup::Key;

/// How firmly a document says something. Only what is stated can be an error; an inference may excuse a finding or warn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Basis {
    /// In a place that is meant for it: a field, a key, a Status section or a column.
    Stated,
    /// Read out of prose, as the successor is in "This was replaced by ADR-9".
    Inferred,
}

// Labels and section names are folded: lower case, letters and digits only.

pub const STATUS_LABELS: &[&str] = &[
    "status",
    "estado",
    "statut",
    "ステータス",
    "状態",
    "状态",
    "adrstatus",
    "decisionstatus",
    "currentstatus",
    "état",
    "estatus",
    "situação",
];
/// These mean the status only where the value opens with a state.
pub const OTHER_STATUS_LABELS: &[&str] = &["state", "statusdate", "statusanddate"];
pub const DATE_LABELS: &[&str] = &["date", "fecha", "datum", "日付", "日期", "decisiondate"];
/// These date a record only where it has no plain date and the value reads as one.
#[rustfmt::skip]
pub const OTHER_DATE_LABELS: &[&str] = &[
    "datedecided", "decided", "decidedon", "dateaccepted", "data", "created", "createdat", "createdon", "datecreated",
    "creationdate", "lastmodified", "lastupdated", "updated",
];
pub const ID_LABELS: &[&str] = &["id", "number", "num", "adr"];
#[rustfmt::skip]
pub const PEOPLE_LABELS: &[&str] = &[
    "deciders", "decisionmakers", "consulted", "informed", "author", "authors", "owner", "owners", "reviewers", "approvers",
    "stakeholders", "participants",
];
const HEADER_SECTIONS: &[&str] = &[
    "metadata",
    "meta",
    "header",
    "documentinformation",
    "tags",
    "version",
    "title",
    "technicalstory",
    "tableofcontents",
    "contents",
    "supersedes",
    "supersededby",
];

/// Whether a heading's section is part of the header rather than content.
pub fn is_header_section(key: &str) -> bool {
    [STATUS_LABELS, DATE_LABELS, PEOPLE_LABELS, HEADER_SECTIONS, &OTHER_STATUS_LABELS[1..]]
        .iter()
        .any(|labels| labels.contains(&key))
}

/// Whether a folded key is one that a header gives a value for.
pub fn is_label(key: &str) -> bool {
    is_header_section(key)
        || [OTHER_STATUS_LABELS, OTHER_DATE_LABELS].iter().any(|labels| labels.contains(&key))
        || Verb::of_key(key).is_some()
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
    let folded = words::fold(&key.name);
    let known: Vec<(&str, CompactString)> =
        KNOWN_KEYS.iter().copied().chain(declared).map(|known| (known, words::fold(known))).collect();
    // `tag` for `tags` is a choice, but `statu` is a slip.
    let is_variant = |known: &str| {
        known == folded || (known != "status" && known.trim_end_matches('s') == folded.trim_end_matches('s'))
    };
    if LOOKALIKE_KEYS.contains(&folded.as_str()) || known.iter().any(|(_, known)| is_variant(known)) {
        return None;
    }
    for (name, known) in known {
        let is_near = known.len() > 3 && words::is_near_miss(&folded, &known);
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

/// Values that say "there is none".
pub fn is_nothing(value: &str) -> bool {
    let folded = words::fold(&value[..value.floor_char_boundary(40)]);
    NOTHING_VALUES.contains(&folded.as_str())
        || words::split(value).next().is_some_and(|first| prose::is_one_of(first, NOTHING_OPENINGS))
}

/// Headings under which a settled record may grow.
#[rustfmt::skip]
pub const AMENDMENT_WORDS: &[&str] = &[
    "amendment", "amendments", "amended", "addendum", "addenda", "update", "updates", "updated", "changelog", "notes", "note",
    "history", "revision", "revisions", "errata", "erratum", "postscript", "correction", "clarification",
];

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

#[rustfmt::skip]
const TOPICS: &[(Topic, &[&str])] = &[
    (Topic::Context, &[
        "context", "contextandproblemstatement", "contextproblemstatement", "contextandproblem", "background", "problem",
        "problemstatement", "motivation", "contexto", "contexte", "kontext", "コンテキスト", "背景",
    ]),
    (Topic::Decision, &[
        "decision", "decisionoutcome", "decisions", "thedecision", "solution", "proposedsolution", "proposeddecision", "decisión", "décision",
        "entscheidung", "decisão", "決定", "決定事項", "决策",
    ]),
    (Topic::Options, &[
        "consideredoptions", "optionsconsidered", "options", "alternatives", "alternativesconsidered", "consideredalternatives",
    ]),
    (Topic::Rationale, &["rationale", "justification", "reasoning"]),
    (Topic::Consequences, &[
        "consequences", "tradeoffs", "implications", "consecuencias", "conséquences", "konsequenzen", "consequências", "結果", "影響",
    ]),
    (Topic::Confirmation, &["confirmation", "validation", "compliance"]),
    (Topic::Constraints, &["constraints"]),
    (Topic::Notes, &["notes"]),
];

impl Topic {
    pub fn of(key: &str) -> Option<Topic> {
        TOPICS.iter().find(|(_, keys)| keys.contains(&key)).map(|(topic, _)| *topic)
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
    // Searching bytes is faster, and both long dashes start with 0xE2.
    let at = heading.bytes().position(|byte| matches!(byte, b':' | b'(' | b'-' | 0xE2))?;
    let (label, rest) = heading.split_at(at);
    let mark = rest.chars().next()?;
    // The hyphen in `Trade-offs` ends no label.
    let ends_label = mark == ':' || (label.ends_with(' ') && "(-–—".contains(mark));
    (ends_label && label.contains(char::is_alphabetic)).then_some((at, at + mark.len_utf8()))
}

/// The length of `phrase` at the start of `text`, ignoring case, where it ends with a word.
#[inline]
pub fn match_phrase(text: &str, phrase: &str) -> Option<usize> {
    // Nearly every call ends here.
    let (first, wanted) = (text.as_bytes().first()?, phrase.as_bytes().first()?);
    if first.is_ascii() && first.to_ascii_lowercase() != *wanted {
        return None;
    }
    let mut chars = text.char_indices();
    for wanted in phrase.chars() {
        let (_, found) = chars.next()?;
        let same = match wanted {
            ' ' => found.is_whitespace() || found == '-' || found == '_',
            _ if found.is_ascii() => found.to_ascii_lowercase() == wanted,
            _ => found.to_lowercase().eq([wanted]),
        };
        if !same {
            return None;
        }
    }
    // Japanese and Chinese put no space after a word.
    let is_unspaced = phrase.chars().next().is_some_and(|c| c >= '\u{3000}');
    match chars.next() {
        Some((_, next)) if next.is_alphanumeric() && !is_unspaced => None,
        next => Some(next.map_or(text.len(), |(at, _)| at)),
    }
}
