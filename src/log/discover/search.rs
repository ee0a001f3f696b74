//! Finds logs that nobody pointed at, by the names of folders and documents.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::base::paths;
use crate::document::name::{self, Name};
use crate::document::vocabulary::folders;

/// One document named like a record does not make its folder a log.
pub const MIN_RECORDS: usize = 2;

pub struct SearchResult<'a> {
    pub named_like_logs: Vec<&'a str>,
    /// Other folders, whose documents are named like records.
    pub holding_records: Vec<&'a str>,
    /// Folders that only their contents can tell from chapters or posts.
    pub candidates: Vec<CandidateFolder<'a>>,
}

/// The numbered or dated documents that are filed in one folder.
#[derive(Default)]
pub struct CandidateFolder<'a> {
    pub dir: &'a str,
    pub documents: Vec<&'a str>,
    pub numbers: Vec<u64>,
    /// How many are named like `ADR-7-…`.
    record_names: usize,
    /// False until some of the documents are read.
    pub holds_decisions: bool,
}

type Folders<'a> = BTreeMap<&'a str, CandidateFolder<'a>>;

/// Searches `documents`, which are in order, leaving out those within the `known` logs.
pub fn by_names<'a>(documents: &[&'a str], known: &[String]) -> SearchResult<'a> {
    let mut named_like_logs = BTreeSet::new();
    let mut others = Folders::new();
    for siblings in documents.chunk_by(|a, b| paths::parent(a) == paths::parent(b)) {
        if known.iter().any(|dir| paths::is_within(paths::parent(siblings[0]), dir)) {
            continue;
        }
        // Most folders of documents show nothing of a log, and are passed over at once.
        if !siblings.iter().any(|path| has_digit(path)) && !siblings[0].split('/').any(folders::is_log_name) {
            continue;
        }
        // The outermost folder that is foreign, or named like a log, decides.
        let above: Vec<&str> = paths::ancestors(siblings[0]).collect();
        match above.into_iter().rfind(|dir| is_foreign(dir) || folders::is_log_name(paths::file_name(dir))) {
            Some(dir) if is_foreign(dir) => {}
            Some(dir) => _ = named_like_logs.insert(dir),
            None => file_documents(siblings, &mut others),
        }
    }
    let holding_records = holding_records(&others);
    let candidates = candidates(others, &holding_records);
    SearchResult { named_like_logs: named_like_logs.into_iter().collect(), holding_records, candidates }
}

/// Every scheme of names has a number or a date.
fn has_digit(path: &str) -> bool {
    path.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_foreign(dir: &str) -> bool {
    folders::is_foreign(paths::file_name(dir)) && !folders::is_package(dir)
}

fn file_documents<'a>(documents: &[&'a str], folders: &mut Folders<'a>) {
    for path in documents.iter().filter(|path| has_digit(path)) {
        let name = Name::of(path);
        if !name.follows_a_scheme() || name.suggests_template() {
            continue;
        }
        let location = if name::is_front_page(path) { paths::parent(path) } else { path };
        let dir = paths::parent(location);
        let folder = folders.entry(dir).or_insert_with(|| CandidateFolder { dir, ..CandidateFolder::default() });
        folder.documents.push(path);
        folder.numbers.extend(name.number().map(|id| id.number));
        folder.record_names += usize::from(name.says_record());
    }
}

/// The folders with enough documents named like records, but for those within another such folder.
fn holding_records<'a>(folders: &Folders<'a>) -> Vec<&'a str> {
    let mut outer: Vec<&str> = Vec::new();
    for (dir, folder) in folders {
        if folder.record_names >= MIN_RECORDS && !is_below_any(dir, &outer) {
            outer.push(dir);
        }
    }
    outer
}

fn is_below_any(dir: &str, sorted: &[&str]) -> bool {
    paths::ancestors(dir).any(|above| sorted.binary_search(&above).is_ok())
}

/// The folders that are worth reading. One document alone is no log, though it may be a topic of one.
fn candidates<'a>(folders: Folders<'a>, holding_records: &[&str]) -> Vec<CandidateFolder<'a>> {
    let mut families: HashMap<&str, usize> = HashMap::default();
    for dir in folders.keys() {
        *families.entry(dir).or_default() += 1;
        *families.entry(paths::parent(dir)).or_default() += 1;
    }
    let mut candidates: Vec<CandidateFolder> = folders.into_values().collect();
    candidates.retain(|folder| {
        let has_neighbours = families[paths::parent(folder.dir)] > 1;
        (folder.documents.len() >= MIN_RECORDS || has_neighbours) && !is_below_any(folder.dir, holding_records)
    });
    candidates
}
