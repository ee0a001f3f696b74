use super::{Context, Finding, Mode, Rule};
use foldhash::HashSet;

use crate::base::{RuleId, phrasing};
use crate::edit::Fix;
use crate::index::Index;

pub static RULE: Rule = Rule {
    id: RuleId::IndexStale,
    mode: Mode::Always,
    level: "error",
    finds: "A generated region differs from what `adrgate index` would write.",
    why: "The region is what people read. A stale one is never old debt for a change that touches its log, since \
        one command repairs it. Differences that a formatter would make do not count.",
    given: "\
==> adr/README.md <==
<!-- BEGIN GENERATED: current ADR records -->

- [0001 — Use PostgreSQL](0001-use-postgresql.md)

<!-- END GENERATED: current ADR records -->
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
==> adr/README.md <==
<!-- BEGIN GENERATED: current ADR records -->

- [0001 — Use PostgreSQL](0001-use-postgresql.md)
- [0002 — Use Kafka](0002-use-kafka.md)

<!-- END GENERATED: current ADR records -->
",
    check,
};

const MAX_DIFF_LINES: usize = 10;

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, region) in cx.after.indexes().flat_map(|index| index.regions.iter().map(move |region| (index, region)))
    {
        let Ok(Some(splice)) = index.refresh(region, cx.after) else { continue };
        let name = region.kind.name();
        let finding = Finding::on_index(
            cx.after,
            index,
            region.begin.clone(),
            format!("the generated region `{name}` is out of date"),
        )
        .detail(if touches_log(cx, index) { format!("{name}, touched") } else { name.to_owned() })
        .note(difference(&index.page.document.text[region.content.clone()], &splice.text))
        .help("run `adrgate index`");
        findings.push(finding.fix(Fix::edit("regenerate it", &index.page, [splice])));
    }
    findings
}

fn touches_log(cx: &Context, index: &Index) -> bool {
    let Some((before, pairing)) = cx.before else { return false };
    let log = &cx.after.logs[index.log];
    let lost_a_record =
        || before.records.iter().any(|old| pairing.later[old.at].is_none() && before.log_of(old).dir == log.dir);
    let is_edited = |old: &Index| !old.page.document.text.lines().eq(index.page.document.text.lines());
    cx.after.records_of(log).iter().any(|record| cx.is_changed(record))
        || lost_a_record()
        || cx.earlier_index(index).is_none_or(is_edited)
}

/// The lines to remove and to add, however the table is padded.
fn difference(written: &str, wanted: &str) -> String {
    let key = |line: &str| line.replace([' ', '-', '*', '+'], "");
    let only_in = |text: &str, other: &str, sign: char| -> Vec<String> {
        let others: HashSet<String> = other.lines().map(key).chain([String::new()]).collect();
        text.lines()
            .filter(|line| !others.contains(&key(line)))
            .map(|line| format!("{sign} {}", phrasing::excerpt(line)))
            .collect()
    };
    let mut lines = [only_in(written, wanted, '-'), only_in(wanted, written, '+')].concat();
    if lines.len() > MAX_DIFF_LINES {
        let hidden = lines.drain(MAX_DIFF_LINES..).count();
        lines.push(format!("… and {hidden} more"));
    }
    if lines.is_empty() {
        "its lines are in another order".to_owned()
    } else {
        format!("it should change like this:\n{}", lines.join("\n"))
    }
}
