//! What a few folders and files hold in other commits and other work trees.

use std::path::PathBuf;

use foldhash::HashSet;
use gix::ObjectId;
use rayon::prelude::*;

use super::ignores::Ignores;
use super::objects::{Objects, TreeEntry};
use super::tracked::Tracked;
use super::{Commit, Content, Kind, Repository, disk, walk};
use crate::base::{Result, paths};

/// The paths that only one of two sides has.
#[derive(Debug, Default)]
pub struct Difference {
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

/// The folders that have been listed, so that branches which share one do not list it again.
#[derive(Default)]
pub struct SeenTrees(HashSet<(String, ObjectId)>);

/// A branch, and the commit that it grew from.
#[derive(Clone, Copy)]
pub struct BranchRange {
    pub from: Option<Commit>,
    pub to: Commit,
}

pub struct WorkTree {
    pub root: PathBuf,
    pub files: Vec<String>,
}

/// The content of a file in some commit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileVersion(ObjectId);

impl WorkTree {
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        disk::read(&self.root.join(path), path, Kind::File).ok()?.into_bytes()
    }
}

impl Repository {
    pub fn version_of(&self, commit: Commit, path: &str) -> Option<FileVersion> {
        let entry = self.git.find_tree(commit.tree).ok()?.lookup_entry_by_path(path).ok()??;
        entry.mode().is_blob().then(|| FileVersion(entry.object_id()))
    }

    /// The bytes of a version of the file at `path`. One that is too large, or skipped, has none.
    pub fn bytes_of(&self, version: FileVersion, path: &str) -> Result<Vec<u8>> {
        Ok(self.objects.blob_or_skip(version.0, path)?.and_then(Content::into_bytes).unwrap_or_default())
    }

    /// The files of `commit` in any of `dirs`, apart from the folders that are `seen` already.
    pub fn unlisted_paths(&self, commit: Commit, dirs: &[&str], seen: &mut SeenTrees) -> Result<Vec<String>> {
        let mut found = Vec::new();
        self.objects.walk(commit.tree, "", |path, node| match node {
            TreeEntry::Folder(id) => leads_into(path, dirs) && seen.0.insert((path.to_owned(), id)),
            TreeEntry::File(_) => {
                if is_inside(path, dirs) {
                    found.push(path.to_owned());
                }
                false
            }
        })?;
        Ok(found)
    }

    /// What each of `branches` added to `dirs`, and removed from them.
    pub fn differences(&self, branches: &[BranchRange], dirs: &[&str]) -> Result<Vec<Difference>> {
        let objects = &*self.objects;
        branches.par_iter().map(|branch| difference(objects, *branch, dirs)).collect()
    }

    /// Every work tree of the repository, this one included, with its files in `dirs` that git does not ignore.
    pub fn work_trees(&self, dirs: &[&str]) -> Vec<WorkTree> {
        let mut found = Vec::new();
        // A work tree that is on a detached drive, or was deleted by hand, holds nothing.
        for repository in self.git.worktrees_including_main().into_iter().flatten().flatten() {
            let Some(root) = repository.workdir().and_then(|dir| dunce::canonicalize(dir).ok()) else { continue };
            let ignores = Ignores::of(&repository, &root);
            let mut files = Vec::new();
            for dir in dirs {
                let seen = walk::below(&root, dir, &ignores, &Tracked::default()).untracked;
                files.extend(seen.into_iter().filter(|file| file.kind != Kind::Submodule).map(|file| file.name));
            }
            files.sort();
            found.push(WorkTree { root, files });
        }
        found
    }
}

fn difference(objects: &Objects, branch: BranchRange, dirs: &[&str]) -> Result<Difference> {
    let mut difference = Difference::default();
    objects.diff(branch.from.map(|from| from.tree), Some(branch.to.tree), |path, old, new| {
        match (old, new) {
            (None, Some(TreeEntry::File(_))) if is_inside(path, dirs) => difference.added.push(path.to_owned()),
            (Some(TreeEntry::File(_)), None) if is_inside(path, dirs) => difference.removed.push(path.to_owned()),
            _ => {}
        }
        leads_into(path, dirs)
    })?;
    difference.added.sort();
    Ok(difference)
}

fn is_inside(path: &str, dirs: &[&str]) -> bool {
    dirs.iter().any(|dir| paths::is_within(path, dir))
}

fn leads_into(folder: &str, dirs: &[&str]) -> bool {
    is_inside(folder, dirs) || dirs.iter().any(|dir| paths::is_within(dir, folder))
}
