//! What a change to a document outside the logs, such as a guide or a plan, can mean for them.

use super::Edits;
use crate::base::{Result, paths};
use crate::document::name::Name;
use crate::document::{Document, Keep};
use crate::log::{LogNames, Site, is_surely_a_decision};

impl Edits<'_> {
    /// Whether the document at `path` is outside the logs, and every link from them into it still leads where it did.
    pub(super) fn is_harmless_document(&self, names: &LogNames, path: &str) -> Result<bool> {
        // A new anchor may leave an allowance with nothing to allow.
        if !names.settings.allow.is_empty() || names.logs.iter().any(|(log, _)| paths::is_within(path, &log.dir)) {
            return Ok(false);
        }
        let new = self.cache.document(self.after, path, Keep::Metadata)?;
        if self.before.entry(path).is_none() {
            let may_be_misplaced = Name::of(path).follows_a_scheme() && is_surely_a_decision(&new, path);
            return Ok(!may_be_misplaced && aliases(&new).is_empty());
        }
        let old = self.cache.document(self.before, path, Keep::Metadata)?;
        let keeps_site_anchors =
            |site: Site| old.anchors_in_site(site.builder).is_subset(&new.anchors_in_site(site.builder));
        Ok(old.is_read_in_full()
            && new.is_read_in_full()
            && aliases(&old) == aliases(&new)
            && old.anchors().is_subset(&new.anchors())
            && Site::holding(self.after, path).is_none_or(keeps_site_anchors))
    }
}

/// The other paths and labels by which a site finds the document.
fn aliases(document: &Document) -> Vec<String> {
    document.syntax().aliases(&document.text)
}
