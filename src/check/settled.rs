//! A record is settled once it is on the default branch. Until then, its own branch may rework it.

use super::gate::Gate;
use super::{Check, Comparison, Run};
use crate::base::{Result, RuleId};
use crate::change::ChangeSet;
use crate::finding::Finding;
use crate::rules;
use crate::snapshot::Repository;

impl Gate {
    /// Drops each finding about a settled record that a pull request to the default branch would not get.
    pub(super) fn spare_unmerged_records(
        &self,
        run: &mut Run,
        comparison: &Comparison,
        git: &Repository,
    ) -> Result<()> {
        if !run.verdict.findings.iter().any(Finding::is_from_a_guard) {
            return Ok(());
        }
        let mut forks = Vec::new();
        for trunk in &comparison.trunks {
            // In a shallow clone there may be no telling, and then the findings stand.
            let Some(fork) = git.try_merge_base(*trunk, &comparison.heads) else { return Ok(()) };
            forks.push(fork);
        }
        forks.dedup();
        let is_compared = |fork| comparison.bases.contains(fork) || comparison.heads == [*fork];
        if forks.is_empty() || forks.iter().any(is_compared) {
            return Ok(());
        }
        let mut upheld: Vec<Finding> = Vec::new();
        for fork in forks {
            let change =
                ChangeSet::load(&self.loader, &git.tree_beside(Some(fork), &comparison.after)?, &comparison.after)?;
            upheld.extend(rules::GUARDS.iter().flat_map(|rule| Check::of_change(&change).ask(rule)));
        }
        // A removed record may have had another path on the default branch, so any removal upholds another.
        let is_upheld = |finding: &Finding| {
            let is_removal = finding.is(RuleId::RecordRemoved);
            upheld.iter().any(|other| other.key == finding.key || is_removal && other.is(RuleId::RecordRemoved))
        };
        run.verdict.findings.retain(|finding| !finding.is_from_a_guard() || is_upheld(finding));
        Ok(())
    }
}
