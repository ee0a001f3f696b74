//! Finds the pull requests that a pushed or queued change came from, and what was said in them.

use std::collections::BTreeMap;

use super::WorkflowEvent;
use super::api::{Api, Pull};
use super::fetch::History;
use crate::check::comparison::waived_by;
use crate::check::{Comparison, PullRemarks};
use crate::config::Waiver;

/// GitHub is asked about so many commits of a push, the latest first. The rest are taken to be like them.
const MAX_ASKED: usize = 30;
const IN_QUEUE: &str = "a merge queue's event lacks it";
const NOT_TOLD: &str = "GitHub did not say whether there is one; the job needs the permission `pull-requests: read`";

/// What an event tells of the pull requests that its change may have come from.
pub struct Merged {
    /// The pull requests that the commits' subjects or the queue's branch name. `None` where a queue names none.
    named: Option<Vec<u64>>,
    /// The commits to ask GitHub about. `None` in a queue, where they belong to no pull request yet.
    pushed: Option<Vec<String>>,
}

impl Merged {
    /// `None` for an event that has all that could excuse its change.
    pub(super) fn of(event: &WorkflowEvent, history: &History, comparison: &Comparison) -> Option<Merged> {
        let is_queue = event.name == "merge_group";
        if !is_queue && (event.name != "push" || event.payload["forced"] == true) {
            return None;
        }
        let numbers: Vec<u64> = comparison.remarks.texts.iter().filter_map(|text| number_in_subject(text)).collect();
        if !is_queue {
            let commits = history.git.messages(history.head, &comparison.bases).into_iter().take(MAX_ASKED);
            let pushed = commits.map(|(commit, _)| commit.id()).collect();
            return Some(Merged { named: Some(numbers), pushed: Some(pushed) });
        }
        // A merge keeps the pull request's own commits.
        if !numbers.is_empty() || history.git.parent_ids(history.head).len() > 1 {
            return Some(Merged { named: Some(numbers), pushed: None });
        }
        let named = event.text("/merge_group/head_ref").and_then(number_in_queue_branch).map(|number| vec![number]);
        Some(Merged { named, pushed: None })
    }

    pub(super) fn remarks(&self, api: Option<&Api>, history: &History) -> PullRemarks {
        let Some(pulls) = self.pushed.as_deref().zip(api).and_then(|(commits, api)| pulls_of(commits, api)) else {
            let texts = Err(if self.pushed.is_some() { NOT_TOLD } else { IN_QUEUE });
            return PullRemarks { texts, waivers: self.named.as_ref().and_then(|named| waived(named, history)) };
        };
        let waivers = waived(&Vec::from_iter(pulls.keys().copied()), history);
        let texts = pulls.into_values().flat_map(|pull| [pull.title, pull.body]).flatten();
        PullRemarks { texts: Ok(texts.collect()), waivers }
    }
}

/// The pull requests of `commits`, by number. `None` unless GitHub answers for each.
fn pulls_of(commits: &[String], api: &Api) -> Option<BTreeMap<u64, Pull>> {
    let mut pulls = BTreeMap::new();
    for commit in commits {
        pulls.extend(api.pulls_of(commit)?.into_iter().map(|pull| (pull.number, pull)));
    }
    Some(pulls)
}

/// What the trailers in these pull requests name. `None` if some of their commits are not to be had.
fn waived(numbers: &[u64], history: &History) -> Option<Vec<Waiver>> {
    let git = history.git;
    let mut waivers = Vec::new();
    for number in numbers {
        let tip = git.try_commit(&history.connect(&format!("refs/pull/{number}/head"))?)?;
        waivers.extend(git.messages(tip, &[history.head]).iter().flat_map(|(_, message)| waived_by(message)));
    }
    Some(waivers)
}

/// The 12 of a subject such as `Add a cache (#12)`.
fn number_in_subject(message: &str) -> Option<u64> {
    message.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once("(#")?.1.parse().ok()
}

/// The 12 of `refs/heads/gh-readonly-queue/main/pr-12-8c1f…`.
fn number_in_queue_branch(branch: &str) -> Option<u64> {
    branch.rsplit_once("/pr-")?.1.split('-').next()?.parse().ok()
}
