//! What the files beside a file cite. A folder is mostly about one thing, and a test is about what it tests.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::base::{Result, paths, words};
use crate::load::Side;
use crate::log::{Handle, Record};
use crate::reference::{Reference, Scanner};

/// The most that a record gains in rank by these citations.
const WEIGHT: f64 = 0.7;
/// A file's test, or the file of a test, has this many votes.
const TWIN_VOTES: f64 = 3.0;
/// So many of the files that were asked about have their siblings read, and so many siblings each.
const MAX_ASKED: usize = 20;
const MAX_SIBLINGS: usize = 60;
/// A name that more files share, such as `index`, makes no twins.
const MAX_TWINS: usize = 4;

impl Side {
    /// What records gain in rank for `asked`. Each sibling shares one vote among the live records that it cites.
    pub(super) fn votes(&self, asked: &[&str]) -> Result<HashMap<Handle<'_>, f64>> {
        let mut voters: BTreeMap<&str, f64> = BTreeMap::new();
        let files: Vec<&str> = asked.iter().copied().filter(|path| !self.is_log_matter(path)).take(MAX_ASKED).collect();
        for path in &files {
            voters.extend(self.nearest_siblings(path).into_iter().map(|sibling| (sibling, 1.0)));
        }
        let names: BTreeSet<&str> =
            files.iter().map(|path| tested_name(path)).filter(|name| !name.is_empty()).collect();
        let twins = self.snapshot.select(|path| {
            names.iter().any(|name| paths::file_name(path).contains(name)) && names.contains(tested_name(path))
        });
        for name in names {
            let own: Vec<&str> = twins.iter().copied().filter(|twin| tested_name(twin) == name).collect();
            voters.extend(own.iter().filter(|_| own.len() <= MAX_TWINS).map(|twin| (*twin, TWIN_VOTES)));
        }
        voters.retain(|path, _| !asked.contains(path) && !self.is_log_matter(path));
        let citations = Scanner::new(self, None).scan(self, &voters.keys().copied().collect::<Vec<&str>>())?.added;
        let mut votes: BTreeMap<Handle, f64> = BTreeMap::new();
        for of_file in citations.chunk_by(|a, b| a.place.path == b.place.path) {
            let live: BTreeSet<Handle> =
                of_file.iter().flat_map(|citation| self.live_ends_cited(citation)).map(Record::handle).collect();
            let vote = voters.get(of_file[0].place.path.as_str()).unwrap_or(&0.0) / live.len() as f64;
            live.into_iter().for_each(|record| *votes.entry(record).or_default() += vote);
        }
        let total: f64 = votes.values().sum();
        Ok(votes.into_iter().map(|(record, own)| (record, WEIGHT * (own / (1.0 + total)).sqrt())).collect())
    }

    /// The live records that a citation leads to.
    pub(super) fn live_ends_cited(&self, citation: &Reference) -> impl Iterator<Item = &Record> {
        self.cited_anywhere(citation).into_iter().filter_map(|cited| self.home_of(cited).live_end(cited))
    }

    /// The files in the folder of `path`. In a large folder, those whose names sort nearest.
    fn nearest_siblings(&self, path: &str) -> Vec<&str> {
        let folder = paths::parent(path);
        let below = self.snapshot.files(folder).map(|(file, _)| file);
        let siblings: Vec<&str> = below.filter(|file| paths::parent(file) == folder).collect();
        let first = siblings.partition_point(|file| *file < path).saturating_sub(MAX_SIBLINGS / 2);
        siblings.into_iter().skip(first).take(MAX_SIBLINGS).collect()
    }
}

/// `store` for `store.go`, `store_test.go`, `test_store.py` and `store.spec.ts`.
fn tested_name(path: &str) -> &str {
    let name = paths::file_name(path).split('.').next().unwrap_or("");
    let name = words::strip_prefix_ignore_case(name, "test_").unwrap_or(name);
    ["_test", "_tests", "_spec", "Test", "Tests"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name)
}
