//! Finds the folders that may be decision logs, and the files that belong to each.

mod agreement;
mod evidence;
mod folders;
mod membership;
mod moved;
mod pointer;
mod search;
mod topics;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Library;
use crate::base::{self, Result, paths};
use crate::config::{self, DIR_FILE, Glob, Settings};
use crate::document::name::Name;
use crate::markup::Markup;
use crate::snapshot::{Content, Found, Snapshot};

pub use evidence::is_surely_a_decision;
pub use folders::{is_foreign, is_lifecycle_folder, is_log_name, is_unwritten};
pub use membership::{LeftOut, Membership};
pub use moved::{Arrival, Moves, Searched};
pub use pointer::StalePointer;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum How {
    Flag,
    Settings,
    AdrDir,
    FolderName,
    /// By documents named like `ADR-7-…`, in a folder that may hold other things.
    RecordNames,
    /// By what the documents in these folders say. Whatever else lies below the log's folder is no part of it.
    Contents(Arc<BTreeSet<String>>),
    /// By following its records from the folder that they were in before the change.
    Moved(Arc<Arrival>),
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
    /// How many folders of numbered or dated documents were not read, though they may be logs.
    pub unsearched: usize,
    /// Whether the logs were searched for, since nobody listed them.
    is_searched: bool,
}

impl Located {
    /// Whether `folder` is part of the log.
    pub fn spans(&self, folder: &str) -> bool {
        paths::is_within(folder, &self.dir) && self.how.spans(folder)
    }
}

impl How {
    fn contents<'a>(folders: impl IntoIterator<Item = &'a str>) -> How {
        How::Contents(Arc::new(folders.into_iter().map(str::to_owned).collect()))
    }

    pub fn describe(&self) -> &'static str {
        match self {
            How::Flag => "named by --log",
            How::Settings => "named in .adrgate.yml",
            How::AdrDir => "named by .adr-dir",
            How::FolderName => "found by its folder's name",
            How::RecordNames => "found by its records' names",
            How::Contents(_) => "found by what its records say",
            How::Moved(_) => "moved here by the change",
        }
    }

    /// What decides which files are the log's.
    fn reading(&self) -> &How {
        if let How::Moved(arrival) = self { &arrival.how } else { self }
    }

    /// Whether someone said that it is a log, so that it is one even while it is empty.
    pub fn is_named(&self) -> bool {
        matches!(self.reading(), How::Flag | How::Settings | How::AdrDir)
    }

    pub fn is_by_contents(&self) -> bool {
        matches!(self.reading(), How::Contents(_))
    }

    /// Whether only its documents gave the log away, so that its folder may hold other things too.
    pub fn shares_its_folder(&self) -> bool {
        matches!(self.reading(), How::RecordNames | How::Contents(_))
    }

    /// Whether `folder`, which is the log's own or lies below it, is part of the log.
    pub fn spans(&self, folder: &str) -> bool {
        match self.reading() {
            How::Contents(folders) => folders.contains(folder),
            _ => true,
        }
    }
}

/// Whether a file can have a say in where the logs are.
pub fn is_telling(path: &str) -> bool {
    Markup::of(path).is_some() || path.ends_with(DIR_FILE) || path == config::FILE
}

/// The logs that `named` gives, else those that the settings give, else those that can be found.
pub fn locate(snapshot: &Snapshot, settings: &Settings, named: &[String], library: &Library) -> Result<Discovery> {
    let mut discovery = Discovery::default();
    if !named.is_empty() {
        discovery.add(named, &How::Flag);
    } else if !settings.logs.is_empty() {
        for glob in settings.logs.iter().filter_map(|log| log.path.as_ref()) {
            discovery.add(&folders_matching(snapshot, glob), &How::Settings);
        }
    } else {
        discovery = find_unaided(snapshot, library)?;
    }
    discovery.logs = agreement::without_overlaps(real_folders(snapshot, discovery.logs));
    Ok(discovery)
}

impl Discovery {
    fn add(&mut self, dirs: &[impl AsRef<str>], how: &How) {
        self.logs.extend(dirs.iter().map(|dir| Located { dir: dir.as_ref().to_owned(), how: how.clone() }));
    }
}

/// The logs that an `.adr-dir` points at, then those that names give away, then those that contents do.
fn find_unaided(snapshot: &Snapshot, library: &Library) -> Result<Discovery> {
    let mut discovery = Discovery { is_searched: true, ..Discovery::default() };
    let mut pointed = Vec::new();
    let mut documents = Vec::new();
    for path in snapshot.select(is_telling) {
        if Markup::of(path).is_some() {
            documents.push(path);
        } else if paths::file_name(path) == DIR_FILE && !folders::is_in_foreign_folder(path) {
            match read_pointer(snapshot, path)? {
                Some(dir) => pointed.push(dir),
                None => discovery.skipped.push(path.to_owned()),
            }
        }
    }
    let mut found = search::by_names(&documents, &pointed);
    discovery.add(&pointed, &How::AdrDir);
    discovery.add(&found.named_like_logs, &How::FolderName);
    // It shows no documents, and must not pass for an empty folder.
    for folder in snapshot.unlisted() {
        let is_known = discovery.logs.iter().any(|log| paths::is_within(&folder.dir, &log.dir));
        if !is_known && is_log_name(paths::file_name(&folder.dir)) && !folders::is_in_foreign_folder(&folder.dir) {
            discovery.add(&[&folder.dir], &How::FolderName);
        }
    }
    discovery.add(&found.holding_records, &How::RecordNames);
    discovery.unsearched = evidence::weigh(&mut found.candidates, snapshot, library);
    discovery.logs.extend(topics::logs_among(&found.candidates));
    Ok(discovery)
}

/// Follows symlinks.
fn real_folders(snapshot: &Snapshot, logs: Vec<Located>) -> Vec<Located> {
    let mut real = Vec::new();
    for log in logs {
        match snapshot.find(&log.dir) {
            Found::Folder(dir) => real.push(Located { dir, how: log.how }),
            // Git keeps no empty folder, so a log that waits for its first record has none.
            Found::Nothing => real.push(log),
            Found::File(_) | Found::Beyond => {}
        }
    }
    real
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
    let text = base::decode(bytes).text;
    let line = text[text.start()..].trim().lines().next().unwrap_or("doc/adr").trim().replace('\\', "/");
    let is_absolute = line.starts_with('/') || line.contains(':');
    if is_absolute {
        return Ok(None);
    }
    let dir = paths::resolve(paths::parent(pointer), &line);
    Ok(dir.filter(|dir| snapshot.find(dir) != Found::Beyond))
}

/// The log of `others` that `log` is, though it may have moved: the same folder, else the one with the most of its file names.
///
/// This picks the settings that a log is read by, so it can use paths alone. Once both sides are read,
/// `Pairing` follows the records themselves.
pub fn counterpart(log: &Located, ours: (&Snapshot, &[Located]), others: (&Snapshot, &[Located])) -> Option<usize> {
    let (our_snapshot, our_logs) = ours;
    let (other_snapshot, other_logs) = others;
    if let Some(same_folder) = position(other_logs, &log.dir) {
        return Some(same_folder);
    }
    let own = slugs_in(our_snapshot, &log.dir);
    let mut best = None;
    let mut most_shared = 1;
    for (at, other) in other_logs.iter().enumerate() {
        let is_claimed = position(our_logs, &other.dir).is_some();
        if is_claimed {
            continue;
        }
        let shared = slugs_in(other_snapshot, &other.dir).intersection(&own).count();
        if shared >= most_shared {
            best = Some(at);
            most_shared = shared;
        }
    }
    best
}

fn position(logs: &[Located], dir: &str) -> Option<usize> {
    logs.binary_search_by(|log| log.dir.as_str().cmp(dir)).ok()
}

fn slugs_in(snapshot: &Snapshot, dir: &str) -> BTreeSet<String> {
    let documents = snapshot.files(dir).filter(|(path, _)| Markup::of(path).is_some());
    documents.map(|(path, _)| Name::of(path).slug().to_owned()).collect()
}
