//! Links and anchors as GitHub and docs sites resolve them.

use crate::support::{ONE, Repo, THREE, TWO, column};

const DOCUSAURUS: &str = "docusaurus.config.ts";

/// The destinations among `links` that are reported, once they stand in the first record after `text`.
fn broken(repo: &Repo, text: &str, links: &[&str]) -> Vec<String> {
    let old = repo.read(ONE);
    let head = format!("{old}\n{text}\n\n");
    let lines: String = links.iter().map(|link| format!("[a]({link})\n")).collect();
    repo.write(ONE, format!("{head}{lines}"));
    let report = repo.run("check --format json").json();
    repo.write(ONE, old);
    let mut found = Vec::new();
    for finding in report["findings"].as_array().unwrap() {
        if finding["rule"] == "broken-link" || finding["rule"] == "broken-anchor" {
            found.push(links[finding["line"].as_u64().unwrap() as usize - head.lines().count() - 1].to_owned());
        }
    }
    found.sort();
    found
}

fn with_site(settings: &str, text: &str) -> Repo {
    let repo = Repo::new();
    repo.fill().write(settings, text).write("docs/guide/setup.md", "# Set-up\n");
    repo.write("docs/02-running/01-alerts.md", "# Alerts\n").commit();
    repo
}

#[test]
fn anchors_are_githubs() {
    let headings = "## ⚠️ Risks\n## O(n²) scans\n## ข้อดี\n## ΛΟΓΟΣ\n## a‿b\n## Foo\n## Foo\n## Foo 1\n\
        ## ~~Old~~ plan\n## ![Logo](https://example.com/a.png) Brand";
    let good =
        ["#%EF%B8%8F-risks", "#on-scans", "#ข้อดี", "#λογος", "#a‿b", "#foo-1", "#foo-1-1", "#old-plan", "#-brand"];
    let bad = ["#-risks", "#ab", "#foo-2", "#logo-brand", "#on²-scans", "#plan", "#λογοσ"];
    assert_eq!(broken(&Repo::with_log(), headings, &[&good[..], &bad].concat()), bad);
}

#[test]
fn only_a_footnote_needs_no_heading() {
    assert_eq!(broken(&Repo::with_log(), "", &["#fn-1", "#fn:note", "#fnref1", "#fnord"]), ["#fnord"]);
}

#[test]
fn a_sites_anchors_count_only_in_that_site() {
    let text = "## Pros & cons\n## Café\n## Notes\n## Notes\n## One {: #mine .wide }\n## Two {#yours}\n\n[](){#spot}";
    let links = ["#cafe", "#mine", "#notes_1", "#pros-cons", "#spot", "#yours"];
    assert!(broken(&with_site("mkdocs.yml", "site_name: Shop\n"), text, &links).is_empty());
    assert!(broken(&with_site("site/mkdocs.yml", ""), text, &["#pros--cons"]).is_empty());
    assert_eq!(broken(&with_site(DOCUSAURUS, ""), text, &links), ["#cafe", "#notes_1", "#pros-cons"]);
    assert_eq!(broken(&with_site("mkdocs.yml", "docs_dir: manual\n"), text, &links), links);
    assert_eq!(broken(&Repo::with_log(), text, &links), links);
}

#[test]
fn a_link_into_a_site_from_outside_goes_by_githubs_anchors() {
    let repo = with_site("mkdocs.yml", "docs_dir: 'docs/guide' # not the log\n");
    repo.append("docs/guide/setup.md", "\n## Pros & cons\n");
    let links = ["../guide/setup.md#pros-cons", "../guide/setup.md#pros--cons"];
    assert_eq!(broken(&repo, "", &links), links[..1]);
}

#[test]
fn docusaurus_paths_count_only_in_its_site() {
    let good = ["../running/alerts", "./use-a-queue", "/docs/running/alerts/", "guide/setup.md", "use-rust#context"];
    let bad = ["./guide/setup.md", "./use-a-queue.md", "./use-go", "running/alerts.md"];
    let repo = with_site(DOCUSAURUS, "export default {};\n");
    assert_eq!(broken(&repo, "", &[&good[..], &bad].concat()), bad);
    let beside = with_site("website/docusaurus.config.js", "export default { docs: { path: '../docs' } };\n");
    assert!(broken(&beside, "", &good).is_empty());
    assert_eq!(broken(&with_site("website/docusaurus.config.js", ""), "", &good), good);
    assert_eq!(broken(&with_site("mkdocs.yml", ""), "", &good), good);
}

#[test]
fn renumber_leaves_a_route_and_keeps_other_forms() {
    let repo = with_site(DOCUSAURUS, "");
    repo.append(ONE, "\n[ADR-0002](./use-a-queue) [b](../adr/use-a-queue#context) [c](adr/0002-use-a-queue.md)\n");
    repo.commit().ok("renumber 2 --to 9");
    repo.holds(ONE, "[ADR-0009](./use-a-queue) [b](../adr/use-a-queue#context) [c](adr/0009-use-a-queue.md)");
}

#[test]
fn a_move_keeps_the_forms_of_a_site() {
    let repo = with_site(DOCUSAURUS, "");
    repo.add_as("_superseded/0004-use-cvs", "superseded");
    repo.append(TWO, "\n[a](guide/setup.md) [b](./use-postgres) [c](../running/alerts) [d](/guide/setup.md)\n");
    repo.append(ONE, "\n[a](./use-a-queue) [b](adr/0002-use-a-queue.md) [c](/adr/0002-use-a-queue.md)\n");
    repo.append("docs/02-running/01-alerts.md", "\n[a](../adr/use-a-queue) [b](/docs/adr/use-a-queue)\n");
    repo.commit().ok("supersede 2 --by 3");
    let moved = "docs/adr/_superseded/0002-use-a-queue.md";
    repo.holds(moved, "[a](guide/setup.md) [b](../use-postgres) [c](../../running/alerts) [d](/guide/setup.md)");
    repo.holds(
        ONE,
        "[a](./_superseded/use-a-queue) [b](adr/_superseded/0002-use-a-queue.md) [c](/adr/_superseded/0002",
    );
    repo.holds("docs/02-running/01-alerts.md", "[a](../adr/_superseded/use-a-queue) [b](/docs/adr/_superseded/use-a");
}

#[test]
fn a_move_keeps_a_link_from_a_page_that_is_served_as_a_folder() {
    let repo = with_site("mkdocs.yml", "");
    repo.add_as("_superseded/0004-use-cvs", "superseded").append(ONE, "\n[a](../0002-use-a-queue/)\n");
    repo.append(TWO, "\n[a](../0001-use-postgres/)\n").commit().ok("supersede 2 --by 3");
    repo.holds(ONE, "[a](../_superseded/0002-use-a-queue/)");
    repo.holds("docs/adr/_superseded/0002-use-a-queue.md", "[a](../../0001-use-postgres/)");
}

#[test]
fn a_repair_keeps_the_forms_of_a_site() {
    let repo = with_site(DOCUSAURUS, "");
    repo.append(ONE, "\n[a](./use-a-queue) [b](adr/0002-use-a-queue.md)\n").append(THREE, "\n[a](guide/setup.md)\n");
    repo.commit().git(&format!("mv {TWO} docs/adr/0004-use-a-queue.md"));
    repo.ok("check --fix");
    repo.holds(ONE, "[a](./use-a-queue) [b](adr/0004-use-a-queue.md)");

    repo.append("docs/guide/setup.md", "\n[a](../adr/use-rust) [b](adr/0003-use-rust.md)\n").commit();
    repo.git("mv docs/adr docs/decisions");
    repo.ok("check --fix");
    repo.holds("docs/guide/setup.md", "[a](../decisions/use-rust) [b](decisions/0003-use-rust.md)");
    repo.holds("docs/decisions/0003-use-rust.md", "[a](guide/setup.md)");
}

#[test]
fn a_hint_goes_by_the_slug_however_the_page_is_named() {
    let repo = Repo::with_log();
    repo.add("0004-use-tls-1.3").commit();
    let old = repo.read(ONE);
    for (written, meant) in [
        ("0002-use-rust.md", "0003-use-rust.md"),
        ("0002-use-rust.html", "0003-use-rust.md"),
        ("0002-use-rust", "0003-use-rust.md"),
        ("./use-rust", "./0003-use-rust.md"),
        ("0002-use-tls-1.3", "0004-use-tls-1.3.md"),
    ] {
        repo.write(ONE, format!("{old}\n[a]({written})\n"));
        let report = repo.finds("", &["error broken-link"]);
        assert_eq!(column(&report["findings"], "help"), [format!("link to `{meant}`")]);
        repo.ok("check --fix");
        repo.holds(ONE, &format!("[a]({meant})"));
    }
}

/// `text` after more than the largest file that is loaded.
fn large(text: &str) -> String {
    "word\n".repeat(900_000) + text
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn renumber_names_the_files_that_it_cannot_follow() {
    let repo = Repo::with_log();
    let link = "[a](adr/0002-use-a-queue.md)\n";
    repo.write("docs/large.md", large(link)).write("large.sql", large("-- See ADR-0002.\n"));
    repo.write("docs/nul.md", format!("\0{link}")).write("docs/wide.md", utf16(link));
    repo.write("wide.ps1", utf16("# See ADR-0002.\n")).write("nav.txt", b"caf\xe9: 0002-use-a-queue\n");
    repo.write("other.md", large("See ADR-0003.\n")).write("other.ps1", utf16("# See ADR-0003.\n"));
    repo.write("photo.png", format!("\0{}", large("ADR-0002"))).write("icon.png", "\0 ADR-0002");
    let ran = repo.ok("renumber 2 --to 9").omits("other.").omits(".png");
    let ran = ran.says("docs/large.md is larger than the limit of 4 MiB").says("large.sql is larger");
    let ran = ran.says("docs/nul.md holds NUL bytes").says("docs/wide.md is not UTF-8");
    let ran = ran.says("wide.ps1 is not UTF-8").says("nav.txt is not UTF-8");
    assert_eq!(ran.to_string().matches("docs/large.md").count(), 1);
}

#[test]
fn a_move_names_the_documents_that_it_cannot_follow() {
    let repo = Repo::with_log();
    repo.add_as("_superseded/0004-use-cvs", "superseded");
    repo.write("docs/large.md", large("[a](adr/0002-use-a-queue.md)\n")).write("cites.md", large("ADR-0002\n"));
    repo.ok("supersede 2 --by 3").says("docs/large.md is larger").omits("cites.md");
}
