//! Opens a repository, reads its settings, and turns its commits into snapshots.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::listing::Listing;
use super::objects::{Objects, TreeEntry};
use super::{Commit, Snapshot, real_path};
use crate::base::{Error, Result};

pub struct Repository {
    pub(super) git: gix::Repository,
    pub(super) objects: Arc<Objects>,
    /// gix cannot read refs from a reftable, so the `git` program answers instead.
    pub(super) has_reftable: bool,
    pub(super) work_tree: Option<PathBuf>,
}

impl Repository {
    /// The repository around `cwd`, as git's environment variables describe it.
    pub(super) fn discover(cwd: &Path) -> Result<Option<Repository>> {
        let search = gix::discover::upwards::Options { match_ceiling_dir_or_error: false, ..Default::default() };
        // Another owner's repository is only read, so the cap that gix puts on its allocations may go.
        let uncapped =
            |options: gix::open::Options, _| options.config_overrides(["gitoxide.objects.allocLimitIfReducedTrust=0"]);
        let shared = match gix::ThreadSafeRepository::discover_with_environment_overrides_opts(cwd, search, uncapped) {
            Ok(shared) => shared,
            Err(cause) if expects_repository(cwd) => {
                return Err(Error::io("open the git repository at", cwd.display(), cause)
                    .help("run `git status` to see what git makes of it"));
            }
            Err(_) => return Ok(None),
        };
        // gix looks in a ceiling itself, where git stops below it.
        let is_above_ceiling =
            |root: &Path| dunce::canonicalize(root).is_ok_and(|root| root != cwd && ceilings().contains(&root));
        if std::env::var_os("GIT_DIR").is_none() && shared.work_dir().is_some_and(is_above_ceiling) {
            return Ok(None);
        }
        let git = shared.to_thread_local();
        let config = git.config_snapshot();
        let is_promisor = |name: &String| config.boolean(format!("remote.{name}.promisor").as_str()) == Some(true);
        let older_setting = || Some(config.string("extensions.partialClone")?.to_string());
        let promisor = remote_names(&git).into_iter().find(is_promisor).or_else(older_setting);
        let has_reftable = config.string("extensions.refStorage").is_some_and(|storage| storage == "reftable");
        let work_tree =
            std::env::var_os("GIT_WORK_TREE").map(PathBuf::from).or_else(|| git.workdir().map(Path::to_owned));
        let work_tree = work_tree.map(|dir| real_path(&cwd.join(dir)));
        Ok(Some(Repository { objects: Arc::new(Objects::new(shared, promisor)), git, has_reftable, work_tree }))
    }

    pub fn config(&self, key: &str) -> Option<String> {
        self.git.config_snapshot().string(key).map(|value| value.to_string())
    }

    /// The keys that match `pattern` in this repository's own settings, with their values.
    pub fn own_settings(&self, pattern: &str) -> Vec<(String, String)> {
        let listed =
            self.ask_git(&["config", "--local", "--includes", "--null", "--get-regexp", pattern]).unwrap_or_default();
        let pairs = listed.split('\0').filter_map(|entry| entry.split_once('\n'));
        pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
    }

    /// The folder where git looks for hooks.
    pub fn hooks_dir(&self) -> Result<PathBuf> {
        let common = real_path(self.git.common_dir());
        let Some(mut path) = self.config("core.hooksPath") else { return Ok(common.join("hooks")) };
        // Only git knows where it is installed, and what it takes for a user's home.
        if path.starts_with(['~', '%']) {
            let expanded = self.ask_git(&["config", "--type=path", "core.hooksPath"]).ok_or_else(|| {
                Error::new(format!("git cannot expand `{path}`, which `core.hooksPath` names, so it runs no hook"))
                    .help("correct that setting; `git config --show-origin core.hooksPath` shows where it is")
            })?;
            path = expanded.trim_end_matches(['\r', '\n']).to_owned();
        }
        Ok(self.work_tree.as_ref().unwrap_or(&common).join(path))
    }

    /// The key and the command of each hook that git's settings run at `event`. `None` if this git has no such hooks.
    pub fn configured_hooks(&self, event: &str) -> Option<Vec<(String, String)>> {
        let output = self.objects.git().args(["hook", "list", event]).output().ok()?;
        // It exits with 1 for an empty list, and with 129 for a subcommand that it does not know.
        let names = matches!(output.status.code(), Some(0 | 1)).then(|| String::from_utf8_lossy(&output.stdout))?;
        let keys = names.lines().map(|name| format!("hook.{name}.command"));
        Some(keys.filter_map(|key| self.config(&key).map(|command| (key, command))).collect())
    }

    pub fn is_off(&self, key: &str) -> bool {
        self.git.config_snapshot().boolean(key) == Some(false)
    }

    /// Git's folder for this work tree alone.
    pub fn own_dir(&self) -> &Path {
        self.git.git_dir()
    }

    /// Whether `core.hooksPath` comes from the user's or the system's settings, and names one folder for all repositories.
    pub fn inherits_hooks_dir(&self) -> bool {
        let config = self.git.config_snapshot();
        let is_own =
            |origin: &gix::config::file::Metadata| origin.source.kind() == gix::config::source::Kind::Repository;
        let own = config.plumbing().string_filter("core.hooksPath", is_own);
        let is_fixed = |path: String| path.starts_with(['~', '%']) || Path::new(&path).has_root();
        own.is_none() && self.config("core.hooksPath").is_some_and(is_fixed)
    }

    /// The folder that all of this repository's work trees share.
    pub fn common_dir(&self) -> &Path {
        self.git.common_dir()
    }

    pub(super) fn snapshot(&self, listing: Listing) -> Snapshot {
        let root = self.work_tree.clone().unwrap_or_default();
        Snapshot { listing: Arc::new(listing), root, objects: Some(Arc::clone(&self.objects)), ..Snapshot::default() }
    }

    pub fn tree_of(&self, commit: Commit) -> Result<Snapshot> {
        Ok(self.snapshot(Listing::of_tree(&self.objects, commit.tree, "")?))
    }

    /// A commit (or, for `None`, nothing at all) as its differences from `other`.
    pub fn tree_beside(&self, commit: Option<Commit>, other: &Snapshot) -> Result<Snapshot> {
        let listing = &other.listing;
        let mut snapshot = Snapshot { listing: Arc::clone(listing), ..self.snapshot(Listing::default()) };
        let mut seen: Vec<Range<usize>> = Vec::new();
        if let Some(commit) = commit {
            self.objects.walk(commit.tree, "", |path, node| match node {
                TreeEntry::Folder(id) if listing.trees.get(path) == Some(&id) => {
                    let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
                    seen.push(listing.range_near(seen.last().map_or(0, |last| last.end), &prefix));
                    false
                }
                TreeEntry::Folder(_) => true,
                TreeEntry::File(entry) => {
                    let at = listing.range_near(seen.last().map_or(0, |last| last.end), path);
                    let first = listing.slice(at.clone()).next();
                    let is_same =
                        first.is_some_and(|(name, it)| name == path && it.id == entry.id && it.kind == entry.kind);
                    if is_same {
                        seen.push(at.start..at.start + 1);
                    } else {
                        snapshot.overlay.insert(path.to_owned(), Some(entry));
                    }
                    true
                }
            })?;
        }
        let end = listing.range("").end;
        seen.push(end..end);
        seen.sort_by_key(|range| range.start);
        let mut done = 0;
        for range in seen {
            for (path, _) in listing.slice(done..range.start.max(done)) {
                snapshot.overlay.entry(path.to_owned()).or_insert(None);
            }
            done = done.max(range.end);
        }
        Ok(snapshot)
    }
}

pub(super) fn remote_names(git: &gix::Repository) -> Vec<String> {
    git.remote_names().iter().map(|name| name.to_string()).collect()
}

/// Whether a failure to open means a broken repository rather than none.
fn expects_repository(cwd: &Path) -> bool {
    let ceilings = ceilings();
    let mut searched = cwd.ancestors().take_while(|dir| *dir == cwd || !ceilings.iter().any(|ceiling| ceiling == dir));
    std::env::var_os("GIT_DIR").is_some()
        || searched.any(|dir| dir.join(".git/HEAD").exists() || dir.join(".git").is_file())
}

fn ceilings() -> Vec<PathBuf> {
    let listed = std::env::var_os("GIT_CEILING_DIRECTORIES").unwrap_or_default();
    std::env::split_paths(&listed).filter_map(|dir| dunce::canonicalize(&dir).ok()).collect()
}
