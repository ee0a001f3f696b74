//! Findings as JSON, or else why the command could not run.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Report, Summary};
use crate::base::{Error, Level, Splice, splice};
use crate::check::RecordChange;
use crate::edit::{FileEdit, Fix};
use crate::finding::Finding;

#[derive(Serialize)]
struct ReportJson<'a> {
    version: u32,
    findings: Vec<FindingJson<'a>>,
    waived: Vec<FindingJson<'a>>,
    changes: &'a [RecordChange],
    summary: &'a Summary,
}

#[derive(Serialize)]
pub(super) struct FindingJson<'a> {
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
    edits: Vec<EditJson<'a>>,
    existing: bool,
    related: Vec<RelatedJson<'a>>,
}

#[derive(Serialize)]
struct RelatedJson<'a> {
    path: &'a str,
    line: usize,
    message: &'a str,
}

/// Text that replaces a range of a file's bytes.
#[derive(Serialize)]
struct EditJson<'a> {
    path: &'a str,
    start: usize,
    end: usize,
    text: String,
}

/// The edits are in order and never touch, so that a program can apply them from the last. A repair that moves a file
/// has none.
fn edits(FileEdit { file, splices }: &FileEdit) -> Vec<EditJson<'_>> {
    let mut edits: Vec<EditJson> = Vec::new();
    for Splice { span, text, .. } in splice::in_order(splices.clone()) {
        match edits.last_mut() {
            Some(last) if span.start < last.end => {}
            Some(last) if span.start == last.end => {
                last.end = span.end;
                last.text.push_str(&text);
            }
            _ => edits.push(EditJson { path: &file.path, start: span.start, end: span.end, text }),
        }
    }
    edits
}

pub fn render(report: &Report) -> String {
    super::to_json(&ReportJson {
        version: 1,
        findings: report.shown().map(item).collect(),
        waived: report.waived.iter().map(item).collect(),
        changes: &report.changes,
        summary: &report.summary,
    })
}

pub(super) fn item(finding: &Finding) -> FindingJson<'_> {
    let (start, end) = (finding.place.start(), finding.place.end());
    FindingJson {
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
            .map(|(place, message)| RelatedJson { path: &place.path, line: place.start().line, message })
            .collect(),
    }
}

#[derive(Serialize)]
struct Failure<'a> {
    message: &'a str,
    help: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

pub fn failure(error: &Error) -> String {
    let place = error.place.as_deref();
    let error = Failure {
        message: &error.message,
        help: error.help.as_deref().unwrap_or(""),
        path: place.map(|place| place.path.as_str()),
        line: place.map(|place| place.start().line),
    };
    super::to_json(&BTreeMap::from([("error", error)]))
}
