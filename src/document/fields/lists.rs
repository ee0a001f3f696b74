//! Gives each list in a status to the label above it.

use crate::base::words;
use crate::document::vocabulary::prose::{SUCCESSOR_LABELS, is_one_of};
use crate::document::{Relation, State, Verb, opening_state, relation};
use crate::markup::FieldForm;
use crate::markup::passage::Phrase;

/// Splits the values of a status into its own, and the relations that its lists under `Supersedes:` and the like give.
/// The items under a label about some other matter are dropped.
pub fn split<'a>(mut values: &[Phrase<'a>], form: FieldForm) -> (Vec<Phrase<'a>>, Vec<Relation>) {
    let (mut own, mut relations) = (Vec::with_capacity(values.len()), Vec::new());
    while let [value, following @ ..] = values {
        own.push(*value);
        values = following;
        let is_nested = |item: &Phrase| item.passage.list_depth() > value.passage.list_depth();
        if !following.first().is_some_and(is_nested) {
            continue;
        }
        let Some(label) = value.lines().last() else { continue };
        let (items, rest) = following.split_at(following.iter().take_while(|item| is_nested(item)).count());
        if let Some(verb) = lone_verb(label) {
            for item in items {
                relations.extend(relation::read(verb, *item, form, &(label.span().start..item.span().end)));
            }
            values = rest;
        } else if heads_other_matter(label, items) {
            values = rest;
        }
    }
    (own, relations)
}

/// The verb of a line that says nothing else.
fn lone_verb(label: Phrase) -> Option<Verb> {
    let (verb, rest) = relation::opening_verb(label)?;
    (!rest.text().contains(char::is_alphanumeric)).then_some(verb)
}

/// Whether a label is like `Reviewed with:`. `History:` heads states, and `It was replaced by these:` heads successors.
fn heads_other_matter(label: Phrase, items: &[Phrase]) -> bool {
    let is_about_status = |item: &Phrase| opening_state(*item).is_some() || relation::opening_verb(*item).is_some();
    label.text().ends_with([':', '：']) && !points_to_successor(label.text()) && !items.iter().any(is_about_status)
}

fn points_to_successor(label: &str) -> bool {
    let says_superseded = |word: &str| matches!(State::opening(word), Some((State::Superseded, _)));
    words::split(label).any(says_superseded)
        || words::split(label).last().is_some_and(|word| is_one_of(word, SUCCESSOR_LABELS))
}
