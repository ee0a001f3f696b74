//! A record's words apart from its formatting and metadata, for telling an edit from a reformat.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::vocabulary::{self, AMENDMENT_WORDS, Topic, Verb};
use super::{Carrier, Document, Heading};
use crate::base::{Span, words};
use crate::markup::markdown;

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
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
    let (start, source) = (document.body_start(), &**document.text);
    let mut skipped = metadata_spans(document, with_remarks).into_iter().peekable();
    let mut zones = zones(document).into_iter().peekable();
    let mut words: Vec<Word> = Vec::new();
    let mut link = None;
    let mut joins = false;
    if let Some(title) = document.title.as_ref().filter(|title| title.heading.is_none()) {
        words.extend(pieces(&title.text).map(|(_, piece)| Word {
            text: piece.to_owned(),
            span: title.span.clone(),
            zone: Zone::Body,
            link,
        }));
    }
    for (event, span) in Parser::new_ext(&source[start..], markdown::OPTIONS).into_offset_iter() {
        let span = span.start + start..span.end + start;
        let text = match &event {
            Event::Text(text) | Event::Code(text) => text.to_string(),
            Event::Html(_) => without_tags(document, &span),
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {
                link = matches!(event, Event::Start(_)).then_some(span.start);
                continue;
            }
            Event::Start(Tag::Emphasis | Tag::Strong)
            | Event::End(TagEnd::Emphasis | TagEnd::Strong)
            | Event::InlineHtml(_) => continue,
            // Striking text out withdraws it, which is no mere formatting.
            Event::Start(Tag::Strikethrough) => "~".to_owned(),
            _ => String::from(" "),
        };
        let origin = source[span.clone()].find(&text).map(|at| span.start + at);
        for (at, piece) in pieces(&text) {
            let place = origin.map_or(span.clone(), |origin| origin + at..origin + at + piece.len());
            while skipped.next_if(|metadata| metadata.end <= place.start).is_some() {}
            while zones.next_if(|(zone, _)| zone.end <= place.start).is_some() {}
            let zone = zones.peek().filter(|(zone, _)| zone.start <= place.start).map_or(Zone::Body, |(_, zone)| *zone);
            match words.last_mut() {
                _ if skipped.peek().is_some_and(|metadata| metadata.start <= place.start) => {}
                // A line break that is spelt with a backslash stays in the text at the end of a paragraph.
                _ if piece == "\\" && source[place.end..].chars().next().is_none_or(|c| "\r\n".contains(c)) => {}
                Some(last)
                    if at == 0
                        && joins
                        && piece.starts_with(is_spaced_letter)
                        && last.text.ends_with(is_spaced_letter) =>
                {
                    last.text.push_str(piece);
                    last.span.end = place.end;
                }
                _ => words.push(Word { text: straighten(piece), span: place, zone, link }),
            }
        }
        joins = text.ends_with(is_spaced_letter);
    }
    words
}

/// Letters of scripts that put spaces between words. Others wrap anywhere, so each is a word.
fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{2e80}'
}

fn pieces(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let start = text.len() - rest.len();
        let first = rest.chars().next()?;
        at = start
            + if is_spaced_letter(first) {
                rest.find(|c| !is_spaced_letter(c)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
        Some((start, &text[start..at]))
    })
}

/// Formatters swap curly quotes and straight ones.
fn straighten(piece: &str) -> String {
    match piece {
        "‘" | "’" | "“" | "”" | "\"" => "'",
        other => other,
    }
    .to_owned()
}

/// A line of an HTML block without its comments and tags.
fn without_tags(document: &Document, line: &Span) -> String {
    let comments = &document.body.comments;
    let mut in_tag = false;
    let shown = |(at, c): (usize, char)| {
        let comment = comments.get(comments.partition_point(|comment| comment.end <= line.start + at));
        let was_in_tag = in_tag;
        in_tag = c != '>' && (in_tag || c == '<');
        if in_tag || was_in_tag || comment.is_some_and(|comment| comment.start <= line.start + at) { ' ' } else { c }
    };
    document.text[line.clone()].char_indices().map(shown).collect()
}

/// What may always change: the title's id, statuses, dates and relations.
fn metadata_spans(document: &Document, with_remarks: bool) -> Vec<Span> {
    let text = &document.text;
    let is_lifecycle = |key: &str| {
        vocabulary::is_label(key) && key != "title" || vocabulary::ID_LABELS.contains(&key) || key == "reason"
    };
    let fields =
        document.fields.iter().filter(|field| field.carrier != Carrier::Frontmatter && is_lifecycle(&field.key));
    let mut spans: Vec<Span> =
        fields.map(|field| text.whole_lines(&(field.label_span.start..field.span.end))).collect();
    spans.extend(document.title.iter().map(|title| title.lead.clone()));
    let blocks = &document.body.blocks;
    spans.extend(document.statuses.iter().map(|status| {
        let own = blocks.get(blocks.partition_point(|block| block.span().end < status.span.end));
        let end = own.filter(|_| with_remarks && status.carrier == Carrier::Section).map(|block| block.span().end);
        text.whole_lines(&(status.extent.start..end.unwrap_or(usize::MAX).min(status.extent.end)))
    }));
    spans.extend(document.relations.iter().map(|relation| text.whole_lines(&relation.extent)));
    // A banner that points at a successor or an amendment is a pointer wherever it stands.
    let is_pointer = |span: &Span| {
        let opening = markdown::plain(&text[span.start..text.floor_char_boundary(span.end.min(span.start + 80))]);
        let passage = crate::markup::passage::Passage::verbatim(&opening, 0..0);
        let verb = super::relation::opening_verb(passage.whole()).map(|(verb, _)| verb);
        opening.starts_with(|c: char| !c.is_lowercase()) && matches!(verb, Some(Verb::SupersededBy | Verb::AmendedBy))
    };
    spans.extend(blocks.iter().map(|block| block.span()).filter(is_pointer));
    // So is a `## Links` heading that holds nothing else.
    let only_points = |at: usize| document.section_blocks(at).iter().all(|block| is_pointer(&block.span()));
    let lists_links = |heading: &Heading| ["links", "references", "moreinformation"].contains(&heading.key.as_str());
    spans.extend(
        document
            .sections()
            .filter(|(at, heading)| lists_links(heading) && only_points(*at))
            .map(|(_, heading)| heading.span()),
    );
    spans.sort_by_key(|span| span.start);
    spans
}

/// The sections, and the paragraphs that open like a heading, where a record may be amended.
fn zones(document: &Document) -> Vec<(Span, Zone)> {
    let is_amendment_word = |word: &str| AMENDMENT_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
    let names_amendment = |text: &str, reach: usize| {
        words::split(text).filter(|word| !word.starts_with(char::is_numeric)).take(reach).any(is_amendment_word)
    };
    let mut zones: Vec<(Span, Zone)> = Vec::new();
    for (at, heading) in
        document.sections().filter(|(_, heading)| names_amendment(&heading.text, 2) || heading.key == "changelog")
    {
        let zone = if heading.topic == Some(Topic::Notes) { Zone::Notes } else { Zone::Amendment };
        zones.push((heading.span().start..document.section_span(at).end, zone));
    }
    let blocks = &document.body.blocks;
    for (at, block) in blocks.iter().enumerate() {
        let source = &document.text[block.span()];
        let after_word =
            source.trim_start_matches(|c: char| !c.is_alphabetic()).trim_start_matches(char::is_alphabetic);
        let is_labelled = source.starts_with(['*', '_'])
            || after_word.trim_start().starts_with(|c: char| c.is_ascii_digit() || ":(—".contains(c));
        if is_labelled && names_amendment(source, 1) {
            let quote = blocks[at..].iter().take_while(|next| block.quoted && next.quoted).take(50).last();
            zones.push((block.span().start..quote.unwrap_or(block).span().end, Zone::Amendment));
        }
    }
    zones.sort_by_key(|(span, _)| span.start);
    zones
}
