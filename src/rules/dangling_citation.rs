use foldhash::{HashMap, HashSet};

use super::{Context, Finding, Mode, Rule, cited};
use crate::base::{Level, Place, RuleId, phrasing, words};
use crate::change::citations::Handover;
use crate::document::name::Name;
use crate::document::{Relation, Target};
use crate::load::Side;
use crate::log::{Record, RecordId, links};
use crate::reference::citation::{Citation, Cited};

pub static RULE: Rule = Rule {
    id: RuleId::DanglingCitation,
    mode: Mode::Citation,
    level: Level::Warning,
    levels: "warning",
    finds: "`ADR-0042`, `ADR 42` or a record's path in tracked text, a record's prose or a site's navigation, with no such record.",
    why: "The comment sends its reader to a reason that cannot be found. Each number of a list such as \
        `ADR-0003/0005` or `ADRs 3 and 5` counts. When a change gives a record's number to another record, the \
        citations that it leaves as they were warn too, since they now lead to the wrong reason.",
    given: super::ONE_RECORD,
    example: "\
==> src/store.rs <==
[bad] // One database, per ADR-0007.
[good] // One database, per ADR-0001.
",
    check,
};

const ELSEWHERE: &str = "correct it; if it is another project's record, put that project's name before it and list the \
    name under `citations.external`";

fn check(cx: &Context) -> Vec<Finding> {
    // A path that moved along with its log is a `stale-log-path`.
    let has_moved = |path: &str| cx.change.is_some_and(|change| change.moved_with_log(path).is_some());
    let judged =
        cx.citations.iter().filter(|citation| !matches!(&citation.cited, Cited::Path(path) if has_moved(path)));
    let found: Vec<(String, Finding)> = judged.filter_map(|citation| judge(cx, citation)).collect();
    let reported: HashSet<(String, usize)> =
        found.iter().map(|(_, found)| (found.place.path.clone(), found.place.span.end)).collect();
    let mut findings = cited::by_cause(cx, RULE.id, found.into_iter());
    findings.extend(
        in_navigation(cx, has_moved)
            .into_iter()
            .filter(|found| !reported.contains(&(found.place.path.clone(), found.place.span.end))),
    );
    findings.extend(reassigned(cx));
    findings
}

/// The citations and relations that the change leaves as they were, while it gives their number to another record.
fn reassigned(cx: &Context) -> Vec<Finding> {
    let Some(change) = cx.change else { return Vec::new() };
    let before = &change.before;
    let has_lost_id = |old: &Record| old.id.is_some() && later(cx, old).is_none_or(|new| new.id != old.id);
    if !before.records.iter().any(has_lost_id) {
        return Vec::new();
    }
    let added: HashSet<(&str, usize)> = cx.added_citations.iter().map(position).collect();
    let mut findings = Vec::new();
    for citation in cx.citations.iter().filter(|citation| !added.contains(&position(citation))) {
        let handover = change.handover_of(citation);
        findings.extend(handover.and_then(|handover| now_means_another(cx, &citation.place, &handover)));
    }
    for writer in &cx.after.records {
        let Some(earlier) = cx.earlier(writer) else { continue };
        let meant: HashMap<&str, RecordId> =
            relations_by_id(before, earlier).map(|(relation, at)| (&*relation.text, at)).collect();
        for (relation, now) in relations_by_id(cx.after, writer) {
            let Some(&then) = meant.get(&*relation.text) else { continue };
            let Some(handover) = change.handover(&[&before.records[then]], &[&cx.after.records[now]]) else {
                continue;
            };
            let place = writer.place(relation.span.clone());
            if earlier.document.text.contains(place.surroundings()) {
                findings.extend(now_means_another(cx, &place, &handover));
            }
        }
    }
    findings
}

fn position(citation: &Citation) -> (&str, usize) {
    (&citation.place.path, citation.place.span.start)
}

/// The relations that name their record by its id alone.
fn relations_by_id<'a>(side: &'a Side, writer: &'a Record) -> impl Iterator<Item = (&'a Relation, RecordId)> {
    let by_id = side.relations(writer).filter(|(relation, _)| matches!(relation.target, Target::Id(_)));
    by_id.filter_map(|(relation, target)| Some((relation, target.record()?)))
}

fn now_means_another(cx: &Context, place: &Place, Handover { from, to }: &Handover) -> Option<Finding> {
    let now = later(cx, from);
    let line = words::fold(place.surroundings());
    let is_named = |record: &Record| record.title_key().is_some_and(|title| line.contains(title.as_str()));
    let plainly_means_new_holder = place.path == to.path || is_named(to) && !is_named(from);
    if plainly_means_new_holder || now.is_some_and(|now| now.id == from.id) {
        return None;
    }
    let name = |record: &Record| phrasing::excerpt(record.title().unwrap_or(&record.path));
    let message = format!(
        "`{}` meant \"{}\", but this change gives the number to \"{}\"",
        phrasing::excerpt(place.quoted()),
        name(from),
        name(to)
    );
    let help = match now {
        Some(now) => format!("the record that it meant is now {} ({})", now.label, now.path),
        None => format!("the record that it meant is gone; correct this, or give {} a number of its own", to.path),
    };
    let detail = format!("{} {} reassigned", place.path, place.quoted());
    Some(Finding::new(place.clone(), message).warning().detail(detail).help(help))
}

/// The finding, with what is cited.
fn judge(cx: &Context, citation: &Citation) -> Option<(String, Finding)> {
    let exists = matches!(&citation.cited, Cited::Path(path) if cx.after.snapshot.entry(path).is_some());
    if exists || !cx.after.cited(citation).is_empty() {
        return None;
    }
    let found = finding(citation.place.clone()).detail(citation.identity());
    if let Some(old) = cx.before().and_then(|before| before.cited(citation).first().copied()) {
        let help = match (later(cx, old), &citation.cited) {
            (Some(record), Cited::Path(_)) => format!("that record is now {}", record.path),
            (Some(record), _) => format!("that record is now {}", record.label),
            (None, _) => "this change removes that record; keep it as deprecated, or take the citation out".to_owned(),
        };
        return Some((old.path.clone(), found.help(help)));
    }
    match &citation.cited {
        Cited::Name(_) => None,
        Cited::Id(_) if is_numbered_elsewhere(cx, citation) => None,
        Cited::Id(id) => Some((id.number.to_string(), found.help(ELSEWHERE))),
        Cited::Path(path) => {
            let name = Name::of(path);
            if let [only] = cx.after.with_stem(&name.stem) {
                let (record, from) = (&cx.after.records[*only], &citation.place.path);
                let message =
                    format!("`{}` does not lead to {}", phrasing::excerpt(citation.place.quoted()), record.label);
                let help = format!("from here, the way is `{}`", links::destination(from, &record.path));
                return Some((record.path.clone(), Finding { message, ..found.help(help) }));
            }
            cx.after.log_at(path)?;
            Some((name.number().map_or(path.clone(), |id| id.number.to_string()), found.help(ELSEWHERE)))
        }
    }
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
fn in_navigation(cx: &Context, has_moved: impl Fn(&str) -> bool) -> Vec<Finding> {
    let Some(before) = cx.before() else { return Vec::new() };
    let mut findings = Vec::new();
    for navigation in cx.after.navigation() {
        for (place, old) in navigation.named_in(before) {
            if navigation.record_named(cx.after, place.quoted()).is_some()
                || cx.after.snapshot.entry(&old.path).is_some()
                || has_moved(&old.path)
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
    cx.change?.later(old)
}

fn finding(place: Place) -> Finding {
    let message = format!("`{}` is cited, but there is no such record", phrasing::excerpt(place.quoted()));
    Finding::new(place, message).warning()
}
