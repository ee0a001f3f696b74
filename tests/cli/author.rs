//! `init`, `new` and the lifecycle.

use std::process::Stdio;

use crate::indexes::TABLE;
use crate::support::*;

const FILLED: &str = "--context 'Jobs pile up.' --decision 'We act.' \
    --consequence 'Positive: less waiting.' --consequence 'Negative, accepted: more parts.'";

#[test]
fn a_whole_life_passes_the_gate_under_each_profile() {
    let steps = [
        (format!("new Use a queue {FILLED}"), "accepted proposed"),
        ("accept queue".to_owned(), "accepted accepted"),
        (format!("new Use a stream --supersedes queue {FILLED}"), "accepted accepted proposed"),
        ("approve stream".to_owned(), "accepted superseded accepted"),
        (format!("new Use pigeons {FILLED}"), "accepted superseded accepted proposed"),
        ("decline pigeons --reason 'They are slow.'".to_owned(), "accepted superseded accepted rejected"),
        ("deprecate stream".to_owned(), "accepted superseded deprecated rejected"),
    ];
    for profile in PROFILES {
        let repo = Repo::new();
        repo.ok(&format!("init --profile {profile} --date 2024-05-01"));
        repo.stage().finds("--staged", &[]);
        for (day, (step, states)) in (10..).zip(&steps) {
            println!("{profile}: {step}");
            repo.commit().ok(&format!("{step} --date 2024-05-{day}")).says("in force").says("Next:");
            repo.stage().finds("--staged --all", &[]);
            let mut records: Vec<_> = repo.listed("date").into_iter().zip(repo.listed("status")).collect();
            records.sort();
            assert_eq!(records.into_iter().map(|(_, state)| state).collect::<Vec<_>>().join(" "), *states);
        }
        assert!(
            repo.files().iter().any(|(path, text)| path.to_string_lossy().contains("pigeons") && text.contains("slow"))
        );
    }
}

#[test]
fn template_text_holds_up_acceptance_under_each_profile() {
    for profile in PROFILES {
        let repo = Repo::new();
        repo.ok(&format!("init --profile {profile}"));
        repo.commit().ok("new Use a queue");
        repo.stage().ok("check --staged");
        repo.untouched("accept queue", 1).says("placeholder");
        repo.ok("accept queue --allow placeholder");
    }
}

#[test]
fn init_adopts_a_log_and_moves_nothing() {
    let repo = Repo::with_log();
    repo.write("mkdocs.yml", "site_name: Ours\n").commit().ok("init").says("MkDocs");
    assert_eq!(repo.git("status --porcelain"), "?? .adr-dir");
    repo.holds(".adr-dir", "docs/adr").untouched("init", 0);

    let repo = Repo::new();
    repo.ok("init --profile dated --date 2024-05-01");
    repo.ok(&format!("new Use a queue --date 2024-05-02 {FILLED}"));
    repo.remove(SETTINGS).remove(README).stage().git("mv docs/adr/proposed/2024-05-02-use-a-queue.md docs/adr");
    repo.commit().ok("init --profile dated").says("adr new");
    repo.holds(SETTINGS, "misfiled-record").finds("", &[]);
    assert!(repo.has("docs/adr/2024-05-02-use-a-queue.md"));
}

#[test]
fn new_starts_a_log_where_there_is_none() {
    let repo = Repo::without_git();
    repo.ok("new Use a queue").says("docs/adr/0002-use-a-queue.md");
    repo.holds(SETTINGS, "madr").ok("check");
}

#[test]
fn new_takes_a_number_that_no_branch_holds() {
    let upstream = Repo::with_log();
    upstream.switch("-c far").add("0004-far").commit().switch("main");
    let repo = upstream.cloned("");
    repo.switch("-c near").add("0005-near").commit().switch("main").ok("new Here").says("0006-here.md");
}

#[test]
fn runs_at_once_never_share_a_number() {
    let repo = Repo::with_log();
    repo.write(README, TABLE);
    let start = |word| repo.command(BINARY, &format!("new Use {word}")).stdout(Stdio::null()).spawn().unwrap();
    for mut child in ["tea", "coffee", "water", "juice"].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(repo.listed("id")[3..], ["ADR-0004", "ADR-0005", "ADR-0006", "ADR-0007"]);
    repo.ok("check");
}

#[test]
fn any_title_gets_a_usable_name_and_reads_back() {
    let long = "long ".repeat(80) + "title";
    for title in ["キューを使う", "Größe: C# / F#?", "../../up", "12-factor config", "🦀 first", "A | B [c]", &long]
    {
        let repo = Repo::with_log();
        repo.write(README, TABLE).ok(&format!("new '{title}'"));
        assert_eq!(repo.listed("title")[3], title);
        let name = repo.listed("file")[3].strip_prefix("docs/adr/0004-").unwrap().to_owned();
        assert!(name.len() > 3 && name.len() < 120 && !name.contains(['/', ' ', ':', '?', '#', '|']), "{name}");
        repo.ok("check");
    }
}

#[test]
fn refusals_change_nothing_and_say_what_would_do() {
    let repo = Repo::with_log();
    repo.add_as("0004-add-a-cache", "proposed").add_as("0005-use-pigeons", "rejected");
    let cases = [
        ("new 'use  RUST!'", 1, THREE),
        ("new ' '", 2, "title"),
        ("new 🦀", 2, "no letter or digit"),
        ("new Brew --date 2024-02-30", 2, "2024-02-30"),
        ("new Brew --section Risks", 2, "NAME=TEXT"),
        ("new Brew --context '[x](gone.md)'", 1, "broken-link"),
        ("accept pigeons", 1, "rejected"),
        ("reject 1 --reason No", 1, "deprecate"),
        ("deprecate cache", 1, "accept"),
        ("reject cache", 2, "--reason"),
        ("supersede 1 --by 1", 1, "same record"),
        ("supersede 1 --by pigeons", 1, "rejected"),
        ("accept nonesuch", 2, "Add a cache"),
        ("deprecate use", 2, "2024-05-01"),
    ];
    for (command, code, advice) in cases {
        repo.untouched(command, code).says(advice);
    }
}

#[test]
fn a_record_goes_by_many_names() {
    let repo = Repo::with_log();
    repo.add("0004-keep-2-replicas");
    for name in [TWO, "ADR-0002", "adr-2", "2", "0002", "QUEUE", "'a queue'", "use-a-queue"] {
        repo.untouched(&format!("deprecate {name} --dry-run"), 0).says(&format!("+++ b/{TWO}"));
    }
    repo.at("docs").ok("deprecate adr/0002-use-a-queue.md").says(TWO);
}

#[test]
fn with_several_logs_the_nearest_pointer_or_a_flag_decides() {
    let repo = Repo::with_log();
    repo.write("shop/why/0001-sell.md", record("Sell", "accepted")).write("shop/.adr-dir", "why\n");
    repo.untouched("new Brew", 2).says("docs/adr").says("shop/why");
    repo.at("shop").ok("new Brew").says("shop/why/0002-brew.md");
    repo.ok("new Brew tea --log docs/adr").says("docs/adr/0004-brew-tea.md");
}

#[test]
fn a_status_changes_everywhere_it_is_given_and_nothing_else_does() {
    let text = "\u{feff}---\r\nstatus: \"proposed\" # for now\r\nx: 1\r\n---\r\n# Brew\r\n\r\n**Status:** Proposed\r\n\r\n\
                ## Context\r\n\r\nIt was proposed.";
    let repo = Repo::new();
    repo.write("adr/0001-brew.md", text).ok("ratify brew");
    assert_eq!(repo.read("adr/0001-brew.md"), text.replacen("proposed", "accepted", 1).replace("Proposed", "Accepted"));
}

#[test]
fn rejecting_a_successor_restores_what_was_retired_for_it() {
    for profile in PROFILES {
        let repo = Repo::new();
        repo.ok(&format!("init --profile {profile}"));
        repo.ok(&format!("new Use a wiki {FILLED}"));
        let named = repo.commit().ok("supersede log --by wiki --format json").json();
        repo.stage().finds("--staged --all", &[]);
        if profile != "dated" {
            assert_eq!(column(&named["records"], "status"), ["accepted", "proposed"], "{profile}");
            // Someone may still retire the old record by hand while its successor is a proposal.
            let path = named["records"][1]["file"].as_str().unwrap();
            let proposal = repo.read(path);
            repo.ok("accept wiki");
            repo.write(path, proposal);
        }
        assert!(repo.listed("status").contains(&"superseded".to_owned()), "{profile}");
        repo.commit().ok("reject wiki --reason 'Nobody reads it.'");
        assert_eq!(column(&repo.ok("list --status accepted --format json").json()["records"], "title").len(), 1);
        repo.stage().finds("--staged --all", &[]);
    }
}

#[test]
fn dated_records_are_filed_and_keep_a_changelog() {
    let repo = Repo::new();
    let (proposed, accepted) = ("docs/adr/proposed/2024-05-02-brew.md", "docs/adr/2024-05-02-brew.md");
    repo.ok("init --profile dated --date 2024-05-01");
    repo.ok(&format!("new Brew --date 2024-05-02 {FILLED}"));
    repo.ok("supersede log --by brew");
    let retired = "docs/adr/retired/2024-05-01-keep-a-decision-log.md";
    repo.holds(retired, "(../proposed/2024-05-02-brew.md)").holds(proposed, "(../retired/2024-05-01-keep");

    repo.replace(proposed, "pile up.", "pile up. — *(inferred)*");
    for command in ["accept brew", "reject brew --reason No"] {
        repo.untouched(command, 1).says("Jobs pile up.");
    }
    let body = |text: String| text[text.find("## Context").unwrap()..text.find("## Notes").unwrap()].to_owned();
    let before = body(repo.replace(proposed, " — *(inferred)*", "").read(proposed));
    repo.git("config --unset user.name");
    repo.untouched("accept brew", 2).says("--author");
    repo.ok("accept brew --author Grace --date 2024-06-01 --reason 'It works'");
    assert_eq!(body(repo.read(accepted)), before);
    repo.holds(accepted, "Version: 1.0").holds(accepted, "It works — 2024-06-01, Grace");
    repo.holds(retired, "(../2024-05-02-brew.md)").holds(accepted, "(retired/2024-05-01-keep").finds("", &[]);
}

#[test]
fn archive_moves_a_superseded_record_where_it_has_the_folder() {
    let repo = Repo::new();
    repo.ok("init --profile archive");
    repo.ok(&format!("new Use a wiki --supersedes 1 {FILLED}"));
    repo.write("docs/adr/_superseded/.gitkeep", "").ok("accept wiki");
    assert!(repo.has("docs/adr/_superseded/0001-keep-a-decision-log.md") && !repo.read(README).contains("0001"));
}

#[cfg(unix)]
#[test]
fn edit_opens_the_new_record() {
    let repo = Repo::with_log();
    repo.write("../editor.sh", "echo Edited. >> \"$1\"\n").env("EDITOR", "sh ../editor.sh").ok("new Brew --edit");
    repo.holds("docs/adr/0004-brew.md", "Edited.");
}

#[test]
fn an_ignored_record_does_not_lose_its_number() {
    let repo = Repo::with_log();
    repo.write(".gitignore", "docs/adr/0004*\n");
    let first = repo.run("new Tea");
    assert!(repo.has("docs/adr/0004-tea.md") || first.stderr.contains("ignore"), "{first}");
    repo.run("new Coffee");
    assert!(!repo.has("docs/adr/0004-coffee.md"));
}

#[test]
fn given_content_drops_only_the_optional_sections_of_a_template() {
    let repo = Repo::with_log();
    let more = "\n## Risks\n\nList them.\n\n<!-- This one is optional. -->\n## Costs\n\nSum them.\n";
    repo.write("docs/adr/template.md", record("Title", "proposed") + more);
    repo.ok("new Cache --context slow");
    let written = repo.read("docs/adr/0004-cache.md");
    assert!(written.ends_with("## Risks\n\nNone recorded.\n"), "{written}");
}

#[test]
fn an_empty_archive_folder_takes_the_superseded_record() {
    let repo = Repo::with_log();
    std::fs::create_dir(repo.root.join("docs/adr/_superseded")).unwrap();
    repo.ok("supersede 1 --by 2");
    assert!(repo.has("docs/adr/_superseded/0001-use-postgres.md"));
}

#[test]
fn a_proposal_that_was_superseded_comes_back_as_a_proposal() {
    for profile in ["story", "nygard", "madr"] {
        let repo = Repo::new();
        repo.ok(&format!("init --profile {profile}"));
        for line in [&format!("new Old {FILLED}"), &format!("new Fresh {FILLED}"), "supersede old --by fresh"] {
            repo.ok(line);
        }
        repo.ok("reject fresh --reason No.");
        assert_eq!(repo.listed("status"), ["accepted", "proposed", "rejected"], "{profile}");
    }
}

#[test]
fn unusual_headers_stay_readable_after_a_supersession() {
    for header in
        ["# T\n\n| Status | Date |\n|---|---|\n| Accepted | 2024-05-01 |\n", "---\nstatus: >-\n  proposed\n---\n# T\n"]
    {
        let repo = Repo::new();
        for name in ["0001-a", "0002-b"] {
            repo.write(&format!("docs/adr/{name}.md"), header.replace("# T", &format!("# {}", &name[5..])));
        }
        repo.ok("supersede 1 --by 2");
        if header.contains("proposed") {
            repo.ok("accept 2");
        }
        assert_eq!(repo.listed("status"), ["superseded", "accepted"]);
        assert!(!repo.read("docs/adr/0001-a.md").contains(">-"));
    }
}

#[test]
fn new_takes_no_approval_or_ticket_from_its_neighbours() {
    let repo = Repo::with_log();
    for (at, path) in [ONE, TWO, THREE].into_iter().enumerate() {
        repo.replace(path, "date:", &format!("ticket: SHOP-{}\napproved-by: CTO\nlayout: page\ndate:", at + 1));
    }
    repo.ok(&format!("new Brew {FILLED}"));
    let text = repo.holds("docs/adr/0004-brew.md", "layout: page").read("docs/adr/0004-brew.md");
    assert!(!text.contains("SHOP") && !text.contains("CTO"), "{text}");
}

#[test]
fn writing_commands_answer_in_json() {
    let repo = Repo::new();
    let started = repo.ok("init --profile nygard --dir adr --format json").json();
    assert!(column(&started["written"], "action").iter().all(|action| action == "created"));
    let new = "new Use a queue --number 7 --format json";
    let planned = repo.commit().untouched(&format!("{new} --dry-run"), 0).json();
    assert_eq!(planned["written"][0], serde_json::json!({"path": "adr/0007-use-a-queue.md", "action": "created"}));
    assert_eq!(repo.ok(new).json()["written"], planned["written"]);

    let refused = repo.untouched("accept queue --format json", 1).json();
    assert_eq!(refused["findings"][0]["rule"], "placeholder");
    assert!(items(&refused["written"]).is_empty() && refused["error"]["message"].is_string());

    let moved = repo.ok("renumber queue --to 2 --format json").json();
    assert_eq!(moved["written"][0]["from"], "adr/0007-use-a-queue.md");
    assert_eq!(moved["records"][0]["file"], "adr/0002-use-a-queue.md");
    let named = repo.ok("supersede 1 --by 2 --format json").says("stays in force").json();
    assert_eq!(column(&named["records"], "status"), ["accepted", "proposed"]);
    assert!(items(&repo.untouched("index --format json", 0).json()["written"]).is_empty());
}

#[test]
fn a_given_field_is_written_like_its_neighbours() {
    let logs = [
        ("md", "---\nstatus: accepted\nowner: [db]\n---\n# One\n\n## Context\n\nA.\n", "owner: [\"web\"]"),
        ("md", "# One\r\n\r\n- Status: Accepted\r\n\r\n## Context\r\n\r\nA.\r\n", "\r\n- Owner: web\r\n"),
        ("rst", "One\n===\n\n:Status: Accepted\n\nContext\n-------\n\nA.\n", "\n:Owner: web\n"),
        ("adoc", "= One\n:status: accepted\n\n== Context\n\nA.\n", "\n:owner: web\n"),
    ];
    for (extension, text, expected) in logs {
        let repo = Repo::new();
        repo.write(&format!("docs/adr/0001-one.{extension}"), text).commit().ok("new Two --field Owner=web");
        repo.holds(&format!("docs/adr/0002-two.{extension}"), expected);
    }
}

#[test]
fn a_given_field_is_text_and_never_one_that_has_its_own_flag() {
    let repo = Repo::new();
    repo.ok("init --dir adr");
    let made = repo.ok("new Two --field 'team=a: b # c' --field tags=x --field tags=y --format json").json();
    assert_eq!(made["records"][0]["tags"], serde_json::json!(["x", "y"]));
    repo.holds("adr/0002-two.md", "a: b # c").stage().ok("check --staged");
    repo.untouched("new Three --field Date=2024-05-01", 2).says("--date");
    repo.untouched("new Three --field status=accepted", 2).says("adrgate accept");
    repo.untouched("new Three --field owner", 2).says("KEY=VALUE");
}

#[test]
fn a_given_number_must_be_free_on_every_branch() {
    let repo = Repo::new();
    repo.ok("init --dir adr");
    repo.commit().git("checkout -qb other");
    repo.ok("new Five --number 5");
    repo.commit().git("checkout -q -");
    repo.untouched("new Two --number 1", 1).says("which is 6");
    repo.untouched("new Two --number 5", 1).says("other has");
    repo.ok("new Two --number 2").says("0002-two.md");

    let repo = Repo::new();
    repo.ok("init --profile dated");
    repo.untouched("new Two --number 2", 1).says("leave out `--number`");
}

#[test]
fn an_amendment_is_noted_in_the_older_record_unless_that_is_frozen() {
    let english = "# 1. One\n\n## Status\n\nAccepted\n\n## Context\n\nA.\n\n## Decision\n\nB.\n";
    let german = "# 1. Eins\n\n## Status\n\nAngenommen\n\n## Kontext\n\nA.\n\n## Entscheidung\n\nB.\n";
    let keyed = "---\nstatus: accepted\n---\n# One\n\n## Context\n\nA.\n\n## Decision\n\nB.\n";
    let old = "docs/adr/0001-one.md";
    for (text, frozen, note) in [
        (english, "amend", Some("Amended by [")),
        (german, "amend", Some("Geändert durch [")),
        (keyed, "amend", Some("amended-by: [ADR-0002]")),
        (english, "strict", None),
    ] {
        let repo = Repo::new();
        repo.write(old, text).configure(&format!("frozen: {frozen}")).commit();
        repo.ok(&format!("new Two --amends 1 {FILLED}"));
        assert_eq!(repo.read(old), text);
        repo.commit().ok("accept 2").says("the amendment");
        repo.stage().finds("--staged", &[]);
        assert_eq!(repo.listed("status"), ["accepted", "accepted"]);
        match note {
            Some(note) => assert!(repo.read(old).contains(note), "{}", repo.read(old)),
            None => assert_eq!(repo.read(old), text),
        }
    }
}
