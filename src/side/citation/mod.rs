//! Citations of records in code, documents and other records: which files a run scans, and which citations are new.

mod list;
mod reader;
mod scanner;

use foldhash::HashSet;

use super::Side;
use crate::base::matching::Matching;
use crate::base::{Place, Result, Span};
use crate::document::id::Id;
use crate::log::pairing::Pairing;
use crate::log::{Record, SequenceId};

pub use reader::Reader;
pub use scanner::Scanner;

#[derive(Debug, Clone)]
pub struct Citation {
    pub place: Place,
    pub cited: Cited,
    /// Where the number stands, for an id.
    pub digits: Span,
    /// Whether it is one of several numbers after one prefix, as in `ADR-0003/0005`.
    pub is_in_list: bool,
}

impl Citation {
    /// What tells a finding about it from those about others.
    pub fn identity(&self) -> String {
        format!("{} {}", self.place.path, self.place.quoted())
    }

    /// Its file and the text of its line.
    pub fn line(&self) -> (&str, &str) {
        (&self.place.path, self.place.surroundings())
    }

    /// Whether its line has a word that starts like one of `stems`, which are in lower case.
    pub fn line_says(&self, stems: &[&str]) -> bool {
        let line = self.place.surroundings().to_lowercase();
        stems.iter().any(|stem| line.contains(stem))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Cited {
    Id(Id),
    Path(String),
}

#[derive(Debug, Default)]
pub struct Scan {
    /// Citations that the change adds, or all of them where there is no before side.
    pub added: Vec<Citation>,
    /// Citations that were there before and are looked at all the same.
    pub standing: Vec<Citation>,
    pub scanned: usize,
    /// Binary and oversized files.
    pub skipped: usize,
}

impl Side {
    /// The records that a citation may mean: those of the log nearest to the citing file that has any.
    pub fn cited(&self, citation: &Citation) -> Vec<&Record> {
        let holders =
            |id: &Id| -> Vec<&Record> { self.holders(id).iter().take(64).map(|&at| &self.records[at]).collect() };
        let mut found = match &citation.cited {
            Cited::Path(path) => self.record_at(path).into_iter().collect(),
            Cited::Id(id) if self.holders(id).is_empty() => holders(&Id { suffix: String::new(), ..id.clone() }),
            Cited::Id(id) => holders(id),
        };
        let nearness = |record: &Record| {
            (
                record.path.split('/').zip(citation.place.path.split('/')).take_while(|(a, b)| a == b).count(),
                record.sequence == SequenceId::MAIN,
            )
        };
        let nearest = found.iter().map(|record| nearness(record)).max();
        found.retain(|record| Some(nearness(record)) == nearest);
        found
    }
}

/// A number, or a path, that a change takes from one record and gives to another.
pub struct Handover<'a> {
    /// The record that had it, as it was.
    pub from: &'a Record,
    pub to: &'a Record,
}

impl<'a> Handover<'a> {
    /// `from` are the records that a reference could mean before the change, and `to` those that it can mean now.
    pub fn between(from: &[&'a Record], to: &[&'a Record], pairing: &Pairing) -> Option<Handover<'a>> {
        // While two records shared the number, it meant neither for certain.
        let (&[from], &[to]) = (from, to) else { return None };
        let is_another = pairing.earlier[to.at] != Some(from.at);
        (is_another && from.id == to.id).then_some(Handover { from, to })
    }
}

/// The two records, if `citation` means another one after the change than it would have before.
pub fn handover<'a>(citation: &Citation, before: &'a Side, after: &'a Side, pairing: &Pairing) -> Option<Handover<'a>> {
    Handover::between(&before.cited(citation), &after.cited(citation), pairing)
}

/// Scans what a run must: the files that the change touches, and all tracked text where
/// `everything` is asked for or a record is retired or has gone from its path or its number.
pub fn scan(after: &Side, before: Option<(&Side, &Pairing)>, everything: bool) -> Result<Scan> {
    let mut scan = scan_files(after, before, everything)?;
    // A view only repeats the log, retired records and all, and `index-stale` judges it.
    let is_written_by_hand = |citation: &Citation| !after.views().iter().any(|view| view.holds(&citation.place));
    scan.added.retain(is_written_by_hand);
    scan.standing.retain(is_written_by_hand);
    Ok(scan)
}

fn scan_files(after: &Side, before: Option<(&Side, &Pairing)>, everything: bool) -> Result<Scan> {
    let scanner = Scanner::new(after, before.map(|(side, _)| side));
    let all_paths = || -> Vec<&str> { after.snapshot.files("").map(|(path, _)| path).collect() };
    let Some((before, pairing)) = before else {
        return if everything { scanner.scan(after, &all_paths()) } else { Ok(Scan::default()) };
    };

    let mut gone: HashSet<Cited> = HashSet::default();
    for (old, new) in before.records.iter().zip(&pairing.later) {
        let new = new.map(|at| &after.records[at]);
        let live_on = new.filter(|new| old.is_retired() || !new.is_retired());
        if live_on.is_none_or(|new| new.id != old.id) {
            gone.extend(old.id.clone().map(Cited::Id));
        }
        if live_on.is_none_or(|new| new.path != old.path) {
            gone.insert(Cited::Path(old.path.clone()));
        }
    }
    let changed = after.snapshot.changed_paths(&before.snapshot);
    let mut scan = if everything || !gone.is_empty() {
        scanner.scan(after, &all_paths())?
    } else {
        scanner.scan(after, &changed)?
    };
    let is_touched = |citation: &Citation| changed.binary_search(&citation.place.path.as_str()).is_ok();
    let (touched, mut standing): (Vec<Citation>, Vec<Citation>) =
        std::mem::take(&mut scan.added).into_iter().partition(is_touched);
    let earlier = if touched.is_empty() { Vec::new() } else { scanner.scan(before, &changed)?.added };
    let (mut added, mut kept) = subtract(touched, &earlier);
    // A line that is written as its number changes hands means the new holder, whatever else its file used to cite.
    let old_lines: HashSet<(&str, &str)> = earlier.iter().map(Citation::line).collect();
    added.extend(kept.extract_if(.., |citation| {
        gone.contains(&citation.cited)
            && !old_lines.contains(&citation.line())
            && handover(citation, before, after, pairing).is_some()
    }));
    standing.extend(kept);
    standing.retain(|citation| everything || gone.contains(&citation.cited));
    Ok(Scan { added, standing, ..scan })
}

/// Splits `now` into the citations that are new and those that `earlier` had, perhaps in another file.
pub fn subtract(now: Vec<Citation>, earlier: &[Citation]) -> (Vec<Citation>, Vec<Citation>) {
    let mut matching = Matching::new(earlier, &now);
    matching.pair_by(|citation| (&citation.cited, &citation.place.path, citation.place.surroundings()));
    matching.pair_by(|citation| (&citation.cited, citation.place.surroundings()));
    matching.pair_by(|citation| (&citation.cited, &citation.place.path));
    let matched = matching.matched();
    let (mut added, mut kept) = (Vec::new(), Vec::new());
    for (citation, is_old) in now.into_iter().zip(matched) {
        if is_old {
            kept.push(citation);
        } else {
            added.push(citation);
        }
    }
    (added, kept)
}
