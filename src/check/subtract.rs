//! Tells new findings from old ones.

use foldhash::HashMap;

use crate::base::{Level, Span};
use crate::finding::{Finding, Identity};
use crate::log::pairing::Pairing;

/// Marks each finding that the before side has too, at the same level or higher.
pub fn mark_old(findings: &mut [Finding], old: &[Finding], pairing: &Pairing) {
    let as_before = |finding: &Finding| -> Option<Identity> {
        let records = finding.identity.records.iter().map(|&at| pairing.earlier[at]).collect::<Option<_>>()?;
        let log = finding.identity.log.and_then(|log| pairing.earlier_logs[log]);
        Some(comparable(Identity { log, records, ..finding.identity.clone() }))
    };
    let mut is_used = vec![false; old.len()];
    // Among alike findings, those on an unchanged line are matched first, so that the new one is the one reported.
    for by_line in [true, false] {
        let line = |finding: &'_ Finding| if by_line { finding.place.surroundings().to_owned() } else { String::new() };
        let mut waiting: HashMap<(&str, Identity, String), [Vec<usize>; 2]> = HashMap::default();
        for (at, finding) in old.iter().enumerate().filter(|(at, _)| !is_used[*at]) {
            waiting.entry((finding.rule_name(), comparable(finding.identity.clone()), line(finding))).or_default()
                [finding.level as usize]
                .push(at);
        }
        for finding in findings.iter_mut().filter(|finding| !finding.is_old) {
            let alike = as_before(finding)
                .and_then(|identity| waiting.get_mut(&(finding.rule_name(), identity, line(finding))));
            if let Some(at) =
                alike.and_then(|by_level| by_level[finding.level as usize..].iter_mut().find_map(Vec::pop))
            {
                (finding.is_old, is_used[at]) = (true, true);
            }
        }
    }
}

/// Records carry their identity from log to log, in any order.
fn comparable(mut identity: Identity) -> Identity {
    identity.records.sort_unstable();
    Identity { log: identity.log.filter(|_| identity.records.is_empty() || !identity.index.is_empty()), ..identity }
}

/// For a merge: a finding stays new only if it is new against the other parent too.
pub fn against_other_parent(findings: &mut Vec<Finding>, other: &[Finding]) {
    let key = |finding: &Finding| (finding.rule_name(), finding.place.path.clone(), finding.place.span.clone());
    let mut verdicts: HashMap<(&str, String, Span), (bool, Level)> = HashMap::default();
    for finding in other {
        let (is_old, level) = verdicts.entry(key(finding)).or_insert((true, finding.level));
        (*is_old, *level) = (*is_old && finding.is_old, finding.level.max(*level));
    }
    findings.retain_mut(|finding| match verdicts.get(&key(finding)) {
        Some(&(is_old, level)) => {
            (finding.is_old, finding.level) = (finding.is_old || is_old, finding.level.min(level));
            true
        }
        None => finding.is_old,
    });
}
