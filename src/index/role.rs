//! The one answer to whether an index must list every record. The rules and the commands both go by it.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::Index;
use crate::document::name;
use crate::log::{Catalog, Page, Record, RecordId};

/// A table with this many records is an index, however large the log is.
pub(super) const MIN_TABLE_ROWS: usize = 3;

/// A page that lists one record in this many is kept as an index.
const ONE_IN: usize = 3;

/// An index that lacks this many of the newest records is no longer kept.
const NEWEST: usize = 3;

/// What the rows that people write in a page are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The rows list every record, and are checked against the log.
    Complete,
    /// As `Complete`, but nobody declared the index and the team seems to have stopped keeping it. Its faults only
    /// warn.
    Lagging,
    /// Nobody declared the page an index, and it lacks over half of its records: it is a selection, or is abandoned.
    Sparse,
    /// The page introduces the log or holds generated regions, and any row is only a mention.
    FrontPage,
}

impl Role {
    pub fn must_list_all(self) -> bool {
        matches!(self, Role::Complete | Role::Lagging)
    }
}

impl Index {
    /// The role that a change is judged by. An index keeps the role that it had as `old`, so that a batch of new
    /// records cannot make a selection of it, and a change that makes it lag answers for that.
    pub fn role_since(&self, old: &Index) -> Role {
        let keeps_most_rows = old.role.must_list_all() && self.rows.len() * 2 >= old.rows.len();
        match (old.role, self.role) {
            (Role::FrontPage, Role::Lagging) => Role::Complete,
            (Role::FrontPage, now) => now,
            (_, Role::FrontPage) if !keeps_most_rows => Role::FrontPage,
            (before, _) => before,
        }
    }
}

/// Whether a page that names the `named` records is kept as an index, or is declared as one and awaits its rows.
pub(super) fn lists_enough(index: &Index, named: &HashSet<RecordId>) -> bool {
    let table_rows = index.listing_rows().filter(|row| row.is_in_table && row.record().is_some()).count();
    let listed = index.covered.iter().filter(|at| named.contains(at)).count();
    let is_by_hand = || index.marker_fault.is_none() && index.generated.is_empty() && !is_filled_by_site(&index.page);
    table_rows >= MIN_TABLE_ROWS
        || listed > 0 && (index.is_declared || listed * ONE_IN >= index.covered.len())
        || index.is_declared && is_by_hand()
}

/// Whether a page links to a good part of the log, and those are its oldest records with hardly a gap.
pub(super) fn has_fallen_behind(index: &Index, listed: &HashSet<RecordId>, catalog: &Catalog) -> bool {
    let mut covered: Vec<&Record> = index.covered_records(catalog).collect();
    covered.sort_by_key(|record| record.order());
    let oldest = covered.iter().take(listed.len()).filter(|record| listed.contains(&record.at)).count();
    index.role == Role::Complete
        && oldest > MIN_TABLE_ROWS
        && oldest * 5 >= listed.len() * 4
        && index.listing_rows().all(|row| row.is_linked)
}

/// Whether a site generator lists the records when it builds the page.
fn is_filled_by_site(page: &Page) -> bool {
    [":glob:", "{% for ", "{%- for ", "{{<", "{{%"].iter().any(|sign| page.document.text.contains(sign))
}

/// Beside a fuller index of the same folder, a short list is only a selection.
pub(super) fn demote_selections(indexes: &mut [Index]) {
    let mut most_rows: HashMap<String, usize> = HashMap::default();
    for index in indexes.iter() {
        let most = most_rows.entry(index.folder.clone()).or_default();
        *most = index.rows.len().max(*most);
    }
    for index in indexes {
        let has_table = index.rows.iter().any(|row| row.is_in_table);
        if !has_table && index.rows.len() * 10 <= most_rows[&index.folder] * 7 {
            index.role = Role::FrontPage;
        }
    }
}

/// Marks the indexes that lack most of their records, the newest ones, or some that another index has.
pub(super) fn demote_unkept(indexes: &mut [Index], catalog: &Catalog) {
    let missing: Vec<Vec<&Record>> = indexes.iter().map(|index| index.missing(catalog)).collect();
    let is_whole = |(index, missing): &(&Index, &Vec<&Record>)| {
        index.role == Role::Complete && missing.is_empty() || !index.regions.is_empty()
    };
    let served: HashSet<String> =
        indexes.iter().zip(&missing).filter(is_whole).map(|(index, _)| index.folder.clone()).collect();
    for (index, missing) in indexes.iter_mut().zip(missing) {
        if index.role != Role::Complete || missing.is_empty() {
            continue;
        }
        let mut covered: Vec<&Record> = index.covered_records(catalog).collect();
        covered.sort_by_key(|record| Reverse(record.order()));
        let newest = covered.get(..NEWEST).unwrap_or(&covered);
        if missing.len() * 2 > covered.len() {
            index.role = Role::Sparse;
        } else if newest.iter().all(|record| missing.iter().any(|lacked| lacked.at == record.at))
            || served.contains(&index.folder) && index.regions.is_empty()
            || !name::may_be_index(&index.page.path)
        {
            index.role = Role::Lagging;
        }
    }
}
