//! Chooses the records that a reader asks for.

use crate::base::{Result, words};
use crate::load::Side;
use crate::log::{Record, value};

/// A record is chosen if it meets every part that is given.
pub struct Query {
    /// A state's name, `other` or `none`.
    pub state: Option<String>,
    pub words: Vec<String>,
    pub tags: Vec<String>,
    /// A field's name, and its value or an item of its list.
    pub fields: Vec<(String, String)>,
    /// Paths from the root. A record must be live, and tied to one of them by more than its words.
    pub paths: Vec<String>,
}

impl Query {
    /// The chosen records, by log and then by id.
    pub fn records<'a>(&self, side: &'a Side) -> Result<Vec<&'a Record>> {
        let mut records: Vec<&Record> = if self.paths.is_empty() {
            side.records.iter().collect()
        } else {
            let paths: Vec<&str> = self.paths.iter().map(String::as_str).collect();
            let tied = side.ties(&paths)?.into_iter().map(|tie| tie.record);
            let own = tied.filter(|record| record.import.is_none() && !record.is_retired());
            own.map(|record| &side.records[record.at]).collect()
        };
        for (key, value) in &self.fields {
            let (key, wanted) = (words::fold(key), std::slice::from_ref(value));
            records.retain(|record| value::has_value(record, &side.log_of(record).policy, &key, wanted));
        }
        if let Some(state) = &self.state {
            records.retain(|record| state.eq_ignore_ascii_case(record.state_name().unwrap_or("none")));
        }
        for tag in &self.tags {
            let tag = tag.trim().to_lowercase();
            records.retain(|record| record.document.tags().iter().any(|own| own.to_lowercase() == tag));
        }
        if !self.words.is_empty() {
            let words: Vec<String> = self.words.iter().map(|word| word.to_lowercase()).collect();
            records.retain(|record| has_words(record, &words));
        }
        records.sort_by(|a, b| (a.log, a.order(), a.at).cmp(&(b.log, b.order(), b.at)));
        records.dedup_by_key(|record| record.at);
        Ok(records)
    }
}

/// The title is searched apart from the text, because markup may split or escape its words there.
fn has_words(record: &Record, words: &[String]) -> bool {
    let title = record.title().unwrap_or("").to_lowercase();
    let text = record.document.text.to_lowercase();
    words.iter().all(|word| title.contains(word) || text.contains(word))
}
