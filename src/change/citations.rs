//! Which citations a change adds, and which it gives another meaning.

use foldhash::HashSet;

use super::ChangeSet;
use crate::base::Result;
use crate::log::Record;
use crate::reference::citation::{self, Citation, Cited, Scan, Scanner};

/// A number, or a path, that a change takes from one record and gives to another.
pub struct Handover<'a> {
    /// The record that had it, as it was.
    pub from: &'a Record,
    pub to: &'a Record,
}

impl ChangeSet {
    /// `from` are the records that a reference could mean before the change, and `to` those that it can mean now.
    pub fn handover<'a>(&self, from: &[&'a Record], to: &[&'a Record]) -> Option<Handover<'a>> {
        // While two records shared the number, it meant neither for certain.
        let (&[from], &[to]) = (from, to) else { return None };
        let is_another = self.earlier(to).is_none_or(|old| old.at != from.at);
        (is_another && from.id == to.id).then_some(Handover { from, to })
    }

    /// The two records, if `citation` means another one after the change than it would have before.
    pub fn handover_of(&self, citation: &Citation) -> Option<Handover<'_>> {
        self.handover(&self.before.cited(citation), &self.after.cited(citation))
    }

    /// Scans the files that the change touches. All tracked text is scanned where `everything` is asked for, or where
    /// a record is retired or has gone from its path or its number.
    pub fn scan(&self, everything: bool) -> Result<Scan> {
        let scanner = Scanner::new(&self.after, Some(&self.before));
        let gone = self.gone();
        let changed: Vec<&str> = self.files.changed.iter().map(String::as_str).collect();
        let mut scan = if everything || !gone.is_empty() {
            scanner.scan_everything()?
        } else {
            scanner.scan(&self.after, &changed)?
        };
        let (touched, mut standing): (Vec<Citation>, Vec<Citation>) =
            std::mem::take(&mut scan.added).into_iter().partition(|citation| self.files.has(&citation.place.path));
        let earlier = if touched.is_empty() { Vec::new() } else { scanner.scan(&self.before, &changed)?.added };
        let (mut added, mut kept) = citation::subtract(touched, &earlier);
        // A line that is written as its number changes hands means the new holder, whatever else its file used to cite.
        let old_lines: HashSet<(&str, &str)> = earlier.iter().map(Citation::line).collect();
        added.extend(kept.extract_if(.., |citation| {
            gone.contains(&citation.cited)
                && !old_lines.contains(&citation.line())
                && self.handover_of(citation).is_some()
        }));
        standing.extend(kept);
        standing.retain(|citation| everything || gone.contains(&citation.cited));
        Ok(Scan { added, standing, ..scan })
    }

    /// The ids and paths that no longer name the record that they did, or name one that the change retires.
    fn gone(&self) -> HashSet<Cited> {
        let mut gone = HashSet::default();
        for old in &self.before.records {
            let live_on = self.later(old).filter(|new| old.is_retired() || !new.is_retired());
            if live_on.is_none_or(|new| new.id != old.id) {
                gone.extend(old.id.clone().map(Cited::Id));
            }
            if live_on.is_none_or(|new| new.path != old.path) {
                gone.insert(Cited::Path(old.path.clone()));
                gone.extend(old.names().map(Cited::Name));
            }
        }
        gone
    }
}
