//! Tells a relation to a whole record from one to a part of it.

use crate::base::words;
use crate::document::id::{Written, is_year};
use crate::document::vocabulary::match_phrase;
use crate::document::vocabulary::prose::{
    AND, IN_PART, PART_NAMES, PARTIAL_WORDS, WHOLE_OPENINGS, WHOLE_PHRASES, is_one_of,
};

/// Whether a target as it is `written`, or the `remark` after it, names only a part. `None` where they say nothing.
pub fn names_a_part(written: &str, remark: &str) -> Option<bool> {
    if labels_a_part(written) {
        return Some(true);
    }
    let says_nothing = words::split(remark).all(|word| word == AND) && !remark.contains('§');
    (!says_nothing).then(|| narrows(remark))
}

/// Whether any word hints at a part, as in `for storage only`.
pub fn is_partial(text: &str) -> bool {
    text.contains('§') || words::split(text).any(|word| is_one_of(word, PARTIAL_WORDS))
}

/// Whether it says outright `in part`, or the like.
pub fn says_in_part(text: &str) -> bool {
    let text = text.to_lowercase();
    IN_PART.iter().any(|phrase| text.match_indices(phrase).any(|(at, _)| match_phrase(&text[at..], phrase).is_some()))
}

/// Whether a link's label names a part of its record, as `ADR-2 §3` and `ADR-2 decision 4` do.
fn labels_a_part(label: &str) -> bool {
    let after_id = Written::read(label).map_or("", |id| &label[id.end..]);
    let words: Vec<&str> = words::split(after_id).take(3).collect();
    label.contains('§')
        || matches!(words[..], [name, number] if is_part_name(name) && number.starts_with(char::is_numeric))
}

fn is_part_name(word: &str) -> bool {
    is_one_of(word.trim_end_matches('s'), PART_NAMES)
}

/// Whether what follows a target limits the relation to a part of it, rather than giving its title, a date or a reason.
fn narrows(remark: &str) -> bool {
    let words: Vec<String> = words::split(remark).take(30).map(str::to_lowercase).collect();
    // `ADR-1's retry rule`
    let is_possessive = remark.starts_with(['\'', '’']);
    if is_possessive || remark.contains('§') || numbers_a_part(&words) || quotes_a_part(remark) || says_in_part(remark)
    {
        return true;
    }
    // `ADR-1 (Read-only replicas)` gives a title, whose words mean nothing here.
    let is_title = remark.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_uppercase);
    !is_title && (runs_on(remark, &words) || is_partial(remark))
}

/// `Decisions 2–4` anywhere, or an opening such as `D3`.
fn numbers_a_part(words: &[String]) -> bool {
    let opens_with_code = words.first().is_some_and(|word| {
        word.len() <= 3 && word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric)
    });
    opens_with_code
        || words.windows(2).any(|pair| is_part_name(&pair[0]) && pair[1].starts_with(|c: char| c.is_ascii_digit()))
}

/// `"Migration" section`
fn quotes_a_part(remark: &str) -> bool {
    let Some(quotation) = remark.trim_start().strip_prefix(['"', '“']) else { return false };
    let Some((_, after)) = quotation.split_once(['"', '”']) else { return false };
    words::split(after).next().is_some_and(is_part_name)
}

/// Whether the sentence goes on without a pause to set a condition: `ADR-1 once the migration is done`.
fn runs_on(remark: &str, words: &[String]) -> bool {
    let opening = remark.trim_start();
    if !remark.starts_with(' ') || !opening.starts_with(char::is_alphanumeric) {
        return false;
    }
    let stays_whole = words.first().is_none_or(|word| WHOLE_OPENINGS.contains(&word.as_str()))
        || WHOLE_PHRASES.iter().any(|whole| opening.starts_with(whole));
    // `ADR-1 on 2024-05-01`
    let gives_a_date = words.iter().take(2).any(|word| is_year(word));
    !stays_whole && !gives_a_date
}
