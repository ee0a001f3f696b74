use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};
use crate::document::{Relation, Target};
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::SelfRelation,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error; a warning for a relation that is inferred from prose",
    finds: "A record that names itself in a relation.",
    why: "It is a slip for another record's number, usually after a copy or a renumber.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[bad] Depends on: ADR-0002
[good] Depends on: ADR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let to_itself = cx.after.relations(record).filter(|(_, target)| target.record() == Some(record.at));
        to_itself.filter(|(it, _)| !names_a_part(record, it)).map(|(relation, _)| finding(record, relation))
    })
}

/// `ADR-7.2` is a part of ADR-7, not the record.
fn names_a_part(record: &Record, relation: &Relation) -> bool {
    let (Target::Id(written), Some(own)) = (&relation.target, &record.id) else { return false };
    written.suffix != own.suffix
}

fn finding(record: &Record, relation: &Relation) -> Finding {
    let verb = relation.verb.name();
    Finding::on(record, relation.span.clone(), format!("{} names itself under `{verb}`", record.label))
        .warning_if(relation.is_inferred())
        .detail(verb)
        .help("name the record that was meant, or delete the relation")
}
