//! The gist of a record, for programs that load the log.

use serde::Serialize;

use super::Document;
use super::vocabulary::Topic;
use crate::base::words;
use crate::markup::{Block, BlockKind};

const GIST_CHARS: usize = 500;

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
enum Verdict {
    Good,
    Bad,
    Neutral,
}

/// A paragraph above a list, such as "Positive:".
struct Caption {
    /// The heading that it stands under, beyond which it says nothing.
    heading: usize,
    leaning: Option<Verdict>,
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

impl Consequences {
    fn add(&mut self, leaning: Option<Verdict>, text: String) {
        match leaning {
            Some(Verdict::Good) => self.good.push(text),
            Some(Verdict::Bad) => self.bad.push(text),
            Some(Verdict::Neutral) => self.neutral.push(text),
            None => self.other.push(text),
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

/// The decision in brief.
pub fn decision(document: &Document) -> Option<String> {
    gist(document, Topic::Decision)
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

fn cut(text: String) -> String {
    let Some((limit, _)) = text.char_indices().nth(GIST_CHARS) else { return text };
    let end = text[..limit].rfind(' ').unwrap_or(limit);
    format!("{}…", &text[..end])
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
    let mut caption: Option<Caption> = None;
    for block in blocks.iter().filter(|block| is_bullet(block) || is_paragraph(block)) {
        let text = document.plain(&block.span());
        let heading = document.headings.partition_point(|heading| heading.span().start < block.span().start) - 1;
        if has_bullets && is_paragraph(block) {
            caption = Some(Caption { heading, leaning: leaning(&text) });
            continue;
        }
        caption.take_if(|caption| caption.heading != heading);
        let leaning =
            leaning(&text).or_else(|| caption.as_ref()?.leaning).or_else(|| leaning(&document.headings[heading].text));
        sorted.add(leaning, text);
    }
}

/// What the opening word says, where it is set off as a label: "Good, because" but not "Good tools cost more".
fn leaning(text: &str) -> Option<Verdict> {
    let word = words::split(text).next()?;
    let leaning = match word.to_lowercase().as_str() {
        "good" | "positive" | "pros" | "benefits" => Verdict::Good,
        "bad" | "negative" | "cons" | "drawbacks" => Verdict::Bad,
        "neutral" => Verdict::Neutral,
        _ => return None,
    };
    let rest = text.split_once(word)?.1.trim_start().to_lowercase();
    let is_label =
        !rest.starts_with(char::is_alphabetic) || rest.starts_with("consequences") || rest.starts_with("because");
    is_label.then_some(leaning)
}
