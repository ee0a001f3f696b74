//! The places inside a record that state its own number.

use crate::base::{Span, Splice};
use crate::document::Document;
use crate::document::id::{Written, is_year};
use crate::document::name::Name;
use crate::document::vocabulary::ID_LABELS;
use crate::log::Record;
use crate::markup::{Carrier, Link};

pub struct Claim {
    pub id: Written,
    pub digits: Span,
    /// "the title", or the key.
    pub source: String,
}

/// The numbers in the title and in id keys. An id of another kind, such as a ticket's, is not one.
pub fn claims(record: &Record) -> Vec<Claim> {
    let document = &record.document;
    let own_prefix = record.id.as_ref().map_or("", |id| &id.prefix);
    let is_ours = |id: &Written| {
        id.prefix.is_empty() || id.prefix == own_prefix || id.has_record_prefix() || id.prefix == "DECISION"
    };
    let in_title = document
        .title
        .iter()
        .filter_map(|title| title.claim.as_deref().cloned())
        .map(|(id, digits)| Claim { id, digits, source: "the title".to_owned() });
    let has_heading = document.title.as_ref().is_some_and(|title| title.heading.is_some());
    let keys = document
        .fields
        .iter()
        .filter(|field| ID_LABELS.contains(&field.key.as_str()) || field.key == "title" && has_heading);
    let in_keys = keys.filter_map(|field| {
        let id = Written::read(&field.text).filter(|_| Name::read(&field.text).date().is_none())?;
        let rest = &field.text[id.end..];
        let is_slug = rest.starts_with('-') && (id.has_record_prefix() || id.digits.len() <= 5 && id.is_padded());
        let is_whole = if field.key == "title" {
            field.carrier == Carrier::Frontmatter
                && (id.has_record_prefix() || id.is_padded() || rest.starts_with(". "))
        } else {
            rest.is_empty() || is_slug
        };
        let written = document.text.get(field.span.clone())?.find(&field.text[..id.end])?;
        let digits = field.span.start + written + id.digits.start..field.span.start + written + id.digits.end;
        is_whole.then(|| Claim { id, digits, source: format!("`{}`", &document.text[field.label_span.clone()]) })
    });
    in_title.chain(in_keys).filter(|claim| is_ours(&claim.id)).collect()
}

/// Writes `number` over `digits`, padded as `old` was or as the record's name is.
pub fn respell(old: &Written, digits: Span, number: u64, record: &Record) -> Splice {
    let as_in_name = record.name.number().is_some_and(|id| id.digits.len() == old.digits.len() && id.is_padded());
    let width = if old.is_padded() || as_in_name { old.digits.len() } else { 1 };
    Splice::new(digits, format!("{number:0width$}"))
}

/// The id that a link's label opens with, where it is one that `target` could have, and its digits' place.
pub fn in_label(document: &Document, link: &Link, target: &Record) -> Option<(Written, Span)> {
    let label = link.label.trim_start_matches(['[', '`']);
    let id = Written::read(label).filter(|id| {
        !is_year(&label[id.digits.clone()]) && id.digits.len() < 8 || Name::read(label).date().is_none()
    })?;
    let is_id = match id.prefix.as_str() {
        "" => id.is_padded() || label[id.end..].starts_with(". "),
        prefix => id.has_record_prefix() || target.id.as_ref().is_some_and(|own| own.prefix == prefix),
    };
    let start = link.label_span.start
        + memchr::memmem::find(
            document.text.get(link.label_span.clone()).filter(|_| is_id)?.as_bytes(),
            label[id.digits.clone()].as_bytes(),
        )?;
    let digits = start..start + id.digits.len();
    Some((id, digits))
}

/// Changes the number in a link's label from `old` to `new`.
pub fn relabel(document: &Document, link: &Link, old: u64, new: u64, target: &Record) -> Option<Splice> {
    let bare = || {
        Written::read(&link.label)
            .filter(|id| id.end == link.label.len() && link.label_span.len() == id.end)
            .map(|id| (id, link.label_span.clone()))
    };
    let label = document.text.get(link.label_span.clone())?;
    let inside = || {
        let mut ids = label
            .match_indices("ADR")
            .filter_map(|(at, _)| Some((link.label_span.start + at, Written::read(&label[at..])?)));
        ids.find(|(_, id)| id.number == old).map(|(at, id)| (id.clone(), at + id.digits.start..at + id.digits.end))
    };
    let (id, digits) = in_label(document, link, target)
        .or_else(bare)
        .or_else(inside)
        .filter(|(id, _)| id.number == old && old != new)?;
    Some(respell(&id, digits, new, target))
}
