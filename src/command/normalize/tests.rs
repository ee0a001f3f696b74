use proptest::prelude::*;

use super::*;
use crate::base::words;
use crate::config::profile;
use crate::testing::seeded;

fn order() -> Vec<String> {
    profile::built_in(PROFILE).unwrap().sections.iter().map(|name| name.first().to_owned()).collect()
}

fn tidied(original: &Document) -> Document {
    restructure::tidy(original, "adr/001-x.md", &Default::default())
}

fn restructured(original: &Document) -> String {
    restructure::restructure(&tidied(original), "ADR-001", &order(), false)
}

fn verdict(original: &Document, result: &str) -> std::result::Result<(), String> {
    proof::verify(original, &tidied(original), &Document::parse(result, Markup::Markdown), &order())
}

fn documents() -> impl Strategy<Value = String> {
    let header = prop::sample::select(vec![
        "",
        "- Status: accepted\n- Date: 2024-05-01\n- Deciders: two\n  teams\n\n",
        "**Status**: Implemented (mostly) **Date**: May 1, 2024\n\nSome opening words.\n\n",
        "| | |\n|---|---|\n| Status | Draft |\n\n",
        "Date: 2024-05-01\n\n## Status\n\nAccepted\n\nWith a remark.\n\n",
    ]);
    let heading = prop::sample::select(vec![
        "## Context",
        "## Background",
        "# Decision",
        "### Detail",
        "## Alternatives",
        "Rollout\n---",
        "## Consequences",
        "## 2. Trade-offs",
    ]);
    let block = prop::sample::select(vec![
        "Plain wörds.",
        "* one\n  + nested\n* two",
        "```yaml\n* kept: as is\n# not a heading\n```",
        "| a | b |\n|---|---|\n| 1 | 2 |",
        "> quoted [link][r]\n\n[r]: https://example.com",
        "<!-- a comment -->",
        "1. first\n2. second",
    ]);
    let section = (heading, prop::collection::vec(block, 0..4))
        .prop_map(|(heading, blocks)| format!("{heading}\n\n{}\n\n", blocks.join("\n\n")));
    (header, prop::collection::vec(section, 0..7))
        .prop_map(|(header, sections)| format!("# ADR 1: A `choice`\n\n{header}{}", sections.concat()))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn generated_documents_keep_every_word(text in documents()) {
        let original = Document::parse(&text, Markup::Markdown);
        let result = restructured(&original);
        prop_assert_eq!(verdict(&original, &result), Ok(()), "{}", result);
        for word in words::split(&text).filter(|word| *word != "1") {
            prop_assert!(result.to_lowercase().contains(&word.to_lowercase()), "{} is gone", word);
        }
    }
}

#[test]
fn the_proof_catches_a_lossy_rewrite() {
    let text = "# ADR-001: X\n\nStatus: Accepted\n\n## Context\n\nWe do not shard.\n\n```\na  b\n```\n\nSee [it](https://a.example).\n";
    let original = Document::parse(text, Markup::Markdown);
    let faithful = restructured(&original);
    for (kept, lossy, reason) in [
        ("do not shard", "do shard", "`We do not shard.` would be lost"),
        ("We do not", "not We do", "would be lost"),
        ("a  b", "a b", "`a b` would be lost"),
        ("a.example", "b.example", "a.example"),
        ("## Rationale", "## Reasons", "in order"),
        ("**Version:** 1.0", "Version 1.0", "header"),
    ] {
        let verdict = verdict(&original, &faithful.replace(kept, lossy));
        assert!(verdict.as_ref().is_err_and(|why| why.contains(reason)), "{lossy}: {verdict:?}");
    }
}
