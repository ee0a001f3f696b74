//! Reads the short decisions in a planning document.

use super::Document;
use super::vocabulary::{self, Topic};
use crate::base::{Span, span, words};
use crate::markup::BlockKind;
use crate::markup::passage::{Passage, Role};

pub const PARTS: [&str; 3] = ["Context", "Decision", "Rationale"];
pub const GENERATED: &str = "Generated:";

/// A `### ADR: Title` heading and what stands under it.
#[derive(Debug)]
pub struct ShortDecision {
    pub title: String,
    pub heading: Span,
    /// The text of each of [`PARTS`], where it has any.
    pub parts: [Option<Span>; 3],
    /// Where its last part ends.
    pub end: usize,
    pub is_generated: bool,
}

/// `plan` must have been read with all its passages.
pub fn decisions(plan: &Document) -> Vec<ShortDecision> {
    let headings = &plan.headings;
    let sections = plan.body.passages.chunk_by(|a, b| a.heading == b.heading);
    let read = |passages: &[Passage]| {
        let at = passages[0].heading?;
        let title = headings[at].text.strip_prefix("ADR")?.trim_start().strip_prefix(':')?.trim().to_owned();
        let end = headings.get(at + 1).map_or(plan.text.len(), |next| next.span().start);
        let mut decision = ShortDecision {
            title,
            heading: headings[at].span(),
            parts: [None, None, None],
            end: headings[at].span().end,
            is_generated: false,
        };
        // Each label, where its line starts, and how far its text may run.
        let mut labels: Vec<(Option<usize>, usize, Span)> = Vec::new();
        for passage in passages.iter().filter(|passage| passage.role != Role::Heading && passage.list_depth() <= 1) {
            for line in passage.whole().lines().filter(|line| line.run().is_some_and(|run| !run.code)) {
                let label = line.text().split(':').next().filter(|label| label.len() < line.text().len()).unwrap_or("");
                let part = PARTS.iter().position(|part| part.eq_ignore_ascii_case(label.trim()));
                let is_generated = passage.quoted && line.text().starts_with(GENERATED);
                decision.is_generated |= is_generated;
                // A status or the alternatives, listed after the parts, are none of them.
                let key = words::fold(label);
                let is_other_field = passage.list_depth() == 1
                    && line.start == passage.whole().start
                    && labels.iter().filter(|(part, ..)| part.is_some()).count() == PARTS.len()
                    && (vocabulary::is_label(&key) || Topic::of(&key) == Some(Topic::Options));
                if is_other_field {
                    decision.end = prose_end(plan, passage.span.end, end);
                }
                // A label that comes again continues the part above it.
                if part.is_some_and(|part| labels.iter().all(|(seen, ..)| *seen != Some(part)))
                    || is_generated
                    || is_other_field
                {
                    let limit = prose_end(plan, passage.span.end, end);
                    let colon = line.take(label.len() + 1).span().end;
                    let start = colon + plan.text[colon..].chars().take_while(|c| "*_".contains(*c)).count();
                    labels.push((part, plan.text.line_at(line.span().start).start, start..limit.max(start)));
                }
            }
        }
        for (at, (part, _, span)) in labels.iter().enumerate() {
            let limit = labels.get(at + 1).map_or(span.end, |(_, next, _)| span.end.min(*next)).max(span.start);
            let span = span::trim(&plan.text, span.start..limit);
            if let Some(part) = part.filter(|part| !span.is_empty() && decision.parts[*part].is_none()) {
                decision.end = decision.end.max(span.end);
                decision.parts[part] = Some(span);
            }
        }
        Some(decision)
    };
    sections.filter_map(read).collect()
}

/// A part takes the list items and code that follow it, but not the next paragraph.
fn prose_end(plan: &Document, from: usize, limit: usize) -> usize {
    let following = plan.body.blocks[plan.body.blocks.partition_point(|block| block.span().start < from)..].iter();
    following
        .take_while(|block| block.span().end <= limit && (block.kind != BlockKind::Paragraph || block.depth > 0))
        .last()
        .map_or(from, |block| block.span().end)
}
