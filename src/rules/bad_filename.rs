use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId, paths, phrasing, words};
use crate::document::State;
use crate::document::name::Name;
use crate::document::vocabulary::prose::is_one_of;
use crate::document::vocabulary::writing::STUBS;
use crate::load::Side;
use crate::log::style::names::{self, NameConventions, NameKind};
use crate::log::{LeftOut, Log, Page, Record};

pub static RULE: Rule = Rule {
    id: RuleId::BadFilename,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning; an error where a change breaks a habit that every record kept, or where it is declared",
    finds: "A file name outside the log's scheme.",
    why: "A record that is named differently sorts out of place, and tools that look records up by number miss it. \
        A new prefix and the style of a slug only ever warn, the slug only in a proposal or a new name. \
        So does a record that waits for its number as `XXXX-slug`, `NNNN-slug` or `####-slug`, until `adrgate renumber` \
        gives it one.",
    given: super::THREE_RECORDS,
    example: "\
[bad] ==> adr/004-use-kafka.md <==
[good] ==> adr/0004-use-kafka.md <==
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
    let mut findings = Vec::new();
    for record in cx.after.records.iter().filter(|record| !record.is_entry()) {
        let log = cx.after.log_of(record);
        let conventions = cx.conventions[record.log].names_in(log.folder_of(record));
        let finding = waiting(record, conventions).or_else(|| numbered_as_template(record, log)).or_else(|| {
            if log.policy.filename.is_empty() {
                return learned(cx, record, conventions);
            }
            // A pattern's `{slug}` takes any text, so its style is still a matter of convention.
            declared(record, log).or_else(|| odd_slug(cx, record, conventions)).filter(|_| !log.predates_style(record))
        });
        findings.extend(finding);
    }
    findings.extend(cx.after.logs.iter().flat_map(|log| other_documents(cx.after, log)));
    findings
}

/// Where the team itself gives the names, a document of another name is most likely a record that no rule would read.
fn other_documents(side: &Side, log: &Log) -> Vec<Finding> {
    let mut entries = side.settings.entry_for(&log.dir).into_iter().chain([&side.settings.defaults]);
    let Some(pattern) = entries.find_map(|entry| entry.filename.first()) else { return Vec::new() };
    let form = pattern.describe(&log.policy.prefix);
    let mut findings = Vec::new();
    for (path, _) in side.others(log).filter(|(_, why)| *why == LeftOut::NotARecord) {
        let message =
            format!("`{}` is not in the form `{form}`, so it is not read as a record", paths::file_name(path));
        let finding = Finding::new(Place::file(path), message).warning().in_log(log.at).tied_to_file();
        findings.push(finding.help("rename it, or leave it out with `exclude`"));
    }
    findings
}

fn finding(record: &Record, problem: &str) -> Finding {
    Finding::on_file(record, format!("the name `{}` {problem}", phrasing::excerpt(paths::file_name(record.location()))))
}

/// A name such as `XXXX-slug` has no number yet, on purpose.
fn waiting(record: &Record, conventions: &NameConventions) -> Option<Finding> {
    let blank = record.name.blank()?;
    let is_numbered = match &conventions.kind {
        Some(kind) => kind.value == NameKind::Numbered,
        // Without a convention to go by, the `nn` of `nn-inference` is a word.
        None => blank.len() > 2 || record.name.lead().contains(|c: char| c == '#' || c.is_uppercase()),
    };
    if !is_numbered {
        return None;
    }
    let help =
        format!("when it is ready to merge, give it one with `adrgate renumber {}`", paths::shell_word(&record.path));
    Some(finding(record, "has no number yet").warning().detail("waiting").help(help))
}

fn numbered_as_template(record: &Record, log: &Log) -> Option<Finding> {
    record.id.as_ref().filter(|id| id.number == 0)?;
    let is_zero = |template: &&Page| Name::of(&template.path).number().is_some_and(|id| id.number == 0);
    let template = log.templates.iter().find(is_zero)?;
    let help = format!("give it a number of its own with `adrgate renumber {}`", paths::shell_word(&record.path));
    let problem = format!("has the number of the template, {}", paths::file_name(&template.path));
    Some(finding(record, &problem).warning().detail("template").help(help))
}

fn declared(record: &Record, log: &Log) -> Option<Finding> {
    let (policy, stem) = (&log.policy, &record.name.stem);
    let fits = |stem: &str| policy.filename.iter().any(|pattern| pattern.captures(stem, &policy.prefix).is_some());
    if fits(stem) {
        return None;
    }
    let prefixed = format!("{}-{stem}", policy.prefix);
    let extension = paths::extension(&record.path);
    if fits(&prefixed) {
        let help = format!("rename it to `{}`", phrasing::excerpt(&format!("{prefixed}.{extension}")));
        return Some(finding(record, &format!("is missing the prefix `{}-`", policy.prefix)).help(help));
    }
    let form = policy.filename[0].describe(&policy.prefix);
    let help = format!("rename it to the form `{form}.{extension}`, or leave it out with `exclude`");
    Some(finding(record, &format!("is not in the form `{form}`")).warning_if(policy.warns_on_other_names()).help(help))
}

/// The first point on which the name departs from the log's.
fn learned(cx: &Context, record: &Record, conventions: &NameConventions) -> Option<Finding> {
    let (kind, name) = (conventions.kind.as_ref()?, &record.name);
    let report = |problem: String, level: Level, detail: &str| {
        let shape = conventions.shape()?;
        let help = format!(
            "rename it to the form `{shape}`; if it is not a record, leave it out with `exclude` in .adrgate.yml"
        );
        Some(finding(record, &problem).level(level).detail(detail).help(help))
    };
    if names::name_kind(name) != Some(kind.value) {
        // A draft has no number yet, on purpose.
        let first_word = words::split(&name.stem).next().unwrap_or("");
        let means_proposed = |word: &str| State::spelled(word) == Some(State::Proposed);
        let opens_as_draft = means_proposed(first_word) || is_one_of(first_word, STUBS);
        if opens_as_draft || name.is_draft() && words::split(&name.stem).any(means_proposed) {
            return None;
        }
        let level = if name.is_draft() || name.blank().is_some() { Level::Warning } else { kind.level };
        let problem = format!("is not in the form `{}`, which {} use", conventions.shape()?, kind.keepers());
        return report(problem, level, "scheme");
    }
    let prefix = names::written_prefix(name).unwrap_or("");
    if let Some(usual) = &conventions.prefix
        && usual.value != prefix
        && (usual.value.is_empty() || prefix.is_empty() || !conventions.is_series(prefix))
    {
        let is_respelling = prefix.is_empty() || words::fold(prefix) == words::fold(&usual.value);
        let level = if is_respelling { usual.level } else { Level::Warning };
        let problem = format!("does not start like `{}`, as {} do", conventions.shape()?, usual.keepers());
        return report(problem, level, "prefix");
    }
    if let (Some(width), Some(id)) = (&conventions.digits, name.number())
        && (id.digits.len() < width.value || id.digits.len() > width.value && id.is_padded())
    {
        // A new prefix starts a series, which may have a width of its own.
        let level = if prefix.is_empty() || conventions.is_series(prefix) { width.level } else { Level::Warning };
        let problem = format!("does not have the {} digits that {} have", width.value, width.keepers());
        return report(problem, level, "digits");
    }
    odd_slug(cx, record, conventions)
}

fn odd_slug(cx: &Context, record: &Record, conventions: &NameConventions) -> Option<Finding> {
    let (convention, name) = (conventions.plain_slugs.as_ref()?, &record.name);
    // Renaming a settled record breaks the links to it, which the style of a slug is not worth.
    let is_renamed = cx.earlier(record).is_some_and(|old| old.name.stem != name.stem);
    if !is_renamed && !cx.is_new_or_proposed(record) {
        return None;
    }
    let is_in_title = |word: &str| record.title().is_some_and(|title| title.contains(word));
    let is_identifier = name.slug().contains('_') && is_in_title(name.slug());
    // A capital letter hinders nobody, where a space or another sign does.
    if is_identifier || names::is_plain_slug(&name.slug().to_lowercase()) || name.slug().is_empty() {
        return None;
    }
    let problem = format!("is not in lower case with hyphens, as those of {} are", convention.keepers());
    let help = format!("rename it to `{}{}`", name.lead(), phrasing::excerpt(&words::slug(name.slug())));
    Some(finding(record, &problem).warning().detail("slug").help(help))
}
