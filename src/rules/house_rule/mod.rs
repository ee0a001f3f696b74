//! Runs the checks that a team has written under `checks`.

mod field;
mod file;
mod select;
mod text;
mod value;

use rayon::prelude::*;

use self::select::Selector;
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId};
use crate::config::Switch;
use crate::config::checks::CheckSettings;
use crate::log::Record;
use crate::snapshot::Snapshot;

pub static RULE: Rule = Rule {
    id: RuleId::HouseRule,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error, unless the check has a `level`",
    finds: "A record or a file fails one of the log's own `checks`.",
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
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Owner: nobody yet
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Owner: @orders
",
    check,
};

/// One way in which a target fails a check.
struct Fault {
    place: Place,
    message: String,
    /// What to do, for a check that has no `message`.
    advice: String,
    /// Tells it from the check's other faults in the same record.
    detail: String,
}

impl Fault {
    fn into_finding(self, check: &CheckSettings) -> Finding {
        let finding = Finding::new(self.place, self.message)
            .warning_if(check.level == Some(Switch::Warning))
            .detail(format!("{}\0{}", check.name, self.detail))
            .help(check.message.clone().unwrap_or(self.advice));
        Finding { check: Some(check.name.clone()), ..finding }
    }
}

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for log in &cx.after.logs {
        let first = findings.len();
        let mut on_records = Vec::new();
        for check in log.policy.checks.iter().filter(|check| check.level != Some(Switch::Off)) {
            match &check.file {
                Some(glob) => {
                    let faults = file::faults(check, glob, &cx.after.snapshot);
                    findings.extend(faults.into_iter().map(|fault| fault.into_finding(check)));
                }
                None => on_records.push((check, Selector::new(check, &log.policy))),
            }
        }
        if !on_records.is_empty() {
            let records = cx.after.records_of(log).par_iter().with_min_len(32);
            findings.par_extend(records.flat_map_iter(|record| judge(cx, record, &on_records)));
        }
        for finding in &mut findings[first..] {
            finding.identity.log = Some(log.at);
        }
    }
    findings
}

fn judge(cx: &Context, record: &Record, checks: &[(&CheckSettings, Selector)]) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !record.document.is_read_in_full() {
        return findings;
    }
    let mut faults = Vec::new();
    for (check, selector) in checks {
        if !selector.selects(record) {
            continue;
        }
        match (&check.field, &check.section) {
            (Some(name), _) => field::Judge { cx, check, name, record }.run(&mut faults),
            (None, Some(sections)) => text::in_sections(check, sections, record, &mut faults),
            (None, None) => text::in_record(check, record, &mut faults),
        }
        findings.extend(faults.drain(..).map(|fault| fault.into_finding(check).involving([record.at])));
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
fn miscount(check: &CheckSettings, pattern: &str, subject: &str, count: usize, place: Place) -> Fault {
    let (limit, detail) = match check.max {
        Some(max) if count > max => (format!(", and may have {max}"), "too many"),
        _ if check.fewest() > 1 => (format!(", and needs {}", check.fewest()), "too few"),
        _ => (String::new(), "too few"),
    };
    let message = format!("{subject} has {} of `{pattern}`{limit}", matches(count));
    Fault { place, message, advice: wanted_matches(check, pattern), detail: detail.to_owned() }
}

/// Whether `check`, if it is about files that need not be records, finds a fault in `snapshot`.
pub fn faults_a_file(check: &CheckSettings, snapshot: &Snapshot) -> bool {
    check.file.as_ref().is_some_and(|glob| !file::faults(check, glob, snapshot).is_empty())
}
