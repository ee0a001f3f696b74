//! The copies of other repositories that `adrgate sync` keeps in git's folder. They are only read here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::listing::Listing;
use super::objects::Objects;
use super::{Kind, Snapshot};
use crate::base::{Error, Result};

/// The ref that holds the imported commit in a copy.
pub const IMPORT_REF: &str = "refs/imported";

/// The folder of the copies. `common_dir` is the one that all work trees share.
pub fn imports_dir(common_dir: &Path) -> PathBuf {
    common_dir.join("adrgate-imports")
}

impl Snapshot {
    /// The files of the copy called `key` that are or lie in `within`. `None` if there is no such copy.
    pub fn imported(&self, key: &str, within: &str) -> Result<Option<Snapshot>> {
        let dir = self.objects.as_ref().map(|objects| imports_dir(objects.common_dir()).join(key));
        let Some(dir) = dir.filter(|dir| dir.is_dir()) else { return Ok(None) };
        let broken = |cause: &dyn std::fmt::Display| {
            Error::io("read", dir.display(), cause).help("delete that folder, and run `adrgate sync`")
        };
        let options = gix::open::Options::isolated().open_path_as_is(true);
        let shared = gix::ThreadSafeRepository::open_opts(&dir, options).map_err(|cause| broken(&cause))?;
        let git = shared.to_thread_local();
        let mut reference = git.find_reference(IMPORT_REF).map_err(|cause| broken(&cause))?;
        let tree = reference.peel_to_tree().map_err(|cause| broken(&cause))?.id;
        let objects = Arc::new(Objects::new(shared, None));
        let listing = Listing::of_tree(&objects, tree, within)?;
        Ok(Some(Snapshot { listing: Arc::new(listing), objects: Some(objects), ..Snapshot::default() }))
    }

    /// The commit that the submodule at `path` is at, as git has it.
    pub fn submodule_commit(&self, path: &str) -> Option<String> {
        let entry = self.entry(path).filter(|entry| entry.kind == Kind::Submodule)?;
        let staged = || self.objects.as_ref()?.staged(path, gix::index::entry::Stage::Unconflicted);
        Some(entry.id.or_else(staged)?.to_string())
    }
}
