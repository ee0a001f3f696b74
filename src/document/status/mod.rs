//! Reads the state that a status gives.

mod choice;
mod opening;

pub use choice::deciding_line;
pub use opening::opening_state;

use super::relation;
use super::vocabulary::prose::{LOOSE_STATES, STATUS_PLACEHOLDER, STATUS_PROMPTS, SUPERSEDED, is_one_of};
use super::vocabulary::{Basis, State, Verb};
use crate::base::{Span, words};
use crate::markup::FieldForm;
use crate::markup::passage::{Phrase, Role};

#[derive(Debug, Clone)]
pub struct Status {
    pub kind: StatusKind,
    /// Inferred where "Superseded by" opens a later sentence, or a paragraph of a record with no status.
    pub basis: Basis,
    /// The status's line, without markup.
    pub text: String,
    pub span: Span,
    /// The word that decided the kind, and its place.
    pub word: String,
    pub word_span: Span,
    pub form: FieldForm,
    pub is_bulleted: bool,
    /// Whether it is the value of a site component's attribute, which has room for the state alone.
    pub is_attribute: bool,
    /// See [`is_mixed`].
    pub is_mixed: bool,
    /// The field or the whole section that holds it.
    pub extent: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StatusKind {
    State(State),
    /// A menu with no choice made, a prompt, or an instruction.
    Template,
    Unknown,
}

impl Status {
    pub(super) fn read(line: Phrase, basis: Basis, form: FieldForm, extent: Span) -> Status {
        let is_unticked = matches!(line.passage.role, Role::Item { checked: Some(false), .. });
        let (kind, word) = if is_unticked { (StatusKind::Template, line) } else { read_state(line) };
        Status {
            kind,
            basis,
            text: line.text().to_owned(),
            span: line.span(),
            word: word.text().to_owned(),
            word_span: word.span(),
            form,
            is_bulleted: form == FieldForm::Section && matches!(line.passage.role, Role::Item { .. }),
            is_attribute: false,
            is_mixed: is_mixed(line, kind, word),
            extent,
        }
    }

    /// Whether its state is only a guess, which may warn but neither blocks nor is repaired.
    pub fn is_inferred(&self) -> bool {
        self.basis == Basis::Inferred || is_loose(&self.word)
    }
}

/// The kind of one line, and the word that decided it.
pub fn read_state(line: Phrase) -> (StatusKind, Phrase) {
    // Most statuses are one word.
    if let Some((state, word)) = opening::state_word(line)
        && word.end == line.end
    {
        return (StatusKind::State(state), word);
    }
    if let Some(menu) = choice::read_menu(line) {
        return menu;
    }
    let marked = choice::last_step(line).or_else(|| choice::ticked(line));
    if let Some((state, word)) = marked.and_then(opening_state).or_else(|| opening_state(line)) {
        return (StatusKind::State(state), word);
    }
    let word = first_word(line);
    if word.text() == STATUS_PLACEHOLDER || is_prompt(line) || is_instruction(line) {
        return (StatusKind::Template, line);
    }
    (StatusKind::Unknown, if word.is_empty() { line } else { word })
}

fn first_word(line: Phrase) -> Phrase {
    let rest = opening::skip_ornament(line);
    rest.take(rest.text().find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(rest.text().len()))
}

/// `{status}` or `<the state goes here>`.
fn is_prompt(line: Phrase) -> bool {
    if !line.text().starts_with(['{', '<', '[', '$']) {
        return false;
    }
    let folded = words::fold(line.text());
    STATUS_PROMPTS.iter().any(|prompt| folded.contains(prompt))
}

/// A quotation that goes through the states: `Say "proposed", then "accepted" or "rejected".`
fn is_instruction(line: Phrase) -> bool {
    let passage = line.passage;
    let is_named = |state: &&State| words::split(&passage.text).any(|word| word.eq_ignore_ascii_case(state.name()));
    passage.quoted && State::ALL.iter().filter(is_named).count() >= 3
}

/// Whether a line can fairly be called either accepted or superseded, as `Accepted (superseded by 5)` and
/// `Superseded by 5 for mobile only` can. `kind` and `word` are what [`read_state`] gave for it.
pub fn is_mixed(line: Phrase, kind: StatusKind, word: Phrase) -> bool {
    let remark = Phrase { start: word.end.min(line.end), ..line }.text();
    if remark.is_empty() {
        return false;
    }
    match kind {
        StatusKind::State(State::Accepted) => says_wholly_superseded(remark),
        StatusKind::State(State::Superseded) => names_partial_successor(line),
        _ => false,
    }
}

/// `(superseded by 5)`, perhaps after a date.
fn says_wholly_superseded(remark: &str) -> bool {
    let mut first_words = words::without_numbers(remark).take(3);
    first_words.any(|word| is_one_of(word, SUPERSEDED))
        && !relation::is_partial(remark)
        && !relation::says_in_part(remark)
}

/// `Superseded by 5 for mobile only`
fn names_partial_successor(line: Phrase) -> bool {
    let Some((verb, value)) = relation::opening_verb(line) else { return false };
    relation::read(verb, value, FieldForm::Plain, &line.span()).iter().any(|relation| relation.verb == Verb::AmendedBy)
}

pub fn is_loose(word: &str) -> bool {
    LOOSE_STATES.contains(&words::fold(word).as_str())
}
