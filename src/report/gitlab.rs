//! Findings as a GitLab Code Quality report.

use serde_json::{Value, json};

use super::Report;
use crate::base::Level;

pub fn render(report: &Report) -> String {
    let items = super::fingerprinted(report.shown()).map(|(finding, fingerprint)| {
        json!({
            "description": super::full_message(finding).replace('\n', "; "),
            "check_name": finding.full_name(),
            "fingerprint": fingerprint,
            "severity": if finding.level == Level::Error { "major" } else { "minor" },
            "location": {"path": finding.place.path, "lines": {"begin": finding.place.start().line}},
        })
    });
    super::to_json(&items.collect::<Vec<Value>>())
}
