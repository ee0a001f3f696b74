//! Checks the refs of a push, each against what the remote has already.

use super::{Comparison, Gate};
use crate::base::{Error, Result, phrasing};
use crate::report::{Filter, Report};
use crate::snapshot::{Repository, Snapshot, is_null_id};

/// One line of git's input.
pub struct Update<'a> {
    local_id: &'a str,
    remote_ref: &'a str,
    remote_id: &'a str,
}

impl<'a> Update<'a> {
    /// From the right, since the local ref is what the user typed and may hold spaces.
    pub fn parse(line: &'a str) -> Result<Update<'a>> {
        match line.trim_end().rsplitn(4, ' ').collect::<Vec<_>>()[..] {
            [remote_id, remote_ref, local_id, _] => Ok(Update { local_id, remote_ref, remote_id }),
            _ => Err(Error::new(format!("`{}` is not a line of git's pre-push input", phrasing::excerpt(line)))
                .help("pass git's standard input on unchanged")),
        }
    }

    fn is_checked(&self) -> bool {
        !is_null_id(self.local_id)
            && !["refs/tags/", "refs/notes/"].iter().any(|prefix| self.remote_ref.starts_with(prefix))
    }
}

/// A report for each update that puts commits on a branch.
pub fn check(
    mut gate: Gate,
    git: &Repository,
    remote: &str,
    updates: &[Update],
    filter: &Filter,
) -> Result<Vec<Report>> {
    // A branch such as gh-pages has no log, and may be pushed all the same.
    let allow_empty = std::mem::replace(&mut gate.options.allow_empty, true);
    let mut reports = Vec::new();
    let mut has_log = false;
    for update in updates.iter().filter(|update| update.is_checked()) {
        let name = update.remote_ref.strip_prefix("refs/heads/").unwrap_or(update.remote_ref);
        let old = Some(update.remote_id).filter(|id| !is_null_id(id));
        let comparison = Comparison::pushed(git, remote, name, git.commit(update.local_id)?, old)?;
        let run = gate.run(&comparison, Some(git))?;
        has_log |= run.sides().any(|side| !side.records.is_empty());
        reports.push(Report::new(&run, filter));
    }
    // Then the trunk must have one, or the hook would pass for ever without checking anything.
    if !reports.is_empty() && !has_log && !allow_empty {
        gate.options.allow_empty = false;
        gate.side_with_records(trunk(git, remote)?)?;
    }
    Ok(reports)
}

fn trunk(git: &Repository, remote: &str) -> Result<Snapshot> {
    match git.default_branch(Some(remote)).map(|(_, commit)| commit).or(git.head()?) {
        Some(commit) => git.tree_of(commit),
        None => Ok(Snapshot::default()),
    }
}
