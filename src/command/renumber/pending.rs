//! Looks ahead at the commits that a stopped rebase or cherry-pick has yet to apply.

use crate::base::{Place, Result};
use crate::change::ChangeSet;
use crate::command::{Draft, Event, LeftCitation};
use crate::document::{Relation, Target};
use crate::log::Record;
use crate::reference::citation::Cited;
use crate::snapshot::{Commit, Repository};

/// Names the citations that those commits add of the record at `path`, which the draft has renumbered.
/// No command can change them yet, and once they are applied nothing tells them from those of the number's new holder.
pub fn note_citations(git: &Repository, draft: &mut Draft, path: &str) -> Result<()> {
    let pending = git.commits_to_apply();
    let (Some(&first), Some(&last)) = (pending.first(), pending.last()) else { return Ok(()) };
    let Some(stopped) = git.try_commit("REBASE_HEAD").or_else(|| parent(git, first)) else { return Ok(()) };
    let change = ChangeSet::between(&draft.side_at(git, stopped)?, &draft.side_at(git, last)?);
    let after = &change.after;
    let later = change.before.record_at(path).and_then(|record| change.later(record));
    let renumbered = draft.side()?;
    let (Some(later), Some(now)) = (later, renumbered.record_at(draft.path_now(path))) else { return Ok(()) };
    if later.id == now.id {
        return Ok(());
    }

    let mut places = in_relations(&change, later);
    for citation in change.scan(false)?.added {
        let is_index = after.indexes().any(|index| index.page.path == citation.place.path);
        let means_it = matches!(after.cited(&citation)[..], [only] if only.at == later.at);
        if means_it && !is_index && matches!(citation.cited, Cited::Id(_)) {
            places.push(citation.place);
        }
    }
    let mut citations: Vec<LeftCitation> = places.iter().map(LeftCitation::at).collect();
    citations.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    citations.dedup_by(|a, b| (&a.path, a.line) == (&b.path, b.line));
    if !citations.is_empty() {
        draft.events.push(Event::CitedLater { old: later.label.clone(), new: now.label.clone(), citations });
    }
    Ok(())
}

/// The relations that the change adds, and that name `target` by its id.
fn in_relations(change: &ChangeSet, target: &Record) -> Vec<Place> {
    let Some(id) = &target.id else { return Vec::new() };
    let names_it = |relation: &&Relation| matches!(&relation.target, Target::Id(it) if it.id(&id.prefix) == *id);
    let mut places = Vec::new();
    for record in change.after.records_of(change.after.log_of(target)) {
        let earlier = change.earlier(record).map_or(&[][..], |old| &old.document.relations);
        for relation in record.document.relations.iter().filter(names_it) {
            if !earlier.iter().filter(names_it).any(|old| old.verb == relation.verb) {
                places.push(record.place(relation.span.clone()));
            }
        }
    }
    places
}

fn parent(git: &Repository, commit: Commit) -> Option<Commit> {
    git.try_commit(git.parent_ids(commit).first()?)
}
