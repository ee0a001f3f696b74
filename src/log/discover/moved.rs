//! Follows a log whose folder a change renames, whatever the new name.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Discovery, How, Located, agreement};
use crate::base::paths;
use crate::document::name::{self, Name};
use crate::log::Catalog;
use crate::markup::Markup;
use crate::snapshot::{Found, Snapshot};

/// How many new files of one name are compared with a record that went.
const MAX_NAMESAKES: usize = 64;

/// A log's folder before a change, and after it. Neither is the root.
struct Move {
    from: String,
    to: String,
}

/// A log that the change brought to its folder.
#[derive(Debug, PartialEq, Eq)]
pub struct Arrival {
    pub from: String,
    /// What it is read by, which is the same on both sides.
    pub how: How,
    /// Whether a run that knows nothing of the move finds it.
    pub is_found: bool,
}

/// The logs that one change moves.
#[derive(Debug, Default)]
pub struct Moves {
    new_by_old: BTreeMap<String, String>,
    old_by_new: BTreeMap<String, String>,
}

/// A snapshot, with the logs that were found in it alone.
#[derive(Clone, Copy)]
pub struct Searched<'a> {
    pub snapshot: &'a Snapshot,
    pub logs: &'a [Located],
}

impl Moves {
    /// One side may have no way to find the log, so the logs of each are looked for in the other.
    pub fn between(before: Searched, after: Searched) -> Moves {
        let mut moves = Moves::default();
        for Move { from, to } in departures(before, after.snapshot) {
            moves.add(&from, &to);
        }
        for Move { from, to } in departures(after, before.snapshot) {
            // Records that leave a log that stays have not moved the log.
            if !before.logs.iter().any(|log| log.spans(&to) && before.snapshot.has_folder(&log.dir)) {
                moves.add(&to, &from);
            }
        }
        moves
    }

    fn add(&mut self, from: &str, to: &str) {
        if !self.new_by_old.contains_key(from) && !self.old_by_new.contains_key(to) {
            self.new_by_old.insert(from.to_owned(), to.to_owned());
            self.old_by_new.insert(to.to_owned(), from.to_owned());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.new_by_old.is_empty()
    }

    /// The folders that the logs left.
    pub fn old_folders(&self) -> impl Iterator<Item = &str> {
        self.new_by_old.keys().map(String::as_str)
    }

    /// Where a path is now, if it lay in a folder that moved.
    pub fn forward(&self, path: &str) -> Option<String> {
        translate(&self.new_by_old, path)
    }

    /// Where a path was, if it lies in a folder that moved.
    pub fn backward(&self, path: &str) -> Option<String> {
        translate(&self.old_by_new, path)
    }

    /// What to write for a path that names a place of the before side, unless it still serves in `after`.
    pub fn stale_in(&self, after: &Snapshot, path: &str) -> Option<String> {
        let new = self.forward(path)?;
        let (here, there) = (after.find(path), after.find(&new));
        let stayed_behind = here != Found::Nothing && there == Found::Nothing;
        let is_symlinked = here != Found::Nothing && here == there;
        (!stayed_behind && !is_symlinked).then_some(new)
    }

    /// Where a path is now, moved or not.
    pub fn path_now<'a>(&self, path: &'a str) -> Cow<'a, str> {
        self.forward(path).map_or(Cow::Borrowed(path), Cow::Owned)
    }

    /// Gives each side the moved logs in the folders that it has them in. `earlier` is the before side's snapshot.
    pub fn settle(&self, before: &mut Discovery, after: &mut Discovery, earlier: &Snapshot) {
        for (from, to) in &self.new_by_old {
            let is_found = after.logs.iter().any(|log| log.spans(to));
            let was = take(before, from).map(|how| rebased(&how, from, to));
            let is = take(after, to);
            // Settings and pointers may still name the old folder, or already the new one.
            take(before, to);
            take(after, from);
            let how = reading(was, is, to, earlier);
            before.logs.push(Located { dir: from.clone(), how: rebased(&how, to, from) });
            let arrival = Arrival { from: from.clone(), how, is_found };
            after.logs.push(Located { dir: to.clone(), how: How::Moved(Arc::new(arrival)) });
        }
        if !self.is_empty() {
            before.logs = agreement::without_overlaps(std::mem::take(&mut before.logs));
            after.logs = agreement::without_overlaps(std::mem::take(&mut after.logs));
        }
    }
}

impl Catalog {
    /// The logs that moved on the way to this side. There are none unless it is the after side of a change.
    pub fn moves(&self) -> Moves {
        let mut moves = Moves::default();
        for log in &self.logs {
            if let How::Moved(arrival) = &log.found {
                moves.add(&arrival.from, &log.dir);
            }
        }
        moves
    }
}

fn translate(folders: &BTreeMap<String, String>, path: &str) -> Option<String> {
    if folders.is_empty() {
        return None;
    }
    let mut above = paths::upwards(path);
    let (old, new) = above.find_map(|dir| folders.get_key_value(dir))?;
    Some(paths::join(new, paths::below(path, old)?))
}

fn take(discovery: &mut Discovery, dir: &str) -> Option<How> {
    let at = discovery.logs.iter().position(|log| log.dir == dir)?;
    Some(discovery.logs.remove(at).how)
}

/// Both sides must take the same files for the log's, or a record would seem to come or go.
fn reading(was: Option<How>, is: Option<How>, dir: &str, earlier: &Snapshot) -> How {
    match (was, is) {
        (_, Some(is)) if !is.shares_its_folder() => is,
        // The log has moved in with other things.
        (_, Some(is)) if earlier.has_folder(dir) => is,
        (Some(was), None) if earlier.has_folder(dir) && !was.shares_its_folder() => How::contents([dir]),
        (Some(how), _) | (None, Some(how)) => how,
        (None, None) => How::FolderName,
    }
}

fn rebased(how: &How, from: &str, to: &str) -> How {
    let How::Contents(folders) = how else { return how.clone() };
    let below = folders.iter().filter_map(|folder| paths::below(folder, from));
    How::Contents(Arc::new(below.map(|rest| paths::join(to, rest)).collect()))
}

/// The logs of `here` whose records have all gone, most of them to one folder of `there` that was no log's.
fn departures(here: Searched, there: &Snapshot) -> Vec<Move> {
    let mut emptied = Vec::new();
    for log in here.logs.iter().filter(|log| !log.dir.is_empty()) {
        if records(log, there).next().is_none() && records(log, here.snapshot).next().is_some() {
            emptied.push(log);
        }
    }
    if emptied.is_empty() {
        return Vec::new();
    }
    let newcomers = Newcomers::new(here.snapshot, there);
    let mut moves = Vec::new();
    for log in emptied {
        let Some(to) = newcomers.home_of(log) else { continue };
        let joins_another = here.logs.iter().any(|other| other.spans(to) && records(other, here.snapshot).count() > 0);
        if !to.is_empty() && !joins_another {
            moves.push(Move { from: log.dir.clone(), to: to.to_owned() });
        }
    }
    moves
}

/// The documents of a log that may be records, as far as names tell.
fn records<'a>(log: &'a Located, snapshot: &'a Snapshot) -> impl Iterator<Item = &'a str> {
    snapshot.files(&log.dir).map(|(path, _)| path).filter(|path| may_be_record(log, path))
}

fn may_be_record(log: &Located, path: &str) -> bool {
    if Markup::of(path).is_none() {
        return false;
    }
    let name = Name::of(path);
    let is_front_page = name::is_front_page(path);
    if name.suggests_template() || is_front_page && paths::parent(path) == log.dir {
        return false;
    }
    let location = if is_front_page { paths::parent(path) } else { path };
    match log.how {
        How::RecordNames => name.says_record(),
        How::Contents(_) => name.follows_a_scheme() && log.spans(paths::parent(location)),
        _ => name.follows_a_scheme() || !name::may_be_index(path),
    }
}

/// The documents that only one side has.
struct Newcomers<'a> {
    here: &'a Snapshot,
    there: &'a Snapshot,
    by_slug: HashMap<String, Vec<&'a str>>,
}

/// How many of a log's records are in a folder, and how many of those are unchanged.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Votes {
    records: usize,
    unchanged: usize,
}

impl<'a> Newcomers<'a> {
    fn new(here: &'a Snapshot, there: &'a Snapshot) -> Newcomers<'a> {
        let mut by_slug: HashMap<String, Vec<&str>> = HashMap::default();
        for path in there.changed_paths(here) {
            if Markup::of(path).is_some() && here.entry(path).is_none() && there.entry(path).is_some() {
                by_slug.entry(slug_or_stem(path)).or_default().push(path);
            }
        }
        Newcomers { here, there, by_slug }
    }

    /// The folder that has at least half of the log's records, each as deep as it was.
    fn home_of(&self, log: &Located) -> Option<&'a str> {
        let mut votes: BTreeMap<&str, Votes> = BTreeMap::new();
        let mut total = 0;
        for old in records(log, self.here) {
            total += 1;
            let Some(namesakes) = self.by_slug.get(&slug_or_stem(old)) else { continue };
            let depth = paths::below(old, &log.dir)?.matches('/').count();
            let contents = self.here.fingerprint(old);
            for &new in namesakes.iter().take(MAX_NAMESAKES) {
                let is_unchanged = contents.is_some() && self.there.fingerprint(new) == contents;
                if let Some(folder) = paths::ancestors(new).nth(depth) {
                    let votes = votes.entry(folder).or_default();
                    votes.records += 1;
                    votes.unchanged += usize::from(is_unchanged);
                }
            }
        }
        let (folder, best) = votes.iter().max_by_key(|&(folder, votes)| (votes, Reverse(*folder)))?;
        // One record that is taken out of a log of two says nothing of the other.
        let is_enough = best.records * 2 > total || (best.records * 2 == total && best.records > 1);
        is_enough.then_some(folder)
    }
}

/// What stays of a name through a renumber.
fn slug_or_stem(path: &str) -> String {
    let name = Name::of(path);
    if name.slug().is_empty() { name.stem.clone() } else { name.slug().to_owned() }
}
