//! What a file's name says: a number or a date, and a slug.

pub mod blank;

use super::id::{Written, count_digits, is_year};
use super::vocabulary::naming::{
    FRONT_PAGES, OTHER_RECORD_PREFIXES, RECORD_PREFIXES, STAND_IN_FILLERS, STAND_INS, TEMPLATE_NAMES, TEMPLATE_WORDS,
};
use super::vocabulary::prose::is_one_of;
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

impl Name {
    /// The name of the record at `path`, which is its folder's if the file is a `README` or an `index`.
    pub fn of(path: &str) -> Name {
        Name::read(if is_front_page(path) { paths::file_name(paths::parent(path)) } else { paths::stem(path) })
    }

    pub fn read(stem: &str) -> Name {
        let (end, scheme) = if let Some(date) = date_in(stem) {
            (date.end, Scheme::Dated(date))
        } else if let Some(id) = Written::read(stem)
            && is_scheme(&id, stem)
        {
            (id.end, Scheme::Numbered(id))
        } else {
            (blank_before_slug(stem).map_or(0, |blank| blank.end), Scheme::Plain)
        };
        let slug_start = stem.len() - stem[end..].trim_start_matches(SEPARATORS).len();
        Name { stem: stem.to_owned(), scheme, slug_start }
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

    /// Where a name such as `XXXX-slug` leaves room for a number.
    pub fn blank(&self) -> Option<Span> {
        if self.follows_a_scheme() { None } else { blank_before_slug(&self.stem) }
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

    /// Whether it has a record's prefix and a subject but no number, as `adr-draft-queues` and `ADRx-queues` do.
    pub fn is_draft(&self) -> bool {
        let mut parts = words::split(&self.stem);
        let prefix = parts.next().unwrap_or("").trim_end_matches(['x', 'X']);
        if self.follows_a_scheme() || !RECORD_PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(prefix)) {
            return false;
        }
        let subject: Vec<&str> =
            parts.filter(|word| !is_blank_number(word) && !is_one_of(word, TEMPLATE_WORDS)).collect();
        let (Some(first), Some(last)) = (subject.first(), subject.last()) else { return false };
        !is_one_of(first, TEMPLATE_NAMES) && !is_one_of(last, TEMPLATE_NAMES) && !is_one_of(last, STAND_INS)
    }

    /// Whether the slug says "template" and nothing of a decision, or the number is a placeholder.
    pub fn suggests_template(&self) -> bool {
        (!self.follows_a_scheme() && words::split(&self.stem).take(2).any(is_blank_number))
            || names_a_template(self.slug())
    }
}

fn blank_before_slug(stem: &str) -> Option<Span> {
    let blank = blank::find(stem)?;
    let slug = stem[blank.end..].strip_prefix(SEPARATORS)?;
    slug.contains(char::is_alphanumeric).then_some(blank)
}

/// Whether a slug or a title only says what should be written there, as "Short title of solved problem" does.
pub fn is_stand_in(name: &str) -> bool {
    let is_noun = |word: &str| is_one_of(word, STAND_INS) || is_one_of(word, TEMPLATE_NAMES);
    let is_filler = |word: &str| is_one_of(word, TEMPLATE_WORDS) || is_one_of(word, STAND_IN_FILLERS);
    words::split(name).all(|word| is_noun(word) || is_filler(word) || is_blank_number(word))
}

/// `NNNN`, `xxx` or `YYYY`.
fn is_blank_number(word: &str) -> bool {
    word.len() >= 3 && ['x', 'n', 'y'].iter().any(|letter| word.chars().all(|c| c.eq_ignore_ascii_case(letter)))
}

/// Whether a slug or a title is only a way of saying "template".
pub fn names_a_template(name: &str) -> bool {
    words::split(name).any(|word| is_one_of(word, TEMPLATE_NAMES))
        && words::split(name).all(|word| is_one_of(word, TEMPLATE_NAMES) || is_one_of(word, TEMPLATE_WORDS))
}

/// A `README` or an `index`, in any language.
pub fn is_front_page(path: &str) -> bool {
    let name = paths::file_name(path);
    let mut rests = FRONT_PAGES.iter().filter_map(|stem| words::strip_prefix_ignore_case(name, stem));
    rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// A front page, or one that is numbered zero so that it sorts first.
pub fn may_be_index(path: &str) -> bool {
    let name = paths::file_name(path);
    is_front_page(if name.starts_with("00") { name.trim_start_matches(['0', '-', '_']) } else { name })
}

/// Tells `ARCH-007-x` from `use-java-11-x`.
fn is_scheme(id: &Written, stem: &str) -> bool {
    if id.prefix.is_empty() || id.has_record_prefix() || OTHER_RECORD_PREFIXES.contains(&id.prefix.as_str()) {
        return true;
    }
    // Three words or more are the start of a slug.
    if id.prefix.matches('-').count() >= 2 {
        return false;
    }
    // `pep-3100` is a prefix and a number, and nothing else.
    if id.end == stem.len() && id.suffix.is_empty() && !id.prefix.contains('-') && id.digits.start > id.prefix.len() {
        return !is_year(&stem[id.digits.clone()]);
    }
    let is_acronym = !stem[..id.digits.start].contains(|c: char| c.is_ascii_lowercase());
    if is_acronym { id.is_padded() || id.digits.len() == 3 } else { id.is_padded() && id.digits.len() >= 3 }
}

/// The date at the start of `stem`, or after `ADR-`.
fn date_in(stem: &str) -> Option<Span> {
    let rest = words::strip_prefix_ignore_case(stem, "adr").map_or(stem, |rest| rest.trim_start_matches(SEPARATORS));
    let length = match count_digits(rest) {
        2 if is_year_last(rest) => "01-05-2024".len(),
        6 if is_short_date(rest) => "240501".len(),
        4 if is_year(&rest[..4]) => 4 + month_and_day_length(&rest[4..])?,
        // `20240501`, perhaps with hours, minutes and seconds.
        digits @ (8 | 10 | 12 | 14) if is_year(&rest[..4]) => digits,
        _ => return None,
    };
    let start = stem.len() - rest.len();
    Some(start..start + length)
}

/// Whether `text` opens with a date such as `01-05-2024`.
fn is_year_last(text: &str) -> bool {
    let Some(tail) = text.get(2..10) else { return false };
    tail.is_ascii() && tail.starts_with('-') && count_digits(&tail[1..]) == 2 && is_year(&tail[4..])
}

/// Whether six digits are a day such as `240501`, rather than a number such as `000112`.
fn is_short_date(digits: &str) -> bool {
    ("15".."40").contains(&&digits[..2])
        && ("01"..="12").contains(&&digits[2..4])
        && ("01"..="31").contains(&&digits[4..6])
}

/// The length of `-05-01`, `.5.1` or `-05` after a year.
fn month_and_day_length(text: &str) -> Option<usize> {
    let month = date_part_length(text)?;
    match date_part_length(&text[month..]) {
        Some(day) => Some(month + day),
        None => (month == "-05".len()).then_some(month),
    }
}

/// The length of a separator and one or two digits.
fn date_part_length(text: &str) -> Option<usize> {
    let digits = count_digits(text.strip_prefix(['-', '_', '.'])?);
    (1..=2).contains(&digits).then_some(1 + digits)
}
