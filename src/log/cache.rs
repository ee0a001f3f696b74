//! Parses each file once, however many sides hold it.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::one_file::{self, Parts};
use crate::base::Result;
use crate::config::Policy;
use crate::document::vocabulary::Dialect;
use crate::document::{Document, Keep, Unreadable, name};
use crate::markup::Markup;
use crate::snapshot::{Content, ContentKey, Snapshot};

/// All that decides what a file is read as.
#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    content: ContentKey,
    is_checked_out: bool,
    markup: Markup,
    keep: Keep,
    dialect: Dialect,
}

#[derive(Default)]
pub struct DocumentCache {
    parsed: Mutex<HashMap<CacheKey, Arc<Document>>>,
    /// The parts of each file of entries. The file's document is kept with them, so that its address stays its own.
    split: Mutex<Vec<(Arc<Document>, Arc<Parts>)>>,
    /// Whether each file that is named like a log has entries. A run may look for the logs three times.
    has_entries: Mutex<HashMap<(Option<ContentKey>, Markup), bool>>,
    /// Each text that was parsed.
    #[cfg(test)]
    pub log: Mutex<Vec<String>>,
}

impl DocumentCache {
    /// A document of a log with this policy.
    pub fn of_log(&self, snapshot: &Snapshot, path: &str, keep: Keep, policy: &Policy) -> Result<Arc<Document>> {
        self.read(snapshot, path, keep, &policy.dialect)
    }

    /// The entries of a log that is kept in the file at `path`.
    pub(super) fn parts(&self, snapshot: &Snapshot, path: &str, policy: &Policy) -> Result<Arc<Parts>> {
        let file = self.of_log(snapshot, path, Keep::Metadata, policy)?;
        let split = || self.split.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, parts)) = split().iter().find(|(known, _)| Arc::ptr_eq(known, &file)) {
            return Ok(Arc::clone(parts));
        }
        let parts = Arc::new(Parts::of(&file, &policy.dialect));
        split().push((file, Arc::clone(&parts)));
        Ok(parts)
    }

    pub(super) fn has_prefixed_entries(&self, snapshot: &Snapshot, path: &str) -> bool {
        let mut known = self.has_entries.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (snapshot.content_key(path), Markup::assumed(path));
        *known.entry(key).or_insert_with(|| one_file::has_prefixed_entries(snapshot, path))
    }

    /// The document at `path`, which is not a symlink.
    pub fn document(&self, snapshot: &Snapshot, path: &str, keep: Keep) -> Result<Arc<Document>> {
        self.read(snapshot, path, keep, &Dialect::default())
    }

    fn read(&self, snapshot: &Snapshot, path: &str, keep: Keep, dialect: &Dialect) -> Result<Arc<Document>> {
        let markup = Markup::assumed(path);
        let is_checked_out = snapshot.is_checked_out();
        let key_of = |content| CacheKey { content, is_checked_out, markup, keep, dialect: dialect.clone() };
        let key = snapshot.content_key(path).map(key_of);
        let parsed = || self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(document) = key.as_ref().and_then(|key| parsed().get(key).cloned()) {
            return Ok(document);
        }
        let document = Arc::new(match snapshot.read_checked_out(path)? {
            Some(Content::Bytes(bytes)) => Document::read(snapshot.decode(path, bytes), markup, keep, dialect),
            Some(Content::TooLarge) => Document::unread(markup, Unreadable::TooLarge),
            None => Document::unread(markup, Unreadable::Empty),
        });
        #[cfg(test)]
        self.log.lock().unwrap_or_else(PoisonError::into_inner).push(document.text.to_string());
        parsed().extend(key.map(|key| (key, Arc::clone(&document))));
        Ok(document)
    }
}

pub fn keep_for(path: &str) -> Keep {
    if name::may_be_index(path) { Keep::All } else { Keep::Metadata }
}
