//! How a markup edits the fields of a header in place.

pub mod keys;

use super::rows::EMPHASIS_MARKS;
use super::{FieldForm, Write};
use crate::base::{Span, Splice, Text, splice};

/// A field that stands on a line, as `**Status:** Accepted` does.
pub struct FieldLine {
    pub form: FieldForm,
    pub label: Span,
    pub value: Span,
}

/// Markups differ little here, so each gives its marks and overrides only what it does in its own way.
pub trait Fields: Write {
    /// The characters that open and close emphasis.
    fn emphasis_marks(&self) -> &'static [char] {
        &EMPHASIS_MARKS
    }

    /// What may end a line to break it for readers too, the plainest first.
    fn line_breaks(&self) -> &'static [&'static str];

    /// A field for the table that has `model`, to go under the row at `below`.
    fn field_row(&self, text: &Text, model: &FieldLine, below: usize, label: &str, inline: &str) -> Option<Splice>;

    /// `splices` with whatever the markup needs to stay valid after them, such as a longer underline.
    fn complete(&self, _text: &Text, splices: Vec<Splice>) -> Vec<Splice> {
        splices
    }

    fn apply(&self, text: &Text, splices: Vec<Splice>) -> String {
        splice::apply(text, self.complete(text, splices))
    }

    /// What parts the title from a new field under it.
    fn gap_under_title(&self, _carrier: FieldForm) -> &'static str {
        "\n\n"
    }

    /// `at`, moved back over any emphasis that opens there.
    fn before_marks(&self, text: &str, at: usize) -> usize {
        text.get(..at).map_or(at, |before| before.trim_end_matches(self.emphasis_marks()).len())
    }

    /// `span` grown over the emphasis or the code span that it starts or ends inside.
    fn with_marks(&self, text: &str, span: Span) -> Span {
        let is_mark = |c: &char| *c == '`' || self.emphasis_marks().contains(c);
        let before = text[..span.start].chars().rev().take_while(is_mark).count();
        let after = text[span.end..].chars().take_while(is_mark).count();
        // Marks on one side only are the label's, unless their partners are inside the value.
        if before == after || text[span.clone()].contains(['*', '`']) {
            span.start - before..span.end + after
        } else {
            span
        }
    }

    /// Whether the source opens a link or a code span.
    fn opens_inline(&self, source: &str) -> bool {
        source.contains(['[', '`'])
    }

    /// Puts `inline` in a field that is empty, past the marks that close its label at `at`.
    fn fill_empty(&self, text: &str, at: usize, inline: &str) -> Splice {
        let rest = text[at..].trim_start_matches(|c| c == ':' || self.emphasis_marks().contains(&c));
        let at = text.len() - rest.len();
        let gap = if text[..at].ends_with([' ', '"', '\'']) { "" } else { " " };
        Splice::insert(at, format!("{gap}{inline}"))
    }

    /// A field in the shape of `model`, on a new line under the one at `below`.
    fn field_like(&self, text: &Text, model: &FieldLine, below: usize, label: &str, inline: &str) -> Option<Splice> {
        if model.form == FieldForm::Table {
            return self.field_row(text, model, below, label, inline);
        }
        let (line, above) = (text.line_at(model.label.start), text.line_at(below));
        let opening = text.get(line.start..model.label.start)?;
        if opening.contains(char::is_alphanumeric) {
            return None;
        }
        let after = &text[model.label.end..];
        let marks = after.trim_start_matches(|c| c == ':' || self.emphasis_marks().contains(&c));
        // As in `Status : Accepted`.
        let rest = marks.trim_start_matches(' ');
        let after_colon = rest.strip_prefix(':').map(|rest| rest.trim_start_matches(self.emphasis_marks()));
        let rest = after_colon.unwrap_or(rest).trim_start_matches(' ');
        let closing = &after[..after.len() - rest.len()];
        let is_balanced = opening.matches('*').count() / 2 == closing.matches('*').count() / 2;
        let field = if closing.contains(':') && is_balanced {
            format!("{opening}{label}{closing}{inline}")
        } else {
            // As in `**Status: Accepted**`, whose marks close only after the value.
            let bullet = opening.trim_end_matches(self.emphasis_marks());
            format!("{bullet}{}", self.field(FieldForm::Bold, label, inline, text))
        };
        let newline = text.newline();
        let line_break = self.line_breaks().iter().find(|mark| text[line.clone()].ends_with(**mark));
        let is_paragraph = matches!(model.form, FieldForm::Bold | FieldForm::Plain)
            && text[line.end..].starts_with(&newline.repeat(2));
        let addition = match line_break {
            Some(mark) if text[above.clone()].ends_with(mark) => format!("{newline}{field}{mark}"),
            Some(mark) => format!("{mark}{newline}{field}"),
            None if is_paragraph => format!("{newline}{newline}{field}"),
            None => format!("{newline}{field}"),
        };
        Some(Splice::insert(above.end, addition))
    }
}
