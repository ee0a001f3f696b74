//! `adrgate status`

use super::list::Format;
use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::report;
use crate::report::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// How to print the overview
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    side: SideArgs,
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = options::workspace()?;
        let (mut gate, comparison) = self.side.open(&workspace)?;
        gate.options.allow_empty = true;
        let run = gate.run(&comparison, workspace.git.as_ref())?;
        let status = Status::of(&run);
        terminal.print(&if self.format == Format::Json { report::to_json(&status) } else { status.text() })?;
        Ok(Exit::Pass)
    }
}
