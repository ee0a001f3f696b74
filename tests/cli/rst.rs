//! Logs in reStructuredText.

use crate::support::Repo;

const INDEX: &str = "docs/adr/index.rst";

fn path(number: u32) -> String {
    format!("docs/adr/000{number}-tool-{number}.rst")
}

fn record(number: u32) -> String {
    format!(
        "{number}. Tool {number}\n#########\n\n:Status: Accepted\n:Date: 2024-03-01\n\nContext\n*******\n\n\
         - Service {number}\n  needs a store.\n\nDecision\n********\n\nWe use tool {number}.\n"
    )
}

fn log() -> Repo {
    let repo = Repo::new();
    for number in 1..=3 {
        repo.write(&path(number), record(number));
    }
    repo.configure("frozen: strict").commit();
    repo
}

#[test]
fn a_record_reads_the_same_however_it_is_saved() {
    let (repo, text) = (log(), record(2));
    let listed = repo.ok("list --format json").json();
    for saved in [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "  \n"),
        text.replace(": ", ":\t").replace("- ", "-\t").replace("\n  ", "\n\t"),
        text.replace("Status", "STATUS").replace("Date", "date"),
    ] {
        repo.write(&path(2), &saved).stage().finds("--staged", &[]);
        assert_eq!(repo.ok("list --format json").json(), listed, "{saved}");
    }
}

#[test]
fn rewording_and_conflicts_are_errors() {
    let repo = log();
    repo.replace(&path(2), "We use", "We drop").stage().finds("--staged", &["error frozen-edit"]);
    repo.write(&path(2), record(2)).write(&path(4), record(4) + "\n<<<<<<< HEAD\n=======\nb\n>>>>>>> work\n");
    repo.stage().finds("--staged", &["error unreadable-record"]);
}

#[test]
fn only_links_that_the_repository_can_answer_are_judged() {
    let repo = log();
    let with = |tail: &str| repo.write(&path(4), format!("{}\n{tail}\n", record(4))).stage();
    let fine = ":doc:`/adr/0001-tool-1`, :doc:`other:guide`, :ref:`far`, |name|, `why <0001-tool-1.rst#context>`_";
    with(fine).finds("--staged", &[]);
    for link in [":doc:`gone`", "`a <gone.rst>`__", "a_\n\n.. _a: gone.rst", ".. figure:: gone.png"] {
        with(link).finds("--staged", &["error broken-link"]);
    }
    with("`a <0001-tool-1.rst#gone>`_").finds("--staged", &["warning broken-anchor"]);
    with(".. adrgate: allow broken-link it is built\n\n:doc:`gone`").finds("--staged", &[]);
}

#[test]
fn a_toctree_is_kept() {
    let repo = log();
    repo.write(INDEX, "Log\n===\n\n.. toctree::\n\n   0001-tool-1\n   Two <0002-tool-2>\n   0003-tool-3\n").commit();
    repo.write(&path(4), record(4)).stage().finds("--staged", &["error index-missing-entry"]);
    repo.ok("check --fix");
    repo.holds(INDEX, "   0003-tool-3\n   0004-tool-4\n");
    repo.write(INDEX, "Log\n===\n\n.. toctree::\n   :glob:\n\n   0001-tool-1\n   *\n").commit().finds("", &[]);
}

#[test]
fn commands_follow_the_logs_own_manner() {
    let repo = log();
    repo.ok("new 'Add a cache' --supersedes 2 --context Slow. --decision Cache.");
    repo.ok("accept 4");
    let new = "docs/adr/0004-add-a-cache.rst";
    repo.holds(new, "4. Add a cache\n##############\n").holds(new, "\n:Supersedes: `ADR-0002 <0002-tool-2.rst>`__\n");
    repo.holds(&path(2), ":Status: Superseded by `ADR-0004 <0004-add-a-cache.rst>`__\n");
}

#[test]
fn links_in_a_sphinx_site_name_documents() {
    let repo = log();
    repo.write("docs/conf.py", "").replace(&path(1), "Accepted", "**Accepted**").commit();
    repo.ok("supersede 1 --by 3");
    repo.holds(&path(1), ":Status: Superseded by :doc:`ADR-0003 <0003-tool-3>`\n").stage().finds("--staged", &[]);
}

#[test]
fn a_longer_title_gets_a_longer_underline() {
    let repo = log();
    repo.write(&path(4), record(4)).ok("renumber 4 --to 100");
    repo.holds("docs/adr/0100-tool-4.rst", "100. Tool 4\n###########\n\n");
}
