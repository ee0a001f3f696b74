//! What is compared with what, and which findings count as new.

use crate::support::*;

const BAD_DATE: &str = "error bad-date 0002-use-a-queue.md";

fn break_date(repo: &Repo) -> &Repo {
    repo.replace(TWO, "2024-05-01", "2024-13-01")
}

#[test]
fn the_work_tree_has_untracked_files_but_not_ignored_ones() {
    // A large tree is walked by several threads, and a small one by one.
    for other_files in [0, 3000] {
        let repo = Repo::with_log();
        for number in 0..other_files {
            repo.write(&format!("src/{number}.txt"), "");
        }
        repo.stage().add("0004-untracked").add("0005-ignored").add("0006-excluded");
        repo.write(".gitignore", "0005-*\n0001-*\n").write(".git/info/exclude", "0006-*\n");
        repo.add("nested/0007-in-another-repository").git("init -q docs/adr/nested");
        assert_eq!(repo.listed("id"), ["ADR-0001", "ADR-0002", "ADR-0003", "ADR-0004"]);
    }
}

#[test]
fn staged_reads_the_index_and_never_the_work_tree() {
    let repo = Repo::with_log();
    break_date(&repo).finds("--staged", &[]);
    repo.stage().replace(TWO, "2024-13-01", "2024-05-01");
    repo.finds("", &[]);
    repo.finds("--staged", &[BAD_DATE]);
}

#[test]
fn a_link_to_a_file_that_is_not_staged_is_broken() {
    let repo = Repo::with_log();
    repo.add("0004-draw").append("docs/adr/0004-draw.md", "\n![The flow](flow.png)\n").stage();
    repo.write("docs/adr/flow.png", "png").finds("", &[]);
    repo.finds("--staged", &["error broken-link 0004-draw.md"]);
    repo.git("add --intent-to-add docs/adr/flow.png");
    repo.finds("--staged", &["error broken-link 0004-draw.md"]);
    repo.stage().finds("--staged", &[]);
}

#[test]
fn before_the_first_commit_everything_staged_is_new() {
    let repo = Repo::new();
    break_date(repo.fill()).stage().finds("--staged", &[BAD_DATE]);
}

#[test]
fn old_findings_are_counted_and_block_only_with_all() {
    let repo = Repo::new();
    break_date(repo.fill()).commit().add("0004-add-a-cache").stage();
    for options in ["--staged", "--base main", "--base main --staged"] {
        assert_eq!(repo.finds(options, &[])["summary"]["existing"], 1);
        assert_eq!(repo.finds(&format!("{options} --all"), &[BAD_DATE])["findings"][0]["existing"], true);
    }
}

#[test]
fn an_old_finding_stays_old_wherever_its_record_goes() {
    for to in ["docs/adr/0002-queue-jobs.md", "docs/adr/0009-use-a-queue.md", "docs/adr/jobs/0002-use-a-queue.md"] {
        let repo = Repo::new();
        break_date(repo.fill()).commit();
        repo.write(to, repo.read(TWO).replace("status:", "# A comment shifts the lines.\nstatus:")).remove(TWO);
        assert_eq!(repo.finds("--base main", &[])["summary"]["existing"], 1, "{to}");
    }
}

#[test]
fn moving_a_whole_log_introduces_nothing() {
    let repo = Repo::new();
    break_date(repo.fill()).configure("frozen: strict").commit();
    repo.git("mv docs/adr docs/choices");
    repo.replace(SETTINGS, "docs/adr", "docs/choices").stage();
    assert_eq!(repo.finds("--staged", &[])["summary"]["existing"], 1);
}

#[test]
fn a_deletion_is_blamed_for_the_link_that_it_breaks() {
    let repo = Repo::with_log();
    repo.add_as("0004-try-this", "proposed").append(ONE, "\nSee [the trial](0004-try-this.md).\n").commit();
    repo.remove("docs/adr/0004-try-this.md").stage().finds("--staged", &["error broken-link 0001-use-postgres.md"]);
}

#[test]
fn a_second_fault_of_one_rule_in_one_record_is_new() {
    let repo = Repo::with_log();
    repo.add_as("0004-try", "proposed").append("docs/adr/0004-try.md", "\n[One](one.md)\n").commit();
    let report = repo.append("docs/adr/0004-try.md", "\n[Two](two.md)\n").finds("--base main", &["error broken-link"]);
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("two.md"));
}

#[test]
fn base_means_the_merge_base() {
    let repo = Repo::new();
    break_date(repo.fill()).commit().switch("-c topic").add("0004-add-a-cache").commit();
    repo.switch("main").replace(TWO, "2024-13-01", "2024-05-01").add("0005-add-a-proxy").commit();
    assert_eq!(repo.finds("--base main --head topic", &[])["summary"]["existing"], 1);
    assert_eq!(repo.switch("topic").finds("--base main", &[])["summary"]["existing"], 1);
}

#[test]
fn head_takes_any_revision_even_in_a_bare_repository() {
    let repo = Repo::with_log();
    repo.git("tag -a v1 -m First");
    repo.add("0003-use-go").commit();
    let bare = repo.cloned("--bare");
    for revision in ["v1", "HEAD~1", "main^", &repo.git("rev-parse --short v1")] {
        bare.finds(&format!("--head {revision}"), &[]);
    }
    bare.finds("--head main", &["error duplicate-id 0003-use-go.md", "error duplicate-id 0003-use-rust.md"]);
    bare.finds("--base v1 --head main", &["error duplicate-id 0003-use-go.md"]);
    bare.run("check").exits(2).says("--head");
}

#[test]
fn a_merge_is_blamed_only_for_what_neither_parent_had() {
    let repo = Repo::with_log();
    break_date(repo.switch("-c topic")).add("0004-add-a-cache").commit();
    repo.switch("main").add("0005-add-a-proxy").commit().git("merge --no-commit topic");
    repo.finds("--staged", &[]);
}

#[test]
fn a_merge_that_joins_two_holders_of_a_number_fails() {
    let repo = Repo::with_log();
    repo.switch("-c topic").add("0004-add-a-cache").commit();
    repo.switch("main").add("0004-add-a-proxy").commit().git("merge --no-commit topic");
    repo.run("check --staged").exits(1).says("duplicate-id").says("next free number is 5");
    repo.git("commit -q -m Merge");
    repo.finds("--base HEAD^1", &["error duplicate-id 0004-add-a-cache.md"]);
}

#[test]
fn an_unmerged_entry_stops_the_check_only_in_a_log() {
    for (path, code) in [(TWO, 2), ("notes.txt", 0)] {
        let repo = Repo::with_log();
        repo.write("notes.txt", "Notes\n").commit().switch("-c topic").append(path, "Theirs.\n").commit();
        repo.switch("main").append(path, "Ours.\n").commit().try_git("merge topic").exits(1);
        let ran = repo.run("check --staged").exits(code);
        if code == 2 {
            ran.says(TWO);
            repo.finds("", &["error unreadable-record 0002-use-a-queue.md"]);
        }
    }
}

#[test]
fn trusted_config_keeps_a_change_from_loosening_its_gate() {
    let loosenings = [
        "rules: {duplicate-id: off}\n",
        "allow: [{rule: duplicate-id, reason: Mine.}]\n",
        "logs: [{path: docs/adr, exclude: ['*-go.md']}]\n",
        "logs: [{path: docs/adr, rules: {duplicate-id: off}}]\n",
    ];
    for settings in loosenings {
        let repo = Repo::with_log();
        repo.add("0003-use-go").write(SETTINGS, settings);
        assert_eq!(repo.finds("--base main", &[])["summary"]["settings_changed"], true);
        repo.finds("--base main --trusted-config", &["error duplicate-id 0003-use-go.md"]);
    }
}

#[test]
fn trusted_config_ignores_a_waiver_that_the_change_writes() {
    let repo = Repo::with_log();
    repo.add("0003-use-go").append("docs/adr/0003-use-go.md", "\n<!-- adrgate: allow duplicate-id on purpose -->\n");
    assert_eq!(repo.finds("--base main", &[])["summary"]["allowed"], 1);
    repo.finds("--base main --trusted-config", &["error duplicate-id 0003-use-go.md"]);
}

#[test]
fn stricter_settings_judge_both_sides() {
    let repo = Repo::with_log();
    repo.configure("require: [owner]");
    assert_eq!(repo.finds("--base main", &[])["summary"]["existing"], 3);
}

#[test]
fn breaking_a_habit_is_an_error_only_where_all_kept_it() {
    let stateless = record("Add a cache", "proposed").replace("status: proposed\n", "");
    let repo = Repo::with_log();
    repo.add("0004-add-a-proxy").commit().write("docs/adr/0005-add-a-cache.md", &stateless);
    repo.finds("", &["warning missing-field"]);
    repo.finds("--base main", &["error missing-field"]);
    repo.commit().write("docs/adr/0006-add-a-log.md", stateless.replace("cache", "log"));
    repo.finds("--base main", &["warning missing-field 0006-add-a-log.md"]);
}

#[test]
fn a_habit_lapses_when_most_records_leave_it() {
    let repo = Repo::with_log();
    for path in [ONE, TWO, THREE] {
        repo.git(&format!("mv {path} {}", path.replace("/000", "/ADR-00")));
    }
    repo.finds("--staged", &[]);
}

#[test]
fn paths_narrow_the_report_from_any_folder() {
    let repo = Repo::with_log();
    break_date(&repo).add("0003-use-go");
    repo.finds(ONE, &[]);
    assert_eq!(repo.at("docs/adr").finds("0002-use-a-queue.md", &[BAD_DATE])["findings"][0]["path"], TWO);
    repo.at("docs").finds("adr/0003-use-go.md", &["error duplicate-id 0003-use-go.md"]);
}

#[test]
fn logs_are_discovered_outside_git_too() {
    let repo = Repo::without_git();
    let found = ["a/Decisions/0001-a.md", "b/.adr/0001-b.md", "c/why/0001-c.md", "d/ADR-1-d.md", "d/ADR-2-e.md"];
    let left = ["tests/adr/0001-f.md", "node_modules/x/adr/0001-g.md", "examples/adr/0001-h.md", "e/ADR-1-alone.md"];
    for path in found.iter().chain(&left) {
        repo.write(path, record(&format!("Keep {path}"), "accepted"));
    }
    assert_eq!(repo.write("c/.adr-dir", "why\n").listed("file"), found);
    assert_eq!(repo.finds("", &[])["summary"]["logs"], 4);
    assert_eq!(repo.finds("--log tests/adr --log e", &[])["summary"]["records"], 2);
    repo.run("check --staged").exits(2).says("git");
}
