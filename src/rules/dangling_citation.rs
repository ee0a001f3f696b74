use foldhash::HashSet;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId, phrasing};
use crate::log::Record;
use crate::side::citation::{Citation, Cited};

pub static RULE: Rule = Rule {
    id: RuleId::DanglingCitation,
    mode: Mode::Citation,
    level: Level::Warning,
    levels: "warning",
    finds: "`ADR-0042`, `ADR 42` or a record's path in tracked text, a record's prose or a site's navigation, with no such record.",
    why: "The comment sends its reader to a reason that cannot be found.",
    given: super::ONE_RECORD,
    bad: "\
==> src/store.rs <==
// One database, per ADR-0007.
",
    good: "\
==> src/store.rs <==
// One database, per ADR-0001.
",
    check,
};

const ELSEWHERE: &str = "correct it; if it is another project's record, put that project's name before it and list the \
    name under `citations.external`";

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings: Vec<Finding> = cx.citations.iter().filter_map(|citation| judge(cx, citation)).collect();
    let reported: HashSet<(String, usize)> =
        findings.iter().map(|found| (found.place.path.clone(), found.place.span.end)).collect();
    findings.extend(
        in_navigation(cx)
            .into_iter()
            .filter(|found| !reported.contains(&(found.place.path.clone(), found.place.span.end))),
    );
    findings
}

fn judge(cx: &Context, citation: &Citation) -> Option<Finding> {
    let exists = matches!(&citation.cited, Cited::Path(path) if cx.after.snapshot.entry(path).is_some());
    if exists || !cx.after.cited(citation).is_empty() || is_numbered_elsewhere(cx, citation) {
        return None;
    }
    let old = cx.before.and_then(|(before, _)| before.cited(citation).first().copied());
    let help = match (old.and_then(|old| later(cx, old)), &citation.cited) {
        (Some(record), Cited::Id(_)) => format!("that record is now {}", record.label),
        (Some(record), Cited::Path(_)) => format!("that record is now {}", record.path),
        (None, _) => ELSEWHERE.to_owned(),
    };
    Some(finding(citation.place.clone()).detail(citation.identity()).help(help))
}

/// Records discuss other projects' decisions. In `0030-x.md`, `ADR-153` has another width and lies past the log's end.
fn is_numbered_elsewhere(cx: &Context, citation: &Citation) -> bool {
    let (Some(writer), Cited::Id(id)) = (cx.after.record_at(&citation.place.path), &citation.cited) else {
        return false;
    };
    let has_other_width =
        writer.name.number().is_some_and(|own| own.is_padded() && own.digits.len() != citation.digits.len());
    has_other_width
        && cx.after.highest_number(writer.log, writer.sequence, &id.prefix).is_none_or(|highest| id.number > highest)
}

/// A site names its pages from a root of its own, so only the before side can tell that an entry was a record.
fn in_navigation(cx: &Context) -> Vec<Finding> {
    let Some((before, _)) = cx.before else { return Vec::new() };
    let mut findings = Vec::new();
    for navigation in cx.after.navigation() {
        for (place, old) in navigation.named_in(before) {
            if navigation.record_named(cx.after, place.quoted()).is_some()
                || cx.after.snapshot.entry(&old.path).is_some()
            {
                continue;
            }
            let help = later(cx, old)
                .map_or("remove the entry".to_owned(), |record| format!("that record is now {}", record.path));
            findings.push(finding(place).detail(format!("{} {}", navigation.path, old.path)).help(help));
        }
    }
    findings
}

fn later<'a>(cx: &Context<'a>, old: &Record) -> Option<&'a Record> {
    let (_, pairing) = cx.before?;
    pairing.later[old.at].map(|at| &cx.after.records[at])
}

fn finding(place: Place) -> Finding {
    let message = format!("`{}` is cited, but there is no such record", phrasing::excerpt(place.quoted()));
    Finding::new(place, message).warning()
}
