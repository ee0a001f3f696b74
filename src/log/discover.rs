//! Finds the folders that may be decision logs, from paths alone.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Result, paths, words};
use crate::config::{self, DIR_FILE, Glob, Settings};
use crate::document;
use crate::document::name::{self, Name};
use crate::markup::Markup;
use crate::snapshot::{Content, Found, Snapshot};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum How {
    Flag,
    Settings,
    AdrDir,
    FolderName,
    /// By documents named like `ADR-7-…`, in a folder that may hold other things.
    RecordNames,
}

#[derive(Debug, Clone)]
pub struct Located {
    pub dir: String,
    pub how: How,
}

#[derive(Debug, Clone, Default)]
pub struct Discovery {
    /// In order of their folders.
    pub logs: Vec<Located>,
    /// Each `.adr-dir` that points out of the repository.
    pub skipped: Vec<String>,
}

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

impl How {
    pub fn describe(self) -> &'static str {
        match self {
            How::Flag => "named by --log",
            How::Settings => "named in .adrgate.yml",
            How::AdrDir => "named by .adr-dir",
            How::FolderName => "found by its folder's name",
            How::RecordNames => "found by its records' names",
        }
    }

    /// Whether someone said that it is a log, so that it is one even while it is empty.
    pub fn is_named(self) -> bool {
        !matches!(self, How::FolderName | How::RecordNames)
    }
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

/// Whether a file can have a say in where the logs are.
pub fn is_telling(path: &str) -> bool {
    Markup::of(path).is_some() || path.ends_with(DIR_FILE) || path == config::FILE
}

/// The logs that `named` gives, else those that the settings give, else those that can be found.
pub fn locate(snapshot: &Snapshot, settings: &Settings, named: &[String]) -> Result<Discovery> {
    let mut found: BTreeMap<String, Located> = BTreeMap::new();
    let mut add = |dir: &str, how: How| {
        let real = match snapshot.find(dir) {
            Found::Folder(real) => real,
            // Git keeps no empty folder, so a log that waits for its first record has none.
            Found::Nothing => dir.to_owned(),
            Found::File(_) | Found::Beyond => return,
        };
        found.entry(real.clone()).or_insert(Located { dir: real, how });
    };
    let mut skipped = Vec::new();
    if !named.is_empty() {
        named.iter().for_each(|dir| add(dir, How::Flag));
    } else if !settings.logs.is_empty() {
        for path in settings.logs.iter().filter_map(|log| log.path.as_ref()) {
            folders_matching(snapshot, path).iter().for_each(|dir| add(dir, How::Settings));
        }
    } else {
        let (pointers, documents): (Vec<&str>, Vec<&str>) = snapshot
            .select(is_telling)
            .into_iter()
            .filter(|path| *path != config::FILE)
            .partition(|path| paths::file_name(path) == DIR_FILE);
        let mut dirs: Vec<(String, How)> = Vec::new();
        for pointer in pointers.into_iter().filter(|pointer| !paths::parent(pointer).split('/').any(is_foreign)) {
            match read_pointer(snapshot, pointer)? {
                Some(dir) => dirs.push((dir, How::AdrDir)),
                None => skipped.push(pointer.to_owned()),
            }
        }
        search(&documents, &mut dirs);
        dirs.iter().for_each(|(dir, how)| add(dir, *how));
    }
    Ok(Discovery { logs: found.into_values().collect(), skipped })
}

/// The folder that `glob` names, or the outermost ones with documents that it matches.
pub fn folders_matching(snapshot: &Snapshot, glob: &Glob) -> Vec<String> {
    if glob.is_literal() {
        return vec![glob.text.clone()];
    }
    let documents = snapshot.files("").filter(|(file, _)| Markup::of(file).is_some());
    let folders: BTreeSet<&str> =
        documents.filter_map(|(file, _)| paths::ancestors(file).filter(|dir| glob.matches(dir)).last()).collect();
    folders.into_iter().map(str::to_owned).collect()
}

/// The folder that an `.adr-dir` names, unless it is outside the repository.
pub fn read_pointer(snapshot: &Snapshot, pointer: &str) -> Result<Option<String>> {
    let Some(Content::Bytes(bytes)) = snapshot.read_followed(pointer)? else { return Ok(None) };
    let (text, ..) = document::decode(bytes);
    let line = text[text.start()..].trim().lines().next().unwrap_or("doc/adr").trim().replace('\\', "/");
    let dir = paths::resolve(paths::parent(pointer), &line).filter(|_| !line.starts_with('/') && !line.contains(':'));
    Ok(dir.filter(|dir| snapshot.find(dir) != Found::Beyond))
}

/// Adds the folders that are named like a log, then those whose documents are named like records.
fn search(documents: &[&str], dirs: &mut Vec<(String, How)>) {
    let pointed: Vec<String> = dirs.iter().map(|(dir, _)| dir.clone()).collect();
    let mut named: BTreeSet<&str> = BTreeSet::new();
    let mut record_names: BTreeMap<&str, usize> = BTreeMap::new();
    for group in documents.chunk_by(|a, b| paths::parent(a) == paths::parent(b)) {
        let folder = paths::parent(group[0]);
        if pointed.iter().any(|dir| paths::is_within(folder, dir)) {
            continue;
        }
        let mut downwards: Vec<&str> = paths::ancestors(group[0]).collect();
        downwards.reverse();
        // A package may be called `build` or `e2e`.
        let is_package = |dir: &str| {
            ["packages", "apps", "crates", "services"].contains(&paths::file_name(paths::parent(dir)))
                && ["build", "e2e"].contains(&paths::file_name(dir))
        };
        let reachable =
            downwards.iter().take_while(|dir| !is_foreign(paths::file_name(dir)) || is_package(dir)).count();
        match downwards[..reachable].iter().find(|dir| is_log_name(paths::file_name(dir))) {
            Some(log) => drop(named.insert(log)),
            None if reachable == downwards.len() => {
                for path in
                    group.iter().filter(|path| Name::of(path).says_record() && !Name::of(path).suggests_template())
                {
                    *record_names
                        .entry(if name::is_front_page(path) { paths::parent(folder) } else { folder })
                        .or_default() += 1;
                }
            }
            None => {}
        }
    }
    dirs.extend(named.into_iter().map(|dir| (dir.to_owned(), How::FolderName)));
    let mut outer: Vec<&str> = Vec::new();
    for (dir, _) in record_names.into_iter().filter(|(_, count)| *count >= 2) {
        if !paths::ancestors(dir).any(|above| outer.binary_search(&above).is_ok()) {
            outer.push(dir);
        }
    }
    dirs.extend(outer.into_iter().map(|dir| (dir.to_owned(), How::RecordNames)));
}

/// The log of `others` that `log` is, though it may have moved: the same folder, else the one with the most of its file names.
pub fn counterpart(log: &Located, ours: (&Snapshot, &[Located]), others: (&Snapshot, &[Located])) -> Option<usize> {
    let position = |logs: &[Located], dir: &str| logs.binary_search_by(|other| other.dir.as_str().cmp(dir)).ok();
    position(others.1, &log.dir).or_else(|| {
        let names = |snapshot: &Snapshot, dir: &str| -> BTreeSet<String> {
            let documents = snapshot.files(dir).filter(|(path, _)| Markup::of(path).is_some());
            documents.map(|(path, _)| Name::of(path).slug().to_owned()).collect()
        };
        let own = names(ours.0, &log.dir);
        let unclaimed = others.1.iter().enumerate().filter(|(_, other)| position(ours.1, &other.dir).is_none());
        let shared = unclaimed.map(|(at, other)| (names(others.0, &other.dir).intersection(&own).count(), at));
        shared.max().filter(|(count, _)| *count > 0).map(|(_, at)| at)
    })
}
