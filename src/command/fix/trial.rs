//! Makes a set of repairs on a copy of the draft, and judges the result.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Refusal, Repair, counts};
use crate::base::Place;
use crate::command::draft::move_blocked;
use crate::command::follow::{Batch, follow};
use crate::command::moves::Moves;
use crate::command::{Draft, Outcome, Stop};
use crate::edit::{Action, Fix};
use crate::finding::{Finding, FindingKey};
use crate::load::Side;
use crate::snapshot::Kind;
use crate::write::symlink_refusal;

pub struct Trial<'a> {
    pub draft: Draft<'a>,
    /// The findings that the repairs would bring, or else what keeps them from being made.
    pub introduced: Vec<Finding>,
    /// How often each of the earlier findings is still there.
    remaining: HashMap<FindingKey, usize>,
    pub has_follow_ups: bool,
}

impl<'a> Trial<'a> {
    pub fn run(draft: &Draft<'a>, fixes: Vec<&Fix>) -> Outcome<Trial<'a>> {
        let mut draft = draft.clone();
        let before = draft.side()?;
        let blocked =
            |draft, introduced| Trial { draft, introduced, remaining: HashMap::default(), has_follow_ups: false };
        let obstacles: Vec<Finding> = fixes.iter().filter_map(|fix| obstacle_to(fix, &before)).collect();
        if !obstacles.is_empty() {
            return Ok(blocked(draft, obstacles));
        }
        make_edits(&mut draft, fixes.iter().copied());
        let unfollowed = draft.snapshot.clone();
        match make_moves(&mut draft, &fixes, &before) {
            Err(Stop::Refused(refusal, _)) => return Ok(blocked(draft, vec![obstacle("", refusal.message)])),
            moved => moved?,
        }
        let (old, introduced): (Vec<Finding>, Vec<Finding>) =
            draft.findings_since(&before, &[])?.into_iter().partition(|finding| finding.is_old);
        let remaining = counts(old.iter().map(|finding| &finding.key));
        let has_follow_ups = !draft.snapshot.changed_paths(&unfollowed).is_empty();
        Ok(Trial { draft, introduced, remaining, has_follow_ups })
    }

    /// Why the `repairs` cannot all be kept.
    pub fn fault(&self, repairs: &[Repair], is_alone: bool) -> Option<Refusal> {
        match self.introduced.first() {
            Some(finding) => Some(Refusal::Introduces { finding: Box::new(finding.clone()), is_alone }),
            None => (!self.uncured(repairs, 0).is_empty()).then_some(Refusal::NoCure),
        }
    }

    /// The repairs from position `first` on that are plainly at fault: a new finding is in a file that no other
    /// repair changes, or their own finding is still there.
    pub fn blame(&self, repairs: &[Repair], first: usize) -> HashMap<FindingKey, Refusal> {
        let mut editors: HashMap<&str, Vec<&FindingKey>> = HashMap::default();
        for repair in &repairs[first..] {
            for path in paths_of(repair.fix) {
                editors.entry(path).or_default().push(repair.key);
            }
        }
        let mut blamed = HashMap::default();
        for finding in &self.introduced {
            if let Some([only]) = editors.get(finding.place.path.as_str()).map(Vec::as_slice) {
                let refusal = || Refusal::Introduces { finding: Box::new(finding.clone()), is_alone: true };
                blamed.entry((*only).clone()).or_insert_with(refusal);
            }
        }
        for key in self.uncured(repairs, first) {
            blamed.entry(key.clone()).or_insert(Refusal::NoCure);
        }
        blamed
    }

    /// The keys of the repairs from position `first` on that have lost fewer findings than they have `repairs`.
    fn uncured<'f>(&self, repairs: &[Repair<'f>], first: usize) -> Vec<&'f FindingKey> {
        let tried = counts(repairs.iter().map(|repair| repair.key));
        let is_uncured = |it: &&Repair| self.remaining.get(it.key).unwrap_or(&0) + tried[it.key] > it.standing;
        repairs[first..].iter().filter(is_uncured).map(|repair| repair.key).collect()
    }
}

fn paths_of(fix: &Fix) -> Vec<&str> {
    match &fix.action {
        Action::Edit(edits) => edits.iter().map(|edit| edit.file.path.as_str()).collect(),
        Action::Move { from, to } => vec![from, to],
    }
}

fn obstacle_to(fix: &Fix, side: &Side) -> Option<Finding> {
    let path = *paths_of(fix).first()?;
    if side.snapshot.entry(path)?.kind == Kind::Symlink {
        return Some(obstacle(path, symlink_refusal(path).message));
    }
    let Action::Move { to, .. } = &fix.action else { return None };
    side.snapshot.entry(to).map(|_| obstacle(path, move_blocked(path, to)))
}

/// What stands in a repair's way, where no rule says so.
fn obstacle(path: &str, message: String) -> Finding {
    Finding::new(Place::file(path), message)
}

pub fn make_edits<'f>(draft: &mut Draft, fixes: impl Iterator<Item = &'f Fix>) {
    let mut batch = Batch::default();
    for fix in fixes {
        batch.offer_all(fix.edits());
    }
    batch.apply(draft);
}

/// Moves records, and brings the rest of the log in line with all changes since `before`.
fn make_moves(draft: &mut Draft, fixes: &[&Fix], before: &Arc<Side>) -> Outcome<()> {
    let side = draft.side()?;
    let mut moves = Moves::default();
    for fix in fixes {
        let Action::Move { from, to } = &fix.action else { continue };
        let (Some(record), Some(old)) = (side.record_at(from), before.record_at(from)) else { continue };
        // A record whose state has just been repaired is filed by `follow`.
        if record.state == old.state {
            moves.add(&side, record, to);
        }
    }
    if !moves.is_empty() {
        moves.apply(draft, &side, BTreeMap::new())?;
    }
    follow(draft, before)
}
