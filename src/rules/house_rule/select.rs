//! Decides which records a check's `where` selects.

use crate::base::words;
use crate::config::Policy;
use crate::config::checks::{CheckSettings, Selection};
use crate::document::State;
use crate::log::{Record, value};

pub struct Selector<'a> {
    selection: Option<&'a Selection>,
    policy: &'a Policy,
    states: Vec<State>,
    /// The statuses that mean no state in this log.
    words: Vec<&'a str>,
}

impl<'a> Selector<'a> {
    pub fn new(check: &'a CheckSettings, policy: &'a Policy) -> Selector<'a> {
        let selection = check.selection.as_ref();
        let mut selector = Selector { selection, policy, states: Vec::new(), words: Vec::new() };
        for word in selection.iter().flat_map(|selection| &selection.statuses) {
            match policy.own_state(word).or_else(|| State::spelled(word)) {
                Some(state) => selector.states.push(state),
                None => selector.words.push(word),
            }
        }
        selector
    }

    pub fn selects(&self, record: &Record) -> bool {
        let Some(Selection { statuses, paths, fields }) = self.selection else { return true };
        (statuses.is_empty() || self.has_status(record))
            && paths.as_ref().is_none_or(|paths| paths.covers(&record.path))
            && fields.iter().all(|(name, wanted)| value::has_value(record, self.policy, &name.key, &wanted.0))
    }

    fn has_status(&self, record: &Record) -> bool {
        let text = record.document.status().map_or("", |status| &status.text);
        record.state.is_some_and(|state| self.states.contains(&state))
            || self.words.iter().any(|word| opens_with(text, word))
    }
}

/// `On hold (until May)` opens with `on-hold`.
fn opens_with(text: &str, phrase: &str) -> bool {
    let mut written = words::split(text);
    words::split(phrase).all(|word| written.next().is_some_and(|next| value::is_alike(next, word)))
}
