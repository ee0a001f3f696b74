use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing};
use crate::config::SectionName;
use crate::document::{FALSE_HEADING_HELP, vocabulary};
use crate::log::{Log, Record};
use crate::markup::BlockKind;

pub static RULE: Rule = Rule {
    id: RuleId::MissingSection,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "error where `sections` declares it, and a warning under `expected-sections`; otherwise off",
    finds: "An expected section is absent, or it and its subsections are empty.",
    why: "A decision without its context or its consequences cannot be judged by the next reader. \
        Where `rules` gives it a level, proposals and added records are also asked for the log's usual sections on the \
        context, the decision and the consequences.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    sections: [Context]
",
    example: "\
==> adr/0004-use-kafka.md <==
---
status: proposed
date: 2024-05-01
---
# Use Kafka
## Context
[good] Orders get lost.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        if !record.document.is_read_in_full() || log.predates_style(record) {
            return Vec::new();
        }
        let mut findings = declared(record, log);
        findings.extend(learned(cx, record, log));
        findings
    })
}

fn declared(record: &Record, log: &Log) -> Vec<Finding> {
    let policy = &log.policy;
    let mut findings = Vec::new();
    for (position, section) in policy.declared_sections().enumerate() {
        let is_required = position < policy.sections.len();
        if !is_required && policy.sections.iter().any(|required| required.is_called(section.first())) {
            continue;
        }
        let name = section.spelling_in(&record.document);
        let needs_prose = || policy.prose_sections.iter().any(|prose| section.is_called(prose));
        let finding = match record.document.section(name) {
            None => Some(with_other_spellings(absent(record, name, section.first_level()), section)),
            Some(at) if let Some(finding) = wrong_level(record, section, at) => Some(finding),
            Some(at) if needs_prose() => empty(record, name, at).or_else(|| without_prose(record, name, at)),
            Some(at) => empty(record, name, at),
        };
        let Some(finding) = finding else { continue };
        findings.push(finding.warning_if(!is_required).detail(vocabulary::section_key(section.first())));
    }
    findings
}

fn wrong_level(record: &Record, section: &SectionName, at: usize) -> Option<Finding> {
    let (document, heading) = (&record.document, &record.document.headings[at]);
    let level = section.level_for(&heading.key)?;
    if document.headings.iter().any(|other| other.key == heading.key && other.level == level) {
        return None;
    }
    let problem = format!("is at level {}, but is demanded at level {level}", heading.level);
    let help = super::how_to_add_section(document, &heading.text, Some(level));
    Some(on_section(record, &heading.text, at, &problem).help(help))
}

fn with_other_spellings(finding: Finding, section: &SectionName) -> Finding {
    let others: Vec<String> =
        section.spellings().skip(1).map(|name| format!("`{}`", phrasing::excerpt(name))).collect();
    if others.is_empty() { finding } else { finding.note(format!("it may also be called {}", others.join(" or "))) }
}

/// One finding for all the usual sections that the record lacks or leaves empty.
fn learned(cx: &Context, record: &Record, log: &Log) -> Option<Finding> {
    if !cx.is_new_or_proposed(record) || !super::is_asked_for(RULE.id, log) {
        return None;
    }
    let mut findings = Vec::new();
    let mut names = Vec::new();
    for usual in cx.conventions[record.log].sections.iter().filter(|usual| usual.is_essential()) {
        if log.policy.declared_sections().any(|section| section.is_called(&usual.name)) {
            continue;
        }
        let finding = match usual.find_in(&record.document) {
            None => Some(absent(record, &usual.name, None)),
            Some(at) => empty(record, &usual.name, at),
        };
        if let Some(finding) = finding {
            findings.push(finding);
            names.push(format!("`{}`", phrasing::excerpt(&usual.name)));
        }
    }
    let finding = match names.as_slice() {
        [] | [_] => findings.pop()?.note("nearly all of this log's records have that section"),
        [others @ .., last] => {
            Finding::on_file(record, format!("this record has nothing under {} or {last}", others.join(", ")))
                .note("nearly all of this log's records have those sections")
                .help("add each of them, if only to say that there is nothing to record")
        }
    };
    // The detail names no section, so that filling in one of several leaves the finding an old one.
    Some(finding.warning().detail("usual sections"))
}

fn absent(record: &Record, name: &str, level: Option<u8>) -> Finding {
    let (document, key, name) = (&record.document, vocabulary::section_key(name), phrasing::excerpt(name));
    let message = format!("this record has no `{name}` section");
    match document.false_headings().find(|line| vocabulary::section_key(&document.text[line.clone()]) == key) {
        Some(line) => Finding::on(record, line, message).help(FALSE_HEADING_HELP),
        None => Finding::on_file(record, message).help(super::how_to_add_section(document, &name, level)),
    }
}

fn empty(record: &Record, name: &str, section: usize) -> Option<Finding> {
    let heading = &record.document.headings[section];
    // As in `Decision: use Kafka`.
    let says_it_all = heading.text.split_once(':').is_some_and(|(_, rest)| !rest.is_empty());
    if says_it_all || !record.document.section_blocks(section).is_empty() {
        return None;
    }
    let help = "fill it in, if only to say that there is nothing to record";
    Some(on_section(record, name, section, "is empty").help(help))
}

fn without_prose(record: &Record, name: &str, section: usize) -> Option<Finding> {
    let blocks = record.document.section_blocks(section);
    if blocks.is_empty() || blocks.iter().any(|block| block.kind == BlockKind::Paragraph && block.depth == 0) {
        return None;
    }
    let help = "open it with a few sentences; lists and tables may follow";
    Some(on_section(record, name, section, "has no paragraph").help(help))
}

fn on_section(record: &Record, name: &str, section: usize, problem: &str) -> Finding {
    let message = format!("the `{}` section {problem}", phrasing::excerpt(name));
    Finding::on(record, record.document.headings[section].span(), message)
}
