//! Giving a record a number, or another one.

use crate::support::{PROFILES, README, Repo, record};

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

const NUMBERED: [&str; 3] = ["0001-use-postgres", "0002-use-a-queue", "0003-use-rust"];

/// A record that gives `id` in a key and `number` in its title.
fn titled(id: &str, number: &str, title: &str) -> String {
    record(title, "accepted").replacen("---\n", &format!("---\nid: '{id}'\n"), 1).replacen(
        "# ",
        &format!("# {number}. "),
        1,
    )
}

#[test]
fn a_record_waits_for_its_number() {
    for blank in ["XXXX", "nnnn", "####", "NN", "X", "ADR-XXX"] {
        let repo = Repo::new();
        let mut index = "# Log\n\n| ADR | Title |\n|---|---|\n".to_owned();
        for (stem, number) in NUMBERED.iter().zip(1..) {
            repo.write(
                &format!("docs/adr/{stem}.md"),
                titled(&format!("ADR-000{number}"), &number.to_string(), &stem[5..]),
            );
            index += &format!("| 00{number} | [Read]({stem}.md) |\n");
        }
        repo.write(README, &index).commit();
        let (stem, mark) = (format!("{blank}-add-a-cache"), blank.trim_start_matches("ADR-"));
        let (path, link) = (format!("docs/adr/{stem}.md"), stem.replace('#', "%23"));
        repo.write(&path, titled(&format!("ADR-{mark}"), mark, "Add a cache"));
        repo.append(README, &format!("| {mark} | [Read]({link}.md) |\n"));
        repo.write(
            "guide.md",
            format!("[ADR-{mark}](docs/adr/{link}.md#context), [{mark}. Cache](docs/adr/{stem}.md#context)\n"),
        );
        repo.write("a.rs", format!("// See {path}. XXXX: tidy.\n")).stage();
        let report = repo.finds("--staged", &["warning bad-filename"]);
        assert!(report["findings"][0]["help"].as_str().unwrap().contains("adrgate renumber"));

        repo.commit().ok(&format!("renumber {path}"));
        assert_eq!(repo.read(CACHE), titled("ADR-0004", "4", "Add a cache"));
        assert_eq!(repo.read(README), index + "| 004 | [Read](0004-add-a-cache.md) |\n");
        assert_eq!(repo.read("guide.md"), format!("[ADR-0004]({CACHE}#context), [4. Cache]({CACHE}#context)\n"));
        assert_eq!(repo.read("a.rs"), format!("// See {CACHE}. XXXX: tidy.\n"));
        repo.stage().finds("--staged", &[]);
    }
}

#[test]
fn a_waiting_record_gets_the_title_and_the_row_of_its_profile() {
    for profile in PROFILES.iter().filter(|profile| **profile != "dated") {
        let repo = Repo::new();
        repo.ok(&format!("init --profile {profile} --dir docs/adr"));
        repo.commit().ok("new Add a cache --context Slow. --decision Cache. --consequence Fast.");
        let numbered = repo.git("ls-files --others");
        let (expected, text) = (repo.files(), repo.read(&numbered));
        let waiting = numbered.replace(['0', '2'], "X");
        repo.remove(&numbered).git("checkout .");
        repo.write(&waiting, text.replace("0002", "XXXX").replace("002", "XXX").replace("# 2.", "# X."));
        repo.ok("check --fix");
        repo.stage().ok("check --staged").says("has no number yet");
        repo.commit().ok(&format!("renumber {waiting}"));
        assert_eq!(repo.files(), expected, "{profile}");
    }
}

#[test]
fn a_template_with_a_blank_in_its_name_is_no_record() {
    let repo = Repo::with_log();
    for stem in ["NNNN-template", "XXXX-title", "NNNN-title-with-dashes", "ADR-XXX-my-decision", "templates/XXXX-use-x"]
    {
        repo.write(&format!("docs/adr/{stem}.md"), record("Pick one", "proposed"));
    }
    repo.write(
        "docs/adr/XXXX-titel.md",
        record("{Titel}", "{proposed | accepted}").replace("2024-05-01", "YYYY-MM-DD").replace("Titel", "Kurz"),
    );
    repo.write("docs/adr/XXXX-pick-a-product-name.md", record("Pick a product name", "proposed"));
    assert_eq!(repo.listed("title"), ["Use postgres", "Use a queue", "Use rust", "Pick a product name"]);
}

#[test]
fn the_end_of_a_collision_hands_no_number_over() {
    let repo = two_fours();
    repo.try_git("merge main").exits(1);
    repo.write("clash.txt", "both\n").ok(&format!("renumber {CACHE}"));
    repo.stage().finds("--staged", &[]);
    repo.commit().finds("--base main", &[]);
    repo.finds("--base HEAD~1", &[]);
}

#[test]
fn a_waiting_record_gets_its_row_with_its_number() {
    for (head, row) in
        [("# Log\n\n", "* [@. Use it](%.md)\n"), ("# Log\n\n| ADR | Title |\n|-|-|\n", "| 000@ | Use it |\n")]
    {
        for blank in ["XXXX", "ADR-NNN", "####"] {
            let (repo, rows) = (Repo::with_log(), index(head, row, [1, 2, 3]));
            repo.write(README, &rows).commit();
            repo.write(&format!("docs/adr/{blank}-use-it.md"), record("Use it", "proposed")).ok("check --fix");
            repo.stage().finds("--staged", &["warning bad-filename"]);
            repo.ok(&format!("renumber docs/adr/{blank}-use-it.md"));
            assert_eq!(repo.read(README), rows + &row.replace('%', "0004-use-it").replace('@', "4"));
        }
    }
}

#[test]
fn a_row_may_have_a_blank_for_its_number() {
    let forms = [
        ("# Log\n\n| ADR | Title |\n|-|-|\n", "| 000@ | Use it |\n"),
        ("# Log\n\n", "- ADR-000@: Use it\n"),
        ("# Log\n\n", "- 000@: [Use it](%.md)\n"),
    ];
    for (head, row) in forms {
        let (repo, rows) = (Repo::with_log(), index(head, row, [1, 2, 3]));
        repo.write(README, &rows).commit().add("XXXX-use-it");
        repo.append(README, &row.replace("000@", "XXXX").replace('%', "XXXX-use-it"));
        repo.stage().finds("--staged", &["warning bad-filename"]);
        repo.ok("renumber docs/adr/XXXX-use-it.md");
        assert_eq!(repo.read(README), rows + &row.replace('%', "0004-use-it").replace('@', "4"));
    }
}
