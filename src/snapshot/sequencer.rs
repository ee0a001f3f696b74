//! Reads the state of a merge, rebase or cherry-pick that is under way.

use std::collections::BTreeSet;

use super::{Commit, Repository};
use crate::base::Result;

/// Git's lists of steps, for a rebase and for a cherry-pick of several commits.
const TODO_LISTS: [&str; 2] = ["rebase-merge/git-rebase-todo", "sequencer/todo"];
/// `git rebase --apply` keeps patches instead. They all lead up to this commit.
const LAST_OF_PATCHES: &str = "rebase-apply/orig-head";
/// The steps that apply a commit, in full and in short.
const APPLYING: [&str; 12] = ["pick", "p", "reword", "r", "edit", "e", "squash", "s", "fixup", "f", "merge", "m"];

impl Repository {
    /// The commits that the next commit will follow: HEAD, and what is being merged into it.
    pub fn heads(&self) -> Result<Vec<Commit>> {
        Ok(self.head()?.into_iter().chain(self.merge_heads()).collect())
    }

    /// The other parents of a merge that is being committed.
    fn merge_heads(&self) -> Vec<Commit> {
        // Under pre-merge-commit there is no MERGE_HEAD yet; git names the heads in the environment.
        let announced =
            std::env::vars_os().filter_map(|(name, _)| Some(name.to_str()?.strip_prefix("GITHEAD_")?.to_owned()));
        let ids: BTreeSet<String> = self.state_file("MERGE_HEAD").into_iter().chain(announced).collect();
        ids.iter().filter_map(|id| self.try_commit(id)).collect()
    }

    /// The two or more lines of work that an unfinished merge, rebase or cherry-pick is joining, the target first.
    pub fn joining(&self) -> Vec<Commit> {
        for folder in ["rebase-merge", "rebase-apply"] {
            if let Some(onto) = self.commit_in(&format!("{folder}/onto")) {
                return [onto].into_iter().chain(self.commit_in(&format!("{folder}/orig-head"))).collect();
            }
        }
        let mut incoming = self.merge_heads();
        incoming.extend(self.try_commit("CHERRY_PICK_HEAD"));
        if incoming.is_empty() { incoming } else { self.try_commit("HEAD").into_iter().chain(incoming).collect() }
    }

    /// The commits that a stopped rebase or cherry-pick has yet to apply.
    pub fn commits_to_apply(&self) -> Vec<Commit> {
        let steps = TODO_LISTS.into_iter().flat_map(|file| self.state_file(file));
        steps.filter_map(|step| self.try_commit(applied(&step)?)).chain(self.commit_in(LAST_OF_PATCHES)).collect()
    }

    fn commit_in(&self, file: &str) -> Option<Commit> {
        self.try_commit(self.state_file(file).first()?.trim())
    }

    /// The lines of a file in git's folder. A file that is missing has none.
    fn state_file(&self, file: &str) -> Vec<String> {
        let bytes = std::fs::read(self.own_dir().join(file)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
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
