//! What a folder's name says about the things in it.

use crate::base::{paths, words};
use crate::document::{State, vocabulary};

const LOG_NAMES: [&str; 11] = [
    "adr",
    "adrs",
    "odr",
    "decisions",
    "decisionrecords",
    "architecturedecisionrecords",
    "architecturaldecisionrecords",
    "architecturedecisions",
    "architecturaldecisions",
    "decisionlog",
    "designdecisions",
];

/// Folders whose logs are make-believe, though their code may cite real records.
const SAMPLE_FOLDERS: [&str; 8] = ["test", "e2e", "example", "examples", "sample", "samples", "template", "templates"];
#[rustfmt::skip]
const UNWRITTEN_FOLDERS: &[&str] = &[
    "testdata", "snapshots", "nodemodules", "vendor", "vendored", "thirdparty", "bowercomponents", "sitepackages", "venv",
    "target", "dist", "build",
];
const TEST_DATA_WORDS: [&str; 5] = ["testdata", "fixture", "fixtures", "golden", "goldens"];
const LIFECYCLE_FOLDERS: [&str; 5] = ["archive", "archived", "drafts", "old", "proposals"];

/// Whether records are filed here for their state, rather than their topic.
pub fn is_lifecycle_folder(name: &str) -> bool {
    let folded = vocabulary::section_key(name);
    LIFECYCLE_FOLDERS.contains(&folded.as_str()) || State::spelled(&folded).is_some()
}

pub fn is_log_name(folder: &str) -> bool {
    LOG_NAMES.contains(&words::fold(folder).trim_start_matches(|c: char| c.is_ascii_digit()))
}

/// Test data, and vendored or built trees: what nobody here writes by hand.
pub fn is_unwritten(folder: &str) -> bool {
    let last_word = words::split(folder).last().unwrap_or("");
    UNWRITTEN_FOLDERS.contains(&words::fold(folder).as_str())
        || folder == "_site"
        || TEST_DATA_WORDS.iter().any(|known| known.eq_ignore_ascii_case(last_word))
}

/// Whether a log below this folder is not the project's own.
pub fn is_foreign(folder: &str) -> bool {
    is_unwritten(folder)
        || SAMPLE_FOLDERS.contains(&words::fold(folder).as_str())
        || folder.contains("{{")
        || words::split(folder).last().is_some_and(|word| word.eq_ignore_ascii_case("tests"))
}

/// Whether `dir` is a package that happens to be called `build` or `e2e`.
pub fn is_package(dir: &str) -> bool {
    ["packages", "apps", "crates", "services"].contains(&paths::file_name(paths::parent(dir)))
        && ["build", "e2e"].contains(&paths::file_name(dir))
}

/// Whether any folder above the file at `path` is foreign.
pub fn is_in_foreign_folder(path: &str) -> bool {
    paths::parent(path).split('/').any(is_foreign)
}

/// Folders with these in their path are read first, so that the limit falls on others.
pub const LIKELY_LOG_WORDS: &[&str] = &["adr", "decision", "architect", "design"];
