//! A sorted list of paths, held in one buffer because a repository can have very many.

use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use gix::ObjectId;
use rayon::prelude::*;

use super::checkout::Checkout;
use super::objects::{Objects, TreeEntry};
use super::{Entry, staged};
use crate::base::{Result, paths};

const SCAN_CHUNK: usize = 4096;

#[derive(Default)]
pub struct Listing {
    names: String,
    files: Vec<(Range<u32>, Entry)>,
    /// Stands in for `files` where git's index is such a list already. Its paths are in `names`.
    staged: Vec<gix::index::Entry>,
    /// The tree id of each folder where it is known, which lets a comparison skip the folder.
    pub trees: HashMap<String, ObjectId>,
    /// The real names of files on disk whose names are not UTF-8, or that git spells otherwise.
    pub odd_names: HashMap<String, PathBuf>,
    /// How a listing of the work tree differs from what git stores. A commit that is compared with it shares this.
    pub checkout: Option<Checkout>,
}

impl Listing {
    /// A listing that takes over git's index. `entries` must be sorted files, one for each path.
    pub fn of_index(names: String, entries: Vec<gix::index::Entry>) -> Listing {
        Listing { names, staged: entries, ..Listing::default() }
    }

    /// The files of one of git's trees that are or lie in `within`.
    pub fn of_tree(objects: &Objects, tree: ObjectId, within: &str) -> Result<Listing> {
        let mut listing = Listing::default();
        objects.walk(tree, "", |path, node| {
            match node {
                _ if !paths::is_within(path, within) => return paths::is_within(within, path),
                TreeEntry::File(entry) => listing.push(path, entry),
                TreeEntry::Folder(id) => drop(listing.trees.insert(path.to_owned(), id)),
            }
            true
        })?;
        listing.sort();
        Ok(listing)
    }

    /// Adds a file. Call [`Listing::sort`] after the last.
    pub fn push(&mut self, path: &str, entry: Entry) {
        let start = self.names.len() as u32;
        self.names.push_str(path);
        self.files.push((start..self.names.len() as u32, entry));
    }

    /// Puts the files in order, keeping the first entry of each path.
    pub fn sort(&mut self) {
        let name = |file: &(Range<u32>, Entry)| &self.names.as_bytes()[file.0.start as usize..file.0.end as usize];
        if !self.files.is_sorted_by(|a, b| name(a) < name(b)) {
            self.files.sort_by(|a, b| name(a).cmp(name(b)));
            self.files.dedup_by(|a, b| name(a) == name(b));
        }
    }

    pub fn get(&self, path: &str) -> Option<Entry> {
        let at = self.partition(0..self.len(), |name| name < path.as_bytes());
        self.slice(at..self.len().min(at + 1)).next().filter(|(name, _)| *name == path).map(|(_, entry)| entry)
    }

    /// The positions of the paths that start with `prefix`.
    pub fn range(&self, prefix: &str) -> Range<usize> {
        let start = self.partition(0..self.len(), |name| name < prefix.as_bytes());
        start..self.partition(start..self.len(), |name| name.starts_with(prefix.as_bytes()))
    }

    /// As [`Listing::range`], found by looking near `hint` first, which is quicker in a walk over a long list.
    pub fn range_near(&self, hint: usize, prefix: &str) -> Range<usize> {
        let near = hint.saturating_sub(1)..self.len().min(hint + 256);
        let start = self.partition(near.clone(), |name| name < prefix.as_bytes());
        let end = self.partition(start..near.end, |name| name.starts_with(prefix.as_bytes()));
        if near.start < start && end < near.end { start..end } else { self.range(prefix) }
    }

    /// The paths that satisfy `wanted`, which looks at each in parallel.
    pub fn select(&self, wanted: impl Fn(&str) -> bool + Sync) -> Vec<&str> {
        let starts = (0..self.len()).into_par_iter().step_by(SCAN_CHUNK);
        let chunks = starts.map(|start| self.slice(start..self.len().min(start + SCAN_CHUNK)));
        chunks.flat_map_iter(|files| files.map(|(path, _)| path).filter(|path| wanted(path))).collect()
    }

    pub fn slice(&self, range: Range<usize>) -> impl Iterator<Item = (&str, Entry)> {
        range.map(|at| match self.staged.get(at) {
            Some(staged) => {
                let name = staged.path_in(self.names.as_bytes());
                let start = name.as_ptr().addr() - self.names.as_ptr().addr();
                (self.names.get(start..start + name.len()).unwrap_or(""), staged::entry(staged))
            }
            None => (self.name(&self.files[at].0), self.files[at].1),
        })
    }

    fn len(&self) -> usize {
        self.files.len() + self.staged.len()
    }

    /// The first position `within` whose path fails `holds`.
    fn partition(&self, within: Range<usize>, holds: impl Fn(&[u8]) -> bool) -> usize {
        let names = self.names.as_bytes();
        let start = within.start;
        if !self.staged.is_empty() {
            return start + self.staged[within].partition_point(|staged| holds(staged.path_in(names)));
        }
        start + self.files[within].partition_point(|(name, _)| holds(&names[name.start as usize..name.end as usize]))
    }

    pub fn on_disk(&self, root: &Path, path: &str) -> PathBuf {
        self.odd_names.get(path).cloned().unwrap_or_else(|| root.join(path))
    }

    fn name(&self, name: &Range<u32>) -> &str {
        &self.names[name.start as usize..name.end as usize]
    }
}
