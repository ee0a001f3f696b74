//! `adrgate show`

use super::list::ListingFormat;
use super::options::SideArgs;
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command::select::RecordQuery;
use crate::load;
use crate::report::show;

#[derive(clap::Args)]
pub struct ShowArgs {
    /// The record: its number, id or path, or words of its title
    record: String,
    /// How to print the record
    #[arg(long, value_enum, default_value = "text")]
    format: ListingFormat,
    #[command(flatten)]
    side: SideArgs,
}

impl ShowArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = load::workspace()?;
        let side = self.side.load(&workspace)?;
        let record = RecordQuery::new(&workspace, &self.record).find_anywhere(&side)?;
        let text = match self.format {
            ListingFormat::Text => show::text(&side, record),
            ListingFormat::Json => show::json(&side, record),
        };
        terminal.print_as(&text, self.format != ListingFormat::Text)?;
        Ok(Exit::Pass)
    }
}
