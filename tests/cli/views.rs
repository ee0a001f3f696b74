//! A team's own views: what they show, when they are stale, and what they may not do.

use crate::docs::section;
use crate::script::write_files;
use crate::support::{Repo, SETTINGS, markers, record};

const README: &str = "docs/adr/README.md";
const FOURTH: &str = "docs/adr/0004-odd.md";
const TABLE: &str = "| ADR | Title | State |\n|---|---|---|\n{% for r in records %}\n\
    | [{{ r.id }}]({{ r.link }}) | {{ r.title }} | {{ r.status|title }} |\n{% endfor %}";

/// The template starts on line 6, column 11.
fn whole(file: &str, template: &str) -> String {
    let lines: String = template.lines().map(|line| format!("          {line}\n")).collect();
    format!("logs:\n  - path: docs/adr\n    views:\n      - file: '{file}'\n        template: |\n{lines}")
}

fn between(template: &str) -> String {
    whole(README, template) + "        between: ['<!-- from -->', '<!-- to -->']\n"
}

fn with_table() -> Repo {
    let repo = Repo::new();
    repo.fill().write(README, "# Log\n\n<!-- from -->\n<!-- to -->\n\nEnd.\n").write(SETTINGS, between(TABLE));
    repo.ok("index");
    repo.commit();
    repo
}

fn shown(repo: &Repo, file: &str, template: &str) -> String {
    repo.write(SETTINGS, whole(file, template)).ok("index");
    repo.read(file)
}

#[test]
fn a_formatter_leaves_a_view_current_but_a_word_or_emphasis_does_not() {
    let repo = with_table();
    repo.replace(README, "<!-- from -->\n", "<!-- from -->\n\n").replace(
        README,
        "|---|---|---|",
        "| --- | ----- | --- |",
    );
    repo.replace(README, "| Use rust |", "|   Use rust     |").finds("", &[]);
    repo.untouched("index", 0);
    let padded = repo.read(README);
    for (old, new) in [("Use rust", "Use Rust"), ("Use rust", "~~Use rust~~"), ("Accepted |", "Accepted | more |")] {
        repo.write(README, padded.replacen(old, new, 1)).finds("", &["error index-stale"]);
    }
}

#[test]
fn line_ends_the_bom_and_built_in_regions_are_kept() {
    let repo = Repo::with_log();
    let page = format!("\u{feff}<!-- from -->\n<!-- to -->\n\n{}", markers("ADR table"));
    repo.write(README, page.replace('\n', "\r\n")).write(SETTINGS, between("{{ records|length }}\nin all")).ok("index");
    assert!(repo.read(README).starts_with("\u{feff}<!-- from -->\r\n3\r\nin all\r\n<!-- to -->\r\n"));
    repo.holds(README, "0003-use-rust.md").finds("", &[]);
    repo.write(SETTINGS, whole(README, "x")).untouched("index", 2).says("built-in region");
}

#[test]
fn markers_are_missing_doubled_or_reversed_but_may_be_mentioned_or_share_a_line() {
    let repo = Repo::with_log();
    repo.write(SETTINGS, between("{{ records|length }}"));
    for page in ["<!-- from -->\n", "<!-- from -->\n<!-- to -->\n<!-- to -->\n", "<!-- to -->\n<!-- from -->\n"] {
        repo.write(README, page).finds("", &["error index-markers"]);
        repo.untouched("index", 1).says("<!-- to -->");
    }
    repo.write(README, "Up to `<!-- to -->`:\n\n<!-- from -->\n<!-- to -->\n").ok("index");
    repo.holds(README, "<!-- from -->\n3\n<!-- to -->");
    repo.write(README, "We have <!-- from --><!-- to --> records.\n").ok("index");
    repo.holds(README, "We have <!-- from -->3<!-- to --> records.");
}

#[test]
fn text_is_escaped_once_for_the_kind_of_file() {
    let repo = Repo::with_log();
    repo.write(FOURTH, record(r#"A | \*b\* \<i> "c""#, "accepted"));
    let last = |body: &str| format!("{{% set r = records|last %}}\n{body}");
    let twice = "{% macro t(x) %}{{ x.title|upper }}{% endmacro %}\n| {{ t(r) }} |\n- {{ r.title }}";
    assert_eq!(shown(&repo, "a.md", &last(twice)), "| A \\| \\*B\\* \\<I> \"C\" |\n- A | \\*b\\* \\<i> \"c\"\n");
    assert_eq!(shown(&repo, "a.html", &last("{{ r.title }}")), "A | *b* &lt;i&gt; &quot;c&quot;\n");
    assert_eq!(shown(&repo, "a.yml", &last("a: {{ r.title }}")), "a: \"A | *b* <i> \\\"c\\\"\"\n");
    let all: serde_json::Value = serde_json::from_str(&shown(&repo, "a.json", "{{ records }}")).unwrap();
    assert_eq!(all[3]["fields"]["status"], "accepted");
    repo.write("a.json", serde_json::to_string_pretty(&all).unwrap()).untouched("index", 0);
    repo.write(SETTINGS, whole("b.json", "[1,]")).untouched("index", 2).says("not JSON");
}

#[test]
fn a_template_reads_fields_sections_and_related_records() {
    let repo = Repo::with_log();
    repo.add_as("0004-odd", "accepted\nreview-by: soon\ndepends-on: ADR-0001");
    let template = "{% for when, group in records|groupby('fields.review_by') %}\n\
        {{ when|default('never') }}: {{ group|length }}\n{% endfor %}\n\
        {% for s in records[0].relations.depended_on_by %}\n[{{ s }} {{ s.title }}]({{ s.link }})\n{% endfor %}\n\
        {{ records[3].relations.depends_on }} {{ records[3].sections.decision }}{{ records[3].sections.none }}";
    let expected = "never: 3\nsoon: 1\n[ADR-0004 Odd](adr/0004-odd.md)\nADR-0001 We will Odd from now on.\n";
    assert_eq!(shown(&repo, "docs/a.md", template), expected);
}

#[test]
fn a_wrong_name_is_shown_at_its_place_even_with_no_record() {
    let repo = Repo::new();
    repo.write(README, "# Log\n");
    for (template, place, help) in [
        ("{% for r in records %}\n{% if false %}{{ r.titel }}{% endif %}{% endfor %}", "7:30", "`title`"),
        ("{% if false %}{{ recrods }}{% endif %}", "6:28", "`records`"),
        ("{{ records[0].fields.review-by }}", "6:32", "`_`"),
        ("{{ records|sort(attribute='dat') }}", "6:38", "`date`"),
        ("{% for r in records %}{{ r.id|uper }}{% endfor %}", "6:41", "`upper`"),
        ("{% for r in records %}{{ r.relations.superseded_bi }}{% endfor %}", "6:48", "`superseded_by`"),
    ] {
        repo.write(SETTINGS, whole("a.md", template))
            .untouched("check", 2)
            .says(&format!("{SETTINGS}:{place}"))
            .says(help);
    }
    repo.fill()
        .write(SETTINGS, whole("a.md", "{{ records[0].titel }}"))
        .untouched("check", 2)
        .says(":6:25")
        .says("`title`");
}

#[test]
fn work_and_output_are_limited() {
    let repo = Repo::with_log();
    for template in [
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{% for a in range(9) %}{{ ('x' * 1000000)|safe }}{% endfor %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    ] {
        repo.write(SETTINGS, whole("a.md", template)).untouched("index", 2).says("limit");
    }
}

#[test]
fn a_view_writes_only_what_is_its_own() {
    let repo = Repo::with_log();
    repo.write("docs/adr/misnamed.md", record("Use go", "accepted"));
    let records = ["docs/adr/0001-use-postgres.md", "docs/adr/0009-new.md", "docs/adr/misnamed.md"];
    for file in ["../a.md", "/a.md", ".GIT/config", "a/../.adrgate.yml", "docs"].iter().chain(&records) {
        repo.write(SETTINGS, whole(file, "x")).untouched("index", 2).says(".adrgate.yml:4");
    }
    repo.write(SETTINGS, whole("a.md", "x") + "      - {file: a.md, template: y}\n");
    repo.untouched("index", 2).says("another view");
    #[cfg(unix)]
    {
        repo.exec("ln", "-s docs linked", "").exits(0);
        repo.write(SETTINGS, whole("linked/a.md", "x")).run("index").exits(2).says("symlink");
    }
}

#[test]
fn fix_creates_a_whole_file_which_is_no_record() {
    let repo = Repo::with_log();
    let digest = "# Digest\n\nStatus: Accepted\n\n## Decision\n\n{% for r in records %}\n- {{ r.title }}\n{% endfor %}";
    repo.write(SETTINGS, whole("docs/adr/digest.md", digest)).stage().finds("--staged", &["error index-stale"]);
    repo.ok("check --fix");
    repo.holds("docs/adr/digest.md", "- Use rust\n").finds("", &[]);
    assert_eq!(repo.listed("id").len(), 3);
}

#[test]
fn a_broken_view_does_not_block_its_repair_nor_a_stale_one_other_work() {
    let repo = with_table();
    repo.write(SETTINGS, between("{{ titel }}")).commit().write(SETTINGS, between(TABLE)).stage();
    repo.finds("--staged", &[]);
    repo.finds("--staged --trusted-config", &[]);
    repo.add("0004-use-go").commit().write("a.txt", "a\n").stage().run("check --staged").exits(0);
}

#[test]
fn a_view_cites_nothing_and_may_be_the_declared_index() {
    let repo = Repo::with_log();
    repo.add_as("0004-odd", "deprecated").commit();
    repo.write(SETTINGS, whole("docs/all.md", TABLE)).ok("index");
    repo.stage().finds("--staged", &[]);
    repo.write(SETTINGS, whole(README, "{{ records|length }}") + &format!("    index: [{README}]\n"));
    repo.finds("", &["error index-stale"]);
    repo.ok("check --fix");
    repo.finds("", &[]);
    assert_eq!(repo.read(README), "4\n");
}

#[test]
fn the_sample_view_works() {
    let repo = Repo::with_log();
    write_files(&repo, &section("views.md", "An example"));
    repo.ok("index");
    repo.holds(README, "| [0003](0003-use-rust.md) | Use rust | Accepted | - |").finds("", &[]);
}
