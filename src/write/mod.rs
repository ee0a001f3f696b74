//! The only code that writes files. Clippy's `disallowed-methods` keeps it so.
#![allow(clippy::disallowed_methods)]

mod imports;
mod journal;
mod patch;
mod scratch;

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::snapshot::Workspace;

pub use imports::ImportStore;
pub use journal::{Journal, Unfinished};
pub use patch::{apply, complete, rehearse, symlink_refusal};

/// Writes a report to a path that the user named.
pub fn report(path: &Path, text: &str) -> Result<()> {
    let write = || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    write().map_err(|cause| Error::io("write", path.display(), cause))
}

/// Replaces or creates one file, in one step.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let result = scratch::open(folder).and_then(|()| fs::rename(scratch::stage(path, 0, text)?, path));
    scratch::clear(folder);
    result.map_err(|cause| Error::io("write", path.display(), cause))
}

/// Adds to a file that others may be adding to.
pub fn append(path: &Path, text: &str) -> Result<()> {
    let append = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())
    };
    append().map_err(|cause| Error::io("write", path.display(), cause))
}

/// Puts an executable script at `path`, in one step.
pub fn script(path: &Path, text: &str) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        scratch::create_folders(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o777));
        let mut file = builder.prefix(".adrgate-").tempfile_in(folder)?;
        file.write_all(text.as_bytes())?;
        scratch::leave_to_owner_of(file.path(), folder);
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::io("write", path.display(), cause))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|cause| Error::io("remove", path.display(), cause))
}

/// Waits until no other writing command runs here, so that two never take one number.
/// The lock ends with the returned file, or with the process.
pub fn lock(workspace: &Workspace) -> Result<File> {
    let path = lock_path(workspace);
    wait_for_lock(&path).map_err(|cause| Error::io("lock", path.display(), cause))
}

fn wait_for_lock(path: &Path) -> std::io::Result<File> {
    open_to_lock(path).and_then(|file| file.lock().map(|()| file))
}

/// Takes the lock as [`lock`] does, unless that would have to wait.
pub fn try_lock(workspace: &Workspace) -> Option<File> {
    open_to_lock(&lock_path(workspace)).ok().filter(|file| file.try_lock().is_ok())
}

fn lock_path(workspace: &Workspace) -> PathBuf {
    workspace.git.as_ref().map(|git| git.common_dir().join("adrgate.lock")).unwrap_or_else(|| {
        let mut hasher = DefaultHasher::new();
        workspace.root.hash(&mut hasher);
        std::env::temp_dir().join(format!("adrgate-{:x}.lock", hasher.finish()))
    })
}

/// NFS locks only a file that is open for writing. Elsewhere reading is enough, which serves for another user's file.
fn open_to_lock(path: &Path) -> std::io::Result<File> {
    if let Ok(file) = File::create_new(path) {
        scratch::leave_to_owner_of(path, path.parent().unwrap_or(path));
        return Ok(file);
    }
    File::options().write(true).open(path).or_else(|cause| File::open(path).map_err(|_| cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lock_is_taken_on_a_file_that_is_open_for_writing() {
        let folder = tempfile::tempdir().unwrap();
        // Once as it is made, and once as it is found.
        for _ in 0..2 {
            open_to_lock(&folder.path().join("lock")).unwrap().write_all(b"x").unwrap();
        }
    }
}
