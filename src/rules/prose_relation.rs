use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, span, text};
use crate::document::id::Written;
use crate::document::name::Name;
use crate::markup::BlockKind;

pub static RULE: Rule = Rule {
    id: RuleId::ProseRelation,
    mode: Mode::OptIn,
    level: "off unless a profile or `rules:` turns it on",
    finds: "A body line that opens with `Supersedes:`, `Depends on:`, `Related:`, `Amends` or `Builds on` and names \
        a record.",
    why: "Where the graph is built from frontmatter alone, a relation in prose is missing from it.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    rules: {prose-relation: error}
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
## Context
Depends on: ADR-0001
",
    good: "\
==> adr/0002-use-kafka.md <==
---
depends-on: [ADR-0001]
---
# Use Kafka
",
    check,
};

/// Each opening, and the key that takes its place.
const OPENINGS: [(&str, &str); 5] = [
    ("Supersedes:", "supersedes"),
    ("Depends on:", "depends-on"),
    ("Related:", "depends-on"),
    ("Amends", "depends-on"),
    ("Builds on", "depends-on"),
];

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let source = &record.document.text;
        let prose = record
            .document
            .body
            .blocks
            .iter()
            .filter(|block| matches!(block.kind, BlockKind::Paragraph | BlockKind::Item));
        prose.flat_map(|block| text::lines_from(&source[..block.span().end], block.span().start)).filter_map(
            |(at, line)| {
                let opening = line.trim_start_matches([' ', '>', '*', '_']);
                let (words, key) =
                    OPENINGS.iter().find(|(words, _)| opening.starts_with(words.trim_end_matches(':')))?;
                let rest = opening[words.trim_end_matches(':').len()..].trim_start_matches(['*', '_']);
                let is_opening =
                    if words.ends_with(':') { rest.starts_with(':') } else { rest.starts_with([':', ' ']) };
                let named = named_record(rest).filter(|_| is_opening)?;
                let finding = Finding::on(
                    record,
                    span::trim(source, at..at + line.len()),
                    format!("the relation to {named} is written in prose, where no tool reads it"),
                );
                Some(finding.detail(format!("{words} {named}")).help(format!(
                    "put `{key}: [{named}]` in the frontmatter; a mere mention can stay, reworded as a sentence"
                )))
            },
        )
    })
}

fn named_record(line: &str) -> Option<&str> {
    line.match_indices(['A', 'O', '(']).take(200).find_map(|(at, mark)| match mark {
        "(" => Some(line[at + 1..].split(['.', ')']).next()?)
            .filter(|stem| line[..at].ends_with(']') && Name::read(stem).number().is_some()),
        _ => Written::read(&line[at..]).filter(Written::has_record_prefix).map(|id| &line[at..at + id.end]),
    })
}
