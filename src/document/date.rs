//! Reads the date that a value opens with.

use super::id::count_digits;
use super::vocabulary::calendar::{
    CLOSERS, JOINERS, MONTHS, PLACEHOLDER_VALUES, PLACEHOLDER_WORDS, UNIT_SIGNS, WEEKDAYS,
};
use super::vocabulary::prose::is_one_of;
use crate::base::text::head;
use crate::base::words;

/// The length of `YYYY-MM-DD`.
pub const ISO_LENGTH: usize = 10;
const MAX_DATE_BYTES: usize = 200;
const MAX_DATE_WORDS: usize = 6;
const SEPARATORS: [char; 5] = ['-', '/', '.', '\u{2011}', '–'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateKind {
    /// `YYYY-MM-DD`, perhaps with a time or other text after it.
    Iso,
    /// A real date in another spelling.
    Spelled,
    /// Year, month and day that no calendar has, or with the wrong number of digits.
    Impossible,
    Placeholder,
    Unreadable,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Date {
    pub kind: DateKind,
    /// The day, where it can be told without guessing.
    pub iso: Option<String>,
    /// How much of the value the date takes up.
    pub length: usize,
}

impl Date {
    fn without_day(kind: DateKind, length: usize) -> Date {
        Date { kind, iso: None, length }
    }
}

pub fn read(value: &str) -> Date {
    // Most values are just `2024-05-01`.
    if let [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _] = value.as_bytes()
        && value.parse::<jiff::civil::Date>().is_ok()
    {
        return Date { kind: DateKind::Iso, iso: Some(value.to_owned()), length: value.len() };
    }
    let value = head(value, MAX_DATE_BYTES);
    // Writers keep a template's brackets around a real date: `{ 2024-05-01 }`.
    let inner = value.trim_start_matches(['{', '[', '<', '(', ' ', '"', '\'']);
    // Words come first, since `2020-Nov-09` would be a slip in digits.
    let Some(mut date) = in_words(inner).or_else(|| in_digits(inner)) else {
        return read_text(value);
    };
    if date.kind == DateKind::Spelled {
        date.length += closer_length(&inner[date.length..]);
    }
    // `2024-05-XX` opens like a month.
    if date.kind != DateKind::Iso && has_placeholder(inner.split(' ').next().unwrap_or("")) {
        return Date::without_day(DateKind::Placeholder, value.len());
    }
    let skipped = value.len() - inner.len();
    date.length += skipped;
    // Rewriting `{May 1, 2024}` as its day would leave half of the brackets.
    if skipped > 0 && date.kind != DateKind::Iso {
        date.iso = None;
    }
    date
}

fn closer_length(rest: &str) -> usize {
    let word = rest.trim_start_matches(' ');
    let closer = CLOSERS.iter().find(|closer| word.starts_with(*closer));
    closer.map_or(0, |closer| rest.len() - word.len() + closer.len())
}

/// A value that opens with no date: `{date}`, `decided on 2024-05-01` or `soon`.
fn read_text(value: &str) -> Date {
    if value.starts_with(['{', '[', '<', '$']) || has_placeholder(value) || is_one_of(value, PLACEHOLDER_VALUES) {
        return Date::without_day(DateKind::Placeholder, value.len());
    }
    match find_iso(value) {
        Some(iso) => Date { kind: DateKind::Iso, iso: Some(iso.to_owned()), length: value.len() },
        None => Date::without_day(DateKind::Unreadable, value.len()),
    }
}

fn has_placeholder(text: &str) -> bool {
    words::split(text).take(4).any(|word| PLACEHOLDER_WORDS.contains(&word.to_lowercase().as_str()))
}

/// The first `YYYY-MM-DD` anywhere in `text` that is a real date.
pub fn find_iso(text: &str) -> Option<&str> {
    for (at, _) in text.match_indices(['1', '2']) {
        let starts_a_number = !text[..at].ends_with(|c: char| c.is_ascii_digit());
        if starts_a_number
            && in_digits(head(&text[at..], 2 * ISO_LENGTH)).is_some_and(|date| date.kind == DateKind::Iso)
        {
            return Some(&text[at..at + ISO_LENGTH]);
        }
    }
    None
}

/// The day as `YYYY-MM-DD`, if the calendar has it.
fn iso_day(year: &str, month: &str, day: &str) -> Option<String> {
    let date = jiff::civil::Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()?;
    (date.year() >= 1000).then(|| date.to_string())
}

/// Up to three numbers at the start of a value, with a separator between each two.
struct Numbers<'a> {
    /// Those that are missing are empty.
    parts: [&'a str; 3],
    /// How much of the value they take up.
    length: usize,
}

impl Numbers<'_> {
    fn read(value: &str) -> Numbers<'_> {
        let mut numbers = Numbers { parts: [""; 3], length: 0 };
        let mut rest = value;
        // `2024. 5. 1.` and `1. 5. 2024`
        let is_spaced = value[count_digits(value)..].starts_with(". ");
        for part in &mut numbers.parts {
            (*part, rest) = rest.split_at(count_digits(rest));
            if part.is_empty() {
                break;
            }
            numbers.length = value.len() - rest.len();
            let Some(next) = after_separator(rest, is_spaced) else { break };
            rest = next;
        }
        numbers
    }

    /// Whether the `token` that they were read from is an ISO date with a slip of the finger.
    fn is_mistyped(&self, token: &str) -> bool {
        match self.parts.map(str::len) {
            // `2024--05-01`
            [4, _, 0] => token.matches('-').count() >= 2,
            // `202405-01`
            [6, day, 0] => day > 0,
            // `2024-05-1O`, though `T` starts a time and `Z` is a zone.
            [4, _, _] => {
                let rest = token.get(self.length..).unwrap_or("");
                rest.starts_with(|c: char| c.is_ascii_alphabetic() && !"TtZ".contains(c))
            }
            _ => false,
        }
    }
}

fn after_separator(rest: &str, is_spaced: bool) -> Option<&str> {
    if let Some(next) = rest.trim_start_matches(' ').strip_prefix(UNIT_SIGNS) {
        return Some(next.trim_start_matches(' '));
    }
    if is_spaced { rest.strip_prefix(". ") } else { rest.strip_prefix(SEPARATORS) }
}

/// Dates in digits: `2024-05-01`, `2024/5/1`, `20240501`, `2024年5月1日`, `2024-05`, `05/01/2024`.
fn in_digits(value: &str) -> Option<Date> {
    let numbers = Numbers::read(value);
    let token = &value[..value.find(|c| " ,)}]".contains(c)).unwrap_or(value.len())];
    // Whoever writes `2024-05-??` says that the day is not known.
    if token.ends_with('?') && numbers.length > 0 {
        return Some(Date::without_day(DateKind::Spelled, token.len()));
    }
    if numbers.is_mistyped(token) {
        return Some(Date::without_day(DateKind::Impossible, token.len()));
    }
    let Numbers { parts, length } = numbers;
    let [year, month, day] = parts;
    let impossible = Some(Date::without_day(DateKind::Impossible, length));
    let iso = match parts.map(str::len) {
        [4, 1..=2, 1..=2] => match iso_day(year, month, day) {
            Some(iso) if value.starts_with(&iso) => return Some(Date { kind: DateKind::Iso, iso: Some(iso), length }),
            Some(iso) => Some(iso),
            None => return impossible,
        },
        [3..=99, 1..=99, 1..=99] | [4, 3..=99, 0] => return impossible,
        [4, 1..=2, 0] if iso_day(year, month, "1").is_none() => return impossible,
        [8, 0, 0] => Some(iso_day(&value[..4], &value[4..6], &value[6..8])?),
        // A month has no day, and `05/01/2024` may be in May or in January.
        [4, 1..=2, 0] | [1..=2, 4, 0] | [1..=2, 1..=2, 2 | 4] => None,
        _ => return None,
    };
    Some(Date { kind: DateKind::Spelled, iso, length })
}

/// What one word of a date is.
enum DateWord<'a> {
    Year,
    Month(usize),
    /// The digits of `1` or `1st`.
    Day(&'a str),
    /// A weekday, or the `of` in `1st of May`.
    Filler,
}

impl DateWord<'_> {
    fn read(word: &str) -> Option<DateWord<'_>> {
        match count_digits(word) {
            0 => DateWord::read_name(&word.to_lowercase()),
            4 if word.len() == 4 => Some(DateWord::Year),
            digits @ (1 | 2) if word.len() <= digits + 2 => Some(DateWord::Day(&word[..digits])),
            _ => None,
        }
    }

    fn read_name(word: &str) -> Option<DateWord<'static>> {
        if JOINERS.contains(&word) || WEEKDAYS.iter().any(|name| is_short_for(word, name)) {
            return Some(DateWord::Filler);
        }
        month_named(word).map(|index| DateWord::Month(index + 1))
    }
}

/// The position of a month by its name, its English abbreviation, or another that fits no second month.
fn month_named(word: &str) -> Option<usize> {
    if let Some(index) = MONTHS.iter().position(|names| names.contains(&word) || is_short_for(word, names[0])) {
        return Some(index);
    }
    let mut fitting = (0..MONTHS.len()).filter(|&index| MONTHS[index].iter().any(|name| is_short_for(word, name)));
    let first = fitting.next()?;
    fitting.next().is_none().then_some(first)
}

fn is_short_for(word: &str, name: &str) -> bool {
    name.starts_with(word) && word.chars().count() >= 3
}

/// Dates with the month in words: `May 1, 2024`, `1st May 2024`, `11-April-2024`, `May 2024`.
fn in_words(value: &str) -> Option<Date> {
    let (mut year, mut month, mut day) = (None, None, None);
    for word in words::split(value).take(MAX_DATE_WORDS) {
        match DateWord::read(word)? {
            DateWord::Year if year.is_none() => year = Some(word),
            DateWord::Month(number) if month.is_none() => month = Some(number),
            DateWord::Day(digits) if day.is_none() => day = Some(digits),
            DateWord::Filler => continue,
            _ => return None,
        }
        let (Some(year), Some(month)) = (year, month) else { continue };
        let length = word.as_ptr().addr() - value.as_ptr().addr() + word.len();
        let iso = match day {
            Some(day) => Some(iso_day(year, &month.to_string(), day)?),
            // After `2024 May` the day is still to come.
            None if value.starts_with(year) => continue,
            // `May , 2024` is a template whose day was never filled in.
            None if value[..length].contains(" ,") => return None,
            None => None,
        };
        return Some(Date { kind: DateKind::Spelled, iso, length });
    }
    None
}
