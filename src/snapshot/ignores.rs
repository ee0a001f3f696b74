//! Git's ignore rules: each folder's `.gitignore`, then `.git/info/exclude`, then the user's own file.
//!
//! gix parses and matches them. Its stack of rules serves one thread inside a repository, so the walk keeps its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use gix::glob::pattern::Case;
use gix::glob::search::pattern::List;
use gix::ignore::search::{Ignore, Match};
use gix::index::entry::Flags;

use super::objects::Objects;
use super::{Content, disk};
use crate::base::paths;

pub const FILE: &str = ".gitignore";

/// A work tree's ignore rules, apart from the `.gitignore` files on disk.
#[derive(Default)]
pub struct Ignores {
    root: PathBuf,
    case: Case,
    outermost: Rules,
    /// The `.gitignore` files that a sparse checkout leaves out, by their folders. They count all the same.
    sparse: HashMap<String, Vec<u8>>,
}

/// The rules that hold in one folder. Folders without a `.gitignore` share those of their parent.
pub type Rules = Arc<gix::ignore::Search>;

impl Ignores {
    pub fn outside_git(root: &Path) -> Ignores {
        Ignores { root: root.to_owned(), ..Ignores::default() }
    }

    pub fn of(git: &gix::Repository, root: &Path) -> Ignores {
        let mut ignores = Ignores::outside_git(root);
        if git.config_snapshot().boolean("core.ignoreCase") == Some(true) {
            ignores.case = Case::Fold;
        }
        let users = users_file(git).map(|file| root.join(file));
        let shared = git.common_dir().join("info/exclude").canonicalize().ok();
        // Git goes on without a file of rules that it cannot read, too.
        for file in users.into_iter().chain(shared) {
            let patterns = List::from_file(file, None, true, &mut Vec::new(), Ignore::default());
            Arc::make_mut(&mut ignores.outermost).patterns.extend(patterns.ok().flatten());
        }
        ignores
    }

    pub fn with_sparse_files(mut self, index: &gix::index::State, objects: &Objects) -> Ignores {
        for staged in index.entries().iter().filter(|staged| staged.flags.contains(Flags::SKIP_WORKTREE)) {
            let path = String::from_utf8_lossy(staged.path(index));
            if paths::file_name(&path) == FILE
                && let Ok(Content::Bytes(bytes)) = objects.blob(staged.id, &path)
            {
                self.sparse.insert(paths::parent(&path).to_owned(), bytes);
            }
        }
        self
    }

    /// The rules within `dir`, given those `around` it and its `.gitignore`, if that is on disk.
    pub fn within(&self, dir: &str, around: &Rules, file: Option<&Path>) -> Rules {
        let on_disk = file.and_then(|file| std::fs::read(file).ok());
        let mut rules = Arc::clone(around);
        if let Some(bytes) = on_disk.as_ref().or_else(|| self.sparse.get(dir)) {
            let patterns =
                List::from_bytes(bytes, paths::join(dir, FILE).into(), Some(Path::new("")), Ignore::default());
            Arc::make_mut(&mut rules).patterns.extend(patterns);
        }
        rules
    }

    /// The rules of the folders above `path`, or else the reason why one of those folders is ignored.
    pub fn around(&self, path: &str) -> Result<Rules, String> {
        let mut rules = self.outermost.clone();
        let above: Vec<&str> = paths::ancestors(path).collect();
        for dir in above.into_iter().rev() {
            if let Some(found) = self.matching(&rules, dir, true) {
                return Err(self.reason_from(&found));
            }
            let file = self.root.join(dir).join(FILE);
            let is_there = file.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
            rules = self.within(dir, &rules, is_there.then_some(&file));
        }
        Ok(rules)
    }

    /// The pattern that would make git ignore an untracked file at `path`, and its place, in words.
    pub fn reason(&self, path: &str) -> Option<String> {
        match self.around(path) {
            Ok(rules) => self.matching(&rules, path, false).map(|found| self.reason_from(&found)),
            Err(reason) => Some(reason),
        }
    }

    /// The pattern that ignores `path`, among the `rules` of its folder.
    pub fn matching<'a>(&self, rules: &'a Rules, path: &str, is_folder: bool) -> Option<Match<'a>> {
        let found = rules.pattern_matching_relative_path(path.into(), Some(is_folder), self.case)?;
        (!path.is_empty() && !found.pattern.is_negative()).then_some(found)
    }

    fn reason_from(&self, found: &Match) -> String {
        let file = found.source.unwrap_or(Path::new(FILE));
        let file = disk::slashed(file.strip_prefix(&self.root).unwrap_or(file));
        format!("the pattern `{}` on line {} of {file}", found.pattern, found.sequence_number)
    }
}

/// `core.excludesFile`, or its default. An empty value turns it off.
fn users_file(git: &gix::Repository) -> Option<PathBuf> {
    const KEY: &str = "core.excludesFile";
    let config = git.config_snapshot();
    if config.string(KEY).is_some_and(|value| value.is_empty()) {
        return None;
    }
    let mut variable = |name: &str| gix::path::env::var(name).filter(|value| !value.is_empty());
    config.trusted_path(KEY).ok().flatten().or_else(|| gix::path::env::xdg_config("ignore", &mut variable))
}
