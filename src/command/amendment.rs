//! Writes that one record amends another: in the newer as it is proposed, and in the older once that is accepted.

use std::sync::Arc;

use super::follow::follow;
use super::{Draft, Event, Outcome, Stop, Subject};
use crate::config::Frozen;
use crate::document::Verb;
use crate::document::vocabulary::Basis;
use crate::edit::relation;
use crate::log::Record;
use crate::side::Side;

/// Has the record at `path` say that it amends the one at `old`.
pub fn name_amended(draft: &mut Draft, path: &str, old: &str) -> Outcome<()> {
    draft.with_record(path, |draft, side, record| {
        let Some(old) = side.record_at(old) else { return Ok(()) };
        if let Some(state) = old.state.filter(|state| state.is_retired()) {
            return Err(Stop::refuse(
                format!("{} is {state}, so there is nothing to amend", old.label),
                "amend the record that is in force instead",
            ));
        }
        if relation::is_written(side, record, Verb::Amends, old) {
            return Ok(());
        }
        let Some(edited) = with_relation(draft, side, record, Verb::Amends, old)? else {
            return Err(Stop::refuse(
                format!("this log's records have no place to say that they amend {}", old.label),
                "leave out `--amends` and link to that record in the text, or add `amends` to the log's `keys`",
            ));
        };
        *draft = edited;
        follow(draft, side)?;
        Ok(())
    })
}

/// Has each live record that the one at `path` amends point back to it.
pub fn note_in_older_records(draft: &mut Draft, path: &str) -> Outcome<()> {
    let start = Arc::clone(&draft.start);
    let Some(record) = start.record_at(path) else { return Ok(()) };
    for (relation, target) in start.relations(record) {
        let Some(old) = target.record().map(|at| &start.records[at]) else { continue };
        let is_amended = relation.verb == Verb::Amends && relation.basis != Basis::Inferred && old.at != record.at;
        if is_amended && !draft.concerned.contains(&old.path) {
            draft.concerned.push(old.path.clone());
            draft.with_record(&old.path, |draft, side, old| note(draft, side, old, path))?;
        }
    }
    Ok(())
}

fn note(draft: &mut Draft, side: &Arc<Side>, old: &Record, path: &str) -> Outcome<()> {
    let Some(new) = side.record_at(path) else { return Ok(()) };
    if old.is_retired() || relation::is_written(side, old, Verb::AmendedBy, new) {
        return Ok(());
    }
    let policy = &side.log_of(old).policy;
    let is_open = !policy.has_typed_relations() && policy.frozen != Some(Frozen::Strict);
    // The note is a courtesy, so it is left out rather than hold up the acceptance.
    if is_open
        && let Ok(Some(mut edited)) = with_relation(draft, side, old, Verb::AmendedBy, new)
        && edited.introduced(side, &[])?.iter().all(|finding| finding.place.path != old.path)
    {
        *draft = edited;
        draft.events.push(Event::AmendmentNoted { record: Subject::of(old) });
        return Ok(());
    }
    draft.events.push(Event::AmendmentNotNoted { record: Subject::of(old) });
    Ok(())
}

/// The draft with the relation written in `record`, if it then reads as meant and the record's state is the same.
fn with_relation<'a>(
    draft: &Draft<'a>,
    side: &Side,
    record: &Record,
    verb: Verb,
    other: &Record,
) -> Outcome<Option<Draft<'a>>> {
    let Some(splice) = relation::write(side, record, verb, other) else { return Ok(None) };
    let mut edited = draft.clone();
    edited.edit(record, vec![splice])?;
    let after = edited.side()?;
    let (Some(now), Some(other)) = (after.record_at(&record.path), after.record_at(&other.path)) else {
        return Ok(None);
    };
    let is_faithful = now.state == record.state && relation::is_written(&after, now, verb, other);
    Ok(is_faithful.then_some(edited))
}
