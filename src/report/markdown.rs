//! The Markdown summary of a CI job: what the change decided, then what was found.

use super::Report;
use crate::base::Result;
use crate::base::phrasing::{count, one_line, printable};
use crate::check::{ChangeKind, RecordChange, Run};
use crate::document::vocabulary::Topic;
use crate::document::{State, Verb, digest};
use crate::finding::Finding;
use crate::log::{Record, RecordId};
use crate::side::Side;

/// These keep the summary short enough to read, and below GitHub's limit of 1 MiB.
const MAX_ROWS: usize = 200;
const MAX_CHANGES: usize = 50;
const MAX_WAIVED: usize = 50;
const MAX_BEARING: usize = 20;
const MAX_NAMED: usize = 5;
const MAX_QUOTE_BYTES: usize = 400;
const MAX_CELL_BYTES: usize = 1000;

pub fn job_summary(report: &Report, run: &Run) -> Result<String> {
    let mut out = "## adrgate\n".to_owned();
    out += &changes(&report.changes, &run.after);
    if !report.changes.is_empty() {
        out += "\n### Findings\n";
    }
    out += &format!("\n{}\n", cell(&report.summary.line()));
    out += &findings(report);
    out += &waived(&report.waived);
    out += &bearing(run)?;
    Ok(out)
}

/// The live records that bear on the changed files. Those about the fewest come first, as they say the most.
fn bearing(run: &Run) -> Result<String> {
    let Some(change) = &run.change else { return Ok(String::new()) };
    let mut paths: Vec<&str> = change.files.changed.iter().map(String::as_str).collect();
    paths.retain(|path| !run.sides().any(|side| side.is_log_matter(path)));
    let mut records = run.after.bearing_on(&paths)?;
    if records.is_empty() {
        return Ok(String::new());
    }
    records.sort_by_key(|(_, files)| files.len());
    let mut out =
        format!("\n<details><summary>The changed files touch on {}</summary>\n\n", count(records.len(), "decision"));
    for (record, files) in records.iter().take(MAX_BEARING) {
        let files: Vec<String> = files.iter().map(|file| code(file)).collect();
        out += &format!("- {}: {}\n", name(&record.label, record.title()), some_of(&files));
    }
    if records.len() > MAX_BEARING {
        out += &format!(
            "\nThere are {} more; `adrgate list --for PATH` gives all of a file's.\n",
            records.len() - MAX_BEARING
        );
    }
    Ok(out + "\n</details>\n")
}

fn changes(changes: &[RecordChange], side: &Side) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let mut out = "\n### What this change does to the decisions\n\n".to_owned();
    for change in changes.iter().take(MAX_CHANGES) {
        out += &format!("- {}: {}\n", headline(change), name(&change.id, change.title.as_deref()));
        for detail in details(change, side) {
            out += &format!("  - {detail}\n");
        }
    }
    if changes.len() > MAX_CHANGES {
        out += &format!("\n`--format json` lists {} more.\n", changes.len() - MAX_CHANGES);
    }
    out
}

/// States are our own words, so they need no quoting.
fn headline(change: &RecordChange) -> String {
    let [from, to] = [&change.from, &change.to].map(|end| super::state_in_words(end.as_deref()));
    match change.kind {
        ChangeKind::Added if to == State::Accepted.name() => "**Added, already accepted**".to_owned(),
        ChangeKind::Added => format!("**Added** ({to})"),
        ChangeKind::State => format!("**Now {to}** (was {from})"),
        ChangeKind::Removed => format!("**Removed** (was {from})"),
        ChangeKind::Reworded => "**Reworded**".to_owned(),
        ChangeKind::Amended => "**Amended**".to_owned(),
        ChangeKind::Renumbered => format!("**Renumbered** from {}", code(change.from.as_deref().unwrap_or(""))),
        ChangeKind::Moved => "**Moved**".to_owned(),
    }
}

fn details(change: &RecordChange, side: &Side) -> Vec<String> {
    let mut details = Vec::new();
    if let Some(record) = change.record.map(|at| &side.records[at])
        && matches!(change.kind, ChangeKind::Added | ChangeKind::State)
    {
        if !record.is_retired() {
            details.extend(decision(record).map(|gist| format!("Decision: {}", code(&gist))));
        }
        let graph = &side.graph;
        details.extend(related("Supersedes", graph.from(record.at, Verb::Supersedes).iter().map(|edge| edge.to), side));
        details.extend(related("Amends", graph.from(record.at, Verb::Amends).iter().map(|edge| edge.to), side));
        details.extend(related("Superseded by", graph.to(record.at, Verb::Supersedes).map(|edge| edge.from), side));
    }
    let mut place = code(&change.file);
    if let Some(rewording) = &change.rewording {
        let edit = match (rewording.was.as_str(), rewording.is.as_str()) {
            ("", is) => format!("adds {}", code(is)),
            (was, "") => format!("removes {}", code(was)),
            (was, is) => format!("changes {} to {}", code(was), code(is)),
        };
        details.push(match rewording.places {
            1 => format!("One edit {edit}"),
            places => format!("The largest of {places} edits {edit}"),
        });
        place = code(&format!("{}:{}", change.file, rewording.line));
    }
    details.push(match (change.kind, &change.from) {
        (ChangeKind::Moved, Some(from)) => format!("From {} to {place}", code(from)),
        _ => format!("In {place}"),
    });
    details
}

fn decision(record: &Record) -> Option<String> {
    let gist = digest::opening(&record.document, record.document.section_on(Topic::Decision)?)?;
    Some(one_line(&gist)).filter(|gist| !gist.is_empty())
}

fn related(verb: &str, records: impl Iterator<Item = RecordId>, side: &Side) -> Option<String> {
    let names: Vec<String> = records.map(|at| name(&side.records[at].label, side.records[at].title())).collect();
    (!names.is_empty()).then(|| format!("{verb} {}", some_of(&names)))
}

fn some_of(names: &[String]) -> String {
    if names.len() <= MAX_NAMED {
        return names.join(", ");
    }
    format!("{} and {} more", names[..MAX_NAMED].join(", "), names.len() - MAX_NAMED)
}

fn name(id: &str, title: Option<&str>) -> String {
    match title {
        Some(title) => format!("{} {}", code(id), code(title)),
        None => code(id),
    }
}

fn findings(report: &Report) -> String {
    let mut findings: Vec<_> = report.shown().collect();
    if findings.is_empty() {
        return String::new();
    }
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.level));
    let mut out = "\n| Level | Rule | Place | Finding | What to do |\n|---|---|---|---|---|\n".to_owned();
    for finding in findings.iter().take(MAX_ROWS) {
        out += &format!("| {} | {} | {} |\n", finding.level.name(), cells(finding), cell(&finding.help));
    }
    if findings.len() > MAX_ROWS {
        out += &format!("\nThe job's log has {} more.\n", findings.len() - MAX_ROWS);
    }
    out
}

fn waived(findings: &[Finding]) -> String {
    if findings.is_empty() {
        return String::new();
    }
    let mut out = format!("\n### {} waived\n\n", count(findings.len(), "finding"));
    out += "| Rule | Place | Finding | Note |\n|---|---|---|---|\n";
    for finding in findings.iter().take(MAX_WAIVED) {
        out += &format!("| {} | {} |\n", cells(finding), cell(&finding.note));
    }
    if findings.len() > MAX_WAIVED {
        out += &format!("\n`--format json` lists {} more.\n", findings.len() - MAX_WAIVED);
    }
    out
}

/// The rule, the place and the message.
fn cells(finding: &Finding) -> String {
    let place = format!("{}:{}", finding.place.path, finding.place.start().line);
    format!("{} | {} | {}", finding.full_name(), cell(&place), cell(&super::labelled(finding)))
}

/// A pipe would end a table's cell, even in a code span.
fn cell(text: &str) -> String {
    span(&text.replace('|', "¦"), MAX_CELL_BYTES)
}

fn code(text: &str) -> String {
    span(text, MAX_QUOTE_BYTES)
}

/// A code span is the one place where GitHub makes no link, mention or markup of text.
fn span(text: &str, max_bytes: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let kept = &text[..text.floor_char_boundary(max_bytes)];
    format!("`{}{}`", printable(kept).replace('`', "'"), if kept.len() < text.len() { "…" } else { "" })
}
