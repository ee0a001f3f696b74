//! What an index says, and what it should say.
//!
//! An index has generated regions (`region`, `render`), rows that people keep by hand (`row`), or both. `health`
//! decides whether it is current, and `editor` repairs the rows. `conflict` resolves what a merge left in it.

mod conflict;
mod editor;
mod first_page;
mod health;
mod layout;
pub mod mermaid;
mod naming;
mod navigation;
mod order;
mod placement;
mod region;
mod render;
mod reserved;
mod role;
mod row;
mod row_builder;
mod titles;
pub mod view;

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::base::{Span, paths};
use crate::config::IndexSetting;
use crate::document::Keep;
use crate::document::id::Written;
use crate::log::{Catalog, LeftOut, Log, LogId, Page, Record, RecordId, SequenceId};

pub use conflict::{ConflictCause, Resolution, Unresolved};
pub use editor::RowEditor;
pub use first_page::{AbsentIndex, first_page};
pub use health::{Health, RowFault, RowFaultKind, StateSource};
pub use naming::RowTarget;
pub use navigation::Navigation;
pub use order::{Order, Orders};
pub use placement::{Placement, rows_for_table};
pub use region::{MarkerFault, Region, RegionKind};
use render::Renderer;
pub use reserved::Reservation;
pub use role::Role;
pub use row::Row;

pub struct Index {
    pub page: Page,
    pub log: LogId,
    /// The folder whose records the index lists.
    pub folder: String,
    /// The rows outside generated regions that name a record.
    pub rows: Vec<Row>,
    /// Whether the `index` setting names this page.
    pub is_declared: bool,
    pub role: Role,
    /// The records that the index would have to list by hand.
    pub covered: Vec<RecordId>,
    pub regions: Vec<Region>,
    /// The parts of the page that its regions and any views write.
    pub generated: Vec<Span>,
    pub marker_fault: Option<MarkerFault>,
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
            role::demote_selections(&mut indexes);
            role::demote_unkept(&mut indexes, catalog);
        }
        indexes.sort_by(|a, b| a.page.path.cmp(&b.page.path));
        indexes
    }

    /// The log's other documents that list nearly all of its records, or once did, whatever they are called.
    fn known_by_rows(catalog: &Catalog, log: LogId, indexed_folders: &HashSet<String>) -> Vec<Index> {
        let log = &catalog.logs[log];
        let least = (log.record_count() * 4 / 5).min(log.record_count().saturating_sub(2)).max(role::MIN_TABLE_ROWS);
        let mut indexes = Vec::new();
        let others = log.others.iter().filter(|(_, why)| *why == LeftOut::NotARecord);
        for (path, _) in others.filter(|(path, _)| paths::parent(path) == log.dir) {
            let Ok(document) = catalog.cache.of_log(&catalog.snapshot, path, Keep::All, &log.policy) else { continue };
            let mut index = Index::read(catalog, log.at, Page::new(&catalog.snapshot, path, document), indexed_folders);
            // Beside an index, a table of bare numbers is an audit or a plan.
            let is_second = indexed_folders.contains(&log.dir);
            let rows = index.listing_rows().filter(|row| row.is_linked || !is_second);
            let listed: HashSet<RecordId> = rows.filter_map(Row::record).collect();
            if listed.len() >= least {
                indexes.push(index);
            } else if !is_second && role::has_fallen_behind(&index, &listed, catalog) {
                index.role = Role::Sparse;
                indexes.push(index);
            }
        }
        indexes
    }

    fn read(catalog: &Catalog, log: LogId, page: Page, indexed_folders: &HashSet<String>) -> Index {
        let folder = listed_folder(&catalog.logs[log], &page.path).to_owned();
        let (regions, marker_fault) = match region::read(&page.document) {
            Ok(regions) => (regions, None),
            Err(fault) => (Vec::new(), Some(fault)),
        };
        let generated = region::generated_parts(catalog, &page, &regions);
        let is_generated = matches!(catalog.logs[log].policy.index, Some(IndexSetting::Generated));
        let has_rows = !is_generated && marker_fault.is_none();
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

        let (is_declared, role) = (is_declared(catalog, log), Role::FrontPage);
        let mut index = Index { page, log, folder, rows, is_declared, role, covered, regions, generated, marker_fault };
        if role::lists_enough(&index, &named) {
            index.role = Role::Complete;
        }
        index
    }

    /// Whether the page lists records, by hand or in a region, and does not only introduce the log.
    pub fn lists_records(&self) -> bool {
        self.role != Role::FrontPage || !self.generated.is_empty()
    }

    /// The rows that list a record, rather than mention it.
    pub fn listing_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.is_aside)
    }

    /// The index's path from its log, which stays the same when the log moves.
    pub fn name<'a>(&'a self, catalog: &Catalog) -> &'a str {
        paths::below(&self.page.path, &catalog.logs[self.log].dir).unwrap_or(&self.page.path)
    }

    fn covered_records<'a>(&self, catalog: &'a Catalog) -> impl Iterator<Item = &'a Record> {
        self.covered.iter().map(|&at| &catalog.records[at])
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

/// The folder whose records the index at `path` lists: its own, or the whole log where the index lies outside it.
fn listed_folder<'a>(log: &'a Log, path: &'a str) -> &'a str {
    let parent = paths::parent(path);
    if paths::is_within(parent, &log.dir) { parent } else { &log.dir }
}

/// The records in or below `folder` that the profile does not keep out of indexes.
fn listable<'a>(catalog: &'a Catalog, log: LogId, folder: &str) -> impl Iterator<Item = &'a Record> + use<'a> {
    let log = &catalog.logs[log];
    let prefix = if folder.is_empty() || log.is_file { String::new() } else { format!("{folder}/") };
    let records = catalog.records_of(log);
    let first = records.partition_point(|record| record.path < prefix);
    let in_folder = records[first..].iter().take_while(move |record| record.path.starts_with(&prefix));
    in_folder.filter(|record| {
        let path = paths::below(&record.path, &log.dir).unwrap_or("");
        !log.policy.unindexed.iter().any(|glob| glob.covers(path))
    })
}

/// `text` without the punctuation and spaces that it opens with.
fn from_first_word(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// `text` without the id that it opens with, if any.
fn after_id(text: &str) -> &str {
    Written::read(text).map_or(text, |id| &text[id.end..])
}

#[cfg(test)]
mod tests;
