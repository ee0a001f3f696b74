//! The closing line: what was compared, what was read, and what was found.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::printable_lines;
use crate::base::phrasing::{count, excerpt, printable};
use crate::base::{RuleId, paths};
use crate::change::ChangeSet;
use crate::check::Run;
use crate::config::{Frozen, Switch};
use crate::load::{PlacedCheck, Side};
use crate::log::{Evidence, LeftOut, Record};
use crate::rules::{Mode, house_rule};

#[derive(Debug, Clone, Default, Serialize)]
pub struct Summary {
    pub logs: usize,
    pub records: usize,
    pub errors: usize,
    pub warnings: usize,
    pub existing: usize,
    pub allowed: usize,
    pub fixable: usize,
    pub compared: String,
    pub settings_changed: bool,
    /// Documents in a log that were not taken as records.
    pub other_documents: usize,
    /// Symlinks and pointers that leave the repository, and binary or oversized files.
    pub skipped: usize,
    /// Records with no status, or with one that means no known state.
    pub without_state: usize,
    #[serde(skip)]
    pub shows_old: bool,
    /// The rules and checks whose findings the change hides by its own settings.
    #[serde(skip)]
    pub hidden: BTreeSet<String>,
    /// Whether something went unchecked, or was let through, that its author may take for checked.
    #[serde(skip)]
    pub has_caveat: bool,
    /// What was not read, or is not guarded, that the reader may take to be. Each is a clause of the closing line.
    #[serde(skip)]
    pub caveats: Vec<String>,
    /// What `--verbose` adds.
    #[serde(skip)]
    pub details: Vec<String>,
}

impl Summary {
    /// Fills in all but the counts of findings.
    pub(super) fn of(run: &Run) -> Summary {
        let side = &run.after;
        let others = || side.logs.iter().flat_map(|log| side.others(log));
        let escaping = others().filter(|(_, reason)| *reason == LeftOut::LeavesTheRepository).count();
        Summary {
            without_state: side.records.iter().filter(|record| record.state.is_none()).count(),
            caveats: caveats(run, escaping + side.skipped.len()),
            logs: side.logs.len(),
            records: side.records.len(),
            compared: run.description.clone(),
            settings_changed: run.change.as_ref().is_some_and(ChangeSet::touches_settings),
            other_documents: others().count() - escaping,
            skipped: escaping + side.skipped.len() + run.scan.skipped + run.verdict.unread.len(),
            has_caveat: has_caveat(run),
            details: details(run),
            ..Summary::default()
        }
    }

    pub fn has_nothing_to_say(&self) -> bool {
        self.errors == 0 && self.warnings == 0 && !self.has_caveat
    }

    pub fn line(&self) -> String {
        let found = match (self.errors, self.warnings) {
            (0, 0) if self.existing > 0 => "no new findings".to_owned(),
            (0, 0) => "no findings".to_owned(),
            (errors, warnings) => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
        };
        let how_to_see = if self.shows_old { "" } else { " (`--all` shows them)" };
        let hidden: Vec<&str> = self.hidden.iter().map(String::as_str).collect();
        let remarks = [
            (self.fixable > 0).then(|| format!("{} that `adrgate check --fix` repairs", self.fixable)),
            (self.existing > 0).then(|| format!("{} old{how_to_see}", self.existing)),
            (self.allowed > 0).then(|| format!("{} allowed", self.allowed)),
            self.settings_changed.then(|| "the settings changed".to_owned()),
            (!hidden.is_empty()).then(|| format!("the change itself waives {}", hidden.join(", "))),
        ];
        let remarks: String = remarks.iter().flatten().chain(&self.caveats).map(|it| format!("; {it}")).collect();
        let (records, logs) = (count(self.records, "record"), count(self.logs, "log"));
        printable(&format!("Checked {records} in {logs} ({}): {found}{remarks}.", self.compared))
    }

    pub fn text(&self, verbose: bool) -> String {
        let details = if verbose { self.details.as_slice() } else { &[] };
        printable_lines(details) + &self.line() + "\n"
    }
}

/// The lines that `--verbose` adds.
fn details(run: &Run) -> Vec<String> {
    let (side, mut lines) = (&run.after, Vec::new());
    lines.extend(side.skipped.iter().map(|path| format!("{path}: skipped, because it points out of the repository")));
    lines.extend(side.shadows.iter().map(|it| format!("{}: no log, since it copies or discusses {}", it.dir, it.of)));
    for file in &side.unread_files {
        lines.push(format!("{file}: not read, since it lacks three headings that open with an id such as D-001"));
    }
    for (log, conventions) in side.logs.iter().zip(&run.verdict.conventions) {
        let (dir, records) = (paths::display(&log.dir), count(log.record_count(), "record"));
        lines.push(format!("{dir}: {records}, profile {}, {}", log.policy.profile, log.found.describe()));
        lines.extend(log.is_guess.then(|| "  only warnings, since its documents do not read as records".to_owned()));
        let conventions = conventions.describe();
        lines.extend((!conventions.is_empty()).then(|| format!("  habits: {}", conventions.join("; "))));
        let indexes = side.indexes_of(log.at).iter().filter(|index| index.lists_records());
        lines.extend(indexes.map(|index| format!("  index: {}", index.page.path)));
        lines.extend(side.records_of(log).iter().filter(|record| record.state.is_none()).map(why_stateless));
        let unnamed = side.records_of(log).iter().filter(|record| record.evidence == Evidence::Contents);
        lines.extend(unnamed.map(|record| format!("  a record by its contents, not its name: {}", record.path)));
        for check in &log.policy.checks {
            let noun = if check.file.is_some() { "file" } else { "record" };
            let selected = house_rule::selected(side, PlacedCheck { log: Some(log), check });
            lines.push(format!("  check {}: looks at {}", check.name, count(selected, noun)));
        }
        lines.extend(log.templates.iter().map(|template| format!("  template: {}", template.path)));
        lines.extend(side.others(log).map(|(path, reason)| format!("  not a record: {path} ({})", reason.describe())));
    }
    lines.extend(run.verdict.unread.iter().map(|path| format!("{path}: binary, so no check searched it")));
    if run.scan.scanned + run.scan.skipped > 0 {
        let (scanned, skipped) = (count(run.scan.scanned, "file"), run.scan.skipped);
        lines.push(format!("{scanned} scanned for citations, and {skipped} skipped as binary or too large"));
    }
    lines
}

fn left_out(documents: usize) -> String {
    match documents {
        1 => "1 document not taken as a record (`--verbose` names it)".to_owned(),
        _ => format!("{documents} documents not taken as records (`--verbose` names them)"),
    }
}

/// A check of a change speaks only of the files that it touches, and none speaks of what the settings leave out.
fn caveats(run: &Run, escaping: usize) -> Vec<String> {
    let side = &run.after;
    let is_concerned = |path: &str| run.change.as_ref().is_none_or(|change| change.files.has(path));
    let is_surprise = |reason: &LeftOut| !matches!(reason, LeftOut::Excluded | LeftOut::LeavesTheRepository);
    let others = side.logs.iter().flat_map(|log| side.others(log));
    let others = others.filter(|(path, reason)| is_surprise(reason) && is_concerned(path)).count();
    let is_unguarded =
        |record: &&Record| record.state.is_none() && side.log_of(record).policy.frozen != Some(Frozen::Off);
    let unguarded = side.records.iter().filter(is_unguarded).filter(|record| is_concerned(&record.path)).count();
    let escaping = escaping + run.verdict.unread.iter().filter(|path| is_concerned(path)).count();
    let caveats = [
        (others > 0).then(|| left_out(others)),
        (unguarded > 0).then(|| format!("{} without a state (`--verbose` says why)", count(unguarded, "record"))),
        (escaping > 0).then(|| format!("{} skipped", count(escaping, "file"))),
    ];
    caveats.into_iter().flatten().chain(idle_rules(run)).collect()
}

/// The rules that the settings give a level, but that had nothing to go on.
fn idle_rules(run: &Run) -> Vec<String> {
    let settings = &run.after.settings;
    let levels = settings.logs.iter().flat_map(|log| &log.rules).chain(&settings.defaults.rules);
    let rules: BTreeSet<RuleId> = levels.filter(|(_, level)| **level != Switch::Off).map(|(rule, _)| *rule).collect();
    let mut by_need: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for rule in rules {
        let need = match rule.mode() {
            _ if rule == RuleId::MissingDecision && settings.needs_record.is_empty() => "`needs-record`",
            Mode::Change if run.change.is_none() => "`--staged` or `--base`",
            _ => continue,
        };
        by_need.entry(need).or_default().push(rule.name());
    }
    by_need.into_iter().map(|(need, rules)| format!("not applied without {need}: {}", rules.join(", "))).collect()
}

fn has_caveat(run: &Run) -> bool {
    let others = |side: &Side| side.logs.iter().map(|log| log.others.len()).sum::<usize>();
    let Some(before) = run.before() else { return run.has_unread };
    let lets_through = run.verdict.allowed.iter().any(|finding| !finding.is_old);
    let adds_unread = run.change.iter().any(|change| run.verdict.unread.iter().any(|path| change.files.has(path)));
    run.has_unread || adds_unread || lets_through || others(&run.after) > others(before)
}

fn why_stateless(record: &Record) -> String {
    let why = match record.document.status() {
        Some(status) => format!("`statuses` can give `{}` a meaning", excerpt(&status.word)),
        None => "it has no status; `default-state` can stand in".to_owned(),
    };
    format!("  no state, so edits are not guarded: {} ({why})", record.address())
}
