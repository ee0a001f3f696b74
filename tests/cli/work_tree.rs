//! Reading the work tree as git does.

use std::fs;

use crate::support::{ONE, Repo, TWO, record};

/// Three committed records, which it is an error to reword or remove.
fn frozen() -> Repo {
    let repo = Repo::new();
    repo.fill().configure("frozen: strict").commit();
    repo
}

/// Checks the records out anew, and makes git's index forget that it has seen them.
fn check_out(repo: &Repo) {
    fs::remove_dir_all(repo.root.join("docs")).unwrap();
    repo.git("checkout -q -- docs");
    repo.git("read-tree HEAD");
}

fn lfs_pointer(digit: &str) -> String {
    format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 200\n", digit.repeat(64))
}

#[test]
fn a_folder_or_submodule_in_a_records_place_removes_it() {
    let repo = frozen();
    repo.remove(ONE).write(&format!("{ONE}/data.txt"), "x\n");
    repo.run("check --base HEAD").exits(1).says("replaces it with a folder");

    let repo = frozen();
    let commit = repo.git("rev-parse HEAD");
    repo.git(&format!("update-index --cacheinfo 160000,{},{ONE}", commit.trim()));
    repo.run("check --staged").exits(1).says("replaces it with a submodule");
}

#[test]
fn an_lfs_pointer_is_unreadable_each_time_it_changes() {
    let repo = Repo::with_log();
    repo.write(TWO, lfs_pointer("a")).stage().finds("--staged", &["error unreadable-record"]);
    repo.run("check").says("Git LFS pointer").says("git lfs pull");
    repo.commit().add("0004-use-kafka").stage().finds("--staged", &[]);
    repo.write(TWO, lfs_pointer("b")).stage().finds("--staged", &["error unreadable-record"]);
}

#[test]
fn each_source_of_ignore_rules_hides_files_and_is_named() {
    for (file, setting) in [
        (".gitignore", ""),
        ("docs/.gitignore", ""),
        (".git/info/exclude", ""),
        ("../.config/git/ignore", ""),
        ("../mine", "config core.excludesFile ~/mine"),
        ("../mine", "config --global core.excludesFile ~/mine"),
    ] {
        let repo = Repo::with_log();
        if !setting.is_empty() {
            repo.git(setting);
        }
        repo.write(file, "# Not for sharing\n*scratch*\n").add("0002-scratch").finds("", &[]);
        repo.untouched("new 'Scratch space'", 2).says("`*scratch*` on line 2").says(file.trim_start_matches("../"));
    }
}

#[test]
fn ignore_rules_rank_as_in_git() {
    let repo = Repo::with_log();
    repo.write(".git/info/exclude", "*.md\n").write("docs/.gitignore", "!*kept*\n");
    repo.add("0004-kept").add("0005-hidden");
    assert_eq!(repo.listed("file").len(), 4);
    // Nothing brings back a file in an ignored folder, but what git tracks there stays.
    repo.write(".gitignore", "/docs/\n");
    assert_eq!(repo.listed("file").len(), 3);
    repo.untouched("new 'Also kept'", 2).says("`/docs/`");
}

#[test]
fn a_linked_work_tree_shares_the_excludes() {
    let repo = Repo::with_log();
    repo.write(".git/info/exclude", "*scratch*\n").git("worktree add -q ../linked");
    let linked = repo.at("../linked");
    linked.add("0009-scratch").untouched("new 'Scratch space'", 2).says("info/exclude");
    assert_eq!(linked.listed("file").len(), 3);
    repo.ok("new 'Use Kafka'").says("0004-use-kafka.md");
}

#[test]
fn a_gitignore_counts_outside_git() {
    let repo = Repo::without_git();
    repo.fill().write(".gitignore", "*scratch*\n").add("0002-scratch").finds("", &[]);
    repo.untouched("new 'Scratch space'", 2).says(".gitignore");
}

#[test]
fn case_is_ignored_where_git_ignores_it() {
    let repo = frozen();
    repo.git("config core.ignoreCase true");
    repo.write(".gitignore", "*SCRATCH*\n").add("0002-scratch");
    fs::rename(repo.root.join(ONE), repo.root.join("docs/adr/0001-Use-Postgres.md")).unwrap();
    fs::rename(repo.root.join("docs"), repo.root.join("Docs")).unwrap();
    repo.finds("--base HEAD", &[]);
    assert_eq!(repo.listed("file")[0], ONE);
}

#[test]
fn a_decomposed_name_is_the_tracked_one() {
    let (composed, decomposed) = ("docs/adr/0004-caf\u{e9}.md", "docs/adr/0004-cafe\u{301}.md");
    let repo = Repo::with_log();
    repo.write(composed, record("Caf\u{e9}", "accepted")).commit().git("config core.precomposeUnicode true");
    fs::rename(repo.root.join(composed), repo.root.join(decomposed)).unwrap();
    assert_eq!(repo.listed("file")[3..], [composed]);
}

#[test]
fn converted_line_ends_are_no_change_and_are_kept() {
    let repo = Repo::new();
    repo.fill().add_as("0004-use-kafka", "proposed").write("docs/schema.sql", "select 1;\n");
    repo.write(".adrgate.yml", "needs-record: [docs/schema.sql]\n").write(".gitattributes", "docs/** eol=crlf\n");
    check_out(repo.commit());
    repo.holds("docs/schema.sql", "\r\n").finds("--base HEAD", &[]);
    repo.append("docs/schema.sql", "select 2;\r\n").finds("--base HEAD", &["error missing-decision"]);
    repo.ok("accept 4");
    repo.holds("docs/adr/0004-use-kafka.md", "status: accepted\r\n");
}

#[test]
fn an_expanded_ident_is_no_wording() {
    let repo = frozen();
    check_out(repo.append(ONE, "\nVersion $Id$ of this.\n").write(".gitattributes", "*.md ident\n").commit());
    repo.holds(ONE, "$Id: ").finds("--base HEAD", &[]);
    repo.ok("deprecate 1");
    repo.holds(ONE, "$Id: ").finds("--base HEAD", &[]);
    repo.replace(ONE, "We will", "We will not").finds("--base HEAD", &["error frozen-edit"]);
}

#[test]
fn a_declared_encoding_is_read_and_never_overwritten() {
    let repo = frozen();
    repo.write(".gitattributes", "0001-* working-tree-encoding=UTF-16LE\n").git("add .gitattributes");
    repo.git("commit -qm encoding");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let text = repo.read(ONE);
    repo.write(ONE, utf16(&text)).finds("", &[]);
    repo.finds("--base HEAD", &[]);
    repo.untouched("deprecate 1", 2).says("not UTF-8");
    repo.write(ONE, utf16(&text.replace("We will", "We will not"))).finds("--base HEAD", &["error frozen-edit"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    use super::*;
    use crate::support::{BINARY, Ran};

    /// Runs a command while `dir` has this `mode`. Root first gives up its right to read everything.
    fn run_with_mode(repo: &Repo, dir: &str, mode: u32, line: &str) -> Ran {
        let set_mode = |mode| fs::set_permissions(repo.root.join(dir), fs::Permissions::from_mode(mode)).unwrap();
        set_mode(mode);
        let ran = if is_root(repo) {
            repo.exec("setpriv", &format!("{POWERLESS} '{BINARY}' {line}"), "")
        } else {
            repo.run(line)
        };
        set_mode(0o755);
        ran
    }

    const POWERLESS: &str = "--bounding-set=-all --inh-caps=-all";

    fn is_root(repo: &Repo) -> bool {
        repo.root.metadata().unwrap().uid() == 0
    }

    fn can_be_locked_out(repo: &Repo) -> bool {
        let can = !is_root(repo)
            || repo.command("setpriv", &format!("{POWERLESS} true")).status().is_ok_and(|status| status.success());
        if !can {
            eprintln!("skipped: root lists every folder, and `setpriv` cannot change that here");
        }
        can
    }

    #[test]
    fn a_log_that_cannot_be_listed_stops_the_run() {
        let repo = Repo::with_log();
        if !can_be_locked_out(&repo) {
            return;
        }
        repo.write("docs/adr/more/notes.txt", "x\n").write("api/decisions/0001-a.md", record("A", "accepted"));
        for dir in ["docs", "docs/adr", "docs/adr/more", "api/decisions"] {
            for (mode, line) in [(0o000, "check"), (0o100, "check --base HEAD"), (0o400, "new Cache")] {
                run_with_mode(&repo, dir, mode, line).exits(2).says(&format!("cannot list {dir},"));
            }
        }
        run_with_mode(&repo, "docs/adr", 0o000, "check --staged").exits(0);
    }

    #[test]
    fn another_folder_that_cannot_be_listed_is_named_and_not_deleted() {
        let repo = Repo::with_log();
        if !can_be_locked_out(&repo) {
            return;
        }
        repo.write("data/db/schema.sql", "select 1;\n").append(ONE, "\nSee [the schema](../../data/db/schema.sql).\n");
        repo.write(".adrgate.yml", "needs-record: [data]\n").commit();
        for (mode, line) in [(0o000, "check"), (0o000, "check --base HEAD"), (0o400, "check --base HEAD")] {
            run_with_mode(&repo, "data", mode, line).exits(0).says("data could not be listed");
        }
    }

    #[test]
    fn a_symlink_in_a_records_place_removes_it() {
        for target in ["/nowhere", "missing.md", "0003-use-rust.md", ".."] {
            let repo = frozen();
            symlink(target, repo.remove(ONE).root.join(ONE)).unwrap();
            repo.run("check --base HEAD").exits(1).says("record-removed").says("replaces it with a symlink");
        }
    }

    #[test]
    fn a_symlink_to_the_records_own_text_removes_nothing() {
        for (moved, target) in [("docs/one.md", "../one.md"), ("docs/adr/old/one.md", "old/one.md")] {
            let repo = Repo::new();
            repo.fill().configure("frozen: strict, exclude: [old]").commit();
            repo.write(moved, repo.read(ONE)).remove(ONE);
            symlink(target, repo.root.join(ONE)).unwrap();
            repo.finds("--base HEAD", &[]);
            repo.commit().add("0004-use-kafka").finds("--base HEAD", &[]);
        }
    }

    #[test]
    fn a_checkout_without_symlinks_is_no_change() {
        let repo = frozen();
        repo.write("notes/one.md", repo.read(ONE)).remove(ONE);
        symlink("../../notes/one.md", repo.root.join(ONE)).unwrap();
        let clone = repo.commit().cloned("-c core.symlinks=false");
        clone.holds(ONE, "../../notes/one.md").finds("--base HEAD", &[]);
        clone.replace("notes/one.md", "We will", "We will not").finds("--base HEAD", &["error frozen-edit"]);
    }

    #[test]
    fn filtered_records_are_compared_as_they_are_checked_out() {
        let repo = Repo::new();
        repo.write("rot13", "tr a-zA-Z n-za-mN-ZA-M\n").write(".gitattributes", "*.md filter=secret\n");
        repo.git("config filter.secret.clean 'sh rot13'");
        repo.git("config filter.secret.smudge 'sh rot13'");
        repo.git("config filter.secret.required true");
        check_out(repo.fill().configure("frozen: strict").commit());
        repo.at("docs").finds("--base HEAD", &[]);
        repo.ok("deprecate 1");
        repo.holds(ONE, "We will").at("docs").finds("--base HEAD", &[]);
        repo.replace(TWO, "We will", "We will not").finds("--base HEAD", &["error frozen-edit"]);
        repo.git("config filter.secret.smudge false");
        repo.run("check --base HEAD").exits(2).says("filter `secret`");
    }
}
