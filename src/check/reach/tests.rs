use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::check::{Comparison, Filter, Gate};
use crate::config::Settings;
use crate::report::Report;
use crate::testing::{Tree, seeded, tree};

/// Parts of a repository, each with some tie to files outside the log.
const PARTS: [&str; 28] = [
    "==> adr/0001-jobs.md <==\n# Jobs\n\nStatus: Accepted\n",
    "==> adr/0005-old/decision.md <==\n# Old\n\nStatus: Rejected\n\n## Decision\n\nNo.\n",
    "==> adr/0006.notes.md <==\n# Notes\n\nStatus: Accepted\n",
    "==> adr/0007-page.md <==\n{% include ../docs/list.md %}\n",
    "==> adr/PRD-0008-plan.md <==\n# Plan\n\nStatus: Accepted\n",
    "==> site/adr/0001-cron.md <==\n# Cron\n==> site/adr/0002-queue.md <==\n# Queue\n==> site/adr/0009-x.md <==\n# X\n\nStatus: Accepted\n",
    "==> .adrgate-baseline <==\ndangling-citation\tsrc/c.py\tADR-0009\nbroken-link\tadr#cron\tflow.png\n",
    "==> docs/ops/OP-1-a.md <==\n# OP-1: A\n\nStatus: Deprecated\n\n## Context\n\nSo.\n\n## Decision\n\nYes.\n",
    "==> docs/ops/OP-2-b.md <==\n# OP-2: B\n\nStatus: Accepted\n\n## Context\n\n[a](../../guide.md#guide)\n\n## Decision\n\nNo.\n",
    "==> docs/posts/01-a.md <==\n# A\n==> docs/posts/02-b.md <==\n# B\n",
    "==> adr/0005-web.md <==\n# Web\n\nStatus: Accepted\n\n[a](../guide.md#guide), [b](../docs/new.md#x), [c](/blog/post)\n",
    "==> adr/0006-cli.md <==\n# CLI\n\nStatus: Accepted\n\n<!-- adrgate: allow broken-anchor Soon. -->\n[a](../guide.md#setup)\n",
    "==> docs/notes/0001-a.md <==\n# A\n\nStatus: Accepted\n\n## Decision\n\nYes.\n",
    "==> docs/list.md <==\n- [Cron](../adr/0001-cron.md)\n",
    "==> src/f.py <==\n# adrgate: allow-next-line house-rule Later.\nTODO\n",
    "==> adr/0001-cron.md <==\n# Cron\n\nStatus: Accepted\n\nIt is in `src/a.py`; see [the flow](../img/flow.png).\n",
    "==> adr/0002-queue.md <==\n# Queue\n\nStatus: Deprecated\n\nSee [a](../src/a.py) and [the guide](../guide#gone).\n",
    "==> adr/0003-store.md <==\n# Store\n\nStatus: Proposed\n\n<!-- adrgate: allow broken-link Soon. -->\n[b](../src/b.py)\n",
    "==> adr/RFC-0004-mail.md <==\n# Mail\n\nStatus: Superseded by [queue](../src/queue)\n\n## Decision\n\nSend.\n",
    "==> adr/README.md <==\n- [Cron](0001-cron.md)\n- [Queue](../src/queue)\n- [Store](../src/0003-x.py)\n",
    "==> adr/index.md <==\n<!-- BEGIN GENERATED: superseded ADR records -->\n<!-- END GENERATED: superseded ADR records -->\n",
    "==> adr/0000-template.md <==\n# {Title}\n",
    "==> guide.md <==\n# Guide\n",
    "==> src/a.py <==\n# ADR-0001 and ADR-0002\n",
    "==> src/c.py <==\n# ADR-0009\n",
    "==> vendor/d.py <==\n# ADR-0002\n",
    "==> mkdocs.yml <==\ndocs_dir: .\nnav: [adr/0001-cron.md, adr/0002-queue.md, adr/0003-store.md]\n",
    "==> Makefile <==\nall:\n",
];

const SETTINGS: [&str; 19] = [
    "logs: [{path: adr, index: docs/list.md}]",
    "logs: [{path: adr, checks: [{name: titled, file: guide.md, match: '# Guide'}]}]",
    "logs: [{path: adr, checks: [{name: one, enforces: 1, file: src/c.py, forbid: 'ADR|x = 2'}]}]",
    "logs: [{path: adr, checks: [{name: old, file: 'src/*', forbid: TODO}]}]\nallow: [{rule: house-rule, reason: Old.}]",
    "logs: [{path: adr, checks: [{name: lost, assert: \"'src/e.py' is not path\"}]}]",
    "logs: [{path: adr, checks: [{name: wrong, assert: r.titel}]}]",
    "logs: [{path: adr, views: [{file: Makefile, template: \"all:{{ 'x' if 'src/e.py' is path }}\"}]}]",
    "logs: [{path: adr, views: [{file: out.txt/list.md, template: '{% for r in records %}{{ r.id }}{% endfor %}'}]}]",
    "",
    "rules: {proposed-citation: error, dangling-citation: error}",
    "needs-record: ['src/b*']",
    "allow: [{rule: broken-link, path: 'adr/0001*', reason: Soon.}]",
    "logs: [{path: adr, checks: [{name: quiet, file: 'src/*.py', forbid: TODO}]}]",
    "logs: [{path: adr, checks: [{name: bare, file: img, absent: true}]}]",
    "logs: [{path: adr, views: [{file: out.txt, template: '{{ records | length }}'}]}]",
    "logs: [{path: adr, template: 0001-cron.md}]",
    "logs: [{path: adr}, {path: gone}]",
    "logs: [{path: .}]",
    "lgos: []",
];

#[rustfmt::skip]
const PATHS: [&str; 32] = [
    ".adrgate.yml", ".adrgate-baseline",
    "docs/README.md", "docs/ops/OP-2-b.md", "docs/ops/README.md", "docs/posts/01-a.md",
    "src/f.py", "docs/new.md", "docs/list.md", "docs/notes/0001-a.md", "docs/notes/0002-b.md", "docs/2026-01-02-plan.md",
    "docs/decisions/mail.md", "blog/a.py",
    "src/a.py", "src/b.py", "src/c.py", "src/e.py", "src/queue", "src/0003-x.py", "vendor/d.py", "img/flow.png", "out.txt",
    "Makefile", "mkdocs.yml", "guide.md", "adr/_superseded/keep", "adr/flow.png", "adr/0001-cron.md", ".adr-dir",
    ".adrgate.yaml", "src/a.py (deleted)",
];

#[rustfmt::skip]
const TEXTS: [&str; 28] = [
    "# ADR-0003", "# ADR-0005", "# ADR-0006", "# ADR-0007", "# PRD-0008", "# adr/0001-cron.md", "# adr/0002-queue.md",
    "rules: {house-rule: off}", "dangling-citation\tsrc/e.py\tADR-0009", "# adrgate: allow-next-line house-rule TODO",
    "# OP-1", "# docs/ops/OP-9-gone.md",
    "# Guide\n\nMore.", "# Guide\n\n## Setup", "# B\n\nStatus: Accepted\n\n## Context\n\nNo.\n\n## Decision\n\nYes.",
    "# Guide\n\nSee [the queue](adr/0002-queue.md) and [more](adr/0008-more.md).",
    "", "x = 1", "x = 2", "TODO", "# ADR-0001", "# ADR-0002 and ADR-0001\nx = 1", "# ADR-0002", "# ADR-0001/0003", "# ADR-0009",
    "# RFC-0004", "# adr/0007-gone.md", "\0ADR-0009",
];

fn change(before: &Tree, files: &str) -> Comparison {
    Comparison { after: before.with(files).snapshot, before: vec![before.snapshot.clone()], ..Comparison::default() }
}

/// Returns whether the change was out of reach.
fn assert_agrees(before: &str, files: &str) -> bool {
    let comparison = change(&tree(before), files);
    if !Gate::default().is_out_of_reach(&comparison) {
        return false;
    }
    let run = Gate::default().run(&comparison, None).unwrap_or_else(|error| panic!("{before}{files}{}", error.message));
    let report = Report::new(&run, &Filter::default());
    let said: Vec<&str> = report.shown().map(|finding| finding.message.as_str()).collect();
    assert!(report.summary.has_nothing_to_say(), "{before}\nthen\n{files}\n{said:?}");
    true
}

fn with_settings(parts: &[&str], settings: &str) -> String {
    if settings.is_empty() { parts.concat() } else { format!("{}==> .adrgate.yml <==\n{settings}\n", parts.concat()) }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_full_check_has_nothing_to_say_of_a_change_that_is_out_of_reach(
        parts in subsequence(&PARTS[..], 0..=PARTS.len()),
        settings in select(&SETTINGS[..]),
        edits in prop::collection::vec((select(&PATHS[..]), select(&TEXTS[..])), 0..3),
    ) {
        let files: String = edits.iter().map(|(path, text)| format!("==> {path} <==\n{text}\n")).collect();
        assert_agrees(&with_settings(&parts, settings), &files);
    }
}

/// Settings that do not load would send every change to the full check, and so test nothing.
#[test]
fn each_fixture_of_settings_loads_but_the_misspelt_one() {
    for settings in SETTINGS {
        let error = Settings::load(&tree(&with_settings(&[], settings)).snapshot).err().map(|error| error.message);
        assert_eq!(error.is_some(), settings.starts_with("lgos"), "{settings}: {error:?}");
    }
}

#[test]
fn each_single_edit_agrees_with_the_full_check() {
    let mut out_of_reach = 0;
    for settings in SETTINGS {
        for path in PATHS {
            for text in TEXTS {
                let files = format!("==> {path} <==\n{text}\n");
                out_of_reach += usize::from(assert_agrees(&with_settings(&PARTS, settings), &files));
            }
        }
    }
    assert!(out_of_reach > 100, "only {out_of_reach} changes were compared");
}

#[test]
fn ordinary_work_on_code_is_out_of_reach() {
    let declared = "logs: [{path: adr, views: [{file: n.json, template: '{\"path\": {{ records|length }}}'}], checks: [\
        {name: old, enforces: 1, file: src/a.py, forbid: ADR-0001}, {name: titled, assert: r.title}]}]";
    for settings in ["", declared] {
        let before = tree(&with_settings(&PARTS, settings));
        for files in ["", "==> src/a.py <==\nx = 1\n# Per ADR-0001.\n", "==> src/new/f1.py <==\n# UTF-8\n"] {
            assert!(Gate::default().is_out_of_reach(&change(&before, files)), "{settings}\n{files}");
        }
    }
}

#[test]
fn a_new_citation_is_out_of_reach_only_if_it_is_of_one_live_record() {
    let before = tree(&PARTS.concat());
    let is_out_of_reach =
        |cited| Gate::default().is_out_of_reach(&change(&before, &format!("==> src/b.py <==\n# {cited}\n")));
    assert!(["ADR-0003", "adr/0001-cron.md"].into_iter().all(is_out_of_reach));
    assert!(!["ADR-0001", "ADR-0002", "ADR-0007", "ADR-0009"].into_iter().any(is_out_of_reach));
}

#[test]
fn a_path_to_a_page_that_includes_a_record_cites_that_record() {
    let before =
        "==> adr/0001-a.md <==\n# A\n\nStatus: Deprecated\n==> site/adr/ADR-1-a.md <==\n--8<-- \"adr/0001-a.md\"\n";
    assert!(!assert_agrees(before, "==> main.js <==\n// site/adr/ADR-1-a.md\n"));
}

#[test]
fn work_on_other_documents_is_out_of_reach_unless_it_drops_an_anchor() {
    let before = tree(&PARTS.concat());
    let is_out_of_reach = |files| Gate::default().is_out_of_reach(&change(&before, files));
    assert!(is_out_of_reach("==> guide.md <==\n# Guide\n\n## Setup\n"));
    assert!(is_out_of_reach("==> docs/new.md <==\n# News\n"));
    assert!(!is_out_of_reach("==> guide.md <==\n# Handbook\n"));
}
