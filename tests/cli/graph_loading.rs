//! Graphs as Mermaid and AgentDB take them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::*;

fn depending_on(title: &str, ids: &[String]) -> String {
    record(title, "accepted").replacen("---\n", &format!("---\ndepends-on: [{}]\n", ids.join(", ")), 1)
}

/// The parameters of each call.
fn tool_calls(repo: &Repo) -> Vec<Value> {
    let mut calls = Vec::new();
    for (at, line) in repo.ok("graph --format agentdb").stdout.lines().enumerate() {
        let request: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            request,
            json!({"jsonrpc": "2.0", "id": at + 1, "method": "tools/call", "params": request["params"]})
        );
        calls.push(request["params"].clone());
    }
    calls
}

#[test]
fn agentdb_gets_records_memories_and_edges() {
    let repo = Repo::with_log();
    let calls = tool_calls(repo.write(TWO, depending_on("Use a queue", &["ADR-0001".to_owned()])));
    assert_eq!(calls.len(), 8);
    assert_eq!(calls[0]["name"], "agentdb_hierarchical-store");
    assert_eq!(calls[0]["arguments"]["key"], "adr:ADR-0001");
    let stored: Value = serde_json::from_str(calls[0]["arguments"]["value"].as_str().unwrap()).unwrap();
    assert_eq!(stored, repo.ok("graph").json()["records"][0]);
    assert_eq!(calls[1]["name"], "memory_store");
    assert_eq!(calls[1]["arguments"]["upsert"], true);
    let edge = json!({"sourceId": "mem:ADR-0002", "targetId": "mem:ADR-0001", "relation": "depends-on"});
    assert_eq!(calls[6], json!({"name": "agentdb_causal-edge", "arguments": edge}));
}

#[test]
fn agentdb_keys_are_legal_and_distinct_where_paths_stand_in_for_ids() {
    let repo = Repo::with_log();
    let long = "long-".repeat(30);
    for slug in ["é", "è", "a..b (c)", &format!("{long}a"), &format!("{long}b")] {
        repo.write(&format!("docs/adr/0001-{slug}.md"), record("Again", "accepted"));
    }
    let calls = tool_calls(&repo);
    let keys: BTreeSet<&str> = calls.iter().map(|call| call["arguments"]["key"].as_str().unwrap()).collect();
    assert_eq!(keys.len(), 16);
    for key in keys {
        let is_legal = key.chars().all(|c| c.is_ascii_alphanumeric() || "_-.:".contains(c));
        assert!(is_legal && key.len() <= 124 && !key.contains(".."), "{key}");
    }
}

#[test]
fn a_graph_with_too_many_edges_for_mermaid_is_written_with_a_warning() {
    let repo = Repo::new();
    let mut ids = Vec::new();
    for number in 1..=33 {
        if number == 33 {
            assert_eq!(repo.ok("graph --format mermaid").stderr, "");
        }
        repo.write(&format!("docs/adr/{number:04}-step.md"), depending_on(&format!("Step {number}"), &ids));
        ids.push(format!("ADR-{number:04}"));
    }
    let ran = repo.ok("graph --format mermaid");
    assert!(ran.stderr.contains("528 edges") && ran.stdout.starts_with("flowchart"), "{ran}");
    repo.write(README, markers("ADR graph"));
    for _ in 0..2 {
        assert!(repo.ok("index").stderr.contains("docs/adr/README.md has 528 edges"));
    }
}

#[test]
fn a_graph_too_long_for_mermaid_gets_a_warning() {
    let repo = Repo::new();
    for number in 1..=400 {
        repo.write(&format!("docs/adr/{number:04}-step.md"), record(&"R&D ".repeat(20), "accepted"));
    }
    repo.ok("graph --format mermaid").says("reads at most 50000");
}
