//! What a writing command did, as JSON.

use foldhash::HashSet;
use serde::Serialize;
use serde_json::{Value, json};

use super::{json, list};
use crate::base::Error;
use crate::base::patch::{FilePatch, Patch};
use crate::command::{Effects, InferredBullet};
use crate::finding::Finding;
use crate::log::RecordJson;

#[derive(Default, Serialize)]
struct WrittenJson<'a> {
    version: u32,
    written: Vec<FileJson<'a>>,
    records: Vec<RecordJson<'a>>,
    findings: Vec<json::FindingJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inferred: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<RefusalJson<'a>>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    path: &'a str,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a str>,
}

#[derive(Serialize)]
struct RefusalJson<'a> {
    message: &'a str,
    help: Option<&'a str>,
}

/// The records are those that the command is about, and then any others that it wrote.
pub fn done(patch: &Patch, effects: &Effects) -> String {
    let side = &effects.side;
    let mut seen = HashSet::default();
    let paths = effects.concerned.iter().chain(patch.changes.iter().map(|change| &change.to));
    let records = paths.filter(|path| seen.insert(*path)).filter_map(|path| side.record_at(path));
    let records = records.map(|record| list::entry(side, record)).collect();
    let written = patch.changes.iter().map(file).collect();
    let findings = effects.findings().map(json::item).collect();
    let bullet = |claim: &InferredBullet| json!({"line": claim.line, "text": claim.text});
    let inferred = effects.unconfirmed().map(|claims| claims.iter().map(bullet).collect());
    super::to_json(&WrittenJson { version: 1, written, records, findings, inferred, error: None })
}

pub fn refused(error: &Error, findings: &[Finding]) -> String {
    let findings = findings.iter().map(json::item).collect();
    let error = Some(RefusalJson { message: &error.message, help: error.help.as_deref() });
    super::to_json(&WrittenJson { version: 1, findings, error, ..WrittenJson::default() })
}

fn file(change: &FilePatch) -> FileJson<'_> {
    let path = &change.to;
    match &change.from {
        None => FileJson { path, action: "created", from: None },
        Some(from) if change.moves() => FileJson { path, action: "moved", from: Some(from) },
        Some(_) => FileJson { path, action: "updated", from: None },
    }
}
