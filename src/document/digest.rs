//! The gist of a record, for programs that load the log.

use serde::Serialize;

use super::vocabulary::prose::{DECIDES, PREAMBLES};
use super::vocabulary::{SUMMARY_LABELS, Topic};
use super::{Document, Field, Heading, date, vocabulary};
use crate::base::text::head;
use crate::base::{phrasing, words};
use crate::markup::{Block, BlockKind, FieldForm, Link};

const GIST_CHARS: usize = 500;
/// How far into its section the deciding paragraph is looked for.
const MAX_LEADING_BLOCKS: usize = 12;
/// Text that ends so only leads up to what follows.
const INTRODUCES: [char; 2] = [':', '：'];

#[derive(Debug, Serialize)]
pub struct Digest {
    pub context: Option<String>,
    pub decision_summary: Option<String>,
    considered_options: Vec<String>,
    consequences: Consequences,
    confirmation: Option<String>,
    constraints: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
struct Consequences {
    good: Vec<String>,
    bad: Vec<String>,
    neutral: Vec<String>,
    other: Vec<String>,
}

#[derive(Clone, Copy)]
enum Leaning {
    Good,
    Bad,
    Neutral,
}

impl Digest {
    pub fn of(document: &Document) -> Digest {
        Digest {
            context: gist(document, Topic::Context),
            decision_summary: decision(document),
            considered_options: options(document),
            consequences: consequences(document),
            confirmation: gist(document, Topic::Confirmation),
            constraints: bullets(document, blocks_on(document, Topic::Constraints)),
        }
    }
}

fn blocks_on(document: &Document, topic: Topic) -> &[Block] {
    document.section_on(topic).map_or(&[], |at| document.section_blocks(at))
}

fn is_paragraph(block: &Block) -> bool {
    block.kind == BlockKind::Paragraph && block.depth == 0
}

fn is_bullet(block: &Block) -> bool {
    block.kind == BlockKind::Item && block.depth == 1
}

fn bullets(document: &Document, blocks: &[Block]) -> Vec<String> {
    blocks.iter().filter(|block| is_bullet(block)).map(|block| document.plain(&block.span())).collect()
}

fn gist(document: &Document, topic: Topic) -> Option<String> {
    opening(document, document.section_on(topic)?).map(cut)
}

/// The decision in brief: from its section, else from what sums the record up, else the title, which names it.
pub fn decision(document: &Document) -> Option<String> {
    let of_section = |at: usize| decided_in(document, at);
    let summary = |label: &&str| {
        let is_named = |heading: &Heading| heading.key == *label || heading.label == *label;
        let section = document.sections().find(|(_, heading)| is_named(heading));
        section.and_then(|(at, _)| of_section(at)).or_else(|| whole_value(document, document.field(label)?))
    };
    let labelled = || {
        let mut fields = document.fields.iter().filter(|field| Topic::of(&field.key) == Some(Topic::Decision));
        whole_value(document, fields.next().filter(|_| document.is_entry())?)
    };
    let near = || document.sections().filter(|(_, it)| names_a_decision(it)).find_map(|(at, _)| of_section(at));
    let found = document.section_on(Topic::Decision).and_then(of_section).or_else(labelled).or_else(near);
    let found = found.or_else(|| SUMMARY_LABELS.iter().find_map(summary)).or_else(|| preamble(document));
    // "TBD" and a template's "{title of option 1}" decide nothing, so the title says more.
    let is_stub = |text: &str| vocabulary::is_nothing(text) && words::split(text).count() <= 2;
    let found = found.filter(|text| !has_prompt(text) && !is_stub(text));
    found.or_else(|| Some(document.title.as_ref()?.text.to_string())).filter(|text| !text.is_empty()).map(cut)
}

/// Whether a heading is like "Decision 1: queues" or "Design decisions", and not like "Decision drivers".
fn names_a_decision(heading: &Heading) -> bool {
    let last = words::without_numbers(heading.text.split([':', '(', '—']).next().unwrap_or("")).last();
    last.is_some_and(|word| Topic::of(&words::fold(word)) == Some(Topic::Decision))
}

fn has_prompt(text: &str) -> bool {
    let mut in_braces = text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
    in_braces.any(|(it, _)| it.contains(' ') && it.chars().all(|c| c.is_alphanumeric() || c == ' '))
}

/// A field's value with the lines that it wraps onto.
fn whole_value(document: &Document, field: &Field) -> Option<String> {
    let end = document.body.block_at(field.span.start).map_or(field.span.end, |block| block.span().end);
    let next = document.fields.iter().map(|other| other.label_span.start).filter(|at| *at > field.span.start).min();
    let is_last =
        !matches!(field.form, FieldForm::Frontmatter | FieldForm::Table) && next.is_none_or(|next| next > end);
    let value = if is_last { document.plain(&(field.span.start..end.max(field.span.end))) } else { field.text.clone() };
    Some(value).filter(|value| !value.is_empty())
}

/// What a section opens with. Where that is a subsection, the headings of its subsections name the parts.
fn decided_in(document: &Document, section: usize) -> Option<String> {
    let (blocks, span) = (document.section_blocks(section), document.section_span(section));
    let inner = document.headings[section + 1..].iter().take_while(|heading| heading.span().start < span.end);
    let Some(first) = inner.clone().next() else { return in_brief(document, from_deciding(document, blocks)) };
    let own = &blocks[..blocks.partition_point(|block| block.span().start < first.span().start)];
    let own = in_brief(document, from_deciding(document, own));
    if own.as_ref().is_some_and(|own| !own.ends_with(INTRODUCES)) {
        return own;
    }
    let parts = inner.filter(|heading| heading.level == first.level && heading.topic.is_none());
    let parts: Vec<&str> = parts.map(|heading| heading.text.trim_end_matches(INTRODUCES)).collect();
    let says_enough =
        parts.len() > 1 && parts.iter().map(|part| words::split(part).count()).sum::<usize>() >= 4 * parts.len();
    if !says_enough {
        return in_brief(document, blocks);
    }
    Some(format!("{} {}", own.unwrap_or_default(), parts.join("; ")).trim_start().to_owned())
}

/// `blocks` from the paragraph that says what was decided, if the ones before it only lead up to that.
fn from_deciding<'a>(document: &Document, blocks: &'a [Block]) -> &'a [Block] {
    let decides = |block: &Block, at_start: bool| {
        let text = document.shown_text(block).to_lowercase();
        DECIDES.iter().any(|phrase| if at_start { text.starts_with(phrase) } else { text.contains(phrase) })
    };
    let own_words = blocks.iter().position(|block| !block.quoted && is_prose(block));
    let Some(first) = own_words.filter(|at| !is_preamble(&document.shown_text(&blocks[*at]))) else {
        let next = blocks.iter().position(|block| is_prose(block) && !is_preamble(&document.shown_text(block)));
        return &blocks[next.unwrap_or(0)..];
    };
    if blocks[..=first].iter().any(|block| decides(block, false)) {
        return blocks;
    }
    let later = blocks.iter().take(MAX_LEADING_BLOCKS).position(|block| is_paragraph(block) && decides(block, true));
    &blocks[later.unwrap_or(0)..]
}

fn is_preamble(text: &str) -> bool {
    PREAMBLES.iter().any(|opening| words::strip_prefix_ignore_case(text, opening).is_some())
}

/// Whether a list item only links to a place in its own document, as in a table of contents.
fn is_contents_entry(document: &Document, block: &Block) -> bool {
    let links = &document.body.links;
    let first = links.get(links.partition_point(|link| link.span.start < block.span().start));
    let is_all = |link: &Link| link.span.start <= block.span().start && link.span.end + 2 >= block.span().end;
    block.kind == BlockKind::Item && first.is_some_and(|link| link.destination.starts_with('#') && is_all(link))
}

/// The prose under the title of a record that has no sections.
fn preamble(document: &Document) -> Option<String> {
    let blocks = &document.body.blocks;
    let holds_a_field = |block: &Block| document.fields.iter().any(|field| block.span().contains(&field.span.start));
    let first = blocks.iter().position(|block| is_paragraph(block) && !holds_a_field(block))?;
    in_brief(document, &blocks[first..]).filter(|_| document.sections().next().is_none())
}

/// The first of `blocks`, with the list or the further blocks that it introduces.
pub(super) fn in_brief(document: &Document, blocks: &[Block]) -> Option<String> {
    let mut text = String::new();
    let is_aside = |block: &&Block| {
        block.kind == BlockKind::Html
            || document.body.comments.contains(&block.span())
            || is_contents_entry(document, block)
    };
    let mut blocks = blocks.iter().filter(|block| !is_aside(block)).peekable();
    while let Some(block) = blocks.next().filter(|_| text.len() < 4 * GIST_CHARS) {
        let is_list_going_on = block.kind == BlockKind::Item && blocks.peek().is_some_and(|next| next.depth > 0);
        let words = document.shown_text(block);
        if !text.is_empty() && !words.is_empty() {
            text += if text.ends_with(['.', ';', ',', ':', '：', '。']) { " " } else { "; " };
        }
        text += &words;
        let is_dated_entry = block.depth == 1 && date::find_iso(head(&words, 20)).is_some();
        if !text.is_empty() && !text.ends_with(INTRODUCES) && (!is_list_going_on || is_dated_entry) {
            break;
        }
    }
    (!text.is_empty()).then_some(text)
}

pub(super) fn is_prose(block: &Block) -> bool {
    is_paragraph(block) || is_bullet(block)
}

/// A section's first paragraph, or else its bullets.
pub fn opening(document: &Document, section: usize) -> Option<String> {
    let blocks = document.section_blocks(section);
    if let Some(paragraph) = blocks.iter().find(|block| is_paragraph(block)) {
        return Some(document.plain(&paragraph.span()));
    }
    let joined = bullets(document, blocks).join(" ");
    (!joined.is_empty()).then_some(joined)
}

/// Shortens a gist. It drops what is struck out with a space before the closing marks, which Markdown leaves standing.
pub(super) fn cut(text: String) -> String {
    let pieces: Vec<&str> = text.split("~~").collect();
    let kept =
        if pieces.len() % 2 == 1 { phrasing::joined_on_one_line(pieces.into_iter().step_by(2)) } else { text.clone() };
    phrasing::shortened(&kept, GIST_CHARS)
}

/// The section's own bullets, or else its subheadings.
fn options(document: &Document) -> Vec<String> {
    let Some(at) = document.section_on(Topic::Options) else { return Vec::new() };
    let (headings, blocks) = (&document.headings, document.section_blocks(at));
    let subheadings = headings[at + 1..].iter().take_while(|heading| heading.level > headings[at].level);
    let Some(first) = subheadings.clone().next() else { return bullets(document, blocks) };
    let own = &blocks[..blocks.partition_point(|block| block.span().start < first.span().start)];
    let listed = bullets(document, own);
    if !listed.is_empty() {
        return listed;
    }
    subheadings.filter(|heading| heading.level == first.level).map(|heading| heading.text.to_string()).collect()
}

fn consequences(document: &Document) -> Consequences {
    let mut sorted = Consequences::default();
    if let Some(at) = document.section_on(Topic::Consequences) {
        sort_section(document, at, &mut sorted);
        return sorted;
    }
    // Older MADR has only `Positive Consequences` and `Negative Consequences`.
    for (at, heading) in document.sections() {
        if heading.key.ends_with("consequences") {
            sort_section(document, at, &mut sorted);
        }
    }
    sorted
}

/// Each consequence leans as its own first word does, or else its caption, or else its heading.
fn sort_section(document: &Document, section: usize, sorted: &mut Consequences) {
    let blocks = document.section_blocks(section);
    let has_bullets = blocks.iter().any(is_bullet);
    // A caption is a paragraph above a list, such as "Positive:". It says nothing beyond the heading that it is under.
    let mut caption: Option<(usize, Leaning)> = None;
    for block in blocks.iter().filter(|block| is_prose(block)) {
        let text = document.plain(&block.span());
        let heading = document.headings.partition_point(|heading| heading.span().start < block.span().start) - 1;
        if has_bullets && is_paragraph(block) {
            caption = leaning(&text).map(|leaning| (heading, leaning));
            continue;
        }
        let of_caption = caption.filter(|(under, _)| *under == heading).map(|(_, leaning)| leaning);
        let leaning = leaning(&text).or(of_caption).or_else(|| leaning(&document.headings[heading].text));
        match leaning {
            Some(Leaning::Good) => sorted.good.push(text),
            Some(Leaning::Bad) => sorted.bad.push(text),
            Some(Leaning::Neutral) => sorted.neutral.push(text),
            None => sorted.other.push(text),
        }
    }
}

/// What the opening word says, where it is set off as a label: "Good, because" but not "Good tools cost more".
fn leaning(text: &str) -> Option<Leaning> {
    let word = words::split(text).next()?;
    let leaning = match word.to_lowercase().as_str() {
        "good" | "positive" | "pros" | "benefits" => Leaning::Good,
        "bad" | "negative" | "cons" | "drawbacks" => Leaning::Bad,
        "neutral" => Leaning::Neutral,
        _ => return None,
    };
    let rest = text.split_once(word)?.1.trim_start().to_lowercase();
    let is_label =
        !rest.starts_with(char::is_alphabetic) || rest.starts_with("consequences") || rest.starts_with("because");
    is_label.then_some(leaning)
}
