//! A record's words apart from its formatting and metadata, for telling an edit from a reformat.

use compact_str::CompactString;

use super::vocabulary::prose::is_one_of;
use super::vocabulary::{self, AMENDMENT_WORDS, HISTORY_WORDS, Topic, Verb};
use super::{Document, Status, date};
use crate::base::text::head;
use crate::base::{Span, words};
use crate::markup::passage::{Passage, Role};
use crate::markup::{Block, Body, FieldForm};

/// Enough of a block's source to hold an opening such as "Superseded by".
const OPENING_BYTES: usize = 80;
/// How many blocks of a quote an amendment's label covers.
const MAX_QUOTED_BLOCKS: usize = 50;

#[derive(Debug, Clone)]
pub struct Word {
    pub text: CompactString,
    pub span: Span,
    pub zone: Zone,
    /// The link whose label it is part of, by where that link starts.
    pub link: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Body,
    /// Under a heading such as Amendment or Update.
    Amendment,
    Notes,
}

/// The words in order. Each punctuation mark is a word, so that spacing around it does not matter.
/// `with_remarks` also takes the paragraphs that a Status section has after the state's own.
pub fn words(document: &Document, with_remarks: bool) -> Vec<Word> {
    // A record does not keep its passages, and few records are ever compared.
    let body = document.full_body();
    let ignored = metadata_spans(document, with_remarks).into_iter().chain(ident_stamps(&document.text));
    let mut ignored = Sweep::new(ignored.map(|span| (span, ())));
    let mut zones = Sweep::new(zones(document, &body));
    let labelled = body.links.iter().filter(|link| !link.is_image && !link.label.is_empty());
    let mut links = Sweep::new(labelled.map(|link| (link.span.clone(), link.span.start)));

    let mut words = Vec::new();
    if let Some(title) = document.title.as_ref().filter(|title| title.heading.is_none()) {
        words.extend(pieces(&title.text).map(|(_, piece)| Word::new(piece, title.span.clone())));
    }
    for word in shown_words(&document.text, &body) {
        let at = word.span.start;
        if ignored.at(at).is_none() && !is_line_break(&word, &document.text) {
            words.push(Word { zone: zones.at(at).unwrap_or(Zone::Body), link: links.at(at), ..word });
        }
    }
    words
}

impl Word {
    fn new(piece: &str, span: Span) -> Word {
        // Formatters swap curly quotes and straight ones.
        let text = if matches!(piece, "‘" | "’" | "“" | "”" | "\"") { "'" } else { piece };
        Word { text: text.into(), span, zone: Zone::Body, link: None }
    }
}

/// Spans with a value each, to be asked about offsets in rising order.
struct Sweep<T> {
    spans: Vec<(Span, T)>,
    passed: usize,
}

impl<T: Copy> Sweep<T> {
    fn new(spans: impl IntoIterator<Item = (Span, T)>) -> Sweep<T> {
        let mut spans: Vec<(Span, T)> = spans.into_iter().collect();
        spans.sort_by_key(|(span, _)| span.start);
        Sweep { spans, passed: 0 }
    }

    /// The value of the first span that holds `offset`.
    fn at(&mut self, offset: usize) -> Option<T> {
        while self.spans.get(self.passed)?.0.end <= offset {
            self.passed += 1;
        }
        let (span, value) = &self.spans[self.passed];
        span.contains(&offset).then_some(*value)
    }
}

/// Every word that a reader sees, in the order of the file.
fn shown_words(text: &str, body: &Body) -> Vec<Word> {
    let mut words = Vec::new();
    for passage in body.passages.iter().chain(body.fields.iter().map(|field| &field.value)) {
        let whole = passage.whole();
        for (at, piece) in pieces(whole.text()) {
            words.push(Word::new(piece, whole.skip(at).take(piece.len()).span()));
        }
    }
    for literal in &body.literals {
        for (at, piece) in pieces(&text[literal.clone()]) {
            let start = literal.start + at;
            words.push(Word::new(piece, start..start + piece.len()));
        }
    }
    words.sort_by_key(|word| word.span.start);
    words
}

/// What git's `ident` attribute adds on checkout, when it turns `$Id$` into `$Id: 3b18e5… $`.
fn ident_stamps(text: &str) -> impl Iterator<Item = Span> {
    text.match_indices("$Id: ").filter_map(|(at, opening)| {
        let id_start = at + opening.len();
        let id_end = id_start + text[id_start..].bytes().take_while(u8::is_ascii_hexdigit).count();
        let is_stamp = matches!(id_end - id_start, 40 | 64) && text[id_end..].starts_with(" $");
        is_stamp.then_some(at + "$Id".len()..id_end)
    })
}

/// A backslash that asks for a line break is left in the text at the end of a paragraph.
fn is_line_break(word: &Word, text: &str) -> bool {
    word.text == "\\" && text[word.span.end..].chars().next().is_none_or(|next| next == '\r' || next == '\n')
}

/// Letters of scripts that put spaces between words. Others wrap anywhere, so each is a word.
fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{2e80}'
}

/// Each word and each other visible character, with its offset.
fn pieces(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let at = text.len() - rest.len();
        let first = rest.chars().next()?;
        let letters = rest.len() - rest.trim_start_matches(is_spaced_letter).len();
        let (piece, after) = rest.split_at(letters.max(first.len_utf8()));
        rest = after;
        Some((at, piece))
    })
}

/// What may always change: the title's id, statuses, dates and relations.
fn metadata_spans(document: &Document, with_remarks: bool) -> Vec<Span> {
    let text = &document.text;
    let mut spans = Vec::new();
    for field in &document.fields {
        if field.form != FieldForm::Frontmatter && is_lifecycle_key(&field.key) {
            spans.push(text.whole_lines(&(field.label_span.start..field.span.end)));
        }
    }
    spans.extend(document.title.iter().map(|title| title.lead.clone()));
    spans.extend(document.statuses.iter().map(|status| status_lines(document, status, with_remarks)));
    spans.extend(document.relations.iter().map(|relation| text.whole_lines(&relation.extent)));
    spans.extend(document.body.blocks.iter().filter(|block| is_pointer(document, block)).map(Block::span));
    // A Links heading may be added along with the pointers under it.
    for (at, heading) in document.sections() {
        let lists_links = ["links", "references", "moreinformation"].contains(&heading.key.as_str());
        if lists_links && document.section_blocks(at).iter().all(|block| is_pointer(document, block)) {
            spans.push(heading.span());
        }
    }
    spans
}

fn is_lifecycle_key(key: &str) -> bool {
    vocabulary::is_label(key) && key != "title"
        || vocabulary::ID_LABELS.contains(&key)
        || ["reason", "appliesto"].contains(&key)
}

fn status_lines(document: &Document, status: &Status, with_remarks: bool) -> Span {
    let mut extent = status.extent.clone();
    if with_remarks && status.form == FieldForm::Section {
        let blocks = &document.body.blocks;
        if let Some(own) = blocks.get(blocks.partition_point(|block| block.span().end < status.span.end)) {
            extent.end = extent.end.min(own.span().end);
        }
    }
    document.text.whole_lines(&extent)
}

/// Whether a block points at a successor or an amendment, which it may do wherever it stands.
fn is_pointer(document: &Document, block: &Block) -> bool {
    let span = block.span();
    let end = document.text.floor_char_boundary(span.end.min(span.start + OPENING_BYTES));
    let opening = document.plain(&(span.start..end));
    let passage = Passage::verbatim(&opening, 0..0);
    let verb = super::relation::opening_verb(passage.whole()).map(|(verb, _)| verb);
    !opening.starts_with(char::is_lowercase) && matches!(verb, Some(Verb::SupersededBy | Verb::AmendedBy))
}

/// The sections, and the paragraphs that open like a heading, where a record may be amended.
fn zones(document: &Document, body: &Body) -> Vec<(Span, Zone)> {
    let mut zones = Vec::new();
    for (at, heading) in document.sections() {
        if names_amendment(&heading.text, 2) || heading.key == "changelog" {
            let zone = if heading.topic == Some(Topic::Notes) { Zone::Notes } else { Zone::Amendment };
            zones.push((heading.span().start..document.section_span(at).end, zone));
        }
    }
    for passage in body.passages.iter().filter(|passage| opens_amendment(passage)) {
        let from_here = body.blocks_from(passage.span.start);
        let end_of_quote = from_here.iter().take_while(|block| block.quoted).take(MAX_QUOTED_BLOCKS).last();
        let end = end_of_quote.map_or(passage.span.end, |block| block.span().end);
        zones.push((passage.span.start..end, Zone::Amendment));
    }
    zones
}

/// Whether a passage opens with "Update: …", "Update 2024-05-01" or an emphasised "Update".
/// "Update the schema" opens no amendment.
fn opens_amendment(passage: &Passage) -> bool {
    let whole = passage.whole();
    if !matches!(passage.role, Role::Paragraph | Role::Item { .. }) {
        return false;
    }
    // A note that opens with its day is as plainly a later one.
    let bold = whole.length_while(|run| run.strong);
    if date::find_iso(head(whole.text(), bold.max(date::ISO_LENGTH + 1))).is_some() {
        return true;
    }
    if !names_amendment(whole.text(), 1) {
        return false;
    }
    let after_word = whole.skip_while(|c| !c.is_alphabetic()).skip_while(char::is_alphabetic).trim();
    whole.run().is_some_and(|run| run.strong || run.is_emphasised())
        || after_word.text().starts_with(|c: char| c.is_ascii_digit() || ":(—".contains(c))
}

/// Whether one of the first `reach` words, numbers aside, is such as "Amendment" or "Update".
fn names_amendment(text: &str, reach: usize) -> bool {
    let mut opening = words::without_numbers(text).take(reach);
    opening.any(|word| is_one_of(word, &AMENDMENT_WORDS) || is_one_of(word, &HISTORY_WORDS))
}
