use super::{Context, Finding, Mode, Rule};
use crate::base::RuleId;
use crate::document::Unreadable;
use crate::snapshot::MAX_FILE_BYTES;

pub static RULE: Rule = Rule {
    id: RuleId::UnreadableRecord,
    mode: Mode::Always,
    level: "error",
    finds: "A record that is empty, binary, larger than 4 MiB, or holds git conflict markers outside code.",
    why: "Nothing else can be checked in such a file, and a reader finds no decision in it.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let describe = |problem: &Unreadable, what: &str| match problem {
        Unreadable::Empty => (0..0, format!("this {what} is empty"), "write the decision, or delete the file"),
        Unreadable::Binary => (0..0, format!("this {what} is binary, not text"), "save it as UTF-8 text"),
        Unreadable::TooLarge => (
            0..0,
            format!("this {what} is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
            "move images and data into files of their own",
        ),
        Unreadable::Conflict(span) => (
            span.clone(),
            format!("this {what} holds an unresolved merge conflict"),
            "keep the right version, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines",
        ),
    };
    let records = cx.after.records.iter().filter_map(|record| {
        let (span, message, help) = describe(record.document.unreadable.as_ref()?, "record");
        Some(Finding::on(record, span, message).help(help))
    });
    let indexes = cx.after.indexes().filter_map(|index| {
        let (span, message, help) = describe(
            index.page.document.unreadable.as_ref().filter(|problem| **problem != Unreadable::Empty)?,
            "index",
        );
        Some(Finding::on_index(cx.after, index, span, message).help(help))
    });
    records.chain(indexes).collect()
}
