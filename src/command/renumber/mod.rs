//! `adrgate renumber`: gives a record another number, and changes only the citations that must mean it.

mod anchors;
mod citations;
mod file_names;
mod history;
mod mentions;
mod rows;
mod waiting;

pub use history::{Base, Fork, note_pending_citations};

use std::sync::Arc;

use super::follow::follow;
use super::moves::{Edits, Moves};
use super::{Draft, Event, LeftCitation, Outcome, RecordInfo, Stop};
use crate::base::{Error, Place, RuleId, Splice, paths, splice};
use crate::document::id::{Id, Written};
use crate::load::Side;
use crate::log::{BranchNumbers, Numbering, Record};
use crate::numbering::OutsideNumbers;
use crate::reference::number;

pub struct Renumber<'a> {
    pub path: &'a str,
    pub to: Option<u64>,
    /// The branches whose records may share the old id.
    pub tips: &'a [BranchNumbers],
    pub outside: &'a OutsideNumbers,
    /// Where this branch left its base.
    pub fork: Option<&'a Fork>,
}

/// A record, and what it is about to be called.
struct Renaming<'a> {
    request: &'a Renumber<'a>,
    side: &'a Arc<Side>,
    record: &'a Record,
    /// `None` for a record that has waited for its number.
    old_id: Option<&'a Id>,
    id: Id,
    stem: String,
    /// The record that shows how the log writes such an id.
    model: Option<&'a Record>,
}

impl Renumber<'_> {
    pub fn run(&self, draft: &mut Draft) -> Outcome<()> {
        draft.concerned.push(self.path.to_owned());
        let side = &draft.side()?;
        let record = side.require_record(self.path)?;
        draft.require_reachable_index(record.log)?;
        let prefix = match (&record.id, record.name.blank()) {
            (Some(id), _) => id.prefix.clone(),
            (None, Some(blank)) => waiting::prefix(side, record, &blank),
            (None, None) => {
                let help = "only a record with a number, or with a blank for one as in `XXXX-slug`, can be renumbered; \
                    rename others with `git mv` and run `adrgate check --fix`";
                return Err(Error::new(format!("{} has no number to change", record.path)).help(help).into());
            }
        };
        let numbering = Numbering::new(record.log, record.sequence, &prefix);
        let free = side.free_numbers(numbering.clone(), self.outside).above(self.tips).take();
        let next_free = free.number;
        if self.to.is_none() && !free.skipped.is_empty() {
            draft.events.push(Event::NumbersSkipped { free, flag: Some("--to") });
        }
        let number = self.to.unwrap_or(next_free);
        if record.name.number().is_some_and(|old| old.number == number && old.suffix.is_empty()) {
            draft.events.push(Event::NumberUnchanged { record: RecordInfo::of(record) });
            return Ok(());
        }
        if let Some(holder) = side.holder_of(&numbering, number)
            && !draft.waived.contains(&RuleId::DuplicateId)
        {
            let help = format!("leave out `--to` for the next free number, which is {next_free}");
            return Err(Stop::refuse(format!("{} is taken by {}", holder.label, holder.address()), help));
        }
        let model = waiting::model(side, record, &prefix);
        let stem = match record.name.blank() {
            Some(blank) => waiting::stem(record, &blank, model, number),
            None => new_stem(side, record, number),
        };
        let (old_id, id) = (record.id.as_ref(), numbering.id(number));
        Renaming { request: self, side, record, old_id, id, stem, model }.carry_out(draft)
    }
}

impl Renaming<'_> {
    fn carry_out(&self, draft: &mut Draft) -> Outcome<()> {
        let Renaming { side, record, .. } = *self;
        let mut moves = Moves::default();
        if !record.is_entry() {
            moves.add(side, record, &self.location());
        }
        let mut edits = if self.old_id.is_some() { self.own_claims() } else { self.filled_blanks() };
        rows::renumber(self, &mut edits);
        anchors::renumber(self, &mut edits)?;
        let left = citations::renumber(draft, self, &moves, &mut edits)?;
        edits.retain(|_, splices| !splices.is_empty());
        moves.apply(draft, side, edits)?;
        mentions::report_unread(draft, self, &moves)?;
        let path = address_now(draft, side, record)?;
        draft.concerned = vec![path.clone()];
        rows::restore_order(draft, self, &path)?;
        if self.old_id.is_none() {
            waiting::relabel_rows(draft, &path)?;
        }
        follow(draft, side)?;

        let path = address_now(draft, side, record)?;
        let new = RecordInfo::of(draft.side()?.require_record(&path)?);
        let cited = |at: &Place| LeftCitation { path: draft.path_now(&at.path).to_owned(), ..LeftCitation::at(at) };
        let left = left.iter().map(|citation| cited(&citation.place)).collect();
        draft.events.push(Event::Renumbered { old: RecordInfo::of(record), new, left });
        Ok(())
    }

    /// The record's new file or folder.
    fn location(&self) -> String {
        let name = paths::file_name(self.record.location()).replacen(&self.record.name.stem, &self.stem, 1);
        paths::join(self.record.folder(), &name)
    }

    /// Respells the places where the record gives its own id.
    fn own_claims(&self) -> Edits {
        let mut splices = Vec::new();
        for claim in number::claims(self.record) {
            // A suffix, such as the `a` of `7a`, goes with the old number.
            let suffix_length = claim.id.end - claim.id.digits.end;
            let span = claim.digits.start..claim.digits.end + suffix_length;
            splices.push(number::respell(&claim.id, span, self.id.number, self.record));
        }
        Edits::from([(self.record.path.clone(), splice::in_file(&self.record.document.text, splices))])
    }

    fn is_old_id(&self, written: &Written) -> bool {
        self.old_id.is_some_and(|old| written.id(&old.prefix) == *old)
    }
}

/// Where a record of `before` is now. An entry has its place among those of its file.
fn address_now(draft: &mut Draft, before: &Side, record: &Record) -> Outcome<String> {
    let (side, path) = (draft.side()?, draft.path_now(&record.path));
    let place = before.records_in(&record.path).iter().position(|other| other.at == record.at);
    Ok(place.and_then(|at| side.records_in(path).get(at)).map_or(path, Record::address).to_owned())
}

/// The record's stem with `number` in place of its own, padded if the log pads.
fn new_stem(side: &Side, record: &Record, number: u64) -> String {
    let Some(written) = record.name.number() else { return record.name.stem.clone() };
    let neighbours = side.records_of(side.log_of(record));
    let pads = neighbours.iter().any(|other| other.name.number().is_some_and(Written::is_padded));
    let width = if pads { written.digits.len() } else { 1 };
    splice::apply(&record.name.stem, vec![Splice::new(written.digits.start..written.end, format!("{number:0width$}"))])
}
