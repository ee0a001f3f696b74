use super::Demand;
use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, words};
use crate::config::Metadata;
use crate::document::vocabulary;
use crate::log::{Log, Record};
use crate::markup::{Carrier, Markup};

pub static RULE: Rule = Rule {
    id: RuleId::MissingField,
    mode: Mode::Always,
    level: "warning; an error where a change breaks a habit that every record kept, or where it is declared",
    finds: "No status, no date, or no other required field.",
    why: "A reader cannot tell whether a record without a status is in force. A missing status is never defaulted.",
    given: super::THREE_RECORDS,
    bad: "\
==> adr/0004-use-kafka.md <==
---
date: 2024-05-01
---
# Use Kafka
## Context
Orders get lost.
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
    cx.each_record(|record, log| {
        let document = &record.document;
        let is_judged = (document.markup == Markup::Markdown || document.frontmatter.is_some())
            && !document.has_invalid_frontmatter()
            && cx.lacks_frontmatter(record).is_none();
        let habits = &cx.habits[record.log];
        let learned = [("status", &habits.status), ("date", &habits.date)]
            .into_iter()
            .filter(|(name, _)| !log.policy.requires(name));
        let learned = learned
            .filter(|(name, _)| !has(record, name, Metadata::Any))
            .filter_map(|(name, habit)| Some((name, Demand::learned(habit.as_ref()?))));
        let declared = log
            .policy
            .require
            .iter()
            .filter(|name| !has(record, name, log.policy.metadata))
            .map(|name| (name.as_str(), Demand::declared(log)));
        let missing =
            learned.chain(declared).filter(move |(name, _)| is_judged && !is_reported_otherwise(record, log, name));
        let findings = missing.map(|(name, demand)| {
            Finding::on_file(record, format!("this record has no {name}"))
                .level(demand.level)
                .detail(name)
                .note(demand.reason)
                .help(format!("add {}", example(cx, record, name)))
        });
        findings.chain(missing_from_notes(record, log))
    })
}

/// Notes are free text, so this only warns. Absent or empty Notes are `missing-section`'s finding.
fn missing_from_notes(record: &Record, log: &Log) -> Option<Finding> {
    let document = &record.document;
    let is_kept = log.policy.changelog && !log.predates_style(record);
    let notes = is_kept.then(|| document.section("Notes"))?.filter(|&at| !document.section_blocks(at).is_empty())?;
    let lines = document.text[document.section_span(notes)].split(['\n', '|', ';', '·']);
    let openings: Vec<_> = lines.map(words::fold).collect();
    let is_missing = |label: &&str| !openings.iter().any(|opening| opening.starts_with(words::fold(label).as_str()));
    let missing = ["Author", "Version", "Changelog"].into_iter().filter(is_missing).collect::<Vec<_>>().join(" or ");
    (!missing.is_empty()).then(|| {
        Finding::on(record, document.headings[notes].span(), format!("the Notes give no {missing}"))
            .warning()
            .detail("notes")
            .help("Notes hold `- Author: NAME`, `- Version: 0.1`, and `- Changelog:` with rows like `0.1: what changed — date, author`")
    })
}

fn has(record: &Record, name: &str, metadata: Metadata) -> bool {
    let (document, key) = (&record.document, words::fold(name));
    let counts = |carrier: Carrier| match metadata {
        Metadata::Frontmatter => carrier == Carrier::Frontmatter,
        Metadata::Bold => carrier == Carrier::Bold,
        Metadata::Section => carrier != Carrier::Frontmatter && (key != "status" || carrier == Carrier::Section),
        Metadata::Any => true,
    };
    match key.as_str() {
        "status" => document.statuses.iter().any(|status| counts(status.carrier)),
        "date" if metadata == Metadata::Any => document.has_date(),
        _ => document.fields.iter().any(|field| field.key == key && !field.text.is_empty() && counts(field.carrier)),
    }
}

/// A misspelt key and a missing declared section are findings of their own.
fn is_reported_otherwise(record: &Record, log: &Log, name: &str) -> bool {
    let keys = record.document.valid_keys();
    let is_section = log.policy.metadata == Metadata::Section
        && !log.predates_style(record)
        && log.policy.sections.iter().any(|section| section.eq_ignore_ascii_case(name));
    is_section && record.document.section(name).is_none_or(|at| record.document.section_blocks(at).is_empty())
        || keys.iter().any(|key| vocabulary::misspelt_key(key, keys, log.policy.declared_keys()) == Some(name))
}

/// The field as the profile, or else a neighbour, writes it.
fn example(cx: &Context, record: &Record, name: &str) -> String {
    let log = cx.after.log_of(record);
    let value = match name {
        "status" => "proposed",
        "date" => "YYYY-MM-DD",
        _ => "…",
    };
    let neighbours = || {
        cx.after
            .records_of(log)
            .iter()
            .rev()
            .take(20)
            .find_map(|other| other.document.field(name))
            .map(|field| field.carrier)
    };
    let (label, shown) = (words::capitalise(name), words::capitalise(value));
    match (log.policy.metadata, neighbours()) {
        (Metadata::Frontmatter, _) | (Metadata::Any, Some(Carrier::Frontmatter)) => format!(
            "`{name}: {}` to the frontmatter",
            log.policy.cased(value).filter(|_| name == "status").unwrap_or(value.to_owned())
        ),
        (Metadata::Bold, _) | (Metadata::Any, Some(Carrier::Bold)) => {
            format!("a line `**{label}:** {shown}` under the title")
        }
        (Metadata::Section, _) if name == "status" => format!("a `## {label}` section that says `{shown}`"),
        (Metadata::Any, Some(Carrier::Section)) => format!("a `## {label}` section that says `{shown}`"),
        (Metadata::Any, Some(Carrier::Bullet)) => format!("a bullet `- {label}: {shown}` under the title"),
        (Metadata::Any, Some(Carrier::Table)) => format!("a row `| {label} | {shown} |` to the table under the title"),
        _ => format!("a line `{label}: {shown}` under the title"),
    }
}
