//! Puts a patch on disk so that no failure loses anyone's text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;
use tempfile::TempPath;

use super::journal::{Journal, Unfinished};
use super::scratch;
use crate::base::patch::{FilePatch, Patch};
use crate::base::{Error, Result, paths};

/// Runs before each step that changes a file, and can make it fail.
type BeforeStep<'a> = &'a mut dyn FnMut() -> io::Result<()>;

pub fn apply(journal: &Journal, patch: &Patch) -> Result<()> {
    apply_with(journal, patch, &mut || Ok(()))
}

/// Refuses what [`apply`] would, and writes nothing.
pub fn rehearse(journal: &Journal, patch: &Patch) -> Result<()> {
    patch.changes.iter().try_for_each(|change| inspect(&journal.root, change)).map_err(untouched)
}

/// Does the rest of an interrupted run. Its journal stays until that is done.
pub fn complete(journal: &Journal, unfinished: &Unfinished) -> Result<()> {
    complete_with(journal, unfinished, &mut || Ok(()))
}

fn apply_with(journal: &Journal, patch: &Patch, before_step: BeforeStep) -> Result<()> {
    journal.discard()?;
    if patch.changes.is_empty() {
        return Ok(());
    }
    rehearse(journal, patch)?;
    let written = journal.begin(patch).and_then(|()| write(journal, patch, before_step));
    match written {
        Ok(()) => journal.end(),
        Err(error) if journal.unfinished().is_some() => Err(half_done(error)),
        Err(error) => journal.end().and(Err(untouched(error))),
    }
}

fn complete_with(journal: &Journal, unfinished: &Unfinished, before_step: BeforeStep) -> Result<()> {
    let root = &journal.root;
    for double in &unfinished.doubles {
        fs::remove_file(root.join(double)).map_err(|cause| Error::io("remove", double, cause))?;
    }
    unfinished.rest.changes.iter().try_for_each(|change| inspect(root, change))?;
    write(journal, &unfinished.rest, before_step).map_err(half_done)?;
    journal.discard()
}

fn untouched(error: Error) -> Error {
    let remedy = error.help.as_deref().unwrap_or("remove the cause and run the command again");
    let help = format!("{remedy}; no file was changed");
    error.help(help)
}

fn half_done(error: Error) -> Error {
    error.help(
        "some files were changed, and no text is lost; remove the cause, and `adrgate check --fix` completes the run",
    )
}

fn write(journal: &Journal, patch: &Patch, before_step: BeforeStep) -> Result<()> {
    let root = &journal.root;
    let folders: BTreeSet<&str> = patch.changes.iter().map(FilePatch::folder).collect();
    let written = stage_and_commit(journal, patch, before_step);
    // Empty folders go, the deepest first, since git keeps none either. One that still holds something stays.
    for folder in folders.into_iter().rev() {
        scratch::clear(&root.join(folder));
        let upwards = paths::upwards(folder).filter(|folder| !folder.is_empty());
        let _ = upwards.map(|folder| root.join(folder)).try_for_each(fs::remove_dir);
    }
    written
}

fn stage_and_commit(journal: &Journal, patch: &Patch, before_step: BeforeStep) -> Result<()> {
    let root = &journal.root;
    let edited = patch.changes.iter().filter(|change| change.new.is_some());
    for folder in edited.map(FilePatch::folder).collect::<BTreeSet<_>>() {
        scratch::open(&root.join(folder)).map_err(|cause| Error::io("write in", paths::display(folder), cause))?;
    }
    // All new text is on disk before the first file is replaced, so a full disk stops the run here.
    let numbered = patch.changes.par_iter().enumerate();
    let staged: Vec<Option<PathBuf>> = numbered.map(|(at, change)| stage(root, at, change)).collect::<Result<_>>()?;
    journal.note_staged()?;
    for (change, staged) in patch.changes.iter().zip(staged) {
        commit(root, change, staged, before_step)?;
    }
    Ok(())
}

/// Refuses a change that would leave the work tree, or go through a symlink.
pub(super) fn require_plain_paths(root: &Path, change: &FilePatch) -> Result<()> {
    for path in change.from.iter().chain([&change.to]) {
        let is_in_git_folder = path.split('/').any(|part| part.eq_ignore_ascii_case(".git"));
        if is_in_git_folder || paths::resolve("", path).as_ref() != Some(path) {
            return Err(Error::new(format!("{path} is not a place in the work tree")));
        }
        if let Some(link) = paths::upwards(path).find(|part| !part.is_empty() && root.join(part).is_symlink()) {
            return Err(symlink_refusal(link));
        }
    }
    Ok(())
}

pub fn symlink_refusal(path: &str) -> Error {
    Error::new(format!("{path} is a symlink, and nothing is written through one")).help("replace it with the real file")
}

/// Refuses a change that would go over something that was not read.
fn inspect(root: &Path, change: &FilePatch) -> Result<()> {
    require_plain_paths(root, change)?;
    if (change.from.is_none() || change.moves()) && root.join(&change.to).exists() {
        return Err(Error::new(format!("{} exists already", change.to)).help("move it out of the way"));
    }
    let Some(from) = &change.from else { return Ok(()) };
    let metadata = fs::metadata(root.join(from)).map_err(|cause| {
        Error::io("change", from, cause).help("it was removed meanwhile, or lies outside a sparse checkout")
    })?;
    if metadata.permissions().readonly() {
        return Err(Error::new(format!("{from} is read-only")).help("make it writable"));
    }
    match &change.old {
        Some(old) if fs::read(root.join(from)).map_err(|cause| Error::io("read", from, cause))? != old.as_bytes() => {
            Err(Error::new(format!("{from} changed while adrgate was running")).help("run the command again"))
        }
        _ => Ok(()),
    }
}

fn stage(root: &Path, number: usize, change: &FilePatch) -> Result<Option<PathBuf>> {
    let Some(text) = &change.new else { return Ok(None) };
    let path = change.source();
    scratch::stage(&root.join(path), number, text).map(Some).map_err(|cause| Error::io("write", path, cause))
}

/// Edits the file where it is, then moves it.
fn commit(root: &Path, change: &FilePatch, staged: Option<PathBuf>, before_step: BeforeStep) -> Result<()> {
    let (path, to) = (change.source(), root.join(&change.to));
    if let Some(staged) = staged {
        before_step().map_err(|cause| Error::io("write", path, cause))?;
        inspect(root, change)?;
        let placed = if change.from.is_some() { fs::rename(staged, root.join(path)) } else { rename(&staged, &to) };
        placed.map_err(|cause| Error::io("write", path, cause))?;
    }
    if change.moves() {
        before_step().and_then(|()| rename(&root.join(path), &to)).map_err(|cause| Error::io("move", path, cause))?;
    }
    Ok(())
}

/// A rename that never replaces a file. It is one step wherever the system offers that.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), scratch::create_folders)?;
    let mut file = TempPath::try_from_path(from)?;
    // The file is no temporary one, and must outlive a failure.
    file.disable_cleanup(true);
    match file.persist_noclobber(to) {
        Ok(()) => Ok(()),
        Err(failure) if to.exists() => Err(failure.error),
        // This file system has neither such a rename nor hard links.
        Err(_) => fs::rename(from, to),
    }
}

#[cfg(test)]
mod tests;
