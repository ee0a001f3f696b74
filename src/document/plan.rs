//! Reads the short decisions in a planning document.

use super::Document;
use super::id::Written;
use super::vocabulary::{self, Label, Topic};
use crate::base::{Span, span, words};
use crate::markup::BlockKind;
use crate::markup::passage::{Passage, Phrase, Role};

/// The parts that every decision has.
pub const PARTS: [&str; 3] = ["Context", "Decision", "Rationale"];
/// The parts that may follow [`PARTS`].
const FURTHER_PARTS: [Topic; 2] = [Topic::Options, Topic::Consequences];
pub const GENERATED: &str = "Generated:";

/// An `ADR: Title` or `ADR-001: Title` heading and what stands under it.
#[derive(Debug)]
pub struct ShortDecision {
    pub title: String,
    pub heading: Span,
    /// The heading and all that stands under it, subsections included.
    pub block: Span,
    /// The text of each of [`PARTS`] and then of [`FURTHER_PARTS`], where it has any.
    pub parts: [Option<Span>; 5],
    /// Where its last part ends.
    pub end: usize,
    pub is_generated: bool,
}

/// A line that opens with a label and a colon. It ends the text of the label above it.
struct PartLabel {
    kind: PartKind,
    line_start: usize,
    /// From the colon to as far as its text may run.
    reach: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PartKind {
    /// By its position in [`PARTS`].
    Part(usize),
    Generated,
    /// A status or the like.
    OtherField,
}

/// `plan` must have been read with all its passages.
pub fn decisions(plan: &Document) -> Vec<ShortDecision> {
    let sections = plan.body.passages.chunk_by(|a, b| a.heading == b.heading);
    let mut decisions: Vec<ShortDecision> = sections.filter_map(|section| decision_in(plan, section)).collect();
    for at in 1..decisions.len() {
        decisions[at - 1].block.end = decisions[at - 1].block.end.min(decisions[at].block.start);
    }
    decisions
}

fn decision_in(plan: &Document, section: &[Passage]) -> Option<ShortDecision> {
    let at = section.first()?.heading?;
    let heading = &plan.headings[at];
    let id = Written::read(&heading.text).filter(Written::has_record_prefix);
    let rest = id.as_ref().map_or(heading.text.strip_prefix("ADR"), |id| Some(&heading.text[id.end..]))?.trim_start();
    let title = rest.strip_prefix(|c| c == ':' || id.is_some() && "—–-.".contains(c))?.trim();
    let section_end = plan.headings.get(at + 1).map_or(plan.text.len(), |next| next.span().start);
    let labels = labels_in(plan, section, section_end);
    let mut decision = ShortDecision {
        title: title.to_owned(),
        heading: heading.span(),
        block: heading.span().start..plan.section_span(at).end,
        parts: Default::default(),
        end: heading.span().end,
        is_generated: false,
    };
    for (at, label) in labels.iter().enumerate() {
        let next = labels.get(at + 1).map_or(usize::MAX, |next| next.line_start);
        let text = span::trim(&plan.text, label.reach.start..next.clamp(label.reach.start, label.reach.end));
        match label.kind {
            PartKind::Generated => decision.is_generated = true,
            PartKind::OtherField => decision.end = decision.end.max(text.end),
            PartKind::Part(_) if text.is_empty() => {}
            PartKind::Part(part) => {
                decision.end = decision.end.max(text.end);
                decision.parts[part] = Some(text);
            }
        }
    }
    // With a number and no parts, the heading is about a record that exists.
    (id.is_none() || decision.parts.iter().any(Option::is_some)).then_some(decision)
}

fn labels_in(plan: &Document, section: &[Passage], section_end: usize) -> Vec<PartLabel> {
    let mut labels = Vec::new();
    let mut has_part = [false; 5];
    for passage in section.iter().filter(|passage| passage.role != Role::Heading && passage.list_depth() <= 1) {
        for line in passage.whole().lines() {
            let Some(colon) = line.text().find(':') else { continue };
            let label = line.take(colon + 1);
            let Some(kind) = kind_of(label, has_part) else { continue };
            if let PartKind::Part(part) = kind {
                has_part[part] = true;
            }
            let start = end_with_marks(label);
            let is_paragraph = passage.role == Role::Paragraph && passage.list_depth() == 0 && label.is_bold();
            let end = prose_end(plan, passage.span.end, section_end, is_paragraph).max(start);
            labels.push(PartLabel { kind, line_start: plan.text.line_at(line.span().start).start, reach: start..end });
        }
    }
    labels
}

/// `label` ends in its colon.
fn kind_of(label: Phrase, has_part: [bool; 5]) -> Option<PartKind> {
    if label.run()?.code {
        return None;
    }
    let passage = label.passage;
    if passage.quoted && label.text() == GENERATED {
        return Some(PartKind::Generated);
    }
    let name = label.text().trim_end_matches(':').trim();
    if let Some(part) = PARTS.iter().position(|part| part.eq_ignore_ascii_case(name)) {
        // A label that comes again continues the part above it.
        return (!has_part[part]).then_some(PartKind::Part(part));
    }
    let opens_item = passage.list_depth() == 1 && label.start == passage.whole().start;
    let key = words::fold(name);
    let follows_parts = opens_item && !has_part[..PARTS.len()].contains(&false);
    let stands_out = follows_parts || passage.list_depth() == 0 && label.is_bold();
    let is_status_or_date = Label::Status.matches(&key) || Label::Date.matches(&key);
    let stands_out = stands_out || is_status_or_date && passage.list_depth() == 0;
    match FURTHER_PARTS.iter().position(|topic| Topic::of(&key) == Some(*topic)).map(|at| PARTS.len() + at) {
        Some(part) => ((opens_item || stands_out) && !has_part[part]).then_some(PartKind::Part(part)),
        None => (stands_out && vocabulary::is_label(&key)).then_some(PartKind::OtherField),
    }
}

/// Where a label ends in the file: after the emphasis that closes with it, if any does.
fn end_with_marks(label: Phrase) -> usize {
    let end = label.span().end;
    let Some((run, _)) = label.runs().last() else { return end };
    let after = Phrase { start: label.end, end: label.passage.text.len(), ..label };
    let marks_go_on = after.run().is_some_and(|next| next.outer == run.outer);
    if marks_go_on || run.outer == run.source { end } else { run.outer.end }
}

/// A part takes the list items and code that follow it. Only one that is a paragraph itself takes the next paragraphs.
fn prose_end(plan: &Document, from: usize, limit: usize, is_paragraph: bool) -> usize {
    let mut end = from;
    for block in plan.body.blocks_from(from) {
        if block.span().end > limit || !is_paragraph && block.kind == BlockKind::Paragraph && block.depth == 0 {
            break;
        }
        end = block.span().end;
    }
    end
}
