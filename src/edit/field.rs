//! The one place where a field is added, filled, replaced or cleared, whatever carries it.
//!
//! A value is YAML for a field in frontmatter, and otherwise inline source in the document's markup.

use crate::base::{Span, Splice, span, words};
use crate::document::{Document, Field, vocabulary};
use crate::markup::fields::{FieldLine, keys};
use crate::markup::{FieldForm, Key, Shape};

/// The longest phrase that may give way to a value is one such as "None so far".
const MAX_PHRASE_WORDS: usize = 3;

/// Adds the field `name`, which is in lower case. `None` where the document has no place for it.
pub fn add(document: &Document, form: FieldForm, name: &str, value: &str) -> Option<Splice> {
    let (text, syntax, label) = (&document.text, document.syntax(), words::capitalise(name));
    let (at, addition) = match (form, &document.frontmatter) {
        (FieldForm::Frontmatter, Some(frontmatter)) => return frontmatter.add_key(text, name, value),
        (FieldForm::Frontmatter, None) => (text.start(), keys::block([(name, value)]) + "\n\n"),
        (FieldForm::Section, _) => {
            let (first, _) = document.sections().next()?;
            (document.heading_start(first), document.new_section(&label, value) + "\n\n")
        }
        _ => {
            // One row is no table.
            let form = if form == FieldForm::Table { FieldForm::Plain } else { form };
            let title = document.title.as_ref().filter(|title| title.heading.is_some())?;
            let field = syntax.gap_under_title(form).to_owned() + &syntax.field(form, &label, value, text);
            let next_line = text[title.span.end..].lines().nth(1).unwrap_or("");
            let touches_prose = form == FieldForm::Native && next_line.starts_with(char::is_alphanumeric);
            let at = if form == FieldForm::Native { title.span.end } else { document.body.under_title(title.span.end) };
            (at, if touches_prose { field + "\n" } else { field })
        }
    };
    Some(Splice::insert(at, addition.replace('\n', text.newline())))
}

/// Adds a field in the shape of `model`, under the line that holds the byte at `below`.
pub fn add_like(document: &Document, model: &Field, below: usize, label: &str, value: &str) -> Option<Splice> {
    let line = FieldLine { form: model.form, label: model.label_span.clone(), value: model.span.clone() };
    on_next_line(document, model, below, label, value)
        .or_else(|| document.syntax().field_like(&document.text, &line, below, label, value))
}

/// Where the value of `model` stands under its label, as in a definition list, so does the new one.
fn on_next_line(document: &Document, model: &Field, below: usize, label: &str, value: &str) -> Option<Splice> {
    let (text, newline) = (&document.text, document.text.newline());
    let opening = &text[text.line_at(model.label_span.start).start..model.label_span.start];
    let between = text.get(model.label_span.end..whole(document, &model.span).start)?;
    let has_words = [opening, between].iter().any(|part| part.contains(char::is_alphanumeric));
    if model.form == FieldForm::Table || !between.contains('\n') || has_words {
        return None;
    }
    let is_spaced = between.matches('\n').count() > 1 || !matches!(model.form, FieldForm::Native | FieldForm::Bullet);
    let gap = newline.repeat(1 + usize::from(is_spaced));
    let at = if is_spaced { document.block_end(below) } else { text.line_at(below).end };
    Some(Splice::insert(at, format!("{gap}{opening}{label}{between}{value}")))
}

/// Whether a field is empty or says no more than `N/A` or "None". What the reader does not understand is never vacant.
pub fn is_vacant(document: &Document, field: &Field) -> bool {
    let has_structure =
        key_of(document, field).is_some_and(|key| key.is_nested || key.items.is_empty() && !key.children.is_empty());
    !has_structure && vocabulary::is_only_nothing(&field.text)
}

/// Puts `value` in place of the words that say that a field has none. `None` where it says something else.
pub fn fill_vacancy(document: &Document, field: &Field, value: &str) -> Option<Splice> {
    if is_vacant(document, field) {
        return Some(fill(document, field, value).replacing(&field.text));
    }
    if field.form == FieldForm::Frontmatter || !vocabulary::is_nothing(&field.text) {
        return None;
    }
    // In "None. The board must sign off", only the first sentence is untrue now.
    if let Some((first, _)) = field.text.split_once(". ").filter(|(first, _)| vocabulary::is_only_nothing(first)) {
        let start = field.span.start + document.text[field.span.clone()].find(first)?;
        return Some(Splice::new(start..start + first.len(), value).replacing(first));
    }
    let words: Vec<&str> = field.text.trim_end_matches('.').split(' ').collect();
    let is_short_phrase = words.len() <= MAX_PHRASE_WORDS && words.concat().chars().all(char::is_alphabetic);
    let next_line = document.text[field.span.end..].lines().nth(1).unwrap_or("");
    let wraps = next_line.trim_start().starts_with(char::is_lowercase);
    (is_short_phrase && !wraps).then(|| fill(document, field, value).announced())
}

/// Puts `value` in place of a field's value. The rest of its line stays.
pub fn fill(document: &Document, field: &Field, value: &str) -> Splice {
    let text = &document.text;
    if field.span.is_empty() && field.form == FieldForm::Section {
        return Splice::insert(heading_end(document, field), text.newline().repeat(2) + value);
    }
    if field.span.is_empty() {
        return document.syntax().fill_empty(text, field.span.start, value);
    }
    let is_empty_list = text[field.span.clone()].starts_with(&keys::list(""));
    Splice::new(whole(document, &field.span), if is_empty_list { keys::list(value) } else { value.to_owned() })
}

/// Replaces all that a field says. That loses text, so it is for skeletons and never for records.
pub fn replace(document: &Document, field: &Field, value: &str) -> Splice {
    let text = &document.text;
    if let (FieldForm::Frontmatter, Some(frontmatter)) = (field.form, &document.frontmatter) {
        return frontmatter.set_key(text, &field.label_span, &field.span, value);
    }
    if let Some(at) = own_section(document, field) {
        let end = document.headings.get(at + 1).map_or(text.len(), |_| document.heading_start(at + 1));
        return Splice::new(document.headings[at].span().end..end, format!("\n\n{value}\n\n"));
    }
    let mut splice = fill(document, field, value);
    splice.span.start = with_escape(text, splice.span.start);
    splice
}

/// Empties a field of a skeleton. Unless it `keeps_label`, its line goes where it has that to itself.
pub fn clear(document: &Document, field: &Field, keeps_label: bool) -> Splice {
    if key_of(document, field).is_some_and(|key| key.shape == Shape::List) {
        return replace(document, field, &keys::list(""));
    }
    if keeps_label && field.form == FieldForm::Frontmatter {
        let splice = replace(document, field, "");
        return Splice::new(splice.span, splice.text.trim_end());
    }
    let lines = document.text.whole_lines(&(field.label_span.start..field.span.end.max(field.label_span.end)));
    let mut others = document.fields.iter().filter(|other| other.label_span != field.label_span);
    if keeps_label
        && document.text[lines.clone()].trim_end().lines().count() == 1
        && document.text[field.span.end..lines.end].trim_matches(|c: char| !c.is_alphanumeric()).is_empty()
        || field.form == FieldForm::Table
        || others.any(|other| lines.contains(&other.label_span.start))
    {
        let value = whole(document, &field.span);
        return Splice::new(with_escape(&document.text, value.start)..value.end, "");
    }
    Splice::new(lines, "")
}

/// Makes a field of a record say that there is nothing.
pub fn vacate(document: &Document, field: &Field) -> Splice {
    let nothing = if field.form == FieldForm::Frontmatter { keys::list("") } else { "N/A".to_owned() };
    Splice::new(whole(document, &field.span), nothing).announced()
}

/// The frontmatter key that a field was read from.
pub fn key_of<'a>(document: &'a Document, field: &Field) -> Option<&'a Key> {
    document.valid_keys().iter().find(|key| key.span == field.label_span)
}

/// A value's span grown over the link and the emphasis that it starts or ends inside.
pub fn whole(document: &Document, span: &Span) -> Span {
    let mut span = span.clone();
    for link in &document.body.links {
        if span::overlap(&link.span, &span) {
            span = span.start.min(link.span.start)..span.end.max(link.span.end);
        }
    }
    document.syntax().with_marks(&document.text, span)
}

/// A prompt such as `\[date]` starts with an escape that its text does not show.
fn with_escape(text: &str, start: usize) -> usize {
    start - usize::from(text[..start].ends_with('\\'))
}

/// The section whose content is the field's value. In `Status: Accepted` as a heading there is none.
fn own_section(document: &Document, field: &Field) -> Option<usize> {
    let (at, heading) = document.sections().find(|(_, heading)| heading.span().contains(&field.label_span.start))?;
    let is_below = field.text.is_empty() || field.span.start > heading.span().end;
    (field.form == FieldForm::Section && is_below).then_some(at)
}

fn heading_end(document: &Document, field: &Field) -> usize {
    let end = own_section(document, field).map_or(field.span.start, |at| document.headings[at].span().end);
    document.text.line_at(end).end
}
