//! Tests a file or a folder that need not be a record.

use super::Fault;
use super::text::{Stretch, Subject};
use crate::base::{self, Place};
use crate::config::Glob;
use crate::config::checks::CheckSettings;
use crate::snapshot::{Content, Found, Snapshot};

pub fn faults(check: &CheckSettings, glob: &Glob, snapshot: &Snapshot) -> Vec<Fault> {
    let has_test = check.required.is_some() || check.forbid.is_some();
    let paths = match snapshot.find(&glob.text) {
        Found::File(_) | Found::Outside => vec![glob.text.as_str()],
        // A folder stands for its files, so that each one that is added is a new finding.
        Found::Folder(folder) => snapshot.files(&folder).map(|(path, _)| path).collect(),
        Found::Nothing if glob.is_literal() => Vec::new(),
        Found::Nothing => snapshot.select(|path| glob.covers(path)),
    };
    if paths.is_empty() && check.needs_target() {
        return vec![on_file(&glob.text, "is missing", "add it")];
    }
    let mut faults = Vec::new();
    for path in paths {
        let first = faults.len();
        if check.absent {
            faults.push(on_file(path, "must not exist", "move or remove it"));
        } else if has_test {
            test(check, path, snapshot, &mut faults);
        }
        for fault in &mut faults[first..] {
            fault.detail = format!("{path}\0{}", fault.detail);
        }
    }
    faults
}

fn test(check: &CheckSettings, path: &str, snapshot: &Snapshot, faults: &mut Vec<Fault>) {
    let Ok(Some(Content::Bytes(bytes))) = snapshot.read_followed(path) else {
        let advice = "it must be a file of at most 4 MiB in this repository; narrow the check's `file`";
        return faults.push(on_file(path, "cannot be read", advice));
    };
    let decoded = base::decode(bytes);
    if !decoded.is_binary() {
        let text = &decoded.text;
        Stretch { path, text, span: text.start()..text.len(), headline: 0..0, subject: Subject::File }
            .test(check, faults);
    } else if check.required.is_some() {
        faults.push(on_file(path, "is not text", "save it as UTF-8, or narrow the check's `file`"));
    }
}

fn on_file(path: &str, problem: &str, advice: &str) -> Fault {
    let message = format!("{path} {problem}");
    Fault { place: Place::file(path), message, advice: advice.to_owned(), detail: problem.to_owned() }
}
