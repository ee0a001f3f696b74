//! The language that a log is written in. Many logs have English states among headings in another language.

use super::vote;
use crate::config::Policy;
use crate::document::Document;
use crate::document::vocabulary::languages::{ALL, UNLISTED};
use crate::document::vocabulary::{Language, Languages};

#[derive(Debug, Clone, Copy)]
pub struct LogLanguages {
    /// The language of the statuses, and so of what is written beside one.
    pub states: &'static Language,
    pub sections: &'static Language,
}

impl Default for LogLanguages {
    fn default() -> LogLanguages {
        LogLanguages { states: Language::english(), sections: Language::english() }
    }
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

        let states = count(words.iter().copied(), Languages::of_state);
        let (sections, labels) = (count(sections, Languages::of_key), count(labels, Languages::of_key));
        let is_unknown = states.iter().chain(&sections).chain(&labels).all(|count| *count == 0);
        if is_unknown && words.iter().any(|word| policy.own_state(word).is_some()) {
            return LogLanguages { states: &UNLISTED, ..LogLanguages::default() };
        }
        LogLanguages {
            states: best(|at| (states[at], sections[at] + labels[at])),
            sections: best(|at| (sections[at], states[at] + labels[at])),
        }
    }
}

/// For each language in [`ALL`], how many of `words` it has.
fn count<'a>(words: impl Iterator<Item = &'a str>, languages_of: fn(&str) -> Languages) -> Vec<usize> {
    let mut counts = vec![0; ALL.len()];
    for vote in vote::tally(words) {
        let languages = languages_of(vote.value);
        for (_, count) in ALL.iter().zip(&mut counts).filter(|(language, _)| languages.contains(language)) {
            *count += vote.count;
        }
    }
    counts
}

/// The earliest of the languages that rank highest. `rank` is given a position in [`ALL`].
fn best(rank: impl Fn(usize) -> (usize, usize)) -> &'static Language {
    let latest_first = ALL.iter().enumerate().rev();
    latest_first.max_by_key(|(at, _)| rank(*at)).map_or(Language::english(), |(_, language)| language)
}
