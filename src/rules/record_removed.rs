use super::{Context, Finding, Mode, Rule};
use crate::base::{Place, RuleId};
use crate::log::Record;
use crate::snapshot::Found;

pub static RULE: Rule = Rule {
    id: RuleId::RecordRemoved,
    mode: Mode::Change,
    level: "warning; an error with `frozen: amend` or `strict`",
    finds: "A settled record was deleted, not moved or renumbered.",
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
    let finding = |old: &Record| {
        let (level, state) = (super::frozen_level(before.log_of(old))?, old.state?);
        // A file that is still there has only stopped counting as a record.
        let is_gone = cx.after.snapshot.find(&old.path) == Found::Nothing;
        let mut finding =
            Finding::new(Place::file(&old.path), format!("{} was {state}, and this change deletes it", old.label))
                .level(level)
                .detail(&old.path);
        finding.identity.log = cx.after.log_at(&old.path);
        is_gone.then(|| {
            finding.help(format!(
                "keep it, as deprecated or superseded if it no longer holds; {}",
                super::how_to_waive(RULE.id)
            ))
        })
    };
    before
        .records
        .iter()
        .filter(|old| old.is_settled() && pairing.later[old.at].is_none())
        .filter_map(finding)
        .collect()
}
