//! The only code that writes files. Clippy's `disallowed-methods` keeps it so.
#![allow(clippy::disallowed_methods)]

mod patch;

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;

pub use patch::apply;

use crate::base::{Error, Result};
use crate::snapshot::Workspace;

/// Writes a report to a path that the user named.
pub fn report(path: &Path, text: &str) -> Result<()> {
    let write = || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    write().map_err(|cause| Error::io("write", path.display(), cause))
}

/// Adds to a file that a CI runner reads.
pub fn append(path: &Path, text: &str) -> Result<()> {
    let append = || File::options().create(true).append(true).open(path)?.write_all(text.as_bytes());
    append().map_err(|cause| Error::io("write", path.display(), cause))
}

/// Puts an executable script at `path`, in one step.
pub fn script(path: &Path, text: &str) -> Result<()> {
    let write =
        || -> std::io::Result<()> { patch::stage(path, text, 0o777)?.persist(path).map_err(|failure| failure.error) };
    write().map_err(|cause| Error::io("write", path.display(), cause))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|cause| Error::io("remove", path.display(), cause))
}

/// Waits until no other writing command runs here, so that two never take one number.
/// The lock ends with the returned file, or with the process.
pub fn lock(workspace: &Workspace) -> Result<File> {
    let path = workspace.git.as_ref().map(|git| git.common_dir().join("adrgate.lock")).unwrap_or_else(|| {
        let mut hasher = DefaultHasher::new();
        workspace.root.hash(&mut hasher);
        std::env::temp_dir().join(format!("adrgate-{:x}.lock", hasher.finish()))
    });
    // Reading is enough to lock a file that is there, even another user's.
    let file =
        File::open(&path).or_else(|_| File::create_new(&path)).or_else(|cause| File::open(&path).map_err(|_| cause));
    file.and_then(|file| file.lock().map(|()| file)).map_err(|cause| Error::io("lock", path.display(), cause))
}
