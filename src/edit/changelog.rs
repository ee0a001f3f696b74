//! The author, version and changelog that some profiles keep under Notes.

use crate::base::{Splice, phrasing, words};
use crate::document::Document;
use crate::document::vocabulary::Topic;
use crate::markup::{Block, BlockKind};

/// Who changed a record, and when.
#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub date: &'a str,
    pub author: &'a str,
}

/// The Notes of a new record.
pub fn first(version: &str, stamp: Stamp) -> String {
    format!(
        "- Author: {1}\n- Version: {version}\n- Changelog:\n  - {version}: First version — {0}, {1}",
        stamp.date, stamp.author
    )
}

/// Adds a row and raises the version: to 1.0 on acceptance, else by a tenth. Nothing where there are no Notes.
pub fn add_row(document: &Document, what: &str, is_acceptance: bool, stamp: Stamp) -> Vec<Splice> {
    let Some(notes) = document.section_on(Topic::Notes) else { return Vec::new() };
    let (source, blocks) = (&document.text, document.section_blocks(notes));
    let is_labelled = |block: &Block, label: &str| {
        words::split(&source[block.span()]).next().is_some_and(|word| word.eq_ignore_ascii_case(label))
    };
    let number = blocks.iter().find(|block| is_labelled(block, "version")).and_then(|block| {
        let start = block.span().start + source[block.span()].find(|c: char| c.is_ascii_digit())?;
        Some(
            start
                ..start
                    + source[start..block.span().end]
                        .find(|c: char| !c.is_ascii_digit() && c != '.')
                        .unwrap_or(block.span().end - start),
        )
    });
    let mut parts =
        number.clone().map_or("0.1", |span| &source[span]).split('.').map(|part| part.parse::<u32>().unwrap_or(0));
    let version = match (parts.next().unwrap_or(0), parts.next().unwrap_or(0)) {
        (0, _) if is_acceptance => "1.0".to_owned(),
        (major, minor) => format!("{major}.{}", minor.saturating_add(1)),
    };
    let row = format!("{version}: {} — {}, {}", phrasing::one_line(what), stamp.date, stamp.author);
    let marker = |block: &Block| &source[source.line_at(block.span().start).start..block.span().start];
    let newline = source.newline();
    let addition = match blocks.iter().position(|block| is_labelled(block, "changelog")) {
        Some(at) => {
            let rows: Vec<&Block> =
                blocks[at + 1..].iter().take_while(|block| block.depth > blocks[at].depth).collect();
            let model = rows.iter().find(|row| row.kind == BlockKind::Item).map(|row| marker(row).to_owned());
            let marker = model.unwrap_or_else(|| {
                if blocks[at].depth == 0 { "- ".to_owned() } else { format!("  {}", marker(&blocks[at])) }
            });
            Splice::insert(
                source.line_at(rows.last().map_or(blocks[at].span().end, |row| row.span().end - 1)).end,
                format!("{newline}{marker}{row}"),
            )
        }
        None => Splice::insert(
            source[..document.section_span(notes).end].trim_end().len(),
            format!("{newline}{newline}- Changelog:{newline}  - {row}"),
        ),
    };
    number.map(|span| Splice::new(span, &version)).into_iter().chain([addition]).collect()
}
