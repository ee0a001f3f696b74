//! Which records speak of which: by a relation, a link or an id in their prose.

use rayon::prelude::*;

use crate::document::Verb;
use crate::load::Side;
use crate::log::{Record, RecordId, TiVec};
use crate::reference::Scanner;

/// A record that many others speak of is more often the one that is sought. This is the most that it gains by that.
const STANDING_WEIGHT: f64 = 0.15;

pub struct Mentions<'a> {
    side: &'a Side,
    /// For each record, the others that speak of it, in order.
    speakers: TiVec<RecordId, Vec<RecordId>>,
    most: usize,
    /// The mentions among the records of each import.
    imported: Vec<Mentions<'a>>,
}

impl<'a> Mentions<'a> {
    pub fn of(side: &'a Side) -> Mentions<'a> {
        let scanner = Scanner::new(side, None);
        let spoken_of = |record: &Record| {
            let linked = record.links().filter_map(|(link, destination)| side.linked_record(link, destination));
            let mut all: Vec<RecordId> = linked.map(|other| other.at).collect();
            all.extend(side.relations(record).filter_map(|(_, target)| target.record()));
            for citation in scanner.in_record(record) {
                all.extend(side.cited(&citation).iter().map(|other| other.at));
            }
            all.sort_unstable();
            all.dedup();
            all
        };
        let spoken: Vec<Vec<RecordId>> = side.records.raw.par_iter().map(spoken_of).collect();
        let mut speakers: TiVec<RecordId, Vec<RecordId>> = side.records.iter().map(|_| Vec::new()).collect();
        for (record, others) in side.records.iter().zip(spoken) {
            others.into_iter().filter(|other| *other != record.at).for_each(|other| speakers[other].push(record.at));
        }
        let imported = side.with_imports().skip(1).map(Mentions::of).collect();
        Mentions { side, imported, most: speakers.iter().map(Vec::len).max().unwrap_or(0), speakers }
    }

    /// The mentions within the side that holds `record`.
    fn at_home_of(&self, record: &Record) -> &Mentions<'a> {
        let home = self.side.home_of(record);
        self.imported.iter().find(|mentions| std::ptr::eq(mentions.side, home)).unwrap_or(self)
    }

    /// The records of its own side that speak of `record`.
    pub fn speakers(&self, record: &Record) -> &[RecordId] {
        &self.at_home_of(record).speakers[record.at]
    }

    /// Whether either of the two speaks of the other. `own` is not imported.
    pub(super) fn connect(&self, own: &Record, other: &Record) -> bool {
        if other.import.is_some() {
            return own.document.text.contains(other.own_label());
        }
        self.speakers[own.at].contains(&other.at) || self.speakers[other.at].contains(&own.at)
    }

    /// What the record gains in rank by being spoken of.
    pub(super) fn standing(&self, record: &Record) -> f64 {
        STANDING_WEIGHT * (self.speakers(record).len() as f64).ln_1p()
            / (self.at_home_of(record).most.max(1) as f64).ln_1p()
    }

    /// The live records that came after `record` and speak of it, the newest first. One of them may have overruled it
    /// in prose. Those that supersede or amend it are known as that.
    pub fn later(&self, record: &Record) -> Vec<&'a Record> {
        let side = self.at_home_of(record).side;
        let is_known = |other: &Record| {
            [Verb::Supersedes, Verb::Amends].iter().any(|verb| side.graph.has(other.at, *verb, record.at))
        };
        let mut later: Vec<&Record> = self.speakers(record).iter().map(|&at| &side.records[at]).collect();
        later.retain(|other| {
            other.log == record.log && other.order() > record.order() && !other.is_retired() && !is_known(other)
        });
        later.sort_by(|a, b| b.order().cmp(&a.order()));
        later
    }
}
