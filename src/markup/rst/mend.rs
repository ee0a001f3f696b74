//! Keeps a document valid through edits that know nothing of its layout.

use super::drawing::Drawing;
use super::lines::{self, width};
use super::{RestructuredText, adornment, drawing};
use crate::base::{Span, Splice, Text, splice};
use crate::markup::{BlockKind, Body, Read};

/// `splices`, and the further ones that keep emphasis, underlines and tables valid after them.
pub fn complete(text: &Text, mut splices: Vec<Splice>) -> Vec<Splice> {
    // Most repairs of an index add a row that fits, and there may be thousands of those.
    if splices
        .iter()
        .all(|splice| splice.span.is_empty() && splice.text.contains('\n') && !drawing::overflows(&splice.text))
    {
        return splices;
    }
    let body = RestructuredText.parse(text, text.start()..text.len());
    splices.extend(unnest(text, &body, &splices));
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    let mut more = Vec::new();
    for heading in &body.headlines {
        more.extend(lengthen_adornment(text, &heading.span, &splices));
    }
    for table in body.blocks.iter().filter(|block| block.kind == BlockKind::Table).map(|block| block.span()) {
        // A new last row goes in after the ending of the table's last line.
        let edits = starting_in(&splices, &text.whole_lines(&table));
        if !edits.is_empty()
            && let Some(drawing) = Drawing::at(text, table)
        {
            more.extend(drawing.realign(&mut splices[edits]));
        }
    }
    splices.extend(more);
    splices
}

/// The positions of the sorted splices that start in `span` or at its end.
pub fn starting_in(splices: &[Splice], span: &Span) -> Span {
    let first = splices.partition_point(|splice| splice.span.start < span.start);
    first..splices.partition_point(|splice| splice.span.start <= span.end)
}

/// What the sorted splices make of `span`. `None` where one of them reaches out of it, or adds a line.
pub fn edited(text: &str, span: &Span, splices: &[Splice]) -> Option<String> {
    let mut own = Vec::new();
    for splice in &splices[starting_in(splices, span)] {
        if splice.span.end > span.end || splice.text.contains('\n') {
            return None;
        }
        own.push(Splice { span: splice.span.start - span.start..splice.span.end - span.start, ..splice.clone() });
    }
    Some(splice::apply(&text[span.clone()], own))
}

/// Markup does not nest, so emphasis gives way to a link that is put inside it.
fn unnest(text: &str, body: &Body, splices: &[Splice]) -> Vec<Splice> {
    let passages = body.passages.iter().chain(body.fields.iter().map(|field| &field.value));
    let runs = passages.flat_map(|passage| &passage.runs).filter(|run| run.link.is_none() && run.outer != run.source);
    let mut marked: Vec<&Span> = runs.map(|run| &run.outer).collect();
    marked.sort_by_key(|span| span.start);
    let mut removals = Vec::new();
    for splice in splices.iter().filter(|splice| splice.text.contains('`')) {
        let opened = &marked[..marked.partition_point(|span| span.start < splice.span.start)];
        let Some(outer) = opened.last().filter(|outer| splice.span.end < outer.end) else { continue };
        if let Some(mark) = ["**", "*", "``", "`"].into_iter().find(|mark| text[outer.start..].starts_with(mark)) {
            removals.push(Splice::new(outer.start..outer.start + mark.len(), ""));
            removals.push(Splice::new(outer.end - mark.len()..outer.end, ""));
        }
    }
    removals
}

fn lengthen_adornment(text: &str, heading: &Span, splices: &[Splice]) -> Vec<Splice> {
    let lines = lines::split(text, heading.clone());
    let Some(title) = adornment::title(&lines) else { return Vec::new() };
    let Some(words) = edited(text, &title.words.span(), splices).filter(|words| words != title.words.text) else {
        return Vec::new();
    };
    let mut additions = Vec::new();
    for rule in lines.iter().filter(|line| line.start != title.words.start) {
        let missing = (title.words.indent + width(&words)).saturating_sub(rule.text.len());
        // Not at either end, where a field or a section may be added too.
        additions.push(Splice::insert(rule.start + 1, title.style.mark.to_string().repeat(missing)));
    }
    additions
}
