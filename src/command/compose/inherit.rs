//! Decides which of a skeleton's values a new record takes over, and asks for the required ones that it lacks.

use super::Composer;
use super::skeleton::Origin;
use crate::base::{Result, words};
use crate::document::vocabulary::writing::{DOCUMENT_KINDS, PAGE_KEYS, SIGN_OFFS};
use crate::document::{Document, Field, State, Verb, vocabulary};
use crate::edit::field;
use crate::markup::{FieldForm, Shape};

/// "None yet" says nothing, while "None until Ada is back" is about one record.
const MAX_VACANT_WORDS: usize = 2;

impl Composer<'_> {
    /// Whether a value is the log's rather than one record's, or a prompt that is still wanted.
    pub(super) fn keeps(&self, skeleton: &Document, field: &Field, origin: Origin) -> bool {
        match origin {
            Origin::Record => is_vacant(skeleton, field) || self.is_page_setting(field),
            _ if Verb::of_key(&field.key).is_some() => vocabulary::is_nothing(&field.text),
            _ if self.log.policy.requires(&field.key) => true,
            Origin::Policy => vocabulary::is_nothing(&field.text),
            Origin::Template => self.keeps_from_template(field),
        }
    }

    /// That records agree on a value does not make it the log's: one person may have approved them all.
    fn is_page_setting(&self, field: &Field) -> bool {
        let is_about_page =
            PAGE_KEYS.contains(&field.key.as_str()) || DOCUMENT_KINDS.contains(&words::fold(&field.text).as_str());
        is_about_page && self.is_shared(field)
    }

    fn is_shared(&self, field: &Field) -> bool {
        self.newest.shares(|other| other.fields.iter().any(|same| same.key == field.key && same.text == field.text))
    }

    fn keeps_from_template(&self, field: &Field) -> bool {
        if self.request.content.is_empty() && field.form != FieldForm::Frontmatter {
            return true;
        }
        if field.text.contains(['{', '[', '<']) {
            return false;
        }
        let is_sign_off = SIGN_OFFS.iter().any(|stem| field.key.contains(stem));
        vocabulary::is_nothing(&field.text) || self.newest.models.len() < 2 || !is_sign_off && self.is_shared(field)
    }

    /// Gives each required field that says nothing a prompt, which `placeholder` reports and `accept` waits for.
    /// A record that starts out settled gets the filler.
    pub(super) fn ask_for_required_fields(&self, mut text: String) -> Result<String> {
        for name in &self.log.policy.require {
            let (document, key) = (self.parse(&text), self.key(name));
            let is_given = self.request.fields.iter().any(|given| self.key(&given.label) == key);
            if is_given || Verb::of_key(&key).is_some() || super::fields::other_way_to_set(&document, &key).is_some() {
                continue;
            }
            let value = match document.field(&key) {
                Some(field) if field.text != self.filler() && !vocabulary::is_nothing(&field.text) => continue,
                _ if self.request.state == State::Proposed => format!("{{Fill in {name}.}}"),
                Some(_) => continue,
                None => self.first_value(name),
            };
            text = self.with_field(&document, name, &[&value])?;
        }
        Ok(text)
    }
}

fn is_vacant(document: &Document, field: &Field) -> bool {
    // What is nested under a key is not part of the field's text.
    let is_nested = field::key_of(document, field).is_some_and(|key| matches!(key.shape, Shape::List | Shape::Map))
        && document.text[field.span.clone()].contains(char::is_alphanumeric);
    !is_nested && vocabulary::is_nothing(&field.text) && words::split(&field.text).count() <= MAX_VACANT_WORDS
}
