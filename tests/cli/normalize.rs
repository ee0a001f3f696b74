//! `normalize`

use crate::support::*;

const CHECKLIST: &str = "docs/reference/adr-checklist.md";
const CODE: &str = "```text\n* kept\n# as it is\n```\n";
const GRID: &str = "| a |  b |\n|---|----|\n| 1 | 2  |\n";

fn path(number: usize) -> String {
    format!("docs/specs/shop/adr/{number:03}-tool.md")
}

fn old_log(records: usize) -> Repo {
    let repo = Repo::new();
    for number in 1..=records {
        let text = format!(
            "# ADR-{number:03}: Tool {number}\n\n- Status: Accepted\n\n## Appendix\n\n{CODE}\n## Solution\n\n\
             * Buy it\n* Read the [guide](../guide.md)\n\n# Background\n\nIt is needed.\n\n## Trade-offs\n\n{GRID}"
        );
        repo.write(&path(number), text.replace('\n', "\r\n"));
    }
    repo.write("docs/specs/shop/guide.md", "# Guide\n");
    repo
}

#[test]
fn a_record_is_restructured_with_its_words_code_and_tables() {
    let repo = old_log(1);
    repo.ok("normalize --yes");
    let text = repo.read(&path(1));
    let parts = [
        "# ADR-001: Tool 1\n\n**Status:** Accepted  \n**Version:** 1.0  \n**Date:** TBD  \n\n---\n",
        "## Context\n\n### Background\n\nIt is needed.",
        "## Decision\n\n### Solution\n\n- Buy it\n- Read the [guide](/docs/specs/shop/guide.md)",
        "## Rationale\n\nTBD",
        "## Consequences\n\n### Trade-offs",
        GRID,
        "## Appendix",
        CODE,
    ];
    assert!(
        parts.map(|part| text.find(part).unwrap_or_else(|| panic!("no {part:?} in\n{text}"))).is_sorted(),
        "{text}"
    );
    repo.finds("--profile spec", &[]);
}

#[test]
fn batches_resume_and_a_ticked_record_is_final() {
    let repo = old_log(5);
    let ticked = || repo.read(CHECKLIST).matches("- [x]").count();
    repo.ok("normalize --yes").says("2 remain");
    assert_eq!(ticked(), 3);
    repo.holds(CHECKLIST, &format!("- [ ] ADR-004: Tool 4 ({})", path(4)));
    repo.append(&path(1), "\n* By hand\n").write(&path(6), "# ADR-006: Late\n\nText.\n");
    repo.ok("normalize --yes --limit 1");
    assert_eq!(ticked(), 4);
    repo.ok("normalize --yes --limit 9");
    assert_eq!(ticked(), 6);
    repo.holds(&path(1), "* By hand").untouched("normalize --yes", 0);
}

#[test]
fn it_needs_consent_and_a_log_that_is_not_frozen() {
    let repo = old_log(1);
    repo.write("docs/specs/shop/adr/notes.md", "# Notes\n");
    repo.untouched("normalize", 2).says("--yes");
    let diff = repo.untouched("normalize --dry-run", 0).says("+## Rationale").says("notes.md").stdout;
    assert_eq!(repo.ok("normalize --dry-run").stdout, diff);
    repo.write(SETTINGS, "logs: [{path: docs/specs/shop/adr, frozen: amend}]\n");
    repo.untouched("normalize --yes", 1).says("frozen");
}

#[test]
fn one_record_that_fails_holds_the_batch() {
    let repo = old_log(2);
    // Whatever moved below a fence that is never closed would become code.
    repo.write(&path(2), "# ADR-002: Open\n\n## Decision\n\nBuy it.\n\n## Context\n\n```text\nnever closed\n");
    repo.untouched("normalize --yes", 1).says(&path(2));
}

#[test]
fn an_unreadable_record_is_named_and_left_as_it_is() {
    let repo = old_log(2);
    let conflicted = repo.append(&path(2), "\n<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n").read(&path(2));
    repo.run("normalize --yes").says(&path(2));
    assert_eq!(repo.read(&path(2)), conflicted);
}
