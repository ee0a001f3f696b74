//! Tells new findings from old ones.

use foldhash::HashMap;

use crate::base::matching::Matching;
use crate::base::{Level, Span};
use crate::change::ChangeSet;
use crate::finding::{Finding, FindingKey, Keys};
use crate::rules::Mode;

/// Marks each finding that the before side has too, at the same level or higher. Both sides' findings get the before
/// side's keys, so that the pairing of records carries them through any move.
pub fn mark_old(findings: &mut [Finding], old: &[Finding], change: &ChangeSet) {
    // A log's first record does not answer for the README that was there before it.
    for finding in findings.iter_mut().filter(|finding| finding.mode() == Some(Mode::Always)) {
        let is_in_new_log = finding.identity.log.is_some_and(|log| {
            change.before.log_in(&change.after.logs[log].dir).is_none() && change.earlier_log(log).is_none()
        });
        let path = &finding.place.path;
        finding.is_old |= is_in_new_log && !finding.identity.index.is_empty() && !change.files.has(path);
    }
    if findings.is_empty() || old.is_empty() {
        return;
    }
    let keys = Keys::of(&change.before);
    let old_key = |old: &Finding| {
        let mut identity = old.identity.clone();
        // Both sides judge the after side's citations, whose files have their new paths already.
        if !identity.file.is_empty() && !old.mode().is_some_and(Mode::is_about_citations) {
            identity.file = change.destination(&identity.file).unwrap_or(identity.file);
        }
        keys.finding(old, &identity)
    };
    let mut matching = Matching::new(old, findings);
    // Among alike findings, those on an unchanged line are matched first, so that the new one is the one reported.
    for on_same_line in [true, false] {
        matching.pair_if(
            |old| Some((old_key(old), old.level, on_same_line.then(|| old.place.surroundings()))),
            |new| {
                let key = new.identity.earlier(change).map(|identity| keys.finding(new, &identity));
                let levels = [Level::Warning, Level::Error].into_iter().filter(move |level| *level >= new.level);
                let line = on_same_line.then(|| new.place.surroundings());
                levels.filter_map(move |level| Some((key.clone()?, level, line)))
            },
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
    match finding.mode() {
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

/// For a merge: a finding stays new only if it is new against the other parent too. Every parent is compared with the
/// same after side, so keys and places agree.
pub fn against_other_parent(findings: &mut Vec<Finding>, other: &[Finding]) {
    let spot = |finding: &Finding| (finding.key.clone(), finding.place.path.clone(), finding.place.span.clone());
    let mut twins: HashMap<(FindingKey, String, Span), Vec<&Finding>> = HashMap::default();
    for finding in other {
        twins.entry(spot(finding)).or_default().push(finding);
    }
    findings.retain_mut(|finding| {
        let Some(twins) = twins.get(&spot(finding)) else { return finding.is_old };
        finding.is_old |= twins.iter().all(|twin| twin.is_old);
        finding.level = finding.level.min(twins.iter().map(|twin| twin.level).max().unwrap_or(finding.level));
        true
    });
}
