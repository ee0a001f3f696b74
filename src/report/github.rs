//! Findings as workflow commands, which GitHub shows as annotations.

use super::Report;
use crate::base::phrasing::printable;
use crate::finding::Finding;

pub fn render(report: &Report, summary: &str) -> String {
    // The summary can name files, and a line that opens with `::` is a command.
    let summary = summary.lines().map(|line| format!("{}\n", line.replace("##[", "## [").replace("::", ": :")));
    report.shown().map(annotation).chain(summary).collect()
}

fn annotation(finding: &Finding) -> String {
    let (start, end) = (finding.place.start(), finding.place.end());
    let columns =
        if start.line == end.line { format!(",col={},endColumn={}", start.column, end.column) } else { String::new() };
    // The run's log shows only the message, so that names the place too.
    let message = format!("{}:{}: {}", finding.place.path, start.line, super::full_message(finding));
    let file = data(&finding.place.path).replace(':', "%3A").replace(',', "%2C");
    let (level, title, message) = (finding.level.name(), finding.full_name(), data(&message));
    format!("::{level} file={file},line={},endLine={}{columns},title={title}::{message}\n", start.line, end.line)
}

/// The runner also obeys the old `##[command]` anywhere in a line.
fn data(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    lines.join("\n").replace('%', "%25").replace("##[", "## [").replace('\n', "%0A")
}
