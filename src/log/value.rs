//! Finds a field's values, wherever a record keeps them.

use super::Record;
use crate::base::{Span, paths};
use crate::config::Policy;
use crate::document::{Document, Field};
use crate::markup::{Block, BlockKind, FieldForm, Key};

/// A field's value, or one item of its list.
#[derive(Clone)]
pub struct FieldValue<'a> {
    /// The value without markup.
    pub text: &'a str,
    pub span: Span,
    pub form: Form,
    /// The record's whole text.
    source: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A title, or an item of a list: its commas are its own.
    Single,
    /// A frontmatter value that could have been written as a list, and was not.
    Scalar,
    /// A line of the body, where commas are the way to write a list.
    Line,
}

impl<'a> FieldValue<'a> {
    /// What stands between its commas, if it may be a list and has any.
    pub fn parts(&self) -> impl Iterator<Item = FieldValue<'a>> + use<'a> {
        let is_list = self.form != Form::Single && self.text.contains(',');
        let parts = if is_list { self.text } else { "" }.split(',').map(str::trim).filter(|part| !part.is_empty());
        let (source, whole) = (self.source, self.span.clone());
        let mut rest = whole.clone();
        parts.map(move |text| {
            let found = locate(source, &rest, text);
            // Searching on after a miss could read the line once for each part.
            rest.start = found.as_ref().map_or(rest.end, |span| span.end);
            FieldValue { text, span: found.unwrap_or(whole.clone()), form: Form::Single, source }
        })
    }

    /// Where a stretch of its text stands in the record.
    pub fn span_of(&self, inner: &Span) -> Span {
        if self.source.get(self.span.clone()) == Some(self.text) {
            return self.span.start + inner.start..self.span.start + inner.end;
        }
        self.span.clone()
    }
}

fn locate(source: &str, within: &Span, text: &str) -> Option<Span> {
    let start = within.start + source.get(within.clone())?.find(text)?;
    Some(start..start + text.len())
}

/// Whether two texts differ in letter case at most.
pub fn is_alike(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// Whether the field with this folded key, or an item of its list, is one of `wanted` in any case.
pub fn has_value(record: &Record, policy: &Policy, key: &str, wanted: &[String]) -> bool {
    let is_wanted = |value: &FieldValue| wanted.iter().any(|word| is_alike(word, value.text));
    let mut is_found = false;
    each(record, policy, key, &mut |value| {
        is_found |= is_wanted(&value) || value.parts().any(|part| is_wanted(&part));
    });
    is_found
}

/// Hands each value of the field with the folded `key` to `visit`. Returns where the field is, if the record has it.
pub fn each(record: &Record, policy: &Policy, key: &str, visit: &mut dyn FnMut(FieldValue)) -> Option<Span> {
    let document = &*record.document;
    let mut reader = ValueVisitor { document, visit };
    match policy.dialect.field(key).unwrap_or(key) {
        "title" => Some(reader.single(record.title()?, document.headline())),
        "filename" => Some(reader.single(paths::file_name(record.location()), document.headline())),
        "status" => match document.status() {
            Some(status) => Some(reader.single(&document.status_in_full()?, status.span.clone())),
            None => reader.named("status"),
        },
        "date" => match document.date_field() {
            Some(field) => Some(reader.single(&field.text, field.span.clone())),
            None => match record.date() {
                Some(date) => Some(reader.single(&date, record.status_place().span)),
                None => reader.named("date"),
            },
        },
        key => reader.named(key),
    }
}

struct ValueVisitor<'a> {
    document: &'a Document,
    visit: &'a mut dyn FnMut(FieldValue),
}

impl ValueVisitor<'_> {
    fn give(&mut self, text: &str, span: Span, form: Form) {
        let (source, text): (&str, _) = (&self.document.text, text.trim());
        if !text.is_empty() {
            (self.visit)(FieldValue { text, span: locate(source, &span, text).unwrap_or(span), form, source });
        }
    }

    fn single(&mut self, text: &str, span: Span) -> Span {
        self.give(text, span.clone(), Form::Single);
        span
    }

    fn named(&mut self, key: &str) -> Option<Span> {
        let document = self.document;
        let mut label = None;
        for field in document.fields.iter().filter(|field| field.key == key) {
            label.get_or_insert(field.label_span.clone());
            match field.form {
                FieldForm::Frontmatter => {
                    let keys = document.frontmatter.as_ref().map_or(&[][..], |frontmatter| &frontmatter.keys);
                    if let Some(key) = keys.get(keys.partition_point(|key| key.span.start < field.label_span.start)) {
                        self.frontmatter(key);
                    }
                }
                _ => self.body(field),
            }
        }
        if label.is_none() && document.valid_keys().iter().any(|key| !key.children.is_empty()) {
            for key in document.keys_named(key) {
                label.get_or_insert(key.span.clone());
                self.frontmatter(key);
            }
        }
        label.or_else(|| self.section(key))
    }

    fn frontmatter(&mut self, key: &Key) {
        let form = if key.items.len() > 1 { Form::Single } else { Form::Scalar };
        for (text, span) in &key.items {
            self.give(text, span.clone().unwrap_or(key.value_span.clone()), form);
        }
        if key.items.is_empty() && !key.children.is_empty() {
            let pairs: Vec<String> =
                key.children.iter().map(|child| format!("{}: {}", child.name, child.text())).collect();
            self.give(&pairs.join("\n"), key.span.clone(), Form::Single);
        }
    }

    fn body(&mut self, field: &Field) {
        let blocks = &self.document.body.blocks;
        let from_value = &blocks[blocks.partition_point(|block| block.span().end <= field.span.start)..];
        let is_list_below = |first: &Block| {
            first.kind == BlockKind::Item && (field.label_span.end..=field.span.start).contains(&first.span().start)
        };
        if from_value.first().is_some_and(is_list_below) && !field.text.is_empty() {
            self.list(from_value);
        } else {
            self.give(&field.text, field.span.clone(), Form::Line);
        }
    }

    /// The items of the list that `blocks` open with.
    fn list(&mut self, blocks: &[Block]) {
        let (document, Some(first)) = (self.document, blocks.first()) else { return };
        let headings = &document.headings;
        let next = headings.get(headings.partition_point(|heading| heading.span().start < first.span().start));
        let end = next.map_or(usize::MAX, |heading| heading.span().start);
        for block in blocks.iter().take_while(|block| block.depth >= first.depth && block.span().start < end) {
            if block.kind == BlockKind::Item && block.depth == first.depth {
                self.give(&document.plain(&block.span()), block.span(), Form::Single);
            }
        }
    }

    /// A section such as `Owner`, which only the check says is a field.
    fn section(&mut self, key: &str) -> Option<Span> {
        let document = self.document;
        let (at, heading) = document.sections().find(|(_, heading)| heading.label == key)?;
        let inline = heading.text.split_once(':').map_or("", |(_, value)| value.trim());
        match document.section_blocks(at) {
            _ if !inline.is_empty() => self.give(inline, heading.span(), Form::Line),
            blocks @ [first, ..] if first.kind == BlockKind::Item => self.list(blocks),
            [first, ..] => self.give(&document.shown_text(first), first.span(), Form::Line),
            [] => {}
        }
        Some(heading.span())
    }
}
