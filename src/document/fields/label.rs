//! Finds `Label: value` fields in the lines of a header.

use compact_str::CompactString;

use super::is_status_label;
use crate::base::words;
use crate::document::{State, Verb, opening_state, relation, vocabulary};
use crate::markup::passage::{Passage, Phrase};

const MAX_LABEL_BYTES: usize = 40;

/// Where a field may start in a line: at its opening, at later bold text, and after a `|`.
pub(super) fn field_starts(line: Phrase) -> Vec<Phrase> {
    let Some((first, _)) = label(line) else { return Vec::new() };
    let after_bar = line.split(&['|', '·', '•']).skip(1).map(|piece| piece.start);
    let runs: Vec<_> = line.runs().collect();
    let at_bold = runs.windows(2).filter(|pair| pair[1].0.strong && !pair[0].0.strong).map(|pair| pair[1].1.start);
    // In `Status: ~~accepted~~ — **superseded by**` the bold words are the value.
    let is_the_status = |start: usize| {
        is_status_label(&words::fold(first.text()))
            && !Phrase { start: first.end.min(start), end: start, ..line }.text().contains(char::is_alphanumeric)
            && opening_state(Phrase { start, ..line }).is_some()
            && !Phrase { start, ..line }.text().contains(':')
    };
    let at_bold = at_bold.filter(|start| !is_the_status(*start));
    let is_label = |start: &usize| {
        label(Phrase { start: *start, ..line })
            .is_some_and(|(label, _)| vocabulary::is_label(&words::fold(label.text())))
    };
    let named = ["Date:", "Status:"].into_iter().flat_map(|label| line.text().match_indices(label)).map(|(at, _)| at);
    let after_pause = named
        .filter(|at| [", ", ". ", "; ", "— ", "- ", "  "].iter().any(|pause| line.text()[..*at].ends_with(pause)))
        .map(|at| line.start + at);
    let mut starts: Vec<usize> = after_bar.chain(at_bold).chain(after_pause).filter(is_label).collect();
    starts.push(line.start);
    starts.sort_unstable();
    starts.dedup();
    starts
        .into_iter()
        .filter(|start| *start == line.start || *start > first.start)
        .map(|start| Phrase { start, ..line })
        .collect()
}

/// Splits `Label: value`, or `**Status** value`, which needs no colon.
pub(super) fn label(line: Phrase) -> Option<(Phrase, Phrase)> {
    let line = line.skip_while(|c| !c.is_alphanumeric());
    if line.run().is_none_or(|run| run.code) {
        return None;
    }
    let head = &line.text()[..line.text().floor_char_boundary(MAX_LABEL_BYTES)];
    let is_label_text =
        |text: &str| text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "-_/()&'".contains(c));
    let colon = head
        .char_indices()
        .find(|(_, c)| ":：".contains(*c))
        .filter(|(at, _)| is_label_text(&head[..*at]) && !line.text()[*at..].starts_with("://"));
    let bold = line.length_while(|run| run.strong);
    let bold_key =
        if (1..MAX_LABEL_BYTES).contains(&bold) { words::fold(&line.text()[..bold]) } else { CompactString::default() };
    match colon {
        Some((at, colon)) if bold == 0 || !head[bold.min(at)..at].contains(char::is_alphanumeric) => {
            Some((line.take(at).trim(), line.skip(at + colon.len_utf8())))
        }
        _ if vocabulary::is_header_section(&bold_key) => Some((line.take(bold).trim(), line.skip(bold))),
        _ => None,
    }
}

/// The passages after a field that belong to its value.
pub(super) fn continuation<'a>(
    field: &Passage,
    following: &'a [Passage],
    key: &str,
    is_empty: bool,
) -> Vec<Phrase<'a>> {
    let nested = following.iter().take_while(|next| {
        is_empty
            && next.list_depth() > field.list_depth()
            && label(next.whole()).is_none_or(|(label, _)| !vocabulary::is_label(&words::fold(label.text())))
    });
    let mut values: Vec<Phrase> = nested.map(Passage::whole).collect();
    if let Some(next) = following.first().map(Passage::whole).filter(|_| values.is_empty() && is_status_label(key)) {
        let is_successor =
            matches!(relation::opening_verb(next), Some((Verb::SupersededBy, rest)) if !rest.text().starts_with(':'));
        values.extend((is_successor || is_empty && is_plainly_a_state(next.first_line())).then_some(next));
    }
    values
}

/// Tells "Accepted, 2024" from prose such as "Open questions remain".
pub(super) fn is_plainly_a_state(line: Phrase) -> bool {
    opening_state(line).is_some_and(|(state, word)| {
        State::named(word.text()) == Some(state)
            || !line.skip(word.end - line.start).text().trim_start_matches([' ', '-']).starts_with(char::is_alphabetic)
    })
}
