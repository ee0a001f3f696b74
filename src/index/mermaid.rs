//! Draws records and their relations as a Mermaid flowchart.

use std::fmt::Write;

use foldhash::{HashMap, HashSet};

use super::{Index, RegionKind};
use crate::base::phrasing;
use crate::document::Verb;
use crate::log::graph::Edge;
use crate::log::{Catalog, Record, RecordId, TiVec};

/// Mermaid's `maxEdges` and `maxTextSize`, which a page that embeds a diagram cannot raise.
const MAX_EDGES: usize = 500;
const MAX_CHARACTERS: usize = 50_000;

/// How a diagram passes the limits beyond which Mermaid shows an error in its place, if it does.
pub fn excess(diagram: &str) -> Option<String> {
    // A caption cannot hold an arrow, because its `>` is escaped.
    let edges = diagram.matches("->|").count();
    if edges > MAX_EDGES {
        return Some(format!("has {edges} edges, and Mermaid draws at most {MAX_EDGES}"));
    }
    let characters = diagram.encode_utf16().count();
    (characters > MAX_CHARACTERS)
        .then(|| format!("has {characters} characters, and Mermaid reads at most {MAX_CHARACTERS}"))
}

impl Index {
    /// The [`excess`] of the index's generated graph.
    pub fn graph_excess(&self, catalog: &Catalog) -> Option<String> {
        let region = self.regions.iter().find(|region| region.kind == RegionKind::Graph)?;
        excess(&diagram(catalog, &self.members(region, catalog), |_| true))
    }
}

/// `records`, their relations, and the records at the other ends.
pub fn diagram(catalog: &Catalog, records: &[&Record], is_drawn: impl Fn(&Edge) -> bool) -> String {
    let chosen: HashSet<RecordId> = records.iter().map(|record| record.at).collect();
    let touches = |edge: &&Edge| chosen.contains(&edge.from) || chosen.contains(&edge.to);
    let edges: Vec<&Edge> = catalog.graph.edges.iter().filter(|edge| touches(edge) && is_drawn(edge)).collect();
    let ends = edges.iter().flat_map(|edge| [edge.from, edge.to]).map(|at| &catalog.records[at]);
    let mut shown: Vec<&Record> = ends.chain(records.iter().copied()).collect();
    shown.sort_by(|a, b| (a.log, a.order(), a.at).cmp(&(b.log, b.order(), b.at)));
    shown.dedup_by_key(|record| record.at);

    let mut names: TiVec<RecordId, String> = vec![String::new(); catalog.records.len()].into();
    let mut uses: HashMap<String, usize> = HashMap::default();
    let mut out = String::from("flowchart LR\n");
    for record in &shown {
        let name = node_name(record);
        let earlier = uses.entry(name.clone()).and_modify(|count| *count += 1).or_default();
        names[record.at] = if *earlier == 0 { name } else { format!("{name}__{earlier}") };
        let class = if record.is_retired() { ":::retired" } else { "" };
        let _ = writeln!(out, "  {}[\"{}\"]{class}", names[record.at], escape(&caption(record)));
    }
    for edge in edges {
        let arrow = if edge.verb == Verb::Supersedes { "-->" } else { "-.->" };
        let verb = edge.verb.name().replace('-', " ");
        let _ = writeln!(out, "  {} {arrow}|{verb}| {}", names[edge.from], names[edge.to]);
    }
    if shown.iter().any(|record| record.is_retired()) {
        out.push_str("  classDef retired stroke-dasharray: 4 4\n");
    }
    out
}

/// A node is named after its id, so that a new record leaves the other lines alone.
fn node_name(record: &Record) -> String {
    let name: String = record.label.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if record.id.is_some() { name } else { format!("r_{name}") }
}

fn caption(record: &Record) -> String {
    match record.title() {
        Some(title) if record.id.is_some() => format!("{}: {title}", record.label),
        Some(title) => title.to_owned(),
        None => record.label.clone(),
    }
}

/// Mermaid's own entities stand in for all that it would read as syntax or markup.
fn escape(caption: &str) -> String {
    // "direction LR" is obeyed anywhere in a line, even inside quotes.
    let entity = |c: char| if "\"#<>&`%\\$*".contains(c) { format!("#{};", u32::from(c)) } else { c.to_string() };
    phrasing::excerpt(caption).chars().map(entity).collect::<String>().replace("direction ", "direction#32;")
}
