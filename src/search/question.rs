//! Ranks the records for some words: a reader's question, an agent's task, or a new record.

use serde::Serialize;

use super::Mentions;
use super::ranking::Ranking;
use super::ties::is_live_or_rejected;
use crate::base::{Span, SpanSet, phrasing, span, text};
use crate::load::Side;
use crate::log::Record;
use crate::markup::{Block, BlockKind};

/// A retired record is shown, but the one that replaced it comes first where both match alike.
const RETIRED_WEIGHT: f64 = 0.7;
/// The lead at which the words of a task, or of a new record, are taken to be about a record.
const TASK_LEAD: f64 = 1.0;
const NEIGHBOUR_LEAD: f64 = 0.75;
/// How many records are named where nobody asked for them.
const MAX_UNASKED: usize = 3;
/// A task may hold a pasted log. What it is about is said at the start.
const MAX_QUESTION_BYTES: usize = 8000;
const MAX_EXCERPT_CHARS: usize = 240;

pub struct Hit<'a> {
    pub record: &'a Record,
    pub excerpt: Excerpt,
    lead: f64,
}

/// The sentence of a record that matches best.
#[derive(Serialize)]
pub struct Excerpt {
    pub line: usize,
    pub text: String,
}

impl Side {
    /// The best `limit` records that have any word of `question`, and how many more have one.
    pub fn search(&self, question: &str, limit: usize) -> (Vec<Hit<'_>>, usize) {
        best(self.all_records().collect(), question, &Mentions::of(self), limit)
    }

    /// The few live or rejected records that a task is surely about.
    pub fn bearing_on_task(&self, task: &str) -> Vec<&Record> {
        let records = self.all_records().filter(|record| is_live_or_rejected(record)).collect();
        let (hits, _) = best(records, task, &Mentions::of(self), MAX_UNASKED);
        hits.into_iter().take_while(|hit| hit.lead >= TASK_LEAD).map(|hit| hit.record).collect()
    }

    /// The few live or rejected records on the subject of `record` that it does not cite. `text` is what its author has
    /// written besides the title, since a template's prompts are about nothing.
    pub fn neighbours<'a>(&'a self, record: &Record, text: &str, mentions: &Mentions) -> Vec<&'a Record> {
        let others = self.all_records().filter(|other| other.handle() != record.handle() && is_live_or_rejected(other));
        let title = record.title().unwrap_or("");
        let (hits, _) = best(others.collect(), &[title, title, text].join("\n"), mentions, 2 * MAX_UNASKED);
        let near = hits.into_iter().filter(|hit| hit.lead >= NEIGHBOUR_LEAD && !mentions.connect(record, hit.record));
        near.map(|hit| hit.record).take(MAX_UNASKED).collect()
    }
}

fn best<'a>(records: Vec<&'a Record>, question: &str, mentions: &Mentions, limit: usize) -> (Vec<Hit<'a>>, usize) {
    let ranking = Ranking::new(&records, text::head(question, MAX_QUESTION_BYTES));
    let rank = |at: usize| (at, weight_of(records[at]) * (ranking.share(at) + mentions.standing(records[at])));
    let mut found: Vec<(usize, f64)> = (0..records.len()).filter(|at| ranking.share(*at) > 0.0).map(rank).collect();
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    let hit = |&(at, _): &(usize, f64)| Hit {
        record: records[at],
        excerpt: excerpt(records[at], &ranking),
        lead: ranking.lead(at),
    };
    (found.iter().take(limit).map(hit).collect(), found.len().saturating_sub(limit))
}

/// What a record's rank is multiplied by.
pub(super) fn weight_of(record: &Record) -> f64 {
    if record.is_retired() { RETIRED_WEIGHT } else { 1.0 }
}

fn excerpt(record: &Record, ranking: &Ranking) -> Excerpt {
    let (span, text) = best_sentence(record, ranking);
    let text = phrasing::shortened(around_match(&text, ranking), MAX_EXCERPT_CHARS);
    Excerpt { line: record.place(span).start().line, text }
}

/// Where the record matches best, and its words there. The title stands in where no sentence matches.
pub(super) fn best_sentence(record: &Record, ranking: &Ranking) -> (Span, String) {
    let document = &record.document;
    let links = document.link_spans();
    let mut best: Option<(f64, &Block, Span)> = None;
    for block in &document.body.blocks {
        for sentence in sentences(&document.text, block, &links) {
            let mut terms = Vec::new();
            ranking.terms.find(&document.text[sentence.clone()], |term| terms.push(term));
            terms.sort_unstable();
            terms.dedup();
            let weight: f64 = terms.iter().map(|term| ranking.weights[*term]).sum();
            if weight > best.as_ref().map_or(0.0, |(best, ..)| *best) {
                best = Some((weight, block, sentence));
            }
        }
    }
    match best {
        Some((_, block, span)) if is_prose(block) => (span.clone(), document.plain(&span)),
        Some((_, _, span)) => (span.clone(), phrasing::one_line(&document.text[span])),
        None => (document.headline(), record.title().unwrap_or("").to_owned()),
    }
}

/// A long sentence from a little before its first word of the question.
fn around_match<'a>(text: &'a str, ranking: &Ranking) -> &'a str {
    let first = text.split(' ').find(|word| ranking.terms.are_in(word)).and_then(|word| text.find(word)).unwrap_or(0);
    let start = text.floor_char_boundary(first.saturating_sub(MAX_EXCERPT_CHARS / 2));
    &text[text[..start].rfind(' ').map_or(0, |gap| gap + 1)..]
}

fn is_prose(block: &Block) -> bool {
    matches!(block.kind, BlockKind::Paragraph | BlockKind::Item)
}

/// The sentences of prose, or the lines of any other block. None ends inside one of `links`.
fn sentences(text: &str, block: &Block, links: &SpanSet) -> Vec<Span> {
    let whole = block.span();
    let is_end = |(at, mark): &(usize, &str)| match *mark {
        "\n" => !is_prose(block),
        "." => {
            is_prose(block)
                && !links.contains(whole.start + at)
                && text[whole.start + at + 1..].starts_with(char::is_whitespace)
        }
        _ => true,
    };
    let ends = text[whole.clone()].match_indices(['\n', '.', '。']).filter(is_end);
    let mut start = whole.start;
    let ends = ends.map(|(at, mark)| whole.start + at + mark.len()).chain([whole.end]);
    ends.map(|end| span::trim(text, std::mem::replace(&mut start, end)..end)).collect()
}
