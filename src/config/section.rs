//! A declared section, which may go by several headings.

use compact_str::CompactString;
use serde::{Deserialize, Deserializer};

use super::values::{checked, one_or_more};
use crate::document::{Document, vocabulary};

#[derive(Debug, Clone)]
pub struct SectionName {
    /// There is always at least one spelling.
    spellings: Vec<HeadingName>,
}

#[derive(Debug, Clone)]
struct HeadingName {
    written: String,
    /// The heading without the marks around it.
    text: String,
    /// The level that leading `#` marks demand.
    level: Option<u8>,
    key: CompactString,
    /// Whether the name was written with a closing `*`, so that a heading need only start with it.
    is_prefix: bool,
}

impl SectionName {
    /// The spelling that new records get.
    pub fn first(&self) -> &str {
        &self.spellings[0].text
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(|spelling| spelling.text.as_str())
    }

    /// The spellings as the settings have them.
    pub fn written(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(|spelling| spelling.written.as_str())
    }

    pub fn first_level(&self) -> Option<u8> {
        self.spellings[0].level
    }

    /// The level that is demanded of a heading with this key, if any is.
    pub fn level_for(&self, key: &str) -> Option<u8> {
        self.spellings.iter().find(|spelling| spelling.has_key(key))?.level
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.spellings.iter().any(|spelling| spelling.has_key(key))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.spellings().any(|spelling| spelling.eq_ignore_ascii_case(name))
    }

    /// The spelling that the document uses, or else the first. One that has content outranks an empty one.
    pub fn spelling_in<'a>(&'a self, document: &'a Document) -> &'a str {
        if matches!(&self.spellings[..], [only] if !only.is_prefix) {
            return self.first();
        }
        let exact = self.spellings().filter_map(|name| Some((name, document.section(name)?)));
        let longer = document.sections().filter(|(_, heading)| self.has_key(&heading.key));
        let used = exact.chain(longer.map(|(at, heading)| (heading.text.as_str(), at)));
        used.min_by_key(|(_, at)| document.section_blocks(*at).is_empty()).map_or(self.first(), |(name, _)| name)
    }
}

impl HeadingName {
    fn has_key(&self, key: &str) -> bool {
        self.key == key || self.is_prefix && key.starts_with(self.key.as_str())
    }
}

impl<'de> Deserialize<'de> for HeadingName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a heading", |written| {
            let unmarked = written.trim_start_matches('#');
            let level = u8::try_from(written.len() - unmarked.len()).ok().filter(|level| (1..=6).contains(level));
            let (is_prefix, text) = (written.ends_with('*'), unmarked.trim_end_matches('*').trim());
            if text.is_empty() {
                return Err("the heading is empty, expected a name such as `Context`".to_owned());
            }
            let key = vocabulary::section_key(text);
            Ok(HeadingName { written: written.to_owned(), text: text.to_owned(), level, key, is_prefix })
        })
    }
}

impl<'de> Deserialize<'de> for SectionName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_or_more(deserializer, "a heading, or a list of its spellings").map(|spellings| SectionName { spellings })
    }
}
