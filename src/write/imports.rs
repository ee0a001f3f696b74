//! Puts a fetched copy of an import in place. A copy is whole or absent, so a sync that is killed spoils nothing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::base::{Error, Result};

/// The folder of the copies, while no other sync works in it.
pub struct ImportStore {
    dir: PathBuf,
    _lock: File,
}

impl ImportStore {
    pub fn lock(dir: PathBuf) -> Result<ImportStore> {
        let lock = fs::create_dir_all(&dir).and_then(|()| super::wait_for_lock(&dir.join("lock")));
        let lock = lock.map_err(|cause| Error::io("lock", dir.display(), cause))?;
        // A killed sync may have left its scratch folder behind.
        let entries = dir.read_dir().into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with('.')) {
            let _ = fs::remove_dir_all(entry.path());
        }
        Ok(ImportStore { dir, _lock: lock })
    }

    /// Has `fill` make a repository in a new folder, which then replaces the copy called `key`.
    pub fn replace(&self, key: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let failed = |cause: std::io::Error| Error::io("write in", self.dir.display(), cause);
        let scratch = tempfile::tempdir_in(&self.dir).map_err(failed)?;
        let (new, old, place) = (scratch.path().join("new"), scratch.path().join("old"), self.dir.join(key));
        fill(&new)?;
        if place.exists() {
            fs::rename(&place, old).map_err(failed)?;
        }
        fs::rename(new, place).map_err(failed)
    }
}
