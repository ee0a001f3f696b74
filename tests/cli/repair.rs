//! `check --fix`, `renumber`, and what every writing command promises.

use crate::indexes::TABLE;
use crate::support::*;

#[test]
fn each_repair_is_exact_and_happens_once() {
    // Settings, the file, a fault as an edit, and the text that the repair leaves in place of the fault.
    let faults = [
        ("profile: auto", TWO, "# Use a", "# ADR-0007: Use a", "# ADR-0002: Use a"),
        ("profile: auto", TWO, "2024-05-01", "1st May 2024 # signed", "2024-05-01 # signed"),
        ("state-case: lower", TWO, "accepted", "ACCEPTED", "accepted"),
        ("lists: [tags]", TWO, "date:", "tags: jobs\ndate:", "tags: [jobs]\ndate:"),
        ("profile: auto", TWO, "work.", "[it](0009-use-rust.md#context)", "[it](0003-use-rust.md#context)"),
        ("profile: auto", TWO, "work.", "[it](0003-Use-Rust.md)", "[it](0003-use-rust.md)"),
        ("profile: auto", README, "Approved", "Proposed", "Accepted"),
    ];
    for (keys, path, old, fault, repaired) in faults {
        let repo = Repo::new();
        repo.fill().add("0004-add-a-cache").add("0005-add-a-proxy").configure(keys);
        repo.write(README, TABLE).ok("check --fix");
        // A BOM and CRLF must survive.
        let original = repo.read(path);
        let with = |new: &str| format!("\u{feff}{}", original.replacen(old, new, 1).replace('\n', "\r\n"));
        let report = repo.write(path, with(fault)).run("check --format json").json();
        assert_eq!(report["findings"][0]["fixable"], true, "{report}");
        repo.ok("check --fix").says(path);
        assert_eq!(repo.read(path), with(repaired));
        repo.untouched("check --fix --deny-warnings", 0);
    }
}

#[test]
fn what_has_no_single_answer_is_left() {
    let faults = [("2024-05-01", "05/01/2024"), ("2024-05-01", "2024-13-01"), ("work.", "[it](0003-use-go.md)")];
    for (old, new) in faults {
        let repo = Repo::with_log();
        repo.configure("rules: {bad-date: error}").add("0004-add-a-cache").add("0005-add-a-proxy");
        let ran = repo.replace(TWO, old, new).untouched("check --fix --format json", 1);
        assert_eq!(ran.json()["findings"][0]["fixable"], false);
    }
}

#[test]
fn a_missing_row_is_shaped_like_its_neighbours() {
    let list = "1. [Use postgres](./0001-use-postgres.md)\n2. [Use a queue](./0002-use-a-queue.md)\n\
                3. [Use rust](./0003-use-rust.md)\n";
    let cases = [
        (TABLE, "| [0004](0004-add-a-cache.md) | Add a cache | Proposed |\n"),
        (list, "4. [Add a cache](./0004-add-a-cache.md)\n"),
    ];
    for (index, row) in cases {
        let repo = Repo::with_log();
        repo.write(README, format!("{index}\nThe end.\n")).add_as("0004-add-a-cache", "proposed").ok("check --fix");
        assert_eq!(repo.read(README), format!("{index}{row}\nThe end.\n"));
    }
}

#[test]
fn a_base_or_a_path_limits_the_repairs() {
    for options in ["--base main", THREE] {
        let repo = Repo::with_log();
        repo.replace(TWO, "# Use", "# ADR-0008: Use").commit().replace(THREE, "# Use", "# ADR-0009: Use");
        repo.ok(&format!("check --fix {options}"));
        repo.holds(TWO, "ADR-0008").holds(THREE, "ADR-0003");
    }
}

#[test]
fn a_dry_run_prints_a_diff_that_git_applies_to_the_same_end() {
    let commands = ["new Add a cache", "deprecate 2", "supersede 1 --by 2", "renumber 3 --to 9", "check --fix"];
    for command in commands {
        let [dry, real] = [(), ()].map(|()| Repo::with_log());
        for repo in [&dry, &real] {
            repo.write(README, TABLE).add("0004-add-a-proxy");
        }
        let before = dry.files();
        let diff = dry.run(&format!("{command} --dry-run")).stdout;
        assert_eq!(dry.files(), before);
        dry.exec("git", "apply", &diff).exits(0);
        real.ok(command);
        assert_eq!(dry.files(), real.files(), "{command}");
    }
}

#[test]
fn a_read_only_file_stops_the_whole_change() {
    let repo = Repo::with_log();
    let path = repo.write(README, TABLE).root.join(README);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    for command in ["deprecate 2", "new Add a cache", "renumber 3 --to 9"] {
        repo.untouched(command, 2).says(README).says("read-only");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_symlink() {
    for target in ["../../store/table.md", "../../../store/table.md"] {
        let repo = Repo::with_log();
        repo.write(&target[6..], markers("ADR table"));
        std::os::unix::fs::symlink(target, repo.root.join(README)).unwrap();
        repo.untouched("index", 2).says("README.md");
        assert!(repo.root.join(README).is_symlink());
    }
}

#[cfg(unix)]
#[test]
fn a_files_mode_survives() {
    use std::os::unix::fs::PermissionsExt;
    let repo = Repo::with_log();
    std::fs::set_permissions(repo.root.join(TWO), PermissionsExt::from_mode(0o750)).unwrap();
    repo.ok("deprecate 2");
    repo.ok("renumber 2 --to 9");
    assert_eq!(repo.root.join("docs/adr/0009-use-a-queue.md").metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn a_record_in_another_encoding_is_never_edited() {
    let repo = Repo::with_log();
    repo.write(TWO, [record("ADR-0009: Brew", "accepted").as_bytes(), b"Caf\xe9.\n"].concat());
    repo.untouched("check --fix", 1);
    repo.untouched("deprecate 2", 2).says(TWO);
}

#[test]
fn renumber_skips_the_numbers_of_fetched_branches() {
    let upstream = Repo::with_log();
    upstream.switch("-c other").add("0004-add-a-proxy").commit().switch("main");
    let repo = upstream.cloned("");
    repo.add("0003-use-go").ok("renumber docs/adr/0003-use-go.md");
    assert!(repo.has("docs/adr/0005-use-go.md"));
}

#[test]
fn a_record_that_is_a_folder_moves_whole_and_every_form_of_link_follows() {
    let links = "[a](docs/adr/0004-draw/) ![b](/docs/adr/0004-draw/flow.png) [c][d]\n\
                 <a href=\"docs/adr/0004-draw/README.md\">e</a>\n\n[d]: <docs/adr/0004-draw/README.md> \"Title\"\n";
    let repo = Repo::with_log();
    repo.write("docs/adr/0004-draw/README.md", record("Draw", "accepted")).write("docs/adr/0004-draw/flow.png", "png");
    repo.write("guide.md", links).commit().ok("renumber 4 --to 9");
    assert_eq!(repo.read("guide.md"), links.replace("0004", "0009"));
    assert!(repo.has("docs/adr/0009-draw/flow.png") && !repo.has("docs/adr/0004-draw"));
}
