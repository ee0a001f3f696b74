//! Runs the rules on two sides, applies levels and allowances, and marks what the change introduced.

mod allow;
pub mod audit;
pub mod baseline;
pub mod changes;
pub mod comparison;
mod former;
pub mod gate;
mod offers;
mod pulls;
mod reach;
pub mod require;
mod settled;
mod shared_faults;
mod subtract;
mod trailers;

use std::collections::BTreeSet;
use std::sync::Mutex;

use jiff::civil::Date;
use rayon::prelude::*;

use crate::base::{Level, RuleId};
use crate::change::ChangeSet;
use crate::config::{Waiver, level_under};
use crate::finding::{Finding, Keys};
use crate::load::Side;
use crate::log::style::{Conventions, Sample};
use crate::log::{BranchNumbers, Log, LogId, TiVec};
use crate::numbering::NO_OUTSIDE_NUMBERS;
use crate::reference::{Reference, Scan};
use crate::rules::{self, Context, Mode, Remarks, Rule};

pub use changes::{ChangeKind, RecordChange};
pub use comparison::{Comparison, Selection};
pub use gate::{Filter, Gate, Options, Run};
pub use pulls::PullRemarks;

#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub after: &'a Side,
    pub change: Option<&'a ChangeSet>,
    pub tips: &'a [BranchNumbers],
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
    /// The one rule to run, where the others' findings are of no use.
    pub only: Option<&'static Rule>,
}

pub struct Verdict {
    /// The new and the old findings, in the order of files and places.
    pub findings: Vec<Finding>,
    pub allowed: Vec<Finding>,
    /// The binary files that a team's checks could not search.
    pub unread: BTreeSet<String>,
    pub conventions: TiVec<LogId, Conventions>,
}

impl<'a> Check<'a> {
    pub fn of_change(change: &'a ChangeSet) -> Check<'a> {
        Check { change: Some(change), ..Check::whole(&change.after) }
    }

    pub fn whole(after: &'a Side) -> Check<'a> {
        Check {
            after,
            change: None,
            tips: &[],
            scan: None,
            remarks: None,
            waived: &[],
            today: None,
            is_trusted: false,
            is_partial: false,
            only: None,
        }
    }

    /// New findings are `check(before, after) − check(before, before)`.
    pub fn run(self) -> Verdict {
        let conventions: TiVec<LogId, Conventions> =
            self.after.logs.raw.par_iter().map(|log| self.conventions(log)).collect::<Vec<_>>().into();
        let standing: Vec<&Reference> = self.scan.iter().flat_map(|scan| &scan.standing).collect();
        let citations: Vec<&Reference> =
            self.scan.iter().flat_map(|scan| &scan.added).chain(standing.iter().copied()).collect();
        let unread = Mutex::default();
        let cx = Context { unread: Some(&unread), ..self.context(&conventions, &citations) };
        let mut findings = run_rules(&cx, |rule| self.only.is_none_or(|only| only.id == rule.id));
        let mut old = self.old_findings(&findings, &conventions, &standing);
        shared_faults::lower(&mut findings, self.after, self.change, &old);
        let mut waived = allow::take_waived_lines(&mut findings, self.change.filter(|_| self.is_trusted));
        let old_waived = allow::take_waived_lines(&mut old, None);
        if let Some(change) = self.change {
            subtract::mark_old(&mut findings, &old, change);
            subtract::mark_old(&mut waived, &old_waived, change);
        }
        let mut allowed = allow::take_allowed(&self, &mut findings, &old);
        allowed.extend(waived);
        Keys::assign(self.after, &mut findings);
        Keys::assign(self.after, &mut allowed);
        findings.sort_by(|a, b| order(a).cmp(&order(b)));
        allowed.extend(baseline::take_listed(self.after, self.change, self.is_trusted, &mut findings));
        let mut verdict = Verdict { findings, allowed, conventions, unread: unread.into_inner().unwrap_or_default() };
        self.offer_numbers(&mut verdict, &NO_OUTSIDE_NUMBERS);
        verdict
    }

    fn context(&self, conventions: &'a TiVec<LogId, Conventions>, citations: &'a [&'a Reference]) -> Context<'a> {
        Context {
            after: self.after,
            change: self.change,
            conventions,
            tips: self.tips,
            citations,
            added_citations: self.scan.map_or(&[], |scan| &scan.added),
            today: self.today,
            remarks: self.remarks,
            unread: None,
            is_baseline: false,
        }
    }

    /// What the before side finds in itself, under the same conventions.
    fn old_findings(
        &self,
        now: &[Finding],
        conventions: &TiVec<LogId, Conventions>,
        citations: &[&Reference],
    ) -> Vec<Finding> {
        let Some(ChangeSet { before, pairing, .. }) = self.change else { return Vec::new() };
        let mut old_conventions: TiVec<LogId, Conventions> =
            before.logs.iter().map(|_| Conventions::default()).collect();
        for (log, earlier) in pairing.earlier_logs.iter_enumerated().rev() {
            if let Some(earlier) = *earlier {
                old_conventions[earlier] = conventions[log].clone();
            }
        }
        let same = ChangeSet::none(before);
        let check = Check { today: self.today, ..Check::of_change(&same) };
        let cx = Context { is_baseline: true, ..check.context(&old_conventions, citations) };
        // A rule that finds nothing now has nothing to subtract from, unless an allowance needs to know.
        let has_allowances = allow::any(self);
        run_rules(&cx, |rule| {
            rule.mode != Mode::Change && (has_allowances || now.iter().any(|finding| finding.is(rule.id)))
        })
    }

    /// Returns all that one rule finds, for a command that cannot go on with any of it.
    /// Levels, allowances and the log's conventions play no part, and nothing is subtracted.
    pub fn ask(self, rule: &Rule) -> Vec<Finding> {
        let conventions: TiVec<LogId, Conventions> = self.after.logs.iter().map(|_| Conventions::default()).collect();
        let citations: Vec<&Reference> = self.scan.iter().flat_map(|scan| &scan.added).collect();
        let mut findings = (rule.check)(&self.context(&conventions, &citations));
        findings.iter_mut().for_each(|finding| finding.rule = Some(rule.id));
        Keys::assign(self.after, &mut findings);
        findings
    }

    /// A log's conventions. Where it exists on the before side they are learned there, so a change cannot set its own.
    fn conventions(&self, log: &Log) -> Conventions {
        let Some((change, old)) = self.change.and_then(|change| Some((change, change.earlier_log(log.at)?))) else {
            return self.after.style(log.at).conventions().clone();
        };
        let records = change.before.records_of(old);
        let afterwards = Some(records.iter().filter_map(|old| change.later(old)).collect());
        Conventions::learn(&Sample { afterwards, ..Sample::of(records) }, old, log)
    }
}

fn order(finding: &Finding) -> (&str, usize, &str, &str) {
    (&finding.place.path, finding.place.span.start, finding.rule_name(), &finding.message)
}

fn run_rules(cx: &Context, is_wanted: impl Fn(&Rule) -> bool + Sync) -> Vec<Finding> {
    let is_on = |rule: &Rule| !rule.mode.is_opt_in() || is_switched_on(cx.after, rule.id);
    let rules = rules::ALL.par_iter().with_max_len(1).filter(|rule| is_wanted(rule) && is_on(rule));
    rules.flat_map_iter(|rule| (rule.check)(cx).into_iter().filter_map(|it| with_level(cx.after, rule, it))).collect()
}

/// Whether the settings give `rule` a level, in any log.
fn is_switched_on(side: &Side, rule: RuleId) -> bool {
    let mut levels = side.logs.iter().map(|log| &log.policy.rules).chain([&side.settings.defaults.rules]);
    levels.any(|levels| level_under(levels, rule, None).is_some())
}

/// The finding at the level that its log's settings give the rule.
fn with_level(side: &Side, rule: &Rule, finding: Finding) -> Option<Finding> {
    let log = finding.log(side).map(|log| &side.logs[log]);
    let levels = log.map_or(&side.settings.defaults.rules, |log| &log.policy.rules);
    let finding = finding.warning_if(log.is_some_and(|log| log.is_guess && log.policy.learns));
    let level = level_under(levels, rule.id, (!rule.mode.is_opt_in()).then_some(finding.level))?;
    Some(Finding { rule: Some(rule.id), level: if finding.is_excused { Level::Warning } else { level }, ..finding })
}
