//! `list`, `show`, errors as JSON, and unsaved text.

use serde_json::json;

use crate::support::*;

/// ADR-0002 is superseded by ADR-0004, and that by ADR-0005. Only the successors say so.
fn chain() -> Repo {
    let repo = Repo::with_log();
    let with =
        |title: &str, status: &str, keys: &str| record(title, status).replace("date:", &format!("{keys}\ndate:"));
    repo.add_as("0002-use-a-queue", "superseded");
    repo.write("docs/adr/0004-use-kafka.md", with("Use Kafka", "superseded", "supersedes: ADR-0002\ntags: [Data]"));
    let keys = "supersedes: ADR-0004\ntags: [data, ops]\nReview_By: storage";
    repo.write("docs/adr/0005-shard-orders.md", with("Shard Übersee orders", "accepted", keys));
    repo
}

fn ids(repo: &Repo, options: &str) -> Vec<String> {
    column(&repo.ok(&format!("list --format json {options}")).json()["records"], "id")
}

fn unsaved(repo: &Repo, options: &str, text: &str) -> Ran {
    let before = repo.files();
    let ran = repo.exec(BINARY, &format!("check --stdin-filename {options}"), text);
    assert_eq!(repo.files(), before);
    ran
}

#[test]
fn records_are_found_by_the_path_that_they_bear_on() {
    let repo = chain();
    repo.write("src/pool.rs", "// ADR-0001\n").append(THREE, "\nSee `src/pool.rs`.\n").commit();
    assert_eq!(ids(&repo.at("src"), "--for pool.rs"), ["ADR-0001", "ADR-0003"]);
    assert_eq!(ids(&repo, "--for src/pool.rs --search postgres"), ["ADR-0001"]);
    repo.ok("list --for other.rs").says("No record matches");
}

#[test]
fn a_record_is_shown_with_both_ends_of_its_relations() {
    let repo = chain();
    let shown = &repo.ok("show kafka --format json").json()["record"];
    assert_eq!(shown["relations"], json!({"supersedes": ["ADR-0002"], "superseded-by": ["ADR-0005"]}));
    assert_eq!(shown["decision_summary"], "We will Use Kafka from now on.");
    assert_eq!(repo.ok("show 5 --format json").json()["record"]["fields"]["review-by"], "storage");
    assert_eq!(repo.ok("show 2 --format json").json()["record"]["live_end"], "ADR-0005");
    repo.ok("show 2").says("superseded-by  ADR-0004: Use Kafka").says("live end       ADR-0005");
    repo.run("show use").exits(2).says("matches 4 records");
}

#[test]
fn a_program_is_told_why_a_command_could_not_run() {
    let repo = Repo::with_log();
    for (line, part) in [
        ("check --base nowhere --format json", "nowhere"),
        ("show 9 --format=json", "`9`"),
        ("list --nonsense --format json", "--nonsense"),
        ("show --format json", "<RECORD>"),
    ] {
        let ran = repo.run(line).exits(2);
        let error = &ran.json()["error"];
        assert!(error["message"].as_str().unwrap().contains(part) && ran.stderr.contains(part), "{ran}");
        assert!(error["help"].is_string(), "{ran}");
    }
    assert_eq!(repo.run("show 9").exits(2).stdout, "");
    repo.ok("list --format json --help").omits("\"error\"");
    assert_eq!(repo.write(SETTINGS, "nonsense: 1\n").run("list --format json").json()["error"]["path"], SETTINGS);
}

#[test]
fn unsaved_text_stands_in_for_its_file() {
    let repo = Repo::with_log();
    let good = repo.read(TWO);
    let bad = good.replace("2024-05-01", "2024-02-30");
    unsaved(&repo, TWO, &bad).exits(1).says("bad-date");
    unsaved(&repo, "docs/adr/0002-twin.md", &record("Twin", "proposed")).exits(1).says("duplicate-id").says("1 error");
    unsaved(&repo, &format!("{TWO} --base HEAD"), &good.replace("We will", "We will never")).says("reworded");
    unsaved(&repo, TWO, &"a".repeat((4 << 20) + 1)).says("4 MiB");
    unsaved(&repo, &format!("{TWO} --fix"), "").exits(2).says("--fix");
    unsaved(&repo, "docs/adr", "").exits(2).says("is a folder");
    repo.write(TWO, &bad).replace(ONE, "2024-05-01", "2024-02-30");
    unsaved(&repo.at("docs"), "adr/0002-use-a-queue.md", &good).exits(0);
}

#[test]
fn unsaved_text_outside_every_log_passes() {
    for repo in [Repo::with_log(), Repo::new(), Repo::without_git()] {
        for path in ["notes.md", "../elsewhere.md"] {
            unsaved(&repo, path, "[gone](gone.md)\n").exits(0).says("is in no decision log");
        }
    }
}
