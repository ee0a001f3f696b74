//! A change to the settings is judged by the former ones too, so that it cannot quietly switch off what it breaks.

use foldhash::HashMap;

use super::{Comparison, Gate, Options, Run};
use crate::base::{Level, RuleId};
use crate::change::ChangeSet;
use crate::config::{self, Allowance, Frozen, SYNC_HELP};
use crate::finding::{Finding, Identity};
use crate::load::Side;
use crate::reference::{Referent, Scanner};
use crate::rules::{self, Mode};
use crate::snapshot::Repository;

/// What makes two findings the same when two runs judge the same files. Their keys may differ with the settings.
type Spot<'a> = (Option<RuleId>, &'a str, usize, &'a str);

fn spot(finding: &Finding) -> Spot<'_> {
    (finding.rule, &finding.place.path, finding.place.span.start, &finding.identity.detail)
}

/// The position of each new finding.
fn by_spot(findings: &[Finding]) -> HashMap<Spot<'_>, usize> {
    findings.iter().enumerate().filter(|(_, it)| !it.is_old).map(|(at, finding)| (spot(finding), at)).collect()
}

impl Gate {
    /// A gate that shares this one's documents. It judges by the before side's settings, or by the after side's.
    fn with_settings(&self, are_former: bool) -> Gate {
        let options = Options { allow_empty: true, trusted_config: false, ..self.options.clone() };
        let mut gate = Gate::new(options);
        gate.loader.scope.trusted_config = are_former;
        gate.loader.cache = self.loader.cache.clone();
        gate
    }

    /// Adds what only the former settings find. It is waived, unless those settings bind the change.
    pub(super) fn judge_by_former_settings(&self, run: &mut Run, comparison: &Comparison, git: Option<&Repository>) {
        if !run.change.as_ref().is_some_and(ChangeSet::touches_settings) {
            return;
        }
        let former = match self.with_settings(true).judge(comparison, git) {
            Ok(former) => former,
            Err(error) if error.help.as_deref() == Some(SYNC_HELP) => {
                run.description +=
                    &format!("; the former settings were not applied, since {} ({SYNC_HELP})", error.message);
                run.has_unread = true;
                return;
            }
            // The change that repairs broken settings must be able to pass.
            Err(_) => return,
        };
        let open = former.verdict.findings.iter().map(|finding| (finding, true));
        let all = open.chain(former.verdict.allowed.iter().map(|finding| (finding, false)));
        let found: Vec<(&Finding, bool)> = all
            .filter(|(finding, _)| !finding.is_old && is_comparable(finding) && !cites_an_import(&run.after, finding))
            .collect();
        let twins: Vec<[Option<usize>; 2]> = {
            let lists = [by_spot(&run.verdict.findings), by_spot(&run.verdict.allowed)];
            found.iter().map(|(finding, _)| lists.each_ref().map(|list| list.get(&spot(finding)).copied())).collect()
        };
        for ((finding, was_open), twins) in found.into_iter().zip(twins) {
            let covers = |entry: &Allowance| entry.covers(finding.rule, finding.check.as_deref(), &finding.place.path);
            let is_bound = was_open
                && binds(&former, finding)
                && !run.after.settings.allow.iter().any(covers)
                && !git.is_some_and(|git| has_trailer(finding, comparison, git));
            match twins {
                [Some(shown), _] if is_bound && run.verdict.findings[shown].level < Level::Error => {
                    run.verdict.findings[shown] = still_an_error(finding);
                }
                [Some(_), _] => {}
                [None, Some(allowed)] => run.verdict.allowed[allowed].is_hidden_by_change |= was_open,
                [None, None] if is_bound => run.verdict.findings.push(still_an_error(finding)),
                [None, None] => {
                    run.verdict.allowed.push(from_former(finding, "the settings before this change report it"))
                }
            }
        }
    }

    /// Under `--trusted-config`, says of each finding that the change tried to waive why that does not count.
    pub(super) fn note_ignored_waivers(&self, run: &mut Run, comparison: &Comparison, git: Option<&Repository>) {
        if run.verdict.findings.iter().all(|finding| finding.is_old) {
            return;
        }
        let Ok(untrusted) = self.with_settings(false).run(comparison, git) else { return };
        let waived = by_spot(&untrusted.verdict.allowed);
        for finding in run.verdict.findings.iter_mut().filter(|finding| waived.contains_key(&spot(finding))) {
            finding.add_note("the change waives this, but `--trusted-config` ignores a waiver until it is merged");
        }
    }
}

/// A finding about the settings, or about text that is generated from them, means nothing once they have changed.
fn is_comparable(finding: &Finding) -> bool {
    let is_about_settings = matches!(finding.mode(), Some(Mode::Settings | Mode::Generated | Mode::Markers));
    finding.place.path != config::FILE && !finding.is(RuleId::UnusedAllow) && !is_about_settings
}

/// Settings that lack an import take `platform ADR-6` for a record of this repository, which was never meant.
fn cites_an_import(side: &Side, finding: &Finding) -> bool {
    let project = || Scanner::new(side, None).reference(finding.place.clone(), Referent::Files)?.project;
    finding.is(RuleId::DanglingCitation) && project().is_some_and(|name| side.import(&name).is_some())
}

/// Whether `finding` is an error of a check that enforces a decision, or of a declared `frozen`.
fn binds(former: &Run, finding: &Finding) -> bool {
    let enforces = |name: &String| former.after.settings.checks().any(|it| it.name == *name && it.enforces.is_some());
    let is_frozen = former.sides().any(|side| {
        let frozen = side.log_at(&finding.place.path).and_then(|log| side.logs[log].policy.frozen);
        matches!(frozen, Some(Frozen::Amend | Frozen::Strict))
    });
    finding.level == Level::Error
        && (finding.check.as_ref().is_some_and(enforces) || is_frozen && finding.is_from_a_guard())
}

/// Whether a trailer names the finding's check, in a commit that has the faulty line already. Trailers for the rules
/// on settled records are applied as in any run.
fn has_trailer(finding: &Finding, comparison: &Comparison, git: &Repository) -> bool {
    let path = &finding.place.path;
    let mut trailers = comparison.trailers.iter().filter(|it| it.rules.iter().any(|name| finding.is_waived_by(name)));
    finding.check.is_some()
        && trailers.any(|trailer| {
            git.tree_beside(Some(trailer.commit), &comparison.after).is_ok_and(|then| match then.bytes(path) {
                Some(bytes) => String::from_utf8_lossy(&bytes).contains(finding.place.surroundings()),
                None => comparison.after.entry(path).is_none(),
            })
        })
}

/// A copy that names no log or record of the former run, whose positions mean others in this one.
fn from_former(finding: &Finding, note: &str) -> Finding {
    let identity = Identity { log: None, records: Vec::new(), ..finding.identity.clone() };
    let mut copy = Finding { identity, fix: None, needs_number: false, is_hidden_by_change: true, ..finding.clone() };
    copy.add_note(note);
    copy
}

fn still_an_error(finding: &Finding) -> Finding {
    let mut copy = from_former(finding, "this change turns the rule off, but is still held to it");
    if finding.check.is_some() {
        copy.help += &format!("; or retire the decision; {}", rules::how_to_waive(finding.full_name()));
    }
    copy
}
