//! Refs, merge bases and commit messages.

use std::collections::VecDeque;

use gix::ObjectId;

use super::Repository;
use super::repository::remote_names;
use crate::base::{Error, Result};

const DEEPEN: &str = "fetch more history: `git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Commit {
    pub(super) id: ObjectId,
    pub(super) tree: ObjectId,
    /// When the commit was made, in seconds since 1970.
    pub time: i64,
}

/// A ref's short name, such as `origin/main`, and its commit.
pub type Branch = (String, Commit);

/// What a default branch is usually called, the likeliest first.
pub const USUAL_TRUNKS: [&str; 3] = ["main", "master", "trunk"];

impl Commit {
    fn of(commit: &gix::Commit) -> Option<Commit> {
        let time = commit.time().map_or(0, |time| time.seconds);
        Some(Commit { id: commit.id, tree: commit.tree_id().ok()?.detach(), time })
    }

    pub fn id(&self) -> String {
        self.id.to_string()
    }

    /// The day that it was made, in UTC.
    pub fn date(&self) -> Option<jiff::civil::Date> {
        Some(jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_second(self.time).ok()?).date())
    }

    pub fn short(&self) -> String {
        self.id.to_hex_with_len(7).to_string()
    }
}

/// Whether `id` is the run of zeros that git writes for "no commit".
pub fn is_null_id(id: &str) -> bool {
    id.bytes().all(|digit| digit == b'0')
}

impl Repository {
    /// The commit that `revision` names, if it is here.
    pub fn try_commit(&self, revision: &str) -> Option<Commit> {
        let id = match ObjectId::from_hex(revision.as_bytes()) {
            Ok(id) if id.kind() == self.git.object_hash() => id,
            _ if self.has_reftable => {
                let id = self.ask_git(&["rev-parse", "--verify", "--quiet", "--end-of-options", revision])?;
                ObjectId::from_hex(id.trim().as_bytes()).ok()?
            }
            _ => self.git.rev_parse_single(revision).ok()?.detach(),
        };
        self.commit_by_id(id)
    }

    pub fn commit(&self, revision: &str) -> Result<Commit> {
        self.try_commit(revision).ok_or_else(|| match self.is_shallow() {
            true => Error::new(format!("`{revision}` is not in this shallow clone"))
                .help(format!("check the name, or {DEEPEN}")),
            false => Error::new(format!("`{revision}` does not name a commit"))
                .help("check the name, or fetch it; a remote's branch is written like `origin/main`"),
        })
    }

    pub(super) fn commit_by_id(&self, id: ObjectId) -> Option<Commit> {
        Commit::of(&self.git.find_object(id).ok()?.peel_to_commit().ok()?)
    }

    /// `HEAD`, or `None` before the first commit.
    pub fn head(&self) -> Result<Option<Commit>> {
        let is_unborn = || match self.has_reftable {
            true => self.symbolic_target("HEAD").is_some(),
            false => self.git.head().is_ok_and(|head| head.is_unborn()),
        };
        match self.try_commit("HEAD") {
            None if !is_unborn() => self.commit("HEAD").map(Some),
            head => Ok(head),
        }
    }

    /// The ids of a commit's parents, which a shallow clone may not hold.
    pub fn parent_ids(&self, commit: Commit) -> Vec<String> {
        let Ok(commit) = self.git.find_commit(commit.id) else { return Vec::new() };
        commit.parent_ids().map(|id| id.to_string()).collect()
    }

    pub fn is_shallow(&self) -> bool {
        self.git.is_shallow().unwrap_or(false)
    }

    /// The best common ancestor of `commit` and any of `others`.
    pub fn try_merge_base(&self, commit: Commit, others: &[Commit]) -> Option<Commit> {
        let ids: Vec<ObjectId> = others.iter().map(|other| other.id).collect();
        let bases = if ids.is_empty() { Vec::new() } else { self.git.merge_bases_many(commit.id, &ids).ok()? };
        let base = bases.first()?.detach();
        // gix walks past a shallow clone's edge wherever a commit happens to be there, and may then settle
        // on too old a base. So git's edge is kept to, except from a pull request's test merge to its parents.
        let base_id = base.to_string();
        let edge = self.git.shallow_commits().ok().flatten();
        let is_sound = edge.is_none_or(|edge| {
            let reaches = |from: &Commit| self.reaches(from.id, base, |id| edge.contains(id));
            let is_merged = |merge: &Commit| matches!(&self.parent_ids(*merge)[..], [first, _] if *first == base_id);
            let is_connected = |from: &Commit| reaches(from) || is_merged(from);
            is_connected(&commit) && others.iter().any(is_connected)
        });
        if is_sound { self.commit_by_id(base) } else { None }
    }

    pub fn is_ancestor(&self, ancestor: Commit, of: Commit) -> bool {
        self.try_merge_base(ancestor, &[of]) == Some(ancestor)
    }

    fn reaches(&self, from: ObjectId, target: ObjectId, is_edge: impl Fn(&ObjectId) -> bool) -> bool {
        let (mut pending, mut seen) = (VecDeque::from([from]), foldhash::HashSet::default());
        while let Some(id) = pending.pop_front() {
            if id == target {
                return true;
            }
            if let (true, Ok(commit)) = (seen.insert(id) && !is_edge(&id), self.git.find_commit(id)) {
                pending.extend(commit.parent_ids().map(|parent| parent.detach()));
            }
        }
        false
    }

    pub fn merge_base(&self, base: Commit, heads: &[Commit], base_name: &str) -> Result<Commit> {
        self.try_merge_base(base, heads).ok_or_else(|| match self.is_shallow() {
            true => {
                Error::new(format!("this shallow clone stops short of the merge base with `{base_name}`")).help(DEEPEN)
            }
            false => Error::new(format!("`{base_name}` shares no history with the commit being checked"))
                .help("name the branch that this work started from, or leave out `--base` to check the whole log"),
        })
    }

    /// The full names of the refs that start with `prefix`.
    pub fn ref_names(&self, prefix: &str) -> Vec<String> {
        if self.has_reftable {
            let names = self.ask_git(&["for-each-ref", "--format=%(refname)", prefix]).unwrap_or_default();
            return names.lines().map(str::to_owned).collect();
        }
        let Ok(references) = self.git.references() else { return Vec::new() };
        let Ok(matching) = references.prefixed(prefix) else { return Vec::new() };
        matching.flatten().map(|reference| reference.name().as_bstr().to_string()).collect()
    }

    /// The branches under `prefix` by their short names, such as `origin/main`.
    pub fn branches(&self, prefix: &str) -> Vec<Branch> {
        let names = self.ref_names(prefix).into_iter().filter(|name| !name.ends_with("/HEAD"));
        names.filter_map(|name| Some((name.splitn(3, '/').last()?.to_owned(), self.try_commit(&name)?))).collect()
    }

    /// The branches that work is merged into, the likeliest first.
    pub fn trunks(&self) -> impl Iterator<Item = Branch> {
        let local = USUAL_TRUNKS.into_iter().filter_map(|name| Some((name.to_owned(), self.try_commit(name)?)));
        self.default_branch(None).into_iter().chain(local)
    }

    /// The default branch of `remote` (or of the usual remote) as last fetched.
    pub fn default_branch(&self, remote: Option<&str>) -> Option<Branch> {
        let known = remote_names(&self.git);
        let preferred =
            remote.into_iter().chain(["upstream", "origin"]).find(|name| known.iter().any(|known| known == name));
        let remote = preferred.or(known.first().map(String::as_str))?;
        let named = self.symbolic_target(&format!("refs/remotes/{remote}/HEAD"));
        let usual = USUAL_TRUNKS.map(|branch| format!("refs/remotes/{remote}/{branch}"));
        let mut candidates = named.into_iter().chain(usual);
        candidates.find_map(|name| Some((name.strip_prefix("refs/remotes/")?.to_owned(), self.try_commit(&name)?)))
    }

    /// The full name of the ref that the ref `name` points to.
    fn symbolic_target(&self, name: &str) -> Option<String> {
        if self.has_reftable {
            return Some(self.ask_git(&["symbolic-ref", "--quiet", name])?.trim().to_owned());
        }
        Some(self.git.find_reference(name).ok()?.target().try_name()?.as_bstr().to_string())
    }

    /// The commits that `head` has and `bases` do not, from `head` back, each with its message.
    pub fn messages(&self, head: Commit, bases: &[Commit]) -> Vec<(Commit, String)> {
        let walk = self.git.rev_walk([head.id]).with_hidden(bases.iter().map(|base| base.id)).all();
        let commits = walk.into_iter().flatten().flatten();
        let objects = commits.filter_map(|info| info.object().ok());
        objects.filter_map(|object| Some((Commit::of(&object)?, object.message_raw_sloppy().to_string()))).collect()
    }

    /// Runs `git fetch`, which only the GitHub entry point does. Returns whether it worked.
    pub fn fetch(&self, remote: &str, options: &[&str], refspecs: &[&str]) -> bool {
        let quietly = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
        self.ask_git(&[&quietly, options, &["--", remote], refspecs].concat()).is_some()
    }

    pub(super) fn ask_git(&self, arguments: &[&str]) -> Option<String> {
        let output = self.objects.git().args(arguments).output().ok().filter(|output| output.status.success())?;
        String::from_utf8(output.stdout).ok()
    }
}
