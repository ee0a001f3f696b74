//! Chooses the sides that a run compares.

use super::PullRemarks;
use crate::base::{Error, Result};
use crate::config::Waiver;
use crate::load::Side;
use crate::log::BranchNumbers;
use crate::numbering::outside;
use crate::rules::Remarks;
use crate::snapshot::{Branch, Commit, Repository, Snapshot, Workspace};

const TRAILER: &str = "Adrgate-Allow";

/// The sides as the command line names them.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    pub staged: bool,
    pub base: Option<String>,
    pub head: Option<String>,
    pub against: Vec<String>,
}

/// A commit, and the rules that its message waives.
pub struct Trailer {
    pub commit: Commit,
    pub rules: Vec<Waiver>,
}

/// What the host of the repository knows of a change. Each answer may need a fetch, so it is asked for only at need.
pub trait Forge {
    /// The numbers that other open pull requests hold in the logs of `side`, which is compared with `bases`.
    fn rival_tips(&self, git: &Repository, side: &Side, bases: &[Commit]) -> Result<Vec<BranchNumbers>>;

    /// What was said in the pull requests that the change up to `head` came from, if it may have come from any.
    fn pull_remarks(&self, git: &Repository, head: Commit) -> Option<PullRemarks>;
}

#[derive(Default)]
pub struct Comparison {
    pub after: Snapshot,
    /// There is no before side in a whole-log check, and one for each parent of a merge. Blame is settled against the
    /// first.
    pub before: Vec<Snapshot>,
    /// The commits whose history the after side continues.
    pub heads: Vec<Commit>,
    /// Other branches, on which a new number must be free.
    pub rivals: Vec<Branch>,
    /// The tips of the default branch, where the before side may be a commit of another.
    pub trunks: Vec<Commit>,
    /// The commits that `before` was read from, where there are commits between the sides.
    pub bases: Vec<Commit>,
    /// The commits between the sides that waive rules, the latest first.
    pub trailers: Vec<Trailer>,
    pub remarks: Remarks,
    pub forge: Option<Box<dyn Forge>>,
    /// What is compared, in words.
    pub description: String,
}

impl Comparison {
    pub fn whole(after: Snapshot, description: impl Into<String>) -> Comparison {
        Comparison { after, description: description.into(), ..Comparison::default() }
    }

    pub fn select(workspace: &Workspace, selection: &Selection) -> Result<Comparison> {
        let git = match selection {
            Selection { staged: true, .. } => workspace.repository("`--staged`")?,
            Selection { base: Some(_), .. } => workspace.repository("`--base`")?,
            Selection { head: Some(_), .. } => workspace.repository("`--head`")?,
            _ => return Ok(Comparison::whole(workspace.work_tree()?, "the work tree")),
        };
        let (heads, after, what) = match &selection.head {
            Some(head) => {
                let commit = git.commit(head)?;
                (vec![commit], git.tree_of(commit)?, head.as_str())
            }
            None if selection.staged => (git.heads()?, git.staged()?, "staged changes"),
            None => (git.heads()?, workspace.work_tree_with_ids()?, "the work tree"),
        };
        let mut comparison = Comparison { heads, ..Comparison::whole(after, what) };
        if let Some(base) = &selection.base {
            comparison.since_fork(git, base)?;
        } else if selection.staged {
            comparison.since_head(git)?;
        }
        if selection.staged {
            comparison.await_commit(git);
        }
        comparison.add_rivals(git, &selection.against)?;
        Ok(comparison)
    }

    /// Compares `after` with the commit, or the merge, that it would follow.
    pub fn uncommitted(git: &Repository, after: Snapshot, what: &str) -> Result<Comparison> {
        let mut comparison = Comparison { heads: git.heads()?, ..Comparison::whole(after, what) };
        comparison.since_head(git)?;
        comparison.await_commit(git);
        Ok(comparison)
    }

    /// A change that is about to be committed has no message yet, and its numbers must be free on the default branch.
    fn await_commit(&mut self, git: &Repository) {
        self.remarks.awaits_message = true;
        self.rivals.extend(git.default_branch(None));
    }

    /// Compares a commit with the one that it replaces on the default branch, whatever history they share.
    pub fn overwriting(git: &Repository, name: &str, head: Commit, old: Commit) -> Result<Comparison> {
        Comparison::between(git, &[old], head, format!("{name} against {}, which the push overwrites", old.short()))
    }

    /// Compares a commit with the point where it leaves `known`. What it merged in from `trunk` is not its doing
    /// either.
    pub fn departing(
        git: &Repository,
        name: &str,
        head: Commit,
        known: &[Commit],
        trunk: Option<Branch>,
    ) -> Result<Comparison> {
        let fork = git.try_merge_base(head, known);
        let from_trunk = trunk.as_ref().and_then(|(_, tip)| git.try_merge_base(head, &[*tip]));
        let is_news = |merged: &Commit| fork.is_none_or(|fork| !git.is_ancestor(*merged, fork));
        let bases: Vec<Commit> = from_trunk.filter(is_news).into_iter().chain(fork).collect();
        let against = bases.iter().map(Commit::short).collect::<Vec<_>>().join(" and ");
        let description = if bases.is_empty() {
            format!("{name}, with no earlier commit on the remote")
        } else {
            format!("{name} against {against}")
        };
        let trunks = trunk.iter().map(|(_, tip)| *tip).collect();
        let comparison = Comparison::between(git, &bases, head, description)?;
        Ok(Comparison { trunks, rivals: trunk.into_iter().collect(), ..comparison })
    }

    /// Adds the refs that `--against` names.
    pub fn add_rivals(&mut self, git: &Repository, patterns: &[String]) -> Result<()> {
        for pattern in patterns {
            let matching = matching_refs(git, pattern)?;
            // A new clone may have no such branch yet, so this is no failure. But a misspelt glob checks nothing.
            if matching.is_empty() {
                self.description += &format!("; `--against {pattern}` matches no ref");
            }
            self.rivals.extend(matching);
        }
        Ok(())
    }

    /// The numbers that all the rivals hold in the logs of `side`.
    pub(super) fn rival_tips(&self, git: &Repository, side: &Side) -> Result<Vec<BranchNumbers>> {
        let mut tips = outside::tips(git, side, &self.rivals, &self.heads)?;
        if let Some(forge) = &self.forge {
            tips.extend(forge.rival_tips(git, side, &self.bases)?);
        }
        Ok(tips)
    }

    /// Compares a commit with each of `bases`, as if they were its parents.
    pub fn between(git: &Repository, bases: &[Commit], head: Commit, description: String) -> Result<Comparison> {
        let mut comparison = Comparison { heads: vec![head], ..Comparison::whole(git.tree_of(head)?, description) };
        comparison.start_from(git, bases)?;
        Ok(comparison)
    }

    fn start_from(&mut self, git: &Repository, bases: &[Commit]) -> Result<()> {
        self.before = bases.iter().map(|base| git.tree_beside(Some(*base), &self.after)).collect::<Result<_>>()?;
        if let Some(head) = self.heads.first()
            && !bases.is_empty()
        {
            self.bases = bases.to_vec();
            for (commit, message) in git.messages(*head, bases) {
                let rules = waived_by(&message);
                if !rules.is_empty() {
                    self.trailers.push(Trailer { commit, rules });
                }
                self.remarks.texts.push(message);
            }
        }
        Ok(())
    }

    fn since_fork(&mut self, git: &Repository, base: &str) -> Result<()> {
        let tip = git.commit(base)?;
        if self.heads.is_empty() {
            return Err(Error::new(format!("there is no commit yet to compare with `{base}`"))
                .help("use `--staged`, or leave out `--base`"));
        }
        let fork = git.merge_base(tip, &self.heads, base)?;
        self.start_from(git, &[fork])?;
        self.rivals.push((base.to_owned(), tip));
        let at = if fork == tip { String::new() } else { format!(" at {}", fork.short()) };
        self.description += &format!(" against {base}{at}");
        Ok(())
    }

    fn since_head(&mut self, git: &Repository) -> Result<()> {
        if let Some((name, tip)) = git.trunks().next() {
            // What is committed on the local copy of the default branch is on it too.
            let local = name.split_once('/').and_then(|(_, name)| git.try_commit(&format!("refs/heads/{name}")));
            self.trunks = [Some(tip), local].into_iter().flatten().collect();
        }
        let mut parents = self.heads.clone();
        // Of two records with one number, the one to change is the one that the trunk does not have.
        if let [_, merged] = parents[..]
            && git.trunks().any(|(_, tip)| tip == merged)
        {
            parents.reverse();
        }
        self.before = if parents.is_empty() {
            vec![git.tree_beside(None, &self.after)?]
        } else {
            parents.iter().map(|parent| git.tree_beside(Some(*parent), &self.after)).collect::<Result<_>>()?
        };
        self.description += match parents.len() {
            0 => " as the first commit",
            1 => " against HEAD",
            _ => " against each parent of the merge",
        };
        Ok(())
    }
}

/// The rules that a message's trailers name. Any line counts, because a squash merge buries trailers in the middle.
pub fn waived_by(message: &str) -> Vec<Waiver> {
    let fields = message.lines().skip(1).filter_map(|line| line.split_once(':'));
    let values = fields.filter(|(key, _)| key.eq_ignore_ascii_case(TRAILER)).map(|(_, value)| value.trim());
    values.flat_map(|value| value.split([',', ' '])).filter_map(|name| Waiver::parse(name).ok()).collect()
}

/// The branches that a name or a glob such as `origin/*` stands for.
fn matching_refs(git: &Repository, pattern: &str) -> Result<Vec<Branch>> {
    if !pattern.contains(['*', '?', '[']) {
        return Ok(vec![(pattern.to_owned(), git.commit(pattern)?)]);
    }
    let glob = globset::Glob::new(pattern)
        .map_err(|cause| Error::new(format!("`--against {pattern}` is not a glob: {}", cause.kind())))?
        .compile_matcher();
    let short = |name: &str| name.splitn(3, '/').last().unwrap_or(name).to_owned();
    let matches = |name: &String| !name.ends_with("/HEAD") && (glob.is_match(name) || glob.is_match(short(name)));
    let names = git.ref_names("refs/").into_iter().filter(matches);
    Ok(names.filter_map(|name| Some((short(&name), git.try_commit(&name)?))).collect())
}
