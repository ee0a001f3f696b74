mod references;

use super::{Context, Finding, Mode, Rule};
use crate::base::{self, Decoded, Level, Place, RuleId, Splice, paths, phrasing};
use crate::change::MovedLogs;
use crate::config::{self, DIR_FILE, relocate};
use crate::edit::{FileEdit, Fix};
use crate::load::Side;
use crate::log::discover;
use crate::log::pointer::StalePointer;
use crate::snapshot::Snapshot;

pub static RULE: Rule = Rule {
    id: RuleId::StaleLogPath,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error where the change moves a log and leaves `.adr-dir` or the settings behind, or where the log would \
        no longer be found; otherwise warning",
    finds: "`.adr-dir`, a setting, a link or a cited path still names the folder that a log has left, or nothing names \
        the new one.",
    why: "A log that is not found is not checked, and the next record starts a second log in the old place. `--fix` \
        writes the new path. An `.adr-dir` for a log that has no record yet is not reported.",
    given: "\
==> .adr-dir <==
adr
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    example: "\
[good] ==> .adr-dir <==
[good] why
==> adr/0001-use-postgresql.md (deleted) <==
==> why/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let change = cx.change.filter(|change| !change.moved_logs.is_empty());
    let mut findings = Vec::new();
    if let Some(change) = change {
        findings = left_behind(cx.after, &change.moved_logs);
        findings.extend(references::find(cx, change));
    }
    for pointer in cx.after.stale_pointers() {
        if change.is_none_or(|change| change.moved_logs.forward(&pointer.named).is_none()) {
            findings.extend(stale_pointer(&cx.after.snapshot, &pointer));
        }
    }
    findings
}

/// The pointers and settings that name an old folder, and the logs that nothing would find.
fn left_behind(side: &Side, moves: &MovedLogs) -> Vec<Finding> {
    let snapshot = &side.snapshot;
    let mut findings = Vec::new();
    // The new folders that are named once the repairs are made.
    let mut named = Vec::new();
    for path in snapshot.select(|path| paths::file_name(path) == DIR_FILE) {
        let Ok(Some(old)) = discover::read_pointer(snapshot, path) else { continue };
        let Some(new) = moves.new_path(snapshot, &old) else { continue };
        let Some(file) = TextFile::read(snapshot, path) else { continue };
        findings.push(file.stale(&old, &new, file.pointing_at(&new)));
        if side.settings.logs.is_empty() {
            named.push(new);
        }
    }
    if let Some(file) = TextFile::read(snapshot, config::FILE) {
        for found in relocate::relocations(&file.place.text, &|path| moves.new_path(snapshot, path)) {
            findings.push(file.stale(&found.old, &found.new, found.splice));
            if found.names_log {
                named.push(found.new);
            }
        }
    }
    for moved in moves.iter().filter(|moved| !moved.is_found && !named.contains(&moved.to)) {
        let first = side.log_in(&moved.to).and_then(|log| side.records_of(log).first());
        findings.extend(first.map(|first| lost(side, first.headline(), &moved.from, &moved.to)));
    }
    findings
}

fn lost(side: &Side, place: Place, from: &str, to: &str) -> Finding {
    let message = format!("the log moved from {from} to {to}, where later checks will not find it");
    let help = if !side.settings.logs.is_empty() {
        format!("name it under `logs:` in {}, as `path: {to}`", config::FILE)
    } else if side.snapshot.entry(DIR_FILE).is_none() {
        format!("write `{to}` in a file {DIR_FILE} at the repository's root")
    } else {
        format!("list every log under `logs:` in {}, this one as `path: {to}`", config::FILE)
    };
    Finding::new(place, message).detail(to).help(help)
}

/// An `.adr-dir` that no move proves stale only warns, since it may be for a second log.
fn stale_pointer(snapshot: &Snapshot, pointer: &StalePointer) -> Option<Finding> {
    let file = TextFile::read(snapshot, &pointer.path)?;
    let splice = file.pointing_at(&pointer.logs.first()?.dir);
    let finding = Finding::new(file.at(&splice), pointer.describe()).warning().detail(&pointer.path);
    if pointer.logs.len() > 1 {
        return Some(finding.help("write the folder of the log that it is for"));
    }
    Some(finding.help(format!("write `{}`", phrasing::excerpt(&splice.text))).fix(file.fix(splice)))
}

/// A file that need not be a document.
struct TextFile {
    place: Place,
    is_editable: bool,
}

impl TextFile {
    fn read(snapshot: &Snapshot, path: &str) -> Option<TextFile> {
        let path = snapshot.find_file(path)?;
        let Decoded { text, foreign_encoding } = base::decode(snapshot.bytes(&path)?);
        Some(TextFile { place: Place::new(&path, &text, 0..0), is_editable: foreign_encoding.is_none() })
    }

    /// Makes an `.adr-dir` name `dir`.
    fn pointing_at(&self, dir: &str) -> Splice {
        let text = &self.place.text;
        let rest = text[text.start()..].trim_start();
        let start = text.len() - rest.len();
        let line = rest.lines().next().unwrap_or("").trim_end();
        Splice::new(start..start + line.len(), paths::relative(paths::parent(&self.place.path), dir)).replacing(line)
    }

    fn at(&self, splice: &Splice) -> Place {
        Place { span: splice.span.clone(), ..self.place.clone() }
    }

    fn fix(&self, splice: Splice) -> Option<Fix> {
        Fix::following_a_move(vec![FileEdit { file: self.place.clone(), splices: vec![splice] }])
            .filter(|_| self.is_editable)
    }

    fn stale(&self, old: &str, new: &str, splice: Splice) -> Finding {
        let (old, new) = (phrasing::excerpt(old), phrasing::excerpt(new));
        let message = format!("{} names `{old}`, which this change moves to `{new}`", self.place.path);
        Finding::new(self.at(&splice), message)
            .detail(format!("{} {old}", self.place.path))
            .help(format!("write `{}`", phrasing::excerpt(&splice.text)))
            .fix(self.fix(splice))
    }
}
