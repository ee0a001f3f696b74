use std::collections::BTreeMap;

use super::*;
use crate::base::Text;
use crate::check::{Comparison, Filter, Gate, Options};
use crate::command::extract::Extract;
use crate::command::new::{GivenText, Request};
use crate::command::normalize::Survey;
use crate::command::renumber::Renumber;
use crate::command::{Caller, Draft, NoRepository, Outcome, Signature, index, init, lifecycle};
use crate::document::State;
use crate::numbering::NO_OUTSIDE_NUMBERS;
use crate::testing::tree;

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
==> adr/index.md <==
<!-- BEGIN GENERATED: current ADR records -->\n<!-- END GENERATED: current ADR records -->
==> guide.md <==
See [the store](adr/0003-store.md) and [cron](adr/0001-cron.md).
==> plan.md <==
### ADR: Cache\n- **Context:** a\n- **Decision:** b\n- **Rationale:** c
==> spec/001-mail.md <==
# ADR-001: Mail\n\n**Status:** Accepted\n\n## Context\n\nWe write.\n\n## Decision\n\nSend it.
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
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
                files.insert(name, fs::read_to_string(path).unwrap());
            }
        }
    }
    files
}

type Command<'a> = &'a dyn Fn(&mut Draft) -> Outcome<()>;

/// What each command would write to [`FILED_LOG`].
fn patches() -> Vec<(&'static str, Patch)> {
    let signature =
        Signature { date: "2024-05-01".to_owned(), time: "120000".to_owned(), author: Some("A".to_owned()) };
    let caller = Caller { cwd: "adr", signature: &signature, numbers: &NoRepository };
    let (cron, queue, store) = ("adr/0001-cron.md", "adr/proposed/0002-queue.md", "adr/0003-store.md");
    let request = Request::new("Cache".to_owned(), State::Proposed, GivenText::default());
    let renumber = Renumber { path: store, to: None, tips: &[], outside: &NO_OUTSIDE_NUMBERS, fork: None };
    let extract = Extract { plan: "plan.md", story: Some("s-1"), architecture: None, profile: None };
    let settle = |draft: &mut Draft, path, state| lifecycle::settle(draft, path, state, Some("Cost."), &signature);
    let commands: [(&str, Command); 9] = [
        ("new", &|draft| caller.add(draft, "adr", &request).map(drop)),
        ("accept", &|draft| lifecycle::settle(draft, queue, State::Accepted, None, &signature)),
        ("reject", &|draft| settle(draft, queue, State::Rejected)),
        ("deprecate", &|draft| settle(draft, store, State::Deprecated)),
        ("supersede", &|draft| lifecycle::supersede(draft, store, cron, &signature)),
        ("renumber", &|draft| renumber.run(draft)),
        ("extract", &|draft| extract.run(draft, caller)),
        ("index", &|draft| index::index(draft)),
        ("init", &|draft| init::start(draft, "billing/adr", None, &signature)),
    ];
    let gate = Gate::default();
    let mut patches = Vec::new();
    for (name, command) in commands {
        let mut draft = gate.draft(gate.loader.side(tree(FILED_LOG).snapshot).unwrap());
        command(&mut draft).unwrap();
        patches.push((name, draft.into_patch().unwrap().0));
    }
    let repairs = gate.fix(Comparison::whole(tree(FILED_LOG).snapshot, ""), None, &Filter::default()).unwrap();
    patches.push(("check --fix", repairs.patch));
    let spec = Gate::new(Options { logs: vec!["spec".to_owned()], profile: Some("spec"), ..Options::default() });
    let mut draft = spec.draft(spec.loader.side(tree(FILED_LOG).snapshot).unwrap());
    Survey::new(&draft, 3).unwrap().run(&mut draft).unwrap();
    patches.push(("normalize", draft.into_patch().unwrap().0));
    patches
}

fn failing_at(failing: usize) -> impl FnMut() -> io::Result<()> {
    let mut step = 0..;
    move || if step.next() == Some(failing) { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
}

fn apply_in(root: &Path, patch: &Patch) -> Result<()> {
    apply(&Journal::without_git(root), patch)
}

#[test]
fn each_command_can_be_completed_after_a_failure_at_any_step() {
    for (name, patch) in patches() {
        let whole = on_disk(FILED_LOG);
        apply_in(whole.path(), &patch).unwrap();
        let steps = patch.changes.iter().map(|change| usize::from(change.new.is_some()) + usize::from(change.moves()));
        let steps: usize = steps.sum();
        assert!(steps > 0, "{name}");
        for failing in 0..steps {
            let root = on_disk(FILED_LOG);
            let (journal, start) = (Journal::without_git(root.path()), contents(root.path()));
            let help = apply_with(&journal, &patch, &mut failing_at(failing)).unwrap_err().help.unwrap();
            if failing == 0 {
                assert!(help.contains("no file was changed") && contents(root.path()) == start, "{name}");
                continue;
            }
            assert!(help.contains("`adrgate check --fix` completes"), "{name}, step {failing}: {help}");
            // The completion itself is cut short after each of its steps.
            while let Some(unfinished) = journal.unfinished() {
                let _ = complete_with(&journal, &unfinished, &mut failing_at(1));
            }
            assert_eq!(contents(root.path()), contents(whole.path()), "{name}, step {failing}");
        }
    }
}

/// Moves `a.md` to `b.md` and edits `c.md`, but stops before the move.
fn interrupted() -> (tempfile::TempDir, Journal) {
    let root = on_disk("==> a.md <==\nold\n==> c.md <==\nold\n");
    let journal = Journal::without_git(root.path());
    let patch = Patch { changes: vec![FilePatch { to: "b.md".to_owned(), ..edit("a.md") }, edit("c.md")] };
    apply_with(&journal, &patch, &mut failing_at(1)).unwrap_err();
    (root, journal)
}

#[test]
fn a_file_caught_under_both_names_keeps_the_new_one() {
    let (root, journal) = interrupted();
    fs::hard_link(root.path().join("a.md"), root.path().join("b.md")).unwrap();
    complete(&journal, &journal.unfinished().unwrap()).unwrap();
    assert_eq!(contents(root.path()), contents(on_disk("==> b.md <==\nnew\n==> c.md <==\nnew\n").path()));
}

#[test]
fn what_was_written_since_the_interruption_is_kept() {
    let (root, journal) = interrupted();
    fs::write(root.path().join("c.md"), "theirs\n").unwrap();
    let unfinished = journal.unfinished().unwrap();
    assert_eq!(unfinished.overtaken, ["c.md"]);
    complete(&journal, &unfinished).unwrap();
    assert_eq!(contents(root.path()), contents(on_disk("==> b.md <==\nnew\n==> c.md <==\ntheirs\n").path()));
}

#[test]
fn a_run_that_was_undone_is_not_done_again() {
    let (root, journal) = interrupted();
    fs::write(root.path().join("a.md"), "old\n").unwrap();
    assert!(journal.unfinished().is_none());
}

#[test]
fn the_last_file_is_named_too_if_it_was_edited_since() {
    let (root, journal) = interrupted();
    fs::rename(root.path().join("a.md"), root.path().join("b.md")).unwrap();
    fs::write(root.path().join("c.md"), "theirs\n").unwrap();
    assert_eq!(journal.unfinished().unwrap().overtaken, ["c.md"]);
}

fn edit(path: &str) -> FilePatch {
    let (old, new) = (Some(Text::new("old\n")), Some(Text::new("new\n")));
    FilePatch { from: Some(path.to_owned()), to: path.to_owned(), old, new }
}

#[test]
fn one_unsafe_change_stops_the_whole_patch() {
    let create = FilePatch { from: None, old: None, ..edit("b.md") };
    let move_onto = FilePatch { to: "b.md".to_owned(), ..edit("c.md") };
    let outside = FilePatch { from: None, old: None, ..edit("../x.md") };
    for (change, cause) in [
        (edit("b.md"), "changed while"),
        (create, "exists already"),
        (move_onto, "exists already"),
        (edit("gone.md"), "cannot change"),
        (outside, "not a place"),
    ] {
        let root = on_disk("==> a.md <==\nold\n==> b.md <==\ntheirs\n==> c.md <==\nold\n");
        let before = contents(root.path());
        let error = apply_in(root.path(), &Patch { changes: vec![edit("a.md"), change] }).unwrap_err();
        assert!(error.message.contains(cause), "{}", error.message);
        assert_eq!(contents(root.path()), before);
    }
}

#[test]
fn a_file_that_changes_at_the_last_moment_is_kept() {
    let root = on_disk("==> a.md <==\nold\n");
    let result = apply_with(&Journal::without_git(root.path()), &Patch { changes: vec![edit("a.md")] }, &mut || {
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
    apply_in(root.path(), &Patch { changes: vec![edit("a.md")] }).unwrap();
    assert_eq!(fs::metadata(root.path().join("a.md")).unwrap().permissions().mode() & 0o777, 0o750);
}
