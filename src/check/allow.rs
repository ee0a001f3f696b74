//! Lets through what the settings, a record's comments or the run itself allow, and reports unused allowances.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::{Check, with_level};
use crate::base::{RuleId, phrasing};
use crate::change::ChangeSet;
use crate::config::Waiver;
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{Record, RecordId};
use crate::markup::Markup;
use crate::rules::{Mode, unused_allow};

/// Whether the settings or any record of the after side allow anything.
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
            let own = finding.place.surroundings();
            let mut pairs = earlier.lines().zip(earlier.lines().skip(1));
            pairs.any(|(above, line)| above.trim() == comment.trim() && line.contains(own))
        };
        finding.mode().is_some_and(|mode| mode != Mode::Change) && trusted.is_none_or(was_there)
    };
    findings.extract_if(.., is_waived).collect()
}

/// Takes out the findings that are allowed, and adds one for each unused allowance. `old` are the before side's
/// findings, which tell whether an allowance was unused already.
pub fn take_allowed(check: &Check, findings: &mut Vec<Finding>, old: &[Finding]) -> Vec<Finding> {
    // Under trusted settings, a change cannot add a comment of its own.
    let trusted = check.change.filter(|_| check.is_trusted);
    let mut now = Allowances::new(check.after, |record| trusted.map_or(Some(record), |change| change.earlier(record)));
    let mut allowed: Vec<Finding> = findings.extract_if(.., |finding| now.use_on(finding)).collect();

    let before = check.change.map(|change| {
        let mut before = Allowances::new(&change.before, Some);
        old.iter().for_each(|finding| _ = before.use_on(finding));
        before
    });
    let mut unused = unused_entries(check, &now, before.as_ref());
    unused.extend(unused_comments(check, &now, before.as_ref()));
    for finding in unused.into_iter().filter_map(|it| with_level(check.after, &unused_allow::RULE, it.warning())) {
        if now.use_on(&finding) { allowed.push(finding) } else { findings.push(finding) }
    }

    // Waivers come last, so that an allowance for a waived rule still counts as used.
    allowed.extend(findings.extract_if(.., |finding| check.waived.iter().any(|waiver| finding.is_waived_by(waiver))));
    allowed
}

/// One side's allowances, each with whether a finding has used it.
struct Allowances<'a> {
    side: &'a Side,
    /// Whether each entry of the settings' `allow` is used.
    entries: Vec<bool>,
    /// The names that each record's comments give, which need not be rules' names.
    comments: HashMap<RecordId, HashMap<&'a str, bool>>,
}

impl<'a> Allowances<'a> {
    /// `version` gives the version of a record whose comments count.
    fn new(side: &'a Side, version: impl Fn(&'a Record) -> Option<&'a Record>) -> Allowances<'a> {
        let mut comments: HashMap<RecordId, HashMap<&str, bool>> = HashMap::default();
        for record in &side.records {
            for (name, _) in version(record).into_iter().flat_map(|version| version.document.allowances()) {
                comments.entry(record.at).or_default().insert(name, false);
            }
        }
        Allowances { side, entries: vec![false; side.settings.allow.len()], comments }
    }

    /// Marks every allowance that covers `finding` as used, and says whether there was one.
    fn use_on(&mut self, finding: &Finding) -> bool {
        let Some(rule) = finding.rule else { return false };
        let (path, mut is_covered) = (&finding.place.path, false);
        for (entry, is_used) in self.side.settings.allow.iter().zip(&mut self.entries) {
            if entry.covers(Some(rule), finding.check.as_deref(), path) {
                (*is_used, is_covered) = (true, true);
            }
        }
        // An edit to a settled record must not be able to excuse itself.
        if rule.mode() != Mode::Change
            && let Some(comments) =
                self.side.record_of(&finding.place).and_then(|record| self.comments.get_mut(&record.at))
        {
            for name in [rule.name(), &finding.full_name()] {
                if let Some(is_used) = comments.get_mut(name) {
                    (*is_used, is_covered) = (true, true);
                }
            }
        }
        is_covered
    }

    fn has_unused_comment(&self, record: &Record, name: &str) -> bool {
        self.comments.get(&record.at).and_then(|comments| comments.get(name)) == Some(&false)
    }
}

/// Whether silence from the rule proves an allowance unused. A rule about changes or citations is silent in most runs.
fn can_be_unused(rule: RuleId) -> bool {
    !matches!(rule.mode(), Mode::Change | Mode::Citation | Mode::OptInCitation) && rule != RuleId::UnusedAllow
}

fn unused_entries(check: &Check, now: &Allowances, before: Option<&Allowances>) -> Vec<Finding> {
    if check.is_partial {
        return Vec::new();
    }
    let settings = &check.after.settings;
    let mut findings = Vec::new();
    for (at, (allowance, (file, in_file))) in settings.allow.iter().zip(settings.allowances_by_file()).enumerate() {
        // A policy is written for many repositories, and few need each of its allowances.
        let is_unused = !now.entries[at] && file.import.is_none();
        let Some(waiver) = allowance.waiver().filter(|waiver| can_be_unused(waiver.rule) && is_unused) else {
            continue;
        };
        let is_old = !check.change.is_some_and(ChangeSet::touches_settings)
            && before.is_some_and(|before| before.entries.get(at) != Some(&true));
        let finding = Finding::new(file.place_of("allow", in_file), unused_message(&waiver.to_string()));
        let finding = finding.detail(format!("{waiver} {}", allowance.path.as_ref().map_or("", |glob| &glob.text)));
        findings.push(Finding { is_old, ..finding.help("delete it, or correct its `path`") });
    }
    findings
}

fn unused_comments(check: &Check, now: &Allowances, before: Option<&Allowances>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let is_elsewhere = LazyCell::new(|| check.change.is_some_and(leaves_the_logs_alone));
    for record in &check.after.records {
        for (name, span) in record.document.allowances() {
            if !now.has_unused_comment(record, name) {
                continue;
            }
            let help = match Waiver::parse(name) {
                Ok(waiver) if can_be_unused(waiver.rule) => {
                    check.after.settings.lacks_check(&waiver).unwrap_or_else(|| "delete it".to_owned())
                }
                Ok(_) => continue,
                Err(suggestion) => suggestion,
            };
            let was_unused = before
                .zip(check.change.and_then(|change| change.earlier(record)))
                .is_some_and(|(before, old)| before.has_unused_comment(old, name));
            let is_old = was_unused || *is_elsewhere;
            let finding = Finding::on(record, span, unused_message(&phrasing::excerpt(name)));
            findings.push(Finding { is_old, ..finding.detail(name).help(help) });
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

fn unused_message(name: &str) -> String {
    format!("this waiver for `{name}` matches no finding")
}
