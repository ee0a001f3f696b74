//! The words in the names of files and in ids.

/// Prefixes that say "decision record" by themselves.
pub const RECORD_PREFIXES: &[&str] = &["ADR", "ODR", "MADR"];
/// Prefixes that number records in a file's name, but may mean anything in prose.
pub const OTHER_RECORD_PREFIXES: &[&str] = &["DECISION", "DEC", "DR", "AD", "RECORD", "RFC"];

pub const TEMPLATE_NAMES: &[&str] =
    &["template", "templates", "plantilla", "vorlage", "modèle", "modele", "modelo", "skeleton"];
/// Words that a template's name has besides "template".
#[rustfmt::skip]
pub const TEMPLATE_WORDS: &[&str] = &[
    "adr", "adrs", "odr", "madr", "nygard", "architecture", "architectural", "decision", "decisions", "record", "short", "long",
    "full", "minimal", "bare", "new", "default", "blank", "example", "md",
];
/// The stems of the page that a folder opens at.
pub const FRONT_PAGES: &[&str] = &["readme", "index", "_index"];
/// What a template's name has in place of a subject, as in `ADR-XXXX-short-title`.
pub const STAND_INS: &[&str] = &["title", "name", "slug", "description", "topic"];
/// The other words of such a name, as in `NNNN-title-with-dashes`.
#[rustfmt::skip]
pub const STAND_IN_FILLERS: &[&str] = &[
    "a", "the", "of", "and", "in", "for", "with", "my", "your", "this", "some", "here", "goes", "dashes", "hyphens",
    "kebab", "case", "lowercase", "brief", "descriptive", "summary", "subject", "solved", "problem", "solution",
    "feature", "proposal", "rfc", "sample", "placeholder", "copy", "me",
];
/// How the slug opens of a document that goes with a record.
pub const ATTACHMENT_WORDS: &[&str] =
    &["appendix", "annex", "addendum", "attachment", "attachments", "notes", "diagram", "diagrams", "supplement"];
/// What ends the name of a translation.
pub const LANGUAGE_CODES: &[&str] = &["en", "de", "es", "fr", "ja", "jp", "ko", "pt", "ru", "zh", "cn", "nl"];
/// What the main file of a record's folder is called, where it is no front page.
pub const MAIN_FILES: &[&str] = &["adr", "decision", "record"];
/// The stems of documents that are about a log, or about the project.
pub const GUIDES: &[&str] =
    &["agents", "claude", "contributing", "changelog", "summary", "license", "glossary", "guidelines", "process"];
/// Two files with one of these names need have nothing to do with each other.
#[rustfmt::skip]
pub const COMMON_NAMES: &[&str] = &[
    "readme", "index", "main", "mod", "lib", "init", "config", "package", "cargo", "license", "changelog", "template", "types",
    "utils", "image", "diagram", "overview",
];
/// Files that tell how things once stood, so that nobody corrects their citations.
pub const HISTORY_FILES: &[&str] =
    &["changelog", "changes", "history", "news", "releases", "releasenotes", "changeset"];
/// How the names end of files that a program writes.
pub const GENERATED_ENDINGS: &[&str] =
    &[".lock", "-lock.json", "-lock.yaml", ".sum", ".min.js", ".map", ".snap", ".sarif", ".svg"];

/// What a title may open with to say that it is a record's.
pub const TITLE_LABELS: &[&str] = &["architecture decision record", "architectural decision record", "decision record"];
/// The words for a record, in a heading above a list of them.
pub const RECORD_NOUNS: &[&str] = &["decision", "decisions", "adr", "adrs"];

/// The sections that open a proposal, folded. None of them is its title.
pub const OPENING_SECTIONS: &[&str] = &["abstract", "summary", "introduction", "overview", "preamble"];

/// How a page takes in the text of another.
pub const INCLUDE_SIGNS: &[&str] = &["include", "--8<--", "import "];
