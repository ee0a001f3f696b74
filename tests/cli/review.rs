//! What a change did to the decisions, and how far a trailer reaches.

use serde_json::Value;

use crate::support::{ONE, Repo, THREE, TWO, column, items, record};

fn changes(repo: &Repo, options: &str) -> Vec<String> {
    let report = repo.run(&format!("check --format json {options}")).json();
    let line = |change: &Value| ["id", "kind", "from", "to"].map(|key| change[key].as_str().unwrap_or("-")).join(" ");
    items(&report["changes"]).iter().map(line).collect()
}

/// A frozen log, and a branch whose first commit rewords record 2 under a trailer.
fn with_waived_edit() -> Repo {
    let repo = Repo::with_log();
    repo.configure("frozen: amend").commit().switch("-c topic").replace(
        TWO,
        "from now on",
        "from this very day onwards",
    );
    repo.git("commit -qam Reword -m 'Adrgate-Allow: frozen-edit'");
    repo
}

#[test]
fn each_fact_is_one_change_whatever_frozen_says() {
    for frozen in ["off", "strict"] {
        let repo = Repo::with_log();
        repo.add_as("0004-use-go", "proposed").add_as("0005-use-zig", "proposed");
        repo.configure(&format!("frozen: {frozen}")).commit();
        repo.append(ONE, "\n## Amendment\n\nThere are two.\n").replace(TWO, "accepted", "deprecated");
        repo.replace("docs/adr/0004-use-go.md", "from now on", "later").remove("docs/adr/0005-use-zig.md");
        repo.add("0006-add-a-cache").git(&format!("mv {THREE} docs/adr/0007-use-rust.md"));
        let expected = [
            "ADR-0006 added - accepted",
            "ADR-0002 state accepted deprecated",
            "ADR-0005 removed proposed -",
            "ADR-0004 reworded - -",
            "ADR-0001 amended - -",
            "ADR-0007 renumbered ADR-0003 ADR-0007",
        ];
        assert_eq!(changes(&repo, "--base main"), expected);
        assert_eq!(changes(&repo, &format!("--base main {ONE}")), ["ADR-0001 amended - -"]);
        assert!(changes(&repo, "").is_empty());
    }
}

#[test]
fn formatting_is_no_change_and_a_long_list_is_cut() {
    let repo = Repo::with_log();
    repo.replace(ONE, "from now on", "from\n*now* on").ok("check --base main").omits("Changes");
    for number in 4..16 {
        repo.add_as(&format!("{number:04}-use-tool{number}"), "proposed");
    }
    repo.ok("check --base main").says("ADR-0004 (Use tool4): added, proposed").says("and 2 more").omits("ADR-0015");
    repo.ok("check --base main --verbose").says("ADR-0015");
}

#[test]
fn a_merge_did_only_what_neither_parent_had() {
    let repo = Repo::with_log();
    repo.switch("-c topic").add_as("0004-use-go", "proposed").commit();
    repo.switch("main").replace(ONE, "accepted", "deprecated").commit().git("merge --no-commit topic");
    assert!(changes(&repo, "--staged").is_empty());
    repo.replace("docs/adr/0004-use-go.md", "proposed", "accepted").stage();
    assert_eq!(changes(&repo, "--staged"), ["ADR-0004 state proposed accepted"]);
}

#[test]
fn a_frozen_edit_points_at_the_largest_edit_and_counts_all() {
    let repo = Repo::with_log();
    repo.write(".adrgate.yml", "rules: {frozen-edit: warning}\n").commit();
    repo.replace(TWO, "We asked", "We ask").replace(TWO, "from now on", "under no circumstances");
    let report = repo.finds("--base main", &["warning frozen-edit"]);
    let finding = &report["findings"][0];
    assert!(finding["message"].as_str().unwrap().contains("in 2 places"), "{finding}");
    assert_eq!([&finding["line"], &finding["related"][0]["line"]], [14, 10]);
}

#[test]
fn a_trailer_does_not_reach_a_later_edit() {
    let repo = with_waived_edit();
    let report = repo.replace(ONE, "from now on", "never").commit().finds("--base main", &["error frozen-edit"]);
    assert_eq!([column(&report["findings"], "path"), column(&report["waived"], "path")], [[ONE], [TWO]]);
    repo.git("commit --allow-empty -m Agreed -m 'Adrgate-Allow: frozen-edit'");
    repo.finds("--base main", &[]);

    let report = repo.replace(TWO, "takes work", "takes time").finds("--base main", &["error frozen-edit"]);
    assert!(column(&report["findings"], "message")[0].contains("this was `work`"), "{report}");
}

#[test]
fn a_trailer_holds_through_a_move_and_a_merge_of_the_base() {
    let repo = with_waived_edit();
    repo.switch("main").replace(TWO, "We asked", "We wondered").commit().switch("topic").git("merge -q main -m Merge");
    repo.finds("--base main", &[]);
    repo.git(&format!("mv {TWO} docs/adr/0002-queue.md"));
    repo.commit().finds("--base main", &[]);
    repo.replace("docs/adr/0002-queue.md", "takes work", "is free").finds("--base main", &["error frozen-edit"]);
}

#[test]
fn a_trailer_does_not_reach_a_later_removal() {
    let repo = Repo::with_log();
    repo.switch("-c topic").remove(THREE).git("commit -qam Drop -m 'Adrgate-Allow: record-removed'");
    repo.remove(TWO).commit().finds("--base main", &["warning record-removed 0002-use-a-queue.md"]);
}

#[test]
fn the_job_summary_leads_with_the_changes_and_keeps_text_inert() {
    let repo = with_waived_edit();
    let text = record("Add a cache", "accepted").replace("# Add a cache", "# Ask @ada | see #12 at www.example.com");
    repo.write("docs/adr/0004-add-a-cache.md", text).write("src/a.c", "// ADR-0001\n").commit();
    repo.env("GITHUB_STEP_SUMMARY", "summary.txt").ok("hook github --base main");
    let summary = repo.read("summary.txt");
    let added = "- **Added, already accepted**: [`ADR-0004` `Ask @ada | see #12 at www.example.com`](docs/adr/0004-";
    let parts = [
        added,
        "Decision: `We will Add a cache from now on.`",
        "Checked 4",
        "1 finding waived",
        "`Use postgres`](docs/adr/0001-use-postgres.md)",
    ];
    let places = parts.map(|part| summary.find(part).unwrap_or_else(|| panic!("no {part} in {summary}")));
    assert!(places.is_sorted(), "{summary}");
}

#[test]
fn the_edits_of_a_finding_are_what_fix_writes() {
    let repo = Repo::with_log();
    let path = "docs/adr/0004-use-go.md";
    let mut text =
        format!("\u{feff}{}", record("Use Go", "accepted").replace("# Use", "# 9. Use").replace('\n', "\r\n"));
    let report = repo.write(path, &text).finds("--base main", &["error id-mismatch"]);
    for edit in items(&report["findings"][0]["edits"]).iter().rev() {
        let [start, end] = ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
        text.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    repo.ok("check --fix");
    assert_eq!(repo.read(path), text);
}
