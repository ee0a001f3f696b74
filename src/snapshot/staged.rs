//! Reads git's index as a listing.

use std::path::Path;

use gix::index::entry::{Flags, Mode, Stage};

use super::listing::Listing;
use super::objects::{Objects, TreeEntry};
use super::{Entry, Kind, Storage};
use crate::base::{Error, Result, paths};

/// The index file, or `None` where there is none yet.
pub fn open(path: &Path, hash: gix::hash::Kind) -> Result<Option<gix::index::File>> {
    if !path.exists() {
        return Ok(None);
    }
    // Git does not verify the checksum when it reads the index either.
    let index = gix::index::File::at(path, hash, true, gix::index::decode::Options::default());
    index.map(Some).map_err(|cause| {
        Error::io("read git's index", path.display(), cause).help("run `git status` to see whether git can read it")
    })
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
pub fn list(index: gix::index::File, objects: &Objects) -> Result<Listing> {
    let mut trees = foldhash::HashMap::default();
    let mut pending: Vec<(String, &gix::index::extension::Tree)> =
        index.tree().map(|root| (String::new(), root)).into_iter().collect();
    while let Some((dir, tree)) = pending.pop() {
        pending.extend(
            tree.children.iter().map(|child| (paths::join(&dir, &String::from_utf8_lossy(&child.name)), child)),
        );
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
