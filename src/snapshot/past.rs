//! What a branch's history held under some file names.

use std::sync::Arc;

use foldhash::HashMap;
use gix::ObjectId;
use rayon::prelude::*;

use super::objects::{Objects, TreeEntry};
use super::{Commit, Repository};
use crate::base::{Result, paths};

/// Neighbouring commits share their deltas, so each thread takes a run of them.
const COMMITS_PER_JOB: usize = 256;

/// The history of some paths. Only first parents are followed, so a merged branch is one step. Ages count the steps back from the head.
#[derive(Default)]
pub struct Past {
    commits: Vec<Commit>,
    /// The versions of each path, the newest first.
    pub versions: HashMap<String, Vec<PastFile>>,
    /// The age of the oldest commit that added a file of each name.
    pub arrivals: HashMap<String, usize>,
    objects: Option<Arc<Objects>>,
}

#[derive(Clone, Copy)]
pub struct PastFile {
    /// The age of the last commit that had this version. A folder has a version only where it went.
    pub age: usize,
    blob: Option<ObjectId>,
}

/// A path that a commit changed, with what was there before.
type PathChange = (String, Option<TreeEntry>);

impl Past {
    /// The commit that came after a version. The head's versions have none.
    pub fn commit_after(&self, version: PastFile) -> Option<Commit> {
        self.commits.get(version.age.checked_sub(1)?).copied()
    }

    pub fn commit_at(&self, age: usize) -> Option<Commit> {
        self.commits.get(age).copied()
    }

    /// In a partial clone, fetches every version of these files at once.
    pub fn prefetch<'a>(&self, files: impl Iterator<Item = &'a String>) {
        let Some(objects) = &self.objects else { return };
        objects.prefetch(files.filter_map(|file| self.versions.get(file)).flatten().filter_map(|version| version.blob));
    }

    pub fn bytes(&self, path: &str, version: PastFile) -> Option<Vec<u8>> {
        self.objects.as_ref()?.blob_or_skip(version.blob?, path).ok()??.into_bytes()
    }
}

impl Repository {
    /// `head` and its first parents, the newest first.
    pub fn first_parents(&self, head: Commit) -> impl Iterator<Item = Commit> {
        let walk = self.git.rev_walk([head.id]).first_parent_only().all();
        walk.into_iter().flatten().map_while(|info| self.commit_by_id(info.ok()?.id))
    }

    /// The files and folders with a wanted name that `head` has or had.
    pub fn past(&self, head: Commit, is_wanted: &(dyn Fn(&str) -> bool + Sync)) -> Result<Past> {
        let commits: Vec<Commit> = self.first_parents(head).collect();
        let objects = &self.objects;
        // A treeless clone would otherwise fetch once for each commit.
        objects.prefetch(commits.iter().map(|commit| commit.tree));
        let tree = |age: Option<usize>| Some(commits.get(age?)?.tree);
        // The head is compared with nothing after it, and the first commit with nothing before it.
        let compare = |age: usize| changes(objects, tree(Some(age)), tree(age.checked_sub(1)), is_wanted);
        let ages = (0..commits.len() + 1).into_par_iter().with_min_len(COMMITS_PER_JOB);
        let all: Vec<Vec<PathChange>> = ages.map(compare).collect::<Result<_>>()?;
        let mut past = Past { commits, objects: Some(Arc::clone(objects)), ..Past::default() };
        for (age, changes) in all.into_iter().enumerate() {
            for (path, was) in changes {
                let Some(was) = was else {
                    past.arrivals.insert(paths::file_name(&path).to_owned(), age - 1);
                    continue;
                };
                let blob = if let TreeEntry::File(file) = was { file.id } else { None };
                past.versions.entry(path).or_default().push(PastFile { age, blob });
            }
        }
        Ok(past)
    }
}

/// What became of the files and folders with a wanted name between two trees.
fn changes(
    objects: &Objects,
    old: Option<ObjectId>,
    new: Option<ObjectId>,
    is_wanted: &(dyn Fn(&str) -> bool + Sync),
) -> Result<Vec<PathChange>> {
    let mut changes = Vec::new();
    objects.diff(old, new, |path, was, is| {
        let is_lasting_folder = matches!(was, Some(TreeEntry::Folder(_))) && is.is_some();
        if is_wanted(paths::file_name(path)) && !is_lasting_folder {
            changes.push((path.to_owned(), was));
        }
        true
    })?;
    Ok(changes)
}
