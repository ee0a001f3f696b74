//! Hand-kept indexes, generated regions, `graph` and `status`.

use serde_json::{Value, json};

use crate::support::*;

pub const TABLE: &str = "# Decisions\n\n| ADR | Title | Status |\n|---|---|---|\n\
    | [0001](0001-use-postgres.md) | Use postgres | Accepted |\n\
    | [0002](0002-use-a-queue.md) | Use a queue | Approved |\n\
    | [0003](0003-use-rust.md) | Use rust | Accepted |\n";

#[test]
fn a_hand_kept_index_is_judged_by_meaning() {
    let repo = Repo::with_log();
    repo.write(README, TABLE).finds("", &[]);
    let wrong = [
        TABLE.replace("Approved", "Proposed"),
        format!("{TABLE}| [0003](0003-use-rust.md) | Use rust | Accepted |\n"),
        format!("{TABLE}| ADR-0009 | Gone | Accepted |\n"),
    ];
    for table in wrong {
        repo.write(README, table).finds("", &["error index-wrong-entry README.md"]);
    }
    repo.write(README, TABLE).add("0004-add-a-cache").finds("", &["error index-missing-entry 0004-add-a-cache.md"]);
    repo.configure("index: none").finds("", &[]);
}

#[test]
fn a_short_list_is_a_selection_and_a_lost_index_warns_once() {
    let repo = Repo::with_log();
    repo.write(README, TABLE).commit().remove(README).finds("--base main", &["warning index-missing-entry"]);
    repo.add("0004-add-a-cache").write(README, "Start with:\n\n- [Postgres](0001-use-postgres.md)\n").finds("", &[]);
}

const LIST: &str = "- [1](0001-use-postgres.md)\n- [2](0002-use-a-queue.md) - REMARK\n- [3](0003-use-rust.md)\n";

#[test]
fn a_state_in_one_items_prose_warns_and_is_not_rewritten() {
    let repo = Repo::with_log();
    let list = LIST.replace("REMARK", "replaces the cron jobs (deprecated)");
    repo.write(README, &list).finds("", &["warning index-wrong-entry README.md"]);
    repo.run("check --fix");
    assert_eq!(repo.read(README), list);
    repo.write(README, format!("## Accepted\n\n{list}")).finds("", &[]);
    let column = LIST.replace(".md)\n", ".md) - Accepted\n").replace("REMARK", "Deprecated");
    repo.write(README, column).finds("", &["error index-wrong-entry README.md"]);
}

#[test]
fn a_state_in_one_items_prose_follows_its_record() {
    let repo = Repo::with_log();
    repo.replace(TWO, "accepted", "proposed").write(README, LIST.replace("REMARK", "proposed")).ok("accept 2");
    assert_eq!(repo.read(README), LIST.replace("REMARK", "accepted"));
}

#[test]
fn status_calls_an_index_stale_when_check_has_an_error_for_it() {
    let repo = Repo::with_log();
    for (readme, health, errors) in [
        (format!("{TABLE}| [0003](0003-use-rust.md) | Use rust | Accepted |\n"), "stale", 1),
        (TABLE.replace("Approved", "Proposed"), "stale", 1),
        (LIST.replace("REMARK", "replaces the cron jobs (deprecated)"), "current", 0),
    ] {
        let status = repo.write(README, &readme).ok("status --format json").json();
        assert_eq!([&status["logs"][0]["index"], &status["logs"][0]["errors"]], [&json!(health), &json!(errors)]);
    }
}

/// 2 supersedes 1, and 3 is proposed.
fn varied() -> Repo {
    let repo = Repo::with_log();
    repo.replace(ONE, "accepted", "superseded").replace(THREE, "accepted", "proposed");
    repo.replace(TWO, "accepted", "accepted\ntags: [jobs]\nsupersedes: [ADR-0001]").commit();
    repo
}

#[test]
fn each_region_is_stale_until_it_is_written() {
    let regions = [
        ("current ADR records", "\n\n- [0001 — Use postgres](0001-use-postgres.md)\n- [0002 — ", "Accepted"),
        ("superseded ADR records", "\n\n- [0001 — Use postgres](0001-use-postgres.md)\n\n", "0002"),
        ("ADR table", "| [ADR-0002](0002-use-a-queue.md) | Use a queue | Accepted | 2024-05-01 |\n", "## "),
        ("ADR records by status", "| 2024-05-01 | [Use postgres](0001-use-postgres.md) | Superseded |\n", "ADR-0"),
        ("ADR graph", "ADR_0002 -->|supersedes| ADR_0001", "0003"),
    ];
    let repo = varied();
    for (name, present, absent) in regions {
        repo.write(README, format!("Before  \n\n{}\nAfter", markers(name))).finds("", &["error index-stale README.md"]);
        repo.untouched("index --dry-run", 0).says("+++ ");
        repo.ok("index");
        let text = repo.holds(README, present).read(README);
        assert!(
            text.starts_with("Before  \n\n<!--") && text.ends_with("-->\n\nAfter") && !text.contains(absent),
            "{text}"
        );
        repo.finds("", &[]);
        repo.untouched("index", 0);
    }
}

#[test]
fn two_lists_share_the_records_out() {
    let repo = varied();
    repo.write(README, markers("current ADR records") + &markers("superseded ADR records")).ok("index");
    let text = repo.read(README);
    assert_eq!(text.matches("0001-use").count(), 1);
    assert!(text.find("0001-use") > text.find("0003-use"));
}

#[test]
fn a_stale_region_is_old_only_while_the_log_is_untouched() {
    let repo = Repo::with_log();
    repo.write(README, markers("ADR table")).commit().write("a.txt", "a").finds("--base main", &[]);
    repo.add("0004-add-a-cache").finds("--base main", &["error index-stale"]);
}

#[test]
fn bad_markers_and_untitled_records_stop_the_writer() {
    let pair = markers("ADR table");
    let (begin, end) = pair.split_at(pair.find('\n').unwrap() + 1);
    let repo = Repo::with_log();
    for text in [begin.to_owned(), format!("{end}{begin}"), format!("{begin}{}{end}", markers("ADR graph"))] {
        repo.write(README, text).run("check").exits(1).says("index-markers");
        repo.untouched("index", 1);
    }
    repo.write(README, format!("```\n{begin}```\n")).untouched("index", 0).says("<!-- BEGIN GENERATED:");
    repo.write(README, &pair).replace(TWO, "# Use a queue\n", "").finds("", &["error bad-title 0002-use-a-queue.md"]);
    repo.untouched("index", 1).says(TWO);
}

#[test]
fn a_title_stays_in_its_place() {
    let repo = varied();
    repo.replace(TWO, "# Use a queue", "# A | B ] \"C\" `<!-- END GENERATED: ADR table -->`");
    repo.write(README, ["ADR table", "current ADR records", "ADR graph"].map(markers).join("\n")).ok("index");
    repo.finds("", &[]);
    repo.untouched("index", 0);
    let text = repo.read(README);
    let line = |start: &str| text.lines().find(|line| line.starts_with(start)).unwrap();
    assert_eq!(line("| [ADR-0002]").replace("\\|", "").matches('|').count(), 5);
    assert_eq!(line("  ADR_0002[").matches('"').count(), 2);
}

#[test]
fn an_edge_stated_on_both_ends_appears_once_with_its_inverse() {
    let repo = varied();
    repo.replace(ONE, "superseded", "superseded by ADR-0002");
    let graph = repo.replace(THREE, "proposed", "proposed\nrelated: [ADR-0002]").ok("graph").json();
    let edges = json!([
        {"from": "ADR-0002", "relation": "supersedes", "to": "ADR-0001"},
        {"from": "ADR-0001", "relation": "superseded-by", "to": "ADR-0002"},
    ]);
    assert_eq!(graph["edges"], edges);
    assert_eq!(graph["records"][1]["supersedes"], json!(["ADR-0001"]));
    assert_eq!(repo.ok("graph --head HEAD").json()["records"][0]["mtime"], "2024-05-01T09:00:00Z");
    repo.ok("graph --format mermaid").says("flowchart").says("ADR-0003: Use rust");
}

#[test]
fn a_record_is_digested() {
    let repo = Repo::new();
    let text = format!(
        "# 1. Digest\n\n## Context\n\n- A list comes first.\n\n{}\n\n## Considered Options\n\n- Tea\n- Coffee\n\n\
         ## Decision\n\nTea it is.\n\nMore.\n\n## Constraints\n\n- No sugar\n\n## Consequences\n\n\
         - Good, because it is warm\n- Bad, because it stains\n- Cups are needed\n\n### Neutral\n\n- It is brown\n",
        "lengthy ".repeat(100)
    );
    let record = &repo.write("adr/0001-digest.md", text).ok("graph").json()["records"][0];
    assert_eq!([&record["title"], &record["decision_summary"]], ["Digest", "Tea it is."]);
    let context = record["context"].as_str().unwrap();
    assert!((450..=510).contains(&context.len()) && context.trim_end_matches(['…', ' ']).ends_with("lengthy"));
    assert_eq!(record["considered_options"], json!(["Tea", "Coffee"]));
    assert_eq!(record["constraints"], json!(["No sugar"]));
    for (group, word) in [("good", "warm"), ("bad", "stains"), ("other", "Cups"), ("neutral", "brown")] {
        assert!(record["consequences"][group][0].as_str().unwrap().contains(word), "{record}");
    }
}

#[test]
fn json_lines_hold_records_edges_and_memories() {
    let output = varied().ok("graph --format jsonl").stdout;
    let lines: Value = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert_eq!(column(&lines, "kind").join(" "), "record record record edge edge memory memory memory");
    assert_eq!(lines[0]["path"], "adr/ADR-0001");
    let value = "Use rust — We asked whether to Use rust.";
    assert_eq!(lines[7], json!({"kind": "memory", "namespace": "adr-patterns", "key": "ADR-0003", "value": value}));
}

#[test]
fn status_advises_and_never_fails() {
    let repo = varied();
    let log = || repo.ok("status --format json").json()["logs"][0].clone();
    assert_eq!(log()["states"], json!({"accepted": 1, "proposed": 1, "superseded": 1}));
    assert_eq!(log()["tags"], json!([{"tag": "jobs", "count": 1}]));
    assert_eq!(log()["edges"], json!({"supersedes": 1}));
    assert_eq!(log()["index"], "absent");
    repo.write(README, markers("ADR table"));
    assert_eq!([&log()["index"], &log()["errors"]], [&json!("stale"), &json!(1)]);
    repo.ok("index");
    assert_eq!(log()["index"], "current");
    repo.replace(README, "<!-- END", "<!-- FIN").ok("status").says("README.md is invalid");
}

#[test]
fn a_declared_index_is_created_in_any_markup() {
    for name in ["list.md", "list.rst", "list.adoc"] {
        let (repo, path) = (Repo::with_log(), README.replace("README.md", name));
        repo.configure(&format!("index: [{name}]")).finds("", &["error index-missing-entry"]);
        repo.commit().write("a.txt", "a\n").stage().finds("--staged", &[]);
        repo.ok("check --fix");
        repo.holds(&path, "0003-use-rust").finds("", &[]);
        repo.write(&path, "Our decisions.\n").finds("", &["error index-missing-entry"; 3]);
        repo.ok("check --fix");
        repo.holds(&path, "Our decisions.\n\n").finds("", &[]);
        repo.remove(&path).ok("new Cache");
        repo.holds(&path, "0004-cache");
    }
}

#[test]
fn a_first_row_replaces_only_a_row_that_says_nothing_else() {
    let head = "| ADR | Title | Status |\n|---|---|---|\n";
    for (page, stays) in [
        (format!("{head}| _none yet_ | | |\n"), false),
        (format!("{head}| none yet | Ask Ann | |\n"), true),
        ("- none yet\n".to_owned(), false),
        (
            ".. list-table::\n   :header-rows: 1\n\n   * - ADR\n     - Title\n   * - none yet\n     -\n".to_owned(),
            false,
        ),
        ("|===\n|ADR |Title\n\n|none yet |\n|===\n".to_owned(), false),
    ] {
        let name = if page.starts_with("..") {
            "list.rst"
        } else if page.starts_with("|=") {
            "list.adoc"
        } else {
            "list.md"
        };
        let (repo, path) = (Repo::with_log(), README.replace("README.md", name));
        repo.configure(&format!("index: [{name}]")).write(&path, &page).ok("check --fix");
        assert_eq!(repo.read(&path).contains("none yet"), stays, "{}", repo.read(&path));
        repo.finds("", &[]);
    }
}

#[test]
fn a_copied_title_follows_its_record_and_own_wording_stays() {
    let path = README.replace("README", "0004-cache");
    for (row, follows) in [
        ("| [0004](0004-cache.md) | Add a cache | Proposed |\n", true),
        ("| [4. Add a cache](0004-cache.md) | | Proposed |\n", true),
        ("| [0004](0004-cache.md) | Why we Add a cache | Proposed |\n", false),
    ] {
        let repo = Repo::with_log();
        repo.write(&path, record("Add a cache", "proposed")).write(README, format!("{TABLE}{row}")).commit();
        repo.replace(&path, "# Add a cache", "# Add `a` | b");
        repo.finds("--base main", if follows { &["warning index-wrong-entry"] } else { &[] });
        repo.ok("check --base main --fix");
        repo.holds(README, &if follows { row.replace("Add a cache", "Add `a` \\| b") } else { row.to_owned() });
    }
}
