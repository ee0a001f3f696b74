use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, phrasing, span, words};
use crate::document::Verb;
use crate::document::vocabulary::{self, Label};
use crate::log::{Log, Record};
use crate::markup::Key;

pub static RULE: Rule = Rule {
    id: RuleId::UnknownKey,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning; an error with `closed-keys`",
    finds: "A frontmatter key one edit or swap from a known one. With `closed-keys`, any key that is not declared.",
    why: "A misspelt key is silently ignored by every tool that looks for the right one.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
---
[bad] staus: accepted
[good] status: accepted
---
# Use Kafka
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        // A key that is read in some language, or that the team's template has, is no slip.
        let is_meant = move |key: &Key| {
            log.policy.allows_key(&key.name)
                && (is_read(key, record) || cx.after.style(log.at).is_templates_key(&key.name))
        };
        let keys = record.document.valid_keys().iter();
        keys.filter(move |key| !is_meant(key)).filter_map(|key| judge(key, record, log))
    })
}

/// Whether the record's status or its date comes from `key`.
fn is_read(key: &Key, record: &Record) -> bool {
    let document = &record.document;
    let is_in_value = |found: &Span| span::overlap(found, &key.value_span);
    document.status().is_some_and(|status| is_in_value(&status.span))
        || document.date_field().is_some_and(|date| is_in_value(&date.span) && Label::Date.matches(&date.key))
}

fn judge(key: &Key, record: &Record, log: &Log) -> Option<Finding> {
    let policy = &log.policy;
    let is_allowed = policy.allows_key(&key.name);
    let help = match vocabulary::misspelt_key(key, record.document.valid_keys(), policy.declared_keys()) {
        Some(intended) if policy.allows_key(intended) => format!("did you mean `{intended}`?"),
        _ if is_allowed || log.predates_style(record) => return None,
        _ => instead(key, record, log),
    };
    let finding = Finding::on(record, key.span.clone(), format!("unknown key `{}`", phrasing::excerpt(&key.name)));
    Some(finding.detail(&key.name).warning_if(is_allowed).help(help))
}

/// Where the content of a refused key belongs.
fn instead(key: &Key, record: &Record, log: &Log) -> String {
    let folded = words::fold(&key.name);
    let allowed: Vec<&str> = log.policy.declared_keys().collect();
    let section = |name: &str| super::heading_sample(&record.document, 2, name);
    let respelled = allowed.iter().find(|allowed| words::fold(allowed) == folded);
    match (Verb::of_key(&folded).and_then(Verb::forward), respelled) {
        (_, Some(allowed)) => format!("write it as `{allowed}`"),
        (Some(forward), _) if allowed.contains(&forward.name()) => {
            let other = key.items.first().map_or("the other record".to_owned(), |(item, _)| phrasing::excerpt(item));
            let (verb, own) = (forward.name(), &record.label);
            format!("inverses are derived: delete this key, and put `{verb}: [{own}]` on {other}")
        }
        _ if Label::People.matches(&folded) => {
            format!("people belong in the body, for example under {}", section("More Information"))
        }
        _ if folded == "chosenoption" => {
            format!("the chosen option belongs in the body, under {}", section("Decision Outcome"))
        }
        _ if allowed.is_empty() => {
            "this log's records have no frontmatter; move it into the body, or allow it with `keys` in .adrgate.yml"
                .to_owned()
        }
        _ => format!(
            "a key is one of {}; move this into the body, or allow it with `keys` in .adrgate.yml",
            phrasing::choices(allowed)
        ),
    }
}
