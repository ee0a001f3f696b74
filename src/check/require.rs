//! Refuses a run that would pass only because it looked at nothing.

use super::Run;
use crate::base::{Error, Result, paths};
use crate::config::{self, Settings};
use crate::load::Side;
use crate::log::FoundBy;
use crate::markup::Markup;
use crate::snapshot::{Found, Kind, Snapshot};

/// A log that is named must exist, and some log must hold a record. `named` are the folders of `--log`,
/// and the after side comes first in `sides`.
pub fn logs(named: &[String], sides: &[&Side]) -> Result<()> {
    let snapshots: Vec<&Snapshot> = sides.iter().map(|side| &side.snapshot).collect();
    if let Some(after) = sides.first() {
        folders(named, &after.settings, &snapshots)?;
    }
    if sides.iter().any(|side| !side.records.is_empty() || side.settings.stand_without_a_log()) {
        return Ok(());
    }
    // An empty folder that only has a likely name is no sign that a log was meant.
    let meant = sides.iter().flat_map(|side| &side.logs).find(|log| log.found != FoundBy::FolderName);
    let unread = sides.iter().flat_map(|side| &side.unread_files).next();
    let mut files = snapshots.iter().flat_map(|side| side.files(""));
    Err(match meant {
        Some(log) if log.is_file => unread_file(&log.dir),
        None if let Some(file) = unread => unread_file(file),
        Some(log) => {
            Error::new(format!("the log {} holds no record, so nothing was checked", paths::display(&log.dir)))
                .help("add one with `adrgate new \"Title\"`, or give adrgate `--allow-empty`")
        }
        None if let Some((path, _)) = files.find(|(_, entry)| entry.kind == Kind::Submodule) => {
            let message =
                format!("no decision log was found outside submodules such as {path}, so nothing was checked");
            Error::new(message).help(
                "name a submodule that holds one under `imports` in .adrgate.yml, or start a log with `adrgate init`",
            )
        }
        None => Error::new("no decision log was found, so nothing was checked").help(
            "name its folder with `--log DIR` or under `logs:` in .adrgate.yml, start one with `adrgate init`, \
             or give adrgate `--allow-empty`",
        ),
    })
}

/// The refusal of a file of decisions whose form is not read.
pub fn unread_file(file: &str) -> Error {
    Error::new(format!("no decision log was found: {file} has no entries that can be read")).help(format!(
        "an entry needs a heading such as `## D-001: Title`, or `## 12. Title` with `--log {file}`; \
         to start a log beside it, run `adrgate init`"
    ))
}

/// Each log that `--log` or else the settings name must be a folder or a document in one of `sides`.
pub fn folders(named: &[String], settings: &Settings, sides: &[&Snapshot]) -> Result<()> {
    if let Some(dir) = named.iter().find(|dir| !can_be_log(dir, sides)) {
        let message = format!("`--log` names {}, which is not a folder with files in it", paths::display(dir));
        let missing = Error::new(message).help("check the path; it is read from the current folder");
        return Err(wrong_kind(dir, sides).unwrap_or(missing));
    }
    if !named.is_empty() {
        return Ok(());
    }
    for (at, entry) in settings.logs.iter().enumerate() {
        let Some(path) = &entry.path else { continue };
        if path.is_literal() && !can_be_log(&path.text, sides) {
            let missing = || {
                Error::new(format!("{} names a log that does not exist", config::FILE)).help(
                    "correct the path, which is read from the repository root; a new log starts with `adrgate new`",
                )
            };
            return Err(wrong_kind(&path.text, sides).unwrap_or_else(missing).at(settings.place_of_log(at)));
        }
    }
    Ok(())
}

/// The refusal of a log that is some other file, or lies in a submodule.
fn wrong_kind(path: &str, sides: &[&Snapshot]) -> Option<Error> {
    let is_submodule =
        |dir: &&str| sides.iter().any(|side| side.entry(dir).is_some_and(|entry| entry.kind == Kind::Submodule));
    if let Some(submodule) = paths::upwards(path).find(is_submodule) {
        let help = format!(
            "read it with `imports: {{NAME: {{git: {submodule}}}}}` in {}; it is checked in its own repository",
            config::FILE
        );
        let message = format!("{path} is in the submodule {submodule}, which is another repository");
        return Some(Error::new(message).help(help));
    }
    let message = format!("{path} is neither a folder nor a document");
    let is_file = sides.iter().any(|side| matches!(side.find(path), Found::File(_)));
    is_file
        .then(|| Error::new(message).help("name a folder of records, or a Markdown, reStructuredText or AsciiDoc file"))
}

fn can_be_log(dir: &str, sides: &[&Snapshot]) -> bool {
    sides.iter().any(|side| match side.find(dir) {
        Found::Folder(_) => true,
        Found::File(file) => Markup::of(&file).is_some(),
        Found::Outside | Found::Nothing => false,
    })
}

/// Refuses paths in which nothing was looked at, since they would pass whatever they hold.
pub fn checked_paths(paths: &[String], run: &Run) -> Result<()> {
    for path in paths {
        if run.sides().all(|side| side.snapshot.find(path) == Found::Nothing) {
            return Err(Error::new(format!("there is no {path} in {}", run.description))
                .help("check the path; files that git ignores are not read"));
        }
    }
    let Some(first) = paths.first() else { return Ok(()) };
    let overlaps_a_log = |path: &String| {
        run.after.log_at(path).is_some() || run.after.logs.iter().any(|log| paths::is_within(&log.dir, path))
    };
    if run.change.is_some() || run.scan.scanned > 0 || paths.iter().any(overlaps_a_log) {
        return Ok(());
    }
    Err(Error::new(format!("{first} is in no decision log, so nothing was checked"))
        .help("name a log with `--log DIR`, or add `--citations` to check what the file cites"))
}
