//! Reads the numbers that an index keeps for records that are not written.

use std::ops::RangeInclusive;

use super::{Index, Role, RowTarget, from_first_word};
use crate::base::{Place, Span, words};
use crate::document::Document;
use crate::document::id::Written;
use crate::document::vocabulary::index::{NOT_WRITTEN, RANGE_SIGNS, RESERVING};
use crate::log::{Catalog, Numbering, SequenceId};
use crate::markup::passage::Passage;
use crate::markup::rows;

pub struct Reservation {
    pub numbers: RangeInclusive<u64>,
    pub place: Place,
}

impl Index {
    pub fn reservations(&self, catalog: &Catalog, numbering: &Numbering) -> Vec<Reservation> {
        let is_covered = numbering.sequence == SequenceId::MAIN
            || self.covered_records(catalog).any(|record| record.sequence == numbering.sequence);
        if !is_covered {
            return Vec::new();
        }
        // A new record must not take over a row that was written for another, whether or not the row says so.
        let mut openings: Vec<(&str, &Span)> = Vec::new();
        for row in self.listing_rows().filter(|_| self.role != Role::FrontPage) {
            if let RowTarget::Nothing(id) = &row.target {
                openings.push((id, &row.span));
            }
        }
        let document = &self.page.document;
        let reserving = rows::by_row(&document.body.passages).filter(|parts| says_reserved(parts, document));
        openings.extend(reserving.map(|parts| (parts[0].text.as_str(), &parts[0].span)));
        let reservation = |(text, span): (&str, &Span)| {
            Some(Reservation { numbers: opening_numbers(text, numbering)?, place: self.page.place(span.clone()) })
        };
        openings.into_iter().filter_map(reservation).collect()
    }
}

/// Whether a row or a paragraph, or the heading above it, says that its number is held for a record that is not written.
pub fn says_reserved(parts: &[Passage], document: &Document) -> bool {
    let heading = parts[0].heading.map_or("", |at| &document.headings[at].text);
    parts.iter().any(|part| reserves(&part.text, part.is_in_row())) || reserves(heading, parts[0].is_in_row())
}

pub fn reserves(text: &str, is_in_row: bool) -> bool {
    words::split(&text.to_lowercase())
        .any(|word| RESERVING.iter().any(|stem| word.starts_with(stem)) || (is_in_row && NOT_WRITTEN.contains(&word)))
}

/// The numbers of `0006`, `ADR-0006 Billing` or `0006–0009`. A bare `6` counts only where it stands alone.
fn opening_numbers(text: &str, numbering: &Numbering) -> Option<RangeInclusive<u64>> {
    let text = from_first_word(text).trim_end();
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
