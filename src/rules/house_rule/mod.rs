//! Runs the checks that a team has written under `checks`.

mod field;
mod file;
mod select;
mod text;

pub use file::files_of;

use rayon::prelude::*;

use self::select::Selector;
use self::text::SearchedText;
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId, phrasing};
use crate::config::checks::CheckSettings;
use crate::config::{Glob, Switch};
use crate::document::{State, digest};
use crate::load::{PlacedCheck, Side};
use crate::log::{Log, Record};
use crate::snapshot::{Found, Snapshot};
use crate::template::Evaluation;

pub static RULE: Rule = Rule {
    id: RuleId::HouseRule,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error, unless the check has a `level`",
    finds: "A record or a file fails one of the team's own `checks`.",
    why: "A team's conventions hold only while something checks them. `house-rule/NAME` waives one check, \
        wherever a rule can be waived.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    checks:
      - {name: owner, field: owner, match: '^@[a-z-]+$', message: Name a team's handle.}
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[bad] Owner: nobody yet
[good] Owner: @orders
",
    check,
};

/// One way in which a target fails a check. `detail` tells it from the check's other faults in the same target.
fn fault(place: Place, message: String, advice: &str, detail: &str) -> Finding {
    Finding::new(place, message).help(advice).detail(detail)
}

/// Gives a fault the name, the level and the message of its check. A waiver may spell what it waives, which is no fault.
fn attribute(fault: Finding, check: &CheckSettings) -> Option<Finding> {
    let help = check.message.clone().unwrap_or(fault.help);
    let finding = Finding { rule: Some(RULE.id), check: Some(check.name.clone()), help, ..fault };
    let is_match = finding.discreet_message.is_some();
    (!is_match || !finding.is_in_own_waiver()).then(|| finding.warning_if(check.level == Some(Switch::Warning)))
}

fn check(cx: &Context) -> Vec<Finding> {
    // A change that accepts a decision does not answer for the code that was there before it.
    let applies =
        |it: &PlacedCheck| cx.after.is_on(*it) || !it.check.is_off() && (cx.is_baseline || was_cut_short(cx, *it));
    let checks: Vec<PlacedCheck> = cx.after.checks().filter(applies).collect();
    let by_log = checks.chunk_by(|a, b| a.log.map(|log| log.at) == b.log.map(|log| log.at));
    by_log.flat_map(|checks| run_checks(cx, checks[0].log, checks)).collect()
}

/// Runs the checks of one log, or those on files that belong to no log.
fn run_checks(cx: &Context, log: Option<&Log>, checks: &[PlacedCheck]) -> Vec<Finding> {
    let (mut findings, mut on_records) = (Vec::new(), Vec::new());
    for PlacedCheck { check, .. } in checks {
        let Some(globs) = &check.file else {
            on_records.extend(log.map(|log| (*check, Selector::new(check, &log.policy))));
            continue;
        };
        let faults = file::faults(cx, check, globs).into_iter();
        findings.extend(faults.filter_map(|fault| attribute(fault, check)).map(Finding::tied_to_file));
    }
    if let Some(log) = log.filter(|_| !on_records.is_empty()) {
        let records = cx.after.records_of(log).par_iter().with_min_len(32);
        findings.par_extend(records.flat_map_iter(|record| judge(cx, record, &on_records)));
    }
    for placed in checks {
        let Some(note) = cx.after.enforced(*placed).map(quote) else { continue };
        let own = findings.iter_mut().filter(|finding| finding.check.as_ref() == Some(&placed.check.name));
        own.for_each(|finding| finding.note = [&*finding.note, &note].join("\n").trim_start().to_owned());
    }
    findings.iter_mut().for_each(|finding| finding.identity.log = log.map(|log| log.at));
    findings
}

/// Whether the change ends the check's decision in a way that no record's life takes: it deletes the record, or calls
/// it proposed or rejected. That change is still held to the check.
fn was_cut_short(cx: &Context, placed: PlacedCheck) -> bool {
    let Some(change) = cx.change else { return false };
    let earlier = PlacedCheck { log: placed.log.and_then(|log| change.earlier_log(log.at)), ..placed };
    let Some(old) = change.before.enforced(earlier) else { return false };
    let now = if old.import.is_some() { cx.after.enforced_by(placed).first().copied() } else { change.later(old) };
    now.is_none_or(|now| old.is_settled() && matches!(now.state, Some(State::Proposed | State::Rejected)))
}

fn quote(record: &Record) -> String {
    let decision = digest::decision(&record.document).unwrap_or_default();
    format!("{} ({}) decides: \"{decision}\"", record.label, record.shown_place())
}

/// How many records or files a check looks at.
pub fn selected(side: &Side, placed: PlacedCheck) -> usize {
    match (&placed.check.file, placed.log) {
        _ if !side.is_on(placed) => 0,
        (Some(globs), _) => file::targets(globs, &side.snapshot).len(),
        (None, None) => 0,
        (None, Some(log)) => {
            let selector = Selector::new(placed.check, &log.policy);
            let records = side.records_of(log).iter();
            records.filter(|record| record.document.is_read_in_full() && selector.selects(record)).count()
        }
    }
}

fn assertion(cx: &Context, check: &CheckSettings, record: &Record) -> Option<Finding> {
    const CHANGE_IT: &str = "change the record so that it does";
    let expression = phrasing::one_line(check.assert.as_ref()?);
    let (problem, advice) = match cx.after.assertions.judge(check, record) {
        Ok(Evaluation::Holds) => return None,
        Ok(Evaluation::Fails(None)) => ("does not hold for this record".to_owned(), CHANGE_IT),
        Ok(Evaluation::Fails(Some(sides))) => {
            let [left, right] = sides.map(|side| phrasing::excerpt(&side));
            (format!("does not hold: the left side is `{left}`, and the right `{right}`"), CHANGE_IT)
        }
        Err(why) => (
            format!("cannot be worked out for this record: {why}"),
            "give the record what the check reads, or narrow the check with `where`",
        ),
    };
    Some(fault(record.headline(), format!("`{expression}` {problem}"), advice, "assert"))
}

fn judge(cx: &Context, record: &Record, checks: &[(&CheckSettings, Selector)]) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !record.document.is_read_in_full() {
        return findings;
    }
    let mut faults = Vec::new();
    for (check, _) in checks.iter().filter(|(_, selector)| selector.selects(record)) {
        match (&check.field, &check.section) {
            (Some(name), _) => field::FieldCheck { cx, check, name, record }.run(&mut faults),
            (None, Some(sections)) => text::in_sections(check, sections, record, &mut faults),
            (None, None) if check.assert.is_some() => faults.extend(assertion(cx, check, record)),
            (None, None) => faults.extend(SearchedText::of_record(record).faults(check)),
        }
        findings.extend(faults.drain(..).filter_map(|fault| Some(attribute(fault, check)?.involving([record.at]))));
    }
    findings
}

/// What `match` with `min` and `max` asks, as advice.
fn wanted_matches(check: &CheckSettings, pattern: &str) -> String {
    match (check.fewest(), check.max) {
        (1, None) => format!("write text that matches `{pattern}`"),
        (min, None) => format!("it needs at least {} of `{pattern}`", matches(min)),
        (min, Some(max)) if min == max => format!("it needs exactly {} of `{pattern}`", matches(min)),
        (0, Some(max)) => format!("it may have at most {} of `{pattern}`", matches(max)),
        (min, Some(max)) => format!("it needs from {min} to {max} matches of `{pattern}`"),
    }
}

fn matches(count: usize) -> String {
    match count {
        0 => "no match".to_owned(),
        1 => "1 match".to_owned(),
        _ => format!("{count} matches"),
    }
}

/// The fault of `subject`, which has `count` matches, where that is too few or too many.
fn miscount(check: &CheckSettings, pattern: &str, subject: &str, count: usize, place: Place) -> Finding {
    let (limit, detail) = match check.max {
        Some(max) if count > max => (format!(", and may have {max}"), "too many"),
        _ if check.fewest() > 1 => (format!(", and needs {}", check.fewest()), "too few"),
        _ => (String::new(), "too few"),
    };
    let message = format!("{subject} has {} of `{pattern}`{limit}", matches(count));
    fault(place, message, &wanted_matches(check, pattern), detail)
}

/// Whether `check`, if it is about files that need not be records, may judge one of `paths` differently on two sides.
pub fn may_differ(check: &CheckSettings, sides: [&Snapshot; 2], paths: &[&str]) -> bool {
    let Some(globs) = &check.file else { return false };
    // Through a symlink, a check may reach any file.
    let is_linked = |glob: &Glob| match sides[1].find(glob.fixed_part()) {
        Found::File(real) | Found::Folder(real) => real != glob.fixed_part(),
        Found::Outside | Found::Nothing => false,
    };
    let differs = |path: &&str| {
        let [before, after] = sides.map(|side| verdict_on(check, path, side));
        before.is_none() || before != after
    };
    globs.included().any(is_linked) || paths.iter().filter(|path| globs.covers(path)).any(differs)
}

/// A file's faults, each with the lines that waive it. `None` if the file cannot be searched.
fn verdict_on(check: &CheckSettings, path: &str, snapshot: &Snapshot) -> Option<Vec<String>> {
    if snapshot.entry(path).is_none() {
        return Some(Vec::new());
    }
    let mut verdict = Vec::new();
    for finding in file::in_file(check, path, snapshot)?.into_iter().filter_map(|fault| attribute(fault, check)) {
        let waiver = finding.waiving_line().map(|comment| format!("\n{comment}\n{}", finding.place.surroundings()));
        verdict.push(format!("{}{}", finding.identity.detail, waiver.unwrap_or_default()));
    }
    verdict.sort_unstable();
    Some(verdict)
}
