//! Tells a log from a folder that only shadows one: a copy for a site, pages that include records, or reviews of them.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::sampling::spaced;
use crate::base::{paths, words};
use crate::document::Document;
use crate::document::name::Name;
use crate::log::cache::keep_for;
use crate::log::{DocumentCache, FoundBy, Located};
use crate::markup::Markup;
use crate::snapshot::Snapshot;

/// Many logs open with the same record or two about keeping a log.
const MIN_COPIES: usize = 3;
/// How many records of one number a document is compared with.
const MAX_ORIGINALS: usize = 8;

#[derive(Debug, Clone)]
pub struct Shadow {
    pub dir: String,
    /// The folder of the log that it shadows.
    pub of: String,
}

struct NamedFile<'a> {
    log: &'a Located,
    path: &'a str,
    name: Name,
}

impl NamedFile<'_> {
    /// What a shadow of it would have in common with it. A folder that is named like a log has to share the whole name.
    fn keys(&self) -> impl Iterator<Item = String> {
        std::iter::once(self.name.stem.to_lowercase()).chain(self.name.number().map(|id| id.number.to_string()))
    }
}

/// Takes the shadows out of `logs`. One that someone named stays.
pub fn take(logs: &mut Vec<Located>, snapshot: &Snapshot, cache: &DocumentCache) -> Vec<Shadow> {
    if logs.len() < 2 || logs.iter().all(|log| log.found_by.is_named()) {
        return Vec::new();
    }
    let mut ranked: Vec<(&Located, Vec<NamedFile>)> = logs.iter().map(|log| (log, files_of(log, snapshot))).collect();
    // The likeliest original comes first.
    ranked.sort_by_key(|(log, files)| {
        (!log.found_by.is_named(), log.found_by.shares_its_folder(), Reverse(files.len()), log.dir.matches('/').count())
    });
    let read = |file: &NamedFile| cache.document(snapshot, file.path, keep_for(file.path)).ok();
    let mut originals: HashMap<String, Vec<&NamedFile>> = HashMap::default();
    let mut shadows = Vec::new();
    for (log, files) in &ranked {
        let original_of = |file: &NamedFile| {
            let keys = file.keys().take(if log.found_by.shares_its_folder() { 2 } else { 1 });
            let mut alike = keys.flat_map(|key| originals.get(&key).into_iter().flatten().take(MAX_ORIGINALS));
            let is_original = |other: &&&NamedFile| {
                read(file).zip(read(other)).is_some_and(|(own, other)| shadows_it(&own, &other, files.len()))
            };
            alike.find(is_original).map(|other| other.log)
        };
        let found: Vec<&Located> = spaced(files).filter(|_| !log.found_by.is_named()).filter_map(original_of).collect();
        if found.len() * 2 > spaced(files).count() && !is_one_of_packages(log, found[0], logs) {
            shadows.push(Shadow { dir: log.dir.clone(), of: found[0].dir.clone() });
            continue;
        }
        for file in files {
            file.keys().for_each(|key| originals.entry(key).or_default().push(file));
        }
    }
    logs.retain(|log| shadows.iter().all(|shadow| shadow.dir != log.dir));
    shadows
}

/// Whether several folders side by side each keep a log where the repository keeps `original`, as the packages of a
/// monorepo do. Those may all have started from the same records, while a site has only one copy.
fn is_one_of_packages(log: &Located, original: &Located, logs: &[Located]) -> bool {
    let family =
        |log: &'_ Located| Some(paths::parent(log.dir.strip_suffix(&original.dir)?.strip_suffix('/')?).to_owned());
    log.found_by == FoundBy::FolderName
        && original.dir.contains('/')
        && family(log).is_some_and(|own| logs.iter().filter(|other| family(other).as_ref() == Some(&own)).count() > 1)
}

fn files_of<'a>(log: &'a Located, snapshot: &'a Snapshot) -> Vec<NamedFile<'a>> {
    let paths = snapshot.files(&log.dir).map(|(path, _)| path).filter(|path| Markup::of(path).is_some());
    let files = paths.map(|path| NamedFile { log, path, name: Name::of(path) });
    files.filter(|file| file.name.follows_a_scheme() && log.may_hold(file.path)).collect()
}

/// Whether `own`, one of `count` documents in its folder, is a copy of `other` or is only about it.
fn shadows_it(own: &Document, other: &Document, count: usize) -> bool {
    let title = |document: &Document| document.title.as_ref().map(|title| words::title_key(&title.text));
    let is_copy = count >= MIN_COPIES && title(own).is_some() && title(own) == title(other);
    let is_about_it = other.reads_as_record() && !own.reads_as_record()
        || other.has_decision_section() && !own.has_decision_section() && title_claims_a_record(own);
    is_copy || is_about_it
}

/// Whether its title opens with an id such as `ADR-7`, as that of a spec for the record does.
fn title_claims_a_record(document: &Document) -> bool {
    document.title.as_ref().and_then(|title| title.claim.as_deref()).is_some_and(|(id, _)| id.has_record_prefix())
}
