//! The decisions that matter for some files, or the whole log in brief, for a person, an agent or a program.

use serde::Serialize;

use super::show;
use crate::base::paths;
use crate::base::phrasing::{count, excerpt, fence, one_line, printable};
use crate::config;
use crate::document::State;
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{AmendmentJson, Record, RecordWithDigest, Relations};
use crate::search::{Brief, Briefed, FileTie, TieKind};

/// How long the brief of the whole log may grow with titles.
const OVERVIEW_CHARS: usize = 2000;
const MAX_LOGS: usize = 5;
/// The text gives so many reasons and amendments for a record. JSON has all.
const MAX_REASONS: usize = 2;
const MAX_AMENDMENTS: usize = 3;

#[derive(Serialize)]
struct BriefJson<'a> {
    version: u32,
    records: Vec<BriefedJson<'a>>,
    omitted: usize,
}

#[derive(Serialize)]
struct BriefedJson<'a> {
    #[serde(flatten)]
    record: RecordWithDigest<'a>,
    checks: Vec<&'a str>,
    why: Vec<Why<'a>>,
}

#[derive(Serialize)]
struct Why<'a> {
    kind: TieKind,
    path: &'a str,
    line: usize,
}

pub fn json(side: &Side, brief: &Brief) -> String {
    let relations = Relations::new(side);
    let mut records = Vec::new();
    for Briefed { record, why } in &brief.records {
        let why = why.iter().map(|tie| Why { kind: tie.kind, path: &tie.place.path, line: tie.place.start().line });
        records.push(BriefedJson {
            record: RecordWithDigest::of(side, &relations, record),
            checks: checks(side, record),
            why: why.collect(),
        });
    }
    super::to_json(&BriefJson { version: 1, records, omitted: brief.omitted })
}

pub fn text(side: &Side, brief: &Brief, paths: &[&str]) -> String {
    let mut parts: Vec<String> = brief.records.iter().map(|briefed| entry(side, briefed)).collect();
    if brief.records.is_empty() && brief.omitted == 0 {
        parts.push(format!(
            "No decision is tied to {}.\n",
            excerpt(&paths.iter().map(|path| paths::display(path)).collect::<Vec<_>>().join(", "))
        ));
    }
    if brief.omitted > 0 {
        parts.push(format!("{} more, less closely tied; `--limit` shows them.\n", brief.omitted));
    }
    let missing = paths.iter().filter(|path| side.snapshot.entry(path).is_none() && !side.snapshot.has_folder(path));
    parts.extend(missing.map(|path| format!("{} does not exist, or git ignores it.\n", printable(path))));
    parts.join("\n")
}

/// One record. Its own words stand in quotation marks.
pub fn entry(side: &Side, Briefed { record, why }: &Briefed) -> String {
    let state = match record.state {
        Some(State::Proposed) => "only proposed",
        _ => record.state_name().filter(|name| *name != "other").unwrap_or("no known state"),
    };
    let mut lines =
        vec![format!("{} ({state}): {}", record.label, quoted(&excerpt(record.title().unwrap_or("untitled"))))];
    // A rejected record may state the idea, or the refusal of it.
    let label = if record.state == Some(State::Rejected) { "It says" } else { "Decision" };
    lines.extend(show::decision(record).map(|decision| format!("  {label}: {}", quoted(&decision))));
    let amendments = AmendmentJson::all(side, record);
    let earlier = amendments.len().saturating_sub(MAX_AMENDMENTS);
    if earlier > 0 {
        lines.push(format!("  It has {}, of which the last are:", count(amendments.len(), "amendment")));
    }
    lines.extend(amendments[earlier..].iter().map(|it| format!("  {}: {}", show::amended(it), quoted(&it.text))));
    let checks = checks(side, record);
    if !checks.is_empty() {
        lines.push(format!("  Enforced by: {}", checks.join(", ")));
    }
    lines.extend(why.iter().take(MAX_REASONS).map(|tie| {
        format!("  Why: {} ({}:{})", reason(tie, |text| format!("`{text}`")), tie.place.path, tie.place.start().line)
    }));
    if why.iter().take(MAX_REASONS).all(|tie| tie.place.path != record.path) {
        lines.push(format!("  In: {}", record.path));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// `code` marks a path or a name.
pub(super) fn reason(tie: &FileTie, code: impl Fn(&str) -> String) -> String {
    let subject = code(&tie.subject);
    match tie.kind {
        TieKind::Cited => "the file cites it".to_owned(),
        TieKind::Successor => format!("it supersedes {subject}, which the file cites"),
        TieKind::Declared if tie.place.path == config::FILE => format!("the check {subject} enforces it here"),
        TieKind::Declared => format!("it applies to {subject}"),
        TieKind::File | TieKind::Glob => format!("it names {subject}"),
        TieKind::Folder => format!("it names the folder {subject}"),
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
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// No text can end the quotation early.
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

fn checks<'a>(side: &'a Side, record: &Record) -> Vec<&'a str> {
    let all = side.logs.iter().flat_map(|log| log.policy.checks.iter().map(move |check| (log, check)));
    let own =
        all.filter(|(log, check)| !check.is_off() && side.enforced(log, check).is_some_and(|it| it.at == record.at));
    own.map(|(_, check)| check.name.as_str()).collect()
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
    let records = in_force[..shown].iter().map(|record| Briefed { record, why: Vec::new() }).collect();
    Brief { records, omitted: in_force.len() - shown }
}

pub fn overview_text(side: &Side, brief: &Brief) -> String {
    let mut out = overview_head(side, brief.records.len() + brief.omitted);
    out.extend(brief.records.iter().map(|briefed| title_line(side, briefed.record)));
    if brief.omitted > 0 {
        out += &format!("… and {} more, which `adrgate list` has.\n", brief.omitted);
    }
    out + "`adrgate brief PATH` gives those that matter for a file, and `adrgate show ID` gives one.\n"
}

fn overview_head(side: &Side, in_force: usize) -> String {
    let mut dirs: Vec<String> = side.logs.iter().take(MAX_LOGS).map(|log| excerpt(paths::display(&log.dir))).collect();
    if side.logs.len() > MAX_LOGS {
        dirs.push(format!("and {}", count(side.logs.len() - MAX_LOGS, "more folder")));
    }
    format!(
        "This project records its decisions in {}. Of {}, {in_force} {} in force; the most cited come first.\n",
        dirs.join(", "),
        count(side.records.len(), "record"),
        if in_force == 1 { "is" } else { "are" },
    )
}

fn title_line(side: &Side, record: &Record) -> String {
    let log =
        if side.logs.len() > 1 { format!(" in {}", paths::display(&side.log_of(record).dir)) } else { String::new() };
    let amended = if AmendmentJson::all(side, record).is_empty() { "" } else { " (amended)" };
    printable(&format!("{}{log}: {}{amended}", record.label, quoted(&excerpt(record.title().unwrap_or("untitled")))))
        + "\n"
}
