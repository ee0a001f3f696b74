//! `adrgate hook github`: reads a workflow's event, checks its change, and tells the runner.

use std::path::{Path, PathBuf};

use super::variable;
use crate::base::{Error, Result};
use crate::check::Filter;
use crate::cli::options::FindingFormat;
use crate::cli::{self, Exit, Terminal, check, options};
use crate::integration::github::{self, Api, OpenPullRequests, WorkflowEvent};
use crate::integration::sync::Token;
use crate::load;
use crate::report::markdown;
use crate::write;

const TOKEN_VARIABLE: &str = "ADRGATE_GITHUB_TOKEN";
const IMPORTS_TOKEN_VARIABLE: &str = "ADRGATE_IMPORTS_TOKEN";

#[derive(clap::Args)]
#[group(skip)]
pub struct GithubArgs {
    #[command(flatten)]
    check: check::CheckArgs,
    /// A file of GitHub's replies that list the open pull requests; a new number must be free on the older ones
    #[arg(long, value_name = "FILE", help_heading = "What to compare")]
    open_pull_requests: Option<PathBuf>,
    /// Fetch the imports of both sides first, as `adrgate sync` does
    #[arg(long, help_heading = "What to compare")]
    sync: bool,
    /// Also write the summary for reviewers to this file, if there is anything to say
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    summary_file: Option<PathBuf>,
}

pub fn run(args: GithubArgs, terminal: &Terminal) -> Result<Exit> {
    let open = args.open_pull_requests.as_deref().map(read_open_pull_requests).transpose()?;
    let GithubArgs { check: mut args, summary_file, sync, .. } = args;
    let workspace = load::workspace()?;
    let comparison = github::comparison(&workspace, &args.selection(), open, api(), read_event)?;
    if sync && workspace.git.is_some() {
        let server = variable("GITHUB_SERVER_URL").filter(|_| variable(IMPORTS_TOKEN_VARIABLE).is_some());
        let token = server.map(|url| Token { url, variable: IMPORTS_TOKEN_VARIABLE });
        cli::sync::fetch(&workspace, &comparison.after, &comparison.before, token, terminal)?;
    }
    args.gate.format.get_or_insert(FindingFormat::Github);
    let filter = Filter { review_links: Some(options::file_links()), ..args.filter(&workspace)? };
    let report = args.report(&workspace, &comparison, &filter)?;
    let exit = args.gate.publish(&report, terminal)?;
    if let Some(file) = variable("GITHUB_STEP_SUMMARY") {
        write::append(Path::new(&file), &report.job_summary())?;
    }
    if let Some(file) = summary_file.filter(|_| !report.has_nothing_for_reviewers()) {
        write::report(&file, &markdown::as_comment(report.job_summary()))?;
    }
    if let Some(file) = variable("GITHUB_OUTPUT") {
        let outputs = format!("errors={}\nwarnings={}\n", report.summary.errors, report.summary.warnings);
        write::append(Path::new(&file), &outputs)?;
    }
    Ok(exit)
}

fn api() -> Option<Api> {
    let url = format!("{}/repos/{}", variable("GITHUB_API_URL")?, variable("GITHUB_REPOSITORY")?);
    Some(Api { url, token: variable(TOKEN_VARIABLE)? })
}

fn read_open_pull_requests(file: &Path) -> Result<OpenPullRequests> {
    let Some(ours) = read_event()?.pull_request() else {
        return Err(Error::new("`--open-pull-requests` is about a pull request, and the event names none")
            .help("leave it out on other events"));
    };
    let (Some(server), Some(repository)) = (variable("GITHUB_SERVER_URL"), variable("GITHUB_REPOSITORY")) else {
        return Err(Error::new("there is nowhere to fetch the open pull requests from")
            .help("set GITHUB_SERVER_URL and GITHUB_REPOSITORY, as a GitHub Actions job does"));
    };
    let listing = std::fs::read(file).map_err(|cause| Error::io("read", file.display(), cause))?;
    // The checkout's own remote may be a fork, or have no credentials.
    let remote = Token { url: format!("{server}/{repository}"), variable: TOKEN_VARIABLE };
    Ok(OpenPullRequests { ours, listing, remote })
}

fn read_event() -> Result<WorkflowEvent> {
    let (Some(name), Some(path)) = (variable("GITHUB_EVENT_NAME"), variable("GITHUB_EVENT_PATH")) else {
        return Err(Error::new("this is not a GitHub Actions job: GITHUB_EVENT_NAME or GITHUB_EVENT_PATH is not set")
            .help("elsewhere, run `adrgate check --base REF`"));
    };
    let bytes = std::fs::read(&path).map_err(|cause| Error::io("read the event in", &path, cause))?;
    let payload = serde_json::from_slice(&bytes).map_err(|cause| Error::io("read the event in", &path, cause))?;
    Ok(WorkflowEvent { name, payload })
}
