use super::{Context, Finding, Mode, Rule};
use crate::base::RuleId;

pub static RULE: Rule = Rule {
    id: RuleId::BadEncoding,
    mode: Mode::Always,
    level: "warning",
    finds: "A record in UTF-16 or Windows-1252 rather than UTF-8.",
    why: "Forges and site builders show such a file garbled or not at all. It is decoded and checked, but no \
        command edits it.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md (Windows-1252) <==
# Use Kafka

The café orders go there.
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

The café orders go there.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let encoding = record.document.foreign_encoding?;
        Some(
            Finding::on_file(record, format!("this record is {encoding}, not UTF-8"))
                .warning()
                .help("save it as UTF-8 with LF or CRLF line ends; until then no adrgate command edits it"),
        )
    })
}
