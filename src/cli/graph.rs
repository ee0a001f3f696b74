//! `adrgate graph`

use clap::ValueEnum;
use foldhash::HashSet;

use super::options::{self, SideArgs};
use super::{Exit, Terminal};
use crate::base::{Error, Result, phrasing};
use crate::command::select::RecordQuery;
use crate::index::mermaid;
use crate::load::{self, Side};
use crate::log::{Record, RecordId, Relations};
use crate::report::{self, graph};
use crate::snapshot;

#[derive(clap::Args)]
pub struct GraphArgs {
    /// Only this record and those that it has a relation with: its path, its id or number, or words from its title
    record: Option<String>,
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
            let message = format!("no graph was written, because of {} above", phrasing::count(errors.len(), "error"));
            let help = "correct them, or pass `--profile auto` to read the log as it is";
            terminal.error(&Error::new(message).help(help));
            return Ok(Exit::Fail);
        }
        let mut records: Vec<&Record> = side.records.iter().collect();
        if let Some(typed) = &self.record {
            let (centre, relations) = (RecordQuery::new(&workspace, typed).find(&side)?.at, Relations::stated(&side));
            let near: HashSet<RecordId> = Relations::NAMES.iter().flat_map(|name| relations.of(centre, name)).collect();
            records.retain(|record| record.at == centre || near.contains(&record.at));
        }
        let (root, commit) = (&workspace.root, comparison.heads.first());
        let modified =
            |record: &Record| commit.map(|commit| commit.time).or_else(|| snapshot::modified(root, &record.path));
        terminal.print_data(&match self.format {
            GraphFormat::Json => graph::json(&side, &records, &modified),
            GraphFormat::Jsonl => graph::json_lines(&side, &records, &modified),
            GraphFormat::Agentdb => graph::tool_calls(&side, &records, &modified),
            GraphFormat::Mermaid => flowchart(&side, &records, terminal),
        })?;
        Ok(Exit::Pass)
    }
}

/// `records` are in order.
fn flowchart(side: &Side, records: &[&Record], terminal: &Terminal) -> String {
    let diagram = mermaid::diagram(side, records, |edge| graph::shows(side, records, edge));
    if let Some(excess) = mermaid::excess(&diagram) {
        let fewer = if side.logs.len() > 1 { "draw one log at a time with `--log DIR`, or " } else { "" };
        terminal.tell(&format!(
            "warning: the graph {excess}; {fewer}render it yourself with `maxEdges` and `maxTextSize` raised in \
             Mermaid's configuration\n"
        ));
    }
    diagram
}
