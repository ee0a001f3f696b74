//! `adrgate hook`: the entry points for git, the pre-commit framework, GitHub Actions and coding agents.

mod agent;
mod commit;
mod github;
mod install;
mod push;

use super::options::variable;
use super::{Exit, Terminal};
use crate::base::Result;
use crate::integration::agent::Agent;

#[derive(clap::Subcommand)]
pub enum HookCommand {
    /// Install the pre-commit, pre-merge-commit and pre-push hooks in this repository
    Install {
        /// Install the hook of a coding agent instead: claude, codex, copilot or gemini
        #[arg(long, value_name = "NAME", value_parser = agent::parse_agent)]
        agent: Option<&'static Agent>,
    },
    /// Remove the hooks that `install` wrote, and no others
    Uninstall {
        /// Remove the hook of this coding agent instead
        #[arg(long, value_name = "NAME", value_parser = agent::parse_agent)]
        agent: Option<&'static Agent>,
    },
    /// Check what is being committed, or what the pre-commit framework names
    PreCommit(commit::CommitArgs),
    /// Check each ref that git names on standard input
    PrePush(push::PushArgs),
    /// Check the change behind a GitHub Actions event, fetching its base if need be
    Github(github::GithubArgs),
    /// Answer the event of a coding agent on standard input, and always exit with 0
    Agent {
        /// claude, codex, copilot or gemini
        name: String,
    },
}

impl HookCommand {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        match self {
            HookCommand::Install { agent: None } => install::install(terminal),
            HookCommand::Install { agent: Some(agent) } => agent::install(agent, terminal),
            HookCommand::Uninstall { agent: None } => install::uninstall(terminal),
            HookCommand::Uninstall { agent: Some(agent) } => agent::uninstall(agent, terminal),
            HookCommand::Agent { name } => Ok(agent::run(&name, terminal)),
            HookCommand::PreCommit(args) => args.run(terminal),
            HookCommand::PrePush(args) => args.run(terminal),
            HookCommand::Github(args) => github::run(args, terminal),
        }
    }
}
