//! What the commands write into records and indexes.

use crate::support::*;

const FILLED: &str = "--context 'Jobs pile up.' --decision 'We act.' \
    --consequence 'Positive: less waiting.' --consequence 'Negative, accepted: more parts.'";
const BREW: &str = "docs/adr/0004-brew.md";
const BODY: &str = "## Context\n\nA.\n\n## Decision\n\nB.\n";

/// Three records that open with `header`, in which `@` stands for the number.
fn log_of(header: &str) -> Repo {
    let repo = Repo::new();
    for (number, path) in (1..).zip([ONE, TWO, THREE]) {
        repo.write(path, format!("{}\n\n{BODY}", header.replace('@', &format!("{number}"))));
    }
    repo
}

fn dated_log() -> Repo {
    let repo = Repo::new();
    repo.ok("init --profile dated --date 2024-05-01");
    repo.ok(&format!("new Brew --date 2024-05-02 {FILLED}"));
    repo
}

#[test]
fn new_copies_no_fact_even_where_all_records_agree() {
    for header in [
        "---\nstatus: accepted\nowner: Zed\nsponsor: [Zed]\nvote:\n  by: Zed\nnote: None until Zed is back\n---\n# T@",
        "# T@\n\n- Status: Accepted\n- Approver: Zed\n- Ticket: Zed-1",
        "# T@\n\n| | |\n|---|---|\n| Status | Accepted |\n| Owner | Zed |",
        "# T@\n\n## Status\n\nAccepted\n\n## Reviewers\n\nZed\n\n## Tags\n\nZed\n\n## Owner: Zed",
    ] {
        for content in ["", FILLED] {
            let repo = log_of(header);
            repo.ok(&format!("new Brew {content}"));
            assert!(!repo.read(BREW).contains("Zed"), "{}", repo.read(BREW));
        }
    }
}

#[test]
fn a_required_field_gets_a_prompt_that_holds_up_acceptance() {
    let keyed = "---\nstatus: accepted\nowner: Zed\n---\n# T@";
    for (header, template, settings) in [
        (keyed, None, ""),
        ("---\nstatus: accepted\nowner: [Zed]\n---\n# T@", None, ""),
        ("# T@\n\n- Status: Accepted\n- Owner: Zed", None, ""),
        ("# T@\n\n## Status\n\nAccepted\n\n## Owner\n\nZed", None, ""),
        (keyed, None, ", learn: false"),
        (keyed, Some("---\nstatus: proposed\nowner:\n---\n# Title"), ""),
        (keyed, Some("---\nstatus: proposed\n---\n# Title"), ""),
    ] {
        let repo = log_of(header);
        if let Some(template) = template {
            repo.write("docs/adr/template.md", format!("{template}\n\n{BODY}"));
        }
        repo.configure(&format!("require: [owner]{settings}")).ok(&format!("new Brew {FILLED}"));
        assert!(!repo.holds(BREW, "{Fill in owner.}").read(BREW).contains("Zed"));
        repo.untouched("accept brew", 1).says("placeholder");
        repo.replace(BREW, "{Fill in owner.}", "Grace").ok("accept brew");
        repo.ok(&format!("new Stir --field owner=Grace {FILLED}"));
        repo.ok("accept stir");
    }
}

#[test]
fn a_template_s_wordless_headings_leave_no_mark() {
    for title in ["# <!-- a few words -->", "#", "# <title>"] {
        let repo = Repo::with_log();
        repo.write("docs/adr/template.md", format!("{title}\n\n{BODY}\n## <!-- any other -->\n"));
        repo.ok(&format!("new Brew {FILLED}"));
        let text = repo.read(BREW);
        let headings: Vec<&str> = text.lines().filter(|line| line.starts_with('#')).collect();
        assert_eq!(headings, ["# Brew", "## Context", "## Decision", "## Consequences"], "{text}");
    }
}

#[test]
fn supersede_labels_its_link_like_the_others() {
    for (theirs, ours) in [
        ("0003-use-rust", "0002-use-a-queue"),
        ("0003-use-rust.md", "0002-use-a-queue.md"),
        ("ADR 3", "ADR 2"),
        ("003", "002"),
        ("Tool 3", "Tool 2"),
        ("ADR-0003: Tool 3", "ADR-0002: Tool 2"),
        ("this one", "ADR-0002"),
    ] {
        let repo = log_of("# Tool @\n\n- Status: accepted");
        repo.write(BREW, format!("# Brew\n\n- Status: superseded by [{theirs}](0003-use-rust.md)\n\n{BODY}"));
        repo.ok("supersede 1 --by 2");
        repo.holds(ONE, &format!("superseded by [{ours}](0002-use-a-queue.md)"));
    }
}

#[test]
fn a_proposal_s_remark_ends_with_it() {
    for (before, after, told) in [
        ("Proposed — waiting for the board", "Accepted", "taken out of its status: waiting for the board"),
        ("**Proposed** (until the vote)", "**Accepted**", "(until the vote)"),
        ("**Proposed - not agreed**", "**Accepted**", "not agreed"),
        ("Proposed *(not agreed)*", "Accepted", "not agreed"),
        ("Proposed, to be seen\nby the board. It is cheap.", "Accepted. It is cheap.", "to be seen by the board"),
        ("Proposed by Zed on 2024-05-01", "Accepted (2024-06-01)", "by Zed"),
        ("Proposed on 2024-05-01", "Accepted on 2024-06-01", "in force"),
        ("Proposed — amends ADR-0001", "Accepted — amends ADR-0001", "in force"),
        ("Proposed, see [the vote](https://example.com)", "Accepted, see [the vote](https://example.com)", "holds"),
    ] {
        let repo = Repo::with_log();
        let text = |status: &str| format!("# Brew\n\n## Status\n\n{status}\n\n{BODY}");
        repo.write(BREW, text(before)).ok("accept brew --date 2024-06-01").says(told);
        assert_eq!(repo.read(BREW), text(after));
    }
    let repo = Repo::with_log();
    repo.add_as("0004-brew", "\"proposed - not agreed\"").ok("reject brew --reason No.");
    repo.holds(BREW, "status: \"rejected\"\n");
}

#[test]
fn a_status_that_tells_of_its_proposal_comes_back_whole() {
    let repo = log_of("# T@\n\nStatus: Proposed");
    let before = repo.replace(ONE, "Proposed", "Accepted; was Proposed — not agreed").read(ONE);
    assert_eq!(repo.listed("status")[0], "accepted");
    repo.ok("supersede 1 --by 2");
    repo.ok("reject 2 --reason No.");
    assert_eq!(repo.read(ONE), before);
}

#[test]
fn a_new_index_shows_states_unless_the_profile_wants_a_list() {
    for profile in PROFILES {
        let repo = Repo::new();
        repo.ok(&format!("init --dir docs/adr --profile {profile}"));
        repo.ok(&format!("new Brew {FILLED}"));
        repo.ok("reject brew --reason No.");
        let index = repo.read(README);
        assert_eq!(index.contains("Rejected"), profile != "archive", "{index}");
        assert_eq!(index.contains("current ADR records"), profile == "archive", "{index}");
    }
}

#[test]
fn only_a_log_for_people_forbids_tools_to_write() {
    for profile in PROFILES {
        let repo = Repo::new();
        repo.ok(&format!("init --profile {profile} --pointer AGENTS.md"));
        assert_eq!(repo.read("AGENTS.md").contains("A tool acting alone"), profile == "dated");
        let first = repo.read(&repo.listed("file")[0]);
        for part in ["only people write or move", "no short id", "`adr new` must not", "goes unrecorded"] {
            assert_eq!(first.contains(part), profile == "dated", "{first}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_pointer_follows_a_symlink_inside_the_repository() {
    let repo = Repo::with_log();
    repo.write("guides/all.md", "# Guide\n").write("../outside.md", "# Theirs\n");
    for (link, target) in [("AGENTS.md", "guides/all.md"), ("OUT.md", "../outside.md")] {
        std::os::unix::fs::symlink(target, repo.root.join(link)).unwrap();
    }
    let ran = repo.ok("init --pointer AGENTS.md --pointer guides/all.md");
    assert_eq!(ran.stdout.matches("updated guides/all.md").count(), 1, "{ran}");
    assert_eq!(repo.holds("guides/all.md", "(../docs/adr)").read("AGENTS.md").matches("<!-- adrgate:log").count(), 1);
    assert!(repo.root.join("AGENTS.md").is_symlink());
    repo.untouched("init --pointer OUT.md", 2).says("symlink");
}

#[test]
fn the_pointer_replaces_another_tool_s_block() {
    let own = "<!-- adrgate:log -->\nStale.\n<!-- /adrgate:log -->\n";
    for (close, more) in [("/ai-skills:adr-log", ""), ("ai-skills:adr-log", ""), ("/ai-skills:adr-log", own)] {
        let repo = Repo::with_log();
        repo.write(
            "AGENTS.md",
            format!("Top.\n\n<!-- ai-skills:adr-log -->\nStale.\n<!-- {close} -->\n\nEnd.\n\n{more}"),
        );
        repo.ok("init --pointer AGENTS.md");
        let text = repo.holds("AGENTS.md", &format!("<!-- {close} -->\n\nEnd.\n")).read("AGENTS.md");
        assert!(!text.contains("Stale") && text.matches("are recorded in").count() == 1, "{text}");
        repo.untouched("init --pointer AGENTS.md", 0);
    }
    let repo = Repo::with_log();
    repo.write("AGENTS.md", "<!-- ai-skills:adr-log -->\nMine.\n")
        .untouched("init --pointer AGENTS.md", 1)
        .says("pair up");
}

#[test]
fn a_site_is_told_that_addresses_change_where_records_move() {
    let site = |settings: &str, options: &str| Repo::new().write(settings, "a: b\n").ok(&format!("init {options}"));
    site("mkdocs.yml", "--profile dated").says("changes its address").says("--dir doc/adr");
    site("_config.yml", "--profile dated").says("changes its address").omits("doc/adr");
    site("mkdocs.yml", "--profile dated --dir doc/adr").omits("site");
    site("mkdocs.yml", "").says("MkDocs").omits("address");
}

#[test]
fn a_refused_move_names_the_misfiled_records() {
    let repo = dated_log();
    repo.untouched("deprecate brew", 1).omits("misfiled");
    repo.stage().git("mv docs/adr/2024-05-01-keep-a-decision-log.md docs/adr/proposed");
    repo.replace("docs/adr/proposed/2024-05-02-brew.md", "pile up.", "pile up. — *(inferred)*");
    for command in ["deprecate brew", "accept brew", "supersede brew --by brew", "deprecate brew --format json"] {
        repo.untouched(command, 1).says("docs/adr/proposed/2024-05-01-keep-a-decision-log.md is accepted");
    }
}

#[test]
fn propose_lists_what_is_inferred_and_refuses_what_is_settled() {
    let (repo, path) = (dated_log(), "docs/adr/proposed/2024-05-02-brew.md");
    repo.untouched("propose brew", 0).says("No bullet").says(path);
    repo.replace(path, "pile up.", "pile up. — *(inferred)*");
    repo.untouched("propose brew", 0).says(&format!("{path}:11: Jobs pile up."));
    let answer = repo.untouched("propose brew --format json", 0).json();
    assert_eq!(answer["records"][0]["file"], path);
    assert_eq!(answer["inferred"][0]["line"], 11);
    repo.untouched("propose log", 1).says("is accepted").says("adrgate deprecate").says("adrgate supersede");
    assert!(repo.untouched("propose log --format json", 1).json()["error"]["help"].is_string());
}

#[cfg(unix)]
#[test]
fn propose_opens_only_a_proposal() {
    let repo = dated_log().env("EDITOR", "sh ../editor.sh");
    repo.write("../editor.sh", "echo Edited. >> \"$1\"\n").untouched("propose log --edit", 1);
    repo.ok("propose brew --edit");
    repo.holds("docs/adr/proposed/2024-05-02-brew.md", "Edited.");
}

#[test]
fn a_group_that_comes_back_takes_its_place() {
    let groups = |repo: &Repo| {
        let index = repo.read(README);
        assert!(!index.contains("\n\n\n"), "{index}");
        index.lines().filter_map(|line| line.strip_prefix("## ")).collect::<Vec<_>>().join(" ")
    };
    let repo = dated_log();
    let index = repo.read(README);
    let by_hand: Vec<&str> = index.lines().filter(|line| !line.contains("GENERATED")).collect();
    repo.write(README, by_hand.join("\n").replace("\n\n\n", "\n\n"));
    for (command, expected) in [
        ("deprecate log".to_owned(), "Proposed Retired"),
        ("accept brew".to_owned(), "Accepted Retired"),
        (format!("new Stir {FILLED}"), "Accepted Proposed Retired"),
    ] {
        repo.ok(&command);
        assert_eq!(groups(&repo), expected);
        repo.finds("", &[]);
    }
}
