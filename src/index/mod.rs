//! What an index says, and what it should say.
//!
//! An index has generated regions (`region`, `render`), rows that people keep by hand (`row`), or both. `health`
//! decides whether it is current, and `editor` repairs the rows. `conflict` resolves what a merge left in it.

mod conflict;
mod editor;
mod first_row;
mod health;
mod layout;
pub mod mermaid;
mod missing;
mod naming;
mod navigation;
mod order;
mod placement;
mod refill;
mod region;
mod render;
mod reserved;
mod reshape;
mod row;
mod row_status;
mod titles;
pub mod view;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use crate::base::{Span, paths};
use crate::config::IndexSetting;
use crate::document::{Keep, name};
use crate::log::{Catalog, LeftOut, LogId, Page, Record, RecordId, SequenceId};

pub use conflict::{Obstacle, Resolution, Unresolved};
pub use editor::RowEditor;
pub use first_row::{AbsentIndex, rows_for_table};
pub use health::{Claim, Fault, Health, RowFault};
pub use naming::Names;
pub use navigation::Navigation;
pub use order::{Order, Orders};
pub use placement::Placement;
pub use region::{MarkerFault, Region, RegionKind};
pub use render::Renderer;
pub use reserved::Reservation;
pub use row::Row;

/// A table with this many records is an index, however large the log is.
const MIN_TABLE_ROWS: usize = 3;

/// An index that lacks this many of the newest records is no longer kept.
const NEWEST: usize = 3;

pub struct Index {
    pub page: Page,
    pub log: LogId,
    /// The folder whose records it lists.
    pub folder: String,
    /// The rows outside generated regions that name a record.
    pub rows: Vec<Row>,
    /// Whether the `index` setting names it.
    pub is_declared: bool,
    pub role: Role,
    /// Whether nobody declared it, and the team seems to have stopped keeping it. Its faults then only warn.
    pub is_lagging: bool,
    /// The records that it would have to list by hand.
    pub covered: Vec<RecordId>,
    pub regions: Vec<Region>,
    /// What its regions hold, and the views that share its file.
    pub generated: Vec<Span>,
    pub marker_faults: Vec<MarkerFault>,
}

/// What the rows that people write in a page are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// They list every record, and are held against the log.
    Complete,
    /// Nobody declared the page an index, and it lacks over half of its records: it is a selection, or is abandoned.
    Sparse,
    /// It introduces the log or holds generated regions, and any row is only a mention.
    FrontPage,
}

impl Index {
    /// Reads a log's index files together, since a subfolder's own index relieves the one above it.
    pub fn read_all(catalog: &Catalog, log: LogId) -> Vec<Index> {
        let mut pages = catalog.logs[log].index_pages.clone();
        pages.sort_by_key(|page| Reverse(page.path.matches('/').count()));
        let mut indexes = Vec::new();
        let mut indexed_folders = HashSet::default();
        for page in pages {
            let index = Index::read(catalog, log, page, &indexed_folders);
            if index.lists_records() {
                indexed_folders.insert(index.folder.clone());
            }
            indexes.push(index);
        }
        if catalog.logs[log].policy.index.is_none() {
            indexes.extend(Index::known_by_rows(catalog, log, &indexed_folders));
        }
        if !is_declared(catalog, log) {
            demote_selections(&mut indexes);
            demote_unkept(&mut indexes, catalog);
        }
        indexes.sort_by(|a, b| a.page.path.cmp(&b.page.path));
        indexes
    }

    /// The log's other documents that list nearly all of its records, whatever they are called.
    fn known_by_rows(catalog: &Catalog, log: LogId, indexed_folders: &HashSet<String>) -> Vec<Index> {
        let log = &catalog.logs[log];
        let least = (log.record_count() * 4 / 5).min(log.record_count().saturating_sub(2)).max(MIN_TABLE_ROWS);
        let mut indexes = Vec::new();
        for (path, _) in
            log.others.iter().filter(|(path, why)| *why == LeftOut::NotARecord && paths::parent(path) == log.dir)
        {
            let Ok(document) = catalog.cache.of_log(&catalog.snapshot, path, Keep::All, &log.policy) else { continue };
            let index = Index::read(catalog, log.at, Page::new(&catalog.snapshot, path, document), indexed_folders);
            let listed: HashSet<RecordId> = index.listing_rows().filter_map(Row::record).collect();
            if listed.len() >= least {
                indexes.push(index);
            }
        }
        indexes
    }

    fn read(catalog: &Catalog, log: LogId, page: Page, indexed_folders: &HashSet<String>) -> Index {
        let dir = catalog.logs[log].dir.as_str();
        let parent = paths::parent(&page.path);
        let folder = if paths::is_within(parent, dir) { parent } else { dir }.to_owned();
        let (regions, marker_faults) = match region::read(&page.document) {
            Ok(regions) => (regions, Vec::new()),
            Err(fault) => (Vec::new(), vec![fault]),
        };
        let generated = region::generated_parts(catalog, &page, &regions);
        let is_generated = matches!(catalog.logs[log].policy.index, Some(IndexSetting::Generated));
        let has_rows = !is_generated && marker_faults.is_empty();
        let rows = if has_rows { row::read(catalog, log, &page, &generated) } else { Vec::new() };

        let named: HashSet<RecordId> = rows.iter().filter_map(Row::record).collect();
        let sequences: HashSet<SequenceId> = named.iter().map(|&at| catalog.records[at].sequence).collect();
        let mut covered = Vec::new();
        for record in listable(catalog, log, &folder) {
            let mut between = paths::ancestors(record.location()).take_while(|above| *above != folder);
            let is_in_sequence = record.sequence == SequenceId::MAIN || sequences.contains(&record.sequence);
            if is_in_sequence && !between.any(|above| indexed_folders.contains(above)) {
                covered.push(record.at);
            }
        }

        let table_rows = rows.iter().filter(|row| row.is_in_table && row.record().is_some() && !row.is_aside).count();
        let listed = covered.iter().filter(|at| named.contains(at)).count();
        let is_declared = is_declared(catalog, log);
        let lists_enough = listed > 0 && (is_declared || listed * 3 >= covered.len());
        let awaits_rows = is_declared && has_rows && generated.is_empty() && !is_filled_by_site(&page);
        let is_kept = table_rows >= MIN_TABLE_ROWS || lists_enough || awaits_rows;
        let role = if is_kept { Role::Complete } else { Role::FrontPage };
        Index {
            page,
            log,
            folder,
            rows,
            is_declared,
            role,
            is_lagging: false,
            covered,
            regions,
            generated,
            marker_faults,
        }
    }

    /// False for a front page that only introduces the log.
    pub fn lists_records(&self) -> bool {
        self.role != Role::FrontPage || !self.generated.is_empty()
    }

    /// The rows that list a record, rather than mention it.
    pub fn listing_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.is_aside)
    }

    /// Its path from its log, which stays the same when the log moves.
    pub fn name<'a>(&'a self, catalog: &Catalog) -> &'a str {
        paths::below(&self.page.path, &catalog.logs[self.log].dir).unwrap_or(&self.page.path)
    }

    fn renderer<'a>(&'a self, catalog: &'a Catalog) -> Renderer<'a> {
        let document = &self.page.document;
        Renderer { catalog, syntax: document.syntax(), path: &self.page.path, source: &document.text }
    }
}

/// Whether the settings name the log's index files.
fn is_declared(catalog: &Catalog, log: LogId) -> bool {
    matches!(catalog.logs[log].policy.index, Some(IndexSetting::Files(_)))
}

/// Whether a site generator lists the records when it builds the page.
fn is_filled_by_site(page: &Page) -> bool {
    [":glob:", "{% for ", "{%- for ", "{{<", "{{%"].iter().any(|sign| page.document.text.contains(sign))
}

/// Beside a fuller index of the same folder, a short list is only a selection.
fn demote_selections(indexes: &mut [Index]) {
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
fn demote_unkept(indexes: &mut [Index], catalog: &Catalog) {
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
        if missing.len() * 2 > index.covered.len() {
            index.role = Role::Sparse;
        }
        let mut covered: Vec<&Record> = index.covered.iter().map(|&at| &catalog.records[at]).collect();
        covered.sort_by_key(|record| Reverse(record.order()));
        let newest = covered.get(..NEWEST).unwrap_or(&covered);
        index.is_lagging = newest.iter().all(|record| missing.iter().any(|lacked| lacked.at == record.at))
            || served.contains(&index.folder) && index.regions.is_empty()
            || !name::may_be_index(&index.page.path);
    }
}

/// The records in or below `folder` that the profile does not keep out of indexes.
fn listable<'a>(catalog: &'a Catalog, log: LogId, folder: &str) -> impl Iterator<Item = &'a Record> + use<'a> {
    let log = &catalog.logs[log];
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let records = catalog.records_of(log);
    let first = records.partition_point(|record| record.path < prefix);
    let in_folder = records[first..].iter().take_while(move |record| record.path.starts_with(&prefix));
    in_folder.filter(|record| {
        let path = paths::below(&record.path, &log.dir).unwrap_or("");
        !log.policy.unindexed.iter().any(|glob| glob.covers(path))
    })
}

#[cfg(test)]
mod tests;
