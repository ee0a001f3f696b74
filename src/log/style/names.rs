//! How a log names its files.

use super::conventions::{Convention, Practice, Sample};
use super::vote;
use crate::document::name::{Name, Scheme};

#[derive(Debug, Clone, Default)]
pub struct NameConventions {
    pub kind: Option<Convention<NameKind>>,
    /// What stands before the number, as written.
    pub prefix: Option<Convention<String>>,
    pub digits: Option<Convention<usize>>,
    pub plain_slugs: Option<Convention<()>>,
    /// The prefixes that several records have, which makes each a series and not a slip.
    series: foldhash::HashSet<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum NameKind {
    Numbered,
    Dated,
}

impl NameConventions {
    pub(super) fn learn(sample: &Sample) -> NameConventions {
        let prefixes = vote::tally(sample.records.iter().filter_map(|record| written_prefix(&record.name)));
        let prefix = sample.convention(|record| written_prefix(&record.name).map_or(Practice::NoSay, Practice::Has));
        NameConventions {
            kind: sample.convention(|record| name_kind(&record.name).map_or(Practice::Lacks, Practice::Has)),
            prefix: prefix.map(|Convention { value, kept_by, of, level }| Convention {
                value: value.to_owned(),
                kept_by,
                of,
                level,
            }),
            digits: digits(sample),
            plain_slugs: sample.convention(|record| {
                if is_plain_slug(record.name.slug()) { Practice::Has(()) } else { Practice::Lacks }
            }),
            series: prefixes.iter().filter(|vote| vote.count > 1).map(|vote| vote.value.to_owned()).collect(),
        }
    }

    pub fn is_series(&self, prefix: &str) -> bool {
        self.series.contains(prefix)
    }

    /// Such as `ADR-NNNN-slug`.
    pub fn shape(&self) -> Option<String> {
        let prefix = self.prefix.as_ref().map_or("", |convention| &convention.value);
        let width = self.digits.as_ref().map_or(1, |convention| convention.value);
        Some(match self.kind.as_ref()?.value {
            NameKind::Numbered => format!("{prefix}{}-slug", "N".repeat(width)),
            NameKind::Dated => "DATE-slug".to_owned(),
        })
    }
}

/// Only a log that pads its numbers has a width: `7` and `12` are one convention.
fn digits(sample: &Sample) -> Option<Convention<usize>> {
    let convention = sample
        .convention(|record| record.name.number().map_or(Practice::NoSay, |id| Practice::Has(id.digits.len())))?;
    let mut numbers = sample.records.iter().filter_map(|record| record.name.number());
    numbers.any(|id| id.is_padded() && id.digits.len() == convention.value).then_some(convention)
}

pub fn name_kind(name: &Name) -> Option<NameKind> {
    match name.scheme {
        Scheme::Numbered(_) => Some(NameKind::Numbered),
        Scheme::Dated(_) => Some(NameKind::Dated),
        Scheme::Plain => None,
    }
}

/// What stands before the number, as written.
pub fn written_prefix(name: &Name) -> Option<&str> {
    name.number().map(|id| &name.stem[..id.digits.start])
}

/// Whether it is words in lower case with hyphens. Among those, `user_id`, `gRPC` and `TLS` keep their own spelling.
pub fn is_plain_slug(slug: &str) -> bool {
    let is_joined_otherwise = slug.contains(char::is_whitespace) || (slug.contains('_') && !slug.contains('-'));
    let is_in_capitals = !slug.contains(char::is_lowercase) && slug.contains(char::is_uppercase);
    !is_joined_otherwise && !is_in_capitals && !slug.split('-').next().is_some_and(is_capitalised)
}

fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}
