//! Reads which commits a stopped rebase or cherry-pick has yet to apply.

use super::{Commit, Repository};

/// Git's lists of steps, for a rebase and for a cherry-pick of several commits.
const TODO_LISTS: [&str; 2] = ["rebase-merge/git-rebase-todo", "sequencer/todo"];
/// `git rebase --apply` keeps patches instead. They all lead up to this commit.
const LAST_OF_PATCHES: &str = "rebase-apply/orig-head";
/// The steps that apply a commit, in full and in short.
const APPLYING: [&str; 12] = ["pick", "p", "reword", "r", "edit", "e", "squash", "s", "fixup", "f", "merge", "m"];

impl Repository {
    pub fn commits_to_apply(&self) -> Vec<Commit> {
        let read = |file: &str| std::fs::read(self.git.git_dir().join(file)).unwrap_or_default();
        let mut commits = Vec::new();
        for file in TODO_LISTS {
            let steps = read(file);
            commits.extend(String::from_utf8_lossy(&steps).lines().filter_map(|step| self.try_commit(applied(step)?)));
        }
        let last = read(LAST_OF_PATCHES);
        commits.extend(String::from_utf8_lossy(&last).lines().filter_map(|id| self.try_commit(id)));
        commits
    }
}

/// The commit of a step such as `pick 1a2b3c4 Add a cache` or `fixup -C 1a2b3c4`.
fn applied(step: &str) -> Option<&str> {
    let mut words = step.split_whitespace();
    if !APPLYING.contains(&words.next()?) {
        return None;
    }
    words.find(|word| !word.starts_with('-'))
}
