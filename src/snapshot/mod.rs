//! One side of a comparison: the paths and contents of a work tree, git's index or a commit.
//!
//! This module is the only user of gix, and knows nothing of records.

mod checkout;
mod disk;
mod folders;
mod forks;
mod history;
mod ignores;
mod imported;
mod listing;
mod objects;
mod past;
mod repository;
mod sequencer;
mod staged;
mod tracked;
mod walk;
mod workspace;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use gix::ObjectId;

use self::listing::Listing;
use self::objects::Objects;
use crate::base::{Decoded, ForeignEncoding, Result, Text, decode, first_nul, paths};

pub use disk::{modified, real_path};
pub use folders::{BranchRange, Difference, FileVersion, SeenTrees};
pub use history::{Branch, Commit, USUAL_TRUNKS, is_null_id};
pub use imported::{IMPORT_REF, imports_dir};
pub use past::{Past, PastFile};
pub use repository::Repository;
pub use workspace::Workspace;

/// Files larger than this are never loaded.
pub const MAX_FILE_BYTES: usize = 4 << 20;
const MAX_SYMLINK_HOPS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Symlink,
    Submodule,
}

/// Where a file's content is read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Storage {
    Object,
    /// An index entry with a conflict; its object is only one of the versions.
    Unmerged,
    Tracked,
    Untracked,
    Memory,
}

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub kind: Kind,
    storage: Storage,
    /// The blob's id. It is known for objects, and for files on disk that are tracked, where the work tree is to be compared.
    id: Option<ObjectId>,
}

impl Entry {
    fn object(kind: Kind, id: ObjectId) -> Entry {
        Entry { kind, storage: Storage::Object, id: Some(id) }
    }

    pub fn is_unmerged(&self) -> bool {
        self.storage == Storage::Unmerged
    }
}

/// Equal keys mean equal contents, within one run.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum ContentKey {
    Object(ObjectId),
    Disk(String),
    Memory(Arc<[u8]>),
}

#[derive(Debug, Clone)]
pub enum Content {
    Bytes(Vec<u8>),
    TooLarge,
}

impl Content {
    fn into_bytes(self) -> Option<Vec<u8>> {
        if let Content::Bytes(bytes) = self { Some(bytes) } else { None }
    }
}

/// Where a path leads once symlinks are followed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Found {
    File(String),
    Folder(String),
    /// Outside the repository or inside a submodule, where nothing is looked at.
    Outside,
    Nothing,
}

/// A folder of the work tree that could not be listed. Git's index stands in for what it tracks there.
#[derive(Debug, Clone)]
pub struct Unlisted {
    pub dir: String,
    pub cause: String,
}

/// A sorted listing and the differences from it. Related sides share the listing, so the
/// second side costs only as much as the change.
#[derive(Clone, Default)]
pub struct Snapshot {
    listing: Arc<Listing>,
    overlay: BTreeMap<String, Option<Entry>>,
    memory: BTreeMap<String, (ContentKey, Arc<[u8]>)>,
    root: PathBuf,
    objects: Option<Arc<Objects>>,
    unlisted: Arc<[Unlisted]>,
}

impl Snapshot {
    /// The folders that could not be listed, in order, and none within another.
    pub fn unlisted(&self) -> &[Unlisted] {
        &self.unlisted
    }

    pub fn entry(&self, path: &str) -> Option<Entry> {
        self.overlay.get(path).copied().unwrap_or_else(|| self.listing.get(path))
    }

    /// Whether `path` itself is of this kind. No symlink is followed.
    pub fn is_kind(&self, path: &str, kind: Kind) -> bool {
        self.entry(path).is_some_and(|entry| entry.kind == kind)
    }

    /// Every file in or below `dir`, in order.
    pub fn files<'a>(&'a self, dir: &str) -> impl Iterator<Item = (&'a str, Entry)> + use<'a> {
        self.starting_with(if dir.is_empty() { String::new() } else { format!("{dir}/") })
    }

    /// Every file whose path starts with `prefix`, in order.
    pub fn starting_with(&self, prefix: String) -> impl Iterator<Item = (&str, Entry)> {
        let mut listed = self.listing.slice(self.listing.range(&prefix)).peekable();
        let mut changed =
            self.overlay.range(prefix.clone()..).take_while(move |(path, _)| path.starts_with(&prefix)).peekable();
        std::iter::from_fn(move || {
            loop {
                let first_listed = listed.peek().map(|(path, _)| *path);
                let change = changed.next_if(|(path, _)| first_listed.is_none_or(|first| path.as_str() <= first));
                let Some((path, entry)) = change else { return listed.next() };
                listed.next_if(|(listed, _)| listed == path);
                if let Some(entry) = entry {
                    return Some((path.as_str(), *entry));
                }
            }
        })
    }

    /// The paths of the files that satisfy `wanted`, in order.
    pub fn select(&self, wanted: impl Fn(&str) -> bool + Sync) -> Vec<&str> {
        let mut paths = self.listing.select(&wanted);
        paths.retain(|path| !self.overlay.contains_key(*path));
        let changed = self.overlay.iter().filter(|(path, entry)| entry.is_some() && wanted(path));
        paths.extend(changed.map(|(path, _)| path.as_str()));
        paths.sort();
        paths
    }

    pub fn has_folder(&self, dir: &str) -> bool {
        dir.is_empty() || self.files(dir).next().is_some()
    }

    /// Whether the work tree has this folder, which no listing shows while it is empty.
    pub fn has_folder_on_disk(&self, dir: &str) -> bool {
        self.root.join(dir).symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
    }

    /// Whether the work tree has anything at this path, even what git ignores.
    pub fn is_on_disk(&self, path: &str) -> bool {
        self.is_checked_out() && self.root.join(path).exists()
    }

    /// Looks `path` up, following symlinks that stay in the repository.
    pub fn find(&self, path: &str) -> Found {
        let mut path = path.to_owned();
        for _ in 0..MAX_SYMLINK_HOPS {
            let nearest = paths::upwards(&path).find_map(|at| Some((at, self.entry(at)?.kind)));
            let link = match nearest {
                Some((at, Kind::File)) if at == path => return Found::File(path),
                None if self.has_folder(&path) => return Found::Folder(path),
                None | Some((_, Kind::File)) => return Found::Nothing,
                Some((_, Kind::Submodule)) => return Found::Outside,
                Some((at, Kind::Symlink)) => at,
            };
            let Some(real) = self.symlink_target(link) else { return Found::Outside };
            path = paths::join(&real, paths::below(&path, link).unwrap_or(""));
        }
        Found::Outside
    }

    /// The regular file that `path` leads to.
    pub fn find_file(&self, path: &str) -> Option<String> {
        if let Found::File(real) = self.find(path) { Some(real) } else { None }
    }

    fn symlink_target(&self, path: &str) -> Option<String> {
        let bytes = self.bytes(path)?;
        let target = String::from_utf8_lossy(&bytes).replace('\\', "/");
        let is_absolute = target.starts_with('/') || target.contains(':');
        if is_absolute { None } else { paths::resolve(paths::parent(path), &target) }
    }

    /// A file's bytes, or a symlink's target. `None` if there is no such file, or if it is skipped.
    pub fn read(&self, path: &str) -> Result<Option<Content>> {
        self.entry(path).map_or(Ok(None), |entry| self.content(path, entry))
    }

    fn content(&self, path: &str, entry: Entry) -> Result<Option<Content>> {
        match (entry.storage, entry.id, &self.objects) {
            _ if entry.kind == Kind::Submodule => Ok(None),
            (Storage::Memory, ..) => Ok(self.memory.get(path).map(|(_, bytes)| match bytes.len() > MAX_FILE_BYTES {
                true => Content::TooLarge,
                false => Content::Bytes(bytes.to_vec()),
            })),
            (Storage::Object | Storage::Unmerged, Some(id), Some(objects)) => objects.blob_or_skip(id, path),
            _ => disk::read(&self.listing.on_disk(&self.root, path), path, entry.kind).map(Some),
        }
    }

    /// Lets every snapshot of this repository pass over the files that a partial clone lacks and cannot fetch. A command
    /// calls this once it has read the logs, and then tells of [`Snapshot::skipped`]. The gate never does.
    pub fn skip_missing(&self) {
        self.objects.iter().for_each(|objects| objects.skip_missing());
    }

    /// The paths of which some version was passed over, in order.
    pub fn skipped(&self) -> Vec<String> {
        self.objects.as_ref().and_then(|objects| objects.skipped().clone()).into_iter().flatten().collect()
    }

    /// As [`Snapshot::read`], for where it does not matter why a file cannot be read.
    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.read(path).ok()??.into_bytes()
    }

    /// The text of [`Snapshot::bytes`].
    pub fn text(&self, path: &str) -> Option<Arc<Text>> {
        Some(decode(self.bytes(path)?).text)
    }

    /// What a file was before the two sides of a merge that is under way.
    pub fn merge_base(&self, path: &str) -> Option<Vec<u8>> {
        let objects = self.objects.as_ref()?;
        objects.blob(objects.staged(path, gix::index::entry::Stage::Base)?, path).ok()?.into_bytes()
    }

    /// The work tree's copy of a file that this side has from git. `None` for any other file.
    pub fn copy_on_disk(&self, path: &str) -> Option<Result<Content>> {
        let is_from_git = self.entry(path)?.storage == Storage::Object && !self.root.as_os_str().is_empty();
        is_from_git.then(|| disk::read(&self.root.join(path), path, Kind::File))
    }

    /// Whether [`Snapshot::read_checked_out`] gives a file as the work tree has it, rather than as git stores it.
    pub fn is_checked_out(&self) -> bool {
        self.listing.checkout.is_some()
    }

    /// As [`Snapshot::read`], but beside the work tree git's copy passes through its filter, so that the two compare.
    pub fn read_checked_out(&self, path: &str) -> Result<Option<Content>> {
        let Some(entry) = self.entry(path) else { return Ok(None) };
        match (self.content(path, entry)?, &self.listing.checkout) {
            (Some(Content::Bytes(bytes)), Some(checkout)) if entry.storage == Storage::Object => {
                checkout.filtered(path, bytes).map(Some)
            }
            (content, _) => Ok(content),
        }
    }

    /// The text of bytes that [`Snapshot::read_checked_out`] gave. Git converts a file with a `working-tree-encoding`.
    pub fn decode(&self, path: &str, bytes: Vec<u8>) -> Decoded {
        let Some(checkout) = &self.listing.checkout else { return decode(bytes) };
        // Looking up attributes takes a lock, so it is spared for UTF-8 text. UTF-16 without a BOM has NULs.
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if first_nul(text.as_bytes()).is_none() => return Decoded::from(text),
            Ok(text) => text.into_bytes(),
            Err(invalid) => invalid.into_bytes(),
        };
        match checkout.has_encoding(path).then(|| checkout.stored(path, &bytes)).flatten() {
            Some(stored) => Decoded { foreign_encoding: Some(ForeignEncoding::Declared), ..decode(stored) },
            None => decode(bytes),
        }
    }

    /// The bytes of the regular file that `path` leads to.
    pub fn read_followed(&self, path: &str) -> Result<Option<Content>> {
        self.find_file(path).map_or(Ok(None), |real| self.read(&real))
    }

    /// Whether the file that `path` leads to has the text of the one at `other_path` in `other`. Line ends do not count.
    pub fn has_same_text(&self, path: &str, other: &Snapshot, other_path: &str) -> bool {
        let text = |side: &Snapshot, path| {
            let bytes = side.find_file(path).and_then(|real| side.bytes(&real)).unwrap_or_default();
            bytes.into_iter().filter(|&byte| byte != b'\r')
        };
        text(self, path).eq(text(other, other_path))
    }

    pub fn content_key(&self, path: &str) -> Option<ContentKey> {
        let entry = self.entry(path)?;
        if entry.storage == Storage::Memory {
            return self.memory.get(path).map(|(key, _)| key.clone());
        }
        Some(entry.id.map_or_else(|| ContentKey::Disk(path.to_owned()), ContentKey::Object))
    }

    /// A key that files with the same contents share, whatever their paths and sides.
    /// `None` for a file that is empty or cannot be read, which says nothing of where it came from.
    pub fn fingerprint(&self, path: &str) -> Option<ContentKey> {
        let kind = self.objects.as_ref().map_or(gix::hash::Kind::Sha1, |objects| objects.hash_kind());
        let hash = || gix::objs::compute_hash(kind, gix::objs::Kind::Blob, &self.bytes(path)?).ok();
        let id = self.entry(path)?.id.or_else(hash)?;
        (!id.is_empty_blob()).then_some(ContentKey::Object(id))
    }

    /// In a partial clone, has git fetch these files in one go rather than one by one.
    pub fn prefetch<'a>(&self, paths: impl Iterator<Item = &'a str>) {
        let Some(objects) = &self.objects else { return };
        objects
            .prefetch(paths.filter_map(|path| self.entry(path).filter(|entry| entry.storage == Storage::Object)?.id));
    }

    /// The paths that may differ from `other`, which must be derived from the same side.
    pub fn changed_paths<'a>(&'a self, other: &'a Snapshot) -> Vec<&'a str> {
        let mut paths: Vec<&str> = self.overlay.keys().chain(other.overlay.keys()).map(String::as_str).collect();
        paths.sort_unstable();
        paths.dedup();
        paths.retain(|path| self.content_key(path) != other.content_key(path));
        paths
    }

    /// This side without the files that git does not track.
    pub fn without_untracked(mut self) -> Snapshot {
        let untracked = self.files("").filter(|(_, entry)| entry.storage == Storage::Untracked);
        let untracked: Vec<String> = untracked.map(|(path, _)| path.to_owned()).collect();
        untracked.iter().for_each(|path| self.remove(path));
        self
    }

    /// Adds or replaces a file in memory only.
    pub fn put(&mut self, path: &str, bytes: &[u8]) {
        self.hold(path, ContentKey::Memory(bytes.into()), bytes);
    }

    /// Moves a file in memory only. It keeps its key, so it is not parsed again.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        if let (Some(key), Some(Content::Bytes(bytes))) = (self.content_key(from), self.read(from)?) {
            self.hold(to, key, &bytes);
        } else {
            self.put(to, &[]);
        }
        if from != to {
            self.remove(from);
        }
        Ok(())
    }

    fn hold(&mut self, path: &str, key: ContentKey, bytes: &[u8]) {
        self.overlay.insert(path.to_owned(), Some(Entry { kind: Kind::File, storage: Storage::Memory, id: None }));
        self.memory.insert(path.to_owned(), (key, bytes.into()));
    }

    /// Drops a file in memory only.
    pub fn remove(&mut self, path: &str) {
        self.overlay.insert(path.to_owned(), None);
        self.memory.remove(path);
    }
}
