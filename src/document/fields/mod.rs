//! Gathers a record's metadata from wherever it is written.

mod frontmatter;
mod label;
mod layout;
mod lifecycle;
mod lists;
mod table;
#[cfg(test)]
mod tests;

use compact_str::CompactString;

use self::label::Labelled;
use super::id::Written;
use super::status::opening_state;
use super::vocabulary::{self, Dialect, Label, Verb};
use super::{Heading, Relation, Status, Target, relation};
use crate::base::{Span, words};
use crate::markup::passage::{Passage, Phrase, Role};
use crate::markup::{FieldForm, Link, NativeField, links};

#[derive(Debug, Clone)]
pub struct Field {
    /// The label, folded. For a team's own label, the folded name of the field that it stands for.
    pub key: CompactString,
    pub label_span: Span,
    /// The value's first line without markup; a list is joined by commas.
    pub text: String,
    pub span: Span,
    pub form: FieldForm,
}

#[derive(Default)]
pub struct HeaderReader {
    pub dialect: Dialect,
    pub fields: Vec<Field>,
    pub statuses: Vec<Status>,
    pub relations: Vec<Relation>,
    /// The positions of the links that lead to a place inside a file, in order.
    pub links_to_parts: Vec<usize>,
}

/// No real header is longer, and a document with no headings is all header.
const MAX_HEADER_PASSAGES: usize = 400;

impl HeaderReader {
    /// Notes which of the document's `links`, from position `first` on, have a fragment.
    pub fn note_links(&mut self, links: &[Link], first: usize) {
        for (at, link) in links.iter().enumerate().skip(first) {
            let fragment = links::fragment(&link.destination);
            if fragment.is_some_and(|fragment| !fragment.is_empty() && !is_to_entry(link, fragment)) {
                self.links_to_parts.push(at);
            }
        }
    }

    /// To supersede `0002-x.md#retries` is to supersede a part of that record.
    fn narrow_by_links(&self, relations: &mut [Relation]) {
        for relation in relations {
            if matches!(relation.target, Target::Link(link) if self.links_to_parts.binary_search(&link).is_ok()) {
                relation.verb = relation.verb.narrowed();
            }
        }
    }

    /// A section headed `Status`, `Date: 2024-05-01` or `Metadata`. It may be one field, hold several, or both.
    fn read_section(&mut self, heading: &Heading, section: &[Passage]) {
        let [first, content @ ..] = section else { return };
        if first.role != Role::Heading {
            return;
        }
        let inline = value_in_heading(first.whole());
        if inline.is_some() || !content.first().is_some_and(opens_fields) {
            let mut values: Vec<Phrase> = inline.into_iter().chain(content.iter().map(Passage::whole)).collect();
            values.retain(|value| !value.is_empty());
            let extent = heading.span().start..content.last().unwrap_or(first).span.end;
            self.add(heading.label.clone(), first.whole(), &values, FieldForm::Section, extent);
        }
        self.read_header(content);
    }

    pub fn read_state_in_title(&mut self, state: Phrase) {
        self.read_status("status", &[state], FieldForm::Plain, state.span());
    }

    /// The fields in the paragraphs, lists and tables of a header.
    fn read_header(&mut self, mut passages: &[Passage]) {
        while let [passage, following @ ..] = passages {
            let mut length = 1;
            match passage.role {
                Role::Heading => {}
                Role::Cell { .. } => {
                    length = table::length(passages);
                    self.read_table(&passages[..length]);
                }
                _ => self.read_lines(passage, following),
            }
            passages = &passages[length..];
        }
    }

    /// A field that the markup itself has told apart from prose.
    fn read_native(&mut self, field: &NativeField) {
        let label = Passage::verbatim(&field.label, field.label_span.clone());
        let extent = field.label_span.start..field.value.span.end.max(field.label_span.end);
        self.add(words::fold(&field.label), label.whole(), &[field.value.whole()], FieldForm::Native, extent);
    }

    fn read_table(&mut self, cells: &[Passage]) {
        let translated = self.translated(cells);
        for (label, value) in table::fields(translated.as_deref().unwrap_or(cells)) {
            let extent = label.span.start..value.span.end;
            self.add(words::fold(&label.text), label.whole(), &[value.whole()], FieldForm::Table, extent);
        }
    }

    /// A table's shape is told by where its labels stand, so the team's own are first given their usual names.
    fn translated(&self, cells: &[Passage]) -> Option<Vec<Passage>> {
        if !self.dialect.has_labels() {
            return None;
        }
        let mut cells = cells.to_vec();
        for cell in &mut cells {
            if let Some(field) = self.dialect.field(&words::fold(&cell.text)) {
                let Passage { text, runs, .. } = Passage::verbatim(field, cell.whole().span());
                (cell.text, cell.runs) = (text, runs);
            }
        }
        Some(cells)
    }

    /// The `Label: value` fields of a paragraph or list item.
    fn read_lines(&mut self, passage: &Passage, following: &[Passage]) {
        let fields = label::fields_of(passage);
        for (at, field) in fields.iter().enumerate() {
            let mut values = vec![field.value];
            if at + 1 == fields.len() {
                values.extend(label::continuation(*field, passage, following));
            }
            let form = match passage.role {
                Role::Item { .. } => FieldForm::Bullet,
                _ if field.label.is_bold() => FieldForm::Bold,
                _ => FieldForm::Plain,
            };
            let label = field.label.span();
            let end = values.last().map_or(0, |last| last.span().end).max(label.end);
            self.add(field.key(), field.label, &values, form, label.start..end);
        }
    }

    /// Notes a field of the body. `extent` runs from its label through its last value.
    fn add(&mut self, key: CompactString, label: Phrase, values: &[Phrase], form: FieldForm, extent: Span) {
        let key = self.dialect.field(&key).map_or(key, CompactString::from);
        self.interpret(&key, values, form, extent);
        let label_span = label.span();
        let (text, span) = match values.iter().find(|value| !value.is_empty()).or(values.first()) {
            Some(value) => (value.first_line().text().to_owned(), value.first_line().span()),
            None => (String::new(), label_span.end..label_span.end),
        };
        self.fields.push(Field { key, label_span, text, span, form });
    }

    /// Notes the relations or the status that a field gives.
    fn interpret(&mut self, key: &str, values: &[Phrase], form: FieldForm, extent: Span) {
        if let Some(verb) = Verb::of_key(key) {
            let found = values.iter().flat_map(|value| relation::read(verb, *value, form, &extent));
            let mut found: Vec<Relation> = found.collect();
            self.narrow_by_links(&mut found);
            self.add_relations(found);
        } else if is_status_label(key) {
            self.read_status(key, values, form, extent);
        }
    }

    /// A status section is read both as a status and as fields, so a relation can be found twice.
    fn add_relations(&mut self, mut found: Vec<Relation>) {
        if found.is_empty() {
            return;
        }
        let known: foldhash::HashSet<(Verb, usize)> =
            self.relations.iter().map(|known| (known.verb, known.span.start)).collect();
        found.retain(|relation| !known.contains(&(relation.verb, relation.span.start)));
        self.relations.append(&mut found);
    }
}

/// Whether a fragment repeats the id of its link's label, as in `[D-7](#d-7-use-kafka)`, and so names a whole record.
fn is_to_entry(link: &Link, fragment: &str) -> bool {
    let has_digit = fragment.bytes().any(|byte| byte.is_ascii_digit());
    let ids = || Written::read(fragment).zip(Written::read(&link.label));
    let Some((named, label)) = has_digit.then(ids).flatten() else { return false };
    let is_in_file = link.destination.starts_with('#');
    named.number == label.number && (is_in_file || !named.prefix.is_empty() && named.prefix == label.prefix)
}

fn is_status_label(key: &str) -> bool {
    vocabulary::meaning(key).is_any(&[Label::Status, Label::OtherStatus])
}

/// The value in a heading `Date: 2024-05-01` or `Status (Accepted)`. In `Status (as of May)` the value is below.
fn value_in_heading(heading: Phrase) -> Option<Phrase> {
    let (_, start) = vocabulary::inline_value(heading.text())?;
    let value = heading.skip(start).trim();
    let is_value = !value.is_empty() && (heading.text().contains(':') || opening_state(value).is_some());
    is_value.then_some(value)
}

/// Whether a section that opens with `first` holds fields rather than one value: a table, or `Status: Accepted`.
fn opens_fields(first: &Passage) -> bool {
    matches!(first.role, Role::Cell { .. })
        || Labelled::read(first.whole().first_line()).is_some_and(|field| is_status_label(&field.key()))
}
