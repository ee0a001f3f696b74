use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span};
use crate::document::id::Written;
use crate::document::name::Name;
use crate::log::{Record, links};
use crate::markup::passage::{Phrase, Role};
use crate::markup::{Link, Markup};

pub static RULE: Rule = Rule {
    id: RuleId::ProseRelation,
    mode: Mode::OptIn,
    level: Level::Warning,
    levels: "off unless a profile or `rules:` turns it on",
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
    example: "\
==> adr/0002-use-kafka.md <==
[good] ---
[good] depends-on: [ADR-0001]
[good] ---
# Use Kafka
[bad] ## Context
[bad] Depends on: ADR-0001
",
    check,
};

/// The words that open a relation in prose, each with the frontmatter key that takes their place. Some need their
/// colon, because a sentence may well start with `Related`.
const OPENINGS: [(&str, &str); 5] = [
    ("Supersedes:", "supersedes"),
    ("Depends on:", "depends-on"),
    ("Related:", "depends-on"),
    ("Amends", "depends-on"),
    ("Builds on", "depends-on"),
];
const MAX_IDS_TRIED: usize = 200;

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, _| {
        let document = &record.document;
        let span = document.body_start()..document.text.len();
        // A record keeps no passages, and few are worth reading again.
        if !OPENINGS.iter().any(|(words, _)| document.text[span.clone()].contains(words.trim_end_matches(':'))) {
            return Vec::new();
        }
        let body = document.syntax().parse(&document.text, span);
        let prose = body.passages.iter().filter(|passage| matches!(passage.role, Role::Paragraph | Role::Item { .. }));
        prose.flat_map(|passage| passage.whole().lines()).filter_map(|line| judge(record, line, &body.links)).collect()
    })
}

fn judge(record: &Record, line: Phrase, links: &[Link]) -> Option<Finding> {
    let (words, key) = OPENINGS.iter().find(|(words, _)| line.text().starts_with(words))?;
    let rest = line.skip(words.len());
    let ends_the_words = words.ends_with(':') || rest.text().starts_with([':', ' ']);
    let first = line.run()?;
    if !ends_the_words || first.code || first.link.is_some() {
        return None;
    }
    let named = named_record(rest, links)?;
    let message = format!("the relation to {named} is written in prose, where no tool reads it");
    let help = format!("put `{key}: [{named}]` in the frontmatter; a mere mention can stay, reworded as a sentence");
    Some(Finding::on(record, with_markup(line), message).detail(format!("{words} {named}")).help(help))
}

/// The place of a line, with the marks of any emphasis or link at its ends.
fn with_markup(line: Phrase) -> Span {
    let marked = line.runs().filter(|(run, _)| run.outer != run.source);
    marked.fold(line.span(), |span, (run, _)| span.start.min(run.outer.start)..span.end.max(run.outer.end))
}

/// The first id in `line`, or else the first record that it links to.
fn named_record(line: Phrase, links: &[Link]) -> Option<String> {
    let text = line.text();
    for (at, _) in text.match_indices(['A', 'O']).take(MAX_IDS_TRIED) {
        if let Some(id) = Written::read(&text[at..]).filter(Written::has_record_prefix) {
            return Some(text[at..at + id.end].to_owned());
        }
    }
    line.runs().find_map(|(run, _)| linked_record(&links[run.link?]))
}

/// `ADR-0001` for `../adr/ADR-0001-x.md`, and `0001-x` for `0001-x.md`. A ticket's URL ends in a number too.
fn linked_record(link: &Link) -> Option<String> {
    let path = links::path_part(&link.destination);
    let name = Name::of(path);
    let id = name.number()?;
    if id.has_record_prefix() {
        return Some(name.stem[..id.end].to_owned());
    }
    let is_sibling = !path.trim_start_matches("./").contains('/');
    (is_sibling && Markup::of(path).is_some()).then_some(name.stem)
}

#[cfg(test)]
mod tests {
    use crate::base::RuleId;
    use crate::testing::tree;

    #[test]
    fn a_relation_is_found_through_markup_but_not_in_code() {
        for (line, is_found) in [
            ("**Depends on:** [the store](./0001-use-postgresql.md)", true),
            ("> _Builds on_ ADR-0001", true),
            ("`Depends on: ADR-0001`", false),
            ("Related: [the ticket](https://example.com/issues/12)", false),
        ] {
            let log = tree(super::RULE.given).with(&format!("==> adr/0002-b.md <==\n# B\n## Context\n{line}\n"));
            let findings = log.findings();
            let found = findings.iter().find(|finding| finding.is(RuleId::ProseRelation));
            assert_eq!(found.map(|found| found.place.quoted()), is_found.then(|| line.trim_start_matches("> ")));
        }
    }
}
