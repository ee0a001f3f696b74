use compact_str::CompactString;

use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, phrasing};
use crate::document::{FALSE_HEADING_HELP, vocabulary};
use crate::log::{LogId, Record, TiVec, habits};
use crate::markup::BlockKind;

pub static RULE: Rule = Rule {
    id: RuleId::MissingSection,
    mode: Mode::Always,
    level: "warning; an error where `sections` declares it",
    finds: "An expected section is absent, or it and its subsections are empty.",
    why: "A decision without its context or its consequences cannot be judged by the next reader.",
    given: super::THREE_RECORDS,
    bad: "\
==> adr/0004-use-kafka.md <==
---
status: accepted
date: 2024-05-01
---
# Use Kafka
## Context
",
    good: "\
==> adr/0004-use-kafka.md <==
---
status: accepted
date: 2024-05-01
---
# Use Kafka
## Context
Orders get lost.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let learned_keys: TiVec<LogId, Vec<CompactString>> = cx
        .habits
        .iter()
        .map(|habits| habits.sections.iter().map(|name| vocabulary::section_key(name)).collect())
        .collect();
    cx.each_record(|record, log| {
        let (document, policy) = (&record.document, &log.policy);
        if !document.is_read_in_full() || log.predates_style(record) {
            return Vec::new();
        }
        let by_name =
            |name: &String| lacking(record, name, document.section(name), policy.prose_sections.contains(name));
        let declared = policy.sections.iter().filter_map(by_name);
        let expected = policy
            .expected_sections
            .iter()
            .filter(|name| !policy.sections.contains(name))
            .filter_map(by_name)
            .map(Finding::warning);
        let is_declared = |name: &str| {
            policy.sections.iter().chain(&policy.expected_sections).any(|declared| declared.eq_ignore_ascii_case(name))
        };
        let usual =
            cx.habits[record.log].sections.iter().zip(&learned_keys[record.log]).filter(|(name, _)| !is_declared(name));
        let learned =
            usual.filter_map(|(name, key)| lacking(record, name, habits::kindred_section(document, key), false));
        declared
            .chain(expected)
            .chain(learned.map(|finding| finding.warning().note("nearly all of this log's records have that section")))
            .collect()
    })
}

fn lacking(record: &Record, name: &str, section: Option<usize>, needs_prose: bool) -> Option<Finding> {
    let document = &record.document;
    let finding = match section.map(|at| (&document.headings[at], document.section_blocks(at))) {
        None => Finding::on_file(record, format!("this record has no `{}` section", phrasing::excerpt(name)))
            .help(format!("add `## {}`", phrasing::excerpt(name))),
        // As in `## Decision: use Kafka`.
        Some((heading, [])) if heading.text.split_once(':').is_some_and(|(_, rest)| !rest.is_empty()) => return None,
        Some((heading, [])) => {
            Finding::on(record, heading.span(), format!("the `{}` section is empty", phrasing::excerpt(name)))
                .help("fill it in, if only to say that there is nothing to record")
        }
        Some((heading, blocks))
            if needs_prose && !blocks.iter().any(|block| block.kind == BlockKind::Paragraph && block.depth == 0) =>
        {
            Finding::on(record, heading.span(), format!("the `{}` section has no paragraph", phrasing::excerpt(name)))
                .help("open it with a few sentences; lists and tables may follow")
        }
        Some(_) => return None,
    };
    let key = vocabulary::section_key(name);
    let meant = document
        .false_headings()
        .find(|line| section.is_none() && vocabulary::section_key(&document.text[line.clone()]) == key);
    Some(meant.into_iter().fold(finding.detail(key), |finding, line| Finding {
        place: record.place(line),
        ..finding.help(FALSE_HEADING_HELP)
    }))
}
