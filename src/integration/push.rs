//! Checks the refs of a push, each against what the remote has already.

use foldhash::HashSet;

use crate::base::{Error, Result, paths, phrasing};
use crate::check::{Comparison, Filter, Gate};
use crate::report::Report;
use crate::snapshot::{Commit, Repository, Snapshot, USUAL_TRUNKS, is_null_id};

/// One line of git's input.
pub struct Update<'a> {
    local_id: &'a str,
    remote_ref: &'a str,
    remote_id: &'a str,
}

impl<'a> Update<'a> {
    /// Splits the line from the right, since the local ref is what the user typed and may hold spaces.
    pub fn parse(line: &'a str) -> Result<Update<'a>> {
        match line.trim_end().rsplitn(4, ' ').collect::<Vec<_>>()[..] {
            [remote_id, remote_ref, local_id, _] => Ok(Update { local_id, remote_ref, remote_id }),
            _ => Err(Error::new(format!("`{}` is not a line of git's pre-push input", phrasing::excerpt(line)))
                .help("pass git's standard input on unchanged")),
        }
    }

    fn name(&self) -> &'a str {
        branch_name(self.remote_ref)
    }

    fn is_deletion(&self) -> bool {
        is_null_id(self.local_id) && !is_null_id(self.remote_id)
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
    for update in updates {
        if update.is_deletion() && is_default_branch(git, remote, update.name()) {
            require_records_kept(&gate, git, remote, update, updates)?;
        }
    }
    let mut reports = Vec::new();
    let mut has_log = false;
    for update in updates.iter().filter(|update| update.is_checked()) {
        let old = Some(update.remote_id).filter(|id| !is_null_id(id));
        let comparison = comparison(git, remote, update.name(), git.commit(update.local_id)?, old)?;
        let run = gate.run(&comparison, Some(git))?;
        has_log |= run.sides().any(|side| !side.records.is_empty());
        reports.push(Report::with_tried_repairs(&gate, &run, filter));
    }
    // Where no pushed branch has a log, the trunk must have one, or the hook would pass for ever, checking nothing.
    if !reports.is_empty() && !has_log && !allow_empty {
        gate.options.allow_empty = false;
        gate.side_with_records(trunk(git, remote)?)?;
    }
    Ok(reports)
}

/// A pushed commit against the remote's `old` one, or else against where it leaves the remote's known branches.
/// A topic branch may be rewritten, but the default branch answers for what it overwrites.
pub fn comparison(git: &Repository, remote: &str, name: &str, head: Commit, old: Option<&str>) -> Result<Comparison> {
    let known = match (old, old.and_then(|id| git.try_commit(id))) {
        (_, Some(old)) if git.is_ancestor(old, head) => vec![old],
        (Some(id), _) if is_default_branch(git, remote, name) => {
            return Comparison::overwriting(git, name, head, overwritten(git, remote, name, id)?);
        }
        _ => remote_tips(git, remote),
    };
    Comparison::departing(git, name, head, &known, git.default_branch(Some(remote)))
}

fn remote_tips(git: &Repository, remote: &str) -> Vec<Commit> {
    let mut branches = git.branches(&format!("refs/remotes/{remote}/"));
    // A remote that is new, or named by its address, has no branches here; the other remotes' stand in.
    if branches.is_empty() {
        branches = git.branches("refs/remotes/");
    }
    branches.into_iter().map(|(_, commit)| commit).collect()
}

pub(super) fn branch_name(remote_ref: &str) -> &str {
    remote_ref.strip_prefix("refs/heads/").unwrap_or(remote_ref)
}

/// The default branch is told by what was last fetched, and by the usual names where nothing was.
pub(super) fn is_default_branch(git: &Repository, remote: &str, name: &str) -> bool {
    let Some((tracking, _)) = git.default_branch(Some(remote)) else {
        return USUAL_TRUNKS.contains(&name);
    };
    // For a remote that is named by its address, the default branch is another remote's.
    let branch = tracking.strip_prefix(&format!("{remote}/")).or_else(|| Some(tracking.split_once('/')?.1));
    branch == Some(name)
}

/// The commit that the remote's default branch has now. It is not fetched here: a hook cannot tell a forced push
/// from one that git is about to refuse, and would blame the second for removing other people's records.
fn overwritten(git: &Repository, remote: &str, name: &str, id: &str) -> Result<Commit> {
    git.try_commit(id).ok_or_else(|| {
        let short = id.get(..7).unwrap_or(id);
        let message = format!(
            "the remote's {name} is at {short}, which is not in this clone, so what the push would overwrite is unknown"
        );
        let fetch = format!("git fetch {} {}", paths::shell_word(remote), paths::shell_word(name));
        Error::new(message).help(format!("run `{fetch}`, and merge or rebase unless you mean to overwrite it"))
    })
}

/// Deleting the default branch loses nothing while another branch has its commits, as after a rename.
fn require_records_kept(
    gate: &Gate,
    git: &Repository,
    remote: &str,
    deletion: &Update,
    updates: &[Update],
) -> Result<()> {
    if gate.may_remove_records() {
        return Ok(());
    }
    let name = deletion.name();
    let old = overwritten(git, remote, name, deletion.remote_id)?;
    if tips_after(git, remote, updates).into_iter().any(|tip| git.is_ancestor(old, tip)) {
        return Ok(());
    }
    let count = gate.loader.earlier_side(git.tree_of(old)?)?.records.len();
    if count == 0 {
        return Ok(());
    }
    let records = phrasing::count(count, "record");
    Err(Error::new(format!("the push deletes {name}, the default branch, which holds {records}"))
        .help("first push its commits to the branch that replaces it, or set ADRGATE_ALLOW=record-removed"))
}

/// The remote's known branches as the push leaves them.
fn tips_after(git: &Repository, remote: &str, updates: &[Update]) -> Vec<Commit> {
    let pushed: HashSet<String> = updates.iter().map(|update| format!("{remote}/{}", update.name())).collect();
    let kept = git.branches(&format!("refs/remotes/{remote}/")).into_iter().filter(|(name, _)| !pushed.contains(name));
    let new = updates.iter().filter(|update| update.is_checked()).filter_map(|update| git.try_commit(update.local_id));
    kept.map(|(_, tip)| tip).chain(new).collect()
}

fn trunk(git: &Repository, remote: &str) -> Result<Snapshot> {
    match git.default_branch(Some(remote)).map(|(_, commit)| commit).or(git.head()?) {
        Some(commit) => git.tree_of(commit),
        None => Ok(Snapshot::default()),
    }
}
