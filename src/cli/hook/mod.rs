//! `adrgate hook`: the entry points for git, the pre-commit framework and GitHub Actions.

mod commit;
mod github;
mod install;
mod push;

use super::{Exit, Terminal};
use crate::base::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Install the pre-commit, pre-merge-commit and pre-push hooks in this repository
    Install,
    /// Remove the hooks that `install` wrote, and no others
    Uninstall,
    /// Check what is being committed, or what the pre-commit framework names
    PreCommit(commit::CommitArgs),
    /// Check each ref that git names on standard input
    PrePush(push::PushArgs),
    /// Check the change behind a GitHub Actions event, fetching its base if need be
    Github(github::GithubArgs),
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        match self {
            Command::Install => install::install(terminal),
            Command::Uninstall => install::uninstall(terminal),
            Command::PreCommit(args) => args.run(terminal),
            Command::PrePush(args) => args.run(terminal),
            Command::Github(args) => github::run(args, terminal),
        }
    }
}

/// An environment variable that is set and not empty.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
