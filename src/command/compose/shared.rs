//! Gives a new record the lines that all its neighbours have, such as an include or a notice under the title.

use super::Composer;
use crate::base::{Span, SpanSet, Splice, span, splice, text};
use crate::document::{Document, Heading};
use crate::markup::BlockKind;

impl Composer<'_> {
    pub(super) fn with_shared_lines(&self, text: String) -> String {
        let Some(model) = self.models().next().filter(|_| self.log.policy.learns) else { return text };
        let new = self.parse(&text);
        let mut splices = Vec::new();
        for span in loose_parts(model) {
            let source = model.text[span.clone()].replace('\r', "");
            if !text.contains(&source) && self.newest.all_have(|other| other.text.replace('\r', "").contains(&source)) {
                splices.extend(place(model, &span, &source, &new));
            }
        }
        splice::apply(&text, splices)
    }
}

/// Each run of lines that is no heading and no field. In a section, prose is the record's own, so only markup counts.
fn loose_parts(model: &Document) -> Vec<Span> {
    let (source, blocks) = (&model.text, &model.body.blocks);
    let fields = model.fields.iter().map(|field| field.label_span.start..field.span.end.max(field.label_span.end));
    let statuses = model.statuses.iter().map(|status| status.span.clone());
    let taken: SpanSet = model.headings.iter().map(Heading::span).chain(fields).chain(statuses).collect();
    let mut parts: Vec<Span> = Vec::new();
    let mut is_open = false;
    for (start, line) in text::lines_from(source, model.body_start()) {
        let line = start..start + line.trim_end().len();
        let is_loose = !line.is_empty() && !taken.overlaps(&line);
        match parts.last_mut() {
            Some(part) if is_open && is_loose => part.end = line.end,
            _ => parts.extend(is_loose.then_some(line)),
        }
        is_open = is_loose;
    }
    let header_end = model.sections().next().map_or(source.len(), |(_, heading)| heading.span().start);
    let enclosures = model.syntax().enclosures(source, &model.body);
    parts.retain(|part| {
        let is_cut = |whole: &Span| {
            span::overlap(whole, part) && (whole.start < part.start || source[..whole.end].trim_end().len() > part.end)
        };
        let mut inside = blocks.iter().filter(|block| span::overlap(&block.span(), part));
        source[part.clone()].contains(char::is_alphabetic)
            && !enclosures.iter().chain(&model.body.comments).any(is_cut)
            && inside.all(|block| !is_cut(&block.span()) && (part.end <= header_end || block.kind == BlockKind::Html))
    });
    parts
}

/// Puts `source` where `model` has it: above or under the same heading.
fn place(model: &Document, span: &Span, source: &str, new: &Document) -> Option<Splice> {
    let counterpart = |at: usize| match &model.title {
        Some(title) if title.heading == Some(at) => new.title.as_ref()?.heading,
        _ => new.sections().find(|(_, heading)| heading.key == model.headings[at].key).map(|(at, _)| at),
    };
    let below = model.headings.partition_point(|heading| heading.span().start < span.start);
    let gap_at =
        |end: usize, start: usize| if model.text[end..start].matches('\n').count() > 1 { "\n\n" } else { "\n" };
    if below < model.headings.len() && (below == 0 || model.heading_start(below) <= span.start) {
        let gap = gap_at(span.end, model.text.len() - model.text[span.end..].trim_start().len());
        return Some(Splice::insert(new.headings[counterpart(below)?].span().start, [source, gap].concat()));
    }
    let gap = gap_at(model.text[..span.start].trim_end().len(), span.start);
    let end = match counterpart(below.checked_sub(1)?) {
        // A line that touches the title stays with it, as those of AsciiDoc's header must.
        Some(0) if gap == "\n" && new.title.as_ref().is_some_and(|title| title.heading == Some(0)) => {
            new.body.under_title(new.headline().end)
        }
        _ if below == model.headings.len() => new.text.len(),
        Some(at) if at + 1 < new.headings.len() => new.heading_start(at + 1),
        Some(_) => new.text.len(),
        None => return None,
    };
    let gap = if below == 1 { gap } else { "\n\n" };
    Some(Splice::insert(new.text[..end].trim_end().len(), [gap, source].concat()))
}
