//! The records that are past a day which they set for themselves.

use jiff::civil::Date;

use super::AuditItem;
use crate::base::{ItemKind, Span};
use crate::document::{Document, amendment, date};
use crate::log::Record;

/// The folded labels of a day by which a decision ends or must be looked at again.
const LABELS: [&str; 13] = [
    "expires",
    "expiry",
    "expirydate",
    "expireson",
    "validuntil",
    "until",
    "sunset",
    "reviewby",
    "reviewdate",
    "nextreview",
    "reviewafter",
    "revisit",
    "revisitby",
];

pub fn expired(record: &Record, today: Date) -> Option<AuditItem> {
    let document = &record.document;
    let (day, span) = deadline(document).filter(|(day, _)| *day < today && !record.is_retired())?;
    let is_later = |written: Option<String>| written.and_then(|it| it.parse::<Date>().ok()).is_some_and(|it| it >= day);
    // A review date on or before the record's own tells of a review that was held.
    if is_later(record.date().filter(|_| document.date_field().is_some()))
        || amendment::all(document).into_iter().any(|it| is_later(it.date))
    {
        return None;
    }
    let detail = format!("it was to end or be reviewed by {day}");
    Some(AuditItem::new(ItemKind::Expired, record, &record.place(span), detail))
}

/// The day that a field gives, or that follows "until" in the status.
fn deadline(document: &Document) -> Option<(Date, Span)> {
    let read = |text: &str| date::read(text).iso?.parse::<Date>().ok();
    let mut fields = document.fields.iter().filter(|field| LABELS.contains(&field.key.as_str()));
    fields.find_map(|field| Some((read(&field.text)?, field.span.clone()))).or_else(|| {
        let status = document.status_in_full()?;
        Some((read(status.split_once("until ")?.1)?, document.status()?.span.clone()))
    })
}
