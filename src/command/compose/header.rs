//! Fills in a new record's title and fields, and clears the values that were another record's.

use super::Composer;
use super::skeleton::SkeletonSource;
use crate::base::{Splice, splice, words};
use crate::document::id::Written;
use crate::document::vocabulary::writing::{AUTHOR_LABELS, DOCUMENT_KINDS, PAGE_KEYS, SIGN_OFFS};
use crate::document::vocabulary::{ID_LABELS, Label};
use crate::document::{Document, Field, Verb, vocabulary};
use crate::edit::field;
use crate::log::style::{DatePlace, own_number};
use crate::markup::fields::keys;
use crate::markup::{FieldForm, Shape};
use crate::yaml;

/// "None yet" says nothing, while "None until Ada is back" is about one record.
const MAX_VACANT_WORDS: usize = 2;

impl Composer<'_> {
    pub(super) fn fill_header(&self, skeleton: &Document, origin: SkeletonSource) -> String {
        let mut splices: Vec<Splice> = self.title_heading(skeleton).into_iter().collect();
        // A site's component holds the state in an attribute.
        let component = skeleton.statuses.iter().find(|status| status.is_attribute);
        if let Some(status) = component {
            let word = self.field_style.word(self.request.state, &self.log.policy, status.form, Some(&status.word));
            splices.push(Splice::new(status.span.clone(), word));
        }
        for field in skeleton.fields.iter().filter(|field| component.is_none() || !Label::Status.matches(&field.key)) {
            if let Some(value) = self.own_value(skeleton, field) {
                splices.push(field::replace(skeleton, field, &quoted_like(skeleton, field, value)));
                // A comment beside a field says how to fill it in.
                let rest_of_line = field.span.end..skeleton.text.line_at(field.span.end).end;
                let comments = skeleton.body.comments.iter().filter(|comment| rest_of_line.contains(&comment.start));
                splices.extend(comments.map(|comment| {
                    Splice::new(skeleton.text[..comment.start].trim_end().len().max(field.span.end)..comment.end, "")
                }));
            } else if field.form != FieldForm::Section
                && !self.keeps(skeleton, field, origin)
                && !self.is_given(&field.key)
            {
                splices.push(self.without_value(skeleton, field));
            }
        }
        if let Some(frontmatter) = &skeleton.frontmatter {
            // A template's comments are instructions for its user.
            splices.extend(frontmatter.comment_lines(&skeleton.text).into_iter().map(|line| Splice::new(line, "")));
            for (name, value) in &self.request.keys {
                let is_absent = skeleton.fields.iter().all(|field| field.key != words::fold(name));
                if is_absent && self.log.policy.allows_key(name) {
                    splices.extend(field::add(skeleton, FieldForm::Frontmatter, name, value));
                }
            }
        }
        let headed = self.parse(&skeleton.syntax().apply(&skeleton.text, splices));
        splice::apply(&headed.text, self.missing_date(&headed).into_iter().collect())
    }

    /// Takes another record's value out of a field. A required field gets the value that a log's first record has.
    fn without_value(&self, skeleton: &Document, field: &Field) -> Splice {
        let is_relation = Verb::of_key(&field.key).is_some();
        if !self.log.policy.requires(&field.key) || is_relation {
            let is_usual = !is_relation
                && self.newest.models.len() > 2
                && self.newest.all_have(|other| other.fields.iter().any(|same| same.key == field.key));
            return field::clear(skeleton, field, is_usual);
        }
        let value = self.source(skeleton, field.form, &field.key, &[&self.first_value(&field.key)]);
        field::replace(skeleton, field, &value)
    }

    /// Writes the title's heading, unless the skeleton has its title only in a field.
    fn title_heading(&self, skeleton: &Document) -> Option<Splice> {
        let syntax = skeleton.syntax();
        let title = self.with_id(&syntax.typed(&self.request.title));
        let titled = skeleton.title.as_ref().and_then(|title| title.heading).map(|at| &skeleton.headings[at]);
        // A heading that holds only a comment or a tag has no words, so it is not read as the title.
        let wordless = skeleton.headings.first().filter(|heading| heading.text.trim().is_empty());
        match titled.or(wordless) {
            Some(old) => Some(Splice::new(old.span(), syntax.heading(old.level, &title, &skeleton.text))),
            None if skeleton.field("title").is_some() => None,
            None => Some(Splice::insert(skeleton.body_start(), format!("\n{}\n\n", syntax.heading(1, &title, "")))),
        }
    }

    /// `title` with the id in front, as the policy or the newest records have it.
    fn with_id(&self, title: &str) -> String {
        match self.log.policy.title.as_ref().filter(|_| !self.log.is_file) {
            Some(pattern) => pattern.fill(self.values(title)),
            None => self.newest.title_lead(self.number) + title,
        }
    }

    /// Adds the date that the log's records have, where the skeleton lacks it.
    fn missing_date(&self, document: &Document) -> Option<Splice> {
        if document.has_date() || !self.newest.has_dates() && self.request.date.is_none() {
            return None;
        }
        let today = &self.signature.date;
        if let (Some(DatePlace::Status { before, after }), Some(status)) = (&self.field_style.date, document.status()) {
            let end = field::whole(document, &status.word_span).end;
            return Some(Splice::insert(end, format!("{before}{today}{after}")));
        }
        let form = self.field_style.form("date", &self.log.policy).unwrap_or(FieldForm::Plain);
        let add = |form| field::add(document, form, &self.field_style.label("date", &self.log.policy, form), today);
        add(form).or_else(|| add(FieldForm::Plain))
    }

    /// The value that the new record has of its own for a field.
    pub(super) fn own_value(&self, skeleton: &Document, field: &Field) -> Option<String> {
        let key = field.key.as_str();
        if Label::Status.matches(key) || skeleton.statuses.iter().any(|status| status.span == field.span) {
            return Some(self.status(field.form));
        }
        if self.is_date(skeleton, key) {
            return Some(self.signature.date.clone());
        }
        if key == "title" {
            return Some(as_value(skeleton, field, &self.title_value(skeleton)));
        }
        if let Some(number) = self.number_value(key) {
            return Some(number);
        }
        let mut requested = self.request.keys.iter().filter(|(name, _)| words::fold(name) == key);
        if let (Some((_, value)), FieldForm::Frontmatter) = (requested.next(), field.form) {
            return Some(value.clone());
        }
        if !self.is_author(key) {
            return None;
        }
        let author = self.signature.author.as_ref()?;
        let is_list = field::key_of(skeleton, field).is_some_and(|key| key.shape == Shape::List);
        Some(if is_list { keys::list_of_text(author) } else { as_value(skeleton, field, author) })
    }

    fn is_date(&self, skeleton: &Document, key: &str) -> bool {
        match key {
            // This word means "date" in several languages, but in English just data.
            "data" => self.field_style.languages.sections.date_label() == "Data" || is_dated_by(skeleton, key),
            "decided" | "stand" => is_dated_by(skeleton, key),
            _ => Label::Date.matches(key) || Label::OtherDate.matches(key),
        }
    }

    /// Each language lists its deciders or its author first, and many have a word of the same root as "author".
    pub(super) fn is_author(&self, key: &str) -> bool {
        AUTHOR_LABELS.contains(&key)
            || Label::People.matches(key) && key.starts_with("aut")
            || words::fold(self.field_style.languages.sections.people.first()) == key
    }

    /// A `title` field has the id as the log's others do, or where no heading does.
    fn title_value(&self, skeleton: &Document) -> String {
        let title = &self.request.title;
        if skeleton.title.as_ref().is_some_and(|title| title.heading.is_none()) {
            return self.with_id(title);
        }
        let titled = self.newest.models.iter().find_map(|record| Some((record, &record.document.field("title")?.text)));
        let Some((model, usual)) = titled else { return title.clone() };
        let Some(id) = Written::read(usual).filter(|id| own_number(model) == Some(id.number)) else {
            return title.clone();
        };
        let gap: String = usual[id.end..].chars().take_while(|c| c.is_whitespace() || ".:-–—".contains(*c)).collect();
        format!("{}{}{gap}{title}", &usual[..id.digits.start], id.respell(self.number))
    }

    /// The number, for a field such as `id` or a site's `nav_order` in which records repeat their own.
    fn number_value(&self, key: &str) -> Option<String> {
        let is_id_field = ID_LABELS.contains(&key);
        let usual = self.newest.models.iter().find_map(|record| Some((record, record.document.field(key)?)));
        if let Some((record, field)) = usual
            && let Some(id) = Written::read(&field.text)
            && id.end == field.text.len()
            && Some(id.number) == own_number(record)
            // In the first record, a 1 is as likely to be a version.
            && (is_id_field || id.number > 1 && (id.prefix.is_empty() || id.prefix == self.newest.prefix()))
        {
            return Some(format!("{}{}", &field.text[..id.digits.start], id.respell(self.number)));
        }
        is_id_field.then(|| self.number.to_string())
    }

    fn status(&self, form: FieldForm) -> String {
        let (policy, state) = (&self.log.policy, self.request.state);
        let word = self.field_style.word(state, policy, form, None);
        match self.field_style.status_line(state, policy) {
            Some(line) if form == FieldForm::Section => {
                line.replace("{state}", &word).replace("{date}", &self.signature.date)
            }
            _ => format!("{}{word}", self.field_style.sign(state)),
        }
    }

    /// Whether a value is the log's rather than one record's, or a prompt that is still wanted.
    fn keeps(&self, skeleton: &Document, field: &Field, origin: SkeletonSource) -> bool {
        match origin {
            SkeletonSource::Record => is_vacant(skeleton, field) || self.is_page_setting(field),
            _ if Verb::of_key(&field.key).is_some() => vocabulary::is_nothing(&field.text),
            _ if self.log.policy.requires(&field.key) => true,
            SkeletonSource::Policy => vocabulary::is_nothing(&field.text),
            SkeletonSource::Template => self.keeps_from_template(field),
        }
    }

    /// Whether the field is a setting that all pages share. That records agree on a value does not make it the log's:
    /// one person may have approved them all.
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
}

fn is_dated_by(skeleton: &Document, key: &str) -> bool {
    skeleton.date_field().is_some_and(|date| date.key == key)
}

/// `value` in quotes, if the key has them in the skeleton.
fn quoted_like(skeleton: &Document, field: &Field, value: String) -> String {
    let key = field::key_of(skeleton, field).filter(|key| key.shape == Shape::Scalar);
    match key.and_then(|key| skeleton.text[key.quoted_span(&skeleton.text)].chars().next()) {
        Some(quote @ ('"' | '\'')) if !value.contains(['"', '\'', '\\', '[']) => format!("{quote}{value}{quote}"),
        _ => value,
    }
}

fn as_value(skeleton: &Document, field: &Field, text: &str) -> String {
    if field.form == FieldForm::Frontmatter { yaml::scalar(text) } else { skeleton.syntax().escape(text) }
}

fn is_vacant(document: &Document, field: &Field) -> bool {
    // What is nested under a key is not part of the field's text.
    let is_nested = field::key_of(document, field).is_some_and(|key| matches!(key.shape, Shape::List | Shape::Map))
        && document.text[field.span.clone()].contains(char::is_alphanumeric);
    !is_nested && vocabulary::is_nothing(&field.text) && words::split(&field.text).count() <= MAX_VACANT_WORDS
}
