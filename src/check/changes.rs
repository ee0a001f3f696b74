//! What a change did to the decisions, whether or not a rule objects.

use foldhash::HashSet;
use serde::Serialize;

use crate::change::ChangeSet;
use crate::change::revision::quote;
use crate::log::{Record, RecordId};
use crate::snapshot::Found;

/// The kinds are listed in the order that a reviewer cares about them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    State,
    Removed,
    Reworded,
    Amended,
    Renumbered,
    Moved,
}

/// One fact about one record, which is named as it is afterwards.
#[derive(Debug, Clone, Serialize)]
pub struct RecordChange {
    pub kind: ChangeKind,
    pub id: String,
    /// The import whose new revision brings the change. `file` is then in that repository.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub import: Option<String>,
    pub title: Option<String>,
    pub file: String,
    pub from: Option<String>,
    pub to: Option<String>,
    /// The record on the after side. A removed or an imported record has none.
    #[serde(skip)]
    pub record: Option<RecordId>,
    #[serde(skip)]
    pub rewording: Option<Rewording>,
}

/// How many edits a record had, and the largest of them in brief.
#[derive(Debug, Clone)]
pub struct Rewording {
    pub places: usize,
    pub line: usize,
    pub was: String,
    pub is: String,
}

impl RecordChange {
    /// The record's id, after the name of its import.
    pub fn label(&self) -> String {
        self.import.as_ref().map_or(self.id.clone(), |name| format!("{name} {}", self.id))
    }

    fn new(kind: ChangeKind, record: &Record, from: Option<&str>, to: Option<&str>) -> RecordChange {
        RecordChange {
            kind,
            id: record.own_label().to_owned(),
            import: record.import.as_deref().map(str::to_owned),
            title: record.title().map(str::to_owned),
            file: record.path.clone(),
            from: from.map(str::to_owned),
            to: to.map(str::to_owned),
            record: (kind != ChangeKind::Removed && record.import.is_none()).then_some(record.at),
            rewording: None,
        }
    }
}

pub fn find(change: &ChangeSet) -> Vec<RecordChange> {
    let mut changes = Vec::new();
    for record in &change.after.records {
        match change.earlier(record) {
            None => changes.push(RecordChange::new(ChangeKind::Added, record, None, record.state_name())),
            Some(old) if change.is_changed(record) => compare(old, record, change, &mut changes),
            Some(_) => {}
        }
    }
    for old in change.removed_records() {
        // A file that is still there has only stopped counting as a record.
        if change.after.snapshot.find(&old.path) == Found::Nothing || !change.after.records_in(&old.path).is_empty() {
            changes.push(RecordChange::new(ChangeKind::Removed, old, old.state_name(), None));
        }
    }
    changes.sort_by_key(|change| change.kind);
    for (old, new) in change.moved_imports() {
        if let (Ok(old), Ok(new)) = (old.side(), new.side()) {
            changes.extend(find(&ChangeSet::between(old, new)));
        }
    }
    changes
}

fn compare(old: &Record, new: &Record, change: &ChangeSet, changes: &mut Vec<RecordChange>) {
    let is_renumbered = old.id != new.id && old.label != new.label;
    if is_renumbered {
        changes.push(RecordChange::new(ChangeKind::Renumbered, new, Some(&old.label), Some(&new.label)));
    }
    // A new number brings a new file name with it.
    let has_moved = if is_renumbered { old.folder() != new.folder() } else { old.path != new.path };
    if has_moved {
        changes.push(RecordChange::new(ChangeKind::Moved, new, Some(&old.path), Some(&new.path)));
    }
    let Some(revision) = change.revision(new) else { return };
    if old.state_name() != new.state_name() {
        changes.push(RecordChange::new(ChangeKind::State, new, old.state_name(), new.state_name()));
    }
    if let Some(largest) = revision.edits.first() {
        let rewording = Some(Rewording {
            places: revision.edits.len(),
            line: new.place(largest.span.clone()).start().line,
            was: quote(old, &largest.removed),
            is: quote(new, &largest.added),
        });
        changes.push(RecordChange { rewording, ..RecordChange::new(ChangeKind::Reworded, new, None, None) });
    } else if !revision.with_amendments.is_empty() {
        changes.push(RecordChange::new(ChangeKind::Amended, new, None, None));
    }
}

/// For a merge: what the other parent has already is not the merge's doing.
pub fn keep_shared(changes: &mut Vec<RecordChange>, against_other_parent: &[RecordChange]) {
    let shared: HashSet<(ChangeKind, &str)> =
        against_other_parent.iter().map(|change| (change.kind, change.file.as_str())).collect();
    let has = |kind, change: &RecordChange| shared.contains(&(kind, change.file.as_str()));
    // A record that one parent lacks is new to it in every respect, so the other parent says what happened to it.
    let dropped = changes.extract_if(.., |change| !has(change.kind, change) && !has(ChangeKind::Added, change));
    let arrived: HashSet<String> = dropped.filter(|it| it.kind == ChangeKind::Added).map(|it| it.file).collect();
    changes.extend(against_other_parent.iter().filter(|change| arrived.contains(&change.file)).cloned());
    changes.sort_by_key(|change| change.kind);
}
