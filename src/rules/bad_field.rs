use super::{Context, Finding, Mode, Rule};
use crate::base::{RuleId, Span, Splice, phrasing, words};
use crate::document::Verb;
use crate::document::id::Written;
use crate::edit::Fix;
use crate::log::{Log, Record};
use crate::markup::{Key, Shape};

pub static RULE: Rule = Rule {
    id: RuleId::BadField,
    mode: Mode::Always,
    level: "error, where `lists` or `relation-ids` is declared",
    finds: "A frontmatter value of the wrong shape: a scalar for a list, or a malformed id.",
    why: "Programs that load the log rely on each key having one type.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    lists: [tags]
",
    bad: "\
==> adr/0002-use-kafka.md <==
---
tags: queues
---
# Use Kafka
",
    good: "\
==> adr/0002-use-kafka.md <==
---
tags: [queues]
---
# Use Kafka
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let lists = record.document.valid_keys().iter().filter(|key| log.policy.lists.contains(&key.name));
        lists.flat_map(|key| {
            not_a_list(record, key).map_or_else(|| malformed_ids(record, log, key), |finding| vec![finding])
        })
    })
}

fn not_a_list(record: &Record, key: &Key) -> Option<Finding> {
    let text = &record.document.text;
    let quotes = usize::from(text[..key.value_span.start].ends_with(['"', '\'']));
    let span = key.value_span.start - quotes..key.value_span.end + quotes;
    let written = text.get(span.clone())?;
    // Between brackets these characters would mean something else, and a comma may or may not part two items.
    let is_one_item = key.shape == Shape::Scalar
        && !written.contains(['\n', ','])
        && (quotes == 1 || !written.contains(['[', ']', '{', '}', '#', ':']));
    let ids_only = key.shape == Shape::Scalar
        && written.split(',').all(|item| Written::read(item.trim()).is_some_and(|id| id.end == item.trim().len()));
    let fix = Fix::edit(
        "make it a list",
        record,
        (is_one_item || ids_only).then(|| Splice::new(span, format!("[{written}]"))),
    );
    let finding =
        Finding::on(record, key.value_span.clone(), format!("`{}` must be a list", key.name)).detail(&key.name);
    matches!(key.shape, Shape::Scalar | Shape::Map)
        .then(|| finding.help(format!("write `{}: [{}]`", key.name, phrasing::excerpt(written))).fix(fix))
}

fn malformed_ids(record: &Record, log: &Log, key: &Key) -> Vec<Finding> {
    let policy = &log.policy;
    let is_relation = policy.has_typed_relations() && Verb::of_key(&words::fold(&key.name)).is_some();
    let malformed = key.items.iter().filter(|(item, _)| is_relation && !policy.is_relation_id(item));
    let finding = |(item, span): &(String, Option<Span>)| {
        let forms = policy.relation_ids.iter().map(|pattern| pattern.describe(&policy.prefix));
        Finding::on(
            record,
            span.clone().unwrap_or(key.value_span.clone()),
            format!("`{}` is not a record's id", phrasing::excerpt(item)),
        )
        .detail(format!("{} {item}", key.name))
        .help(format!("write it as {}", phrasing::choices(forms)))
    };
    malformed.map(finding).collect()
}
