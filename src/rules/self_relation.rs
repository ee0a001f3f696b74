use super::{Context, Finding, Mode, Rule};
use crate::base::RuleId;
use crate::document::Target;

pub static RULE: Rule = Rule {
    id: RuleId::SelfRelation,
    mode: Mode::Always,
    level: "error",
    finds: "A record that names itself in a relation.",
    why: "It is a slip for another record's number, usually after a copy or a renumber.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Depends on: ADR-0002
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Depends on: ADR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        // `ADR-7.2` is a part of this record, not the record.
        let is_whole = |target: &Target| !matches!((target, &record.id), (Target::Id(written), Some(own)) if written.suffix != own.suffix);
        let own = cx.after.relations(record).filter(move |(relation, target)| target.record() == Some(record.at) && is_whole(&relation.target));
        own.map(|(relation, _)| {
            let verb = relation.verb.name();
            Finding::on(record, relation.span.clone(), format!("{} names itself under `{verb}`", record.label)).detail(verb).help("name the record that was meant, or delete the relation")
        })
    })
}
