//! `adrgate hook pre-push`

use std::io::{IsTerminal, Read};

use crate::base::{Error, Result};
use crate::cli::options::GateArgs;
use crate::cli::{Exit, Terminal};
use crate::integration::push::{self, Update};
use crate::load;

#[derive(clap::Args)]
pub struct PushArgs {
    /// The remote's name, as git passes it
    #[arg(default_value = "origin")]
    remote: String,
    /// The remote's address, as git passes it
    url: Option<String>,
    #[command(flatten)]
    gate: GateArgs,
}

impl PushArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        if std::io::stdin().is_terminal() {
            return Err(Error::new("this command reads the refs that git is pushing from standard input")
                .help("to check a branch by hand, run `adrgate check --base origin/main`"));
        }
        let mut input = Vec::new();
        std::io::stdin().read_to_end(&mut input).map_err(|cause| Error::io("read", "standard input", cause))?;
        let input = String::from_utf8_lossy(&input);
        let updates: Vec<Update> =
            input.lines().filter(|line| !line.trim().is_empty()).map(Update::parse).collect::<Result<_>>()?;

        let workspace = load::workspace()?;
        let git = workspace.repository("`adrgate hook pre-push`")?;
        let reports = push::check(self.gate.gate(&workspace)?, git, &self.remote, &updates, &self.gate.filter())?;
        let mut exit = Exit::Pass;
        for report in &reports {
            exit = exit.max(self.gate.publish_from_hook(report, terminal)?);
        }
        Ok(exit)
    }
}
