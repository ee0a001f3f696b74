//! Makes one finding of the citations that have one cause.

use std::collections::BTreeMap;

use super::{Context, Finding};
use crate::base::{RuleId, phrasing};
use crate::markup::Markup;

const MAX_RELATED: usize = 3;
const MAX_NAMED_FILES: usize = 10;

/// `found` has each finding with what it cites. For each such record there is then one finding for each file, and one for
/// all the documents that the change leaves alone.
pub fn by_cause(cx: &Context, rule: RuleId, found: impl Iterator<Item = (String, Finding)>) -> Vec<Finding> {
    let mut groups: BTreeMap<(String, String), Vec<Finding>> = BTreeMap::new();
    let mut waived = Vec::new();
    for (cited, finding) in found {
        let finding = Finding { rule: Some(rule), ..finding };
        // A waived citation stays apart, so that its waiver does not cover the others.
        if finding.waiving_line().is_some() {
            waived.push(finding);
            continue;
        }
        let path = &finding.place.path;
        let is_left_alone = Markup::of(path).is_some() && cx.change.is_some_and(|change| !change.files.has(path));
        groups.entry((if is_left_alone { String::new() } else { path.clone() }, cited)).or_default().push(finding);
    }
    groups.into_values().map(merge).chain(waived).collect()
}

/// Makes one finding of `group`, with the identity of the first. That is on a citation that the change adds, if any.
fn merge(mut group: Vec<Finding>) -> Finding {
    // A link cites its record by its label and again by its path.
    group.dedup_by(|next, first| {
        next.place.path == first.place.path && next.place.start().line == first.place.start().line
    });
    let mut first = group.remove(0);
    let mut files: Vec<&str> =
        group.iter().map(|other| other.place.path.as_str()).filter(|path| *path != first.place.path).collect();
    files.dedup();
    if !files.is_empty() {
        let more = if files.len() > MAX_NAMED_FILES { ", …" } else { "" };
        let names = files[..files.len().min(MAX_NAMED_FILES)].join(", ");
        first.note = format!("it is also cited in {}: {names}{more}", phrasing::count(files.len(), "other document"));
    } else if group.len() > MAX_RELATED {
        first.note = format!("this file cites it on {} lines", group.len() + 1);
    }
    for other in group.iter().take(MAX_RELATED) {
        first = first.related(other.place.clone(), "and here");
    }
    first
}
