//! Finds the records that a hand-kept index leaves out.

use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::{Index, Row};
use crate::base::paths;
use crate::document::id::Written;
use crate::log::{Catalog, Record, RecordId};
use crate::markup::Markup;
use crate::markup::passage::Passage;
use crate::markup::rows::by_row;

/// Each record is compared with each range, so their number is bounded.
const MAX_RANGES: usize = 1000;

impl Index {
    /// The covered records that it does not list. Whatever suggests that a record is listed excuses a missing row.
    pub fn missing<'a>(&self, catalog: &'a Catalog) -> Vec<&'a Record> {
        let mut listed: HashSet<RecordId> = self.rows.iter().filter_map(Row::record).collect();
        if self.covered.iter().all(|at| listed.contains(at)) {
            return Vec::new();
        }
        for (link, destination) in self.page.links() {
            if link.is_shown && !self.is_remark(link.span.start) {
                listed.extend(destination.found().and_then(|path| catalog.record_at(path)).map(|record| record.at));
            }
        }
        let mut ranges = Vec::new();
        for parts in by_row(&self.page.document.body.passages) {
            if !parts[0].is_in_row() {
                continue;
            }
            if let Some(opening) = parts.iter().find(|part| !part.span.is_empty()) {
                ranges.extend(opening_range(opening).or_else(|| struck_number(opening, &self.page.document.text)));
            }
            for file in parts.iter().flat_map(templated_files) {
                listed.extend(catalog.with_stem(paths::stem(file)));
            }
        }
        ranges.truncate(MAX_RANGES);

        // A list of "Active decisions" alone leaves the retired ones out on purpose.
        let lists_live_only = !self.rows.is_empty()
            && self.rows.iter().all(|row| row.group.as_ref().is_some_and(|group| group.is_live_list));
        let mut missing = Vec::new();
        for record in self.covered.iter().filter(|at| !listed.contains(at)).map(|&at| &catalog.records[at]) {
            let is_in_range = record.id.as_ref().is_some_and(|id| ranges.iter().any(|it| it.contains(&id.number)));
            let is_excused = is_in_range || (lists_live_only && record.is_retired());
            if !is_excused {
                missing.push(record);
            }
        }
        missing
    }

    /// Whether the link at `at` remarks on another record's row. One of a series, as in "1, 2", is a listing.
    fn is_remark(&self, at: usize) -> bool {
        let next = self.rows.get(self.rows.partition_point(|row| row.span.end <= at));
        let Some(row) = next.filter(|row| row.span.contains(&at)) else { return false };
        let before = &self.page.document.text[row.span.start..at];
        let continues_series = before.trim_end().ends_with([',', '/', '&']);
        (at >= row.name_span.end && !continues_series) || before.contains("upersede")
    }
}

/// The numbers of a row that opens with `0003-0007`.
fn opening_range(opening: &Passage) -> Option<RangeInclusive<u64>> {
    let text = opening.text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let first = Written::read(text)?;
    let last = Written::read(text[first.end..].trim_start().strip_prefix(['-', '–'])?.trim_start())?;
    (first.is_padded() && last.is_padded()).then_some(first.number..=last.number)
}

/// The number of a row that is struck out: it opens the source, but comes before all the text that was read.
fn struck_number(opening: &Passage, source: &str) -> Option<RangeInclusive<u64>> {
    let first_read = opening.runs.first().map_or(opening.span.end, |run| run.source.start);
    let unread = source.get(opening.span.start..first_read)?;
    let id = Written::read(unread.trim_start_matches(|c: char| !c.is_alphanumeric()))?;
    Some(id.number..=id.number)
}

/// The files that a site generator will link to, as in `{% link 0002-use-kafka.md %}`.
fn templated_files(passage: &Passage) -> impl Iterator<Item = &str> {
    let template = passage.text.split_once('{').map_or("", |(_, rest)| rest);
    template.split([' ', '"']).filter(|word| Markup::of(word).is_some())
}
