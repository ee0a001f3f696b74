use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, words};
use crate::document::vocabulary::prose::{SUPERSEDED, is_one_of};
use crate::document::{State, Status, StatusKind};

pub static RULE: Rule = Rule {
    id: RuleId::StatusConflict,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning where one of the states is only inferred",
    finds: "Two places in one record give different states.",
    why: "One of them was forgotten, and readers and tools each believe a different one.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
---
[bad] status: proposed
[good] status: accepted
---
# Use Kafka
## Status
Accepted
",
    check,
};

const EITHER: [State; 2] = [State::Accepted, State::Superseded];

/// "Superseded in part" is read as accepted, and may as fairly be filed as superseded.
fn is_in_part(status: &Status) -> bool {
    status.kind == StatusKind::State(State::Accepted)
        && words::split(&status.text).take(2).any(|word| is_one_of(word, SUPERSEDED))
}

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let mut states =
            record.document.statuses.iter().filter_map(|status| Some((status, log.policy.state_of(status)?)));
        let (first, state) = states.next()?;
        let agree = |second: &Status, other: State| {
            other == state
                || [state, other].iter().all(|it| EITHER.contains(it)) && (is_in_part(first) || is_in_part(second))
        };
        let (second, other) = states.find(|(second, other)| !agree(second, *other))?;
        let finding = Finding::on(record, second.word_span.clone(), format!("this record is both {state} and {other}"))
            .label(format!("{other} here"))
            .related(record.place(first.word_span.clone()), format!("{state} here"));
        let help = "give the same state in both places, or keep only one of them";
        Some(finding.warning_if(first.is_inferred() || second.is_inferred()).help(help))
    })
}
