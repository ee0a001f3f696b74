//! The language that a log is written in. Many logs have English states among headings in another language.

use super::vote;
use crate::config::Policy;
use crate::document::Document;
use crate::document::vocabulary::languages::{ALL, UNLISTED};
use crate::document::vocabulary::{Language, Languages};

#[derive(Debug, Clone, Copy)]
pub struct LogLanguages {
    /// Of the statuses, and so of what is written beside one.
    pub states: &'static Language,
    pub sections: &'static Language,
}

impl Default for LogLanguages {
    fn default() -> LogLanguages {
        LogLanguages { states: Language::english(), sections: Language::english() }
    }
}

/// How many words of each kind a language has among the log's.
#[derive(Clone, Copy, Default, PartialEq)]
struct Score {
    states: usize,
    sections: usize,
    labels: usize,
}

impl LogLanguages {
    pub(super) fn learn(documents: &[&Document], policy: &Policy) -> LogLanguages {
        let used = documents.iter().filter_map(|document| document.status()).map(|status| status.word.as_str());
        let words: Vec<&str> = used.chain(policy.states.iter().map(String::as_str)).collect();
        let headings = documents.iter().flat_map(|document| &document.headings);
        let sections = headings.filter(|heading| heading.topic.is_some()).map(|heading| heading.key.as_str());
        let keys = documents.iter().flat_map(|document| &document.fields).map(|field| field.key.as_str());
        // A team's own label goes by its field's English name.
        let labels = keys.filter(|key| policy.dialect.label(key).is_none());

        let mut scores = vec![Score::default(); ALL.len()];
        count(&mut scores, words.iter().copied(), Languages::of_state, |score| &mut score.states);
        count(&mut scores, sections, Languages::of_key, |score| &mut score.sections);
        count(&mut scores, labels, Languages::of_key, |score| &mut score.labels);
        if scores.iter().all(|score| *score == Score::default())
            && words.iter().any(|word| policy.own_state(word).is_some())
        {
            return LogLanguages { states: &UNLISTED, ..LogLanguages::default() };
        }
        LogLanguages {
            states: best(&scores, |score| (score.states, score.sections + score.labels)),
            sections: best(&scores, |score| (score.sections, score.states + score.labels)),
        }
    }
}

fn count<'a>(
    scores: &mut [Score],
    words: impl Iterator<Item = &'a str>,
    languages_of: fn(&str) -> Languages,
    counter: fn(&mut Score) -> &mut usize,
) {
    for vote in vote::tally(words) {
        let languages = languages_of(vote.value);
        for (language, score) in ALL.iter().zip(&mut *scores) {
            if languages.contains(language) {
                *counter(score) += vote.count;
            }
        }
    }
}

/// The earliest of those that rank highest.
fn best(scores: &[Score], rank: fn(&Score) -> (usize, usize)) -> &'static Language {
    let ranked = ALL.iter().zip(scores).rev();
    ranked.max_by_key(|(_, score)| rank(score)).map_or(Language::english(), |(language, _)| language)
}
