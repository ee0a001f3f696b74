//! The half of the proof that covers what goes: every word of the old text must be in the new, or be meant to go.

use std::hash::Hash;

use foldhash::HashMap;

use super::proof::Damage;
use crate::base::{Splice, phrasing, words};

/// Proves that `new`, which `splices` made of `old`, loses no word in silence. Returns the passages to announce.
pub fn verify(old: &str, new: &str, splices: &[Splice]) -> Result<Vec<String>, Damage> {
    let gone = surplus(old.lines(), new.lines(), |line| *line);
    let added = surplus(new.lines(), old.lines(), |line| *line);
    let accounted_for = added.into_iter().chain(splices.iter().map(|splice| splice.replaced.as_str()));
    let mut lost = missing(gone.into_iter().flat_map(split), accounted_for.flat_map(split));

    let mut announcements = Vec::new();
    for splice in splices.iter().filter(|splice| splice.is_announced) {
        let (passage, count) = (old.get(splice.span.clone()).unwrap_or(""), lost.len());
        lost = missing(lost.into_iter(), split(passage));
        if lost.len() < count {
            announcements.push(phrasing::one_line(passage));
        }
    }
    let Some(word) = lost.first() else { return Ok(announcements) };
    let start = word.as_ptr().addr() - old.as_ptr().addr();
    let message = format!("the word `{}` would be lost", phrasing::excerpt(word));
    Err(Damage { span: start..start + word.len(), message })
}

/// The `wanted` words that are not among the `present` ones, in any letter case.
fn missing<'a>(wanted: impl Iterator<Item = &'a str>, present: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    surplus(wanted, present, |word| words::fold(word))
}

/// The `items` that are left when each of `others` has cancelled one with the same key.
pub(super) fn surplus<T, Key: Hash + Eq>(
    items: impl Iterator<Item = T>,
    others: impl Iterator<Item = T>,
    key: impl Fn(&T) -> Key,
) -> Vec<T> {
    let mut available: HashMap<Key, usize> = HashMap::default();
    for other in others {
        *available.entry(key(&other)).or_default() += 1;
    }
    let mut left = Vec::new();
    for item in items {
        match available.get_mut(&key(&item)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => left.push(item),
        }
    }
    left
}

/// Runs of digits and runs of letters, so that the number of `ADR0007` can change alone. Scripts without letter case
/// often have no spaces either, so each of their letters counts as a word.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let has_case = |c: char| c.is_lowercase() || c.is_uppercase();
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let first = rest.chars().next()?;
        let goes_on = |c: char| if first.is_numeric() { c.is_numeric() } else { has_case(first) && has_case(c) };
        let length = rest.find(|c| !goes_on(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let word;
        (word, rest) = rest.split_at(length);
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::splice;

    fn verdict(old: &str, splice: Splice) -> Result<Vec<String>, &str> {
        let splices = vec![splice];
        verify(old, &splice::apply(old, splices.clone()), &splices).map_err(|damage| &old[damage.span])
    }

    #[test]
    fn a_word_goes_only_if_it_is_named_or_announced() {
        let (old, edit) = ("Needs: None. Ask Dana", Splice::new(7..21, "ADR-2"));
        assert_eq!(verdict(old, edit.clone()), Err("None"));
        assert_eq!(verdict(old, edit.clone().replacing("None")), Err("Ask"));
        assert_eq!(verdict(old, edit.replacing("None").announced()), Ok(vec!["None. Ask Dana".to_owned()]));
    }

    #[test]
    fn a_copy_elsewhere_does_not_stand_in_for_a_word() {
        assert_eq!(verdict("billing\nask billing", Splice::new(11..19, "")), Err("billing"));
    }

    #[test]
    fn a_number_or_a_state_can_change_inside_a_longer_run() {
        assert_eq!(verdict("ADR0007", Splice::new(3..7, "0012").replacing("0007")), Ok(Vec::new()));
        assert_eq!(verdict("状態は提案", Splice::new(9..15, "承認").replacing("提案")), Ok(Vec::new()));
    }
}
