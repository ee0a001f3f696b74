use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span};
use crate::document::Unreadable;
use crate::snapshot::MAX_FILE_BYTES;

pub static RULE: Rule = Rule {
    id: RuleId::UnreadableRecord,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error",
    finds: "A record that is empty, binary, larger than 4 MiB, ends its lines in CR alone, or holds git conflict \
        markers outside code.",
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
    let mut findings = Vec::new();
    for record in cx.after.records.iter() {
        if let Some(problem) = &record.document.unreadable {
            let message = format!("this record {}", fault(problem));
            findings.push(Finding::on(record, place(problem), message).help(remedy(problem)));
        }
    }
    for index in cx.after.indexes() {
        // An empty index can be read: it lists nothing.
        if let Some(problem) = &index.page.document.unreadable
            && *problem != Unreadable::Empty
        {
            let message = format!("this index {}", fault(problem));
            findings.push(Finding::on_index(cx.after, index, place(problem), message).help(remedy(problem)));
        }
    }
    findings
}

fn place(problem: &Unreadable) -> Span {
    if let Unreadable::Conflict(marker) = problem { marker.clone() } else { 0..0 }
}

fn fault(problem: &Unreadable) -> String {
    match problem {
        Unreadable::Empty => "is empty".to_owned(),
        Unreadable::Binary => "is binary, not text".to_owned(),
        Unreadable::TooLarge => format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
        Unreadable::CarriageReturns => "ends its lines in CR alone, so it reads as one line".to_owned(),
        Unreadable::Conflict(_) => "holds an unresolved merge conflict".to_owned(),
    }
}

fn remedy(problem: &Unreadable) -> &'static str {
    match problem {
        Unreadable::Empty => "write the decision, or delete the file",
        Unreadable::Binary => "save it as UTF-8 text",
        Unreadable::TooLarge => "move images and data into files of their own",
        Unreadable::CarriageReturns => "save it with LF or CRLF line ends",
        Unreadable::Conflict(_) => "keep the right version, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines",
    }
}
