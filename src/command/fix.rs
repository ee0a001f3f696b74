//! `adrgate check --fix`: makes each repair that has one right answer and introduces no error.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::follow::{Batch, follow};
use super::moves::Moves;
use super::{Draft, Outcome, Stop};
use crate::base::{Level, Place, Result, RuleId};
use crate::edit::{Action, Fix};
use crate::finding::Finding;
use crate::side::Side;
use crate::snapshot::{Kind, Snapshot};

/// One repair can uncover the next, as a state's does a misfiled record's.
const MAX_ROUNDS: usize = 8;

/// What identifies a repair that was tried and turned down.
#[derive(PartialEq, Eq, Hash)]
struct Tried {
    rule: Option<RuleId>,
    path: String,
    message: String,
}

impl Tried {
    fn of(finding: &Finding) -> Tried {
        Tried { rule: finding.rule, path: finding.place.path.clone(), message: finding.message.clone() }
    }
}

/// A draft with repairs that introduce no error.
struct Repaired<'a> {
    draft: Draft<'a>,
    count: usize,
}

/// Repairs `findings`, then those that `recheck` finds in the result, until none is left that can be repaired.
/// Returns how many it repaired.
pub fn fix(
    draft: &mut Draft,
    mut findings: Vec<Finding>,
    mut recheck: impl FnMut(&Snapshot) -> Result<Vec<Finding>>,
) -> Outcome<usize> {
    let mut turned_down: HashSet<Tried> = HashSet::default();
    let mut repaired = 0;
    for _ in 0..MAX_ROUNDS {
        findings.retain(|finding| {
            finding.fix.as_ref().is_some_and(|fix| !is_through_symlink(draft, fix))
                && !turned_down.contains(&Tried::of(finding))
        });
        let fixes: Vec<&Fix> = findings.iter().filter_map(|finding| finding.fix.as_ref()).collect();
        if fixes.is_empty() {
            break;
        }
        let mut attempted = attempt(draft, &fixes)?;
        if attempted.is_none() {
            let mut harmful = BTreeSet::new();
            find_harmful(draft, &fixes, 0, &mut harmful)?;
            turned_down.extend(harmful.iter().map(|&at| Tried::of(&findings[at])));
            attempted = attempt_without(draft, &fixes, &harmful)?;
        }
        let Some(next) = attempted.filter(|next| next.count > 0) else { break };
        *draft = next.draft;
        repaired += next.count;
        findings = recheck(&draft.snapshot)?;
    }
    Ok(repaired)
}

fn is_through_symlink(draft: &Draft, fix: &Fix) -> bool {
    let (Action::Edit { file: Place { path, .. }, .. } | Action::Move { from: path, .. }) = &fix.action;
    draft.snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::Symlink)
}

/// Halves a failing set of repairs until those that fail alone are found.
fn find_harmful(draft: &Draft, fixes: &[&Fix], offset: usize, harmful: &mut BTreeSet<usize>) -> Outcome<()> {
    if fixes.len() == 1 {
        harmful.insert(offset);
        return Ok(());
    }
    let (first, second) = fixes.split_at(fixes.len() / 2);
    for (half, offset) in [(first, offset), (second, offset + first.len())] {
        if attempt(draft, half)?.is_none() {
            find_harmful(draft, half, offset, harmful)?;
        }
    }
    Ok(())
}

fn attempt_without<'a>(draft: &Draft<'a>, fixes: &[&Fix], harmful: &BTreeSet<usize>) -> Outcome<Option<Repaired<'a>>> {
    let harmless: Vec<&Fix> = (0..fixes.len()).filter(|at| !harmful.contains(at)).map(|at| fixes[at]).collect();
    match attempt(draft, &harmless)? {
        // Repairs that only do harm together are made one at a time.
        None if harmless.len() > 1 => attempt(draft, &harmless[..1]),
        attempted => Ok(attempted),
    }
}

/// The draft with as many of `fixes` as go together. `None` if they introduce an error.
fn attempt<'a>(draft: &Draft<'a>, fixes: &[&Fix]) -> Outcome<Option<Repaired<'a>>> {
    let mut draft = draft.clone();
    let before = draft.side()?;
    let edited = make_edits(&mut draft, fixes);
    let moved = match make_moves(&mut draft, fixes, &before) {
        Err(Stop::Refused(..)) => return Ok(None),
        moved => moved?,
    };
    if draft.introduced(&before, &[])?.iter().any(|finding| finding.level == Level::Error) {
        return Ok(None);
    }
    Ok(Some(Repaired { draft, count: edited + moved }))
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
