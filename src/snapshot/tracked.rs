//! The files in git's index, and which of them a name on disk stands for.

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::HashMap;
use gix::index::entry::{Flags, Stat};

use super::objects::Objects;
use super::{Entry, staged};
use crate::base::{Result, paths};

/// The files that git tracks. Outside git there are none.
#[derive(Default)]
pub struct Tracked {
    /// The files in order, one for each path.
    pub files: Vec<TrackedFile>,
    ignores_case: bool,
    precomposes: bool,
    /// Git's spelling of each file and folder, by its path in lower case. Most walks never need it.
    spellings: OnceLock<HashMap<String, String>>,
}

pub struct TrackedFile {
    pub path: String,
    pub entry: Entry,
    pub flags: Flags,
    pub stat: Stat,
}

/// A run of [`Tracked::files`], such as those below one folder.
pub type FileRange = std::ops::Range<usize>;

impl Tracked {
    pub fn new(git: &gix::Repository, index: &gix::index::File, objects: &Objects) -> Result<Tracked> {
        let mut files = Vec::with_capacity(index.entries().len());
        staged::each_file(index, objects, |path, entry, staged| {
            files.push(TrackedFile { path: path.to_owned(), entry, flags: staged.flags, stat: staged.stat });
        })?;
        // A name that is not UTF-8 may sort elsewhere once it is text, and a conflict has several entries.
        if !files.is_sorted_by(|a, b| a.path < b.path) {
            files.sort_by(|a, b| a.path.cmp(&b.path));
            files.dedup_by(|a, b| a.path == b.path);
        }
        let config = git.config_snapshot();
        Ok(Tracked {
            files,
            ignores_case: config.boolean("core.ignoreCase") == Some(true),
            precomposes: config.boolean("core.precomposeUnicode") == Some(true),
            spellings: OnceLock::new(),
        })
    }

    pub fn all(&self) -> FileRange {
        0..self.files.len()
    }

    pub fn position(&self, path: &str, within: &FileRange) -> Option<usize> {
        let at = self.files[within.clone()].binary_search_by(|file| file.path.as_str().cmp(path)).ok()?;
        Some(within.start + at)
    }

    /// The files below `dir`, which is not the root.
    pub fn below(&self, dir: &str) -> FileRange {
        let prefix = format!("{dir}/");
        let start = self.files.partition_point(|file| file.path < prefix);
        start..start + self.files[start..].partition_point(|file| file.path.starts_with(&prefix))
    }

    /// What git calls a file or folder that it does not have under its name on disk, if that is another name.
    pub fn respell(&self, path: &str) -> Option<String> {
        let mut name = Cow::Borrowed(path);
        if self.precomposes {
            name = gix::utils::str::precompose(name);
        }
        if self.ignores_case
            && let Some(spelling) = self.spellings.get_or_init(|| self.list_spellings()).get(&name.to_lowercase())
        {
            name = Cow::Borrowed(spelling);
        }
        (name != path).then(|| name.into_owned())
    }

    fn list_spellings(&self) -> HashMap<String, String> {
        let mut spellings = HashMap::default();
        for file in &self.files {
            for path in paths::upwards(&file.path) {
                let folded = path.to_lowercase();
                if spellings.contains_key(&folded) {
                    break;
                }
                spellings.insert(folded, path.to_owned());
            }
        }
        spellings
    }
}
