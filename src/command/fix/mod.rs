//! `adrgate check --fix`: makes each repair that has one right answer and introduces no error.

mod blame;
pub mod conflicts;
mod sift;

use std::collections::BTreeMap;

use foldhash::HashMap;

use self::blame::Harm;
use self::sift::Sieve;
use super::follow::{Batch, follow};
use super::moves::Moves;
use super::{Draft, Outcome, Stop};
use crate::base::{Error, Level, Place, Result, RuleId, Text};
use crate::edit::{Action, Fix};
use crate::finding::Finding;
use crate::side::Side;
use crate::snapshot::{Kind, Snapshot};

/// One repair can uncover the next, as a state's does a misfiled record's.
const MAX_ROUNDS: usize = 8;

/// What identifies a finding from one check of a draft to the next.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    rule: Option<RuleId>,
    path: String,
    message: String,
}

impl Key {
    fn of(finding: &Finding) -> Key {
        Key { rule: finding.rule, path: finding.place.path.clone(), message: finding.message.clone() }
    }
}

/// Why a repair was not made.
#[derive(Clone)]
pub struct Refusal {
    /// What it would introduce.
    pub error: Finding,
    /// False where the error is only known to come from a set of repairs that holds this one.
    pub is_alone: bool,
}

#[derive(Default)]
pub struct Tally {
    pub repaired: usize,
    refused: HashMap<Key, Refusal>,
}

impl Tally {
    pub fn refusal_of(&self, finding: &Finding) -> Option<&Refusal> {
        self.refused.get(&Key::of(finding))
    }
}

/// The draft with some repairs, or the errors that they would introduce.
type Attempt<'a> = std::result::Result<Repaired<'a>, Vec<Harm>>;

/// A draft with repairs that introduce no error.
struct Repaired<'a> {
    draft: Draft<'a>,
    count: usize,
}

/// Repairs `findings`, then those that `recheck` finds in the result, until none is left that can be repaired.
pub fn fix(
    draft: &mut Draft,
    mut findings: Vec<Finding>,
    mut recheck: impl FnMut(&Snapshot) -> Result<Vec<Finding>>,
) -> Outcome<Tally> {
    let mut tally = Tally::default();
    for _ in 0..MAX_ROUNDS {
        for finding in &findings {
            if let Some(refusal) = finding.fix.as_ref().and_then(|fix| through_symlink(draft, fix)) {
                tally.refused.insert(Key::of(finding), refusal);
            }
        }
        findings.retain(|finding| finding.fix.is_some() && tally.refusal_of(finding).is_none());
        if findings.is_empty() {
            break;
        }
        let fixes: Vec<&Fix> = findings.iter().filter_map(|finding| finding.fix.as_ref()).collect();
        let mut sieve = Sieve::new(draft, &fixes);
        let repaired = sieve.run()?;
        tally.refused.extend(sieve.refused.into_iter().map(|(at, refusal)| (Key::of(&findings[at]), refusal)));
        let Some(next) = repaired.filter(|next| next.count > 0) else { break };
        *draft = next.draft;
        tally.repaired += next.count;
        findings = recheck(&draft.snapshot)?;
    }
    Ok(tally)
}

fn through_symlink(draft: &Draft, fix: &Fix) -> Option<Refusal> {
    let (Action::Edit { file: Place { path, .. }, .. } | Action::Move { from: path, .. }) = &fix.action;
    if draft.snapshot.entry(path)?.kind != Kind::Symlink {
        return None;
    }
    let error = obstacle(path, format!("{path} is a symlink, and nothing is written through one"));
    Some(Refusal { error, is_alone: true })
}

/// What stands in a repair's way, where no rule says so.
fn obstacle(path: &str, message: String) -> Finding {
    Finding::new(Place::new(path, &Text::new(""), 0..0), message)
}

/// Makes as many of `fixes` as go together.
fn attempt<'a>(draft: &Draft<'a>, fixes: &[&Fix]) -> Outcome<Attempt<'a>> {
    let mut draft = draft.clone();
    let before = draft.side()?;
    let edited = make_edits(&mut draft, fixes);
    let moved = match make_moves(&mut draft, fixes, &before) {
        Err(Stop::Refused(refusal, _)) => return Ok(Err(blocked_moves(fixes, &before, refusal))),
        moved => moved?,
    };
    let mut errors = draft.introduced(&before, &[])?;
    errors.retain(|finding| finding.level == Level::Error);
    if errors.is_empty() {
        return Ok(Ok(Repaired { draft, count: edited + moved }));
    }
    let after = draft.side()?;
    Ok(Err(errors.into_iter().map(|error| Harm::new(error, &after)).collect()))
}

/// A refusal names only the first move that fails. This finds all whose place was taken from the start.
fn blocked_moves(fixes: &[&Fix], before: &Side, refusal: Error) -> Vec<Harm> {
    let harm = |path: &str, message| Harm::new(obstacle(path, message), before);
    let mut harms = Vec::new();
    for fix in fixes {
        if let Action::Move { from, to } = &fix.action
            && before.snapshot.entry(to).is_some()
        {
            harms.push(harm(from, format!("{from} cannot move to {to}, which exists already")));
        }
    }
    if harms.is_empty() {
        harms.push(harm("", refusal.message));
    }
    harms
}

/// Returns how many edits were made. One that overlaps another waits for the next round.
fn make_edits(draft: &mut Draft, fixes: &[&Fix]) -> usize {
    let mut batch = Batch::default();
    let mut count = 0;
    for fix in fixes {
        if let Action::Edit { file, splices } = &fix.action
            && batch.offer(&file.path, &file.text, splices)
        {
            count += 1;
        }
    }
    batch.apply(draft);
    count
}

/// Moves records, and brings the rest of the log in line with all changes since `before`. Returns how many moved.
fn make_moves(draft: &mut Draft, fixes: &[&Fix], before: &Side) -> Outcome<usize> {
    let side = draft.side()?;
    let mut moves = Moves::default();
    let mut count = 0;
    for fix in fixes {
        let Action::Move { from, to } = &fix.action else { continue };
        let (Some(record), Some(old)) = (side.record_at(from), before.record_at(from)) else { continue };
        // A record whose state has just been repaired is filed by `follow`.
        if record.state == old.state {
            moves.add(&side, record, to);
            count += 1;
        }
    }
    if !moves.is_empty() {
        moves.apply(draft, &side, BTreeMap::new())?;
    }
    follow(draft, before)?;
    Ok(count)
}
