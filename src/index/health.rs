//! The one answer to whether an index is current.
//!
//! [`Index::health`] sums up four kinds of fault, each of which a rule reports: `marker_fault`,
//! [`Index::refresh`], [`Index::missing`] and [`Index::row_faults`].

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::row::RowStatus;
use super::{Index, Role, Row, RowTarget, from_first_word};
use crate::base::{paths, words};
use crate::document::id::Written;
use crate::document::vocabulary::{self, Basis, Label};
use crate::document::{State, Status, StatusKind, Verb, read_state};
use crate::log::{Catalog, Record, RecordId};
use crate::markup::Markup;
use crate::markup::passage::Passage;
use crate::markup::rows::by_row;

/// Each record is compared with each range, so their number is bounded.
const MAX_RANGES: usize = 1000;

/// How current an index is, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    Current,
    Stale,
    /// No command can repair the index.
    Invalid,
}

pub struct RowFault<'a> {
    pub row: &'a Row,
    pub fault: RowFaultKind<'a>,
}

pub enum RowFaultKind<'a> {
    UnknownId(&'a str),
    BrokenLink,
    Repeat {
        record: &'a Record,
        first: &'a Row,
    },
    WrongState {
        record: &'a Record,
        state: State,
        claim: StateSource<'a>,
    },
    /// The status cell of a declared index gives neither a state nor the record's own word.
    UnknownState {
        record: &'a Record,
        cell: &'a Passage,
    },
    /// A row of a declared index names a successor that the record does not have.
    WrongSuccessor {
        record: &'a Record,
        cell: &'a Passage,
    },
    /// The row's number is not that of the record that it links to.
    WrongNumber {
        record: &'a Record,
        cell: &'a Passage,
    },
}

/// What gives a row's record a state.
pub enum StateSource<'a> {
    Status(&'a RowStatus),
    Heading(usize),
}

/// A record's place in one list.
#[derive(PartialEq, Eq, Hash)]
struct ListSlot {
    heading: Option<usize>,
    table: usize,
    record: RecordId,
}

impl Health {
    pub fn name(self) -> &'static str {
        match self {
            Health::Current => "current",
            Health::Stale => "stale",
            Health::Invalid => "invalid",
        }
    }
}

impl RowFaultKind<'_> {
    /// Only a stated fault is an error, and makes the index stale.
    pub fn basis(&self) -> Basis {
        match self {
            RowFaultKind::WrongState { record, .. } if record.document.status().is_some_and(Status::is_inferred) => {
                Basis::Inferred
            }
            RowFaultKind::WrongState { claim: StateSource::Status(status), .. } => status.basis,
            // Nothing says that the column holds the records' numbers.
            RowFaultKind::WrongNumber { .. } => Basis::Inferred,
            _ => Basis::Stated,
        }
    }
}

impl Row {
    /// Whether the row gives a later state than its record's, so that the record may as well be the stale one.
    pub fn is_ahead_of(&self, state: State) -> bool {
        let claimed = match self.contradiction(state) {
            Some(StateSource::Status(status)) => std::slice::from_ref(&status.state),
            Some(StateSource::Heading(_)) => self.group.as_ref().map_or(&[][..], |group| &group.states),
            None => &[],
        };
        claimed.iter().any(|&later| state == State::Proposed || state.can_become(later))
    }

    /// What in the row speaks against `state`. Its own status counts before its group, unless it is only inferred.
    pub fn contradiction(&self, state: State) -> Option<StateSource<'_>> {
        match (&self.status, &self.group) {
            (Some(status), _) if status.state == state => None,
            (Some(status), _) if status.basis == Basis::Stated => Some(StateSource::Status(status)),
            (_, Some(group)) if !group.states.contains(&state) => Some(StateSource::Heading(group.heading)),
            (_, Some(group)) if group.states == [state] => None,
            (status, _) => status.as_ref().map(StateSource::Status),
        }
    }
}

impl Index {
    /// The worst that is wrong with the index. `None` for a front page that is no index.
    pub fn health(&self, catalog: &Catalog) -> Option<Health> {
        if self.marker_fault.is_some() {
            return Some(Health::Invalid);
        }
        if !self.lists_records() {
            return None;
        }
        if self.page.document.unreadable.is_some() {
            return Some(Health::Invalid);
        }
        let mut is_stale = false;
        for region in &self.regions {
            match self.refresh(region, catalog) {
                Ok(splice) => is_stale |= splice.is_some(),
                Err(_) => return Some(Health::Invalid),
            }
        }
        if self.role != Role::FrontPage {
            is_stale |= !self.missing(catalog).is_empty();
            is_stale |= self.row_faults(catalog).iter().any(|found| found.fault.basis() == Basis::Stated);
        }
        Some(if is_stale { Health::Stale } else { Health::Current })
    }

    pub fn row_faults<'a>(&'a self, catalog: &'a Catalog) -> Vec<RowFault<'a>> {
        let mut faults = Vec::new();
        let mut seen: HashMap<ListSlot, &Row> = HashMap::with_capacity(self.rows.len());
        for row in self.listing_rows() {
            let fault = match &row.target {
                RowTarget::Nothing(id) => Some(RowFaultKind::UnknownId(id)),
                RowTarget::BrokenLink => Some(RowFaultKind::BrokenLink),
                RowTarget::Record(at) => {
                    let slot = ListSlot { heading: row.heading, table: row.header.start, record: *at };
                    let earlier = seen.insert(slot, row);
                    self.fault_of(row, earlier, &catalog.records[*at], catalog)
                }
            };
            faults.extend(fault.map(|fault| RowFault { row, fault }));
        }
        let wrong_numbers: Vec<_> = self.listing_rows().filter_map(|row| self.wrong_number(row, catalog)).collect();
        // Where many differ, the column counts something else.
        if wrong_numbers.len() * 3 <= self.rows.len() {
            faults.extend(wrong_numbers);
        }
        faults
    }

    fn fault_of<'a>(
        &'a self,
        row: &'a Row,
        earlier: Option<&'a Row>,
        record: &'a Record,
        catalog: &Catalog,
    ) -> Option<RowFaultKind<'a>> {
        if row.basis == Basis::Inferred {
            return None;
        }
        if let Some(first) = earlier.filter(|first| self.is_one_list(first, row)) {
            return Some(RowFaultKind::Repeat { record, first });
        }
        if let Some(cell) = self.unknown_state(row, record) {
            return Some(RowFaultKind::UnknownState { record, cell });
        }
        if let Some(cell) = self.wrong_successor(row, record, catalog) {
            return Some(RowFaultKind::WrongSuccessor { record, cell });
        }
        // A row may know better than `default-state`.
        record.document.status()?;
        let state = record.state?;
        let claim = row.contradiction(state)?;
        if is_partly_superseded(row, record) || self.opens_with_successor(row, record, catalog) {
            return None;
        }
        Some(RowFaultKind::WrongState { record, state, claim })
    }

    pub(super) fn unknown_state(&self, row: &Row, record: &Record) -> Option<&Passage> {
        if !self.is_declared || row.status.is_some() {
            return None;
        }
        let passages = &self.page.document.body.passages;
        let mut cells = passages[row.passages.clone()].iter().zip(&passages[row.header.clone()]);
        let (cell, _) = cells.find(|(_, title)| vocabulary::meaning(&words::fold(&title.text)).is(Label::Status))?;
        let word = words::fold(words::split(&cell.text).find(|word| word.contains(char::is_alphabetic))?);
        let own_status = record.document.status().map_or("", |status| &status.text);
        let is_own_word = words::split(own_status).any(|own| words::fold(own) == word);
        let is_state = matches!(read_state(cell.whole().first_line()).0, StatusKind::State(_));
        (!is_own_word && !is_state && !vocabulary::is_nothing(&cell.text)).then_some(cell)
    }

    /// The cell that says "Superseded by" of a record that is none of the successors, or that stands under those words.
    fn wrong_successor(&self, row: &Row, record: &Record, catalog: &Catalog) -> Option<&Passage> {
        if !self.is_declared || record.state != Some(State::Superseded) {
            return None;
        }
        let successors = catalog.graph.to(record.at, Verb::Supersedes).map(|edge| &catalog.records[edge.from]);
        let successors: Vec<&Record> = successors.chain(catalog.live_end(record)).collect();
        let passages = &self.page.document.body.passages;
        let mut titles = passages[row.header.clone()].iter();
        passages[row.passages.clone()].iter().filter(|_| !successors.is_empty()).find(|cell| {
            let is_column =
                titles.next().is_some_and(|title| Verb::of_key(&words::fold(&title.text)) == Some(Verb::SupersededBy));
            let is_status = row.status.as_ref().is_some_and(|status| cell.span.contains(&status.word_span.start));
            let in_status = if is_status { after_superseded_by(&cell.text) } else { None };
            let Some(name) = in_status.or(is_column.then_some(&cell.text)) else { return false };
            let written = Written::read(from_first_word(name));
            let is_named = |successor: &&Record| match &written {
                Some(written) => successor.id.as_ref().is_none_or(|id| id.number == written.number),
                None => self.last_link_in(cell).is_none_or(|path| path == successor.path || path == record.path),
            };
            !successors.iter().any(is_named)
        })
    }

    /// The file that the last link in `cell` leads to.
    fn last_link_in(&self, cell: &Passage) -> Option<&str> {
        let links = self.page.links().filter(|(link, _)| cell.span.contains(&link.span.start));
        links.filter_map(|(_, destination)| destination.found()).last()
    }

    /// Prose or a label between two items starts another list.
    fn is_one_list(&self, first: &Row, second: &Row) -> bool {
        if second.is_in_table || second.passages.is_empty() {
            return true;
        }
        let passages = &self.page.document.body.passages;
        let depth = passages[second.passages.start].list_depth();
        let between = &passages[first.passages.end..second.passages.start];
        passages[first.passages.start].list_depth() == depth && between.iter().all(|it| it.list_depth() >= depth)
    }

    /// Under "Superseded", a row may open with the successor and go on to what it replaced.
    fn opens_with_successor(&self, row: &Row, record: &Record, catalog: &Catalog) -> bool {
        if row.status.is_some() || !row.is_in_group_for(State::Superseded) {
            return false;
        }
        let source = &self.page.document.text[row.span.clone()];
        let mut replaced = catalog.graph.from(record.at, Verb::Supersedes).iter().map(|edge| &catalog.records[edge.to]);
        replaced.any(|old| source.contains(&old.name.stem) || source.contains(&old.label))
    }

    fn wrong_number<'a>(&'a self, row: &'a Row, catalog: &'a Catalog) -> Option<RowFault<'a>> {
        let cell = self.page.document.body.passages[row.passages.clone()].first()?;
        if !row.is_in_table || cell.span.end > row.name_span.start {
            return None;
        }
        let record = &catalog.records[row.record()?];
        let written = Written::read(&cell.text)?;
        let is_id = written.end == cell.text.len() && (written.is_padded() || written.has_record_prefix());
        let differs = written.number != record.id.as_ref()?.number;
        (is_id && differs).then_some(RowFault { row, fault: RowFaultKind::WrongNumber { record, cell } })
    }

    /// The covered records that the index does not list. Whatever suggests that a record is listed excuses a missing
    /// row.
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
        for parts in by_row(&self.page.document.body.passages).filter(|parts| parts[0].is_in_row()) {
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
        let is_excused = |record: &Record| {
            let is_in_range = record.id.as_ref().is_some_and(|id| ranges.iter().any(|it| it.contains(&id.number)));
            is_in_range || record.name.blank().is_some() || (lists_live_only && record.is_retired())
        };
        self.covered_records(catalog).filter(|record| !listed.contains(&record.at) && !is_excused(record)).collect()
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

/// "Accepted (superseded by 7)", in the record or in the row, agrees with either state.
fn is_partly_superseded(row: &Row, record: &Record) -> bool {
    let either = [State::Accepted, State::Superseded];
    let is_mixed = record.document.status().is_some_and(|status| status.is_mixed)
        || row.status.as_ref().is_some_and(|status| status.is_mixed);
    is_mixed
        && record.state.is_some_and(|state| either.contains(&state))
        && either.into_iter().any(|state| row.contradiction(state).is_none())
}

/// What follows the first "superseded by" in `text`.
fn after_superseded_by(text: &str) -> Option<&str> {
    paths::words(text).find_map(|word| {
        let (verb, length) = Verb::opening(&text[word.start..])?;
        (verb == Verb::SupersededBy).then(|| &text[word.start + length..])
    })
}

/// The numbers of a row that opens with `0003-0007`.
fn opening_range(opening: &Passage) -> Option<RangeInclusive<u64>> {
    let text = from_first_word(&opening.text);
    let first = Written::read(text)?;
    let last = Written::read(text[first.end..].trim_start().strip_prefix(['-', '–'])?.trim_start())?;
    (first.is_padded() && last.is_padded()).then_some(first.number..=last.number)
}

/// The number of a row that is struck out: it opens the source, but comes before all the text that was read.
fn struck_number(opening: &Passage, source: &str) -> Option<RangeInclusive<u64>> {
    let first_read = opening.runs.first().map_or(opening.span.end, |run| run.source.start);
    let unread = source.get(opening.span.start..first_read)?;
    let id = Written::read(from_first_word(unread))?;
    Some(id.number..=id.number)
}

/// The files that a site generator will link to, as in `{% link 0002-use-kafka.md %}`.
fn templated_files(passage: &Passage) -> impl Iterator<Item = &str> {
    let template = passage.text.split_once('{').map_or("", |(_, rest)| rest);
    template.split([' ', '"']).filter(|word| Markup::of(word).is_some())
}
