use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};

pub static RULE: Rule = Rule {
    id: RuleId::MissingFrontmatter,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning; an error where a change breaks a habit that every record kept, or where it is declared",
    finds: "A record without frontmatter, in a log whose records have it.",
    why: "Site builders and scripts read a record's state from its frontmatter, and pass over one that has none.",
    given: super::THREE_RECORDS,
    example: "\
==> adr/0004-use-kafka.md <==
[good] ---
[good] status: accepted
[good] date: 2024-05-01
[good] ---
# Use Kafka
## Context
Orders get lost.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let requirement = cx.lacks_frontmatter(record)?;
        let keys = if log.policy.require.is_empty() {
            "its keys".to_owned()
        } else {
            log.policy.require.iter().map(|key| format!("`{key}:`")).collect::<Vec<_>>().join(" and ")
        };
        let elsewhere =
            if record.document.fields.is_empty() { "" } else { "; metadata below the title does not count" };
        let finding = Finding::on_file(record, "this record has no frontmatter").level(requirement.level);
        let help = format!("open the file with {keys} between two `---` lines{elsewhere}");
        Some(finding.note(requirement.reason).help(help))
    })
}
