//! `adrgate list`

use std::path::PathBuf;

use clap::ValueEnum;

use super::options::SideArgs;
use super::{Exit, Terminal};
use crate::base::Result;
use crate::load;
use crate::report::list;
use crate::search::Query;

#[derive(clap::Args)]
pub struct ListArgs {
    /// Only records in this state
    #[arg(long, value_name = "STATE", ignore_case = true, value_parser = ["proposed", "accepted", "rejected", "deprecated", "superseded", "other", "none"])]
    status: Option<String>,
    /// Only records that have all these words in their title or text, in any case
    #[arg(long, value_name = "WORDS")]
    search: Vec<String>,
    /// Only records with this tag (repeatable; all must be there)
    #[arg(long)]
    tag: Vec<String>,
    /// Only records where this field, or an item of its list, has this value (repeatable; all must hold)
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_field)]
    field: Vec<(String, String)>,
    /// Only the live records that `brief` gives for this file or folder (repeatable; any will do)
    #[arg(long = "for", value_name = "PATH")]
    paths: Vec<PathBuf>,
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

impl ListArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = load::workspace()?;
        let query = Query {
            state: self.status,
            words: self.search.iter().flat_map(|words| words.split_whitespace()).map(str::to_owned).collect(),
            tags: self.tag,
            fields: self.field,
            paths: self.paths.iter().map(|path| workspace.path(path)).collect::<Result<_>>()?,
        };
        let side = self.side.load(&workspace)?;
        let records = query.records(&side)?;
        let text = match self.format {
            ListingFormat::Text => list::text(&side, &records),
            ListingFormat::Json => list::json(&side, &records),
        };
        terminal.print_as(&text, self.format != ListingFormat::Text)?;
        Ok(Exit::Pass)
    }
}

fn parse_field(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write a field's name and its value, as in `area=billing`")?;
    Ok((key.to_owned(), value.trim().to_owned()))
}
