use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Splice, phrasing, words};
use crate::config::Policy;
use crate::document::Verb;
use crate::document::id::Written;
use crate::edit::Fix;
use crate::log::Record;
use crate::markup::fields::keys;
use crate::markup::{Key, Shape};

pub static RULE: Rule = Rule {
    id: RuleId::BadField,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error, where `lists`, `scalars` or `relation-ids` is declared",
    finds: "A frontmatter value of the wrong shape: a scalar for a list or the reverse, a nested list, or a malformed id.",
    why: "Programs that load the log rely on each key having one type.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    lists: [tags]
",
    example: "\
==> adr/0002-use-kafka.md <==
---
[bad] tags: queues
[good] tags: [queues]
---
# Use Kafka
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let mut findings = Vec::new();
        for key in record.document.valid_keys() {
            if log.policy.scalars.contains(&key.name) {
                findings.extend(not_a_scalar(record, key));
            }
            if !log.policy.lists.contains(&key.name) {
                continue;
            }
            match key.shape {
                Shape::List if key.is_nested && log.policy.flat_lists => findings.push(nested(record, key)),
                Shape::Scalar | Shape::Map => findings.extend(not_a_list(record, key)),
                Shape::List | Shape::Empty => findings.extend(malformed_ids(record, &log.policy, key)),
            }
        }
        findings
    })
}

fn not_a_scalar(record: &Record, key: &Key) -> Option<Finding> {
    let (shape, value) = match (key.shape, key.items.as_slice()) {
        (Shape::List, [(only, _)]) => ("a list", phrasing::excerpt(only)),
        (Shape::List, _) => ("a list", "VALUE".to_owned()),
        (Shape::Map, _) => ("a mapping", "VALUE".to_owned()),
        (Shape::Scalar | Shape::Empty, _) => return None,
    };
    let finding = Finding::on(record, key.value_span.clone(), format!("`{}` must be one value, not {shape}", key.name));
    Some(finding.detail(&key.name).help(format!("write `{}: {value}`, on one line and without brackets", key.name)))
}

fn nested(record: &Record, key: &Key) -> Finding {
    let help = format!(
        "write one flat list, as in `{}: {}`, with quotes around an item that holds `: `",
        key.name,
        keys::list("first, second")
    );
    Finding::on(record, key.value_span.clone(), format!("`{}` has a list or a mapping among its items", key.name))
        .detail(format!("{} nested", key.name))
        .help(help)
}

fn not_a_list(record: &Record, key: &Key) -> Option<Finding> {
    let text = &record.document.text;
    let span = key.quoted_span(text);
    let written = text.get(span.clone())?;
    let help = format!("write `{}: {}`", key.name, keys::list(&phrasing::excerpt(written)));
    let finding = Finding::on(record, key.value_span.clone(), format!("`{}` must be a list", key.name));
    // A comma may or may not part two items, unless each is an id.
    let is_only_ids = key.shape == Shape::Scalar && written.split(',').all(|item| is_id(item.trim()));
    let splice = (key.is_one_item(text) || is_only_ids).then(|| Splice::new(span, keys::list(written)));
    Some(finding.detail(&key.name).help(help).fix(Fix::edit("make it a list", record, splice)))
}

fn is_id(text: &str) -> bool {
    Written::read(text).is_some_and(|id| id.end == text.len())
}

fn malformed_ids(record: &Record, policy: &Policy, key: &Key) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !policy.has_typed_relations() || Verb::of_key(&words::fold(&key.name)).is_none() {
        return findings;
    }
    let empty = key.has_empty_item.then(|| (String::new(), None));
    for (item, span) in key.items.iter().chain(&empty).filter(|(item, _)| !policy.is_relation_id(item)) {
        let forms = policy.relation_ids.iter().map(|pattern| pattern.describe(&policy.prefix));
        let span = span.clone().unwrap_or(key.value_span.clone());
        let subject =
            if item.is_empty() { "an empty item".to_owned() } else { format!("`{}`", phrasing::excerpt(item)) };
        let finding = Finding::on(record, span, format!("{subject} is not a record's id"));
        let help = format!("write it as {}", phrasing::choices(forms));
        findings.push(finding.detail(format!("{} {item}", key.name)).help(help));
    }
    findings
}
