//! Reads the history that an audit needs.

use jiff::civil::Date;

use crate::base::Result;
use crate::change::ChangeSet;
use crate::check::audit::{self, Audit, Suspects};
use crate::check::{Gate, changes};
use crate::snapshot::{Commit, Past, Repository, Workspace};

impl Gate {
    /// Audits the commit `head`, or else the work tree. `since` is a revision or a date.
    pub fn audit(&self, workspace: &Workspace, head: Option<&str>, since: Option<&str>) -> Result<Audit> {
        let git = if head.or(since).is_some() {
            Some(workspace.repository("`--head` or `--since`")?)
        } else {
            workspace.git.as_ref()
        };
        let (snapshot, tip) = match (git, head) {
            (Some(git), Some(head)) => (git.tree_of(git.commit(head)?)?, Some(git.commit(head)?)),
            (Some(git), None) => (workspace.work_tree_with_ids()?, git.head()?),
            (None, _) => (workspace.work_tree()?, None),
        };
        let side = self.side_with_records(snapshot)?;
        let mut report = Audit { records: side.records.len(), ..Audit::default() };
        let suspects = Suspects::of(&side);
        let (mut past, mut trunk) = (Past::default(), None);
        if let (Some(git), Some(tip)) = (git, tip) {
            past = git.past(tip, &suspects.names())?;
            trunk = Some(git.tree_of(git.trunks().next().map_or(tip, |(_, tip)| tip))?);
            if git.is_shallow() {
                let note =
                    "the history is shallow, so what went before its start is not listed; run `git fetch --unshallow`";
                report.notes.push(note.to_owned());
            }
        } else {
            report.notes.push("there is no git history, so no path or name is listed as gone".to_owned());
        }
        report.items = suspects.confirm(&past);
        report.items.extend(audit::shipped_proposals(&side, trunk.as_ref().unwrap_or(&side.snapshot))?);
        report.items.extend(audit::cited_retired(&side)?);
        report.items.extend(audit::old_proposals(&side, &past, self.today()));
        report.items.sort_by(|a, b| (a.kind, &a.id, &a.file, a.line).cmp(&(b.kind, &b.id, &b.file, b.line)));
        if let (Some(git), Some(since)) = (git, since) {
            let before = git.tree_beside(start(git, tip, since)?, &side.snapshot)?;
            report.changes = changes::find(&ChangeSet::load(&self.loader, &before, &side.snapshot)?);
            report.since = Some(since.to_owned());
        }
        Ok(report)
    }
}

/// The commit that `since` names, or for a date the last one before that day.
fn start(git: &Repository, tip: Option<Commit>, since: &str) -> Result<Option<Commit>> {
    match since.parse::<Date>() {
        Ok(day) if git.try_commit(since).is_none() => {
            Ok(tip.and_then(|tip| git.first_parents(tip).find(|commit| commit.date().is_some_and(|made| made < day))))
        }
        _ => git.commit(since).map(Some),
    }
}
