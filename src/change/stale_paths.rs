//! The paths that records name, and that a change takes away.

use super::ChangeSet;
use crate::base::paths;
use crate::reference::{Mention, Reading};
use crate::snapshot::Found;

/// A mention of something that was there before the change, and is not after it.
pub struct StalePath<'a> {
    pub mention: Mention<'a>,
    /// What it meant.
    pub reading: Reading<'a>,
    /// The topmost path that went with it, or else the glob that no longer matches.
    pub went: String,
}

impl ChangeSet {
    /// The stale mentions in live records, in order.
    pub fn stale_paths(&self) -> Vec<StalePath<'_>> {
        if self.files.removed.is_empty() {
            return Vec::new();
        }
        let mentions = self.after.mentions(|mention| self.lost_reading(mention).is_some());
        mentions
            .into_iter()
            .filter(|mention| !mention.is_label)
            .filter_map(|mention| self.stale_path(mention))
            .collect()
    }

    fn stale_path<'a>(&'a self, mention: Mention<'a>) -> Option<StalePath<'a>> {
        let reading = self.lost_reading(&mention)?;
        let fixed_part = reading.fixed_part();
        let gone_above = paths::ancestors(fixed_part).take_while(|folder| !self.is_there(folder)).last();
        let went = if self.is_there(fixed_part) { &reading.path } else { gone_above.unwrap_or(fixed_part) }.to_owned();
        Some(StalePath { mention, reading, went })
    }

    /// Whether anything that a mention may mean is there after the change.
    pub fn leads_somewhere(&self, mention: &Mention) -> bool {
        mention.readings().iter().any(|reading| self.still_leads_somewhere(reading))
            || self.after.files_ending(mention).next().is_some()
    }

    /// What a mention meant before the change, if it means nothing after it.
    fn lost_reading<'a>(&'a self, mention: &Mention<'a>) -> Option<Reading<'a>> {
        let mut readings = mention.readings();
        readings.extend(self.before.reading_in_package(mention));
        let lost = readings.iter().position(|reading| self.has_lost_a_file(reading))?;
        if self.leads_somewhere(mention) {
            return None;
        }
        Some(readings.swap_remove(lost))
    }

    /// What belongs to a log does not count, since other rules follow it.
    fn has_lost_a_file(&self, reading: &Reading) -> bool {
        let removed = self.files.removed_at(reading.fixed_part());
        let mut lost = removed.iter().filter(|path| !self.before.is_log_matter(path)).peekable();
        lost.peek().is_some()
            && (reading.glob_folder().is_none()
                || reading.glob().is_some_and(|glob| lost.any(|path| glob.covers(path))))
    }

    fn still_leads_somewhere(&self, reading: &Reading) -> bool {
        let Some(folder) = reading.glob_folder() else { return self.is_there(&reading.path) };
        match self.after.snapshot.find(folder) {
            Found::Nothing | Found::File(_) => false,
            Found::Folder(real) if real == folder => {
                reading.glob().is_some_and(|glob| self.after.snapshot.files(folder).any(|(path, _)| glob.covers(path)))
            }
            // A symlink or a submodule has taken the folder's place.
            Found::Folder(_) | Found::Outside => true,
        }
    }

    fn is_there(&self, path: &str) -> bool {
        self.after.snapshot.find(path) != Found::Nothing
    }
}
