//! The paths that records name, and changes that take them away.

use crate::support::{Repo, record};

const FIRST: &str = "docs/adr/0004-keep-a-store.md";
const SECOND: &str = "docs/adr/0005-keep-a-cache.md";

/// Some code, and two accepted records that end in these texts.
fn naming(first: &str, second: &str) -> Repo {
    let repo = Repo::with_log();
    for name in ["src/store/disk.rs", "src/store/net.rs", "src/store/sql/a.sql", "src/main.rs", "billing/a.rs"] {
        repo.write(name, format!("// This is {name}.\n"));
    }
    repo.write(FIRST, format!("{}\n{first}\n", record("keep a store", "accepted")));
    repo.write(SECOND, format!("{}\n{second}\n", record("keep a cache", "accepted")));
    repo.configure("frozen: amend").commit();
    repo
}

#[test]
fn a_deleted_folder_is_one_finding_that_lists_its_records() {
    let repo = naming("See `src/store/disk.rs:10`.", "Run `wc ../../src/store/net.rs`.");
    repo.git("rm -qr src/store");
    let report = repo.finds("--staged", &["warning stale-path 0004-keep-a-store.md"]);
    assert_eq!(
        report["findings"][0]["message"],
        "`src/store` is gone, but ADR-0004 and 1 other record name paths in it"
    );
    assert_eq!(report["findings"][0]["related"][0]["path"], SECOND);
    repo.commit().finds("", &[]);
}

#[test]
fn words_prose_code_blocks_and_paths_that_never_were_name_nothing() {
    let repo = naming("See `billing`, `src/never.rs` and src/main.rs.", "```\nsrc/main.rs\n```");
    repo.git("rm -qr src billing");
    repo.finds("--staged", &[]);
}

#[test]
fn a_record_may_name_what_its_own_change_removes() {
    let repo = naming("One.", "Two.");
    repo.git("rm -qr billing");
    repo.write("docs/adr/0006-drop-billing.md", record("drop billing", "accepted") + "\nWe drop `billing/`.\n");
    repo.stage().finds("--staged", &[]);
}

#[test]
fn a_glob_in_metadata_is_stale_once_its_last_match_goes() {
    let repo = naming("One.", "Two.");
    repo.replace(FIRST, "date:", "scope:\n  code: ['src/store/*.rs', billing]\ndate:").commit();
    repo.git("rm -qr src/store/disk.rs billing");
    repo.finds("--staged", &[]);
    repo.git("rm -q src/store/net.rs");
    repo.finds("--staged", &["warning stale-path"]);
}

#[test]
fn a_move_is_followed_in_every_record_and_is_no_edit() {
    for fix in ["check --fix", "check --fix --base HEAD"] {
        let repo =
            naming("See `src/store/disk.rs:10` and `src/store/`.", "See `../../src/store/net.rs`, `src/store/**`.");
        repo.git("mv src/store kept");
        repo.append("kept/net.rs", "// Edited on the way.\n").stage().finds("--staged", &["warning stale-path"]);
        repo.ok(fix);
        repo.holds(FIRST, "See `kept/disk.rs:10` and `kept/`.").holds(SECOND, "See `../../kept/net.rs`, `kept/**`.");
        let report = repo.stage().finds("--staged", &[]);
        assert!(!report["changes"].to_string().contains("reworded"), "{report}");
        repo.replace(FIRST, "kept/disk.rs", "src/main.rs").stage().finds("--staged", &["error frozen-edit"]);
    }
}
