//! Pairs what is there now with what was there before, one for one.

use std::hash::Hash;

use foldhash::HashMap;

/// Two lists whose items are paired in rounds, from the closest likeness to the loosest.
///
/// An old item answers for one new item only, so a third copy of what was there twice stays unmatched.
pub struct Matching<'a, T> {
    old: &'a [T],
    new: &'a [T],
    is_taken: Vec<bool>,
    is_matched: Vec<bool>,
}

impl<'a, T> Matching<'a, T> {
    pub fn new(old: &'a [T], new: &'a [T]) -> Matching<'a, T> {
        Matching { old, new, is_taken: vec![false; old.len()], is_matched: vec![false; new.len()] }
    }

    /// Pairs the items that are still single and have equal keys.
    pub fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(&'a T) -> K) {
        self.pair_by_any(&key, |item| [key(item)]);
    }

    /// The same, where a new item accepts any of several keys, best first, or none.
    pub fn pair_by_any<K: Hash + Eq, Keys: IntoIterator<Item = K>>(
        &mut self,
        old_key: impl Fn(&'a T) -> K,
        new_keys: impl Fn(&'a T) -> Keys,
    ) {
        let mut waiting: HashMap<K, Vec<usize>> = HashMap::default();
        for (at, item) in self.old.iter().enumerate() {
            if !self.is_taken[at] {
                waiting.entry(old_key(item)).or_default().push(at);
            }
        }
        if waiting.is_empty() {
            return;
        }
        for (item, is_matched) in self.new.iter().zip(&mut self.is_matched) {
            if *is_matched {
                continue;
            }
            if let Some(at) = new_keys(item).into_iter().find_map(|key| waiting.get_mut(&key)?.pop()) {
                self.is_taken[at] = true;
                *is_matched = true;
            }
        }
    }

    /// For each new item, whether an old one answers for it.
    pub fn matched(self) -> Vec<bool> {
        self.is_matched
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
        matching.pair_by_any(|old| *old, |new| *new..=2);
        assert_eq!(matching.matched(), [true, true, false]);
    }
}
