//! The entries that other branches have in the logs that are kept in one file.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use crate::base::Result;
use crate::load::Side;
use crate::log::one_file;
use crate::snapshot::{BranchRange, Commit, Difference, FileVersion, Repository};

/// Reads each version of such a file once, however many branches have it.
pub struct EntryVersions<'a> {
    git: &'a Repository,
    files: Vec<&'a str>,
    addresses: HashMap<(&'a str, FileVersion), Rc<BTreeSet<String>>>,
}

impl<'a> EntryVersions<'a> {
    pub fn new(git: &'a Repository, side: &'a Side) -> EntryVersions<'a> {
        let files = side.logs.iter().filter(|log| log.is_file).map(|log| log.dir.as_str()).collect();
        EntryVersions { git, files, addresses: HashMap::default() }
    }

    /// Notes the entries that a branch added and removed. Those that it has are among `others` too.
    pub fn compare(
        &mut self,
        branch: BranchRange,
        difference: &mut Difference,
        others: &mut Vec<String>,
    ) -> Result<()> {
        for file in self.files.clone() {
            let [old, new] = [branch.from, Some(branch.to)].map(|commit| self.version(commit, file));
            // A branch that left the file alone takes no number in it.
            if old == new {
                continue;
            }
            let (old, new) = (self.read(file, old)?, self.read(file, new)?);
            difference.added.extend(new.difference(&old).cloned());
            difference.removed.extend(old.difference(&new).cloned());
            others.extend(new.iter().cloned());
        }
        Ok(())
    }

    fn version(&self, commit: Option<Commit>, file: &str) -> Option<FileVersion> {
        self.git.version_of(commit?, file)
    }

    fn read(&mut self, file: &'a str, version: Option<FileVersion>) -> Result<Rc<BTreeSet<String>>> {
        let Some(version) = version else { return Ok(Rc::default()) };
        if !self.addresses.contains_key(&(file, version)) {
            let found = one_file::addresses(file, self.git.bytes_of(version, file)?);
            self.addresses.insert((file, version), Rc::new(found.into_iter().collect()));
        }
        Ok(Rc::clone(&self.addresses[&(file, version)]))
    }
}
