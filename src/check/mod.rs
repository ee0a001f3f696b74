//! Runs the rules on two sides, applies levels and allowances, and marks what the change introduced.

mod allow;
pub mod changes;
mod run;
mod subtract;

use jiff::civil::Date;
use rayon::prelude::*;

use crate::base::RuleId;
use crate::config::{Waiver, level_under};
use crate::finding::Finding;
use crate::log::pairing::Pairing;
use crate::log::style::{Habits, Sample};
use crate::log::{Log, LogId, Record, TiVec, Tip};
use crate::rules::{self, Context, Mode, Remarks, Rule};
use crate::side::citation::{Citation, Scan};
use crate::side::{Elsewhere, NOWHERE, Side};

pub use changes::{Change, ChangeKind};
pub use run::Run;
pub use subtract::against_other_parent;

#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub after: &'a Side,
    pub before: Option<(&'a Side, &'a Pairing)>,
    pub tips: &'a [Tip],
    pub elsewhere: &'a Elsewhere,
    pub scan: Option<&'a Scan>,
    pub remarks: Option<&'a Remarks>,
    /// Rules that are waived for this run.
    pub waived: &'a [Waiver],
    /// The day that both sides are judged on.
    pub today: Option<Date>,
    /// Whether only the before side's allowances count.
    pub is_trusted: bool,
    /// Whether only some logs were read, so that an allowance may be for another.
    pub is_partial: bool,
    pub settings_changed: bool,
    /// The one rule to run, where the others' findings are of no use.
    pub only: Option<&'static Rule>,
}

pub struct Verdict {
    /// New and old, in the order of files and places.
    pub findings: Vec<Finding>,
    pub allowed: Vec<Finding>,
    pub habits: TiVec<LogId, Habits>,
}

impl<'a> Check<'a> {
    pub fn new(after: &'a Side, before: Option<(&'a Side, &'a Pairing)>) -> Check<'a> {
        Check {
            after,
            before,
            tips: &[],
            elsewhere: &NOWHERE,
            scan: None,
            remarks: None,
            waived: &[],
            today: None,
            is_trusted: false,
            is_partial: false,
            settings_changed: false,
            only: None,
        }
    }

    /// New findings are `check(before, after) − check(before, before)`.
    pub fn run(self) -> Verdict {
        let habits: TiVec<LogId, Habits> =
            self.after.logs.raw.par_iter().map(|log| self.habits(log)).collect::<Vec<_>>().into();
        let standing: Vec<&Citation> = self.scan.iter().flat_map(|scan| &scan.standing).collect();
        let citations: Vec<&Citation> =
            self.scan.iter().flat_map(|scan| &scan.added).chain(standing.iter().copied()).collect();
        let cx = Context {
            citations: &citations,
            added_citations: self.scan.map_or(&[], |scan| &scan.added),
            remarks: self.remarks,
            ..self.context(&habits)
        };
        let mut findings = run_rules(&cx, |rule| self.only.is_none_or(|only| only.id == rule.id));
        let old = self.old_findings(&findings, &habits, &standing);
        if let Some((_, pairing)) = self.before {
            subtract::mark_old(&mut findings, &old, pairing);
        }
        let allow::Sorted { standing: mut findings, allowed } = allow::apply(&self, findings, &old);
        findings.sort_by(|a, b| order(a).cmp(&order(b)));
        Verdict { findings, allowed, habits }
    }

    /// What the change did to the decisions.
    pub fn changes(self, verdict: &Verdict) -> Vec<Change> {
        changes::find(&self.context(&verdict.habits))
    }

    fn context(&self, habits: &'a TiVec<LogId, Habits>) -> Context<'a> {
        Context {
            after: self.after,
            before: self.before,
            habits,
            tips: self.tips,
            elsewhere: self.elsewhere,
            citations: &[],
            added_citations: &[],
            today: self.today,
            remarks: None,
        }
    }

    /// What the before side finds in itself, under the same habits.
    fn old_findings(&self, now: &[Finding], habits: &TiVec<LogId, Habits>, citations: &[&Citation]) -> Vec<Finding> {
        let Some((before, pairing)) = self.before else { return Vec::new() };
        let mut old_habits: TiVec<LogId, Habits> = before.logs.iter().map(|_| Habits::default()).collect();
        for (log, earlier) in pairing.earlier_logs.iter_enumerated().rev() {
            if let Some(earlier) = *earlier {
                old_habits[earlier] = habits[log].clone();
            }
        }
        let same = Pairing::identity(before);
        let cx =
            Context { after: before, before: Some((before, &same)), tips: &[], citations, ..self.context(&old_habits) };
        // A rule that finds nothing now has nothing to subtract from, unless an allowance needs to know.
        let has_allowances = allow::any(self);
        run_rules(&cx, |rule| {
            rule.mode != Mode::Change && (has_allowances || now.iter().any(|finding| finding.is(rule.id)))
        })
    }

    /// What a record was on the before side.
    fn earlier(&self, record: &Record) -> Option<&'a Record> {
        let (before, pairing) = self.before?;
        pairing.earlier[record.at].map(|at| &before.records[at])
    }

    /// All that one rule finds, for a command that cannot go on with any of it.
    /// Levels, allowances and the log's habits play no part, and nothing is subtracted.
    pub fn ask(self, rule: &Rule) -> Vec<Finding> {
        let habits: TiVec<LogId, Habits> = self.after.logs.iter().map(|_| Habits::default()).collect();
        let added_citations = self.scan.map_or(&[][..], |scan| &scan.added);
        let cx = Context { added_citations, remarks: self.remarks, ..self.context(&habits) };
        (rule.check)(&cx).into_iter().map(|finding| Finding { rule: Some(rule.id), ..finding }).collect()
    }

    /// A log's habits. Where it exists on the before side they are learned there, so a change cannot set its own.
    fn habits(&self, log: &Log) -> Habits {
        let Some((before, pairing)) = self.before else { return self.after.style(log.at).habits().clone() };
        let Some(old) = pairing.earlier_logs[log.at].map(|old| &before.logs[old]) else {
            return self.after.style(log.at).habits().clone();
        };
        let survivors = pairing.later[old.records.clone()].iter().flatten().map(|&at| &self.after.records[at]);
        let sample = Sample { afterwards: Some(survivors.collect()), ..Sample::of(before.records_of(old)) };
        Habits::learn(&sample, old, log)
    }
}

fn order(finding: &Finding) -> (&str, usize, &str, &str) {
    (&finding.place.path, finding.place.span.start, finding.rule_name(), &finding.message)
}

pub fn mode_of(rule: RuleId) -> Mode {
    rules::ALL.iter().find(|known| known.id == rule).map_or(Mode::Always, |known| known.mode)
}

fn run_rules(cx: &Context, is_wanted: impl Fn(&Rule) -> bool + Sync) -> Vec<Finding> {
    let run = |rule: &&Rule| if is_wanted(rule) { run_rule(cx, rule) } else { Vec::new() };
    let by_rule: Vec<Vec<Finding>> = rules::ALL.par_iter().with_max_len(1).map(run).collect();
    by_rule.into_iter().flatten().collect()
}

fn run_rule(cx: &Context, rule: &Rule) -> Vec<Finding> {
    if rule.mode.is_opt_in() && !is_switched_on(cx.after, rule.id) {
        return Vec::new();
    }
    (rule.check)(cx).into_iter().filter_map(|finding| with_level(cx.after, rule, finding)).collect()
}

fn is_switched_on(side: &Side, rule: RuleId) -> bool {
    side.logs.iter().any(|log| level_under(&log.policy.rules, rule, None).is_some())
}

/// The finding at the level that its log's settings give the rule.
fn with_level(side: &Side, rule: &Rule, finding: Finding) -> Option<Finding> {
    let levels = finding.log(side).map_or(&side.settings.rules, |log| &side.logs[log].policy.rules);
    let level = level_under(levels, rule.id, (!rule.mode.is_opt_in()).then_some(finding.level))?;
    Some(Finding { rule: Some(rule.id), level, ..finding })
}
