//! `adrgate check --fix`: makes each repair that has one right answer and introduces no error.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::follow::{Batch, follow};
use super::moves::Moves;
use super::{Draft, Outcome, Stop};
use crate::base::{Level, Place, Result};
use crate::edit::{Action, Fix};
use crate::finding::Finding;
use crate::snapshot::{Kind, Snapshot};

/// One repair can uncover the next, as a state's does a misfiled record's.
const MAX_ROUNDS: usize = 8;

/// What identifies a repair that was tried and turned down.
type Tried = (&'static str, String, String);

/// Repairs `findings`, then those that `recheck` finds in the result, until none is left that can be repaired.
/// Returns how many it repaired.
pub fn fix(
    draft: &mut Draft,
    mut findings: Vec<Finding>,
    mut recheck: impl FnMut(&Snapshot) -> Result<Vec<Finding>>,
) -> Outcome<usize> {
    let key =
        |finding: &Finding| -> Tried { (finding.rule_name(), finding.place.path.clone(), finding.message.clone()) };
    let mut turned_down: HashSet<Tried> = HashSet::default();
    let mut repaired = 0;
    for _ in 0..MAX_ROUNDS {
        findings.retain(|finding| {
            finding.fix.as_ref().is_some_and(|fix| !is_through_symlink(draft, fix))
                && !turned_down.contains(&key(finding))
        });
        let fixes: Vec<&Fix> = findings.iter().filter_map(|finding| finding.fix.as_ref()).collect();
        if fixes.is_empty() {
            break;
        }
        let mut harmful: Vec<usize> = Vec::new();
        let attempted = match attempt(draft, &fixes)? {
            Some(attempted) => Some(attempted),
            None => {
                find_harmful(draft, &fixes, 0, &mut harmful)?;
                let harmless: Vec<&Fix> =
                    fixes.iter().enumerate().filter(|(at, _)| !harmful.contains(at)).map(|(_, fix)| *fix).collect();
                // Repairs that only do harm together are made one at a time.
                attempt(draft, &harmless)?.or(attempt(draft, &harmless[..harmless.len().min(1)])?)
            }
        };
        turned_down.extend(harmful.into_iter().map(|at| key(&findings[at])));
        let Some((next, count)) = attempted.filter(|(_, count)| *count > 0) else { break };
        (*draft, repaired) = (next, repaired + count);
        findings = recheck(&draft.snapshot)?;
    }
    Ok(repaired)
}

fn is_through_symlink(draft: &Draft, fix: &Fix) -> bool {
    let (Action::Edit { file: Place { path, .. }, .. } | Action::Move { from: path, .. }) = &fix.action;
    draft.snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::Symlink)
}

/// Halves a failing set of repairs until those that fail alone are found.
fn find_harmful(draft: &Draft, fixes: &[&Fix], offset: usize, harmful: &mut Vec<usize>) -> Outcome<()> {
    if fixes.len() == 1 {
        harmful.push(offset);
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

/// The draft with as many of `fixes` as go together, and their number. `None` if they introduce an error.
fn attempt<'a>(draft: &Draft<'a>, fixes: &[&Fix]) -> Outcome<Option<(Draft<'a>, usize)>> {
    let mut draft = draft.clone();
    let before = draft.side()?;
    let mut batch = Batch::default();
    let is_taken = |fix: &&&Fix| matches!(&fix.action, Action::Edit { file, splices } if batch.offer(&file.path, &file.text, splices));
    let mut count = fixes.iter().filter(is_taken).count();
    batch.apply(&mut draft);

    let mut relocate = |draft: &mut Draft| -> Outcome<()> {
        let side = draft.side()?;
        let mut moves = Moves::default();
        for fix in fixes {
            // A record whose state has just been repaired is filed by `follow`.
            if let Action::Move { from, to } = &fix.action
                && let Some(record) = side
                    .record_at(from)
                    .filter(|record| before.record_at(from).is_some_and(|old| old.state == record.state))
            {
                moves.add(&side, record, to);
                count += 1;
            }
        }
        if !moves.is_empty() {
            moves.apply(draft, &side, BTreeMap::new())?;
        }
        follow(draft, &before)
    };
    match relocate(&mut draft) {
        Err(Stop::Refused(..)) => return Ok(None),
        other => other?,
    }
    let is_harmless = draft.introduced(&before, &[])?.iter().all(|finding| finding.level != Level::Error);
    Ok(is_harmless.then_some((draft, count)))
}
