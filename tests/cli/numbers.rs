//! Which numbers are free.

use crate::support::*;

/// On `work`, which adds 4 and 5 in two commits, beside a `main` that has taken 4.
fn beside_main() -> Repo {
    let repo = Repo::with_log();
    repo.switch("-c work").add("0004-add-a-cache").commit().add("0005-add-a-search").commit();
    repo.switch("main").add("0004-add-a-proxy").commit().switch("work");
    repo
}

#[test]
fn a_linked_work_tree_holds_its_numbers_before_it_commits() {
    let repo = Repo::with_log();
    repo.git("worktree add -q ../second");
    repo.ok("new 'Add a cache'").omits("skipped");
    let second = repo.at("../second");
    second.untouched("new 'Add a proxy' --number 4", 1).says("the work tree").says("which is 5");
    second.ok("new 'Add a proxy'").says("4 is skipped because the work tree").says("has 0004-add-a-cache.md");
    repo.ok("new 'Add a search'").says("0006-add-a-search.md");
    std::fs::remove_dir_all(&second.root).unwrap();
    repo.ok("new 'Add a log'").says("0007-add-a-log.md");
}

#[test]
fn commits_that_are_yet_to_be_applied_hold_their_numbers() {
    for backend in ["--merge", "--apply"] {
        let repo = beside_main();
        // Nothing but the rebase knows the commits, and a conflict stops it at the first.
        repo.git("reset -q --hard HEAD~2");
        repo.write("clash", "ours").commit().add("0009-add-a-search").commit();
        repo.switch("main").write("clash", "theirs").commit().switch("--detach work").git("branch -qD work");
        repo.try_git(&format!("rebase {backend} main")).exits(1);
        repo.ok("new 'Add a log' --dry-run")
            .says("0010-add-a-log.md")
            .says("5 to 9 are skipped")
            .says("yet to be applied");
    }
}

#[test]
fn a_cherry_pick_holds_the_numbers_of_its_later_commits() {
    let repo = Repo::with_log();
    repo.switch("--detach").write("clash", "ours").commit().add("0004-add-a-cache").commit();
    let last = repo.git("rev-parse HEAD");
    repo.switch("main").write("clash", "theirs").commit().try_git(&format!("cherry-pick {last}~2..{last}")).exits(1);
    repo.ok("new 'Add a log'").says("0005-add-a-log.md");
}

#[test]
fn a_number_that_the_index_reserves_is_skipped() {
    let repo = Repo::with_log();
    let table = "| ADR | Title |\n|---|---|\n| [0001](0001-use-postgres.md) | Use postgres |\n\
        | [0002](0002-use-a-queue.md) | Use a queue |\n| [0003](0003-use-rust.md) | Use rust |\n";
    for (tail, next) in [
        ("| 0004 | Reserved for billing |\n", 5),
        ("| 0004 | Bill monthly |\n", 5),
        ("| 0004–0007 | Reserved |\n| 0008 | *(planned)* |\n", 9),
        ("| 0005 | Reserved |\n", 4),
        ("| 0004 | Free |\n", 5),
        ("\nADR-0004 to ADR-0005 are reserved for billing.\n", 6),
        ("\n## Planned\n\n- ADR-0004: Billing\n- 5 more to come\n", 5),
        ("\n## Planned\n\n- RFC-0004: Billing\n", 4),
    ] {
        let ran = repo.write(README, format!("{table}{tail}")).ok("new 'Add a cache' --dry-run");
        let ran = ran.says(&format!("000{next}-add-a-cache.md"));
        assert_eq!(ran.stderr.contains("skipped because docs/adr/README.md:"), next > 4, "{ran}");
    }
}

#[test]
fn a_number_that_committed_text_cites_is_skipped() {
    let repo = Repo::with_log();
    repo.write("src/a.py", "a = 1\n# In memory, per ADR-0004. Not ADR-0900.\n").commit();
    repo.ok("new 'Add a cache' --dry-run").says("0005-add").says("4 is skipped because src/a.py:2 still cites it");
    assert_eq!(repo.ok("status --format json").json()["logs"][0]["next_number"], 5);
    repo.ok("new 'Add a cache' --number 4 --dry-run").says("0004-add").omits("skipped");
    repo.write("src/a.py", "a = 1\n").ok("new 'Add a cache' --dry-run").says("0004-add");
}

#[test]
fn each_collision_is_offered_its_own_number() {
    let repo = beside_main();
    repo.switch("-c other main").add("0006-add-a-log").commit().switch("work");
    repo.add("0002-use-a-bus").commit();
    let report = repo.finds("--base main", &["error duplicate-id", "error id-taken"]);
    let helps = column(&report["findings"], "help");
    assert!(helps[0].contains("is 7 (6 is skipped because branch other has 0006-add-a-log.md)"), "{helps:?}");
    assert!(helps[0].ends_with("0002-use-a-bus.md --to 7`") && helps[1].ends_with("cache.md --to 8`"), "{helps:?}");
}

#[test]
fn the_record_on_the_trunk_keeps_its_number() {
    let repo = beside_main();
    repo.git("merge -q --no-edit main");
    let helps = column(&repo.finds("", &["error duplicate-id"; 2])["findings"], "help");
    assert!(helps[0].ends_with("0004-add-a-cache.md --to 6`"), "{helps:?}");
    assert!(helps[1].starts_with("this record is on main already, so it keeps its number"), "{helps:?}");
}

#[test]
fn a_local_branch_called_trunk_is_the_trunk() {
    let repo = beside_main();
    repo.git("merge -q --no-edit main");
    repo.git("branch -m main trunk");
    let helps = column(&repo.finds("", &["error duplicate-id"; 2])["findings"], "help");
    assert!(helps[1].starts_with("this record is on trunk already, so it keeps its number"), "{helps:?}");
}

#[test]
fn a_branch_that_merged_ours_holds_only_what_it_added() {
    let repo = Repo::with_log();
    repo.git("branch other");
    repo.switch("-c work").add("0004-add-a-cache").commit();
    repo.switch("other").add("0005-add-a-log").commit().git("merge -q --no-edit work");
    repo.git("mv docs/adr/0004-add-a-cache.md docs/adr/0004-cache-prices.md");
    repo.commit().switch("work").finds("--base main --against other", &[]);
    repo.add("0005-add-a-search").finds("--base main --against other", &["error id-taken 0005-add-a-search.md"]);
}
