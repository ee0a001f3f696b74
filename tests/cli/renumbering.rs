//! Giving a record a number, or another one.

use crate::support::{README, Repo};

const CACHE: &str = "docs/adr/0004-add-a-cache.md";
const PROXY: &str = "docs/adr/0004-add-a-proxy.md";

#[test]
fn every_number_of_a_list_is_a_citation() {
    let lists = "ADR-0001/0002/0003\nADRs 1, 2 and 3\nADR 0001, 0002\nADR-2/3\nADRs 0002\nADR-0001 and\n  0002.\n";
    let others =
        "ADR-0001, 2 times\nADRs 2 years old\nADRs 1 and 3, 2 in all\nADRs 1 and 2%\nhttps://a.example/ADR-1/2\n";
    let repo = Repo::with_log();
    repo.write("a.txt", format!("{lists}{others}")).commit().ok("renumber 2 --to 9");
    assert_eq!(repo.read("a.txt"), lists.replace('2', "9") + others);
    repo.commit().write("b.txt", "ADR-0001/0007\nADRs 3 and 8\nADR-0001, 2024-05-01\nADR-0001, 1500 words\n").stage();
    repo.finds("--staged", &["warning dangling-citation"; 2]);
}

#[test]
fn the_ends_of_a_range_are_left_to_the_user() {
    let ranges = "ADR-0002–0003\nADR-0001–ADR-0002\nADR-0002–ADR-0003\nADRs 1 and 2-3\n";
    let repo = Repo::with_log();
    repo.write("a.txt", ranges).commit().ok("renumber 2 --to 9").says("a.txt:2").says("a.txt:4");
    assert_eq!(repo.read("a.txt"), ranges);
}

#[test]
fn the_names_of_other_files_stay() {
    let repo = Repo::with_log();
    let files = ["media-ADR-0002/flow.svg", "art/ADR-0002/a.png", "img/0002-use-a-queue.png", "ADR-0002-load.csv"];
    for file in files {
        repo.write(file, "x");
    }
    let names = files.join("\n") + "\nart/ADR-0002\nbuild/ADR-0002.pdf\n";
    repo.write("Makefile", format!("{names}# ADR-0002, adr/0002-use-a-queue.md, 0002-use-a-queue\n")).commit();
    repo.ok("renumber 2 --to 9").says("Makefile:6").omits("Makefile:1");
    assert_eq!(repo.read("Makefile"), format!("{names}# ADR-0009, adr/0009-use-a-queue.md, 0009-use-a-queue\n"));
}

#[test]
fn a_file_in_a_records_folder_keeps_its_name() {
    let repo = Repo::with_log();
    repo.add("0004-draw/README").write("docs/adr/0004-draw/0004-draw.png", "x");
    repo.append("docs/adr/0004-draw/README.md", "\n![A](0004-draw.png)\n");
    repo.write("a.md", "![A](docs/adr/0004-draw/0004-draw.png)\n")
        .write("a.sh", "cp docs/adr/0004-draw/0004-draw.png .\n");
    repo.commit().ok("renumber 4 --to 9");
    repo.holds("a.md", "0009-draw/0004-draw.png").holds("a.sh", "0009-draw/0004-draw.png");
    repo.holds("docs/adr/0009-draw/README.md", "(0004-draw.png)");
}

/// An index with `head`, and `row` for each of `numbers`. In a row, `@` is the number and `%` the file's stem.
fn index(head: &str, row: &str, numbers: [u8; 3]) -> String {
    let rows = numbers.map(|number| {
        let slug = match number {
            1 => "use-postgres",
            3 => "use-rust",
            _ => "use-a-queue",
        };
        row.replace('%', &format!("000@-{slug}")).replace('@', &number.to_string())
    });
    format!("{head}{}", rows.concat())
}

#[test]
fn a_row_moves_to_its_place_in_an_index_that_was_in_order() {
    let forms = [
        (README, "# Log\n\n| ADR | Title |\n|---|---|\n", "| 000@ | [Read](%.md) |\n"),
        (README, "# Log\r\n", "\r\n- [ADR-@](%.md)\r\n  - A remark on %.md\r\n"),
        (README, "# Log\n\n", "@. [Read](%.md)\n"),
        ("docs/adr/index.rst", "Log\n===\n\n.. toctree::\n\n", "   %\n"),
        (
            "docs/adr/index.rst",
            "Log\n===\n\n.. list-table::\n   :header-rows: 1\n\n   * - ADR\n     - Title\n",
            "   * - 000@\n     - `Read <%.md>`_\n",
        ),
        ("docs/adr/index.adoc", "= Log\n\n", "* link:%.md[ADR-@]\n"),
    ];
    for (path, head, row) in forms {
        for (before, after) in [([1, 2, 3], [1, 3, 9]), ([3, 2, 1], [9, 3, 1])] {
            let repo = Repo::with_log();
            repo.write(path, index(head, row, before)).commit().ok("renumber 2 --to 9");
            assert_eq!(repo.read(path), index(head, row, after));
        }
    }
}

#[test]
fn a_row_stays_in_an_index_with_an_order_of_its_own() {
    let (repo, row) = (Repo::with_log(), "- [ADR-@](%.md)\n");
    repo.write(README, index("# Log\n\n", row, [2, 1, 3])).commit().ok("renumber 2 --to 9");
    assert_eq!(repo.read(README), index("# Log\n\n", row, [9, 1, 3]));
}

/// `main` and `topic` each add a record 4 and cite it. They conflict in `clash.txt`, after `topic` has added its record.
fn two_fours() -> Repo {
    let repo = Repo::with_log();
    repo.write("both.rs", "a\nb\nc\nd\ne\n").commit().git("branch topic");
    repo.add("0004-add-a-proxy").write("proxy.rs", "// ADR-0004\n").replace("both.rs", "e\n", "e\n// Proxy: ADR-4\n");
    repo.write("clash.txt", "main\n").commit().switch("topic");
    repo.add("0004-add-a-cache").write("cache.rs", "// ADR-0004\n").commit();
    repo.replace("both.rs", "a\n", "// Cache: ADR-4\na\n").write("clash.txt", "topic\n").commit();
    repo
}

#[test]
fn in_a_merge_or_a_rebase_citations_follow_their_own_sides_record() {
    for (branch, join) in [("topic", "merge main"), ("main", "merge topic"), ("topic", "rebase main")] {
        for (moved, cache, proxy) in [(CACHE, 9, 4), (PROXY, 4, 9)] {
            let repo = two_fours();
            repo.switch(branch).try_git(join).exits(1);
            repo.ok(&format!("renumber {moved} --to 9")).omits(".rs:");
            repo.holds("cache.rs", &format!("ADR-000{cache}")).holds("both.rs", &format!("Cache: ADR-{cache}"));
            repo.holds("proxy.rs", &format!("ADR-000{proxy}")).holds("both.rs", &format!("Proxy: ADR-{proxy}"));
        }
    }
}

#[test]
fn equal_lines_from_both_sides_are_left_to_the_user() {
    let repo = two_fours();
    repo.try_git("merge main").exits(1);
    repo.append("proxy.rs", "// ADR-0004\n").ok(&format!("renumber {CACHE}")).says("proxy.rs:1").says("proxy.rs:2");
    assert_eq!(repo.read("proxy.rs"), "// ADR-0004\n// ADR-0004\n");
}
