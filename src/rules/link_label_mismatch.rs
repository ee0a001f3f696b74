use super::context::LinkedPage;
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::id::count_digits;
use crate::log::Destination;
use crate::markup::Link;
use crate::reference::number;

pub static RULE: Rule = Rule {
    id: RuleId::LinkLabelMismatch,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "A link whose label gives one record's id while it leads to another.",
    why: "One of the two was missed in a renumber, and a reader cannot tell which.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted

[bad] See [ADR-0003](0001-use-postgresql.md).
[good] See [ADR-0001](0001-use-postgresql.md).
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for holder in cx.pages() {
        for (link, destination) in holder.page.links() {
            findings.extend(judge(cx, holder, link, destination));
        }
    }
    findings
}

fn judge(cx: &Context, holder: LinkedPage, link: &Link, destination: &Destination) -> Option<Finding> {
    if repeats_the_name(&link.label, destination.found()?) {
        return None;
    }
    let target =
        cx.after.linked_record(link, destination).filter(|it| it.is_entry() || !link.destination.starts_with('#'))?;
    let (written, _) = number::in_label(&holder.page.document, link, target)?;
    if written.number == target.id.as_ref()?.number || holder.is_generated(link.span.start) {
        return None;
    }
    let message = format!("this link's label says {}, but it leads to {}", written.number, target.label);
    let finding = holder.finding(cx, link.span.clone(), message).warning().involving([target.at]);
    Some(finding.detail(written.number.to_string()).help("correct whichever of the label and the target is wrong"))
}

/// Most labels have the very digits that the file's name opens with, which settles it cheaply.
fn repeats_the_name(label: &str, path: &str) -> bool {
    let digits = label.trim_start_matches(|c: char| !c.is_ascii_digit());
    let digits = &digits[..count_digits(digits)];
    paths::file_name(path).strip_prefix(digits).is_some_and(|rest| count_digits(rest) == 0)
}
