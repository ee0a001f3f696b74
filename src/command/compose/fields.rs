//! Writes the fields that the user gave and those that the log requires, where the log keeps its fields.

use compact_str::CompactString;

use super::Composer;
use crate::base::{Error, Result, Splice, words};
use crate::document::vocabulary::{ID_LABELS, Label};
use crate::document::{Document, Field, State, Verb, vocabulary};
use crate::edit::field;
use crate::markup::fields::keys;
use crate::markup::{FieldForm, Shape};
use crate::yaml;

#[derive(Debug, Clone)]
pub struct GivenField {
    /// The field's label, as it was typed.
    pub label: String,
    /// One line of plain text.
    pub value: String,
}

impl Composer<'_> {
    pub(super) fn is_given(&self, key: &str) -> bool {
        self.request.fields.iter().any(|given| self.key(&given.label) == key)
    }

    /// A label that is given several times gets all its values.
    pub(super) fn fill_given_fields(&self, mut text: String) -> Result<String> {
        let mut done = Vec::new();
        for given in &self.request.fields {
            let key = self.key(&given.label);
            if done.contains(&key) {
                continue;
            }
            let alike = self.request.fields.iter().filter(|other| self.key(&other.label) == key);
            let values: Vec<&str> = alike.map(|other| other.value.as_str()).collect();
            text = self.with_field(&self.parse(&text), &given.label, &values)?;
            done.push(key);
        }
        Ok(text)
    }

    /// Gives each required field that says nothing a prompt, which `placeholder` reports and `accept` waits for.
    /// A record that starts out settled gets the filler.
    pub(super) fn ask_for_required_fields(&self, mut text: String) -> Result<String> {
        for name in &self.log.policy.require {
            let (document, key) = (self.parse(&text), self.key(name));
            if self.is_given(&key) || Verb::of_key(&key).is_some() || other_way_to_set(&document, &key).is_some() {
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

    /// The key that a field with this label is read under.
    fn key(&self, label: &str) -> CompactString {
        let folded = words::fold(label);
        self.log.policy.dialect.field(&folded).map(CompactString::from).unwrap_or(folded)
    }

    fn with_field(&self, document: &Document, label: &str, values: &[&str]) -> Result<String> {
        let key = self.key(label);
        if let Some(help) = other_way_to_set(document, &key) {
            return Err(Error::new(format!("`--field` does not set `{label}`")).help(help));
        }
        let candidates = match document.field(&key).or_else(|| document.fields.iter().find(|empty| empty.key == key)) {
            Some(old) => vec![field::replace(document, old, &self.source(document, old.form, &key, values))],
            None => self.additions(document, label, values),
        };
        for splice in candidates {
            let text = document.syntax().apply(&document.text, vec![splice]);
            let result = self.parse(&text);
            let has_value = result.field(&key).is_some_and(|field| !field.text.is_empty());
            if has_value && document.fields.iter().all(|field| result.field(&field.key).is_some()) {
                return Ok(text.trim_end().to_owned() + "\n");
            }
        }
        Err(Error::new(format!("`{label}` would not be read as a field of the new record"))
            .help("give it a shorter name, or write it as a section with `--section \"NAME=TEXT\"`"))
    }

    /// The ways to add a field, the most fitting first.
    fn additions(&self, document: &Document, label: &str, values: &[&str]) -> Vec<Splice> {
        let key = self.key(label);
        let at_hand = if document.frontmatter.is_some() { FieldForm::Frontmatter } else { FieldForm::Plain };
        let form = self.field_style.form(&key, &self.log.policy).unwrap_or(at_hand);
        let label = self.spelling(label, form);
        let mut splices = Vec::new();
        if !matches!(form, FieldForm::Frontmatter | FieldForm::Section)
            && let Some(last) = last_header_field(document)
        {
            let value = self.source(document, last.form, &key, values);
            let below = last.span.end.max(last.label_span.end).saturating_sub(1);
            splices.extend(field::add_like(document, last, below, &words::capitalise(&label), &value));
        }
        splices.extend(field::add(document, form, &label, &self.source(document, form, &key, values)));
        splices
    }

    /// The label as the settings or the newest records spell it, if they have it.
    fn spelling(&self, label: &str, form: FieldForm) -> String {
        let (policy, key) = (&self.log.policy, self.key(label));
        if let Some(own) = policy.dialect.label(&key) {
            return own.to_owned();
        }
        if form != FieldForm::Frontmatter {
            return label.to_owned();
        }
        let used = self.models().flat_map(Document::valid_keys);
        let mut known = policy.declared_keys().chain(used.map(|used| used.name.as_str()));
        known.find(|name| words::fold(name) == key).unwrap_or(label).to_owned()
    }

    /// The values as source that reads back as the same text.
    pub(super) fn source(&self, document: &Document, form: FieldForm, key: &str, values: &[&str]) -> String {
        let syntax = document.syntax();
        match (form, values) {
            (FieldForm::Frontmatter, [value]) if self.is_list(document, key) => keys::list_of_text(value),
            (FieldForm::Frontmatter, [value]) => yaml::scalar(value),
            // JSON is also YAML.
            (FieldForm::Frontmatter, _) => serde_json::Value::from(values.to_vec()).to_string(),
            (FieldForm::Table, _) => syntax.cell(&syntax.escape(&values.join(", "))),
            _ => syntax.escape(&values.join(", ")),
        }
    }

    fn is_list(&self, document: &Document, key: &str) -> bool {
        let mut used = self.models().chain([document]).flat_map(Document::valid_keys);
        self.log.policy.lists.iter().any(|name| words::fold(name) == key)
            || used.any(|used| used.shape == Shape::List && words::fold(&used.name) == key)
    }
}

/// The last field that stands on a line above the first section.
fn last_header_field(document: &Document) -> Option<&Field> {
    let end = document.sections().next().map_or(document.text.len(), |(_, heading)| heading.span().start);
    let lines =
        document.fields.iter().filter(|field| !matches!(field.form, FieldForm::Frontmatter | FieldForm::Section));
    lines.filter(|field| field.label_span.start < end).max_by_key(|field| field.label_span.start)
}

/// What to do instead, for a field that the command writes itself.
fn other_way_to_set(document: &Document, key: &str) -> Option<&'static str> {
    if Label::Status.matches(key) {
        return Some("a new record is proposed; run `adrgate accept` or `adrgate reject` on it afterwards");
    }
    if Label::Date.matches(key) || document.date_field().is_some_and(|date| date.key == key) {
        return Some("use `--date YYYY-MM-DD`");
    }
    if ID_LABELS.contains(&key) {
        return Some("use `--number N`");
    }
    if key == "title" {
        return Some("give the title as the argument, as in `adrgate new \"Use a queue\"`");
    }
    match Verb::of_key(key) {
        Some(Verb::Supersedes) => Some("use `--supersedes RECORD`"),
        Some(Verb::Amends) => Some("use `--amends RECORD`"),
        _ => None,
    }
}
