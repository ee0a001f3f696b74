//! Fills in a new record's sections: those of its skeleton are filled, added to and pruned.

use compact_str::CompactString;

use super::Composer;
use super::skeleton::{SkeletonSource, section_field};
use crate::base::{Result, RuleId, Span, Splice, splice, words};
use crate::config::{SectionName, level_under};
use crate::document::vocabulary::prose::is_one_of;
use crate::document::vocabulary::{self, HISTORY_WORDS, Label, Language, Topic};
use crate::document::{Document, Field, Heading, State};
use crate::edit::changelog;
use crate::markup::{BlockKind, FieldForm};

/// The text that was given for a new record's sections.
#[derive(Debug, Clone, Default)]
pub struct GivenText {
    pub context: Vec<String>,
    pub decision: Vec<String>,
    /// Each consequence with the name of its group, such as Positive, if it has one.
    pub consequences: Vec<(Option<&'static str>, String)>,
    /// Each section's name and text.
    pub sections: Vec<(String, String)>,
    /// Text for the section on a topic, whatever the log calls it.
    pub topics: Vec<(Topic, String)>,
    /// Whether the text was typed on the command line, and is not yet source in the record's markup.
    pub is_typed: bool,
}

impl GivenText {
    pub fn is_empty(&self) -> bool {
        self.context.is_empty() && self.decision.is_empty() && self.consequences.is_empty() && self.sections.is_empty()
    }
}

#[derive(Default)]
struct NewSection {
    level: u8,
    /// The heading as source.
    heading: String,
    key: CompactString,
    /// What stands before its first subsection.
    body: String,
    /// Whether the body is the record's own, and no longer the skeleton's.
    is_filled: bool,
    /// Whether the log's template has it, and does not call it optional.
    is_prescribed: bool,
}

struct NewSections<'a> {
    skeleton: &'a Document,
    list: Vec<NewSection>,
    /// The level of the outermost sections.
    top: u8,
    /// Where the first section starts in the skeleton.
    start: usize,
}

impl<'a> NewSections<'a> {
    /// The skeleton's sections. Comments in their headings are instructions, which stay only if `keeps_comments`.
    fn read(skeleton: &'a Document, origin: SkeletonSource, keeps_comments: bool) -> NewSections<'a> {
        let source = &skeleton.text;
        let title_end =
            skeleton.title.as_ref().filter(|title| title.heading.is_some()).map_or(0, |title| title.span.end);
        let headings: Vec<&Heading> =
            skeleton.headings.iter().filter(|heading| heading.span().start >= title_end).collect();
        let mut list = Vec::new();
        for (at, heading) in headings.iter().enumerate() {
            let span = heading.span();
            let end = headings.get(at + 1).map_or(source.len(), |next| next.span().start);
            let heading_end = match skeleton.body.comments.iter().find(|comment| span.contains(&comment.start)) {
                Some(comment) if !keeps_comments && !heading.key.is_empty() => comment.start,
                _ => span.end,
            };
            list.push(NewSection {
                level: heading.level,
                heading: source[span.start..heading_end].trim_end().to_owned(),
                key: heading.key.clone(),
                body: source[span.end..end].trim().to_owned(),
                is_filled: section_field(skeleton, heading).is_some_and(|field| is_filled_by(field, origin)),
                is_prescribed: origin == SkeletonSource::Template && !is_marked_optional(skeleton, span.start..end),
            });
        }
        let top = list.iter().map(|section| section.level).min().unwrap_or(2);
        NewSections { skeleton, list, top, start: headings.first().map_or(source.len(), |first| first.span().start) }
    }

    /// The shallowest section whose key fits.
    fn find(&self, fits: impl Fn(&str) -> bool) -> Option<usize> {
        (0..self.list.len()).filter(|&at| fits(&self.list[at].key)).min_by_key(|&at| self.list[at].level)
    }

    /// The section on `topic`, else one that templates use in its place, else a new one called `name`.
    fn on(&mut self, topic: Topic, name: &str) -> &mut NewSection {
        let stands_in = |key: &str| {
            matches!((topic, key), (Topic::Context, "why" | "issue") | (Topic::Decision, "what" | "proposal"))
        };
        let found = self.find(|key| Topic::of(key) == Some(topic)).or_else(|| self.find(stands_in));
        let at = found.unwrap_or_else(|| self.insert(name));
        &mut self.list[at]
    }

    /// The section called `name`, which is added if there is none.
    fn named(&mut self, name: &str) -> &mut NewSection {
        let wanted = vocabulary::section_key(name);
        let at = self.find(|key| key == wanted).unwrap_or_else(|| self.insert(name));
        &mut self.list[at]
    }

    /// Makes sure of a declared section. It takes its first spelling, unless the log's template prescribes another.
    fn declare(&mut self, name: &SectionName) {
        let first = vocabulary::section_key(name.first());
        let found = self.find(|key| key == first).or_else(|| self.find(|key| name.has_key(key)));
        let at = found.unwrap_or_else(|| self.insert(name.first()));
        let section = &mut self.list[at];
        let title = self.skeleton.title.as_ref().and_then(|title| title.heading);
        let title_level = title.map_or(0, |at| self.skeleton.headings[at].level);
        let level = name.first_level().filter(|level| *level > title_level).unwrap_or(section.level);
        if (section.key != first || section.level != level) && !section.is_prescribed {
            section.level = level;
            section.heading = self.skeleton.syntax().heading(section.level, name.first(), &self.skeleton.text);
            section.key = first;
        }
    }

    /// Adds a section where readers expect it, and returns its position.
    fn insert(&mut self, name: &str) -> usize {
        let before = |topics: &[Topic]| {
            self.find(|key| Topic::of(key).is_some_and(|topic| topics.contains(&topic))).unwrap_or(self.list.len())
        };
        let (at, level) = match (Topic::of(&vocabulary::section_key(name)), self.find(|key| key == "decisionoutcome")) {
            // MADR keeps the consequences inside Decision Outcome.
            (Some(Topic::Consequences), Some(outcome)) => (outcome + 1, self.list[outcome].level + 1),
            (Some(Topic::Context), _) => {
                (self.list.iter().take_while(|section| vocabulary::is_header_section(&section.key)).count(), self.top)
            }
            (Some(Topic::Decision), _) => (before(&[Topic::Consequences, Topic::Notes]), self.top),
            _ => (before(&[Topic::Notes]), self.top),
        };
        let heading = self.skeleton.syntax().heading(level, name, &self.skeleton.text);
        self.list
            .insert(at, NewSection { level, heading, key: vocabulary::section_key(name), ..NewSection::default() });
        at
    }
}

impl NewSection {
    /// Adds the record's own text, after `gap` where it has some already.
    fn add(&mut self, text: &str, gap: &str) {
        self.body = if self.is_filled { [&self.body, gap, text.trim()].concat() } else { text.trim().to_owned() };
        self.is_filled = true;
    }
}

/// Whether a section that is a field needs nothing more. One that was another record's has been emptied.
fn is_filled_by(field: &Field, origin: SkeletonSource) -> bool {
    let was_emptied = origin == SkeletonSource::Record && field.text.is_empty();
    !was_emptied && !Label::People.matches(&field.key)
}

/// Whether a template calls a section optional: in its heading, in a comment right above it, or on its first line.
fn is_marked_optional(skeleton: &Document, section: Span) -> bool {
    let source = &skeleton.text;
    let end_above = source[..section.start].trim_end().len();
    let above =
        skeleton.body.comments.iter().find(|comment| comment.end == end_above).map(|comment| &source[comment.clone()]);
    let opening = source[section].lines().filter(|line| line.contains(char::is_alphanumeric)).take(2);
    above.into_iter().chain(opening).flat_map(words::split).any(|word| word.eq_ignore_ascii_case("optional"))
}

impl Composer<'_> {
    pub(super) fn fill_sections(&self, skeleton: &Document, origin: SkeletonSource) -> Result<String> {
        let (content, policy) = (&self.request.content, &self.log.policy);
        let mut sections = NewSections::read(skeleton, origin, content.is_empty());
        for (topic, texts) in [(Topic::Context, &content.context), (Topic::Decision, &content.decision)] {
            if !texts.is_empty() {
                self.add_prose(sections.on(topic, self.section_name(topic)), texts);
            }
        }
        if !content.consequences.is_empty() {
            self.add_consequences(sections.on(Topic::Consequences, self.section_name(Topic::Consequences)), skeleton);
        }
        for (topic, text) in &content.topics {
            sections.on(*topic, self.section_name(*topic)).add(text, "\n\n");
        }
        for (name, text) in &content.sections {
            self.add_prose(sections.named(name), std::slice::from_ref(text));
        }
        if policy.changelog {
            let version = if self.request.state == State::Accepted { "1.0" } else { "0.1" };
            let notes = changelog::first(skeleton.syntax(), version, self.signature.stamp()?);
            sections.on(Topic::Notes, "Notes").add(&notes, self.gap());
        }
        for name in policy.declared_sections() {
            sections.declare(name);
        }
        let mut text = self.header(skeleton, sections.start);
        for section in self.fill_the_rest(sections) {
            let parts = match self.as_paragraph(&section.heading, &section.body) {
                Some(paragraph) => vec![paragraph],
                None => vec![("\n\n", section.heading), ("\n\n", section.body)],
            };
            for (gap, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
                text.extend([if text.is_empty() { "" } else { gap }, &part]);
            }
        }
        Ok(text + "\n")
    }

    /// A log that has `record-shape` on writes everything as short bullets.
    fn wants_bullets(&self) -> bool {
        level_under(&self.log.policy.rules, RuleId::RecordShape, None).is_some()
    }

    fn gap(&self) -> &'static str {
        if self.wants_bullets() { "\n" } else { "\n\n" }
    }

    /// `text` as a bullet. A dash that was typed in front of it is not doubled.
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

    fn add_prose(&self, section: &mut NewSection, texts: &[String]) {
        for text in texts {
            section.add(&self.paragraph(text), self.gap());
        }
    }

    /// Groups are subsections, or the openings of bullets where a log keeps its records that short.
    fn add_consequences(&self, section: &mut NewSection, skeleton: &Document) {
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
    fn fill_the_rest(&self, sections: NewSections) -> Vec<NewSection> {
        let mut kept: Vec<NewSection> = Vec::new();
        // From the end, since a section stays if any of its subsections does.
        for mut section in sections.list.into_iter().rev() {
            let has_subsection = kept.last().is_some_and(|next| next.level > section.level);
            if section.is_filled {
                // The section has its text.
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
    fn own_entry(&self, section: &NewSection) -> Option<String> {
        let key = section.key.as_str();
        let openings = self.models().filter_map(|it| Some((it, it.section_blocks(it.section(key)?).first()?)));
        let mut usual = openings.peekable();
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

    fn is_required(&self, section: &NewSection, top: u8) -> bool {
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
            let is_here = |field: &Field| lines.contains(&field.label_span.start) || lines.contains(&field.span.start);
            if !skeleton.fields.iter().any(is_here) {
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

/// The question for an empty section. It is in braces, so that `placeholder` reports it and `accept` waits for it.
fn prompt(section: &NewSection, language: &Language) -> String {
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
