//! The sections that nearly all of a log's records have.

use compact_str::CompactString;

use self::vocabulary::writing::OPTIONAL_SECTIONS;
use super::conventions::Sample;
use crate::base::words;
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, Heading};

const PROPOSAL: &str = "proposal";
/// A section that nearly all records have is in one of any few, so only these are searched for candidates.
const SEARCHED_RECORDS: usize = 8;
const SEARCHED_SECTIONS: usize = 30;

#[derive(Debug, Clone)]
pub struct UsualSection {
    /// Its usual heading.
    pub name: String,
    pub key: CompactString,
}

impl UsualSection {
    /// The section of `document` that plays its role. Until there is a decision, a proposal stands in for it.
    pub fn find_in(&self, document: &Document) -> Option<usize> {
        let found = kindred(document, &self.key);
        if found.is_none() && Topic::of(&self.key) == Some(Topic::Decision) {
            return kindred(document, PROPOSAL);
        }
        found
    }

    /// Whether a decision cannot be judged without it.
    pub fn is_essential(&self) -> bool {
        matches!(Topic::of(&self.key), Some(Topic::Context | Topic::Decision | Topic::Consequences))
    }
}

pub(super) fn learn(sample: &Sample) -> Vec<UsualSection> {
    let documents = sample.records.iter().map(|record| &*record.document);
    let read: Vec<&Document> = documents.filter(|document| document.is_read_in_full()).collect();
    let mut usual: Vec<UsualSection> = Vec::new();
    for document in read.iter().step_by(read.len().div_ceil(SEARCHED_RECORDS).max(1)) {
        for (_, heading) in document.top_sections().take(SEARCHED_SECTIONS) {
            let is_content =
                !vocabulary::is_header_section(&heading.key) && !OPTIONAL_SECTIONS.contains(&heading.key.as_str());
            if is_content && !usual.iter().any(|known| is_same(&known.key, &heading.key)) {
                usual.push(UsualSection { name: heading.text.to_string(), key: heading.key.clone() });
            }
        }
    }
    usual.retain(|section| sample.having(|document| has_filled(document, &section.key)).is_some());
    usual
}

/// `None` where the document's body could not be read.
fn has_filled(document: &Document, key: &str) -> Option<bool> {
    if !document.is_read_in_full() {
        return None;
    }
    Some(kindred(document, key).is_some_and(|at| !document.section_blocks(at).is_empty()))
}

/// Whether two keys name one section, but for a plural or a synonym.
pub fn is_same(a: &str, b: &str) -> bool {
    are_synonyms((a, Topic::of(a)), (b, Topic::of(b)))
}

/// As [`is_same`], for keys whose topics are looked up already.
fn are_synonyms((a, a_topic): (&str, Option<Topic>), (b, b_topic): (&str, Option<Topic>)) -> bool {
    a.trim_end_matches('s') == b.trim_end_matches('s') || a_topic.is_some() && a_topic == b_topic
}

/// The section with this key, else one on the same topic, else one whose heading goes on from it or holds it as a word.
pub fn kindred(document: &Document, key: &str) -> Option<usize> {
    let synonym = || {
        let topic = Topic::of(key);
        first(document, |heading| are_synonyms((key, topic), (&heading.key, heading.topic)))
    };
    first(document, |heading| heading.key == key)
        .or_else(synonym)
        .or_else(|| first(document, |heading| mentions(heading, key)))
}

fn first(document: &Document, is_it: impl Fn(&Heading) -> bool) -> Option<usize> {
    document.sections().find(|(_, heading)| is_it(heading)).map(|(at, _)| at)
}

fn mentions(heading: &Heading, key: &str) -> bool {
    heading.key.starts_with(key) || words::split(&heading.text).any(|word| word.eq_ignore_ascii_case(key))
}
