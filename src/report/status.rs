//! An overview of each log.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::phrasing::{self, count};
use crate::base::{Level, paths};
use crate::document::Verb;
use crate::engine::gate::Run;
use crate::finding::Finding;
use crate::index::{Index, Row};
use crate::log::{Log, LogId, SequenceId};
use crate::side::Side;

const MAX_TAGS: usize = 10;

#[derive(Serialize)]
pub struct Status<'a> {
    version: u32,
    logs: Vec<LogStatus<'a>>,
}

#[derive(Serialize)]
struct LogStatus<'a> {
    path: &'a str,
    profile: &'a str,
    found: &'static str,
    records: usize,
    states: BTreeMap<&'static str, usize>,
    tags: Vec<Tag>,
    edges: BTreeMap<&'static str, usize>,
    cross_log_dependencies: Vec<Dependency<'a>>,
    next_number: Option<u64>,
    /// The worst of `indexes`, or `absent`.
    index: &'static str,
    indexes: Vec<IndexStatus<'a>>,
    misfiled: Vec<&'a str>,
    errors: usize,
    warnings: usize,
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

fn tally<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

impl<'a> Status<'a> {
    pub fn of(run: &'a Run) -> Status<'a> {
        let side = &run.after;
        let of_log = |(at, log): (LogId, &'a Log)| {
            let records = side.records_of(log);
            let edges = || side.graph.edges.iter().filter(|edge| log.records.contains(&edge.from));
            let mut tags: Vec<Tag> = tally(records.iter().flat_map(|record| record.document.tags()))
                .into_iter()
                .map(|(tag, count)| Tag { tag, count })
                .collect();
            tags.sort_by_key(|tag| std::cmp::Reverse(tag.count));
            tags.truncate(MAX_TAGS);
            let crossing = edges().filter(|edge| edge.verb == Verb::DependsOn && !log.records.contains(&edge.to));
            let usual_prefix = tally(records.iter().filter_map(|record| Some(record.id.as_ref()?.prefix.as_str())))
                .into_iter()
                .max_by_key(|(_, count)| *count);
            let indexes: Vec<IndexStatus> = side
                .indexes_of(at)
                .iter()
                .filter_map(|index| Some(IndexStatus { path: &index.page.path, state: index_state(side, index)? }))
                .collect();
            let is_here = |finding: &&Finding| finding.identity.log.or(side.log_at(&finding.place.path)) == Some(at);
            let found = |level: Level| {
                run.verdict.findings.iter().filter(is_here).filter(|finding| finding.level == level).count()
            };
            LogStatus {
                path: paths::display(&log.dir),
                profile: log.policy.profile,
                found: log.found.describe(),
                records: records.len(),
                states: tally(records.iter().map(|record| record.state_name().unwrap_or("none"))),
                tags,
                edges: tally(edges().map(|edge| edge.verb.name())),
                cross_log_dependencies: crossing
                    .map(|edge| Dependency { from: &side.records[edge.from].label, to: &side.records[edge.to].label })
                    .collect(),
                next_number: usual_prefix
                    .filter(|_| !log.policy.filename.iter().any(|pattern| pattern.has_date()))
                    .map(|(prefix, _)| side.next_free(at, SequenceId::MAIN, prefix, &[])),
                index: ["invalid", "stale", "current"]
                    .into_iter()
                    .find(|state| indexes.iter().any(|index| index.state == *state))
                    .unwrap_or("absent"),
                indexes,
                misfiled: records
                    .iter()
                    .filter(|record| log.proper_folder(record).is_some())
                    .map(|record| record.path.as_str())
                    .collect(),
                errors: found(Level::Error),
                warnings: found(Level::Warning),
            }
        };
        Status { version: 1, logs: side.logs.iter_enumerated().map(of_log).collect() }
    }

    pub fn text(&self) -> String {
        if self.logs.is_empty() {
            return "No decision log was found. Start one with `adrgate init`, or name one with `--log DIR`.\n"
                .to_owned();
        }
        self.logs.iter().map(LogStatus::text).collect::<Vec<_>>().join("\n")
    }
}

impl LogStatus<'_> {
    fn text(&self) -> String {
        let counts = |counts: &BTreeMap<&str, usize>| -> Vec<String> {
            counts.iter().map(|(name, count)| format!("{count} {name}")).collect()
        };
        let indexes = self
            .indexes
            .iter()
            .map(|index| format!("{} is {}", index.path, index.state))
            .chain(self.indexes.is_empty().then(|| self.index.to_owned()));
        let advice = if self.errors + self.warnings > 0 { "; `adrgate check` shows them" } else { "" };
        let rows: [(&str, Vec<String>); 8] = [
            ("states", counts(&self.states)),
            ("tags", self.tags.iter().map(|tag| format!("{} ({})", phrasing::excerpt(&tag.tag), tag.count)).collect()),
            ("edges", counts(&self.edges)),
            (
                "across logs",
                self.cross_log_dependencies
                    .iter()
                    .map(|edge| format!("{} depends on {}", edge.from, edge.to))
                    .collect(),
            ),
            ("next number", self.next_number.iter().map(u64::to_string).collect()),
            ("index", indexes.collect()),
            ("misfiled", self.misfiled.iter().map(|path| (*path).to_owned()).collect()),
            ("findings", vec![format!("{}, {}{advice}", count(self.errors, "error"), count(self.warnings, "warning"))]),
        ];
        let lines = rows
            .iter()
            .filter(|(_, values)| !values.is_empty())
            .map(|(name, values)| format!("  {name:12} {}", values.join(", ")));
        let headline =
            format!("{}: {}, profile {}, {}", self.path, count(self.records, "record"), self.profile, self.found);
        std::iter::once(headline).chain(lines).map(|line| phrasing::printable(&line) + "\n").collect()
    }
}

/// `None` for a front page that is no index.
fn index_state(side: &Side, index: &Index) -> Option<&'static str> {
    let refreshed: Vec<_> = index.regions.iter().map(|region| index.refresh(region, side)).collect();
    let is_wrong =
        |row: &Row| row.record().is_none_or(|at| side.records[at].state.is_some_and(|state| !row.agrees_with(state)));
    match () {
        () if !index.marker_faults.is_empty() || refreshed.iter().any(Result::is_err) => Some("invalid"),
        () if refreshed.iter().flatten().any(Option::is_some)
            || index.is_hand_kept
                && (!index.missing(side).is_empty() || index.rows.iter().filter(|row| !row.is_aside).any(is_wrong)) =>
        {
            Some("stale")
        }
        () => (index.is_hand_kept || !refreshed.is_empty()).then_some("current"),
    }
}
