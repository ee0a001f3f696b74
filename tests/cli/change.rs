//! Faults that show only between two sides, and citations.

use crate::support::*;

#[test]
fn against_takes_globs_and_does_not_mistake_the_branch_for_a_rival() {
    let repo = Repo::with_log();
    repo.switch("-c team/proxy").add("0004-add-a-proxy").commit();
    repo.switch("-c team/cache main").add("0004-add-a-cache").commit().finds("--base main", &[]);
    repo.finds("--base main --against team/cache", &[]);
    repo.finds("--base main --against team/*", &["error id-taken 0004-add-a-cache.md"]);
}

#[test]
fn the_same_record_on_both_branches_takes_nothing() {
    let repo = Repo::with_log();
    repo.git("branch topic");
    repo.git(&format!("mv {THREE} docs/adr/0003-write-rust.md"));
    repo.add("0004-add-a-cache").commit().switch("topic").add_as("0004-add-a-cache", "proposed");
    repo.finds("--base main", &[]);
}

#[test]
fn each_policy_allows_its_own_edits() {
    let amendment = "takes work.\n\n## Amendment\n\nIt took less.\n";
    // The edit, and whether it is fine under `amend` and under `strict`.
    let edits = [
        ("from now on", "for a year", false, false),
        ("# Use a queue", "# Use two queues", false, false),
        ("takes work.\n", "takes work.\n\nAnd money.\n", false, false),
        ("takes work.\n", amendment, true, false),
        ("from now on.\n\n## Cons", "from now on.\n\n## Amendment\n\nOr later.\n\n### Cons", true, false),
        ("takes work.\n", "takes work.\n\n## Links\n\n* Amended by ADR-0003\n", true, true),
        ("from now on", "from\nnow   on", true, true),
        ("## Decision", "<!-- Agreed in May. -->\n\n## Decision", true, true),
        ("status: accepted", "status: deprecated", true, true),
        ("status: accepted", "status: accepted\ndepends-on: [ADR-0001]", true, true),
    ];
    let repo = Repo::with_log();
    let original = repo.read(TWO);
    for (old, new, amend, strict) in edits {
        repo.write(TWO, &original).replace(TWO, old, new);
        for (keys, is_fine, finding) in [
            ("profile: auto", true, ""),
            ("rules: {frozen-edit: warning}", amend, "warning frozen-edit"),
            ("frozen: amend", amend, "error frozen-edit"),
            ("frozen: strict", strict, "error frozen-edit"),
            ("frozen: off", true, ""),
        ] {
            println!("{new:?} with {keys}");
            repo.configure(keys).finds("--base main", &[finding][..usize::from(!is_fine)]);
        }
    }
}

#[test]
fn a_declared_policy_also_freezes_the_remarks_under_a_status() {
    let repo = Repo::with_log();
    repo.replace(TWO, "## Context", "## Status\n\nAccepted\n\nThis binds one team.\n\n## Context").commit();
    repo.replace(TWO, "one team", "all teams").finds("--base main", &[]);
    repo.configure("frozen: amend").finds("--base main", &["error frozen-edit"]);
}

#[test]
fn a_record_may_be_reworded_as_it_is_accepted() {
    let repo = Repo::with_log();
    repo.configure("frozen: strict").replace(TWO, "accepted", "proposed").commit();
    repo.replace(TWO, "proposed", "accepted").replace(TWO, "from now on", "in May").finds("--base main", &[]);
}

#[test]
fn states_move_only_forwards() {
    let moves = [
        ("proposed", "rejected", true),
        ("accepted", "deprecated", true),
        ("accepted", "proposed", false),
        ("accepted", "rejected", false),
        ("rejected", "accepted", false),
        ("deprecated", "accepted", false),
    ];
    let repo = Repo::with_log();
    for (from, to, is_legal) in moves {
        repo.add_as("0004-move", from).commit().add_as("0004-move", to);
        repo.finds("--base main", &["warning illegal-transition"][..usize::from(!is_legal)]);
    }
}

#[test]
fn only_a_settled_record_is_missed() {
    let repo = Repo::with_log();
    repo.replace(ONE, "accepted", "proposed").commit().remove(ONE).finds("--base main", &[]);
    repo.remove(TWO).finds("--base main", &["warning record-removed 0002-use-a-queue.md"]);
    repo.remove(THREE).finds("--base main", &["warning record-removed"; 2]);
}

#[test]
fn a_trailer_waives_change_rules_between_the_sides_only() {
    let repo = Repo::with_log();
    repo.configure("frozen: strict").commit().switch("-c topic").replace(TWO, "from now on", "at once");
    repo.git("commit -qam Reword -m 'Adrgate-Allow: frozen-edit'");
    assert_eq!(repo.commit().finds("--base main", &[])["summary"]["allowed"], 1);
    repo.finds("--base main --head topic", &[]);
    repo.replace(TWO, "at once", "never").commit().finds("--base HEAD~1", &["error frozen-edit"]);

    repo.add("0003-use-go").stage().git("commit -qm Add -m 'Adrgate-Allow: duplicate-id'");
    repo.finds("--base HEAD~1", &["error duplicate-id"]);
}

#[test]
fn what_counts_as_a_dangling_citation() {
    let cases = [
        ("src/a.rs", "// See ADR-0042.", true),
        ("src/a.rs", "// See ADR 42.", true),
        ("src/a.rs", "// See docs/adr/0042-gone.md.", true),
        ("src/a.rs", "// See ADR-2 and docs/adr/0001-use-postgres.md.", false),
        ("src/a.rs", "// See https://example.com/ADR-0042.", false),
        ("src/a.rs", "// See platform ADR-0042.", false),
        ("src/a.rs", "let QUADR-0042;", false),
        ("blob.bin", "\0ADR-0042", false),
        ("CHANGELOG.md", "ADR-0042", false),
        ("Cargo.lock", "ADR-0042", false),
        ("vendor/a.rs", "ADR-0042", false),
        ("scratch/a.rs", "ADR-0042", false),
    ];
    let repo = Repo::with_log();
    repo.write(SETTINGS, "citations: {exclude: ['scratch/**'], external: [platform]}\n").commit();
    for (path, text, dangles) in cases {
        println!("{path}: {text}");
        repo.write(path, text).stage().finds("--staged", &["warning dangling-citation"][..usize::from(dangles)]);
        repo.remove(path);
    }
}

#[test]
fn standing_citations_are_scanned_on_request() {
    let repo = Repo::with_log();
    repo.write("a.rs", "// ADR-0042\n").write("big.txt", "ADR-0043\n".repeat(500_000)).commit().finds("", &[]);
    repo.write("a.rs", "fn main() {}\n// ADR-0042\n").finds("--base main", &[]);
    assert_eq!(repo.finds("--citations", &["warning dangling-citation a.rs"])["summary"]["skipped"], 1);
}

#[test]
fn removing_or_renumbering_a_record_finds_its_citations() {
    let repo = Repo::with_log();
    repo.write("a.rs", "// ADR-0002, and ADR-0042 from long ago\n").commit();
    repo.git(&format!("mv {TWO} docs/adr/0007-use-a-queue.md"));
    repo.finds("--staged", &["warning dangling-citation a.rs"]);
    repo.remove("docs/adr/0007-use-a-queue.md").stage();
    repo.finds("--staged", &["warning dangling-citation a.rs", "warning record-removed"]);
}

#[test]
fn a_number_in_a_label_is_wording_and_a_stray_line_break_is_not() {
    let (repo, path) = (Repo::with_log(), "docs/adr/0003-use-rust.md");
    repo.write(".adrgate.yml", "rules: {frozen-edit: warning}\n");
    repo.append(path, "\nWe keep [3 replicas](https://example.com/replicas).\\\n").commit();
    repo.replace(path, ".\\\n", ".\n").stage().finds("--staged", &[]);
    repo.replace(path, "3 replicas", "5 replicas").stage().finds("--staged", &["warning frozen-edit"]);
}

#[test]
fn a_record_under_a_new_prefix_is_read_whatever_it_calls_its_decision() {
    let repo = Repo::new();
    repo.add("ADR-0001-use-postgres").add("ADR-0002-use-a-queue").add("ADR-0003-use-rust").commit();
    repo.write(
        "docs/adr/ARCH-0004-cache.md",
        record("Cache", "accepted").replace("## Decision", "## Decision Outcome"),
    );
    repo.stage().finds("--staged", &["warning bad-filename"]);
}

#[test]
fn deleting_one_of_two_linked_files_of_one_name_only_warns() {
    let repo = Repo::with_log();
    repo.write("a/main.tf", "a").write("b/main.tf", "b");
    repo.append("docs/adr/0003-use-rust.md", "\nSee [a](../../a/main.tf) and [b](../../b/main.tf).\n").commit();
    repo.remove("a/main.tf").stage().finds("--staged", &["warning broken-link"]);
}

#[test]
fn a_record_without_a_number_is_named_by_its_date_or_timestamp() {
    for (old, new) in [("ADR-2025-08-20", "ADR-2025-08-23"), ("ADR-2610101441", "ADR-2610101442")] {
        let repo = Repo::new();
        repo.write(&format!("docs/adr/{old}-tea.md"), record("Tea", "accepted"));
        repo.write(&format!("docs/adr/{new}-mate.md"), record("Mate", &format!("accepted\nsupersedes: {old}")));
        repo.finds("", &["error supersession-mismatch"]);
    }
}

#[test]
fn some_paths_change_only_by_decision() {
    let repo = Repo::with_log();
    repo.add_as("0004-use-ftp", "rejected")
        .write(".adrgate.yml", "needs-record: [infra]\n")
        .commit()
        .git("switch -c work");
    repo.write("src/a.c", "int a;\n").commit().finds("--base main", &[]);
    repo.write("infra/db.tf", "replicas = 2\n").stage().ok("check --staged").says("warning[missing-decision]");
    repo.commit().run("check --base main").exits(1).says("the change to infra/db.tf comes with no decision");
    for (message, code) in [
        ("'Follow ADR-0002'", 0),
        ("'Follow ADR-0004'", 1),
        ("Tidy -m 'Adrgate-Allow: missing-decision'", 0),
        ("Tidy", 1),
    ] {
        repo.git(&format!("commit --amend -m {message}"));
        repo.run("check --base main").exits(code);
    }
    repo.append(ONE, "\n## Amendment\n\nThere are two replicas.\n").finds("--base main", &[]);
}
