//! One table of words for each language. To add a language, copy a table and list it in [`ALL`].

mod east_asian;
mod english;
mod germanic;
mod nordic;
mod romance;
mod slavic;
mod turkish;

/// Where a log could as well be in one language as in another, it is taken for the earlier.
pub static ALL: [Language; 22] = [
    english::ENGLISH,
    romance::SPANISH,
    romance::FRENCH,
    romance::PORTUGUESE,
    romance::ITALIAN,
    germanic::GERMAN,
    germanic::DUTCH,
    nordic::SWEDISH,
    nordic::DANISH,
    nordic::NORWEGIAN,
    nordic::FINNISH,
    nordic::ICELANDIC,
    slavic::RUSSIAN,
    slavic::UKRAINIAN,
    slavic::BULGARIAN,
    slavic::POLISH,
    slavic::CZECH,
    turkish::TURKISH,
    east_asian::SIMPLIFIED_CHINESE,
    east_asian::TRADITIONAL_CHINESE,
    east_asian::JAPANESE,
    east_asian::KOREAN,
];

/// For a log whose words are all its team's own. It puts no English between them.
pub static UNLISTED: Language = Language { name: "unlisted", by: WordList(""), formerly: "←", ..english::ENGLISH };

/// Words or phrases, with a comma and a space between them. All are read, and commands write the first.
#[derive(Debug, Clone, Copy)]
pub struct WordList(&'static str);

impl WordList {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split_terminator(',').map(str::trim_ascii_start)
    }

    pub fn first(self) -> &'static str {
        self.iter().next().unwrap_or("")
    }
}

/// Letter case and the dot of an `i` never matter to reading. In a state or a verb, a space also matches `-` and `_`.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,

    // States, in lower case. The plainest stand first.
    pub proposed: WordList,
    pub accepted: WordList,
    pub rejected: WordList,
    pub deprecated: WordList,
    pub superseded: WordList,
    /// What stands between a word for superseded and the successor.
    pub by: WordList,
    /// Whole statuses whose successor, `{}`, comes before the verb.
    pub around: WordList,
    /// Beside the successor in one of `around`, these limit it to a part.
    pub in_part: WordList,
    /// Straight after a state in an East Asian script, these deny or defer it.
    pub denials: WordList,
    /// Leads to an earlier status that is kept, as in `Deprecated; was Accepted for the pilot`.
    pub formerly: &'static str,

    // Verbs, in lower case.
    pub supersedes: WordList,
    /// Besides each of `superseded` with each of `by`.
    pub superseded_by: WordList,
    pub amends: WordList,
    pub amended_by: WordList,
    pub depends_on: WordList,
    pub depended_on_by: WordList,
    pub implements: WordList,
    pub implemented_by: WordList,
    pub extends: WordList,
    pub related: WordList,

    // Labels.
    pub status: WordList,
    /// These mean the status only where the value opens with a state.
    pub other_status: WordList,
    pub date: WordList,
    /// These date a record only where it has no plain date and the value reads as one.
    pub other_date: WordList,
    pub people: WordList,
    pub reason: WordList,
    /// Other sections that are part of a header.
    pub header: WordList,

    // Sections.
    pub context: WordList,
    pub decision: WordList,
    pub options: WordList,
    pub rationale: WordList,
    pub consequences: WordList,
    pub confirmation: WordList,
    pub constraints: WordList,
    pub notes: WordList,
    /// Single words that open the heading of an amendment.
    pub amendment: WordList,
    /// Single words that open the heading of notes or a history, which may grow too but change no decision.
    pub history: WordList,

    // The columns of an index.
    pub title_column: WordList,
    pub id_column: WordList,

    /// Values that say that there is none.
    pub nothing: WordList,
    /// Asks for the text of an empty section.
    pub prompt: &'static str,
    /// Whether the capital of `i` is `İ`, and that of `ı` is `I`.
    pub has_dotless_i: bool,
}

/// A [`Language`] from its three single texts and then its lists, each as a plain string. A list left out is empty.
macro_rules! language {
    (name: $name:literal, formerly: $formerly:literal, prompt: $prompt:literal, $($list:ident: $words:literal,)*) => {
        Language { name: $name, formerly: $formerly, prompt: $prompt, $($list: WordList($words),)* ..Language::BLANK }
    };
}
use language;

impl Language {
    const BLANK: Language = Language {
        name: "",
        formerly: "",
        prompt: "",
        has_dotless_i: false,
        proposed: WordList(""),
        accepted: WordList(""),
        rejected: WordList(""),
        deprecated: WordList(""),
        superseded: WordList(""),
        by: WordList(""),
        around: WordList(""),
        supersedes: WordList(""),
        superseded_by: WordList(""),
        amends: WordList(""),
        amended_by: WordList(""),
        depends_on: WordList(""),
        related: WordList(""),
        status: WordList(""),
        other_status: WordList(""),
        date: WordList(""),
        other_date: WordList(""),
        people: WordList(""),
        reason: WordList(""),
        header: WordList(""),
        context: WordList(""),
        decision: WordList(""),
        options: WordList(""),
        rationale: WordList(""),
        consequences: WordList(""),
        confirmation: WordList(""),
        constraints: WordList(""),
        notes: WordList(""),
        amendment: WordList(""),
        history: WordList(""),
        title_column: WordList(""),
        id_column: WordList(""),
        nothing: WordList(""),
        depended_on_by: WordList(""),
        implements: WordList(""),
        implemented_by: WordList(""),
        extends: WordList(""),
        in_part: WordList(""),
        denials: WordList(""),
    };
}
