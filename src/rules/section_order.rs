use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing};
use crate::config::SectionName;
use crate::document::Heading;

pub static RULE: Rule = Rule {
    id: RuleId::SectionOrder,
    mode: Mode::OptIn,
    level: Level::Warning,
    levels: "off unless a profile or `rules:` turns it on",
    finds: "Declared sections out of their order, another section before the last of them, or a second H1.",
    why: "Tools that read a record by position need each one laid out alike.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    sections: [Context, Decision]
    rules: {section-order: error}
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
[good] ## Context
[good] Orders get lost.
## Decision
Kafka.
[bad] ## Context
[bad] Orders get lost.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let (document, order) = (&record.document, &log.policy.sections);
        let found = |heading: &Heading, problem: String| {
            Finding::on(record, heading.span(), format!("`{}` {problem}", phrasing::excerpt(&heading.text)))
        };
        if let Some((_, second)) = document.sections().find(|(_, heading)| heading.level == 1) {
            let sample = super::heading_sample(document, 2, &phrasing::excerpt(&second.text));
            let help = format!("only the title is an H1; write {sample} here");
            return Some(found(second, "is a second H1".to_owned()).detail("h1").help(help));
        }
        let rank = |heading: &Heading| order.iter().position(|name| name.has_key(&heading.key)).unwrap_or(order.len());
        let sections: Vec<&Heading> = document.top_sections().map(|(_, heading)| heading).collect();
        let pair = sections.windows(2).find(|pair| rank(pair[0]) > rank(pair[1]))?;
        let finding = found(pair[1], format!("must come before `{}`", phrasing::excerpt(&pair[0].text)))
            .related(record.place(pair[0].span()), "which is here");
        let names: Vec<&str> = order.iter().map(SectionName::first).collect();
        Some(finding.help(format!("the order is {}; other sections follow those", names.join(", "))))
    })
}
