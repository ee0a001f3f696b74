//! Reads git's index as a listing.

use std::path::PathBuf;

use gix::index::entry::{Flags, Mode, Stage};

use super::listing::Listing;
use super::objects::{Objects, TreeEntry};
use super::{Entry, Kind, Repository, Snapshot, Storage};
use crate::base::{Error, Result, paths};

impl Repository {
    /// What is staged.
    pub fn staged(&self) -> Result<Snapshot> {
        match self.index()? {
            Some(index) => Ok(self.snapshot(list(index, &self.objects)?)),
            None if self.head()?.is_none() => Ok(self.snapshot(Listing::default())),
            None => Err(Error::new(format!("git's index is missing: there is no {}", self.index_path().display()))
                .help("check `GIT_INDEX_FILE`; in a bare repository use `--head REV` instead of `--staged`")),
        }
    }

    pub(super) fn index_or_empty(&self) -> Result<gix::index::File> {
        let empty = || gix::index::File::from_state(gix::index::State::new(self.git.object_hash()), PathBuf::new());
        Ok(self.index()?.unwrap_or_else(empty))
    }

    /// The index file, or `None` where there is none yet.
    fn index(&self) -> Result<Option<gix::index::File>> {
        let path = self.index_path();
        if !path.exists() {
            return Ok(None);
        }
        // Git does not verify the checksum when it reads the index either.
        let index = gix::index::File::at(&path, self.git.object_hash(), true, gix::index::decode::Options::default());
        index.map(Some).map_err(|cause| {
            Error::io("read git's index", path.display(), cause).help("run `git status` to see whether git can read it")
        })
    }

    /// Git reads a relative `GIT_INDEX_FILE` from the root of the work tree, where gix would use the current folder.
    fn index_path(&self) -> PathBuf {
        match (std::env::var_os("GIT_INDEX_FILE"), &self.work_tree) {
            (Some(path), Some(root)) => root.join(path),
            _ => self.git.git_dir().join("index"),
        }
    }
}

/// Calls `visit` for each file, expanding the folders of a sparse index.
pub fn each_file(
    index: &gix::index::File,
    objects: &Objects,
    mut visit: impl FnMut(&str, Entry, &gix::index::Entry),
) -> Result<()> {
    for staged in index.entries() {
        let name: &[u8] = staged.path(index);
        let path = str::from_utf8(name).map_or_else(|_| String::from_utf8_lossy(name), Into::into);
        if staged.mode.is_sparse() {
            objects.walk(staged.id, path.trim_end_matches('/'), |path, node| {
                if let TreeEntry::File(entry) = node {
                    visit(path, entry, staged);
                }
                true
            })?;
            continue;
        }
        visit(&path, entry(staged), staged);
    }
    Ok(())
}

#[inline]
pub fn entry(staged: &gix::index::Entry) -> Entry {
    let kind = match staged.mode {
        Mode::SYMLINK => Kind::Symlink,
        Mode::COMMIT => Kind::Submodule,
        _ => Kind::File,
    };
    let storage = if staged.stage() == Stage::Unconflicted { Storage::Object } else { Storage::Unmerged };
    Entry { kind, storage, id: Some(staged.id) }
}

/// What a commit made now would hold.
fn list(index: gix::index::File, objects: &Objects) -> Result<Listing> {
    let mut trees = foldhash::HashMap::default();
    let mut pending = Vec::from_iter(index.tree().map(|root| (String::new(), root)));
    while let Some((dir, tree)) = pending.pop() {
        for child in &tree.children {
            pending.push((paths::join(&dir, &String::from_utf8_lossy(&child.name)), child));
        }
        // Git drops the count of a folder whose content has changed.
        if tree.num_entries.is_some() {
            trees.insert(dir, tree.id);
        }
    }
    let is_ordinary = |staged: &gix::index::Entry| {
        !staged.mode.is_sparse() && !staged.flags.intersects(Flags::INTENT_TO_ADD | Flags::STAGE_MASK)
    };
    let mut listing = Listing::default();
    if str::from_utf8(index.path_backing()).is_ok() && index.entries().iter().all(is_ordinary) {
        let (entries, names) = index.into_parts().0.into_entries();
        listing = Listing::of_index(String::from_utf8(names).unwrap_or_default(), entries);
    } else {
        each_file(&index, objects, |path, entry, staged| {
            if !staged.flags.contains(Flags::INTENT_TO_ADD) {
                listing.push(path, entry);
            }
        })?;
        listing.sort();
    }
    listing.trees = trees;
    Ok(listing)
}
