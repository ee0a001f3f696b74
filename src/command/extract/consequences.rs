//! Sorts the sentences of a rationale into good, bad and neutral consequences.

use crate::base::words;
use crate::document::Document;
use crate::document::vocabulary::writing::{ABBREVIATIONS, CONSEQUENCE_CUES};
use crate::markup::{BlockKind, Markup, Syntax};

const GROUPS: [&str; 3] = ["Positive", "Negative", "Neutral"];

/// Each sentence with its group, in the order of the groups.
pub fn sort(rationale: &str, markup: Markup) -> Vec<(Option<&'static str>, String)> {
    let mut grouped: Vec<_> =
        sentences(rationale, markup).into_iter().map(|sentence| (Some(group_of(&sentence)), sentence)).collect();
    grouped.sort_by_key(|(group, _)| GROUPS.iter().position(|known| Some(*known) == *group));
    grouped
}

/// Splits at the ends of sentences and of list items. Code and tables stay with the sentence before them.
fn sentences(source: &str, markup: Markup) -> Vec<String> {
    let document = Document::parse(source, markup);
    // Headings, comments and frontmatter lie outside the blocks, so splitting would lose them.
    if !document.headings.is_empty() || !document.body.comments.is_empty() || document.frontmatter.is_some() {
        return vec![source.to_owned()];
    }
    let mut sentences = Vec::new();
    for block in &document.body.blocks {
        let written = source[block.span()].trim_end();
        if matches!(block.kind, BlockKind::Paragraph | BlockKind::Item) {
            sentences.extend(split(written, document.syntax()));
        } else if let Some(introduction) = sentences.last_mut() {
            *introduction += &format!("\n\n{written}");
        } else {
            sentences.push(written.to_owned());
        }
    }
    sentences
}

fn split(prose: &str, syntax: &dyn Syntax) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut sentence = String::new();
    let mut words = prose.split_whitespace().peekable();
    while let Some(word) = words.next() {
        if !sentence.is_empty() {
            sentence.push(' ');
        }
        sentence.push_str(word);
        let has_stop = word.ends_with(['.', '!', '?']) && !ABBREVIATIONS.contains(&word);
        let is_apart = |next: &&str| has_stop && !next.starts_with(char::is_lowercase) && syntax.is_closed(&sentence);
        if words.peek().is_none_or(is_apart) {
            sentences.push(std::mem::take(&mut sentence));
        }
    }
    sentences
}

fn group_of(sentence: &str) -> &'static str {
    let words: Vec<&str> = words::split(sentence.lines().next().unwrap_or("")).collect();
    let spaced = format!(" {} ", words.join(" ").to_lowercase());
    let has_cue = |cues: &[&str]| cues.iter().any(|cue| spaced.contains(&format!(" {cue} ")));
    CONSEQUENCE_CUES.iter().find(|(_, cues)| has_cue(cues)).map_or(GROUPS[0], |(group, _)| group)
}
