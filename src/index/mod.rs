//! What an index says, and what it should say.

mod layout;
pub mod mermaid;
pub mod region;
mod reshape;
mod row;
mod upkeep;

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};

pub use region::{MarkerFault, Region, RegionKind};
pub use row::{Names, Row};
pub use upkeep::{Placement, Upkeep};

use crate::base::paths;
use crate::config::IndexSetting;
use crate::document::id::Written;
use crate::log::{Catalog, LogId, Page, Record, RecordId, SequenceId};
use crate::markup::Markup;

const MIN_TABLE_ROWS: usize = 3;

pub struct Index {
    pub page: Page,
    pub log: LogId,
    /// The folder whose records it lists.
    pub folder: String,
    /// The rows outside generated regions that name a record.
    pub rows: Vec<Row>,
    pub is_hand_kept: bool,
    /// The records that it would have to list by hand.
    pub covered: Vec<RecordId>,
    pub regions: Vec<Region>,
    pub marker_faults: Vec<MarkerFault>,
}

impl Index {
    /// Reads a log's index files together, since a subfolder's own index relieves the one above it.
    pub fn read_all(catalog: &Catalog, log: LogId) -> Vec<Index> {
        let mut pages = catalog.logs[log].index_pages.clone();
        let policy = &catalog.logs[log].policy;
        let is_declared = matches!(policy.index, Some(IndexSetting::Files(_)));
        let dir = catalog.logs[log].dir.as_str();
        pages.sort_by_key(|page| std::cmp::Reverse(page.path.matches('/').count()));
        let mut indexes: Vec<Index> = Vec::new();
        let mut self_indexed: HashSet<String> = HashSet::default();
        for page in pages {
            let folder = Some(paths::parent(&page.path))
                .filter(|folder| paths::is_within(folder, dir))
                .unwrap_or(dir)
                .to_owned();
            let (regions, marker_faults) = region::read(&page.document);
            let judged_by_hand = !matches!(policy.index, Some(IndexSetting::Generated)) && marker_faults.is_empty();
            let rows = if judged_by_hand { row::read(catalog, log, &page, &regions) } else { Vec::new() };
            let named: HashSet<RecordId> = rows.iter().filter_map(Row::record).collect();
            let sequences: HashSet<SequenceId> = named.iter().map(|&at| catalog.records[at].sequence).collect();
            let is_covered = |record: &&Record| {
                let mut between = paths::ancestors(record.location()).take_while(|above| *above != folder);
                (record.sequence == SequenceId::MAIN || sequences.contains(&record.sequence))
                    && !between.any(|above| self_indexed.contains(above))
            };
            let covered: Vec<RecordId> =
                listable(catalog, log, &folder).filter(is_covered).map(|record| record.at).collect();
            let table_rows =
                rows.iter().filter(|row| row.is_in_table && row.record().is_some() && !row.is_aside).count();
            let named_here = covered.iter().filter(|at| named.contains(at)).count();
            let is_hand_kept =
                table_rows >= MIN_TABLE_ROWS || named_here > 0 && (is_declared || named_here * 3 >= covered.len());
            if is_hand_kept || !regions.is_empty() {
                self_indexed.insert(folder.clone());
            }
            indexes.push(Index { page, log, folder, rows, is_hand_kept, covered, regions, marker_faults });
        }
        // Beside a fuller index, a short list is a selection.
        let fullest: HashMap<String, usize> = indexes.iter().fold(HashMap::default(), |mut fullest, index| {
            fullest
                .entry(index.folder.clone())
                .and_modify(|rows| *rows = index.rows.len().max(*rows))
                .or_insert(index.rows.len());
            fullest
        });
        for index in indexes.iter_mut().filter(|index| !is_declared && index.rows.iter().all(|row| !row.is_in_table)) {
            index.is_hand_kept &= index.rows.len() * 10 > fullest[&index.folder] * 7;
        }
        indexes.sort_by(|a, b| a.page.path.cmp(&b.page.path));
        indexes
    }

    /// The covered records that it does not list. A link outside every row counts as a listing.
    pub fn missing<'a>(&self, catalog: &'a Catalog) -> Vec<&'a Record> {
        let mut listed: HashSet<RecordId> = self.rows.iter().filter_map(Row::record).collect();
        if self.covered.iter().all(|at| listed.contains(at)) {
            return Vec::new();
        }
        let source = &self.page.document.text;
        // In a row, a further link lists its record only as one of a series.
        let is_mention = |at: usize| {
            let row =
                self.rows.get(self.rows.partition_point(|row| row.span.end <= at)).filter(|row| row.span.contains(&at));
            row.is_some_and(|row| {
                at >= row.name_span.end && !source[..at].trim_end().ends_with([',', '/', '&'])
                    || source[row.span.start..at].contains("upersede")
            })
        };
        let loose = self.page.links().filter(|(link, _)| link.is_shown && !is_mention(link.span.start));
        listed.extend(
            loose.filter_map(|(_, destination)| catalog.record_at(destination.found()?)).map(|record| record.at),
        );
        // A list of "Active decisions" alone leaves the retired ones out on purpose.
        let lists_live_only = self.rows.iter().all(|row| row.group.as_ref().is_some_and(|group| group.is_live_list));
        listed.extend(self.listed_in_other_ways(catalog));
        let unlisted = self.covered.iter().filter(|at| !listed.contains(at)).map(|&at| &catalog.records[at]);
        unlisted.filter(|record| !(lists_live_only && record.is_retired())).collect()
    }

    /// Records on table lines that are not read as rows: struck out, in a range, or linked through a site's own syntax.
    fn listed_in_other_ways(&self, catalog: &Catalog) -> Vec<RecordId> {
        let (mut ranges, mut found): (Vec<RangeInclusive<u64>>, Vec<RecordId>) = Default::default();
        for line in self.page.document.text.lines().filter(|line| line.starts_with(['|', '-', '*'])) {
            let opening = line.trim_start_matches(['|', '-', '*', ' ', '~', '[']);
            if let Some(first) = Written::read(opening) {
                let last = opening[first.end..]
                    .trim_start()
                    .strip_prefix(['-', '–'])
                    .and_then(|rest| Written::read(rest.trim_start()))
                    .filter(|last| last.is_padded() && first.is_padded());
                ranges.extend(
                    (last.is_some() || line[..line.len() - opening.len()].contains("~~"))
                        .then(|| first.number..=last.map_or(first.number, |last| last.number)),
                );
            }
            let has_site_link = line.contains("]({");
            let files = line.split([' ', '"']).filter(|word| has_site_link && Markup::of(word).is_some());
            found.extend(files.flat_map(|file| catalog.with_stem(paths::stem(file))));
        }
        let is_in_range = |at: &&RecordId| {
            catalog.records[**at]
                .id
                .as_ref()
                .is_some_and(|id| ranges.iter().take(1000).any(|range| range.contains(&id.number)))
        };
        found.extend(self.covered.iter().filter(is_in_range));
        found
    }

    /// Its path from its log, which stays the same when the log moves.
    pub fn name<'a>(&'a self, catalog: &Catalog) -> &'a str {
        paths::below(&self.page.path, &catalog.logs[self.log].dir).unwrap_or(&self.page.path)
    }
}

/// The records in or below `folder` that the profile does not keep out of indexes.
fn listable<'a>(catalog: &'a Catalog, log: LogId, folder: &str) -> impl Iterator<Item = &'a Record> + use<'a> {
    let log = &catalog.logs[log];
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let records = catalog.records_of(log);
    let in_folder = records[records.partition_point(|record| record.path < prefix)..]
        .iter()
        .take_while(move |record| record.path.starts_with(&prefix));
    in_folder.filter(|record| {
        !log.policy.unindexed.iter().any(|glob| glob.covers(paths::below(&record.path, &log.dir).unwrap_or("")))
    })
}

#[cfg(test)]
mod tests;
