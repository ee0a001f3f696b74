//! Writes relations between records. An amended record speaks of the amendment only once that is accepted.

use std::sync::Arc;

use super::follow::follow;
use super::{Draft, Event, Outcome, RecordInfo, Stop};
use crate::base::{Error, paths};
use crate::config::{Frozen, Glob};
use crate::document::vocabulary::Basis;
use crate::document::{Document, State, Verb};
use crate::edit::{proof, relation};
use crate::load::Side;
use crate::log::Record;
use crate::reference::named_path;

/// `adrgate link`: writes that `from` has the relation `verb` to `to`, at the ends where the log writes it.
pub fn link(draft: &mut Draft, from: &str, verb: Verb, to: &str) -> Outcome<()> {
    let start = Arc::clone(&draft.start);
    draft.concerned.extend([from.to_owned(), to.to_owned()]);
    let (verb, from, to) = verb.forward().map_or((verb, from, to), |forward| (forward, to, from));
    let (source, target) = (start.require_record(from)?, start.require_record(to)?);
    require_linkable(&start, source, verb, target)?;
    let ends = start.ends_noted(start.log_of(source), verb);
    let notes_back = match (verb, ends.total()) {
        (Verb::Amends, _) if source.state == Some(State::Proposed) => false,
        (Verb::Amends, 0) => is_open_to_notes(&start, target),
        _ => ends.both + ends.only_to > ends.only_from,
    };
    if !notes_back || ends.both + ends.only_from >= ends.only_to {
        write_end(draft, source, verb, target, no_place(source, verb, target))?;
    }
    if notes_back {
        write_end(draft, target, verb.inverse(), source, no_place(target, verb.inverse(), source))?;
    }
    draft.events.push(Event::Linked { from: RecordInfo::of(source), verb, to: RecordInfo::of(target) });
    follow(draft, &start)
}

/// `adrgate link` to a record of an import. Only our own end is written.
pub fn link_to_import(draft: &mut Draft, from: &str, verb: Verb, other: &Record) -> Outcome<()> {
    let start = Arc::clone(&draft.start);
    draft.concerned.push(from.to_owned());
    let record = start.require_record(from)?;
    if verb == Verb::SupersededBy {
        let help = format!("run `adrgate supersede {} --by '{}'`", paths::shell_word(from), other.label);
        return Err(Stop::refuse(format!("a supersession also retires {}", record.label), help));
    }
    if !relation::is_written(&start, record, verb, other) {
        let splice = relation::write(&start, record, verb, other).ok_or_else(|| no_place(record, verb, other))?;
        draft.edit(record, vec![splice])?;
    }
    draft.events.push(Event::Linked { from: RecordInfo::of(record), verb, to: RecordInfo::of(other) });
    follow(draft, &start)
}

/// `adrgate link RECORD applies-to PATH`: ties a record to a file, a folder or a glob.
pub fn apply_to(draft: &mut Draft, path: &str, files: &str) -> Outcome<()> {
    let start = Arc::clone(&draft.start);
    draft.concerned.push(path.to_owned());
    let record = start.require_record(path)?;
    let glob = Glob::new(files).map_err(Error::new)?;
    if files.is_empty() || !start.snapshot.files("").any(|(file, _)| glob.covers(file)) {
        let message = format!("{} is no file or folder of this repository", paths::display(files));
        return Err(Stop::refuse(message, "check the path; it is read from the current folder"));
    }
    // A bare word would not be read as a path.
    let written = if paths::is_path(files) { files.to_owned() } else { format!("./{files}") };
    let is_declared = |document: &Document| {
        let values = named_path::scope_spans(document);
        let mut named =
            values.iter().flat_map(|span| document.text[span.clone()].split([' ', '`', '"', '\'', '\n', '[', ']']));
        named.any(|word| word.trim_end_matches([',', '/']) == written)
    };
    if !is_declared(&record.document) {
        let policy = &start.log_of(record).policy;
        let is_meant =
            |result: &Document| is_declared(result) && result.statuses.len() == record.document.statuses.len();
        let ways = relation::ways_to_apply(&record.document, policy, &written).into_iter().map(|splice| vec![splice]);
        let Some(splices) = proof::first_proved(&record.document, policy, ways, is_meant) else {
            let help = "write it by hand; a path may hold no space, and the log's `keys` must allow `applies-to`";
            return Err(Stop::refuse(format!("{} has no place to say that it applies to {files}", record.label), help));
        };
        draft.edit(record, splices)?;
    }
    draft.events.push(Event::AppliesTo { record: RecordInfo::of(record), path: files.to_owned() });
    follow(draft, &start)
}

fn require_linkable(side: &Side, source: &Record, verb: Verb, target: &Record) -> Outcome<()> {
    if verb == Verb::Supersedes {
        let [old, new] = [target, source].map(|record| paths::shell_word(record.address()));
        let help = format!("run `adrgate supersede {old} --by {new}`");
        return Err(Stop::refuse(format!("a supersession also retires {}", target.label), help));
    }
    if source.at == target.at {
        return Err(Stop::refuse(format!("{} cannot be linked to itself", source.label), "name two records"));
    }
    if verb == Verb::Amends && source.state == Some(State::Rejected) {
        let help = format!("to say that it was about {}, link the two as `related`", target.label);
        return Err(Stop::refuse(format!("{} is rejected, so it amends nothing", source.label), help));
    }
    if verb == Verb::Amends { require_amendable(side, target) } else { Ok(()) }
}

pub(super) fn require_amendable(side: &Side, record: &Record) -> Outcome<()> {
    let Some(state) = record.state.filter(|state| state.is_retired()) else { return Ok(()) };
    let message = format!("{} is {state}, so there is nothing to amend", record.label);
    let help = match side.live_end(record) {
        Some(successor) => format!("amend its successor, {}, instead", successor.label),
        None => "make a new decision with `adrgate new`".to_owned(),
    };
    Err(Stop::refuse(message, help))
}

/// Has `record` state the relation, unless it does already. Returns whether it was edited, and gives `refusal` where
/// the record has no place for the relation.
fn write_end(draft: &mut Draft, record: &Record, verb: Verb, other: &Record, refusal: Stop) -> Outcome<bool> {
    let side = &draft.side()?;
    let (record, other) = (side.require_record(record.address())?, side.require_record(other.address())?);
    if relation::is_written(side, record, verb, other) {
        return Ok(false);
    }
    *draft = with_relation(draft, side, record, verb, other)?.ok_or(refusal)?;
    Ok(true)
}

fn no_place(record: &Record, verb: Verb, other: &Record) -> Stop {
    let verb = verb.name();
    Stop::refuse(
        format!("{} has no place to say `{verb} {}`", record.label, other.label),
        format!("write it by hand; if the log's `keys` leave out `{verb}`, add it there and run this again"),
    )
}

fn is_open_to_notes(side: &Side, record: &Record) -> bool {
    let policy = &side.log_of(record).policy;
    !policy.has_typed_relations() && policy.frozen != Some(Frozen::Strict)
}

/// Has the record at `path` say that it amends the one at `old`.
pub fn name_amended(draft: &mut Draft, path: &str, old: &str) -> Outcome<()> {
    let side = &draft.side()?;
    let record = side.require_record(path)?;
    let Some(old) = side.record_at(old) else { return Ok(()) };
    require_amendable(side, old)?;
    let refusal = Stop::refuse(
        format!("this log's records have no place to say that they amend {}", old.label),
        "leave out `--amends` and link to that record in the text, or add `amends` to the log's `keys`",
    );
    if write_end(draft, record, Verb::Amends, old, refusal)? { follow(draft, side) } else { Ok(()) }
}

/// Has the proposal at `path` say that it supersedes the record at `old`. `help` is for a log with no place to say so.
pub(super) fn name_predecessor(draft: &mut Draft, path: &str, old: &str, help: &str) -> Outcome<()> {
    let side = &draft.side()?;
    let record = side.require_record(path)?;
    let Some(old) = side.record_at(old) else { return Ok(()) };
    if let Some(state) = old.state.filter(|state| state.is_retired()) {
        let message = format!("{} is {state} already", old.label);
        return Err(Stop::refuse(message, "supersede the record that is in force instead"));
    }
    let message = format!("this log's records have no place to say that they supersede {}", old.label);
    if write_end(draft, record, Verb::Supersedes, old, Stop::refuse(message, help))? {
        follow(draft, side)?;
    }
    draft.events.push(Event::StaysInForce { record: RecordInfo::of(old), successor: RecordInfo::of(record) });
    Ok(())
}

/// Has each live record that the one at `path` amends point back to it.
pub fn note_in_older_records(draft: &mut Draft, path: &str) -> Outcome<()> {
    let start = Arc::clone(&draft.start);
    let Some(record) = start.record_at(path) else { return Ok(()) };
    for (relation, target) in start.relations(record) {
        let Some(old) = target.record().map(|at| &start.records[at]) else { continue };
        let is_amended = relation.verb == Verb::Amends && relation.basis != Basis::Inferred && old.at != record.at;
        if is_amended && !draft.concerned.iter().any(|it| it == old.address()) {
            draft.concerned.push(old.address().to_owned());
            note_amendment(draft, old.address(), path)?;
        }
    }
    Ok(())
}

fn note_amendment(draft: &mut Draft, old: &str, new: &str) -> Outcome<()> {
    let side = &draft.side()?;
    let (old, new) = (side.require_record(old)?, side.require_record(new)?);
    if old.is_retired() || relation::is_written(side, old, Verb::AmendedBy, new) {
        return Ok(());
    }
    // The note is a courtesy, so it is left out rather than hold up the acceptance.
    if is_open_to_notes(side, old)
        && let Ok(Some(mut edited)) = with_relation(draft, side, old, Verb::AmendedBy, new)
        && edited.introduced(side, &[])?.iter().all(|finding| finding.place.path != old.path)
    {
        *draft = edited;
        draft.events.push(Event::AmendmentNoted { record: RecordInfo::of(old) });
    } else {
        draft.events.push(Event::AmendmentNotNoted { record: RecordInfo::of(old) });
    }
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
    let (Some(now), Some(other)) = (after.record_at(record.address()), after.record_at(other.address())) else {
        return Ok(None);
    };
    let is_faithful = now.state == record.state && relation::is_written(&after, now, verb, other);
    Ok(is_faithful.then_some(edited))
}
