use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::{Relation, Verb};
use crate::load::Side;
use crate::log::{Record, Resolved};

pub static RULE: Rule = Rule {
    id: RuleId::CrossLogRelation,
    mode: Mode::OptIn,
    level: Level::Warning,
    levels: "off unless a profile or `rules:` turns it on",
    finds: "`supersedes` or `implements` names a record in another log.",
    why: "Each log answers for its own decisions. Only `depends-on` may cross from one to another.",
    given: "\
==> .adrgate.yml <==
rules:
  cross-log-relation: error
==> odr/ODR-0001-name-orders.md <==
# Name orders
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[bad] Implements: ODR-0001
[good] Depends on: ODR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let side = cx.after;
    cx.each_record(|record, _| {
        side.relations(record).filter_map(|(relation, target)| judge(side, record, relation, target))
    })
}

fn judge(side: &Side, record: &Record, relation: &Relation, target: Resolved) -> Option<Finding> {
    let target = &side.records[target.record()?];
    let forward = relation.verb.forward().unwrap_or(relation.verb);
    if target.log == record.log || !matches!(forward, Verb::Supersedes | Verb::Implements) {
        return None;
    }
    let (verb, dir) = (relation.verb.name(), paths::display(&side.log_of(target).dir));
    let message = format!("`{verb}` may not cross logs, and {} is in {dir}", target.label);
    let finding = Finding::on(record, relation.span.clone(), message).warning_if(relation.is_inferred());
    Some(finding.detail(verb).involving([target.at]).help(format!("write `depends-on: [{}]` instead", target.label)))
}
