use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, Span, words};
use crate::document::State;
use crate::log::Record;
use crate::markup::BlockKind;

pub static RULE: Rule = Rule {
    id: RuleId::RecordShape,
    mode: Mode::OptIn,
    level: "off unless a profile or `rules:` turns it on",
    finds: "A proposed record that outgrows the short form of the `dated` profile.",
    why: "Short records get read. The caps are 6 bullets in Context, 5 in Decision, 6 in Consequences and 4 in \
        Compliance; 30 words a bullet; and 450 words over those four. Decision bullets open with \"We\" and \
        never say \"should\". Consequences has a `Positive:` and a `Negative, accepted:` bullet. `Not yet \
        defined:` appears only in Compliance.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    rules: {record-shape: warning}
",
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
## Status
Proposed
## Decision
- We should use Kafka.
## Consequences
- Positive: nothing is lost.
- Negative, accepted: one more service.
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
## Status
Proposed
## Decision
- We use Kafka.
## Consequences
- Positive: nothing is lost.
- Negative, accepted: one more service.
",
    check,
};

const BULLET_CAPS: [(&str, usize); 4] = [("Context", 6), ("Decision", 5), ("Consequences", 6), ("Compliance", 4)];
const WORDS_PER_BULLET: usize = 30;
const WORDS_IN_ALL: usize = 450;
const CONSEQUENCE_OPENINGS: [&str; 2] = ["Positive:", "Negative, accepted:"];
const UNDEFINED: &str = "Not yet defined:";

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        if record.state == Some(State::Proposed) && !log.predates_style(record) { faults(record) } else { Vec::new() }
    })
}

fn faults(record: &Record) -> Vec<Finding> {
    let document = &record.document;
    let mut findings = Vec::new();
    let mut report = |span: &Span, detail: String, message: String, help: &str| {
        findings.push(Finding::on(record, span.clone(), message).warning().detail(detail).help(help))
    };
    let mut total = 0;
    for (name, cap, at) in BULLET_CAPS.into_iter().filter_map(|(name, cap)| Some((name, cap, document.section(name)?)))
    {
        let heading = &document.headings[at].span();
        let prose = document
            .section_blocks(at)
            .iter()
            .filter(|block| matches!(block.kind, BlockKind::Item | BlockKind::Paragraph));
        let blocks: Vec<_> = prose.map(|block| (block, document.plain(&block.span()))).collect();
        let bullets: Vec<_> =
            blocks.iter().filter(|(block, _)| block.kind == BlockKind::Item && block.depth == 1).collect();
        if bullets.len() > cap {
            report(
                heading,
                format!("bullets {name}"),
                format!("{name} has {} bullets; the cap is {cap}", bullets.len()),
                "merge or cut some, or split the decision in two",
            );
        }
        for (block, text) in &blocks {
            let words = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
            total += words;
            if block.kind == BlockKind::Item && words > WORDS_PER_BULLET {
                report(
                    &block.span(),
                    format!("words {name}"),
                    format!("this bullet has {words} words; the cap is {WORDS_PER_BULLET}"),
                    "keep one claim to a bullet",
                );
            }
            if name != "Compliance" && text.contains(UNDEFINED) {
                report(
                    &block.span(),
                    format!("undefined {name}"),
                    format!("`{UNDEFINED}` belongs only in Compliance"),
                    "state what is known, and move the open point to Compliance",
                );
            }
        }
        let is_hedged = |text: &str| {
            words::split(text).next() != Some("We")
                || words::split(text).any(|word| word.eq_ignore_ascii_case("should"))
        };
        for (block, _) in bullets.iter().filter(|(_, text)| name == "Decision" && is_hedged(text)) {
            report(
                &block.span(),
                "voice".to_owned(),
                "a Decision bullet opens with \"We\" and never says \"should\"".to_owned(),
                "state it as a fact, as in \"We use …\"",
            );
        }
        for opening in CONSEQUENCE_OPENINGS
            .iter()
            .filter(|opening| name == "Consequences" && !bullets.iter().any(|(_, text)| text.starts_with(*opening)))
        {
            report(
                heading,
                (*opening).to_owned(),
                format!("Consequences has no `{opening}` bullet"),
                "name both what is gained and what it costs",
            );
        }
    }
    if total > WORDS_IN_ALL {
        report(
            &document.headline(),
            "total".to_owned(),
            format!("the four main sections have {total} words; the cap is {WORDS_IN_ALL}"),
            "cut it down, and link to longer material",
        );
    }
    findings
}
