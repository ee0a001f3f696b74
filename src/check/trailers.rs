//! Lets an `Adrgate-Allow` trailer waive what had changed by its own commit, and nothing later.

use foldhash::HashMap;

use super::comparison::Trailer;
use crate::base::Result;
use crate::change::ChangeSet;
use crate::check::{Check, Comparison, Gate, Run};
use crate::finding::{Finding, FindingKey, Identity, Keys};
use crate::load::Side;
use crate::log::RecordId;
use crate::rules::{self, Mode};
use crate::snapshot::{Repository, Snapshot};

/// What the rules of one trailer find between two snapshots.
struct Half {
    findings: HashMap<FindingKey, Finding>,
    change: ChangeSet,
}

/// What a trailer does to one finding.
enum Coverage {
    All,
    /// This part of the finding came after the trailer.
    AllBut(Box<Finding>),
    Nothing,
}

/// The change, cut in two at a trailer's commit.
struct Halves {
    until: Half,
    since: Half,
    /// Whether the base has commits that the trailer's lacks, which then show in `since` as if they were later work.
    is_behind: bool,
}

impl Halves {
    /// `finding` was found in `side`, and `keys_then` are the keys at the trailer's commit.
    fn coverage(&self, finding: &Finding, side: &Side, keys_then: &Keys) -> Coverage {
        // Each half reads its own sides, so only paths lead from one to the other.
        let (then, since) = (&self.until.change.after, &self.since.change);
        let record_then = |&at: &RecordId| Some(then.record_at(&since.origin(side.records[at].address()))?.at);
        let records = finding.identity.records.iter().map(record_then).collect::<Option<_>>();
        let log = finding.identity.log.and_then(|log| then.log_at(&since.origin(&side.logs[log].dir)));
        let key =
            records.map(|records| keys_then.finding(finding, &Identity { log, records, ..finding.identity.clone() }));
        let Some(then) = key.and_then(|key| self.until.findings.get(&key)) else { return Coverage::Nothing };
        match self.since.findings.get(&finding.key) {
            None => Coverage::All,
            Some(later) if !self.is_behind => Coverage::AllBut(Box::new(later.clone())),
            Some(_) if quotes_the_same(then, finding) => Coverage::All,
            Some(_) => Coverage::Nothing,
        }
    }
}

fn quotes_the_same(a: &Finding, b: &Finding) -> bool {
    fn quotes(finding: &Finding) -> impl Iterator<Item = (&str, &String)> {
        let related = finding.related.iter().map(|(place, label)| (place.quoted(), label));
        std::iter::once((finding.place.quoted(), &finding.label)).chain(related)
    }
    a.note == b.note && quotes(a).eq(quotes(b))
}

/// Whether `trailer` names the rule of `finding`, and may waive it.
fn applies_to(trailer: &Trailer, finding: &Finding) -> bool {
    let is_named = trailer.rules.iter().any(|name| finding.is_waived_by(name));
    is_named && !finding.is_old && finding.mode() == Some(Mode::Change)
}

fn noted(mut finding: Finding, note: &str) -> Finding {
    finding.add_note(note);
    finding
}

impl Gate {
    /// Only a commit whose trailer names a rule with an open finding is ever read.
    pub(super) fn apply_trailers(&self, run: &mut Run, comparison: &Comparison, git: &Repository) -> Result<()> {
        let mut remainders: HashMap<FindingKey, Finding> = HashMap::default();
        for trailer in &comparison.trailers {
            if !run.verdict.findings.iter().any(|finding| applies_to(trailer, finding)) {
                continue;
            }
            let then = git.tree_beside(Some(trailer.commit), &comparison.after)?;
            let has_later_work = !comparison.after.changed_paths(&then).is_empty();
            let halves = has_later_work.then(|| self.halves(trailer, &then, comparison, git));
            // A commit whose settings do not load cannot show what it meant, and its findings stand.
            let Ok(halves) = halves.transpose() else { continue };
            let halves = halves.as_ref().map(|halves| (halves, Keys::of(&halves.until.change.after)));
            let commit = trailer.commit.short();
            for finding in std::mem::take(&mut run.verdict.findings) {
                let coverage = match &halves {
                    _ if !applies_to(trailer, &finding) => Coverage::Nothing,
                    Some((halves, keys_then)) => halves.coverage(&finding, &run.after, keys_then),
                    None => Coverage::All,
                };
                match coverage {
                    Coverage::All => {
                        run.verdict.allowed.push(noted(finding, &format!("waived by the trailer of {commit}")))
                    }
                    Coverage::AllBut(later) => {
                        let note = format!("the trailer of {commit} waives only what had changed by that commit");
                        remainders.entry(finding.key.clone()).or_insert(noted(*later, &note));
                        run.verdict.findings.push(finding);
                    }
                    Coverage::Nothing => run.verdict.findings.push(finding),
                }
            }
        }
        // What is left of a finding points at the later edit, which is the one that nobody has agreed to.
        for finding in &mut run.verdict.findings {
            if let Some(later) = remainders.remove(&finding.key) {
                *finding = Finding { level: finding.level, identity: finding.identity.clone(), ..later };
            }
        }
        Ok(())
    }

    fn halves(&self, trailer: &Trailer, then: &Snapshot, comparison: &Comparison, git: &Repository) -> Result<Halves> {
        let base = comparison.bases.first().copied();
        let fork = git.try_merge_base(trailer.commit, &comparison.bases).or(base);
        let start = git.tree_beside(fork, &comparison.after)?;
        let half = |before, after| Half::new(trailer, ChangeSet::load(&self.loader, before, after)?, comparison, git);
        Ok(Halves { until: half(&start, then)?, since: half(then, &comparison.after)?, is_behind: fork != base })
    }
}

impl Half {
    fn new(trailer: &Trailer, change: ChangeSet, whole: &Comparison, git: &Repository) -> Result<Half> {
        let tips = if change.takes_a_number() { whole.rival_tips(git, &change.after)? } else { Vec::new() };
        let scan = change.scan(false)?;
        let check =
            Check { tips: &tips, scan: Some(&scan), remarks: Some(&whole.remarks), ..Check::of_change(&change) };
        let named =
            rules::ALL.iter().filter(|rule| rule.mode == Mode::Change && trailer.rules.contains(&rule.id.into()));
        let findings = named.flat_map(|rule| check.ask(rule)).map(|finding| (finding.key.clone(), finding)).collect();
        Ok(Half { findings, change })
    }
}
