//! Findings as the Markdown summary of a CI job.

use super::Report;
use crate::base::phrasing::printable;

/// Keeps the summary far below GitHub's limit of 1 MiB.
const MAX_ROWS: usize = 200;

pub fn job_summary(report: &Report) -> String {
    let mut out = format!("## adrgate\n\n{}\n", code(&report.summary.line()));
    let mut findings: Vec<_> = report.shown().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.level));
    if !findings.is_empty() {
        out.push_str("\n| Level | Rule | Place | Finding | What to do |\n|---|---|---|---|---|\n");
    }
    for finding in findings.iter().take(MAX_ROWS) {
        let place = code(&format!("{}:{}", finding.place.path, finding.place.start().line));
        out.push_str(&format!(
            "| {} | {} | {place} | {} | {} |\n",
            finding.level.name(),
            finding.full_name(),
            code(&super::labelled(finding)),
            code(&finding.help)
        ));
    }
    if findings.len() > MAX_ROWS {
        out.push_str(&format!("\nThe job's log has {} more.\n", findings.len() - MAX_ROWS));
    }
    out
}

/// A code span is the one place where GitHub makes no link, mention or markup of text.
fn code(text: &str) -> String {
    let inert = printable(text).replace('`', "'").replace('|', "¦");
    format!("`{}`", &inert[..inert.floor_char_boundary(1000)])
}
