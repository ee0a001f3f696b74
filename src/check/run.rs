//! A checked comparison, which is what every report is made from.

use std::sync::Arc;

use super::{RecordChange, Verdict};
use crate::base::paths;
use crate::change::ChangeSet;
use crate::finding::Finding;
use crate::load::Side;
use crate::reference::citation::Scan;

pub struct Run {
    pub after: Arc<Side>,
    /// `None` in a check of the whole logs.
    pub change: Option<ChangeSet>,
    pub verdict: Verdict,
    pub changes: Vec<RecordChange>,
    /// What was compared, in words.
    pub description: String,
    /// Whether folders that may hold a log were left unread, which the description then says.
    pub has_unread: bool,
    pub scan: Scan,
}

impl Run {
    /// The after side, then the before side if there is one.
    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&*self.after).chain(self.before())
    }

    pub fn before(&self) -> Option<&Side> {
        Some(&self.change.as_ref()?.before)
    }
}

/// What to report of a run.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Whether old findings are reported, and count.
    pub all: bool,
    /// If any are given, only findings in or below these paths.
    pub paths: Vec<String>,
    /// Whether a program will read the edits of each repair, and may apply them.
    pub wants_edits: bool,
    /// Where a summary for reviewers is wanted, what its links to files open with.
    pub review_links: Option<String>,
}

impl Filter {
    pub fn covers(&self, file: &str) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| paths::is_within(file, path))
    }

    pub fn shows(&self, finding: &Finding) -> bool {
        (self.all || !finding.is_old) && self.covers(&finding.place.path)
    }
}
