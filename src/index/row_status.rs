//! Reads the state that a row gives its record.

use super::Row;
use crate::base::Span;
use crate::config::Policy;
use crate::document::vocabulary::Basis;
use crate::document::{State, StatusKind, is_loose, is_mixed, opening_state, read_state};
use crate::markup::passage::{Passage, Phrase};

/// Punctuation that sets a state off from the rest of an item.
const SEPARATORS: [char; 8] = ['—', '–', '(', '|', '·', '[', ':', '-'];
const MAX_PIECES: usize = 40;

#[derive(Debug, Clone)]
pub struct RowStatus {
    pub state: State,
    /// A column states it. In an item's prose it may describe something else: "Keep the v1 API (deprecated)".
    pub basis: Basis,
    pub is_mixed: bool,
    /// The whole cell, and the state's word in it.
    pub span: Span,
    pub word_span: Span,
}

pub fn in_cell(cell: &Passage, policy: &Policy) -> Option<RowStatus> {
    read(cell.whole(), cell.span.clone(), Basis::Stated, policy)
}

/// A state that stands alone after a separator, after the last link or before the first.
pub fn in_item(item: &Passage, record_title: &str, policy: &Policy) -> Option<RowStatus> {
    let line = item.whole().first_line();
    let after_separators = line.split(&SEPARATORS).skip(1).map(|piece| Phrase { end: line.end, ..piece });
    let last_label = line.runs().filter(|(run, _)| run.link.is_some()).last();
    let after_link = last_label.map(|(_, label)| line.skip(label.end - line.start));
    let before_link = line.take(line.length_while(|run| run.link.is_none()));
    for piece in after_separators.take(MAX_PIECES).chain(after_link).chain([before_link]) {
        let piece = piece.skip_while(|c| !c.is_alphanumeric());
        if is_only_a_state(piece, record_title) {
            return read(piece, piece.span(), Basis::Inferred, policy);
        }
    }
    None
}

/// Where most items of a list give a state, the states are a column in all but form.
pub fn recognise_column(list: &mut [Row]) {
    let with_state = list.iter().filter(|row| row.status.is_some()).count();
    if with_state < 2 || with_state * 2 <= list.len() {
        return;
    }
    for status in list.iter_mut().filter_map(|row| row.status.as_mut()) {
        status.basis = Basis::Stated;
    }
}

fn is_only_a_state(piece: Phrase, record_title: &str) -> bool {
    let Some((_, word)) = opening_state(piece) else { return false };
    let rest = piece.skip(word.end - piece.start).text();
    let is_plain = word.text().to_lowercase().ends_with("ed") || word.text().eq_ignore_ascii_case("draft");
    is_plain
        && word.link().is_none()
        && !record_title.contains(word.text())
        && (!rest.contains(char::is_alphabetic) || rest.starts_with(" by "))
}

fn read(phrase: Phrase, span: Span, basis: Basis, policy: &Policy) -> Option<RowStatus> {
    let line = phrase.first_line();
    let (reading, word) = read_state(line);
    let state = match (policy.own_state(phrase.text()), reading) {
        (Some(state), _) | (None, StatusKind::State(state)) => state,
        (None, _) => return None,
    };
    let basis = if is_loose(word.text()) { Basis::Inferred } else { basis };
    Some(RowStatus { state, basis, is_mixed: is_mixed(line, reading, word), span, word_span: word.span() })
}
