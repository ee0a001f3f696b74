//! Tells a template's prompts from the text that records are meant to keep.

use foldhash::HashSet;

use super::vote;
use crate::base::{phrasing, words};
use crate::document::{Document, State};
use crate::log::{Page, Record};
use crate::markup::{Block, BlockKind};

const MIN_PROMPT_WORDS: usize = 4;
const MIN_KEEPERS: usize = 2;

/// The templates' paragraphs, but for the boilerplate that settled records keep.
pub(super) fn prompts(templates: &[Page], records: &[Record]) -> HashSet<String> {
    let mut prompts: HashSet<String> =
        templates.iter().flat_map(|template| paragraphs(&template.document)).filter(|text| may_prompt(text)).collect();
    if prompts.is_empty() {
        return prompts;
    }
    let settled = records.iter().filter(|record| record.state != Some(State::Proposed));
    let kept_by = |record: &Record| -> HashSet<String> {
        paragraphs(&record.document).filter(|text| prompts.contains(text)).collect()
    };
    let kept: Vec<String> = settled.flat_map(kept_by).collect();
    for vote in vote::tally(kept) {
        // Nobody means to keep `{a prompt in braces}`, however many do.
        if vote.count >= MIN_KEEPERS && !vote.value.starts_with('{') {
            prompts.remove(&vote.value);
        }
    }
    prompts
}

fn may_prompt(text: &str) -> bool {
    let is_sentence = words::split(text).count() >= MIN_PROMPT_WORDS && !text.ends_with(':');
    is_sentence || text.starts_with(['{', '<']) && text.contains(' ')
}

fn paragraphs(document: &Document) -> impl Iterator<Item = String> {
    prose(document).map(|block| phrasing::one_line(&document.text[block.span()]))
}

/// The blocks that a prompt could be.
pub fn prose(document: &Document) -> impl Iterator<Item = &Block> {
    document.body.blocks.iter().filter(|block| match block.kind {
        // A prompt such as `<Say why>` is read as a tag, but has no attribute and is never closed.
        BlockKind::Html => !document.text[block.span()].contains(['/', '=']),
        kind => matches!(kind, BlockKind::Paragraph | BlockKind::Item),
    })
}
