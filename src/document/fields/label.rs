//! Finds `Label: value` fields in the lines of a header.

use compact_str::CompactString;

use super::{MAX_HEADER_PASSAGES, is_status_label};
use crate::base::text::head;
use crate::base::words;
use crate::document::vocabulary::prose::MID_LINE_LABELS;
use crate::document::{State, Verb, opening_state, relation, vocabulary};
use crate::markup::passage::{Passage, Phrase};

const MAX_LABEL_BYTES: usize = 40;
/// What writers put between the fields of one line.
const DIVIDERS: [char; 3] = ['|', '·', '•'];
const PAUSES: [&str; 6] = [", ", ". ", "; ", "— ", "- ", "  "];

#[derive(Clone, Copy)]
pub struct Labelled<'a> {
    pub label: Phrase<'a>,
    pub value: Phrase<'a>,
}

impl<'a> Labelled<'a> {
    /// Splits `Label: value`, or a bold `Status` and its value, which need no colon.
    pub fn read(line: Phrase<'a>) -> Option<Labelled<'a>> {
        let line = line.skip_while(|c| !c.is_alphanumeric());
        if line.run()?.code {
            return None;
        }
        let bold = line.length_while(|run| run.strong);
        if let Some((at, colon)) = label_colon(line.text()) {
            // Where a label is bold, plain words before the colon are part of the value.
            let is_bold_in_part = bold > 0 && line.text()[bold.min(at)..at].contains(char::is_alphanumeric);
            if !is_bold_in_part {
                return Some(Labelled { label: line.take(at).trim(), value: line.skip(at + colon.len_utf8()) });
            }
        }
        let is_label =
            (1..MAX_LABEL_BYTES).contains(&bold) && vocabulary::is_header_section(&words::fold(&line.text()[..bold]));
        is_label.then(|| Labelled { label: line.take(bold).trim(), value: line.skip(bold) })
    }

    /// The label, folded.
    pub fn key(&self) -> CompactString {
        words::fold(self.label.text())
    }
}

/// The colon that ends a label at the start of `text`, and its place.
fn label_colon(text: &str) -> Option<(usize, char)> {
    let is_label_text = |c: char| c.is_alphanumeric() || c.is_whitespace() || "-_/()&'".contains(c);
    let (at, mark) = head(text, MAX_LABEL_BYTES).char_indices().find(|(_, c)| !is_label_text(*c))?;
    (matches!(mark, ':' | '：') && !text[at..].starts_with("://")).then_some((at, mark))
}

/// Whether `line` opens with a label that headers are known to have.
fn opens_with_known_label(line: Phrase) -> bool {
    Labelled::read(line).is_some_and(|field| vocabulary::is_label(&field.key()))
}

/// The fields of a paragraph or list item. Each value runs to the next label, over line ends too.
pub fn fields_of(passage: &Passage) -> Vec<Labelled<'_>> {
    let mut fields: Vec<Labelled> = Vec::new();
    for line in passage.whole().lines() {
        let Some(first) = Labelled::read(line).filter(|next| !is_wrapped_line(fields.last(), next)) else { continue };
        fields.push(first);
        let later = later_starts(line, first).into_iter().take(MAX_HEADER_PASSAGES);
        fields.extend(later.filter_map(|start| Labelled::read(Phrase { start, ..line })));
        if fields.len() >= MAX_HEADER_PASSAGES {
            fields.truncate(MAX_HEADER_PASSAGES);
            break;
        }
    }
    let mut end = passage.text.len();
    for field in fields.iter_mut().rev() {
        let value = Phrase { end: end.max(field.value.start), ..field.value };
        let kept = value.text().trim_end_matches(|c: char| c.is_whitespace() || DIVIDERS.contains(&c) || c == '\\');
        field.value = value.take(kept.len()).trim();
        end = field.label.start;
    }
    fields
}

/// Whether `next` is only a wrapped line of the field before it that happens to hold a colon. Its label is unknown, and
/// opens in lower case where that field's does not.
fn is_wrapped_line(before: Option<&Labelled>, next: &Labelled) -> bool {
    let is_lower = |field: &Labelled| field.label.text().starts_with(char::is_lowercase);
    before.is_some_and(|before| !is_lower(before))
        && is_lower(next)
        && !vocabulary::is_label(&next.key())
        && !next.label.is_bold()
}

/// Where more fields start in a line that opens with `first`: after a divider, at bold text, or after a pause.
fn later_starts(line: Phrase, first: Labelled) -> Vec<usize> {
    // `Date: 2024-05-01 · Status: Accepted`
    let mut starts: Vec<usize> = line.split(&DIVIDERS).skip(1).map(|piece| piece.start).collect();
    for ((before, _), (run, stretch)) in line.runs().zip(line.runs().skip(1)) {
        if run.strong && !before.strong && !is_bold_state(first, Phrase { start: stretch.start, ..line }) {
            starts.push(stretch.start);
        }
    }
    // `Deciders: Ann, Status: Accepted`
    for (at, _) in MID_LINE_LABELS.iter().flat_map(|label| line.text().match_indices(label)) {
        if PAUSES.iter().any(|pause| line.text()[..at].ends_with(pause)) {
            starts.push(line.start + at);
        }
    }
    starts.retain(|&start| start > first.label.start && opens_with_known_label(Phrase { start, ..line }));
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// A bold `superseded by` straight after `Status:` is that field's value, though it could be a label.
fn is_bold_state(first: Labelled, bold: Phrase) -> bool {
    let between = Phrase { start: first.label.end.min(bold.start), end: bold.start, ..bold };
    is_status_label(&first.key())
        && !between.text().contains(char::is_alphanumeric)
        && opening_state(bold).is_some()
        && !bold.text().contains(':')
}

/// The passages after `passage` that belong to the value of its last `field`.
pub fn continuation<'a>(field: Labelled, passage: &Passage, following: &'a [Passage]) -> Vec<Phrase<'a>> {
    // `Supersedes:` with a list under it.
    if field.value.is_empty() {
        let is_nested =
            |next: &&Passage| next.list_depth() > passage.list_depth() && !opens_with_known_label(next.whole());
        let items: Vec<Phrase> = following.iter().take_while(is_nested).map(Passage::whole).collect();
        if !items.is_empty() {
            return items;
        }
    }
    match following.first() {
        Some(next) if is_status_label(&field.key()) && continues_status(field, next.whole()) => vec![next.whole()],
        _ => Vec::new(),
    }
}

/// A paragraph `Superseded by ADR-2` under any status, or a paragraph `Accepted` under an empty one.
fn continues_status(status: Labelled, next: Phrase) -> bool {
    // With a colon, it is a field of its own.
    let names_successor =
        matches!(relation::opening_verb(next), Some((Verb::SupersededBy, rest)) if !rest.text().starts_with(':'));
    names_successor || (status.value.is_empty() && is_plainly_a_state(next.first_line()))
}

/// Tells "Accepted, 2024" from prose such as "Open questions remain".
pub fn is_plainly_a_state(line: Phrase) -> bool {
    let Some((state, word)) = opening_state(line) else { return false };
    let rest = Phrase { start: word.end, ..line }.text();
    State::named(word.text()) == Some(state) || !rest.trim_start_matches([' ', '-']).starts_with(char::is_alphabetic)
}
