//! Parses each file once, however many sides hold it.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::base::Result;
use crate::config::Policy;
use crate::document::vocabulary::Dialect;
use crate::document::{Document, Keep};
use crate::markup::Markup;
use crate::snapshot::{Content, ContentKey, Snapshot};

/// All that decides what a file is read as.
#[derive(PartialEq, Eq, Hash)]
struct Reading {
    content: ContentKey,
    markup: Markup,
    keep: Keep,
    dialect: Dialect,
}

#[derive(Default)]
pub struct Library {
    parsed: Mutex<HashMap<Reading, Arc<Document>>>,
}

impl Library {
    /// A document of a log with this policy.
    pub fn of_log(&self, snapshot: &Snapshot, path: &str, keep: Keep, policy: &Policy) -> Result<Arc<Document>> {
        self.read(snapshot, path, keep, &policy.dialect)
    }

    /// The document at `path`, which is not a symlink.
    pub fn document(&self, snapshot: &Snapshot, path: &str, keep: Keep) -> Result<Arc<Document>> {
        self.read(snapshot, path, keep, &Dialect::default())
    }

    fn read(&self, snapshot: &Snapshot, path: &str, keep: Keep, dialect: &Dialect) -> Result<Arc<Document>> {
        let markup = Markup::assumed(path);
        let key = snapshot.content_key(path).map(|content| Reading { content, markup, keep, dialect: dialect.clone() });
        let parsed = || self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(document) = key.as_ref().and_then(|key| parsed().get(key).cloned()) {
            return Ok(document);
        }
        let document = Arc::new(match snapshot.read(path)? {
            Some(Content::Bytes(bytes)) => Document::read_in(bytes, markup, keep, dialect),
            Some(Content::TooLarge) => Document::too_large(markup),
            None => Document::read(Vec::new(), markup, keep),
        });
        parsed().extend(key.map(|key| (key, Arc::clone(&document))));
        Ok(document)
    }
}
