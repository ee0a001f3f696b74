use std::collections::BTreeMap;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths, phrasing};
use crate::change::{ChangeSet, StalePath};
use crate::edit::{FileEdit, Fix};
use crate::log::Record;
use crate::reference::{Setting, fixed_part, is_glob, named_path};
use crate::snapshot::Kind;

pub static RULE: Rule = Rule {
    id: RuleId::StalePath,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "warning",
    finds: "The change deletes or moves a file or folder that a live record names.",
    why: "The record now points at nothing, and the decision may have gone with the code. A path or a glob counts \
        in a code span or a metadata value. One that never led anywhere is not reported. `--fix` follows a move.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Decision
All queries are in `src/store.rs`.
==> src/store.rs <==
fn query() {}
",
    example: "\
[bad] ==> src/store.rs (deleted) <==
[bad] ==> src/db.rs <==
[bad] fn query() {}
[good] ==> src/store.rs <==
[good] fn query_orders() {}
",
    check,
};

/// How many further records a finding quotes, and how many it names.
const MAX_QUOTED: usize = 5;
const MAX_NAMED: usize = 20;

fn check(cx: &Context) -> Vec<Finding> {
    let Some(change) = cx.change else { return Vec::new() };
    let mut by_path: BTreeMap<String, Vec<StalePath>> = BTreeMap::new();
    for stale in change.stale_paths() {
        // A path that the change itself writes is meant, as in "we drop `old/`".
        let Some(old) = change.earlier(stale.record) else { continue };
        let same = named_path::find(old, |named| named.written() == stale.reference.written());
        if same.iter().any(|named| named.setting != Setting::LinkLabel) && !describes_move(change, old, &stale) {
            by_path.entry(stale.removed.clone()).or_default().push(stale);
        }
    }
    by_path.iter().filter_map(|(removed, stale)| finding(change, removed, stale)).collect()
}

/// Whether `old` named both ends of the move before it was made: the new path, or beside the old one its new folder.
fn describes_move(change: &ChangeSet, old: &Record, stale: &StalePath) -> bool {
    let from = fixed_part(&stale.path);
    let Some(to) = change.destination(from) else { return false };
    named_path::candidates(old).iter().any(|other| {
        let block = old.document.body.block_at(other.place.span.start);
        let is_beside = block.is_some_and(|block| old.document.text[block.span()].contains(stale.reference.written()));
        other.paths().iter().map(|path| fixed_part(path)).any(|path| {
            paths::is_within(path, &to) || is_beside && paths::is_within(&to, path) && !paths::is_within(from, path)
        })
    })
}

fn by_record<'l, 'a>(stale: &'l [StalePath<'a>]) -> impl Iterator<Item = &'l [StalePath<'a>]> {
    stale.chunk_by(|a, b| a.record.at == b.record.at)
}

fn finding(change: &ChangeSet, removed: &str, stale: &[StalePath]) -> Option<Finding> {
    let firsts: Vec<&StalePath> = by_record(stale).filter_map(<[StalePath]>::first).collect();
    let (first, others) = firsts.split_first()?;
    let record = first.record;
    let is_moved = stale.iter().all(|stale| stale.splice.is_some());
    // Where the records name one path, the message names that rather than the folder that went with it.
    let is_one_path = stale.iter().all(|other| other.path == first.path);
    let named = if is_one_path && !is_glob(&first.path) { &first.path } else { removed };
    let outcome = match change.destination(named) {
        Some(to) => format!("moved to `{}`", phrasing::excerpt(&to)),
        None if is_glob(removed) => "no longer matches anything".to_owned(),
        None => "is gone".to_owned(),
    };
    let namers = match others.len() {
        0 => format!("{} names", record.label),
        more => format!("{} and {} name", record.label, phrasing::count(more, "other record")),
    };
    let help = if is_moved {
        "write the new path, which is no `frozen-edit`; `adrgate check --fix` does so"
    } else {
        "if the decision went with the code, deprecate or supersede it; if not, write where the code is now"
    };
    let what = if is_one_path || stale.iter().any(|stale| stale.path == removed) { "it" } else { "paths in it" };
    let message = format!("`{}` {outcome}, but {namers} {what}", phrasing::excerpt(named));
    let mut finding = Finding::on(record, first.reference.place.span.clone(), message)
        .warning()
        .detail(removed)
        .help(help)
        .fix(Fix::following_a_move(by_record(stale).filter_map(|named| repair(change, named)).collect()));
    for other in others.iter().take(MAX_QUOTED) {
        finding = finding.related(other.reference.place.clone(), format!("{} names it here", other.record.label));
    }
    let unquoted: Vec<&str> = others.iter().skip(MAX_QUOTED).map(|other| other.record.label.as_str()).collect();
    if !unquoted.is_empty() {
        finding.note = format!("it is also named by {}", phrasing::some_of(&unquoted, MAX_NAMED));
    }
    Some(finding)
}

/// Follows the moves among the paths that one record names.
fn repair(change: &ChangeSet, stale: &[StalePath]) -> Option<FileEdit> {
    let record = stale.first()?.record;
    let is_symlink = change.after.snapshot.entry(&record.path)?.kind == Kind::Symlink;
    FileEdit::of(record, stale.iter().filter_map(|stale| stale.splice.clone())).filter(|_| !is_symlink)
}
