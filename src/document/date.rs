//! Reads the date that a value opens with.

use super::id::count_digits;
use crate::base::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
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
    pub kind: Kind,
    /// The day, where it can be told without guessing.
    pub iso: Option<String>,
    /// How much of the value the date takes up.
    pub length: usize,
}

#[rustfmt::skip]
const MONTHS: [&[&str]; 12] = [
    &["january", "enero", "janvier", "januar", "janeiro"], &["february", "febrero", "février", "februar", "fevereiro"],
    &["march", "marzo", "mars", "märz", "março"], &["april", "abril", "avril"], &["may", "mayo", "mai", "maio"],
    &["june", "junio", "juin", "juni", "junho"], &["july", "julio", "juillet", "juli", "julho"], &["august", "agosto", "août"],
    &["september", "septiembre", "septembre", "setembro"], &["october", "octubre", "octobre", "oktober", "outubro"],
    &["november", "noviembre", "novembre", "novembro"], &["december", "diciembre", "décembre", "dezember", "dezembro"],
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const PLACEHOLDER_WORDS: [&str; 9] = ["todo", "yyyy", "yyyymmdd", "mm", "dd", "xx", "xxxx", "insert", "aaaa"];

pub fn read(value: &str) -> Date {
    if let [_, _, _, _, b'-', _, _, b'-', _, _] = value.as_bytes()
        && value.starts_with(['1', '2'])
        && value.parse::<jiff::civil::Date>().is_ok()
    {
        return Date { kind: Kind::Iso, iso: Some(value.to_owned()), length: value.len() };
    }
    let value = &value[..value.floor_char_boundary(200)];
    // Writers keep a template's brackets around a real date.
    let inner = value.trim_start_matches(['{', '[', '<', '(', ' ', '"', '\'']);
    let found = numeric(inner).or_else(|| spelled(inner));
    let is_bracketed = value.starts_with(['{', '[', '<', '$']);
    let has_placeholder =
        |text: &str| words::split(text).take(4).any(|word| PLACEHOLDER_WORDS.contains(&word.to_lowercase().as_str()));
    match found {
        Some(date) if has_placeholder(inner.split(' ').next().unwrap_or("")) && date.kind != Kind::Iso => {
            unread(Kind::Placeholder, value)
        }
        Some(date) if inner.len() == value.len() => date,
        Some(date) => Date {
            length: value.len() - inner.len() + date.length,
            iso: date.iso.filter(|_| date.kind == Kind::Iso),
            ..date
        },
        None if is_bracketed || has_placeholder(value) || value.eq_ignore_ascii_case("date") => {
            unread(Kind::Placeholder, value)
        }
        None => match find_iso(value) {
            Some(iso) => Date { kind: Kind::Iso, iso: Some(iso.to_owned()), length: value.len() },
            None => unread(Kind::Unreadable, value),
        },
    }
}

/// The first `YYYY-MM-DD` anywhere in `text` that is a real date.
pub fn find_iso(text: &str) -> Option<&str> {
    let starts = text
        .match_indices(['1', '2'])
        .map(|(at, _)| at)
        .filter(|&at| !text[..at].ends_with(|c: char| c.is_ascii_digit()));
    starts
        .map(|at| &text[at..])
        .find(|rest| numeric(rest).is_some_and(|date| date.kind == Kind::Iso))
        .map(|rest| &rest[..10])
}

fn unread(kind: Kind, value: &str) -> Date {
    Date { kind, iso: None, length: value.len() }
}

fn day(year: &str, month: &str, day: &str) -> Option<String> {
    let date = jiff::civil::Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()?;
    (date.year() >= 1000).then(|| date.to_string())
}

/// Dates in digits: `2024-05-01`, `2024/5/1`, `20240501`, `2024年5月1日`, `2024-05`, `05/01/2024`.
fn numeric(value: &str) -> Option<Date> {
    let mut parts: [&str; 3] = [""; 3];
    let mut length = 0;
    for (at, part) in parts.iter_mut().enumerate() {
        let rest = if at == 0 {
            Some(value)
        } else {
            value[length..].strip_prefix(['-', '/', '.', '年', '月', '\u{2011}', '–'])
        };
        let Some(rest) = rest.filter(|rest| count_digits(rest) > 0) else { break };
        *part = &rest[..count_digits(rest)];
        length = value.len() - rest.len() + part.len();
    }
    let spelled = |iso: Option<String>| {
        Some(Date {
            kind: Kind::Spelled,
            iso,
            length: length + value[length..].strip_prefix('日').map_or(0, |_| '日'.len_utf8()),
        })
    };
    let impossible = Some(Date { kind: Kind::Impossible, iso: None, length });
    // A letter, or one more dash, straight after the digits is a slip of the finger. `T` starts a time.
    let token = value.split([' ', ',', ')', '}', ']']).next().unwrap_or(value);
    let is_cut_short = parts[2].is_empty()
        && (parts[0].len() == 4 && token.matches('-').count() >= 2 || parts[0].len() == 6 && !parts[1].is_empty());
    if is_cut_short
        || parts[0].len() == 4
            && !parts[2].is_empty()
            && value[length..].starts_with(|c: char| c.is_ascii_alphabetic() && !"TtZ".contains(c))
    {
        return Some(Date { kind: Kind::Impossible, iso: None, length: token.len() });
    }
    match parts.map(str::len) {
        [4, 1..=2, 1..=2] => match day(parts[0], parts[1], parts[2]) {
            Some(iso) if value.starts_with(&iso) => Some(Date { kind: Kind::Iso, iso: Some(iso), length }),
            Some(iso) => spelled(Some(iso)),
            None => impossible,
        },
        [3..=99, 1..=99, 1..=99] | [4, 3..=99, 0] => impossible,
        [4, 1..=2, 0] => day(parts[0], parts[1], "1").map_or(impossible, |_| spelled(None)),
        [8, 0, 0] => day(&value[..4], &value[4..6], &value[6..8]).and_then(|iso| spelled(Some(iso))),
        [1..=2, 1..=2, 2 | 4] | [1..=2, 4, 0] => spelled(None),
        _ => None,
    }
}

/// Dates with the month in words: `May 1, 2024`, `1st May 2024`, `11-April-2024`, `May 2024`.
fn spelled(value: &str) -> Option<Date> {
    let (mut year, mut month, mut day_of_month) = (None, None, None);
    for word in words::split(value).take(6) {
        let lower = word.to_lowercase();
        let abbreviates = |name: &&str| lower.len() >= 3 && name.starts_with(&lower);
        match (count_digits(word), MONTHS.iter().position(|names| names.iter().any(abbreviates))) {
            (4, _) if word.len() == 4 && year.is_none() => year = Some(word),
            (digits @ (1 | 2), _) if day_of_month.is_none() && word.len() <= digits + 2 => {
                day_of_month = Some(&word[..digits])
            }
            (0, Some(index)) if month.is_none() => month = Some((index + 1).to_string()),
            _ if ["of", "de"].contains(&lower.as_str()) || WEEKDAYS.iter().any(abbreviates) => continue,
            _ => break,
        }
        let length = word.as_ptr().addr() - value.as_ptr().addr() + word.len();
        if let (Some(year), Some(month)) = (year, &month)
            && (day_of_month.is_some() || !value.starts_with(year))
        {
            return match day_of_month.map(|day_of_month| day(year, month, day_of_month)) {
                Some(None) => None,
                // A gap before the comma is where the day was to go.
                None if value[..length].contains(" ,") => None,
                iso => Some(Date { kind: Kind::Spelled, iso: iso.flatten(), length }),
            };
        }
    }
    None
}
