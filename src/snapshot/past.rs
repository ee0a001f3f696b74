//! What a branch's history held under some file names.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gix::ObjectId;
use gix::objs::TreeRefIter;
use gix::objs::tree::EntryRef;
use rayon::prelude::*;

use super::objects::Objects;
use super::{Commit, Content, Repository};
use crate::base::{Result, paths};

/// Neighbouring commits share their deltas, so each thread takes a run of them.
const COMMITS_PER_JOB: usize = 256;

/// Only first parents are followed, so a merged branch is one step. Ages count the steps back from the head.
#[derive(Default)]
pub struct Past {
    commits: Vec<Commit>,
    /// For each path, the newest first.
    pub versions: HashMap<String, Vec<PastFile>>,
    /// The age of the oldest commit that added a file of each name.
    pub arrivals: HashMap<String, usize>,
    objects: Option<Arc<Objects>>,
}

#[derive(Clone, Copy)]
pub struct PastFile {
    /// That of the last commit that had it. A folder has a version only where it went.
    pub age: usize,
    blob: Option<ObjectId>,
}

/// What one commit did to a path.
enum Step {
    Added(String),
    /// With the file that was there, or nothing for a folder.
    Replaced(String, Option<ObjectId>),
}

impl Past {
    /// The commit that came after a version. The head's versions have none.
    pub fn commit_after(&self, version: PastFile) -> Option<Commit> {
        self.commits.get(version.age.checked_sub(1)?).copied()
    }

    pub fn commit_at(&self, age: usize) -> Option<Commit> {
        self.commits.get(age).copied()
    }

    pub fn bytes(&self, version: PastFile) -> Option<Vec<u8>> {
        if let Ok(Content::Bytes(bytes)) = self.objects.as_ref()?.blob(version.blob?, "") { Some(bytes) } else { None }
    }
}

impl Repository {
    /// `head` and its first parents, the newest first.
    pub fn first_parents(&self, head: Commit) -> impl Iterator<Item = Commit> {
        let walk = self.git.rev_walk([head.id]).first_parent_only().all();
        walk.into_iter().flatten().map_while(|info| self.commit_by_id(info.ok()?.id))
    }

    /// The files and folders with one of `names` that `head` has or had.
    pub fn past(&self, head: Commit, names: &HashSet<&str>) -> Result<Past> {
        let commits: Vec<Commit> = self.first_parents(head).collect();
        let objects = &self.objects;
        let tree = |age: Option<usize>| Some(commits.get(age?)?.tree);
        // The head is compared with nothing after it, and the first commit with nothing before it.
        let compare = |age: usize| {
            let mut steps = Vec::new();
            diff(objects, tree(Some(age)), tree(age.checked_sub(1)), names, &mut steps).map(|()| steps)
        };
        let ages = (0..commits.len() + 1).into_par_iter().with_min_len(COMMITS_PER_JOB);
        let all: Vec<Vec<Step>> = ages.map(compare).collect::<Result<_>>()?;
        let mut past = Past { commits, objects: Some(Arc::clone(objects)), ..Past::default() };
        for (age, steps) in all.into_iter().enumerate() {
            for step in steps {
                match step {
                    Step::Added(name) => drop(past.arrivals.insert(name, age - 1)),
                    Step::Replaced(path, blob) => past.versions.entry(path).or_default().push(PastFile { age, blob }),
                }
            }
        }
        Ok(past)
    }
}

fn diff(
    objects: &Objects,
    old: Option<ObjectId>,
    new: Option<ObjectId>,
    names: &HashSet<&str>,
    steps: &mut Vec<Step>,
) -> Result<()> {
    let mut pending = vec![(String::new(), old, new)];
    while let Some((dir, old, new)) = pending.pop() {
        let read = |tree: Option<ObjectId>| tree.map_or(Ok(Vec::new()), |tree| objects.tree(tree, &dir));
        let (old_data, new_data) = (read(old)?, read(new)?);
        let entries = |data| TreeRefIter::from_bytes(data, objects.hash_kind()).flatten().peekable();
        let (mut was, mut is) = (entries(&old_data), entries(&new_data));
        while was.peek().is_some() || is.peek().is_some() {
            let order = match (was.peek(), is.peek()) {
                (Some(a), Some(b)) => a.cmp(b),
                (a, _) => {
                    if a.is_some() {
                        std::cmp::Ordering::Less
                    } else {
                        std::cmp::Ordering::Greater
                    }
                }
            };
            let (before, after) = (was.next_if(|_| order.is_le()), is.next_if(|_| order.is_ge()));
            let id = |entry: Option<EntryRef>| entry.map(|entry| entry.oid.to_owned());
            let Some(entry) = before.or(after).filter(|_| id(before) != id(after)) else { continue };
            let name = String::from_utf8_lossy(entry.filename);
            let is_folder = entry.mode.is_tree();
            if is_folder {
                pending.push((paths::join(&dir, &name), id(before), id(after)));
            }
            match before {
                _ if !names.contains(&*name) => {}
                None => steps.push(Step::Added(name.into_owned())),
                Some(_) if is_folder && after.is_some() => {}
                Some(_) => steps.push(Step::Replaced(paths::join(&dir, &name), id(before).filter(|_| !is_folder))),
            }
        }
    }
    Ok(())
}
