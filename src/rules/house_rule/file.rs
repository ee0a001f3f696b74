//! Tests a file or a folder that need not be a record.

use rayon::prelude::*;

use super::text::SearchedText;
use super::{Finding, fault};
use crate::base::{self, Place, paths};
use crate::config::checks::CheckSettings;
use crate::config::{self, Glob, Globs};
use crate::document::Document;
use crate::markup::Markup;
use crate::snapshot::{Content, Found, Kind, Snapshot};

/// The files that a path or a glob stands for. A folder stands for its files, so that each that is added is a new
/// finding.
pub fn files_of<'a>(glob: &'a Glob, snapshot: &'a Snapshot) -> impl Iterator<Item = &'a str> {
    let (file, folder) = match snapshot.find(glob.fixed_part()) {
        Found::File(_) | Found::Outside => (glob.is_literal().then_some(glob.text.as_str()), None),
        Found::Folder(folder) => (None, Some(folder)),
        Found::Nothing => (None, None),
    };
    let below = folder.into_iter().flat_map(|folder| snapshot.files(&folder)).map(|(path, _)| path);
    file.into_iter().chain(below.filter(|path| glob.is_literal() || glob.covers(path)))
}

pub fn targets<'a>(globs: &'a Globs, snapshot: &'a Snapshot) -> Vec<&'a str> {
    let mut paths: Vec<&str> = globs.included().flat_map(|glob| files_of(glob, snapshot)).collect();
    // A path through a symlinked folder is not the one that the glob spells.
    paths.retain(|path| globs.covers(path) || globs.0.iter().all(|(glob, _)| !glob.covers(path)));
    // The settings spell out what they forbid.
    paths.retain(|path| !config::is_own_file(path) || globs.included().any(|glob| glob.text == *path));
    paths.sort_unstable();
    paths.dedup();
    paths
}

/// `unread` is told of each file that cannot be searched.
pub fn faults(
    check: &CheckSettings,
    globs: &Globs,
    snapshot: &Snapshot,
    unread: &(dyn Fn(&str) + Sync),
) -> Vec<Finding> {
    let missing = globs.included().filter(|glob| check.needs_target() && files_of(glob, snapshot).next().is_none());
    let mut faults: Vec<Finding> = missing.map(|glob| on_file(&glob.text, "is missing", "add it")).collect();
    let paths = targets(globs, snapshot);
    faults.par_extend(paths.par_iter().with_min_len(16).flat_map_iter(|path| in_file(check, path, snapshot, unread)));
    faults
}

pub fn in_file(check: &CheckSettings, path: &str, snapshot: &Snapshot, unread: &dyn Fn(&str)) -> Vec<Finding> {
    let mut faults = Vec::new();
    if check.absent {
        faults.push(on_file(path, "must not exist", "move or remove it"));
    } else if (check.required.is_some() || check.forbid.is_some()) && !test(check, path, snapshot, &mut faults) {
        unread(path);
    }
    faults
}

/// Returns false for a file that was passed over as binary or too large.
fn test(check: &CheckSettings, path: &str, snapshot: &Snapshot, faults: &mut Vec<Finding>) -> bool {
    let globs = || check.file.iter().flat_map(Globs::included);
    // A check that only forbids takes in a whole folder, but is meant for its text.
    let is_swept_in = check.required.is_none() && globs().all(|glob| glob.text != path);
    if is_swept_in && snapshot.entry(path).is_some_and(|entry| entry.kind != Kind::File) {
        return true;
    }
    let content = snapshot.read_followed(path);
    let names_its_kind = |glob: &Glob| {
        !glob.is_literal()
            && !paths::extension(path).is_empty()
            && paths::extension(&glob.text).contains(paths::extension(path))
    };
    if is_swept_in && matches!(content, Ok(Some(Content::TooLarge))) && !globs().any(names_its_kind) {
        return false;
    }
    let Ok(Some(Content::Bytes(bytes))) = content else {
        let advice = "it must be a file of at most 4 MiB in this repository; narrow the check's `file`";
        faults.push(on_file(path, "cannot be read", advice));
        return true;
    };
    let decoded = base::decode(bytes);
    if !decoded.is_binary() {
        let text = &decoded.text;
        let document = Markup::of(path).filter(|_| check.within.is_some()).map(|markup| Document::parse(text, markup));
        let (span, document) = (text.start()..text.len(), document.as_ref());
        SearchedText { path, text, span, headline: 0..0, subject: "this file", document }.test(check, faults);
    } else if check.required.is_some() {
        faults.push(on_file(path, "is not text", "save it as UTF-8, or narrow the check's `file`"));
    }
    !decoded.is_binary() || check.required.is_some()
}

fn on_file(path: &str, problem: &str, advice: &str) -> Finding {
    fault(Place::file(path), format!("{path} {problem}"), advice, problem)
}
