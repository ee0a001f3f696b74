//! Fetches as little as it takes to compare a CI job's shallow clone with a base.

use crate::snapshot::{Branch, Commit, Repository};

const REMOTE: &str = "origin";
/// How much more history is fetched on each try. The last asks for all of it.
const DEPTHS: [&str; 3] = ["--deepen=50", "--deepen=500", "--unshallow"];

pub struct History<'a> {
    pub git: &'a Repository,
    pub head: Commit,
}

impl History<'_> {
    /// Makes sure that `base` and its merge base with the head are here. Returns the name that it has here.
    pub fn connect(&self, base: &str) -> Option<String> {
        let wanted = match self.find(base) {
            Some((_, tip)) => Some(tip.id()),
            None => self.fetch_tip(base),
        };
        self.deepen_until(wanted.as_deref(), || self.is_complete(base));
        let (name, tip) = self.find(base)?;
        self.git.try_merge_base(tip, &[self.head]).map(|_| name)
    }

    /// Fetches until the histories of two commits meet, if they can.
    pub fn join(&self, first: &str, second: &str) {
        self.deepen_until(None, || self.git.try_commit(first).is_some_and(|first| self.meets(first, second)));
    }

    fn meets(&self, commit: Commit, other: &str) -> bool {
        self.git.try_commit(other).is_some_and(|other| self.git.try_merge_base(commit, &[other]).is_some())
    }

    /// The remote's branch comes before a local one, which may be stale.
    fn find(&self, base: &str) -> Option<Branch> {
        let tracking = format!("{REMOTE}/{}", branch_name(base));
        if !base.starts_with("HEAD")
            && let Some(tip) = self.git.try_commit(&tracking)
        {
            return Some((tracking, tip));
        }
        Some((base.to_owned(), self.git.try_commit(base)?))
    }

    /// Fetches `base`, and returns the refspec that brought it.
    fn fetch_tip(&self, base: &str) -> Option<String> {
        let depth: &[&str] = if self.git.is_shallow() { &["--depth=1"] } else { &[] };
        refspecs(base).into_iter().find(|refspec| self.git.fetch(REMOTE, depth, &[refspec]))
    }

    fn is_complete(&self, base: &str) -> bool {
        let Some((_, tip)) = self.find(base) else { return false };
        if self.git.try_merge_base(tip, &[self.head]).is_none() {
            return false;
        }
        // What a merge brought in is needed too, for its trailers.
        let parents = self.git.parent_ids(self.head);
        parents.len() < 2 || parents.iter().all(|parent| self.meets(tip, parent))
    }

    fn deepen_until(&self, other: Option<&str>, is_enough: impl Fn() -> bool) {
        let head = self.head.id();
        let wanted = [&[head.as_str()], other.as_slice()].concat();
        for depth in DEPTHS {
            if is_enough() || !self.git.is_shallow() || !self.git.fetch(REMOTE, &[depth], &wanted) {
                break;
            }
        }
    }
}

fn branch_name(base: &str) -> &str {
    base.trim_start_matches("refs/heads/").trim_start_matches("refs/remotes/").trim_start_matches("origin/")
}

/// The ways to ask the remote for `base`. An expression such as `HEAD~2` has none.
fn refspecs(base: &str) -> Vec<String> {
    if base.len() >= 40 && base.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return vec![base.to_owned()];
    }
    if base == "HEAD" || base.contains(['~', '^', ':', '@', '*', ' ']) {
        return Vec::new();
    }
    if base.starts_with("refs/pull/") {
        return vec![format!("+{base}:{base}")];
    }
    let branch = branch_name(base);
    vec![format!("+refs/heads/{branch}:refs/remotes/{REMOTE}/{branch}"), format!("+refs/tags/{base}:refs/tags/{base}")]
}
