//! Tells new findings from old ones.

use foldhash::HashMap;

use super::mode_of;
use crate::base::matching::Matching;
use crate::base::{Level, RuleId, Span};
use crate::change::{ChangeSet, Pairing};
use crate::finding::{Finding, Identity};
use crate::log::{LogId, RecordId};
use crate::rules::Mode;

/// What two findings must share to be one fault. Logs and records are named as on the before side.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key<'a> {
    rule: Option<RuleId>,
    level: Level,
    log: Option<LogId>,
    records: Vec<RecordId>,
    index: &'a str,
    file: String,
    detail: &'a str,
    line: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Likeness {
    SameLine,
    AnyLine,
}

/// Marks each finding that the before side has too, at the same level or higher.
pub fn mark_old(findings: &mut [Finding], old: &[Finding], change: &ChangeSet) {
    let mut matching = Matching::new(old, findings);
    // Among alike findings, those on an unchanged line are matched first, so that the new one is the one reported.
    for likeness in [Likeness::SameLine, Likeness::AnyLine] {
        matching.pair_if(
            |old| {
                let key = Key::new(old, old.identity.log, old.identity.records.clone(), likeness);
                let moved_to = if key.file.is_empty() { None } else { change.destination(&key.file) };
                Some(Key { file: moved_to.unwrap_or(key.file), ..key })
            },
            |new| excusing_keys(new, &change.pairing, likeness),
            |_, new| may_be_old(new, change),
        );
    }
    let matched = matching.matched();
    for (finding, is_matched) in findings.iter_mut().zip(matched) {
        finding.is_old |= is_matched;
    }
}

fn may_be_old(finding: &Finding, change: &ChangeSet) -> bool {
    let path = &finding.place.path;
    match finding.rule.map(mode_of) {
        Some(Mode::Generated) => {
            !finding.identity.log.is_some_and(|log| change.touches_log(log))
                && !change.touches_file(path)
                && !change.declares_view(path)
        }
        Some(Mode::Settings) => !change.touches_settings(),
        Some(Mode::Markers) => !change.declares_view(path),
        _ => true,
    }
}

/// The keys of the old findings that would make `finding` an old one.
fn excusing_keys<'a>(finding: &'a Finding, pairing: &Pairing, likeness: Likeness) -> Vec<Key<'a>> {
    let Identity { log, records, .. } = &finding.identity;
    let Some(records) = records.iter().map(|&record| pairing.earlier[record]).collect() else {
        // A fault that involves a new record cannot be old.
        return Vec::new();
    };
    let key = Key::new(finding, log.and_then(|log| pairing.earlier_logs[log]), records, likeness);
    match finding.level {
        Level::Error => vec![key],
        Level::Warning => vec![key.clone(), Key { level: Level::Error, ..key }],
    }
}

impl<'a> Key<'a> {
    fn new(finding: &'a Finding, log: Option<LogId>, mut records: Vec<RecordId>, likeness: Likeness) -> Key<'a> {
        let Identity { index, file, detail, .. } = &finding.identity;
        records.sort_unstable();
        // A record takes its faults along when it moves to another log.
        let is_tied_to_log = records.is_empty() || !index.is_empty();
        let log = if is_tied_to_log { log } else { None };
        let line = match likeness {
            Likeness::SameLine => Some(finding.place.surroundings()),
            Likeness::AnyLine => None,
        };
        Key { rule: finding.rule, level: finding.level, log, records, index, file: file.clone(), detail, line }
    }
}

/// A rule at a place. Every parent of a merge is compared with the same after side, so places agree.
#[derive(PartialEq, Eq, Hash)]
struct Spot {
    rule: Option<RuleId>,
    check: Option<String>,
    path: String,
    span: Span,
}

impl Spot {
    fn of(finding: &Finding) -> Spot {
        Spot {
            rule: finding.rule,
            check: finding.check.clone(),
            path: finding.place.path.clone(),
            span: finding.place.span.clone(),
        }
    }
}

/// The worst that the comparison with one parent says of a spot.
struct Judgement {
    is_old: bool,
    level: Level,
}

/// For a merge: a finding stays new only if it is new against the other parent too.
pub fn against_other_parent(findings: &mut Vec<Finding>, other: &[Finding]) {
    let mut judgements: HashMap<Spot, Judgement> = HashMap::default();
    for finding in other {
        let judgement = judgements.entry(Spot::of(finding)).or_insert(Judgement { is_old: true, level: finding.level });
        judgement.is_old &= finding.is_old;
        judgement.level = judgement.level.max(finding.level);
    }
    findings.retain_mut(|finding| {
        let Some(judgement) = judgements.get(&Spot::of(finding)) else { return finding.is_old };
        finding.is_old |= judgement.is_old;
        finding.level = finding.level.min(judgement.level);
        true
    });
}
