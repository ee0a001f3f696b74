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
    decision_summary: Option<String>,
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

impl Digest {
    pub fn of(document: &Document) -> Digest {
        let blocks = |topic: Topic| document.section_on(topic).map_or(&[][..], |at| document.section_blocks(at));
        let is_paragraph = |block: &&Block| block.kind == BlockKind::Paragraph && block.depth == 0;
        // A section of nothing but bullets has those for its gist.
        let gist = |topic: Topic| match blocks(topic).iter().find(is_paragraph) {
            Some(paragraph) => Some(cut(document.plain(&paragraph.span()))),
            None => Some(cut(bullets(document, blocks(topic)).join(" "))).filter(|gist| !gist.is_empty()),
        };
        Digest {
            context: gist(Topic::Context),
            decision_summary: gist(Topic::Decision),
            considered_options: options(document),
            consequences: consequences(document),
            confirmation: gist(Topic::Confirmation),
            constraints: bullets(document, blocks(Topic::Constraints)),
        }
    }
}

fn is_bullet(block: &&Block) -> bool {
    block.kind == BlockKind::Item && block.depth == 1
}

fn bullets(document: &Document, blocks: &[Block]) -> Vec<String> {
    blocks.iter().filter(is_bullet).map(|block| document.plain(&block.span())).collect()
}

fn cut(text: String) -> String {
    match text.char_indices().nth(GIST_CHARS) {
        Some((at, _)) => {
            format!("{}…", text[..at].rsplit_once(' ').map_or(&text[..at], |(whole_words, _)| whole_words))
        }
        None => text,
    }
}

/// The section's own bullets, or else its subheadings.
fn options(document: &Document) -> Vec<String> {
    let Some(at) = document.section_on(Topic::Options) else { return Vec::new() };
    let (headings, blocks) = (&document.headings, document.section_blocks(at));
    let subheadings: Vec<_> =
        headings[at + 1..].iter().take_while(|heading| heading.level > headings[at].level).collect();
    let own =
        blocks.partition_point(|block| subheadings.first().is_none_or(|first| block.span().start < first.span().start));
    let listed = bullets(document, &blocks[..own]);
    if listed.is_empty() {
        subheadings
            .iter()
            .filter(|heading| heading.level == subheadings[0].level)
            .map(|heading| heading.text.to_string())
            .collect()
    } else {
        listed
    }
}

fn consequences(document: &Document) -> Consequences {
    let headings = &document.headings;
    // Older MADR has only `Positive Consequences` and `Negative Consequences`.
    let sections: Vec<usize> = match document.section_on(Topic::Consequences) {
        Some(at) => vec![at],
        None => {
            document.sections().filter(|(_, heading)| heading.key.ends_with("consequences")).map(|(at, _)| at).collect()
        }
    };
    let mut sorted = Consequences::default();
    for blocks in sections.into_iter().map(|at| document.section_blocks(at)) {
        let has_bullets = blocks.iter().any(|block| is_bullet(&block));
        let mut label: Option<(usize, String)> = None;
        for block in
            blocks.iter().filter(|block| is_bullet(block) || block.kind == BlockKind::Paragraph && block.depth == 0)
        {
            let (text, heading) = (
                document.plain(&block.span()),
                headings.partition_point(|heading| heading.span().start < block.span().start) - 1,
            );
            if has_bullets && block.kind == BlockKind::Paragraph {
                // As in `**Positive:**` above a list.
                label = Some((heading, text));
                continue;
            }
            let group = label.as_ref().filter(|(under, _)| *under == heading).map_or("", |(_, label)| label);
            let list = match [&text, group, &headings[heading].text].into_iter().find_map(leaning) {
                Some(1) => &mut sorted.good,
                Some(-1) => &mut sorted.bad,
                Some(_) => &mut sorted.neutral,
                None => &mut sorted.other,
            };
            list.push(text);
        }
    }
    sorted
}

/// 1, -1 or 0 where the text opens with a word for good, bad or neutral that is set off as a label.
fn leaning(text: &str) -> Option<i8> {
    let word = words::split(text).next()?;
    let rest = text.split_once(word)?.1.trim_start().to_lowercase();
    let is_label =
        !rest.starts_with(char::is_alphabetic) || rest.starts_with("consequences") || rest.starts_with("because");
    match word.to_lowercase().as_str() {
        "good" | "positive" | "pros" | "benefits" if is_label => Some(1),
        "bad" | "negative" | "cons" | "drawbacks" if is_label => Some(-1),
        "neutral" if is_label => Some(0),
        _ => None,
    }
}
