//! The Markdown summary of a CI job: what the change decided, then what was found.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{Report, brief, show};
use crate::base::phrasing::{count, fence, printable, some_of};
use crate::base::{Result, paths, text};
use crate::check::{ChangeKind, RecordChange, Run};
use crate::document::digest::Digest;
use crate::document::{State, Verb};
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{AmendmentJson, Record};
use crate::search::{Briefed, Mentions, Subject};

/// These keep the summary short enough to read, and below GitHub's limit of 1 MiB.
const MAX_ROWS: usize = 200;
const MAX_CHANGES: usize = 50;
const MAX_WAIVED: usize = 50;
const MAX_RELATED: usize = 10;
const MAX_NAMED: usize = 5;
/// So many added records are shown their neighbours. Each takes a search of the log.
const MAX_WITH_NEIGHBOURS: usize = 5;
const MAX_QUOTE_BYTES: usize = 400;
const MAX_CELL_BYTES: usize = 1000;

/// A comment on a pull request holds 65,536 characters.
const MAX_COMMENT_BYTES: usize = 65_000;

/// The parts of the summary that are made from the records themselves.
#[derive(Default)]
pub struct Review {
    changes: String,
    related: String,
}

impl Review {
    /// `links` is what the address of a file opens with.
    pub fn of(run: &Run, changed: &[RecordChange], links: &str) -> Review {
        let related = related_decisions(run, links).unwrap_or_else(|error| {
            format!("\nThe decisions for the changed files could not be found: {}\n", code(&error.message))
        });
        Review { changes: changes(changed, &run.after, links), related }
    }
}

impl Report {
    pub fn job_summary(&self) -> String {
        let Review { changes, related } = &self.review;
        let heading = if changes.is_empty() { "" } else { "\n### Findings\n" };
        let line = cell(&self.summary.line());
        format!("## adrgate\n{changes}{heading}\n{line}\n{}{}{related}", findings(self), waived(&self.waived))
    }

    pub fn has_nothing_for_reviewers(&self) -> bool {
        self.summary.has_nothing_to_say()
            && self.changes.is_empty()
            && self.waived.is_empty()
            && self.review.related.is_empty()
    }
}

pub fn as_comment(mut summary: String) -> String {
    if summary.len() > MAX_COMMENT_BYTES {
        summary.truncate(text::head(&summary, MAX_COMMENT_BYTES).rfind('\n').unwrap_or(0));
        summary += "\n\nThe rest is too long for a comment; `adrgate check --format json` has it all.\n";
    }
    summary
}

/// The decisions that matter for the changed files, as `brief` ranks them.
fn related_decisions(run: &Run, links: &str) -> Result<String> {
    let Some(change) = &run.change else { return Ok(String::new()) };
    let mut subject = Subject::of_change(&run.after, &change.before.snapshot);
    subject.paths.retain(|path| !change.before.is_log_matter(path));
    // One more than is shown tells whether there are others.
    let mut records = run.after.brief(&subject, MAX_RELATED + 1)?.records;
    let has_more = records.len() > MAX_RELATED;
    records.truncate(MAX_RELATED);
    if records.is_empty() {
        return Ok(String::new());
    }
    let total = format!("{}{}", if has_more { "over " } else { "" }, count(records.len(), "decision"));
    let mut out = format!("\n<details><summary>The changed files touch on {total}</summary>\n\n");
    for Briefed { record, why, .. } in &records {
        let files: BTreeSet<&str> = why.iter().flat_map(|tie| tie.files.iter().copied()).collect();
        let files: Vec<String> = files.into_iter().map(code).collect();
        let state =
            record.state.filter(|state| *state != State::Accepted).map_or(String::new(), |state| format!(" ({state})"));
        let colon = if files.is_empty() { "" } else { ": " };
        out += &format!("- {}{state}{colon}{}\n", linked(record, links), some_of(&files, MAX_NAMED));
        out.extend(show::decision(record).map(|decision| format!("  - Decision: {}\n", code(&decision))));
        let amendments = AmendmentJson::newest_first(run.after.home_of(record), record);
        out.extend(amendments.first().map(|last| format!("  - Last amended: {}\n", code(&last.text))));
        out.extend(why.first().map(|tie| format!("  - Why: {}\n", brief::reason(tie, code))));
    }
    if has_more {
        out += "\nThere are more; `adrgate brief PATH` gives those of one file.\n";
    }
    Ok(out + "\n</details>\n")
}

fn changes(changes: &[RecordChange], side: &Side, links: &str) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let mut out = "\n### What this change does to the decisions\n\n".to_owned();
    let mentions = LazyCell::new(|| Mentions::of(side));
    for (at, change) in changes.iter().enumerate().take(MAX_CHANGES) {
        let record = change.record.map(|at| &side.records[at]);
        let name = record.map_or_else(|| name(&change.label(), change.title.as_deref()), |it| linked(it, links));
        out += &format!("- {}: {name}\n", headline(change));
        let mut details = details(change, side, links);
        if let Some(record) = record.filter(|_| change.kind == ChangeKind::Added && at < MAX_WITH_NEIGHBOURS) {
            let Digest { context, decision_summary, .. } = Digest::of(&record.document);
            let text = [context, decision_summary].map(Option::unwrap_or_default).join("\n");
            let near = side.neighbours(record, &text, &mentions);
            details.extend(related("On a like subject, and not cited:", near.into_iter(), links));
        }
        for detail in details {
            out += &format!("  - {detail}\n");
        }
    }
    out + &more("`--format json` lists", changes.len(), MAX_CHANGES)
}

/// States are our own words, so they need no quoting.
pub(super) fn headline(change: &RecordChange) -> String {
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

fn details(change: &RecordChange, side: &Side, links: &str) -> Vec<String> {
    let mut details = Vec::new();
    let record = change.record.map(|at| &side.records[at]);
    if let (Some(record), ChangeKind::Added | ChangeKind::State) = (record, change.kind) {
        if !record.is_retired() {
            details.extend(show::decision(record).map(|gist| format!("Decision: {}", code(&gist))));
        }
        let graph = &side.graph;
        for (name, verb) in [("Supersedes", Verb::Supersedes), ("Amends", Verb::Amends)] {
            details.extend(related(name, graph.from(record.at, verb).iter().map(|edge| &side.records[edge.to]), links));
        }
        let successors = graph.to(record.at, Verb::Supersedes).map(|edge| &side.records[edge.from]);
        details.extend(related("Superseded by", successors, links));
    }
    if let (Some(record), ChangeKind::Amended) = (record, change.kind) {
        let own = AmendmentJson::newest_first(side, record).into_iter().find(|amendment| amendment.id.is_none());
        details.extend(own.map(|amendment| format!("Newest amendment: {}", code(&amendment.text))));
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

fn related<'a>(verb: &str, records: impl Iterator<Item = &'a Record>, links: &str) -> Option<String> {
    let names: Vec<String> = records.map(|record| linked(record, links)).collect();
    (!names.is_empty()).then(|| format!("{verb} {}", some_of(&names, MAX_NAMED)))
}

/// An imported record has no address here.
fn linked(record: &Record, links: &str) -> String {
    let name = name(&record.label, record.title());
    if record.import.is_some() { name } else { link(&name, links, &record.path) }
}

pub(super) fn link(label: &str, links: &str, path: &str) -> String {
    format!("[{label}]({links}{})", paths::as_uri(path))
}

pub(super) fn name(id: &str, title: Option<&str>) -> String {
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
        out += &format!("| {} | {} | {} |\n", finding.level.name(), cells(finding), advice(&finding.help));
    }
    out + &more("The job's log has", findings.len(), MAX_ROWS)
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
    out + &more("`--format json` lists", findings.len(), MAX_WAIVED)
}

/// Says where to find the rest of a list, if that was cut at `max`.
fn more(elsewhere: &str, total: usize, max: usize) -> String {
    if total > max { format!("\n{elsewhere} {} more.\n", total - max) } else { String::new() }
}

/// The rule, the place and the message.
fn cells(finding: &Finding) -> String {
    let place = format!("{}:{}", finding.place.path, finding.place.start().line);
    let message = finding.discreet_message.clone().unwrap_or_else(|| super::labelled(finding));
    format!("{} | {} | {}", finding.full_name(), cell(&place), cell(&message))
}

/// A pipe would end a table's cell, even in a code span.
pub(super) fn cell(text: &str) -> String {
    span(&text.replace('|', "¦"), MAX_CELL_BYTES)
}

/// Advice may hold a shell word in single quotes, of which no character may change.
fn advice(text: &str) -> String {
    // Renderers disagree on whether a pipe after two backslashes ends the cell.
    if !text.contains('\'') || text.len() > MAX_CELL_BYTES || text.contains("\\|") {
        return cell(text);
    }
    let marks = fence('`', text);
    let gap = if marks.len() > 1 { " " } else { "" };
    format!("{marks}{gap}{}{gap}{marks}", printable(text).replace('|', "\\|"))
}

fn code(text: &str) -> String {
    span(text, MAX_QUOTE_BYTES)
}

/// A code span is the one place where GitHub makes no link, mention or markup of text.
fn span(text: &str, max_bytes: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let kept = text::head(text, max_bytes);
    format!("`{}{}`", printable(kept).replace('`', "'"), if kept.len() < text.len() { "…" } else { "" })
}
