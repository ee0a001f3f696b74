//! Cuts Markdown into pieces, and joins them.

use pulldown_cmark::{Event, Parser, Tag};

use super::Markdown;
use super::read::OPTIONS;
use crate::base::{Span, Splice, Text, span};
use crate::markup::rows::EMPHASIS_MARKS;
use crate::markup::{Block, BlockKind, Body, Link, Reflow};

impl Reflow for Markdown {
    fn divider(&self) -> &'static str {
        "---"
    }

    fn is_closed(&self, inline: &str) -> bool {
        inline.matches('`').count().is_multiple_of(2)
            && inline.matches("**").count().is_multiple_of(2)
            && inline.matches(['(', '[']).count() <= inline.matches([')', ']']).count()
    }

    fn carry_link(&self, link: &Link, destination: &str) -> Splice {
        if link.span.contains(&link.destination_span.start) {
            return Splice::new(link.destination_span.clone(), destination);
        }
        // A reference link's definition stays behind.
        Splice::new(link.label_span.end..link.span.end, format!("]({destination})"))
    }

    fn unify_bullets(&self, text: &str, start: usize) -> Vec<Splice> {
        // The body has no trace of an item without opening text, which has a marker all the same.
        let mut splices = Vec::new();
        for (event, item) in Parser::new_ext(&text[start..], OPTIONS).into_offset_iter() {
            if event != Event::Start(Tag::Item) {
                continue;
            }
            let at = span::trim(text, start + item.start..start + item.end).start;
            if text[at..].starts_with(['*', '+']) {
                splices.push(Splice::new(at..at + 1, "-"));
            }
        }
        splices
    }

    fn heading_inline(&self, heading: &str) -> String {
        match heading.rsplit_once('\n') {
            Some((underlined, _)) => unwrapped(underlined),
            None => heading.trim_start_matches('#').trim().to_owned(),
        }
    }

    fn enclosures(&self, text: &str, body: &Body) -> Vec<Span> {
        let mut enclosures = Vec::new();
        let (mut opened, mut closed, mut start) = (0, 0, None);
        for block in body.blocks.iter().filter(|block| block.kind == BlockKind::Html) {
            let span = block.span();
            opened += text[span.clone()].matches("<details").count();
            closed += text[span.clone()].matches("</details").count();
            if opened > closed {
                start.get_or_insert(span.end);
            } else if let Some(start) = start.take() {
                enclosures.push(start..span.end);
            }
        }
        enclosures.extend(start.map(|start| start..text.len()));
        enclosures
    }

    fn field_values(&self, text: &Text, block: &Block, labels: &[Span]) -> Option<Vec<String>> {
        let block = block.span();
        let marker = &text[text.line_at(block.start).start..block.start];
        let opening = &text[block.start..labels.first()?.start];
        let has_number_or_box = marker.contains(|c: char| c.is_ascii_digit() || c == '[');
        if has_number_or_box || !opening.trim_matches(EMPHASIS_MARKS).is_empty() {
            return None;
        }
        let mut values = Vec::new();
        for (at, label) in labels.iter().enumerate() {
            let before_next = labels.get(at + 1).map(|next| text[..next.start].trim_end_matches(EMPHASIS_MARKS));
            let end = before_next.map_or(block.end, str::len);
            values.push(value_after_label(&text[label.end..end.max(label.end)]));
        }
        Some(values)
    }

    fn stack(&self, lines: &[String]) -> String {
        lines.iter().map(|line| line.trim_end().to_owned() + "  \n").collect()
    }
}

/// `Accepted` from `:** Accepted |`.
fn value_after_label(source: &str) -> String {
    let mut value = source.trim_start_matches(EMPHASIS_MARKS).trim_start_matches([':', '：']);
    if let Some(rest) = value.strip_prefix("**")
        && (rest.is_empty() || rest.starts_with(char::is_whitespace))
    {
        value = rest;
    }
    let value = value.trim_end_matches(|c: char| c.is_whitespace() || "|·•\\".contains(c)).trim();
    // In `**Status: Accepted**` the emphasis closes after the value.
    if value.matches("**").count() % 2 == 1 { unwrapped(&value.replacen("**", "", 1)) } else { unwrapped(value) }
}

fn unwrapped(source: &str) -> String {
    source.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::splice;

    #[test]
    fn only_real_bullets_are_unified() {
        let text = "* a\n  + b\n*\n\n```\n* code\n```\n";
        assert_eq!(splice::apply(text, Markdown.unify_bullets(text, 0)), "- a\n  - b\n-\n\n```\n* code\n```\n");
    }

    #[test]
    fn a_value_loses_the_marks_of_its_label() {
        for source in [":** Accepted |", "**: Accepted", ": Accepted**", ": Accepted\\"] {
            assert_eq!(value_after_label(source), "Accepted", "{source}");
        }
    }
}
