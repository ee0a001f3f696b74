//! Tests a file or a folder that need not be a record.

use std::sync::Mutex;

use rayon::prelude::*;

use super::text::SearchedText;
use super::{Context, Finding, fault};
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

pub fn faults(cx: &Context, check: &CheckSettings, globs: &Globs) -> Vec<Finding> {
    let snapshot = &cx.after.snapshot;
    let missing = globs.included().filter(|glob| check.needs_target() && files_of(glob, snapshot).next().is_none());
    let mut faults: Vec<Finding> = missing.map(|glob| on_file(&glob.text, "is missing", "add it")).collect();
    let paths = targets(globs, snapshot);
    faults.par_extend(paths.par_iter().with_min_len(16).flat_map_iter(|path| {
        in_file(check, path, snapshot).unwrap_or_else(|| {
            if let Some(Ok(mut unread)) = cx.unread.map(Mutex::lock) {
                unread.insert((*path).to_owned());
            }
            Vec::new()
        })
    }));
    faults
}

/// The faults of one file. `None` if it was passed over as binary or too large.
pub fn in_file(check: &CheckSettings, path: &str, snapshot: &Snapshot) -> Option<Vec<Finding>> {
    if check.absent {
        return Some(vec![on_file(path, "must not exist", "move or remove it")]);
    }
    let globs = || check.file.iter().flat_map(Globs::included);
    // A check that only forbids takes in a whole folder, but is meant for its text.
    let is_swept_in = check.required.is_none() && globs().all(|glob| glob.text != path);
    let has_pattern = check.required.is_some() || check.forbid.is_some();
    if !has_pattern || is_swept_in && snapshot.entry(path).is_some_and(|entry| entry.kind != Kind::File) {
        return Some(Vec::new());
    }
    let content = snapshot.read_followed(path);
    let names_its_kind = |glob: &Glob| {
        !glob.is_literal()
            && !paths::extension(path).is_empty()
            && paths::extension(&glob.text).contains(paths::extension(path))
    };
    if is_swept_in && matches!(content, Ok(Some(Content::TooLarge))) && !globs().any(names_its_kind) {
        return None;
    }
    let Ok(Some(Content::Bytes(bytes))) = content else {
        let advice = "it must be a file of at most 4 MiB in this repository; narrow the check's `file`";
        return Some(vec![on_file(path, "cannot be read", advice)]);
    };
    let decoded = base::decode(bytes);
    if decoded.is_binary() {
        let advice = "save it as UTF-8, or narrow the check's `file`";
        return check.required.is_some().then(|| vec![on_file(path, "is not text", advice)]);
    }
    let text = &decoded.text;
    let document = Markup::of(path).filter(|_| check.within.is_some()).map(|markup| Document::parse(text, markup));
    let (span, document) = (text.start()..text.len(), document.as_ref());
    Some(SearchedText { path, text, span, headline: 0..0, subject: "this file", document }.faults(check))
}

fn on_file(path: &str, problem: &str, advice: &str) -> Finding {
    fault(Place::file(path), format!("{path} {problem}"), advice, problem)
}
