//! The records that a search found, for a person or as JSON.

use serde::Serialize;

use super::{brief, list, printable_lines};
use crate::load::Side;
use crate::log::RecordJson;
use crate::search::{Excerpt, Hit};

#[derive(Serialize)]
struct SearchJson<'a> {
    version: u32,
    records: Vec<HitJson<'a>>,
    omitted: usize,
}

#[derive(Serialize)]
struct HitJson<'a> {
    #[serde(flatten)]
    record: RecordJson<'a>,
    live_end: Option<&'a str>,
    excerpt: &'a Excerpt,
}

pub fn json<'a>(side: &'a Side, hits: &'a [Hit], omitted: usize) -> String {
    let entry = |Hit { record, excerpt, .. }: &'a Hit| HitJson {
        record: list::entry(side, record),
        live_end: side.home_of(record).live_end(record).map(|end| end.label.as_str()),
        excerpt,
    };
    super::to_json(&SearchJson { version: 1, records: hits.iter().map(entry).collect(), omitted })
}

pub fn text(side: &Side, hits: &[Hit], omitted: usize) -> String {
    if hits.is_empty() && omitted == 0 {
        return "No record has any of these words.\n".to_owned();
    }
    let mut parts = Vec::new();
    for Hit { record, excerpt, .. } in hits {
        let mut lines =
            vec![brief::headline(record), format!("  {}:{}: {}", record.shown_path(), excerpt.line, excerpt.text)];
        let successors = side.home_of(record).live_successors(record);
        lines.extend(successors.iter().map(|end| format!("  Replaced by {}", brief::headline(end))));
        parts.push(printable_lines(lines));
    }
    parts.extend((omitted > 0).then(|| format!("{omitted} more match less well; `--limit` shows them.\n")));
    parts.join("\n")
}
