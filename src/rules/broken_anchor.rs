use super::{Context, Finding, Mode, Rule};
use foldhash::{HashMap, HashSet};

use crate::base::{Level, RuleId, phrasing, words};
use crate::document::Document;

pub static RULE: Rule = Rule {
    id: RuleId::BrokenAnchor,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "A `#fragment` that no heading, label or id in the target document gives, by the rules of its markup.",
    why: "The link opens the top of the page instead of the passage that it cites.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
## Context
Orders must last.
",
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted

See [why](0001-use-postgresql.md#background).
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted

See [why](0001-use-postgresql.md#context).
",
    check,
};

/// How many headings are tried before all anchors are listed.
const MAX_GLANCED: usize = 16;
/// With more anchors than this, none is suggested.
const MAX_COMPARED: usize = 200;

fn check(cx: &Context) -> Vec<Finding> {
    let mut anchors_of: HashMap<&str, HashSet<String>> = HashMap::default();
    let mut findings = Vec::new();
    for holder in cx.pages() {
        let syntax = holder.page.document.syntax();
        for (link, destination) in holder.page.links().filter(|(link, _)| link.is_shown) {
            let Some(fragment) = syntax.fragment(&link.destination) else { continue };
            let Some(path) = destination.found() else { continue };
            let Some(target) = document_at(cx, path) else { continue };
            if names_an_early_heading(fragment, target) {
                continue;
            }
            let Some(anchor) = target.syntax().anchor_asked_for(fragment) else { continue };
            let known = anchors_of.entry(path).or_insert_with(|| anchors(target));
            if known.contains(&anchor) {
                continue;
            }
            let file = if path == holder.page.path { "this file" } else { path };
            let message = format!("{file} has no heading or id `#{}`", phrasing::excerpt(&anchor));
            let finding = holder.finding(cx, link.destination_span.clone(), message);
            findings.push(finding.warning().help(help(&anchor, known)).detail(anchor));
        }
    }
    findings
}

/// The document at `path`, if all of its headings are known.
fn document_at<'a>(cx: &Context<'a>, path: &str) -> Option<&'a Document> {
    let document = match cx.after.record_at(path) {
        Some(record) => &record.document,
        None => cx.after.linked.get(path)?,
    };
    document.is_read_in_full().then_some(document)
}

/// Most links name a plain heading of a short record, which needs no table of anchors.
fn names_an_early_heading(fragment: &str, target: &Document) -> bool {
    target.headings.iter().take(MAX_GLANCED).any(|heading| target.syntax().plainly_names(fragment, &heading.text))
}

fn anchors(document: &Document) -> HashSet<String> {
    let headings: Vec<&str> = document.headings.iter().map(|heading| heading.text.as_str()).collect();
    document.syntax().anchors(&document.body, &headings)
}

fn help(anchor: &str, known: &HashSet<String>) -> String {
    if known.len() <= MAX_COMPARED
        && let Some(nearest) = words::nearest(anchor, known.iter().map(String::as_str))
    {
        return format!("did you mean `#{}`?", phrasing::excerpt(nearest));
    }
    "link to a heading that the file has, or drop the fragment".to_owned()
}
