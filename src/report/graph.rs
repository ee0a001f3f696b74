//! The decision graph as JSON, as JSON Lines, and as the tool calls that load AgentDB.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::text::stable_hash;
use crate::document::Verb;
use crate::document::digest::Digest;
use crate::load::Side;
use crate::log::graph::Edge;
use crate::log::{Description, Record, RecordId};

/// AgentDB takes keys of up to 128 characters, and ours get a short prefix.
const MAX_KEY: usize = 100;

/// When a record last changed, in seconds since 1970.
pub type Modified<'a> = &'a (dyn Fn(&Record) -> Option<i64> + Sync);

#[derive(Serialize)]
struct GraphJson<'a> {
    version: u32,
    records: Vec<NodeJson<'a>>,
    edges: Vec<EdgeJson<'a>>,
}

#[derive(Serialize)]
struct NodeJson<'a> {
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

impl NodeJson<'_> {
    fn memory(&self) -> String {
        self.title.into_iter().chain(self.digest.context.as_deref()).collect::<Vec<_>>().join(" — ")
    }
}

#[derive(Serialize)]
struct EdgeJson<'a> {
    from: &'a str,
    relation: &'static str,
    to: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum JsonLine<'a> {
    Record { path: String, value: &'a NodeJson<'a> },
    Edge(&'a EdgeJson<'a>),
    Memory { namespace: String, key: &'a str, value: String },
}

pub fn json(side: &Side, records: &[&Record], modified: Modified) -> String {
    super::to_json(&graph(side, records, modified))
}

pub fn json_lines(side: &Side, records: &[&Record], modified: Modified) -> String {
    let graph = graph(side, records, modified);
    let nodes = || {
        graph.records.iter().zip(records).map(|(node, record)| (node, side.log_of(record).policy.prefix.to_lowercase()))
    };
    let records = nodes().map(|(node, prefix)| JsonLine::Record { path: format!("{prefix}/{}", node.id), value: node });
    let memories = nodes().map(|(node, prefix)| JsonLine::Memory {
        namespace: format!("{prefix}-patterns"),
        key: node.id,
        value: node.memory(),
    });
    let lines = records.chain(graph.edges.iter().map(JsonLine::Edge)).chain(memories);
    lines.map(|line| serde_json::to_string(&line).unwrap_or_default() + "\n").collect()
}

/// JSON-RPC requests, one a line, for the tool server of `@claude-flow/cli`.
pub fn tool_calls(side: &Side, records: &[&Record], modified: Modified) -> String {
    let graph = graph(side, records, modified);
    let mut calls: Vec<Value> = Vec::new();
    for (node, record) in graph.records.iter().zip(records) {
        let prefix = side.log_of(record).policy.prefix.to_lowercase();
        let value = serde_json::to_string(node).unwrap_or_default();
        let stored = json!({"key": store_key(&format!("{prefix}/{}", node.id)), "value": value, "tier": "semantic"});
        calls.push(json!({"name": "agentdb_hierarchical-store", "arguments": stored}));
        // The store refuses an empty value.
        let value = Some(node.memory()).filter(|text| !text.is_empty()).unwrap_or_else(|| node.id.to_owned());
        let namespace = store_key(&format!("{prefix}-patterns"));
        let memory = json!({"namespace": namespace, "key": store_key(node.id), "value": value, "upsert": true});
        calls.push(json!({"name": "memory_store", "arguments": memory}));
    }
    for edge in &graph.edges {
        let [source, target] = [edge.from, edge.to].map(|id| format!("mem:{}", store_key(id)));
        let arguments = json!({"sourceId": source, "targetId": target, "relation": edge.relation});
        calls.push(json!({"name": "agentdb_causal-edge", "arguments": arguments}));
    }
    let mut out = String::new();
    for (at, call) in calls.into_iter().enumerate() {
        out += &format!("{}\n", json!({"jsonrpc": "2.0", "id": at + 1, "method": "tools/call", "params": call}));
    }
    out
}

/// An id, which may be a path, in the characters that AgentDB allows. Different ids keep different keys.
fn store_key(id: &str) -> String {
    let mut key = String::new();
    for byte in id.bytes() {
        match byte {
            b'/' => key.push(':'),
            b'-' if !key.is_empty() => key.push('-'),
            b'.' if !key.is_empty() && !key.ends_with('.') => key.push('.'),
            _ if byte.is_ascii_alphanumeric() => key.push(char::from(byte)),
            _ => key += &format!("_{byte:02X}"),
        }
    }
    if key.len() > MAX_KEY {
        key.truncate(MAX_KEY - 17);
        key += &format!("_{}", stable_hash(id));
    }
    key
}

/// Whether the graph of `records`, which are in order, shows `edge`.
pub fn shows(side: &Side, records: &[&Record], edge: &Edge) -> bool {
    let is_in = |at: RecordId| records.binary_search_by_key(&at, |record| record.at).is_ok();
    is_in(edge.from) && is_in(edge.to) && !side.is_guess(edge)
}

/// `records`, which are in order, and the edges between them.
fn graph<'a>(side: &'a Side, records: &[&'a Record], modified: Modified) -> GraphJson<'a> {
    let mut uses: HashMap<&str, usize> = HashMap::default();
    side.records.iter().for_each(|record| *uses.entry(&record.label).or_default() += 1);
    // An id that two records share would make one overwrite the other in a store, so their paths stand in.
    let label = |at: RecordId| {
        let record = &side.records[at];
        if uses[record.label.as_str()] == 1 { record.label.as_str() } else { record.address() }
    };
    let node = |record: &'a Record| {
        let targets = |verb: Verb| {
            let stated = side.graph.from(record.at, verb).iter().filter(|edge| !side.is_guess(edge));
            stated.map(|edge| label(edge.to)).collect()
        };
        // Stores keep these fields, so a node takes only them from the description, and in this order.
        let Description { title, status, date, tags, file, .. } = Description::of(side, record);
        let mtime = modified(record).and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
        NodeJson {
            id: label(record.at),
            title,
            status,
            date,
            tags,
            supersedes: targets(Verb::Supersedes),
            depends_on: targets(Verb::DependsOn),
            implements: targets(Verb::Implements),
            digest: Digest::of(&record.document),
            file,
            mtime: mtime.map(|time| time.to_string()),
        }
    };
    let mut edges = Vec::new();
    for edge in side.graph.edges.iter().filter(|edge| shows(side, records, edge)) {
        edges.push(EdgeJson { from: label(edge.from), relation: edge.verb.name(), to: label(edge.to) });
        edges.push(EdgeJson { from: label(edge.to), relation: edge.verb.inverse().name(), to: label(edge.from) });
    }
    GraphJson { version: 1, records: records.par_iter().copied().map(node).collect(), edges }
}
