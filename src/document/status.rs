//! Reads the state that a status gives.

use super::vocabulary::{PART_NAMES, State, Verb, match_phrase};
use super::{Carrier, date, relation};
use crate::base::{Span, words};
use crate::markup::passage::{Phrase, Role};

#[derive(Debug, Clone)]
pub struct Status {
    pub reading: Reading,
    /// The status's line, without markup.
    pub text: String,
    pub span: Span,
    /// The word that decided the reading, and its place.
    pub word: String,
    pub word_span: Span,
    pub carrier: Carrier,
    pub is_bulleted: bool,
    /// See [`is_mixed`].
    pub is_mixed: bool,
    /// The field or the whole section that holds it.
    pub extent: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    State(State),
    /// A menu with no choice made, a prompt, or an instruction.
    Template,
    Unknown,
}

const PARTIAL_ADVERBS: [&str; 7] =
    ["partly", "partially", "mostly", "largely", "parcialmente", "partiellement", "teilweise"];
const PARTIAL_TAILS: [&str; 5] = ["in part", "partly", "partially", "partial", "in parts"];

/// The reading of one line, and the word that decided it.
pub fn read_state(line: Phrase) -> (Reading, Phrase) {
    // Most statuses are one word.
    if let Some((state, word)) = state_word(line).filter(|(_, word)| word.end == line.end) {
        return (Reading::State(state), word);
    }
    if let Some(menu) = read_menu(line) {
        return menu;
    }
    let steps = line.text().rsplit_once(['→', '⇒']).or_else(|| line.text().rsplit_once("->"));
    let is_a_path = |(earlier, _): &(&str, &str)| {
        words::split(earlier).all(|word| {
            word.starts_with(char::is_numeric)
                || State::ALL.iter().any(|state| state.spellings().contains(&word.to_lowercase().as_str()))
        })
    };
    let ticked = || ["[x]", "[X]", "☑", "☒"].iter().find_map(|tick| line.text().split_once(tick));
    let latest = steps
        .filter(is_a_path)
        .or_else(ticked)
        .and_then(|(_, last)| opening_state(line.skip(line.text().len() - last.len())));
    if let Some((state, word)) = latest.or_else(|| opening_state(line)) {
        return (Reading::State(state), word);
    }
    let opening = skip_ornament(line);
    let word =
        opening.take(opening.text().find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(opening.text().len()));
    let is_prompt = line.text().starts_with(['{', '<', '[', '$'])
        && ["status", "state"].iter().any(|label| words::fold(line.text()).contains(label));
    let mentioned = State::ALL
        .iter()
        .filter(|state| words::split(line.passage.text.as_str()).any(|word| word.eq_ignore_ascii_case(state.name())));
    match is_prompt || word.text() == "STATUS" || line.passage.quoted && mentioned.count() >= 3 {
        true => (Reading::Template, line),
        false => (Reading::Unknown, if word.is_empty() { line } else { word }),
    }
}

/// Whether a line can fairly be called either accepted or superseded, as `Accepted (superseded by 5)` and
/// `Superseded by 5 for mobile only` can. `reading` and `word` are what [`read_state`] gave for it.
pub fn is_mixed(line: Phrase, reading: Reading, word: Phrase) -> bool {
    let remark = Phrase { start: word.end.min(line.end), ..line }.text();
    let names_superseded =
        |word: &str| ["superseded", "superceded"].iter().any(|known| known.eq_ignore_ascii_case(word));
    match reading {
        _ if remark.is_empty() => false,
        Reading::State(State::Accepted) => {
            words::split(remark).filter(|word| !word.starts_with(char::is_numeric)).take(3).any(names_superseded)
                && !relation::is_partial(remark)
                && !relation::says_in_part(remark)
        }
        Reading::State(State::Superseded) => relation::opening_verb(line).is_some_and(|(verb, value)| {
            relation::read(verb, value, None, &line.span()).iter().any(|relation| relation.verb == Verb::AmendedBy)
        }),
        _ => false,
    }
}

/// Passes over emoji, bullets and a leading date.
fn skip_ornament(line: Phrase) -> Phrase {
    let mut rest = line.skip_while(|c| !c.is_alphanumeric() && c != ':' && c != '§');
    // An emoji by its short code, as in `:white_check_mark:`.
    if let Some((code, _)) =
        rest.text().strip_prefix(':').and_then(|code| code.split_once(':')).filter(|(code, _)| !code.contains(' '))
    {
        rest = rest.skip(code.len() + 2);
    }
    rest = rest.skip_while(|c| !c.is_alphanumeric() && c != '§' || c == 'ℹ');
    match date::find_iso(&rest.text()[..rest.text().floor_char_boundary(10)]) {
        Some(date) => rest.skip(date.len()).skip_while(|c| !c.is_alphanumeric()),
        None => rest,
    }
}

fn state_word(phrase: Phrase) -> Option<(State, Phrase)> {
    State::opening(phrase.text()).map(|(state, length)| (state, phrase.take(length)))
}

/// The state that a line opens with. What is replaced only in part is still accepted.
pub fn opening_state(line: Phrase) -> Option<(State, Phrase)> {
    let opening = skip_ornament(line);
    let through = |last: Phrase| opening.take(last.end - opening.start);
    let in_part = |word: Phrase| {
        let tail = opening.skip(word.end - opening.start).skip_while(|c| " -(,".contains(c));
        let directly = PARTIAL_TAILS
            .iter()
            .find_map(|phrase| match_phrase(tail.text(), phrase))
            .map(|length| through(tail.take(length)));
        // "Superseded by ADR-2 in part", "… (in part)" or "… (§3 only)"
        let aside = || {
            let tail = tail.text().trim_end_matches('.');
            let is_part = match tail.strip_suffix(')').and_then(|tail| tail.rsplit_once('(')) {
                Some((_, aside)) => {
                    PARTIAL_TAILS.contains(&aside) || aside.starts_with('§') && aside.ends_with(" only")
                }
                None => tail.ends_with(" in part"),
            };
            is_part.then_some(opening)
        };
        directly.or_else(aside)
    };
    if let Some((state, word)) = state_word(opening) {
        return Some(
            in_part(word).filter(|_| state.is_retired()).map_or((state, word), |phrase| (State::Accepted, phrase)),
        );
    }
    let second = opening.skip_while(|c| !c.is_whitespace() && c != '-').skip_while(|c| c.is_whitespace() || c == '-');
    let first = opening.take(second.start - opening.start);
    let is_partial = opening.text().starts_with('§')
        || PARTIAL_ADVERBS.iter().any(|adverb| match_phrase(opening.text(), adverb).is_some());
    match state_word(second) {
        Some((state, word)) if is_partial && state != State::Proposed => Some((State::Accepted, through(word))),
        _ if first.text().ends_with("ed-") || first.text().ends_with("ed ") => {
            in_part(first).map(|phrase| (State::Accepted, phrase))
        }
        // "Section 3 superseded by …"
        _ if is_partial
            || PART_NAMES.iter().any(|name| match_phrase(opening.text(), name).is_some())
                && second.text().starts_with(char::is_numeric) =>
        {
            let at = opening.text().find(" superseded").filter(|at| *at < 40)?;
            Some((State::Accepted, opening.take(at + " superseded".len())))
        }
        _ => None,
    }
}

/// `Proposed | **Accepted** | Rejected` gives its one bold choice, and without one is template text.
fn read_menu(line: Phrase) -> Option<(Reading, Phrase)> {
    if !line.text().contains(['|', '/', ',']) {
        return None;
    }
    let is_bare = |(_, word): &(State, Phrase), option: Phrase| {
        !option.skip(word.end - option.start).text().contains(char::is_alphanumeric)
    };
    let options: Vec<(State, Phrase)> = line
        .split(&['|', '/', ','])
        .filter_map(|option| opening_state(option).filter(|found| is_bare(found, option)))
        .collect();
    let distinct = State::ALL.iter().filter(|state| options.iter().any(|(option, _)| option == *state)).count();
    let is_bracketed = line.text().starts_with(['{', '[', '<']);
    let offers_a_choice = line.text().contains('|') && (distinct >= 2 || is_bracketed && distinct == 1);
    if distinct < 3 && !offers_a_choice {
        return None;
    }
    let mut chosen = options.into_iter().filter(|(_, word)| word.run().is_some_and(|run| run.strong));
    Some(match (chosen.next(), chosen.next()) {
        (Some((state, word)), None) => (Reading::State(state), word),
        _ => (Reading::Template, line),
    })
}

/// Picks the line of a status that gives the state, from its lines in order.
pub fn deciding_line<'a>(lines: &[Phrase<'a>]) -> Option<Phrase<'a>> {
    let is_ticked = |line: &&Phrase| matches!(line.passage.role, Role::Item { checked: Some(true), .. });
    let first = *lines.first()?;
    if matches!(first.passage.role, Role::Item { checked: Some(_), .. }) {
        return Some(*lines.iter().rfind(|line| is_ticked(line) && opening_state(**line).is_some()).unwrap_or(&first));
    }
    if lines.len() == 1 {
        return Some(first);
    }
    // In a list of states, the bold one is the choice.
    let listed: Vec<Phrase> = lines
        .iter()
        .copied()
        .take_while(|line| line.passage.list_depth() > 0 && opening_state(*line).is_some())
        .collect();
    if let Some(chosen) = listed
        .iter()
        .find(|line| line.run().is_some_and(|run| run.strong))
        .filter(|_| !first.run().is_some_and(|run| run.strong))
    {
        return Some(*chosen);
    }
    // A dated history, in either order, ends at its latest entry.
    let entry = |line: &Phrase<'a>| Some((opening_state(*line).and(date::find_iso(line.text()))?, *line));
    let history: Vec<(&str, Phrase)> = lines.iter().map_while(entry).collect();
    Some(history.into_iter().max_by_key(|(date, _)| *date).map_or(first, |(_, line)| line))
}

impl Status {
    pub(super) fn read(line: Phrase, carrier: Carrier, extent: Span) -> Status {
        let is_unticked = matches!(line.passage.role, Role::Item { checked: Some(false), .. });
        let (reading, word) = if is_unticked { (Reading::Template, line) } else { read_state(line) };
        let is_bulleted = carrier == Carrier::Section && matches!(line.passage.role, Role::Item { .. });
        let (text, span, word_span) = (line.text().to_owned(), line.span(), word.span());
        let (word, is_mixed) = (word.text().to_owned(), is_mixed(line, reading, word));
        Status { reading, text, span, word, word_span, carrier, is_bulleted, is_mixed, extent }
    }
}
