use super::{Context, Finding, Mode, Rule};
use crate::base::{ForeignEncoding, Level, RuleId};

pub static RULE: Rule = Rule {
    id: RuleId::BadEncoding,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "A record that is not UTF-8 as git stores it.",
    why: "Forges and site builders show such a file garbled or not at all. It is still checked, but no \
        command edits it.",
    given: super::ONE_RECORD,
    example: "\
[bad] ==> adr/0002-use-kafka.md (Windows-1252) <==
[good] ==> adr/0002-use-kafka.md <==
# Use Kafka

The café orders go there.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let finding = match record.document.foreign_encoding? {
            ForeignEncoding::Declared => return None,
            ForeignEncoding::Utf16 => Finding::on_file(record, "this record is UTF-16, not UTF-8"),
            ForeignEncoding::BadByte(at) => {
                let span = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
                Finding::on(record, span, "this record is not UTF-8").label("the first bad byte")
            }
        };
        Some(finding.warning().help("save it as UTF-8; until then no adrgate command edits it"))
    })
}
