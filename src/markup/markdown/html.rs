//! The little that matters in HTML inside Markdown: comments, links, anchors and a few styles.

use crate::base::Span;
use crate::markup::{Body, Link};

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

/// Notes the comments, links and anchors in `text[span]`. Returns whether it holds more than comments.
pub fn scan(text: &str, span: Span, body: &mut Body) -> bool {
    let mut at = span.start;
    let mut has_content = false;
    while let Some(offset) = text[at..span.end].find('<') {
        has_content |= !text[at..at + offset].trim().is_empty();
        let start = at + offset;
        let rest = &text[start..span.end];
        let closer = if rest.starts_with("<!--") { "-->" } else { ">" };
        at = rest.find(closer).map_or(span.end, |end| start + end + closer.len());
        if closer == "-->" {
            body.comments.push(start..at);
            continue;
        }
        has_content = true;
        for (name, value) in attributes(text, start..at) {
            match name.to_ascii_lowercase().as_str() {
                "href" | "src" => body.links.push(Link::bare(&text[value.clone()].replace("&amp;", "&"), value)),
                "id" | "name" => body.anchors.push(text[value].to_owned()),
                _ => {}
            }
        }
    }
    has_content || !text[at..span.end].trim().is_empty()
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
