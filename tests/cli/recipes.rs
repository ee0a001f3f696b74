//! Runs each recipe of docs/scripts.md and docs/enforcing.md.

use std::collections::BTreeSet;

use crate::docs::{page, section};
use crate::script::write_files;
use crate::support::*;

fn recipe(heading: &str) -> Repo {
    let repo = Repo::new();
    assert_eq!(write_files(&repo, &section("scripts.md", heading)), [SETTINGS]);
    repo
}

fn written(keys: &str, body: &str) -> String {
    format!("---\nstatus: accepted\ndate: 2024-05-01\n{keys}---\n\n# Use keys\n\n{body}")
}

fn broken(repo: &Repo) -> BTreeSet<String> {
    let report = repo.run("check --date 2025-01-01 --format json").json();
    items(&report["findings"]).iter().filter_map(|finding| finding["check"].as_str()).map(str::to_owned).collect()
}

/// `good` meets every check of the recipe, and `bad` breaks every one.
#[track_caller]
fn holds(repo: &Repo, good: &str, bad: &str) {
    let settings = repo.read(SETTINGS);
    let names = settings.split("{name: ").skip(1).map(|rest| rest.split(',').next().unwrap().to_owned());
    assert_eq!(broken(repo.write(ONE, good)), BTreeSet::new());
    assert_eq!(broken(repo.write(ONE, bad)), names.collect());
}

#[test]
fn fields() {
    let good =
        "owner: '@web'\nurgency: low\ntags: [a-b]\nlast-reviewed: 2024-06-01\nspike: .adrgate.yml\nsupersedes:\n";
    let bad = "owner: me\nurgency: dire\ntags: [a, B]\nlast-reviewed: soon\nspike: gone.md\n";
    holds(&recipe("Require a field, and limit its values"), &written(good, ""), &written(bad, ""));
}

#[test]
fn some_records() {
    let repo = recipe("Ask more of some records");
    let good = written(
        "tags: [security]\napproved-by: web\n",
        "## Evidence\n\nGDPR, https://example.com/a, https://example.com/b\n",
    );
    repo.write(TWO, written("approved-by: TBD\n", "").replace("keys", "locks").replace("accepted", "proposed"));
    assert_eq!(broken(repo.write(ONE, good)), BTreeSet::new());
    repo.replace(TWO, "proposed", "accepted").write(ONE, written("tags: [security]\n", ""));
    assert_eq!(Vec::from_iter(broken(&repo)), ["evidence", "names-the-law", "real-reviewer", "sign-off"]);
}

#[test]
fn sections() {
    let good = "## Context\n\nOne.\n\nTwo.\n\n## Alternatives\n\n- a\n- b\n\n## Decision Outcome\n\n1. Go.\n";
    let bad = "## Context\n\nOne.\n\n## Alternatives\n\n- a\n\n## Decision\n\nGo.\n\n## Context\n\nTwo.\n";
    holds(&recipe("Require sections, and what is in them"), &written("", good), &written("", bad));
}

#[test]
fn forbidden_text() {
    let bad = written("", &format!("## Timeline\n\nTODO: /home/a\n{}", "More.\n".repeat(200)))
        .replace("Use keys", "Draft keys");
    holds(&recipe("Forbid text, and cap the length"), &written("", "Short.\n"), &bad);
}

#[test]
fn age() {
    let bad = written("review-by: 2024-12-31\n", "").replace("accepted", "proposed");
    holds(&recipe("Chase stale proposals and reviews"), &written("review-by: 2025-01-02\n", ""), &bad);
}

#[test]
fn compared_values() {
    let repo = recipe("Compare values");
    repo.write(TWO, written("", "").replace("keys", "locks").replace("accepted", "rejected"));
    let good = written("tags: [a, b]\nreview-by: 2025-05-01\n", "Source: `.adrgate.yml:2`\n");
    let bad = written("tags: [a, a]\nreview-by: 2023-05-01\nsuperseded-by: ADR-0002\n", "Source: `gone.py`\n");
    holds(&repo, &good, &bad);
}

#[test]
fn enforced_decisions() {
    for (text, file, good, bad, check) in [
        (
            page("enforcing.md").split("\n## ").next().unwrap().to_owned(),
            "src/a/b.py",
            "import json\n",
            "import pickle\n",
            "no-pickle",
        ),
        (
            section("enforcing.md", "A layer that may not call another"),
            "src/web/views.py",
            "from store import orders\n",
            "from sqlalchemy import text\n",
            "db-behind-the-store",
        ),
        (
            section("enforcing.md", "A required setting"),
            "web/tsconfig.json",
            "{\"strict\": true}\n",
            "{}\n",
            "strict-types",
        ),
    ] {
        let repo = Repo::new();
        assert_eq!(write_files(&repo, &text), [SETTINGS]);
        repo.write(TWO, written("", "")).write("src/store/db.py", "import psycopg\n");
        assert_eq!(broken(repo.write(file, good)), BTreeSet::new());
        assert_eq!(Vec::from_iter(broken(repo.write(file, bad))), [check]);
    }
}

#[test]
fn other_files() {
    let repo = recipe("Check another file");
    assert_eq!(Vec::from_iter(broken(repo.write(ONE, written("", "")))), ["signpost", "template"]);
    repo.write("README.md", "See docs/adr.\n").write("docs/adr/template.md", "# Title\n\n## Context\n\n## Decision\n");
    assert_eq!(broken(&repo), BTreeSet::new());
}

#[test]
fn a_named_index() {
    let repo = recipe("Hold a hand-kept index to its word");
    repo.write(README, "| ADR | Title | Status |\n|---|---|---|\n").write(ONE, written("", ""));
    repo.finds("", &["error index-missing-entry"]);
    repo.ok("check --fix");
    repo.holds(README, "| Use keys | Accepted |");
}

#[test]
fn views() {
    for (heading, file, expected) in [
        (
            "Generate a table between your own markers",
            README,
            "| [0001](0001-use-postgres.md) | Use keys | Accepted | data, web |\n",
        ),
        (
            "Generate a page in groups",
            "docs/in-force.md",
            "## Data\n\n- [ADR-0001](adr/0001-use-postgres.md): Use keys\n",
        ),
        (
            "Export data",
            "site/adrs.json",
            "{\"id\": \"ADR-0001\", \"title\": \"Use keys\", \"path\": \"docs/adr/0001-use-postgres.md\"}\n]}",
        ),
    ] {
        let repo = recipe(heading);
        repo.write(README, "<!-- adr-index:start -->\n<!-- adr-index:end -->\n")
            .write(ONE, written("tags: [data, web]\n", ""));
        repo.ok("index");
        repo.holds(file, expected).finds("", &[]);
    }
}

#[test]
fn changes_that_need_a_decision() {
    let repo = recipe("Make some changes need a decision");
    repo.write(ONE, written("", "")).commit().write("api/shop.proto", "message Order {}\n");
    repo.finds("--base main", &["error missing-decision"]);
}
