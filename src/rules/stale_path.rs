use std::collections::BTreeMap;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Splice, paths, phrasing};
use crate::change::{ChangeSet, StalePath};
use crate::edit::{FileEdit, Fix, references};
use crate::log::Record;
use crate::reference::{Reading, mention};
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
        // One that the change itself writes is meant, as in "we drop `old/`".
        let earlier = change.earlier(stale.mention.record);
        if earlier.is_some_and(|old| {
            let mut same = mention::candidates(old);
            same.retain(|mention| mention.written() == stale.mention.written());
            mention::confirm(same).iter().any(|mention| !mention.is_label) && !describes_move(change, old, &stale)
        }) {
            by_path.entry(stale.went.clone()).or_default().push(stale);
        }
    }
    by_path.iter().filter_map(|(went, stale)| finding(change, went, stale)).collect()
}

/// Whether `old` named both ends of the move before it was made: the new path, or beside the old one its new folder.
fn describes_move(change: &ChangeSet, old: &Record, stale: &StalePath) -> bool {
    let from = stale.reading.fixed_part();
    let Some(to) = change.destination(from) else { return false };
    mention::candidates(old).iter().any(|other| {
        let is_beside = old
            .document
            .body
            .block_at(other.span.start)
            .is_some_and(|block| old.document.text[block.span()].contains(stale.mention.written()));
        other.readings().iter().map(Reading::fixed_part).any(|path| {
            paths::is_within(path, &to) || is_beside && paths::is_within(&to, path) && !paths::is_within(from, path)
        })
    })
}

fn by_record<'l, 'a>(stale: &'l [StalePath<'a>]) -> impl Iterator<Item = &'l [StalePath<'a>]> {
    stale.chunk_by(|a, b| a.mention.record.at == b.mention.record.at)
}

fn finding(change: &ChangeSet, went: &str, stale: &[StalePath]) -> Option<Finding> {
    let firsts: Vec<&StalePath> = by_record(stale).filter_map(<[StalePath]>::first).collect();
    let (first, others) = firsts.split_first()?;
    let record = first.mention.record;
    let is_moved = stale.iter().all(|stale| references::moved_path(change, stale).is_some());
    // Where the records name one path, the message names that rather than the folder that went with it.
    let is_one_path = stale.iter().all(|other| other.reading.path == first.reading.path);
    let named = if is_one_path && first.reading.glob_folder().is_none() { &first.reading.path } else { went };
    let outcome = match change.destination(named) {
        Some(to) => format!("moved to `{}`", phrasing::excerpt(&to)),
        None if went.contains(['*', '?', '{']) => "no longer matches anything".to_owned(),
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
    let what = if is_one_path || stale.iter().any(|stale| stale.reading.path == went) { "it" } else { "paths in it" };
    let message = format!("`{}` {outcome}, but {namers} {what}", phrasing::excerpt(named));
    let mut finding = Finding::on(record, first.mention.span.clone(), message)
        .warning()
        .detail(went)
        .help(help)
        .fix(Fix::following_a_move(by_record(stale).filter_map(|mentions| repair(change, mentions)).collect()));
    for other in others.iter().take(MAX_QUOTED) {
        let record = other.mention.record;
        finding = finding.related(record.place(other.mention.span.clone()), format!("{} names it here", record.label));
    }
    Some(finding.note(unquoted(others.get(MAX_QUOTED..).unwrap_or_default())))
}

fn unquoted(rest: &[&StalePath]) -> String {
    let labels: Vec<&str> = rest.iter().take(MAX_NAMED).map(|stale| stale.mention.record.label.as_str()).collect();
    match rest.len() {
        0 => String::new(),
        1..=MAX_NAMED => format!("it is also named by {}", labels.join(", ")),
        all => format!("it is also named by {} and {} more", labels.join(", "), all - MAX_NAMED),
    }
}

/// Follows the moves among one record's mentions.
fn repair(change: &ChangeSet, mentions: &[StalePath]) -> Option<FileEdit> {
    let record = mentions.first()?.mention.record;
    let splice = |stale: &StalePath| {
        Some(
            Splice::new(stale.mention.span.clone(), references::moved_path(change, stale)?)
                .replacing(stale.mention.written()),
        )
    };
    let is_symlink = change.after.snapshot.entry(&record.path)?.kind == Kind::Symlink;
    FileEdit::of(record, mentions.iter().filter_map(splice)).filter(|_| !is_symlink)
}
