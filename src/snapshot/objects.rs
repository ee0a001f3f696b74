//! Reads blobs and trees from any thread, asking git for those that a partial clone lacks.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gix::ObjectId;
use gix::objs::TreeRef;
use gix::objs::tree::{EntryKind, EntryRef};

use super::{Content, Entry, Kind, MAX_FILE_BYTES};
use crate::base::{Error, Result, paths};

pub struct Objects {
    shared: gix::ThreadSafeRepository,
    /// One handle for each thread, since a handle owns its caches.
    handles: Vec<Mutex<Option<gix::Repository>>>,
    /// The remote that a partial clone fetches from.
    promisor: Option<String>,
    /// The files that were passed over since [`Objects::skip_missing`], or `None` before that.
    skipped: Mutex<Option<BTreeSet<String>>>,
}

/// What one of git's trees has under a name.
#[derive(Clone, Copy)]
pub enum TreeEntry {
    Folder(ObjectId),
    File(Entry),
}

impl TreeEntry {
    fn of(entry: &EntryRef) -> TreeEntry {
        let id = entry.oid.to_owned();
        match entry.mode.kind() {
            EntryKind::Tree => TreeEntry::Folder(id),
            EntryKind::Blob | EntryKind::BlobExecutable => TreeEntry::File(Entry::object(Kind::File, id)),
            EntryKind::Link => TreeEntry::File(Entry::object(Kind::Symlink, id)),
            EntryKind::Commit => TreeEntry::File(Entry::object(Kind::Submodule, id)),
        }
    }

    fn tree(self) -> Option<ObjectId> {
        if let TreeEntry::Folder(id) = self { Some(id) } else { None }
    }
}

impl Objects {
    pub fn new(shared: gix::ThreadSafeRepository, promisor: Option<String>) -> Objects {
        let handles = (0..=rayon::current_num_threads()).map(|_| Mutex::new(None)).collect();
        Objects { shared, handles, promisor, skipped: Mutex::new(None) }
    }

    /// The `git` program, aimed at this repository.
    pub fn git(&self) -> Command {
        let mut command = Command::new("git");
        command.arg("--git-dir").arg(self.shared.git_dir()).env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null());
        command
    }

    pub fn common_dir(&self) -> &Path {
        self.shared.common_dir.as_deref().unwrap_or(self.shared.git_dir())
    }

    /// The id that git's index has for a path. A file that git could not merge has one for each version.
    pub fn staged(&self, path: &str, stage: gix::index::entry::Stage) -> Option<ObjectId> {
        let index = self.shared.to_thread_local().open_index().ok()?;
        Some(index.entry_by_path_and_stage(path.into(), stage)?.id)
    }

    pub fn hash_kind(&self) -> gix::hash::Kind {
        self.shared.objects.object_hash()
    }

    pub fn blob(&self, id: ObjectId, path: &str) -> Result<Content> {
        self.load(id, path, |repository| {
            if repository.find_header(id)?.size() > MAX_FILE_BYTES as u64 {
                return Ok(Content::TooLarge);
            }
            Ok(Content::Bytes(repository.find_object(id)?.detach().data))
        })
    }

    /// As [`Objects::blob`], but `None` for one that is skipped.
    pub fn blob_or_skip(&self, id: ObjectId, path: &str) -> Result<Option<Content>> {
        let blob = self.blob(id, path);
        if blob.is_err()
            && self.promisor.is_some()
            && let Some(skipped) = self.skipped().as_mut()
        {
            skipped.insert(path.to_owned());
            return Ok(None);
        }
        blob.map(Some)
    }

    /// From now on, a blob that a partial clone lacks and cannot fetch is noted, and is no error.
    pub fn skip_missing(&self) {
        self.skipped().get_or_insert_default();
    }

    pub fn skipped(&self) -> MutexGuard<'_, Option<BTreeSet<String>>> {
        self.skipped.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The remote to fetch from. Once a fetch has failed, each further one would only wait as long again.
    fn reachable_promisor(&self) -> Option<&str> {
        self.promisor.as_deref().filter(|_| self.skipped().as_ref().is_none_or(BTreeSet::is_empty))
    }

    /// Visits everything below a tree. `visit` returns whether to enter a folder.
    pub fn walk(&self, tree: ObjectId, dir: &str, mut visit: impl FnMut(&str, TreeEntry) -> bool) -> Result<()> {
        let mut pending = vec![(dir.to_owned(), TreeEntry::Folder(tree))];
        while let Some((path, node)) = pending.pop() {
            if let (true, Some(tree)) = (visit(&path, node), node.tree()) {
                let data = self.tree(Some(tree), &path)?;
                // Reversed, so that paths come off the stack in git's order.
                let entries = self.entries(&data, &path)?.into_iter().rev();
                pending.extend(entries.map(|entry| (path_of(&path, &entry), TreeEntry::of(&entry))));
            }
        }
        Ok(())
    }

    /// Visits each path whose content differs between two trees, with what was and what is there. `visit` returns
    /// whether to enter a folder. gix's own tree diff enters every folder that differs, where most callers need one.
    pub fn diff(
        &self,
        old: Option<ObjectId>,
        new: Option<ObjectId>,
        mut visit: impl FnMut(&str, Option<TreeEntry>, Option<TreeEntry>) -> bool,
    ) -> Result<()> {
        let mut pending = vec![(String::new(), old, new)];
        while let Some((dir, old, new)) = pending.pop() {
            if old == new {
                continue;
            }
            let (old, new) = (self.tree(old, &dir)?, self.tree(new, &dir)?);
            let (old, new) = (self.entries(&old, &dir)?, self.entries(&new, &dir)?);
            let (mut old, mut new) = (old.iter().peekable(), new.iter().peekable());
            loop {
                let order = old.peek().zip(new.peek()).map_or(Ordering::Equal, |(old, new)| old.cmp(new));
                let (was, is) = (old.next_if(|_| order.is_le()), new.next_if(|_| order.is_ge()));
                let Some(entry) = was.or(is) else { break };
                if was.map(|was| was.oid) == is.map(|is| is.oid) {
                    continue;
                }
                let (path, was, is) = (path_of(&dir, entry), was.map(TreeEntry::of), is.map(TreeEntry::of));
                if visit(&path, was, is) {
                    pending.push((path, was.and_then(TreeEntry::tree), is.and_then(TreeEntry::tree)));
                }
            }
        }
        Ok(())
    }

    /// A tree's bytes. No tree reads as an empty one.
    fn tree(&self, tree: Option<ObjectId>, dir: &str) -> Result<Vec<u8>> {
        let Some(tree) = tree else { return Ok(Vec::new()) };
        self.load(tree, paths::display(dir), |repository| Ok(repository.find_object(tree)?.detach().data))
    }

    fn entries<'a>(&self, tree: &'a [u8], dir: &str) -> Result<Vec<EntryRef<'a>>> {
        Ok(TreeRef::from_bytes(tree, self.hash_kind()).map_err(|cause| unreadable(paths::display(dir), cause))?.entries)
    }

    pub fn prefetch(&self, ids: impl Iterator<Item = ObjectId>) {
        let Some(remote) = self.reachable_promisor() else { return };
        let repository = self.shared.to_thread_local();
        let missing: String = ids.filter(|id| !repository.has_object(id)).map(|id| format!("{id}\n")).collect();
        if missing.is_empty() {
            return;
        }
        let mut fetch = self.git();
        fetch.args(["-c", "fetch.negotiationAlgorithm=noop", "fetch", "--no-tags", "--no-write-fetch-head"]);
        fetch.args(["--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote]);
        // A failure here shows when the object is read.
        if let Ok(mut child) = fetch.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            let _ = child.stdin.take().map(|mut input| input.write_all(missing.as_bytes()));
            let _ = child.wait();
        }
    }

    fn load<T>(&self, id: ObjectId, path: &str, read: impl Fn(&gix::Repository) -> gix::Result<T>) -> Result<T> {
        let slot = rayon::current_thread_index().map_or(0, |index| index + 1) % self.handles.len();
        let mut handle = self.handles[slot].lock().unwrap_or_else(PoisonError::into_inner);
        let repository = handle.get_or_insert_with(|| self.shared.to_thread_local());
        let fetch_and_retry = |cause: gix::Error| match self.reachable_promisor() {
            Some(_) if self.git().args(["cat-file", "-e", &id.to_string()]).output().is_ok() => read(repository),
            _ => Err(cause),
        };
        read(repository).or_else(fetch_and_retry).map_err(|cause| unreadable(path, cause))
    }
}

fn path_of(dir: &str, entry: &EntryRef) -> String {
    paths::join(dir, &String::from_utf8_lossy(entry.filename))
}

fn unreadable(path: &str, cause: impl std::fmt::Display) -> Error {
    Error::io("read git's copy of", path, cause)
        .help("in a partial clone, check that the remote can be reached; otherwise run `git fsck`")
}
