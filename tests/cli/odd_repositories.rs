//! Repositories that are not a plain full clone.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, chown, symlink};

use crate::support::*;

const TAKEN: [&str; 1] = ["error duplicate-id 0003-use-go.md"];

/// Adds one fault on a branch, and expects every pair of sides to show it.
#[track_caller]
fn gates(repo: &Repo) {
    let base = repo.git("rev-parse --abbrev-ref HEAD");
    assert_eq!(repo.finds("", &[])["summary"]["records"], 3);
    repo.switch("-c topic").add("0003-use-go").stage().finds("--staged", &TAKEN);
    repo.commit().finds(&format!("--base {base}"), &TAKEN);
    repo.finds(&format!("--base {base} --head HEAD"), &TAKEN);
}

#[test]
fn other_object_and_ref_formats() {
    for format in ["--object-format=sha256", "--ref-format=reftable", "--separate-git-dir=../store"] {
        let repo = Repo::without_git();
        if repo.try_git(&format!("init -q -b main {format}")).code != Some(0) {
            eprintln!("skipped: this git has no {format}");
            continue;
        }
        repo.fill().stage().finds("--staged", &[]);
        gates(repo.commit());
        repo.switch("main").ok("new Add a cache").says("0004");
    }
}

#[test]
fn other_forms_of_the_index_and_the_store() {
    for command in
        ["update-index --split-index", "update-index --index-version 4", "config feature.manyFiles true", "gc -q"]
    {
        let repo = Repo::with_log();
        repo.git(command);
        gates(&repo);
    }
}

#[test]
fn a_linked_worktree_has_its_own_head_and_index() {
    let repo = Repo::with_log();
    repo.git("worktree add -q ../linked");
    gates(&repo.at("../linked"));
    repo.finds("", &[]);
}

#[test]
fn a_shallow_clone_works_until_the_base_is_cut_off() {
    let upstream = Repo::with_log();
    upstream.switch("-c other").add("0004-add-a-cache").commit().switch("main").write("a.txt", "a").commit();
    let clone = upstream.cloned("--depth 1 --no-single-branch");
    clone.run("check --base origin/other").exits(2).says("shallow").says("fetch");
    gates(&clone);
}

#[test]
fn a_partial_clone_fetches_what_it_lacks() {
    for filter in ["blob:none", "tree:0"] {
        let upstream = Repo::with_log();
        upstream.git("config uploadpack.allowFilter true");
        upstream.add("0003-use-go").commit();
        upstream.cloned(&format!("--no-checkout --filter={filter}")).finds("--base HEAD~1 --head HEAD", &TAKEN);
    }
}

#[test]
fn a_partial_clone_that_cannot_fetch_does_not_pass() {
    let upstream = Repo::with_log();
    upstream.git("config uploadpack.allowFilter true");
    let clone = upstream.cloned("--no-checkout --filter=blob:none");
    clone.git("remote set-url origin ../gone");
    clone.run("check --head HEAD").exits(2);
}

#[test]
fn a_partial_clone_that_cannot_fetch_skips_what_a_command_does_not_need() {
    let upstream = Repo::with_log();
    upstream.git("config uploadpack.allowFilter true");
    upstream.write("far/a.py", "# ADR-0002\n").write("far/b.md", "# B\n").ok("deprecate 3");
    upstream.commit();
    let clone = upstream.cloned("--sparse --filter=blob:none");
    clone.git("sparse-checkout set docs");
    clone.git("remote set-url origin ../gone");
    for command in ["audit", "status", "new Zed", "renumber 2"] {
        clone.ok(command).says("could not fetch: far/a.py");
    }
    clone.run("check --citations").exits(2);
}

#[test]
fn paths_outside_a_sparse_checkout_come_from_the_index() {
    for index in ["--no-sparse-index", "--sparse-index"] {
        let repo = Repo::with_log();
        repo.write("src/deep/guide.md", "# Guide\n").append(ONE, "\n[Guide](../../src/deep/guide.md#guide)\n").commit();
        repo.git(&format!("sparse-checkout set --cone {index} src"));
        assert!(!repo.has(ONE));
        assert_eq!(repo.finds("", &[])["summary"]["records"], 3);
        repo.git("sparse-checkout set docs");
        gates(&repo);
    }
}

#[test]
fn a_ceiling_hides_the_repository_above() {
    let repo = Repo::with_log();
    let inner = repo.write("inner/adr/0001-a.md", record("Stand alone", "accepted")).at("inner");
    assert_eq!(inner.listed("file").len(), 4);
    assert_eq!(inner.env("GIT_CEILING_DIRECTORIES", repo.root.to_str().unwrap()).listed("file"), ["adr/0001-a.md"]);
}

#[test]
fn a_submodule_is_another_project() {
    let repo = Repo::with_log();
    let library = repo.at("../library");
    library.fill().add("0003-use-go").git("init -q -b main");
    library.commit();
    repo.git("-c protocol.file.allow=always submodule -q add ../library library");
    repo.append(ONE, "\n[Theirs](../../library/unknown.md)\n").commit();
    gates(&repo);
    assert_eq!(repo.at("library").listed("file").len(), 4);
}

#[test]
fn a_name_that_is_not_utf8_is_never_dropped_in_silence() {
    let repo = Repo::with_log();
    let write = |name: &[u8]| std::fs::write(repo.root.join(OsStr::from_bytes(name)), record("Brew", "accepted"));
    if write(b"caf\xe9.txt").is_err() {
        return eprintln!("skipped: this file system takes only UTF-8");
    }
    repo.stage().finds("--staged", &[]);
    write(b"docs/adr/0003-caf\xe9.md").unwrap();
    repo.stage();
    for options in ["", "--staged"] {
        repo.run(&format!("check --verbose {options}")).says("0003-caf");
    }
}

#[test]
fn a_repository_of_another_owner_is_checked_once_git_trusts_it() {
    let repo = Repo::with_log();
    if repo.root.metadata().unwrap().uid() != 0 {
        return eprintln!("skipped: only root can give files away");
    }
    repo.add("0003-use-go").stage();
    for path in ["", ".git"] {
        chown(repo.root.join(path), Some(12345), None).unwrap();
    }
    let untrusted = repo.run("check --staged");
    assert!(untrusted.code == Some(1) || untrusted.stderr.contains("safe.directory"), "{untrusted}");
    repo.write("../.gitconfig", "[safe]\n\tdirectory = *\n").finds("--staged", &TAKEN);
}

#[test]
fn symlinks_are_followed_only_inside_the_repository() {
    let repo = Repo::with_log();
    repo.write("../outside/0004-far.md", "").write("far/.adr-dir", "../../outside\n");
    symlink("../../../outside/0004-far.md", repo.root.join("docs/adr/0004-far.md")).unwrap();
    symlink("adr", repo.root.join("docs/alias")).unwrap();
    symlink("loop", repo.root.join("docs/adr/loop")).unwrap();
    repo.append(ONE, "\n[The queue](../alias/0002-use-a-queue.md)\n").commit();
    for options in ["", "--head HEAD"] {
        let summary = &repo.finds(options, &[])["summary"];
        assert_eq!([&summary["records"], &summary["skipped"]], [3, 2], "{options}");
    }
}

#[test]
fn a_checkout_with_crlf_is_no_change() {
    let upstream = Repo::with_log();
    upstream.configure("frozen: strict").write(README, markers("ADR table")).ok("index");
    let clone = upstream.commit().cloned("-c core.autocrlf=true");
    clone.holds(ONE, "\r\n").finds("--base main", &[]);
    clone.untouched("index", 0);
}
