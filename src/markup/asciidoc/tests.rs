use proptest::prelude::*;

use super::AsciiDoc;
use crate::markup::links::{Aim, Alternative};
use crate::markup::passage::Role;
use crate::markup::{Body, LinkKind, Links, Read, Write};

fn read(text: &str) -> Body {
    AsciiDoc.parse(text, 0..text.len())
}

fn passages(text: &str) -> Vec<String> {
    read(text).passages.into_iter().map(|passage| passage.text).collect()
}

fn destinations(text: &str) -> Vec<String> {
    read(text).links.into_iter().map(|link| link.destination).collect()
}

#[test]
fn the_header_gives_fields_at_their_places() {
    let text = "= Use it\nAna Lee <ana@example.com>\nv1.0, 2024-05-01\n:page-status: *accepted*\n:toc:\n\nText.\n";
    let body = read(text);
    let fields: Vec<(&str, &str)> =
        body.fields.iter().map(|field| (field.label.as_str(), &text[field.value.whole().span()])).collect();
    assert_eq!(
        fields,
        [("author", "Ana Lee <ana@example.com>"), ("updated", "2024-05-01"), ("status", "accepted"), ("toc", "")]
    );
    assert_eq!(passages("= Use it\nStatus: Accepted\n"), ["Use it", "Status: Accepted"]);
}

#[test]
fn styles_need_a_partner_and_the_edge_of_a_word() {
    assert_eq!(passages("*a* __b__c `+*d*+` snake_case_name 2 * 3 \\*e*"), ["a bc *d* snake_case_name 2 * 3 *e*"]);
    assert_eq!(passages("one +\n// note\ntwo [.line-through]#three#"), ["one\ntwo "]);
}

#[test]
fn a_reference_shows_its_value_unless_it_only_repeats_a_field() {
    assert_eq!(
        passages(":status: accepted\n\n* Status: {status}\n* It is {status}, {x}"),
        ["Status: ", "It is accepted, {x}"]
    );
}

#[test]
fn references_cannot_multiply_a_document() {
    let text = format!(":a: 0123456789\n{}\n{}", ":a: {a}{a}{a}{a}\n".repeat(100), "{a} ".repeat(1000));
    assert!(passages(&text)[0].len() < 100_000);
}

#[test]
fn an_item_spans_all_that_is_nested_in_it() {
    let text = "* one\n** two\n+\n----\ncode\n----\n* three\n\nText.\n";
    let Role::Item { whole, .. } = read(text).passages.remove(0).role else { panic!() };
    assert_eq!(&text[whole], "* one\n** two\n+\n----\ncode\n----");
}

#[test]
fn code_and_comments_hold_no_links_but_includes() {
    let text = "----\nxref:a.adoc[]\ninclude::b.rs[]\n----\n\n////\ninclude::c.adoc[]\n////\n\n link:d[]\n\n+link:e[]+ \\link:f[]\n";
    assert_eq!(destinations(text), ["b.rs"]);
}

#[test]
fn a_folder_of_images_that_depends_on_the_build_is_unknown() {
    assert_eq!(destinations(":imagesdir: img\n\nimage::a.png[]"), ["img/a.png"]);
    assert_eq!(destinations("ifdef::env-github[:imagesdir: img]\n\nimage::a.png[]"), ["{imagesdir}/a.png"]);
}

#[test]
fn antora_ids_start_at_the_module() {
    let aim = |id| AsciiDoc.aim("modules/m/pages/adr/a.adoc", id, LinkKind::DocumentId);
    for (id, path) in [
        ("b.adoc#why", "modules/m/pages/b.adoc"),
        ("./b.adoc", "modules/m/pages/adr/b.adoc"),
        ("ROOT:b#", "modules/ROOT/pages/b.adoc"),
        ("partial$b.adoc", "modules/m/partials/b.adoc"),
    ] {
        assert_eq!(aim(id), Aim::Path(path.to_owned()));
    }
    assert!(
        matches!(aim("shop::b.adoc"), Aim::InSite { name, path, .. } if name == "shop" && path == "modules/ROOT/pages/b.adoc")
    );
    for id in ["1.0@b.adoc", "{page}.adoc"] {
        assert_eq!(aim(id), Aim::Outside);
    }
}

#[test]
fn a_cross_reference_finds_a_source_with_either_extension() {
    let found = AsciiDoc.alternatives("a.adoc", "b.adoc", LinkKind::DocumentId, "b.adoc");
    assert!(found.contains(&Alternative::Path("b.asciidoc".to_owned())));
    assert_eq!(AsciiDoc.alternatives("a.adoc", "b.adoc", LinkKind::Path, "b.adoc"), []);
}

#[test]
fn typed_code_may_touch_a_word() {
    assert_eq!(AsciiDoc.typed("Use `Vec`s and `a->b`: all"), "Use ``Vec``s and `+a->b+`: all");
}

#[test]
fn sections_have_automatic_and_chosen_ids() {
    let body = read(":idprefix: s-\n:idseparator: -\n\n== Why not?\n\n[#mine]\n== Why not?\n");
    let anchors = AsciiDoc.anchors(&body, &["Why not?", "Why not?"]);
    assert!(["_why_not", "_why_not_2", "s-why-not", "mine"].iter().all(|id| anchors.contains(*id)));
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n\n", "\r\n", " ", " ", "a", "é", "*", "_", "`", "+", "#", "[", "]", "{a}", ":a: ", "::", "|", "|===", "----", "====",
    "= ", "* ", "//", "<<", ">>", "xref:", "link:", "image:", "include::", "https://", "\\", "&#42;", ",", "=", "\"", "2+", ".", ";",
];

fn source() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_span_lies_in_the_source(text in source()) {
        let body = read(&text);
        let passages = body.passages.iter().chain(body.fields.iter().map(|field| &field.value));
        let mut spans: Vec<_> = passages.flat_map(|passage| [passage.span.clone(), passage.whole().span()]).collect();
        spans.extend(body.links.iter().flat_map(|link| [&link.span, &link.label_span, &link.destination_span]).cloned());
        spans.extend(body.literals.iter().chain(&body.comments).cloned());
        prop_assert!(spans.into_iter().all(|span| text.get(span).is_some()));
    }

    #[test]
    fn escaped_text_reads_back(text in source()) {
        let text = crate::base::phrasing::one_line(&format!("a{}", text.replace("https://", "")));
        prop_assert_eq!(AsciiDoc.plain(&format!("== {}", AsciiDoc.escape(&text).replace('=', "&#61;"))), text);
    }
}
