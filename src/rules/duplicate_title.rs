use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, words};
use crate::document::Verb;
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::DuplicateTitle,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "Two live records whose titles match, ignoring a leading id, case, punctuation and spacing.",
    why: "Either the decision was recorded twice, or a copied record kept its old title.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
[bad] # Use PostgreSQL
[good] # Use Kafka
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let live = cx.after.records.iter().filter(|record| !record.is_retired());
    // Titles compete only within one run of numbers.
    let mut claims: Vec<_> =
        live.filter_map(|record| Some(((record.log, record.sequence, record.title_key()?), record))).collect();
    claims.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    let mut findings = Vec::new();
    for group in claims.chunk_by(|(a, _), (b, _)| a == b).filter(|group| group.len() > 1) {
        let mut holders: Vec<&Record> = group.iter().map(|(_, record)| *record).collect();
        // The record that had the title first is the original.
        holders.sort_by_key(|record| {
            (cx.earlier(record).is_none_or(|old| old.title_key() != record.title_key()), record.at)
        });
        let original = holders[0];
        for copy in &holders[1..] {
            // A successor may share the title of the record that it is about to replace.
            // Two holders of one id are a `duplicate-id`.
            if !cx.after.graph.has(copy.at, Verb::Supersedes, original.at)
                && (copy.id.is_none() || copy.id != original.id)
            {
                findings.push(finding(copy, original));
            }
        }
    }
    findings
}

/// The finding involves no record, since the fault is the title's, whichever of its holders comes to be reported.
fn finding(copy: &Record, original: &Record) -> Finding {
    Finding::new(copy.headline(), format!("{} has the same title as {}", copy.label, original.label))
        .warning()
        .in_log(copy.log)
        .detail(words::fold(copy.title().unwrap_or("")))
        .related(original.headline(), "first used here")
        .help("retitle one of them, or supersede the older one")
}
