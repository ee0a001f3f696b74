//! `adrgate search`

use super::list::ListingFormat;
use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::load;
use crate::report::search;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Some words, or a whole question
    #[arg(required = true)]
    words: Vec<String>,
    /// How many records to give
    #[arg(long, value_name = "N", default_value = "5")]
    limit: usize,
    /// How to print the records
    #[arg(long, value_enum, default_value = "text")]
    format: ListingFormat,
    #[command(flatten)]
    side: SideArgs,
}

impl SearchArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let side = self.side.load(&load::workspace()?)?;
        let (hits, omitted) = side.search(&self.words.join(" "), self.limit);
        let text = match self.format {
            ListingFormat::Text => search::text(&side, &hits, omitted),
            ListingFormat::Json => search::json(&side, &hits, omitted),
        };
        terminal.print_as(&text, self.format != ListingFormat::Text)?;
        terminal.warn(&side.unread_imports());
        options::skip_drop(side);
        Ok(Exit::Pass)
    }
}
