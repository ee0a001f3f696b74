use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing};
use crate::document::State;

pub static RULE: Rule = Rule {
    id: RuleId::UnresolvedInference,
    mode: Mode::OptIn,
    level: Level::Warning,
    levels: "off unless a profile or `rules:` turns it on",
    finds: "A bullet that ends in `— *(inferred)*`, in a record that is not proposed.",
    why: "The mark says that nobody has confirmed the claim, so the record is not ready to be settled.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    rules: {unresolved-inference: error}
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
## Context
[bad] - Load is low — *(inferred)*
[good] - Load is low.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let mut findings = Vec::new();
        if record.state.is_none_or(|state| state == State::Proposed) {
            return findings;
        }
        for span in record.document.inferred_bullets() {
            let claim = phrasing::excerpt(&record.document.text[span.clone()]);
            let finding = Finding::on(record, span, format!("nobody has confirmed this claim: {claim}"));
            let help = "confirm it and delete `— *(inferred)*`, or delete the bullet; `adrgate propose` lists such bullets in a proposal";
            findings.push(finding.detail(claim).help(help));
        }
        findings
    })
}
