//! `adrgate hook github`: finds the base of a workflow's event, checks, and tells the runner.

use std::path::Path;

use serde_json::Value;

use super::variable;
use crate::base::{Error, Result};
use crate::cli::{Exit, Terminal, check, options};
use crate::engine::comparison::{Comparison, Selection};
use crate::report::{self, Format};
use crate::snapshot::{Commit, Repository, Workspace, is_null_id};
use crate::write;

const REMOTE: &str = "origin";
const REMEDY: &str =
    "give actions/checkout `fetch-depth: 0`, or leave its `persist-credentials` on so that the base can be fetched";
/// How much more history is fetched on each try. The last asks for all of it.
const DEPTHS: [&str; 3] = ["--deepen=50", "--deepen=500", "--unshallow"];

/// What a run is compared with.
#[derive(Debug, PartialEq, Eq)]
enum Base {
    /// The merge base with a ref or a commit.
    Fork(String),
    /// The first parent of GitHub's test merge. The event's own `base.sha` can be stale.
    MergeParent,
    Push {
        branch: String,
        before: Option<String>,
        default_branch: Option<String>,
    },
    WholeLog,
}

/// `head` is the checked-out commit's id, with those of its parents.
fn choose(event: &str, payload: &Value, head: &str, parents: &[String]) -> Result<Base> {
    let text = |pointer: &str| payload.pointer(pointer).and_then(Value::as_str).filter(|text| !text.is_empty());
    let required = |pointer: &str| {
        text(pointer).ok_or_else(|| {
            Error::new(format!("the {event} event has no `{pointer}`")).help("name the base with the `base` input")
        })
    };
    let is_deletion = payload["deleted"] == true;
    Ok(match event {
        _ if payload["pull_request"].is_object() => {
            let tip = required("/pull_request/head/sha")?;
            match parents {
                [_, second] if second == tip => Base::MergeParent,
                _ if event == "pull_request_target" && head != tip => {
                    let help = "run on `pull_request`, or check out the pull request's merge ref; adrgate runs nothing from the repository";
                    return Err(
                        Error::new("the checkout is not the pull request, so its change cannot be checked").help(help)
                    );
                }
                _ => Base::Fork(required("/pull_request/base/ref")?.to_owned()),
            }
        }
        "merge_group" => Base::Fork(required("/merge_group/base_sha")?.to_owned()),
        "push" => match text("/ref").and_then(|name| name.strip_prefix("refs/heads/")).filter(|_| !is_deletion) {
            Some(branch) => {
                let before = text("/before").filter(|id| !is_null_id(id)).map(str::to_owned);
                Base::Push {
                    branch: branch.to_owned(),
                    before,
                    default_branch: text("/repository/default_branch")
                        .filter(|name| *name != branch)
                        .map(str::to_owned),
                }
            }
            None => Base::WholeLog,
        },
        _ => Base::WholeLog,
    })
}

pub fn run(mut args: check::Args, terminal: &Terminal) -> Result<Exit> {
    let workspace = options::workspace()?;
    let comparison = comparison(&workspace, &args.selection())?;
    args.gate.format.get_or_insert(Format::Github);
    let report = args.report(&workspace, &comparison)?;
    let exit = args.gate.publish(&report, terminal)?;
    if let Some(file) = variable("GITHUB_STEP_SUMMARY") {
        write::append(Path::new(&file), &report::job_summary(&report))?;
    }
    if let Some(file) = variable("GITHUB_OUTPUT") {
        write::append(
            Path::new(&file),
            &format!("errors={}\nwarnings={}\n", report.summary.errors, report.summary.warnings),
        )?;
    }
    Ok(exit)
}

fn comparison(workspace: &Workspace, selection: &Selection) -> Result<Comparison> {
    let git = workspace
        .repository("`adrgate hook github`")
        .map_err(|error| error.help("run actions/checkout before this step"))?;
    let name = selection.head.as_deref().unwrap_or("HEAD");
    let head = git.commit(name)?;
    let parents = git.parent_ids(head);
    let base = match (&selection.base, variable("GITHUB_EVENT_NAME").zip(variable("GITHUB_EVENT_PATH"))) {
        (Some(base), _) => Base::Fork(base.clone()),
        (None, Some((event, path))) => {
            let payload = std::fs::read(&path).map_err(|cause| Error::io("read the event in", &path, cause))?;
            choose(
                &event,
                &serde_json::from_slice(&payload).map_err(|cause| Error::io("read the event in", &path, cause))?,
                &head.id(),
                &parents,
            )?
        }
        (None, None) => {
            return Err(Error::new(
                "this is not a GitHub Actions job: GITHUB_EVENT_NAME or GITHUB_EVENT_PATH is not set",
            )
            .help("elsewhere, run `adrgate check --base REF`"));
        }
    };
    let history = History { git, head };
    let mut comparison = match base {
        Base::WholeLog => Comparison::between(git, &[], head, head.short())?,
        Base::MergeParent => {
            // The pull request's own commits are fetched too where they can be, for their trailers.
            history.deepen_until(&[], || {
                parents
                    .iter()
                    .map(|id| git.try_commit(id))
                    .collect::<Option<Vec<_>>>()
                    .and_then(|both| git.try_merge_base(both[0], &both[1..]))
                    .is_some()
            });
            let parent = git.try_commit(&parents[0]).ok_or_else(|| unreachable_base("the pull request's base"))?;
            Comparison::between(git, &[parent], head, format!("the pull request against {}", parent.short()))?
        }
        Base::Fork(base) => {
            let base = history.connect(&base).ok_or_else(|| unreachable_base(&format!("`{base}`")))?;
            Comparison::select(
                workspace,
                &Selection { base: Some(base), head: Some(name.to_owned()), ..Selection::default() },
            )?
        }
        Base::Push { branch, before, default_branch } => {
            let trunk = default_branch
                .map(|name| history.connect(&name).ok_or_else(|| unreachable_base(&format!("`{name}`"))))
                .transpose();
            // After a forced push the old commit may be gone for good.
            let before = before
                .map(|id| history.connect(&id).ok_or_else(|| unreachable_base("the commit before the push")))
                .transpose();
            let (before, trunk) = match (before, trunk) {
                (Err(error), Ok(None) | Err(_)) | (Ok(None), Err(error)) if git.is_shallow() => return Err(error),
                (before, trunk) => (before.ok().flatten(), trunk.ok().flatten()),
            };
            let trunk = trunk.map(|name| git.commit(&name).map(|commit| (name, commit))).transpose()?;
            let known: Vec<Commit> = before.iter().filter_map(|id| git.try_commit(id)).collect();
            Comparison::departing(git, (&branch, head), &known, trunk)?
        }
    };
    comparison.add_rivals(git, &selection.against)?;
    Ok(comparison)
}

fn unreachable_base(what: &str) -> Error {
    Error::new(format!("{what} is not in this clone's history, and could not be fetched"))
        .help(format!("if the name is right, {REMEDY}"))
}

/// Fetches as little as it takes to compare with a base.
struct History<'a> {
    git: &'a Repository,
    head: Commit,
}

impl History<'_> {
    /// Makes sure that `base` and its merge base with the head are here. Returns the name that it has here.
    fn connect(&self, base: &str) -> Option<String> {
        let git = self.git;
        let branch =
            base.trim_start_matches("refs/heads/").trim_start_matches("refs/remotes/").trim_start_matches("origin/");
        let is_id = base.len() >= 40 && base.bytes().all(|byte| byte.is_ascii_hexdigit());
        let tracking = format!("{REMOTE}/{branch}");
        let find = || {
            [&tracking, base]
                .into_iter()
                .filter(|_| !base.starts_with("HEAD"))
                .chain([base])
                .find_map(|name| Some((name.to_owned(), git.try_commit(name)?)))
        };
        let is_name = !is_id && !base.contains(['~', '^', ':', '@', '*', ' ']) && base != "HEAD";
        let ways = if is_name {
            vec![format!("+refs/heads/{branch}:refs/remotes/{tracking}"), format!("+refs/tags/{base}:refs/tags/{base}")]
        } else {
            is_id.then(|| base.to_owned()).into_iter().collect()
        };
        let shallowly: &[&str] = if git.is_shallow() { &["--depth=1"] } else { &[] };
        let way = if find().is_some() { None } else { ways.iter().find(|way| git.fetch(REMOTE, shallowly, &[way])) };
        let meets = |commit: Commit| find().is_some_and(|(_, tip)| git.try_merge_base(tip, &[commit]).is_some());
        // What a merge brought in is fetched too, for its trailers.
        let is_complete = || {
            let parents = git.parent_ids(self.head);
            meets(self.head) && (parents.len() < 2 || parents.iter().all(|id| git.try_commit(id).is_some_and(meets)))
        };
        let tip = find().map(|(_, tip)| tip.id());
        self.deepen_until(way.or(tip.as_ref()).map(String::as_str).as_slice(), is_complete);
        find().filter(|_| meets(self.head)).map(|(name, _)| name)
    }

    fn deepen_until(&self, others: &[&str], is_enough: impl Fn() -> bool) {
        let head = self.head.id();
        let wanted = [&[head.as_str()], others].concat();
        for depth in DEPTHS {
            if is_enough() || !self.git.is_shallow() || !self.git.fetch(REMOTE, &[depth], &wanted) {
                break;
            }
        }
    }
}
