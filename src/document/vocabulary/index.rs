//! The words of an index: its headings, its column titles, and rows that name no record.

/// All that a row may say, if it only holds the place of the first record.
#[rustfmt::skip]
pub const NO_RECORD_YET: &[&str] = &[
    "none", "no", "nothing", "yet", "here", "empty", "so", "far", "adrs", "decisions", "records", "entries", "recorded",
];
/// How the title of a column starts whose links name other records.
pub const RELATION_COLUMNS: &[&str] = &["super", "replac", "relat", "depend", "amend", "see", "note"];
/// Words in a heading that say nothing about a state.
#[rustfmt::skip]
pub const HEADING_FILLERS: &[&str] = &[
    "adr", "adrs", "decision", "decisions", "record", "records", "and", "or", "architecture", "architectural", "status",
];
/// Signs that a row holds a number for a record that was never written, or is still to be.
#[rustfmt::skip]
pub const NOT_WRITTEN: &[&str] = &[
    "skipped", "unused", "planned", "removed", "deleted", "future", "backlog", "upcoming", "tbd", "todo",
    "example", "used", "written", "free",  "vacant",
];
/// How the words start that say a number is reserved, in a row or in the heading above it.
pub const RESERVING: &[&str] = &["reserv", "réserv", "riserv"];
/// What stands between the two ends of a range of numbers.
pub const RANGE_SIGNS: &[&str] = &["-", "–", "..", "to", "through"];
