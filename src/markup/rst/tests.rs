use proptest::prelude::*;

use super::RestructuredText;
use crate::markup::passage::Role;
use crate::markup::{Body, LinkKind, Links, Read, Write};

fn read(text: &str) -> Body {
    RestructuredText.parse(text, 0..text.len())
}

fn words(text: &str) -> Vec<String> {
    read(text).passages.into_iter().map(|passage| passage.text).collect()
}

#[test]
fn levels_follow_the_order_of_adornments() {
    let text = "~~~~~\n Top\n~~~~~\n\n1. Second\n~~~\n\nThird\n=====\n\nAgain\n~~~~~\n";
    let found: Vec<_> = read(text).headlines.iter().map(|it| (it.level, &text[it.span.clone()])).collect();
    assert_eq!(found, [(1, "~~~~~\n Top\n~~~~~"), (2, "1. Second\n~~~"), (3, "Third\n====="), (2, "Again\n~~~~~")]);
    assert_eq!(RestructuredText.heading(3, "Größe", text), "Größe\n=====");
    assert_eq!(RestructuredText.heading(4, "状态状态", text), "状态状态\n--------");
}

#[test]
fn links_know_where_their_destinations_are_written() {
    let text =
        "`a\nb <x.rst>`_, `A B`_, c_, d__, :doc:`e`, :ref:`f <g>`\n\n.. _c: h_\n.. _h: i.rst\n__ j.rst\n.. _k: l.rst\n";
    let links = read(text).links;
    let written: Vec<&str> = links.iter().map(|link| &text[link.destination_span.clone()]).collect();
    assert_eq!(written, ["x.rst", "x.rst", "i.rst", "j.rst", "e", "g", "l.rst"]);
    assert_eq!((links[4].kind, links[5].kind, links[6].is_shown), (LinkKind::DocumentId, LinkKind::Label, false));
}

#[test]
fn code_and_comments_hold_no_links() {
    let body = read("``a_`` and::\n\n  b_\n\n.. code:: rst\n\n   c_\n\n.. adrgate: allow\n   d_\n\n>>> e_\n");
    assert_eq!((body.links.len(), body.comments.len()), (0, 1));
}

#[test]
fn marks_count_only_at_the_edges_of_words() {
    assert_eq!(words("2*x*y, \"*\", snake_case, *a* and \\*b\\ c"), ["2*x*y, \"*\", snake_case, a and *bc"]);
}

#[test]
fn every_kind_of_table_gives_the_same_cells() {
    for table in [
        "+---+-----+\n| A | B   |\n+===+=====+\n| é | x   |\n|   | y   |\n+---+-----+\n",
        "==  ==\nA   B\n==  ==\né   x\n    y\n==  ==\n",
        ".. list-table::\n   :header-rows: 1\n\n   * - A\n     - B\n   * - é\n     - x\n       y\n",
    ] {
        assert_eq!(words(table), ["A", "B", "é", "x\ny"], "{table}");
        let is_header = |role: &Role| matches!(role, Role::Cell { is_header: true, .. });
        assert_eq!(read(table).passages.iter().filter(|cell| is_header(&cell.role)).count(), 2);
    }
}

#[test]
fn a_link_from_the_root_of_a_site_stays_one() {
    let text = ":doc:`/adr/0001-a`";
    let moved = RestructuredText.repoint(text, &read(text).links[0], "docs/adr/0002-b.rst", "docs/adr/0003-é.rst");
    assert_eq!(moved.unwrap().text, "/adr/0003-é");
}

#[test]
fn deep_nesting_loses_no_words() {
    let text = "- ".repeat(100_000) + "end";
    assert!(read(&text).literal_text(&text).ends_with("end"));
}

#[rustfmt::skip]
const PIECES: [&str; 34] = [
    "\n", "\n\n", "\r\n", " ", "   ", "\t", "é", "状", "a", "*", "**", "`", "``", "_", "__", "\\", ":", "::", ":doc:", "<", ">",
    ".. ", "- ", "1. ", "|", "+---+-+", "=== ==", "====", "[", "]", "list-table::", "toctree::", "note::", "\u{a0}",
];

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn any_text_is_read_with_spans_that_lie_in_it(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..400)) {
        let text = pieces.concat();
        let body = read(&text);
        for link in &body.links {
            prop_assert!([&link.span, &link.label_span, &link.destination_span].iter().all(|it| text.get((*it).clone()).is_some()));
        }
        for passage in &body.passages {
            prop_assert!(text.get(passage.span.clone()).is_some() && text.get(passage.whole().span()).is_some());
        }
    }

    #[test]
    fn what_is_escaped_shows_as_typed(typed in "[a*`_|\\\\:<>é][a*`_|\\\\:<>é ]{0,12}a") {
        prop_assert_eq!(words(&RestructuredText.escape(&typed)), [typed]);
    }
}
