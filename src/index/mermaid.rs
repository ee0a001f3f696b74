//! Draws records and their relations as a Mermaid flowchart.

use std::fmt::Write;

use foldhash::HashSet;

use crate::base::phrasing;
use crate::document::Verb;
use crate::log::{Catalog, Record, RecordId, TiVec};

/// `records`, their relations, and the records at the other ends.
pub fn diagram(catalog: &Catalog, records: &[&Record]) -> String {
    let chosen: HashSet<RecordId> = records.iter().map(|record| record.at).collect();
    let edges: Vec<_> =
        catalog.graph.edges.iter().filter(|edge| chosen.contains(&edge.from) || chosen.contains(&edge.to)).collect();
    let mut shown: Vec<&Record> = edges
        .iter()
        .flat_map(|edge| [edge.from, edge.to])
        .chain(chosen.iter().copied())
        .map(|at| &catalog.records[at])
        .collect();
    shown.sort_by(|a, b| (a.log, a.order(), a.at).cmp(&(b.log, b.order(), b.at)));
    shown.dedup_by_key(|record| record.at);

    // A node is named after its id, so that a new record leaves the other lines alone.
    let mut names: TiVec<RecordId, String> = vec![String::new(); catalog.records.len()].into();
    let mut uses: foldhash::HashMap<String, usize> = foldhash::HashMap::default();
    let mut out = String::from("flowchart LR\n");
    for record in &shown {
        let name: String = record.label.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        let name = if record.id.is_some() { name } else { format!("r_{name}") };
        let earlier = uses.entry(name.clone()).and_modify(|count| *count += 1).or_default();
        names[record.at] = if *earlier == 0 { name } else { format!("{name}__{earlier}") };
        let caption = match (record.id.is_some(), record.title()) {
            (true, Some(title)) => format!("{}: {title}", record.label),
            (_, title) => title.unwrap_or(&record.label).to_owned(),
        };
        let _ = writeln!(
            out,
            "  {}[\"{}\"]{}",
            names[record.at],
            escape(&caption),
            if record.is_retired() { ":::retired" } else { "" }
        );
    }
    for edge in edges {
        let arrow = if edge.verb == Verb::Supersedes { "-->" } else { "-.->" };
        let _ =
            writeln!(out, "  {} {arrow}|{}| {}", names[edge.from], edge.verb.name().replace('-', " "), names[edge.to]);
    }
    if shown.iter().any(|record| record.is_retired()) {
        out.push_str("  classDef retired stroke-dasharray: 4 4\n");
    }
    out
}

/// Mermaid's own entities stand in for all that it would read as syntax or markup.
fn escape(caption: &str) -> String {
    // "direction LR" is obeyed anywhere in a line, even inside quotes.
    let entity = |c: char| if "\"#<>&`%\\$*".contains(c) { format!("#{};", u32::from(c)) } else { c.to_string() };
    phrasing::excerpt(caption).chars().map(entity).collect::<String>().replace("direction ", "direction#32;")
}
