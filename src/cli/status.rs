//! `adrgate status`

use super::list::ListingFormat;
use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::{Result, phrasing};
use crate::load;
use crate::report;
use crate::report::status::Overview;

#[derive(clap::Args)]
pub struct StatusArgs {
    /// How to print the overview
    #[arg(long, value_enum, default_value = "text")]
    format: ListingFormat,
    /// The day that ages count from, as YYYY-MM-DD [default: today]
    #[arg(long, value_parser = options::parse_date)]
    date: Option<jiff::civil::Date>,
    #[command(flatten)]
    side: SideArgs,
}

impl StatusArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = load::workspace()?;
        let (mut gate, comparison) = self.side.open(&workspace)?;
        gate.options.allow_empty = true;
        gate.options.date = self.date;
        let run = gate.run(&comparison, workspace.git.as_ref())?;
        run.after.snapshot.skip_missing();
        let outside = crate::numbering::outside::of(&workspace, &run.after)?;
        let status = Overview::of(&run, &outside, gate.today());
        let text = match self.format {
            ListingFormat::Text => status.text(),
            ListingFormat::Json => report::to_json(&status),
        };
        terminal.print_as(&text, self.format != ListingFormat::Text)?;
        if let Some(note) = phrasing::skipped_files(&run.after.snapshot.skipped()) {
            terminal.tell(&format!("note: {note}\n"));
        }
        Ok(Exit::Pass)
    }
}
