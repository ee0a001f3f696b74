//! Matches the records of two sides, so that a record keeps its identity through a move, a rename and a renumber.

use std::borrow::Cow;

use compact_str::CompactString;
use foldhash::HashSet;

use super::MovedLogs;
use super::likeness::Pieces;
use crate::base::matching::Matching;
use crate::base::words;
use crate::document::id::Id;
use crate::log::{Catalog, Log, LogId, Record, RecordId, TiVec};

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
    pub fn new(before: &Catalog, after: &Catalog, moved_logs: &MovedLogs) -> Pairing {
        // Where names are only numbers, a renumber leaves another record at the old path.
        let slugless = after.records.iter().filter(|record| record.name.slug().is_empty());
        let titles_now: HashSet<CompactString> = slugless.filter_map(Record::title_key).collect();
        let stayed = |old: &Record, new: &Record| {
            let has_moved_on =
                old.name.slug().is_empty() && old.title_key().is_some_and(|title| titles_now.contains(&title));
            old.title() == new.title() || !has_moved_on
        };
        // From the surest sign of being the same record to the weakest.
        let mut matching = Matching::new(&before.records.raw, &after.records.raw);
        matching.pair_if(|old| path_now(old, moved_logs), |new| [Cow::from(&new.path)], stayed);
        matching.pair_by(|record| &**record.document.text);
        let slug_and_title = |record: &Record| Some((slug_key(record)?, record.title_key()));
        matching.pair_if(slug_and_title, slug_and_title, |_, _| true);
        matching.pair_if(slug_key, slug_key, |_, _| true);
        matching.pair_if(Record::title_key, Record::title_key, |_, _| true);
        matching.pair_if(|old| old.id.as_ref(), |new| new.id.as_ref(), are_alike);
        // An entry keeps its place under another title, as a file keeps its name.
        matching.pair_if(entry_key, entry_key, |_, _| true);
        matching.pair_if(|old| old.name.date(), |new| new.name.date(), are_alike);

        let earlier = matching.pairs.iter().map(|old| old.map(RecordId::from)).collect();
        let mut pairing =
            Pairing { earlier, later: vec![None; before.records.len()].into(), earlier_logs: TiVec::new() };
        for (new, old) in pairing.earlier.iter_enumerated() {
            if let Some(old) = *old {
                pairing.later[old] = Some(new);
            }
        }
        pairing.earlier_logs =
            after.logs.iter().map(|log| pairing.earlier_log(log, before, after, moved_logs)).collect();
        pairing
    }

    /// Each record and each log with itself.
    pub fn identity(side: &Catalog) -> Pairing {
        let records: TiVec<RecordId, _> = side.records.keys().map(Some).collect();
        Pairing { earlier: records.clone(), later: records, earlier_logs: side.logs.keys().map(Some).collect() }
    }

    /// The log in the same folder or in the one that was renamed, else the one that its records came from.
    fn earlier_log(&self, log: &Log, before: &Catalog, after: &Catalog, moved_logs: &MovedLogs) -> Option<LogId> {
        let in_folder =
            |catalog: &Catalog, dir: &str| catalog.logs.position(|log| log.dir == dir && !log.records.is_empty());
        let moved = moved_logs.iter().find(|moved| moved.to == log.dir);
        if let Some(same) = in_folder(before, moved.map_or(&log.dir, |moved| &moved.from)) {
            return Some(same);
        }
        let first_moved = self.earlier[log.records.clone()].iter().flatten().next()?;
        let origin = before.log_of(&before.records[*first_moved]);
        // One record that moves to a new log does not bring its old log's conventions along.
        in_folder(after, &origin.dir).is_none().then_some(origin.at)
    }
}

/// Where the file of `old` is if it has only moved with its log. An entry has no path of its own.
fn path_now<'a>(old: &'a Record, moved_logs: &MovedLogs) -> Option<Cow<'a, str>> {
    (!old.is_entry()).then(|| moved_logs.forward(&old.path).map_or(Cow::from(&old.path), Cow::Owned))
}

fn slug_key(record: &Record) -> Option<CompactString> {
    Some(words::fold(record.name.slug())).filter(|slug| !slug.is_empty())
}

fn entry_key(record: &Record) -> Option<(&str, &Id)> {
    Some((&record.path, record.id.as_ref().filter(|_| record.is_entry())?))
}

fn are_alike(old: &Record, new: &Record) -> bool {
    Pieces::of(old.document.text.as_bytes()).is_like(&Pieces::of(new.document.text.as_bytes()))
}
