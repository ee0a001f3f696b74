use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId, decode, paths};
use crate::document::{Status, StatusKind, Unreadable};
use crate::load::Side;
use crate::log::Record;
use crate::snapshot::{Found, Kind};

pub static RULE: Rule = Rule {
    id: RuleId::RecordRemoved,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "warning; an error with `frozen: amend` or `strict`, but a record whose state is unknown or cannot be read only warns",
    finds: "A settled record was deleted, not renumbered or moved, alone or with its whole log; or a symlink, folder \
        or submodule took its place.",
    why: "The reason for a past decision goes with it, and its number is free to mean something else.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    example: "\
[bad] ==> adr/0002-use-kafka.md (deleted) <==
[good] ==> adr/0002-use-kafka.md <==
[good] # Use Kafka
[good]
[good] Status: Deprecated
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let Some(change) = cx.change else { return Vec::new() };
    change.removed_records().filter_map(|old| judge(&change.before, cx.after, old)).collect()
}

fn judge(before: &Side, after: &Side, old: &Record) -> Option<Finding> {
    let level = super::frozen_level(before.log_of(old))?;
    let unguarded = super::how_to_guard(old, before.log_of(old));
    if !old.is_settled() && unguarded.is_none() && !may_be_settled(old) {
        return None;
    }
    // To delete one of two copies removes no decision.
    let is_twin = |record: &Record| record.id == old.id && record.title_key() == old.title_key();
    let holders = old.id.as_ref().map_or(&[][..], |id| after.holders(id));
    let has_twin = before.log_of(old).policy.frozen.is_none() && holders.iter().any(|&at| is_twin(&after.records[at]));
    if has_twin || is_still_there(before, after, old) {
        return None;
    }
    let deed = |record: &str| match replacement(after, &old.path) {
        Some(what) => format!("replaces {record} with {what}"),
        None => format!("deletes {record}"),
    };
    let message = match old.state {
        Some(state) => format!("{} was {state}, and this change {}", old.label, deed("it")),
        None => format!("this change {}, which has no state to tell whether it may", deed(&old.label)),
    };
    let help = unguarded.unwrap_or_else(|| {
        format!("keep it, as deprecated or superseded if it no longer holds; {}", super::how_to_waive(RULE.id))
    });
    let is_unsure = old.state.is_none() || old.document.status().is_some_and(Status::is_inferred);
    let mut finding =
        Finding::new(Place::file(&old.path), message).level(level).warning_if(is_unsure).tied_to_file().help(help);
    if old.is_entry() {
        finding = finding.detail(&old.name.stem);
    }
    finding.identity.log = after.log_at(&old.path);
    Some(finding)
}

/// Whether a record has a state that could not be made out: its status means nothing, or its text could not be read.
fn may_be_settled(record: &Record) -> bool {
    let document = &record.document;
    let is_unread = document.foreign_encoding.is_some()
        || document.unreadable.as_ref().is_some_and(|why| *why != Unreadable::Empty);
    record.state.is_none() && (is_unread || document.status().is_some_and(|status| status.kind == StatusKind::Unknown))
}

/// Whether the file has only stopped counting as a record.
fn is_still_there(before: &Side, after: &Side, old: &Record) -> bool {
    match after.snapshot.find(&old.path) {
        Found::File(real) if old.is_entry() => {
            let heading = &old.document.text[old.document.headline()];
            after.snapshot.bytes(&real).is_some_and(|bytes| decode(bytes).text.contains(heading))
        }
        Found::File(real) => {
            real == old.path || has_text_of(after, &real, old) || before.snapshot.find(&old.path) == Found::File(real)
        }
        Found::Folder(_) | Found::Outside | Found::Nothing => false,
    }
}

fn has_text_of(after: &Side, path: &str, old: &Record) -> bool {
    let Some(bytes) = after.snapshot.bytes(path) else { return false };
    decode(bytes).text.lines().eq(old.document.text.lines())
}

/// What stands where the record, or a folder above it, was.
fn replacement(after: &Side, path: &str) -> Option<&'static str> {
    let nearest = paths::upwards(path).find_map(|at| after.snapshot.entry(at));
    match nearest.map(|entry| entry.kind) {
        Some(Kind::Symlink) => Some("a symlink"),
        Some(Kind::Submodule) => Some("a submodule"),
        Some(Kind::File) | None => after.snapshot.has_folder(path).then_some("a folder"),
    }
}
