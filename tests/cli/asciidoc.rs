//! Logs that are written in AsciiDoc.

use crate::support::*;

const FIRST: &str = "docs/adr/0001-use-tool-1.adoc";
const SECOND: &str = "docs/adr/0002-use-tool-2.adoc";
const FILLED: &str = "--context Slow. --decision Cache.";

/// What follows the title, in each way of giving a state.
const HEADERS: [&str; 8] = [
    ":status: accepted\n:date: 2024-03-01\n:toc:",
    "Ana Lee\nv1.0, 2024-03-01\n:page-status: accepted",
    ":status: accepted\n\n* Status: {status}\n* Date: 2024-03-01",
    "\nStatus:: Accepted\nDate:: 2024-03-01",
    "\n*Status:* Accepted +\n*Date:* 2024-03-01",
    "\n[cols=\"1,3\"]\n|===\n|Status\n|Accepted\n\n|Date\n|2024-03-01\n|===",
    "\n== Status\n\nAccepted",
    ":adr_status: accepted\n\n== Status\n\n{adr_status}",
];

fn source(number: usize, header: &str) -> String {
    format!("= {number}. Use tool {number}\n{header}\n\n== Context\n\nWe need {number}.\n\n== Decision\n\nWe use it.\n")
}

fn log_in(folder: &str, header: &str) -> Repo {
    let repo = Repo::new();
    for number in 1..=3 {
        repo.write(&format!("{folder}/000{number}-use-tool-{number}.adoc"), source(number, header));
    }
    repo.commit();
    repo
}

#[test]
fn a_record_reads_the_same_however_it_is_saved() {
    let forms: [fn(&str) -> String; 6] = [
        str::to_owned,
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', " \t\n"),
        |text| text.replace(": ", ":\t").replace("= ", "=\t").replace("* ", "*\t"),
        |text| text.replace("status", "STATUS").replace("Status", "status").replace("Date", "DATE"),
    ];
    for header in HEADERS {
        let repo = Repo::new();
        for (at, form) in forms.iter().enumerate() {
            repo.write(&format!("docs/adr/000{}-a.adoc", at + 1), form(&source(at + 1, header)));
        }
        assert_eq!(repo.listed("status"), ["accepted"; 6], "{header}");
        let dates = repo.listed("date");
        assert!(dates.iter().all(|date| *date == dates[0]), "{header}: {dates:?}");
    }
}

#[test]
fn commands_keep_the_logs_own_form() {
    for header in HEADERS {
        let repo = log_in("docs/adr", header);
        repo.ok(&format!("new Cache --supersedes 2 {FILLED}"));
        repo.ok("accept 4");
        repo.ok(&format!("new Queue {FILLED}"));
        repo.ok("reject 5 --reason Early.");
        repo.holds(SECOND, "xref:0004-cache.adoc[").finds("--base main", &[]);
        assert_eq!(repo.listed("status"), ["accepted", "superseded", "accepted", "accepted", "rejected"], "{header}");
        for kept in [":toc:", "{status}"].into_iter().filter(|kept| header.contains(kept)) {
            repo.holds(SECOND, kept).holds("docs/adr/0004-cache.adoc", kept);
        }
    }
}

#[test]
fn links_are_checked_and_comments_may_allow_a_finding() {
    let repo = log_in("docs/adr", HEADERS[0]);
    repo.append(FIRST, "\n<<_context>>, <<Decision>>, <<0002-use-tool-2#_decision,two>>, link:{site}/a.html[a]\n");
    repo.finds("", &[]);
    repo.append(FIRST, "\nxref:0002-use-tool-2.adoc#_gone[]\n").finds("", &["warning broken-anchor"]);
    repo.write(FIRST, source(1, HEADERS[0]) + "\nimage::gone.png[]\n").finds("", &["error broken-link"]);
    repo.append(FIRST, "\n// adrgate: allow broken-link it is drawn in the build\n").finds("", &[]);
}

#[test]
fn antora_ids_are_followed_and_written() {
    let folder = "docs/modules/ROOT/pages/adr";
    let first = format!("{folder}/0001-use-tool-1.adoc");
    let repo = log_in(folder, HEADERS[0]);
    repo.write("docs/antora.yml", "name: shop\n").write("docs/modules/ROOT/images/a.png", "");
    repo.write(
        "docs/modules/api/pages/guide.adoc",
        "= Guide\n:page-aliases: old.adoc\n\nxref:ROOT:adr/0003-use-tool-3.adoc[]\n",
    );
    repo.append(
        &first,
        "\nxref:api:old.adoc[], xref:elsewhere:a.adoc[], xref:./0003-use-tool-3.adoc[], image:a.png[]\n",
    );
    repo.finds("", &[]);
    repo.ok(&format!("new Cache --supersedes 2 {FILLED}"));
    repo.holds(&format!("{folder}/0004-cache.adoc"), "xref:adr/0002-use-tool-2.adoc[");
    repo.ok("renumber 3 --to 7");
    repo.holds(&first, "xref:./0007-use-tool-3.adoc[]");
    repo.holds("docs/modules/api/pages/guide.adoc", "xref:ROOT:adr/0007-use-tool-3.adoc[]");
    repo.append(&first, "\nxref:0002-use-tool-2.adoc[]\n").finds("", &["warning broken-link"]);
    repo.ok("check --fix");
    repo.holds(&first, "xref:adr/0002-use-tool-2.adoc[]");
}

#[test]
fn nothing_parts_the_header_from_its_title() {
    let repo = log_in("docs/adr", HEADERS[0]);
    repo.configure("frozen: strict").commit().ok("deprecate 1 --reason Old.");
    repo.holds(FIRST, "1\n:status: deprecated\n:date: 2024-03-01\n:toc:\n\n*Reason:* Old.\n");
    let repo = log_in("docs/adr", HEADERS[4]);
    repo.write(FIRST, source(1, ":toc:")).ok("accept 1");
    repo.holds(FIRST, "1\n:toc:\n\n*Status:* Accepted\n");
}
