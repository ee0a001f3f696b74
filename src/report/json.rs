//! Findings as JSON.

use serde::Serialize;

use super::{Report, Summary};
use crate::base::Level;
use crate::finding::Finding;

#[derive(Serialize)]
struct Output<'a> {
    version: u32,
    findings: Vec<Item<'a>>,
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
    existing: bool,
    related: Vec<Related<'a>>,
}

#[derive(Serialize)]
struct Related<'a> {
    path: &'a str,
    line: usize,
    message: &'a str,
}

pub fn render(report: &Report) -> String {
    super::to_json(&Output { version: 1, findings: report.shown().map(item).collect(), summary: &report.summary })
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
        existing: finding.is_old,
        related: finding
            .related
            .iter()
            .map(|(place, message)| Related { path: &place.path, line: place.start().line, message })
            .collect(),
    }
}
