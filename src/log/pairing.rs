//! Matches the records of two sides, so that a record keeps its identity through a move, a rename and a renumber.

use std::collections::VecDeque;
use std::hash::Hash;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::discover::How;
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
        // Where names are only numbers, a renumber leaves another record at the old path.
        let slugless = after.records.iter().filter(|record| record.name.slug().is_empty());
        let titles_now: HashSet<CompactString> = slugless.filter_map(Record::title_key).collect();
        let stayed = |old: &Record, new: &Record| {
            let has_moved_on =
                old.name.slug().is_empty() && old.title_key().is_some_and(|title| titles_now.contains(&title));
            old.title() == new.title() || !has_moved_on
        };
        let always = |_: &Record, _: &Record| true;
        // From the surest sign of being the same record to the weakest.
        let moves = after.moves();
        pairing.pair_by(before, after, |record| Some(moves.path_now(&record.path)), stayed);
        pairing.pair_by(before, after, |record| Some(&**record.document.text), always);
        pairing.pair_by(before, after, |record| Some((slug_key(record)?, record.title_key())), always);
        pairing.pair_by(before, after, slug_key, always);
        pairing.pair_by(before, after, Record::title_key, always);
        pairing.pair_by(before, after, |record| record.id.as_ref(), is_mostly_same);
        pairing.pair_by(before, after, |record| record.name.date(), is_mostly_same);
        pairing.earlier_logs = after.logs.iter().map(|log| pairing.earlier_log(log, before, after)).collect();
        pairing
    }

    /// The log in the same folder or in the one that was renamed, else the one that its records came from.
    fn earlier_log(&self, log: &Log, before: &Catalog, after: &Catalog) -> Option<LogId> {
        let in_folder =
            |catalog: &Catalog, dir: &str| catalog.logs.position(|log| log.dir == dir && !log.records.is_empty());
        let old_dir = if let How::Moved(arrival) = &log.found { &arrival.from } else { &log.dir };
        if let Some(same) = in_folder(before, old_dir) {
            return Some(same);
        }
        let first_moved = self.earlier[log.records.clone()].iter().flatten().next()?;
        let origin = before.log_of(&before.records[*first_moved]);
        // One record that moves to a new log does not bring its old log's habits along.
        in_folder(after, &origin.dir).is_none().then_some(origin.at)
    }

    /// Pairs the records that are still single and have one `key`, in order, where `agrees` allows it.
    fn pair_by<'a, K: Eq + Hash>(
        &mut self,
        before: &'a Catalog,
        after: &'a Catalog,
        key: impl Fn(&'a Record) -> Option<K>,
        agrees: impl Fn(&Record, &Record) -> bool,
    ) {
        let mut waiting: HashMap<K, VecDeque<&Record>> = HashMap::default();
        for old in before.records.iter().filter(|old| self.later[old.at].is_none()) {
            if let Some(key) = key(old) {
                waiting.entry(key).or_default().push_back(old);
            }
        }
        if waiting.is_empty() {
            return;
        }
        for new in &after.records {
            if self.earlier[new.at].is_some() {
                continue;
            }
            let Some(olds) = key(new).and_then(|key| waiting.get_mut(&key)) else { continue };
            let position = olds.iter().take(MAX_COMPARED).position(|old| agrees(old, new));
            if let Some(old) = position.and_then(|position| olds.remove(position)) {
                self.earlier[new.at] = Some(old.at);
                self.later[old.at] = Some(new.at);
            }
        }
    }
}

fn slug_key(record: &Record) -> Option<CompactString> {
    Some(words::fold(record.name.slug())).filter(|slug| !slug.is_empty())
}

/// Whether most pairs of neighbouring words are in both texts.
fn is_mostly_same(old: &Record, new: &Record) -> bool {
    fn word_pairs(record: &Record) -> HashSet<(&str, &str)> {
        words::split(&record.document.text).zip(words::split(&record.document.text).skip(1)).collect()
    }
    let (old, new) = (word_pairs(old), word_pairs(new));
    old.intersection(&new).count() * 10 >= old.len().max(new.len()) * 6
}
