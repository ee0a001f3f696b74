//! The output formats.

use std::process::Stdio;

use serde_json::json;

use crate::support::*;

/// An old error, and a new error and warning.
fn faulty() -> Repo {
    let repo = Repo::new();
    repo.fill().replace(TWO, "2024-05-01", "2024-13-01").commit();
    repo.add("0003-use-go").add("0004-use-postgres").stage();
    repo
}

#[test]
fn every_format_agrees_on_the_exit_code_and_has_a_summary() {
    let repo = faulty();
    for format in ["text", "short", "json", "sarif", "github", "gitlab"] {
        let ran = repo.untouched(&format!("check --staged --format {format}"), 1).says("duplicate-id");
        let summary = if matches!(format, "sarif" | "gitlab") { &ran.stderr } else { &ran.stdout };
        assert!(format == "json" || summary.contains("5 records in 1 log"), "{ran}");
        repo.ok(&format!("check --staged --allow duplicate-id --format {format}"));
    }
}

#[test]
fn json_places_count_characters_from_one() {
    let report = faulty().finds(TWO, &["error bad-date"]);
    let place = ["line", "column", "end_line", "end_column"].map(|key| &report["findings"][0][key]);
    assert_eq!(place, [3, 7, 3, 17]);

    let repo = Repo::with_log();
    let column = |lead: &str| {
        repo.write(ONE, format!("{}\n{lead} [x](gone.md)\n", record("Use postgres", "accepted")));
        repo.finds("", &["error broken-link"])["findings"][0]["column"].clone()
    };
    assert_eq!(column("é日🦀"), column("abc"));
}

#[test]
fn json_has_the_other_end_and_the_counts() {
    let report = faulty().finds("--staged", &["error duplicate-id", "warning duplicate-title"]);
    assert_eq!(report["version"], 1);
    assert_eq!(column(&report["findings"][0]["related"], "path"), [THREE]);
    assert_eq!(report["findings"][0]["fixable"], false);
    let counts = ["logs", "records", "errors", "warnings", "existing", "allowed"].map(|key| &report["summary"][key]);
    assert_eq!(counts, [1, 5, 1, 1, 1, 0]);
}

#[test]
fn sarif_has_what_code_scanning_needs() {
    let repo = faulty();
    let sarif = repo.run("check --staged --format sarif").json();
    let run = &sarif["runs"][0];
    assert_eq!([&sarif["version"], &run["tool"]["driver"]["name"]], ["2.1.0", "adrgate"]);
    assert_eq!(column(&run["results"], "baselineState"), ["unchanged", "new", "new"]);
    for result in items(&run["results"]) {
        let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!(rule["id"], result["ruleId"]);
        for text in [&rule["shortDescription"], &rule["fullDescription"], &rule["help"], &result["message"]] {
            assert!(!text["text"].as_str().unwrap().is_empty());
        }
        let place = &result["locations"][0]["physicalLocation"];
        assert!(repo.has(place["artifactLocation"]["uri"].as_str().unwrap()));
        for key in ["startLine", "startColumn", "endLine", "endColumn"] {
            assert!(place["region"][key].as_u64().unwrap() >= 1);
        }
    }
    repo.run("check --staged --sarif ../out.sarif").exits(1).says("error[duplicate-id]");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&repo.read("../out.sarif")).unwrap(), sarif);
}

#[test]
fn sarif_encodes_paths_and_carries_repairs() {
    let repo = Repo::new();
    repo.write("docs/adr/0001-c# or f#.md", record("ADR-0007: Pick one", "accepted"));
    let result = &repo.run("check --format sarif").exits(1).json()["runs"][0]["results"][0];
    let change = &result["fixes"][0]["artifactChanges"][0];
    assert_eq!(change["artifactLocation"]["uri"], "docs/adr/0001-c%23%20or%20f%23.md");
    assert!(change["replacements"][0]["insertedContent"]["text"].as_str().unwrap().contains("0001"));
}

#[test]
fn gitlab_fingerprints_are_distinct_and_outlive_a_shift_of_lines() {
    let repo = Repo::with_log();
    let before = repo.append(ONE, "\n[a](a.md) and [b](b.md)\n").run("check --format gitlab").json();
    let after = repo.replace(ONE, "## Context", "\n\n## Context").run("check --format gitlab").json();
    assert_eq!(column(&before, "fingerprint"), column(&after, "fingerprint"));
    assert_ne!(before[0]["fingerprint"], before[1]["fingerprint"]);
    assert_eq!([&before[0]["check_name"], &before[0]["severity"]], ["broken-link", "major"]);
    assert_eq!(after[0]["location"], json!({"path": ONE, "lines": {"begin": 22}}));
}

#[test]
fn quoted_text_is_cut_and_has_no_control_characters() {
    let repo = Repo::with_log();
    repo.append(ONE, &format!("\n{0}\u{1b}[31m [x](gone.md) {0}\n", "word ".repeat(500)));
    let ran = repo.run("check").exits(1).omits("\u{1b}");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 160), "{ran}");
}

fn many_faults() -> Repo {
    let repo = Repo::new();
    for number in 0..120 {
        let text = record(&format!("Use tool {}", number % 50), "accepted") + "\n[x](gone.md)\n";
        repo.write(&format!("docs/adr/{:04}-tool-{number}.md", number % 90), text);
    }
    repo
}

#[test]
fn order_does_not_depend_on_the_thread_count() {
    let repo = many_faults();
    for command in ["check --format json", "check --format sarif", "graph", "list"] {
        let [one, many] = ["1", "7"].map(|threads| repo.env("RAYON_NUM_THREADS", threads).run(command).stdout);
        assert!(one.len() > 1000 && one == many, "{command}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let repo = many_faults();
    for (line, code) in [("check --format json", 1), ("check -v", 1), ("graph", 0), ("completions bash", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = repo.command(BINARY, line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(code), ""), "{line}");
    }
}

#[test]
fn list_shows_how_each_record_was_read() {
    let repo = Repo::new();
    repo.write("adr/RFC-007-a.md", "# RFC-007: Seven\n\n**Status:** ✅ Approved\n**Date:** May 1, 2024\n");
    repo.write("adr/008-b.md", "# 12-factor config\n").write("adr/009-c.md", record("Nine", "parked"));
    let accepted = repo.ok("list --status accepted --format json").json();
    let fields = ["id", "title", "date", "file", "log"].map(|key| column(&accepted["records"], key).concat());
    assert_eq!(fields, ["RFC-007", "Seven", "2024-05-01", "adr/RFC-007-a.md", "adr"]);
    for (status, title) in [("none", "12-factor config"), ("other", "Nine")] {
        let listed = repo.ok(&format!("list --status {status} --format json")).json();
        assert_eq!(column(&listed["records"], "title"), [title]);
    }
}

#[test]
fn explain_covers_each_rule_that_it_lists() {
    let repo = Repo::without_git();
    let listing = repo.ok("explain").stdout;
    let rules: Vec<&str> = listing.lines().map_while(|line| line.split_whitespace().next()).collect();
    assert!(rules.len() > 40);
    for rule in rules {
        assert!(repo.ok(&format!("explain {rule}")).says(rule).stdout.lines().count() > 5, "{rule}");
    }
}
