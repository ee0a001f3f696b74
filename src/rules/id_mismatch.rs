use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};
use crate::edit::{Fix, number};

pub static RULE: Rule = Rule {
    id: RuleId::IdMismatch,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error",
    finds: "The number in the title, or in an `id`, `number`, `num` or `adr` key, is not the file's.",
    why: "It is what a copied record or a half-finished renumber leaves behind, and readers then cite the wrong \
        number.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# 1. Use Kafka
",
    good: "\
==> adr/0002-use-kafka.md <==
# 2. Use Kafka
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let own = record.id.as_ref()?.number;
        // In "404 - pages are static" the number is far beyond the log's, and is no id.
        let is_beyond = |claim: &number::Claim| {
            claim.id.prefix.is_empty()
                && !claim.id.is_padded()
                && claim.source == "the title"
                && claim.id.number > own + 100
                && !record.document.text[claim.digits.end..].starts_with('.')
        };
        let is_wrong = |claim: &number::Claim| claim.id.number != own && !is_beyond(claim);
        let wrong: Vec<number::Claim> = number::claims(record).into_iter().filter(is_wrong).collect();
        let first = wrong.first()?;
        // Where the file's number is taken too, the title may be the one that is right.
        let is_certain = cx.after.rivals(record).nth(1).is_none();
        let splices = wrong
            .iter()
            .filter(|_| is_certain)
            .map(|claim| number::respell(&claim.id, claim.digits.clone(), own, record));
        let finding = Finding::on(
            record,
            first.digits.clone(),
            format!("{} gives the number {}, but the file is {}", first.source, first.id.number, record.label),
        )
        .label(format!("the file's name says {own}"))
        .help(format!("write {own} here, or rename the file"))
        .fix(Fix::edit("use the file's number", record, splices));
        Some(
            wrong[1..]
                .iter()
                .fold(finding, |finding, claim| finding.related(record.place(claim.digits.clone()), "and here")),
        )
    })
}
