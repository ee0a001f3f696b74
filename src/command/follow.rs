//! Brings folders and indexes into line with the records that a command has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::moves::Moves;
use super::{Draft, Outcome};
use crate::base::{Span, Splice, Text, Tie, paths};
use crate::config::{IndexForm, IndexSetting};
use crate::document::State;
use crate::index::{Index, Placement, RegionKind, Upkeep, region};
use crate::log::pairing::Pairing;
use crate::log::{Log, Record, SUPERSEDED_FOLDER};
use crate::side::Side;

/// Each round settles all that does not collide, so a few are plenty.
const MAX_ROUNDS: usize = 8;

/// Splices that can be made together, by file.
#[derive(Default)]
pub struct Batch {
    files: BTreeMap<String, (Arc<Text>, Vec<Splice>)>,
}

impl Batch {
    /// Takes all of `splices`, or none where one collides with a splice that it has.
    pub fn offer(&mut self, path: &str, text: &Arc<Text>, splices: &[Splice]) -> bool {
        let taken = &mut self.files.entry(path.to_owned()).or_insert_with(|| (Arc::clone(text), Vec::new())).1;
        let touch = |a: &Span, b: &Span| a.start <= b.end && b.start <= a.end;
        let collide = |a: &Splice, b: &Splice| {
            a.span.start < b.span.end && b.span.start < a.span.end
                || (a.tie == Tie::Alone || b.tie == Tie::Alone) && touch(&a.span, &b.span)
        };
        let fits = !splices.iter().any(|new| taken.iter().any(|old| collide(new, old)));
        taken.extend(splices.iter().filter(|_| fits).cloned());
        fits
    }

    pub fn apply(self, draft: &mut Draft) {
        self.files.into_iter().for_each(|(path, (text, splices))| draft.splice(&path, &text, splices));
    }
}

/// Files each record whose state changed since `before`, then updates the indexes of the logs that changed.
pub fn follow(draft: &mut Draft, before: &Side) -> Outcome<()> {
    refile(draft, before)?;
    for _ in 0..MAX_ROUNDS {
        let side = draft.side()?;
        let pairing = Pairing::new(before, &side);
        let earlier = |record: &Record| pairing.earlier[record.at].map(|at| &before.records[at]);
        let is_touched = |record: &Record| {
            earlier(record).is_none_or(|old| old.path != record.path || !Arc::ptr_eq(&old.document, &record.document))
        };
        let mut batch = Batch::default();
        let mut is_complete = true;
        for log in side.logs.iter().filter(|log| side.records_of(log).iter().any(is_touched)) {
            create_index(draft, &side, log);
            for index in side.indexes_of(log.at).iter().filter(|index| {
                index.page.document.foreign_encoding.is_none() && index.page.document.unreadable.is_none()
            }) {
                let was_hand_kept = before.indexes().any(|old| old.page.path == index.page.path && old.is_hand_kept);
                let regions = index
                    .regions
                    .iter()
                    .filter_map(|region| index.refresh(region, &side).ok().flatten())
                    .map(|splice| vec![splice]);
                let rows = row_edits(&side, index, was_hand_kept, &|record| earlier(record).map(|old| old.state));
                for splices in regions.chain(rows) {
                    is_complete &= batch.offer(&index.page.path, &index.page.document.text, &splices);
                }
            }
        }
        batch.apply(draft);
        if is_complete {
            break;
        }
    }
    Ok(())
}

/// `earlier_state` gives `None` for a new record.
fn row_edits(
    side: &Side,
    index: &Index,
    was_hand_kept: bool,
    earlier_state: &dyn Fn(&Record) -> Option<Option<State>>,
) -> Vec<Vec<Splice>> {
    let is_waiting = index.rows.is_empty()
        && index.regions.is_empty()
        && !matches!(side.logs[index.log].policy.index, Some(IndexSetting::Generated));
    if !(index.is_hand_kept || was_hand_kept || is_waiting) {
        return Vec::new();
    }
    let upkeep = Upkeep::new(side, index);
    let new = index.missing(side).into_iter().filter(|record| earlier_state(record).is_none());
    let added = new.filter_map(|record| upkeep.add(record, Placement::ElseLast)).map(|splice| vec![splice]);
    let mut moved: HashSet<&str> = HashSet::default();
    let corrected = index.rows.iter().filter(|row| !row.is_aside).filter_map(|row| {
        let record = row
            .record()
            .map(|at| &side.records[at])
            .filter(|record| earlier_state(record).is_some_and(|state| state != record.state))?;
        match record.state.filter(|state| !row.agrees_with(*state) || !row.is_in_group_for(*state)) {
            // A record that was listed in two groups gets one row in its new group.
            Some(state)
                if !row.is_in_group_for(state) && !moved.insert(&index.page.document.text[row.span.clone()]) =>
            {
                Some(vec![upkeep.remove(row)])
            }
            Some(_) => upkeep.correct(row, record),
            None => None,
        }
    });
    added.chain(corrected).collect()
}

fn refile(draft: &mut Draft, before: &Side) -> Outcome<()> {
    let side = draft.side()?;
    let mut moves = Moves::default();
    for record in
        side.records.iter().filter(|record| before.record_at(&record.path).is_some_and(|old| old.state != record.state))
    {
        let log = side.log_of(record);
        let archive = paths::join(&log.dir, SUPERSEDED_FOLDER);
        let by_archive = || match (record.state == Some(State::Superseded), record.folder()) {
            (true, folder)
                if folder == log.dir
                    && (side.snapshot.has_folder(&archive) || side.snapshot.has_folder_on_disk(&archive)) =>
            {
                Some(archive.clone())
            }
            (false, folder) if folder == archive && !record.is_retired() => Some(log.dir.clone()),
            _ => None,
        };
        if let Some(folder) = log.proper_folder(record).or_else(by_archive) {
            moves.add(&side, record, &paths::join(&folder, paths::file_name(record.location())));
        }
    }
    if moves.is_empty() { Ok(()) } else { moves.apply(draft, &side, BTreeMap::new()) }
}

/// Starts the index that the profile asks for, where the log has no front page.
fn create_index(draft: &mut Draft, side: &Side, log: &Log) {
    let path = paths::join(&log.dir, "README.md");
    if log.policy.create_index.is_some()
        && log.policy.index.is_none()
        && side.indexes_of(log.at).is_empty()
        && draft.snapshot.entry(&path).is_none()
    {
        draft.write(&path, None, front_page(side, log, &path));
    }
}

/// A README with the log's records, in the form that its profile asks for.
pub fn front_page(side: &Side, log: &Log, path: &str) -> String {
    let mut records: Vec<&Record> = side.records_of(log).iter().collect();
    records.sort_by(|a, b| a.order().cmp(&b.order()));
    let index = match log.policy.create_index {
        Some(IndexForm::Table) => region::render(RegionKind::Table, &records, path, side),
        form => {
            let kind = if form.is_some() { RegionKind::ByStatus } else { RegionKind::Current };
            kind.markers().replacen("\n\n", &format!("\n\n{}\n", region::render(kind, &records, path, side)), 1)
        }
    };
    format!(
        "# Architecture decision records\n\nOnly accepted records are in force. Add one with `adrgate new \"Title\"`.\n\n{index}"
    )
}
