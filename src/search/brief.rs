//! Ranks the records that are tied to some files.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{FileTie, TieKind};
use crate::base::Result;
use crate::document::digest;
use crate::load::Side;
use crate::log::{Record, RecordId};
use crate::reference::Scanner;

/// A folder or a glob that more records name than this says nothing about any of them.
const MAX_NAMERS: usize = 5;
/// A folder of more files than this is mostly named in passing.
const LARGE_FOLDER: usize = 100;
/// How many files are searched to learn which records are cited most. Of more, an even sample is.
const MAX_SEARCHED: usize = 2000;

pub struct Brief<'a> {
    /// The most closely tied record comes first.
    pub records: Vec<Briefed<'a>>,
    /// How many more there are.
    pub omitted: usize,
}

impl Brief<'_> {
    pub const USUAL_LIMIT: usize = 5;
}

pub struct Briefed<'a> {
    pub record: &'a Record,
    /// The strongest tie comes first.
    pub why: Vec<FileTie<'a>>,
}

impl Side {
    /// The `limit` decisions that matter most for `paths`.
    pub fn brief<'a>(&'a self, paths: &[&'a str], limit: usize) -> Result<Brief<'a>> {
        let mut ties = self.ties(paths)?;
        let crowded = crowded(&ties);
        ties.retain(|tie| tie.kind < TieKind::Glob || !(crowded.contains(area(tie)) || self.is_in_passing(tie)));
        let mut by_record: BTreeMap<RecordId, Vec<FileTie>> = BTreeMap::new();
        for tie in ties {
            by_record.entry(tie.record.at).or_default().push(tie);
        }
        let mut records: Vec<Briefed> =
            by_record.into_iter().map(|(at, why)| Briefed { record: &self.records[at], why }).collect();
        for briefed in &mut records {
            briefed.why.sort_by_key(|tie| (tie.kind, Reverse(nearness(tie))));
        }
        // Among equals: what is in force, then what has the most to do with the files, then the newest.
        records.sort_by_key(|Briefed { record, why }| {
            let best = why.first().map(|tie| (tie.kind, Reverse(nearness(tie))));
            (best, !record.is_in_force(), Reverse(why.len()), Reverse(record.order()))
        });
        for briefed in &mut records {
            let mut seen = HashSet::default();
            briefed.why.retain(|tie| seen.insert((tie.kind, tie.subject.clone(), tie.place.path.clone())));
        }
        let omitted = records.len().saturating_sub(limit);
        records.truncate(limit);
        Ok(Brief { records, omitted })
    }

    /// Whether a tie is to a large folder that the decision itself, in brief, does not name.
    fn is_in_passing(&self, tie: &FileTie) -> bool {
        self.snapshot.files(area(tie)).nth(LARGE_FOLDER).is_some()
            && !digest::decision(&tie.record.document).is_some_and(|decision| decision.contains(tie.place.quoted()))
    }

    /// The records that are in force. Those that the most files cite come first, and then the newest.
    pub fn most_cited(&self) -> Result<Vec<&Record>> {
        let scanner = Scanner::new(self, None);
        let files = self.snapshot.select(|path| scanner.wants(path));
        let sample: Vec<&str> = files.iter().copied().step_by(files.len().div_ceil(MAX_SEARCHED).max(1)).collect();
        let mut citers: HashMap<RecordId, HashSet<String>> = HashMap::default();
        let mut note = |cited: &Record, path: &str| {
            if let Some(end) = self.live_end(cited).filter(|end| end.path != path) {
                citers.entry(end.at).or_default().insert(path.to_owned());
            }
        };
        for citation in scanner.scan(self, &sample)?.added {
            self.cited(&citation).into_iter().for_each(|cited| note(cited, &citation.place.path));
        }
        for record in &self.records {
            let linked = record.destinations.iter().filter_map(|destination| self.record_at(destination.found()?));
            let related = self.relations(record).filter_map(|(_, target)| Some(&self.records[target.record()?]));
            linked.chain(related).filter(|cited| !cited.is_retired()).for_each(|cited| note(cited, &record.path));
        }
        let mut records: Vec<&Record> = self.records.iter().filter(|record| record.is_in_force()).collect();
        records.sort_by_cached_key(|&record| Reverse((citers.get(&record.at).map_or(0, HashSet::len), record.order())));
        Ok(records)
    }
}

/// How deep the folder or the glob of a tie is.
fn nearness(tie: &FileTie) -> usize {
    if tie.kind < TieKind::Glob { 0 } else { tie.subject.split('/').filter(|part| !part.starts_with('*')).count() }
}

/// What a tie names. `src/**` and `src/*` are ways to name the folder `src`.
fn area<'t>(tie: &'t FileTie) -> &'t str {
    tie.subject.trim_end_matches(['*', '/'])
}

/// The folders and globs that too many records name.
fn crowded(ties: &[FileTie]) -> HashSet<String> {
    let mut namers: HashMap<&str, HashSet<RecordId>> = HashMap::default();
    for tie in ties.iter().filter(|tie| tie.kind >= TieKind::Glob) {
        namers.entry(area(tie)).or_default().insert(tie.record.at);
    }
    namers.into_iter().filter(|(_, records)| records.len() > MAX_NAMERS).map(|(path, _)| path.to_owned()).collect()
}
