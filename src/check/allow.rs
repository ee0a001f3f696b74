//! Lets through what the settings, a record's comments or the run itself allow, and reports idle allowances.

use foldhash::{HashMap, HashSet};

use super::{Check, with_level};
use crate::base::{RuleId, phrasing};
use crate::config::Allowance;
use crate::finding::Finding;
use crate::log::{Record, RecordId};
use crate::rules::{self, Mode, unused_allow};
use crate::side::Side;

pub fn any(check: &Check) -> bool {
    !check.after.settings.allow.is_empty()
        || check.after.records.iter().any(|record| record.document.allowances().next().is_some())
}

/// The allowances that a side's findings used.
#[derive(Default)]
struct Used {
    settings: HashSet<usize>,
    /// A record and a rule.
    inline: HashSet<(RecordId, &'static str)>,
}

struct Matcher<'a> {
    side: &'a Side,
    /// The positions of the settings' allowances, by rule.
    by_rule: HashMap<&'static str, Vec<usize>>,
    inline: HashSet<(RecordId, &'a str)>,
    used: Used,
}

impl<'a> Matcher<'a> {
    /// `speaker` gives the version of a record whose comments count.
    fn new(side: &'a Side, speaker: impl Fn(&'a Record) -> Option<&'a Record>) -> Matcher<'a> {
        let mut by_rule: HashMap<&'static str, Vec<usize>> = HashMap::default();
        side.settings
            .allow
            .iter()
            .enumerate()
            .for_each(|(at, allowance)| by_rule.entry(allowance.rule.name()).or_default().push(at));
        let comments = |record: &'a Record| {
            speaker(record)
                .into_iter()
                .flat_map(|speaker| speaker.document.allowances())
                .map(|(rule, _)| (record.at, rule))
        };
        Matcher { side, by_rule, inline: side.records.iter().flat_map(comments).collect(), used: Used::default() }
    }

    fn allows(&mut self, finding: &Finding) -> bool {
        if self.by_rule.is_empty() && self.inline.is_empty() {
            return false;
        }
        let path = finding.place.path.as_str();
        let covers = |at: &&usize| self.side.settings.allow[**at].path.as_ref().is_none_or(|glob| glob.covers(path));
        let by_settings: Vec<usize> =
            self.by_rule.get(finding.rule_name()).into_iter().flatten().filter(covers).copied().collect();
        let is_change_rule = rules::find(finding.rule_name()).is_some_and(|rule| rule.mode == Mode::Change);
        let by_comment = self
            .side
            .record_at(path)
            .map(|record| (record.at, finding.rule_name()))
            .filter(|key| !is_change_rule && self.inline.contains(key));
        self.used.settings.extend(&by_settings);
        self.used.inline.extend(by_comment);
        !by_settings.is_empty() || by_comment.is_some()
    }
}

/// Splits findings into those that stand and those that are allowed. `old` are the before side's.
pub fn apply(check: &Check, findings: Vec<Finding>, old: &[Finding]) -> (Vec<Finding>, Vec<Finding>) {
    let earlier = |record: &Record| {
        check.before.and_then(|(before, pairing)| pairing.earlier[record.at].map(|at| &before.records[at]))
    };
    let mut matcher = Matcher::new(check.after, |record| if check.is_trusted { earlier(record) } else { Some(record) });
    let (mut allowed, mut standing): (Vec<Finding>, Vec<Finding>) =
        findings.into_iter().partition(|finding| matcher.allows(finding));
    let used_before = check.before.map(|(before, _)| {
        let mut matcher = Matcher::new(before, Some);
        for finding in old {
            matcher.allows(finding);
        }
        matcher.used
    });

    let is_judged = |rule: &str| {
        rules::find(rule)
            .is_none_or(|rule| matches!(rule.mode, Mode::Always | Mode::OptIn) && rule.id != RuleId::UnusedAllow)
    };
    let mut idle: Vec<Finding> = Vec::new();
    let settings = &check.after.settings;
    let is_idle = |(at, allowance): &(usize, &Allowance)| {
        !check.is_partial && is_judged(allowance.rule.name()) && !matcher.used.settings.contains(at)
    };
    for (at, allowance) in settings.allow.iter().enumerate().filter(is_idle) {
        let is_old = used_before.as_ref().is_some_and(|used| !check.settings_changed && !used.settings.contains(&at));
        let finding = Finding::new(
            settings.place_of("allow", at),
            format!("this allowance for `{}` matches no finding", allowance.rule),
        );
        idle.push(Finding { is_old, ..finding.help("delete it, or correct its `path`") });
    }
    for (record, (name, span)) in check
        .after
        .records
        .iter()
        .flat_map(|record| record.document.allowances().map(move |allowance| (record, allowance)))
    {
        let rule = RuleId::parse(name);
        let was_used = |used: &Used, record: &Record| {
            rule.as_ref().is_ok_and(|rule| used.inline.contains(&(record.at, rule.name())))
        };
        if is_judged(name) && matcher.inline.contains(&(record.at, name)) && !was_used(&matcher.used, record) {
            let was_idle = |(old, used): (&Record, &Used)| {
                old.document.allowances().any(|(old, _)| old == name) && !was_used(used, old)
            };
            let is_old = earlier(record).zip(used_before.as_ref()).is_some_and(was_idle);
            let finding = Finding::on(
                record,
                span,
                format!("this allowance for `{}` matches no finding", phrasing::excerpt(name)),
            );
            idle.push(Finding { is_old, ..finding.help(rule.as_ref().err().map_or("delete it", String::as_str)) });
        }
    }
    for finding in
        idle.into_iter().filter_map(|finding| with_level(check.after, &unused_allow::RULE, finding.warning()))
    {
        if matcher.allows(&finding) { allowed.push(finding) } else { standing.push(finding) }
    }
    allowed.extend(standing.extract_if(.., |finding| check.waived.iter().any(|rule| finding.is(*rule))));
    (standing, allowed)
}
