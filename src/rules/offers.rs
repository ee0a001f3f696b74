//! Offers each record that must give up its number a free one of its own.

use foldhash::HashMap;

use super::{Context, duplicate_id, id_taken};
use crate::base::paths;
use crate::log::{Numbering, Record, RecordId};
use crate::side::{Free, FreeNumbers};

pub struct Offers(HashMap<RecordId, Free>);

impl Offers {
    pub fn new(cx: &Context) -> Offers {
        let must_move = |record: &&Record| duplicate_id::has_twin(cx, record) || id_taken::rival(cx, record).is_some();
        let mut records: Vec<&Record> = cx.after.records.iter().filter(must_move).collect();
        // Old duplicates may never be put right, so they must not use up the lowest numbers.
        records.sort_by_key(|record| !cx.has_new_id(record));
        let mut numbers: HashMap<Numbering, FreeNumbers> = HashMap::default();
        let mut offers = HashMap::default();
        for record in records {
            let Some(id) = &record.id else { continue };
            let free = numbers
                .entry(Numbering::of(record, id))
                .or_insert_with_key(|numbering| cx.after.free_numbers(numbering.clone(), cx.elsewhere).above(cx.tips));
            offers.insert(record.at, free.take());
        }
        Offers(offers)
    }

    pub fn help(&self, record: &Record) -> String {
        let command = format!("adrgate renumber {}", paths::shell_word(&record.path));
        match self.0.get(&record.at) {
            Some(free) => format!("the next free number is {}; run `{command} --to {}`", free.explained(), free.number),
            None => format!("run `{command}`"),
        }
    }
}
