//! The author, version and changelog that some profiles keep under Notes.

use crate::base::{Span, Splice, phrasing, words};
use crate::document::Document;
use crate::document::vocabulary::Topic;
use crate::markup::{Block, BlockKind, Syntax};

/// Who changed a record, and when.
#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub date: &'a str,
    pub author: &'a str,
}

impl Stamp<'_> {
    fn row(self, version: &str, what: &str) -> String {
        format!("{version}: {} — {}, {}", phrasing::one_line(what), self.date, self.author)
    }
}

/// The Notes of a new record.
pub fn first(syntax: &dyn Syntax, version: &str, stamp: Stamp) -> String {
    let items = [format!("Author: {}", stamp.author), format!("Version: {version}")];
    let items = items.map(|item| syntax.list_item(1, &item)).join("\n");
    format!("{items}\n{}", started(syntax, &stamp.row(version, "First version")))
}

fn started(syntax: &dyn Syntax, row: &str) -> String {
    format!("{}{}{}", syntax.list_item(1, "Changelog:"), syntax.gap_above_sublist(), syntax.list_item(2, row))
}

/// Adds a row and raises the version: to 1.0 on acceptance, else by a tenth. Nothing where there are no Notes.
pub fn add_row(document: &Document, what: &str, is_acceptance: bool, stamp: Stamp) -> Vec<Splice> {
    let Some(notes) = document.section_on(Topic::Notes) else { return Vec::new() };
    let (text, blocks) = (&document.text, document.section_blocks(notes));
    let number = labelled(text, blocks, "version").and_then(|at| number_in(text, blocks[at].span()));
    let version = raised(number.clone().map_or("0.1", |span| &text[span]), is_acceptance);
    let row = stamp.row(&version, what);
    let (at, addition) = match labelled(text, blocks, "changelog") {
        Some(at) => next_row(document, &blocks[at], &blocks[at + 1..], &row),
        None => {
            let end = text[..document.section_span(notes).end].trim_end().len();
            (end, format!("\n\n{}", started(document.syntax(), &row)))
        }
    };
    let mut splices: Vec<Splice> =
        Vec::from_iter(number.map(|span| Splice::new(span.clone(), &version).replacing(&text[span])));
    splices.push(Splice::insert(at, addition.replace('\n', text.newline())));
    splices
}

/// The position of the block whose first word is `label`.
fn labelled(text: &str, blocks: &[Block], label: &str) -> Option<usize> {
    let first_word = |block: &Block| words::split(&text[block.span()]).next().unwrap_or("");
    blocks.iter().position(|block| first_word(block).eq_ignore_ascii_case(label))
}

fn number_in(text: &str, block: Span) -> Option<Span> {
    let start = block.start + text[block.clone()].find(|c: char| c.is_ascii_digit())?;
    let length = text[start..block.end].bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    Some(start..start + length)
}

fn raised(version: &str, is_acceptance: bool) -> String {
    let mut parts = version.split('.').map(|part| part.parse::<u32>().unwrap_or(0));
    match (parts.next().unwrap_or(0), parts.next().unwrap_or(0)) {
        (0, _) if is_acceptance => "1.0".to_owned(),
        (major, minor) => format!("{major}.{}", minor.saturating_add(1)),
    }
}

/// Where the row goes under the label `changelog`, and its source with the line end before it.
fn next_row(document: &Document, changelog: &Block, following: &[Block], row: &str) -> (usize, String) {
    let (text, syntax) = (&document.text, document.syntax());
    let rows: Vec<&Block> = following.iter().take_while(|block| block.depth > changelog.depth).collect();
    let last = rows.last().copied().unwrap_or(changelog);
    let addition = match rows.iter().find(|row| row.kind == BlockKind::Item) {
        Some(model) => format!("\n{}{row}", &text[text.line_at(model.span().start).start..model.span().start]),
        None => syntax.gap_above_sublist().to_owned() + &syntax.list_item(changelog.depth.saturating_add(1), row),
    };
    (text.line_at(last.span().end.saturating_sub(1)).end, addition)
}
