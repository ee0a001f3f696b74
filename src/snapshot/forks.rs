//! Finds where each of many branches left ours, in one walk of the history.

use foldhash::HashMap;
use gix::ObjectId;

use super::{Commit, Repository};

/// The commits that only the other branches have, each with its parents.
type Theirs = HashMap<ObjectId, Vec<ObjectId>>;

impl Repository {
    /// For each of `tips`, the newest commit that it shares with any of `heads`.
    pub fn forks(&self, tips: &[Commit], heads: &[Commit]) -> Vec<Option<Commit>> {
        // A shallow clone has little history, and its edge needs the care that a single merge base takes.
        if self.is_shallow() {
            return tips.iter().map(|tip| self.try_merge_base(*tip, heads)).collect();
        }
        let walk = self.git.rev_walk(tips.iter().map(|tip| tip.id)).with_hidden(heads.iter().map(|head| head.id));
        let commits = walk.all().into_iter().flatten().flatten();
        let theirs: Theirs = commits.map(|info| (info.id, info.parent_ids.to_vec())).collect();
        let mut known = HashMap::default();
        tips.iter().map(|tip| self.fork_of(tip.id, &theirs, &mut known)).collect()
    }

    /// Settles parents before their children, without recursion, since a branch can be very long.
    fn fork_of(&self, tip: ObjectId, theirs: &Theirs, known: &mut HashMap<ObjectId, Option<Commit>>) -> Option<Commit> {
        let mut pending = vec![tip];
        while let Some(&id) = pending.last() {
            if known.contains_key(&id) {
                pending.pop();
                continue;
            }
            let Some(parents) = theirs.get(&id) else {
                known.insert(id, self.commit_by_id(id));
                continue;
            };
            if let Some(parent) = parents.iter().find(|parent| !known.contains_key(*parent)) {
                pending.push(*parent);
                continue;
            }
            let forks = parents.iter().filter_map(|parent| known[parent]);
            known.insert(id, forks.reduce(|one, other| self.newer(one, other)));
        }
        known[&tip]
    }

    fn newer(&self, one: Commit, other: Commit) -> Commit {
        // A rebase makes many commits in one second.
        let other_descends = || one != other && self.is_ancestor(one, other);
        if other.time > one.time || (other.time == one.time && other_descends()) { other } else { one }
    }
}
