//! Saying what could not be read, and keeping quiet about what nobody would change.

use crate::support::*;

const FOUR: &str = "docs/adr/0004-add-a-cache.md";

/// Three committed records, each with `header` under its title.
fn log_with(header: &str) -> Repo {
    let repo = Repo::new();
    for (path, title) in [(ONE, "1 Use postgres"), (TWO, "2 Use a queue"), (THREE, "3 Use rust")] {
        repo.write(path, format!("# {title}\n\n{header}## Context\n\nWhy {title}.\n\n## Decision\n\nWe will.\n"));
    }
    repo.commit();
    repo
}

#[test]
fn frozen_warns_of_what_it_cannot_guard() {
    let repo = log_with("");
    repo.replace(ONE, "We will", "We will not").remove(TWO).finds("--base main", &[]);
    let report =
        repo.configure("frozen: strict").finds("--base main", &["warning frozen-edit", "warning record-removed"]);
    assert!(column(&report["findings"], "help").iter().all(|help| help.contains("default-state")));
    repo.configure("frozen: strict, default-state: accepted");
    repo.finds("--base main", &["error frozen-edit", "error record-removed"]);
}

#[test]
fn commands_write_a_status_where_the_default_is_not_meant() {
    let repo = log_with("");
    repo.configure("frozen: strict, default-state: accepted").commit();
    repo.ok("new Cache --context Slow. --decision Cached.");
    repo.ok("deprecate 1");
    repo.ok("supersede 2 --by 3");
    assert_eq!(repo.listed("status"), ["deprecated", "superseded", "accepted", "proposed"]);
    repo.finds("--base main", &[]);
}

#[test]
fn usual_sections_are_asked_once_and_only_while_a_record_takes_shape() {
    let repo = Repo::with_log();
    repo.write(".adrgate.yml", "rules: {missing-section: warning}\n").commit();
    let bare = |status: &str| format!("---\nstatus: {status}\ndate: 2024-05-01\n---\n# Add a cache\n\nIt is cheap.\n");
    repo.write(FOUR, bare("accepted")).stage().finds("--base main", &["warning missing-section"]);
    repo.add("0005-add-logs").commit().finds("", &[]);
    repo.write(FOUR, bare("proposed")).commit().finds("", &["warning missing-section"]);
    repo.append(FOUR, "\n## Context\n\nPages are slow.\n").finds("--base main", &[]);
    repo.append(FOUR, "\n## Proposal\n\nCache them.\n\n## Consequences\n\nSome go stale.\n").finds("", &[]);
}

#[test]
fn an_identifier_in_a_slug_keeps_its_spelling() {
    let repo = Repo::with_log();
    repo.add("0004-index-user_id").add("0005-use-gRPC").finds("--base main", &[]);
    repo.write("docs/adr/0006-add_a_cache.md", record("Add a cache", "accepted"));
    repo.finds("--base main", &["warning bad-filename"]);
    repo.commit().finds("", &[]);
}

#[test]
fn a_bare_number_is_an_id_only_where_titles_open_with_theirs() {
    let text = "# 3 Add a cache\n\n## Context\n\nSlow.\n\n## Decision\n\nCached.\n";
    log_with("").write(FOUR, text).finds("--base main", &["error id-mismatch"]);
    Repo::with_log().write(FOUR, record("3 Tiers of cache", "accepted")).finds("--base main", &[]);
}
