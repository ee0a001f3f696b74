//! Fills in a new record's sections.

use super::Composer;
use super::sections::{Section, Sections};
use super::skeleton::Origin;
use crate::base::{Result, RuleId, Splice, splice, words};
use crate::config::level_under;
use crate::document::vocabulary::prose::is_one_of;
use crate::document::vocabulary::{HISTORY_WORDS, Label, Language, Topic};
use crate::document::{Document, State};
use crate::edit::changelog;
use crate::markup::{BlockKind, FieldForm};

/// The text that was given for a new record's sections.
#[derive(Debug, Clone, Default)]
pub struct GivenText {
    pub context: Vec<String>,
    pub decision: Vec<String>,
    /// Each under the name of its group, such as Positive, or under none.
    pub consequences: Vec<(Option<&'static str>, String)>,
    /// Each section's name and text.
    pub sections: Vec<(String, String)>,
    /// Text for the section on a topic, whatever the log calls it.
    pub topics: Vec<(Topic, String)>,
    /// Whether it was typed on the command line, and is not yet source in the record's markup.
    pub is_typed: bool,
}

impl GivenText {
    pub fn is_empty(&self) -> bool {
        self.context.is_empty() && self.decision.is_empty() && self.consequences.is_empty() && self.sections.is_empty()
    }
}

impl Composer<'_> {
    pub(super) fn fill_sections(&self, skeleton: &Document, origin: Origin) -> Result<String> {
        let (content, policy) = (&self.request.content, &self.log.policy);
        let mut sections = Sections::read(skeleton, origin, content.is_empty());
        if !content.context.is_empty() {
            self.add_prose(
                sections.on(Topic::Context, &["why", "issue"], self.section_name(Topic::Context)),
                &content.context,
            );
        }
        if !content.decision.is_empty() {
            self.add_prose(
                sections.on(Topic::Decision, &["what", "proposal"], self.section_name(Topic::Decision)),
                &content.decision,
            );
        }
        if !content.consequences.is_empty() {
            self.add_consequences(
                sections.on(Topic::Consequences, &[], self.section_name(Topic::Consequences)),
                skeleton,
            );
        }
        for (topic, text) in &content.topics {
            sections.on(*topic, &[], self.section_name(*topic)).add(text, "\n\n");
        }
        for (name, text) in &content.sections {
            self.add_prose(sections.named(name), std::slice::from_ref(text));
        }
        if policy.changelog {
            let version = if self.request.state == State::Accepted { "1.0" } else { "0.1" };
            let notes = changelog::first(skeleton.syntax(), version, self.signature.stamp()?);
            sections.on(Topic::Notes, &[], "Notes").add(&notes, self.gap());
        }
        for name in policy.declared_sections() {
            sections.declare(name);
        }
        let mut parts = vec![self.header(skeleton, sections.start)];
        parts.extend(self.fill_the_rest(sections).into_iter().flat_map(|section| [section.heading, section.body]));
        parts.retain(|part| !part.is_empty());
        Ok(parts.join("\n\n") + "\n")
    }

    /// A log that has `record-shape` on writes everything as short bullets.
    fn wants_bullets(&self) -> bool {
        level_under(&self.log.policy.rules, RuleId::RecordShape, None).is_some()
    }

    fn gap(&self) -> &'static str {
        if self.wants_bullets() { "\n" } else { "\n\n" }
    }

    /// A dash that was typed in front of the text is not doubled.
    fn bullet(&self, text: &str) -> String {
        self.item(&self.source_of(text.trim().trim_start_matches("- ")))
    }

    fn item(&self, source: &str) -> String {
        let item = self.markup().syntax().list_item(1, source);
        match (self.newest.bullet(), item.strip_prefix('-')) {
            (Some(marker), Some(rest)) => format!("{marker}{rest}"),
            _ => item,
        }
    }

    fn source_of(&self, text: &str) -> String {
        if self.request.content.is_typed { self.markup().syntax().prose(text) } else { text.to_owned() }
    }

    fn paragraph(&self, text: &str) -> String {
        if self.wants_bullets() { self.bullet(text) } else { self.source_of(text) }
    }

    fn add_prose(&self, section: &mut Section, texts: &[String]) {
        for text in texts {
            section.add(&self.paragraph(text), self.gap());
        }
    }

    /// Groups are subsections, or the openings of bullets where a log keeps its records that short.
    fn add_consequences(&self, section: &mut Section, skeleton: &Document) {
        for group in self.request.content.consequences.chunk_by(|a, b| a.0 == b.0) {
            let mut opening = String::new();
            match group[0].0 {
                Some(name) if self.wants_bullets() => opening = format!("{name}: "),
                Some(name) => section.add(&skeleton.syntax().heading(section.level + 1, name, &skeleton.text), "\n\n"),
                None => {}
            }
            let bullets: Vec<String> = group.iter().map(|(_, text)| self.bullet(&format!("{opening}{text}"))).collect();
            section.add(&bullets.join("\n"), self.gap());
        }
    }

    /// With no text given, empty sections get prompts. With some, required ones say so and the others go.
    fn fill_the_rest(&self, sections: Sections) -> Vec<Section> {
        let mut kept: Vec<Section> = Vec::new();
        // From the end, since a section stays if any of its subsections does.
        for mut section in sections.list.into_iter().rev() {
            let has_subsection = kept.last().is_some_and(|next| next.level > section.level);
            if section.is_filled {
                // It has its text.
            } else if self.request.content.is_empty() {
                if section.body.is_empty() && !has_subsection {
                    let own = self.own_entry(&section).filter(|entry| !entry.is_empty());
                    section.body = own.unwrap_or_else(|| prompt(&section, self.field_style.languages.sections));
                }
            } else if has_subsection && Topic::of(&section.key) != Some(Topic::Decision) {
                section.body.clear();
            } else if self.is_required(&section, sections.top) {
                let filler = self.filler();
                let is_compliance = section.key == "compliance";
                let filler = if is_compliance { "Not yet defined: no check is recorded." } else { &filler };
                section.body = self.own_entry(&section).unwrap_or_else(|| self.paragraph(filler));
            } else {
                continue;
            }
            kept.push(section);
        }
        kept.reverse();
        kept
    }

    /// The text of a section on people or on the record's history. It is empty for people whom we do not know.
    fn own_entry(&self, section: &Section) -> Option<String> {
        let key = section.key.as_str();
        let documents = self.newest.models.iter().map(|record| &*record.document);
        let mut usual = documents.filter_map(|it| Some((it, it.section_blocks(it.section(key)?).first()?))).peekable();
        if Label::People.matches(key) {
            let Some(author) = self.signature.author.as_ref().filter(|_| self.is_author(key)) else {
                return Some(String::new());
            };
            let name = self.markup().syntax().escape(author);
            let is_listed = usual.next().is_some_and(|(_, block)| block.kind == BlockKind::Item);
            return Some(if is_listed { self.item(&name) } else { name });
        }
        // The same words also head notes and background, which have no dates or versions.
        let is_named = words::split(&section.heading).chain([key]).any(|word| is_one_of(word, &HISTORY_WORDS));
        let is_history = is_named
            && Topic::of(key).is_none()
            && (usual.peek().is_none() || usual.any(|(it, block)| it.text[block.span()].contains(char::is_numeric)));
        let state = self.field_style.word(self.request.state, &self.log.policy, FieldForm::Plain, None);
        is_history.then(|| self.item(&format!("{}: {state}", self.signature.date)))
    }

    fn is_required(&self, section: &Section, top: u8) -> bool {
        // A heading that is only a comment is a sample.
        if section.key.is_empty() {
            return false;
        }
        let mut declared = self.log.policy.declared_sections();
        let is_core = matches!(Topic::of(&section.key), Some(Topic::Context | Topic::Decision));
        declared.any(|name| name.has_key(&section.key))
            || section.level == top && (section.is_prescribed || is_core || self.newest.has_section(&section.key))
    }

    /// The skeleton up to `end`. Once text is given, its instructions go.
    fn header(&self, skeleton: &Document, end: usize) -> String {
        let mut cuts = if self.request.content.is_empty() { Vec::new() } else { self.instructions(skeleton) };
        cuts.retain(|cut| cut.span.end <= end);
        let header = splice::apply(&skeleton.text[..end], cuts);
        let paragraphs = header.split("\n\n").map(|paragraph| paragraph.trim_matches('\n'));
        paragraphs.filter(|paragraph| !paragraph.trim().is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    /// Cuts out the prose that holds no field, and the comments that the log's records do not keep.
    fn instructions(&self, skeleton: &Document) -> Vec<Splice> {
        let source = &skeleton.text;
        let mut cuts = Vec::new();
        for block in skeleton.body.blocks.iter().filter(|block| block.kind != BlockKind::Html) {
            let lines = source.whole_lines(&block.span());
            if !skeleton
                .fields
                .iter()
                .any(|field| lines.contains(&field.label_span.start) || lines.contains(&field.span.start))
            {
                cuts.push(Splice::new(lines, ""));
            }
        }
        for comment in &skeleton.body.comments {
            if !self.newest.shares(|other| other.text.contains(&source[comment.clone()])) {
                cuts.push(Splice::new(source[..comment.start].trim_end_matches(' ').len()..comment.end, ""));
            }
        }
        cuts
    }
}

/// In braces, so that `placeholder` reports it and `accept` waits for it.
fn prompt(section: &Section, language: &Language) -> String {
    let topic = if language.is_english() { Topic::of(&section.key) } else { None };
    let question = match topic {
        Some(Topic::Context) => "What situation calls for a decision?",
        Some(Topic::Decision) => "What was decided, and why?",
        Some(Topic::Options) => "Which options were weighed?",
        Some(Topic::Consequences) => "What is gained, and what does it cost?",
        Some(Topic::Confirmation) => "How will anyone know that it is followed?",
        _ => language.prompt,
    };
    format!("{{{question}}}")
}
