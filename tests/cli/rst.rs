//! Logs in reStructuredText.

use crate::support::Repo;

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
fn links_in_a_sphinx_site_name_documents() {
    let repo = log();
    repo.write("docs/conf.py", "").replace(&path(1), "Accepted", "**Accepted**").commit();
    repo.ok("supersede 1 --by 3");
    repo.holds(&path(1), "\n:Superseded by: :doc:`ADR-0003 <0003-tool-3>`\n").stage().finds("--staged", &[]);
}
