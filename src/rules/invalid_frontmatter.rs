use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Splice, phrasing};
use crate::edit::Fix;
use crate::log::Record;
use crate::markup::Frontmatter;
use crate::yaml::Cause;

pub static RULE: Rule = Rule {
    id: RuleId::InvalidFrontmatter,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error",
    finds: "Frontmatter that is not valid YAML or TOML, is never closed, is not a mapping, or gives a key twice. \
        With `frontmatter-first`, also frontmatter that does not open the file.",
    why: "Forges and site builders reject it or show it as text. The record keeps its number and its `status:` \
        line is still read. The limits are 64 KiB and 10,000 nodes.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
---
[bad] title: Queues: use Kafka
[good] title: 'Queues: use Kafka'
---
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let frontmatter = record.document.frontmatter.as_ref()?;
        let Some(problem) = &frontmatter.problem else {
            return if log.policy.frontmatter_first { not_first(record, frontmatter) } else { None };
        };
        let message = format!("invalid frontmatter: {}", phrasing::excerpt(&problem.message));
        Some(Finding::on(record, problem.span.clone(), message).help(remedy(problem.cause)))
    })
}

fn not_first(record: &Record, frontmatter: &Frontmatter) -> Option<Finding> {
    let text = &record.document.text;
    let above = text.start()..frontmatter.span.start;
    if above.is_empty() {
        return None;
    }
    let fence = above.end..text.line_at(above.end).end;
    let finding = Finding::on(record, fence, "the frontmatter does not open the file").detail("not first");
    if !text[above.clone()].trim().is_empty() {
        return Some(finding.help("move the comment above it to below the frontmatter"));
    }
    let fix = Fix::edit("delete the blank space", record, [Splice::new(above, "")]);
    Some(finding.help("delete the blank space before it, so that this line is the first").fix(fix))
}

fn remedy(cause: Cause) -> &'static str {
    match cause {
        Cause::OddSpace => "retype it with the space bar",
        Cause::ColonInValue => "put quotes around a value that holds `: `",
        Cause::ReservedCharacter => {
            "put quotes around a value that starts with `@` or a backtick, and indent with spaces"
        }
        Cause::OpenBracket => "close each `[` and `{`, or put quotes around the value",
        Cause::RepeatedKey => "delete one of the two",
        Cause::OverLimit => "keep long content in the body",
        Cause::NeverClosed => "add that line after the last key",
        Cause::NotToml => "between `+++` lines write TOML: `key = \"value\"`, with each key given once",
        Cause::Other => {
            "write `key: value` lines, with quotes around a value that starts with `[`, `{` or `*` and is plain text"
        }
    }
}
