use super::{Context, Finding, Mode, Requirement, Rule};
use crate::base::{Level, RuleId, words};
use crate::config::Metadata;
use crate::document::{Document, vocabulary};
use crate::log::{Log, Record};
use crate::markup::FieldForm;

pub static RULE: Rule = Rule {
    id: RuleId::MissingField,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning; an error where a change breaks a habit that every record kept, or where it is declared",
    finds: "No status, no date, or no other required field.",
    why: "A reader cannot tell whether a record without a status is in force. A missing status is never defaulted.",
    given: super::THREE_RECORDS,
    example: "\
==> adr/0004-use-kafka.md <==
---
[good] status: accepted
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
        let fields = missing(cx, record, log).into_iter().filter(|(name, _)| !is_reported_otherwise(record, log, name));
        let findings = fields.map(|(name, requirement)| finding(cx, record, log, name, requirement));
        findings.chain(missing_from_notes(record, log))
    })
}

fn finding(cx: &Context, record: &Record, log: &Log, name: &str, requirement: Requirement) -> Finding {
    let (message, advice) = match has(&record.document, name, Metadata::Any, &log.policy.dialect) {
        true => (format!("this record's {name} is not in the form that `metadata` declares"), "in its place, add"),
        false => (format!("this record has no {name}"), "add"),
    };
    let finding = Finding::on_file(record, message).level(requirement.level).detail(name);
    finding.note(requirement.reason).help(format!("{advice} {}", example(cx, record, name)))
}

fn missing<'a>(cx: &Context, record: &Record, log: &'a Log) -> Vec<(&'a str, Requirement)> {
    let (document, policy, conventions) = (&record.document, &log.policy, &cx.conventions[record.log]);
    let mut missing = Vec::new();
    let is_read = document.is_read_in_full() || document.frontmatter.is_some();
    if !is_read || document.has_invalid_frontmatter() || cx.lacks_frontmatter(record).is_some() {
        return missing;
    }
    for (name, convention) in [("status", &conventions.status), ("date", &conventions.date)] {
        if let Some(convention) = convention
            && !policy.requires(name)
            && !(log.is_file && name == "status")
            && !cx.after.style(log.at).is_optional(name)
            && !has(document, name, Metadata::Any, &policy.dialect)
        {
            missing.push((name, Requirement::learned(convention)));
        }
    }
    for name in policy.require.iter().filter(|name| !has(document, name, policy.metadata, &policy.dialect)) {
        missing.push((name.as_str(), Requirement::declared(log)));
    }
    missing
}

fn has(document: &Document, name: &str, metadata: Metadata, dialect: &vocabulary::Dialect) -> bool {
    let folded = words::fold(name);
    let key = dialect.field(&folded).unwrap_or(&folded);
    let mut filled = document.fields.iter().filter(|field| field.key == key && !field.text.is_empty());
    let has_key = || document.keys_named(key).iter().any(|key| !key.children.is_empty() || !key.text().is_empty());
    match (key, metadata) {
        ("status", _) => document.statuses.iter().any(|status| metadata.admits(status.form)),
        ("date", Metadata::Any) => document.has_date(),
        // Only the status must be a section. The others may be lines under the title.
        (_, Metadata::Section) => filled.any(|field| field.form != FieldForm::Frontmatter),
        _ => filled.any(|field| metadata.admits(field.form)) || metadata.admits(FieldForm::Frontmatter) && has_key(),
    }
}

/// A misspelt key and a missing declared section are findings of their own.
fn is_reported_otherwise(record: &Record, log: &Log, name: &str) -> bool {
    let keys = record.document.valid_keys();
    let is_section = log.policy.metadata == Metadata::Section
        && !log.predates_style(record)
        && log.policy.sections.iter().any(|section| section.is_called(name));
    is_section && record.document.section(name).is_none_or(|at| record.document.section_blocks(at).is_empty())
        || keys.iter().any(|key| vocabulary::misspelt_key(key, keys, log.policy.declared_keys()) == Some(name))
}

/// The field as the log writes it.
fn example(cx: &Context, record: &Record, name: &str) -> String {
    let (policy, field_style) = (&cx.after.log_of(record).policy, cx.after.style(record.log).field_style());
    let value = match name {
        "status" => field_style.languages.states.proposed.first(),
        "date" => "YYYY-MM-DD",
        _ => "…",
    };
    let form = field_style.form(&words::fold(name), policy).unwrap_or(FieldForm::Plain);
    let key = field_style.label(name, policy, form);
    let (label, shown) = (words::capitalise(&key), words::capitalise(value));
    let written = record.document.syntax().field(form, &label, &shown, &record.document.text);
    match (form, policy.cased(value)) {
        (FieldForm::Frontmatter, Some(cased)) if name == "status" => format!("`{key}: {cased}` to the frontmatter"),
        (FieldForm::Frontmatter, _) => format!("`{key}: {value}` to the frontmatter"),
        (FieldForm::Section, _) => {
            format!("a {} section that says `{shown}`", super::heading_sample(&record.document, 2, &label))
        }
        (FieldForm::Bullet, _) => format!("a bullet `{written}` under the title"),
        (FieldForm::Table, _) => format!("a row `{written}` to the table under the title"),
        _ => format!("a line `{written}` under the title"),
    }
}

/// Notes are free text, so this only warns. Absent or empty Notes are `missing-section`'s finding.
fn missing_from_notes(record: &Record, log: &Log) -> Option<Finding> {
    let document = &record.document;
    if !log.policy.changelog || log.predates_style(record) {
        return None;
    }
    let notes = document.section("Notes").filter(|&at| !document.section_blocks(at).is_empty())?;
    let lines: Vec<_> =
        document.text[document.section_span(notes)].split(['\n', '|', ';', '·']).map(words::fold).collect();
    let mut missing = vec!["Author", "Version", "Changelog"];
    missing.retain(|label| !lines.iter().any(|line| line.starts_with(words::fold(label).as_str())));
    if missing.is_empty() {
        return None;
    }
    let help = "Notes hold `- Author: NAME`, `- Version: 0.1`, and `- Changelog:` with rows like `0.1: what changed — date, author`";
    let message = format!("the Notes give no {}", missing.join(" or "));
    Some(Finding::on(record, document.headings[notes].span(), message).warning().detail("notes").help(help))
}
