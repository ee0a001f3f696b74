//! Reads the numbers that are in use beyond a side: on branches, in work trees and in committed text.

use foldhash::HashSet;

use super::entries::EntryVersions;
use super::{OutsideNumbers, Trunk};
use crate::base::Result;
use crate::load::Side;
use crate::log::{BranchNumbers, Log, TipFiles, TipReader, one_file};
use crate::snapshot::{Branch, BranchRange, Commit, Repository, SeenTrees, Workspace};

/// All that a new number in `side` must keep clear of, for the next commit.
pub fn of(workspace: &Workspace, side: &Side) -> Result<OutsideNumbers> {
    workspace.git.as_ref().map_or(Ok(OutsideNumbers::default()), |git| read(git, side, &git.heads()?))
}

/// All that a new number in `side`, which continues `heads`, must keep clear of.
pub fn read(git: &Repository, side: &Side, heads: &[Commit]) -> Result<OutsideNumbers> {
    let mut branches = Vec::new();
    for commit in git.commits_to_apply() {
        branches.push((format!("commit {}, which is yet to be applied,", commit.short()), commit));
    }
    // Where several refs share a commit, the first gives it its name.
    let refs =
        git.default_branch(None).into_iter().chain(git.branches("refs/heads/")).chain(git.branches("refs/remotes/"));
    branches.extend(refs.map(|(name, commit)| (format!("branch {name}"), commit)));
    branches.extend(heads.iter().map(|head| (format!("commit {}", head.short()), *head)));
    let mut tips = tips(git, side, &branches, heads)?;
    tips.extend(work_trees(git, side));

    let mut outside = OutsideNumbers { tips, ..OutsideNumbers::default() };
    if let Some((name, commit)) = git.trunks().next() {
        let paths = git.unlisted_paths(commit, &dirs(side), &mut SeenTrees::default())?;
        outside.trunk = Some(Trunk { name, paths: paths.into_iter().collect() });
    }
    if let Some(head) = heads.first()
        && side.prefixes().next().is_some()
    {
        outside.cited = side.cited_without_record(&git.tree_beside(Some(*head), &side.snapshot)?)?;
    }
    Ok(outside)
}

/// The numbers that `branches` hold in the logs of `side`, which continues `heads`.
pub fn tips(git: &Repository, side: &Side, branches: &[Branch], heads: &[Commit]) -> Result<Vec<BranchNumbers>> {
    let mut seen: HashSet<Commit> = HashSet::default();
    let branches: Vec<&Branch> = branches.iter().filter(|(_, commit)| seen.insert(*commit)).collect();
    let commits: Vec<Commit> = branches.iter().map(|(_, commit)| *commit).collect();
    let mut growths = Vec::new();
    for (&to, fork) in commits.iter().zip(git.forks(&commits, heads)) {
        // Where a shallow clone hides the fork, what our own last commit holds is the best that is known.
        growths.push(BranchRange { from: fork.or(heads.first().copied()), to });
    }
    let dirs = dirs(side);
    let reader = TipReader::new(side);
    let mut listed = SeenTrees::default();
    let mut tips = Vec::new();
    let mut entries = EntryVersions::new(git, side);
    let differences = git.differences(&growths, &dirs)?;
    for (((name, commit), growth), mut difference) in branches.into_iter().zip(growths).zip(differences) {
        let mut others = git.unlisted_paths(*commit, &dirs, &mut listed)?;
        others.extend(entries.compare(growth, &mut difference)?);
        let files = TipFiles { added: &difference.added, removed: &difference.removed, others: &others };
        tips.push(reader.read(name, files));
    }
    Ok(tips)
}

/// The numbers in each work tree. Our own counts too, for a side that is staged or committed.
fn work_trees(git: &Repository, side: &Side) -> Vec<BranchNumbers> {
    let reader = TipReader::new(side);
    let mut tips = Vec::new();
    for mut tree in git.work_trees(&dirs(side)) {
        let ours = side.records.iter().map(|record| &record.path);
        let removed: Vec<String> = ours.filter(|path| tree.files.binary_search(path).is_err()).cloned().collect();
        tree.files.retain(|path| side.snapshot.entry(path).is_none());
        let on_disk = |log: &Log| Some(one_file::addresses(&log.dir, tree.read(&log.dir)?));
        let others: Vec<String> = side.logs.iter().filter(|log| log.is_file).filter_map(on_disk).flatten().collect();
        let name = format!("the work tree {}", tree.root.display());
        tips.push(reader.read(&name, TipFiles { added: &tree.files, removed: &removed, others: &others }));
    }
    tips
}

/// The folders of the logs that have one.
pub fn dirs(side: &Side) -> Vec<&str> {
    side.logs.iter().filter(|log| !log.is_file).map(|log| log.dir.as_str()).collect()
}
