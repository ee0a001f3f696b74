//! Gathers a record's metadata from wherever it is written.

mod label;
mod lifecycle;

use compact_str::CompactString;

use super::Heading;
use super::status::opening_state;
use super::vocabulary::{self, OTHER_STATUS_LABELS, STATUS_LABELS, Verb};
use super::{Relation, Status, relation};
use crate::base::{Span, words};
use crate::markup::passage::{Passage, Phrase, Role};
use crate::markup::{Body, Carrier, Frontmatter, Link, markdown};
use label::{continuation, field_starts, is_plainly_a_state, label};

#[derive(Debug, Clone)]
pub struct Field {
    /// The label, folded.
    pub key: CompactString,
    pub label_span: Span,
    /// The value's first line without markup; a list is joined by commas.
    pub text: String,
    pub span: Span,
    pub carrier: Carrier,
}

#[derive(Default)]
pub struct Metadata {
    pub fields: Vec<Field>,
    pub statuses: Vec<Status>,
    pub relations: Vec<Relation>,
}

/// No real header is longer, and a document with no headings is all header.
const MAX_HEADER_PASSAGES: usize = 400;

impl Metadata {
    /// Links that values hold are added to `links`.
    pub fn read_frontmatter(&mut self, text: &str, frontmatter: &Frontmatter, links: &mut Vec<Link>) {
        for key in &frontmatter.keys {
            let folded = words::fold(&key.name);
            let is_read_closely = is_status_label(&folded) || Verb::of_key(&folded).is_some();
            // What broken YAML says of other records cannot be trusted.
            let relations_before = self.relations.len();
            let passages = key
                .items
                .iter()
                .filter(|_| is_read_closely)
                .map(|(value, span)| scalar_passage(text, value, span.as_ref(), &key.value_span, links));
            let passages: Vec<Passage> = passages.collect();
            let values: Vec<Phrase> = passages.iter().map(Passage::whole).collect();
            self.interpret(
                &folded,
                &values,
                Carrier::Frontmatter,
                key.span.start..key.value_span.end.max(key.span.end),
            );
            if frontmatter.problem.is_some() && !is_status_label(&folded) {
                self.relations.truncate(relations_before);
            }
            let joined = key.items.iter().map(|(value, _)| value.trim()).collect::<Vec<_>>().join(", ");
            self.fields.push(Field {
                key: folded,
                label_span: key.span.clone(),
                text: joined,
                span: key.value_span.clone(),
                carrier: Carrier::Frontmatter,
            });
        }
    }

    pub fn read_body(&mut self, body: &Body, headings: &[Heading], title: Option<usize>) {
        let is_header_heading = |at: usize| Some(at) <= title || headings[at].heads_metadata;
        let header_end = (0..headings.len()).find(|&at| !is_header_heading(at)).unwrap_or(usize::MAX);
        let top_level = headings.get(header_end).map_or(u8::MAX, |heading| heading.level.max(2));
        let mut opening_prose: Vec<&Passage> = Vec::new();
        let mut later_statuses: Vec<(usize, &[Passage])> = Vec::new();
        for section in body.passages.chunk_by(|a, b| a.heading == b.heading) {
            let section = &section[..section.len().min(MAX_HEADER_PASSAGES)];
            let heading = section[0].heading.filter(|_| section[0].heading > title);
            match heading {
                Some(at) if at >= header_end && is_status_label(&headings[at].label) => {
                    later_statuses.push((at, section))
                }
                Some(at)
                    if at > header_end
                        && (vocabulary::DATE_LABELS.contains(&headings[at].key.as_str())
                            || Verb::of_key(&headings[at].key) == Some(Verb::SupersededBy))
                        && headings[at].level <= top_level =>
                {
                    self.read_section(headings, at, section);
                }
                Some(at) if at >= header_end => opening_prose
                    .extend(section.iter().filter(|passage| at == header_end && passage.role != Role::Heading).take(1)),
                Some(at) => self.read_section(headings, at, section),
                None => self.read_header(section),
            }
            opening_prose.extend(section.iter().filter(|_| heading.is_none_or(|at| at < header_end)));
        }
        if let Some((at, section)) = later_statuses.into_iter().min_by_key(|(at, _)| headings[*at].level) {
            let stated = section.get(1).map(|first| first.whole().first_line()).is_some_and(is_plainly_a_state);
            let is_top = headings[at].level <= top_level;
            if if self.statuses.is_empty() { is_top || stated } else { is_top && stated } {
                self.read_section(headings, at, section);
            }
        }
        // A subtitle may stand between the title and the fields.
        let under_subtitle: Vec<Passage> = body
            .passages
            .iter()
            .filter(|passage| {
                self.statuses.is_empty() && passage.heading == Some(header_end) && passage.role != Role::Heading
            })
            .take(8)
            .cloned()
            .collect();
        let opens_with_field = under_subtitle
            .first()
            .and_then(|first| label(first.whole()))
            .is_some_and(|(label, _)| vocabulary::is_header_section(&words::fold(label.text())));
        if opens_with_field
            && headings[header_end].text.split(' ').count() > 2
            && headings[header_end].topic.is_none()
            && body.blocks.first().is_some_and(|block| block.span().start > headings[header_end].span().start)
        {
            self.read_header(&under_subtitle);
        }
        self.find_successor(&opening_prose);
    }

    /// A section such as `## Status`, `## Date: 2024-05-01` or `## Metadata`.
    fn read_section(&mut self, headings: &[Heading], at: usize, section: &[Passage]) {
        let Some((heading, content)) = section.split_first().filter(|(first, _)| first.role == Role::Heading) else {
            return;
        };
        let key = headings[at].label.clone();
        let inline =
            vocabulary::inline_value(heading.whole().text()).map(|(_, start)| heading.whole().skip(start).trim());
        // In "Status (as of May)" the value is below.
        let inline =
            inline.filter(|value| !value.is_empty() && (heading.text.contains(':') || opening_state(*value).is_some()));
        let opens_with_fields = content.first().is_some_and(|first| match first.role {
            Role::Cell { .. } => true,
            _ => {
                label(first.whole().first_line()).is_some_and(|(label, _)| is_status_label(&words::fold(label.text())))
            }
        });
        if inline.is_some() || !opens_with_fields {
            let values: Vec<Phrase> = inline
                .into_iter()
                .chain(content.iter().map(Passage::whole))
                .filter(|value| !value.is_empty())
                .collect();
            let end = section.last().map_or(0, |last| last.span.end);
            self.add(&key, heading.whole(), &values, Carrier::Section, headings[at].span().start..end);
        }
        self.read_header(content);
    }

    fn read_header(&mut self, passages: &[Passage]) {
        let mut rest = passages;
        while let Some((passage, following)) = rest.split_first() {
            rest = following;
            match passage.role {
                Role::Heading => {}
                Role::Cell { .. } => {
                    let in_table = |cell: &&Passage| matches!(cell.role, Role::Cell { column, is_header, .. } if column > 0 || !is_header);
                    let start = passages.len() - following.len() - 1;
                    let cells = following.iter().take_while(in_table).count();
                    self.read_table(&passages[start..=start + cells]);
                    rest = &following[cells..];
                }
                _ => self.read_lines(passage, following),
            }
        }
    }

    /// Rows of label and value, or one row of values under a row of labels.
    fn read_table(&mut self, cells: &[Passage]) {
        let rows: Vec<&[Passage]> =
            cells.chunk_by(|_, next| !matches!(next.role, Role::Cell { column: 0, .. })).collect();
        let key = |cell: &Passage| words::fold(&cell.text);
        let labels_across = rows[0].iter().filter(|cell| vocabulary::is_label(&key(cell))).count() >= 2
            && rows[0].get(1).is_some_and(|cell| opening_state(cell.whole()).is_none());
        let heads_a_state = |labels: &[Passage], values: &[Passage]| {
            labels
                .iter()
                .zip(values)
                .any(|(label, value)| is_status_label(&key(label)) && opening_state(value.whole()).is_some())
        };
        let pairs: Vec<(&Passage, &Passage)> = match rows[..] {
            [labels, values] if labels_across || heads_a_state(labels, values) => labels.iter().zip(values).collect(),
            // A history, which ends at its last row.
            [labels, .., last]
                if labels_across
                    && labels.len() <= 3
                    && heads_a_state(labels, last)
                    && labels.iter().any(|cell| key(cell) == "date") =>
            {
                labels.iter().zip(last).collect()
            }
            _ => rows
                .iter()
                .skip(usize::from(labels_across))
                .flat_map(|row| row.chunks_exact(2).take(1 + usize::from(row.len() == 4)))
                .map(|pair| (&pair[0], &pair[1]))
                .collect(),
        };
        for (label, value) in pairs {
            let is_column_title = matches!(label.role, Role::Cell { is_header: true, .. })
                && matches!(value.role, Role::Cell { is_header: true, .. });
            let is_value =
                || opening_state(value.whole()).is_some() || value.text.contains(|c: char| c.is_ascii_digit());
            if !is_column_title || is_value() {
                self.add(
                    &key(label),
                    label.whole(),
                    &[value.whole()],
                    Carrier::Table,
                    label.span.start..value.span.end,
                );
            }
        }
    }

    /// The `Label: value` fields of a paragraph or list item.
    fn read_lines(&mut self, passage: &Passage, following: &[Passage]) {
        let starts = passage.whole().lines().flat_map(field_starts).take(MAX_HEADER_PASSAGES);
        let found: Vec<(Phrase, Phrase)> = starts.filter_map(label).collect();
        for (at, (label, value)) in found.iter().enumerate() {
            let next = found.get(at + 1).map(|(next, _)| next.start);
            let value = Phrase { end: next.unwrap_or(passage.text.len()).max(value.start), ..*value };
            let value = value
                .take(value.text().trim_end_matches(|c: char| c.is_whitespace() || "|·•\\".contains(c)).len())
                .trim();
            let key = words::fold(label.text());
            let mut values = vec![value];
            if next.is_none() {
                values.extend(continuation(passage, following, &key, value.is_empty()));
            }
            let carrier = match passage.role {
                Role::Item { .. } => Carrier::Bullet,
                _ if label.run().is_some_and(|run| run.strong) => Carrier::Bold,
                _ => Carrier::Plain,
            };
            let end = values.last().map_or(0, |last| last.span().end).max(label.span().end);
            self.add(&key, *label, &values, carrier, label.span().start..end);
        }
    }

    fn add(&mut self, key: &str, label: Phrase, values: &[Phrase], carrier: Carrier, extent: Span) {
        self.interpret(key, values, carrier, extent);
        let first = values.iter().find(|value| !value.is_empty()).or(values.first()).map(|value| value.first_line());
        let text = first.map_or(String::new(), |line| line.text().to_owned());
        let span = first.map_or(label.span().end..label.span().end, |line| line.span());
        self.fields.push(Field { key: key.into(), label_span: label.span(), text, span, carrier });
    }

    fn interpret(&mut self, key: &str, values: &[Phrase], carrier: Carrier, extent: Span) {
        if let Some(verb) = Verb::of_key(key) {
            self.add_relations(
                values.iter().flat_map(|value| relation::read(verb, *value, Some(carrier), &extent)).collect(),
            );
        } else if is_status_label(key) {
            self.read_status(values, STATUS_LABELS.contains(&key), carrier, extent);
        }
    }

    /// A status section is read both as a status and as fields, so a relation can be found twice.
    fn add_relations(&mut self, found: Vec<Relation>) {
        let known: foldhash::HashSet<(Verb, usize)> =
            self.relations.iter().map(|known| (known.verb, known.span.start)).collect();
        self.relations
            .extend(found.into_iter().filter(|relation| !known.contains(&(relation.verb, relation.span.start))));
    }
}

fn is_status_label(key: &str) -> bool {
    STATUS_LABELS.contains(&key) || OTHER_STATUS_LABELS.contains(&key)
}

/// A frontmatter scalar as a passage, read as Markdown where it holds a link.
fn scalar_passage(text: &str, value: &str, span: Option<&Span>, fallback: &Span, links: &mut Vec<Link>) -> Passage {
    let mut inline =
        span.filter(|_| value.contains("](")).map(|span| markdown::parse(text, span.clone())).unwrap_or_default();
    let Some(mut passage) = inline.passages.pop() else {
        return Passage::verbatim(value, span.unwrap_or(fallback).clone());
    };
    for run in &mut passage.runs {
        run.link = run.link.map(|link| link + links.len());
    }
    links.append(&mut inline.links);
    passage
}
