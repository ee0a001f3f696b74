//! Taking on an old log: writing its debt down, and reading a long report.

use crate::support::*;

const ALLOW: &str = "init --allow-existing --date 2025-01-31";
const BASELINE: &str = ".adrgate-baseline";
const OURS: &str = "path: api/adr";

fn misdated(title: &str) -> String {
    record(title, "accepted").replace("2024-05-01", "2024-02-30")
}

fn in_debt() -> Repo {
    let repo = Repo::with_log();
    repo.write(TWO, misdated("Use a queue"));
    repo
}

/// Whether `after` is `before` with one stretch put in.
fn only_adds(before: &str, after: &str) -> bool {
    let same = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    after.as_bytes()[same..].ends_with(&before.as_bytes()[same..])
}

#[test]
fn old_errors_are_allowed_once_and_new_ones_still_fail() {
    let repo = in_debt();
    let mut files = repo.files();
    repo.untouched(&format!("{ALLOW} --dry-run"), 0).says("+bad-date");
    repo.ok(ALLOW).says("Allowed 1 error").says("1 bad-date");
    repo.holds(BASELINE, "\nbad-date\tdocs/adr#useaqueue\n");
    files.extend(repo.files().into_iter().filter(|(path, _)| path.ends_with(BASELINE)));
    assert_eq!(repo.files(), files);

    assert_eq!(repo.finds("", &[])["summary"]["allowed"], 1);
    repo.untouched(ALLOW, 0).says("holds 1 error");
    repo.write(THREE, misdated("Use rust")).finds("", &["error bad-date 0003-use-rust.md"]);
    repo.untouched(ALLOW, 0).says("were not added").says(THREE);
}

#[test]
fn a_baseline_may_be_saved_in_any_way_and_keeps_the_teams_comments() {
    let repo = in_debt();
    repo.write(BASELINE, "\u{feff}# Ours.\r\n\r\nbad-date\tdocs/adr#useaqueue\t\r\nbad-title\tdocs/adr#userust")
        .finds("", &[]);
    repo.ok(ALLOW).says("dropped 1");
    repo.holds(BASELINE, "# Ours.\r\n").finds("", &[]);
}

#[test]
fn an_entry_follows_a_retitle_but_a_change_cannot_reuse_it() {
    let repo = in_debt();
    repo.ok(ALLOW);
    repo.commit().write(TWO, misdated("Use a broker")).finds("", &[]);
    repo.write(TWO, record("Use a broker", "accepted")).commit();
    repo.write(THREE, misdated("Use rust")).stage().finds("--staged", &["error bad-date 0003-use-rust.md"]);
}

#[test]
fn settings_keep_every_byte_in_any_layout() {
    let layouts = [
        String::new(),
        "# Only a comment".to_owned(),
        "\u{feff}# Ours.\nrules: {duplicate-title: off}".to_owned(),
        "---\n  rules:\n    duplicate-title: off\n...\n".to_owned(),
        "logs: # none yet\nrules: {}\n".to_owned(),
        "logs:".to_owned(),
        format!("logs:\n# Why.\n- {OURS}\n"),
        format!("'logs':\n    -   {{{OURS}}}\nrules: {{}}\n"),
        format!("logs: [{{{OURS}}}] # Why.\n"),
        format!("logs: [ # Why.\n  {{{OURS}}}\n]\n"),
        "# Ours.\n{\"rules\": {}}\n".to_owned(),
        "{}".to_owned(),
        "{logs: [], rules: {}}\n".to_owned(),
    ];
    for layout in layouts {
        for newline in ["\n", "\r\n"] {
            let (repo, before) = (Repo::with_log(), layout.replace('\n', newline));
            if layout.contains(OURS) {
                repo.write("api/adr/0001-use-go.md", record("Use go", "accepted"));
            }
            repo.write(SETTINGS, &before).ok("init --dir docs/adr --profile auto");
            let after = repo.read(SETTINGS);
            assert!(after.contains("docs/adr") && only_adds(&before, &after), "{before:?} became {after:?}");
            assert!(!before.contains('\r') || !after.replace("\r\n", "").contains('\n'), "{after:?}");
        }
    }
}

#[test]
fn house_rules_are_allowed_by_name_in_every_log() {
    let repo = in_debt();
    repo.write("api/adr/0001-use-go.md", misdated("Use go"));
    let checks = "checks: [{name: owned, field: owner, message: Name an owner.}]";
    repo.write(SETTINGS, format!("logs:\n  - path: docs/adr\n  - path: api/adr\n    {checks}\n"));
    let json = repo.ok(&format!("{ALLOW} --format json")).json();
    assert_eq!(column(&json["written"], "path"), [BASELINE]);
    repo.holds(BASELINE, "house-rule/owned\tapi/adr#usego\t");
    assert_eq!(repo.finds("", &[])["summary"]["allowed"], 3);
    repo.untouched(&format!("{ALLOW} --log api/adr"), 0).says("holds 3 errors");
}

#[test]
fn no_log_is_started_or_declared() {
    Repo::new().untouched(ALLOW, 2);
    Repo::with_log().untouched(ALLOW, 0);
    let loose = Repo::without_git();
    loose.fill().write(TWO, misdated("Use a queue")).ok(ALLOW);
    loose.finds("", &[]);
    in_debt().untouched(&format!("{ALLOW} --profile nygard"), 2);
}

#[test]
fn errors_come_last_and_a_flood_of_warnings_is_folded() {
    let repo = in_debt();
    let links: String = (0..8).map(|at| format!("\nSee [a part](#part-{at}).\n")).collect();
    repo.append(THREE, &links).write(SETTINGS, "rules: {broken-anchor: warning}\n");

    let text = repo.run("check").exits(1).stdout;
    assert_eq!(text.matches("warning[broken-anchor]").count(), 3, "{text}");
    assert!(text.find("… and 5 more `broken-anchor` warnings").unwrap() < text.find("error[bad-date]").unwrap());
    for line in ["check --verbose", "check --format short"] {
        let all = repo.run(line).exits(1).stdout;
        assert_eq!(all.matches("warning[broken-anchor]").count(), 8, "{all}");
        assert!(all.rfind("warning[").unwrap() < all.find("error[").unwrap(), "{all}");
    }
    assert_eq!(repo.run("check --format json").json()["findings"][0]["rule"], "bad-date");
}

#[test]
fn a_new_record_does_not_take_after_an_odd_last_one() {
    let repo = Repo::new();
    for number in 1..=20 {
        repo.add(&format!("{number:04}-use-tool-{number}"));
    }
    repo.replace("docs/adr/0020-use-tool-20.md", "## Decision", "## Proposal").ok("new 'Use go'");
    repo.holds("docs/adr/0021-use-go.md", "\n## Decision\n");
}
