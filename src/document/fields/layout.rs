//! Tells the parts of a body that hold metadata from its content.

use super::label::{Labelled, is_plainly_a_state};
use super::{HeaderReader, MAX_HEADER_PASSAGES, is_status_label};
use crate::document::vocabulary::Label;
use crate::document::{Heading, Verb, vocabulary};
use crate::markup::passage::{Passage, Role};
use crate::markup::{Body, FieldForm, Read};

const MAX_PASSAGES_UNDER_SUBTITLE: usize = 8;

/// Where the header of a body ends. Headings are known by their positions.
struct HeaderLayout<'a> {
    headings: &'a [Heading],
    title: Option<usize>,
    /// The first heading after the title that is not about metadata. Past the last heading, if there is none.
    first_content: usize,
    /// The level of the main sections.
    top_level: u8,
}

/// What the passages under one heading are.
enum SectionKind<'a> {
    /// Under the title, or above it.
    Preamble,
    /// A section of the header, such as Status or Metadata.
    HeaderSection(&'a Heading),
    /// A Status section among the content, which may be about something else.
    LateStatus(&'a Heading),
    /// A Date or Superseded By section among the content.
    LateField(&'a Heading),
    FirstContent,
    Content,
}

impl<'a> HeaderLayout<'a> {
    fn new(headings: &'a [Heading], title: Option<usize>) -> HeaderLayout<'a> {
        let after_title = title.map_or(0, |title| title + 1);
        let first_content =
            (after_title..headings.len()).find(|&at| !headings[at].heads_metadata).unwrap_or(headings.len());
        let top_level = headings.get(first_content).map_or(u8::MAX, |heading| heading.level.max(2));
        HeaderLayout { headings, title, first_content, top_level }
    }

    fn part_under(&self, heading: Option<usize>) -> SectionKind<'a> {
        let at = match heading {
            Some(at) if self.title.is_none_or(|title| at > title) => at,
            _ => return SectionKind::Preamble,
        };
        let heading = &self.headings[at];
        if at < self.first_content {
            SectionKind::HeaderSection(heading)
        } else if heading.may_head_a_field && is_status_label(&heading.label) {
            SectionKind::LateStatus(heading)
        } else if at == self.first_content {
            SectionKind::FirstContent
        } else if heading.may_head_a_field && heading.level <= self.top_level && is_late_field(&heading.key) {
            SectionKind::LateField(heading)
        } else {
            SectionKind::Content
        }
    }

    /// The passages of the header, and the first one of the content.
    fn opening_prose<'b>(&self, body: &'b Body) -> Vec<&'b Passage> {
        let mut prose = Vec::new();
        for section in sections(body) {
            let passages = section.iter().filter(|passage| passage.role != Role::Heading);
            match self.part_under(section[0].heading) {
                SectionKind::Preamble | SectionKind::HeaderSection(_) => prose.extend(passages),
                SectionKind::FirstContent => prose.extend(passages.take(1)),
                _ => {}
            }
        }
        prose
    }

    /// The opening passages under the first content heading, if that is only a subtitle with the fields below it.
    fn under_subtitle<'b>(&self, body: &'b Body) -> Option<&'b [Passage]> {
        let heading = self.headings.get(self.first_content)?;
        let is_subtitle = heading.topic.is_none()
            && heading.text.split(' ').count() > 2
            && body.blocks.first()?.span().start > heading.span().start;
        if !is_subtitle {
            return None;
        }
        let section = sections(body).find(|section| section[0].heading == Some(self.first_content))?;
        let content = &section[1..section.len().min(1 + MAX_PASSAGES_UNDER_SUBTITLE)];
        let first = Labelled::read(content.first()?.whole())?;
        vocabulary::is_header_section(&first.key()).then_some(content)
    }
}

fn is_late_field(key: &str) -> bool {
    Label::Date.matches(key) || Verb::of_key(key) == Some(Verb::SupersededBy)
}

/// The passages above the first heading, and then each heading with those under it. None is empty.
fn sections(body: &Body) -> impl Iterator<Item = &[Passage]> {
    let sections = body.passages.chunk_by(|a, b| a.heading == b.heading);
    sections.map(|section| &section[..section.len().min(MAX_HEADER_PASSAGES)])
}

impl HeaderReader {
    /// `title` is the position of the title among the `headings`.
    pub fn read_body(
        &mut self,
        reader: &dyn Read,
        text: &str,
        body: &mut Body,
        headings: &[Heading],
        title: Option<usize>,
    ) {
        let layout = HeaderLayout::new(headings, title);
        let is_content = |at| matches!(layout.part_under(at), SectionKind::FirstContent | SectionKind::Content);
        body.unmask(reader, text, MAX_HEADER_PASSAGES, |at| !is_content(at));
        self.read_sections(body, &layout);
        if self.statuses.is_empty() || self.lacks_successor() {
            body.unmask(reader, text, 1 + MAX_PASSAGES_UNDER_SUBTITLE, |at| at == Some(layout.first_content));
            if let Some(passages) = layout.under_subtitle(body).filter(|_| self.statuses.is_empty()) {
                self.read_header(passages);
            }
            self.infer_supersession(&layout.opening_prose(body));
        }
    }

    fn read_sections(&mut self, body: &Body, layout: &HeaderLayout) {
        let headings = layout.headings;
        let mut late_statuses: Vec<(&Heading, &[Passage])> = Vec::new();
        let header_end = headings.get(layout.first_content).map_or(usize::MAX, |heading| heading.span().start);
        for field in body.fields.iter().filter(|field| field.label_span.start < header_end) {
            self.read_native(field);
        }
        for attribute in &body.attributes {
            let above = headings.partition_point(|heading| heading.span().start < attribute.label_span.start);
            match layout.part_under(above.checked_sub(1)) {
                SectionKind::Preamble => self.read_attribute(attribute, FieldForm::Plain),
                SectionKind::HeaderSection(heading) | SectionKind::LateStatus(heading)
                    if is_status_label(&heading.label) && heading.level <= layout.top_level =>
                {
                    self.read_attribute(attribute, FieldForm::Section);
                }
                _ => {}
            }
        }
        for section in sections(body) {
            match layout.part_under(section[0].heading) {
                SectionKind::Preamble => self.read_header(section),
                SectionKind::HeaderSection(heading) | SectionKind::LateField(heading) => {
                    self.read_section(heading, section);
                }
                SectionKind::LateStatus(heading) => late_statuses.push((heading, section)),
                SectionKind::FirstContent | SectionKind::Content => {}
            }
        }
        if let Some((heading, section)) = late_statuses.into_iter().min_by_key(|(heading, _)| heading.level)
            && self.trusts_late_status(layout, heading, section)
        {
            self.read_section(heading, section);
        }
    }

    /// A late Status section may be an option's or a rollout's. To stand beside another status, it needs both signs.
    fn trusts_late_status(&self, layout: &HeaderLayout, heading: &Heading, section: &[Passage]) -> bool {
        let is_main_section = heading.level <= layout.top_level;
        let gives_state = section.get(1).is_some_and(|first| is_plainly_a_state(first.whole().first_line()));
        if self.statuses.is_empty() { is_main_section || gives_state } else { is_main_section && gives_state }
    }
}
