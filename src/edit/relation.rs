//! Writes how one record names another, in the form that the record and its policy have room for.

use super::field;
use crate::base::{Splice, words};
use crate::document::vocabulary::Language;
use crate::document::{Document, Field, State, Status, Verb, vocabulary};
use crate::log::{Catalog, Record, links};
use crate::markup::fields::keys;
use crate::markup::{FieldForm, Syntax};

/// How `from` names `other` in a field: by id in frontmatter, and elsewhere by a link.
pub fn reference(catalog: &Catalog, from: &Record, other: &Record, form: FieldForm) -> String {
    let syntax = from.document.syntax();
    if form == FieldForm::Frontmatter {
        let is_clear = is_unique(catalog, from, other) && !other.label.contains(' ');
        return if is_clear { other.label.clone() } else { links::destination(&from.path, &other.path) };
    }
    let usual = catalog.style(from.log).link_label().and_then(|form| form.write(other, syntax));
    let label = usual.unwrap_or_else(|| plain_label(other, form, syntax));
    let link = syntax.link(&label, &links::destination_of_page(&catalog.snapshot, &from.path, &other.path));
    if form == FieldForm::Table { syntax.cell(&link) } else { link }
}

/// The label of a link to `record` in a log that has no such link yet.
fn plain_label(record: &Record, form: FieldForm, syntax: &dyn Syntax) -> String {
    match &record.document.title {
        Some(title) if record.id.is_none() => title.inline(syntax),
        // adr-tools links to `7. Use Kafka`.
        Some(title) if form == FieldForm::Section && opens_with_bare_number(record) => syntax.escape(&title.full),
        _ => syntax.escape(&record.label),
    }
}

/// Whether the id of `other`, written in `from`, can mean no other record.
fn is_unique(catalog: &Catalog, from: &Record, other: &Record) -> bool {
    let is_neighbour = other.log == from.log && other.sequence == from.sequence;
    is_neighbour && catalog.rivals(other).nth(1).is_none()
        || other.id.as_ref().is_some_and(|id| catalog.holders(id).len() == 1)
}

fn opens_with_bare_number(record: &Record) -> bool {
    let claim = record.document.title.as_ref().and_then(|title| title.claim.as_deref());
    claim
        .zip(record.id.as_ref())
        .is_some_and(|((claimed, _), id)| claimed.prefix.is_empty() && claimed.number == id.number)
}

/// Whether `record` has a relation of this kind to `other`.
pub fn is_written(catalog: &Catalog, record: &Record, verb: Verb, other: &Record) -> bool {
    catalog.relations(record).any(|(relation, target)| relation.verb == verb && target.record() == Some(other.at))
}

/// Writes "supersedes" on the newer record. `None` where it says so already, or has no place to say it.
pub fn supersedes(catalog: &Catalog, new: &Record, old: &Record) -> Option<Splice> {
    write(catalog, new, Verb::Supersedes, old)
}

/// Writes a relation to `other` in `record`. `None` where it says so already, or has no place to say it.
pub fn write(catalog: &Catalog, record: &Record, verb: Verb, other: &Record) -> Option<Splice> {
    if is_written(catalog, record, verb, other) {
        return None;
    }
    let (document, policy) = (&record.document, &catalog.log_of(record).policy);
    let is_typed = policy.has_typed_relations();
    let mut fields = document.fields.iter().filter(|field| Verb::of_key(&field.key) == Some(verb));
    if let Some(field) = fields.find(|field| field.form == FieldForm::Frontmatter || !is_typed) {
        return extend(document, field, &reference(catalog, record, other, field.form));
    }
    let status = if is_typed { document.statuses.first() } else { document.statuses.last() }?;
    let label = label(catalog, record, verb, status.form);
    if status.form == FieldForm::Frontmatter && !policy.allows_key(&label) {
        return None;
    }
    beside_status(document, status, &label, &reference(catalog, record, other, status.form))
}

/// The log's own label for `verb`, else that of its language, else the English one.
fn label(catalog: &Catalog, record: &Record, verb: Verb, form: FieldForm) -> String {
    let field_style = catalog.style(record.log).field_style();
    let label = field_style.label(verb.name(), &catalog.log_of(record).policy, form);
    if form == FieldForm::Frontmatter || label != verb.name() {
        return label;
    }
    match field_style.languages.states.verbs(verb).first() {
        "" => Language::english().verbs(verb).first().to_owned(),
        spelling => spelling.to_owned(),
    }
}

fn extend(document: &Document, field: &Field, name: &str) -> Option<Splice> {
    let is_vacant = vocabulary::is_nothing(&field.text);
    if field.form == FieldForm::Frontmatter {
        return field::key_of(document, field)?.add_item(&document.text, name, is_vacant);
    }
    if is_vacant {
        return Some(field::fill(document, field, name));
    }
    // In front, where no remark about an earlier target can seem to qualify it.
    Some(Splice::insert(field::whole(document, &field.span).start, format!("{name}, ")))
}

fn beside_status(document: &Document, status: &Status, key: &str, name: &str) -> Option<Splice> {
    let (text, status_end) = (&document.text, status.extent.end.saturating_sub(1));
    let label = words::capitalise(key);
    match status.form {
        FieldForm::Frontmatter => field::add(document, FieldForm::Frontmatter, key, &keys::list(name)),
        FieldForm::Section => {
            // Only a known verb that is no state, as the German `Ersetzt` is, can do without a colon.
            let is_plain_verb = Verb::opening(key).is_some() && State::spelled(key).is_none();
            let colon = if is_plain_verb { "" } else { ":" };
            Some(Splice::insert(
                text.line_at(status_end).end,
                format!("{}{label}{colon} {name}", text.newline().repeat(2)),
            ))
        }
        form => {
            let model = document.fields.iter().find(|field| field.span == status.span)?;
            // The status and the date that follows it stay together.
            let date =
                document.date_field().filter(|date| date.form == form && date.span.start > model.label_span.start);
            let below = date.map_or(status_end, |date| date.span.end.saturating_sub(1));
            field::add_like(document, model, below, &label, name)
        }
    }
}
