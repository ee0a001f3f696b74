use std::collections::BTreeMap;

use super::*;
use crate::base::Text;
use crate::command::{Signature, fix, lifecycle};
use crate::engine::gate::Gate;
use crate::testing::{Tree, rules_of, tree};

const FILED_LOG: &str = "\
==> .adrgate.yml <==
logs:
  - path: adr
    folders: {proposed: proposed, accepted: ., retired: retired}
==> adr/0001-cron.md <==
# Cron\n\nStatus: Accepted\n\n## Context\n\nJobs run nightly; see [the store](0003-store.md).
==> adr/proposed/0002-queue.md <==
# Queue\n\nStatus: Proposed\n\nSupersedes: ADR-0001\n\n## Context\n\nJobs run at once; see [the store](../0003-store.md).
==> adr/0003-store.md <==
# Store\n\nStatus: Accepted\n\n## Context\n\nIt feeds [cron](0001-cron.md).
==> adr/README.md <==
| ADR | Status |\n|---|---|\n| [1](0001-cron.md) | Accepted |\n| [2](proposed/0002-queue.md) | Proposed |\n| [3](0003-store.md) | Accepted |
";

fn on_disk(files: &str) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files.split("==> ").filter_map(|file| file.split_once(" <==\n")) {
        fs::create_dir_all(root.path().join(paths::parent(path))).unwrap();
        fs::write(root.path().join(path), text).unwrap();
    }
    root
}

fn contents(root: &Path) -> BTreeMap<String, String> {
    let files =
        ignore::WalkBuilder::new(root).standard_filters(false).build().flatten().filter(|entry| entry.path().is_file());
    files
        .map(|file| {
            (
                file.path().strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/"),
                fs::read_to_string(file.path()).unwrap(),
            )
        })
        .collect()
}

fn read_back(root: &Path) -> Tree {
    tree(&contents(root).iter().map(|(path, text)| format!("==> {path} <==\n{text}")).collect::<String>())
}

#[test]
fn a_failure_at_any_step_loses_no_text_and_check_explains_what_is_left() {
    let gate = Gate::default();
    let mut draft = gate.draft(gate.loader.side(tree(FILED_LOG).snapshot).unwrap());
    let signature = Signature { date: "2024-05-01".to_owned(), author: None };
    lifecycle::settle(&mut draft, "adr/proposed/0002-queue.md", crate::document::State::Accepted, None, &signature)
        .unwrap();
    let (patch, _) = draft.finish(&[]).unwrap();
    let steps = patch
        .changes
        .iter()
        .map(|change| usize::from(change.new.is_some()) + usize::from(change.moves()))
        .sum::<usize>();
    assert_eq!(steps, 6);

    for failing in 0..steps {
        let root = on_disk(FILED_LOG);
        let mut step = 0..;
        let result = apply_with(root.path(), &patch, || {
            if step.next() == Some(failing) { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
        });
        assert!(result.unwrap_err().help.unwrap().contains("no text is lost"));
        let files = contents(root.path());
        assert_eq!(files.len(), 5, "{files:?}");
        for sentence in ["Jobs run nightly", "Jobs run at once", "It feeds"] {
            assert_eq!(files.values().filter(|text| text.contains(sentence)).count(), 1, "step {failing}: {sentence}");
        }
        let interrupted = read_back(root.path());
        assert_eq!(interrupted.findings().is_empty(), failing == 0, "step {failing}");

        let mut repairs = gate.draft(gate.loader.side(interrupted.snapshot.clone()).unwrap());
        let recheck = |snapshot: &crate::snapshot::Snapshot| Ok(Tree::of(snapshot).findings());
        fix::fix(&mut repairs, interrupted.findings(), recheck).unwrap();
        assert_eq!(rules_of(&Tree::of(&repairs.snapshot).findings()), [""; 0], "step {failing}");
    }
}

fn edit(path: &str) -> Change {
    Change {
        from: Some(path.to_owned()),
        to: path.to_owned(),
        old: Some(Text::new("old\n")),
        new: Some(Text::new("new\n")),
    }
}

#[test]
fn one_unsafe_change_stops_the_whole_patch() {
    let create = Change { from: None, old: None, ..edit("b.md") };
    let move_onto = Change { to: "b.md".to_owned(), ..edit("c.md") };
    let outside = Change { from: None, old: None, ..edit("../x.md") };
    for (change, cause) in [
        (edit("b.md"), "changed while"),
        (create, "exists already"),
        (move_onto, "exists already"),
        (edit("gone.md"), "cannot change"),
        (outside, "not a place"),
    ] {
        let root = on_disk("==> a.md <==\nold\n==> b.md <==\ntheirs\n==> c.md <==\nold\n");
        let before = contents(root.path());
        let error = apply(root.path(), &Patch { changes: vec![edit("a.md"), change] }).unwrap_err();
        assert!(error.message.contains(cause), "{}", error.message);
        assert_eq!(contents(root.path()), before);
    }
}

#[test]
fn a_file_that_changes_at_the_last_moment_is_kept() {
    let root = on_disk("==> a.md <==\nold\n");
    let result = apply_with(root.path(), &Patch { changes: vec![edit("a.md")] }, || {
        fs::write(root.path().join("a.md"), "theirs\n")
    });
    assert!(result.is_err());
    assert_eq!(contents(root.path()), BTreeMap::from([("a.md".to_owned(), "theirs\n".to_owned())]));
}

#[cfg(unix)]
#[test]
fn the_file_mode_survives() {
    use std::os::unix::fs::PermissionsExt;
    let root = on_disk("==> a.md <==\nold\n");
    fs::set_permissions(root.path().join("a.md"), fs::Permissions::from_mode(0o750)).unwrap();
    apply(root.path(), &Patch { changes: vec![edit("a.md")] }).unwrap();
    assert_eq!(fs::metadata(root.path().join("a.md")).unwrap().permissions().mode() & 0o777, 0o750);
}
