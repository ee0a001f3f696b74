//! Proves, from a fresh parse of both texts, that a restructured record has lost nothing.

use super::header::{self, REQUIRED, is_header_line};
use crate::base::{Splice, splice};
use crate::document::{Document, vocabulary};
use crate::edit::loss;
use crate::edit::proof::{self, Intent};

/// The reason, if `result` is not a faithful restructuring of `original`, by way of `tidied`.
pub fn verify(original: &Document, tidied: &Document, result: &Document, order: &[String]) -> Result<(), String> {
    proof::verify(original.into(), tidied.into(), Intent::Edit).map_err(|damage| damage.message)?;
    proof::verify(tidied.into(), result.into(), Intent::Rearrange).map_err(|damage| damage.message)?;
    // That leaves the lines of headings and fields, which take another form.
    loss::verify(&prose(original), &prose(result), &[]).map_err(|damage| damage.message)?;
    require_one_header(original, result)?;
    let sections = result.top_sections().map(|(_, heading)| heading.key.as_str()).take(order.len());
    if !sections.eq(order.iter().map(|name| vocabulary::section_key(name))) {
        return Err("its sections would not come out in order".to_owned());
    }
    Ok(())
}

/// A header line that could not be moved would stand beside the new one.
fn require_one_header(original: &Document, result: &Document) -> Result<(), String> {
    let (before, after) = (header_keys(original), header_keys(result));
    for key in REQUIRED {
        let count = |keys: &[&str]| keys.iter().filter(|other| **other == key).count();
        if count(&after) > count(&before).max(1) {
            let help = "give it as one plain `Label: value` line under the title";
            return Err(format!("its {key} would be written twice; {help}"));
        }
    }
    if !after.starts_with(&REQUIRED) {
        return Err("its header would not read as Status, Version and Date".to_owned());
    }
    Ok(())
}

fn header_keys(document: &Document) -> Vec<&str> {
    document.fields.iter().filter(|field| is_header_line(field)).map(|field| field.key.as_str()).collect()
}

/// Every word of the source but for what is respelled: the title's id, links' targets, and a `{status}` in the header.
fn prose(document: &Document) -> String {
    let targets = document.body.links.iter().map(|link| link.destination_span.clone());
    let respelled =
        targets.chain(document.title.iter().filter(|title| title.heading.is_some()).map(|title| title.lead.clone()));
    let text = splice::apply(&document.text, respelled.map(|span| Splice::new(span, " ")).collect());
    let pieces = text.split_whitespace().filter(|piece| header::attribute(document, piece).is_none());
    pieces.collect::<Vec<_>>().join(" ")
}
