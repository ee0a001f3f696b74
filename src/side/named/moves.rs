//! Where the files and folders that a change took away have gone.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::base::paths;
use crate::snapshot::{ContentKey, Snapshot};

/// For each file or folder that moved, its new path.
pub type Moves = HashMap<String, String>;

/// Files are told by their contents, else by their names under a folder that moved. Both lists are in order.
pub fn find<'a>(before: &Snapshot, after: &Snapshot, removed: &[&'a str], added: &[&'a str]) -> Moves {
    let same = by_contents(before, after, removed, added);
    let folders = folders(after, &same, removed, added);
    let mut moves: Moves = same.iter().map(|(&from, &to)| (from.to_owned(), to.to_owned())).collect();

    let taken: HashSet<&str> = same.values().copied().collect();
    let arrived = by_name(added.iter().copied().filter(|path| !taken.contains(path)));
    for (name, left) in by_name(removed.iter().copied().filter(|path| !same.contains_key(path))) {
        let Some(namesakes) = arrived.get(name) else { continue };
        for &from in &left {
            let moved_folder = paths::ancestors(from).find_map(|folder| Some((folder, *folders.get(folder)?)));
            let Some((old, new)) = moved_folder else { continue };
            let in_step = paths::join(new, paths::below(from, old).unwrap_or(name));
            if namesakes.binary_search(&in_step.as_str()).is_ok() {
                moves.insert(from.to_owned(), in_step);
            } else if let ([_], [only]) = (within(&left, old), within(namesakes, new)) {
                moves.insert(from.to_owned(), (*only).to_owned());
            }
        }
    }
    // The root has no name to write.
    moves.extend(
        folders.into_iter().filter(|(_, to)| !to.is_empty()).map(|(from, to)| (from.to_owned(), to.to_owned())),
    );
    moves
}

/// The part of an ordered list that lies below `folder`.
pub fn within<'l, 'a>(files: &'l [&'a str], folder: &str) -> &'l [&'a str] {
    if folder.is_empty() {
        return files;
    }
    let prefix = format!("{folder}/");
    let rest = &files[files.partition_point(|path| *path < prefix.as_str())..];
    &rest[..rest.partition_point(|path| path.starts_with(&prefix))]
}

fn by_name<'a>(files: impl Iterator<Item = &'a str>) -> HashMap<&'a str, Vec<&'a str>> {
    let mut named: HashMap<&str, Vec<&str>> = HashMap::default();
    for path in files {
        named.entry(paths::file_name(path)).or_default().push(path);
    }
    named
}

/// Pairs each file whose contents only one removed file and one added file have.
fn by_contents<'a>(
    before: &Snapshot,
    after: &Snapshot,
    removed: &[&'a str],
    added: &[&'a str],
) -> HashMap<&'a str, &'a str> {
    let (left, arrived) = (sole_holders(before, removed), sole_holders(after, added));
    left.iter().filter_map(|(contents, from)| Some(((*from)?, (*arrived.get(contents)?)?))).collect()
}

/// For each content, the file that has it, or `None` where several do.
fn sole_holders<'a>(snapshot: &Snapshot, files: &[&'a str]) -> HashMap<ContentKey, Option<&'a str>> {
    let keys: Vec<Option<ContentKey>> = files.par_iter().map(|path| snapshot.fingerprint(path)).collect();
    let mut holders = HashMap::default();
    for (key, &path) in keys.into_iter().zip(files) {
        if let Some(key) = key {
            holders.entry(key).and_modify(|holder| *holder = None).or_insert(Some(path));
        }
    }
    holders
}

/// A folder has moved if it is gone, and most of its files are under one other folder by the same names.
fn folders<'a>(
    after: &Snapshot,
    same: &HashMap<&'a str, &'a str>,
    removed: &[&'a str],
    added: &[&'a str],
) -> HashMap<&'a str, &'a str> {
    let mut votes: HashMap<&str, HashMap<&str, usize>> = HashMap::default();
    for (&from, &to) in same {
        let (mut from, mut to) = (from, to);
        while !from.is_empty() && paths::file_name(from) == paths::file_name(to) {
            (from, to) = (paths::parent(from), paths::parent(to));
            *votes.entry(from).or_default().entry(to).or_default() += 1;
        }
    }
    let mut moved = HashMap::default();
    for (from, places) in votes {
        let Some((to, count)) = places.into_iter().max_by_key(|&(to, count)| (count, Reverse(to))) else { continue };
        if after.has_folder(from) {
            continue;
        }
        let files = within(removed, from);
        let has_arrived = |path: &&&str| {
            paths::below(path, from).is_some_and(|rest| added.binary_search(&paths::join(to, rest).as_str()).is_ok())
        };
        if count * 2 > files.len() || files.iter().filter(has_arrived).count() * 2 > files.len() {
            moved.insert(from, to);
        }
    }
    moved
}
