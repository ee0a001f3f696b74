//! How a log's records write their relations: in which field, and how a key names another record.

use foldhash::HashMap;

use crate::base::{paths, words};
use crate::document::{Field, State, Status, StatusKind, Target, Verb};
use crate::log::{Log, Record};
use crate::markup::{FieldForm, Markup, Shape};

#[derive(Debug, Default)]
pub struct RelationStyle {
    fields: HashMap<Verb, RelationField>,
    /// A value of a frontmatter key that names a record.
    sample: Option<(String, Target)>,
    /// Whether the log learns its style, and no status holds more than a state.
    has_bare_statuses: bool,
    has_superseded: bool,
}

#[derive(Debug)]
pub struct RelationField {
    /// The label as it is written.
    pub label: String,
    pub form: FieldForm,
    pub is_list: bool,
}

impl RelationStyle {
    /// The newest record that has a relation is the model for it.
    pub(super) fn learn(records: &[Record], log: &Log) -> RelationStyle {
        let mut style = RelationStyle::default();
        for document in records.iter().map(|record| &*record.document).filter(|_| log.policy.learns) {
            for relation in document.relations.iter().filter(|relation| relation.target != Target::Other) {
                let holds_it = |field: &&Field| {
                    Verb::of_key(&field.key) == Some(relation.verb) && field.label_span.start == relation.extent.start
                };
                let field = document.fields.iter().find(holds_it).filter(|field| field.form != FieldForm::Section);
                let Some(field) = field else { continue };
                let is_list =
                    document.valid_keys().iter().any(|key| key.span == field.label_span && key.shape == Shape::List);
                let label = document.text[field.label_span.clone()].to_owned();
                style.fields.insert(relation.verb, RelationField { label, form: field.form, is_list });
                if field.form == FieldForm::Frontmatter {
                    style.sample = Some((relation.text.clone(), relation.target.clone()));
                }
            }
        }
        let documents = records.iter().map(|record| &record.page).chain(&log.templates).map(|page| &page.document);
        style.has_bare_statuses =
            log.policy.learns && !documents.flat_map(|document| &document.statuses).any(names_successor);
        style.has_superseded = records.iter().any(|record| record.state == Some(State::Superseded));
        style
    }

    pub fn field(&self, verb: Verb) -> Option<&RelationField> {
        self.fields.get(&verb)
    }

    /// Sites and scripts read a key's value as one of a few words. In a line of text, it takes a superseded record to tell.
    pub fn keeps_status_bare(&self, form: FieldForm) -> bool {
        let is_key = matches!(form, FieldForm::Frontmatter | FieldForm::Native);
        self.has_bare_statuses
            && (is_key
                || self.has_superseded && (form != FieldForm::Section || self.field(Verb::SupersededBy).is_some()))
    }

    /// How a frontmatter key names `record`.
    pub fn name_in_key(&self, record: &Record) -> String {
        match (&self.sample, &record.id) {
            (Some((sample, Target::Id(like))), Some(id))
                if id.suffix.is_empty() && like.id(&id.prefix).prefix == id.prefix =>
            {
                format!("{}{}", &sample[..like.digits.start], like.respell(id.number))
            }
            (Some((sample, Target::File(_))), _) if Markup::of(sample).is_some() && !record.is_folder => {
                paths::file_name(&record.path).to_owned()
            }
            (Some((_, Target::File(_))), _) => record.name.stem.clone(),
            _ => record.label.clone(),
        }
    }
}

/// Whether anything but another state follows the word for superseded, as it does in a template's `superseded by …`.
fn names_successor(status: &Status) -> bool {
    let mut from_state = words::split(&status.text).skip_while(|word| State::spelled(word) != Some(State::Superseded));
    let is_followed = from_state.nth(1).is_some_and(|next| State::spelled(next).is_none());
    is_followed || status.kind == StatusKind::State(State::Superseded) && status.text.contains(char::is_numeric)
}
