use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};
use crate::edit::Fix;
use crate::log::Record;
use crate::reference::number;

pub static RULE: Rule = Rule {
    id: RuleId::IdMismatch,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning for a blank such as `XXX`",
    finds: "The number in the title, or in an `id`, `number`, `num` or `adr` key, is not the file's.",
    why: "It is what a copied record or a half-finished renumber leaves behind, and readers then cite the wrong \
        number.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
[bad] # 1. Use Kafka
[good] # 2. Use Kafka
",
    check,
};

/// In "404 - pages are static" the number lies at least this far beyond the record's, and is no id.
const FAR_BEYOND: u64 = 100;

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| judge(cx, record).or_else(|| unfilled(record)))
}

fn unfilled(record: &Record) -> Option<Finding> {
    let (id, title) = (record.id.as_ref()?, record.document.title.as_ref()?);
    if title.claim.is_some() || title.lead.is_empty() {
        return None;
    }
    let finding = Finding::on(record, title.lead.clone(), "the title still has the template's blank for a number");
    Some(finding.warning().detail("blank").help(format!("write {} there", id.number)))
}

fn judge(cx: &Context, record: &Record) -> Option<Finding> {
    let own = record.id.as_ref()?.number;
    let mut wrong = number::claims(record);
    wrong.retain(|claim| is_wrong(record, claim, own));
    // Where the file's number is taken too, the title may be the one that is right.
    let mut splices = Vec::new();
    if !wrong.is_empty() && cx.after.rivals(record).nth(1).is_none() {
        splices.extend(wrong.iter().map(|claim| number::respell(&claim.id, claim.digits.clone(), own, record)));
    }
    // A bare number is never rewritten, since `12 Factor Apps` may only lack its id.
    if cx.conventions[record.log].numbered_titles.is_some() {
        wrong.extend(number::bare_claim(&record.document).filter(|claim| is_wrong(record, claim, own)));
    }
    let (first, others) = wrong.split_first()?;
    let message = format!("{} gives the number {}, but the file is {}", first.source, first.id.number, record.label);
    let finding = Finding::on(record, first.digits.clone(), message)
        .label(format!("the file's name says {own}"))
        .help(format!("write {own} here, or rename the file"))
        .fix(Fix::edit("use the file's number", record, splices));
    Some(finding.related_each(others.iter().map(|claim| record.place(claim.digits.clone())), "and here"))
}

fn is_wrong(record: &Record, claim: &number::StatedNumber, own: u64) -> bool {
    let is_no_id = claim.id.prefix.is_empty()
        && !claim.id.is_padded()
        && claim.source == "the title"
        && claim.id.number > own + FAR_BEYOND
        && !record.document.text[claim.digits.end..].starts_with('.');
    claim.id.number != own && !is_no_id
}
