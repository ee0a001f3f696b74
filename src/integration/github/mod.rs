//! The sides that a GitHub Actions event calls for.

mod api;
mod fetch;
mod merged;
mod mirror;
mod pulls;

pub use api::Api;
pub use pulls::OpenPullRequests;
use serde_json::Value;

use self::fetch::History;
use self::merged::Merged;
use crate::base::{Error, Result};
use crate::check::comparison::Forge;
use crate::check::{Comparison, PullRemarks, Selection};
use crate::load::Side;
use crate::log::BranchNumbers;
use crate::snapshot::{Commit, Repository, Workspace, is_null_id};

const REMEDY: &str =
    "give actions/checkout `fetch-depth: 0`, or leave its `persist-credentials` on so that the base can be fetched";

const CHECK_OUT: &str = "run actions/checkout before this step; in a container, install git before the checkout, \
                         which otherwise downloads the files without their history";

/// What started the workflow.
pub struct WorkflowEvent {
    pub name: String,
    pub payload: Value,
}

pub struct PullRequest {
    pub number: u64,
    /// The branch that it is to be merged into.
    pub base: String,
}

/// What a run is compared with.
enum BaseKind {
    /// The merge base with a ref or a commit.
    Fork(String),
    /// The first parent of GitHub's test merge. The event's own `base.sha` can be stale.
    MergeParent {
        base: String,
        tip: String,
    },
    Push(Push),
    WholeLog,
}

struct Push {
    branch: String,
    before: Option<String>,
    /// The default branch, unless that is the one pushed.
    trunk: Option<String>,
    is_forced: bool,
}

struct GitHub {
    open: Option<OpenPullRequests>,
    /// Set where the change may have passed as a pull request already.
    merged: Option<Merged>,
    api: Option<Api>,
}

impl Forge for GitHub {
    fn rival_tips(&self, git: &Repository, side: &Side, bases: &[Commit]) -> Result<Vec<BranchNumbers>> {
        self.open.as_ref().map_or(Ok(Vec::new()), |open| open.tips(git, side, bases))
    }

    fn pull_remarks(&self, git: &Repository, head: Commit) -> Option<PullRemarks> {
        Some(self.merged.as_ref()?.remarks(self.api.as_ref(), &History { git, head }))
    }
}

/// Chooses the sides, and fetches what they need. Where `selection` names a base, the event is not needed.
pub fn comparison(
    workspace: &Workspace,
    selection: &Selection,
    open: Option<OpenPullRequests>,
    api: Option<Api>,
    read_event: impl FnOnce() -> Result<WorkflowEvent>,
) -> Result<Comparison> {
    let git = workspace.repository("`adrgate hook github`").map_err(|error| error.help(CHECK_OUT))?;
    let name = selection.head.as_deref().unwrap_or("HEAD");
    let head = git.commit(name)?;
    let event = read_event();
    let base = match (&selection.base, &event) {
        (Some(base), _) => BaseKind::Fork(base.clone()),
        (None, Ok(event)) => event.base(git, head)?,
        (None, Err(error)) => return Err(error.clone()),
    };
    let history = History { git, head };
    let mut comparison = match base {
        BaseKind::WholeLog => Comparison::between(git, &[], head, head.short())?,
        BaseKind::MergeParent { base, tip } => {
            // The pull request's own commits are fetched too where they can be, for their trailers.
            history.join(&base, &tip);
            let parent = git.try_commit(&base).ok_or_else(|| unreachable_base("the pull request's base"))?;
            Comparison::between(git, &[parent], head, format!("the pull request against {}", parent.short()))?
        }
        BaseKind::Fork(base) => {
            let base = history.connect(&base).ok_or_else(|| unreachable_base(&format!("`{base}`")))?;
            let selection = Selection { base: Some(base), head: Some(name.to_owned()), ..Selection::default() };
            Comparison::select(workspace, &selection)?
        }
        BaseKind::Push(push) => push.comparison(&history)?,
    };
    let merged = event.as_ref().ok().and_then(|event| Merged::of(event, &history, &comparison));

    comparison.remarks.texts.extend(event.iter().flat_map(WorkflowEvent::remarks));
    comparison.forge = Some(Box::new(GitHub { open, merged, api }));
    comparison.add_rivals(git, &selection.against)?;
    Ok(comparison)
}

impl WorkflowEvent {
    pub fn pull_request(&self) -> Option<PullRequest> {
        let number = self.payload["pull_request"]["number"].as_u64()?;
        Some(PullRequest { number, base: self.text("/pull_request/base/ref")?.to_owned() })
    }

    /// The title and the description, if this is a pull request.
    fn remarks(&self) -> Vec<String> {
        ["/pull_request/title", "/pull_request/body"]
            .iter()
            .filter_map(|pointer| self.text(pointer))
            .map(str::to_owned)
            .collect()
    }

    /// `head` is the commit that is checked out.
    fn base(&self, git: &Repository, head: Commit) -> Result<BaseKind> {
        if self.payload["pull_request"].is_object() {
            return self.pull_request_base(git, head);
        }
        match self.name.as_str() {
            "merge_group" => Ok(BaseKind::Fork(self.required("/merge_group/base_sha")?.to_owned())),
            "push" => Ok(self.push().map_or(BaseKind::WholeLog, BaseKind::Push)),
            _ => Ok(BaseKind::WholeLog),
        }
    }

    fn pull_request_base(&self, git: &Repository, head: Commit) -> Result<BaseKind> {
        let tip = self.required("/pull_request/head/sha")?;
        if let [first, second] = &git.parent_ids(head)[..]
            && second == tip
        {
            return Ok(BaseKind::MergeParent { base: first.clone(), tip: second.clone() });
        }
        if self.name == "pull_request_target" && head.id() != tip {
            return Err(Error::new("the checkout is not the pull request, so its change cannot be checked").help(
                "run on `pull_request` instead of `pull_request_target`; the check needs no secret, so it works for forks too",
            ));
        }
        Ok(BaseKind::Fork(self.required("/pull_request/base/ref")?.to_owned()))
    }

    /// `None` for a tag or a deletion.
    fn push(&self) -> Option<Push> {
        if self.payload["deleted"] == true {
            return None;
        }
        let branch = self.text("/ref")?.strip_prefix("refs/heads/")?;
        Some(Push {
            branch: branch.to_owned(),
            before: self.text("/before").filter(|id| !is_null_id(id)).map(str::to_owned),
            trunk: self.text("/repository/default_branch").filter(|name| *name != branch).map(str::to_owned),
            is_forced: self.payload["forced"] == true,
        })
    }

    fn text(&self, pointer: &str) -> Option<&str> {
        self.payload.pointer(pointer).and_then(Value::as_str).filter(|text| !text.is_empty())
    }

    fn required(&self, pointer: &str) -> Result<&str> {
        self.text(pointer).ok_or_else(|| {
            Error::new(format!("the {} event has no `{pointer}`", self.name))
                .help("name the base with the `base` input")
        })
    }
}

impl Push {
    fn comparison(&self, history: &History) -> Result<Comparison> {
        let git = history.git;
        let trunk = self.trunk.as_deref().and_then(|name| history.connect(name));
        // After a forced push the old commit may be gone for good. Only a topic branch can do without it.
        let before = self.before.as_deref().and_then(|id| history.connect(id));
        if let (None, Some(id)) = (&self.trunk, &self.before) {
            let old = git.try_commit(id).ok_or_else(|| self.lost(id))?;
            if !git.is_ancestor(old, history.head) {
                return Comparison::overwriting(git, &self.branch, history.head, old);
            }
        }
        // The trunk or the old commit will do. With neither, only a full clone proves that there is nothing to compare
        // with.
        if trunk.is_none() && before.is_none() && git.is_shallow() {
            if self.before.is_some() {
                return Err(unreachable_base("the commit before the push"));
            }
            if let Some(name) = &self.trunk {
                return Err(unreachable_base(&format!("`{name}`")));
            }
        }
        let trunk = trunk.map(|name| git.commit(&name).map(|commit| (name, commit))).transpose()?;
        let before = before.and_then(|id| git.try_commit(&id));
        Comparison::departing(git, &self.branch, history.head, before.as_slice(), trunk)
    }

    /// The default branch's commit before the push is not to be had.
    fn lost(&self, id: &str) -> Error {
        if !self.is_forced {
            return unreachable_base("the commit before the push");
        }
        Error::new(format!(
            "the forced push to {} overwrote {id}, which could not be fetched, so records may have been lost unseen",
            self.branch
        ))
        .help(
            "leave `persist-credentials` on for actions/checkout; if it is on, push that commit to another branch \
             from a clone that has it, and run this job again",
        )
    }
}

fn unreachable_base(what: &str) -> Error {
    Error::new(format!("{what} is not in this clone's history, and could not be fetched"))
        .help(format!("if the name is right, {REMEDY}"))
}
