//! `adrgate brief`

use std::path::PathBuf;

use super::list::ListingFormat;
use super::options::{self, SideArgs};
use super::{Exit, Terminal, terminal};
use crate::base::Result;
use crate::load;
use crate::report::brief;
use crate::search::Brief;

#[derive(clap::Args)]
pub struct BriefArgs {
    /// The files or folders, which need not exist yet. With none, the whole log in brief
    paths: Vec<PathBuf>,
    /// How many decisions to give [default: 5, or with no path as many titles as fit in 2,000 characters]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// How to print the decisions
    #[arg(long, value_enum, default_value = "text")]
    format: ListingFormat,
    #[command(flatten)]
    side: SideArgs,
}

impl BriefArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = load::workspace()?;
        let paths: Vec<String> = self.paths.iter().map(|path| workspace.path(path)).collect::<Result<_>>()?;
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let side = self.side.load(&workspace)?;
        let found = if paths.is_empty() {
            brief::overview(&side, &side.most_cited()?, self.limit)
        } else {
            side.brief(&paths, self.limit.unwrap_or(Brief::USUAL_LIMIT))?
        };
        terminal.print(&match self.format {
            ListingFormat::Json => brief::json(&side, &found),
            ListingFormat::Text if side.records.is_empty() => "There are no records.\n".to_owned(),
            ListingFormat::Text if paths.is_empty() => terminal::inert(brief::overview_text(&side, &found)),
            ListingFormat::Text => terminal::inert(brief::text(&side, &found, &paths)),
        })?;
        options::skip_drop(side);
        Ok(Exit::Pass)
    }
}
