//! Gathers a record's metadata, from any carrier, into bold header lines.

use crate::base::{Span, words};
use crate::document::vocabulary::{self, Label};
use crate::document::{Document, Field, StatusKind};
use crate::edit::field::whole;
use crate::markup::{Block, BlockKind, FieldForm};

pub const FILLER: &str = "TBD";
/// The folded labels that every header opens with.
pub const REQUIRED: [&str; 3] = ["status", "version", "date"];
/// Further fields follow these, in the order that they had.
const ORDER: [&str; 6] = ["status", "version", "date", "supersedes", "relatedadrs", "relatedprds"];
const MAX_LABEL_WORDS: usize = 3;

pub struct Header {
    lines: Vec<HeaderLine>,
    /// The text that the lines replace.
    pub lifted: Vec<Span>,
}

/// One field of the header. Its label and its value are inline source.
struct HeaderLine {
    label: String,
    value: String,
}

impl HeaderLine {
    fn key(&self) -> String {
        words::fold(&self.label).to_string()
    }
}

impl Header {
    /// The header of `document`. `within` is the part between its title and its first section.
    pub fn gather(document: &Document, within: &Span, keeps_sections: bool) -> Header {
        let mut header = Header { lines: Vec::new(), lifted: Vec::new() };
        header.lift_lines(document, within);
        if !keeps_sections {
            header.lift_sections(document);
        }
        let escaped = |field: &Field| document.syntax().escape(&field.text);
        let resolved = |value: String| attribute(document, &value).map_or(value, escaped);
        let status = header.take("status", Some(Label::Status)).map(resolved).or_else(|| status_elsewhere(document));
        let version = header.take("version", None).map(resolved).or_else(|| document.field("version").map(escaped));
        let date = header.take("date", Some(Label::Date)).map(resolved);
        let date = date.or_else(|| document.date_field().map(escaped)).or_else(|| document.date());
        let required = [
            ("Status", status.map_or(FILLER.to_owned(), |status| in_state_form(document, status))),
            ("Version", version.unwrap_or_else(|| "1.0".to_owned())),
            ("Date", date.unwrap_or_else(|| FILLER.to_owned())),
        ];
        header.lines.splice(0..0, required.map(|(label, value)| HeaderLine { label: label.to_owned(), value }));
        header.lines.sort_by_key(|line| ORDER.iter().position(|key| *key == line.key()).unwrap_or(ORDER.len()));
        header
    }

    /// The lines, and a rule under them.
    pub fn render(&self, document: &Document) -> String {
        let syntax = document.syntax();
        let field = |line: &HeaderLine| syntax.field(FieldForm::Bold, &line.label, &line.value, &document.text);
        let fields: Vec<String> = self.lines.iter().map(field).collect();
        format!("{}\n{}", syntax.stack(&fields), syntax.divider())
    }

    /// Takes out the line labelled `key` or one of its `synonyms`. One in another language stays too, since its label is a word.
    fn take(&mut self, key: &str, synonyms: Option<Label>) -> Option<String> {
        let is_wanted = |other: &str| other == key || synonyms.is_some_and(|label| label.matches(other));
        let at = self.lines.iter().position(|line| is_wanted(&line.key()))?;
        let value = self.lines[at].value.clone();
        if self.lines[at].key() == key {
            self.lines.remove(at);
        }
        (!value.is_empty()).then_some(value)
    }

    /// Lifts the paragraphs and list items that are nothing but `Label: value` fields. Below `within`, only those move
    /// that the new header would repeat.
    fn lift_lines(&mut self, document: &Document, within: &Span) {
        let (source, blocks) = (&document.text, &document.body.blocks);
        for (at, block) in blocks.iter().enumerate() {
            let mut span = block.span();
            if span.start < within.start || !is_top(block) {
                continue;
            }
            let fields: Vec<&Field> =
                document.fields.iter().filter(|field| span.contains(&field.label_span.start)).collect();
            let is_in_header = within.contains(&span.start);
            let is_wanted = |field| if is_in_header { is_metadata(source, field) } else { is_header_line(field) };
            if !fields.iter().copied().any(is_wanted) {
                continue;
            }
            let mut labels: Vec<Span> = fields.iter().map(|field| field.label_span.clone()).collect();
            let Some(values) = document.syntax().field_values(source, block, &labels) else { continue };
            let has_children = has_children(document, block, blocks.get(at + 1));
            if has_children && block.kind == BlockKind::Item {
                continue;
            }
            // A last label whose value is the list under it stays with that list.
            if has_children
                && values.last().is_some_and(String::is_empty)
                && let Some(last) = labels.pop()
            {
                let line = source.line_at(last.start).start;
                if labels.last().is_none_or(|label| label.start >= line) {
                    continue;
                }
                span.end = source[..line].trim_end().len();
            }
            for (label, value) in labels.into_iter().zip(values) {
                self.lines.push(HeaderLine { label: source[label].to_owned(), value });
            }
            self.lifted.push(source.whole_lines(&span));
        }
    }

    /// Lifts each Status or Date section that holds a single line.
    fn lift_sections(&mut self, document: &Document) {
        for (at, heading) in document.sections() {
            let is_wanted = ["status", "date"].contains(&heading.text.to_lowercase().as_str());
            let has_anchor = document.heading_start(at) < heading.span().start;
            if !is_wanted || has_anchor || self.lines.iter().any(|line| line.key() == heading.key.as_str()) {
                continue;
            }
            let span = document.section_span(at);
            let is_field = document.fields.iter().any(|field| heading.span().contains(&field.label_span.start));
            let mut statuses = document.statuses.iter().filter(|status| span.contains(&status.span.start));
            let is_understood =
                heading.key == "date" || statuses.any(|status| matches!(status.kind, StatusKind::State(_)));
            if is_field
                && is_understood
                && let Some(value) = only_line(document, at)
            {
                self.lines.push(HeaderLine { label: words::capitalise(&heading.key), value: value.to_owned() });
                self.lifted.push(heading.span().start..span.end);
            }
        }
    }
}

/// Whether the field is a line such as those that every new header has.
pub fn is_header_line(field: &Field) -> bool {
    field.form == FieldForm::Bold && REQUIRED.contains(&field.key.as_str())
}

/// The field that a value such as `{status}` stands for.
pub fn attribute<'a>(document: &'a Document, value: &str) -> Option<&'a Field> {
    let name = words::fold(value.strip_prefix('{')?.strip_suffix('}')?);
    let mut native = document.fields.iter().filter(|field| field.form == FieldForm::Native);
    native.find(|field| words::fold(&document.text[field.label_span.clone()]) == name)
}

fn is_top(block: &Block) -> bool {
    matches!((block.kind, block.depth), (BlockKind::Paragraph, 0) | (BlockKind::Item, 1)) && !block.quoted
}

/// Whether `next` is nested in `block`, or is a list right under it.
fn has_children(document: &Document, block: &Block, next: Option<&Block>) -> bool {
    let Some(next) = next else { return false };
    let headings_above =
        |block: &Block| document.headings.partition_point(|heading| heading.span().start < block.span().start);
    let is_nested =
        next.depth > block.depth || next.depth == block.depth && block.depth > 0 && next.kind != BlockKind::Item;
    is_nested && headings_above(block) == headings_above(next)
}

fn is_metadata(source: &str, field: &Field) -> bool {
    let is_short = words::split(&source[field.label_span.clone()]).count() <= MAX_LABEL_WORDS;
    vocabulary::is_label(&field.key) || field.form != FieldForm::Plain && is_short
}

/// A section's content, if that is one line of prose and perhaps a rule.
fn only_line(document: &Document, heading: usize) -> Option<&str> {
    let [only] = document.section_blocks(heading) else { return None };
    let content = document.text[document.section_span(heading)].trim();
    let content = content.trim_end_matches(document.syntax().divider()).trim_end();
    let is_line =
        only.kind == BlockKind::Paragraph && document.text[only.span()] == *content && !content.contains('\n');
    // A component such as `<Badge text="accepted" />` has no words, and is read only on a line of its own.
    let mut passages = document.body.passages.iter().filter(|passage| only.span().contains(&passage.span.start));
    let has_words = passages.any(|passage| !passage.text.trim().is_empty());
    (is_line && has_words).then_some(content)
}

/// The state that is given in a place which stays, such as the frontmatter or a table.
fn status_elsewhere(document: &Document) -> Option<String> {
    let status = document.status().filter(|status| matches!(status.kind, StatusKind::State(_)))?;
    let syntax = document.syntax();
    let has_link = document.body.links.iter().any(|link| status.span.contains(&link.span.start));
    if status.form == FieldForm::Frontmatter && !has_link {
        return Some(syntax.escape(&status.text));
    }
    // A line that wraps stays where it is, and only its first word is repeated.
    if status.extent.end > document.text.line_at(status.span.end).end {
        return Some(syntax.escape(&status.word));
    }
    Some(document.text[whole(document, &status.span)].to_owned())
}

/// A status that opens with one of the five states, capitalised. Other wording follows in brackets.
fn in_state_form(document: &Document, written: String) -> String {
    let line = Document::parse(&document.syntax().field(FieldForm::Bold, "Status", &written, ""), document.markup);
    let Some(status) = line.status() else { return format!("{FILLER} ({written})") };
    if status.word == FILLER {
        return written;
    }
    let StatusKind::State(state) = status.kind else { return format!("{FILLER} ({written})") };
    let name = words::capitalise(state.name());
    let opens_with_word = status.text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(&*status.word);
    if opens_with_word && status.word.eq_ignore_ascii_case(&name) {
        return written.replacen(&*status.word, &name, 1);
    }
    format!("{name} ({written})")
}
