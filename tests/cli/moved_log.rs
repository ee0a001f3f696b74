//! A log whose folder is renamed.

use crate::support::{ONE, README, Repo, SETTINGS, THREE, TWO, record};

fn rename(repo: &Repo, to: &str) {
    if let Some((parent, _)) = to.rsplit_once('/') {
        repo.write(&format!("{parent}/.keep"), "");
    }
    repo.git(&format!("mv docs/adr {to}"));
}

#[test]
fn old_debt_stays_old_under_any_name() {
    for to in ["docs/why", "why", "examples/a/b/why", "vendor/notes", "docs/decisions/core"] {
        let repo = Repo::with_log();
        repo.write(".adr-dir", "docs/adr\n").append(ONE, "\nSee [gone](0009-gone.md).\n").commit();
        rename(&repo, to);
        repo.write(&format!("{to}/0004-use-redis.md"), record("Use Redis", "proposed")).stage();
        for options in ["--staged", "--base HEAD", "--base HEAD --trusted-config"] {
            let report = repo.finds(options, &["error stale-log-path .adr-dir"]);
            assert_eq!(report["summary"]["records"], 4, "{to}");
        }
        repo.ok("check --fix --base HEAD");
        assert_eq!(repo.read(".adr-dir"), format!("{to}\n"));
    }
}

#[test]
fn frozen_records_stay_guarded_whichever_folder_the_settings_name() {
    let repo = Repo::with_log();
    repo.configure("frozen: strict").commit();
    rename(&repo, "notes");
    repo.replace("notes/0001-use-postgres.md", "takes work", "is easy").remove("notes/0003-use-rust.md");
    repo.finds("--base HEAD", &["error frozen-edit", "error record-removed", "error stale-log-path .adrgate.yml"]);
    repo.replace(SETTINGS, "docs/adr", "notes");
    for options in ["--base HEAD", "--base HEAD --trusted-config", "--base HEAD --log notes"] {
        repo.finds(options, &["error frozen-edit", "error record-removed"]);
    }
}

#[test]
fn fix_follows_the_move_everywhere() {
    let settings = "# Ours\nlogs:\n  - path: ./docs/adr/ # here\n    frozen: strict\n    index: 'docs/adr/README.md'\n\
        allow:\n  - {rule: bad-date, path: docs/adr/0003-*.md, reason: docs/adr is old}\n";
    let outward = "\n[a](../../src/a.rs), [../guide.md](../guide.md), [docs](../README.md), [top](../../README.md), \
        [docs/adr/0002-use-a-queue.md](../adr/0002-use-a-queue.md)\n";
    let guide = "[docs/adr](adr/), [`adr/0001-use-postgres.md`](adr/0001-use-postgres.md#context), [adr][all], \
        ![plan](./adr/plan.png), docs/adr/0003-use-rust.md\n\n[all]: /docs/adr/README.md\n";
    for command in ["check --fix", "check --fix --base HEAD"] {
        let repo = Repo::with_log();
        repo.write(SETTINGS, settings).write(".adr-dir", "docs/adr\r\n").write("docs/guide.md", guide);
        repo.write("src/a.rs", "// docs/adr/0001-use-postgres.md\n").write("docs/adr/plan.png", "png");
        repo.write("README.md", "# Top\n").write("docs/README.md", "# Docs\n").write(README, "[guide](../guide.md)\n");
        repo.write("mkdocs.yml", "nav:\n  - docs/adr/0002-use-a-queue.md\n");
        repo.append(ONE, outward).replace(THREE, "2024-05-01", "2024-02-30").commit();
        rename(&repo, "why");
        repo.ok(command);
        assert_eq!(repo.read(".adr-dir"), "why\r\n");
        assert_eq!(repo.read(SETTINGS), settings.replace("docs/adr/", "why/"));
        assert_eq!(repo.read("src/a.rs"), "// why/0001-use-postgres.md\n");
        assert_eq!(
            repo.read("docs/guide.md"),
            "[why](../why/), [`../why/0001-use-postgres.md`](../why/0001-use-postgres.md#context), [adr][all], \
             ![plan](../why/plan.png), why/0003-use-rust.md\n\n[all]: /why/README.md\n"
        );
        repo.holds("mkdocs.yml", "- why/0002").holds("why/README.md", "(../docs/guide.md)").holds(
            "why/0001-use-postgres.md",
            "[a](../src/a.rs), [../docs/guide.md](../docs/guide.md), [docs](../docs/README.md), [top](../README.md), \
             [why/0002-use-a-queue.md](0002-use-a-queue.md)",
        );
        repo.untouched(command, 0);
        repo.stage().finds("--staged", &[]);
    }
}

#[test]
fn a_cited_path_and_a_navigation_entry_are_reported_once() {
    let repo = Repo::with_log();
    repo.write("mkdocs.yml", "nav:\n  - adr/0002-use-a-queue.md\n").write("a.md", format!("[{ONE}]({ONE})\n")).commit();
    rename(&repo, "docs/decisions");
    repo.finds("--base HEAD", &["warning stale-log-path mkdocs.yml", "warning stale-log-path a.md"]);
    repo.ok("check --fix --base HEAD");
    repo.holds("mkdocs.yml", "- decisions/0002-use-a-queue.md\n");
}

#[test]
fn logs_that_move_together_are_kept_apart() {
    let repo = Repo::new();
    for (dir, own) in [("a/adr", "sell"), ("b/adr", "ship")] {
        repo.write(&format!("{dir}/0001-keep-records.md"), record("Keep records", "accepted"));
        repo.write(&format!("{dir}/0002-{own}.md"), record(own, "accepted"));
    }
    repo.append("a/adr/0002-sell.md", "\n[b](../../b/adr/0001-keep-records.md)\n");
    repo.write(SETTINGS, "logs:\n  - path: a/adr\n  - path: b/adr\n").commit();
    repo.git("mv a/adr z");
    repo.git("mv b/adr y");
    repo.ok("check --fix --base HEAD");
    repo.holds(SETTINGS, "- path: z\n  - path: \"y\"\n").holds("z/0002-sell.md", "(../y/0001-keep-records.md)");
}

#[test]
fn a_log_that_would_be_lost_is_an_error() {
    let repo = Repo::with_log();
    rename(&repo, "examples/why");
    repo.run("check --base HEAD").exits(1).says("later checks will not find it").says(".adr-dir");
    repo.untouched("check --fix", 1).says("later checks will not find it");
    repo.write(".adr-dir", "examples/why\n").finds("--base HEAD", &[]);

    let repo = Repo::with_log();
    repo.write(SETTINGS, "logs:\n  - {path: '*/adr', frozen: strict}\n").commit();
    rename(&repo, "docs/why");
    repo.replace("docs/why/0002-use-a-queue.md", "takes work", "is easy");
    repo.finds("--base HEAD", &["error stale-log-path", "error frozen-edit"]);
}

#[test]
fn look_alikes_are_no_move() {
    let start = || {
        let repo = Repo::with_log();
        repo.write(".adr-dir", "docs/adr\n").write("shop/adr/0007-sell.md", record("Sell", "accepted")).commit();
        repo
    };
    let copy = |repo: &Repo, to: &str| {
        for path in [ONE, TWO, THREE] {
            repo.write(&path.replace("docs/adr", to), repo.read(path));
        }
    };
    let repo = start();
    copy(&repo, "examples/copy");
    assert_eq!(repo.finds("--base HEAD", &[])["summary"]["records"], 4);

    // The old records are put away, and the log starts again.
    repo.remove(ONE).remove(TWO).remove(THREE).add("0001-start-again");
    repo.run("check --base HEAD").says("record-removed").omits("stale-log-path");

    let repo = start();
    repo.git(&format!("mv {THREE} shop/adr/"));
    repo.run("check --base HEAD").omits("stale-log-path");

    let repo = start();
    repo.remove(ONE).remove(TWO).remove(THREE).write("docs/adr.tar.gz", "packed");
    repo.run("check --base HEAD").says("record-removed").omits("this change moves");
}

#[test]
fn a_pointer_to_a_log_without_records_works() {
    let repo = Repo::new();
    repo.write(".adr-dir", "why\n").ok("new Cache").says("why/0001");

    let repo = Repo::with_log();
    repo.write("shop/.adr-dir", "why\n").write(".adr-dir", "next\n").write("next/README.md", "# Decisions\n");
    repo.finds("", &[]);
    repo.ok("new Cache").says("next/0001");
    repo.at("shop").ok("new Sell").says("why/0001");
}

#[test]
fn new_starts_no_log_in_place_of_one_that_has_just_moved() {
    for (file, text) in [(".adr-dir", "docs/adr\n"), (SETTINGS, "logs:\n  - path: docs/adr\n")] {
        let repo = Repo::with_log();
        repo.write(file, text).commit();
        rename(&repo, "examples/why");
        repo.untouched("new Cache", 2).says(file).says("examples/why");
        repo.remove(file).untouched("new Cache", 2).says("where it is not found");
    }
}
