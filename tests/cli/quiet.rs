//! No false block, one warning for one cause, and no fault in silence.

use crate::support::*;

const FOUR: &str = "docs/adr/0004-use-go.md";

fn accepted(title: &str) -> String {
    record(title, "accepted")
}

fn rows(stems: &[&str]) -> String {
    let rows: String = stems.iter().map(|stem| format!("| [{}]({stem}.md) | Accepted |\n", &stem[..4])).collect();
    format!("# Decisions\n\n| ADR | Status |\n|---|---|\n{rows}")
}

const FIRST_THREE: [&str; 3] = ["0001-use-postgres", "0002-use-a-queue", "0003-use-rust"];

#[test]
fn copies_includes_and_reviews_make_no_log() {
    let repo = Repo::with_log();
    for (at, stem) in FIRST_THREE.iter().enumerate() {
        repo.write(&format!("wiki/adr-{}.md", at + 1), repo.read(&format!("docs/adr/{stem}.md")));
        repo.write(&format!("site/adr/{stem}.md"), format!("--8<-- \"docs/adr/{stem}.md\"\n"));
        repo.write(&format!("talks/ADR-000{}-debate.md", at + 1), "# What we argued\n\nMuch.\n");
    }
    repo.write("docs/adr/review-ADR-0002.md", "# Notes\n\nFine.\n");
    repo.write("docs/adr/0003-second-thoughts-of-ours.md", "# Thoughts on ADR-0003\n\nHmm.\n");
    assert_eq!(repo.finds("", &[])["summary"]["records"], 3);
    repo.ok("check --verbose").says("wiki: no log, since it copies or discusses docs/adr");
}

#[test]
fn a_log_that_only_names_suggest_has_no_errors() {
    let repo = Repo::new();
    repo.write("notes/ADR-1-ant.md", "# A\n").write("notes/ADR-1-bee-side.md", "# B\n");
    repo.finds("", &["warning duplicate-id", "warning duplicate-id"]);
}

#[test]
fn an_amendment_file_is_no_rival_for_the_number() {
    let repo = Repo::with_log();
    repo.add("0004-use-go").add("0005-use-zig").commit();
    repo.write("docs/adr/0002-figures-for-may.md", "# ADR-0002 Amendment 1 on figures\n\nThey rose.\n");
    repo.stage().finds("--staged", &[]);
}

#[test]
fn a_template_is_known_by_what_it_says() {
    let repo = Repo::with_log();
    let text =
        "---\nstatus: proposed | accepted\ndate: YYYY-MM-DD\n---\n\n# Short title\n\n## Context\n\n## Decision\n";
    repo.write("docs/adr/start-here.md", text).finds("", &[]);
}

#[test]
fn a_link_is_broken_only_if_no_reading_finds_it() {
    let repo = Repo::with_log();
    repo.write("static/img/map.svg", "x")
        .write("docs/conf.py", "")
        .write("docs/terms.rst", ".. _terms:\n\nTerms\n=====\n");
    repo.commit().write(FOUR, accepted("Use go") + "\n![Map](img/map.svg), [a](Terms), [b](#terms).\n");
    repo.stage().finds("--staged", &[]);
    repo.replace(FOUR, "(Terms)", "(words)").stage().finds("--staged", &["error broken-link"]);
}

#[test]
fn each_site_has_its_own_settings_and_anchors() {
    for (settings, text, heading, anchor) in [
        ("docs/.vitepress/config.ts", "", "2. Costs/risks", "_2-costs-risks"),
        ("mkdocs.yml", "site_name: x\n", "Café & thé", "café-thé"),
        ("book.toml", "[book]\nsrc = \"docs\"\n", "Costs {#c}", "c"),
    ] {
        let repo = Repo::with_log();
        repo.append(ONE, &format!("\n## {heading}\n\nSee [it](#{anchor}).\n")).finds("", &["warning broken-anchor"]);
        repo.write(settings, text).finds("", &[]);
        if settings == "mkdocs.yml" {
            repo.append(settings, "exclude_docs: |\n  adr/\n").finds("", &["warning broken-anchor"]);
        }
    }
}

#[test]
fn a_link_is_not_repaired_into_its_own_page_or_past_a_misspelt_name() {
    let repo = Repo::with_log();
    repo.add("0004-use-rost").append(THREE, "\nSee [the sequel](0004-use-rust.md).\n").untouched("check --fix", 1);
}

#[test]
fn an_antora_link_to_its_own_component_is_checked() {
    let repo = Repo::new();
    let page = |target: &str| format!("= Use go\n:status: accepted\n\nSee xref:{target}::adr/0009-gone.adoc[it].\n");
    let path = "docs/modules/ROOT/pages/adr/0001-use-go.adoc";
    repo.write("docs/antora.yml", "name: shop\n").write(path, page("other")).finds("", &[]);
    repo.write(path, page("shop")).finds("", &["error broken-link"]);
}

#[test]
fn an_index_that_already_lagged_only_warns() {
    let repo = Repo::with_log();
    repo.write(README, rows(&FIRST_THREE)).commit();
    repo.add("0004-a").add("0005-b").add("0006-c").stage();
    repo.finds("--staged", &["error index-missing-entry"; 3]);
    repo.commit().add("0007-d").stage().finds("--staged", &["warning index-missing-entry"]);
}

#[test]
fn an_index_is_known_by_its_rows_and_a_state_may_stand_by_the_title() {
    let repo = Repo::with_log();
    let row = |stem: &&str| format!("| [{}]({stem}.md) | Some words (accepted) |\n", &stem[..4]);
    let table = "| ADR | Title |\n|---|---|\n".to_owned() + &FIRST_THREE.iter().map(row).collect::<String>();
    repo.write("docs/adr/overview.md", table).commit().replace(TWO, "accepted", "deprecated").add("0004-use-go");
    repo.stage().finds("--staged", &["error index-missing-entry", "error index-wrong-entry"]);
}

#[test]
fn a_record_is_settled_once_it_is_on_the_default_branch() {
    let repo = Repo::with_log();
    repo.configure("frozen: amend").commit().switch("-c work").add("0004-use-go").commit();
    repo.replace(FOUR, "from now on", "at times").stage().finds("--staged", &[]);
    repo.commit().remove(FOUR).stage().finds("--staged", &[]);
    repo.replace(ONE, "from now on", "at times").stage().finds("--staged", &["error frozen-edit"]);
}

#[test]
fn naming_a_log_does_not_make_its_faults_new() {
    let repo = Repo::new();
    repo.write("notes/1-a.md", "# A\n\n[b](gone.md)\n").commit();
    repo.write(".adr-dir", "notes\n").stage().finds("--staged", &[]);
}

#[test]
fn a_counter_is_part_of_the_id() {
    let repo = Repo::new();
    for (stem, status) in [("1204-a-cache", "deprecated"), ("1204-b-proxy", "accepted"), ("1300-3-tiers", "accepted")] {
        repo.write(&format!("adr/ADR-{stem}.md"), record(&stem[7..], status));
    }
    assert_eq!(repo.commit().listed("id"), ["ADR-1204-a", "ADR-1204-b", "ADR-1300"]);
    repo.write("a.py", "# ADR-1204-a\n").write("b.py", "# ADR-1204-b\n");
    repo.stage().finds("--staged", &["warning retired-citation a.py"]);
}

#[test]
fn retiring_a_record_warns_once_for_each_file_of_code_and_once_for_the_documents() {
    let repo = Repo::with_log();
    for name in ["a.md", "b.md", "c.md", "a.py", "b.py"] {
        repo.write(name, "[ADR-0002](docs/adr/0002-use-a-queue.md)\n\nADR-0002\n");
    }
    repo.commit().ok("deprecate 2");
    let report = repo.stage().finds("--staged", &["warning retired-citation"; 3]);
    assert!(report.to_string().contains("also cited in 2 other documents: b.md, c.md"), "{report}");
}

#[test]
fn a_file_that_is_edited_on_its_way_has_moved_and_its_path_can_be_mended_later() {
    let repo = Repo::with_log();
    let code: String = (0..12).map(|n| format!("let x{n} = {n};\n")).collect();
    repo.configure("frozen: amend").write("lib/old/a.rs", &code).append(ONE, "\nSee `lib/old/a.rs`.\n").commit();
    repo.remove("lib/old/a.rs").write("src/b.rs", code + "// More.\n").stage();
    repo.ok("check --staged").says("`lib/old/a.rs` moved to `src/b.rs`");
    repo.commit().replace(ONE, "lib/old/a.rs", "src/b.rs").stage().finds("--staged", &[]);
}

#[test]
fn a_link_that_becomes_a_code_span_names_no_stale_path() {
    let repo = Repo::with_log();
    repo.write("lib/a.rs", "x").append(ONE, "\nSee [`lib/a.rs`](../../lib/a.rs).\n").commit();
    repo.remove("lib/a.rs").replace(ONE, "[`lib/a.rs`](../../lib/a.rs)", "`lib/a.rs`").stage().finds("--staged", &[]);
}

#[test]
fn upkeep_warns_only_where_the_log_is_declared_frozen() {
    let repo = Repo::with_log();
    repo.append(ONE, "\nWe recieve the orders.\n").commit().replace(ONE, "recieve the", "receive").stage();
    repo.append(TWO, "\n- 2025-01-02 The broker is now managed.\n").stage().finds("--staged", &[]);
    repo.configure("frozen: amend").stage().finds("--staged", &["error frozen-edit"]);
}

#[test]
fn what_accepted_records_keep_of_the_template_is_boilerplate() {
    let (repo, text) = (Repo::with_log(), "\nThis record binds all teams of the shop.\n");
    repo.write("docs/adr/template.md", format!("# Title\n{text}"))
        .append(ONE, text)
        .finds("", &["warning placeholder"]);
    repo.append(TWO, text).finds("", &[]);
}

#[test]
fn proposal_logs_are_read_with_their_own_titles_and_states() {
    let repo = Repo::new();
    for (number, status) in [(7, "Last Call"), (48, "Living"), (3100, "Moved")] {
        let text = format!(
            "Title: Idea {number}\nStatus: {status}\n\nAbstract\n========\n\nWords.\n\nDetails\n=======\n\nMore.\n"
        );
        repo.write(&format!("ideas/idea-{number}.rst"), text);
    }
    repo.write(".adr-dir", "ideas\n");
    assert_eq!(repo.listed("title"), ["Idea 7", "Idea 48", "Idea 3100"]);
    assert_eq!(repo.listed("status"), ["proposed", "accepted", "deprecated"]);
    let repo = Repo::new();
    for number in 1..=5 {
        repo.write(
            &format!("adr/000{number}-faster-{number}.md"),
            "- Start: today\n\n## Summary\n\nA.\n\n## Design\n\nB.\n",
        );
    }
    assert_eq!(repo.listed("title")[0], "faster 1");
}

#[test]
fn a_prefix_that_the_log_shares_gives_an_id() {
    let repo = Repo::new();
    for stem in ["A-9-cache", "A-10-proxy", "A-11-queue"] {
        repo.write(&format!("adr/{stem}.md"), accepted(stem.rsplit('-').next().unwrap()));
    }
    assert_eq!(repo.listed("id"), ["A-9", "A-10", "A-11"]);
}

#[test]
fn a_hash_can_be_cited() {
    let repo = Repo::new();
    repo.write("adr/ADR-b7e01fc2-use-go.md", accepted("Use go")).write("a.py", "# ADR-b7e01fc2\n").commit();
    repo.replace("adr/ADR-b7e01fc2-use-go.md", "accepted", "deprecated").stage();
    repo.finds("--staged", &["warning retired-citation"]);
}

#[test]
fn faults_that_would_pass_in_silence_warn() {
    let go = accepted("Use go");
    let fallen = rows(&FIRST_THREE) + "\n| [0004](0004-use-go.md) | Accepted |\n";
    for (path, text, rule) in [
        ("docs/adr/0004-use-go", go.clone(), "hidden-record"),
        ("docs/adrs/0001-use-go.md", go.clone(), "hidden-record"),
        (FOUR, format!("{go}\n{}", &go[go.find("# Use").unwrap()..]), "hidden-record"),
        (FOUR, go.replace("# Use go", "# ADR-XXX: Use go"), "id-mismatch"),
        (FOUR, go.replace("2024-05-01", "2999-05-01"), "bad-date"),
        (FOUR, go.replace("2024-05-01", "2024-05-??"), "bad-date"),
        (FOUR, format!("{go}\nThis decision supersedes ADR-0003.\n"), "supersession-mismatch"),
        ("docs/adr/00NN-use-go.md", go.clone(), "bad-filename"),
        ("guides/a.md", "See [it](docs/adr/0002-use-a-queue.md).\n".to_owned(), "dangling-citation"),
    ] {
        for settings in ["", "logs:\n  - path: docs/adr\n"] {
            let repo = Repo::with_log();
            repo.write(SETTINGS, settings).commit().write(path, &text).stage();
            repo.finds("--staged", &[&format!("warning {rule}")]);
        }
    }
    let repo = Repo::with_log();
    repo.add("0004-use-go").write(README, fallen).finds("", &["warning index-wrong-entry"]);
}

#[test]
fn a_supersession_of_a_shared_number_and_the_templates_number_warn() {
    let repo = Repo::with_log();
    repo.add("0003-use-zig").write("docs/adr/0000-template.md", "# Title\n").commit().add("0000-use-lua");
    repo.write(FOUR, accepted("Use go").replace("date:", "supersedes: ADR-0003\ndate:")).stage();
    repo.finds("--staged", &["warning supersession-mismatch", "warning bad-filename"]);
}

#[test]
fn a_nul_byte_is_shown_in_its_place() {
    let repo = Repo::with_log();
    repo.replace(ONE, "takes work", "takes\0work").run("check --format short").exits(1).says(":18:22: error");
}

#[test]
fn a_title_that_opens_with_another_record_keeps_it() {
    let repo = Repo::with_log();
    repo.replace(TWO, "date:", "title: ADR-0001 needs a queue\ndate:").replace(
        TWO,
        "# Use a queue",
        "# ADR-0002: A queue",
    );
    repo.untouched("check --fix", 0);
}
