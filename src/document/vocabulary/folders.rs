//! What a folder's name says about the things in it.

use crate::base::{paths, text, words};
use crate::document::vocabulary::prose::is_one_of;
use crate::document::{State, date, vocabulary};
use crate::markup::Markup;

#[rustfmt::skip]
const LOG_NAMES: [&str; 11] = [
    "adr", "adrs", "odr", "decisions", "decisionrecords", "architecturedecisionrecords", "architecturaldecisionrecords",
    "architecturedecisions", "architecturaldecisions", "decisionlog", "designdecisions",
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

/// Whether a folder holds what nobody here writes by hand: test data, or a vendored or built tree.
pub fn is_unwritten(folder: &str) -> bool {
    let last_word = words::split(folder).last().unwrap_or("");
    UNWRITTEN_FOLDERS.contains(&words::fold(folder).as_str())
        || folder == "_site"
        || is_one_of(last_word, &TEST_DATA_WORDS)
}

/// Whether a log below this folder is not the project's own.
pub fn is_foreign(folder: &str) -> bool {
    is_unwritten(folder)
        || SAMPLE_FOLDERS.contains(&words::fold(folder).as_str())
        || folder.contains("{{")
        || words::split(folder).last().is_some_and(|word| word.eq_ignore_ascii_case("tests"))
}

/// Whether people keep the file's words true today. Tests make records up, programs write data and pages, and a dated
/// report or a migration tells how things once stood.
pub fn is_live_text(path: &str, text: &str) -> bool {
    const NOT_LIVE_WORDS: [&str; 6] = ["test", "tests", "testing", "e2e", "generated", "migrations"];
    const DATA_EXTENSIONS: [&str; 5] = ["json", "jsonl", "csv", "tsv", "html"];
    let stem = paths::stem(path);
    let is_code = Markup::of(path).is_none();
    // A guide may be about testing, where `store_test.go`, `store.spec.ts` and `StoreTest.java` are tests.
    let is_test = is_code
        && (words::split(stem).any(|word| is_one_of(word, &["test", "tests", "spec"]))
            || stem.ends_with("Test")
            || stem.ends_with("Tests"));
    let is_in_test_or_generated_folder = paths::parent(path).split('/').any(|folder| {
        words::split(folder).last().is_some_and(|word| is_one_of(word, &NOT_LIVE_WORDS))
            && (is_code || folder == "generated")
    });
    !(is_test
        || is_in_test_or_generated_folder
        || DATA_EXTENSIONS.contains(&paths::extension(path))
        || date::find_iso(path).is_some()
        || is_generated(text))
}

/// Whether a file says at its top that a program wrote it.
pub fn is_generated(text: &str) -> bool {
    let head = text::head(text, 500);
    ["@generated", "DO NOT EDIT"].iter().any(|mark| head.contains(mark))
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
