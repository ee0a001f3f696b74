//! The words that records use for states, labels, relations and sections.

mod state;

use compact_str::CompactString;

pub use state::State;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verb {
    Supersedes,
    SupersededBy,
    Amends,
    AmendedBy,
    DependsOn,
    DependedOnBy,
    Implements,
    ImplementedBy,
    Extends,
    Related,
}

/// Longer phrases stand before the shorter ones that they start with.
#[rustfmt::skip]
pub const VERBS: &[(Verb, &[&str])] = &[
    (Verb::AmendedBy, &[
        "amended by", "amended in part by", "superseded in part by", "superceded in part by", "partly superseded by",
        "partially superseded by", "partially superceded by", "superseded partially by", "partially replaced by",
        "parcialmente reemplazado por", "partiellement remplacé par", "teilweise ersetzt durch",
    ]),
    (Verb::Amends, &["amends in part", "amends", "supersedes in part", "partly supersedes", "partially supersedes"]),
    (Verb::SupersededBy, &[
        "superseded by", "superceded by", "replaced by", "reemplazado por", "reemplazada por", "sustituido por", "sustituida por",
        "remplacé par", "remplacée par", "ersetzt durch", "abgelöst durch", "substituído por", "substituída por", "supersedido por",
        "superado por",
    ]),
    (Verb::Supersedes, &["supersedes", "supercedes", "replaces", "reemplaza a", "sustituye a", "remplace", "substitui"]),
    (Verb::DependsOn, &["depends on"]),
    (Verb::DependedOnBy, &["depended on by"]),
    (Verb::Implements, &["implements"]),
    (Verb::ImplementedBy, &["implemented by"]),
    (Verb::Extends, &["extends", "builds on"]),
    (Verb::Related, &["related adrs", "related adr", "related decisions", "related to", "relates to", "related"]),
];

impl Verb {
    /// As a frontmatter key or an edge of the graph.
    pub fn name(self) -> &'static str {
        match self {
            Verb::Supersedes => "supersedes",
            Verb::SupersededBy => "superseded-by",
            Verb::Amends => "amends",
            Verb::AmendedBy => "amended-by",
            Verb::DependsOn => "depends-on",
            Verb::DependedOnBy => "depended-on-by",
            Verb::Implements => "implements",
            Verb::ImplementedBy => "implemented-by",
            Verb::Extends => "extends",
            Verb::Related => "related",
        }
    }

    pub const INVERSES: [(Verb, Verb); 4] = [
        (Verb::Supersedes, Verb::SupersededBy),
        (Verb::DependsOn, Verb::DependedOnBy),
        (Verb::Implements, Verb::ImplementedBy),
        (Verb::Amends, Verb::AmendedBy),
    ];

    /// For `superseded-by`, `supersedes`; for a verb that is already forward, nothing.
    pub fn forward(self) -> Option<Verb> {
        Verb::INVERSES.iter().find(|(_, inverse)| *inverse == self).map(|(forward, _)| *forward)
    }

    /// The verb that a folded field key stands for.
    pub fn of_key(key: &str) -> Option<Verb> {
        let spells = |phrase: &&str| phrase.bytes().filter(|byte| *byte != b' ').eq(key.bytes());
        VERBS.iter().find(|(_, phrases)| phrases.iter().any(spells)).map(|(verb, _)| *verb)
    }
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

/// The known key that `key` misspells, unless the record has that one too.
pub fn misspelt_key<'a>(key: &Key, all: &[Key], declared: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if KNOWN_KEYS.contains(&key.name.as_str()) {
        return None;
    }
    let folded = words::fold(&key.name);
    let known: Vec<(&str, CompactString)> =
        KNOWN_KEYS.iter().copied().chain(declared).map(|known| (known, words::fold(known))).collect();
    let is_honest = LOOKALIKE_KEYS.contains(&folded.as_str())
        || known.iter().any(|(_, known)| {
            known.trim_end_matches('s') == folded.trim_end_matches('s') && known != "status" || *known == folded
        });
    let is_meant = |known: &str| {
        known.len() > 3
            && words::is_near_miss(&folded, known)
            && !all.iter().any(|other| words::fold(&other.name) == known)
    };
    known.into_iter().find(|(_, known)| !is_honest && is_meant(known)).map(|(name, _)| name)
}

/// Values that say "there is none".
pub fn is_nothing(value: &str) -> bool {
    let folded = words::fold(&value[..value.floor_char_boundary(40)]);
    let first = words::split(value).next().map(words::fold).unwrap_or_default();
    ["", "adrxxxx", "adrxxx", "adrnnnn", "adrnnn", "xxxx", "na", "null", "nil", "tbd", "no", "notapplicable"]
        .contains(&folded.as_str())
        || ["none", "nothing"].contains(&first.as_str())
}

/// Words after a target that narrow a supersession to part of a record.
#[rustfmt::skip]
pub const PARTIAL_WORDS: &[&str] = &[
    "part", "parts", "partly", "partial", "partially", "only", "section", "sections", "portion", "portions", "aspect", "aspects",
    "half", "clause", "except", "insofar", "regarding", "rest", "remainder",
];
/// These say so even in what looks like a title.
pub const IN_PART: &[&str] = &["in part", "partly", "partially", "parcialmente", "partiellement", "teilweise", "一部"];
/// With a number, these name a part of a record.
pub const PART_NAMES: &[&str] = &["section", "decision", "point", "item", "rule", "step", "part", "clause", "phase"];
/// Words that may run on from a target without narrowing the relation.
pub const WHOLE_OPENINGS: &[&str] =
    &["and", "entirely", "completely", "fully", "wholly", "as", "since", "because", "due", "which", "see"];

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
    let at = heading
        .bytes()
        .position(|byte| matches!(byte, b':' | b'(' | b'-' | 0xE2))
        .filter(|at| heading[..*at].contains(char::is_alphabetic))?;
    let mark = heading[at..]
        .chars()
        .next()
        .filter(|mark| *mark == ':' || heading[..at].ends_with(' ') && "(-–—".contains(*mark))?;
    Some((at, at + mark.len_utf8()))
}

/// The length of `phrase` at the start of `text`, ignoring case, where it ends with a word.
#[inline]
pub fn match_phrase(text: &str, phrase: &str) -> Option<usize> {
    // Nearly every call ends here.
    if text
        .as_bytes()
        .first()
        .zip(phrase.as_bytes().first())
        .is_none_or(|(found, wanted)| found.is_ascii() && found.to_ascii_lowercase() != *wanted)
    {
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
