//! A team's own checks do what they appear to do.

use crate::support::*;

const FOUR: &str = "docs/adr/0004-use-go.md";

fn with_checks(checks: &[&str]) -> Repo {
    let repo = Repo::with_log();
    let checks: String = checks.iter().map(|check| format!("      - {check}\n")).collect();
    repo.write(SETTINGS, format!("logs:\n  - path: docs/adr\n    checks:\n{checks}"));
    repo
}

fn with_keys(keys: &str) -> String {
    record("Use go", "accepted").replace("date:", &format!("{keys}\ndate:"))
}

fn view(template: &str) -> Repo {
    let repo = Repo::with_log();
    let view = serde_json::json!({"file": "all.txt", "template": template});
    repo.write(SETTINGS, format!("logs:\n  - path: docs/adr\n    views: [{view}]\n"));
    repo
}

#[test]
fn a_dotted_name_reaches_a_nested_key_everywhere() {
    let repo = with_checks(&["{name: a, field: review.by, one-of: [ann], where: {review.kind: deep}}"]);
    repo.write(FOUR, with_keys("review:\n  kind: deep\n  by: bob")).finds("", &["error house-rule"]);
    repo.write(FOUR, with_keys("review:\n  - {kind: deep, by: ann}")).finds("", &[]);
    assert_eq!(repo.ok("show 4 --format json").json()["record"]["fields"]["review.by"], "ann");
    let toml =
        "+++\nstatus = \"accepted\"\ndate = 2024-05-01\n[review]\nkind = \"deep\"\nby = \"bob\"\n+++\n\n# Use go\n";
    repo.write(FOUR, toml).finds("", &["error house-rule"]);
    let repo = view("{% for r in records if r.fields.review %}{{ r.fields.review.by }}{% endfor %}");
    repo.write(FOUR, with_keys("review:\n  by: bob")).ok("index");
    assert_eq!(repo.read("all.txt"), "bob\n");
}

#[test]
fn a_mapping_and_a_nested_key_can_be_required() {
    let repo = Repo::new();
    repo.write(FOUR, with_keys("review:\n  by: bob")).configure("require: [review, review.by]").finds("", &[]);
    repo.configure("require: [review.on]").finds("", &["error missing-field"]);
}

#[test]
fn a_check_that_cannot_fire_warns() {
    for (check, help) in [
        ("{name: a, forbid: x, where: {dat: '2024-05-01'}}", "did you mean `date`?"),
        ("{name: a, field: dates, forbid: x}", "did you mean `date`?"),
        ("{name: a, forbid: x, where: {path: 'adr/*'}}", "matches no record"),
        ("{name: a, file: 'lib/**', forbid: x}", "matches no file"),
        ("{name: a, enforces: ADR-9, forbid: zzz}", "no record `ADR-9`"),
    ] {
        let repo = with_checks(&[check]);
        repo.stage().finds("--staged", &["warning unused-check"]);
        repo.ok("check").says(help);
        repo.commit().add("0004-use-go").stage().finds("--staged", &[]);
    }
}

#[test]
fn what_each_check_looked_at_is_said() {
    let repo = with_checks(&["{name: a, file: ['src', '!src/gen'], forbid: zzz}"]);
    repo.write("src/a.rs", "")
        .write("src/gen/b.rs", "zzz")
        .write("src/c.png", "\0zzz")
        .append(SETTINGS, "rules: {frozen-edit: error}\n");
    assert_eq!(repo.ok("status --format json").json()["logs"][0]["checks"][0]["selected"], 2);
    let ran = repo.ok("check --verbose").says("check a: looks at 2 files").says("src/c.png: binary");
    ran.says("1 file skipped").says("not applied without `--staged` or `--base`: frozen-edit");
}

#[test]
fn a_check_follows_a_move_of_code_and_its_old_findings_stay_old() {
    let repo = with_checks(&["{name: a, file: 'src/web/**', forbid: SELECT}"]);
    repo.write("src/web/a.py", "SELECT 1\n").commit().git("mv src/web src/site");
    repo.finds("--staged", &["warning unused-check"]);
    repo.ok("check --fix --base HEAD");
    repo.holds(SETTINGS, "'src/site/**'").stage().finds("--staged", &[]);
}

#[test]
fn a_wrapped_status_is_read_whole() {
    let repo = Repo::new();
    repo.write(ONE, "# Use go\n\nStatus: Accepted at the meeting of\nthe board\nDate: 2024-05-01\n");
    repo.configure("checks: [{name: a, field: status, match: 'the board$'}]").finds("", &[]);
}

#[test]
fn sections_names_and_indexes_are_as_declared() {
    let repo = Repo::with_log();
    repo.replace(ONE, "## Decision", "## Decision taken").configure("sections: [Decision]");
    repo.run("check").exits(1).says("rename `Decision taken` to `Decision`");
    repo.configure("sections: ['Decision*']").finds("", &[]);
    repo.configure("checks: [{name: a, section: 'Decision*', match: We}]").finds("", &[]);
    repo.configure("filename: ['{NNNN}-{slug}']")
        .write("docs/adr/ideas.md", "# Ideas\n")
        .finds("", &["warning bad-filename"]);
    repo.write(README, "# About\n")
        .configure("index: [/README.md]")
        .run("check")
        .exits(1)
        .says("index README.md does not");
}

#[test]
fn a_relation_into_a_log_that_is_left_out_says_so() {
    let repo = Repo::with_log();
    repo.configure("frozen: amend").write("web/adr/0009-use-css.md", record("Use css", "accepted"));
    repo.write(FOUR, with_keys("depends-on: ADR-0009"))
        .run("check")
        .exits(1)
        .says("web/adr/0009-use-css.md is in no log");
}

#[test]
fn prose_leaves_out_code_and_comments() {
    let repo = with_checks(&["{name: a, forbid: just, in: prose}"]);
    repo.append(ONE, "\nRun `just`. <!-- just -->\n\n```\njust é\n```\n").finds("", &[]);
    repo.append(ONE, "\nIt is just so.\n").finds("", &["error house-rule"]);
}

#[test]
fn a_waived_line_covers_no_other() {
    let repo = with_checks(&["{name: a, file: src, forbid: eval}"]);
    let waived = "// adrgate: allow-next-line house-rule/a It is a constant.\neval(x)\n";
    repo.write("src/a.js", waived).commit().finds("", &[]);
    repo.write("src/a.js", format!("eval(x)\n{waived}")).stage().finds("--staged", &["error house-rule"]);
    repo.write("src/a.js", "eval(x)\n").stage().finds("--staged", &["error house-rule"]);
    repo.write("src/a.js", waived).write("src/b.js", waived.replace("(x)", "(y)")).stage().finds("--staged", &[]);
    repo.finds("--staged --trusted-config", &["error house-rule"]);
}

#[test]
fn an_assertion_shows_its_sides_and_a_wrong_one_stops_the_run() {
    let repo = with_checks(&[
        r#"{name: a, assert: "not r.fields.code or r.fields.code is path"}"#,
        "{name: b, assert: 'r.tags|length <= 1'}",
    ]);
    repo.write("lib/a.rs", "").write(FOUR, with_keys("code: lib/a.rs:10-12\ntags: [x]")).finds("", &[]);
    repo.write(FOUR, with_keys("code: lib/b.rs\ntags: [x, y]")).finds("", &["error house-rule"; 2]);
    repo.run("check").says("the left side is `2`, and the right `1`");
    for (wrong, says) in [
        ("r.titel", "title"),
        ("r.id ==", "not valid Jinja"),
        ("r.id|findall('(')", "bad pattern"),
        ("r.id is pth", "path"),
    ] {
        with_checks(&[&format!("{{name: a, assert: \"{wrong}\"}}")]).run("check").exits(2).says(says);
    }
}

#[test]
fn a_check_enforces_a_decision_while_it_is_accepted() {
    let repo = with_checks(&["{name: a, enforces: ADR-0004, file: src, forbid: eval}"]);
    repo.write(FOUR, record("Use go", "proposed")).write("src/old.js", "eval(a)\n").commit().finds("", &[]);
    repo.ok("accept 4");
    repo.commit().write("src/new.js", "eval(b)\n").stage();
    repo.run("hook pre-commit")
        .exits(1)
        .says("ADR-0004 (docs/adr/0004-use-go.md) decides: \"We will Use go from now on.\"");
    repo.ok("renumber 4 --to 7");
    repo.holds(SETTINGS, "enforces: ADR-0007").ok("supersede 7 --by 3");
    repo.ok("check").says("is off, since ADR-0007 is superseded").says("write `enforces: ADR-0003`");
}

#[test]
fn a_view_takes_ordinary_jinja() {
    let template = "{% set r = records[0] %}{{ r.title|truncate(9, true, end='…', leeway=0) }} {{ 'a b'|wordwrap(1) }} {{ r.title.split(' ')[1].upper() }} \
        {{ r.title|urlencode }} {{ r.source|findall('(?m)^## (Con.*)')|join('+') }} {{ r.title_source }} \
        {% for key in {'b': 1, 'a': 2} %}{{ key }}{% endfor %}\
        {% set ns = namespace(all=[]) %}{% for r in records %}{% set ns.all = ns.all + [r] %}{% endfor %} {{ ns.all[2].id }}";
    let repo = view(template);
    repo.replace(ONE, "# Use postgres", "# 1. Use *postgres*").ok("index");
    assert_eq!(
        repo.read("all.txt"),
        "Use post… a\nb POSTGRES Use%20postgres Context+Consequences Use *postgres* ba ADR-0003\n"
    );
}

#[test]
fn a_template_that_nests_without_end_is_refused() {
    let in_loop = |step: &str| {
        format!(
            "{{% set ns = namespace(x=[]) %}}{{% for i in range(90000) %}}{{% set ns.x = {step} %}}{{% endfor %}}{{{{ ns.x }}}}"
        )
    };
    for template in [in_loop("[ns.x]"), in_loop("{'a': ns.x}"), in_loop("ns"), in_loop("namespace(y=ns.x)")] {
        view(&template).run("check").exits(2).says("nests too deeply");
    }
    assert!(matches!(view(&format!("{{{{ records{} }}}}", "|list".repeat(12000))).run("index").code, Some(0 | 2)));
}
