//! `adrgate check --fix`: one round of repairs. A repair is kept only if its finding goes and no new one comes.

pub mod conflicts;
mod repeat;
mod trial;

use foldhash::{HashMap, HashSet};

use self::trial::Trial;
use super::follow::Batch;
use super::{Draft, Outcome};
use crate::base::patch::Patch;
use crate::check::Filter;
use crate::edit::{Fix, Stage};
use crate::finding::{Finding, FindingKey};

/// Each trial checks the whole log. After this many have failed in a round, a failing set is refused whole.
const MAX_FAILURES: usize = 64;

/// How often each of `keys` occurs.
fn counts<'k>(keys: impl Iterator<Item = &'k FindingKey>) -> HashMap<FindingKey, usize> {
    let mut counts = HashMap::default();
    for key in keys {
        *counts.entry(key.clone()).or_default() += 1;
    }
    counts
}

/// Why a repair was not made.
#[derive(Clone)]
pub enum Refusal {
    /// The finding would still be there.
    NoCure,
    /// The repair would bring `finding`. Unless `is_alone`, that is only known of a set of repairs that holds this one.
    Introduces { finding: Box<Finding>, is_alone: bool },
}

#[derive(Default)]
pub struct Tally {
    pub repaired: usize,
    refused: HashMap<FindingKey, Refusal>,
}

impl Tally {
    pub fn refusal_of(&self, finding: &Finding) -> Option<&Refusal> {
        self.refused.get(&finding.key)
    }
}

struct Repair<'f> {
    key: &'f FindingKey,
    fix: &'f Fix,
    /// How many findings have that key before the repair.
    standing: usize,
}

pub struct Fixer<'a> {
    pub draft: Draft<'a>,
    pub tally: Tally,
    /// Whether a repair has brought other changes with it, such as to its record's row.
    pub has_follow_ups: bool,
    /// How many findings had each key when one of them was last repaired. Another is repaired only if that number
    /// has fallen, which ends the rounds.
    repaired_at: HashMap<FindingKey, usize>,
}

impl<'a> Fixer<'a> {
    pub fn new(draft: Draft<'a>) -> Fixer<'a> {
        Fixer { draft, tally: Tally::default(), has_follow_ups: false, repaired_at: HashMap::default() }
    }

    /// Repairs those of `all` the findings that the filter shows, as far as their repairs go together. Returns
    /// whether the draft changed, and so needs a new check.
    pub fn round(&mut self, all: &[Finding], filter: &Filter) -> Outcome<bool> {
        let wanted: Vec<&Finding> = all.iter().filter(|finding| filter.shows(finding)).collect();
        let moves = self.open_repairs(all, &wanted, Stage::FollowMove);
        if !moves.is_empty() {
            trial::make_edits(&mut self.draft, moves.iter().map(|repair| repair.fix));
            self.note_repaired(&moves);
            return Ok(true);
        }
        let fixes = wanted.iter().filter_map(|finding| finding.fix.as_ref());
        let edited: HashSet<&str> = fixes.flat_map(Fix::edits).map(|edit| edit.file.path.as_str()).collect();
        let resolved = conflicts::resolve(&mut self.draft, |path| edited.contains(path))?;
        self.tally.repaired += resolved;
        Ok(resolved > 0 || self.try_repairs(all, &wanted)?)
    }

    /// As [`Fixer::round`], but only the repairs that need a trial. All are tried together. Where that fails and no
    /// one repair is plainly to blame, fewer are tried, down to one at a time.
    pub fn try_repairs(&mut self, all: &[Finding], wanted: &[&Finding]) -> Outcome<bool> {
        // Other repairs may have removed the reason for a refusal, and a second run must find nothing to do.
        self.tally.refused.clear();
        let mut repairs = self.open_repairs(all, wanted, Stage::Tried);
        let (mut kept, mut step, mut failures, mut best) = (0, repairs.len(), 0, None);
        while kept < repairs.len() {
            let end = repairs.len().min(kept + step);
            let trial = Trial::run(&self.draft, repairs[..end].iter().map(|repair| repair.fix).collect())?;
            let Some(fault) = trial.fault(&repairs[..end], end - kept == 1) else {
                (kept, step, best) = (end, repairs.len().min(step * 2), Some(trial));
                continue;
            };
            failures += 1;
            let mut blamed = trial.blame(&repairs[..end], kept);
            if blamed.is_empty() && end - kept > 1 && failures <= MAX_FAILURES {
                step = (end - kept) / 2;
                continue;
            }
            if blamed.is_empty() {
                blamed.extend(repairs[kept..end].iter().map(|repair| (repair.key.clone(), fault.clone())));
            }
            let others = repairs.split_off(kept);
            repairs.extend(others.into_iter().filter(|repair| !blamed.contains_key(repair.key)));
            self.tally.refused.extend(blamed);
        }
        let Some(trial) = best else { return Ok(false) };
        self.has_follow_ups |= trial.has_follow_ups;
        self.draft = trial.draft;
        self.note_repaired(&repairs);
        Ok(true)
    }

    /// The repairs of this stage that can be made together. One that overlaps another waits for the next round.
    fn open_repairs<'f>(&self, all: &[Finding], wanted: &[&'f Finding], stage: Stage) -> Vec<Repair<'f>> {
        let counts = counts(all.iter().map(|finding| &finding.key));
        let mut batch = Batch::default();
        let mut open = Vec::new();
        for Finding { key, fix, .. } in wanted {
            let Some(fix) = fix.as_ref().filter(|fix| fix.stage == stage) else { continue };
            let standing = counts.get(key).copied().unwrap_or(0);
            let has_failed_to_cure = self.repaired_at.get(key).is_some_and(|&then| standing >= then);
            if !has_failed_to_cure && batch.offer_all(fix.edits()) {
                open.push(Repair { key, fix, standing });
            }
        }
        open
    }

    fn note_repaired(&mut self, repairs: &[Repair]) {
        self.tally.repaired += repairs.len();
        self.repaired_at.extend(repairs.iter().map(|repair| (repair.key.clone(), repair.standing)));
    }
}

/// All that one repair changes, unless it is refused.
pub fn patch_of(draft: &Draft, fix: &Fix) -> Option<Patch> {
    let trial = Trial::run(draft, vec![fix]).ok().filter(|trial| trial.introduced.is_empty())?;
    Some(trial.draft.into_patch().ok()?.0)
}
