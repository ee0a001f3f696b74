use std::cell::LazyCell;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId, Splice, paths};
use crate::edit::Fix;
use crate::index::{AbsentIndex, Index, Placement, Role, RowEditor};
use crate::log::Log;

pub static RULE: Rule = Rule {
    id: RuleId::IndexMissingEntry,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning for an undeclared index that already lagged, and only one if it lacked over half of its records",
    finds: "A hand-kept index lacks a record, or a file that `index` names is absent.",
    why: "People find decisions through the index, so a record that is not in it goes unread. An undeclared index \
        that a change empties or removes gives one warning instead.",
    given: super::ONE_LISTED_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[good] ==> adr/README.md <==
[good] | ADR | Status |
[good] |---|---|
[good] | [1](0001-use-postgresql.md) | Accepted |
[good] | [2](0002-use-kafka.md) | Accepted |
",
    check,
};

const IF_GENERATED: &str = "if the index is built after merging, set `index: none` in .adrgate.yml";

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for index in cx.after.indexes() {
        if cx.lists_all(index) {
            findings.extend(missing(cx, index));
        } else if cx.role_of(index) == Role::Sparse {
            findings.extend(sparse(cx, index));
        }
    }
    for log in &cx.after.logs {
        findings.extend(AbsentIndex::all(cx.after, log).into_iter().map(|index| absent(log, index)));
        findings.extend(not_in_navigation(cx, log));
    }
    if let Some(before) = cx.before() {
        let kept = before.indexes().filter(|old| old.role.must_list_all() && !old.is_declared);
        findings.extend(kept.filter_map(|old| abandoned(cx, old)));
    }
    findings
}

/// A site may leave a record out on purpose, so this only warns.
fn not_in_navigation(cx: &Context, log: &Log) -> Vec<Finding> {
    let mut findings = Vec::new();
    for navigation in cx.after.navigation() {
        if !navigation.lists_nearly_all(cx.after, log)
            && !cx.change.is_some_and(|change| change.listed_nearly_all(navigation, log.at))
        {
            continue;
        }
        for record in cx.after.records_of(log).iter().filter(|record| !navigation.lists(record)) {
            let finding = Finding::on_file(record, format!("{} is not in {}", record.label, navigation.path));
            let help = format!("add it to {}, or the site's readers will not find it", navigation.path);
            let note = "that file lists nearly all of this log";
            findings.push(finding.warning().detail(&navigation.path).note(note).help(help));
        }
    }
    findings
}

fn missing(cx: &Context, index: &Index) -> Vec<Finding> {
    let (end, remark) = match index.rows.last() {
        Some(row) => (row.name_span.clone(), "the index ends here"),
        None if index.is_declared => (index.page.document.headline(), "the index lists no record"),
        None => return Vec::new(),
    };
    let editor = LazyCell::new(|| RowEditor::new(cx.after, index));
    // A short list that has just grown into an index did not lose the older records.
    // Nor did a declared index that was absent.
    let was_selection =
        cx.earlier_index(index).map_or(index.is_declared, |old| old.role == Role::FrontPage && !old.rows.is_empty());
    let mut findings = Vec::new();
    for record in index.missing(cx.after) {
        let finding = Finding::on_file(record, format!("{} is not listed in {}", record.label, index.page.path))
            .warning_if(cx.role_of(index) == Role::Lagging || was_selection && cx.earlier(record).is_some())
            .detail(index.name(cx.after))
            .related(index.page.place(end.clone()), remark)
            .help(format!("add its row; {IF_GENERATED}"))
            .fix(Fix::edit("add the row", &index.page, editor.add(record, Placement::OnlyIfCertain)));
        findings.push(finding);
    }
    findings
}

fn absent(log: &Log, AbsentIndex { path, text }: AbsentIndex) -> Finding {
    let fix = text.map(|text| Fix::of_file("create the index", Place::file(&path), Splice::insert(0, text)));
    Finding::new(Place::file(&path), format!("the index {path} does not exist"))
        .in_log(log.at)
        .detail(paths::below(&path, &log.dir).unwrap_or(&path))
        .help("create it, or correct `index` in .adrgate.yml")
        .fix(fix)
}

/// The one warning that stands for all that a selection, or an abandoned index, leaves out.
fn sparse(cx: &Context, index: &Index) -> Option<Finding> {
    let missing = index.missing(cx.after).len();
    if missing == 0 || index.page.document.unreadable.is_some() {
        return None;
    }
    let message = format!("this index lacks {missing} of {} records, so its rows are not checked", index.covered.len());
    let help = format!(
        "to keep it complete, set `index: [{}]` in .adrgate.yml and run `adrgate check --fix`; \
         if it is only a selection, set `index: none`",
        index.page.path
    );
    let finding = Finding::on_index(cx.after, index, index.page.document.headline(), message);
    Some(finding.warning().detail("sparse").help(help))
}

/// Warns where the change empties or removes `old`, with nothing in its place.
fn abandoned(cx: &Context, old: &Index) -> Option<Finding> {
    let (change, before) = (cx.change?, cx.before()?);
    let survivor = old.covered.iter().find_map(|&at| change.later(&before.records[at]))?;
    let indexes = cx.after.indexes_of(survivor.log);
    let is_meant_as_index =
        |index: &Index| index.lists_records() || cx.lists_all(index) || index.marker_fault.is_some();
    if indexes.iter().any(|index| is_meant_as_index(index) && index.covered.contains(&survivor.at)) {
        return None;
    }
    let place = match indexes.iter().find(|index| index.name(cx.after) == old.name(before)) {
        // Its rows may all be there still, and `unreadable-record` reports it.
        Some(now) if now.page.document.unreadable.is_some() && !now.page.document.text.is_empty() => return None,
        Some(now) => now.page.headline(),
        None => Place::file(&old.page.path),
    };
    let finding = Finding::new(place, format!("{} no longer lists the log's records", old.page.path));
    Some(finding.warning().in_log(survivor.log).help("restore it if that was a slip; a log needs no index"))
}
