//! A team's own checks.

use crate::support::*;

const NEW: &str = "docs/adr/0004-use-go.md";

fn with_checks(checks: &[&str]) -> Repo {
    let repo = Repo::with_log();
    let entries: String = checks.iter().map(|check| format!("      - {check}\n")).collect();
    repo.write(SETTINGS, format!("logs:\n  - path: docs/adr\n    checks:\n{entries}")).commit();
    repo
}

/// A record with more lines in its frontmatter.
fn with_keys(status: &str, keys: &str) -> String {
    record("Use go", status).replacen("date:", &format!("{keys}\ndate:"), 1)
}

/// Each new finding's check, and the text that it points at.
fn broken(repo: &Repo, options: &str) -> Vec<String> {
    let report = repo.stage().run(&format!("check --staged --format json {options}")).json();
    let mut found = Vec::new();
    for finding in items(&report["findings"]).iter().filter(|finding| finding["rule"] == "house-rule") {
        let [line, start, end] =
            ["line", "column", "end_column"].map(|key| finding[key].as_u64().unwrap() as usize - 1);
        let path = finding["path"].as_str().unwrap();
        let text = if repo.has(path) { repo.read(path) } else { String::new() };
        let quoted = text.lines().nth(line).and_then(|line| line.get(start..end)).unwrap_or("");
        found.push(format!("{} {quoted}", finding["check"].as_str().unwrap()).trim().to_owned());
    }
    found
}

#[test]
fn each_item_is_tested_at_its_place_in_any_carrier() {
    let repo = with_checks(&["{name: area, field: area, one-of: [data, web]}"]);
    for (extension, text) in [
        ("md", "---\narea: [data, wbe]\n---\n# Use go\n"),
        ("md", "---\r\narea:\r\n  - data\r\n  - wbe\r\n---\r\n# Use go\r\n"),
        ("md", "# Use go\n\n**Area:** `data`, wbe\n"),
        ("md", "# Use go\n\n- Status: accepted\n- Area:\n  - data\n  - wbe\n- Date: 2024-05-01\n"),
        ("md", "# Use go\n\n| Field | Value |\n|---|---|\n| Status | accepted |\n| Area | data, wbe |\n"),
        ("md", "# Use go\n\n## Context\n\nWhy.\n\n## Area\n\n- data\n- wbe\n\n## More\n\n- other\n"),
        ("rst", "Use go\n======\n\n:Status: accepted\n:Area: data, wbe\n"),
        ("adoc", "= Use go\n:status: accepted\n:area: data, wbe\n"),
    ] {
        let path = format!("docs/adr/0004-use-go.{extension}");
        assert_eq!(broken(repo.write(&path, text), ""), ["area wbe"], "{text}");
        repo.remove(&path);
    }
}

#[test]
fn a_line_with_commas_matches_as_a_list_or_as_a_sentence() {
    let repo =
        with_checks(&[r"{name: who, field: owners, match: '^@\w+$'}", r"{name: why, field: urgency, match: '^low\b'}"]);
    repo.write(NEW, "# Use go\n\n**Owners:** @web, ann, @data\n**Urgency:** low, for now\n");
    assert_eq!(broken(&repo, ""), ["who ann"]);
}

#[test]
fn an_empty_field_is_there_but_meets_no_test() {
    let repo = with_checks(&[
        "{name: a, field: owner}",
        "{name: b, field: owner, match: .}",
        "{name: c, field: owner, match: ., optional: true}",
    ]);
    assert_eq!(broken(repo.write(NEW, with_keys("accepted", "owner:")), ""), ["b owner"]);
}

#[test]
fn patterns_work_with_either_line_end() {
    let repo = with_checks(&[
        r"{name: two, section: Context, match: '\.\n\n\w'}",
        "{name: end, forbid: 'work[.]$'}",
        "{name: long, match: '^', min: 20, max: 20}",
    ]);
    let text = record("Use go", "accepted").replace("## Decision", "And more.\n\n## Decision");
    for text in [text.replace('\n', "\r\n"), text] {
        assert_eq!(broken(repo.write(NEW, text), ""), ["end work."]);
    }
}

#[test]
fn only_what_a_change_adds_is_new() {
    let (repo, old) = (Repo::with_log(), "docs/adr/0001-use-postgres.md");
    repo.append(old, "\nTODO: costs.\n")
        .commit()
        .configure("checks: [{name: todo, forbid: TODO}, {name: owner, field: owner}]");
    assert_eq!(broken(&repo, ""), [""; 0]);
    assert_eq!(broken(repo.commit().append(old, "\nTODO: risks.\n"), ""), ["todo TODO"]);
}

#[test]
fn where_selects_by_state_word_field_and_path() {
    let repo = with_checks(&[
        "{name: state, field: x, where: {status: approved, tags: [Security, law]}}",
        "{name: word, field: x, where: {status: under-water}}",
        "{name: path, field: x, where: {path: '**/*-java.md'}}",
    ]);
    assert_eq!(broken(repo.write(NEW, with_keys("proposed", "tags: [security]")), ""), [""; 0]);
    assert_eq!(broken(repo.write(NEW, with_keys("accepted", "tags: [web, security]")), ""), ["state # Use go"]);
    assert_eq!(broken(repo.write(NEW, with_keys("Under water (May)", "tags: []")), ""), ["word # Use go"]);
    assert_eq!(broken(repo.remove(NEW).add("0004-use-java"), ""), ["path # Use java"]);
}

#[test]
fn other_files_can_be_required_or_forbidden() {
    let repo = with_checks(&[
        "{name: sign, file: README.md, match: docs/adr}",
        "{name: old, file: attic, absent: true}",
        "{name: spike, field: spike, is: path, optional: true}",
    ]);
    repo.write("README.md", "See docs/adr.\n")
        .write("spike.txt", "a")
        .write(NEW, with_keys("accepted", "spike: spike.txt"));
    assert_eq!(broken(&repo, ""), [""; 0]);
    repo.commit().remove("README.md").remove("spike.txt").write("attic/a.txt", "a");
    assert_eq!(broken(&repo, ""), ["sign", "old", "spike spike.txt"]);
}

#[test]
fn the_clock_fails_no_unrelated_change_or_command() {
    let repo = with_checks(&["{name: stale, field: date, max-age: 30, where: {status: proposed}}"]);
    repo.add_as("0004-use-go", "proposed").commit().finds("--date 2024-05-31", &[]);
    repo.finds("--date 2024-06-01", &["error house-rule"]);
    assert_eq!(broken(repo.append(NEW, "\nMore.\n"), "--date 2030-01-01"), [""; 0]);
    repo.ok("status --date 2024-06-01").says("ADR-0004 (Use go), 31 days old");
    assert_eq!(repo.ok("status --date 2024-06-01 --format json").json()["logs"][0]["proposals"][0]["age_days"], 31);
    repo.ok("deprecate 1");
}

#[test]
fn one_check_is_waived_by_its_name() {
    let repo = with_checks(&["{name: todo, forbid: TODO}", "{name: fixme, forbid: FIXME}"]);
    repo.add("0004-use-go").append(NEW, "\nTODO FIXME\n");
    repo.run("check").says("error[house-rule/todo]");
    assert_eq!(repo.run("check --format sarif").json()["runs"][0]["results"][0]["properties"]["check"], "todo");
    assert_eq!(broken(&repo, "--allow house-rule"), [""; 0]);
    assert_eq!(broken(&repo, "--allow house-rule/todo"), ["fixme FIXME"]);
    assert_eq!(broken(&repo.env("ADRGATE_ALLOW", "house-rule/fixme"), ""), ["todo TODO"]);
    repo.run("check --allow house-rule/tood").exits(2).says("did you mean `todo`?");
    repo.append(NEW, "\n<!-- adrgate: allow house-rule/todo,house-rule/fixm Quoted. -->\n");
    assert_eq!(broken(&repo, ""), ["fixme FIXME"]);
    repo.run("check").says("did you mean `fixme`?");
    repo.append(SETTINGS, "allow: [{rule: house-rule/fixme, reason: Quoted.}]\n").finds("", &["warning unused-allow"]);
    repo.replace(SETTINGS, "rule/fixme", "rule/fix").run("check").exits(2).says("names no check");
}

#[test]
fn the_sample_checks_are_valid() {
    let repo = Repo::with_log();
    let page = include_str!("../../docs/house-rules.md").replace("\r\n", "\n");
    assert_eq!(crate::script::write_files(&repo, &page), [SETTINGS]);
    repo.run("check").exits(1).says("Name a team's handle.");
}
