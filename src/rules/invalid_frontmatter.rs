use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, phrasing};

pub static RULE: Rule = Rule {
    id: RuleId::InvalidFrontmatter,
    mode: Mode::Always,
    level: "error",
    finds: "Frontmatter that is not valid YAML, is never closed, is not a mapping, or gives a key twice.",
    why: "Forges and site builders reject it or show it as text. The record keeps its number and its `status:` \
        line is still read. The limits are 64 KiB and 10,000 nodes.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
---
title: Queues: use Kafka
---
",
    good: "\
==> adr/0002-use-kafka.md <==
---
title: 'Queues: use Kafka'
---
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let problem = record.document.frontmatter.as_ref()?.problem.as_ref()?;
        let causes = [
            ("ordinary spaces", "retype it with the space bar"),
            ("mapping values", "put quotes around a value that holds `: `"),
            (
                "cannot start any token",
                "put quotes around a value that starts with `@` or a backtick, and indent with spaces",
            ),
            ("given twice", "delete one of the two"),
            ("never closed", "add that line after the last key"),
            ("limit", "keep long content in the body"),
            ("flow", "close each `[` and `{`, or put quotes around the value"),
        ];
        let help = causes.iter().find(|(sign, _)| problem.message.contains(sign)).map_or(
            "write `key: value` lines, with quotes around a value that starts with `[`, `{` or `*` and is plain text",
            |(_, help)| help,
        );
        Some(
            Finding::on(
                record,
                problem.span.clone(),
                format!("invalid frontmatter: {}", phrasing::excerpt(&problem.message)),
            )
            .help(help),
        )
    })
}
