//! The baseline: the errors that stood when a team took adrgate on, stored as their keys.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::base::{self, text};
use crate::change::ChangeSet;
use crate::config::BASELINE_FILE;
use crate::finding::{Finding, Keys};
use crate::load::Side;
use crate::snapshot::{Found, Snapshot};

const HEADER: &str =
    "# Findings that adrgate lets through. `adrgate init --allow-existing` drops those that are mended.\n";

/// How many findings each key may stand for.
#[derive(Default)]
pub struct Baseline(BTreeMap<String, usize>);

/// A finding's line. It ends in no tab, since editors would trim that.
fn line_of(finding: &Finding) -> &str {
    finding.key.0.trim_end()
}

impl Baseline {
    pub fn read(snapshot: &Snapshot) -> Baseline {
        let Some(bytes) = snapshot.bytes(BASELINE_FILE) else { return Baseline::default() };
        let decoded = base::decode(bytes);
        Baseline::of_lines(text::without_bom(&decoded.text).lines().filter(|line| !line.starts_with('#')))
    }

    pub fn of(findings: &[Finding]) -> Baseline {
        Baseline::of_lines(findings.iter().map(line_of))
    }

    fn of_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Baseline {
        let mut baseline = Baseline::default();
        for line in lines.map(str::trim_end).filter(|line| !line.is_empty()) {
            *baseline.0.entry(line.to_owned()).or_default() += 1;
        }
        baseline
    }

    pub fn count(&self) -> usize {
        self.0.values().sum()
    }

    /// The file's text. It has a sorted line for each finding, so that two branches seldom edit the same place.
    pub fn text(&self) -> String {
        let lines = self.0.iter().map(|(line, count)| format!("{line}\n").repeat(*count));
        std::iter::once(HEADER.to_owned()).chain(lines).collect()
    }

    /// Takes out the findings that the entries stand for, of those that are `wanted`, and uses those entries up.
    pub fn take(&mut self, side: &Side, findings: &mut Vec<Finding>, wanted: fn(&Finding) -> bool) -> Vec<Finding> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let mut taken: Vec<Finding> = findings.extract_if(.., |it| wanted(it) && self.use_up(line_of(it))).collect();
        if findings.iter().any(wanted) {
            let mut orphans = self.orphans(side);
            taken.extend(findings.extract_if(.., |finding| {
                let entry = orphans.get_mut(&without_subjects(line_of(finding))).filter(|_| wanted(finding));
                entry.and_then(Vec::pop).is_some_and(|entry| self.use_up(&entry))
            }));
        }
        taken
    }

    fn use_up(&mut self, line: &str) -> bool {
        let Some(count) = self.0.get_mut(line).filter(|count| **count > 0) else { return false };
        *count -= 1;
        true
    }

    /// The unused entries whose file or record is gone, by rule and detail. A file that was renamed, or a record that
    /// was retitled, finds its entry here.
    fn orphans(&self, side: &Side) -> HashMap<String, Vec<String>> {
        let keys = Keys::of(side);
        let records: HashSet<String> = side.records.iter().map(|record| keys.record(record)).collect();
        let is_gone = |subject: &str| !records.contains(subject) && side.snapshot.find(subject) == Found::Nothing;
        let mut orphans: HashMap<String, Vec<String>> = HashMap::default();
        for (line, count) in self.0.iter().filter(|(line, _)| subjects(line).any(is_gone)) {
            orphans.entry(without_subjects(line)).or_default().extend(vec![line.clone(); *count]);
        }
        orphans
    }

    /// The entries that `earlier` lacks.
    fn since(mut self, earlier: &Baseline) -> Baseline {
        for (line, count) in &mut self.0 {
            *count = count.saturating_sub(earlier.0.get(line).copied().unwrap_or(0));
        }
        self
    }
}

/// The records or the file of a line.
fn subjects(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t').nth(1).unwrap_or("").split(Keys::SUBJECT_SEPARATOR)
}

fn without_subjects(line: &str) -> String {
    line.split('\t').step_by(2).collect::<Vec<&str>>().join("\t")
}

/// Takes out the findings that the baseline lets through. A fault that a change brings is new even where a spare entry
/// fits it, unless the change adds that entry too. Under trusted settings it cannot.
pub fn take_listed(
    side: &Side,
    change: Option<&ChangeSet>,
    is_trusted: bool,
    findings: &mut Vec<Finding>,
) -> Vec<Finding> {
    let Some(change) = change else { return Baseline::read(&side.snapshot).take(side, findings, |_| true) };
    let mut baseline = Baseline::read(if is_trusted { &change.before.snapshot } else { &side.snapshot });
    let mut listed = baseline.take(side, findings, |finding| finding.is_old);
    if !is_trusted && change.files.has(BASELINE_FILE) {
        let mut added = Baseline::read(&side.snapshot).since(&Baseline::read(&change.before.snapshot));
        for line in listed.iter().map(line_of).filter(|line| baseline.0.get(*line) == Some(&0)) {
            added.0.remove(line);
        }
        for mut finding in findings.extract_if(.., |finding| !finding.is_old && added.use_up(line_of(finding))) {
            finding.is_hidden_by_change = true;
            finding.add_note(&format!("this change adds it to {BASELINE_FILE}"));
            listed.push(finding);
        }
    }
    listed
}
