//! What a write leaves on disk, whatever happens to it.

use crate::support::*;

const GUIDE: &str = "docs/guide.md";

/// A log whose second record is linked from outside it and cited in code.
fn linked() -> Repo {
    let repo = Repo::with_log();
    repo.write(GUIDE, "See [the queue](adr/0002-use-a-queue.md).\n").write("src/jobs.py", "# Per ADR-0002.\n");
    repo.commit();
    repo
}

/// Leaves what a kill after the record's move leaves: the journal, and the other files as they were.
fn interrupted() -> Repo {
    let repo = linked();
    let change = |from: &str, to: &str, old: &str, new: &str| {
        let text = repo.read(from);
        serde_json::json!({"from": from, "to": to, "old": text, "new": text.replace(old, new)})
    };
    let moved = "docs/adr/0009-use-a-queue.md";
    let journal = serde_json::json!([{"from": TWO, "to": moved}, change(GUIDE, GUIDE, "0002", "0009")]);
    repo.write(".git/adrgate-unfinished.json", journal.to_string()).git(&format!("mv {TWO} {moved}"));
    repo
}

#[test]
fn an_interrupted_run_stops_everything_until_it_is_completed() {
    let repo = interrupted();
    for command in ["check", "check --staged", "hook pre-commit", "new Cache"] {
        repo.untouched(command, 2).says("interrupted with 1 file still to change").says(GUIDE).says("check --fix");
    }
    repo.ok("check --head HEAD");
    repo.untouched("check --fix --dry-run", 1).says("+See [the queue](adr/0009-use-a-queue.md).");
    repo.ok("check --fix").says("updated docs/guide.md").says("Completed an interrupted run.");
    repo.holds(GUIDE, "0009").ok("check");
}

#[cfg(unix)]
#[test]
fn a_killed_run_leaves_nothing_for_git_to_stage() {
    // The limit on the size of files kills it in its first write.
    let repo = linked();
    repo.append(TWO, &"word ".repeat(2000)).commit();
    let killed = repo.exec("sh", "-c 'ulimit -c 0; ulimit -f 2; adrgate deprecate 2'", "");
    assert_ne!(killed.code, Some(0), "{killed}");
    assert_eq!(repo.git("status --porcelain"), "");
    repo.ok("check");
    repo.ok("deprecate 2");
    assert_eq!(repo.git("status --porcelain --ignored"), format!("M {TWO}"));
    assert!(!repo.has(".git/adrgate-unfinished.json"));
}

#[test]
fn a_dry_run_applies_whatever_the_names_and_line_ends() {
    let mut names = vec!["a guide.md", "führer.md"];
    if cfg!(unix) {
        names.extend(["say \"so\".md", "tab\tand\\slash.md"]);
    }
    let link = "[it](docs/adr/0002-use-a-queue.md)";
    let texts = [format!("a\rb\n{link}\nc\r"), format!("\u{feff}{link}\r\n\x0c\x1b[1m\r\n"), link.to_owned()];
    for text in texts {
        let repo = Repo::with_log();
        for name in &names {
            repo.write(name, format!("{text}{}{text}", "\n.".repeat(9)));
        }
        let diff = repo.commit().untouched("renumber 2 --to 9 --dry-run", 0).stdout;
        repo.exec("git", "apply", &diff).exits(0);
        let applied = repo.files();
        repo.stage().git("reset -q --hard");
        repo.ok("renumber 2 --to 9");
        assert_eq!(applied, repo.holds(names[0], "0009").files());
    }
}

#[cfg(unix)]
#[test]
fn a_repair_through_a_symlink_is_not_offered() {
    let repo = Repo::with_log();
    repo.write("four.md", record("Add a cache", "accepted") + "\n[a](0009-use-rust.md)\n");
    std::os::unix::fs::symlink("../../four.md", repo.root.join("docs/adr/0004-add-a-cache.md")).unwrap();
    repo.run("check").says("is a symlink").omits("--fix` repairs");
    repo.untouched("check --fix", 0).says("is a symlink");
}

#[cfg(unix)]
#[test]
fn files_stay_their_owners() {
    use std::os::unix::fs::{MetadataExt, chown};
    let repo = Repo::with_log();
    let owner = |path: &str| repo.root.join(path).metadata().map(|it| (it.uid(), it.gid())).unwrap();
    // Only root can give the files away. For anyone else the owner is still held to stay the same.
    for path in [ONE, "docs/adr"] {
        let _ = chown(repo.root.join(path), Some(4242), Some(4243));
    }
    let before = owner(ONE);
    repo.ok("deprecate 1");
    repo.ok("new 'Add a cache'");
    assert_eq!([owner(ONE), owner("docs/adr/0004-add-a-cache.md")], [before; 2]);
}
