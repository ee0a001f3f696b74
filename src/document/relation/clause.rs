//! Finds the clauses that open with a verb, as in `Accepted; supersedes ADR-3`.

use super::Relation;
use crate::base::text::head;
use crate::base::words;
use crate::document::vocabulary::prose::{AND, BY, SUPERSEDED_ON};
use crate::document::vocabulary::{Basis, Verb, match_phrase};
use crate::markup::FieldForm;
use crate::markup::passage::Phrase;

/// What a clause may follow.
const STOPS: &[&str] = &["; ", ". ", ": "];
/// The line that gives the state is terse, so lighter marks part its clauses: `Accepted (supersedes ADR-3)`.
const STATUS_LINE_STOPS: &[&str] = &["; ", ". ", ", ", "(", "— ", "– ", "- ", "| "];
const MAX_CLAUSES_IN_A_LINE: usize = 20;
const MAX_DATE_BYTES: usize = 30;
/// As in `Accepted on 1 May 2024.`
const MAX_STATE_WORDS: usize = 3;

/// The verb that `phrase` opens with, and what follows it.
pub fn opening_verb(phrase: Phrase) -> Option<(Verb, Phrase)> {
    let phrase = phrase.skip_while(|c| !c.is_alphanumeric());
    if let Some(value) = after_dated_verb(phrase) {
        return Some((Verb::SupersededBy, value));
    }
    Verb::opening(phrase.text()).map(|(verb, length)| (verb, phrase.skip(length)))
}

/// What follows `Superseded on 2024-05-01 by`.
fn after_dated_verb(phrase: Phrase) -> Option<Phrase> {
    let rest = phrase.skip(match_phrase(phrase.text(), SUPERSEDED_ON)?);
    let date = head(rest.text(), MAX_DATE_BYTES);
    let mut found = date.match_indices(BY).map(|(at, _)| at..at + BY.len());
    let by = found.find(|by| date[..by.start].ends_with(' ') && date[by.end..].starts_with(' '))?;
    Some(rest.skip(by.end))
}

/// The relations in the clauses of a status. `opens_status` tells that `text` starts with the state's own line.
pub fn read_clauses(text: Phrase, opens_status: bool, form: FieldForm) -> Vec<Relation> {
    let mut found = Vec::new();
    let mut previous = "";
    for line in text.lines() {
        // Most statuses are one word.
        if previous.is_empty() && line.end == text.end && !line.text().contains([' ', '-', '_']) {
            break;
        }
        let is_status_line = opens_status && previous.is_empty();
        for start in clause_starts(line.text(), previous, is_status_line) {
            // A clause may wrap, so it runs to the end of the text.
            let clause = Phrase { start: line.start + start, ..text };
            // A verb inside a link's label belongs to the title of that record.
            let is_own_words = clause.run().is_some_and(|run| run.link.is_none() || start == 0);
            if is_own_words && let Some((verb, value)) = opening_verb(clause) {
                // A later sentence of prose is not the status speaking.
                let before = Phrase { end: clause.start, ..text };
                let follows_prose = start > 0 && is_prose(before, &found);
                for relation in super::read(verb, value, form, &line.skip(start).span()) {
                    found.push(if follows_prose { Relation { basis: Basis::Inferred, ..relation } } else { relation });
                }
            }
        }
        previous = line.text();
    }
    found
}

/// Whether the line that ends with `before` has a whole sentence that is neither a state nor relations.
fn is_prose(before: Phrase, found: &[Relation]) -> bool {
    let Some(line) = before.lines().last().filter(|line| line.text().ends_with('.')) else { return false };
    let mut on_line = found.iter().filter(|relation| relation.span.start >= line.span().start).peekable();
    match on_line.peek() {
        Some(_) => on_line.any(Relation::is_inferred),
        None => words::without_numbers(line.text()).count() > MAX_STATE_WORDS,
    }
}

/// The offsets in `line` where a clause may start, in order.
fn clause_starts(line: &str, previous: &str, is_status_line: bool) -> Vec<usize> {
    let mut starts = Vec::new();
    if starts_anew(line, previous) {
        starts.push(0);
    }
    for stop in if is_status_line { STATUS_LINE_STOPS } else { STOPS } {
        starts.extend(line.match_indices(stop).map(|(at, _)| at + stop.len()));
    }
    if is_status_line {
        let after_and = line.match_indices(AND).map(|(at, _)| at + AND.len());
        starts.extend(after_and.filter(|&end| line[end..].starts_with(' ')).map(|end| end + 1));
    }
    starts.sort_unstable();
    starts.truncate(MAX_CLAUSES_IN_A_LINE);
    starts
}

/// Whether `line` starts a clause. The second of `The old way was⏎superseded by ADR-2` merely wraps onto a verb.
fn starts_anew(line: &str, previous: &str) -> bool {
    previous.ends_with(['.', ';', ':', ')'])
        || !previous.contains(' ')
        || line.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(char::is_uppercase)
}
