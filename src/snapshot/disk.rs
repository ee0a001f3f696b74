//! Lists and reads the work tree: tracked files, and untracked ones that git does not ignore.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;
use gix::index::entry::{Flags, Stat, stat};
use rayon::prelude::*;

use super::listing::Listing;
use super::objects::Objects;
use super::{Content, Entry, Kind, MAX_FILE_BYTES, Source, staged};
use crate::base::{Error, Result};

/// Below this many files, starting the walker's threads takes longer than the walk.
const MIN_FILES_FOR_THREADS: usize = 3000;

/// Whether to find out which files still equal their index entry. It costs a `stat` for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identify {
    Yes,
    No,
}

pub fn read(file: &Path, path: &str, kind: Kind) -> Result<Content> {
    let attempt = || -> std::io::Result<Content> {
        if kind == Kind::Symlink {
            return Ok(Content::Bytes(fs::read_link(file)?.into_os_string().into_encoded_bytes()));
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

pub fn list(root: &Path, index: Option<(&gix::index::File, &Objects)>, identify: Identify) -> Result<Listing> {
    let mut walked = walk(root, index.map(|(index, _)| index.entries().len()));
    let Some((index, objects)) = index else { return Ok(walked) };

    let mut tracked: Vec<(String, Entry, Flags, Stat)> = Vec::with_capacity(index.entries().len());
    staged::each_file(index, objects, |path, entry, staged| {
        tracked.push((path.to_owned(), entry, staged.flags, staged.stat))
    })?;
    let on_this_side = |(path, staged, flags, stat): &(String, Entry, Flags, Stat), seen: Option<Kind>| {
        let file = || walked.on_disk(root, path);
        // The walk passes over tracked files that an ignore rule matches.
        match seen.or_else(|| kind_inside(root, &file())) {
            _ if staged.kind == Kind::Submodule => Some(*staged),
            None => flags.contains(Flags::SKIP_WORKTREE).then_some(*staged),
            Some(kind) => {
                let comparable =
                    identify == Identify::Yes && !staged.is_unmerged() && !flags.contains(Flags::INTENT_TO_ADD);
                let id = staged.id.filter(|_| comparable && is_unchanged(&file(), stat, index));
                Some(Entry { kind, source: Source::Tracked, id })
            }
        }
    };
    let look = |file: &(String, Entry, Flags, Stat)| {
        let seen = walked.find(&file.0);
        (seen.map(|(at, _)| at), on_this_side(file, seen.map(|(_, entry)| entry.kind)))
    };
    let present: Vec<(Option<usize>, Option<Entry>)> = tracked.par_iter().map(look).collect();

    let mut unseen: Vec<(&str, Entry)> = Vec::new();
    for ((path, ..), found) in tracked.iter().zip(present) {
        match found {
            (Some(at), Some(entry)) => walked.replace(at, entry),
            (None, Some(entry)) => unseen.push((path, entry)),
            (_, None) => {}
        }
    }
    // A file system that ignores case finds a tracked file under the name that the walk saw, too.
    if cfg!(not(target_os = "linux")) && !unseen.is_empty() {
        let respelled: HashSet<String> = unseen.iter().map(|(path, _)| path.to_lowercase()).collect();
        walked.retain(|path, entry| entry.is_tracked() || !respelled.contains(&path.to_lowercase()));
    }
    unseen.into_iter().for_each(|(path, entry)| walked.push(path, entry));
    walked.sort();
    Ok(walked)
}

/// `tracked` is how many files git knows of, or `None` outside git.
fn walk(root: &Path, tracked: Option<usize>) -> Listing {
    let shared = Arc::new(Mutex::new(Listing::default()));
    let source = if tracked.is_some() { Source::Untracked } else { Source::Tracked };
    let (listing, top) = (Arc::clone(&shared), root.to_owned());
    // Notes each entry that is not ignored, and says whether to go into it.
    let visit = move |found: &ignore::DirEntry| {
        let kind = match found.file_type() {
            _ if found.file_name() == ".git" => None,
            Some(kind) if kind.is_dir() && found.path().join(".git").exists() => Some(Kind::Submodule),
            Some(kind) if kind.is_dir() => return true,
            kind => kind.and_then(kind_of),
        };
        if let Some(kind) = kind {
            let relative = found.path().strip_prefix(&top).unwrap_or(found.path());
            let path = slashed(relative);
            let mut listing = listing.lock().unwrap_or_else(PoisonError::into_inner);
            listing.push(&path, Entry { kind, source, id: None });
            if relative.to_str().is_none() {
                listing.odd_names.insert(path, found.path().to_owned());
            }
        }
        false
    };
    let mut builder = ignore::WalkBuilder::new(root);
    builder.hidden(false).ignore(false).parents(false).require_git(tracked.is_some()).current_dir(root);
    builder.threads(rayon::current_num_threads()).filter_entry(visit);
    // Errors are dropped, since git passes over a folder that it cannot list, too.
    match tracked.is_some_and(|count| count < MIN_FILES_FOR_THREADS) {
        true => builder.build().for_each(drop),
        false => builder.build_parallel().run(|| Box::new(|_| ignore::WalkState::Continue)),
    }
    let mut listing = std::mem::take(&mut *shared.lock().unwrap_or_else(PoisonError::into_inner));
    listing.sort();
    listing
}

/// A relative path with `/` between its parts.
pub fn slashed(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}

fn kind_of(kind: fs::FileType) -> Option<Kind> {
    if kind.is_symlink() { Some(Kind::Symlink) } else { kind.is_file().then_some(Kind::File) }
}

/// The kind of `file`, unless a symlinked folder leads to it.
fn kind_inside(root: &Path, file: &Path) -> Option<Kind> {
    let kind = kind_of(fs::symlink_metadata(file).ok()?.file_type())?;
    let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != root);
    folders.all(|folder| !folder.is_symlink()).then_some(kind)
}

fn is_unchanged(file: &Path, staged: &Stat, index: &gix::index::File) -> bool {
    let options = stat::Options { use_nsec: true, ..stat::Options::default() };
    let now =
        gix::index::fs::Metadata::from_path_no_follow(file).ok().and_then(|metadata| Stat::from_fs(&metadata).ok());
    now.is_some_and(|now| staged.matches(&now, options)) && !staged.is_racy(index.timestamp(), options)
}

/// When a file was last written, in seconds since 1970.
pub fn modified(root: &Path, path: &str) -> Option<i64> {
    let time = fs::symlink_metadata(root.join(path)).ok()?.modified().ok()?;
    Some(jiff::Timestamp::try_from(time).ok()?.as_second())
}
