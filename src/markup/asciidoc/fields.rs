//! Edits fields in AsciiDoc.

use super::line::BLANKS;
use super::write::attribute_name;
use super::{AsciiDoc, attributes};
use crate::base::{Splice, Text};
use crate::markup::fields::FieldLine;
use crate::markup::{FieldForm, Fields, Write};

const LINE_BREAK: &str = " +";

impl Fields for AsciiDoc {
    fn line_breaks(&self) -> &'static [&'static str] {
        &[LINE_BREAK]
    }

    fn field_row(&self, text: &Text, model: &FieldLine, below: usize, label: &str, inline: &str) -> Option<Splice> {
        let row = text.get(text.line_at(model.label.start).start..text.line_at(model.value.end).end)?;
        // Only a table with a label and its value in each row has room for another.
        if row.matches('|').count() != 2 {
            return None;
        }
        let newline = text.newline();
        let addition = if row.contains('\n') {
            format!("{newline}{newline}|{label}{newline}|{inline}")
        } else {
            format!("{newline}{}", self.field(FieldForm::Table, label, inline, text))
        };
        Some(Splice::insert(text.line_at(below).end, addition))
    }

    fn gap_under_title(&self, form: FieldForm) -> &'static str {
        if form == FieldForm::Native { "\n" } else { "\n\n" }
    }

    fn opens_inline(&self, source: &str) -> bool {
        source.contains(['[', '`']) || source.contains("<<")
    }

    fn fill_empty(&self, text: &str, at: usize, inline: &str) -> Splice {
        let rest = text[at..].trim_start_matches([':', '*', '_']);
        let at = text.len() - rest.len();
        // `Status: {status}` shows an attribute, which is filled in its own place.
        if attributes::reference(rest.trim_start_matches([' ', '\t', '*', '_', '`'])).is_some() {
            return Splice::insert(at, "");
        }
        let gap = if text[..at].ends_with([' ', '|', '"', '\'']) { "" } else { " " };
        Splice::insert(at, format!("{gap}{inline}"))
    }

    fn field_like(&self, text: &Text, model: &FieldLine, below: usize, label: &str, inline: &str) -> Option<Splice> {
        let (line, above) = (text.line_at(model.label.start), text.line_at(below));
        let opening = text.get(line.start..model.label.start)?;
        let newline = text.newline();
        if model.form == FieldForm::Table {
            return self.field_row(text, model, below, label, inline);
        }
        if model.form == FieldForm::Native {
            let opening = if opening.starts_with(':') { opening } else { ":" };
            return Some(Splice::insert(above.end, format!("{newline}{opening}{}: {inline}", attribute_name(label))));
        }
        if opening.contains(char::is_alphanumeric) {
            return None;
        }
        let after = &text[model.label.end..line.end.max(model.label.end)];
        let closing = &after[..after.len() - after.trim_start_matches([':', '*', '_']).len()];
        let bullet = opening.trim_end_matches(['*', '_']);
        let field = if closing.contains(':') && opening.len() - bullet.len() == closing.matches(['*', '_']).count() {
            format!("{opening}{label}{closing} {inline}")
        } else {
            // As in `*Status: Accepted*`, whose marks close only after the value.
            format!("{bullet}{}", self.field(FieldForm::Bold, label, inline, text))
        };
        let has_break = |line: &str| line.trim_end_matches(BLANKS).ends_with(LINE_BREAK);
        let addition = if model.form == FieldForm::Bullet {
            format!("{newline}{field}")
        } else if has_break(&text[above.clone()]) {
            format!("{newline}{field}{LINE_BREAK}")
        } else if has_break(&text[line.clone()]) {
            format!("{LINE_BREAK}{newline}{field}")
        } else if text[line.end..].starts_with(&newline.repeat(2)) {
            format!("{newline}{newline}{field}")
        } else {
            format!("{newline}{field}")
        };
        Some(Splice::insert(above.end, addition))
    }
}
