//! The decision graph as JSON and JSON Lines.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use crate::document::Verb;
use crate::document::digest::Digest;
use crate::log::{Record, RecordId};
use crate::side::Side;

/// When a record last changed, in seconds since 1970.
pub type Modified<'a> = &'a (dyn Fn(&Record) -> Option<i64> + Sync);

#[derive(Serialize)]
struct Graph<'a> {
    version: u32,
    records: Vec<Node<'a>>,
    edges: Vec<Edge<'a>>,
}

#[derive(Serialize)]
struct Node<'a> {
    id: &'a str,
    title: Option<&'a str>,
    status: Option<&'static str>,
    date: Option<String>,
    tags: Vec<String>,
    supersedes: Vec<&'a str>,
    #[serde(rename = "depends-on")]
    depends_on: Vec<&'a str>,
    implements: Vec<&'a str>,
    #[serde(flatten)]
    digest: Digest,
    file: &'a str,
    mtime: Option<String>,
}

#[derive(Serialize)]
struct Edge<'a> {
    from: &'a str,
    relation: &'static str,
    to: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Line<'a> {
    Record { path: String, value: &'a Node<'a> },
    Edge(&'a Edge<'a>),
    Memory { namespace: String, key: &'a str, value: String },
}

pub fn json(side: &Side, modified: Modified) -> String {
    super::to_json(&graph(side, modified))
}

pub fn json_lines(side: &Side, modified: Modified) -> String {
    let graph = graph(side, modified);
    let nodes = || {
        graph
            .records
            .iter()
            .zip(&side.records)
            .map(|(node, record)| (node, side.log_of(record).policy.prefix.to_lowercase()))
    };
    let records = nodes().map(|(node, prefix)| Line::Record { path: format!("{prefix}/{}", node.id), value: node });
    let memories = nodes().map(|(node, prefix)| {
        let value = node.title.into_iter().chain(node.digest.context.as_deref()).collect::<Vec<_>>().join(" — ");
        Line::Memory { namespace: format!("{prefix}-patterns"), key: node.id, value }
    });
    let lines = records.chain(graph.edges.iter().map(Line::Edge)).chain(memories);
    lines.map(|line| serde_json::to_string(&line).unwrap_or_default() + "\n").collect()
}

fn graph<'a>(side: &'a Side, modified: Modified) -> Graph<'a> {
    let mut uses: HashMap<&str, usize> = HashMap::default();
    side.records.iter().for_each(|record| *uses.entry(&record.label).or_default() += 1);
    // An id that two records share would make one overwrite the other in a store, so their paths stand in.
    let label = |at: RecordId| {
        let record = &side.records[at];
        if uses[record.label.as_str()] == 1 { record.label.as_str() } else { record.path.as_str() }
    };
    let node = |record: &'a Record| {
        let targets = |verb: Verb| side.graph.from(record.at, verb).iter().map(|edge| label(edge.to)).collect();
        Node {
            id: label(record.at),
            title: record.title(),
            status: record.state_name(),
            date: record.date(),
            tags: record.document.tags(),
            supersedes: targets(Verb::Supersedes),
            depends_on: targets(Verb::DependsOn),
            implements: targets(Verb::Implements),
            digest: Digest::of(&record.document),
            file: &record.path,
            mtime: modified(record)
                .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok())
                .map(|time| time.to_string()),
        }
    };
    let edges = side.graph.edges.iter().flat_map(|edge| {
        let inverse =
            Verb::INVERSES.iter().find(|(forward, _)| *forward == edge.verb).map_or(edge.verb, |(_, inverse)| *inverse);
        [
            Edge { from: label(edge.from), relation: edge.verb.name(), to: label(edge.to) },
            Edge { from: label(edge.to), relation: inverse.name(), to: label(edge.from) },
        ]
    });
    Graph { version: 1, records: side.records.raw.par_iter().map(node).collect(), edges: edges.collect() }
}
