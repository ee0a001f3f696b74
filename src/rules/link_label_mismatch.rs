use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::id::count_digits;
use crate::edit::number;

pub static RULE: Rule = Rule {
    id: RuleId::LinkLabelMismatch,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "A link whose label gives one record's id while it leads to another.",
    why: "One of the two was missed in a renumber, and a reader cannot tell which.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted

See [ADR-0003](0001-use-postgresql.md).
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted

See [ADR-0001](0001-use-postgresql.md).
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for holder in cx.pages() {
        findings.extend(holder.page.links().filter_map(|(link, destination)| {
            // Most labels repeat the digits that the file's name opens with.
            let digits = link.label.trim_start_matches(|c: char| !c.is_ascii_digit());
            let digits = &digits[..count_digits(digits)];
            if paths::file_name(destination.found()?).strip_prefix(digits).is_some_and(|rest| count_digits(rest) == 0) {
                return None;
            }
            let target = cx
                .after
                .record_at(destination.found()?)
                .filter(|_| !link.destination.starts_with('#') && !holder.is_generated(link.span.start))?;
            let id = target.id.as_ref()?;
            let (written, _) = number::in_label(&holder.page.document, link, target)
                .filter(|(written, _)| written.number != id.number)?;
            let finding = holder.finding(
                cx,
                link.span.clone(),
                format!("this link's label says {}, but it leads to {}", written.number, target.label),
            );
            Some(
                finding
                    .warning()
                    .involving([target.at])
                    .detail(written.number.to_string())
                    .help("correct whichever of the label and the target is wrong"),
            )
        }));
    }
    findings
}
