//! A write changes what was asked and nothing else, and only on what a record states.

use crate::support::*;

/// Does what an editor would with the edits of the first finding of `rule`.
fn apply_edits(repo: &Repo, options: &str, rule: &str) {
    let report = repo.run(&format!("check --format json {options}")).json();
    let finding = items(&report["findings"]).iter().find(|finding| finding["rule"] == rule).unwrap();
    let mut edits: Vec<_> = items(&finding["edits"]).iter().collect();
    edits.sort_by_key(|edit| edit["start"].as_u64());
    for edit in edits.into_iter().rev() {
        let [start, end] = ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
        let path = edit["path"].as_str().unwrap();
        let mut text = repo.read(path);
        text.replace_range(start..end, edit["text"].as_str().unwrap());
        repo.write(path, text);
    }
}

#[test]
fn a_record_that_names_both_ends_of_a_move_keeps_both() {
    let repo = Repo::with_log();
    repo.write("lib/jobs.rb", "class Jobs; end\n");
    repo.append(ONE, "\n`lib/jobs.rb` becomes `app/jobs.rb`.\n").append(TWO, "\nSee `lib/jobs.rb`.\n").commit();
    repo.remove("lib/jobs.rb").write("app/jobs.rb", "class Jobs; end\n").ok("check --fix");
    repo.holds(ONE, "`lib/jobs.rb` becomes `app/jobs.rb`").holds(TWO, "`app/jobs.rb`");
}

#[test]
fn a_relation_with_words_left_over_is_never_repaired() {
    let repo = Repo::with_log();
    let says =
        |status: &str| format!("# Use go\n\n## Status\n\n{status}\n\n## Context\n\nSlow.\n\n## Decision\n\nGo.\n");
    for status in [
        "Accepted\n\nSupersedes [ADR-0003](0003-use-rust.md) for the billing service.",
        "Accepted\n\nWe talked for long. Supersedes [ADR-0003](0003-use-rust.md), some say.",
    ] {
        repo.write("docs/adr/0004-use-go.md", says(status)).untouched("check --fix", 0);
    }
    repo.write("docs/adr/0004-use-go.md", says("Accepted\n\nSupersedes [ADR-0003](0003-use-rust.md) (Use rust)."));
    repo.ok("check --fix");
    repo.holds(THREE, "status: superseded");
}

#[test]
fn a_view_takes_neither_a_record_nor_an_ignored_file() {
    let repo = Repo::with_log();
    let view = |path: &str| format!("    views:\n      - file: {path}\n        template: '{{{{ records|length }}}}'\n");
    repo.write("docs/adr/use-go.md", record("Use go", "accepted") + "\nUnlike Use rust.\n").commit();
    repo.write(SETTINGS, format!("logs:\n  - path: docs/adr\n{}", view("docs/adr/use-go.md"))).untouched("index", 2);
    repo.write(".gitignore", "build/\n");
    repo.write(SETTINGS, format!("logs:\n  - path: docs/adr\n{}", view("build/n.txt")))
        .untouched("index", 2)
        .says("ignore");
}

#[test]
fn the_edits_of_a_finding_redraw_a_grid() {
    let repo = Repo::with_log();
    let rule = "+------+----------+\n";
    let rows: String = (1..=3).map(|n| format!("| 000{n} | Accepted |\n{rule}")).collect();
    let index = "docs/adr/index.rst";
    repo.write(index, format!("Log\n===\n\n{rule}| ADR  | Status   |\n{}{rows}", rule.replace('-', "="))).commit();
    repo.replace(TWO, "accepted", "deprecated");
    apply_edits(&repo, "", "index-wrong-entry");
    repo.holds(index, "| 0001 | Accepted   |\n+------+------------+\n| 0002 | Deprecated |\n").finds("", &[]);
}

#[test]
fn the_edits_of_a_staged_check_fit_the_file_on_disk() {
    let repo = Repo::with_log();
    let (path, text) = ("docs/adr/0004-use-go.md", record("Use go", "accepted") + "\n[Rust](0008-use-rust.md)\n");
    repo.write(".gitattributes", "*.md text eol=crlf\n").write(path, text.replace('\n', "\r\n")).stage();
    apply_edits(&repo, "--staged", "broken-link");
    assert_eq!(repo.read(path), text.replace("0008", "0003").replace('\n', "\r\n"));
}

#[test]
fn a_dry_run_meets_the_refusals_of_the_run() {
    let repo = Repo::with_log();
    repo.write("src/main.rs", "// ADR-0002\n").commit().git("sparse-checkout set docs");
    assert_eq!(repo.run("renumber 2 --dry-run").code, repo.untouched("renumber 2", 2).code);
}

#[test]
fn an_empty_decision_is_not_put_in_force() {
    let repo = Repo::with_log();
    for filler in ["", "None recorded.", "TBD"] {
        let text = record("Use go", "proposed").replace("We will Use go from now on.", filler);
        repo.write("docs/adr/0004-use-go.md", text).untouched("accept 4", 1).says("Decision");
    }
}

#[test]
fn a_conflict_without_a_base_takes_it_from_the_index_of_git() {
    let repo = Repo::with_log();
    let index = |note: &str, last: &str| {
        let rows = ["0001-use-postgres", "0002-use-a-queue", "0003-use-rust", last].into_iter();
        let row = |stem: &str| {
            format!("| [{}]({stem}.md) | {} |\n", &stem[..4], if stem.ends_with("rust") { note } else { "-" })
        };
        "| ADR | Notes |\n|---|---|\n".to_owned() + &rows.filter(|stem| !stem.is_empty()).map(row).collect::<String>()
    };
    repo.write(README, index("never in a hot path", "")).commit().switch("-c work");
    repo.add("0005-use-zig").write(README, index("in a hot path", "0005-use-zig")).commit().switch("main");
    repo.add("0004-use-go").write(README, index("never in a hot path", "0004-use-go")).commit();
    repo.try_git("merge work").exits(1);
    repo.ok("check --fix");
    repo.holds(README, ".md) | in a hot path |\n| [0004](0004-use-go.md) | - |\n| [0005]");
}

#[test]
fn a_journal_that_came_with_the_files_is_not_carried_out() {
    let repo = Repo::without_git();
    let edit = |path: &str, old: &str, new: &str| serde_json::json!({"from": path, "to": path, "old": old, "new": new});
    let journal = serde_json::json!([edit("a.txt", "old", "new"), edit("b.txt", "old", "new")]);
    repo.fill().write("a.txt", "new").write("b.txt", "old").write(".adrgate-unfinished.json", journal.to_string());
    repo.untouched("check --fix", 2).says("nothing shows that adrgate wrote it here");
    repo.env("ADRGATE_TRUST_JOURNAL", "1").ok("check --fix");
    assert_eq!(repo.read("b.txt"), "new");
}

#[test]
fn a_pull_does_not_wake_a_run_that_was_undone() {
    let repo = Repo::with_log();
    let began_on = repo.write("a.txt", "old").write("b.txt", "old").commit().git("rev-parse --short=7 HEAD");
    let edit = |path: &str| serde_json::json!({"from": path, "to": path, "old": "old", "new": "new", "origin": began_on.trim()});
    repo.write(".git/adrgate-unfinished.json", serde_json::json!([edit("a.txt"), edit("b.txt")]).to_string());
    let journal = std::fs::File::options().write(true).open(repo.root.join(".git/adrgate-unfinished.json")).unwrap();
    journal.set_modified(std::time::UNIX_EPOCH).unwrap();
    repo.write("a.txt", "new").commit().untouched("check --fix", 0);
}

#[test]
fn a_name_keeps_its_time_of_day() {
    let repo = Repo::new();
    for day in 1..=3 {
        repo.write(&format!("adr/2024050{day}0930-tool-{day}.md"), record(&format!("Tool {day}"), "accepted"));
    }
    let made = repo.ok("new Cache --date 2025-02-03 --format json").json();
    let name = made["records"][0]["file"].as_str().unwrap();
    assert!(name.starts_with("adr/20250203") && name.len() == "adr/202502030930-cache.md".len(), "{name}");
}

#[test]
fn what_normalize_leaves_passes_after_init() {
    let repo = Repo::with_log();
    repo.ok("normalize --log docs/adr --yes").says("adrgate init --profile spec");
    repo.ok("init --profile spec --dir docs/adr");
    repo.ok("check");
}

#[test]
fn a_dated_title_can_be_rejected_twice_in_a_day() {
    let repo = Repo::new();
    repo.ok("init --profile dated");
    for _ in 0..2 {
        let made = repo.ok("new Cache --context Slow. --decision Cache. --date 2025-02-03 --format json").json();
        repo.ok(&format!("reject {} --reason Dear. --date 2025-02-03", made["records"][0]["file"].as_str().unwrap()));
    }
    assert_eq!(repo.listed("status").iter().filter(|state| *state == "rejected").count(), 2);
}

#[test]
fn normalize_reads_the_attributes_that_a_header_refers_to() {
    let repo = Repo::new();
    let path = "adr/0001-use-go.adoc";
    repo.write(path, "= 1. Use go\n:status: accepted\n:date: 2024-05-01\n\n* Status: {status}\n* Date: {date}\n\n== Context\n\nSlow.\n");
    repo.ok("normalize --log adr --yes");
    repo.holds(path, "*Status:* Accepted").holds(path, "*Date:* 2024-05-01");
}

#[test]
fn a_list_whose_items_are_all_one_stays_so() {
    let repo = Repo::with_log();
    let items = "1. [Use postgres](0001-use-postgres.md)\n1. [Use a queue](0002-use-a-queue.md)\n1. [Use rust](0003-use-rust.md)\n";
    repo.write(README, items).ok("new Cache");
    repo.holds(README, "\n1. [Cache](0004-cache.md)");
}
