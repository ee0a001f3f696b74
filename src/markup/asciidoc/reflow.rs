//! Cuts AsciiDoc into pieces and puts it together again.

use super::AsciiDoc;
use super::line::{self, AdocLine};
use crate::base::{Span, Splice, Text, phrasing};
use crate::markup::{Block, Body, Link, Reflow};

impl Reflow for AsciiDoc {
    fn divider(&self) -> &'static str {
        "'''"
    }

    fn is_closed(&self, inline: &str) -> bool {
        let count = |marks: &str| inline.matches(marks).count();
        count("`").is_multiple_of(2)
            && count("*").is_multiple_of(2)
            && count("[") <= count("]")
            && count("<<") <= count(">>")
    }

    fn carry_link(&self, link: &Link, destination: &str) -> Splice {
        Splice::new(link.destination_span.clone(), destination)
    }

    /// A bullet's marker tells its depth, so none can be changed alone.
    fn unify_bullets(&self, _text: &str, _start: usize) -> Vec<Splice> {
        Vec::new()
    }

    fn heading_inline(&self, heading: &str) -> String {
        let first = heading.lines().next().unwrap_or("").trim_end();
        line::heading(first).map_or(first, |(_, words)| &first[words]).to_owned()
    }

    fn enclosures(&self, text: &str, _body: &Body) -> Vec<Span> {
        let mut spans = Vec::new();
        let mut conditions = Vec::new();
        let mut at = 0;
        while let Some(line) = AdocLine::at(text, at, text.len()) {
            at = line.next;
            if line::delimiter(line.text).is_some() {
                let Some(closing) = line::closing(text, line, text.len()) else { break };
                spans.push(line.start..closing.end());
                at = closing.next;
            }
            match line::directive(line.text) {
                Some(line::Directive::If) if line.text.ends_with("[]") || line.text.starts_with("ifeval") => {
                    conditions.push(line.start);
                }
                Some(line::Directive::EndIf) => spans.extend(conditions.pop().map(|start| start..line.end())),
                _ => {}
            }
        }
        spans.extend(conditions.into_iter().map(|start| start..text.len()));
        spans.sort_by_key(|span| span.start);
        spans
    }

    fn field_values(&self, text: &Text, block: &Block, labels: &[Span]) -> Option<Vec<String>> {
        let span = block.span();
        let opening = text.get(text.line_at(span.start).start..labels.first()?.start)?;
        if opening.contains(|c: char| c.is_alphanumeric() || c == '[') || text[span.clone()].contains("\n//") {
            return None;
        }
        let mut values = Vec::new();
        for (at, label) in labels.iter().enumerate() {
            let end = labels.get(at + 1).map_or(span.end, |next| text[..next.start].trim_end_matches(['*', '_']).len());
            let written = text.get(label.end..end)?.trim_start_matches([':', '*', '_']);
            let lines: Vec<&str> = written.lines().map(|line| line.trim_end().trim_end_matches(" +")).collect();
            let value = phrasing::one_line(lines.join(" ").trim_end_matches([' ', '|', '·', '•']));
            if !self.is_closed(&value) {
                return None;
            }
            values.push(value);
        }
        Some(values)
    }

    fn stack(&self, lines: &[String]) -> String {
        lines.join(" +\n") + "\n"
    }
}
