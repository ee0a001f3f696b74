use super::context::Unguarded;
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId};
use crate::document::Status;
use crate::log::Record;
use crate::side::Side;
use crate::snapshot::Found;

pub static RULE: Rule = Rule {
    id: RuleId::RecordRemoved,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "warning; an error with `frozen: amend` or `strict`, where a record with no state warns",
    finds: "A settled record was deleted, not renumbered or moved, alone or with its whole log.",
    why: "The reason for a past decision goes with it, and its number is free to mean something else.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    bad: "\
==> adr/0002-use-kafka.md (deleted) <==
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Deprecated
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let Some((before, pairing)) = cx.before else { return Vec::new() };
    let unpaired = before.records.iter().filter(|old| pairing.later[old.at].is_none());
    unpaired.filter_map(|old| judge(before, cx.after, old)).collect()
}

fn judge(before: &Side, after: &Side, old: &Record) -> Option<Finding> {
    let level = super::frozen_level(before.log_of(old))?;
    let unguarded = Unguarded::of(old, before.log_of(old));
    if !old.is_settled() && unguarded.is_none() {
        return None;
    }
    // A file that is still there has only stopped counting as a record.
    if after.snapshot.find(&old.path) != Found::Nothing {
        return None;
    }
    let message = match old.state {
        Some(state) => format!("{} was {state}, and this change deletes it", old.label),
        None => format!("this change deletes {}, which has no state to tell whether it may", old.label),
    };
    let mut finding = Finding::new(Place::file(&old.path), message)
        .level(level)
        .warning_if(old.document.status().is_some_and(Status::is_inferred))
        .detail(&old.path)
        .help(format!("keep it, as deprecated or superseded if it no longer holds; {}", super::how_to_waive(RULE.id)));
    finding.identity.log = after.log_at(&old.path);
    Some(match unguarded {
        Some(unguarded) => finding.warning().help(unguarded.help()),
        None => finding,
    })
}
