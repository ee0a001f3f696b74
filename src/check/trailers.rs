//! Lets an `Adrgate-Allow` trailer waive what had changed by its own commit, and nothing later.

use foldhash::HashMap;

use super::comparison::Trailer;
use crate::base::{Result, RuleId};
use crate::change::ChangeSet;
use crate::check::{self, Check, Comparison, Gate, Run};
use crate::finding::Finding;
use crate::rules::{self, Mode};
use crate::snapshot::{Repository, Snapshot};

/// What a finding is about, in terms that hold from one comparison to another: its rule, record and detail.
type Subject = (Option<RuleId>, String, String);

/// `path` is the finding's file, as it was called at the time.
fn subject(finding: &Finding, path: &str) -> Subject {
    let record = if finding.identity.records.is_empty() { "" } else { path };
    (finding.rule, record.to_owned(), finding.identity.detail.clone())
}

/// What the rules of one trailer find between two snapshots.
struct Stretch {
    findings: HashMap<Subject, Finding>,
    change: ChangeSet,
}

/// What a trailer does to one finding.
enum Reach {
    All,
    /// This came after it.
    AllBut(Box<Finding>),
    Nothing,
}

/// The change, cut in two at a trailer's commit.
struct Halves {
    until: Stretch,
    since: Stretch,
    /// Whether the base has commits that the trailer's lacks, which then show in `since` as if they were later work.
    is_behind: bool,
}

impl Halves {
    fn reach(&self, finding: &Finding) -> Reach {
        let path = &finding.place.path;
        let path_then = &self.since.change.origin(path);
        let Some(then) = self.until.findings.get(&subject(finding, path_then)) else { return Reach::Nothing };
        match self.since.findings.get(&subject(finding, path)) {
            None => Reach::All,
            Some(later) if !self.is_behind => Reach::AllBut(Box::new(later.clone())),
            Some(_) if quotes_the_same(then, finding) => Reach::All,
            Some(_) => Reach::Nothing,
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

fn names(trailer: &Trailer, finding: &Finding) -> bool {
    !finding.is_old
        && finding.rule.is_some_and(|rule| trailer.rules.contains(&rule) && check::mode_of(rule) == Mode::Change)
}

fn noted(mut finding: Finding, note: &str) -> Finding {
    finding.add_note(note);
    finding
}

impl Gate {
    /// Only a commit whose trailer names a rule with an open finding is ever read.
    pub(super) fn apply_trailers(&self, run: &mut Run, comparison: &Comparison, git: &Repository) -> Result<()> {
        let mut remainders: HashMap<Subject, Finding> = HashMap::default();
        for trailer in &comparison.trailers {
            if !run.verdict.findings.iter().any(|finding| names(trailer, finding)) {
                continue;
            }
            let then = git.tree_beside(Some(trailer.commit), &comparison.after)?;
            let mut halves = None;
            if !comparison.after.changed_paths(&then).is_empty() {
                // A commit whose settings do not load cannot show what it meant, and its findings stand.
                let Ok(cut) = self.halves(trailer, &then, comparison, git) else { continue };
                halves = Some(cut);
            }
            let commit = trailer.commit.short();
            for finding in std::mem::take(&mut run.verdict.findings) {
                let reach = match &halves {
                    _ if !names(trailer, &finding) => Reach::Nothing,
                    Some(halves) => halves.reach(&finding),
                    None => Reach::All,
                };
                match reach {
                    Reach::All => {
                        run.verdict.allowed.push(noted(finding, &format!("waived by the trailer of {commit}")))
                    }
                    Reach::AllBut(later) => {
                        let note = format!("the trailer of {commit} waives only what had changed by that commit");
                        remainders.entry(subject(&finding, &finding.place.path)).or_insert(noted(*later, &note));
                        run.verdict.findings.push(finding);
                    }
                    Reach::Nothing => run.verdict.findings.push(finding),
                }
            }
        }
        // What is left of a finding points at the later edit, which is the one that nobody has agreed to.
        for finding in &mut run.verdict.findings {
            if let Some(later) = remainders.remove(&subject(finding, &finding.place.path)) {
                *finding = Finding { level: finding.level, identity: finding.identity.clone(), ..later };
            }
        }
        Ok(())
    }

    fn halves(&self, trailer: &Trailer, then: &Snapshot, comparison: &Comparison, git: &Repository) -> Result<Halves> {
        let base = comparison.bases.first().copied();
        let fork = git.try_merge_base(trailer.commit, &comparison.bases).or(base);
        let start = git.tree_beside(fork, &comparison.after)?;
        let stretch =
            |before, after| Stretch::new(trailer, ChangeSet::load(&self.loader, before, after)?, comparison, git);
        Ok(Halves { until: stretch(&start, then)?, since: stretch(then, &comparison.after)?, is_behind: fork != base })
    }
}

impl Stretch {
    fn new(trailer: &Trailer, change: ChangeSet, whole: &Comparison, git: &Repository) -> Result<Stretch> {
        let tips = if change.takes_a_number() { whole.rival_tips(git, &change.after)? } else { Vec::new() };
        let scan = change.scan(false)?;
        let check =
            Check { tips: &tips, scan: Some(&scan), remarks: Some(&whole.remarks), ..Check::of_change(&change) };
        let named = rules::ALL.iter().filter(|rule| rule.mode == Mode::Change && trailer.rules.contains(&rule.id));
        let findings = named
            .flat_map(|rule| check.ask(rule))
            .map(|finding| (subject(&finding, &finding.place.path), finding))
            .collect();
        Ok(Stretch { findings, change })
    }
}
