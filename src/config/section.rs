//! A declared section, which may go by several headings.

use std::fmt;

use compact_str::CompactString;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::values::checked;
use crate::document::{Document, vocabulary};

#[derive(Debug, Clone)]
pub struct SectionName {
    /// Never empty.
    spellings: Vec<Spelling>,
}

#[derive(Debug, Clone)]
struct Spelling {
    text: String,
    key: CompactString,
    /// Whether it was written with a closing `*`, so that a heading may go on.
    is_opening: bool,
}

impl SectionName {
    /// The spelling that is written.
    pub fn first(&self) -> &str {
        &self.spellings[0].text
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(|spelling| spelling.text.as_str())
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.spellings
            .iter()
            .any(|spelling| spelling.key == key || spelling.is_opening && key.starts_with(spelling.key.as_str()))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.spellings().any(|spelling| spelling.eq_ignore_ascii_case(name))
    }

    /// The spelling that the document uses, or else the first. One that has content outranks an empty one.
    pub fn spelling_in<'a>(&'a self, document: &'a Document) -> &'a str {
        if matches!(&self.spellings[..], [only] if !only.is_opening) {
            return self.first();
        }
        let exact = self.spellings().filter_map(|name| Some((name, document.section(name)?)));
        let longer = document.sections().filter(|(_, heading)| self.has_key(&heading.key));
        let used = exact.chain(longer.map(|(at, heading)| (heading.text.as_str(), at)));
        used.min_by_key(|(_, at)| document.section_blocks(*at).is_empty()).map_or(self.first(), |(name, _)| name)
    }
}

impl Spelling {
    fn new(text: &str) -> Result<Spelling, String> {
        let (is_opening, text) = (text.ends_with('*'), text.trim_end_matches('*').trim_end());
        if text.is_empty() {
            return Err("the heading is empty, expected a name such as `Context`".to_owned());
        }
        Ok(Spelling { text: text.to_owned(), key: vocabulary::section_key(text), is_opening })
    }
}

impl<'de> Deserialize<'de> for Spelling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a heading", Spelling::new)
    }
}

impl<'de> Deserialize<'de> for SectionName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrMore;
        impl<'de> Visitor<'de> for OneOrMore {
            type Value = Vec<Spelling>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a heading, or a list of its spellings")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                Ok(vec![Spelling::new(text).map_err(E::custom)?])
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                let spellings = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
                if spellings.is_empty() {
                    return Err(de::Error::custom("the list of spellings is empty, expected at least one heading"));
                }
                Ok(spellings)
            }
        }
        deserializer.deserialize_any(OneOrMore).map(|spellings| SectionName { spellings })
    }
}
