//! Keeps a pull request that passed from failing once it is queued or merged.
//!
//! Those events lack its description, and a squash or a rebase may drop the commits that have its trailers.

use super::{Comparison, Gate, Run};
use crate::base::RuleId;
use crate::config::Waiver;
use crate::finding::Finding;
use crate::rules::{Mode, missing_decision};
use crate::snapshot::Repository;

/// What was said in the pull requests that a change came from. For a direct push, both lists are empty.
pub struct PullRemarks {
    /// Their titles and descriptions, or why those are not known.
    pub texts: Result<Vec<String>, &'static str>,
    /// What the trailers of their commits name. `None` if some of those commits are not to be had.
    pub waivers: Option<Vec<Waiver>>,
}

/// Whether a pull request could have answered `finding`, by a trailer or by its description.
fn is_answerable(finding: &Finding) -> bool {
    !finding.is_old && (finding.is_hidden_by_change || finding.mode() == Some(Mode::Change))
}

impl Gate {
    /// The forge is asked only where there is a finding that a pull request could have answered.
    pub(super) fn excuse_by_pull_requests(&self, run: &mut Run, comparison: &Comparison, git: &Repository) {
        let (Some(forge), Some(&head)) = (&comparison.forge, comparison.heads.first()) else { return };
        let findings = &mut run.verdict.findings;
        if !findings.iter().any(is_answerable) {
            return;
        }
        let Some(PullRemarks { texts, waivers }) = forge.pull_remarks(git, head) else { return };
        if texts.as_ref().is_ok_and(|texts| missing_decision::cites_a_live_record(&run.after, texts)) {
            findings.retain(|finding| !finding.is(RuleId::MissingDecision));
        }
        for finding in findings.iter_mut().filter(|finding| is_answerable(finding)) {
            match (&texts, &waivers) {
                (Err(why), _) if finding.is(RuleId::MissingDecision) => {
                    finding.excuse(&format!("a pull request's description may cite a record, and {why}"));
                }
                _ if self.options.trusted_config => {}
                (_, None) => {
                    finding.excuse("the pull request's commits, which may have waived it, could not be fetched")
                }
                (_, Some(waivers)) if waivers.iter().any(|waiver| finding.is_waived_by(waiver)) => {
                    finding.excuse("a commit of the pull request waived it");
                }
                _ => {}
            }
        }
    }
}
