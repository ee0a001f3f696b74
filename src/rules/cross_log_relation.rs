use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, paths};
use crate::document::Verb;

pub static RULE: Rule = Rule {
    id: RuleId::CrossLogRelation,
    mode: Mode::OptIn,
    level: "off unless a profile or `rules:` turns it on",
    finds: "`supersedes` or `implements` names a record in another log.",
    why: "Each log answers for its own decisions. Only `depends-on` may cross from one to another.",
    given: "\
==> .adrgate.yml <==
rules:
  cross-log-relation: error
==> odr/ODR-0001-name-orders.md <==
# Name orders
",
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Implements: ODR-0001
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Depends on: ODR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        cx.after.relations(record).filter_map(|(relation, target)| {
            let stays_home =
                matches!(relation.verb.forward().unwrap_or(relation.verb), Verb::Supersedes | Verb::Implements);
            let target = target
                .record()
                .map(|at| &cx.after.records[at])
                .filter(|target| stays_home && target.log != record.log)?;
            let verb = relation.verb.name();
            let finding = Finding::on(
                record,
                relation.span.clone(),
                format!(
                    "`{verb}` may not cross logs, and {} is in {}",
                    target.label,
                    paths::display(&cx.after.log_of(target).dir)
                ),
            );
            Some(
                finding
                    .detail(verb)
                    .involving([target.at])
                    .help(format!("write `depends-on: [{}]` instead", target.label)),
            )
        })
    })
}
