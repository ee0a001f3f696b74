use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};
use crate::document::{State, Status, Verb};
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::IllegalTransition,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "warning; an error with `frozen: amend` or `strict`",
    finds: "A state moves backwards: accepted to proposed or rejected, rejected to anything, or deprecated or \
        superseded back to live.",
    why: "People have acted on the settled state. A superseded record may come back when its successor is \
        rejected.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

[bad] Status: Rejected
[good] Status: Deprecated
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let level = super::frozen_level(log)?;
        let old = cx.earlier(record)?;
        let (was, is) = (old.state?, record.state?);
        if !was.is_undone_by(is) {
            return None;
        }
        let instead = match was {
            State::Proposed | State::Accepted => "deprecate it, or supersede it with a new record",
            State::Rejected => "propose the idea again in a new record",
            State::Deprecated | State::Superseded if has_rejected_successor(cx, old) => return None,
            State::Deprecated | State::Superseded => "bring the decision back in a new record",
        };
        let is_inferred = [old, record].iter().any(|end| end.document.status().is_some_and(Status::is_inferred));
        let source = if old.document.status().is_none() { ", by `default-state`" } else { "" };
        let finding =
            Finding::on(record, record.status_place().span, format!("{} went from {was} to {is}", record.label));
        Some(
            finding
                .level(level)
                .warning_if(is_inferred)
                .label(format!("this was {was}{source}"))
                .help(format!("{instead}; {}", super::how_to_waive(RULE.id))),
        )
    })
}

/// Whether a record that superseded `old` before the change is rejected after it.
fn has_rejected_successor(cx: &Context, old: &Record) -> bool {
    let Some(change) = cx.change else { return false };
    let successors = change.before.graph.to(old.at, Verb::Supersedes).map(|edge| &change.before.records[edge.from]);
    successors.filter_map(|successor| change.later(successor)).any(|now| now.state == Some(State::Rejected))
}
