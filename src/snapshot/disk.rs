//! Lists and reads the work tree: tracked files, and untracked ones that git does not ignore.

use std::fs;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use gix::ObjectId;
use gix::index::entry::{Flags, Stat, stat};
use rayon::prelude::*;

use super::checkout::Checkout;
use super::ignores::Ignores;
use super::listing::Listing;
use super::tracked::{Tracked, TrackedFile};
use super::walk::{self, Seen};
use super::{Content, Entry, Kind, MAX_FILE_BYTES, Repository, Snapshot, Storage, Unlisted};
use crate::base::{Error, Result, paths};

/// A larger file that was touched counts as changed, without being read.
const MAX_HASHED_BYTES: u64 = 64 << 20;

const PIECE_BYTES: u64 = 1 << 20;
/// Each piece repeats so much of the one before, so that no name is missed for being cut in two.
const OVERLAP_BYTES: usize = 2048;

/// Whether to find out each tracked file's id. It costs a `stat` for each, and a reading for each that was touched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identify {
    Yes,
    No,
}

pub fn read(file: &Path, path: &str, kind: Kind) -> Result<Content> {
    let attempt = || -> io::Result<Content> {
        // A checkout without symlinks has a plain file that holds the target.
        if kind == Kind::Symlink && file.is_symlink() {
            return Ok(Content::Bytes(link_target(file)?));
        }
        let file = fs::File::open(file)?;
        let size = file.metadata()?.len();
        if size > MAX_FILE_BYTES as u64 {
            return Ok(Content::TooLarge);
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(size).read_to_end(&mut bytes)?;
        Ok(Content::Bytes(bytes))
    };
    attempt().map_err(|cause| Error::io("read", path, cause))
}

impl Snapshot {
    /// Shows a file of the work tree that is too large to load to `visit`, a piece at a time, until that has an answer.
    pub fn search_on_disk<T>(&self, path: &str, mut visit: impl FnMut(&[u8]) -> ControlFlow<T>) -> Result<Option<T>> {
        let failure = |cause| Error::io("read", path, cause);
        let file = fs::File::open(self.listing.on_disk(&self.root, path)).map_err(failure)?;
        let mut piece = Vec::new();
        while (&file).take(PIECE_BYTES).read_to_end(&mut piece).map_err(failure)? > 0 {
            if let ControlFlow::Break(answer) = visit(&piece) {
                return Ok(Some(answer));
            }
            piece.drain(..piece.len().saturating_sub(OVERLAP_BYTES));
        }
        Ok(None)
    }
}

fn link_target(link: &Path) -> io::Result<Vec<u8>> {
    Ok(fs::read_link(link)?.into_os_string().into_encoded_bytes())
}

pub fn outside_git(root: &Path) -> Snapshot {
    let walked = walk::below(root, "", &Ignores::outside_git(root), &Tracked::default());
    let mut listing = Listing::default();
    add_untracked(&mut listing, walked.untracked, Storage::Tracked);
    let unlisted = in_order(walked.unlisted);
    Snapshot { listing: Arc::new(listing), root: root.to_owned(), unlisted, ..Snapshot::default() }
}

pub fn in_git(git: &Repository, root: &Path, identify: Identify) -> Result<Snapshot> {
    let index = git.index_or_empty()?;
    let tracked = Tracked::new(&git.git, &index, &git.objects)?;
    let ignores = Ignores::of(&git.git, root).with_sparse_files(&index, &git.objects);
    let mut walked = walk::below(root, "", &ignores, &tracked);

    let mut seen: Vec<Option<&Seen<usize>>> = vec![None; tracked.files.len()];
    for file in &walked.tracked {
        // Where the disk has two spellings of a name, git's own is the tracked file.
        if seen[file.name].is_none() || file.odd_name.is_none() {
            seen[file.name] = Some(file);
        }
    }
    let checkout = Checkout::new(&git.git, root);
    let has_symlinks = !git.is_off("core.symlinks");
    let status = StatusCheck { root, index: &index, checkout: &checkout, has_symlinks, identify };
    let entries: Vec<io::Result<Option<Entry>>> =
        tracked.files.par_iter().zip(&seen).map(|(file, seen)| status.entry(file, *seen)).collect();

    let mut listing = Listing::default();
    for ((file, seen), entry) in tracked.files.iter().zip(seen).zip(entries) {
        match entry {
            Ok(Some(entry)) => listing.push(&file.path, entry),
            Ok(None) => {}
            // A file that we may not look at is not deleted. Git's copy stands in for it.
            Err(cause) => {
                listing.push(&file.path, file.entry);
                walked.unlisted.push(Unlisted { dir: paths::parent(&file.path).to_owned(), cause: cause.to_string() });
            }
        }
        if let Some(odd_name) = seen.and_then(|seen| seen.odd_name.clone()) {
            listing.odd_names.insert(file.path.clone(), odd_name);
        }
    }
    add_untracked(&mut listing, walked.untracked, Storage::Untracked);
    listing.checkout = Some(checkout);
    Ok(Snapshot { unlisted: in_order(walked.unlisted), ..git.snapshot(listing) })
}

fn add_untracked(listing: &mut Listing, files: Vec<Seen<String>>, storage: Storage) {
    for file in files {
        listing.push(&file.name, Entry { kind: file.kind, storage, id: None });
        if let Some(odd_name) = file.odd_name {
            listing.odd_names.insert(file.name, odd_name);
        }
    }
    listing.sort();
}

/// Sorts the folders, and drops those that lie within another.
fn in_order(mut unlisted: Vec<Unlisted>) -> Arc<[Unlisted]> {
    unlisted.sort_by(|a, b| a.dir.split('/').cmp(b.dir.split('/')));
    unlisted.dedup_by(|inner, outer| paths::is_within(&inner.dir, &outer.dir));
    unlisted.into()
}

/// Finds out what became of each tracked file.
struct StatusCheck<'a> {
    root: &'a Path,
    index: &'a gix::index::File,
    checkout: &'a Checkout,
    has_symlinks: bool,
    identify: Identify,
}

impl StatusCheck<'_> {
    /// A tracked file's entry in the work tree. `None` for a file that is deleted.
    fn entry(&self, file: &TrackedFile, seen: Option<&Seen<usize>>) -> io::Result<Option<Entry>> {
        let staged = file.entry;
        let found = match seen {
            Some(seen) => Some(seen.kind),
            None if staged.kind == Kind::Submodule => return Ok(Some(staged)),
            // The walk passes over ignored folders, which may hold tracked files.
            None => self.kind_inside(&self.root.join(&file.path))?,
        };
        let Some(mut kind) = found else { return Ok(file.flags.contains(Flags::SKIP_WORKTREE).then_some(staged)) };
        if staged.kind == Kind::Symlink && !self.has_symlinks {
            kind = Kind::Symlink;
        }
        let mut id = None;
        if self.identify == Identify::Yes && !staged.is_unmerged() && !file.flags.contains(Flags::INTENT_TO_ADD) {
            let odd_name = seen.and_then(|seen| seen.odd_name.clone());
            id = self.id(file, &odd_name.unwrap_or_else(|| self.root.join(&file.path)), kind);
        }
        Ok(Some(Entry { kind, storage: Storage::Tracked, id }))
    }

    /// The kind of `file`, unless a symlinked folder leads to it.
    fn kind_inside(&self, file: &Path) -> io::Result<Option<Kind>> {
        let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != self.root);
        match fs::symlink_metadata(file) {
            Err(cause) if walk::is_absence(&cause) => Ok(None),
            _ if folders.any(Path::is_symlink) => Ok(None),
            metadata => Ok(walk::kind_of(metadata?.file_type())),
        }
    }

    /// The id that `git add` would give the file.
    fn id(&self, file: &TrackedFile, on_disk: &Path, kind: Kind) -> Option<ObjectId> {
        let staged = file.entry.id?;
        let metadata = gix::index::fs::Metadata::from_path_no_follow(on_disk).ok()?;
        let options = stat::Options { use_nsec: true, ..stat::Options::default() };
        let is_untouched = Stat::from_fs(&metadata).is_ok_and(|now| file.stat.matches(&now, options));
        if is_untouched && !file.stat.is_racy(self.index.timestamp(), options) {
            return Some(staged);
        }
        if metadata.len() > MAX_HASHED_BYTES {
            return None;
        }
        let bytes = if metadata.is_symlink() { link_target(on_disk) } else { fs::read(on_disk) }.ok()?;
        let hash = |bytes: &[u8]| gix::objs::compute_hash(staged.kind(), gix::objs::Kind::Blob, bytes).ok();
        let as_it_is = hash(&bytes)?;
        if as_it_is == staged || kind == Kind::Symlink {
            return Some(as_it_is);
        }
        let stored = self.checkout.stored(&file.path, &bytes)?;
        if stored == bytes { Some(as_it_is) } else { hash(&stored) }
    }
}

/// A relative path with `/` between its parts.
pub fn slashed(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}

/// `path` made absolute, and without links, `..` or Windows' `\\?\`, whether or not its last parts exist.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let known =
        path.ancestors().find_map(|known| Some((dunce::canonicalize(known).ok()?, path.strip_prefix(known).ok()?)));
    known.map_or_else(|| path.clone(), |(real, rest)| follow(real, rest))
}

/// Where `path` leads from `dir`, going by its names alone.
pub(super) fn follow(mut dir: PathBuf, path: &Path) -> PathBuf {
    for part in path.components() {
        match part {
            Component::ParentDir => drop(dir.pop()),
            Component::CurDir => {}
            part => dir.push(part),
        }
    }
    dir
}

/// When a file was last written, in seconds since 1970.
pub fn modified(root: &Path, path: &str) -> Option<i64> {
    let time = fs::symlink_metadata(root.join(path)).ok()?.modified().ok()?;
    Some(jiff::Timestamp::try_from(time).ok()?.as_second())
}
