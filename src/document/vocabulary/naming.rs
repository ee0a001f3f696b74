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
