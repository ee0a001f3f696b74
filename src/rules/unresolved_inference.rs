use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, phrasing};
use crate::document::State;

pub static RULE: Rule = Rule {
    id: RuleId::UnresolvedInference,
    mode: Mode::OptIn,
    level: "off unless a profile or `rules:` turns it on",
    finds: "A bullet that ends in `— *(inferred)*`, in a record that is not proposed.",
    why: "The mark says that nobody has confirmed the claim, so the record is not ready to be settled.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    rules: {unresolved-inference: error}
",
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
## Context
- Load is low — *(inferred)*
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
## Context
- Load is low.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let is_judged = record.state.is_some_and(|state| state != State::Proposed);
        record.document.inferred_bullets().filter(move |_| is_judged).map(|span| {
            let claim = phrasing::excerpt(&record.document.text[span.clone()]);
            Finding::on(record, span, format!("nobody has confirmed this claim: {claim}"))
                .detail(claim)
                .help("confirm it and delete `— *(inferred)*`, or delete the bullet")
        })
    })
}
