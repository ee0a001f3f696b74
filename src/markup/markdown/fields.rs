//! Edits fields in Markdown.

use super::Markdown;
use crate::base::{Splice, Text};
use crate::markup::fields::FieldLine;
use crate::markup::{FieldForm, Fields, Write};

impl Fields for Markdown {
    fn line_breaks(&self) -> &'static [&'static str] {
        &["  ", "\\"]
    }

    fn field_row(&self, text: &Text, model: &FieldLine, below: usize, label: &str, inline: &str) -> Option<Splice> {
        let line = text.line_at(model.label.start);
        // Only a table with a label and its value in each row has room for another.
        if !line.contains(&model.value.start) || text[line].matches('|').count() > 3 {
            return None;
        }
        let row = self.field(FieldForm::Table, label, inline, text);
        // Under a header row stands the line of dashes, which must stay there.
        let mut above = text.line_at(below);
        let next = text.line_at(text.whole_lines(&above).end);
        if text[next.clone()].contains('-') && text[next.clone()].trim_matches(['|', '-', ':', ' ']).is_empty() {
            above = next;
        }
        Some(Splice::insert(above.end, format!("{}{row}", text.newline())))
    }
}
