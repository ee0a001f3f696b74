//! Pairs what is there now with what was there before, one for one.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

/// How many old items with one key a new item is compared with.
const MAX_COMPARED: usize = 16;

/// Two lists whose items are paired in rounds, from the closest likeness to the loosest.
///
/// An old item answers for one new item only, so a third copy of what was there twice stays unmatched.
pub struct Matching<'a, T> {
    old: &'a [T],
    new: &'a [T],
    is_taken: Vec<bool>,
    /// For each new item, the position of its old one.
    pub pairs: Vec<Option<usize>>,
}

impl<'a, T> Matching<'a, T> {
    pub fn new(old: &'a [T], new: &'a [T]) -> Matching<'a, T> {
        Matching { old, new, is_taken: vec![false; old.len()], pairs: vec![None; new.len()] }
    }

    /// Pairs the items that are still single and have equal keys.
    pub fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(&'a T) -> K) {
        self.pair_if(|old| Some(key(old)), |new| [key(new)], |_, _| true);
    }

    /// Pairs as `pair_by` does, but an old item may have no key, and a new one several, the best first.
    /// `agrees` may still refuse a pair.
    pub fn pair_if<K: Hash + Eq, Keys: IntoIterator<Item = K>>(
        &mut self,
        old_key: impl Fn(&'a T) -> Option<K>,
        new_keys: impl Fn(&'a T) -> Keys,
        agrees: impl Fn(&T, &T) -> bool,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for (at, old) in self.old.iter().enumerate().filter(|(at, _)| !self.is_taken[*at]) {
            if let Some(key) = old_key(old) {
                waiting.entry(key).or_default().push_back(at);
            }
        }
        if waiting.is_empty() {
            return;
        }
        for (new, pair) in self.new.iter().zip(&mut self.pairs).filter(|(_, pair)| pair.is_none()) {
            *pair = new_keys(new).into_iter().find_map(|key| {
                let olds = waiting.get_mut(&key)?;
                let position = olds.iter().take(MAX_COMPARED).position(|&at| agrees(&self.old[at], new))?;
                olds.remove(position)
            });
            if let Some(at) = *pair {
                self.is_taken[at] = true;
            }
        }
    }

    /// For each new item, whether an old one answers for it.
    pub fn matched(&self) -> Vec<bool> {
        self.pairs.iter().map(Option::is_some).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Matching;

    #[test]
    fn an_old_item_answers_for_one_new_item() {
        let mut matching = Matching::new(&["a", "a", "b"], &["a", "c", "a", "a"]);
        matching.pair_by(|item| *item);
        assert_eq!(matching.matched(), [true, false, true, false]);
    }

    #[test]
    fn an_earlier_round_has_the_first_choice() {
        let mut matching = Matching::new(&["a"], &["A", "a"]);
        matching.pair_by(|item| *item);
        matching.pair_by(|item| item.to_lowercase());
        assert_eq!(matching.matched(), [false, true]);
    }

    #[test]
    fn a_new_item_takes_its_best_key() {
        let mut matching = Matching::new(&[1, 2], &[1, 2, 1]);
        matching.pair_if(|old| Some(*old), |new| *new..=2, |_, _| true);
        assert_eq!(matching.matched(), [true, true, false]);
    }
}
