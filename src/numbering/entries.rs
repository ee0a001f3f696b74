//! The entries that other branches have in the logs that are kept in one file.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use crate::base::Result;
use crate::load::Side;
use crate::log::one_file;
use crate::snapshot::{BranchRange, Difference, FileVersion, Repository};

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

    /// Notes the entries that a branch added and removed. Returns all that it has in the files that it changed.
    pub fn compare(&mut self, branch: BranchRange, difference: &mut Difference) -> Result<Vec<String>> {
        let mut held = Vec::new();
        for file in self.files.clone() {
            let [old, new] = [branch.from, Some(branch.to)].map(|commit| self.git.version_of(commit?, file));
            // A branch that left the file alone takes no number in it.
            if old == new {
                continue;
            }
            let (old, new) = (self.read(file, old)?, self.read(file, new)?);
            difference.added.extend(new.difference(&old).cloned());
            difference.removed.extend(old.difference(&new).cloned());
            held.extend(new.iter().cloned());
        }
        Ok(held)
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
