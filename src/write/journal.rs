//! Keeps a patch on disk while it is being written, so that a run that is cut short can be completed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::scratch;
use crate::base::patch::{FilePatch, Patch};
use crate::base::{Error, Result, Text};
use crate::snapshot::Workspace;

pub struct Journal {
    pub(super) root: PathBuf,
    file: PathBuf,
    /// The commit that is checked out. `None` outside git.
    head: Option<String>,
}

/// With this variable set, a journal outside git is carried out although nothing shows that adrgate wrote it there.
const TRUST_VARIABLE: &str = "ADRGATE_TRUST_JOURNAL";

/// A [`FilePatch`] as it is stored.
#[derive(Serialize, Deserialize)]
struct StoredChange {
    from: Option<String>,
    to: String,
    old: Option<String>,
    new: Option<String>,
    /// The first entry holds [`Journal::origin`], except in older journals.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
}

/// What an interrupted run left to do, as the files stand now.
#[derive(Default)]
pub struct Unfinished {
    pub rest: Patch,
    /// The old names of files that were caught in a move, under both.
    pub doubles: Vec<String>,
    /// Files that someone has changed since, and that are left as they are.
    pub overtaken: Vec<String>,
}

impl Journal {
    pub fn of(workspace: &Workspace) -> Journal {
        let Some(git) = &workspace.git else { return Journal::without_git(&workspace.root) };
        let head = git.head().ok().flatten().map_or(String::new(), |head| head.short());
        Journal { root: workspace.root.clone(), file: git.own_dir().join("adrgate-unfinished.json"), head: Some(head) }
    }

    pub fn without_git(root: &Path) -> Journal {
        Journal { root: root.to_owned(), file: root.join(".adrgate-unfinished.json"), head: None }
    }

    pub fn exists(&self) -> bool {
        self.file.symlink_metadata().is_ok()
    }

    /// Where the journal was written. In git that is the commit that the run began on. Outside git, anyone can put a
    /// file among the others, so it is the inode and birth time that tell the journal from any copy of it.
    fn origin(&self) -> Option<String> {
        if self.head.is_some() {
            return self.head.clone();
        }
        let metadata = self.file.symlink_metadata().ok()?;
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let inode = 0;
        let created = metadata.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(format!("{inode} {}", created.unwrap_or_default().as_nanos()))
    }

    /// Refuses a journal that may have come with the files, as in an archive.
    pub fn require_own(&self) -> Result<()> {
        let is_foreign =
            self.head.is_none() && self.entries().first().is_some_and(|first| first.origin != self.origin());
        if is_foreign && std::env::var_os(TRUST_VARIABLE).is_none_or(|value| value != "1") {
            let file = self.file.display();
            let message = format!("{file} lists changes to make, but nothing shows that adrgate wrote it here");
            let help =
                format!("delete it; if your own interrupted run left it, run `{TRUST_VARIABLE}=1 adrgate check --fix`");
            return Err(Error::new(message).help(help));
        }
        Ok(())
    }

    /// Touches the journal. Each file that the run writes is then older, and one that git brings later is newer.
    pub(super) fn note_staged(&self) -> Result<()> {
        let touch = || File::options().append(true).open(&self.file)?.write_all(b"\n");
        touch().map_err(|cause| Error::io("write", self.file.display(), cause))
    }

    pub(super) fn begin(&self, patch: &Patch) -> Result<()> {
        let mut entries: Vec<StoredChange> = patch.changes.iter().map(StoredChange::of).collect();
        let mut write = || -> io::Result<()> {
            let mut file = File::create_new(&self.file)?;
            entries.iter_mut().take(1).for_each(|first| first.origin = self.origin());
            file.write_all(&serde_json::to_vec(&entries)?)?;
            file.sync_data()
        };
        write().map_err(|cause| Error::io("write", self.file.display(), cause))
    }

    pub(super) fn end(&self) -> Result<()> {
        match fs::remove_file(&self.file) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::io("remove", self.file.display(), cause)),
            _ => Ok(()),
        }
    }

    /// Forgets an earlier run, and removes its scratch folders.
    pub fn discard(&self) -> Result<()> {
        for change in self.changes() {
            scratch::clear(&self.root.join(change.folder()));
        }
        self.end()
    }

    /// What an interrupted run left to do. `None` unless a run is half done.
    pub fn unfinished(&self) -> Option<Unfinished> {
        let began_on = self.entries().into_iter().next()?.origin;
        let has_moved_on = self.head.is_some() && began_on.is_some_and(|commit| Some(commit) != self.head);
        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        let mut unfinished = Unfinished::default();
        let mut is_begun = false;
        for change in self.changes() {
            let written = modified(&self.root.join(change.source())).max(modified(&self.root.join(&change.to)));
            // After the run was undone, a pull may bring the very same change.
            let is_ours = !has_moved_on || written <= modified(&self.file);
            is_begun |= unfinished.sort_in(&self.root, change) && is_ours;
        }
        (is_begun && unfinished.paths().next().is_some()).then_some(unfinished)
    }

    /// The stored changes, but for any that would leave the work tree or go through a symlink.
    fn changes(&self) -> Vec<FilePatch> {
        let changes = self.entries().into_iter().map(StoredChange::into_change);
        changes.filter(|change| super::patch::require_plain_paths(&self.root, change).is_ok()).collect()
    }

    /// No file is touched until the journal is whole, so one that cannot be read stands for no change.
    fn entries(&self) -> Vec<StoredChange> {
        fs::read(&self.file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }
}

impl StoredChange {
    fn of(change: &FilePatch) -> StoredChange {
        let [old, new] = [&change.old, &change.new].map(|text| text.as_ref().map(|text| text.to_string()));
        StoredChange { from: change.from.clone(), to: change.to.clone(), old, new, origin: None }
    }

    fn into_change(self) -> FilePatch {
        FilePatch { from: self.from, to: self.to, old: self.old.map(Text::new), new: self.new.map(Text::new) }
    }
}

impl Unfinished {
    /// The files that the run has yet to change, and then those that were overtaken.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let waiting = self.doubles.iter().map(String::as_str).chain(self.rest.changes.iter().map(FilePatch::source));
        waiting.chain(self.overtaken.iter().map(String::as_str))
    }

    /// Notes what is left of `change`, which edits a file where it is and then moves it. Returns whether any is done.
    fn sort_in(&mut self, root: &Path, change: FilePatch) -> bool {
        let source = change.source().to_owned();
        let here = fs::read(root.join(&source)).ok();
        let is_edited = change.new.as_ref().is_some_and(|new| here.as_deref() == Some(new.as_bytes()));
        let is_untouched = match &change.old {
            Some(old) => here.as_deref() == Some(old.as_bytes()),
            None => here.is_some() == change.from.is_some(),
        };
        if !change.moves() {
            if is_untouched {
                self.rest.changes.push(change);
            } else if !is_edited {
                self.overtaken.push(source);
            }
            return is_edited;
        }
        let there = fs::read(root.join(&change.to)).ok();
        let is_moved = there.is_some() && here.is_none();
        let is_double = there.is_some() && there == here && (is_edited || change.new.is_none());
        match there {
            _ if is_moved => {}
            _ if is_double => self.doubles.push(source),
            None if is_edited => self.rest.changes.push(FilePatch { old: None, new: None, ..change }),
            None if is_untouched => self.rest.changes.push(change),
            _ => self.overtaken.push(source),
        }
        is_moved || is_double || is_edited
    }
}
