//! The text that a new record starts from, before anything of its own is filled in.

use super::Composer;
use crate::base::{Span, Splice, paths, splice, text, words};
use crate::config::Metadata;
use crate::document::vocabulary::naming::OPENING_SECTIONS;
use crate::document::vocabulary::{self, Label, Topic};
use crate::document::{Document, Field, Heading, Verb, amendment};
use crate::log::{Destination, Page, links};
use crate::markup::fields::keys;
use crate::markup::{BlockKind, FieldForm};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SkeletonSource {
    Template,
    Record,
    Policy,
}

const USUAL_SECTIONS: [Topic; 3] = [Topic::Context, Topic::Decision, Topic::Consequences];

impl Composer<'_> {
    /// The skeleton of the record at `path`, with LF line ends and no BOM.
    pub(super) fn skeleton(&self, path: &str) -> (Document, SkeletonSource) {
        let (text, origin) = match (self.template(path), self.model()) {
            (Some(template), _) => (self.template_text(template, path), SkeletonSource::Template),
            (None, Some(model)) => (self.model_text(model), SkeletonSource::Record),
            (None, None) => (self.policy_text(), SkeletonSource::Policy),
        };
        (self.parse(&text::without_bom(&text).replace("\r\n", "\n")), origin)
    }

    /// The template for a record at `path`. Of several, the nearest one with the plainest name is taken.
    fn template(&self, path: &str) -> Option<&Page> {
        let is_usable =
            |page: &&Page| page.document.markup == self.markup() && page.document.sections().next().is_some();
        let usable = self.log.templates.iter().filter(is_usable);
        usable.min_by_key(|template| (!paths::is_within(path, paths::parent(&template.path)), template.path.len()))
    }

    fn model(&self) -> Option<&Document> {
        if !self.log.policy.learns && !self.log.is_file {
            return None;
        }
        let usable = self.models().filter(|document| document.is_read_in_full() && document.markup == self.markup());
        usable.min_by_key(|document| (document.status().is_none(), self.newest.lacks_an_essential(document)))
    }

    /// The template with its links made to work from `path`. Its sample links lose their targets.
    fn template_text(&self, template: &Page, path: &str) -> String {
        let source = &template.document.text;
        let mut splices = Vec::from_iter(self.without_preface(&template.document));
        let start = splices.first().map_or(template.document.body_start(), |preface| preface.span.end);
        for (link, destination) in template.links() {
            match destination {
                _ if !link.is_shown || link.span.start < start => {}
                Destination::Found(target) => splices.extend(links::repoint(source, link, path, target)),
                Destination::Missing(_) if link.label_span.start > link.span.start => {
                    splices.push(Splice::new(link.span.clone(), &source[link.label_span.clone()]));
                }
                _ => {}
            }
        }
        splice::apply(source, splices)
    }

    /// A template may open with a heading and advice of its own. The title's slot is then the heading over the sections.
    fn without_preface(&self, template: &Document) -> Option<Splice> {
        let headings = &template.headings;
        let is_section =
            |heading: &Heading| heading.topic.is_some() || heading.heads_metadata && heading.key != "title";
        let section = headings.iter().position(is_section)?;
        let (first, above) = headings[..section].split_first()?;
        let slot = above.iter().rfind(|heading| heading.level < headings[section].level);
        let slot =
            slot.or_else(|| above.iter().rfind(|heading| heading.key == "title" && heading.level == first.level))?;
        let is_blank = slot.key.contains("title") || slot.text.contains(['{', '[', '<']);
        let preface = first.span().start..slot.span().start;
        let is_header = template.statuses.iter().any(|status| preface.contains(&status.span.start));
        let is_part = self.newest.has_section(&slot.key) || OPENING_SECTIONS.contains(&slot.key.as_str());
        let is_slot = (is_blank || slot.level <= first.level) && !is_header && !is_part;
        let heading = template.syntax().heading(slot.level, "Untitled", &template.text);
        is_slot.then(|| Splice::new(preface.start..slot.span().end, heading))
    }

    /// The model's header, and the headings that its series shares.
    fn model_text(&self, model: &Document) -> String {
        let source = &model.text;
        let mut parts = vec![copy(source, &self.header_lines(model))];
        let mut keys: Vec<&str> = Vec::new();
        for (at, heading) in own_sections(model) {
            let is_core = matches!(heading.topic, Some(Topic::Context | Topic::Decision));
            if keys.contains(&heading.key.as_str()) || !(is_core || self.newest.has_section(&heading.key)) {
                continue;
            }
            keys.push(&heading.key);
            parts.extend(self.section_lines(model, at).into_iter().map(|span| source[span].to_owned()));
        }
        if keys.iter().all(|key| vocabulary::is_header_section(key) || self.log.policy.dialect.field(key).is_some()) {
            let heading = |name| model.syntax().heading(model.section_level(), name, source);
            parts.extend(self.stand_in_sections(model).into_iter().map(heading));
        }
        parts.join("\n\n") + "\n"
    }

    /// The sections of a record whose model has none. An entry's labelled paragraphs stand for them.
    fn stand_in_sections<'d>(&self, model: &'d Document) -> Vec<&'d str> {
        if !model.is_entry() {
            return USUAL_SECTIONS.map(|topic| self.section_name(topic)).to_vec();
        }
        let mut names: Vec<&str> = self.labelled_paragraphs(model).map(|field| label_of(model, field)).collect();
        let place_of =
            |topic: Topic| names.iter().position(|name| Topic::of(&vocabulary::section_key(name)) == Some(topic));
        if place_of(Topic::Decision).is_none() {
            names.insert(place_of(Topic::Context).map_or(0, |context| context + 1), self.section_name(Topic::Decision));
        }
        names
    }

    /// The usual fields of an entry that hold its content, as `**Decision:** …` does.
    fn labelled_paragraphs<'d>(&self, model: &'d Document) -> impl Iterator<Item = &'d Field> {
        let is_content = |field: &Field| !vocabulary::is_label(&field.key) && Verb::of_key(&field.key).is_none();
        let is_flat = is_flat(model);
        model.fields.iter().filter(move |field| is_flat && is_content(field) && self.is_usual(field))
    }

    /// A new section as the entries of the log write theirs, where they have no headings: as a paragraph, with a label
    /// if theirs have one. Returns it with the gap that goes before it.
    pub(super) fn as_paragraph(&self, heading: &str, body: &str) -> Option<(&'static str, String)> {
        let model = self.model().filter(|model| is_flat(model))?;
        let name = self.parse(heading).headings.first()?.text.clone();
        let item = body.strip_prefix("- ").or(body.strip_prefix("* "));
        let body = item.filter(|item| !item.contains('\n')).unwrap_or(body);
        let like = self.labelled_paragraphs(model).min_by_key(|field| label_of(model, field) != name);
        let Some(field) = like else { return Some(("\n\n", body.to_owned())) };
        let line = model.text.line_at(field.label_span.start);
        let rest = model.text[field.label_span.end..line.end].trim_start_matches(['*', '_', ':', '：']);
        let label = model.text[line.start..line.end - rest.len()].replacen(label_of(model, field), &name, 1);
        let joint = match body {
            _ if body.starts_with("- ") || body.starts_with("* ") => "\n",
            _ if !opens_with_prose(&self.parse(body)) => "\n\n",
            _ if label.ends_with('：') => "",
            _ => " ",
        };
        let is_under_a_line = model.text[..line.start].lines().last().is_some_and(|above| !above.trim().is_empty());
        let gap = if is_under_a_line && field.form == FieldForm::Bullet { "\n" } else { "\n\n" };
        Some((gap, [&label, joint, body].concat()))
    }

    /// A section's heading, and its first line where that stands in for a value that is replaced later.
    fn section_lines(&self, model: &Document, at: usize) -> Vec<Span> {
        let heading = model.headings[at].span();
        let Some(field) = section_field(model, &model.headings[at]) else { return vec![heading] };
        let is_replaced = self.own_value(model, field).is_some();
        // A heading such as `Owner: Ada` holds the model's own value.
        if !is_replaced && !field.text.is_empty() && heading.contains(&field.span.start) {
            return Vec::new();
        }
        let Some(block) = model.section_blocks(at).first() else { return vec![heading] };
        let line = model.text.line_at(block.span().start);
        let holds_field = model.fields.iter().any(|inner| line.contains(&inner.label_span.start));
        if is_replaced || holds_field { vec![heading, line] } else { vec![heading] }
    }

    /// The frontmatter, a licence, the title and the usual fields, in order.
    fn header_lines(&self, model: &Document) -> Vec<Span> {
        let source = &model.text;
        let title = model.title.as_ref().filter(|title| title.heading.is_some()).map(|title| title.span.clone());
        let mut starts = model.sections().map(|(_, heading)| heading.span().start);
        let end = starts.find(|start| title.as_ref().is_none_or(|title| *start > title.start)).unwrap_or(source.len());
        let mut spans: Vec<Span> = model.frontmatter.iter().map(|frontmatter| frontmatter.span.clone()).collect();
        if let (Some(comment), Some(title)) = (model.body.comments.first(), &title)
            && comment.end <= title.start
            && self.newest.shares(|other| other.text.contains(&source[comment.clone()]))
        {
            spans.push(comment.clone());
        }
        spans.extend(title);
        let content: Vec<&Span> = self.labelled_paragraphs(model).map(|field| &field.label_span).collect();
        for field in model.fields.iter().filter(|field| field.form != FieldForm::Frontmatter) {
            if field.label_span.start >= end || !self.is_usual(field) || content.contains(&&field.label_span) {
                continue;
            }
            // The value may stand on the next line.
            let into_value = field.span.start + usize::from(!field.span.is_empty());
            match model.body.block_at(field.label_span.start) {
                Some(table) if table.kind == BlockKind::Table => spans.push(table.span()),
                // A quote under the title is a note on that one record.
                Some(block) if block.quoted && !["status", "date"].contains(&field.key.as_str()) => {}
                _ => spans.push(field.label_span.start..field.label_span.end.max(into_value)),
            }
        }
        let mut lines: Vec<Span> = spans.iter().map(|span| source.whole_lines(span)).collect();
        lines.sort_by_key(|line| line.start);
        lines.dedup();
        lines
    }

    fn is_usual(&self, field: &Field) -> bool {
        vocabulary::is_label(&field.key)
            || self.log.policy.dialect.label(&field.key).is_some()
            || self.newest.shares(|other| other.fields.iter().any(|same| same.key == field.key))
    }

    fn policy_text(&self) -> String {
        let (policy, syntax) = (&self.log.policy, self.markup().syntax());
        let mut names: Vec<&str> = policy.require.iter().map(String::as_str).collect();
        for name in ["status", "date"] {
            if !policy.requires(name) && (policy.allows_key(name) || policy.metadata != Metadata::Frontmatter) {
                names.push(name);
            }
        }
        let title = syntax.heading(1, "Title", "");
        let field = |form: FieldForm, name: &str| {
            let label = words::capitalise(&self.field_style.label(name, policy, form));
            syntax.field(form, &label, &self.first_value(name), &title)
        };
        let mut parts = vec![title.clone()];
        match policy.metadata {
            Metadata::Frontmatter | Metadata::Any => {
                let label = |name| self.field_style.label(name, policy, FieldForm::Frontmatter);
                let pairs: Vec<(String, String)> =
                    names.iter().map(|name| (label(name), self.first_value(name))).collect();
                parts.insert(0, keys::block(pairs.iter().map(|(key, value)| (key.as_str(), value.as_str()))));
            }
            Metadata::Bold => {
                let lines: Vec<String> = names.iter().map(|name| field(FieldForm::Bold, name)).collect();
                parts.push(format!("{}\n{}", syntax.stack(&lines), syntax.divider()));
            }
            Metadata::Section => {
                parts.extend(names.iter().filter(|name| **name != "status").map(|name| field(FieldForm::Plain, name)));
            }
        }
        for name in self.policy_sections() {
            if !self.is_status_section(name) {
                parts.push(syntax.heading(2, name, &title));
            } else if policy.sections.iter().any(|declared| declared.first() == name) {
                parts.extend([syntax.heading(2, name, &title), "Proposed".to_owned()]);
            } else {
                parts.push(field(FieldForm::Section, "status"));
            }
        }
        parts.join("\n\n") + "\n"
    }

    fn policy_sections(&self) -> Vec<&str> {
        let policy = &self.log.policy;
        let mut names: Vec<&str> = policy.declared_sections().map(|name| name.first()).collect();
        if names.is_empty() {
            names.extend(USUAL_SECTIONS.map(|topic| self.section_name(topic)));
        }
        let declares_status = policy.sections.iter().any(|name| self.is_status_section(name.first()));
        if policy.metadata == Metadata::Section && !declares_status {
            names.insert(0, "Status");
        }
        names
    }

    fn is_status_section(&self, name: &str) -> bool {
        let key = vocabulary::section_key(name);
        Label::Status.matches(self.log.policy.dialect.field(&key).unwrap_or(&key))
    }

    pub(super) fn first_value(&self, field: &str) -> String {
        match field.to_lowercase().as_str() {
            "status" => "proposed".to_owned(),
            "version" => "1.0".to_owned(),
            _ => self.filler(),
        }
    }

    pub(super) fn filler(&self) -> String {
        let nothing = self.field_style.languages.sections.nothing.first();
        let stop = if nothing.starts_with(|c: char| c >= '\u{3000}') { "" } else { "." };
        self.log.policy.filler.clone().unwrap_or_else(|| format!("{nothing}{stop}"))
    }
}

/// The field whose label is this heading.
pub(super) fn section_field<'a>(document: &'a Document, heading: &Heading) -> Option<&'a Field> {
    let mut sections = document.fields.iter().filter(|field| field.form == FieldForm::Section);
    sections.find(|field| heading.span().contains(&field.label_span.start))
}

/// Whole lines of `source`, with a blank line wherever the source has one between two of them.
fn copy(source: &str, lines: &[Span]) -> String {
    let mut copied = String::new();
    let mut done = 0;
    for line in lines {
        let skipped = source.get(done..line.start).unwrap_or("");
        if skipped.lines().any(|line| line.trim().is_empty()) {
            copied.truncate(copied.trim_end().len());
            copied.push_str("\n\n");
        }
        copied.push_str(&source[line.start.max(done)..line.end.max(done)]);
        done = line.end.max(done);
    }
    copied.trim().to_owned()
}

/// The main sections that a record had from the start. What was added to it later is no model for another.
fn own_sections(model: &Document) -> impl Iterator<Item = (usize, &Heading)> {
    model.top_sections().filter(|(_, heading)| {
        !amendment::is_label(&heading.text) || words::split(&heading.text).count() == 1 && !model.is_entry()
    })
}

/// Whether the model is an entry that has no headings of its own.
fn is_flat(model: &Document) -> bool {
    model.is_entry() && own_sections(model).next().is_none()
}

fn opens_with_prose(text: &Document) -> bool {
    text.body.blocks.first().is_none_or(|first| first.kind == BlockKind::Paragraph && first.span().start == 0)
}

fn label_of<'d>(document: &'d Document, field: &Field) -> &'d str {
    document.text[field.label_span.clone()].trim_matches(['*', '_', ':', '：', ' '])
}
