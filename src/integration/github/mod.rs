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

/// Compares the checkout with its merge base with a ref or a commit.
type SinceFork<'a> = &'a dyn Fn(&str) -> Result<Comparison>;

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
    let history = History { git, head };
    let since_fork = |base: &str| {
        let base = history.connect(base).ok_or_else(|| unreachable_base(&format!("`{base}`")))?;
        let selection = Selection { base: Some(base), head: Some(name.to_owned()), ..Selection::default() };
        Comparison::select(workspace, &selection)
    };
    let mut comparison = match (&selection.base, &event) {
        (Some(base), _) => since_fork(base)?,
        (None, Ok(event)) => event.comparison(&history, &since_fork)?,
        (None, Err(error)) => return Err(error.clone()),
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
    fn remarks(&self) -> impl Iterator<Item = String> {
        ["/pull_request/title", "/pull_request/body"].iter().filter_map(|pointer| self.text(pointer)).map(str::to_owned)
    }

    fn comparison(&self, history: &History, since_fork: SinceFork) -> Result<Comparison> {
        if self.payload["pull_request"].is_object() {
            return self.pull_request_comparison(history, since_fork);
        }
        // A tag or a deletion pushes no branch.
        let pushed = self.text("/ref").filter(|_| self.payload["deleted"] != true);
        match (self.name.as_str(), pushed.and_then(|name| name.strip_prefix("refs/heads/"))) {
            ("merge_group", _) => since_fork(self.required("/merge_group/base_sha")?),
            ("push", Some(branch)) => self.push_comparison(history, branch),
            _ => Comparison::between(history.git, &[], history.head, history.head.short()),
        }
    }

    fn pull_request_comparison(&self, history: &History, since_fork: SinceFork) -> Result<Comparison> {
        let History { git, head } = *history;
        let tip = self.required("/pull_request/head/sha")?;
        // GitHub's test merge is compared with its first parent. The event's own `base.sha` can be stale.
        if let [first, second] = &git.parent_ids(head)[..]
            && second == tip
        {
            // The pull request's own commits are fetched too where they can be, for their trailers.
            history.join(first, second);
            let parent = git.try_commit(first).ok_or_else(|| unreachable_base("the pull request's base"))?;
            return Comparison::between(git, &[parent], head, format!("the pull request against {}", parent.short()));
        }
        if self.name == "pull_request_target" && head.id() != tip {
            return Err(Error::new("the checkout is not the pull request, so its change cannot be checked").help(
                "run on `pull_request` instead of `pull_request_target`; the check needs no secret, so it works for forks too",
            ));
        }
        since_fork(self.required("/pull_request/base/ref")?)
    }

    fn push_comparison(&self, history: &History, branch: &str) -> Result<Comparison> {
        let History { git, head } = *history;
        let old_id = self.text("/before").filter(|id| !is_null_id(id));
        // The default branch, unless that is the one pushed.
        let trunk_name = self.text("/repository/default_branch").filter(|name| *name != branch);
        let trunk = trunk_name.and_then(|name| history.connect(name));
        // After a forced push the old commit may be gone for good. Only a topic branch can do without it.
        let before = old_id.and_then(|id| history.connect(id));
        if let (None, Some(id)) = (trunk_name, old_id) {
            let old = git.try_commit(id).ok_or_else(|| self.old_commit_lost(branch, id))?;
            if !git.is_ancestor(old, head) {
                return Comparison::overwriting(git, branch, head, old);
            }
        }
        // The trunk or the old commit will do. With neither, only a full clone proves that there is nothing to compare
        // with.
        if trunk.is_none() && before.is_none() && git.is_shallow() {
            if old_id.is_some() {
                return Err(unreachable_base("the commit before the push"));
            }
            if let Some(name) = trunk_name {
                return Err(unreachable_base(&format!("`{name}`")));
            }
        }
        let trunk = trunk.map(|name| git.commit(&name).map(|commit| (name, commit))).transpose()?;
        let before = before.and_then(|id| git.try_commit(&id));
        Comparison::departing(git, branch, head, before.as_slice(), trunk)
    }

    /// The error where the default branch's commit before the push cannot be fetched.
    fn old_commit_lost(&self, branch: &str, id: &str) -> Error {
        if self.payload["forced"] != true {
            return unreachable_base("the commit before the push");
        }
        Error::new(format!(
            "the forced push to {branch} overwrote {id}, which could not be fetched, \
             so records may have been lost unseen"
        ))
        .help(
            "leave `persist-credentials` on for actions/checkout; if it is on, push that commit to another branch \
             from a clone that has it, and run this job again",
        )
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

fn unreachable_base(what: &str) -> Error {
    Error::new(format!("{what} is not in this clone's history, and could not be fetched"))
        .help(format!("if the name is right, {REMEDY}"))
}
