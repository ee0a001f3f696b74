//! Tells a template's prompts from the text that records are meant to keep.

use foldhash::HashSet;

use super::vote;
use crate::base::{phrasing, words};
use crate::document::{Document, State};
use crate::log::{Page, Record};
use crate::markup::{Block, BlockKind};

const MIN_PROMPT_WORDS: usize = 4;
const MIN_KEEPERS: usize = 2;

/// Paragraphs of a log's templates that a record is meant to replace.
#[derive(Debug, Default)]
pub struct Prompts {
    /// The prompts, each on one line.
    texts: HashSet<String>,
    /// Their first letters, which rule out nearly every other paragraph without a copy of it.
    openings: HashSet<Opening>,
}

impl Prompts {
    /// The templates' paragraphs, but for the boilerplate that settled records keep.
    pub(super) fn learn(templates: &[Page], records: &[Record]) -> Prompts {
        let all = templates.iter().flat_map(|template| paragraphs(&template.document));
        let texts: HashSet<String> = all.map(phrasing::one_line).filter(|text| may_prompt(text)).collect();
        let mut prompts = Prompts { openings: texts.iter().map(|text| opening(text)).collect(), texts };
        if prompts.texts.is_empty() {
            return prompts;
        }
        let settled = records.iter().filter(|record| record.state != Some(State::Proposed));
        let kept_by = |record: &Record| -> HashSet<String> {
            paragraphs(&record.document).filter(|source| prompts.contains(source)).map(phrasing::one_line).collect()
        };
        let kept: Vec<String> = settled.flat_map(kept_by).collect();
        for vote in vote::tally(kept) {
            // Nobody means to keep `{a prompt in braces}`, however many do.
            if vote.count >= MIN_KEEPERS && !vote.value.starts_with('{') {
                prompts.texts.remove(&vote.value);
            }
        }
        prompts
    }

    pub fn contains(&self, source: &str) -> bool {
        !self.texts.is_empty()
            && self.openings.contains(&opening(source))
            && self.texts.contains(&phrasing::one_line(source))
    }
}

type Opening = [char; 6];

fn opening(source: &str) -> Opening {
    let mut letters = source.chars().filter(|c| !c.is_whitespace());
    std::array::from_fn(|_| letters.next().unwrap_or(' '))
}

fn may_prompt(text: &str) -> bool {
    let is_sentence = words::split(text).count() >= MIN_PROMPT_WORDS && !text.ends_with(':');
    is_sentence || text.starts_with(['{', '<']) && text.contains(' ')
}

fn paragraphs(document: &Document) -> impl Iterator<Item = &str> {
    prose(document).map(|block| &document.text[block.span()])
}

/// The blocks that a prompt could be.
pub fn prose(document: &Document) -> impl Iterator<Item = &Block> {
    document.body.blocks.iter().filter(|block| match block.kind {
        // A prompt such as `<Say why>` is read as a tag, but has no attribute and is never closed.
        BlockKind::Html => !document.text[block.span()].contains(['/', '=']),
        kind => matches!(kind, BlockKind::Paragraph | BlockKind::Item),
    })
}

/// The first word of each choice in a template's status, such as `shipped` in "proposed | shipped (with the date)".
pub(super) fn offered_states(template: &Document) -> Vec<String> {
    let source = template.status().and_then(|status| template.text.get(template.text.whole_lines(&status.extent)));
    let Some(source) = source else { return Vec::new() };
    let choices = source.split(['|', ',', '/', ':', '\n', '#']).flat_map(|choice| choice.split(" or "));
    choices.filter_map(|choice| words::split(choice).next()).map(str::to_lowercase).collect()
}

/// Whether the field's own line says "optional", or a comment above it in the frontmatter does.
pub(super) fn calls_optional(template: &Document, key: &str) -> bool {
    let Some(field) = template.fields.iter().find(|field| field.key == key) else { return false };
    let line = template.text.line_at(field.label_span.start);
    let is_comment = |above: &&str| line.start < template.body_start() && above.starts_with('#');
    let lines = template.text[..line.start].lines().filter(is_comment).chain([&template.text[line.clone()]]);
    lines.flat_map(words::split).any(|word| word.eq_ignore_ascii_case("optional"))
}
