//! What a change to a document outside the logs, such as a guide or a plan, can mean for them.

use super::Edits;
use crate::base::Result;
use crate::document::name::Name;
use crate::document::{Document, Keep};
use crate::log::{Site, is_surely_a_decision};

impl Edits<'_> {
    /// Whether the document at `path` is no new record, and every link into it still leads where it did.
    pub(super) fn is_harmless_document(&self, path: &str) -> Result<bool> {
        let read = |snapshot| self.cache.document(snapshot, path, Keep::Metadata);
        if self.before.entry(path).is_none() {
            let new = read(self.after)?;
            let may_be_misplaced = Name::of(path).follows_a_scheme() && is_surely_a_decision(&new, path);
            return Ok(!may_be_misplaced && aliases(&new).is_empty());
        }
        let (old, new) = rayon::join(|| read(self.before), || read(self.after));
        let (old, new) = (old?, new?);
        let keeps_site_anchors =
            |site: Site| old.anchors_in_site(site.builder).is_subset(&new.anchors_in_site(site.builder));
        Ok(old.is_read_in_full()
            && new.is_read_in_full()
            && aliases(&old) == aliases(&new)
            && new.has_anchors_of(&old)
            && Site::holding(self.after, path).is_none_or(keeps_site_anchors))
    }
}

/// The other paths and labels by which a site finds the document.
fn aliases(document: &Document) -> Vec<String> {
    document.syntax().aliases(&document.text)
}
