use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::id::Id;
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
    bad: "\
==> adr/0003-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut numbered: Vec<(&Record, &Id)> =
        cx.after.records.iter().filter_map(|record| Some((record, record.id.as_ref()?))).collect();
    numbered.sort_by_key(|(record, id)| (record.log, record.sequence, *id));
    let gap = |pair: &[(&Record, &Id)]| {
        let [(previous, low), (record, high)] = pair else { return None };
        let is_gap = (previous.log, previous.sequence, &low.prefix) == (record.log, record.sequence, &high.prefix)
            && high.number > low.number + 1;
        let skipped = if high.number == low.number + 2 {
            format!("number {} is", low.number + 1)
        } else {
            format!("numbers {} to {} are", low.number + 1, high.number.saturating_sub(1))
        };
        let help = format!(
            "run `adrgate renumber {} --to {}`, or restore what is missing",
            paths::shell_word(&record.path),
            low.number + 1
        );
        is_gap.then(|| Finding::on_file(record, format!("{skipped} skipped before {}", record.label)).help(help))
    };
    numbered.windows(2).filter_map(gap).collect()
}
