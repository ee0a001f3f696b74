use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};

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

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let mut states =
            record.document.statuses.iter().filter_map(|status| Some((status, log.policy.state_of(status)?)));
        let (first, state) = states.next()?;
        let (second, other) = states.find(|(_, other)| *other != state)?;
        let finding = Finding::on(record, second.word_span.clone(), format!("this record is both {state} and {other}"))
            .label(format!("{other} here"))
            .related(record.place(first.word_span.clone()), format!("{state} here"));
        Some(
            finding
                .warning_if(first.is_inferred() || second.is_inferred())
                .help("give the same state in both places, or keep only one of them"),
        )
    })
}
