//! The places that state a record's number: its own title and keys, and the labels of links to it.

use crate::base::{Span, Splice};
use crate::document::id::{Written, is_year};
use crate::document::name::{Name, blank};
use crate::document::vocabulary::ID_LABELS;
use crate::document::vocabulary::naming::OTHER_RECORD_PREFIXES;
use crate::document::{Document, Field};
use crate::log::Record;
use crate::markup::{FieldForm, Link};

pub struct StatedNumber {
    pub id: Written,
    pub digits: Span,
    /// "the title", or the key.
    pub source: String,
}

/// The numbers in the title and in id keys. An id of another kind, such as a ticket's, is not one.
pub fn claims(record: &Record) -> Vec<StatedNumber> {
    let document = &record.document;
    let mut claims = Vec::new();
    if let Some((id, digits)) = document.title.as_ref().and_then(|title| title.claim.as_deref()) {
        claims.push(StatedNumber { id: id.clone(), digits: digits.clone(), source: "the title".to_owned() });
    }
    let own_number = record.id.as_ref().map(|id| id.number);
    claims.extend(bare_claim(document).filter(|claim| own_number == Some(claim.id.number)));
    // A `title` key that is the only title was read as such above.
    let has_heading = document.title.as_ref().is_some_and(|title| title.heading.is_some());
    for field in &document.fields {
        if ID_LABELS.contains(&field.key.as_str()) || field.key == "title" && has_heading {
            claims.extend(in_field(document, field));
        }
    }
    let own_prefix = record.id.as_ref().map_or("", |id| &id.prefix);
    claims.retain(|StatedNumber { id, .. }| {
        ["", own_prefix, "DECISION"].contains(&id.prefix.as_str()) || id.has_record_prefix()
    });
    claims
}

/// The id that a record's title opens with.
pub fn in_title(record: &Record) -> Option<&Written> {
    record.document.title.as_ref()?.claim.as_deref().map(|(id, _)| id)
}

/// The number of a title such as `5 Add a cache`, which may or may not be an id.
pub fn bare_claim(document: &Document) -> Option<StatedNumber> {
    let title = document.title.as_ref()?;
    let id = title.bare_number()?;
    let start = title.span.start + document.text.get(title.span.clone())?.find(&title.text[..id.end])?;
    Some(StatedNumber { digits: start..start + id.end, id, source: "the title".to_owned() })
}

fn in_field(document: &Document, field: &Field) -> Option<StatedNumber> {
    let id = Written::read(&field.text)?;
    if Name::read(&field.text).date().is_some() || !is_stated_as_id(&id, field) {
        return None;
    }
    let start = field.span.start + document.text.get(field.span.clone())?.find(&field.text[..id.end])?;
    let digits = start + id.digits.start..start + id.digits.end;
    Some(StatedNumber { id, digits, source: format!("`{}`", &document.text[field.label_span.clone()]) })
}

/// Tells `id: 0007-use-kafka` and `title: 7. Use Kafka` from `id: 7f3a-…` and `title: 3 tiers`.
fn is_stated_as_id(id: &Written, field: &Field) -> bool {
    let rest = &field.text[id.end..];
    if field.key == "title" {
        // "ADR-2 follow-ups" is about another record.
        let sentence_goes_on = rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase));
        return field.form == FieldForm::Frontmatter
            && !sentence_goes_on
            && (id.has_record_prefix() || id.is_padded() || rest.starts_with(". "));
    }
    rest.is_empty() || rest.starts_with('-') && (id.has_record_prefix() || id.digits.len() <= 5 && id.is_padded())
}

/// Writes `number` over `digits`, padded as `old` was or as the record's name is.
pub fn respell(old: &Written, digits: Span, number: u64, record: &Record) -> Splice {
    let as_in_name = record.name.number().is_some_and(|id| id.digits.len() == old.digits.len() && id.is_padded());
    let width = if old.is_padded() || as_in_name { old.digits.len() } else { 1 };
    Splice::new(digits, format!("{number:0width$}")).replacing(&old.respell(old.number))
}

/// The id that a link's label opens with, where it is one that `target` could have, and its digits' place.
pub fn in_label(document: &Document, link: &Link, target: &Record) -> Option<(Written, Span)> {
    let label = link.label.trim_start_matches('[');
    let id = Written::read(label)?;
    let digits = &label[id.digits.clone()];
    let is_date = (is_year(digits) || digits.len() >= 8) && Name::read(label).date().is_some();
    let is_id = match id.prefix.as_str() {
        "" => id.is_padded() || label[id.end..].starts_with(". "),
        prefix => id.has_record_prefix() || target.id.as_ref().is_some_and(|own| own.prefix == prefix),
    };
    if is_date || !is_id {
        return None;
    }
    let source = document.text.get(link.label_span.clone())?;
    let start = link.label_span.start + memchr::memmem::find(source.as_bytes(), digits.as_bytes())?;
    Some((id, start..start + digits.len()))
}

/// Changes the number in a link's label from `old` to `new`.
pub fn relabel(document: &Document, link: &Link, old: u64, new: u64, target: &Record) -> Option<Splice> {
    let (id, digits) =
        in_label(document, link, target).or_else(|| whole_label(link)).or_else(|| inside_label(document, link, old))?;
    (id.number == old && old != new).then(|| respell(&id, digits, new, target))
}

/// Writes the number of `name` over the blank that a link's label opens with. `title_id` is another record's, and
/// gives its padding to a label that repeats a title, as `XXXX. Add a cache` does.
pub fn fill_label(document: &Document, link: &Link, name: &Name, title_id: Option<&Written>) -> Option<Splice> {
    let label = link.label.trim_start_matches('[');
    let (blank, own) = (blank::find(label)?, name.number()?);
    let start = link.label_span.start + document.text.get(link.label_span.clone())?.find(&label[..blank.end])?;
    let digits = match title_id {
        Some(like) if label[blank.end..].starts_with(". ") => like.respell(own.number),
        _ => name.stem[own.digits.clone()].to_owned(),
    };
    Some(Splice::new(start + blank.start..start + blank.end, digits).replacing(&label[..blank.end]))
}

/// A label that is only an id, such as `7` or `Decision 7`. The 7 of "Java 7" is none.
fn whole_label(link: &Link) -> Option<(Written, Span)> {
    let id = Written::read(&link.label)?;
    let is_id = id.prefix.is_empty() || OTHER_RECORD_PREFIXES.contains(&id.prefix.as_str());
    let digits = link.label_span.start + id.digits.start..link.label_span.end;
    (is_id && id.end == link.label.len() && link.label_span.len() == id.end).then_some((id, digits))
}

/// An id in the middle of a label, as in `the queue (ADR-7)`.
fn inside_label(document: &Document, link: &Link, number: u64) -> Option<(Written, Span)> {
    let label = document.text.get(link.label_span.clone())?;
    label.match_indices("ADR").find_map(|(at, _)| {
        let id = Written::read(&label[at..]).filter(|id| id.number == number)?;
        let start = link.label_span.start + at;
        let digits = start + id.digits.start..start + id.digits.end;
        Some((id, digits))
    })
}
