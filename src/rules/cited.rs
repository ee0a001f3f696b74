//! Tells the citations that claim something from samples and history, and makes one finding of those with one cause.

use std::cell::RefCell;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Context, Finding};
use crate::base::{RuleId, SpanSet, phrasing};
use crate::document::Document;
use crate::document::id::Written;
use crate::document::vocabulary::folders;
use crate::markup::{Block, BlockKind, Markup};
use crate::reference::{Reference, Referent};

const MAX_RELATED: usize = 3;
const MAX_NAMED_FILES: usize = 10;

/// Says which citations stand in live text, where someone claims that the record is the reason for something.
#[derive(Default)]
pub struct Claims {
    /// The code blocks of each document that has been asked about.
    samples: RefCell<HashMap<String, SpanSet>>,
}

impl Claims {
    /// Whether `citation` is such a claim.
    pub fn has(&self, cx: &Context, citation: &Reference) -> bool {
        let place = &citation.place;
        let is_live = cx.after.is_log_matter(&place.path) || folders::is_live_text(&place.path, &place.text);
        is_live && !is_end_of_range(citation) && !self.is_in_sample(citation)
    }

    pub fn is_in_sample(&self, Reference { place, .. }: &Reference) -> bool {
        let Some(markup) = Markup::of(&place.path) else { return false };
        let read = || {
            let document = Document::parse(&place.text, markup);
            document.body.blocks.iter().filter(|block| block.kind == BlockKind::Code).map(Block::span).collect()
        };
        self.samples.borrow_mut().entry(place.path.clone()).or_insert_with(read).contains(place.span.start)
    }
}

/// `ADRs 0010–0106` speaks of many records, and of none in particular.
fn is_end_of_range(citation: &Reference) -> bool {
    let rest = citation.place.text[citation.place.span.end..].strip_prefix('–').and_then(Written::read);
    matches!((&citation.referent, rest), (Referent::Id(id), Some(last)) if last.number > id.number + 1)
}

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
    group.dedup_by(|a, b| a.place.path == b.place.path && a.place.start().line == b.place.start().line);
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
    first.related_each(group.into_iter().take(MAX_RELATED).map(|other| other.place), "and here")
}
