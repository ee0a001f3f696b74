//! Puts a patch on disk so that no failure loses anyone's text.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use rayon::prelude::*;
use tempfile::TempPath;

use crate::base::patch::{Change, Patch};
use crate::base::{Error, Result, paths};

pub fn apply(root: &Path, patch: &Patch) -> Result<()> {
    apply_with(root, patch, || Ok(()))
}

/// `before_step` runs before each step that changes a file, and can make it fail.
fn apply_with(root: &Path, patch: &Patch, mut before_step: impl FnMut() -> io::Result<()>) -> Result<()> {
    let untouched = |error: Error| Error {
        help: Some(format!(
            "{}; no file was changed",
            error.help.as_deref().unwrap_or("remove the cause and run the command again")
        )),
        ..error
    };
    patch.changes.iter().try_for_each(|change| inspect(root, change)).map_err(untouched)?;
    // All new text is on disk before the first file is replaced, so a full disk stops the run here.
    let staged: Vec<Option<TempPath>> =
        patch.changes.par_iter().map(|change| prepare(root, change)).collect::<Result<_>>().map_err(untouched)?;
    for (done, (change, staged)) in patch.changes.iter().zip(staged).enumerate() {
        commit(root, change, staged, &mut before_step).map_err(|error| {
            let help = format!("{done} of {} files were finished, and no text is lost; `adrgate check` shows what is left, and `adrgate check --fix` completes it", patch.changes.len());
            error.help(help)
        })?;
    }
    Ok(())
}

/// Refuses a change that would go through a symlink, or over something that was not read.
fn inspect(root: &Path, change: &Change) -> Result<()> {
    for path in change.from.iter().chain([&change.to]) {
        if paths::resolve("", path).as_ref() != Some(path)
            || path.split('/').any(|part| part.eq_ignore_ascii_case(".git"))
        {
            return Err(Error::new(format!("{path} is not a place in the work tree")));
        }
        if let Some(link) = std::iter::once(path.as_str())
            .chain(paths::ancestors(path))
            .find(|part| !part.is_empty() && root.join(part).is_symlink())
        {
            return Err(Error::new(format!("{link} is a symlink, and nothing is written through one"))
                .help("replace it with the real file"));
        }
    }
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

fn prepare(root: &Path, change: &Change) -> Result<Option<TempPath>> {
    let Some(text) = &change.new else { return Ok(None) };
    let path = change.from.as_ref().unwrap_or(&change.to);
    let prepare = || -> io::Result<TempPath> {
        let staged = stage(&root.join(path), text, 0o666)?;
        if change.from.is_some() {
            fs::set_permissions(&staged, fs::metadata(root.join(path))?.permissions())?;
        }
        Ok(staged)
    };
    prepare().map(Some).map_err(|cause| Error::io("write", path, cause))
}

/// A synced temporary file beside `path`. `mode` is narrowed by the umask.
pub(super) fn stage(
    path: &Path,
    text: &str,
    #[cfg_attr(not(unix), expect(unused_variables))] mode: u32,
) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let mut file = builder.prefix(".adrgate-").suffix(".tmp").tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    Ok(file.into_temp_path())
}

/// Edits the file where it is, then moves it.
fn commit(
    root: &Path,
    change: &Change,
    staged: Option<TempPath>,
    before_step: &mut impl FnMut() -> io::Result<()>,
) -> Result<()> {
    let (path, to) = (change.from.as_ref().unwrap_or(&change.to), root.join(&change.to));
    if let Some(staged) = staged {
        before_step().map_err(|cause| Error::io("write", path, cause))?;
        inspect(root, change)?;
        let placed =
            if change.from.is_some() { staged.persist(root.join(path)) } else { staged.persist_noclobber(&to) };
        placed.map_err(|failure| Error::io("write", path, failure.error))?;
    }
    if change.moves() {
        before_step().and_then(|()| rename(&root.join(path), &to)).map_err(|cause| Error::io("move", path, cause))?;
        // Git keeps no empty folder either. One that still holds something stays.
        let _ = paths::ancestors(path)
            .filter(|folder| !folder.is_empty())
            .try_for_each(|folder| fs::remove_dir(root.join(folder)));
    }
    Ok(())
}

/// A rename that never replaces a file. A hard link fails where its name is taken, which `rename` would not.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    match fs::hard_link(from, to) {
        Ok(()) => fs::remove_file(from),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists || to.exists() => Err(cause),
        // This file system has no hard links.
        Err(_) => fs::rename(from, to),
    }
}

#[cfg(test)]
mod tests;
