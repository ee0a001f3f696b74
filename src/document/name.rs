//! What a file's name says: a number or a date, and a slug.

use super::id::{Written, count_digits, is_year};
use crate::base::{Span, paths, words};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    /// The file's stem, or its folder's name where the record is a folder.
    pub stem: String,
    pub scheme: Scheme,
    slug_start: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Scheme {
    Numbered(Written),
    /// The date as written, by its place in the stem.
    Dated(Span),
    Plain,
}

const SEPARATORS: [char; 6] = ['-', '_', ' ', '.', '–', '—'];
const OTHER_RECORD_PREFIXES: [&str; 6] = ["DECISION", "DEC", "DR", "AD", "RECORD", "RFC"];

/// Words that a template's name has besides "template".
#[rustfmt::skip]
const TEMPLATE_WORDS: &[&str] = &[
    "adr", "adrs", "odr", "madr", "nygard", "architecture", "architectural", "decision", "decisions", "record", "short", "long",
    "full", "minimal", "bare", "new", "default", "blank", "example", "md",
];
const TEMPLATE_NAMES: &[&str] =
    &["template", "templates", "plantilla", "vorlage", "modèle", "modele", "modelo", "skeleton"];

impl Name {
    /// The name of the record at `path`, which is its folder's if the file is a `README` or an `index`.
    pub fn of(path: &str) -> Name {
        Name::read(if is_front_page(path) { paths::file_name(paths::parent(path)) } else { paths::stem(path) })
    }

    pub fn read(stem: &str) -> Name {
        let numbered = || Written::read(stem).filter(|id| is_scheme(id, stem)).map(|id| (id.end, Scheme::Numbered(id)));
        let (end, scheme) =
            date_in(stem).map(|date| (date.end, Scheme::Dated(date))).or_else(numbered).unwrap_or((0, Scheme::Plain));
        Name {
            stem: stem.to_owned(),
            scheme,
            slug_start: stem.len() - stem[end..].trim_start_matches(SEPARATORS).len(),
        }
    }

    /// A name whose number and slug a declared pattern has located.
    pub fn declared(stem: &str, id: Written, slug_start: usize) -> Name {
        Name { stem: stem.to_owned(), scheme: Scheme::Numbered(id), slug_start }
    }

    pub fn slug(&self) -> &str {
        &self.stem[self.slug_start..]
    }

    /// Everything before the slug, its separator included.
    pub fn lead(&self) -> &str {
        &self.stem[..self.slug_start]
    }

    pub fn number(&self) -> Option<&Written> {
        match &self.scheme {
            Scheme::Numbered(id) => Some(id),
            _ => None,
        }
    }

    /// The name's date as `YYYY-MM-DD`.
    pub fn date(&self) -> Option<String> {
        let Scheme::Dated(span) = &self.scheme else { return None };
        let digits: String = self.stem[span.clone()].chars().filter(char::is_ascii_digit).collect();
        (digits.len() >= 8 && count_digits(&self.stem[span.clone()]) >= 4)
            .then(|| format!("{}-{}-{}", &digits[..4], &digits[4..6], &digits[6..8]))
    }

    pub fn follows_a_scheme(&self) -> bool {
        self.scheme != Scheme::Plain
    }

    /// Whether the name alone marks a decision record, as `ADR-7-…` does.
    pub fn says_record(&self) -> bool {
        match &self.scheme {
            Scheme::Numbered(id) => id.has_record_prefix(),
            Scheme::Dated(span) => span.start > 0,
            Scheme::Plain => false,
        }
    }

    /// Whether the slug says "template" and nothing of a decision, or the number is a placeholder.
    pub fn suggests_template(&self) -> bool {
        let is_blank = |word: &str| {
            word.len() >= 3
                && ["x", "n", "y"]
                    .iter()
                    .any(|letter| word.trim_matches(|c: char| c.to_ascii_lowercase().to_string() == *letter).is_empty())
        };
        (!self.follows_a_scheme() && words::split(&self.stem).take(2).any(is_blank)) || names_a_template(self.slug())
    }
}

/// Whether a slug or a title is only a way of saying "template".
pub fn names_a_template(name: &str) -> bool {
    let is_one_of = |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    words::split(name).any(|word| is_one_of(word, TEMPLATE_NAMES))
        && words::split(name).all(|word| is_one_of(word, TEMPLATE_NAMES) || is_one_of(word, TEMPLATE_WORDS))
}

/// A `README` or an `index`, in any language.
pub fn is_front_page(path: &str) -> bool {
    let stem = paths::file_name(path).split('.').next().unwrap_or("");
    ["readme", "index", "_index"].iter().any(|name| name.eq_ignore_ascii_case(stem))
}

/// A front page, or one that is numbered zero so that it sorts first.
pub fn may_be_index(path: &str) -> bool {
    is_front_page(path)
        || paths::file_name(path).starts_with("00")
            && is_front_page(paths::file_name(path).trim_start_matches(['0', '-', '_']))
}

/// Tells `ARCH-007-x` from `use-java-11-x`.
fn is_scheme(id: &Written, stem: &str) -> bool {
    let written_prefix = &stem[..id.digits.start];
    let is_acronym = !written_prefix.chars().any(|c| c.is_ascii_lowercase());
    let is_short = id.prefix.matches('-').count() < 2;
    id.prefix.is_empty()
        || id.has_record_prefix()
        || OTHER_RECORD_PREFIXES.contains(&id.prefix.as_str())
        || (is_short && (id.is_padded() || id.digits.len() == 3 && is_acronym) && (is_acronym || id.digits.len() >= 3))
}

/// `2024-05-01`, `20240501`, `2024-05` or a timestamp, at the start or after `ADR-`.
fn date_in(stem: &str) -> Option<Span> {
    let start = words::strip_prefix_ignore_case(stem, "adr")
        .map_or(0, |rest| stem.len() - rest.trim_start_matches(SEPARATORS).len());
    let rest = &stem[start..];
    let digits = count_digits(rest);
    let is_day = |month: &str, day: &str| {
        month.parse().is_ok_and(|month: u8| (1..=12).contains(&month))
            && day.parse().is_ok_and(|day: u8| (1..=31).contains(&day))
    };
    let is_short_year = digits == 6 && ("15".."40").contains(&&rest[..2]) && is_day(&rest[2..4], &rest[4..6]);
    let is_year_last = digits == 2
        && rest.get(2..10).is_some_and(|tail| {
            tail.is_ascii() && tail.starts_with('-') && count_digits(&tail[1..]) == 2 && is_year(&tail[4..])
        });
    if is_short_year || is_year_last {
        return Some(start..start + if is_short_year { 6 } else { 10 });
    }
    if digits < 4 || !is_year(&rest[..4]) {
        return None;
    }
    let part = |at: usize| {
        rest[at..].strip_prefix(['-', '_', '.']).map(count_digits).filter(|length| (1..=2).contains(length))
    };
    let length = match digits {
        8 | 10 | 12 | 14 => digits,
        4 => match part(4).map(|month| (month, part(5 + month)))? {
            (month, Some(day)) => 6 + month + day,
            (2, None) => 7,
            _ => return None,
        },
        _ => return None,
    };
    Some(start..start + length)
}
