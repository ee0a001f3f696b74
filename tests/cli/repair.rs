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
fn one_repair_leads_to_the_next() {
    let repo = Repo::with_log();
    repo.configure("folders: {accepted: ., retired: old}, frozen: strict").write(README, TABLE);
    repo.write("guide.md", "[Why](docs/adr/0001-use-postgres.md#context)\n");
    repo.append(ONE, "\n[Guide](../../guide.md)\n").commit();
    repo.replace(THREE, "accepted", "accepted\nsupersedes: [ADR-0001]").ok("check --fix");
    repo.holds("docs/adr/old/0001-use-postgres.md", "status: superseded");
    repo.holds("docs/adr/old/0001-use-postgres.md", "[Guide](../../../guide.md)");
    repo.holds("guide.md", "(docs/adr/old/0001-use-postgres.md#context)");
    repo.holds(README, "(old/0001-use-postgres.md) | Use postgres | Superseded");
    assert_eq!(repo.git("diff --cached --name-only"), "");
    repo.stage().ok("check --staged");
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
fn renumber_rewrites_all_that_must_mean_the_record() {
    let repo = Repo::with_log();
    repo.replace(TWO, "# Use", "# ADR-0002: Use").replace(TWO, "date:", "id: ADR-0002\ndate:").write(README, TABLE);
    repo.replace(THREE, "date:", "depends-on: [ADR-0002]\ndate:").configure("frozen: strict");
    repo.append(ONE, "\nSee [ADR-0002](0002-use-a-queue.md#context).\n");
    repo.write("a.rs", "// ADR-2, not ADR-20\n").commit().ok(&format!("renumber {TWO}"));
    repo.holds("docs/adr/0004-use-a-queue.md", "id: ADR-0004\n").holds("docs/adr/0004-use-a-queue.md", "# ADR-0004: ");
    repo.holds(ONE, "[ADR-0004](0004-use-a-queue.md#context)").holds(THREE, "[ADR-0004]");
    repo.holds(README, "[0004](0004-use-a-queue.md)").holds("a.rs", "// ADR-4, not ADR-20");
    repo.stage().finds("--staged", &[]);
}

#[test]
fn after_a_collision_only_the_branchs_own_citations_follow() {
    let repo = Repo::with_log();
    repo.git("branch topic");
    repo.add("0004-add-a-proxy").write("theirs.rs", "// ADR-0004\n").commit();
    repo.switch("topic")
        .add("0004-add-a-cache")
        .write("ours.rs", "// ADR-0004\n")
        .commit()
        .git("merge -q --no-edit main");
    repo.untouched("renumber 4 --base main", 2).says("Add a proxy").says("Add a cache");
    repo.ok("renumber docs/adr/0004-add-a-cache.md --base main").says("theirs.rs:1");
    repo.holds("ours.rs", "ADR-0005").holds("theirs.rs", "ADR-0004").finds("--base main", &[]);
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
fn renumber_refuses_a_taken_number_and_a_dated_record() {
    let repo = Repo::with_log();
    repo.untouched("renumber 3 --to 1", 1).says(ONE);
    repo.write("docs/adr/2024-05-01-brew.md", record("Brew", "accepted")).untouched("renumber brew", 2);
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

#[test]
fn fix_follows_a_rename_that_is_not_committed_yet() {
    let repo = Repo::with_log();
    repo.append("docs/adr/0003-use-rust.md", "\nSee [the queue](0002-use-a-queue.md).\n").commit();
    repo.git("mv docs/adr/0002-use-a-queue.md docs/adr/0002-messaging.md");
    repo.ok("check --fix");
    repo.holds("docs/adr/0003-use-rust.md", "[the queue](0002-messaging.md)");
}

#[test]
fn renumber_follows_a_relation_at_home_though_another_log_has_the_number() {
    let repo = Repo::with_log();
    repo.replace(THREE, "date:", "depends-on: [ADR-0002]\ndate:").write("a.rs", "// ADR-0002\n");
    repo.write("web/adr/0002-use-css.md", record("Use CSS", "accepted")).commit();
    repo.ok(&format!("renumber {TWO}")).says("a.rs:1");
    repo.holds(THREE, "[ADR-0004]").holds("a.rs", "ADR-0002");
}
