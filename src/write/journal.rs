//! Keeps a patch on disk while it is being written, so that a run that is cut short can be completed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::scratch;
use crate::base::patch::{FilePatch, Patch};
use crate::base::{Error, Result, Text};
use crate::snapshot::Workspace;

pub struct Journal {
    pub(super) root: PathBuf,
    file: PathBuf,
}

/// A [`FilePatch`] as it is stored.
#[derive(Serialize, Deserialize)]
struct Entry {
    from: Option<String>,
    to: String,
    old: Option<String>,
    new: Option<String>,
}

/// What an interrupted run left to do, as the files stand now.
#[derive(Default)]
pub struct Unfinished {
    pub rest: Patch,
    /// The old names of files that were caught in a move, under both.
    pub doubles: Vec<String>,
    /// Files that someone has changed since, and that are left as they are.
    pub overtaken: Vec<String>,
    /// False if it changed nothing, or if its changes have been undone. Then nothing is to be completed.
    is_begun: bool,
}

impl Journal {
    pub fn of(workspace: &Workspace) -> Journal {
        match &workspace.git {
            Some(git) => Journal { root: workspace.root.clone(), file: git.own_dir().join("adrgate-unfinished.json") },
            None => Journal::without_git(&workspace.root),
        }
    }

    pub fn without_git(root: &Path) -> Journal {
        Journal { root: root.to_owned(), file: root.join(".adrgate-unfinished.json") }
    }

    pub(super) fn begin(&self, patch: &Patch) -> Result<()> {
        let entries: Vec<Entry> = patch.changes.iter().map(Entry::of).collect();
        let write = || -> io::Result<()> {
            let mut file = File::create_new(&self.file)?;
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
    pub(super) fn discard(&self) -> Result<()> {
        for change in self.changes() {
            if super::patch::require_plain_paths(&self.root, &change).is_ok() {
                scratch::clear(&self.root.join(change.folder()));
            }
        }
        self.end()
    }

    /// `None` unless a run is half done.
    pub fn unfinished(&self) -> Option<Unfinished> {
        let mut unfinished = Unfinished::default();
        for change in self.changes() {
            if super::patch::require_plain_paths(&self.root, &change).is_ok() {
                unfinished.sort_in(&self.root, change);
            }
        }
        (unfinished.is_begun && unfinished.paths().next().is_some()).then_some(unfinished)
    }

    /// No file is touched until the journal is whole, so one that cannot be read stands for no change.
    fn changes(&self) -> Vec<FilePatch> {
        let stored = fs::read(&self.file).ok().and_then(|bytes| serde_json::from_slice::<Vec<Entry>>(&bytes).ok());
        stored.into_iter().flatten().map(Entry::into_change).collect()
    }
}

impl Entry {
    fn of(change: &FilePatch) -> Entry {
        let [old, new] = [&change.old, &change.new].map(|text| text.as_ref().map(|text| text.to_string()));
        Entry { from: change.from.clone(), to: change.to.clone(), old, new }
    }

    fn into_change(self) -> FilePatch {
        FilePatch { from: self.from, to: self.to, old: self.old.map(Text::new), new: self.new.map(Text::new) }
    }
}

impl Unfinished {
    /// The files that are still to be changed.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.doubles.iter().map(String::as_str).chain(self.rest.changes.iter().map(FilePatch::source))
    }

    /// A file is edited where it is, and then moved.
    fn sort_in(&mut self, root: &Path, change: FilePatch) {
        let source = change.source().to_owned();
        let here = fs::read(root.join(&source)).ok();
        let is_edited = change.new.as_ref().is_some_and(|new| here.as_deref() == Some(new.as_bytes()));
        let is_untouched = match &change.old {
            Some(old) => here.as_deref() == Some(old.as_bytes()),
            None => here.is_some() == change.from.is_some(),
        };
        if !change.moves() {
            self.is_begun |= is_edited;
            if is_untouched {
                self.rest.changes.push(change);
            } else if !is_edited {
                self.overtaken.push(source);
            }
            return;
        }
        match fs::read(root.join(&change.to)).ok() {
            Some(_) if here.is_none() => self.is_begun = true,
            there @ Some(_) if there == here && (is_edited || change.new.is_none()) => {
                self.is_begun = true;
                self.doubles.push(source);
            }
            None if is_edited => {
                self.is_begun = true;
                self.rest.changes.push(FilePatch { old: None, new: None, ..change });
            }
            None if is_untouched => self.rest.changes.push(change),
            _ => self.overtaken.push(source),
        }
    }
}
