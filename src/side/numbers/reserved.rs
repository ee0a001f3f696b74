//! Reads the numbers that an index keeps for records that are not written.

use std::ops::RangeInclusive;

use crate::base::{Place, words};
use crate::document::id::Written;
use crate::index::{Index, Names};
use crate::log::{Catalog, Numbering, SequenceId};
use crate::markup::passage::Passage;
use crate::markup::rows;

/// How the words start that say so, in a row or in the heading above it.
const RESERVING: [&str; 3] = ["reserv", "réserv", "riserv"];
/// A row with one of these words means the same.
#[rustfmt::skip]
const NOT_WRITTEN: [&str; 10] = [
    "planned", "future", "backlog", "upcoming", "tbd", "todo", "skipped", "unused", "removed", "deleted",
];
const RANGE_SIGNS: [&str; 5] = ["-", "–", "..", "to", "through"];

pub struct Reservation {
    pub numbers: RangeInclusive<u64>,
    pub place: Place,
}

pub fn read(catalog: &Catalog, index: &Index, numbering: &Numbering) -> Vec<Reservation> {
    let is_covered = numbering.sequence == SequenceId::MAIN
        || index.covered.iter().any(|&at| catalog.records[at].sequence == numbering.sequence);
    if !is_covered {
        return Vec::new();
    }
    let mut found = Vec::new();
    // A new record must not take over a row that was written for another.
    for row in index.listing_rows() {
        if let Names::Nothing(id) = &row.names
            && index.is_hand_kept
        {
            found.extend(opening_numbers(id, numbering).map(|numbers| (numbers, row.span.clone())));
        }
    }
    let document = &index.page.document;
    for parts in rows::by_row(&document.body.passages) {
        let heading = parts[0].heading.map_or("", |at| &document.headings[at].text);
        if holds_a_number(parts, heading) {
            found.extend(opening_numbers(&parts[0].text, numbering).map(|numbers| (numbers, parts[0].span.clone())));
        }
    }
    found.into_iter().map(|(numbers, span)| Reservation { numbers, place: index.page.place(span) }).collect()
}

fn holds_a_number(parts: &[Passage], heading: &str) -> bool {
    let texts = parts.iter().map(|part| part.text.as_str()).chain([heading]);
    let is_row = parts[0].is_in_row();
    texts.flat_map(words::split).map(str::to_lowercase).any(|word| {
        RESERVING.iter().any(|stem| word.starts_with(stem)) || (is_row && NOT_WRITTEN.contains(&word.as_str()))
    })
}

/// The numbers of `0006`, `ADR-0006 Billing` or `0006–0009`. A bare `6` counts only where it stands alone.
fn opening_numbers(text: &str, numbering: &Numbering) -> Option<RangeInclusive<u64>> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end();
    let first = Written::read(text)?;
    let rest = text[first.digits.end..].trim_start();
    let after_sign = RANGE_SIGNS.iter().find_map(|sign| rest.strip_prefix(sign));
    let last = after_sign.and_then(|rest| Written::read(rest.trim_start()));
    let last = last.filter(|last| last.number > first.number && last.digits.len() <= first.digits.len() + 1);
    let is_id = !first.prefix.is_empty() || first.is_padded() || rest.is_empty() || last.is_some();
    if !is_id || first.id(&numbering.prefix).prefix != numbering.prefix {
        return None;
    }
    Some(first.number..=last.map_or(first.number, |last| last.number))
}
