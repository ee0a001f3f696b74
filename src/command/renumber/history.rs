//! What git knows that bears on a renumber: where this branch left its base, and which commits are yet to be applied.

use std::sync::Arc;

use crate::base::Result;
use crate::change::ChangeSet;
use crate::command::{Draft, Event, LeftCitation};
use crate::document::id::Id;
use crate::load::Side;
use crate::reference::{self, Reference, Referent, Scanner};
use crate::snapshot::{Branch, Commit, Repository, Workspace};

/// The branch that this one will merge into, and where the two parted.
#[derive(Default)]
pub struct Base {
    pub branch: Option<Branch>,
    fork: Option<Commit>,
}

/// The logs as they are without this branch's work.
pub struct Fork {
    /// Where the branch left its base.
    pub side: Arc<Side>,
    /// Each line of work in an unfinished merge, rebase or cherry-pick.
    pub joining: Vec<Arc<Side>>,
}

impl Base {
    /// The branch called `name`, else the remote's default branch. With neither, the fork is the last commit.
    pub fn find(workspace: &Workspace, name: Option<&str>) -> Result<Base> {
        if name.is_none() && workspace.git.is_none() {
            return Ok(Base::default());
        }
        let git = workspace.repository("`--base`")?;
        let heads = git.heads()?;
        let Some(name) = name else {
            let branch = git.default_branch(None);
            let fork = branch.as_ref().and_then(|(_, tip)| git.try_merge_base(*tip, &heads));
            return Ok(Base { branch, fork: fork.or(heads.last().copied()) });
        };
        let tip = git.commit(name)?;
        Ok(Base { branch: Some((name.to_owned(), tip)), fork: Some(git.merge_base(tip, &heads, name)?) })
    }

    /// The logs as they were at the fork.
    pub fn fork_side(&self, workspace: &Workspace, draft: &Draft) -> Result<Option<Fork>> {
        let (Some(git), Some(fork)) = (&workspace.git, self.fork) else { return Ok(None) };
        let side_at = |commit: Commit| draft.side_at(git, commit);
        let joining = git.joining().into_iter().map(side_at).collect::<Result<_>>()?;
        Ok(Some(Fork { side: side_at(fork)?, joining }))
    }
}

/// Names the citations of the renumbered record at `path` that a stopped rebase or cherry-pick has yet to apply.
/// No command can change them yet, and once they are applied nothing tells them from those of the number's new holder.
pub fn note_pending_citations(git: &Repository, draft: &mut Draft, path: &str) -> Result<()> {
    let pending = git.commits_to_apply();
    let (Some(&first), Some(&last)) = (pending.first(), pending.last()) else { return Ok(()) };
    let Some(stopped) = git.try_commit("REBASE_HEAD").or_else(|| git.try_commit(git.parent_ids(first).first()?)) else {
        return Ok(());
    };
    let change = ChangeSet::between(&draft.side_at(git, stopped)?, &draft.side_at(git, last)?);
    let after = &change.after;
    let start = Arc::clone(&draft.start);
    let (Some(own), Some(address)) = (start.record_at(path), draft.concerned.first().cloned()) else { return Ok(()) };
    // An entry's address depends on the other entries, and its name does not.
    let earlier = change.before.records_in(&own.path).iter().find(|other| other.name == own.name);
    let later = earlier.and_then(|record| change.later(record));
    let renumbered = draft.side()?;
    let (Some(later), Some(now)) = (later, renumbered.record_at(draft.path_now(&address))) else { return Ok(()) };
    if later.id == now.id {
        return Ok(());
    }

    let mut added = change.scan(false)?.added;
    added.retain(|citation| {
        let is_index = after.indexes().any(|index| index.page.path == citation.place.path);
        let means_it = matches!(after.cited(citation)[..], [only] if only.at == later.at);
        means_it && !is_index && matches!(citation.referent, Referent::Id(_))
    });
    let dir = &after.log_of(later).dir;
    let [now_related, once_related] = [after, &change.before].map(|side| relations_to(side, dir, later.id.as_ref()));
    added.extend(reference::subtract(now_related, &once_related).0);
    let mut citations: Vec<LeftCitation> = added.iter().map(|citation| LeftCitation::at(&citation.place)).collect();
    citations.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    citations.dedup_by(|a, b| (&a.path, a.line) == (&b.path, b.line));
    if !citations.is_empty() {
        draft.events.push(Event::CitedLater { old: later.label.clone(), new: now.label.clone(), citations });
    }
    Ok(())
}

/// The relations in the log at `dir` that give this id.
fn relations_to(side: &Side, dir: &str, id: Option<&Id>) -> Vec<Reference> {
    let (scanner, Some(id)) = (Scanner::new(side, None), id) else { return Vec::new() };
    let records = side.records.iter().filter(|record| side.log_of(record).dir == dir);
    let relations = records.flat_map(|record| scanner.in_relations(record, &id.prefix));
    relations.filter(|relation| matches!(&relation.referent, Referent::Id(given) if given == id)).collect()
}
