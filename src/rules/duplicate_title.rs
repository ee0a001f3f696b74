use compact_str::CompactString;

use super::{Context, Finding, Mode, Rule};
use foldhash::HashMap;

use crate::finding::Identity;
use crate::log::Record;
use crate::record::Verb;
use crate::text;

pub static RULE: Rule = Rule {
    name: "duplicate-title",
    mode: Mode::Always,
    level: "warning",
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
    let mut holders: HashMap<(usize, usize, CompactString), Vec<&Record>> = HashMap::default();
    for record in cx.after.records.iter().filter(|record| !record.is_retired()) {
        record
            .title_key()
            .into_iter()
            .for_each(|key| holders.entry((record.log, record.sequence, key)).or_default().push(record));
    }
    let mut findings = Vec::new();
    for mut group in holders.into_values().filter(|group| group.len() > 1) {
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
                .detail(text::fold(record.title().unwrap_or("")))
                .related(first.headline(), "first used here")
                .help("retitle one of them, or supersede the older one")
        }));
    }
    findings
}
