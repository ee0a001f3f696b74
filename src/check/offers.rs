//! Offers each record that must give up its number a free one of its own.

use foldhash::HashMap;

use super::{Check, Verdict};
use crate::base::paths;
use crate::document::id::Id;
use crate::log::{Numbering, Record, RecordId};
use crate::numbering::{FreeNumbers, OutsideNumbers};

const MAX_HOLDERS: usize = 64;

impl Check<'_> {
    /// Writes the help of the findings that ask for a number, which must be free `outside` too.
    pub fn offer_numbers(&self, verdict: &mut Verdict, outside: &OutsideNumbers) {
        let mut findings: Vec<_> =
            verdict.findings.iter_mut().chain(&mut verdict.allowed).filter(|finding| finding.needs_number).collect();
        let mut records: Vec<&Record> =
            findings.iter().flat_map(|finding| &finding.identity.records).map(|&at| &self.after.records[at]).collect();
        // Old duplicates may never be put right, so they must not use up the lowest numbers.
        records.sort_by_key(|record| (self.change.is_some_and(|change| !change.has_new_id(record)), record.at));
        records.dedup_by_key(|record| record.at);

        let mut numbers: HashMap<Numbering, FreeNumbers> = HashMap::default();
        let mut helps: HashMap<RecordId, String> = HashMap::default();
        for record in records {
            let Some(id) = &record.id else { continue };
            let help = self.why_it_stays(outside, record, id).unwrap_or_else(|| {
                let free_in = |run: &Numbering| self.after.free_numbers(run.clone(), outside).above(self.tips);
                let free = numbers.entry(Numbering::of(record, id)).or_insert_with_key(free_in).take();
                let command = format!("adrgate renumber {} --to {}", paths::shell_word(record.address()), free.number);
                format!("the next free number is {}; run `{command}`", free.explained())
            });
            helps.insert(record.at, help);
        }
        for finding in &mut findings {
            finding.help = finding.identity.records.iter().find_map(|at| helps.get(at)).cloned().unwrap_or_default();
        }
    }

    /// Of all that hold a number, one keeps it: the one on the trunk, else the one that had it, else the oldest.
    fn why_it_stays(&self, outside: &OutsideNumbers, record: &Record, id: &Id) -> Option<String> {
        let trunk_of = |record: &Record| outside.trunk.as_ref().filter(|trunk| trunk.paths.contains(&record.path));
        let is_newcomer = |record: &Record| self.change.is_some_and(|change| change.has_new_id(record));
        let holders = || self.after.rivals(record).take(MAX_HOLDERS);
        let keeper = holders().min_by_key(|&holder| {
            (is_newcomer(holder), trunk_of(holder).is_none(), holder.date().is_none(), holder.date())
        })?;
        let other = holders().find(|other| other.at != record.at).filter(|_| keeper.at == record.at)?;
        // The number may be taken on another branch as well.
        if is_newcomer(record) && self.tips.iter().any(|tip| !tip.holders(record.log, record.sequence, id).is_empty()) {
            return None;
        }
        let why = match trunk_of(record).filter(|_| trunk_of(other).is_none()) {
            Some(trunk) => format!("is on {} already, so it keeps its number", trunk.name),
            None => "can keep its number".to_owned(),
        };
        Some(format!("this record {why}; renumber {}", other.address()))
    }
}
