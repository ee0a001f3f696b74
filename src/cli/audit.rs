//! `adrgate audit`

use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::load;
use crate::report::audit;

#[derive(clap::Args)]
pub struct AuditArgs {
    /// Also list what was decided since this commit, or this day as YYYY-MM-DD
    #[arg(long, value_name = "REF")]
    since: Option<String>,
    /// The day that ages count from, as YYYY-MM-DD [default: today]
    #[arg(long, value_parser = options::parse_date)]
    date: Option<jiff::civil::Date>,
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    format: AuditFormat,
    #[command(flatten)]
    side: SideArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum AuditFormat {
    Text,
    Markdown,
    Json,
}

impl AuditArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = load::workspace()?;
        let mut gate = self.side.gate(&workspace)?;
        gate.options.date = self.date;
        let found = gate.audit(&workspace, self.side.head.as_deref(), self.since.as_deref())?;
        let text = match self.format {
            AuditFormat::Text => audit::text(&found, terminal.appearance(true)),
            AuditFormat::Markdown => audit::markdown(&found, &options::file_links()),
            AuditFormat::Json => audit::json(&found),
        };
        terminal.print_as(&text, self.format != AuditFormat::Text)?;
        Ok(Exit::Pass)
    }
}
