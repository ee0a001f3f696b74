//! Cuts reStructuredText into pieces, and joins them.

use super::{RestructuredText, adornment, lines};
use crate::base::phrasing::{joined_on_one_line, one_line};
use crate::base::{Span, Splice, Text};
use crate::markup::passage::Role;
use crate::markup::{Block, Body, Link, LinkKind, Read, Reflow, Write};

impl Reflow for RestructuredText {
    /// An empty comment. A transition may not end a section, which is where a header's would stand.
    fn divider(&self) -> &'static str {
        "\n.."
    }

    fn is_closed(&self, inline: &str) -> bool {
        inline.matches("``").count().is_multiple_of(2)
            && inline.matches('`').count().is_multiple_of(2)
            && inline.matches("**").count().is_multiple_of(2)
            && inline.matches(['(', '[']).count() <= inline.matches([')', ']']).count()
    }

    fn carry_link(&self, link: &Link, destination: &str) -> Splice {
        if link.kind == LinkKind::Label || link.span.contains(&link.destination_span.start) {
            return Splice::new(link.destination_span.clone(), destination);
        }
        // A named link's target stays behind.
        Splice::new(link.span.clone(), self.link(&self.escape(&link.label), destination))
    }

    fn unify_bullets(&self, text: &str, start: usize) -> Vec<Splice> {
        let mut splices = Vec::new();
        for passage in self.parse(text, start..text.len()).passages {
            if let Role::Item { whole, .. } = passage.role
                && text[whole.start..].starts_with(['*', '+'])
            {
                splices.push(Splice::new(whole.start..whole.start + 1, "-"));
            }
        }
        splices
    }

    fn heading_inline(&self, heading: &str) -> String {
        let lines = lines::split(heading, 0..heading.len());
        adornment::title(&lines).map_or(heading, |title| title.words.text).to_owned()
    }

    /// No block holds a heading.
    fn enclosures(&self, _text: &str, _body: &Body) -> Vec<Span> {
        Vec::new()
    }

    fn field_values(&self, text: &Text, block: &Block, labels: &[Span]) -> Option<Vec<String>> {
        let block = block.span();
        let opening = text.get(text.line_at(block.start).start..labels.first()?.start)?;
        if opening.contains(char::is_alphanumeric) {
            return None;
        }
        let mut values = Vec::new();
        for (at, label) in labels.iter().enumerate() {
            let end = labels.get(at + 1).map_or(block.end, |next| text[..next.start].trim_end_matches('*').len());
            values.push(value_after_label(&text[label.end..end.max(label.end)]));
        }
        Some(values)
    }

    /// A line block, which a value that wraps would end.
    fn stack(&self, lines: &[String]) -> String {
        lines.iter().map(|line| format!("| {}\n", one_line(line))).collect()
    }
}

/// `Accepted` from `:** Accepted |`.
fn value_after_label(source: &str) -> String {
    let value = source.trim_start_matches('*').trim_start_matches([':', '：']);
    let value = value.strip_prefix("** ").unwrap_or(value);
    let value = value.trim_end_matches(|c: char| c.is_whitespace() || "|·•".contains(c));
    // The bar that opens a line of a line block is no part of the value.
    let value = joined_on_one_line(value.split("\n| "));
    // In `**Status: Accepted**` the emphasis closes after the value.
    if value.matches("**").count() % 2 == 1 { value.replacen("**", "", 1) } else { value }
}
