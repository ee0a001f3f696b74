//! Proves, from a fresh parse of both texts, that a restructured record has lost nothing.

use foldhash::HashMap;

use crate::base::{Span, Splice, phrasing, splice, words};
use crate::document::{Document, vocabulary};
use crate::markup::passage::Role;
use crate::markup::{BlockKind, Carrier};

type Pieces = fn(&Document) -> Vec<String>;

/// The reason, if `result` is not a faithful restructuring of `original`.
pub fn verify(original: &Document, result: &Document, order: &[String]) -> Result<(), String> {
    let kinds: [(&str, Pieces); 4] =
        [("word", words), ("passage", passages), ("code block, table or comment", verbatim), ("link", link_labels)];
    for (kind, pieces) in kinds {
        let mut kept: HashMap<String, usize> = HashMap::default();
        // A passage may have become a field's value, so the result's fields count as passages too.
        let available = if kind == "passage" { all_passages(result) } else { pieces(result) };
        available.into_iter().for_each(|piece| *kept.entry(piece).or_default() += 1);
        let is_lost = |piece: &String| {
            kept.get_mut(piece).and_then(|count| count.checked_sub(1).map(|left| *count = left)).is_none()
        };
        if let Some(lost) = pieces(original).into_iter().find(is_lost) {
            return Err(format!("the {kind} `{}` would be lost or changed", phrasing::excerpt(&lost)));
        }
    }
    let frontmatter = |document: &Document| {
        document.frontmatter.as_ref().map(|frontmatter| document.text[frontmatter.span.clone()].trim_end().to_owned())
    };
    let bold: Vec<&str> = result
        .fields
        .iter()
        .filter(|field| field.carrier == Carrier::Bold)
        .map(|field| field.key.as_str())
        .filter(|key| ["status", "version", "date"].contains(key))
        .take(3)
        .collect();
    let sections: Vec<&str> =
        result.top_sections().map(|(_, heading)| heading.key.as_str()).take(order.len()).collect();
    match () {
        () if frontmatter(original) != frontmatter(result) => Err("its frontmatter would change".to_owned()),
        () if bold != ["status", "version", "date"] => {
            Err("its header would not read as Status, Version and Date".to_owned())
        }
        () if !sections.into_iter().eq(order.iter().map(|name| vocabulary::section_key(name))) => {
            Err("its sections would not come out in order".to_owned())
        }
        () => Ok(()),
    }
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
                || field.carrier == Carrier::Section && lines.contains(&field.span.start)
        }) || lines.contains(&document.headline().start)
    };
    document
        .body
        .passages
        .iter()
        .filter(|passage| !matches!(passage.role, Role::Cell { .. }) && !is_recast(&passage.span))
        .map(|passage| passage.text.trim().to_owned())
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
