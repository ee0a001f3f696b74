//! Reads what a relation names: a link, a file or an id.

use super::{TAIL_BYTES, sentence};
use crate::base::text::head;
use crate::base::words;
use crate::document::id::Written;
use crate::document::name::Name;
use crate::document::vocabulary::match_phrase;
use crate::document::vocabulary::prose::{AND, ELSEWHERE, IN};
use crate::markup::Markup;
use crate::markup::passage::Phrase;

const MAX_TARGET_BYTES: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Id(Written),
    /// By its position among the document's links.
    Link(usize),
    /// A file's name or stem.
    File(String),
    /// A URL, free text or anything else that is not a record.
    Other,
}

/// A target, and the words that name it.
pub struct WrittenTarget<'a> {
    pub target: Target,
    pub written: Phrase<'a>,
}

impl Target {
    /// Whether it names a record even in the middle of a sentence, as `ADR-7` and `0007` do and `7` does not.
    fn is_unmistakable(&self) -> bool {
        match self {
            Target::Id(id) if id.prefix.is_empty() => id.is_padded() && id.digits.len() > 2,
            Target::Id(id) => id.has_record_prefix(),
            Target::Link(_) | Target::File(_) => true,
            Target::Other => false,
        }
    }
}

/// The target that `phrase` opens with.
pub fn opening(phrase: Phrase) -> Option<WrittenTarget> {
    if let Some(link) = opening_link(phrase) {
        return Some(link);
    }
    let text = head(phrase.text(), MAX_TARGET_BYTES);
    let token = text.split(|c: char| c.is_whitespace() || ",;()[]\"'".contains(c)).next()?.trim_end_matches(['.', ':']);
    // A URL, or a path in another repository as in `platform:docs/adr/0006-x.md`.
    if token.split_once(':').is_some_and(|(_, path)| path.contains('/')) {
        return Some(WrittenTarget { target: Target::Other, written: phrase.take(token.len()) });
    }
    // A fragment is a remark on the file that stands before it.
    let token = token.split_once('#').map_or(token, |(file, _)| file);
    let name = Name::read(token);
    if Markup::of(token).is_some() || is_record_stem(&name) {
        return Some(WrittenTarget { target: Target::File(token.to_owned()), written: phrase.take(token.len()) });
    }
    // In "ADR 0007" only the number may be the link.
    if let Some(length) = match_phrase(text, "adr")
        && let Some(link) = opening_link(phrase.skip(length).skip_while(|c| c == ' ' || c == '-'))
    {
        return Some(link);
    }
    // `2024-05-01` is a day, not record 2024.
    if name.date().is_some() {
        return None;
    }
    let id = Written::read(text).filter(|id| is_meant_as_id(id, text))?;
    Some(WrittenTarget { written: phrase.take(id.end), target: Target::Id(id) })
}

fn opening_link(phrase: Phrase) -> Option<WrittenTarget> {
    let (link, length) = phrase.link()?;
    Some(WrittenTarget { target: Target::Link(link), written: phrase.take(length) })
}

/// `0002-use-kafka` or `2024-05-01-kafka`.
fn is_record_stem(name: &Name) -> bool {
    let has_long_slug = name.follows_a_scheme() && name.slug().contains('-');
    has_long_slug || (name.date().is_some() && !name.slug().is_empty())
}

/// Tells `3, 4` from `3 earlier drafts`, and `ARCH-7` from `Java 11`. `id` was read from the start of `text`.
fn is_meant_as_id(id: &Written, text: &str) -> bool {
    if id.prefix.is_empty() {
        let rest = text[id.end..].trim_start_matches(' ');
        let stands_alone = rest.is_empty()
            || rest.starts_with(|c| ",;.()]\n\"'&".contains(c))
            || rest.strip_prefix(AND).is_some_and(|rest| rest.starts_with(' '));
        return id.is_padded() || (stands_alone && id.number > 0 && !id.suffix.starts_with('.'));
    }
    let prefix = &text[..id.digits.start];
    let is_acronym = !prefix.contains(char::is_lowercase);
    id.has_record_prefix() || is_acronym || (id.is_padded() && !prefix.contains(' '))
}

/// The first link or unmistakable id anywhere in `phrase`.
pub fn mention(phrase: Phrase) -> Option<WrittenTarget> {
    let text = head(phrase.text(), TAIL_BYTES * 2);
    for (at, c) in text.char_indices() {
        // The digits in `RFC-0007`, `#0007` and `pull/0007` start no word.
        let is_inside_word = text[..at].ends_with(|c: char| is_spaced_letter(c) || "-#/".contains(c));
        if c.is_alphanumeric()
            && !is_inside_word
            && let Some(found) = opening(phrase.skip(at))
            && found.target.is_unmistakable()
        {
            return Some(found);
        }
    }
    None
}

/// Whether `c` is a letter of a script with spaces. In East Asian ones an id follows a word directly: `已被ADR-5取代`.
fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{3000}'
}

/// Passes over what stands between a verb and its target, or between two targets.
pub fn skip_separators(mut rest: Phrase) -> Phrase {
    while rest.link().is_none() {
        if let Some(c) = rest.text().chars().next()
            && (c.is_whitespace() || ":,&+/[]\"'*".contains(c))
        {
            rest = rest.skip(c.len_utf8());
        } else if let Some(length) = match_phrase(rest.text(), AND) {
            rest = rest.skip(length);
        } else {
            break;
        }
    }
    rest
}

/// The next target of a list, from the `rest` after one target.
pub fn next_in_list(rest: Phrase) -> Option<WrittenTarget> {
    after_separator(rest).or_else(|| after_remark(rest))
}

/// `, 3`, ` and 3`, or ` ADR-3` with only a space before it.
fn after_separator(rest: Phrase) -> Option<WrittenTarget> {
    let start = skip_separators(rest);
    let found = opening(start)?;
    let gap = &rest.text()[..start.start - rest.start];
    let is_listed = gap.contains([',', '&', '+']) || gap.contains(AND);
    // What follows a colon is a title, and a new line is a new thought.
    let is_adjacent = found.target.is_unmistakable() && !gap.contains([':', '\n']);
    (is_listed || is_adjacent).then_some(found)
}

/// ` (the store), ADR-3` or `: Use Kafka, ADR-3`.
fn after_remark(rest: Phrase) -> Option<WrittenTarget> {
    let remark = sentence(rest).text();
    let length = match remark.trim_start().chars().next()? {
        '(' => remark.find(')')? + 1,
        ':' | '—' | '–' | '-' => remark.find(',')?,
        _ => return None,
    };
    let after = rest.skip(length);
    let joint = after.text().trim_start();
    if !joint.starts_with(',') && match_phrase(joint, AND).is_none() {
        return None;
    }
    opening(skip_separators(after)).filter(|found| found.target.is_unmistakable())
}

/// Whether the remark after an id puts it in another log: ` in the platform repo`, or ` in acme/platform`.
pub fn is_elsewhere(remark: &str) -> bool {
    let mut pieces = remark.split(' ');
    let names_a_path = pieces.next() == Some("")
        && pieces.next() == Some(IN)
        && pieces.next().is_some_and(|place| place.contains('/'));
    names_a_path || words::split(remark).take(4).any(|word| ELSEWHERE.contains(&word))
}
