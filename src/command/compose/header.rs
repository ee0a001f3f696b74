//! Fills in a new record's title and fields, and clears the values that were another record's.

use super::{Composer, commonest};
use crate::base::{Span, Splice, splice, text, words};
use crate::document::id::{Id, Written};
use crate::document::vocabulary::{self, DATE_LABELS, ID_LABELS, OTHER_DATE_LABELS, STATUS_LABELS};
use crate::document::{Document, Field, Heading, Verb};
use crate::edit::status::{emoji, fill, whole};
use crate::log::Record;
use crate::markup::markdown::escape;
use crate::markup::{Carrier, Shape};
use crate::yaml;

const AUTHOR_LABELS: [&str; 4] = ["author", "authors", "deciders", "decisionmakers"];
/// Parts of the labels that say a record was agreed to, which is never true of a new one.
const SIGN_OFFS: [&str; 6] = ["approved", "reviewed", "accepted", "ratified", "signedoff", "signoff"];

impl Composer<'_> {
    pub(super) fn fill_header(&self, skeleton: &Document, is_template: bool) -> String {
        let source = &skeleton.text;
        let mut splices: Vec<Splice> = Vec::new();
        let heading = skeleton.title.as_ref().and_then(|title| title.heading).map(|at| &skeleton.headings[at]);
        let title = format!(
            "{} {}",
            "#".repeat(heading.map_or(1, |heading| heading.level.into())),
            self.title(&title_markdown(&self.request.title))
        );
        match heading {
            Some(heading) => splices.push(Splice::new(heading.span(), title)),
            None if skeleton.field("title").is_some() => {}
            None => splices.push(Splice::insert(skeleton.body_start(), format!("\n{title}\n\n"))),
        }
        for field in &skeleton.fields {
            splices.extend(match self.own_value(skeleton, field) {
                Some(value) => Some(set(skeleton, field, &value)),
                None if field.carrier == Carrier::Section || self.keeps(field, is_template) => None,
                None => Some(clear(skeleton, field)),
            });
        }
        if let Some(frontmatter) = skeleton.frontmatter.as_ref().filter(|frontmatter| !frontmatter.is_toml) {
            // A template's comments are instructions for its user.
            let comments = text::lines_from(&source[..frontmatter.end_of_keys], frontmatter.span.start)
                .filter(|(_, line)| line.starts_with('#'));
            splices.extend(comments.map(|(at, line)| Splice::new(at..at + line.len() + 1, "")));
            let is_absent = |name: &str| skeleton.fields.iter().all(|field| field.key != words::fold(name));
            let wanted =
                self.request.keys.iter().filter(|(name, _)| is_absent(name) && self.log.policy.allows_key(name));
            splices.extend(
                wanted.map(|(name, value)| Splice::insert(frontmatter.end_of_keys, format!("{name}: {value}\n"))),
            );
        }
        let text = splice::apply(source, splices);
        self.with_date(&Document::from_markdown(&text)).unwrap_or(text)
    }

    /// A template may lack the date that the log's records all have.
    fn with_date(&self, document: &Document) -> Option<String> {
        let usual = self
            .recent
            .iter()
            .find_map(|record| record.document.date_field())
            .filter(|_| !document.has_date() && self.is_shared(Document::has_date))?;
        let date = &self.signature.date;
        let splice = match (usual.carrier, &document.frontmatter) {
            (Carrier::Frontmatter, Some(frontmatter)) => {
                Splice::insert(frontmatter.end_of_keys, format!("date: {date}\n"))
            }
            (Carrier::Frontmatter, None) => Splice::insert(0, format!("---\ndate: {date}\n---\n\n")),
            (Carrier::Bold, _) => Splice::insert(document.headline().end, format!("\n\n**Date:** {date}")),
            _ => Splice::insert(document.headline().end, format!("\n\nDate: {date}")),
        };
        Some(splice::apply(&document.text, vec![splice]))
    }

    /// `title` with the id in front, as the profile or the newest records have it.
    fn title(&self, title: &str) -> String {
        if let Some(pattern) = &self.log.policy.title {
            return pattern.fill(self.values(title));
        }
        let lead = |record: &&Record| {
            let own = record.document.title.as_ref()?;
            let Some((id, _)) = own.claim.as_deref() else { return Some(String::new()) };
            let lead = own.full.strip_suffix(&own.text)?;
            let digits = lead.find(&format!("{:01$}", id.number, id.digits.len()))?;
            Some(format!(
                "{}{}{}",
                &lead[..digits],
                self.number_like(id),
                lead.get(digits + id.end - id.digits.start..)?
            ))
        };
        commonest(self.recent.iter().filter_map(lead)).unwrap_or_default() + title
    }

    fn number_like(&self, model: &Written) -> String {
        format!("{:01$}", self.number, if model.is_padded() { model.digits.len() } else { 1 })
    }

    /// The value that the new record has of its own for a field.
    fn own_value(&self, skeleton: &Document, field: &Field) -> Option<String> {
        let key = field.key.as_str();
        let is_yaml = field.carrier == Carrier::Frontmatter;
        let quoted = |text: &str| if is_yaml { yaml::scalar(text) } else { escape(text) };
        let usual = self.recent.iter().find_map(|record| Some((record, record.document.field(key)?)));
        // Such as `id`, or a site's `nav_order`.
        let numbered = usual.and_then(|(record, field)| {
            Written::read(&field.text)
                .filter(|id| {
                    let is_own = |own: &Id| {
                        own.number == id.number
                            && (id.prefix.is_empty() || id.prefix == own.prefix || ID_LABELS.contains(&key))
                    };
                    id.end == field.text.len() && record.id.as_ref().is_some_and(is_own)
                })
                .map(|id| (id, field))
        });
        let is_date = DATE_LABELS.contains(&key)
            || OTHER_DATE_LABELS.contains(&key)
                && key != "data"
                && (key != "decided" || skeleton.date_field().is_some_and(|date| date.key == key));
        match numbered {
            _ if STATUS_LABELS.contains(&key) || skeleton.statuses.iter().any(|status| status.span == field.span) => {
                Some(self.status(field))
            }
            _ if is_date => Some(self.signature.date.clone()),
            _ if key == "title" => {
                let has_id = usual.is_some_and(|(_, field)| {
                    Written::read(&field.text).is_some_and(|id| id.has_record_prefix() || id.is_padded())
                }) || skeleton.title.as_ref().is_some_and(|title| title.heading.is_none());
                Some(quoted(&if has_id { self.title(&self.request.title) } else { self.request.title.clone() }))
            }
            Some((id, field)) if ID_LABELS.contains(&key) || id.number > 1 => {
                Some(format!("{}{}", &field.text[..id.digits.start], self.number_like(&id)))
            }
            _ if ID_LABELS.contains(&key) => Some(self.number.to_string()),
            _ => match self.request.keys.iter().find(|(name, _)| words::fold(name) == key && is_yaml) {
                Some((_, value)) => Some(value.clone()),
                None => {
                    let author = quoted(self.signature.author.as_ref().filter(|_| AUTHOR_LABELS.contains(&key))?);
                    let is_list = skeleton
                        .valid_keys()
                        .iter()
                        .any(|known| known.span == field.label_span && known.shape == Shape::List);
                    Some(if is_list {
                        format!("[{}]", serde_json::Value::from(self.signature.author.clone()))
                    } else {
                        author
                    })
                }
            },
        }
    }

    /// The state as this log spells it.
    fn status(&self, field: &Field) -> String {
        let (policy, state) = (&self.log.policy, self.request.state);
        let statuses = || {
            self.side.records_of(self.log).iter().rev().take(200).filter_map(|record| {
                Some((
                    record,
                    record
                        .document
                        .statuses
                        .iter()
                        .find(|status| status.carrier == field.carrier || field.carrier != Carrier::Frontmatter)?,
                ))
            })
        };
        let alike = || statuses().filter(|(record, _)| record.state == Some(state));
        let usual = commonest(alike().map(|(_, status)| status.word.as_str())).filter(|_| policy.states.is_empty());
        let is_lower = commonest(statuses().map(|(_, status)| status.word.starts_with(char::is_lowercase)))
            .unwrap_or(field.carrier == Carrier::Frontmatter);
        let word = usual.map_or_else(
            || if is_lower { policy.word_for(state).to_owned() } else { words::capitalise(policy.word_for(state)) },
            str::to_owned,
        );
        let word = policy.cased(&word).unwrap_or(word);
        let sign =
            alike().next().and_then(|(record, status)| Some(&record.document.text[emoji(&record.document, status)?]));
        match policy.status_line.as_ref().filter(|_| field.carrier == Carrier::Section) {
            Some(line) => line.replace("{state}", &word).replace("{date}", &self.signature.date),
            None => format!("{}{word}", sign.unwrap_or("")),
        }
    }

    /// Whether a value is the log's rather than one record's, or a prompt that is still wanted.
    fn keeps(&self, field: &Field, is_template: bool) -> bool {
        let is_prompt = field.text.contains(['{', '[', '<']);
        let is_constant = self.recent.len() > 1
            && !SIGN_OFFS.iter().any(|stem| field.key.contains(stem))
            && self.is_shared(|other| other.fields.iter().any(|same| same.key == field.key && same.text == field.text));
        let is_required = self.log.policy.requires(&field.key);
        match Verb::of_key(&field.key) {
            Some(_) => vocabulary::is_nothing(&field.text),
            None if is_template => {
                !is_prompt && (vocabulary::is_nothing(&field.text) || is_constant || self.recent.len() < 2)
                    || is_required
                    || self.request.content.is_empty() && field.carrier != Carrier::Frontmatter
            }
            None => is_constant || is_required || vocabulary::is_nothing(&field.text),
        }
    }
}

/// A title keeps the code spans that it was typed with; other markup is taken as text.
fn title_markdown(title: &str) -> String {
    let pieces: Vec<&str> = title.split('`').collect();
    let escaped = match pieces.len() % 2 {
        1 => pieces
            .iter()
            .enumerate()
            .map(|(at, piece)| if at % 2 == 0 { escape(piece) } else { (*piece).to_owned() })
            .collect::<Vec<_>>()
            .join("`"),
        _ => escape(title),
    };
    escaped.strip_suffix(" #").map_or(escaped.clone(), |rest| format!("{rest} \\#"))
}

fn set(skeleton: &Document, field: &Field, value: &str) -> Splice {
    let source = &skeleton.text;
    // In `## Status: Accepted` the value is part of the heading.
    let is_own_section = |heading: &Heading| {
        heading.span().contains(&field.label_span.start)
            && (field.text.is_empty() || field.span.start > heading.span().end)
    };
    let section = skeleton.sections().find(|(_, heading)| field.carrier == Carrier::Section && is_own_section(heading));
    match (field.carrier, section) {
        (Carrier::Frontmatter, _) => {
            let is_toml = skeleton.frontmatter.as_ref().is_some_and(|frontmatter| frontmatter.is_toml);
            let value = if is_toml && !value.starts_with(['"', '[']) {
                format!(" = \"{value}\"")
            } else {
                format!("{} {value}", if is_toml { " =" } else { ":" })
            };
            Splice::new(field.label_span.end..source.line_at(field.span.end.max(field.label_span.end)).end, value)
        }
        (_, Some((at, heading))) => {
            let next = skeleton.headings.get(at + 1).map_or(source.len(), |next| next.span().start);
            Splice::new(heading.span().end..next, format!("\n\n{value}\n\n"))
        }
        _ => fill(skeleton, &value_span(skeleton, field), value),
    }
}

/// A value with the escapes and marks around it, which its text does not show.
fn value_span(skeleton: &Document, field: &Field) -> Span {
    let span = whole(skeleton, &field.span);
    span.start - usize::from(skeleton.text[..span.start].ends_with('\\'))..span.end
}

fn clear(skeleton: &Document, field: &Field) -> Splice {
    let lines = skeleton.text.whole_lines(&(field.label_span.start..field.span.end.max(field.label_span.end)));
    let shares_its_line = skeleton
        .fields
        .iter()
        .any(|other| other.label_span != field.label_span && lines.contains(&other.label_span.start));
    let is_list = skeleton.valid_keys().iter().any(|key| key.span == field.label_span && key.shape == Shape::List);
    match field.carrier {
        Carrier::Frontmatter if is_list => set(skeleton, field, "[]"),
        Carrier::Table => Splice::new(value_span(skeleton, field), ""),
        _ if shares_its_line => Splice::new(value_span(skeleton, field), ""),
        _ => Splice::new(lines, ""),
    }
}
