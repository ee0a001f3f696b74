//! A team's own words, which are read before those of any language.

use std::sync::Arc;

use compact_str::CompactString;

use super::{State, match_phrase};
use crate::base::words;

/// Cheap to clone. Most logs have no words of their own, and their dialects are all equal.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dialect(Option<Arc<OwnWords>>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct OwnWords {
    labels: Vec<OwnLabel>,
    /// In lower case, with spaces for hyphens.
    states: Vec<(String, State)>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct OwnLabel {
    written: String,
    key: CompactString,
    /// The folded name of the field that it stands for.
    field: CompactString,
}

impl Dialect {
    /// `labels` are each a word and the name of its field.
    pub fn new<'a>(
        labels: impl IntoIterator<Item = (&'a str, &'a str)>,
        states: impl IntoIterator<Item = (&'a str, State)>,
    ) -> Dialect {
        let mut own = OwnWords { labels: Vec::new(), states: Vec::new() };
        for (word, field) in labels {
            own.labels.push(OwnLabel { written: word.to_owned(), key: words::fold(word), field: words::fold(field) });
        }
        for (word, state) in states {
            own.states.push((word.to_lowercase().replace(['-', '_'], " "), state));
        }
        let is_empty = own.labels.is_empty() && own.states.is_empty();
        Dialect((!is_empty).then(|| Arc::new(own)))
    }

    fn own_labels(&self) -> &[OwnLabel] {
        self.0.as_ref().map_or(&[], |own| &own.labels)
    }

    pub fn has_labels(&self) -> bool {
        !self.own_labels().is_empty()
    }

    /// The team's labels, as its settings spell them.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.own_labels().iter().map(|label| label.written.as_str())
    }

    /// The folded name of the field that the team means by a folded label.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.own_labels().iter().find(|label| label.key == key).map(|label| label.field.as_str())
    }

    /// The team's label for the field with this folded name.
    pub fn label(&self, field: &str) -> Option<&str> {
        self.own_labels().iter().find(|label| label.field == field).map(|label| label.written.as_str())
    }

    /// One of the team's words for `state`, in lower case.
    pub fn word(&self, state: State) -> Option<&str> {
        self.0.as_ref()?.states.iter().find(|(_, own)| *own == state).map(|(word, _)| word.as_str())
    }

    /// The state whose longest word of the team's `text` opens with, and that word's length.
    pub fn opening_state(&self, text: &str) -> Option<(State, usize)> {
        let states = &self.0.as_ref()?.states;
        let matching = states.iter().filter_map(|(word, state)| Some((match_phrase(text, word)?, *state)));
        matching.max().map(|(length, state)| (state, length))
    }
}
