//! The letters that hold the place of a number that a record does not have yet: `XXXX`, `ADR-NNN` or `####`.

use crate::base::Span;
use crate::document::id::parts_id_from_title;
use crate::document::vocabulary::naming::{OTHER_RECORD_PREFIXES, RECORD_PREFIXES};
use crate::document::vocabulary::prose::is_one_of;

const JOINERS: [char; 3] = ['-', '_', ' '];
/// As many as in `ODH-ADR-XXXX`.
const MAX_PREFIX_WORDS: usize = 2;

/// Where the blank stands in a name, a title or a label that opens with it, or with a prefix and then it.
pub fn find(text: &str) -> Option<Span> {
    let mut start = 0;
    for _ in 0..=MAX_PREFIX_WORDS {
        let rest = &text[start..];
        // A blank may be padded, as `00NN` is.
        let zeros = rest.bytes().take_while(|byte| *byte == b'0').count();
        let length =
            zeros + rest[zeros..].bytes().take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'#').count();
        let (word, after) = rest.split_at(length);
        if is_blank(&word[zeros..]) && (zeros == 0 || length > zeros + 1) {
            return stands_for_number(&text[..start], word, after).then_some(start..start + length);
        }
        if word.is_empty() || !after.starts_with(JOINERS) {
            return None;
        }
        start += length + 1;
    }
    None
}

/// A title without the blank that it opens with, and the punctuation after that. "NN inference" has none.
pub fn strip(title: &str) -> &str {
    let opening = title.trim_start_matches('[');
    let Some(blank) = find(opening) else { return title };
    let after = &opening[blank.end..];
    let rest = after.trim_start_matches(parts_id_from_title);
    let is_set_off = after.len() - rest.len() > 1 || blank.end > 3 && after.starts_with(' ');
    if is_set_off && !rest.is_empty() { rest } else { title }
}

fn is_blank(word: &str) -> bool {
    !word.is_empty() && b"xn#".iter().any(|mark| word.bytes().all(|byte| byte.eq_ignore_ascii_case(mark)))
}

fn stands_for_number(lead: &str, blank: &str, after: &str) -> bool {
    if after.starts_with(|c: char| c.is_alphanumeric() || c == '+') {
        return false;
    }
    let is_conspicuous = !blank.contains(char::is_lowercase);
    let prefix = lead.trim_end_matches(JOINERS);
    if prefix.is_empty() {
        // `x-ray-tracing` and "N replicas" open with a word.
        let is_set_off = after.is_empty() || after.starts_with(['.', ':']);
        let is_in_slug = after.starts_with('-') && !after.contains(|c: char| c.is_uppercase() || c == ' ');
        return blank.len() > 1 || is_conspicuous && (is_set_off || is_in_slug);
    }
    if is_one_of(prefix, RECORD_PREFIXES) || is_one_of(prefix, OTHER_RECORD_PREFIXES) {
        return true;
    }
    // Tells `ARCH-xxx-queues` and `arch-XXX-queues` from `block-xxx-domains`.
    blank.len() >= 3 && (!prefix.contains(char::is_lowercase) || is_conspicuous && !lead.contains(' '))
}
