use super::date::DateKind;
use super::name::{Name, Scheme};
use super::*;

const BODY: &str = "\n\n## Context\n\nWhy.\n\n## Decision\n\nWhat.\n";

fn markdown(text: &str) -> Document {
    Document::parse(text, Markup::Markdown)
}

fn with_header(header: &str) -> Document {
    markdown(&format!("# Title\n\n{header}{BODY}"))
}

fn reading(document: &Document) -> &'static str {
    match document.status().map(|status| status.kind) {
        Some(StatusKind::State(state)) => state.name(),
        Some(StatusKind::Template) => "template",
        Some(StatusKind::Unknown) => "unknown",
        None => "none",
    }
}

#[test]
fn every_carrier_gives_the_status() {
    for header in [
        "**Status:** Accepted",
        "**Status**: Accepted",
        "**Status** Accepted",
        "**Status: Accepted**",
        "**Date:** 2024-05-01 **Status:** Accepted **Owner:** platform",
        "Date: 2024-05-01 | Status: Accepted",
        "- Status: accepted",
        "* **Status:** Accepted",
        "> Status: Accepted",
        "Status: Accepted<!-- |Rejected -->",
        "Status: ~~Proposed~~ Accepted",
        "**Status**\n\nAccepted",
        "| | |\n|---|---|\n| **Status** | Approved |",
        "| Status | Accepted |\n|---|---|\n| Date | 2024-05-01 |",
        "| Date | Status | Author |\n|---|---|---|\n| 2024-05-01 | Accepted | me |",
        "## Status\n\nAccepted",
        "## 1. Status\n\n- Accepted",
        "## Status: Accepted",
        "## Metadata\n\n- Status: accepted",
        "## Status\n\n- [ ] Proposed\n- [x] Accepted",
        "## Status\n\n- Proposed 2024-01-01\n- Accepted 2024-02-01",
        "## Status\n\nSupersedes ADR-0001\n\nAccepted",
        "## Estado\n\nAceptada",
        "ステータス: 承認済み",
    ] {
        assert_eq!(reading(&with_header(header)), "accepted", "{header}");
    }
}

#[test]
fn a_bold_state_that_wraps_is_no_field_of_its_own() {
    assert_eq!(reading(&with_header("**Status:** ~~accepted~~ — **superseded by\nADR-5**")), "superseded");
}

#[test]
fn code_comments_and_later_prose_give_no_status() {
    for header in
        ["```\nStatus: Accepted\n```", "<!-- Status: Accepted -->", "`Status: Accepted`", "## Why\n\nStatus: Accepted"]
    {
        assert_eq!(reading(&with_header(header)), "none", "{header}");
    }
}

#[test]
fn status_wordings() {
    for (status, expected) in [
        ("✅ Accepted.", "accepted"),
        (":white_check_mark: Accepted", "accepted"),
        ("Accepted | 2024-05-01", "accepted"),
        ("Proposed | **Accepted** | Rejected", "accepted"),
        ("Proposed → Accepted", "accepted"),
        ("accepted; supersedes ADR-0045", "accepted"),
        ("Partly superseded", "accepted"),
        ("superseded in part by ADR-2", "accepted"),
        ("§3 superseded by ADR-2", "accepted"),
        ("amended-in-part by ADR-2", "accepted"),
        ("Accepted. The old way was\nsuperseded by ADR-2 long ago.", "accepted"),
        ("Accepted\n\nSuperseded by ADR-2 for storage only", "accepted"),
        ("Accepted\n\nSuperceded by [2. Two](0002-two.md)", "superseded"),
        ("In review", "proposed"),
        ("Accepted (v1 -> deprecated)", "accepted"),
        ("Superseded by ADR-2 (in part)", "accepted"),
        ("Superseded by ADR-2 in part", "accepted"),
        ("Superseded by ADR-2 (§3 only)", "accepted"),
        ("Superseded by ADR-2 (kept for history only)", "superseded"),
        ("Teilweise ersetzt durch ADR-2", "accepted"),
        ("Accepted\n\n2024-05-01: Superseded by ADR-2", "superseded"),
        ("Accepted\n\nSuperseded on 2024-05-01 by ADR-2", "superseded"),
        ("☐ Proposed ☑ Accepted", "accepted"),
        ("* Proposed\n* **Accepted**\n* Rejected", "accepted"),
        ("Proposed | Accepted | Rejected", "template"),
        ("{status}", "template"),
        ("> Say \"proposed\", then \"accepted\" or \"rejected\".", "template"),
        ("On hold", "unknown"),
        ("Accepted 2024-01-10\nAnn 2024-03-01", "accepted"),
        ("Implemented. Superseded by ADR-2.", "superseded"),
        ("Implemented. Superseded by ADR-2 for storage only.", "accepted"),
        ("Accepted\n\nSuperseded by [two](0002-two.md#retries)", "accepted"),
        ("已被 ADR-2 部分取代", "accepted"),
        ("Supersedes:\n\n- ADR-1\n\nAccepted", "accepted"),
        ("2024-01-10 proposed\n\n2024-03-01 on hold", "unknown"),
        ("2024-01-10 sketched\n\n2024-03-01 accepted", "accepted"),
        ("2024-01-10 accepted\n\n2024-03-01 updated", "accepted"),
        ("2024-01-10 accepted\n\n2024-03-01 redrew the diagram", "accepted"),
        ("<record-state value='rejected'></record-state>", "rejected"),
        ("<Badge type=\"tip\" text=\"Accepted\" />", "accepted"),
        ("<Badge status=\"parked\" />", "unknown"),
        ("<Badge text=\"Open questions\" />", "none"),
        ("<img alt=\"draft\" />", "none"),
    ] {
        assert_eq!(reading(&with_header(&format!("## Status\n\n{status}"))), expected, "{status}");
    }
}

#[test]
fn frontmatter_status_survives_braces_bad_yaml_and_toml() {
    for frontmatter in
        ["---\nstatus: { accepted }\n---", "---\ntitle: a: b\nstatus: accepted\n---", "+++\nstatus = \"accepted\"\n+++"]
    {
        assert_eq!(reading(&markdown(&format!("{frontmatter}\n# T{BODY}"))), "accepted", "{frontmatter}");
    }
}

#[test]
fn relations() {
    for (header, expected) in [
        ("Supersedes: ADR-0001, ADR 2 and 3", "supersedes ADR-0001, supersedes ADR 2, supersedes 3"),
        ("**Depends on:** ADR-1 (the store, 2 nodes), [two](0002-x.md)", "depends-on ADR-1, depends-on two"),
        ("Supersedes:\n\n- ADR-1\n- 0002-use-x.md", "supersedes ADR-1, supersedes 0002-use-x.md"),
        ("Status: Accepted. Supersedes the transport part of ADR-0024", "amends ADR-0024"),
        ("Status: Accepted (supersedes ADR-3, section 2 only)", "amends ADR-3"),
        ("Status: Superseded, see ADR-9", "superseded-by ADR-9"),
        ("Status: Superseded\n\nThis was replaced by [nine](0009-x.md).", "superseded-by nine"),
        ("Supersedes: ADR-1 Decisions 2–4", "amends ADR-1"),
        ("Supersedes: ADR-1 and ADR-2, both in part", "amends ADR-1, amends ADR-2"),
        ("Supersedes: ADR-1 once the migration is done", "amends ADR-1"),
        ("Supersedes: ADR-1 \"Migration\" section", "amends ADR-1"),
        ("Supersedes: [ADR-1 decision 4](0001-x.md)", "amends ADR-1 decision 4"),
        ("Status: Superseded\n\n## Why\n\nAge.\n\n## Superseded By\n\nADR-9", "superseded-by ADR-9"),
        ("Supersedes: ADR-1 (Read-only replicas)", "supersedes ADR-1"),
        ("Supersedes: ADR-1#3, ADR-2", "amends ADR-1, supersedes ADR-2"),
        ("Supersedes: ADR-1, ADR-2#3", "supersedes ADR-1, amends ADR-2"),
        ("Supersedes: 0001-use-x.md#retries", "amends 0001-use-x.md"),
        ("Supersedes: [one](0001-x.md#retries)", "amends one"),
        (
            "## Status\n\nSuperseded\n\nSupersedes:\n\n- ADR-1\n\nSuperseded by:\n\n- ADR-3",
            "supersedes ADR-1, superseded-by ADR-3",
        ),
        ("## Status\n\nSuperseded\n\nReviewed with:\n\n- ADR-1", ""),
        ("## Status\n\nSuperseded\n\nSee:\n\n- ADR-3", "superseded-by ADR-3"),
        ("## Status\n\nSuperseded\n\nIt was replaced by these:\n\n- ADR-3", "superseded-by ADR-3"),
        ("Supersedes: N/A\n\nSuperseded by: —", ""),
        ("Supersedes ADR-0001 in spirit.", ""),
    ] {
        let document = with_header(header);
        let found: Vec<_> =
            document.relations.iter().map(|relation| format!("{} {}", relation.verb.name(), relation.text)).collect();
        assert_eq!(found.join(", "), expected, "{header}");
    }
    for free_text in
        ["3 earlier drafts", "the wiki page", "https://example.com/ADR-1", "2024-05-01", "ADR-4 in the platform repo"]
    {
        assert_eq!(with_header(&format!("Supersedes: {free_text}")).relations[0].target, Target::Other, "{free_text}");
    }
}

#[test]
fn a_superseded_status_names_its_successor_in_any_order() {
    for status in [
        "Superseded-by-0005",
        "superseded_by_ADR-0005",
        "已被ADR-0005取代",
        "已被 [ADR-0005](0005-x.md) 覆盖（2024-05-01）",
        "ADR-0005 により置換",
        "ADR-0005로 대체됨",
        "ADR-0005 tarafından değiştirildi",
        "Durch ADR-0005 ersetzt",
    ] {
        let document = with_header(&format!("Status: {status}"));
        assert_eq!(reading(&document), "superseded", "{status}");
        let successors: Vec<_> = document.relations.iter().filter(|it| it.verb == Verb::SupersededBy).collect();
        assert!(matches!(successors[..], [only] if only.text.ends_with("0005")), "{status}: {successors:?}");
    }
    // Here the other record is the one that is replaced.
    assert_ne!(reading(&with_header("Status: ADR-0005 を置き換え")), "superseded");
}

#[test]
fn titles_and_the_numbers_they_claim() {
    for (heading, number, text) in [
        ("# ADR-7: Title", Some(7), "Title"),
        ("# 7. Title", Some(7), "Title"),
        ("# 0007 — Title", Some(7), "Title"),
        ("# [ADR 7] Title", Some(7), "Title"),
        ("## Words", None, "Words"),
        ("## Title\n\nADR-7: Words", Some(7), "Words"),
        ("Title\n=====", None, "Title"),
        ("---\n# a comment\ntitle: ADR-7 Title\n---\n## Context", Some(7), "Title"),
        ("# 12-factor config", None, "12-factor config"),
        ("# 2024 roadmap", None, "2024 roadmap"),
        ("# 2024-05-01: Freeze", None, "2024-05-01: Freeze"),
        ("# ADR-2 revisited", None, "ADR-2 revisited"),
        ("# 📝 ADR-7: Title", Some(7), "Title"),
        ("# 3 tiers", None, "3 tiers"),
        ("# Java 11: why", None, "Java 11: why"),
    ] {
        let title = markdown(heading).title.unwrap();
        assert_eq!((title.claim.map(|claim| claim.0.number), title.text.as_str()), (number, text), "{heading}");
    }
}

#[test]
fn names() {
    for (stem, expected) in [
        ("0007-slug", " 7  slug"),
        ("adr-007", "ADR 7  "),
        ("0007a-slug", " 7 a slug"),
        ("0007-B-slug", " 7 b slug"),
        ("0007-a-slug", " 7  a-slug"),
        ("0007.1-slug", " 7 .1 slug"),
        ("ODH-ADR-Operator-0007-slug", "ODH-ADR-OPERATOR 7  slug"),
        ("ADR-2024-007-slug", "ADR-2024 7  slug"),
        ("2024-05-01-slug", "2024-05-01 slug"),
        ("20240501-slug", "2024-05-01 slug"),
        ("use-java-11-runtime", "plain"),
    ] {
        let name = Name::read(stem);
        let read = match &name.scheme {
            Scheme::Numbered(id) => format!("{} {} {} {}", id.prefix, id.number, id.suffix, name.slug()),
            Scheme::Dated(_) => format!("{} {}", name.date().unwrap(), name.slug()),
            Scheme::Plain => "plain".to_owned(),
        };
        assert_eq!(read, expected, "{stem}");
    }
    assert!(
        ["template", "_TEMPLATE-ADR", "0000-template", "NNNN-title"]
            .iter()
            .all(|stem| Name::read(stem).suggests_template())
    );
    assert!(!Name::read("0000-use-a-template-engine").suggests_template());
}

#[test]
fn dates() {
    for (value, kind, iso) in [
        ("2024-05-01 (revised)", DateKind::Iso, Some("2024-05-01")),
        ("2024-05-01T09:00:00Z", DateKind::Iso, Some("2024-05-01")),
        ("{ 2024-05-01 }", DateKind::Iso, Some("2024-05-01")),
        ("2024-5-1", DateKind::Spelled, Some("2024-05-01")),
        ("2024/05/01", DateKind::Spelled, Some("2024-05-01")),
        ("May 1, 2024", DateKind::Spelled, Some("2024-05-01")),
        ("1st May 2024", DateKind::Spelled, Some("2024-05-01")),
        ("2020-Nov-09", DateKind::Spelled, Some("2020-11-09")),
        ("2024년 5월 1일", DateKind::Spelled, Some("2024-05-01")),
        ("2024 年 5 月 1 日", DateKind::Spelled, Some("2024-05-01")),
        ("2024. 5. 1.", DateKind::Spelled, Some("2024-05-01")),
        ("1 мая 2024 г.", DateKind::Spelled, Some("2024-05-01")),
        ("1. června 2024", DateKind::Spelled, Some("2024-06-01")),
        ("1. července 2024", DateKind::Spelled, Some("2024-07-01")),
        ("1 jui 2024", DateKind::Unreadable, None),
        ("01.05.2024 г.", DateKind::Spelled, None),
        ("2020-Nov-31", DateKind::Impossible, None),
        ("May 2024", DateKind::Spelled, None),
        ("05/01/2024", DateKind::Spelled, None),
        ("2024-02-30", DateKind::Impossible, None),
        ("2024-05-1O", DateKind::Impossible, None),
        ("2024-023-2706", DateKind::Impossible, None),
        ("{YYYY-MM-DD}", DateKind::Placeholder, None),
        ("2024-05-XX", DateKind::Placeholder, None),
        ("soon", DateKind::Unreadable, None),
    ] {
        let date = date::read(value);
        assert_eq!((date.kind, date.iso.as_deref()), (kind, iso), "{value}");
    }
}

#[test]
fn link_destinations_have_exact_spans() {
    let text = "[a `b`](<x y.md> \"t\") [![i](i.png)](z.md) [r] <img src=\"h.png\"> `[no](no.md)`\n\n[r]: r.md\n[unused]: u.md\n";
    let document = markdown(text);
    let spans: Vec<_> = document.body.links.iter().map(|link| &text[link.destination_span.clone()]).collect();
    assert_eq!(spans, ["x y.md", "z.md", "i.png", "r.md", "h.png", "u.md"]);
}

#[test]
fn toml_keys_have_exact_spans() {
    let text = "+++\n'id' = 7 # seven\ntags = [\n  \"a\",\n  'b',\n]\nnote = \"x\\ty\"\n[extra]\nid = 8\nstatus = \"\"\"done\"\"\"\n+++\n";
    let document = markdown(text);
    let keys: Vec<_> =
        document.valid_keys().iter().map(|key| (&text[key.span.clone()], &text[key.value_span.clone()])).collect();
    assert_eq!(keys, [("id", "7"), ("tags", "[\n  \"a\",\n  'b',\n]"), ("note", "x\\ty"), ("status", "done")]);
    assert_eq!(document.tags(), ["a", "b"]);
    assert_eq!(document.field("note").unwrap().text, "x\ty");

    let broken = markdown("+++\nstatus = \"accepted\"\nowner = \"é\n+++\n");
    assert!(broken.has_invalid_frontmatter());
    assert_eq!(reading(&broken), "accepted");
}

#[test]
fn titles_in_each_markup() {
    for (markup, text, written) in [
        (Markup::Markdown, "<h1 align=\"center\">7. Use it</h1>\n", "7. Use it"),
        (Markup::RestructuredText, "7. Use it\n#########\n", "7. Use it\n#########"),
        (Markup::AsciiDoc, ":toc:\n= 7. Use it\n", "= 7. Use it"),
        (Markup::AsciiDoc, "7. Use it\n=========\n", "7. Use it\n========="),
    ] {
        let title = Document::parse(text, markup).title.unwrap();
        assert_eq!((title.text.as_str(), &text[title.span]), ("Use it", written), "{text}");
    }
}

#[test]
fn a_title_is_written_with_only_its_code_spans() {
    let document = markdown("# 7. Use `a_b` **for** \\[c\\]\n");
    assert_eq!(document.title.as_ref().unwrap().inline(document.syntax()), "Use `a_b` for \\[c\\]");
}

#[test]
fn a_run_knows_the_marks_around_it() {
    let text = "a **b *c*** `d` [e](f.md)";
    let document = markdown(text);
    let outer: Vec<_> = document.body.passages[0].runs.iter().map(|run| &text[run.outer.clone()]).collect();
    assert_eq!(outer, ["a ", "**b *c***", "**b *c***", " ", "`d`", " ", "[e](f.md)"]);
}

#[test]
fn nothing_of_one_document_shows_in_the_next() {
    let text = "# Short\n\n- one\n";
    let fresh = format!("{:?}", markdown(text).body);
    let long = crate::base::decode(format!("# Long{BODY}> **Quoted** [a](b)\n").into_bytes());
    Document::read(long, Markup::Markdown, Keep::Metadata, &Default::default());
    assert_eq!(format!("{:?}", markdown(text).body), fresh);
}

#[test]
fn wording_is_all_that_a_reader_sees() {
    let text =
        "un**believ**able<br>List<T> ~~old~~ <!-- no -->\n\n```sh\nrun it\n```\n\n> <p id=\"x\">in\n> html</p>\n";
    let words: Vec<_> = wording::words(&markdown(text), false).into_iter().map(|word| word.text).collect();
    assert_eq!(words.join(" "), "unbelievable List < T > ~ old run it in html");
}

#[test]
fn only_an_emphasised_last_word_marks_a_bullet_as_inferred() {
    let text =
        "- a *(inferred)*\n- b _(inferred)_\n- c (inferred)\n- d `(inferred)`\n- *(inferred)* e\n\nf *(inferred)*\n";
    let document = markdown(text);
    let marked: Vec<_> = document.inferred_bullets().map(|span| &text[span]).collect();
    assert_eq!(marked, ["a *(inferred)*", "b _(inferred)_"]);
}

#[rustfmt::skip]
const BLOCKS: [&str; 24] = [
    "# 7. Title", "# Context", "## Status", "## Status: Accepted", "## Date", "### Status", "## Superseded by", "## Context",
    "## Decision", "## A longer second heading", "Setext\n---", "Accepted", "*Superseded* by ADR-9", "Status: **Proposed**",
    "2024-05-01", "- Supersedes: [ADR-2][two]", "[two]: 0002-b.md", "This was `replaced` by ADR-3.", "Title: Other",
    "```\n## Fenced\n```", "<!-- A note. -->", "| Status | Date |\n|-|-|\n| Rejected | 2024-05-01 |", "=======", "**Accepted.** So",
];

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 10_000, ..crate::testing::seeded() })]

    #[test]
    fn a_skimmed_record_reads_as_a_whole_one(
        frontmatter in "(---\ntitle: Other\n---\n)?",
        blocks in proptest::collection::vec(proptest::sample::select(&BLOCKS[..]), 0..12),
    ) {
        let text = format!("{frontmatter}{}\n", blocks.join("\n\n"));
        let (file, dialect) = (markdown(&text), Default::default());
        let record = Document::read(crate::base::decode(text.clone().into()), Markup::Markdown, Keep::Metadata, &dialect);
        let entry = file.entry(0..text.len(), &dialect);
        let kept = |it: &Document| {
            let Document { title, fields, statuses, relations, headings, body, .. } = it;
            format!("{:?}", (title, fields, statuses, relations, headings, &body.blocks, &body.links))
        };
        proptest::prop_assert_eq!((kept(&record), &record.unreadable), (kept(&file), &file.unreadable));
        proptest::prop_assert_eq!(kept(&entry), kept(&entry.with_text(&text, &dialect)));
    }
}
