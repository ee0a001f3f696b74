//! Findings as JSON.

use serde::Serialize;

use super::{Report, Summary};
use crate::base::{Level, splice};
use crate::check::RecordChange;
use crate::edit::{FileEdit, Fix};
use crate::finding::Finding;

#[derive(Serialize)]
struct Output<'a> {
    version: u32,
    findings: Vec<Item<'a>>,
    waived: Vec<Item<'a>>,
    changes: &'a [RecordChange],
    summary: &'a Summary,
}

#[derive(Serialize)]
pub(super) struct Item<'a> {
    rule: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<&'a str>,
    level: Level,
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    message: String,
    help: &'a str,
    note: &'a str,
    fixable: bool,
    edits: Vec<Edit<'a>>,
    existing: bool,
    related: Vec<Related<'a>>,
}

#[derive(Serialize)]
struct Related<'a> {
    path: &'a str,
    line: usize,
    message: &'a str,
}

/// Text that replaces a range of a file's bytes.
#[derive(Serialize)]
struct Edit<'a> {
    path: &'a str,
    start: usize,
    end: usize,
    text: String,
}

/// In order and never touching, so that a program can apply them from the last. A repair that moves a file has none.
fn edits(FileEdit { file, splices }: &FileEdit) -> Vec<Edit<'_>> {
    let mut edits: Vec<Edit> = Vec::new();
    for splice in splice::in_order(splices.clone()) {
        match edits.last_mut() {
            Some(last) if splice.span.start < last.end => {}
            Some(last) if splice.span.start == last.end => {
                last.end = splice.span.end;
                last.text.push_str(&splice.text);
            }
            _ => {
                edits.push(Edit { path: &file.path, start: splice.span.start, end: splice.span.end, text: splice.text })
            }
        }
    }
    edits
}

pub fn render(report: &Report) -> String {
    super::to_json(&Output {
        version: 1,
        findings: report.shown().map(item).collect(),
        waived: report.waived.iter().map(item).collect(),
        changes: &report.changes,
        summary: &report.summary,
    })
}

pub(super) fn item(finding: &Finding) -> Item<'_> {
    let (start, end) = (finding.place.start(), finding.place.end());
    Item {
        rule: finding.rule_name(),
        check: finding.check.as_deref(),
        level: finding.level,
        path: &finding.place.path,
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
        message: super::labelled(finding),
        help: &finding.help,
        note: &finding.note,
        fixable: finding.fix.is_some(),
        edits: finding.fix.iter().flat_map(Fix::edits).flat_map(edits).collect(),
        existing: finding.is_old,
        related: finding
            .related
            .iter()
            .map(|(place, message)| Related { path: &place.path, line: place.start().line, message })
            .collect(),
    }
}
