use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::NumberingGap,
    mode: Mode::OptIn,
    level: Level::Warning,
    levels: "off unless `rules:` turns it on",
    finds: "A skipped number.",
    why: "In a log that numbers strictly in order, a gap means a lost record or a slip of the finger. Writing \
        commands ignore this rule, since they skip numbers that other branches hold.",
    given: "\
==> .adrgate.yml <==
rules:
  numbering-gap: error
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    example: "\
[bad] ==> adr/0003-use-kafka.md <==
[good] ==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut records: Vec<&Record> = cx.after.records.iter().collect();
    records.sort_by_key(|record| (record.log, record.sequence, record.id.as_ref()));
    records.windows(2).filter_map(|pair| gap_between(pair[0], pair[1])).collect()
}

fn gap_between(previous: &Record, record: &Record) -> Option<Finding> {
    let (low, high) = (previous.id.as_ref()?, record.id.as_ref()?);
    if (previous.log, previous.sequence, &low.prefix) != (record.log, record.sequence, &high.prefix) {
        return None;
    }
    let first = low.number + 1;
    let skipped = match high.number.saturating_sub(first) {
        0 => return None,
        1 => format!("number {first} is"),
        _ => format!("numbers {first} to {} are", high.number - 1),
    };
    let path = paths::shell_word(record.address());
    let help = format!("run `adrgate renumber {path} --to {first}`, or restore what is missing");
    Some(Finding::on_file(record, format!("{skipped} skipped before {}", record.label)).help(help))
}
