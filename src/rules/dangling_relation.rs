use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, phrasing};
use crate::document::{Target, Verb};
use crate::log::Resolved;
use crate::markup::Carrier;

pub static RULE: Rule = Rule {
    id: RuleId::DanglingRelation,
    mode: Mode::Always,
    level: "error; a warning for `related`",
    finds: "A relation names a record that does not exist.",
    why: "The trail of decisions ends there. `related` only warns, because it often means another project's \
        record.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Depends on: ADR-0007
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
    cx.each_record(|record, log| {
        let dangling =
            cx.after.relations(record).filter(|(_, target)| *target == Resolved::Missing).map(|(relation, _)| relation);
        // A malformed id is `bad-field`'s finding.
        let is_malformed = |text: &str, carrier: Option<Carrier>| {
            log.policy.has_typed_relations()
                && carrier == Some(Carrier::Frontmatter)
                && !log.policy.is_relation_id(text)
        };
        dangling.filter(move |relation| !is_malformed(&relation.text, relation.carrier)).map(|relation| {
            let target = if let Target::Id(id) = &relation.target {
                format!("{}{}", id.number, id.suffix)
            } else {
                relation.text.clone()
            };
            Finding::on(
                record,
                relation.span.clone(),
                format!("this relation names `{}`, but there is no such record", phrasing::excerpt(&relation.text)),
            )
            .warning_if(relation.verb == Verb::Related)
            .detail(format!("{} {target}", relation.verb.name()))
            .help("correct it (`adrgate list` shows the ids); name another project's record by its URL")
        })
    })
}
