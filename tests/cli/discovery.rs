//! Which folders are logs, and which of their files are records.

use crate::support::{Repo, record};

const CHAPTER: &str = "# Getting started\n\n## Context\n\nRead on.\n";
const TOPICS: [&str; 4] = [
    "operations/002-use-queues.md",
    "operations/004-use-cron.md",
    "security/001-use-keys.md",
    "security/003-use-vpn.md",
];

fn decide(repo: &Repo, paths: &[&str]) {
    for path in paths {
        let subject = path.trim_end_matches(".md").rsplit('-').next().unwrap();
        repo.write(path, record(&format!("Use {subject}"), "accepted"));
    }
}

fn by_topic() -> Repo {
    let repo = Repo::new();
    decide(&repo, &TOPICS);
    repo.write("guide/01-start.md", CHAPTER).write("guide/02-go-on.md", CHAPTER);
    repo.write("README.md", "# Project\n\n[Gone](gone.md)\n").write("plan.md", record("Grow", "accepted")).commit();
    repo
}

#[test]
fn a_folder_of_decisions_is_a_log_whatever_its_name() {
    for paths in [
        ["docs/why/001-use-keys.md", "docs/why/002-use-cron.md"],
        ["choices/2024-05-01-use-keys.md", "choices/2024-05-02-use-cron.md"],
        ["001-use-keys.md", "002-use-cron.md"],
    ] {
        let repo = Repo::new();
        decide(&repo, &paths);
        assert_eq!(repo.listed("file"), paths);
    }
}

#[test]
fn other_numbered_documents_are_no_log() {
    let repo = Repo::with_log();
    for (folder, text) in [
        ("guide", CHAPTER),
        ("tasks", "# Task\n\nStatus: accepted\n\n## Background\n\nIt is slow.\n"),
        ("specs", "# Spec\n\nStatus: draft\n\n## Problem\n\nSlow.\n\n## Proposed solution\n\nCache.\n"),
        ("puzzles", "# Sum\n\n## Problem\n\nAdd.\n\n## Solution\n\nLoop.\n\n## Alternatives\n\nFold.\n"),
        ("minutes", "# Monday\n\n## Context\n\nWeekly.\n\n## Decision\n\nMeet again.\n"),
    ] {
        for number in 1..=4 {
            repo.write(&format!("{folder}/{number:03}-part.md"), text);
        }
    }
    decide(&repo, &["guide/005-use-keys.md"]);
    assert_eq!(repo.finds("", &[])["summary"]["logs"], 1);
}

#[test]
fn other_sequences_stay_logs_of_their_own() {
    let repo = by_topic();
    decide(&repo, &["web/001-use-forms.md", "web/002-use-css.md"]);
    assert_eq!(repo.fill().finds("", &[])["summary"]["logs"], 3);
    repo.at("security").ok("new Rotate");
    assert!(repo.has("security/005-rotate.md"));
}

#[test]
fn a_new_record_goes_to_a_topic_with_a_number_that_is_free_in_all() {
    let repo = by_topic();
    repo.at("security").ok("new Rotate");
    repo.ok("new Audit");
    assert!(repo.has("security/005-rotate.md") && repo.has("security/006-audit.md"));
}

#[test]
fn a_log_that_appears_does_not_bring_its_old_faults_as_new() {
    for [first, second] in
        [["why/001-use-keys.md", "why/002-use-cron.md"], ["design/ADR-001-use-keys.md", "design/ADR-002-use-cron.md"]]
    {
        let repo = Repo::with_log();
        decide(&repo, &[first]);
        repo.append(first, "\n[Gone](gone.md)\n").commit();
        decide(&repo, &[second]);
        assert_eq!(repo.stage().finds("--staged", &[])["summary"]["logs"], 2);
    }
}

#[test]
fn a_log_does_not_vanish_when_a_change_tips_the_evidence() {
    let repo = Repo::with_log();
    decide(&repo, &["why/001-use-keys.md", "why/002-use-cron.md"]);
    repo.commit().replace("why/002-use-cron.md", "## Decision", "## Verdict").stage();
    for options in ["--staged", "--staged --trusted-config"] {
        repo.run(&format!("check {options}")).omits("record-removed").says("2 logs");
    }
}

#[test]
fn a_second_topic_takes_nothing_from_the_first() {
    let repo = Repo::new();
    decide(&repo, &["security/001-use-keys.md", "security/002-use-vpn.md"]);
    repo.append("security/001-use-keys.md", "\n[Gone](gone.md)\n").commit();
    decide(&repo, &["operations/003-use-cron.md"]);
    assert_eq!(repo.stage().finds("--staged", &[])["summary"]["records"], 3);
}

#[test]
fn a_thin_record_stays_one_in_a_new_folder() {
    let repo = by_topic();
    repo.write("network/005-use-dns.md", "# Use DNS\n");
    assert_eq!(repo.listed("file").len(), 5);
}

#[test]
fn the_search_says_where_it_stops() {
    let repo = Repo::new();
    for course in 0..203 {
        repo.write(&format!("courses/c{course}/01-start.md"), CHAPTER);
    }
    repo.run("check").exits(2).says("left 3 folders unread");
    decide(&repo, &["team/our/design/001-use-keys.md", "team/our/design/002-use-cron.md"]);
    repo.ok("check").says("left 4 folders unread");
    repo.ok("check --log team/our/design").omits("unread");
}

#[test]
fn a_draft_without_a_number_is_a_record() {
    let repo = Repo::new();
    decide(&repo, &["design/adr-001-use-keys.md", "design/adr-002-use-cron.md"]);
    decide(&repo, &["design/adr-draft-queues.md", "design/ADRx-caches.md", "design/adr-XXX-use-dns.md"]);
    decide(&repo, &["design/adr-template.md", "design/adr-NNN-short-title.md", "design/adr-process.md"]);
    repo.write("design/adr-draft-notes.md", CHAPTER);
    let mut titles = repo.listed("title");
    titles.sort();
    assert_eq!(titles, ["Use caches", "Use cron", "Use dns", "Use keys", "Use queues"]);
}

#[test]
fn other_branches_are_read_by_the_declared_file_name() {
    let repo = Repo::new();
    repo.configure("filename: ['{slug}-{NNNN}']");
    repo.write("docs/adr/use-the-keys-0001.md", record("Use keys", "accepted")).commit();
    repo.git("switch -c other");
    repo.write("docs/adr/use-the-cron-0002.md", record("Use cron", "accepted")).commit();
    repo.git("switch main");
    repo.ok("new Rotate");
    assert!(repo.has("docs/adr/rotate-0003.md"));
}

#[test]
fn an_unreadable_file_in_a_folder_that_repeats_numbers_stays_a_record() {
    let repo = Repo::with_log();
    repo.write("docs/adr/talks/0001-slides.md", CHAPTER).write("docs/adr/talks/0002-video.md", b"\0\x01\x02\0\0\xff\0");
    let files = repo.listed("file");
    assert!(files.iter().any(|file| file.ends_with("0002-video.md")), "{files:?}");
    assert!(!files.iter().any(|file| file.ends_with("0001-slides.md")), "{files:?}");
}
