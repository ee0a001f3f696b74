//! Matches the records of two sides, so that a record keeps its identity through a move, a rename and a renumber.

use std::hash::Hash;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::{Catalog, Log, LogId, Record, RecordId, TiVec};
use crate::base::words;

/// How many unpaired records with one key are compared by their text.
const MAX_COMPARED: usize = 16;

#[derive(Debug, Clone)]
pub struct Pairing {
    /// For each record of the after side, what it was.
    pub earlier: TiVec<RecordId, Option<RecordId>>,
    /// For each record of the before side, what it became.
    pub later: TiVec<RecordId, Option<RecordId>>,
    /// For each log of the after side, what it was.
    pub earlier_logs: TiVec<LogId, Option<LogId>>,
}

impl Pairing {
    /// A side paired with itself.
    pub fn identity(catalog: &Catalog) -> Pairing {
        let same: TiVec<RecordId, Option<RecordId>> = catalog.records.keys().map(Some).collect();
        Pairing { earlier: same.clone(), later: same, earlier_logs: catalog.logs.keys().map(Some).collect() }
    }

    pub fn new(before: &Catalog, after: &Catalog) -> Pairing {
        let mut pairing = Pairing {
            earlier: vec![None; after.records.len()].into(),
            later: vec![None; before.records.len()].into(),
            earlier_logs: TiVec::new(),
        };
        let title = Record::title_key;
        let slug = |record: &Record| Some(words::fold(record.name.slug())).filter(|slug| !slug.is_empty());
        let always = |_: &Record, _: &Record| true;
        // Where names are only numbers, a renumber leaves another record at the old path.
        let moved_on: HashSet<CompactString> =
            after.records.iter().filter(|record| record.name.slug().is_empty()).filter_map(title).collect();
        let stayed = |old: &Record, new: &Record| {
            !old.name.slug().is_empty()
                || old.title() == new.title()
                || !title(old).is_some_and(|title| moved_on.contains(&title))
        };
        pairing.pair_by(before, after, |record| Some(record.path.as_str()), stayed);
        pairing.pair_by(before, after, |record| Some(&**record.document.text), always);
        pairing.pair_by(before, after, |record| Some((slug(record)?, title(record))), always);
        pairing.pair_by(before, after, slug, always);
        pairing.pair_by(before, after, title, always);
        pairing.pair_by(
            before,
            after,
            |record| record.id.clone().map(Ok).or(record.name.date().map(Err)),
            is_mostly_same,
        );
        let earlier_log = |log: &Log| {
            let same_folder = before.logs.position(|old| old.dir == log.dir && !old.records.is_empty());
            // One record that moves to a new log does not bring its old log's habits along.
            let origin = pairing.earlier[log.records.clone()].iter().flatten().map(|&at| before.records[at].log).next();
            same_folder.or(origin.filter(|&old| {
                after.logs.iter().all(|other| other.dir != before.logs[old].dir || other.records.is_empty())
            }))
        };
        Pairing { earlier_logs: after.logs.iter().map(earlier_log).collect(), ..pairing }
    }

    fn pair_by<'a, K: Eq + Hash>(
        &mut self,
        before: &'a Catalog,
        after: &'a Catalog,
        key: impl Fn(&'a Record) -> Option<K>,
        agrees: impl Fn(&Record, &Record) -> bool,
    ) {
        let mut waiting: HashMap<K, Vec<&Record>> = HashMap::default();
        for old in before.records.iter().rev().filter(|old| self.later[old.at].is_none()) {
            key(old).into_iter().for_each(|key| waiting.entry(key).or_default().push(old));
        }
        for new in after.records.iter().take_while(|_| !waiting.is_empty()).collect::<Vec<_>>() {
            let Some(olds) =
                self.earlier[new.at].is_none().then(|| key(new)).flatten().and_then(|key| waiting.get_mut(&key))
            else {
                continue;
            };
            if let Some(from_end) = olds.iter().rev().take(MAX_COMPARED).position(|old| agrees(old, new)) {
                let old = olds.remove(olds.len() - 1 - from_end);
                (self.earlier[new.at], self.later[old.at]) = (Some(old.at), Some(new.at));
            }
        }
    }
}

/// Whether most pairs of neighbouring words are in both texts.
fn is_mostly_same(old: &Record, new: &Record) -> bool {
    fn word_pairs(record: &Record) -> HashSet<(&str, &str)> {
        words::split(&record.document.text).zip(words::split(&record.document.text).skip(1)).collect()
    }
    let (old, new) = (word_pairs(old), word_pairs(new));
    old.intersection(&new).count() * 10 >= old.len().max(new.len()) * 6
}
