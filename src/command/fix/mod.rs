//! `adrgate check --fix`: makes each repair that has one right answer and introduces no error.

mod bisect;
mod blame;
pub mod conflicts;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use self::bisect::Bisection;
use self::blame::NewError;
use super::follow::{Batch, follow};
use super::moves::Moves;
use super::{Draft, Outcome, Stop};
use crate::base::patch::Patch;
use crate::base::{Error, Level, Place};
use crate::edit::{Action, Fix, Stage};
use crate::finding::{Finding, Identity};
use crate::side::Side;
use crate::snapshot::Kind;

/// A finding's identity, in terms that hold from one check of a draft to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    rule: Cow<'static, str>,
    /// Its records' names and its log's folder, which stay when a record is filed elsewhere.
    names: Vec<String>,
    index: String,
    detail: String,
}

impl Key {
    fn of(finding: &Finding, side: &Side) -> Key {
        let Identity { records, index, detail, .. } = &finding.identity;
        let mut names: Vec<String> = records.iter().map(|&at| side.records[at].name.stem.clone()).collect();
        names.push(finding.log(side).map_or(&finding.place.path, |log| &side.logs[log].dir).clone());
        Key { rule: finding.full_name(), names, index: index.clone(), detail: detail.clone() }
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
    /// `side` is the one that `finding` was found in.
    pub fn refusal_of(&self, finding: &Finding, side: &Side) -> Option<&Refusal> {
        self.refused.get(&Key::of(finding, side))
    }
}

/// The draft with some repairs, or the errors that they would introduce.
type Attempt<'a> = std::result::Result<Repaired<'a>, Vec<NewError>>;

/// A draft with repairs that introduce no error.
struct Repaired<'a> {
    draft: Draft<'a>,
    count: usize,
    has_follow_ups: bool,
}

pub struct Fixer<'a> {
    pub draft: Draft<'a>,
    pub tally: Tally,
    /// Whether a repair has brought changes to other files with it.
    pub has_follow_ups: bool,
    /// The findings whose move has been followed. A repair that is made with no trial is made only once.
    followed: HashSet<Key>,
}

impl<'a> Fixer<'a> {
    pub fn new(draft: Draft<'a>) -> Fixer<'a> {
        Fixer { draft, tally: Tally::default(), has_follow_ups: false, followed: HashSet::default() }
    }

    /// Makes the repairs of `findings` that are due first. Returns whether the draft changed, and so needs a new check.
    pub fn repair<'f>(&mut self, side: &Side, findings: impl Iterator<Item = &'f Finding>) -> Outcome<bool> {
        let open = self.open_repairs(side, findings);
        let mut batch = Batch::default();
        let mut followed = Vec::new();
        for (key, fix) in
            open.iter().filter(|(key, fix)| fix.stage == Stage::FollowMove && !self.followed.contains(key))
        {
            if batch.offer_all(fix.edits()) {
                followed.push(key.clone());
            }
        }
        batch.apply(&mut self.draft);
        let mut count = followed.len();
        self.followed.extend(followed);
        if count == 0 {
            let edited: HashSet<&str> =
                open.iter().flat_map(|(_, fix)| fix.edits()).map(|edit| edit.file.path.as_str()).collect();
            count = conflicts::resolve(&mut self.draft, |path| edited.contains(path))?;
        }
        self.tally.repaired += count;
        Ok(count > 0 || self.make_safe_repairs(open)?)
    }

    /// As [`Fixer::repair`], but only those repairs that need a trial.
    pub fn try_repairs<'f>(&mut self, side: &Side, findings: impl Iterator<Item = &'f Finding>) -> Outcome<bool> {
        let open = self.open_repairs(side, findings);
        self.make_safe_repairs(open)
    }

    /// The repairs that have not been refused.
    fn open_repairs<'f>(&mut self, side: &Side, findings: impl Iterator<Item = &'f Finding>) -> Vec<(Key, &'f Fix)> {
        let mut open = Vec::new();
        for (finding, fix) in findings.filter_map(|finding| Some((finding, finding.fix.as_ref()?))) {
            let key = Key::of(finding, side);
            if let Some(refusal) = through_symlink(&self.draft, fix) {
                self.tally.refused.insert(key, refusal);
            } else if !self.tally.refused.contains_key(&key) {
                open.push((key, fix));
            }
        }
        open
    }

    fn make_safe_repairs(&mut self, open: Vec<(Key, &Fix)>) -> Outcome<bool> {
        let (keys, fixes): (Vec<Key>, Vec<&Fix>) =
            open.into_iter().filter(|(_, fix)| fix.stage == Stage::Tried).unzip();
        let mut bisection = Bisection::new(&self.draft, &fixes);
        let repaired = bisection.run()?;
        self.tally.refused.extend(bisection.refused.into_iter().map(|(at, refusal)| (keys[at].clone(), refusal)));
        let Some(Repaired { draft, count, has_follow_ups }) = repaired.filter(|repaired| repaired.count > 0) else {
            return Ok(false);
        };
        self.draft = draft;
        self.tally.repaired += count;
        self.has_follow_ups |= has_follow_ups;
        Ok(true)
    }
}

/// All that one repair changes, unless it is refused.
pub fn patch_of(draft: &Draft, fix: &Fix) -> Option<Patch> {
    Some(attempt(draft, &[fix]).ok()?.ok()?.draft.into_patch().ok()?.0)
}

fn through_symlink(draft: &Draft, fix: &Fix) -> Option<Refusal> {
    let path = match &fix.action {
        Action::Edit(edits) => &edits.first()?.file.path,
        Action::Move { from, .. } => from,
    };
    if draft.snapshot.entry(path)?.kind != Kind::Symlink {
        return None;
    }
    let error = obstacle(path, format!("{path} is a symlink, and nothing is written through one"));
    Some(Refusal { error, is_alone: true })
}

/// What stands in a repair's way, where no rule says so.
fn obstacle(path: &str, message: String) -> Finding {
    Finding::new(Place::file(path), message).detail(path)
}

/// Makes as many of `fixes` as go together.
fn attempt<'a>(draft: &Draft<'a>, fixes: &[&Fix]) -> Outcome<Attempt<'a>> {
    let mut draft = draft.clone();
    let before = draft.side()?;
    let edited = make_edits(&mut draft, fixes);
    let unfollowed = draft.snapshot.clone();
    let moved = match make_moves(&mut draft, fixes, &before) {
        Err(Stop::Refused(refusal, _)) => return Ok(Err(blocked_moves(fixes, &before, refusal))),
        moved => moved?,
    };
    let mut errors = draft.introduced(&before, &[])?;
    errors.retain(|finding| finding.level == Level::Error);
    if errors.is_empty() {
        return Ok(Ok(Repaired {
            has_follow_ups: !draft.snapshot.changed_paths(&unfollowed).is_empty(),
            draft,
            count: edited + moved,
        }));
    }
    let after = draft.side()?;
    Ok(Err(errors.into_iter().map(|error| NewError::new(error, &after)).collect()))
}

/// A refusal names only the first move that fails. This finds all whose place was taken from the start.
fn blocked_moves(fixes: &[&Fix], before: &Side, refusal: Error) -> Vec<NewError> {
    let error = |path: &str, message| NewError::new(obstacle(path, message), before);
    let mut errors = Vec::new();
    for fix in fixes {
        if let Action::Move { from, to } = &fix.action
            && before.snapshot.entry(to).is_some()
        {
            errors.push(error(from, format!("{from} cannot move to {to}, which exists already")));
        }
    }
    if errors.is_empty() {
        errors.push(error("", refusal.message));
    }
    errors
}

/// Returns how many edits were made. One that overlaps another waits for the next round.
fn make_edits(draft: &mut Draft, fixes: &[&Fix]) -> usize {
    let mut batch = Batch::default();
    let count = fixes.iter().filter(|fix| !fix.edits().is_empty() && batch.offer_all(fix.edits())).count();
    batch.apply(draft);
    count
}

/// Moves records, and brings the rest of the log in line with all changes since `before`. Returns how many moved.
fn make_moves(draft: &mut Draft, fixes: &[&Fix], before: &Arc<Side>) -> Outcome<usize> {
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
