use super::{Context, Finding, Mode, Rule, bad_status};
use crate::base::{Level, RuleId};
use crate::document::{State, Status, StatusKind, Verb};
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::IllegalTransition,
    mode: Mode::Change,
    level: Level::Warning,
    levels: "warning; an error with `frozen: amend` or `strict`",
    finds: "A state moves backwards: accepted to proposed or rejected, rejected to anything, or deprecated or \
        superseded back to live. Or a settled record gets a status that means no state.",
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
        let was = old.state?;
        let is = match record.state {
            Some(is) if was.is_undone_by(is) => is.name(),
            None if old.is_settled() => no_state(record, level)?,
            _ => return None,
        };
        let instead = match was {
            _ if record.state.is_none() => {
                "give it a state, or give its status a meaning with `statuses` in .adrgate.yml"
            }
            State::Proposed | State::Accepted => "deprecate it, or supersede it with a new record",
            State::Rejected => "propose the idea again in a new record",
            State::Deprecated | State::Superseded if has_rejected_successor(cx, old) => return None,
            State::Deprecated | State::Superseded => "bring the decision back in a new record",
        };
        let is_inferred = [old, record].iter().any(|end| end.document.status().is_some_and(Status::is_inferred));
        let source = if old.document.status().is_none() { ", by `default-state`" } else { "" };
        let message = format!("{} went from {was} to {is}", record.label);
        let help = format!("{instead}; {}", super::how_to_waive(RULE.id));
        let finding = Finding::on(record, record.status_place().span, message).level(level).warning_if(is_inferred);
        Some(finding.label(format!("this was {was}{source}")).help(help))
    })
}

/// What to call the lack of a state. A slip of the pen or of the markup is another rule's finding, and so is a missing
/// status in a log that is not frozen.
fn no_state(record: &Record, level: Level) -> Option<&'static str> {
    let document = &record.document;
    match document.status() {
        _ if !document.is_read_in_full() || document.has_invalid_frontmatter() => None,
        None => (level == Level::Error).then_some("having no status"),
        Some(status) if status.kind == StatusKind::Template || bad_status::typo_of(&status.word).is_some() => None,
        Some(_) => Some("a status that means no state"),
    }
}

/// Whether a record that superseded `old` before the change is rejected after it.
fn has_rejected_successor(cx: &Context, old: &Record) -> bool {
    let Some(change) = cx.change else { return false };
    let successors = change.before.graph.to(old.at, Verb::Supersedes).map(|edge| &change.before.records[edge.from]);
    successors.filter_map(|successor| change.later(successor)).any(|now| now.state == Some(State::Rejected))
}
