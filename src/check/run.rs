//! A checked comparison, which is what every report is made from.

use std::sync::Arc;

use super::{RecordChange, Verdict};
use crate::change::ChangeSet;
use crate::side::Side;
use crate::side::citation::Scan;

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
