//! The ties between records and the files around them: the paths that records name, and the files that cite records.

pub mod mention;

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use rayon::prelude::*;

use super::Side;
use super::citation::{Citation, Scanner};
use crate::base::{Result, paths};
use crate::log::{Record, RecordId};
use crate::snapshot::{Found, Kind};

pub use mention::{Mention, Reading};

/// The paths that were asked about, under their own names and under each folder above them.
type Asked<'p> = HashMap<&'p str, Vec<&'p str>>;

impl Side {
    /// The live records that name one of `paths` or that its text cites, in order, each with the paths concerned.
    /// To name a folder above a path, or a glob that matches it, is to name it. It need not exist.
    pub fn bearing_on<'p>(&self, paths: &[&'p str]) -> Result<Vec<(&Record, Vec<&'p str>)>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        let mut asked = Asked::default();
        for &path in paths {
            for name in paths::upwards(path) {
                asked.entry(name).or_default().push(path);
            }
        }
        let mut found: BTreeMap<RecordId, BTreeSet<&str>> = BTreeMap::new();
        for mention in self.mentions(|mention| !self.named_by(mention, &asked).is_empty()) {
            found.entry(mention.record.at).or_default().extend(self.named_by(&mention, &asked));
        }
        for citation in self.citations_in(paths)? {
            let mut below = asked.get(citation.place.path.as_str()).into_iter().flatten();
            let Some(&path) = below.find(|path| **path == citation.place.path) else { continue };
            for record in self.cited(&citation).into_iter().filter(|record| !record.is_retired()) {
                found.entry(record.at).or_default().insert(path);
            }
        }
        let mut bearing: Vec<(&Record, Vec<&str>)> =
            found.into_iter().map(|(at, paths)| (&self.records[at], paths.into_iter().collect())).collect();
        bearing.sort_by_key(|&(record, _)| (record.log, record.order()));
        Ok(bearing)
    }

    /// The `wanted` paths that live records name, in order. Only a record that seems to have one is parsed.
    pub fn mentions(&self, wanted: impl Fn(&Mention) -> bool + Sync) -> Vec<Mention<'_>> {
        let live = self.records.raw.par_iter().filter(|record| !record.is_retired());
        live.flat_map_iter(|record| {
            let mut candidates = mention::candidates(record);
            candidates.retain(&wanted);
            mention::confirm(candidates)
        })
        .collect()
    }

    /// Those of the paths asked about that a mention names.
    fn named_by<'p>(&self, mention: &Mention, asked: &Asked<'p>) -> Vec<&'p str> {
        let readings = mention.readings();
        for (at, reading) in readings.iter().enumerate() {
            let Some(below) = asked.get(reading.fixed_part()) else { continue };
            if readings[..at].iter().any(|likelier| self.snapshot.find(&likelier.path) != Found::Nothing) {
                break;
            }
            if reading.glob_folder().is_none() {
                return below.clone();
            }
            let Some(glob) = reading.glob() else { break };
            let matching: Vec<&str> = below.iter().copied().filter(|path| glob.covers(path)).collect();
            if !matching.is_empty() {
                return matching;
            }
        }
        Vec::new()
    }

    fn citations_in(&self, paths: &[&str]) -> Result<Vec<Citation>> {
        let scanner = Scanner::new(self, None);
        let is_file = |path: &str| self.snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File);
        let files: Vec<&str> = paths.iter().copied().filter(|path| is_file(path) && scanner.wants(path)).collect();
        let mut citations = scanner.scan_all(&self.snapshot, &files)?.added;
        // A view only repeats the log.
        citations.retain(|citation| !self.views().iter().any(|view| view.holds(&citation.place)));
        Ok(citations)
    }
}
