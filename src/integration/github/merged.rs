//! Keeps a pull request that passed from failing once it is queued or merged.
//!
//! Those events lack its description, and a squash may drop its commits' trailers.

use std::cell::LazyCell;

use super::WorkflowEvent;
use super::fetch::History;
use crate::base::RuleId;
use crate::check::comparison::waived_by;
use crate::check::{Comparison, Run};
use crate::rules::Mode;

/// The pull requests that a change may have come from.
pub struct Merged {
    /// The pull requests whose own commits may be gone.
    numbers: Vec<u64>,
    /// Whether there is one more pull request, which the event does not name.
    has_unknown: bool,
}

impl Merged {
    /// `None` for an event that has all that could excuse its change.
    pub(super) fn of(event: &WorkflowEvent, history: &History, comparison: &Comparison) -> Option<Merged> {
        let is_queue = event.name == "merge_group";
        if !is_queue && (event.name != "push" || event.payload["forced"] == true) {
            return None;
        }
        let mut numbers: Vec<u64> = comparison.remarks.texts.iter().filter_map(|text| squashed(text)).collect();
        let has_merge = history.git.parent_ids(history.head).len() > 1;
        if is_queue && !has_merge && numbers.is_empty() {
            numbers.extend(event.text("/merge_group/head_ref").and_then(queued));
        }
        Some(Merged { has_unknown: is_queue && !has_merge && numbers.is_empty(), numbers })
    }

    /// Excuses what a trailer in a pull request may have waived. Nothing is fetched unless there is such a finding.
    pub(super) fn excuse(&self, run: &mut Run, history: &History) {
        let waived = LazyCell::new(|| self.waived(history));
        for finding in run.verdict.findings.iter_mut().filter(|finding| !finding.is_old && !finding.is_excused) {
            let Some(rule) = finding.rule.filter(|rule| rule.mode() == Mode::Change) else { continue };
            match &*waived {
                Some(rules) if rules.contains(&rule) => finding.excuse("a commit of the pull request waived it"),
                Some(_) => {}
                None => finding.excuse("the pull request's commits, which may have waived it, could not be fetched"),
            }
        }
    }

    /// The rules that trailers in the pull requests name. `None` if some of their commits are not to be had.
    fn waived(&self, history: &History) -> Option<Vec<RuleId>> {
        let git = history.git;
        let mut rules = Vec::new();
        for number in &self.numbers {
            let tip = git.try_commit(&history.connect(&format!("refs/pull/{number}/head"))?)?;
            rules.extend(git.messages(tip, &[history.head]).iter().flat_map(|(_, message)| waived_by(message)));
        }
        (!self.has_unknown).then_some(rules)
    }
}

/// The 12 of a subject such as `Add a cache (#12)`.
fn squashed(message: &str) -> Option<u64> {
    message.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once("(#")?.1.parse().ok()
}

/// The 12 of `refs/heads/gh-readonly-queue/main/pr-12-8c1f…`.
fn queued(branch: &str) -> Option<u64> {
    branch.rsplit_once("/pr-")?.1.split('-').next()?.parse().ok()
}
