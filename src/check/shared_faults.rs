//! A fault that most of a log's records share is how that team writes, so it fails nothing unless a setting forbids it.

use foldhash::{HashMap, HashSet};

use crate::base::{Level, RuleId};
use crate::change::ChangeSet;
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{LogId, RecordId};

const MIN_SHARERS: usize = 3;

/// A record that is unread or unlisted is lost to its readers, however many others are.
const NEVER_SHARED: [RuleId; 4] =
    [RuleId::HouseRule, RuleId::UnreadableRecord, RuleId::IndexMissingEntry, RuleId::IndexWrongEntry];

/// A kind of fault in one log.
type Fault<'a> = (LogId, RuleId, &'a str);

fn fault(finding: &Finding) -> Option<(Fault<'_>, RecordId)> {
    let [record] = finding.identity.records[..] else { return None };
    let rule = finding.rule.filter(|rule| !NEVER_SHARED.contains(rule))?;
    Some(((finding.identity.log?, rule, &finding.identity.detail), record))
}

/// Makes warnings of the errors that most records share. In a change, only the `old` findings say what most do.
pub fn lower(findings: &mut [Finding], side: &Side, change: Option<&ChangeSet>, old: &[Finding]) {
    let (sample, sampled) = change.map_or((&*findings, side), |change| (old, &change.before));
    let mut sharers: HashMap<Fault, HashSet<RecordId>> = HashMap::default();
    for (fault, record) in sample.iter().filter_map(fault) {
        sharers.entry(fault).or_default().insert(record);
    }
    let is_shared = |finding: &Finding| {
        let ((log, rule, detail), _) = fault(finding)?;
        let policy = &side.logs[log].policy;
        let earlier = change.map_or(Some(log), |change| Some(change.earlier_log(log)?.at))?;
        let count = sharers.get(&(earlier, rule, detail))?.len();
        let is_declared = policy.declares_a_form() || policy.rules.contains_key(&rule);
        Some(count >= MIN_SHARERS && count * 2 > sampled.logs[earlier].record_count() && !is_declared)
    };
    let shared: Vec<bool> = findings.iter().map(|it| it.level == Level::Error && is_shared(it) == Some(true)).collect();
    for (finding, _) in findings.iter_mut().zip(shared).filter(|(_, is_shared)| *is_shared) {
        finding.level = Level::Warning;
        finding.add_note("most records of this log do the same, so this only warns");
    }
}
