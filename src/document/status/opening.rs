//! Reads the state that a line opens with.

use crate::base::text::head;
use crate::document::vocabulary::State;
use crate::document::vocabulary::prose::{
    self, AGENT_AFTER, AGENT_BEFORE, ONLY, PART_NAMES, PARTIAL_ADVERBS, PARTIAL_ENDINGS, PARTIAL_TAILS,
    PARTICIPLE_ENDING, REPLACED_AFTER_AGENT,
};
use crate::document::{date, relation};
use crate::markup::passage::Phrase;

/// How long the name of a part may be, in `Section 3 on retries superseded by ADR-2`.
const MAX_PART_BYTES: usize = 40;

/// How much may stand on either side of the successor, in `已被 ADR-5 部分取代`.
const MAX_AGENT_BYTES: usize = 24;

/// The state that a line opens with, and the words that give it. What is replaced only in part is still accepted.
pub fn opening_state(line: Phrase) -> Option<(State, Phrase)> {
    let line = skip_ornament(line);
    let Some((state, word)) = state_word(line) else {
        return partly_replaced(line).map(|words| (State::Accepted, words)).or_else(|| replaced_after_agent(line));
    };
    if state.is_retired()
        && let Some(words) = narrowed(line, word)
    {
        return Some((State::Accepted, words));
    }
    Some((state, word))
}

/// The spelling of a state at the very start of `phrase`.
pub fn state_word(phrase: Phrase) -> Option<(State, Phrase)> {
    State::opening(phrase.text()).map(|(state, length)| (state, phrase.take(length)))
}

/// Passes over emoji, bullets and a leading date.
pub fn skip_ornament(line: Phrase) -> Phrase {
    let mut rest = line.skip_while(|c| !c.is_alphanumeric() && c != ':' && c != '§');
    // An emoji by its short code, as in `:white_check_mark:`.
    if let Some((code, _)) = rest.text().strip_prefix(':').and_then(|code| code.split_once(':'))
        && !code.contains(' ')
    {
        rest = rest.skip(code.len() + 2);
    }
    // Unicode counts the emoji `ℹ` as a letter.
    rest = rest.skip_while(|c| (!c.is_alphanumeric() && c != '§') || c == 'ℹ');
    match date::find_iso(head(rest.text(), date::ISO_LENGTH)) {
        Some(date) => rest.skip(date.len()).skip_while(|c| !c.is_alphanumeric()),
        None => rest,
    }
}

/// `line` from its start through `last`.
fn through<'a>(line: Phrase<'a>, last: Phrase) -> Phrase<'a> {
    Phrase { end: last.end, ..line }
}

/// The words of `line` that limit its opening `word` to a part: `Superseded in part`, or the whole line if they end it.
fn narrowed<'a>(line: Phrase<'a>, word: Phrase) -> Option<Phrase<'a>> {
    let tail = Phrase { start: word.end, ..line }.skip_while(|c| " -(,".contains(c));
    if let Some(length) = prose::match_any(tail.text(), PARTIAL_TAILS) {
        return Some(through(line, tail.take(length)));
    }
    ends_in_part(tail.text()).then_some(line)
}

/// `by ADR-2 in part`, `by ADR-2 (in part)` or `by ADR-2 (§3 only)`.
fn ends_in_part(tail: &str) -> bool {
    let tail = tail.trim_end_matches('.');
    match tail.strip_suffix(')').and_then(|tail| tail.rsplit_once('(')) {
        Some((_, aside)) if aside.starts_with('§') => prose::ends_with_any(aside, ONLY),
        Some((_, aside)) => PARTIAL_TAILS.contains(&aside),
        None => prose::ends_with_any(tail, PARTIAL_ENDINGS),
    }
}

/// In a line that opens with no state, the words that say a part of the record was replaced.
fn partly_replaced(line: Phrase) -> Option<Phrase> {
    let is_gap = |c: char| c.is_whitespace() || c == '-';
    let second = line.skip_while(|c| !is_gap(c)).skip_while(is_gap);
    let first = Phrase { end: second.start, ..line };
    let opens_in_part = line.text().starts_with('§') || prose::match_any(line.text(), PARTIAL_ADVERBS).is_some();

    // "Partly superseded"
    if opens_in_part
        && let Some((state, word)) = state_word(second)
        && state != State::Proposed
    {
        return Some(through(line, word));
    }
    // "Revised in part"
    if first.text().strip_suffix(['-', ' ']).is_some_and(|word| word.ends_with(PARTICIPLE_ENDING)) {
        return narrowed(line, first);
    }
    // "Section 3 superseded by ADR-2"
    let opens_with_part =
        second.text().starts_with(char::is_numeric) && prose::match_any(line.text(), PART_NAMES).is_some();
    if !opens_in_part && !opens_with_part {
        return None;
    }
    let superseded = State::Superseded.name();
    let at = prose::find_after_space(line.text(), superseded).filter(|at| *at <= MAX_PART_BYTES)?;
    Some(line.take(at + superseded.len()))
}

/// Many languages name the successor first and the state last: `已被 ADR-5 取代`, `Durch ADR-5 ersetzt`.
fn replaced_after_agent(line: Phrase) -> Option<(State, Phrase)> {
    // Most lines are English prose, which is not worth a search.
    if line.text().is_ascii() && prose::match_any(line.text(), AGENT_BEFORE).is_none() && !line.text().contains(" ile ")
    {
        return None;
    }
    let successor = relation::mention(line)?.written;
    let before = line.text().get(..successor.start - line.start).filter(|text| text.len() <= MAX_AGENT_BYTES)?;
    let before = before.trim().to_lowercase();
    let after = Phrase { start: successor.end.min(line.end), ..line }.trim();
    let is_agent = AGENT_BEFORE.iter().any(|mark| before.ends_with(mark))
        || (before.is_empty() && AGENT_AFTER.iter().any(|mark| after.text().starts_with(mark)));
    if !is_agent {
        return None;
    }
    let starts = after.text().char_indices().map(|(at, _)| at).take_while(|at| *at <= MAX_AGENT_BYTES);
    let word = starts.map(|at| after.skip(at)).find_map(replaced_word)?;
    let gap = &after.text()[..word.start - after.start];
    let is_in_part = relation::says_in_part(&before) || relation::says_in_part(gap);
    Some((if is_in_part { State::Accepted } else { State::Superseded }, through(line, word)))
}

fn replaced_word(phrase: Phrase) -> Option<Phrase> {
    match state_word(phrase) {
        Some((State::Superseded, word)) => Some(word),
        _ => prose::match_any(phrase.text(), REPLACED_AFTER_AGENT).map(|length| phrase.take(length)),
    }
}
