//! An overview of each log.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;

use super::{printable_lines, short_title, tally};
use crate::base::phrasing::{count, excerpt};
use crate::base::{Level, paths};
use crate::check::Run;
use crate::config::{self, SYNC_HELP};
use crate::document::{State, Verb};
use crate::index::Health;
use crate::load::{Import, PlacedCheck, Side};
use crate::log::{Log, Numbering, Record, SequenceId};
use crate::numbering::OutsideNumbers;
use crate::rules::house_rule;

const MAX_TAGS: usize = 10;
/// The text shows only the oldest proposals.
const MAX_PROPOSALS: usize = 10;

#[derive(Serialize)]
pub struct Overview<'a> {
    version: u32,
    logs: Vec<LogStatus<'a>>,
    /// The checks on files that belong to no log.
    checks: Vec<CheckStatus<'a>>,
    /// The files of the settings, each laid over those before it.
    settings: Vec<SettingsSource<'a>>,
    imports: Vec<ImportStatus<'a>>,
}

#[derive(Serialize)]
struct SettingsSource<'a> {
    file: &'a str,
    keys: Vec<String>,
}

#[derive(Serialize)]
struct ImportStatus<'a> {
    name: &'a str,
    git: &'a str,
    rev: &'a str,
    /// `None` where the import cannot be read.
    records: Option<usize>,
}

#[derive(Serialize)]
struct LogStatus<'a> {
    path: &'a str,
    profile: &'a str,
    found: &'static str,
    records: usize,
    states: BTreeMap<&'static str, usize>,
    proposals: Vec<OpenProposal<'a>>,
    tags: Vec<Tag>,
    edges: BTreeMap<&'static str, usize>,
    cross_log_dependencies: Vec<Dependency<'a>>,
    next_number: Option<u64>,
    /// The worst of `indexes`, or `absent`.
    index: &'static str,
    indexes: Vec<IndexStatus<'a>>,
    misfiled: Vec<&'a str>,
    checks: Vec<CheckStatus<'a>>,
    errors: usize,
    warnings: usize,
}

#[derive(Serialize)]
struct OpenProposal<'a> {
    id: &'a str,
    title: Option<&'a str>,
    path: &'a str,
    date: Option<String>,
    age_days: Option<i64>,
}

impl OpenProposal<'_> {
    fn text(&self) -> String {
        let age = match self.age_days.map(usize::try_from) {
            Some(Ok(days)) => format!("{} old", count(days, "day")),
            Some(Err(_)) => "dated in the future".to_owned(),
            None => "age unknown".to_owned(),
        };
        format!("{} ({}), {age}", self.id, short_title(self.title))
    }
}

#[derive(Serialize)]
struct CheckStatus<'a> {
    name: &'a str,
    /// How many records or files the check looks at.
    selected: usize,
    /// The file of the settings that the check is written in.
    from: String,
}

impl<'a> CheckStatus<'a> {
    fn of(side: &'a Side, log: Option<&Log>) -> Vec<CheckStatus<'a>> {
        let own = side.checks().filter(|placed| placed.log.map(|log| log.at) == log.map(|log| log.at));
        let status = |placed: PlacedCheck<'a>| CheckStatus {
            name: &placed.check.name,
            selected: house_rule::selected(side, placed),
            from: side.place_in_check(placed, "name").path,
        };
        own.map(status).collect()
    }

    fn text(&self) -> String {
        let from = if self.from == config::FILE { String::new() } else { format!(", from {}", self.from) };
        format!("{} (looks at {}{from})", self.name, self.selected)
    }
}

#[derive(Serialize)]
struct Tag {
    tag: String,
    count: usize,
}

#[derive(Serialize)]
struct Dependency<'a> {
    from: &'a str,
    to: &'a str,
}

#[derive(Serialize)]
struct IndexStatus<'a> {
    path: &'a str,
    state: &'static str,
}

impl<'a> Overview<'a> {
    pub fn of(run: &'a Run, outside: &OutsideNumbers, today: Date) -> Overview<'a> {
        let side = &run.after;
        let import = |import: &'a Arc<Import>| ImportStatus {
            name: import.name(),
            git: &import.settings.address,
            rev: &import.settings.revision,
            records: import.side().ok().map(|side| side.records.len()),
        };
        let settings = side.settings.files.iter().map(|it| SettingsSource { file: &it.path, keys: it.key_names() });
        Overview {
            version: 1,
            logs: side.logs.iter().map(|log| LogStatus::of(run, log, outside, today)).collect(),
            checks: CheckStatus::of(side, None),
            settings: settings.collect(),
            imports: side.imports.iter().map(import).collect(),
        }
    }

    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        for ImportStatus { name, git, rev, records } in &self.imports {
            let records = records.map_or(format!("not read; {SYNC_HELP}"), |records| count(records, "record"));
            lines.push(format!("import {name}: {git} at {rev}, {records}"));
        }
        for SettingsSource { file, keys } in self.settings.iter().filter(|_| self.settings.len() > 1) {
            lines.push(format!("settings from {file}: {}", keys.join(", ")));
        }
        lines.extend(self.checks.iter().map(|check| format!("check {}", check.text())));
        let mut parts: Vec<String> = self.logs.iter().map(LogStatus::text).collect();
        parts.extend((!lines.is_empty()).then(|| printable_lines(lines)));
        if parts.is_empty() {
            return "No decision log was found. Start one with `adrgate init`, or name one with `--log DIR`.\n"
                .to_owned();
        }
        parts.join("\n")
    }
}

impl<'a> LogStatus<'a> {
    fn of(run: &'a Run, log: &'a Log, outside: &OutsideNumbers, today: Date) -> LogStatus<'a> {
        let side = &run.after;
        let records = side.records_of(log);
        let edges = side.graph.edges.iter().filter(|edge| log.records.contains(&edge.from));
        let crossing = edges.clone().filter(|edge| edge.verb == Verb::DependsOn && !log.records.contains(&edge.to));
        let misfiled = records.iter().filter(|record| log.proper_folder(record).is_some());
        let mut indexes = Vec::new();
        let mut worst = None;
        for index in side.indexes_of(log.at) {
            let Some(health) = index.health(side) else { continue };
            indexes.push(IndexStatus { path: &index.page.path, state: health.name() });
            worst = worst.max(Some(health));
        }
        LogStatus {
            path: paths::display(&log.dir),
            profile: log.policy.profile,
            found: log.found.describe(),
            records: records.len(),
            states: tally(records.iter().map(|record| record.state_name().unwrap_or("none"))),
            proposals: open_proposals(records, today),
            tags: commonest_tags(records),
            edges: tally(edges.map(|edge| edge.verb.name())),
            cross_log_dependencies: crossing
                .map(|edge| Dependency { from: &side.records[edge.from].label, to: &side.records[edge.to].label })
                .collect(),
            next_number: next_number(side, log, outside),
            index: worst.map_or("absent", Health::name),
            indexes,
            misfiled: misfiled.map(|record| record.path.as_str()).collect(),
            checks: CheckStatus::of(side, Some(log)),
            errors: count_findings(run, log, Level::Error),
            warnings: count_findings(run, log, Level::Warning),
        }
    }

    fn text(&self) -> String {
        let indexes = self.indexes.iter().map(|index| format!("{} is {}", index.path, index.state));
        let tags = self.tags.iter().map(|tag| format!("{} ({})", excerpt(&tag.tag), tag.count));
        let crossing = self.cross_log_dependencies.iter().map(|edge| format!("{} depends on {}", edge.from, edge.to));
        let advice = if self.errors + self.warnings > 0 { "; `adrgate check` shows them" } else { "" };
        let rows: [(&str, Vec<String>); 9] = [
            ("states", counts(&self.states)),
            ("tags", tags.collect()),
            ("edges", counts(&self.edges)),
            ("across logs", crossing.collect()),
            ("next number", self.next_number.iter().map(u64::to_string).collect()),
            ("index", if self.indexes.is_empty() { vec![self.index.to_owned()] } else { indexes.collect() }),
            ("misfiled", self.misfiled.iter().map(|path| (*path).to_owned()).collect()),
            ("checks", self.checks.iter().map(CheckStatus::text).collect()),
            ("findings", vec![format!("{}, {}{advice}", count(self.errors, "error"), count(self.warnings, "warning"))]),
        ];
        let mut lines =
            vec![format!("{}: {}, profile {}, {}", self.path, count(self.records, "record"), self.profile, self.found)];
        for (name, values) in rows.iter().filter(|(_, values)| !values.is_empty()) {
            lines.push(format!("  {name:12} {}", values.join(", ")));
        }
        for (at, proposal) in self.proposals.iter().take(MAX_PROPOSALS).enumerate() {
            lines.push(format!("  {:12} {}", if at == 0 { "proposals" } else { "" }, proposal.text()));
        }
        if self.proposals.len() > MAX_PROPOSALS {
            lines.push(format!("  {:12} … and {} more", "", self.proposals.len() - MAX_PROPOSALS));
        }
        printable_lines(lines)
    }
}

/// The oldest proposal comes first.
fn open_proposals(records: &[Record], today: Date) -> Vec<OpenProposal<'_>> {
    let mut proposals = Vec::new();
    for record in records.iter().filter(|record| record.state == Some(State::Proposed)) {
        let date = record.date();
        let day = date.as_deref().and_then(|date| date.parse::<Date>().ok());
        let age_days = day.map(|day| today.duration_since(day).as_hours() / 24);
        proposals.push(OpenProposal { id: &record.label, title: record.title(), path: &record.path, date, age_days });
    }
    proposals.sort_by_key(|proposal| std::cmp::Reverse(proposal.age_days));
    proposals
}

fn commonest_tags(records: &[Record]) -> Vec<Tag> {
    let counts = tally(records.iter().flat_map(|record| record.document.tags()));
    let mut tags: Vec<Tag> = counts.into_iter().map(|(tag, count)| Tag { tag, count }).collect();
    tags.sort_by_key(|tag| std::cmp::Reverse(tag.count));
    tags.truncate(MAX_TAGS);
    tags
}

/// `None` for a log whose records are named by date.
fn next_number(side: &Side, log: &Log, outside: &OutsideNumbers) -> Option<u64> {
    if log.policy.filename.iter().any(|pattern| pattern.has_date()) {
        return None;
    }
    let numbering = Numbering::new(log.at, SequenceId::MAIN, side.style(log.at).prefix()?);
    Some(side.free_numbers(numbering, outside).take().number)
}

fn count_findings(run: &Run, log: &Log, level: Level) -> usize {
    let at_level = run.verdict.findings.iter().filter(|finding| finding.level == level);
    at_level.filter(|finding| finding.log(&run.after) == Some(log.at)).count()
}

fn counts(tally: &BTreeMap<&str, usize>) -> Vec<String> {
    tally.iter().map(|(name, count)| format!("{count} {name}")).collect()
}
