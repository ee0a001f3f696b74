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
        records.retain(|record| stays(cx, record).is_none());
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

    pub fn help(&self, cx: &Context, record: &Record) -> String {
        if let Some(help) = stays(cx, record) {
            return help;
        }
        let command = format!("adrgate renumber {}", paths::shell_word(&record.path));
        match self.0.get(&record.at) {
            Some(free) => format!("the next free number is {}; run `{command} --to {}`", free.explained(), free.number),
            None => format!("run `{command}`"),
        }
    }
}

/// Why a record keeps its number, if of all that hold it, only this one is on the trunk.
fn stays(cx: &Context, record: &Record) -> Option<String> {
    let trunk = cx.elsewhere.trunk.as_ref().filter(|trunk| trunk.paths.contains(&record.path))?;
    let mut others = cx.after.rivals(record).filter(|other| other.at != record.at).peekable();
    let first = others.peek()?.path.clone();
    if others.any(|other| trunk.paths.contains(&other.path)) {
        return None;
    }
    Some(format!("this record is on {} already, so it keeps its number; renumber {first}", trunk.name))
}
