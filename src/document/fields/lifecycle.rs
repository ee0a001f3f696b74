//! Reads a status from all of its lines, with the successor that it names.

use super::label::label;
use super::{Carrier, MAX_HEADER_PASSAGES, Metadata};
use crate::base::{Span, words};
use crate::document::{Reading, Relation, State, Status, Target, Verb, opening_state, relation, status, vocabulary};
use crate::markup::passage::{Passage, Phrase, Role};

impl Metadata {
    pub(super) fn read_status<'p>(&mut self, values: &[Phrase<'p>], is_certain: bool, carrier: Carrier, extent: Span) {
        let is_field = |line: &Phrase| {
            label(*line).is_some_and(|(label, _)| {
                opening_state(label).is_none() && vocabulary::is_label(&words::fold(label.text()))
            })
        };
        let states_a_relation =
            |line: &Phrase| opening_state(*line).is_none() && relation::opening_verb(*line).is_some();
        let lines: Vec<Phrase> = values
            .iter()
            .flat_map(|value| value.lines())
            .filter(|line| !line.is_empty() && !is_field(line) && !states_a_relation(line))
            .take(MAX_HEADER_PASSAGES)
            .collect();
        let mut found: Vec<Relation> = Vec::new();
        for (at, value) in values.iter().filter(|value| !value.is_empty()).enumerate() {
            let is_instruction = status::read_state(value.first_line()).0 == Reading::Template;
            if !is_instruction {
                found.extend(relation::read_clauses(*value, at == 0, carrier));
            }
        }
        if let Some(line) = status::deciding_line(&lines) {
            let mut status = Status::read(line, carrier, extent.clone());
            // The clause "Superseded by …" that opens a line, perhaps after a date or "Update:".
            let successor_in = |line: &Phrase<'p>| {
                let start = line
                    .text()
                    .find(": ")
                    .filter(|at| *at < 25 && opening_state(*line).is_none())
                    .map_or(0, |at| at + 2);
                let clause = if opening_state(*line).is_some() && relation::opening_verb(*line).is_none() {
                    line.skip_while(|c| !c.is_alphabetic())
                } else {
                    line.skip(start)
                };
                found
                    .iter()
                    .any(|relation| relation.verb == Verb::SupersededBy && relation.extent.start == clause.span().start)
                    .then_some(clause)
            };
            let override_line = match status.reading {
                // adr-tools adds the line and leaves the old state above it.
                Reading::State(State::Accepted | State::Proposed)
                    if lines.iter().any(|line| matches!(opening_state(*line), Some((State::Accepted, _)))) =>
                {
                    lines.iter().skip(1).find_map(successor_in)
                }
                // An instruction that was left in place may still have been followed.
                Reading::Template => lines.iter().copied().find(|later| {
                    !later.passage.quoted
                        && line.passage.quoted
                        && matches!(status::read_state(*later).0, Reading::State(_))
                }),
                _ => None,
            };
            if let Some(line) = override_line {
                status = Status::read(line, carrier, extent.clone());
            }
            if status.reading == Reading::State(State::Superseded)
                && !found.iter().any(|relation| relation.verb == Verb::SupersededBy && relation.target != Target::Other)
            {
                // "Superseded; see ADR-0012" names a successor without the verb.
                let named = values.iter().find_map(|value| relation::mention(*value));
                let unclaimed = named.filter(|(_, written)| {
                    !found.iter().any(|relation| relation.span == written.span() && relation.verb != Verb::AmendedBy)
                });
                found.extend(
                    unclaimed
                        .into_iter()
                        .flat_map(|(_, written)| relation::read(Verb::SupersededBy, written, Some(carrier), &extent)),
                );
            }
            if is_certain || matches!(status.reading, Reading::State(_)) {
                self.statuses.push(status);
            }
        }
        self.add_relations(found);
    }

    /// "Superseded by" in the opening prose names the successor of a superseded record, and alone is a status.
    pub(super) fn find_successor(&mut self, opening_prose: &[&Passage]) {
        let is_named = self
            .relations
            .iter()
            .any(|relation| relation.verb == Verb::SupersededBy && relation.target != Target::Other);
        let is_superseded = self.statuses.iter().any(|status| status.reading == Reading::State(State::Superseded));
        if is_named || !(is_superseded || self.statuses.is_empty()) {
            return;
        }
        for passage in opening_prose.iter().filter(|passage| passage.role != Role::Heading) {
            let whole = passage.whole();
            let opens = opening_state(whole.first_line()).is_some_and(|(state, _)| state == State::Superseded);
            let verb_at = || {
                whole.text().to_ascii_lowercase().match_indices(['s', 'r']).map(|(at, _)| at).find(|&at| {
                    opening_state(whole.skip(at).first_line()).is_some_and(|(state, _)| state == State::Superseded)
                })
            };
            let Some(start) =
                opens.then_some(0).or_else(|| (is_superseded && whole.text().len() < 2000).then(verb_at).flatten())
            else {
                continue;
            };
            let Some((target, written)) = relation::mention(whole.skip(start)) else { continue };
            if !is_superseded {
                if !matches!(relation::opening_verb(whole), Some((Verb::SupersededBy, _))) {
                    continue;
                }
                self.statuses.push(Status::read(whole.first_line(), Carrier::Plain, passage.span.clone()));
            }
            let (text, span) = (written.text().to_owned(), written.span());
            self.relations.push(Relation {
                verb: Verb::SupersededBy,
                target,
                text,
                span,
                carrier: None,
                extent: passage.span.clone(),
            });
            return;
        }
    }
}
