//! Ends the merge conflicts in indexes and views that have one right answer, before a command does its own work.

use std::sync::Arc;

use foldhash::HashSet;

use crate::base::{Result, Span, Text};
use crate::command::follow::Batch;
use crate::command::index::refresh_views;
use crate::command::{Draft, Event};
use crate::document::conflict;
use crate::index::{Index, Resolution, RowEditor, RowFaultKind};
use crate::load::Side;
use crate::log::RecordId;
use crate::snapshot::Kind;

/// Resolves the conflicts in the files that are `wanted`, and has the draft start from there. Returns how many files
/// that was.
pub fn resolve(draft: &mut Draft, wanted: impl Fn(&str) -> bool) -> Result<usize> {
    let side = draft.side()?;
    let is_plain_file = |path: &str| side.snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File);
    let mut files = conflicted_files(&side);
    files.retain(|file| wanted(file.path) && is_plain_file(file.path));
    if files.is_empty() {
        return Ok(0);
    }
    for file in &files {
        // The resolution keeps each side's rows, and the event below names those that it leaves out.
        draft.put(file.path, Some(file.old), file.resolution.text.clone());
    }
    let resolved = draft.side()?;
    let mut batch = Batch::default();
    for index in resolved.indexes() {
        if let Some(file) = files.iter().find(|file| file.path == index.page.path) {
            // Resolving an index adds no record and removes none, so records keep their ids.
            bring_up_to_date(&resolved, index, &file.resolution.records, &mut batch);
        }
    }
    batch.apply(draft);
    refresh_views(draft, |path| files.iter().any(|file| file.path == path))?;
    draft.start = draft.side()?;

    let count = files.len();
    for ConflictedFile { path, resolution, .. } in files {
        let Resolution { conflicts, orphans, .. } = resolution;
        draft.events.push(Event::ConflictsResolved { path: path.to_owned(), count: conflicts, orphans });
    }
    Ok(count)
}

struct ConflictedFile<'a> {
    path: &'a str,
    old: &'a Arc<Text>,
    resolution: Resolution,
}

/// The files whose every conflict can be resolved.
fn conflicted_files(side: &Side) -> Vec<ConflictedFile<'_>> {
    let mut files = Vec::new();
    let mut seen = HashSet::default();
    for index in side.indexes().filter(|index| seen.insert(index.page.path.as_str())) {
        let (path, document) = (index.page.path.as_str(), &index.page.document);
        let resolution = match index.resolve_conflicts(side) {
            Some(resolved) => resolved.ok(),
            None if document.is_read_in_full() && document.foreign_encoding.is_none() => {
                in_generated_parts(&document.text, &index.generated)
            }
            None => None,
        };
        files.extend(resolution.map(|resolution| ConflictedFile { path, old: &document.text, resolution }));
    }
    for view in side.views().iter().filter(|view| seen.insert(view.path())) {
        let in_file = side.views().iter().filter(|other| other.path() == view.path());
        let parts: Vec<Span> = in_file.filter_map(|view| Some(view.extent.as_ref().ok()?.content.clone())).collect();
        let resolution = in_generated_parts(&view.text, &parts);
        files.extend(resolution.map(|resolution| ConflictedFile { path: view.path(), old: &view.text, resolution }));
    }
    files
}

/// The text as it is, if it has conflicts and generating its `parts` anew ends them all.
fn in_generated_parts(text: &str, parts: &[Span]) -> Option<Resolution> {
    let conflicts = conflict::all(text);
    let is_generated = |span: &Span| parts.iter().any(|part| part.start <= span.start && span.end <= part.end);
    if conflicts.is_empty() || !conflicts.iter().all(|conflict| is_generated(&conflict.span)) {
        return None;
    }
    let (text, conflicts) = (text.to_owned(), conflicts.len());
    Some(Resolution { text, conflicts, records: HashSet::default(), orphans: Vec::new() })
}

/// Regenerates the regions, and gives the rows of `records` their records' states.
fn bring_up_to_date(side: &Side, index: &Index, records: &HashSet<RecordId>, batch: &mut Batch) {
    let (path, text) = (&index.page.path, &index.page.document.text);
    for region in &index.regions {
        if let Ok(Some(splice)) = index.refresh(region, side) {
            batch.offer(path, text, &[splice]);
        }
    }
    let editor = RowEditor::new(side, index);
    for found in index.row_faults(side) {
        if let RowFaultKind::WrongState { record, state, .. } = found.fault
            && !found.row.is_ahead_of(state)
            && records.contains(&record.at)
            && record.document.is_read_in_full()
        {
            batch.offer(path, text, &editor.correct(found.row, record, None));
        }
    }
}
