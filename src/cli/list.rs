//! `adrgate list`

use clap::ValueEnum;

use super::options::SideArgs;
use super::{Exit, Terminal};
use crate::base::Result;
use crate::report::list::Listing;
use crate::{engine, report};

#[derive(clap::Args)]
pub struct Args {
    /// Only records in this state
    #[arg(long, value_name = "STATE", ignore_case = true, value_parser = ["proposed", "accepted", "rejected", "deprecated", "superseded", "other", "none"])]
    status: Option<String>,
    /// How to print the records
    #[arg(long, value_enum, default_value = "text")]
    format: ListingFormat,
    #[command(flatten)]
    side: SideArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ListingFormat {
    Text,
    Json,
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let side = self.side.load(&engine::workspace()?)?;
        let listing = Listing::of(&side, self.status.as_deref());
        terminal.print(&match self.format {
            ListingFormat::Text => listing.text(),
            ListingFormat::Json => report::to_json(&listing),
        })?;
        Ok(Exit::Pass)
    }
}
