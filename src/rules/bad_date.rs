use jiff::civil::Date;

use super::{Context, Finding, Mode, Requirement, Rule};
use crate::base::{Level, RuleId, Splice, phrasing};
use crate::document::Field;
use crate::document::date::{self, DateKind};
use crate::document::id::is_year;
use crate::edit::Fix;
use crate::log::{Log, Record};

pub static RULE: Rule = Rule {
    id: RuleId::BadDate,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error for a placeholder, an impossible date or a declared form; otherwise warning",
    finds: "A date that is a placeholder, is impossible, or is not written `YYYY-MM-DD` in a log that writes it so.",
    why: "Dates order a log's history. In `05/01/2024` the day and the month are never guessed.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[bad] Date: 2024-02-30
[good] Date: 2024-02-29
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| judge(cx, record, log))
}

fn judge(cx: &Context, record: &Record, log: &Log) -> Option<Finding> {
    let (field, policy) = (record.document.date_field()?, &log.policy);
    let date = date::read(&field.text);
    let is_declared = !policy.learns && policy.requires("date");
    // Where the status must be bare, so must the date.
    let has_excess = is_declared && policy.bare_status && date.iso.as_ref() != Some(&field.text);
    if date.kind == DateKind::Iso && !has_excess || policy.filler.as_ref() == Some(&field.text) {
        return far_ahead(cx, record, field, &date.iso?);
    }
    let convention = cx.conventions[record.log].iso_dates.as_ref();
    let requirement = if is_declared { Some(Requirement::declared(log)) } else { convention.map(Requirement::learned) };
    let written = if date.kind == DateKind::Iso { &field.text[..] } else { &field.text[..date.length] };
    let is_verbatim = record.document.text[field.span.clone()].starts_with(written);
    let span = if is_verbatim { field.span.start..field.span.start + written.len() } else { field.span.clone() };
    let finding = |problem: &str| {
        Finding::on(record, span.clone(), format!("`{}` {problem}", phrasing::excerpt(written)))
            .help("write the date as YYYY-MM-DD")
    };
    match date.kind {
        // `2024-xx` may be all that is known.
        DateKind::Placeholder => {
            let has_year = field.text.get(..4).is_some_and(is_year);
            Some(finding("is a placeholder, not a date").warning_if(has_year && !is_declared))
        }
        DateKind::Impossible => Some(finding("is not a real date").help("write a date that exists, as YYYY-MM-DD")),
        // `n/a` says that there is no date, and nobody mistakes it for one.
        DateKind::Unreadable if !is_declared && field.text.eq_ignore_ascii_case("n/a") => None,
        DateKind::Unreadable => {
            Some(finding("is not a date").level(requirement.map_or(Level::Warning, |requirement| requirement.level)))
        }
        DateKind::Spelled | DateKind::Iso => {
            let requirement = requirement?;
            let fix = date.iso.filter(|_| is_verbatim && date.kind == DateKind::Spelled).and_then(|iso| {
                Fix::edit(format!("write `{iso}`"), record, [Splice::new(span.clone(), &iso).replacing(written)])
            });
            Some(finding("is not written as YYYY-MM-DD").level(requirement.level).note(requirement.reason).fix(fix))
        }
    }
}

/// A week leaves room for time zones, and for the meeting that is to decide.
fn far_ahead(cx: &Context, record: &Record, field: &Field, iso: &str) -> Option<Finding> {
    let (today, date) = (cx.today?, iso.parse::<Date>().ok()?);
    if date <= today || date <= today.checked_add(jiff::Span::new().days(7)).ok()? {
        return None;
    }
    let finding = Finding::on(record, field.span.clone(), format!("`{iso}` is more than a week ahead"));
    let help = "write the day of the decision; a day on which it takes effect belongs in the text";
    Some(finding.warning().detail("ahead").help(help))
}
