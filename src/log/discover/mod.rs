//! Finds the folders that may be decision logs, and the files that belong to each.

mod agreement;
mod sampling;
mod search;
mod shadows;
mod topics;

use std::collections::BTreeSet;

use super::{DocumentCache, FoundBy, Located, one_file};
use crate::base::{self, Result, paths};
use crate::config::{self, DIR_FILE, Glob, Settings};
use crate::document::vocabulary::folders::{self, is_log_name};
use crate::markup::Markup;
use crate::snapshot::{Content, Found, Snapshot};

pub use agreement::without_overlaps;
pub use shadows::Shadow;

#[derive(Debug, Clone, Default)]
pub struct Discovery {
    /// The logs, in order of their folders.
    pub logs: Vec<Located>,
    /// Each `.adr-dir` that points out of the repository.
    pub skipped: Vec<String>,
    /// How many folders of numbered or dated documents were not read, though they may be logs.
    pub unsearched: usize,
    /// Folders that look like logs, but only repeat or discuss the records of one.
    pub shadows: Vec<Shadow>,
    /// Folders that were not read, and may be logs. Only [`guess`] leaves any.
    pub suspects: Vec<Located>,
    /// Files that are named like a log, and hold no entries that can be read.
    pub unread_files: Vec<String>,
    /// Whether the logs were searched for, since nobody listed them.
    is_searched: bool,
}

/// Whether a file can have a say in where the logs are.
pub fn affects_discovery(path: &str) -> bool {
    Markup::of(path).is_some() || path.ends_with(DIR_FILE) || path == config::FILE
}

/// The logs that `named` gives, else those that the settings give, else those that can be found.
pub fn locate(snapshot: &Snapshot, settings: &Settings, named: &[String], cache: &DocumentCache) -> Result<Discovery> {
    let mut discovery = find(snapshot, settings, named, cache, Folders::Sample)?;
    discovery.shadows = shadows::take(&mut discovery.logs, snapshot, cache);
    Ok(discovery)
}

/// Reads no record. Every log that [`locate`] gives is among the logs or the suspects that this gives.
pub fn guess(snapshot: &Snapshot, settings: &Settings, named: &[String], cache: &DocumentCache) -> Result<Discovery> {
    find(snapshot, settings, named, cache, Folders::Suspect)
}

/// What to do with the folders that only their contents can tell from a log.
#[derive(PartialEq)]
enum Folders {
    Sample,
    Suspect,
}

fn find(
    snapshot: &Snapshot,
    settings: &Settings,
    named: &[String],
    cache: &DocumentCache,
    unclear: Folders,
) -> Result<Discovery> {
    let mut discovery = Discovery::default();
    if !named.is_empty() {
        discovery.add(named, &FoundBy::Flag);
    } else if !settings.logs.is_empty() {
        for glob in settings.logs.iter().filter_map(|log| log.path.as_ref()) {
            discovery.add(&folders_matching(snapshot, glob), &FoundBy::Settings);
        }
    } else {
        discovery = find_unaided(snapshot, cache, unclear)?;
    }
    discovery.logs = agreement::without_overlaps(real_folders(snapshot, discovery.logs));
    Ok(discovery)
}

impl Discovery {
    fn add(&mut self, dirs: &[impl AsRef<str>], found_by: &FoundBy) {
        self.logs.extend(dirs.iter().map(|dir| Located { dir: dir.as_ref().to_owned(), found_by: found_by.clone() }));
    }
}

/// The logs that an `.adr-dir` points at, then those that names give away, then those that contents do.
fn find_unaided(snapshot: &Snapshot, cache: &DocumentCache, unclear: Folders) -> Result<Discovery> {
    let mut discovery = Discovery { is_searched: true, ..Discovery::default() };
    let mut pointed = Vec::new();
    let mut documents = Vec::new();
    for path in snapshot.select(affects_discovery) {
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
    discovery.add(&pointed, &FoundBy::AdrDir);
    discovery.add(&found.named_like_logs, &FoundBy::FolderName);
    // A folder that cannot be listed shows no documents, and must not pass for an empty folder.
    for folder in snapshot.unlisted() {
        let is_known = discovery.logs.iter().any(|log| paths::is_within(&folder.dir, &log.dir));
        if !is_known && is_log_name(paths::file_name(&folder.dir)) && !folders::is_in_foreign_folder(&folder.dir) {
            discovery.add(&[&folder.dir], &FoundBy::FolderName);
        }
    }
    discovery.add(&found.holding_records, &FoundBy::RecordNames);
    let is_in_a_folder = |path: &str| {
        discovery.logs.iter().any(|log| log.found_by != FoundBy::RecordNames && paths::is_within(path, &log.dir))
    };
    let files = documents.iter().copied().filter(|path| one_file::is_named_like_a_log(path) && !is_in_a_folder(path));
    let (logs, unread): (Vec<&str>, Vec<&str>) = files.partition(|path| cache.has_prefixed_entries(snapshot, path));
    discovery.add(&logs, &FoundBy::FileName);
    discovery.unread_files = unread.into_iter().map(str::to_owned).collect();
    if unclear == Folders::Sample {
        discovery.unsearched = sampling::weigh(&mut found.candidates, snapshot, cache);
        discovery.logs.extend(topics::logs_among(&found.candidates));
    } else {
        discovery.unsearched = found.candidates.len().saturating_sub(sampling::MAX_FOLDERS);
        discovery.suspects = topics::possible_logs(&found.candidates);
    }
    Ok(discovery)
}

/// The logs at the places that their paths lead to through symlinks.
fn real_folders(snapshot: &Snapshot, logs: Vec<Located>) -> Vec<Located> {
    let real = |log: Located| match snapshot.find(&log.dir) {
        Found::Folder(dir) => Some(Located { dir, ..log }),
        Found::File(dir) if Markup::of(&dir).is_some() => Some(Located { dir, ..log }),
        // Git keeps no empty folder, so a log that waits for its first record has none.
        Found::Nothing => Some(log),
        Found::File(_) | Found::Outside => None,
    };
    logs.into_iter().filter_map(real).collect()
}

/// The folder or file that `glob` names, or the outermost folders with documents that it matches. A glob that ends as
/// a document does, such as `**/DECISIONS.md`, matches files.
pub fn folders_matching(snapshot: &Snapshot, glob: &Glob) -> Vec<String> {
    if glob.is_literal() {
        return vec![glob.text.clone()];
    }
    let documents = snapshot.files("").filter(|(file, _)| Markup::of(file).is_some());
    if Markup::of(&glob.text).is_some() {
        return documents.map(|(file, _)| file).filter(|file| glob.matches(file)).map(str::to_owned).collect();
    }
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
    Ok(dir.filter(|dir| snapshot.find(dir) != Found::Outside))
}
