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
pub static UNLISTED: Language = Language { name: "unlisted", by: Words(""), formerly: "←", ..english::ENGLISH };

/// Words or phrases, with a comma and a space between them. All are read, and commands write the first.
#[derive(Debug, Clone, Copy)]
pub struct Words(&'static str);

impl Words {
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
    pub proposed: Words,
    pub accepted: Words,
    pub rejected: Words,
    pub deprecated: Words,
    pub superseded: Words,
    /// What stands between a word for superseded and the successor.
    pub by: Words,
    /// Whole statuses whose successor, `{}`, comes before the verb.
    pub around: Words,
    /// Beside the successor in one of `around`, these limit it to a part.
    pub in_part: Words,
    /// Straight after a state in an East Asian script, these deny or defer it.
    pub denials: Words,
    /// Leads to an earlier status that is kept, as in `Deprecated; was Accepted for the pilot`.
    pub formerly: &'static str,

    // Verbs, in lower case.
    pub supersedes: Words,
    /// Besides each of `superseded` with each of `by`.
    pub superseded_by: Words,
    pub amends: Words,
    pub amended_by: Words,
    pub depends_on: Words,
    pub depended_on_by: Words,
    pub implements: Words,
    pub implemented_by: Words,
    pub extends: Words,
    pub related: Words,

    // Labels.
    pub status: Words,
    /// These mean the status only where the value opens with a state.
    pub other_status: Words,
    pub date: Words,
    /// These date a record only where it has no plain date and the value reads as one.
    pub other_date: Words,
    pub people: Words,
    pub reason: Words,
    /// Other sections that are part of a header.
    pub header: Words,

    // Sections.
    pub context: Words,
    pub decision: Words,
    pub options: Words,
    pub rationale: Words,
    pub consequences: Words,
    pub confirmation: Words,
    pub constraints: Words,
    pub notes: Words,
    /// Single words that open a heading under which a settled record may grow.
    pub amendment: Words,

    // The columns of an index.
    pub title_column: Words,
    pub id_column: Words,

    /// Values that say that there is none.
    pub nothing: Words,
    /// Asks for the text of an empty section.
    pub prompt: &'static str,
    /// Whether the capital of `i` is `İ`, and that of `ı` is `I`.
    pub has_dotless_i: bool,
}

impl Language {
    const BLANK: Language = Language {
        name: "",
        formerly: "",
        prompt: "",
        has_dotless_i: false,
        proposed: Words(""),
        accepted: Words(""),
        rejected: Words(""),
        deprecated: Words(""),
        superseded: Words(""),
        by: Words(""),
        around: Words(""),
        supersedes: Words(""),
        superseded_by: Words(""),
        amends: Words(""),
        amended_by: Words(""),
        depends_on: Words(""),
        related: Words(""),
        status: Words(""),
        other_status: Words(""),
        date: Words(""),
        other_date: Words(""),
        people: Words(""),
        reason: Words(""),
        header: Words(""),
        context: Words(""),
        decision: Words(""),
        options: Words(""),
        rationale: Words(""),
        consequences: Words(""),
        confirmation: Words(""),
        constraints: Words(""),
        notes: Words(""),
        amendment: Words(""),
        title_column: Words(""),
        id_column: Words(""),
        nothing: Words(""),
        depended_on_by: Words(""),
        implements: Words(""),
        implemented_by: Words(""),
        extends: Words(""),
        in_part: Words(""),
        denials: Words(""),
    };
}
