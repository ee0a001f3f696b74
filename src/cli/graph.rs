//! `adrgate graph`

use clap::ValueEnum;

use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::{Error, Result, phrasing};
use crate::index::mermaid;
use crate::load;
use crate::load::Side;
use crate::log::Record;
use crate::report::{self, graph};
use crate::snapshot;

#[derive(clap::Args)]
pub struct GraphArgs {
    /// How to print the graph
    #[arg(long, value_enum, default_value = "json")]
    format: GraphFormat,
    #[command(flatten)]
    side: SideArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum GraphFormat {
    /// Records with their digests, and edges
    Json,
    /// One upsert a line, for loading a store
    Jsonl,
    /// Tool calls that load AgentDB, as JSON-RPC lines
    Agentdb,
    /// A flowchart
    Mermaid,
}

impl GraphArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = load::workspace()?;
        let (mut gate, comparison) = self.side.open(&workspace)?;
        gate.options.allow = options::waivers(&[])?;
        let side = gate.side_with_records(comparison.after)?;
        let errors = gate.graph_errors(&side);
        if !errors.is_empty() {
            terminal.tell(&report::text::findings(errors.iter(), terminal.appearance(false)));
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
            GraphFormat::Json => graph::json(&side, &modified),
            GraphFormat::Jsonl => graph::json_lines(&side, &modified),
            GraphFormat::Agentdb => graph::tool_calls(&side, &modified),
            GraphFormat::Mermaid => flowchart(&side, terminal),
        })?;
        Ok(Exit::Pass)
    }
}

fn flowchart(side: &Side, terminal: &Terminal) -> String {
    let diagram = mermaid::diagram(side, &side.records.iter().collect::<Vec<_>>(), |edge| !side.is_guess(edge));
    if let Some(excess) = mermaid::excess(&diagram) {
        let fewer = if side.logs.len() > 1 { "draw one log at a time with `--log DIR`, or " } else { "" };
        terminal.tell(&format!(
            "warning: the graph {excess}; {fewer}render it yourself with `maxEdges` and `maxTextSize` raised in \
             Mermaid's configuration\n"
        ));
    }
    diagram
}
