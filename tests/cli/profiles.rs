//! The declared profiles, each tried on the sample in docs/profiles.md, and a style of a team's own.

use crate::docs;
use crate::support::*;

/// A repository with the profile's sample, and the sample's path.
fn sample(profile: &str) -> (Repo, String) {
    let repo = Repo::new();
    let path = crate::script::write_files(&repo, &docs::section("profiles.md", &format!("`{profile}`"))).remove(0);
    let log = &path[..path.find("adr/").unwrap() + 3];
    repo.write(SETTINGS, format!("logs:\n  - path: {log}\n    profile: {profile}\n"));
    (repo, path)
}

#[test]
fn each_sample_passes_its_profile_and_auto() {
    for profile in PROFILES {
        let (repo, _) = sample(profile);
        assert_eq!(repo.finds("", &[])["summary"]["records"], 1, "{profile}");
        repo.finds("--profile auto", &[]);
    }
}

/// The profile, an edit to its sample, and the one finding that the edit gives.
const DEPARTURES: &[(&str, &str, &str, &str)] = &[
    ("madr", "## Considered Options", "## Musings", "error missing-section"),
    ("madr", "status: accepted", "status: accepted\nmood: fine", ""),
    ("madr", "---\nstatus: accepted\ndate: 2024-05-02\n---\n", "", ""),
    ("nygard", "# 2. Use", "# Use", "error bad-title"),
    ("nygard", "# 2. Use", "# 3. Use", "error id-mismatch"),
    ("nygard", "Date: 2024-05-02\n", "", "error missing-field"),
    ("nygard", "## Consequences", "## Outlook", "error missing-section"),
    ("strict", "status: accepted", "status: Accepted", "error bad-status"),
    ("strict", "status: accepted", "status: approved", "error bad-status"),
    ("strict", "date: 2024-05-02", "date: May 2, 2024", "error bad-date"),
    ("strict", "date: 2024-05-02\n", "", "error missing-field"),
    ("strict", "tags: [jobs]", "tags: jobs", "error bad-field"),
    ("strict", "tags: [jobs]", "depends-on: [the database]", "error bad-field"),
    ("strict", "tags: [jobs]", "deciders: [Ada]", "error unknown-key"),
    ("strict", "tags: [jobs]", "depends-on: [ADR-0009]", "error dangling-relation"),
    ("strict", "# Use a queue", "# ADR-0002: Use a queue", "warning bad-title"),
    ("strict", "## Considered Options", "## Musings", "warning missing-section"),
    ("strict", "Jobs pile up", "- Jobs pile up", "error missing-section"),
    ("strict", "## Decision Outcome\n", "## Decision Outcome\n\nBuilds on ADR-0001.\n", "error prose-relation"),
    ("strict", "---\nstatus: accepted\ndate: 2024-05-02\ntags: [jobs]\n---\n", "", "error missing-frontmatter"),
    ("story", "status: Accepted", "status: accepted", "error bad-status"),
    ("story", "Accepted — ", "Proposed — ", "error status-conflict"),
    ("story", "# ADR-0002: ", "# ", "error bad-title"),
    ("spec", "**Version:** 1.0", "**Owner:** Ada", "error missing-field"),
    ("spec", "2024-05-02", "TBD", ""),
    ("spec", "## Rationale", "## Aside\n\nText.\n\n## Rationale", "error section-order"),
    ("spec", "## Consequences", "# Another title\n\n## Consequences", "error section-order"),
    ("dated", "\nAccepted\n", "\n- Accepted\n", "error bad-status"),
    ("dated", "\nAccepted\n", "\naccepted\n", ""),
    ("dated", "\nAccepted\n", "\nParked\n", "error bad-status"),
    ("dated", "\nAccepted\n", "\nProposed\n", "error misfiled-record"),
    ("dated", "at peak times.", "at peak times. — *(inferred)*", "error unresolved-inference"),
    ("dated", "- We ", "- One should ", ""),
    ("archive", "# ADR 0002: ", "# ADR-0002: ", "error bad-title"),
];

#[test]
fn each_profile_demands_what_it_declares() {
    for (profile, old, new, finding) in DEPARTURES {
        println!("{profile}: {old:?} to {new:?}");
        let (repo, path) = sample(profile);
        repo.replace(&path, old, new).finds("", &[*finding][..usize::from(!finding.is_empty())]);
    }
}

#[test]
fn a_printed_profile_works_as_a_teams_own_settings() {
    for (profile, old, new, finding) in DEPARTURES {
        let (repo, path) = sample(profile);
        let printed = repo.ok(&format!("explain {profile}")).stdout;
        let keys: String = printed.lines().map(|line| format!("    {line}\n")).collect();
        repo.write(SETTINGS, format!("logs:\n  - learn: false\n{keys}")).replace(&path, old, new);
        repo.finds("", &[*finding][..usize::from(!finding.is_empty())]);
    }
}

#[test]
fn strict_names() {
    let (repo, path) = sample("strict");
    let text = repo.read(&path).replace("Use a queue", "Another");
    let names = [
        ("ADR-0002a-follow-up.md", "", Some("ADR-0002a")),
        ("ADR-0002.more-words.md", "", Some("ADR-0002-more-words")),
        ("0003-bare.md", "error bad-filename", None),
        ("Some Notes.md", "warning bad-filename", Some("some-notes")),
        ("drafts/ADR-0002-again.md", "", None),
    ];
    for (name, finding, id) in names {
        let path = format!("docs/adr/{name}");
        repo.write(&path, &text).finds("", &[finding][..usize::from(!finding.is_empty())]);
        assert!(id.is_none_or(|id| repo.listed("id").contains(&id.to_owned())), "{name}");
        repo.remove(&path);
    }
}

#[test]
fn dated_shapes_proposals_and_spares_numbered_records() {
    let (repo, path) = sample("dated");
    let proposal = path.replace("adr/", "adr/proposed/");
    repo.write(&proposal, repo.read(&path).replace("\nAccepted\n", "\nProposed\n")).remove(&path);
    repo.write("docs/adr/0001-old.md", "# 1. Old\n\nDate: 2020-01-01\n\n## Status\n\nDeprecated\n").finds("", &[]);
    let original = repo.read(&proposal);
    let edits = [
        ("- We ", "- Somebody ".to_owned()),
        ("- We ", "- We should ".to_owned()),
        ("- Positive: ", "- ".to_owned()),
        ("- Jobs ", format!("- {}", "many ".repeat(30))),
        ("- Jobs ", "- More.\n".repeat(6) + "- Jobs "),
    ];
    for (old, new) in edits {
        repo.write(&proposal, &original).replace(&proposal, old, &new).finds("", &["warning record-shape"]);
    }
}

#[test]
fn archive_numbers_span_its_folders_and_its_readme_is_free() {
    let (repo, path) = sample("archive");
    let text = repo.read(&path);
    repo.write("docs/adr/0000-about.md", text.replace("0002: Use a queue", "0000: About"));
    repo.write(README, format!("- [Old](0000-about.md)\n\n{}", markers("current ADR records"))).ok("index");
    assert!(!repo.read(README).contains("0000 —"));
    repo.finds("", &[]);
    repo.write("docs/adr/_superseded/0002-old.md", text.replace("Use a queue", "Old"));
    repo.finds("", &["error duplicate-id"; 2]);
}

#[test]
fn lists_extend_a_profile_and_other_values_replace_it() {
    let (repo, path) = sample("strict");
    repo.append(SETTINGS, "    keys: [owner]\n    state-case: title\n");
    repo.replace(&path, "status: accepted", "status: Accepted\nowner: Ada").finds("", &[]);
    repo.append(SETTINGS, "    sections: [Risks]\n").replace(&path, "## Context and Problem Statement", "## Aside");
    repo.finds("", &["error missing-section"; 2]);
}

#[test]
fn a_house_style_needs_only_settings() {
    let repo = Repo::new();
    let path = &crate::script::write_files(&repo, &docs::section("profiles.md", "A style of your own"))[1];
    let original = repo.read(path);
    repo.finds("", &[]);
    let departures = [
        ("# RFC 007: ", "# ", "error bad-title"),
        ("owner: payments\n", "", "error missing-field"),
        ("owner: payments", "owner: payments\nmood: fine", "error unknown-key"),
        ("status: shipped", "status: accepted", "error bad-status"),
        ("status: shipped", "status: draft", "error misfiled-record"),
        ("[billing]", "billing", "error bad-field"),
        ("## Proposal", "## Plan", "error missing-section"),
        ("## Rollout", "## Later", "warning missing-section"),
    ];
    for (old, new, finding) in departures {
        repo.replace(path, old, new).finds("", &[finding]);
        repo.write(path, &original);
    }
    repo.ok("new Retry refunds --field owner=payments --section 'Problem=They fail.' --section 'Proposal=Try twice.'");
    repo.holds("rfcs/drafts/RFC-008-retry-refunds.md", "status: draft").ok("accept refunds");
    repo.holds("rfcs/RFC-008-retry-refunds.md", "status: shipped").finds("", &[]);
}

#[test]
fn the_lifecycle_writes_a_logs_own_words() {
    let repo = Repo::new();
    repo.configure("states: [idea, shipped, gone], statuses: {idea: proposed, shipped: accepted, gone: deprecated}");
    repo.add_as("0001-use-postgres", "idea");
    for (command, status) in [("accept 1", "status: shipped\n"), ("deprecate 1", "status: gone\n")] {
        repo.ok(command);
        repo.holds(ONE, status);
    }
}

#[test]
fn a_declared_section_may_have_several_spellings() {
    let repo = Repo::with_log();
    repo.configure("sections: [[Background, Context], Decision]").finds("", &[]);
    repo.ok("new Cache");
    let written = repo.read(&README.replace("README", "0004-cache"));
    assert!(written.contains("## Background") && !written.contains("## Context"), "{written}");
    for wrong in ["[[]]", "[[[A]]]", "[{a: b}]", "['']"] {
        repo.configure(&format!("sections: {wrong}")).run("check").exits(2).says(".adrgate.yml:");
    }
}

#[test]
fn a_declared_name_keeps_the_warning_on_its_slug() {
    let repo = Repo::with_log();
    repo.configure("filename: ['{NNNN}-{slug}']").commit().add("0004-use_kafka");
    repo.finds("--base main", &["warning bad-filename"]);
}

#[test]
fn stubs_and_the_templates_markers_are_placeholders() {
    let (repo, path) = (Repo::with_log(), README.replace("README", "0004-cache"));
    let template = "# {{TITLE}}\n\n## Context\n\nAsk <owner> about [the topic] in ${team}.<br>\n";
    repo.write(&README.replace("README", "template"), template);
    let with = |text: &str| record("Cache", "accepted").replace("We will Cache from now on.", text);
    for left in ["TODO", "_tbd._", "...", "Call it {{TITLE}}.", "Ask <owner>.", "On [the topic].", "For ${team}."] {
        repo.write(&path, with(left)).finds("", &["warning placeholder"]);
    }
    for honest in [
        "A TODO list.",
        "Write `{{TITLE}}`.",
        "A Map<owner>.<br>",
        "See [the topic](https://example.com).",
        "On [this].",
    ] {
        repo.write(&path, with(honest)).finds("", &[]);
    }
    repo.write(&path, with("TBD")).configure("filler: TBD").finds("", &[]);
}
