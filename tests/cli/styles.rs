//! The promises of the declared styles.

use crate::support::*;

const SPECS: &str = "docs/specs/shop/adr";
const SECTIONS: &str = "## Context\n\n- We chose it in ADR-014.\n\n## Decision\n\nDo it.\n";

fn spec(name: &str) -> String {
    format!("{SPECS}/{name}.md")
}

#[test]
fn normalize_writes_the_header_once_whatever_follows_it() {
    for header in [
        "**Status:** Accepted\n\n",
        "**Status:** Accepted\n**Date:** 2024-05-01\n\n- A remark.\n\n",
        "**Status:** Accepted\n**Deciders:**\n- Ada\n- Bo\n\n",
        "## Metadata\n\n**Status:** Accepted\n**Date:** 2024-05-01\n\n",
    ] {
        let (repo, path) = (Repo::new(), spec("014-events"));
        repo.write(&path, format!("# ADR-014: Events\n\n{header}{SECTIONS}")).ok("normalize --yes");
        let text = repo.read(&path);
        for label in ["**Status:**", "**Version:**", "**Date:**"] {
            assert_eq!(text.matches(label).count(), 1, "{text}");
        }
        assert_eq!(text.contains("**Deciders:**\n- Ada"), header.contains("Ada"), "{text}");
        repo.remove("docs/reference/adr-checklist.md").ok("normalize --yes");
        assert_eq!(repo.read(&path), text);
    }
}

#[test]
fn normalize_takes_no_cited_id_and_no_year() {
    for (name, opening) in [
        ("use-flask", ""),
        ("2023-10-16-mail", ""),
        ("2023-roadmap", ""),
        ("2023-001-yearly", ""),
        ("successor", "This is ADR-015's successor.\n\n"),
        ("related", "Related: ADR-015\n\n"),
        ("copied", "ID: ADR-014\n\n"),
    ] {
        let repo = Repo::new();
        let text = format!("# Use it\n\n{opening}**Status:** Accepted\n\n{SECTIONS}");
        repo.write(&spec("014-events"), format!("# ADR-014: Events\n\n{SECTIONS}")).write(&spec(name), &text);
        repo.ok("normalize --yes").says(&format!("skipped {}", spec(name)));
        assert_eq!(repo.read(&spec(name)), text);
    }
}

#[test]
fn normalize_takes_the_id_that_a_record_states() {
    for (name, opening) in [
        ("use-flask", "**ID:** ADR-021\n\n"),
        ("use-flask", "- Number: 21\n\n"),
        ("use-flask", "ADR-021\n\n"),
        ("use-flask", "This is ADR-021, which follows ADR-003.\n\n"),
        ("2023-10-16-flask", "**ID:** ADR-021\n\n"),
        ("021-use-flask", ""),
    ] {
        let repo = Repo::new();
        repo.write(&spec(name), format!("# Use Flask\n\n{opening}**Status:** Accepted\n\n{SECTIONS}"));
        repo.ok("normalize --yes");
        repo.holds(&spec(name), "# ADR-021: Use Flask\n");
    }
}

#[test]
fn normalize_stops_at_a_broken_link_in_its_batch() {
    for target in ["nothing.md", "../../../../src/gone.rs"] {
        let repo = Repo::new();
        repo.write(&spec("001-sound"), format!("# ADR-001: Sound\n\n{SECTIONS}"));
        repo.write(&spec("002-broken"), format!("# ADR-002: Broken\n\n{SECTIONS}\nSee [this]({target}).\n"));
        repo.untouched("normalize --yes", 1).says("002-broken.md:").says(target);
        repo.ok("normalize --yes --limit 1");
        repo.ok("normalize --yes --allow broken-link");
    }
}

#[test]
fn the_advice_of_normalize_declares_every_log() {
    let repo = Repo::new();
    let text = format!("# ADR-014: Events\n\n**Status:** Accepted\n\n{SECTIONS}");
    repo.write(&spec("014-events"), &text).write("docs/specs/mail/adr/014-events.md", &text).commit();
    let advice = repo.ok("normalize --yes").stdout;
    let commands: Vec<&str> = advice.lines().filter_map(|line| line.strip_prefix("  adrgate ")).collect();
    assert_eq!(commands.len(), 2, "{advice}");
    for command in commands {
        repo.ok(command);
    }
    assert_eq!(repo.read(SETTINGS).matches("profile: spec").count(), 2);
    repo.finds("", &[]);
    repo.write(&spec("015-late"), text.replace("014: Events", "015: Late"));
    repo.ok("normalize --yes").says("none remain").omits("adrgate init");
}

const PLAN: &str = "### ADR: Add a cache\n- **Context:** Reads of `price` are **slow**, see [the graph](https://g.example).\n\
    - **Decision:** Cache these:\n  - prices\n  - stock\n- **Rationale:** Pages load faster.\n";
const EXTRACT: &str = "extract plan.md --story S-2 --date 2024-06-02";

#[test]
fn extract_starts_no_index_in_a_log_of_another_shape() {
    let repo = Repo::new();
    repo.add("0001-use-cron").write("plan.md", PLAN).ok(EXTRACT);
    assert!(repo.has("docs/adr/0002-add-a-cache.md") && !repo.has(README));
}

const RST: &str = "ADR-001: Use cron\n=================\n\nStatus\n------\n\nAccepted\n\nContext\n-------\n\nJobs recur.\n\n\
    Decision\n--------\n\nUse cron.\n";
const ADOC: &str =
    "= ADR-001: Use cron\n\n== Status\n\nAccepted\n\n== Context\n\nJobs recur.\n\n== Decision\n\nUse cron.\n";

#[test]
fn extract_writes_a_markdown_plan_in_the_markup_of_the_log() {
    for (extension, first, context, decision) in [
        ("rst", RST, "``price`` are slow, see `the graph <https://g.example>`__.", "these:\n\n- prices\n- stock\n"),
        ("adoc", ADOC, "`price` are slow, see https://g.example[the graph].", "these:\n\n* prices\n* stock\n"),
    ] {
        let repo = Repo::new();
        repo.write(&format!("docs/adr/001-use-cron.{extension}"), first);
        for (part, name) in [("  ```\n  code\n  ```\n", "a code block"), ("  1. first\n", "a numbered list")] {
            repo.write("plan.md", PLAN.replace("  - prices\n  - stock\n", part));
            repo.untouched(EXTRACT, 1).says("plan.md:3:").says(name);
        }
        repo.write("plan.md", PLAN).ok(EXTRACT);
        let path = format!("docs/adr/002-add-a-cache.{extension}");
        repo.holds(&path, context).holds(&path, decision).finds("", &[]);
    }
}

#[test]
fn normalize_keeps_the_markup_of_the_log() {
    for (extension, text, section) in [("rst", RST, "\nRationale\n---------\n"), ("adoc", ADOC, "\n== Rationale\n")] {
        let (repo, path) = (Repo::new(), format!("{SPECS}/001-use-cron.{extension}"));
        repo.write(&path, text).ok("normalize --yes");
        repo.holds(&path, section).finds("--profile spec", &[]);
        assert!(!repo.read(&path).contains('#'));
        assert_eq!(repo.read(&path).matches("Status").count(), 1);
    }
}

const STRICT: &str = "docs/adr/ADR-0001-use-cron.md";

fn strict(keys: &str) -> String {
    format!(
        "---\n{keys}\n---\n\n# Use cron\n\n## Context and Problem Statement\n\nJobs recur.\n\n\
         ## Considered Options\n\n- Cron\n\n## Decision Outcome\n\nCron, because it is there.\n"
    )
}

#[test]
fn strict_holds_frontmatter_to_its_shape_and_any_log_may() {
    let sound = "status: accepted\ndate: 2024-05-01";
    let faults = [
        (strict("status: [accepted]\ndate: 2024-05-01"), "error bad-field", "write `status: accepted`"),
        (strict("status:\n  - accepted\ndate: 2024-05-01"), "error bad-field", "write `status: accepted`"),
        (strict(&format!("{sound}\ntags: [[jobs]]")), "error bad-field", "one flat list"),
        (strict(&format!("{sound}\ntags:\n  - area: jobs")), "error bad-field", "one flat list"),
        (format!("\n{}", strict(sound)), "error invalid-frontmatter", "delete the blank space"),
        (format!("<!-- Licence -->\n{}", strict(sound)), "error invalid-frontmatter", "move the comment"),
    ];
    let repo = Repo::new();
    for (text, finding, help) in faults {
        repo.write(STRICT, text).configure("lists: [tags]").finds("", &[]);
        repo.configure("scalars: [status], lists: [tags], flat-lists: true, frontmatter-first: true");
        repo.finds("", &[finding]);
        repo.configure("profile: strict").finds("", &[finding]);
        repo.run("check").says(help);
    }
    repo.write(STRICT, format!("\u{feff}\n\n{}", strict(sound))).ok("check --fix");
    assert_eq!(repo.read(STRICT), format!("\u{feff}{}", strict(sound)));
}

#[test]
fn a_numbered_record_may_say_template() {
    let repo = Repo::new();
    let proposal = strict("status: proposed\ndate: 2024-05-01");
    for name in ["ADR-0000-template", "ADR-0006-template", "ADR-0007-use-a-template-engine", "template"] {
        repo.write(&format!("docs/adr/{name}.md"), &proposal);
    }
    assert_eq!(repo.listed("id"), ["ADR-0007"]);
    assert_eq!(repo.configure("profile: strict").listed("id"), ["ADR-0006", "ADR-0007"]);
}
