use super::{Context, Finding, Mode, Rule};
use foldhash::{HashMap, HashSet};

use crate::base::{RuleId, phrasing, words};
use crate::document::Document;
use crate::log::links;

pub static RULE: Rule = Rule {
    id: RuleId::BrokenAnchor,
    mode: Mode::Always,
    level: "warning",
    finds: "A `#fragment` that no heading or HTML id in the target Markdown file gives, by GitHub's rules for slugs.",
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

fn check(cx: &Context) -> Vec<Finding> {
    let mut anchors_of: HashMap<&str, HashSet<String>> = HashMap::default();
    let mut findings = Vec::new();
    for holder in cx.pages() {
        for (link, destination) in holder.page.links().filter(|(link, _)| link.is_shown) {
            let (Some((_, fragment)), Some(path)) = (link.destination.split_once('#'), destination.found()) else {
                continue;
            };
            let target = cx.after.record_at(path).map(|record| &record.document).or(cx.after.linked.get(path));
            let Some(target) = target.filter(|target| target.is_read_in_full()) else { continue };
            // Most links name a plain heading of a short record, which needs no table of anchors.
            let spells = |heading: &str| {
                let same = |(own, asked): (u8, u8)| {
                    own.is_ascii_alphanumeric() && own.to_ascii_lowercase() == asked || (own, asked) == (b' ', b'-')
                };
                heading.len() == fragment.len() && heading.bytes().zip(fragment.bytes()).all(same)
            };
            if target.headings.iter().take(16).any(|heading| spells(&heading.text)) {
                continue;
            }
            let fragment = links::decode(fragment).to_lowercase();
            let fragment = fragment.strip_prefix("user-content-").unwrap_or(&fragment);
            if is_browser_fragment(fragment) {
                continue;
            }
            let anchors = anchors_of.entry(path).or_insert_with(|| anchors(target));
            if !anchors.contains(fragment) {
                let nearest =
                    words::nearest(fragment, anchors.iter().map(String::as_str).filter(|_| anchors.len() <= 200));
                let help = nearest
                    .map_or("link to a heading that the file has, or drop the fragment".to_owned(), |anchor| {
                        format!("did you mean `#{}`?", phrasing::excerpt(anchor))
                    });
                let message = format!(
                    "{} has no heading or id `#{}`",
                    if path == holder.page.path { "this file" } else { path },
                    phrasing::excerpt(fragment)
                );
                findings.push(
                    holder.finding(cx, link.destination_span.clone(), message).warning().detail(fragment).help(help),
                );
            }
        }
    }
    findings
}

/// The top of the page, a line such as `#L10-L12`, a footnote, or a text fragment.
fn is_browser_fragment(fragment: &str) -> bool {
    let is_line =
        |part: &str| part.strip_prefix('l').is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()));
    ["", "top", "readme"].contains(&fragment)
        || fragment.split('-').all(is_line)
        || fragment.starts_with("fn")
        || fragment.starts_with(":~:")
}

fn slug(heading: &str) -> impl Iterator<Item = char> {
    let is_kept =
        |c: &char| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ' | '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}');
    heading.chars().filter(is_kept).flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c })
}

fn anchors(document: &Document) -> HashSet<String> {
    let mut anchors: HashSet<String> = document.body.anchors.iter().map(|anchor| anchor.to_lowercase()).collect();
    let mut repeats: HashMap<String, usize> = HashMap::default();
    for heading in &document.headings {
        // Site builders take `## Heading {#id}` as its id.
        anchors.extend(
            heading.text.rsplit_once("{#").and_then(|(_, id)| id.split(['}', ' ']).next()).map(str::to_lowercase),
        );
        let slug: String = slug(&heading.text).collect();
        let earlier = repeats.entry(slug.clone()).and_modify(|count| *count += 1).or_default();
        anchors.insert(if *earlier == 0 { slug } else { format!("{slug}-{earlier}") });
    }
    anchors
}
