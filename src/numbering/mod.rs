//! Which numbers are free. Commands and help texts all ask here.

mod entries;
pub mod outside;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Place, Result, paths, phrasing};
use crate::document::id::Id;
use crate::index::Reservation;
use crate::load::Side;
use crate::log::{BranchNumbers, Numbering, Record};
use crate::reference::{self, Referent, Scanner};
use crate::snapshot::Snapshot;

/// What lays claim to numbers from outside the logs of a side.
#[derive(Default)]
pub struct OutsideNumbers {
    /// Other branches and work trees, and commits that are yet to be applied.
    pub tips: Vec<BranchNumbers>,
    /// The ids that committed text cites though no record has them, each with one place that does.
    pub cited: BTreeMap<Id, Place>,
    pub trunk: Option<Trunk>,
}

/// The branch that work is merged into. A record there has been read and cited, so it keeps its number.
pub struct Trunk {
    pub name: String,
    /// Its files in the logs' folders.
    pub paths: BTreeSet<String>,
}

/// For a side that is read without its repository.
pub static NO_OUTSIDE_NUMBERS: OutsideNumbers =
    OutsideNumbers { tips: Vec::new(), cited: BTreeMap::new(), trunk: None };

/// A free number, and those that were passed over on the way to it.
#[derive(Debug, Clone)]
pub struct Free {
    pub number: u64,
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Clone)]
pub struct Skipped {
    pub first: u64,
    pub last: u64,
    /// What lays claim to the numbers, as in "branch main has 0006-use-kafka.md".
    pub cause: String,
}

/// Hands out the free numbers of one numbering, in order.
pub struct FreeNumbers<'a> {
    numbering: Numbering,
    cited: &'a BTreeMap<Id, Place>,
    /// The indexes' reservations, of which the lowest comes last.
    reserved: Vec<Reservation>,
    /// The highest number that is in use or has been handed out.
    last: u64,
    /// What has been passed over since then.
    skipped: Vec<Skipped>,
}

impl Numbering {
    pub fn id(&self, number: u64) -> Id {
        Id { prefix: self.prefix.clone(), number, suffix: String::new() }
    }
}

impl Side {
    /// The record that has `number` in `numbering`.
    pub fn holder_of(&self, numbering: &Numbering, number: u64) -> Option<&Record> {
        let mut holders = self.holders(&numbering.id(number)).iter().map(|&at| &self.records[at]);
        holders.find(|holder| holder.log == numbering.log && holder.sequence == numbering.sequence)
    }

    pub fn free_numbers<'a>(&self, numbering: Numbering, outside: &'a OutsideNumbers) -> FreeNumbers<'a> {
        let last = self.highest_number(numbering.log, numbering.sequence, &numbering.prefix).unwrap_or(0);
        let indexes = self.indexes_of(numbering.log).iter();
        let mut reserved: Vec<_> = indexes.flat_map(|index| index.reservations(self, &numbering)).collect();
        reserved.sort_by_key(|reservation| Reverse(*reservation.numbers.start()));
        FreeNumbers { numbering, cited: &outside.cited, reserved, last, skipped: Vec::new() }.above(&outside.tips)
    }

    /// The ids without a record that this side cites, and that the same file cites in `committed`.
    /// A citation that was only just written is of the record that its author is about to add.
    pub fn cited_without_record(&self, committed: &Snapshot) -> Result<BTreeMap<Id, Place>> {
        let scanner = Scanner::new(self, None);
        let mut now = scanner.scan_everything()?.added;
        now.retain(|citation| {
            citation.project.is_none() && matches!(&citation.referent, Referent::Id(id) if self.holders(id).is_empty())
        });
        let mut files: Vec<&str> = now.iter().map(|citation| citation.place.path.as_str()).collect();
        files.dedup();
        let earlier = scanner.scan_all(committed, &files)?.added;
        let (_, standing) = reference::subtract(now, &earlier);
        let mut cited = BTreeMap::new();
        for citation in standing {
            if let Referent::Id(id) = citation.referent {
                cited.entry(Id { suffix: String::new(), ..id }).or_insert(citation.place);
            }
        }
        Ok(cited)
    }
}

impl FreeNumbers<'_> {
    /// Goes on from the highest number on `tips`. A gap below it is left, since it may be some other clone's.
    pub fn above(mut self, tips: &[BranchNumbers]) -> Self {
        let held = tips.iter().filter_map(|tip| Some((&tip.name, tip.highest(&self.numbering)?)));
        if let Some((tip, highest)) = held.min_by_key(|(_, held)| Reverse(held.number))
            && highest.number > self.last
        {
            let cause = format!("{tip} has {}", phrasing::excerpt(paths::file_name(&highest.path)));
            self.skipped.push(Skipped { first: self.last + 1, last: highest.number, cause });
            self.last = highest.number;
        }
        self
    }

    pub fn take(&mut self) -> Free {
        while let Some(skipped) = self.skip(self.last + 1) {
            self.last = skipped.last;
            self.skipped.push(skipped);
        }
        self.last += 1;
        Free { number: self.last, skipped: std::mem::take(&mut self.skipped) }
    }

    fn skip(&mut self, first: u64) -> Option<Skipped> {
        let at = |place: &Place| format!("{}:{}", place.path, place.start().line);
        while let Some(Reservation { numbers, place }) = self.reserved.pop_if(|next| *next.numbers.start() <= first) {
            if numbers.contains(&first) {
                let last = *numbers.end();
                let cause = format!("{} reserves {}", at(&place), if first < last { "them" } else { "it" });
                return Some(Skipped { first, last, cause });
            }
        }
        let citation = self.cited.get(&self.numbering.id(first))?;
        Some(Skipped { first, last: first, cause: format!("{} still cites it", at(citation)) })
    }
}

impl Free {
    /// The number with its reasons, as in "8 (6 is skipped because branch origin/main has 0006-use-kafka.md; 7 is …)".
    pub fn explained(&self) -> String {
        match self.skipped.as_slice() {
            [] => self.number.to_string(),
            _ => format!("{} ({})", self.number, self.reasons().join("; ")),
        }
    }

    /// One clause for each of the first few skips.
    pub fn reasons(&self) -> Vec<String> {
        const MAX_REASONS: usize = 3;
        let reason = |it: &Skipped| format!("{} skipped because {}", subject(it.first, it.last), it.cause);
        let mut reasons: Vec<String> = self.skipped.iter().take(MAX_REASONS).map(reason).collect();
        if let Some(next) = self.skipped.get(MAX_REASONS) {
            reasons.push(format!("{} reserved or cited too", subject(next.first, self.number - 1)));
        }
        reasons
    }
}

fn subject(first: u64, last: u64) -> String {
    if first == last { format!("{first} is") } else { format!("{first} to {last} are") }
}
