//! Parses each file once, however many sides hold it.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::base::Result;
use crate::config::Policy;
use crate::document::{Document, Keep};
use crate::markup::Markup;
use crate::snapshot::{Content, ContentKey, Snapshot};

#[derive(Default)]
pub struct Library {
    parsed: Mutex<HashMap<(ContentKey, Markup, Keep), Arc<Document>>>,
}

impl Library {
    /// A document of a log with this policy.
    pub fn of_log(&self, snapshot: &Snapshot, path: &str, keep: Keep, _policy: &Policy) -> Result<Arc<Document>> {
        self.document(snapshot, path, keep)
    }

    /// The document at `path`, which is not a symlink.
    pub fn document(&self, snapshot: &Snapshot, path: &str, keep: Keep) -> Result<Arc<Document>> {
        let markup = Markup::assumed(path);
        let key = snapshot.content_key(path).map(|key| (key, markup, keep));
        let parsed = || self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(document) = key.as_ref().and_then(|key| parsed().get(key).cloned()) {
            return Ok(document);
        }
        let document = Arc::new(match snapshot.read(path)? {
            Some(Content::Bytes(bytes)) => Document::read(bytes, markup, keep),
            Some(Content::TooLarge) => Document::too_large(markup),
            None => Document::read(Vec::new(), markup, keep),
        });
        parsed().extend(key.map(|key| (key, Arc::clone(&document))));
        Ok(document)
    }
}
