//! Counts how often each value occurs.

use std::hash::Hash;

use foldhash::HashMap;

pub struct Vote<T> {
    pub value: T,
    pub count: usize,
}

/// The commonest value first. Of two that tie, the one that occurred first leads.
pub fn tally<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<Vote<T>> {
    // For each value, its count and the position of its first occurrence.
    let mut seen: HashMap<T, (usize, usize)> = HashMap::default();
    for (at, value) in values.into_iter().enumerate() {
        seen.entry(value).or_insert((0, at)).0 += 1;
    }
    let mut votes = Vec::from_iter(seen);
    votes.sort_by_key(|(_, (count, first))| (std::cmp::Reverse(*count), *first));
    votes.into_iter().map(|(value, (count, _))| Vote { value, count }).collect()
}

pub fn commonest<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Option<T> {
    tally(values).into_iter().next().map(|vote| vote.value)
}
