//! Lists the files that a few folders hold in other commits and other work trees. No file is opened.

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use gix::ObjectId;
use rayon::prelude::*;

use super::ignores::Ignores;
use super::objects::{Node, Objects};
use super::tracked::Tracked;
use super::{Commit, Kind, Repository, walk};
use crate::base::{Result, paths};

/// The paths that only one of two sides has.
#[derive(Debug, Default)]
pub struct Difference {
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

/// The folders that have been listed, so that branches which share one do not list it again.
#[derive(Default)]
pub struct Listed(HashSet<(String, ObjectId)>);

/// A branch, and the commit that it grew from.
#[derive(Clone, Copy)]
pub struct Growth {
    pub from: Option<Commit>,
    pub to: Commit,
}

pub struct WorkTree {
    pub root: PathBuf,
    pub files: Vec<String>,
}

impl Repository {
    /// The files of `commit` in any of `dirs`, apart from the folders that are `listed` already.
    pub fn unlisted_paths(&self, commit: Commit, dirs: &[&str], listed: &mut Listed) -> Result<Vec<String>> {
        let mut found = Vec::new();
        self.objects.walk(commit.tree, "", |path, node| match node {
            Node::Folder(id) => leads_into(path, dirs) && listed.0.insert((path.to_owned(), id)),
            Node::File(_) => {
                if is_inside(path, dirs) {
                    found.push(path.to_owned());
                }
                false
            }
        })?;
        Ok(found)
    }

    /// What each of `growths` added to `dirs`, and removed from them.
    pub fn differences(&self, growths: &[Growth], dirs: &[&str]) -> Result<Vec<Difference>> {
        let objects = &*self.objects;
        growths.par_iter().map(|growth| difference(objects, *growth, dirs)).collect()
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

/// A folder, and its tree on each side that has it.
struct Pair {
    dir: String,
    old: Option<ObjectId>,
    new: Option<ObjectId>,
}

fn difference(objects: &Objects, growth: Growth, dirs: &[&str]) -> Result<Difference> {
    let mut difference = Difference::default();
    let mut pending =
        vec![Pair { dir: String::new(), old: growth.from.map(|from| from.tree), new: Some(growth.to.tree) }];
    while let Some(pair) = pending.pop() {
        if pair.old == pair.new || !leads_into(&pair.dir, dirs) {
            continue;
        }
        let children = |tree: Option<ObjectId>| tree.map_or(Ok(Vec::new()), |tree| objects.children(tree, &pair.dir));
        let mut old: HashMap<String, Node> = children(pair.old)?.into_iter().collect();
        for (path, node) in children(pair.new)? {
            match (old.remove(&path), node) {
                (Some(Node::Folder(old)), Node::Folder(new)) => {
                    pending.push(Pair { dir: path, old: Some(old), new: Some(new) })
                }
                (_, Node::Folder(new)) => pending.push(Pair { dir: path, old: None, new: Some(new) }),
                (Some(Node::File(_)), Node::File(_)) => {}
                (_, Node::File(_)) => difference.added.push(path),
            }
        }
        for (path, node) in old {
            match node {
                Node::Folder(old) => pending.push(Pair { dir: path, old: Some(old), new: None }),
                Node::File(_) => difference.removed.push(path),
            }
        }
    }
    difference.added.retain(|path| is_inside(path, dirs));
    difference.removed.retain(|path| is_inside(path, dirs));
    difference.added.sort();
    Ok(difference)
}

fn is_inside(path: &str, dirs: &[&str]) -> bool {
    dirs.iter().any(|dir| paths::is_within(path, dir))
}

fn leads_into(folder: &str, dirs: &[&str]) -> bool {
    is_inside(folder, dirs) || dirs.iter().any(|dir| paths::is_within(dir, folder))
}
