//! Picks the state that holds from a status that names several: a menu, a list or a history.

use super::{StatusKind, opening_state};
use crate::base::words;
use crate::document::date;
use crate::document::vocabulary::State;
use crate::document::vocabulary::prose::{NOTE_WORDS, TICKS, is_one_of};
use crate::markup::passage::{Phrase, Role};

/// Between the options of a menu, this always means "or". A slash or a comma may not.
const OR: char = '|';
const OPTION_SEPARATORS: [char; 3] = [OR, '/', ','];

/// A longer entry of a history is a remark, unless it opens with a known state.
const MAX_STATE_WORDS: usize = 2;

/// `Proposed | Accepted | Rejected` gives its one bold choice, and without one is template text.
pub fn read_menu(line: Phrase) -> Option<(StatusKind, Phrase)> {
    if !line.text().contains(OPTION_SEPARATORS) {
        return None;
    }
    let options: Vec<(State, Phrase)> = line.split(&OPTION_SEPARATORS).filter_map(bare_state).collect();
    let distinct = State::ALL.iter().filter(|state| options.iter().any(|(option, _)| option == *state)).count();
    let is_bracketed = line.text().starts_with(['{', '[', '<']);
    let needed = match line.text().contains(OR) {
        true if is_bracketed => 1,
        true => 2,
        false => 3,
    };
    if distinct < needed {
        return None;
    }
    let mut chosen = options.into_iter().filter(|(_, word)| word.is_bold());
    match (chosen.next(), chosen.next()) {
        (Some((state, word)), None) => Some((StatusKind::State(state), word)),
        _ => Some((StatusKind::Template, line)),
    }
}

/// The state of an option that says nothing else.
fn bare_state(option: Phrase) -> Option<(State, Phrase)> {
    let (state, word) = opening_state(option)?;
    let rest = Phrase { start: word.end, ..option };
    (!rest.text().contains(char::is_alphanumeric)).then_some((state, word))
}

/// What follows the last arrow of `Proposed → Accepted`, but not of `Accepted (v1 -> deprecated)`.
pub fn last_step(line: Phrase) -> Option<Phrase> {
    let text = line.text();
    let (earlier, last) = text.rsplit_once(['→', '⇒']).or_else(|| text.rsplit_once("->"))?;
    words::split(earlier).all(is_state_or_number).then(|| line.skip(text.len() - last.len()))
}

fn is_state_or_number(word: &str) -> bool {
    let word = word.to_lowercase();
    word.starts_with(char::is_numeric) || State::spelled(&word).is_some()
}

/// What follows the tick in `☐ Proposed ☑ Accepted`.
pub fn ticked(line: Phrase) -> Option<Phrase> {
    TICKS.iter().find_map(|tick| Some(line.skip(line.text().find(tick)? + tick.len())))
}

/// Picks the line of a status that gives the state, from its lines in order.
pub fn deciding_line<'a>(lines: &[Phrase<'a>]) -> Option<Phrase<'a>> {
    let first = *lines.first()?;
    if lines.len() == 1 {
        return Some(first);
    }
    let chosen = match first.passage.role {
        Role::Item { checked: Some(_), .. } => last_ticked_item(lines),
        _ => bold_item(lines).or_else(|| latest_entry(lines)),
    };
    Some(chosen.unwrap_or(first))
}

/// In a checklist of states, each is ticked as the record reaches it.
fn last_ticked_item<'a>(lines: &[Phrase<'a>]) -> Option<Phrase<'a>> {
    lines.iter().copied().rfind(|line| {
        matches!(line.passage.role, Role::Item { checked: Some(true), .. }) && opening_state(*line).is_some()
    })
}

/// In a list of states the bold one is the choice, unless the list is bold from its start.
fn bold_item<'a>(lines: &[Phrase<'a>]) -> Option<Phrase<'a>> {
    if lines.first()?.is_bold() {
        return None;
    }
    let mut listed =
        lines.iter().copied().take_while(|line| line.passage.list_depth() > 0 && opening_state(*line).is_some());
    listed.find(|line| line.is_bold())
}

/// A history of lines like `Accepted 2024-02-01`, in either order, ends at its latest entry.
fn latest_entry<'a>(lines: &[Phrase<'a>]) -> Option<Phrase<'a>> {
    let entries = lines.iter().copied().take_while(|line| entry_date(*line).is_some());
    entries.max_by_key(|line| entry_date(*line))
}

fn entry_date<'a>(line: Phrase<'a>) -> Option<&'a str> {
    let date = date::find_iso(line.text())?;
    (opening_state(line).is_some() || may_be_unknown_state(line)).then_some(date)
}

/// Tells `2024-03-01 on hold` from a note such as `2024-03-01 updated` or `2024-03-01 fixed the diagram`.
fn may_be_unknown_state(entry: Phrase) -> bool {
    let said: Vec<&str> = words::without_numbers(entry.text()).take(MAX_STATE_WORDS + 1).collect();
    // A second line `Ann 2024-03-01` signs the first.
    let stands_apart = entry.text().starts_with(char::is_numeric) || entry.start == entry.passage.whole().start;
    stands_apart
        && (1..=MAX_STATE_WORDS).contains(&said.len())
        && !said.iter().any(|word| is_one_of(word, NOTE_WORDS))
        && entry.runs().all(|(run, _)| run.link.is_none())
}
