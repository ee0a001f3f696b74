//! The amendments that a record holds in its own text.

use super::vocabulary::prose::is_one_of;
use super::vocabulary::{self, AMENDMENT_WORDS, Verb};
use super::{Document, date, digest};
use crate::base::text::head;
use crate::base::{Span, words};
use crate::markup::{Block, BlockKind};

/// Enough of a block's source to hold a label and a date.
const OPENING_BYTES: usize = 60;

pub struct Amendment {
    /// The heading or the block that opens it.
    pub opening: Span,
    pub shape: Shape,
    /// The heading that gathers several, such as "Amendments".
    pub under: Option<usize>,
    pub date: Option<String>,
    /// Its words in brief.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A section, by the position of its heading.
    Section(usize),
    Paragraph,
    Item,
}

impl Amendment {
    /// The heading over the list of amendments that this one is in. A list without dates is read as one amendment.
    pub fn list(&self, document: &Document) -> Option<usize> {
        match self.shape {
            Shape::Item => self.under,
            Shape::Section(at) if self.under.is_none() && heads_list(document, at) => Some(at),
            _ => None,
        }
    }
}

fn heads_list(document: &Document, at: usize) -> bool {
    words::split(&document.headings[at].text).count() == 1
        && document.section_blocks(at).first().is_some_and(|first| first.kind == BlockKind::Item)
}

/// A record's amendments, in the order of the file.
pub fn all(document: &Document) -> Vec<Amendment> {
    let (mut found, mut covered) = (Vec::new(), Vec::<Span>::new());
    for (at, heading) in document.sections().filter(|(_, heading)| is_label(&heading.text)) {
        if covered.last().is_none_or(|span| !span.contains(&heading.span().start)) {
            covered.push(document.section_span(at));
            found.extend(in_section(document, at));
        }
    }
    for block in document.body.blocks.iter().filter(|block| is_note(document, block)) {
        if !covered.iter().any(|span| span.contains(&block.span().start)) {
            found.push(of_block(document, block, None));
        }
    }
    found.sort_by_key(|amendment| amendment.opening.start);
    found
}

/// Whether `text` labels an amendment, as "Amendment 2: queues" and "2024-05-01 update" do.
/// "Update the schema" and "Amended by" do not.
pub fn is_label(text: &str) -> bool {
    let Some(word) = words::without_numbers(text).next() else { return false };
    let Some(at) = text.find(word).filter(|_| is_one_of(word, &AMENDMENT_WORDS)) else { return false };
    let rest = text[at + word.len()..].trim_start();
    let is_dated =
        date::find_iso(opening(rest)).is_some() && !matches!(Verb::opening(&text[at..]), Some((Verb::AmendedBy, _)));
    is_dated || words::split(rest).next().is_none_or(|next| !rest.starts_with(char::is_alphabetic) || is_letter(next))
}

/// The `A` of "Amendment A", or the `A1`.
fn is_letter(word: &str) -> bool {
    word.len() <= 3 && word.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
}

fn opening(text: &str) -> &str {
    head(text, OPENING_BYTES)
}

/// A paragraph such as "**Update 2024-05-01:** reads go to the queue". A bare "Updated: 2024-05-01" is only a date.
fn is_note(document: &Document, block: &Block) -> bool {
    let source = &document.text[block.span()];
    let first = words::without_numbers(opening(source)).next();
    if block.kind != BlockKind::Paragraph || !first.is_some_and(|word| is_one_of(word, &AMENDMENT_WORDS)) {
        return false;
    }
    let first_line = document.plain(&document.text.line_at(block.span().start));
    let has_more = |text: &str| words::without_numbers(text).count() > 2;
    let is_field = document.fields.iter().any(|field| {
        block.span().contains(&field.label_span.start) && vocabulary::is_label(&field.key) && !has_more(&field.text)
    });
    is_label(&first_line) && !is_field && has_more(&document.plain(&block.span()))
}

/// A section holds one amendment, or is a list of them: as subsections, or as blocks that open with their dates.
fn in_section(document: &Document, at: usize) -> Vec<Amendment> {
    let (heading, span) = (&document.headings[at], document.section_span(at));
    if words::split(&heading.text).count() == 1 {
        let headings = document.headings.iter().enumerate().skip(at + 1);
        let inner = headings.take_while(|(_, inner)| inner.span().start < span.end);
        let level = inner.clone().map(|(_, inner)| inner.level).min();
        let mut listed: Vec<Amendment> = inner
            .filter(|(_, inner)| Some(inner.level) == level)
            .filter_map(|(inner, _)| of_section(document, inner, Some(at)))
            .collect();
        if listed.is_empty() {
            let is_list = heads_list(document, at);
            for block in document.section_blocks(at).iter().filter(|block| digest::is_prose(block)) {
                let amendment = of_block(document, block, Some(at));
                if amendment.date.is_some() || is_list && block.kind == BlockKind::Item && block.depth == 1 {
                    listed.push(amendment);
                }
            }
        }
        if listed.iter().any(|it| it.date.is_some() || it.shape != Shape::Item) {
            return listed;
        }
    }
    of_section(document, at, None).into_iter().collect()
}

fn of_section(document: &Document, at: usize, under: Option<usize>) -> Option<Amendment> {
    let heading = &document.headings[at];
    let blocks = document.section_blocks(at);
    let first = blocks.iter().find(|block| block.kind != BlockKind::Html);
    let gist = digest::in_brief(document, blocks).or_else(|| Some(document.shown_text(first?)))?;
    let date = date::find_iso(&heading.text).or_else(|| date::find_iso(opening(&gist))).map(str::to_owned);
    let text = digest::cut(format!("{}: {gist}", heading.text.trim_end_matches(':')));
    Some(Amendment { opening: heading.span(), shape: Shape::Section(at), under, date, text })
}

fn of_block(document: &Document, block: &Block, under: Option<usize>) -> Amendment {
    let onward = document.body.blocks_from(block.span().start);
    let text = digest::cut(digest::in_brief(document, onward).unwrap_or_default());
    let shape = if block.kind == BlockKind::Item { Shape::Item } else { Shape::Paragraph };
    Amendment { opening: block.span(), shape, under, date: date::find_iso(opening(&text)).map(str::to_owned), text }
}
