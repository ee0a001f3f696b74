//! Citations from code, from records' prose and from a site's navigation.

use crate::support::*;

const FOUR: &str = "docs/adr/0004-use-a-cache.md";

#[test]
fn retiring_a_record_reports_the_code_that_cites_it_but_no_record() {
    let repo = Repo::with_log();
    repo.write("src/a.c", "// see ADR-0001\n").append(THREE, "\nIt builds on ADR-0001.\n").commit();
    repo.ok("supersede 1 --by 2");
    repo.finds("--base main", &["warning retired-citation a.c"]);
}

#[test]
fn a_records_prose_is_checked_once() {
    let repo = Repo::with_log();
    let prose = "\nAs ADR-0042, ADR-0002 and ADR-0042 say, like their ADR-153 in `up/ADR-0046`; see [ADR-0043](0043-gone.md).\n\n```\nADR-0044\n```\n";
    repo.write(FOUR, record("use a cache", "proposed").replace("date:", "depends-on: ADR-0045\ndate:") + prose);
    repo.finds("--base main", &["warning dangling-citation", "error broken-link", "error dangling-relation"]);
    repo.commit().append(FOUR, "\nMore.\n").finds("--base main", &[]);
}

#[test]
fn the_sample_ids_of_a_template_outside_the_log_are_no_citations() {
    let repo = Repo::with_log();
    repo.write(".github/adr-template.md", "Superseded by ADR-0123\n").commit().finds("--citations", &[]);
    repo.write("guide/template.md", "See ADR-0123\n").commit().finds("--citations", &["warning dangling-citation"]);
}

#[test]
fn a_log_may_forbid_leaning_on_its_proposals() {
    let repo = Repo::with_log();
    repo.add_as("0004-use-a-cache", "proposed")
        .commit()
        .write("a.c", "// per ADR-0004\n")
        .stage()
        .finds("--staged", &[]);
    repo.configure("rules: {proposed-citation: error}").stage().finds("--staged", &["error proposed-citation"]);
}

#[test]
fn a_sites_navigation_follows_the_log() {
    for (file, entries) in [
        (
            "mkdocs.yml",
            "nav:\n  - adr/0001-use-postgres.md\n  - adr/0002-use-a-queue.md\n  - Rust: adr/0003-use-rust.md\n",
        ),
        ("sidebars.js", "items: ['adr/use-postgres', 'adr/use-a-queue', 'adr/use-rust']\n"),
        (
            "docs/SUMMARY.md",
            "- [a](adr/0001-use-postgres.md)\n- [b](adr/0002-use-a-queue.md)\n- [c](./adr/0003-use-rust.md)\n",
        ),
    ] {
        let repo = Repo::with_log();
        repo.write(file, entries).commit().finds("", &[]);
        repo.add("0004-use-a-cache").finds("--base main", &["warning index-missing-entry"]);
        repo.remove(FOUR).git(&format!("mv {THREE} docs/adr/0003-use-safe-rust.md"));
        repo.finds("--base main", &["warning index-missing-entry", "warning dangling-citation"]);
    }
}
