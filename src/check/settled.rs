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
        let guards = |finding: &Finding| rules::GUARDS.iter().any(|rule| finding.is(rule.id));
        if !run.verdict.findings.iter().any(guards) {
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
            for rule in rules::GUARDS {
                upheld.extend(Check::of_change(&change).ask(rule));
            }
        }
        // A removed record may have had another path on the default branch, so any removal upholds another.
        let is_upheld = |finding: &Finding| {
            upheld
                .iter()
                .any(|other| other.key == finding.key || other.is(RuleId::RecordRemoved) && other.rule == finding.rule)
        };
        run.verdict.findings.retain(|finding| !guards(finding) || is_upheld(finding));
        Ok(())
    }
}
