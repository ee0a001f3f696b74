//! A sorted list of paths, held in one buffer because a repository can have very many.

use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use gix::ObjectId;

use super::Entry;

#[derive(Default)]
pub struct Listing {
    names: String,
    files: Vec<(Range<u32>, Entry)>,
    /// The tree id of each folder where it is known, which lets a comparison skip the folder.
    pub trees: HashMap<String, ObjectId>,
    /// The real names of files on disk whose names are not UTF-8.
    pub odd_names: HashMap<String, PathBuf>,
}

impl Listing {
    pub fn with_capacity(files: usize, name_bytes: usize) -> Listing {
        Listing { names: String::with_capacity(name_bytes), files: Vec::with_capacity(files), ..Listing::default() }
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
        let at = self.files.binary_search_by(|(name, _)| self.name(name).cmp(path)).ok()?;
        Some(self.files[at].1)
    }

    pub fn with_prefix<'a>(&'a self, prefix: &str) -> impl Iterator<Item = (&'a str, Entry)> + use<'a> {
        self.slice(self.range(prefix))
    }

    /// The positions of the paths that start with `prefix`.
    pub fn range(&self, prefix: &str) -> Range<usize> {
        let start = self.files.partition_point(|(name, _)| self.name(name) < prefix);
        start..start + self.files[start..].partition_point(|(name, _)| self.name(name).starts_with(prefix))
    }

    pub fn slice(&self, range: Range<usize>) -> impl Iterator<Item = (&str, Entry)> {
        self.files[range].iter().map(|(name, entry)| (self.name(name), *entry))
    }

    pub fn on_disk(&self, root: &Path, path: &str) -> PathBuf {
        self.odd_names.get(path).cloned().unwrap_or_else(|| root.join(path))
    }

    fn name(&self, name: &Range<u32>) -> &str {
        &self.names[name.start as usize..name.end as usize]
    }
}
