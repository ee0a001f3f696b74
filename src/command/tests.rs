use proptest::prelude::*;

use super::extract::Extract;
use super::new::{GivenText, Proposal, Request};
use super::renumber::Renumber;
use super::*;
use crate::check::{Comparison, Filter, Gate, Options};
use crate::document::State;
use crate::numbering::NO_OUTSIDE_NUMBERS;
use crate::snapshot::Snapshot;
use crate::testing::{Tree, seeded, text_of, tree};

fn edited(tree: &Tree, edit: impl FnOnce(&mut Draft) -> Outcome<()>) -> Snapshot {
    let gate = Gate::default();
    let mut draft = gate.draft(gate.loader.side(tree.snapshot.clone()).unwrap());
    edit(&mut draft).unwrap();
    let snapshot = draft.snapshot.clone();
    draft.finish(&[]).unwrap();
    snapshot
}

fn fixed(tree: &Tree) -> Snapshot {
    let comparison = Comparison { after: tree.snapshot.clone(), ..Comparison::default() };
    let mut fixed = tree.snapshot.clone();
    for change in Gate::default().fix(comparison, None, &Filter::default()).unwrap().patch.changes {
        change.from.iter().for_each(|from| fixed.rename(from, &change.to).unwrap());
        change.new.iter().for_each(|text| fixed.put(&change.to, text.as_bytes()));
    }
    fixed
}

fn signature() -> Signature {
    Signature { date: "2024-06-01".to_owned(), time: "120000".to_owned(), author: None }
}

fn records(count: usize) -> String {
    (1..=count)
        .map(|n| format!("==> adr/000{n}-use-t{n}.md <==\n# {n}. Use t{n}\n\nDate: 2024-05-0{n}\n\nStatus: Accepted\n"))
        .collect()
}

#[test]
fn a_new_row_takes_the_shape_of_its_neighbours() {
    for (header, row) in [
        ("| ADR | Title | Status |\n|---|---|---|\n", "| [000N](000N-use-tN.md) | Use tN | ✅ Accepted |\n"),
        ("| ID | Title | Date |\n|---|---|---|\n", "| ADR-000N | [Use tN](./000N-use-tN.md) | 2024-05-0N |\n"),
        (
            "| #   | Title        | Status     |\n|-----|--------------|------------|\n",
            "| N   | Use tN       | accepted   |\n",
        ),
        ("", "* [ADR-000N](000N-use-tN.md) - Use tN\n"),
        ("", "- [N. Use tN](000N-use-tN)\n"),
        ("", "N. [000N-use-tN.md](000N-use-tN.md)\n"),
        ("", "- **ADR-000N**: [Use tN](000N-use-tN.md) (Accepted)\n"),
        ("## Accepted\n\n", "- [ADR-000N: Use tN](000N-use-tN.md)\n"),
    ] {
        let index = |numbers: &[u8]| {
            format!(
                "{header}{}\nFooter.\n",
                numbers.iter().map(|n| row.replace('N', &n.to_string())).collect::<String>()
            )
        };
        let log = tree(&records(5)).with(&format!("==> adr/README.md <==\n{}", index(&[1, 2, 3])));
        assert_eq!(text_of(&fixed(&log), "adr/README.md"), index(&[1, 2, 3, 4, 5]));
    }
}

#[test]
fn a_supersession_is_written_in_the_record_s_own_manner() {
    for (before, after) in [
        ("Status: Accepted", "Status: Superseded by [ADR-0001](0001-use-t1.md)"),
        ("- **Status:** accepted", "- **Status:** superseded by [ADR-0001](0001-use-t1.md)"),
        (
            "## Status\n\nAccepted (by vote)",
            "## Status\n\nSuperseded by [1. Use t1](0001-use-t1.md); was Accepted (by vote)",
        ),
        (
            "Status: Accepted | vote 4 | 2024-03-01",
            "Status: Superseded by [ADR-0001](0001-use-t1.md); was Accepted | vote 4 | 2024-03-01",
        ),
        (
            "Status: [Accepted](https://example.com)",
            "Status: Superseded by [ADR-0001](0001-use-t1.md); was [Accepted](https://example.com)",
        ),
        ("## Status\n\n✅ Accepted", "## Status\n\nSuperseded by [1. Use t1](0001-use-t1.md)"),
        (
            "| | |\n|---|---|\n| Status | Approved |\n| Superseded by | N/A |",
            "| | |\n|---|---|\n| Status | Superseded |\n| Superseded by | [ADR-0001](0001-use-t1.md) |",
        ),
    ] {
        let log = tree(&records(1)).with(&format!("==> adr/0002-old.md <==\n# Old\n\n{before}\n"));
        let result =
            edited(&log, |draft| lifecycle::supersede(draft, "adr/0002-old.md", "adr/0001-use-t1.md", &signature()));
        assert_eq!(text_of(&result, "adr/0002-old.md"), format!("# Old\n\n{after}\n"));
    }
}

/// A record whose number, date and state are filled in, amid bytes that no edit may touch.
fn surroundings() -> impl Strategy<Value = String> {
    let keys = prop::sample::subsequence(
        vec!["# why\n", "note: >\n  folded\n  text\n", "owner:   'Zoë'  # lead\n", "tags: [é, 注文]\n"],
        0..=4,
    );
    let prose = prop::collection::vec(
        prop::sample::select(vec![
            "naïve  ",
            "<!-- ✅ -->",
            "\n\n```\nstatus: x\n```\n\n",
            "\t",
            "&amp;",
            "\n\n* 注文\n\n",
            "\\*",
        ]),
        0..10,
    );
    (keys, prose, any::<(bool, bool, bool)>()).prop_map(|(keys, prose, (bom, crlf, final_newline))| {
        let text = format!(
            "---\n{}status: STATE # now\ndate: DATE\n---\n\n# NUMBER. Café\n\n## Context\n\nx{}y",
            keys.concat(),
            prose.concat()
        );
        let text = format!("{}{text}{}", if bom { "\u{feff}" } else { "" }, if final_newline { "\n" } else { "" });
        if crlf { text.replace('\n', "\r\n") } else { text }
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_byte_outside_an_edit_survives(text in surroundings()) {
        let record = |number: &str, date: &str, state: &str| text.replace("NUMBER", number).replace("DATE", date).replace("STATE", state);
        let log = |text: String| tree(&records(4)).with(&format!("==> adr/0005-cafe.md <==\n{text}"));
        let (path, sound) = ("adr/0005-cafe.md", log(record("5", "2024-05-01", "proposed")));

        prop_assert_eq!(text_of(&fixed(&log(record("9", "2024-5-1", "proposed"))), path), record("5", "2024-05-01", "proposed"));
        let accepted = edited(&sound, |draft| lifecycle::settle(draft, path, State::Accepted, None, &signature()));
        prop_assert_eq!(text_of(&accepted, path), record("5", "2024-05-01", "accepted"));
        let renumbered = edited(&sound, |draft| Renumber { path, to: Some(12), tips: &[], outside: &NO_OUTSIDE_NUMBERS, fork: None }.run(draft));
        prop_assert_eq!(text_of(&renumbered, "adr/0012-cafe.md"), record("12", "2024-05-01", "proposed"));
    }
}

#[test]
fn a_command_parses_each_version_of_a_file_once_and_compares_the_sides_once_for_each_step() {
    let index = "- [Use t1](0001-use-t1.md) (Accepted)\n- [Use t2](0002-use-t2.md) (Proposed)\n";
    let proposal = "# 2. Use t2\n\nDate: 2024-05-02\n\nStatus: Proposed\n";
    let log = tree(&format!("{}==> adr/0002-use-t2.md <==\n{proposal}==> adr/README.md <==\n{index}", records(1)));
    let gate = Gate::default();
    let mut draft = gate.draft(gate.loader.side(log.snapshot).unwrap());
    lifecycle::settle(&mut draft, "adr/0002-use-t2.md", State::Accepted, None, &signature()).unwrap();
    assert_eq!(draft.finish(&[]).unwrap().0.changes.len(), 2);

    // Three files, and a second version of the record and of the index.
    assert_eq!(gate.loader.cache.log.lock().unwrap().len(), 5);
    // Once to see which rows must follow, and once to check the result.
    assert_eq!(gate.loader.comparisons.load(std::sync::atomic::Ordering::Relaxed), 2);
}

/// Ways that records give their header, with `@S` for the state, in each markup.
const HEADERS: [(&str, &[&str]); 3] = [
    (
        "md",
        &[
            "---\nstatus: @S\ndate: 2024-05-01\n---\n\n# @T\n",
            "# @T\n\n**Status:** @S  \n**Date:** 2024-05-01\n",
            "# @T\n\n**Status:**\n@S\n",
            "# @T\n\n- Status:\n  - @S\n- Date: 2024-05-01\n",
            "# @T\n\n| | |\n|---|---|\n| Status | @S |\n",
            "# @T\n\nStatus: @S\n---\n",
            "# @T\n\nDate: 2024-05-01\n\n## Status\n\n@S, after a long talk that went\non for days.\n\n<!-- a note -->\n",
            "(label)=\n# @T\n\n## Status: @S\n",
        ],
    ),
    (
        "rst",
        &[
            "@T\n====================\n\n:Status: @S\n:Date: 2024-05-01\n",
            "====================\n@T\n====================\n\n:Status:\n   @S\n:Date: 2024-05-01\n",
            "@T\n====================\n\nStatus\n   @S\n\nDate\n   2024-05-01\n",
            "@T\n====================\n\nStatus: @S\n----------------\n",
            ".. _label-@N:\n\n@T\n====================\n\nStatus\n------\n\n**@S** after a long talk that went\non for days.\n",
            "@T\n====================\n\n* Status: @S\n* Date: 2024-05-01\n",
        ],
    ),
    (
        "adoc",
        &[
            "= @T\nA Writer <writer@example.com>\n:status: @S\n:date: 2024-05-01\n\n* Status: {status}\n",
            "= @T\n\nStatus::\n  @S\nDate:: 2024-05-01\n",
            "= @T\n\n*Status:* @S +\n*Date:* 2024-05-01\n",
            "= @T\n\n[#status]\n== Status\n\n@S\n\nifdef::internal[]\nAsk us.\nendif::[]\n",
            "= @T\n\n== Status: @S\n",
            "= @T\n\n|===\n|Status |@S\n|Date |2024-05-01\n|===\n",
        ],
    ),
];

/// What may stand in a section, in the same markups. `@H` opens a section with an anchor.
const BLOCKS: [(&str, &[&str]); 3] = [
    (
        "<a id=\"@K\"></a>\n## @H\n",
        &["Plain words.\n", "* one\n  * nested\n", "```\n# code\n```\n", "> A [quote](0001-t1.md).\n"],
    ),
    (
        ".. _@K-@N:\n\n@H\n------------\n",
        &["Plain words.\n", "* one\n\n  * nested\n", "Code::\n\n   # code\n", "See :doc:`0001-t1`.\n"],
    ),
    (
        "[#@K]\n== @H\n",
        &["Plain words.\n", "* one\n** nested\n", "----\n== code\n----\n", "See xref:0001-t1.adoc[it].\n"],
    ),
];

fn generated_log(markup: usize, header: usize, blocks: &[usize]) -> Tree {
    let ((extension, headers), (heading, kinds)) = (HEADERS[markup], BLOCKS[markup]);
    let mut text = headers[header % headers.len()].to_owned();
    for (name, kind) in ["Context", "Options", "Decision"].into_iter().zip(blocks) {
        text += &format!(
            "\n{}\n{}",
            heading.replace("@H", name).replace("@K", &format!("on-{}", name.to_lowercase())),
            kinds[*kind]
        );
    }
    let record = |(n, state): (usize, &str)| {
        let text = text.replace("@T", &format!("{n}. T{n}")).replace("@N", &n.to_string()).replace("@S", state);
        format!("==> adr/000{n}-t{n}.{extension} <==\n{text}")
    };
    let plan =
        "==> plan.md <==\n### ADR: Pool\n- **Context:** a\n- **Decision:** b\n- **Rationale:** Quick. However, dear.\n";
    tree(&([(1, "Accepted"), (2, "Accepted"), (3, "Proposed")].map(record).concat() + plan))
}

/// The log after each writing command in turn. A refusal panics.
fn after_each_command(log: &Tree, extension: &str) -> Vec<Snapshot> {
    let (signature, path) = (signature(), |n: usize| format!("adr/000{n}-t{n}.{extension}"));
    let caller = Caller { cwd: "", signature: &signature, numbers: &super::NoRepository };
    let named = |n: usize| vec![select::RecordQuery { typed: path(n), path: None, cwd: String::new() }];
    let content = GivenText {
        context: vec!["See *.rs and `x`.".to_owned()],
        decision: vec!["Go.".to_owned()],
        is_typed: true,
        ..GivenText::default()
    };
    let proposal = Proposal {
        request: Request::new("Go".to_owned(), State::Proposed, content),
        supersedes: named(1),
        amends: named(2),
        profile: None,
    };
    let proposed = edited(log, |draft| proposal.run(draft, caller).map(drop));
    let mut results = vec![
        edited(&Tree::of(&proposed), |draft| {
            lifecycle::settle(draft, &format!("adr/0004-go.{extension}"), State::Accepted, None, &signature)
        }),
        edited(log, |draft| lifecycle::settle(draft, &path(3), State::Accepted, None, &signature)),
        edited(log, |draft| lifecycle::settle(draft, &path(3), State::Rejected, Some("Too *dear"), &signature)),
        edited(log, |draft| lifecycle::settle(draft, &path(2), State::Deprecated, Some("Gone"), &signature)),
        edited(log, |draft| lifecycle::supersede(draft, &path(1), &path(2), &signature)),
        edited(log, |draft| {
            Renumber { path: &path(1), to: Some(1000), tips: &[], outside: &NO_OUTSIDE_NUMBERS, fork: None }.run(draft)
        }),
        edited(log, |draft| {
            Extract { plan: "plan.md", story: None, architecture: None, profile: None }.run(draft, caller)
        }),
    ];
    let gate =
        Gate::new(Options { logs: vec!["adr".to_owned()], profile: Some(normalize::PROFILE), ..Options::default() });
    let mut draft = gate.draft(gate.loader.side(log.snapshot.clone()).unwrap());
    normalize::Survey::new(&draft, 3).unwrap().run(&mut draft).unwrap();
    results.push(draft.snapshot.clone());
    draft.into_patch().unwrap();
    results
}

#[test]
fn every_command_takes_every_form_of_header() {
    for (markup, (extension, headers)) in HEADERS.iter().enumerate() {
        for (header, source) in headers.iter().enumerate() {
            eprintln!("{source}");
            let results = after_each_command(&generated_log(markup, header, &[0, 1, 3]), extension);
            for result in [&results[0], &results[4]] {
                let side = Gate::default().loader.side(result.clone()).unwrap();
                let old = &side.records.raw[0];
                assert!(
                    old.state == Some(State::Superseded) && side.live_end(old).is_some(),
                    "{}",
                    &**old.document.text
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 8, ..seeded() })]

    #[test]
    fn the_proof_holds_for_every_command_on_generated_records(markup in 0..3_usize, header in 0..8_usize, blocks in prop::collection::vec(0..4_usize, 3)) {
        let log = generated_log(markup, header, &blocks);
        for result in after_each_command(&log, HEADERS[markup].0) {
            prop_assert!(!result.changed_paths(&log.snapshot).is_empty());
        }
    }
}
