//! The small words around a state or a relation, which change what it means. Lower case unless noted.

/// Words after a target that narrow a supersession to part of a record.
#[rustfmt::skip]
pub const PARTIAL_WORDS: &[&str] = &[
    "part", "parts", "partly", "partial", "partially", "only", "section", "sections", "portion", "portions", "aspect", "aspects",
    "half", "clause", "except", "insofar", "regarding", "rest", "remainder",
];
/// Phrases that narrow a supersession even in what looks like a title.
#[rustfmt::skip]
pub const IN_PART: &[&str] = &[
    "in part", "partly", "partially", "parcialmente", "partiellement", "teilweise", "parzialmente", "gedeeltelijk", "deels", "delvis",
    "osittain", "częściowo", "částečně", "kısmen", "частично", "частково", "一部", "部分", "일부", "부분",
];
/// Before a state: `Partly superseded`.
#[rustfmt::skip]
pub const PARTIAL_ADVERBS: &[&str] = &[
    "partly", "partially", "mostly", "largely", "parcialmente", "partiellement", "teilweise", "parzialmente", "gedeeltelijk", "deels",
    "delvis", "osittain", "częściowo", "částečně", "kısmen", "частично", "частково",
];
/// After a state: `Superseded in part`.
pub const PARTIAL_TAILS: &[&str] = &["in part", "partly", "partially", "partial", "in parts"];
/// At the very end of a line: `Superseded by ADR-2 in part`.
pub const PARTIAL_ENDINGS: &[&str] = &["in part"];
/// After the number of a part: `(§3 only)`.
pub const ONLY: &[&str] = &["only"];
/// With a number, these name a part of a record.
pub const PART_NAMES: &[&str] = &["section", "decision", "point", "item", "rule", "step", "part", "clause", "phase"];

/// Words that may run on from a target without narrowing the relation.
pub const WHOLE_OPENINGS: &[&str] =
    &["and", "entirely", "completely", "fully", "wholly", "as", "since", "because", "due", "which", "see"];
/// The starts of phrases that do not narrow it either. `in favo` covers both spellings.
pub const WHOLE_PHRASES: &[&str] = &["in full", "in its entirety", "in favo"];

/// Soon after an id, these put it in another log: `ADR-4 in the platform repo`.
pub const ELSEWHERE: &[&str] = &["repo", "repository", "draft"];
/// Before the place where a record is kept: `ADR-4 in acme/platform`.
pub const IN: &str = "in";
/// Joins the targets of a list, or two clauses.
pub const AND: &str = "and";
/// The two halves of `Superseded on 2024-05-01 by ADR-2`.
pub const SUPERSEDED_ON: &str = "superseded on";
pub const BY: &str = "by";
/// The spellings of superseded that mean nothing else in a remark, as `replaced` may.
pub const SUPERSEDED: &[&str] = &["superseded", "superceded"];
/// Before a record, these make it the one that acts: `Durch ADR-5 ersetzt`.
pub const AGENT_BEFORE: &[&str] = &["被", "由", "durch", "von", "door"];
/// After a record, these make it the one that acts: `ADR-5 により置換`.
pub const AGENT_AFTER: &[&str] = &["に", "で", "로", "으로", "에 의해", "tarafından", "ile"];
/// These mean superseded only after such an agent. Alone, they may say that this record replaces another.
#[rustfmt::skip]
pub const REPLACED_AFTER_AGENT: &[&str] = &[
    "取代", "替代", "代替", "替换", "替換", "覆盖", "覆蓋", "置き換え", "置換", "대체", "değiştirildi", "değiştirilmiştir", "vervangen",
];
/// How a past participle such as `amended` ends.
pub const PARTICIPLE_ENDING: &str = "ed";
/// Words that send a reader on: `Superseded in favour of the new platform`.
pub const POINTERS: &[&str] = &["by", "see", "into", "favor", "favour"];
/// The last word of a label over a list of successors: `See:`.
pub const SUCCESSOR_LABELS: &[&str] = &["see", "instead", "successor", "successors", "replacement", "replacements"];
/// Joins the ends of a range: `ADR-0004 through ADR-0009`.
pub const THROUGH: &str = "through";

/// In a history, these tell of work on the text and leave the state as it was.
#[rustfmt::skip]
pub const NOTE_WORDS: &[&str] = &[
    "updated", "update", "revised", "edited", "reviewed", "modified", "changed", "corrected", "clarified", "extended", "added", "fixed",
    "reaffirmed", "confirmed", "amendment", "addendum", "typo",
];

/// What a prompt such as `{status}` asks for.
pub const STATUS_PROMPTS: &[&str] = &["status", "state"];
/// What some tools' templates leave for the state, in this case.
pub const STATUS_PLACEHOLDER: &str = "STATUS";
/// Labels that start a field in the middle of a plain line, in this case.
pub const MID_LINE_LABELS: &[&str] = &["Date:", "Status:"];
/// The ways to tick a box by hand within a line: `☐ Proposed ☑ Accepted`.
pub const TICKS: &[&str] = &["[x]", "[X]", "☑", "☒"];

/// Whether `word` is among `known`, ignoring ASCII case.
pub fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The length of the first of `phrases` that `text` opens with.
pub fn match_any(text: &str, phrases: &[&str]) -> Option<usize> {
    phrases.iter().find_map(|phrase| super::match_phrase(text, phrase))
}

/// Whether `text` ends with one of `phrases`, after a space.
pub fn ends_with_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.strip_suffix(phrase).is_some_and(|rest| rest.ends_with(' ')))
}

/// Where `word` first stands in `text` after a space.
pub fn find_after_space(text: &str, word: &str) -> Option<usize> {
    text.match_indices(word).map(|(at, _)| at).find(|&at| text[..at].ends_with(' '))
}

/// Headings on the topic of a decision that exercises, specs and minutes have too.
pub const WEAK_DECISION_HEADINGS: &[&str] = &["solution", "proposedsolution", "decisions"];
/// How a sentence that decides something opens.
#[rustfmt::skip]
pub const DECIDES: &[&str] = &[
    "we will", "we decide", "we have decided", "we've decided", "we chose", "we choose", "we have chosen", "we adopt",
    "we use", "chosen option", "decision:", "the decision is", "it was decided", "therefore, we", "therefore we",
];
/// How a paragraph opens that speaks of its section, and decides nothing.
pub const PREAMBLES: &[&str] = &["this section", "the key words", "the keywords", "table of contents", "[toc]"];
/// A line with a word that starts so knows that the record it cites is only proposed.
pub const SAYS_PROPOSED: &[&str] = &["propos", "draft"];
/// A line that says one of these knows that the record is retired.
pub const SAYS_RETIRED: &[&str] = &["supersed", "superced", "deprecat", "reject", "retired", "replac", "revert"];
/// A line with a word that starts so tells of code going away, so it is no surprise that the code has gone.
#[rustfmt::skip]
pub const SAYS_GONE: &[&str] = &[
    "remov", "delet", "drop", "retir", "replac", "renam", "move", "moving", "legacy", "former", "previous", "deprecat", "gone",
    "supersed", "migrat", "obsolete",
];
/// What joins the last two numbers of `ADRs 3, 4 and 5`.
pub const CONJUNCTIONS: &[&str] = &["and", "or", "&"];

/// What may stand in a relation beside its targets, as in `ADR-1 and ADR-2, as of 2024-05-01`.
pub const DATE_AND_LIST_WORDS: &[&str] = &["and", "on", "in", "as", "of", "since", "adr"];

/// Words for a state, folded, that may as well tell how the work is going. Nothing fails for what they say.
pub const LOOSE_STATES: &[&str] = &["wip", "workinprogress", "inprogress", "deferred", "stagnant", "done", "moved"];

/// All that may stand before the verb where a sentence is about its own record, as in "This decision supersedes".
pub const OWN_SUBJECT: &[&str] =
    &["this", "it", "adr", "decision", "record", "document", "also", "therefore", "hereby"];

pub const ARTICLES: &[&str] = &["a", "an", "the"];

/// What follows a count of things in Chinese, Japanese and Korean.
pub const COUNTING_WORDS: [char; 6] = ['件', '本', '个', '篇', '건', '개'];
