//! Reads the files of one log, and sorts them by kind.

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::{Error, Result, paths};
use crate::config::{Glob, Policy};
use crate::document::name::Name;
use crate::log::cache::keep_for;
use crate::log::classify::{self, Candidate, Declared};
use crate::log::{DocumentCache, LeftOut, Located, LogWithPolicy, MAX_RECORDS, Membership, Page};
use crate::markup::Markup;
use crate::snapshot::{Found, Kind, Snapshot, Unlisted};

/// One log's documents, sorted by kind but not yet tied to the others.
pub struct Loaded<'a> {
    pub declared: Declared<'a>,
    pub located: Located,
    pub policy: Arc<Policy>,
    /// Whether the log is kept in one file.
    pub is_file: bool,
    pub candidates: Vec<Candidate>,
    pub others: Others,
}

/// The documents of a log that are not even read, each with the reason.
type Others = Vec<(String, LeftOut)>;

pub struct LogFile<'a> {
    pub path: &'a str,
    /// For a symlink, the file that its content is in.
    pub real: Option<String>,
}

/// `views` are the files that views write whole.
pub fn read_log<'a>(
    snapshot: &Snapshot,
    (located, policy): &LogWithPolicy,
    all: &[&Located],
    views: &'a [&'a str],
    cache: &DocumentCache,
) -> Result<Loaded<'a>> {
    let log = located.membership(policy);
    let file = snapshot.entry(log.dir);
    let is_file = file.is_some();
    let (mut candidates, others) = match file {
        Some(entry) if entry.is_unmerged() => return Err(unmerged(log.dir)),
        Some(_) => (cache.parts(snapshot, log.dir, policy)?.candidates(snapshot, log.dir, policy), Vec::new()),
        None => read_folder(snapshot, log, all, cache)?,
    };
    let locate = |file: &Glob| in_log_or_root(snapshot, log.dir, file);
    let declared = Declared {
        indexes: policy.index_files().iter().map(locate).collect(),
        template: policy.template.as_ref().map(locate),
        views,
    };
    if !is_file {
        classify::settle(&mut candidates, log, &declared);
    }
    Ok(Loaded { located: located.clone(), policy: Arc::clone(policy), is_file, candidates, declared, others })
}

/// The documents of a log, and those that are left out.
type Contents = (Vec<Candidate>, Others);

fn read_folder(snapshot: &Snapshot, log: Membership, all: &[&Located], cache: &DocumentCache) -> Result<Contents> {
    let (files, others) = list(snapshot, log, all)?;
    if holds_too_many(&files) {
        return Err(too_many());
    }
    snapshot.prefetch(files.iter().map(|file| file.path));
    // An index sorts last and is the largest file, so it is started first.
    let last_first = files.par_iter().rev().with_max_len(16);
    let read: Vec<Result<Candidate>> = last_first.map(|file| read_file(snapshot, file, log, cache)).collect();
    Ok((read.into_iter().rev().collect::<Result<_>>()?, others))
}

fn unmerged(path: &str) -> Error {
    Error::new(format!("{path} has a merge conflict that is not resolved"))
        .help("resolve it, run `git add` on it, and check again")
}

/// A file that the settings name: in the log at `dir` if it is there, else, or after a `/`, from the root.
pub fn in_log_or_root(snapshot: &Snapshot, dir: &str, file: &Glob) -> String {
    let in_log = paths::join(dir, &file.text);
    if !file.is_rooted && snapshot.entry(&in_log).is_some() { in_log } else { file.text.clone() }
}

/// A folder that cannot be listed may hold records, or edits to them, that would go unchecked.
fn require_listed(snapshot: &Snapshot, log: Membership) -> Result<()> {
    for Unlisted { dir, cause } in snapshot.unlisted() {
        let record = paths::join(dir, "adr-1-example.md");
        let is_part = paths::is_within(dir, log.dir) && log.reaches(&record) && log.leaves_out(&record).is_none();
        if is_part || paths::is_within(log.dir, dir) {
            let (dir, log) = (paths::display(dir), paths::display(log.dir));
            let message = format!("cannot list {dir}, so the log {log} cannot be read in full: {cause}");
            return Err(Error::new(message).help("make the folder readable"));
        }
    }
    Ok(())
}

pub fn list<'a>(snapshot: &'a Snapshot, log: Membership<'a>, all: &[&Located]) -> Result<(Vec<LogFile<'a>>, Others)> {
    require_listed(snapshot, log)?;
    let inner: Vec<&Located> =
        all.iter().copied().filter(|other| other.dir != log.dir && paths::is_within(&other.dir, log.dir)).collect();
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for (path, entry) in snapshot.files(log.dir) {
        if !log.reaches(path) || inner.iter().any(|other| paths::is_within(path, &other.dir)) {
            continue;
        }
        let is_document = Markup::of(path).is_some();
        // A conflict in code is no concern of a log at the root, or of one that was found among the code.
        if entry.is_unmerged() && (is_document || !(log.dir.is_empty() || log.found_by.is_by_contents())) {
            return Err(unmerged(path));
        }
        if !is_document {
            continue;
        }
        let admitted = match (log.leaves_out(path), entry.kind) {
            (Some(reason), _) => Err(reason),
            (None, Kind::File) => Ok(None),
            (None, Kind::Symlink) => follow(snapshot, path, all).map(Some),
            (None, Kind::Submodule) => Err(LeftOut::Alias),
        };
        match admitted {
            Ok(real) => files.push(LogFile { path, real }),
            Err(reason) => others.push((path.to_owned(), reason)),
        }
    }
    Ok((files, others))
}

/// The file that a symlink leads to, unless a log has that file already.
fn follow(snapshot: &Snapshot, link: &str, all: &[&Located]) -> std::result::Result<String, LeftOut> {
    match snapshot.find(link) {
        Found::File(real) if !all.iter().any(|other| other.spans(paths::parent(&real))) => Ok(real),
        Found::Outside => Err(LeftOut::LeavesTheRepository),
        _ => Err(LeftOut::Alias),
    }
}

/// Counts the records by their names, so that nothing is read in vain.
fn holds_too_many(files: &[LogFile]) -> bool {
    files.len() > MAX_RECORDS
        && files.iter().filter(|file| Name::of(file.path).follows_a_scheme()).count() > MAX_RECORDS
}

pub fn read_file(snapshot: &Snapshot, file: &LogFile, log: Membership, cache: &DocumentCache) -> Result<Candidate> {
    let document =
        cache.of_log(snapshot, file.real.as_deref().unwrap_or(file.path), keep_for(file.path), log.policy)?;
    Ok(Candidate::new(Page::new(snapshot, file.path, document), log))
}

pub fn too_many() -> Error {
    Error::new(format!("the logs hold more than the limit of {MAX_RECORDS} records"))
        .help("name the real logs with `--log` or `logs:`, and leave the rest out with `exclude`")
}
