//! Reads a status from all of its lines, with the successor that it names.

use super::label::Labelled;
use super::{HeaderReader, MAX_HEADER_PASSAGES, is_status_label, lists};
use crate::base::{Span, words};
use crate::document::relation::{self, WrittenTarget};
use crate::document::vocabulary::{self, Basis, Label};
use crate::document::{Relation, State, Status, StatusKind, Verb, opening_state, status};
use crate::markup::passage::{Passage, Phrase};
use crate::markup::{FieldForm, NativeField};

/// How long a lead-in such as `Update 2024-05-01: ` may be.
const MAX_LEAD_IN_BYTES: usize = 25;
/// A longer paragraph is not searched for a successor.
const MAX_PROSE_BYTES: usize = 2000;

impl HeaderReader {
    /// Reads the `values` of the field whose folded label is `key`.
    pub(super) fn read_status(&mut self, key: &str, values: &[Phrase], form: FieldForm, extent: Span) {
        let (own, listed) = lists::split(values, form);
        let values = own.as_slice();
        let mut relations = relations_in(values, form);
        relations.extend(listed);
        self.narrow_by_links(&mut relations);
        let all_lines = values.iter().flat_map(|value| value.lines());
        let lines: Vec<Phrase> = all_lines.filter(|line| may_give_state(*line)).take(MAX_HEADER_PASSAGES).collect();
        if let Some(line) = status::deciding_line(&lines) {
            let mut status = self.stated_status(line, form, &extent);
            let overriding = match status.kind {
                StatusKind::State(State::Accepted | State::Proposed) => added_successor(&lines, &relations),
                StatusKind::Template if line.passage.quoted => answer_to_instruction(&lines),
                _ => None,
            };
            if let Some(line) = overriding {
                status = self.stated_status(line, form, &extent);
            } else if status.kind == StatusKind::State(State::Accepted)
                && let Some(word) = superseded_in_next_sentence(line, &relations)
            {
                (status.kind, status.basis) = (StatusKind::State(State::Superseded), Basis::Inferred);
                (status.word, status.word_span, status.is_mixed) = (word.text().to_owned(), word.span(), true);
                // The sentence may be about a record that the one before it names.
                if names_record_before(word.span().start, &lines, &relations) {
                    for relation in relations.iter_mut().filter(|relation| relation.verb == Verb::SupersededBy) {
                        relation.basis = Basis::Inferred;
                    }
                }
            }
            status.is_mixed |= status.kind == StatusKind::State(State::Superseded) && is_only_amended(&relations);
            if status.kind == StatusKind::State(State::Superseded)
                && let Some(successor) = mentioned_successor(values, &relations)
            {
                let named = relation::read(Verb::SupersededBy, successor.written, form, &extent);
                relations.extend(named.into_iter().map(|relation| Relation { basis: Basis::Inferred, ..relation }));
            }
            // `State: California` is no status.
            if Label::Status.matches(key) || matches!(status.kind, StatusKind::State(_)) {
                self.statuses.push(status);
            }
        }
        self.add_relations(relations);
    }

    /// A site component that stands for the status. Its attribute may have any name, so the value has to tell.
    pub(super) fn read_attribute(&mut self, attribute: &NativeField, form: FieldForm) {
        let extent = attribute.label_span.clone();
        let status = self.stated_status(attribute.value.whole(), form, &extent);
        let is_state = matches!(status.kind, StatusKind::State(_)) && status.word == status.text;
        let is_known = self.statuses.last().is_some_and(|last| last.extent == extent);
        if !status.text.is_empty() && !is_known && (is_state || is_status_label(&words::fold(&attribute.label))) {
            self.statuses.push(Status { is_attribute: true, ..status });
        }
    }

    /// The status on `line`, by the team's own words first.
    fn stated_status(&self, line: Phrase, form: FieldForm, extent: &Span) -> Status {
        let mut status = Status::read(line, Basis::Stated, form, extent.clone());
        let opening = line.skip_while(|c| !c.is_alphanumeric());
        if let Some((state, length)) = self.dialect.opening_state(opening.text())
            && status.kind != StatusKind::Template
            && status.kind != StatusKind::State(state)
        {
            let word = opening.take(length);
            status.kind = StatusKind::State(state);
            status.is_mixed = status::is_mixed(line, status.kind, word);
            (status.word, status.word_span) = (word.text().to_owned(), word.span());
        }
        status
    }

    /// Whether it is superseded, and no field says by what.
    pub(super) fn lacks_successor(&self) -> bool {
        self.statuses.iter().any(|status| status.kind == StatusKind::State(State::Superseded))
            && !self.relations.iter().any(Relation::names_successor)
    }

    /// Looks in the opening prose for what the fields leave out of a supersession.
    pub(super) fn infer_supersession(&mut self, opening_prose: &[&Passage]) {
        let is_superseded = self.lacks_successor();
        if !is_superseded && (!self.statuses.is_empty() || self.relations.iter().any(Relation::names_successor)) {
            return;
        }
        for passage in opening_prose {
            let text = passage.whole();
            let found = if is_superseded { successor_in_prose(text) } else { successor_in_notice(text) };
            let Some(successor) = found else { continue };
            let (basis, form) = (Basis::Inferred, FieldForm::Plain);
            if !is_superseded {
                self.statuses.push(Status::read(text.first_line(), basis, form, passage.span.clone()));
            }
            self.relations.push(Relation::new(Verb::SupersededBy, successor, basis, form, &passage.span));
            return;
        }
    }
}

/// The relations in a status, except for the examples in a template's text.
fn relations_in(values: &[Phrase], form: FieldForm) -> Vec<Relation> {
    let mut relations = Vec::new();
    for (at, value) in values.iter().filter(|value| !value.is_empty()).enumerate() {
        // Most statuses are one word, which can name no record.
        if value.text().bytes().all(|byte| byte.is_ascii_alphabetic()) && value.link().is_none() {
            continue;
        }
        let (kind, _) = status::read_state(value.first_line());
        if kind != StatusKind::Template {
            relations.extend(relation::read_clauses(*value, at == 0, form));
        }
    }
    relations
}

/// Whether a line may give the state. A Status section may also hold `Date: 2024-05-01` or `Supersedes ADR-1`.
fn may_give_state(line: Phrase) -> bool {
    if State::named(line.text()).is_some() {
        return true;
    }
    let is_other_field = Labelled::read(line)
        .is_some_and(|field| opening_state(field.label).is_none() && vocabulary::is_label(&field.key()));
    if line.is_empty() || is_other_field {
        return false;
    }
    opening_state(line).is_some() || relation::opening_verb(line).is_none()
}

fn opens_with(line: Phrase, state: State) -> bool {
    opening_state(line).is_some_and(|(found, _)| found == state)
}

/// A later line `Superseded by ADR-2`. adr-tools adds one, and leaves `Accepted` above it.
/// After a lead-in, it counts only where all the relations parse.
fn added_successor<'a>(lines: &[Phrase<'a>], relations: &[Relation]) -> Option<Phrase<'a>> {
    if lines.len() < 2 || !lines.iter().any(|line| opens_with(*line, State::Accepted)) {
        return None;
    }
    lines[1..].iter().map(|line| skip_lead_in(*line)).find(|clause| {
        let start = clause.span().start;
        let opens_its_line = || lines.iter().any(|line| line.span().start == start);
        relations.iter().any(|relation| relation.verb == Verb::SupersededBy && relation.extent.start == start)
            && (opens_its_line() || !relations.iter().any(Relation::is_inferred))
    })
}

/// The word that retires a record in `Implemented. Superseded by ADR-2.`
fn superseded_in_next_sentence<'a>(line: Phrase<'a>, relations: &[Relation]) -> Option<Phrase<'a>> {
    let next = line.skip(line.text().find(". ")? + 2);
    let (State::Superseded, word) = opening_state(next)? else { return None };
    let start = next.span().start;
    relations.iter().any(|relation| relation.names_successor() && relation.extent.start == start).then_some(word)
}

/// Whether a relation's target or a link ends before the offset `at`.
fn names_record_before(at: usize, lines: &[Phrase], relations: &[Relation]) -> bool {
    relations.iter().any(|relation| relation.span.end < at)
        || lines.iter().flat_map(|line| line.runs()).any(|(run, _)| run.link.is_some() && run.source.end < at)
}

/// Whether each successor replaces only a part.
fn is_only_amended(relations: &[Relation]) -> bool {
    relations.iter().any(|relation| relation.verb == Verb::AmendedBy)
        && !relations.iter().any(Relation::names_successor)
}

/// Passes over `2024-05-01: ` or `Update: `.
fn skip_lead_in(line: Phrase) -> Phrase {
    if opening_state(line).is_none() {
        let colon = line.text().find(": ").filter(|at| *at < MAX_LEAD_IN_BYTES);
        return colon.map_or(line, |at| line.skip(at + 2));
    }
    if relation::opening_verb(line).is_some() {
        return line;
    }
    line.skip_while(|c| !c.is_alphabetic())
}

/// A quoted instruction that was left in place may still have been followed, on a line of its own.
fn answer_to_instruction<'a>(lines: &[Phrase<'a>]) -> Option<Phrase<'a>> {
    let gives_state = |line: Phrase| matches!(status::read_state(line), (StatusKind::State(_), _));
    lines.iter().copied().find(|line| !line.passage.quoted && gives_state(*line))
}

/// `Superseded; see ADR-0012` names a successor without the verb.
fn mentioned_successor<'a>(values: &[Phrase<'a>], relations: &[Relation]) -> Option<WrittenTarget<'a>> {
    if relations.iter().any(Relation::names_successor) {
        return None;
    }
    // In `Superseded. Depends on ADR-3` the record has another role already.
    let others = relations.iter().filter(|relation| relation.verb != Verb::AmendedBy);
    let taken: foldhash::HashSet<Span> = others.map(|relation| relation.span.clone()).collect();
    let mut mentioned = values.iter().filter_map(|value| relation::mention(*value));
    mentioned.find(|reference| !taken.contains(&reference.written.span()))
}

/// `This was replaced by ADR-9`, in a record that is known to be superseded.
fn successor_in_prose(text: Phrase) -> Option<WrittenTarget> {
    if opens_with(text.first_line(), State::Superseded) {
        return relation::mention(text);
    }
    if text.text().len() >= MAX_PROSE_BYTES {
        return None;
    }
    // The initials of "superseded" and "replaced".
    let mut rests = text.text().match_indices(['s', 'S', 'r', 'R']).map(|(at, _)| text.skip(at));
    relation::mention(rests.find(|rest| opens_with(rest.first_line(), State::Superseded))?)
}

/// A paragraph that opens with `Superseded by ADR-9`, which is enough even in a record with no status.
fn successor_in_notice(text: Phrase) -> Option<WrittenTarget> {
    let is_notice = opens_with(text.first_line(), State::Superseded)
        && matches!(relation::opening_verb(text), Some((Verb::SupersededBy, _)));
    if is_notice { relation::mention(text) } else { None }
}
