//! Lets through what the settings, a record's comments or the run itself allow, and reports idle allowances.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::{Check, mode_of, with_level};
use crate::base::{RuleId, phrasing};
use crate::change::ChangeSet;
use crate::config::Waiver;
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{Record, RecordId};
use crate::markup::Markup;
use crate::rules::{Mode, unused_allow};

pub fn any(check: &Check) -> bool {
    !check.after.settings.allow.is_empty()
        || check.after.records.iter().any(|record| record.document.allowances().next().is_some())
}

/// Takes out the findings that a comment on the line above waives. That comes before the subtraction, or a waived
/// finding could pass for the old self of a new one.
pub fn take_waived_lines(findings: &mut Vec<Finding>, trusted: Option<&ChangeSet>) -> Vec<Finding> {
    let is_waived = |finding: &mut Finding| {
        let Some(comment) = finding.waiving_line() else { return false };
        let was_there = |change: &ChangeSet| {
            let earlier = change.before.snapshot.bytes(&change.origin(&finding.place.path)).unwrap_or_default();
            let earlier = String::from_utf8_lossy(&earlier);
            let mut pairs = earlier.lines().zip(earlier.lines().skip(1));
            pairs.any(|(above, line)| {
                above.trim() == comment.trim() && line.contains(finding.place.surroundings().trim())
            })
        };
        finding.rule.is_some_and(|rule| mode_of(rule) != Mode::Change) && trusted.is_none_or(was_there)
    };
    findings.extract_if(.., is_waived).collect()
}

/// Findings, parted by whether something allows them.
#[derive(Default)]
pub struct Sorted {
    pub standing: Vec<Finding>,
    pub allowed: Vec<Finding>,
}

/// `old` are the before side's findings, which tell whether an idle allowance was idle already.
pub fn apply(check: &Check, findings: Vec<Finding>, old: &[Finding]) -> Sorted {
    let mut now = Allowances::in_force(check);
    let mut sorted = Sorted::default();
    for finding in findings {
        now.sort(finding, &mut sorted);
    }

    let before = check.change.map(|change| Allowances::used_by(&change.before, old));
    let mut idle = idle_entries(check, &now, before.as_ref());
    idle.extend(idle_comments(check, &now, before.as_ref()));
    for finding in idle {
        if let Some(finding) = with_level(check.after, &unused_allow::RULE, finding.warning()) {
            now.sort(finding, &mut sorted);
        }
    }

    // Waivers come last, so that an allowance for a waived rule still counts as used.
    let is_waived = |finding: &mut Finding| check.waived.iter().any(|waiver| finding.is_waived_by(waiver));
    sorted.allowed.extend(sorted.standing.extract_if(.., is_waived));
    sorted
}

/// An allowance in a record's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Comment<'a> {
    record: RecordId,
    /// As it is written, which may be no rule's name.
    name: &'a str,
}

/// One side's allowances, and which of them a finding has used. An entry is a position in the settings' `allow`.
struct Allowances<'a> {
    side: &'a Side,
    entries: HashMap<RuleId, Vec<usize>>,
    comments: HashSet<Comment<'a>>,
    /// Every name that one of the comments gives.
    names: HashSet<&'a str>,
    used_entries: HashSet<usize>,
    used_comments: HashSet<Comment<'a>>,
}

impl<'a> Allowances<'a> {
    fn from_settings(side: &'a Side) -> Allowances<'a> {
        let mut entries: HashMap<RuleId, Vec<usize>> = HashMap::default();
        for (at, allowance) in side.settings.allow.iter().enumerate() {
            entries.entry(allowance.rule.rule).or_default().push(at);
        }
        Allowances {
            side,
            entries,
            comments: HashSet::default(),
            names: HashSet::default(),
            used_entries: HashSet::default(),
            used_comments: HashSet::default(),
        }
    }

    /// Those that count for the after side. Under trusted settings, a change cannot add a comment of its own.
    fn in_force(check: &Check<'a>) -> Allowances<'a> {
        let mut allowances = Allowances::from_settings(check.after);
        for record in &check.after.records {
            let version = if check.is_trusted { check.earlier(record) } else { Some(record) };
            if let Some(version) = version {
                allowances.read_comments(record.at, version);
            }
        }
        allowances
    }

    /// Those of `side`, once `findings` have used them.
    fn used_by(side: &'a Side, findings: &[Finding]) -> Allowances<'a> {
        let mut allowances = Allowances::from_settings(side);
        for record in &side.records {
            allowances.read_comments(record.at, record);
        }
        for finding in findings {
            allowances.use_on(finding);
        }
        allowances
    }

    fn read_comments(&mut self, record: RecordId, version: &'a Record) {
        for (name, _) in version.document.allowances() {
            self.names.insert(name);
            self.comments.insert(Comment { record, name });
        }
    }

    fn sort(&mut self, finding: Finding, sorted: &mut Sorted) {
        if self.use_on(&finding) { sorted.allowed.push(finding) } else { sorted.standing.push(finding) }
    }

    /// Marks every allowance that covers `finding` as used, and says whether there was one.
    fn use_on(&mut self, finding: &Finding) -> bool {
        let Some(rule) = finding.rule else { return false };
        let by_entry = self.use_entries(rule, finding);
        let by_comment = self.use_comments(rule, finding);
        by_entry || by_comment
    }

    fn use_entries(&mut self, rule: RuleId, finding: &Finding) -> bool {
        let mut is_covered = false;
        for &at in self.entries.get(&rule).into_iter().flatten() {
            let entry = &self.side.settings.allow[at];
            if finding.is_waived_by(&entry.rule)
                && entry.path.as_ref().is_none_or(|glob| glob.covers(&finding.place.path))
            {
                self.used_entries.insert(at);
                is_covered = true;
            }
        }
        is_covered
    }

    fn use_comments(&mut self, rule: RuleId, finding: &Finding) -> bool {
        // An edit to a settled record must not be able to excuse itself.
        if self.comments.is_empty() || mode_of(rule) == Mode::Change {
            return false;
        }
        let Some(record) = self.side.record_at(&finding.place.path) else { return false };
        let mut is_covered = false;
        for name in [rule.name(), &finding.full_name()] {
            if let Some(name) = self.names.get(name)
                && let Some(comment) = self.comments.get(&Comment { record: record.at, name })
            {
                self.used_comments.insert(*comment);
                is_covered = true;
            }
        }
        is_covered
    }

    fn has_idle_comment(&self, record: &Record, name: &str) -> bool {
        let comment = Comment { record: record.at, name };
        self.comments.contains(&comment) && !self.used_comments.contains(&comment)
    }
}

/// Whether silence from the rule proves an allowance idle. A rule about changes or citations is silent in most runs.
fn can_be_idle(rule: RuleId) -> bool {
    !matches!(mode_of(rule), Mode::Change | Mode::Citation | Mode::OptInCitation) && rule != RuleId::UnusedAllow
}

fn idle_entries(check: &Check, now: &Allowances, before: Option<&Allowances>) -> Vec<Finding> {
    if check.is_partial {
        return Vec::new();
    }
    let settings = &check.after.settings;
    let mut findings = Vec::new();
    for (at, allowance) in settings.allow.iter().enumerate() {
        if !can_be_idle(allowance.rule.rule) || now.used_entries.contains(&at) {
            continue;
        }
        let is_old = !check.change.is_some_and(ChangeSet::touches_settings)
            && before.is_some_and(|before| !before.used_entries.contains(&at));
        let finding = Finding::new(settings.place_of("allow", at), idle_message(&allowance.rule.to_string()));
        findings.push(Finding { is_old, ..finding.help("delete it, or correct its `path`") });
    }
    findings
}

fn idle_comments(check: &Check, now: &Allowances, before: Option<&Allowances>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let is_elsewhere = LazyCell::new(|| check.change.is_some_and(leaves_the_logs_alone));
    for record in &check.after.records {
        for (name, span) in record.document.allowances() {
            if !now.has_idle_comment(record, name) {
                continue;
            }
            let help = match Waiver::parse(name) {
                Ok(waiver) if can_be_idle(waiver.rule) => {
                    check.after.settings.lacks_check(&waiver).unwrap_or_else(|| "delete it".to_owned())
                }
                Ok(_) => continue,
                Err(suggestion) => suggestion,
            };
            let was_idle =
                before.zip(check.earlier(record)).is_some_and(|(before, old)| before.has_idle_comment(old, name));
            let is_old = was_idle || *is_elsewhere;
            let finding = Finding::on(record, span, idle_message(&phrasing::excerpt(name)));
            findings.push(Finding { is_old, ..finding.help(help) });
        }
    }
    findings
}

/// Whoever adds the file that a record links to is not asked to tidy that record.
fn leaves_the_logs_alone(change: &ChangeSet) -> bool {
    let logs = || change.before.logs.iter().chain(&change.after.logs);
    let is_of_a_log = |path: &String| Markup::of(path).is_some() && logs().any(|log| log.membership().holds(path));
    !change.touches_settings() && !change.files.changed.iter().any(is_of_a_log)
}

fn idle_message(name: &str) -> String {
    format!("this allowance for `{name}` matches no finding")
}
