//! Saying what could not be read, and keeping quiet about what nobody would change.

use crate::indexes::TABLE;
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
fn records_without_a_state_are_counted() {
    let repo = log_with("");
    assert_eq!(repo.finds("", &[])["summary"]["without_state"], 3);
    repo.ok("check --verbose").says("3 records without a state").says("default-state");
    repo.configure("frozen: off").ok("check").omits("without a state");
    assert_eq!(repo.configure("default-state: accepted").finds("", &[])["summary"]["without_state"], 0);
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
fn an_index_that_lacked_most_records_is_one_warning_and_is_left_alone() {
    let repo = Repo::with_log();
    repo.write(README, TABLE).commit();
    repo.add("0004-add-a-cache").add("0005-add-logs").add("0006-add-traces").add("0007-add-alerts");
    // A change cannot excuse itself by adding many records at once.
    repo.finds("--base main", &["error index-missing-entry"; 4]);
    let report = repo.commit().finds("", &["warning index-missing-entry README.md"]);
    assert_eq!(report["findings"][0]["fixable"], false);
    repo.ok("new Shard --context Big. --decision Split.");
    repo.ok("deprecate 1");
    repo.finds("--base main", &[]);
    assert_eq!(repo.read(README), TABLE);
    repo.configure(&format!("index: [{README}]")).run("check").exits(1).says("ADR-0008 is not listed");
}

#[test]
fn usual_sections_are_asked_once_and_only_while_a_record_takes_shape() {
    let repo = Repo::with_log();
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

#[test]
fn commands_edit_the_state_in_a_site_component() {
    let repo = log_with("## Status\n\n<record-state value='proposed'></record-state>\n\n");
    repo.ok("accept 1");
    repo.ok("accept 2");
    repo.holds(ONE, "<record-state value='accepted'></record-state>\n").configure("frozen: strict").commit();
    repo.ok("supersede 1 --by 2");
    repo.holds(ONE, "<record-state value='superseded'></record-state>\n\nSuperseded by [");
    assert_eq!(repo.listed("status"), ["superseded", "accepted", "proposed"]);
    repo.finds("--base main", &[]);
}

#[test]
fn a_new_title_opens_with_a_bare_number_as_the_others_do() {
    let repo = log_with("Status: Accepted\n\n");
    repo.ok("new 'Add a cache'");
    repo.holds(FOUR, "# 4 Add a cache\n");
    assert_eq!(repo.listed("title"), ["Use postgres", "Use a queue", "Use rust", "Add a cache"]);
}

#[test]
fn the_name_of_a_draft_only_warns() {
    let repo = Repo::with_log();
    repo.write("docs/adr/adr-draft-caches.md", record("Add caches", "proposed")).stage();
    repo.ok("check --staged").says("warning[bad-filename]");
}

#[test]
fn an_unwritten_record_is_one_warning() {
    let repo = Repo::new();
    let prompts =
        ["Context", "Decision", "Options", "Consequences"].map(|name| format!("## {name}\n\n{{Say more.}}\n\n"));
    repo.write(ONE, format!("# One\n\nStatus: Proposed\nDate: n/a\n\n{}", prompts.concat()));
    repo.ok("check").says("4 passages are still").says("1 warning");
}
