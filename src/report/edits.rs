//! Makes the edits that JSON and SARIF offer the very ones that `--fix` would make to the files on disk.

use similar::{Algorithm, DiffTag};

use super::Report;
use crate::base::patch::FilePatch;
use crate::base::{Place, Splice, Text, splice};
use crate::command::{Draft, fix};
use crate::edit::{Action, FileEdit};
use crate::markup::Markup;
use crate::snapshot::{Content, Snapshot};

/// To learn what follows from one repair takes a check of the whole log. Past this many, repairs offer no edits.
const MAX_TRIED_ALONE: usize = 20;

/// `draft` is given where some repair makes more changes than its own, such as to the row of its record.
pub fn make_exact(report: &mut Report, snapshot: &Snapshot, draft: Option<&Draft>) {
    let mut trials = 0..MAX_TRIED_ALONE;
    let repairs = report.findings.iter_mut().filter_map(|finding| finding.fix.as_mut());
    for repair in repairs.filter(|repair| !repair.edits().is_empty()) {
        let edits: Option<Vec<FileEdit>> = match draft {
            Some(draft) if repair.edits().iter().any(|edit| !draft.start.records_in(&edit.file.path).is_empty()) => {
                let patch = trials.next().and_then(|_| fix::patch_of(draft, repair));
                patch.and_then(|patch| patch.changes.iter().map(as_edit).collect())
            }
            _ => Some(repair.edits().iter().map(completed).collect()),
        };
        let fitted = edits.and_then(|edits| edits.into_iter().map(|edit| fit_to_disk(edit, snapshot)).collect());
        repair.action = Action::Edit(fitted.unwrap_or_default());
    }
}

fn completed(FileEdit { file, splices }: &FileEdit) -> FileEdit {
    let splices = Markup::assumed(&file.path).syntax().complete(&file.text, splices.clone());
    FileEdit { file: file.in_file(), splices: splice::in_file(&file.text, splices) }
}

/// `None` for a move, which edits cannot express.
fn as_edit(change: &FilePatch) -> Option<FileEdit> {
    let (old, new) = (change.old.clone().unwrap_or_default(), change.new.as_ref().filter(|_| !change.moves())?);
    let [was, is] = [&*old, &**new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let (mut splices, mut at) = (Vec::new(), 0);
    for step in similar::capture_diff_slices(Algorithm::Myers, &was, &is) {
        let end = at + was[step.old_range()].concat().len();
        if step.tag() != DiffTag::Equal {
            splices.push(Splice::new(at..end, is[step.new_range()].concat()));
        }
        at = end;
    }
    Some(FileEdit { file: Place::new(&change.to, &old, 0..0), splices })
}

/// A staged or committed file may differ from its copy on disk. Only other line ends can be allowed for.
fn fit_to_disk(edit: FileEdit, snapshot: &Snapshot) -> Option<FileEdit> {
    let Some(copy) = snapshot.copy_on_disk(&edit.file.path) else { return Some(edit) };
    let (Ok(Content::Bytes(bytes)), stored) = (copy, &edit.file.text) else { return None };
    if bytes == stored.as_bytes() {
        return Some(edit);
    }
    let on_disk = Text::new(String::from_utf8(bytes).ok().filter(|text| *text == stored.replace('\n', "\r\n"))?);
    let shifted = |at: usize| at + stored[..at].matches('\n').count();
    let splices = edit.splices.iter().map(|splice| Splice {
        span: shifted(splice.span.start)..shifted(splice.span.end),
        text: splice.text.replace('\n', "\r\n"),
        ..splice.clone()
    });
    Some(FileEdit { file: Place::new(&edit.file.path, &on_disk, 0..0), splices: splices.collect() })
}
