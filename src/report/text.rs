//! Findings and errors in the style of rustc.

use std::borrow::Cow;
use std::collections::BTreeMap;

use annotate_snippets::{AnnotationKind, Element, Group, Level as Severity, Origin, Patch, Renderer, Snippet};

use super::{Appearance, tally};
use crate::base::phrasing::{count, excerpt, printable};
use crate::base::text::Position;
use crate::base::{Error, Level, Place, Splice};
use crate::check::{ChangeKind, RecordChange};
use crate::edit::{FileEdit, Fix};
use crate::finding::Finding;

/// More errors of one rule than this tell a reader nothing new.
const MAX_ERRORS_PER_RULE: usize = 20;
/// More warnings of one rule than this are a flood, of which only a few examples are shown.
const MAX_WARNINGS_PER_RULE: usize = 5;
const EXAMPLES_OF_A_FLOOD: usize = 3;
const MAX_LISTED: usize = 10;
const WIDTH: usize = 140;
const MAX_SUGGESTION_BYTES: usize = 600;

/// Errors come last, where the eye is when the output stops.
pub fn findings<'a>(findings: impl Iterator<Item = &'a Finding>, appearance: Appearance) -> String {
    let (errors, warnings): (Vec<&Finding>, Vec<&Finding>) = findings.partition(|it| it.level == Level::Error);
    of_level(&warnings, Level::Warning, appearance) + &of_level(&errors, Level::Error, appearance)
}

/// A line for each finding, with none left out.
pub fn short_findings<'a>(findings: impl Iterator<Item = &'a Finding>) -> String {
    let mut findings: Vec<&Finding> = findings.collect();
    findings.sort_by_key(|finding| finding.level == Level::Error);
    findings.into_iter().map(short).collect()
}

fn of_level(findings: &[&Finding], level: Level, appearance: Appearance) -> String {
    let most_shown = |total: usize| match level {
        Level::Error if !appearance.verbose => MAX_ERRORS_PER_RULE,
        Level::Warning if !appearance.verbose && total > MAX_WARNINGS_PER_RULE => EXAMPLES_OF_A_FLOOD,
        _ => total,
    };
    let totals = tally(findings.iter().map(|finding| finding.full_name()));
    let mut shown: BTreeMap<Cow<str>, usize> = BTreeMap::new();
    let mut out = String::new();
    for finding in findings {
        let shown = shown.entry(finding.full_name()).or_default();
        if *shown < most_shown(totals[&finding.full_name()]) {
            *shown += 1;
            out += &(render(&groups(finding), appearance) + "\n\n");
        }
    }
    for (rule, total) in totals.into_iter().filter(|(_, total)| *total > most_shown(*total)) {
        let hidden = count(total - most_shown(total), &format!("more `{rule}` {}", level.name()));
        out += &format!("… and {hidden}; `--verbose` or `--format short` shows them all.\n\n");
    }
    out
}

/// What the change did to the decisions, a line for each fact.
pub fn changes(changes: &[RecordChange], appearance: Appearance) -> String {
    let line = |change: &RecordChange| {
        let title = change.title.as_deref().map(|title| format!(" ({})", excerpt(title))).unwrap_or_default();
        printable(&format!("{}{title}: {}", change.label(), what_happened(change))) + "\n"
    };
    list("Changes to the decisions", changes, line, appearance)
}

/// The findings that a change hides by its own settings, a line for each.
pub fn hidden<'a>(findings: impl Iterator<Item = &'a Finding>, appearance: Appearance) -> String {
    list("Waived by this change's own settings", &Vec::from_iter(findings), |finding| short(finding), appearance)
}

/// A heading with the first of `items` under it, or nothing if there are none.
fn list<T>(heading: &str, items: &[T], line: impl Fn(&T) -> String, appearance: Appearance) -> String {
    if items.is_empty() {
        return String::new();
    }
    let shown = if appearance.verbose { items.len() } else { items.len().min(MAX_LISTED) };
    let mut out = format!("{heading}:\n");
    out.extend(items[..shown].iter().map(|item| format!("  {}", line(item))));
    if shown < items.len() {
        out += &format!("  … and {} more; `--verbose` shows them all.\n", items.len() - shown);
    }
    out
}

fn what_happened(change: &RecordChange) -> String {
    let (from, to) = (change.from.as_deref(), change.to.as_deref());
    match change.kind {
        ChangeKind::Added => format!("added, {}", super::state_in_words(to)),
        ChangeKind::State => format!("now {}, was {}", super::state_in_words(to), super::state_in_words(from)),
        ChangeKind::Removed => format!("removed, was {}", super::state_in_words(from)),
        ChangeKind::Reworded => "reworded".to_owned(),
        ChangeKind::Amended => "amended".to_owned(),
        ChangeKind::Renumbered => format!("renumbered from {}", from.unwrap_or("")),
        ChangeKind::Moved => format!("moved to {}", change.file),
    }
}

pub(super) fn short(finding: &Finding) -> String {
    let (path, Position { line, column }) = (&finding.place.path, finding.place.start());
    let (level, rule) = (finding.level.name(), finding.full_name());
    printable(&format!("{path}:{line}:{column}: {level}[{rule}]: {}", super::labelled(finding))) + "\n"
}

/// What a team's checks still ask of a record that a command has started.
pub fn left_to_fill_in(findings: &[Finding]) -> String {
    let mut out = if findings.is_empty() { "" } else { "Left to fill in before you commit:\n" }.to_owned();
    for finding in findings {
        let (path, line) = (&finding.place.path, finding.place.start().line);
        out += &printable(&format!("  {path}:{line}: {} [{}]", finding.message, finding.full_name()));
        out += &format!("\n    {}\n", printable(finding.help.trim()));
    }
    out
}

pub fn error(error: &Error, appearance: Appearance) -> String {
    let mut lines = error.message.lines();
    let title = Severity::ERROR.primary_title(printable(lines.next().unwrap_or("")));
    let list: Vec<String> = lines.map(printable).collect();
    let group = Group::with_title(title)
        .elements(error.place.iter().map(|place| quote(place, AnnotationKind::Primary, "")))
        .elements((!list.is_empty()).then(|| Severity::NOTE.message(list.join("\n"))))
        .elements(error.help.iter().map(|help| Severity::HELP.message(lines_of(help))));
    render(&[group], appearance) + "\n"
}

fn render(groups: &[Group], appearance: Appearance) -> String {
    if appearance.colour { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH).render(groups)
}

fn lines_of(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn groups(finding: &Finding) -> Vec<Group<'_>> {
    let level = if finding.level == Level::Error { Severity::ERROR } else { Severity::WARNING };
    let old = if finding.is_old { "it was there before this change" } else { "" };
    let remarks = [(Severity::NOTE, old), (Severity::NOTE, &finding.note), (Severity::HELP, &finding.help)];
    let remarks = remarks.into_iter().filter(|(_, text)| !text.is_empty());
    let title = level.primary_title(printable(&finding.message));
    let main = if finding.full_name().is_empty() { title } else { title.id(finding.full_name()) }
        .element(quote(&finding.place, AnnotationKind::Primary, &finding.label))
        .elements(finding.related.iter().map(|(place, label)| quote(place, AnnotationKind::Context, label)))
        .elements(remarks.map(|(level, text)| level.message(lines_of(text))));
    std::iter::once(main).chain(finding.fix.iter().map(suggestion)).collect()
}

/// The first line of a place. Only that line is handed over, so a large file costs nothing.
fn quote<'a>(place: &'a Place, kind: AnnotationKind, label: &str) -> Element<'a> {
    let (line, start) = (place.text.line_at(place.span.start), place.start());
    if line.is_empty() {
        return Origin::path(printable(&place.path)).line(start.line).char_column(start.column).into();
    }
    let span = place.span.start.min(line.end) - line.start..place.span.end.min(line.end) - line.start;
    let annotation = kind.span(span).label((!label.is_empty()).then(|| printable(label)));
    let snippet = Snippet::source(same_width(&place.text[line])).path(printable(&place.path));
    snippet.line_start(start.line).annotation(annotation).into()
}

/// Replaces the control characters that the renderer lets through, with as many bytes so that spans hold.
fn same_width(line: &str) -> String {
    let replace = |c: char| match c {
        '\u{80}'..='\u{9f}' => '¤',
        '\u{2028}' | '\u{2029}' => '\u{fffd}',
        other => other,
    };
    line.chars().map(replace).collect()
}

fn suggestion(fix: &Fix) -> Group<'_> {
    let title = Severity::HELP.primary_title(printable(&format!("`--fix` would {}", fix.title)));
    let Some(FileEdit { file, splices }) = fix.edits().first() else { return Group::with_title(title) };
    let snippet = |splice: &Splice| {
        let lines = file.text.whole_lines(&splice.span);
        let source =
            file.text.get(lines.clone()).filter(|source| source.len() + splice.text.len() <= MAX_SUGGESTION_BYTES)?;
        // The renderer shows a CR as a symbol, so spans are counted without them.
        let offset = |at: usize| Some(file.text.get(lines.start..at)?.replace('\r', "").len());
        let span = offset(splice.span.start)?..offset(splice.span.end)?;
        let added: Vec<String> = splice.text.split('\n').map(|line| printable(line.trim_end_matches('\r'))).collect();
        let snippet = Snippet::source(same_width(&source.replace('\r', ""))).path(printable(&file.path));
        Some(snippet.line_start(file.text.position(lines.start).line).patch(Patch::new(span, added.join("\n"))))
    };
    Group::with_title(title).elements(splices.iter().take(3).filter_map(snippet))
}
