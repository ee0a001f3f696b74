//! `adrgate brief`

use std::path::{Path, PathBuf};

use super::list::ListingFormat;
use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::{Result, phrasing};
use crate::check::{Comparison, Selection};
use crate::load;
use crate::report::brief;
use crate::search::{Brief, Subject};
use crate::snapshot::Workspace;

#[derive(clap::Args)]
pub struct BriefArgs {
    /// The files or folders, which need not exist yet, or places as PATH:LINE. With none, the whole log in brief
    paths: Vec<PathBuf>,
    /// Brief the staged change
    #[arg(long, conflicts_with_all = ["paths", "head"])]
    staged: bool,
    /// Brief the change since the merge base with this ref
    #[arg(long, value_name = "REF", conflicts_with = "paths")]
    base: Option<String>,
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
        let places: Vec<(String, Option<usize>)> =
            self.paths.iter().map(|it| place(&workspace, it)).collect::<Result<_>>()?;
        let selection =
            Selection { staged: self.staged, base: self.base, head: self.side.head.clone(), against: Vec::new() };
        let Comparison { after, before, .. } = Comparison::select(&workspace, &selection)?;
        let side = self.side.gate(&workspace)?.side_with_records(after)?;
        let subject = match before.first() {
            Some(before) => Some(Subject::of_change(&side, before)),
            None if places.is_empty() => None,
            None => Some(Subject::of_files(&side, places.iter().map(|(path, line)| (path.as_str(), *line)))),
        };
        let found = match &subject {
            Some(subject) => side.brief(subject, self.limit.unwrap_or(Brief::USUAL_LIMIT))?,
            None => brief::overview(&side, &side.most_cited()?, self.limit),
        };
        let mut text = match (self.format, &subject) {
            (ListingFormat::Json, _) => brief::json(&side, &found),
            (ListingFormat::Text, _) if side.all_records().next().is_none() => "There are no records.\n".to_owned(),
            (ListingFormat::Text, None) => brief::overview_text(&side, &found),
            (ListingFormat::Text, Some(subject)) => brief::text(&side, &found, &subject.paths),
        };
        for (path, _) in places.iter().filter(|_| self.format == ListingFormat::Text) {
            if side.snapshot.entry(path).is_none() && !side.snapshot.has_folder(path) {
                text += &format!("\n{} does not exist, or git ignores it.\n", phrasing::printable(path));
            }
        }
        terminal.print_as(&text, self.format == ListingFormat::Json)?;
        terminal.warn(&side.unread_imports());
        options::skip_drop(side);
        Ok(Exit::Pass)
    }
}

/// A path from the root, and the line that follows it as in `src/a.rs:12` or a compiler's `src/a.rs:12:5`.
fn place(workspace: &Workspace, typed: &Path) -> Result<(String, Option<usize>)> {
    let path = workspace.path(typed)?;
    let (mut file, mut line) = (path.as_str(), None);
    while !workspace.root.join(file).exists()
        && let Some((head, Ok(number))) = file.rsplit_once(':').map(|(head, tail)| (head, tail.parse::<usize>()))
    {
        (file, line) = (head, Some(number));
    }
    Ok((file.to_owned(), line))
}
