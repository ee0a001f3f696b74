//! The decisions that matter for some files, or the whole log in brief, for a person, an agent or a program.

use serde::Serialize;

use super::show::{self, ShownRecord};
use super::{printable_lines, short_title};
use crate::base::phrasing::{count, excerpt, fence, one_line, printable, shortened, some_of};
use crate::base::{Error, paths};
use crate::document::State;
use crate::document::vocabulary::prose::SAYS_RETIRED;
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{AmendmentJson, Record};
use crate::search::{Brief, Briefed, FileTie, TieKind};

/// How long the brief of the whole log may grow with titles.
const OVERVIEW_CHARS: usize = 2000;
const MAX_LOGS: usize = 5;
/// The text gives so many reasons and amendments for a record. JSON has all.
const MAX_REASONS: usize = 2;
const MAX_AMENDMENTS: usize = 3;
const MAX_LATER: usize = 3;
/// Where an amendment or a status is cut.
const MAX_ASIDE_CHARS: usize = 300;

#[derive(Serialize)]
struct BriefJson<'a> {
    version: u32,
    records: Vec<BriefedJson<'a>>,
    maybe: Vec<BriefedJson<'a>>,
    omitted: usize,
}

#[derive(Serialize)]
struct BriefedJson<'a> {
    #[serde(flatten)]
    record: ShownRecord<'a>,
    why: Vec<Why<'a>>,
}

#[derive(Serialize)]
struct Why<'a> {
    kind: TieKind,
    path: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    words: &'a [String],
}

pub fn json<'a>(side: &'a Side, brief: &'a Brief) -> String {
    let why = |tie: &'a FileTie| Why {
        kind: tie.kind,
        path: &tie.place.path,
        line: tie.place.start().line,
        words: &tie.words,
    };
    let entry = |briefed: &'a Briefed| BriefedJson {
        record: ShownRecord::of(side, briefed.record, &briefed.later),
        why: briefed.why.iter().map(why).collect(),
    };
    let [records, maybe] = [&brief.records, &brief.maybe].map(|list| list.iter().map(entry).collect());
    super::to_json(&BriefJson { version: 1, records, maybe, omitted: brief.omitted })
}

pub fn text(side: &Side, brief: &Brief, paths: &[&str]) -> String {
    let mut parts: Vec<String> = brief.records.iter().map(|briefed| entry(side, briefed)).collect();
    if paths.is_empty() {
        parts.push("No file outside the logs has changed.\n".to_owned());
    } else if brief.records.is_empty() && (brief.omitted == 0 || !brief.maybe.is_empty()) {
        let names: Vec<&str> = paths.iter().map(|path| paths::display(path)).collect();
        let surely = if brief.maybe.is_empty() { "" } else { "surely " };
        parts.push(format!("No decision is {surely}tied to {}.\n", excerpt(&names.join(", "))));
    }
    if !brief.maybe.is_empty() {
        parts.push(format!("These may bear on it:\n{}", brief.maybe.iter().map(guess).collect::<String>()));
    }
    if brief.omitted > 0 {
        parts.push(format!("{} more, less closely tied; `--limit` shows them.\n", brief.omitted));
    }
    parts.join("\n")
}

/// A record that may matter, on one line.
fn guess(Briefed { record, why, .. }: &Briefed) -> String {
    let reason = why.first().map_or(String::new(), |tie| reason(tie, |text| format!("`{text}`")));
    printable(&format!("  {}; {reason}", headline(record))) + "\n"
}

/// A record's id, state and title. The title stands in quotation marks.
pub fn headline(record: &Record) -> String {
    let state = match record.state {
        Some(State::Proposed) => "only proposed",
        _ => record.state_name().filter(|name| *name != "other").unwrap_or("no known state"),
    };
    printable(&format!("{} ({state}): {}", record.label, quoted(&short_title(record.title()))))
}

/// The status in the record's own words, where it takes something back or means no known state.
fn notable_status(record: &Record) -> Option<String> {
    let status = record.document.status_in_full()?;
    let lower = status.to_lowercase();
    let takes_back = !record.is_retired() && SAYS_RETIRED.iter().any(|stem| lower.contains(stem));
    let is_about_another = lower.contains("supersedes") && !lower.contains("superseded");
    (record.state.is_none() || takes_back && !is_about_another).then(|| shortened(&status, MAX_ASIDE_CHARS))
}

/// One record. Its own words stand in quotation marks.
pub fn entry(side: &Side, Briefed { record, why, later }: &Briefed) -> String {
    let mut lines = vec![headline(record)];
    lines.extend(notable_status(record).map(|status| format!("  Status: {}", quoted(&status))));
    // A rejected record may state the idea, or the refusal of it.
    let label = if record.state == Some(State::Rejected) { "It says" } else { "Decision" };
    lines.extend(show::decision(record).map(|decision| format!("  {label}: {}", quoted(&decision))));
    let amendments = AmendmentJson::newest_first(side.home_of(record), record);
    if amendments.len() > MAX_AMENDMENTS {
        lines.push(format!("  It has {}, of which the newest are:", count(amendments.len(), "amendment")));
    }
    for amendment in amendments.iter().take(MAX_AMENDMENTS) {
        lines.push(format!("  {}: {}", show::amended(amendment), quoted(&shortened(&amendment.text, MAX_ASIDE_CHARS))));
    }
    if !later.is_empty() {
        let ids: Vec<&str> = later.iter().map(|other| other.label.as_str()).collect();
        lines.push(format!("  Mentioned later in: {}", some_of(&ids, MAX_LATER)));
    }
    let checks = show::checks(side, record);
    if !checks.is_empty() {
        lines.push(format!("  Enforced by: {}", checks.join(", ")));
    }
    lines.extend(why.iter().take(MAX_REASONS).map(|tie| {
        format!("  Why: {} ({}:{})", reason(tie, |text| format!("`{text}`")), tie.place.path, tie.place.start().line)
    }));
    if why.iter().take(MAX_REASONS).all(|tie| tie.place.path != record.shown_path()) {
        lines.push(format!("  In: {}", record.shown_place()));
    }
    printable_lines(lines)
}

/// Why a record matters, by one tie. `code` marks a path or a name.
pub(super) fn reason(tie: &FileTie, code: impl Fn(&str) -> String) -> String {
    let subject = code(&tie.subject);
    match tie.kind {
        TieKind::Cited => "the file cites it".to_owned(),
        TieKind::Successor => format!("it supersedes {subject}, which the file cites"),
        TieKind::Declared if tie.is_by_check => format!("the check {subject} enforces it here"),
        TieKind::Declared => format!("it applies to {subject}"),
        TieKind::File | TieKind::Glob => format!("it names {subject}"),
        TieKind::Folder => format!("it names the folder {subject}"),
        TieKind::Similar => format!("both speak of {}", code(&tie.words.join(", "))),
    }
}

/// A finding for an agent. Its words may come from a record or from the settings, so they are quoted.
pub fn finding(finding: &Finding) -> String {
    let (place, level, rule) = (&finding.place, finding.level.name(), finding.full_name());
    let mut lines =
        vec![format!("{}:{}: {level}[{rule}]: {}", place.path, place.start().line, quoted(&super::labelled(finding)))];
    for (label, text) in [("Note", &finding.note), ("Its help", &finding.help)] {
        lines.extend((!text.is_empty()).then(|| format!("  {label}: {}", quoted_advice(text))));
    }
    printable_lines(lines)
}

/// Why adrgate could not run, for an agent.
pub fn failure(error: &Error) -> String {
    let place = error.place.as_ref().map_or(String::new(), |place| format!("{}:{}: ", place.path, place.start().line));
    let help = error.help.as_ref().map_or(String::new(), |help| format!("  Its help: {}", quoted_advice(help)));
    format!("{}\n{}\n", printable(&format!("{place}{}", quoted(&error.message))), printable(&help))
}

/// `text` in quotation marks, which nothing in it can end early.
fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('"', "'"))
}

/// Advice may hold a shell word in single quotes, of which no character may change.
fn quoted_advice(text: &str) -> String {
    if !text.contains('\'') {
        return quoted(text);
    }
    let (text, marks) = (text.trim().replace('\n', " "), fence('"', text));
    if marks.len() == 1 { format!("\"{text}\"") } else { format!("\"{marks} {text} {marks}\"") }
}

/// As many of `in_force` as the overview has room for, and at most `limit`.
pub fn overview<'a>(side: &Side, in_force: &[&'a Record], limit: Option<usize>) -> Brief<'a> {
    let mut room = OVERVIEW_CHARS.saturating_sub(overview_head(side, in_force.len()).len());
    let fits = |record: &&&Record| {
        let left = room.checked_sub(title_line(side, record).chars().count());
        room = left.unwrap_or(0);
        left.is_some()
    };
    let shown = limit.map_or_else(|| in_force.iter().take_while(fits).count(), |limit| limit.min(in_force.len()));
    let records =
        in_force[..shown].iter().map(|record| Briefed { record, why: Vec::new(), later: Vec::new() }).collect();
    Brief { records, maybe: Vec::new(), omitted: in_force.len() - shown }
}

pub fn overview_text(side: &Side, brief: &Brief) -> String {
    let mut out = overview_head(side, brief.records.len() + brief.omitted);
    out.extend(brief.records.iter().map(|briefed| title_line(side, briefed.record)));
    if brief.omitted > 0 {
        out += &format!("… and {} more, which `adrgate list` has.\n", brief.omitted);
    }
    out + "`adrgate brief PATH` gives those that matter for a file, `adrgate search WORDS` those on a subject, and `adrgate show ID` one.\n"
}

fn overview_head(side: &Side, in_force: usize) -> String {
    let mut dirs: Vec<String> = side.logs.iter().take(MAX_LOGS).map(|log| excerpt(paths::display(&log.dir))).collect();
    if side.logs.len() > MAX_LOGS {
        dirs.push(format!("and {}", count(side.logs.len() - MAX_LOGS, "more folder")));
    }
    dirs.extend(side.imports.iter().map(|import| format!("the repository `{}`", import.name())));
    format!(
        "This project records its decisions in {}. Of {}, {in_force} {} in force; the most cited come first.\n",
        dirs.join(", "),
        count(side.all_records().count(), "record"),
        if in_force == 1 { "is" } else { "are" },
    )
}

fn title_line(side: &Side, record: &Record) -> String {
    let home = side.home_of(record);
    let dir = paths::display(&home.log_of(record).dir);
    let log = if home.logs.len() > 1 { format!(" in {dir}") } else { String::new() };
    let amended = if AmendmentJson::all(home, record).is_empty() { "" } else { " (amended)" };
    printable(&format!("{}{log}: {}{amended}", record.label, quoted(&short_title(record.title())))) + "\n"
}
