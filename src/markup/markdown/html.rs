//! The little that matters in HTML inside Markdown: comments, links, anchors and a few styles.

use crate::base::Span;
use crate::base::text::lines_from;
use crate::markup::passage::Passage;
use crate::markup::{Body, Link, NativeField};

pub const COMMENT_START: &str = "<!--";
pub const COMMENT_END: &str = "-->";

/// What an inline tag does to the text around it.
pub enum Effect {
    Break,
    Strong,
    Strike,
    /// It is no HTML element but a prompt, such as `<status>`.
    Text,
    None,
}

#[rustfmt::skip]
const ELEMENTS: &[&str] = &[
    "a", "abbr", "big", "center", "code", "details", "div", "em", "font", "i", "img", "ins", "kbd", "li", "mark", "ol", "p", "pre",
    "small", "span", "sub", "summary", "sup", "time", "tt", "u", "ul",
];

pub fn effect(tag: &str) -> Effect {
    let name = tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or("");
    match name.to_ascii_lowercase().as_str() {
        "br" => Effect::Break,
        "b" | "strong" => Effect::Strong,
        "s" | "del" | "strike" => Effect::Strike,
        name if name.is_empty() || ELEMENTS.contains(&name) || tag.contains('=') || tag.starts_with("</") => {
            Effect::None
        }
        _ => Effect::Text,
    }
}

/// Notes the comments, links, anchors and words in `text[span]`. Returns whether it holds more than comments.
pub fn scan(text: &str, span: Span, body: &mut Body) -> bool {
    let mut at = span.start;
    let mut has_content = false;
    while at < span.end {
        let rest = &text[at..span.end];
        let start = at;
        if rest.starts_with(COMMENT_START) {
            at += length_through(rest, COMMENT_END);
            body.comments.push(start..at);
        } else if rest.starts_with('<') {
            at += length_through(rest, ">");
            note_attributes(text, start..at, body);
            has_content = true;
        } else {
            at += rest.find('<').unwrap_or(rest.len());
            has_content |= !text[start..at].trim().is_empty();
            note_words(text, start..at, body);
        }
    }
    has_content
}

/// The words of a block such as `<h1 align="center">Title</h1>`, as READMEs write it.
pub fn title(text: &str, block: Span) -> Option<Span> {
    let (_, rest) = text[block.clone()].strip_prefix("<h1")?.split_once('>')?;
    let (words, _) = rest.split_once("</h1>")?;
    let start = block.end - rest.len();
    (!words.contains('<')).then(|| start..start + words.len())
}

/// The length of `source` up to and including `closer`. What is never closed runs to the end.
fn length_through(source: &str, closer: &str) -> usize {
    source.find(closer).map_or(source.len(), |at| at + closer.len())
}

fn note_words(text: &str, between_tags: Span, body: &mut Body) {
    for (at, line) in lines_from(&text[..between_tags.end], between_tags.start) {
        // In a block quote, each line opens with the quote's mark.
        let words = line.trim_start_matches(['>', ' ', '\t']);
        if !words.is_empty() {
            body.literals.push(at + line.len() - words.len()..at + line.len());
        }
    }
}

fn note_attributes(text: &str, tag: Span, body: &mut Body) {
    let is_image = text[tag.clone()].get(..4).is_some_and(|opening| opening.eq_ignore_ascii_case("<img"));
    let is_component = is_lone_component(text, &tag);
    for (name, value) in attributes(text, tag.clone()) {
        if is_component {
            let value = Passage::verbatim(&text[value.clone()], value.clone());
            body.attributes.push(NativeField { label: name.into(), label_span: tag.clone(), value });
        }
        match name.to_ascii_lowercase().as_str() {
            "href" | "src" => {
                body.links.push(Link { is_image, ..Link::bare(text[value.clone()].replace("&amp;", "&"), value) })
            }
            "id" | "name" => body.anchors.push(text[value].to_owned()),
            _ => {}
        }
    }
}

/// Whether `tag` is a site's own, as `<adr-status>` and `<Badge>` are, holds nothing, and has its line to itself.
fn is_lone_component(text: &str, tag: &Span) -> bool {
    let source = &text[tag.start + 1..tag.end];
    let name = source.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap_or("");
    let is_capitalised = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    if !is_capitalised && !name.contains('-') {
        return false;
    }
    let after = &text[tag.end..];
    let closed = after.trim_start().strip_prefix("</").and_then(|rest| rest.strip_prefix(name)?.strip_prefix('>'));
    let Some(after) = closed.or(source.ends_with("/>").then_some(after)) else { return false };
    let (before, after) = (text[..tag.start].trim_end_matches([' ', '\t']), after.trim_start_matches([' ', '\t']));
    before.ends_with('\n') && (after.is_empty() || after.starts_with(['\r', '\n']))
}

fn attributes(text: &str, tag: Span) -> impl Iterator<Item = (&str, Span)> {
    let mut at = tag.start;
    std::iter::from_fn(move || {
        let equals = at + text[at..tag.end].find('=')?;
        let name = text[at..equals].split_whitespace().next_back().unwrap_or("");
        let rest = text[equals + 1..tag.end].trim_start();
        let start = tag.end - rest.len();
        let value = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => start + 1..start + 1 + rest[1..].find(quote)?,
            _ => start..start + rest.find([' ', '>', '\n', '\r']).unwrap_or(rest.len()),
        };
        at = value.end;
        Some((name, value))
    })
}
