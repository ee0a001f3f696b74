//! `adrgate graph`

use clap::ValueEnum;

use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::{Error, Level, Result, phrasing};
use crate::check::Check;
use crate::finding::Finding;
use crate::index::mermaid;
use crate::log::{LogId, Record};
use crate::report::{self, graph};
use crate::snapshot;

#[derive(clap::Args)]
pub struct Args {
    /// How to print the graph
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
    #[command(flatten)]
    side: SideArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Records with their digests, and edges
    Json,
    /// One upsert a line, for loading a store
    Jsonl,
    /// A flowchart
    Mermaid,
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = options::workspace()?;
        let (gate, comparison) = self.side.open(&workspace)?;
        let side = gate.side_with_records(comparison.after)?;
        // A declared profile promises its readers a sound graph; `auto` promises only what is there.
        let is_declared = |log: LogId| !side.logs[log].policy.learns;
        let findings = if side.logs.keys().any(is_declared) {
            Check { waived: &options::waivers(&[])?, ..Check::new(&side, None) }.run().findings
        } else {
            Vec::new()
        };
        let is_fatal = |finding: &&Finding| {
            finding.level == Level::Error
                && finding.identity.log.or(side.log_at(&finding.place.path)).is_some_and(is_declared)
        };
        let errors: Vec<&Finding> = findings.iter().filter(is_fatal).collect();
        if !errors.is_empty() {
            terminal.tell(&report::text::findings(errors.iter().copied(), terminal.style(false)));
            terminal.error(
                &Error::new(format!(
                    "no graph was written, because of {} above",
                    phrasing::count(errors.len(), "error")
                ))
                .help("correct them, or pass `--profile auto` to read the log as it is"),
            );
            return Ok(Exit::Fail);
        }
        let (root, commit) = (&workspace.root, comparison.heads.first());
        let modified =
            |record: &Record| commit.map(|commit| commit.time).or_else(|| snapshot::modified(root, &record.path));
        terminal.print(&match self.format {
            Format::Json => graph::json(&side, &modified),
            Format::Jsonl => graph::json_lines(&side, &modified),
            Format::Mermaid => mermaid::diagram(&side, &side.records.iter().collect::<Vec<_>>()),
        })?;
        Ok(Exit::Pass)
    }
}
