//! Scores records by the words that they share with a query.
//!
//! The score is BM25 with a late saturation, since a record that keeps coming back to a word is about it. Every run
//! counts the words anew, which takes less than reading an index would.

use rayon::prelude::*;

use super::terms::Terms;
use crate::log::Record;
use crate::markup::{Block, BlockKind};

/// A term has half of its weight at this many uses, in the query and in a record.
const SATURATION: f64 = 8.0;
/// A use in the title counts as this many in the body.
const TITLE_USES: f64 = 8.0;
/// A use in a code sample counts as this much, since a sample shares its keywords and stock names with any code.
const SAMPLE_USES: f64 = 0.5;
const PAIR_WEIGHT: f64 = 0.6;
/// A lead is measured against the record in this place.
const FIELD_PLACE: usize = 5;
const MIN_FOR_A_LEAD: usize = 3 * FIELD_PLACE;
/// A short text cannot lead by much. A record that has this much of it, in so many terms, needs only half the lead.
const NEARLY_ALL: (f64, usize) = (0.9, 6);
const MAX_WORDS_SHOWN: usize = 5;

/// The scores of some records, in the order that they were given in.
pub struct Ranking {
    pub terms: Terms,
    /// What each term is worth: more if it is rare in the log, and frequent in the query.
    pub weights: Vec<f64>,
    uses: Vec<Uses>,
    mean_length: f64,
    scores: Vec<f64>,
    best: f64,
    /// The score of the record in `FIELD_PLACE`.
    field: f64,
    /// How far scores lie apart by chance. It grows with the query.
    spread: f64,
}

/// The terms that one record has.
struct Uses {
    /// In words.
    length: usize,
    terms: Vec<TermUses>,
}

#[derive(Clone, Copy)]
struct TermUses {
    term: u32,
    in_text: u32,
    in_samples: u32,
    in_title: u32,
}

impl Ranking {
    pub fn new(records: &[&Record], query: &str) -> Ranking {
        let terms = Terms::of(query);
        let blank = || vec![usize::MAX; terms.all.len()];
        let uses: Vec<Uses> =
            records.par_iter().map_init(blank, |places, record| count(record, &terms, places)).collect();
        let mut holders = vec![0.0; terms.all.len()];
        uses.iter().flat_map(|uses| &uses.terms).for_each(|used| holders[used.term as usize] += 1.0);
        let total = records.len() as f64;
        let rarity = |holders: f64| (1.0 + (total - holders + 0.5) / (holders + 0.5)).ln();
        let mut weights = Vec::new();
        for (term, holders) in terms.all.iter().zip(holders) {
            let emphasis = (SATURATION + 1.0) * term.count / (term.count + SATURATION);
            let share = if term.word.is_some() { 1.0 } else { PAIR_WEIGHT };
            weights.push(if holders > 0.0 { rarity(holders) * emphasis * share } else { 0.0 });
        }
        let mean_length = uses.iter().map(|uses| uses.length as f64).sum::<f64>().max(1.0) / total.max(1.0);
        let spread = (weights.iter().sum::<f64>() * rarity(1.0)).sqrt();
        let mut ranking =
            Ranking { terms, weights, uses, mean_length, scores: Vec::new(), best: 0.0, field: 0.0, spread };
        ranking.scores = (0..records.len()).map(|at| ranking.parts(at).map(|(_, part)| part).sum()).collect();
        let mut sorted = ranking.scores.clone();
        sorted.sort_by(|a, b| b.total_cmp(a));
        [ranking.best, ranking.field] = [1, FIELD_PLACE].map(|place| sorted.get(place - 1).copied().unwrap_or(0.0));
        ranking
    }

    /// Each term of the record at `at`, with what it adds to the score.
    fn parts(&self, at: usize) -> impl Iterator<Item = (usize, f64)> {
        let Uses { length, terms } = &self.uses[at];
        let size = 0.25 + 0.75 * *length as f64 / self.mean_length;
        terms.iter().map(move |used| {
            let in_body = f64::from(used.in_text) + SAMPLE_USES * f64::from(used.in_samples);
            let uses = in_body / size + TITLE_USES * f64::from(used.in_title);
            (used.term as usize, self.weights[used.term as usize] * uses / (uses + SATURATION))
        })
    }

    /// The record's score over the best one, from 0 to 1.
    pub fn share(&self, at: usize) -> f64 {
        if self.scores[at] > 0.0 { self.scores[at] / self.best } else { 0.0 }
    }

    /// How far the record is ahead of the field. At about 1, it is the right one for a file about four times in five.
    pub fn lead(&self, at: usize) -> f64 {
        let lead = if self.scores[at] > 0.0 { (self.scores[at] - self.field) / self.spread } else { 0.0 };
        let held: f64 = self.parts(at).map(|(term, _)| self.weights[term]).sum();
        let has_nearly_all =
            held >= NEARLY_ALL.0 * self.weights.iter().sum::<f64>() && self.uses[at].terms.len() >= NEARLY_ALL.1;
        if has_nearly_all { 2.0 * lead } else { lead }
    }

    /// Whether there are too few records for a lead to mean much.
    pub fn is_too_small_to_lead(&self) -> bool {
        self.scores.len() < MIN_FOR_A_LEAD
    }

    /// The words that count most for the record.
    pub fn words(&self, at: usize) -> Vec<String> {
        let mut parts: Vec<(usize, f64)> = self.parts(at).collect();
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        parts.iter().filter_map(|(term, _)| self.terms.all[*term].word.clone()).take(MAX_WORDS_SHOWN).collect()
    }
}

/// `places` is room to work in. It says where each term is in the result, and is left blank again.
fn count(record: &Record, terms: &Terms, places: &mut [usize]) -> Uses {
    let mut found: Vec<TermUses> = Vec::new();
    let mut note = |term: usize, add: fn(&mut TermUses)| {
        if places[term] == usize::MAX {
            places[term] = found.len();
            found.push(TermUses { term: term as u32, in_text: 0, in_samples: 0, in_title: 0 });
        }
        add(&mut found[places[term]]);
    };
    let (text, mut length, mut done) = (&record.document.text, 0, 0);
    let samples = record.document.body.blocks.iter().filter(|block| block.kind == BlockKind::Code).map(Block::span);
    for sample in samples.chain(std::iter::once(text.len()..text.len())) {
        let prose = text.get(done..sample.start).unwrap_or("");
        length += terms.find(prose, |term| note(term, |uses| uses.in_text += 1));
        length += terms.find(&text[sample.clone()], |term| note(term, |uses| uses.in_samples += 1));
        done = sample.end;
    }
    terms.find(record.title().unwrap_or(record.name.slug()), |term| note(term, |uses| uses.in_title += 1));
    found.iter().for_each(|used| places[used.term as usize] = usize::MAX);
    Uses { length, terms: found }
}
