//! The files that a change adds, removes or edits, and where those that it takes away have gone.

use std::cmp::Reverse;
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::likeness::Pieces;
use crate::base::paths;
use crate::document::name::Name;
use crate::markup::Markup;
use crate::snapshot::{ContentKey, Snapshot};

/// How many new files of one name are considered for a file that went.
const MAX_NAMESAKES: usize = 64;

/// Git looks for edited renames among this many files, too.
const MAX_ARRIVALS: usize = 1000;

/// The files that differ between two sides. Each list is sorted.
#[derive(Default)]
pub struct FileChanges {
    /// The files that are added, removed or edited.
    pub changed: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// Renames are worked out at need, since most runs never ask what moved.
    renames: OnceLock<Renames>,
    /// The added files that are no unchanged move, for comparing by likeness.
    arrivals: OnceLock<Vec<(String, Pieces)>>,
    /// The destination of each folder that was asked about.
    folders: Mutex<HashMap<String, Option<String>>>,
}

/// What the added files tell of the removed ones.
struct Renames {
    /// For a removed file, the added one with its contents, where no third file has them.
    unchanged: HashMap<String, String>,
    /// The added files, by what stays of a name through a move and a renumber.
    namesakes: HashMap<String, Vec<String>>,
}

/// A folder that some files have gone to, each as deep as it was.
pub struct NewFolder<'a> {
    pub dir: &'a str,
    pub files: usize,
    /// How many of those files have the same contents there.
    pub unchanged: usize,
}

impl FileChanges {
    pub fn new(before: &Snapshot, after: &Snapshot) -> FileChanges {
        let changed: Vec<String> = after.changed_paths(before).into_iter().map(str::to_owned).collect();
        let absent_from = |side: &Snapshot| changed.iter().filter(|path| side.entry(path).is_none()).cloned().collect();
        FileChanges { added: absent_from(before), removed: absent_from(after), changed, ..FileChanges::default() }
    }

    pub fn has(&self, path: &str) -> bool {
        has(&self.changed, path)
    }

    /// The removed file at `path`, or else the removed files below it.
    pub fn removed_at(&self, path: &str) -> &[String] {
        match self.removed.binary_search_by(|removed| removed.as_str().cmp(path)) {
            Ok(at) => &self.removed[at..=at],
            Err(_) => within(&self.removed, path),
        }
    }

    /// Where a file or a folder went. A file is told by its contents, else by its name under a folder that moved, else
    /// by its likeness.
    pub(super) fn destination(&self, before: &Snapshot, after: &Snapshot, path: &str) -> Option<String> {
        if !has(&self.removed, path) {
            return self.folder_destination(before, after, path);
        }
        let renames = self.renames(before, after);
        if let Some(same) = renames.unchanged.get(path) {
            return Some(same.clone());
        }
        self.moved_with_folder(before, after, path).or_else(|| self.most_alike(before, after, path))
    }

    /// The one added file that is like the removed one, or of several the one with its name.
    fn most_alike(&self, before: &Snapshot, after: &Snapshot, path: &str) -> Option<String> {
        let moved = &self.renames(before, after).unchanged;
        let arrivals = self.arrivals.get_or_init(|| {
            let taken: HashSet<&String> = moved.values().collect();
            let others: Vec<&String> = self.added.iter().filter(|path| !taken.contains(path)).collect();
            let compared = others.iter().filter(|_| others.len() <= MAX_ARRIVALS);
            compared.filter_map(|path| Some(((*path).clone(), Pieces::of(&after.bytes(path)?)))).collect()
        });
        let own = Pieces::of(&before.bytes(path)?);
        let mut alike: Vec<&String> =
            arrivals.iter().filter(|(_, pieces)| own.is_like(pieces)).map(|(path, _)| path).collect();
        if alike.len() > 1 {
            alike.retain(|other| paths::file_name(other) == paths::file_name(path));
        }
        if let [only] = alike[..] { Some(only.clone()) } else { None }
    }

    fn moved_with_folder(&self, before: &Snapshot, after: &Snapshot, path: &str) -> Option<String> {
        let (old, new) =
            paths::ancestors(path).find_map(|dir| Some((dir, self.folder_destination(before, after, dir)?)))?;
        let in_step = paths::join(&new, paths::below(path, old)?);
        if has(&self.added, &in_step) {
            return Some(in_step);
        }
        let is_namesake = |other: &&String| paths::file_name(other) == paths::file_name(path);
        let left = within(&self.removed, old).iter().filter(is_namesake).count();
        let arrived: Vec<&String> = within(&self.added, &new).iter().filter(is_namesake).collect();
        (left == 1 && arrived.len() == 1).then(|| arrived[0].clone())
    }

    /// A folder has moved if it is gone, and most of its files are under one other folder, at least one much as it was.
    fn folder_destination(&self, before: &Snapshot, after: &Snapshot, dir: &str) -> Option<String> {
        let files = within(&self.removed, dir);
        if files.is_empty() || after.has_folder(dir) {
            return None;
        }
        let known = || self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = known().get(dir) {
            return answer.clone();
        }
        let new = self.new_folder(before, after, dir, files);
        let is_alike = |new: &NewFolder, old: &String| {
            let now = paths::below(old, dir).and_then(|way| after.bytes(&paths::join(new.dir, way)));
            before.bytes(old).zip(now).is_some_and(|(was, is)| Pieces::of(&was).is_like(&Pieces::of(&is)))
        };
        let is_proved =
            |new: &NewFolder| new.unchanged > 0 || files.iter().take(MAX_NAMESAKES).any(|old| is_alike(new, old));
        let answer = new.filter(|new| new.files * 2 > files.len() && is_proved(new)).map(|new| new.dir.to_owned());
        known().insert(dir.to_owned(), answer.clone());
        answer
    }

    /// The folder that has the most of `files`, which were removed from `dir`. The root has no name to write, so it is
    /// none.
    pub(super) fn new_folder(
        &self,
        before: &Snapshot,
        after: &Snapshot,
        dir: &str,
        files: &[String],
    ) -> Option<NewFolder<'_>> {
        let renames = self.renames(before, after);
        let mut candidates: HashMap<&str, NewFolder> = HashMap::default();
        for old in files {
            let depth = paths::below(old, dir)?.matches('/').count();
            let namesakes = renames.namesakes.get(&lasting_name(old)).map_or(&[][..], Vec::as_slice);
            let same = renames.unchanged.get(old).filter(|new| namesakes.binary_search(new).is_ok());
            for new in same.map_or(namesakes, std::slice::from_ref).iter().take(MAX_NAMESAKES) {
                let Some(dir) = paths::ancestors(new).nth(depth) else { continue };
                let candidate = candidates.entry(dir).or_insert(NewFolder { dir, files: 0, unchanged: 0 });
                candidate.files += 1;
                candidate.unchanged += usize::from(same.is_some());
            }
        }
        let mut best = candidates.into_values().max_by_key(|new| (new.files, new.unchanged, Reverse(new.dir)))?;
        // A name such as `__init__.py` may have more namesakes than were counted.
        let ways = files.iter().filter_map(|old| paths::below(old, dir));
        best.files = best.files.max(ways.filter(|way| has(&self.added, &paths::join(best.dir, way))).count());
        (!best.dir.is_empty()).then_some(best)
    }

    fn renames(&self, before: &Snapshot, after: &Snapshot) -> &Renames {
        // Threads that wait for this may be the ones that it needs, so it is not worked out under the lock.
        if let Some(renames) = self.renames.get() {
            return renames;
        }
        let (left, arrived) = (sole_holders(before, &self.removed), sole_holders(after, &self.added));
        let pairs =
            left.iter().filter_map(|(contents, old)| Some(((*old)?.clone(), (*arrived.get(contents)?)?.clone())));
        let mut namesakes: HashMap<String, Vec<String>> = HashMap::default();
        for path in &self.added {
            namesakes.entry(lasting_name(path)).or_default().push(path.clone());
        }
        let unchanged = pairs.collect();
        self.renames.get_or_init(|| Renames { unchanged, namesakes })
    }
}

fn has(sorted: &[String], path: &str) -> bool {
    sorted.binary_search_by(|other| other.as_str().cmp(path)).is_ok()
}

/// The part of a sorted list that lies below `folder`.
fn within<'a>(sorted: &'a [String], folder: &str) -> &'a [String] {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let rest = &sorted[sorted.partition_point(|path| *path < prefix)..];
    &rest[..rest.partition_point(|path| path.starts_with(&prefix))]
}

/// For each content, the file that has it, or `None` where several do.
fn sole_holders<'a>(snapshot: &Snapshot, files: &'a [String]) -> HashMap<ContentKey, Option<&'a String>> {
    let keys: Vec<Option<ContentKey>> = files.par_iter().map(|path| snapshot.fingerprint(path)).collect();
    let mut holders = HashMap::default();
    for (key, path) in keys.into_iter().zip(files) {
        if let Some(key) = key {
            holders.entry(key).and_modify(|holder| *holder = None).or_insert(Some(path));
        }
    }
    holders
}

/// A document's slug, since a renumber changes the rest. For any other file, its name.
fn lasting_name(path: &str) -> String {
    if Markup::of(path).is_none() {
        return paths::file_name(path).to_owned();
    }
    let name = Name::read(paths::stem(path));
    if name.slug().is_empty() { name.stem.clone() } else { name.slug().to_owned() }
}
