//! The git hooks, run by git itself where that is possible.

use std::os::unix::fs::PermissionsExt;

use crate::support::*;

const HOOKS: [&str; 3] = ["pre-commit", "pre-merge-commit", "pre-push"];

/// A repository with a log, and a clone of it with the hooks installed.
fn upstream_and_clone() -> (Repo, Repo) {
    let upstream = Repo::with_log();
    let clone = upstream.cloned("");
    clone.ok("hook install");
    (upstream, clone)
}

#[test]
fn install_is_repeatable_and_uninstall_takes_only_ours() {
    let repo = Repo::with_log();
    let hooks = repo.write(".git/hooks/commit-msg", "#!/bin/sh\n").at(".git/hooks");
    let before = hooks.files();
    repo.ok("hook install");
    let installed = hooks.files();
    assert_eq!(hooks.read("pre-commit"), include_str!("../../hooks/pre-commit"));
    assert_eq!(hooks.read("pre-push"), include_str!("../../hooks/pre-push"));
    for hook in HOOKS {
        assert_ne!(hooks.root.join(hook).metadata().unwrap().permissions().mode() & 0o100, 0, "{hook}");
    }
    repo.ok("hook install");
    assert_eq!(hooks.files(), installed);
    repo.ok("hook uninstall");
    assert_eq!(hooks.files(), before);
}

#[test]
fn a_foreign_hook_stops_the_whole_install() {
    let repo = Repo::with_log();
    let hooks = repo.write(".git/hooks/pre-push", "#!/bin/sh\nmake test\n").at(".git/hooks");
    let before = hooks.files();
    repo.run("hook install").exits(2).says("adrgate hook pre-push \"$@\"");
    repo.ok("hook uninstall");
    assert_eq!(hooks.files(), before);

    hooks.append("pre-push", "adrgate hook pre-push \"$@\" || exit\n");
    std::fs::set_permissions(hooks.root.join("pre-push"), std::fs::Permissions::from_mode(0o755)).unwrap();
    repo.ok("hook install");
    repo.ok("hook uninstall");
    hooks.holds("pre-push", "make test");
}

#[test]
fn install_goes_where_git_looks() {
    let repo = Repo::with_log();
    repo.git("worktree add -q ../linked");
    repo.at("../linked").ok("hook install");
    assert!(repo.has(".git/hooks/pre-commit"));
    repo.git("config core.hooksPath tools/hooks");
    repo.at("docs").ok("hook install");
    assert!(HOOKS.iter().all(|hook| repo.has(&format!("tools/hooks/{hook}"))));
}

#[test]
fn a_script_without_the_binary_fails_and_says_how_to_get_it() {
    let repo = Repo::with_log();
    repo.ok("hook install");
    for hook in HOOKS {
        repo.env("PATH", "/nonexistent").exec("/bin/sh", &format!(".git/hooks/{hook}"), "").exits(2).says("install");
    }
}

#[test]
fn every_way_to_commit_is_checked_against_what_it_commits() {
    let (_upstream, repo) = upstream_and_clone();
    repo.replace(TWO, "2024-05-01", "2024-13-01");
    repo.try_git("commit -a -m Bad").exits(1).says("bad-date");
    repo.try_git(&format!("commit -m Bad {TWO}")).exits(1).says("bad-date");
    repo.add("0004-add-a-cache").stage().at("docs").try_git("commit -m Bad").exits(1).says("bad-date");
    let good = repo.try_git("commit -q -m Good docs/adr/0004-add-a-cache.md").exits(0);
    assert!(good.stdout.lines().count() + good.stderr.lines().count() <= 1, "{good}");
    repo.env("ADRGATE_ALLOW", "bad-date").git("commit -m Waived");
}

#[test]
fn a_commit_in_a_linked_worktree_is_checked_there() {
    let (_upstream, repo) = upstream_and_clone();
    repo.git("worktree add -q ../linked");
    repo.at("../linked").add("0003-use-go").stage().try_git("commit -m Bad").exits(1).says("duplicate-id");
}

#[test]
fn a_clean_merge_with_a_collision_is_stopped() {
    let (_upstream, repo) = upstream_and_clone();
    repo.switch("-c topic").add("0004-add-a-cache").commit().switch("main").add("0004-add-a-proxy").commit();
    repo.try_git("merge --no-edit topic").exits(1).says("duplicate-id");
}

#[test]
fn a_clean_merge_is_not_blamed_for_what_it_brings_in() {
    let (upstream, repo) = upstream_and_clone();
    upstream.add("0003-use-go").commit();
    repo.switch("-c topic").add("0004-add-a-cache").commit();
    // The hook is silent when it passes, so it is asked for its report.
    repo.replace(".git/hooks/pre-merge-commit", "hook pre-commit", "hook pre-commit --format short");
    let pulled = repo.try_git("pull -q --no-rebase --no-edit origin main").exits(0);
    pulled.says("against each parent of the merge): no new findings; 2 old");
}

#[test]
fn the_commit_and_push_hooks_know_the_remotes_numbers() {
    let (upstream, repo) = upstream_and_clone();
    upstream.add("0004-add-a-proxy").commit();
    repo.switch("-c topic").add("0004-add-a-cache").stage().git("fetch -q");
    repo.try_git("commit -m Cache").exits(1).says("id-taken").says("0004-add-a-proxy.md");
    repo.commit().try_git("push origin topic").exits(1).says("id-taken");
}

#[test]
fn a_push_is_read_from_objects_and_each_ref_counts() {
    let (_upstream, repo) = upstream_and_clone();
    repo.switch("-c bad").add("0003-use-go").commit().switch("-c good main").add("0004-add-a-cache").commit();
    repo.try_git("push origin good bad").exits(1).says("0003-use-go.md");
    repo.git("branch also-good");
    let pushed = repo.add("0001-dirty").try_git("push -q origin good also-good").exits(0);
    assert!(pushed.stdout.lines().count() + pushed.stderr.lines().count() <= 1, "{pushed}");
}

#[test]
fn what_the_remote_has_already_is_not_the_pushers_fault() {
    let (upstream, repo) = upstream_and_clone();
    repo.switch("-c topic").add("0004-add-a-cache").commit().git("push -q origin topic");
    upstream.add("0003-use-go").replace(ONE, "takes work", "is easy").commit();
    repo.git("pull -q --no-rebase --no-edit --no-verify origin main");
    repo.try_git("push origin topic").exits(0).omits("frozen-edit");
    repo.switch("-c fresh").add("0005-add-a-proxy").commit().git("push -q origin fresh");
    repo.add("0005-add-a-log").commit().try_git("push origin fresh").exits(1).says("add-a-log").omits("use-go");
}

#[test]
fn a_forced_push_is_judged_from_where_it_leaves_the_remote() {
    let (_upstream, repo) = upstream_and_clone();
    repo.switch("-c topic").add("0004-add-a-cache").commit().git("push -q origin topic");
    repo.git("reset -q --hard main");
    repo.add("0004-add-a-proxy").commit().try_git("push -f origin topic").exits(0).omits("record-removed");
    repo.git("reset -q --hard main");
    repo.add("0003-use-go").commit().try_git("push -f origin topic").exits(1).says("duplicate-id");
}

#[test]
fn odd_lines_of_a_push() {
    let (_upstream, repo) = upstream_and_clone();
    let bad = repo.switch("-c topic").add("0003-use-go").commit().git("rev-parse HEAD");
    let pages = repo.switch("--orphan pages").write("index.html", "Hi").commit().git("rev-parse HEAD");
    let (none, unknown) = ("0".repeat(40), "1".repeat(40));
    let cases = [
        (String::new(), 0),
        (format!("(delete) {none} refs/heads/topic {bad}\n"), 0),
        (format!("refs/tags/v1 {bad} refs/tags/v1 {none}\n"), 0),
        (format!("refs/heads/pages {pages} refs/heads/pages {none}\n"), 0),
        (format!("refs/heads/topic {bad} refs/heads/topic {unknown}\n"), 1),
        ("nonsense\n".to_owned(), 2),
    ];
    for (input, code) in cases {
        repo.exec(BINARY, "hook pre-push origin somewhere", &input).exits(code);
    }
}

#[test]
fn the_framework_names_the_sides_through_the_environment() {
    let repo = Repo::with_log();
    repo.add("0003-use-go").commit().add("0004-add-a-cache").commit();
    let framework = repo.env("PRE_COMMIT", "1");
    framework.run("hook pre-commit").exits(1).says("duplicate-id");
    framework.env("GIT_INDEX_FILE", ".git/index").ok("hook pre-commit");
    for (from, code) in [("HEAD~1", 0), ("HEAD~2", 1)] {
        framework.env("PRE_COMMIT_FROM_REF", from).env("PRE_COMMIT_TO_REF", "HEAD").run("hook pre-commit").exits(code);
    }
}

#[test]
fn installing_without_a_log_says_that_the_hooks_will_fail() {
    Repo::new().ok("hook install").says("adrgate init");
    Repo::with_log().ok("hook install").omits("adrgate init");
}

#[test]
fn a_new_file_is_found_through_a_symlinked_root() {
    let repo = Repo::with_log();
    let alias = repo.root.with_file_name("alias");
    std::os::unix::fs::symlink(&repo.root, &alias).unwrap();
    let line = format!("check --stdin-filename '{}/docs/adr/0002-twin.md'", alias.display());
    repo.exec(BINARY, &line, &record("Twin", "proposed")).exits(1).says("duplicate-id");
}

/// Git has had such hooks since 2.54, so a script stands in for it.
#[test]
fn a_hook_in_gits_settings_counts_only_if_git_lists_it() {
    let repo = Repo::with_log();
    repo.git("config hook.adr.command 'adrgate hook pre-commit'");
    let with_git = |script: &str| {
        repo.write("bin/git", format!("#!/bin/sh\n{script}\n")).exec("chmod", "+x bin/git", "");
        repo.env("PATH", &repo.root.join("bin").display().to_string())
    };
    let newer = with_git("case \"$*\" in *'hook list pre-commit') echo adr ;; *) exit 1 ;; esac");
    newer.ok("hook install").says("through git's setting `hook.adr.command`");
    assert!(!repo.has(".git/hooks/pre-commit") && repo.has(".git/hooks/pre-push"));
    with_git("exit 129").ok("hook install").omits("git's setting");
    assert!(repo.has(".git/hooks/pre-commit"));
}
