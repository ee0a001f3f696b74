//! Edits fields in reStructuredText.

use super::{RestructuredText, mend};
use crate::base::{Splice, Text};
use crate::markup::fields::FieldLine;
use crate::markup::rows::{self, Beside, Entry, NewEntry, Spacing};
use crate::markup::{Fields, Read, Rows};

impl Fields for RestructuredText {
    fn emphasis_marks(&self) -> &'static [char] {
        &['*']
    }

    fn line_breaks(&self) -> &'static [&'static str] {
        &[]
    }

    fn field_row(&self, text: &Text, model: &FieldLine, below: usize, label: &str, inline: &str) -> Option<Splice> {
        let body = self.parse(text, text.start()..text.len());
        let mut entries = rows::by_row(&body.passages).filter_map(|parts| Entry::of(text, parts, &[]));
        let above = entries.find(|row| row.span.contains(&below))?;
        // Only a table with a label and its value in each row has room for another.
        if above.parts.len() != 2 || above.parts[0].span.contains(&model.value.start) {
            return None;
        }
        let row = NewEntry::Cells(vec![label.to_owned(), inline.to_owned()]);
        Some(self.insert(&row, Beside::After, &above, Spacing::Tight))
    }

    fn complete(&self, text: &Text, splices: Vec<Splice>) -> Vec<Splice> {
        mend::complete(text, splices)
    }

    fn opens_inline(&self, source: &str) -> bool {
        source.contains('`')
    }
}
