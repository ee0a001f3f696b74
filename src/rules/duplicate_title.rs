use compact_str::CompactString;

use super::{Context, Finding, Mode, Rule};

use crate::base::{Level, RuleId, words};
use crate::document::Verb;
use crate::finding::Identity;
use crate::log::{LogId, Record, SequenceId};

pub static RULE: Rule = Rule {
    id: RuleId::DuplicateTitle,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "Two live records whose titles match, ignoring a leading id, case, punctuation and spacing.",
    why: "Either the decision was recorded twice, or a copied record kept its old title.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# Use PostgreSQL
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let live = cx.after.records.iter().filter(|record| !record.is_retired());
    let mut holders: Vec<((LogId, SequenceId, CompactString), &Record)> =
        live.filter_map(|record| Some(((record.log, record.sequence, record.title_key()?), record))).collect();
    holders.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut findings = Vec::new();
    for group in holders.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
        let mut group: Vec<&Record> = group.iter().map(|(_, record)| *record).collect();
        // The record that had the title first is the original.
        group.sort_by_key(|record| {
            (cx.earlier(record).is_none_or(|old| old.title_key() != record.title_key()), record.at)
        });
        let first = group[0];
        // A successor may share the title of the record that it is about to replace.
        let copies = group[1..].iter().filter(|record| !cx.after.graph.has(record.at, Verb::Supersedes, first.at));
        findings.extend(copies.map(|record| {
            let finding = Finding::on_file(record, format!("{} has the same title as {}", record.label, first.label));
            let finding = Finding { identity: Identity { records: Vec::new(), ..finding.identity }, ..finding };
            finding
                .warning()
                .detail(words::fold(record.title().unwrap_or("")))
                .related(first.headline(), "first used here")
                .help("retitle one of them, or supersede the older one")
        }));
    }
    findings
}
