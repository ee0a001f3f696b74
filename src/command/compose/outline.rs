//! Fills in a new record's sections.

use compact_str::CompactString;

use super::Composer;
use crate::base::{Result, RuleId, Span, Splice, splice, words};
use crate::config::level_under;
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, State};
use crate::edit::changelog;
use crate::log::habits;
use crate::markup::{BlockKind, Carrier};

/// The text that was given for a new record's sections.
#[derive(Debug, Clone, Default)]
pub struct Content {
    pub context: Vec<String>,
    pub decision: Vec<String>,
    /// Each under the name of its group, such as Positive, or under none.
    pub consequences: Vec<(Option<&'static str>, String)>,
    /// Each section's name and text.
    pub sections: Vec<(String, String)>,
}

impl Content {
    pub fn is_empty(&self) -> bool {
        self.context.is_empty() && self.decision.is_empty() && self.consequences.is_empty() && self.sections.is_empty()
    }
}

struct Section {
    level: u8,
    heading: String,
    key: CompactString,
    /// What stands before its first subsection.
    body: String,
    /// Whether the body is the record's own, and no longer the skeleton's.
    is_filled: bool,
    /// Whether the log's template has it, and does not call it optional.
    is_prescribed: bool,
}

impl Composer<'_> {
    pub(super) fn fill_sections(&self, skeleton: &Document, is_template: bool) -> Result<String> {
        let (source, content, policy) = (&skeleton.text, &self.request.content, &self.log.policy);
        let title_end =
            skeleton.title.as_ref().filter(|title| title.heading.is_some()).map_or(0, |title| title.span.end);
        let headings: Vec<_> = skeleton
            .sections()
            .map(|(_, heading)| heading)
            .filter(|heading| heading.span().start >= title_end)
            .collect();
        let ends = headings.iter().skip(1).map(|next| next.span().start).chain([source.len()]);
        let mut sections: Vec<Section> = Vec::new();
        for (heading, end) in headings.iter().zip(ends) {
            let is_filled = skeleton.fields.iter().any(|field| {
                field.carrier == Carrier::Section
                    && heading.span().contains(&field.label_span.start)
                    && !vocabulary::PEOPLE_LABELS.contains(&field.key.as_str())
            });
            let body = source[heading.span().end..end].trim().to_owned();
            sections.push(Section {
                level: heading.level,
                heading: source[heading.span()]
                    .split(" <!--")
                    .take(if content.is_empty() { 2 } else { 1 })
                    .collect::<Vec<_>>()
                    .join(" <!--"),
                key: heading.key.clone(),
                body,
                is_filled,
                is_prescribed: is_template && !is_marked_optional(source, heading.span().start..end),
            });
        }
        let top = sections.iter().map(|section| section.level).min().unwrap_or(2);

        let wants_bullets = level_under(&policy.rules, RuleId::RecordShape, None).is_some();
        let prose = |texts: &[String]| if wants_bullets { bullets(texts.iter()) } else { texts.join("\n\n") };
        for (topic, name, other_names, texts) in [
            (Topic::Context, "Context", ["why", "issue"], &content.context),
            (Topic::Decision, "Decision", ["what", "proposal"], &content.decision),
        ] {
            if !texts.is_empty() {
                let at = find(&sections, |key| Topic::of(key) == Some(topic))
                    .or_else(|| find(&sections, |key| other_names.contains(&key)));
                let at = at.unwrap_or_else(|| insert(&mut sections, name, top, topic == Topic::Context));
                sections[at].add(&prose(texts));
            }
        }
        if !content.consequences.is_empty() {
            let at = find(&sections, |key| Topic::of(key) == Some(Topic::Consequences))
                .unwrap_or_else(|| insert(&mut sections, "Consequences", top, false));
            let text = consequences(content, sections[at].level + 1, wants_bullets);
            sections[at].add(&text);
        }
        for (name, text) in &content.sections {
            let at = find(&sections, |key| key == vocabulary::section_key(name))
                .unwrap_or_else(|| insert(&mut sections, name, top, false));
            sections[at].add(&prose(std::slice::from_ref(text)));
        }
        if policy.changelog {
            let at = find(&sections, |key| Topic::of(key) == Some(Topic::Notes))
                .unwrap_or_else(|| insert(&mut sections, "Notes", top, false));
            sections[at].add(&changelog::first(
                if self.request.state == State::Accepted { "1.0" } else { "0.1" },
                self.signature.stamp()?,
            ));
        }
        self.fill_the_rest(&mut sections, top, wants_bullets);

        let header = self.header(skeleton, headings.first().map_or(source.len(), |first| first.span().start));
        let parts = std::iter::once(header.as_str())
            .chain(sections.iter().flat_map(|section| [section.heading.as_str(), &section.body]));
        Ok(parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n")
    }

    /// With no text given, empty sections get prompts. With some, required ones say so and the others go.
    fn fill_the_rest(&self, sections: &mut Vec<Section>, top: u8, wants_bullets: bool) {
        let policy = &self.log.policy;
        let declared: Vec<&String> = policy.sections.iter().chain(&policy.expected_sections).collect();
        for name in declared
            .iter()
            .filter(|name| find(sections, |key| key == vocabulary::section_key(name)).is_none())
            .collect::<Vec<_>>()
        {
            insert(sections, name, top, false);
        }
        let is_required = |section: &Section| {
            let is_usual = || {
                self.recent
                    .iter()
                    .filter(|record| habits::kindred_section(&record.document, &section.key).is_some())
                    .count()
                    * 5
                    >= self.recent.len().max(1) * 3
            };
            declared.iter().any(|name| vocabulary::section_key(name) == section.key)
                || section.level == top
                    && (section.is_prescribed
                        || is_usual()
                        || matches!(Topic::of(&section.key), Some(Topic::Context | Topic::Decision)))
        };
        let mut kept: Vec<Section> = Vec::new();
        for mut section in std::mem::take(sections).into_iter().rev() {
            let has_subsection = kept.last().is_some_and(|next| next.level > section.level);
            match self.request.content.is_empty() {
                _ if section.is_filled => {}
                true if section.body.is_empty() && !has_subsection => section.body = prompt(&section).to_owned(),
                true => {}
                false if has_subsection && Topic::of(&section.key) != Some(Topic::Decision) => section.body.clear(),
                false if is_required(&section) => {
                    let filler = if section.key == "compliance" {
                        "Not yet defined: no check is recorded."
                    } else {
                        self.filler()
                    };
                    section.body = if wants_bullets { format!("- {filler}") } else { filler.to_owned() };
                }
                false => continue,
            }
            kept.push(section);
        }
        sections.extend(kept.into_iter().rev());
    }

    /// The skeleton up to `end`. Once text is given, its instructions go.
    fn header(&self, skeleton: &Document, end: usize) -> String {
        let source = &skeleton.text;
        let holds_a_field = |span: &Span| {
            skeleton.fields.iter().any(|field| source.whole_lines(span).contains(&field.label_span.start))
        };
        let prose = skeleton
            .body
            .blocks
            .iter()
            .filter(|block| block.kind != BlockKind::Html && !holds_a_field(&block.span()))
            .map(|block| source.whole_lines(&block.span()));
        let comments = skeleton
            .body
            .comments
            .iter()
            .filter(|comment| !self.is_shared(|other| other.text.contains(&source[(*comment).clone()])))
            .map(|comment| source[..comment.start].trim_end_matches(' ').len()..comment.end);
        let instructions = prose.chain(comments).filter(|span| span.end <= end && !self.request.content.is_empty());
        let header = splice::apply(&source[..end], instructions.map(|span| Splice::new(span, "")).collect());
        let paragraphs: Vec<&str> = header
            .split("\n\n")
            .map(|paragraph| paragraph.trim_matches('\n'))
            .filter(|paragraph| !paragraph.trim().is_empty())
            .collect();
        paragraphs.join("\n\n")
    }
}

impl Section {
    fn add(&mut self, text: &str) {
        let gap = if text.starts_with("- ") && self.body.starts_with("- ") { "\n" } else { "\n\n" };
        self.body = if self.is_filled { [&self.body, gap, text.trim()].concat() } else { text.trim().to_owned() };
        self.is_filled = true;
    }
}

/// The shallowest section whose key fits.
fn find(sections: &[Section], fits: impl Fn(&str) -> bool) -> Option<usize> {
    (0..sections.len()).filter(|&at| fits(&sections[at].key)).min_by_key(|&at| sections[at].level)
}

/// Adds a section, first or else last but for Notes. MADR keeps Consequences inside Decision Outcome.
fn insert(sections: &mut Vec<Section>, name: &str, top: u8, is_first: bool) -> usize {
    let outcome = find(sections, |key| key == "decisionoutcome").filter(|_| name == "Consequences");
    let (at, level) = match outcome {
        Some(at) => (at + 1, sections[at].level + 1),
        None if is_first => {
            (sections.iter().take_while(|section| vocabulary::is_header_section(&section.key)).count(), top)
        }
        None if name == "Decision" => (
            find(sections, |key| matches!(Topic::of(key), Some(Topic::Consequences | Topic::Notes)))
                .unwrap_or(sections.len()),
            top,
        ),
        None => (find(sections, |key| Topic::of(key) == Some(Topic::Notes)).unwrap_or(sections.len()), top),
    };
    let heading = format!("{} {name}", "#".repeat(level.into()));
    sections.insert(
        at,
        Section {
            level,
            heading,
            key: vocabulary::section_key(name),
            body: String::new(),
            is_filled: false,
            is_prescribed: false,
        },
    );
    at
}

fn bullets<T: AsRef<str>>(texts: impl Iterator<Item = T>) -> String {
    let bullet = |text: T| {
        format!("- {}", text.as_ref().trim().trim_start_matches("- ").replace('\n', "\n  ").replace("\n  \n", "\n\n"))
    };
    texts.map(bullet).collect::<Vec<_>>().join("\n")
}

/// Groups are subsections, or the openings of bullets where a log keeps its records that short.
fn consequences(content: &Content, level: u8, as_openings: bool) -> String {
    let group = |items: &[(Option<&str>, String)]| match items[0].0 {
        Some(name) if as_openings => bullets(items.iter().map(|(_, text)| format!("{name}: {text}"))),
        Some(name) => format!("{} {name}\n\n{}", "#".repeat(level.into()), bullets(items.iter().map(|(_, text)| text))),
        None => bullets(items.iter().map(|(_, text)| text)),
    };
    content.consequences.chunk_by(|a, b| a.0 == b.0).map(group).collect::<Vec<_>>().join(if as_openings {
        "\n"
    } else {
        "\n\n"
    })
}

/// In braces, so that `placeholder` reports it and `accept` waits for it.
fn prompt(section: &Section) -> &'static str {
    match Topic::of(&section.key) {
        Some(Topic::Context) => "{What situation calls for a decision?}",
        Some(Topic::Decision) => "{What was decided, and why?}",
        Some(Topic::Options) => "{Which options were weighed?}",
        Some(Topic::Consequences) => "{What is gained, and what does it cost?}",
        Some(Topic::Confirmation) => "{How will anyone know that it is followed?}",
        _ => "{Fill this in, or say that there is nothing to record.}",
    }
}

/// Templates say so in the heading, on the line above it, or on the first line under it.
fn is_marked_optional(source: &str, section: Span) -> bool {
    let is_text = |line: &&str| !line.trim().is_empty();
    let above = source[..section.start].lines().rev().find(is_text).filter(|line| line.ends_with("-->"));
    let mut lines = above.into_iter().chain(source[section].lines().filter(is_text).take(2));
    lines.any(|line| words::split(line).any(|word| word.eq_ignore_ascii_case("optional")))
}
