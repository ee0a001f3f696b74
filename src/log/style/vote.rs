//! Counts how often each value occurs.

use std::hash::Hash;

use foldhash::HashMap;

pub struct Vote<T> {
    pub value: T,
    pub count: usize,
    /// The position of its first occurrence.
    first: usize,
}

/// The commonest value first. Of two that tie, the one that occurred first leads.
pub fn tally<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<Vote<T>> {
    let mut seen: HashMap<T, Vote<()>> = HashMap::default();
    for (at, value) in values.into_iter().enumerate() {
        seen.entry(value).or_insert(Vote { value: (), count: 0, first: at }).count += 1;
    }
    let mut votes: Vec<Vote<T>> =
        seen.into_iter().map(|(value, vote)| Vote { value, count: vote.count, first: vote.first }).collect();
    votes.sort_by_key(|vote| (std::cmp::Reverse(vote.count), vote.first));
    votes
}

pub fn commonest<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Option<T> {
    tally(values).into_iter().next().map(|vote| vote.value)
}
