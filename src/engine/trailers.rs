//! Lets an `Adrgate-Allow` trailer waive what had changed by its own commit, and nothing later.

use foldhash::HashMap;

use super::comparison::Trailer;
use super::{Comparison, Gate};
use crate::base::{Result, RuleId};
use crate::check::{self, Check, Run};
use crate::finding::Finding;
use crate::log::pairing::Pairing;
use crate::rules::{self, Mode};
use crate::side::{Side, citation};
use crate::snapshot::{Repository, Snapshot};

/// A rule and the file that it objects to. Each change rule has at most one finding for a file.
type Subject = (Option<RuleId>, String);

fn subject(finding: &Finding, path: &str) -> Subject {
    // That rule has one finding for the whole change, on whichever file comes first.
    let path = if finding.is(RuleId::MissingDecision) { "" } else { path };
    (finding.rule, path.to_owned())
}

/// What the rules of one trailer find between two snapshots.
struct Stretch {
    findings: HashMap<Subject, Finding>,
    /// For each record that moved, where it was.
    earlier_paths: HashMap<String, String>,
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
        let path_then = self.since.earlier_paths.get(path).unwrap_or(path);
        let Some(then) = self.until.findings.get(&subject(finding, path_then)) else { return Reach::Nothing };
        match self.since.findings.get(&subject(finding, path)) {
            None => Reach::All,
            Some(later) if !self.is_behind => Reach::AllBut(Box::new(later.clone())),
            Some(_) if says_the_same(then, finding) => Reach::All,
            Some(_) => Reach::Nothing,
        }
    }
}

fn says_the_same(a: &Finding, b: &Finding) -> bool {
    fn quotes(finding: &Finding) -> impl Iterator<Item = (&str, &String)> {
        let related = finding.related.iter().map(|(place, label)| (place.quoted(), label));
        std::iter::once((finding.place.quoted(), &finding.label)).chain(related)
    }
    a.message == b.message && quotes(a).eq(quotes(b))
}

fn names(trailer: &Trailer, finding: &Finding) -> bool {
    !finding.is_old
        && finding.rule.is_some_and(|rule| trailer.rules.contains(&rule) && check::mode_of(rule) == Mode::Change)
}

fn noted(mut finding: Finding, note: &str) -> Finding {
    if !finding.note.is_empty() {
        finding.note.push_str("; ");
    }
    finding.note.push_str(note);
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
        let stretch = |before: &Snapshot, after: &Snapshot| -> Result<Stretch> {
            let (after, before) = self.loader.sides(after.clone(), before.clone())?;
            Stretch::new(trailer, &before, &after, comparison, git)
        };
        Ok(Halves { until: stretch(&start, then)?, since: stretch(then, &comparison.after)?, is_behind: fork != base })
    }
}

impl Stretch {
    fn new(trailer: &Trailer, before: &Side, after: &Side, whole: &Comparison, git: &Repository) -> Result<Stretch> {
        let pairing = Pairing::new(before, after);
        let paired = Some((before, &pairing));
        let mut tips = Vec::new();
        if trailer.rules.contains(&RuleId::IdTaken) {
            tips = whole.rival_tips(git, after)?;
        }
        let mut scan = None;
        if trailer.rules.contains(&RuleId::MissingDecision) {
            scan = Some(citation::scan(after, paired, false)?);
        }
        let check =
            Check { tips: &tips, scan: scan.as_ref(), remarks: Some(&whole.remarks), ..Check::new(after, paired) };
        let mut findings = HashMap::default();
        for rule in rules::ALL.iter().filter(|rule| rule.mode == Mode::Change && trailer.rules.contains(&rule.id)) {
            for finding in check.ask(rule) {
                findings.insert(subject(&finding, &finding.place.path), finding);
            }
        }
        let mut earlier_paths = HashMap::default();
        for record in &after.records {
            if let Some(old) = pairing.earlier[record.at].map(|at| &before.records[at])
                && old.path != record.path
            {
                earlier_paths.insert(record.path.clone(), old.path.clone());
            }
        }
        Ok(Stretch { findings, earlier_paths })
    }
}
