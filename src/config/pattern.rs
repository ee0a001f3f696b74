//! Patterns for names, titles and ids, such as `ADR-{NNNN}-{slug}`.

use crate::base::{Span, phrasing};
use crate::document::id::count_digits;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    parts: Vec<Segment>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Segment {
    Literal(String),
    Prefix,
    /// A number, padded with zeros to this width.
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
                None => (Some(Segment::Literal(rest[..literal].to_owned())), literal),
                Some(Some((token, _))) => (Segment::named(token), token.len() + 2),
                Some(None) => (None, rest.len()),
            };
            parts.push(part.ok_or_else(|| {
                format!("`{}` is no part of a pattern, expected {{NNNN}}, {{slug}}, {{title}}, {{date}}, {{prefix}} or a letter range such as {{a-m}}", phrasing::excerpt(&rest[..length]))
            })?);
            rest = &rest[length..];
        }
        match parts.iter().filter(|part| matches!(part, Segment::Slug | Segment::Title)).count() {
            0 | 1 => Ok(Pattern { parts }),
            _ => Err("the pattern has free text twice, expected one {slug} or {title} at most".to_owned()),
        }
    }

    pub fn captures(&self, text: &str, prefix: &str) -> Option<Captures> {
        match_parts(&self.parts, text, 0, prefix, Captures::default())
    }

    pub fn has_number(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Segment::Number(_)))
    }

    /// The pattern's source, with the number padded to `width`.
    pub fn with_width(&self, width: usize) -> String {
        let source = |part: &Segment| match part {
            Segment::Literal(text) => text.clone(),
            Segment::Number(_) => format!("{{{}}}", "N".repeat(width)),
            Segment::Letter(first, last) => format!("{{{first}-{last}}}"),
            Segment::Prefix => "{prefix}".to_owned(),
            Segment::Date => "{date}".to_owned(),
            Segment::Slug => "{slug}".to_owned(),
            Segment::Title => "{title}".to_owned(),
        };
        self.parts.iter().map(source).collect()
    }

    pub fn has_date(&self) -> bool {
        self.parts.contains(&Segment::Date)
    }

    pub fn fill(&self, values: Values) -> String {
        let fill = |part: &Segment| match part {
            Segment::Literal(text) => text.clone(),
            Segment::Prefix => values.prefix.to_owned(),
            Segment::Number(width) => values.number.map_or("N".repeat(*width), |number| format!("{number:0width$}")),
            Segment::Letter(first, _) => first.to_string(),
            Segment::Date => values.date.to_owned(),
            Segment::Slug | Segment::Title => values.text.to_owned(),
        };
        self.parts.iter().map(fill).collect()
    }

    /// The pattern as people write it, such as `ADR-NNNN-slug`.
    pub fn describe(&self, prefix: &str) -> String {
        let text = if self.parts.contains(&Segment::Title) { "Title" } else { "slug" };
        self.fill(Values { prefix, number: None, date: "YYYY-MM-DD", text })
    }
}

impl Segment {
    fn named(token: &str) -> Option<Segment> {
        match (token, token.as_bytes()) {
            ("prefix", _) => Some(Segment::Prefix),
            ("date", _) => Some(Segment::Date),
            ("slug", _) => Some(Segment::Slug),
            ("title", _) => Some(Segment::Title),
            (_, [first @ b'a'..=b'z', b'-', last @ b'a'..=b'z']) => {
                Some(Segment::Letter(char::from(*first), char::from(*last)))
            }
            (_, bytes) if (1..=9).contains(&bytes.len()) && bytes.iter().all(|byte| *byte == b'N') => {
                Some(Segment::Number(bytes.len()))
            }
            _ => None,
        }
    }
}

fn match_parts(parts: &[Segment], text: &str, mut at: usize, prefix: &str, mut found: Captures) -> Option<Captures> {
    for (position, part) in parts.iter().enumerate() {
        let rest = &text[at..];
        at += match part {
            Segment::Literal(literal) => rest.starts_with(literal).then_some(literal.len())?,
            Segment::Prefix => rest.starts_with(prefix).then_some(prefix.len())?,
            Segment::Number(width) => {
                let digits = count_digits(rest);
                found.number = Some(at..at + digits);
                (digits == *width || digits > *width && !rest.starts_with('0')).then_some(digits)?
            }
            Segment::Letter(first, last) => rest.starts_with(|c| (*first..=*last).contains(&c)).then_some(1)?,
            Segment::Date => crate::document::date::find_iso(rest.get(..10)?)?.len(),
            Segment::Slug | Segment::Title => {
                let mut ends = rest.char_indices().map(|(offset, c)| at + offset + c.len_utf8()).rev();
                let up_to = |end| Captures { text: Some(at..end), ..found.clone() };
                return ends.find_map(|end| match_parts(&parts[position + 1..], text, end, prefix, up_to(end)));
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
