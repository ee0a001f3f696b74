//! Proves, from a fresh parse of both texts, that a restructured record has lost nothing.

use foldhash::HashMap;

use super::header::{REQUIRED, is_header_line};
use crate::base::{Span, Splice, phrasing, splice, words};
use crate::document::{Document, vocabulary};
use crate::markup::passage::Role;
use crate::markup::{BlockKind, FieldForm};

/// The reason, if `result` is not a faithful restructuring of `original`.
pub fn verify(original: &Document, result: &Document, order: &[String]) -> Result<(), String> {
    require_kept("word", words(original), words(result))?;
    // A passage may have become a field's value, so the result's fields count as passages too.
    require_kept("passage", passages(original), all_passages(result))?;
    require_kept("code block, table or comment", verbatim(original), verbatim(result))?;
    require_kept("link", link_labels(original), link_labels(result))?;
    if frontmatter(original) != frontmatter(result) {
        return Err("its frontmatter would change".to_owned());
    }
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
            return Err(format!(
                "its {key} would be written twice; give it as one plain `Label: value` line under the title"
            ));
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

/// Each piece must be in `after` at least as often as in `before`.
fn require_kept(kind: &str, before: Vec<String>, after: Vec<String>) -> Result<(), String> {
    let mut available: HashMap<String, usize> = HashMap::default();
    for piece in after {
        *available.entry(piece).or_default() += 1;
    }
    for piece in before {
        match available.get_mut(&piece) {
            Some(count) if *count > 0 => *count -= 1,
            _ => return Err(format!("the {kind} `{}` would be lost or changed", phrasing::excerpt(&piece))),
        }
    }
    Ok(())
}

fn frontmatter(document: &Document) -> Option<&str> {
    document.frontmatter.as_ref().map(|frontmatter| document.text[frontmatter.span.clone()].trim_end())
}

/// Every word of the source but for the title's id and the links' targets, which are respelled.
fn words(document: &Document) -> Vec<String> {
    let targets = document.body.links.iter().map(|link| link.destination_span.clone());
    let respelled =
        targets.chain(document.title.iter().filter(|title| title.heading.is_some()).map(|title| title.lead.clone()));
    words::split(&splice::apply(&document.text, respelled.map(|span| Splice::new(span, " ")).collect()))
        .map(str::to_lowercase)
        .collect()
}

/// The paragraphs, items and headings, but for the title and the metadata, which are recast.
fn passages(document: &Document) -> Vec<String> {
    let is_recast = |span: &Span| {
        let lines = document.text.whole_lines(span);
        document.fields.iter().any(|field| {
            lines.contains(&field.label_span.start)
                || field.form == FieldForm::Section && lines.contains(&field.span.start)
        }) || lines.contains(&document.headline().start)
    };
    document
        .body
        .passages
        .iter()
        .filter(|passage| !matches!(passage.role, Role::Cell { .. }) && !is_recast(&passage.span))
        .map(|passage| passage.text.trim().to_owned())
        // One that is all markup, such as a lone HTML tag, has no text to compare. Its source is among the words.
        .filter(|text| !text.is_empty())
        .collect()
}

fn all_passages(document: &Document) -> Vec<String> {
    document.body.passages.iter().map(|passage| passage.text.trim().to_owned()).collect()
}

fn verbatim(document: &Document) -> Vec<String> {
    let blocks = document
        .body
        .blocks
        .iter()
        .filter(|block| matches!(block.kind, BlockKind::Code | BlockKind::Table))
        .map(|block| block.span());
    blocks.chain(document.body.comments.iter().cloned()).map(|span| document.text[span].trim_end().to_owned()).collect()
}

/// Each link by its label and, where it is a URL, its target.
fn link_labels(document: &Document) -> Vec<String> {
    let shown = document.body.links.iter().filter(|link| link.is_shown);
    shown
        .map(|link| {
            format!(
                "{} {}",
                link.label.replace('\n', " "),
                if link.destination.contains("://") { link.destination.as_str() } else { "" }
            )
        })
        .collect()
}
