//! A checked comparison, which is what every report is made from.

use super::{Change, Verdict};
use crate::side::Side;
use crate::side::citation::Scan;

pub struct Run {
    pub after: Side,
    pub before: Option<Side>,
    pub verdict: Verdict,
    pub changes: Vec<Change>,
    /// What was compared, in words.
    pub description: String,
    /// Whether folders that may hold a log were left unread, which the description then says.
    pub has_unread: bool,
    pub settings_changed: bool,
    pub scan: Scan,
}

impl Run {
    /// The after side, then the before side if there is one.
    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&self.after).chain(&self.before)
    }
}
