//! Bad usage, bad settings and bad files: a cause, a remedy and the right exit code.

use crate::support::*;

#[test]
fn bad_usage_is_exit_2_in_every_format() {
    let repo = Repo::with_log();
    let cases = [
        ("--base nowhere", "nowhere"),
        ("--head nowhere", "nowhere"),
        ("--staged --against nowhere", "nowhere"),
        ("--staged --head HEAD", "--staged"),
        ("--log nowhere", "nowhere"),
        ("--log docs/adr --log nowhere", "nowhere"),
        ("nowhere.md", "nowhere.md"),
        ("--allow bad-dates", "bad-date"),
        ("--profile strikt", "strict"),
        ("--fix --staged", "--fix"),
        ("--fix --head HEAD", "--fix"),
        ("--trusted-config", "--base"),
    ];
    for (options, cause) in cases {
        for format in ["text", "json", "sarif"] {
            let ran = repo.run(&format!("check --format {format} {options}")).exits(2);
            assert!(ran.stderr.contains(cause), "{ran}");
        }
    }
    repo.run("explain duplicate-ids").exits(2).says("duplicate-id`");
}

#[test]
fn a_mistake_in_the_settings_is_shown_at_its_place() {
    let cases = [
        ("rule:\n  bad-date: off\n", ":1:1", "`rules`"),
        ("rules:\n  bad-dat: off\n", ":2:3", "`bad-date`"),
        ("rules:\n  bad-date: eror\n", ":2:13", "`error`"),
        ("logs:\n  - path: docs/adr\n    profile: strikt\n", ":3:14", "`strict`"),
        ("logs:\n  - path: docs/adr\n    frozn: off\n", ":3:5", "`frozen`"),
        ("logs:\n  - path: docs/adr\n    sections: Context\n", ":3:15", "list"),
        ("logs:\n  - path: docs/adr\n    title: '{nr} {title}'\n", ":3:12", "{NNNN}"),
        ("logs:\n  - path: ../elsewhere\n", ":2:11", "out of the repository"),
        ("logs:\n  - profile: madr\n", ":2:5", "`path`"),
        ("allow:\n  - rule: bad-date\n", ":2:", "reason"),
        ("logs: [\n", ":", "invalid"),
    ];
    let repo = Repo::with_log();
    for (settings, place, remedy) in cases {
        repo.write(SETTINGS, settings).run("check").exits(2).says(&format!("{SETTINGS}{place}")).says(remedy);
    }
    repo.remove(SETTINGS).write(".adrgate.yaml", "").run("check").exits(2).says(SETTINGS);
}

#[test]
fn a_change_can_repair_broken_settings() {
    let repo = Repo::with_log();
    repo.write(SETTINGS, "logs: [\n").commit().write(SETTINGS, "# Nothing to set.\n").stage().finds("--staged", &[]);
    repo.run("check --staged --trusted-config").exits(2).says(SETTINGS);
}

#[test]
fn nothing_to_check_is_no_pass() {
    let repo = Repo::new();
    repo.write("docs/adr/README.md", "# No records yet\n").commit();
    for command in ["check", "check --staged", "check --head HEAD", "list", "graph"] {
        repo.run(command).exits(2).says("--log");
        repo.ok(&format!("{command} --allow-empty"));
    }
    repo.ok("status");
}

#[test]
fn a_damaged_record_gives_one_finding_and_keeps_its_number() {
    let good = record("Add a cache", "accepted");
    let utf16: Vec<u8> = format!("\u{feff}{good}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_keys = |keys: &str| good.replacen("---\n", &format!("---\n{keys}\n"), 1).into_bytes();
    let cases = [
        (Vec::new(), "error unreadable-record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "error unreadable-record"),
        (vec![b'a'; (4 << 20) + 1], "error unreadable-record"),
        (good.replace('\n', "\r").into_bytes(), "error unreadable-record"),
        (good.replace("---", "+++").replace(": ", " = ").into_bytes(), "error invalid-frontmatter"),
        (utf16, "warning bad-encoding"),
        ([good.as_bytes(), b"Caf\xe9.\n"].concat(), "warning bad-encoding"),
        (with_keys("tags: [open"), "error invalid-frontmatter"),
        (with_keys("status: accepted"), "error invalid-frontmatter"),
        (with_keys(&format!("note: {}", "a".repeat(70_000))), "error invalid-frontmatter"),
        (with_keys(&format!("tags: [{}]", "a,".repeat(10_001))), "error invalid-frontmatter"),
    ];
    let repo = Repo::with_log();
    for (bytes, finding) in cases {
        repo.write("docs/adr/0004-add-a-cache.md", bytes).stage().finds("--staged", &[finding]);
        assert_eq!(repo.ok("status --format json").json()["logs"][0]["next_number"], 5);
    }
}

#[test]
fn waivers_are_counted_and_an_idle_one_warns() {
    let repo = Repo::with_log();
    repo.replace(TWO, "2024-05-01", "2024-13-01");
    assert_eq!(repo.finds("--allow bad-date", &[])["summary"]["allowed"], 1);
    assert_eq!(repo.env("ADRGATE_ALLOW", "frozen-edit,bad-date").finds("", &[])["summary"]["allowed"], 1);
    repo.write(SETTINGS, "allow:\n  - {rule: bad-date, path: 'docs/adr/0002-*', reason: Nobody remembers.}\n");
    assert_eq!(repo.finds("", &[])["summary"]["allowed"], 1);
    repo.replace(SETTINGS, "0002", "0001").finds("", &["error bad-date", "warning unused-allow .adrgate.yml"]);
}

#[test]
fn warnings_fail_only_on_request() {
    let repo = Repo::with_log();
    repo.add("0004-use-rust").ok("check").says("warning[duplicate-title]");
    repo.run("check --deny-warnings").exits(1);
}
