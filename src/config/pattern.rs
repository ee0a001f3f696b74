//! Patterns for names, titles and ids, such as `ADR-{NNNN}-{slug}`.

use crate::base::{Span, phrasing};
use crate::document::id::count_digits;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Literal(String),
    Prefix,
    /// Padded with zeros to this width.
    Number(usize),
    Letter(char, char),
    Date,
    Slug,
    Title,
}

/// Where a match found the pattern's parts.
#[derive(Debug, Clone, Default)]
pub struct Captures {
    pub number: Option<Span>,
    pub text: Option<Span>,
}

/// What to fill a pattern with.
#[derive(Debug, Clone, Copy)]
pub struct Values<'a> {
    pub prefix: &'a str,
    pub number: Option<u64>,
    pub date: &'a str,
    /// The slug or the title.
    pub text: &'a str,
}

impl Pattern {
    pub fn parse(source: &str) -> Result<Pattern, String> {
        let mut parts = Vec::new();
        let mut rest = source.strip_suffix(".md").unwrap_or(source);
        while !rest.is_empty() {
            let literal = rest.find('{').unwrap_or(rest.len());
            let (part, length) = match rest.strip_prefix('{').map(|token| token.split_once('}')) {
                None => (Some(Part::Literal(rest[..literal].to_owned())), literal),
                Some(Some((token, _))) => (Part::named(token), token.len() + 2),
                Some(None) => (None, rest.len()),
            };
            parts.push(part.ok_or_else(|| {
                format!("`{}` is no part of a pattern, expected {{NNNN}}, {{slug}}, {{title}}, {{date}}, {{prefix}} or a letter range such as {{a-m}}", phrasing::excerpt(&rest[..length]))
            })?);
            rest = &rest[length..];
        }
        match parts.iter().filter(|part| matches!(part, Part::Slug | Part::Title)).count() {
            0 | 1 => Ok(Pattern { parts }),
            _ => Err("the pattern has free text twice, expected one {slug} or {title} at most".to_owned()),
        }
    }

    pub fn captures(&self, text: &str, prefix: &str) -> Option<Captures> {
        match_parts(&self.parts, text, 0, prefix, Captures::default())
    }

    pub fn has_number(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Number(_)))
    }

    /// Its source, with the number padded to `width`.
    pub fn with_width(&self, width: usize) -> String {
        let source = |part: &Part| match part {
            Part::Literal(text) => text.clone(),
            Part::Number(_) => format!("{{{}}}", "N".repeat(width)),
            Part::Letter(first, last) => format!("{{{first}-{last}}}"),
            Part::Prefix => "{prefix}".to_owned(),
            Part::Date => "{date}".to_owned(),
            Part::Slug => "{slug}".to_owned(),
            Part::Title => "{title}".to_owned(),
        };
        self.parts.iter().map(source).collect()
    }

    pub fn has_date(&self) -> bool {
        self.parts.contains(&Part::Date)
    }

    pub fn fill(&self, values: Values) -> String {
        let fill = |part: &Part| match part {
            Part::Literal(text) => text.clone(),
            Part::Prefix => values.prefix.to_owned(),
            Part::Number(width) => values.number.map_or("N".repeat(*width), |number| format!("{number:0width$}")),
            Part::Letter(first, _) => first.to_string(),
            Part::Date => values.date.to_owned(),
            Part::Slug | Part::Title => values.text.to_owned(),
        };
        self.parts.iter().map(fill).collect()
    }

    /// The pattern as people write it, such as `ADR-NNNN-slug`.
    pub fn describe(&self, prefix: &str) -> String {
        let text = if self.parts.contains(&Part::Title) { "Title" } else { "slug" };
        self.fill(Values { prefix, number: None, date: "YYYY-MM-DD", text })
    }
}

impl Part {
    fn named(token: &str) -> Option<Part> {
        match (token, token.as_bytes()) {
            ("prefix", _) => Some(Part::Prefix),
            ("date", _) => Some(Part::Date),
            ("slug", _) => Some(Part::Slug),
            ("title", _) => Some(Part::Title),
            (_, [first @ b'a'..=b'z', b'-', last @ b'a'..=b'z']) => {
                Some(Part::Letter(char::from(*first), char::from(*last)))
            }
            (_, bytes) if (1..=9).contains(&bytes.len()) && bytes.iter().all(|byte| *byte == b'N') => {
                Some(Part::Number(bytes.len()))
            }
            _ => None,
        }
    }
}

fn match_parts(parts: &[Part], text: &str, mut at: usize, prefix: &str, mut found: Captures) -> Option<Captures> {
    for (position, part) in parts.iter().enumerate() {
        let rest = &text[at..];
        at += match part {
            Part::Literal(literal) => rest.starts_with(literal).then_some(literal.len())?,
            Part::Prefix => rest.starts_with(prefix).then_some(prefix.len())?,
            Part::Number(width) => {
                let digits = count_digits(rest);
                found.number = Some(at..at + digits);
                (digits == *width || digits > *width && !rest.starts_with('0')).then_some(digits)?
            }
            Part::Letter(first, last) => rest.starts_with(|c| (*first..=*last).contains(&c)).then_some(1)?,
            Part::Date => crate::document::date::find_iso(rest.get(..10)?)?.len(),
            Part::Slug | Part::Title => {
                let mut ends = rest.char_indices().map(|(offset, c)| at + offset + c.len_utf8()).rev();
                return ends.find_map(|end| {
                    match_parts(
                        &parts[position + 1..],
                        text,
                        end,
                        prefix,
                        Captures { text: Some(at..end), ..found.clone() },
                    )
                });
            }
        };
    }
    (at == text.len()).then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_width_until_they_outgrow_it() {
        let pattern = Pattern::parse("{prefix}-{NNN}-{slug}").unwrap();
        let matches = |text| pattern.captures(text, "ADR").is_some();
        assert!(matches("ADR-007-x") && matches("ADR-1007-x"));
        assert!(!matches("ADR-0007-x") && !matches("ADR-07-x") && !matches("ODR-007-x") && !matches("ADR-007-"));
    }
}
