//! Citations of records in code, documents and other records.

mod list;
mod reader;
pub mod repository;
mod scanner;

use crate::base::matching::Matching;
use crate::base::{Place, Span};
use crate::document::id::Id;
use crate::load::Side;
use crate::log::{Record, SequenceId};

pub use reader::CitationReader;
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
    /// An id that is no number, such as `ADR-4c1f09ab`, in lower case.
    Name(String),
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
            Cited::Name(name) => self.with_name(name).iter().take(64).map(|&at| &self.records[at]).collect(),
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
