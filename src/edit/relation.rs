//! Writes how one record names another, in the form that the record and its policy have room for.

use super::{field, proof};
use crate::base::{Splice, words};
use crate::config::{LOG4BRAINS_FILE, Policy};
use crate::document::vocabulary::Language;
use crate::document::{Document, Field, State, Status, Verb, vocabulary};
use crate::log::style::LinkLabel;
use crate::log::{Catalog, Record, links};
use crate::markup::fields::keys;
use crate::markup::{FieldForm, Syntax};
use crate::reference::number;
use crate::yaml;

/// How `from` names `other` in a field: by id in frontmatter, and elsewhere by a link.
pub fn reference(catalog: &Catalog, from: &Record, other: &Record, form: FieldForm) -> String {
    let syntax = from.document.syntax();
    if other.import.is_some() {
        return other.label.clone();
    }
    if form == FieldForm::Frontmatter {
        if !is_unique(catalog, from, other) || other.label.contains(' ') {
            return links::destination(&from.path, &other.path);
        }
        return catalog.style(from.log).relation_style().name_in_key(other);
    }
    // An entry's anchor changes with its title, so its id is the better name.
    let has_plain_id = number::in_title(other).is_some_and(|id| !id.prefix.is_empty()) && !other.label.contains(' ');
    if other.is_entry() && has_plain_id && is_unique(catalog, from, other) {
        return syntax.escape(&other.label);
    }
    // log4brains labels its links by file names.
    let is_log4brains = catalog.snapshot.entry(LOG4BRAINS_FILE).is_some();
    let usual = if is_log4brains { Some(&LinkLabel::Stem) } else { catalog.style(from.log).link_label() };
    let usual = usual.and_then(|form| form.write(other, syntax));
    let label = usual.unwrap_or_else(|| plain_label(other, form, syntax));
    let link = syntax.link(&label, &catalog.way_to(&from.path, other));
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
    let ids = number::in_title(record).zip(record.id.as_ref());
    ids.is_some_and(|(claimed, id)| claimed.prefix.is_empty() && claimed.number == id.number)
}

/// Whether `record` has a relation of this kind to `other`.
pub fn is_written(catalog: &Catalog, record: &Record, verb: Verb, other: &Record) -> bool {
    if other.import.is_some() {
        let mut relations = record.document.relations.iter().filter(|relation| relation.verb == verb);
        return relations.any(|relation| record.document.text[relation.extent.clone()].contains(&other.label));
    }
    catalog.relations(record).any(|(relation, target)| relation.verb == verb && target.record() == Some(other.at))
}

/// Writes a relation to `other` in `record`. `None` where it says so already, or has no place to say it.
pub fn write(catalog: &Catalog, record: &Record, verb: Verb, other: &Record) -> Option<Splice> {
    if is_written(catalog, record, verb, other) {
        return None;
    }
    let (document, policy) = (&record.document, &catalog.log_of(record).policy);
    let is_typed = policy.has_typed_relations();
    let mut fields = document.fields.iter().filter(|field| Verb::of_key(&field.key) == Some(verb));
    let ways = match fields.find(|field| field.form == FieldForm::Frontmatter || !is_typed) {
        Some(field) => Vec::from_iter(extend(document, field, &reference(catalog, record, other, field.form))),
        None => new_fields(catalog, record, verb, other),
    };
    let count = |document: &Document| document.relations.iter().filter(|relation| relation.verb == verb).count();
    let is_meant = |result: &Document| count(result) > count(document);
    proof::first_proved(document, policy, ways.into_iter().map(|splice| vec![splice]), is_meant)?.pop()
}

/// The ways to give `record` a field for a relation, the most fitting first: as the log's other records have it, or
/// beside the status.
pub(super) fn new_fields(catalog: &Catalog, record: &Record, verb: Verb, other: &Record) -> Vec<Splice> {
    let (document, policy) = (&record.document, &catalog.log_of(record).policy);
    let usual = catalog.style(record.log).relation_style().field(verb);
    let status = if policy.has_typed_relations() { document.statuses.first() } else { document.statuses.last() };
    let in_frontmatter = |label: &str| {
        let name = reference(catalog, record, other, FieldForm::Frontmatter);
        let is_list = usual.map_or(verb != Verb::SupersededBy, |usual| usual.is_list)
            || policy.lists.iter().any(|list| list == label);
        let value = if is_list { keys::list(&name) } else { name };
        field::add(document, FieldForm::Frontmatter, label, &value).filter(|_| policy.allows_key(label))
    };
    let mut ways = Vec::new();
    if let Some(usual) = usual.filter(|usual| usual.form == FieldForm::Frontmatter && document.frontmatter.is_some()) {
        ways.extend(in_frontmatter(&usual.label));
    }
    if let Some(status) = status {
        let label = usual
            .filter(|usual| usual.form == status.form)
            .map_or_else(|| label(catalog, record, verb, status.form), |usual| usual.label.clone());
        match status.form {
            FieldForm::Frontmatter => ways.extend(in_frontmatter(&label)),
            form => ways.extend(beside_status(document, status, &label, &reference(catalog, record, other, form))),
        }
    }
    ways
}

/// The ways to add `path` to what a record applies to: in the field for that, else in a new one among its others.
pub fn ways_to_apply(document: &Document, policy: &Policy, path: &str) -> Vec<Splice> {
    const KEY: &str = "applies-to";
    const LABEL: &str = "applies to";
    let code = document.syntax().code(path);
    let item = if path.contains([',', '[', '{']) { format!("'{path}'") } else { yaml::scalar(path) };
    if let Some(field) = document.fields.iter().find(|field| field.key == words::fold(KEY)) {
        let value = if field.form == FieldForm::Frontmatter { &item } else { &code };
        return Vec::from_iter(extend(document, field, value));
    }
    let mut ways = Vec::new();
    if document.frontmatter.is_some() && policy.allows_key(KEY) {
        ways.extend(field::add(document, FieldForm::Frontmatter, KEY, &keys::list(&item)));
    }
    let in_header = |field: &&Field| !matches!(field.form, FieldForm::Frontmatter | FieldForm::Section);
    for model in document.date_field().into_iter().chain(&document.fields).filter(in_header) {
        let below = model.span.end.saturating_sub(1);
        ways.extend(field::add_like(document, model, below, &words::capitalise(LABEL), &code));
    }
    ways.extend(field::add(document, FieldForm::Plain, LABEL, &code));
    ways
}

/// The log's own label for `verb`, else that of its language, else the English one.
fn label(catalog: &Catalog, record: &Record, verb: Verb, form: FieldForm) -> String {
    let field_style = catalog.style(record.log).field_style();
    let label = field_style.label(verb.name(), &catalog.log_of(record).policy, form);
    if form == FieldForm::Frontmatter || label != verb.name() {
        return label;
    }
    if verb == Verb::SupersededBy {
        return Language::english().naming_successor(State::Superseded.name(), "").trim().to_owned();
    }
    match field_style.languages.states.verbs(verb).first() {
        "" => Language::english().verbs(verb).first().to_owned(),
        spelling => spelling.to_owned(),
    }
}

fn extend(document: &Document, field: &Field, name: &str) -> Option<Splice> {
    if field.form == FieldForm::Frontmatter {
        let is_vacant = field::is_vacant(document, field);
        return field::key_of(document, field)?.add_item(&document.text, name, is_vacant);
    }
    if vocabulary::is_nothing(&field.text) {
        return field::fill_vacancy(document, field, name);
    }
    // The name goes in front, where no remark about an earlier target can seem to qualify it.
    Some(Splice::insert(field::whole(document, &field.span).start, format!("{name}, ")))
}

fn beside_status(document: &Document, status: &Status, key: &str, name: &str) -> Vec<Splice> {
    let label = words::capitalise(key);
    let model = document.fields.iter().find(|field| field.span == status.span);
    if model.is_none() && document.is_entry() && status.form != FieldForm::Section {
        return under_status(document, status, &document.syntax().field(FieldForm::Bold, &label, name, &document.text));
    }
    let Some(model) = model.filter(|_| status.form != FieldForm::Section) else {
        // Only a known verb that is no state, as the German `Ersetzt` is, can do without a colon.
        let is_plain_verb = Verb::opening(key).is_some() && State::spelled(key).is_none();
        return under_status(document, status, &format!("{label}{} {name}", if is_plain_verb { "" } else { ":" }));
    };
    // The status and the date that follows it stay together.
    let date =
        document.date_field().filter(|date| date.form == status.form && date.span.start > model.label_span.start);
    let ends = date.map(|date| date.span.end).into_iter().chain([status.extent.end]);
    ends.filter_map(|end| field::add_like(document, model, end.saturating_sub(1), &label, name)).collect()
}

/// The ways to add a paragraph to a status: at the end of its section, or else right under the state.
pub fn under_status(document: &Document, status: &Status, paragraph: &str) -> Vec<Splice> {
    let text = format!("\n\n{paragraph}").replace('\n', document.text.newline());
    [status.extent.end, status.span.end]
        .map(|end| Splice::insert(document.block_end(end.saturating_sub(1)), &text))
        .into()
}
