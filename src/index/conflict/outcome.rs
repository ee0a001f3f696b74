//! Decides which of the rows in a conflict stay.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::version::{IndexVersion, SourceRow};
use super::{ConflictCause, ConflictHunk};
use crate::base::{Span, Splice, phrasing, splice, words};
use crate::index::layout::Column;
use crate::index::{Row, RowTarget, after_id, from_first_word};
use crate::log::{Catalog, Destination, Record, RecordId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MergeSide {
    Ours,
    Theirs,
}

/// A row with the version that it is in.
#[derive(Clone, Copy)]
pub struct CandidateRow<'a> {
    pub version: &'a IndexVersion,
    pub listed: &'a SourceRow,
}

/// How well a row describes its record as that is now. The earlier field counts more.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Accuracy {
    has_working_link: bool,
    has_state: bool,
    has_title: bool,
}

pub struct RowChooser<'a> {
    catalog: &'a Catalog,
    ours: &'a IndexVersion,
    theirs: &'a IndexVersion,
    base: Option<&'a IndexVersion>,
    hunks: &'a [ConflictHunk],
    /// A row of each record that either side has under the heading for its state.
    filed: HashMap<RecordId, CandidateRow<'a>>,
    pub records: HashSet<RecordId>,
    pub orphans: Vec<String>,
}

impl<'a> RowChooser<'a> {
    pub fn new(
        catalog: &'a Catalog,
        ours: &'a IndexVersion,
        theirs: &'a IndexVersion,
        base: Option<&'a IndexVersion>,
        hunks: &'a [ConflictHunk],
    ) -> RowChooser<'a> {
        let mut filed = HashMap::default();
        for version in [ours, theirs] {
            for listed in &version.rows {
                let candidate = CandidateRow { version, listed };
                if let Some(row) = listed.row.as_ref().filter(|row| row.group.is_some())
                    && !candidate.is_misfiled(catalog)
                {
                    filed.extend(row.record().map(|record| (record, candidate)));
                }
            }
        }
        RowChooser { catalog, ours, theirs, base, hunks, filed, records: HashSet::default(), orphans: Vec::new() }
    }

    /// The version of `side`, and the other one.
    pub fn versions(&self, side: MergeSide) -> (&'a IndexVersion, &'a IndexVersion) {
        if side == MergeSide::Ours { (self.ours, self.theirs) } else { (self.theirs, self.ours) }
    }

    pub fn keeps(&mut self, side: MergeSide, listed: &'a SourceRow) -> Result<bool, ConflictCause> {
        self.records.extend(listed.record());
        let (version, other_version) = self.versions(side);
        let own = CandidateRow { version, listed };
        let original = self.base.and_then(|version| Some(CandidateRow { version, listed: version.find(&listed.key)? }));
        if own.is_misfiled(self.catalog)
            && let Some(filed) = listed.record().and_then(|record| self.filed.get(&record))
        {
            return if self.can_replace(*filed, own, original) { Ok(false) } else { Err(ConflictCause::Wording) };
        }
        let Some(rival) = other_version.find(&listed.key) else { return self.keeps_only_row(own, original) };
        let rival = CandidateRow { version: other_version, listed: rival };
        if !self.is_in_conflict(rival.listed, side) {
            return Ok(!self.can_replace(rival, own, original));
        }
        let (ours, theirs) = if side == MergeSide::Ours { (own, rival) } else { (rival, own) };
        self.choose(ours, theirs, original).map(|winner| winner == side).ok_or(ConflictCause::Wording)
    }

    /// A row that the other side lacks was either added by this side or deleted by that one.
    fn keeps_only_row(&mut self, own: CandidateRow, original: Option<CandidateRow>) -> Result<bool, ConflictCause> {
        match original {
            Some(original) if original.cells(&[]) == own.cells(&[]) => return Ok(false),
            Some(_) => return Err(ConflictCause::Wording),
            None if self.base.is_some() => return Ok(true),
            None => {}
        }
        // Without the base, only the log can tell.
        let is_orphan = own.listed.row.as_ref().is_some_and(|row| row.target == RowTarget::BrokenLink);
        if is_orphan {
            self.orphans.push(phrasing::one_line(own.source()));
        }
        Ok(!is_orphan)
    }

    /// Whether a row of the side opposite `side` lies in a conflict.
    fn is_in_conflict(&self, rival: &SourceRow, side: MergeSide) -> bool {
        let span = |hunk: &ConflictHunk| if side == MergeSide::Ours { hunk.theirs.clone() } else { hunk.ours.clone() };
        let next = self.hunks.get(self.hunks.partition_point(|hunk| span(hunk).end <= rival.lines.start));
        next.is_some_and(|hunk| span(hunk).contains(&rival.lines.start))
    }

    /// The side whose row stays. `None` where each has words of its own.
    fn choose(&self, ours: CandidateRow, theirs: CandidateRow, original: Option<CandidateRow>) -> Option<MergeSide> {
        let is_unchanged = |row: CandidateRow| original.is_some_and(|original| original.cells(&[]) == row.cells(&[]));
        let is_theirs_better = || is_unchanged(ours) || theirs.accuracy(self.catalog) > ours.accuracy(self.catalog);
        match (self.can_replace(ours, theirs, original), self.can_replace(theirs, ours, original)) {
            (true, true) if !is_unchanged(theirs) && is_theirs_better() => Some(MergeSide::Theirs),
            (true, _) => Some(MergeSide::Ours),
            (false, true) => Some(MergeSide::Theirs),
            (false, false) => None,
        }
    }

    /// Whether each cell of `dropped` is as `kept` has it, or as it was before either side's change. What the record
    /// settles is left out of the comparison.
    fn can_replace(&self, kept: CandidateRow, dropped: CandidateRow, original: Option<CandidateRow>) -> bool {
        let cells = |candidate: CandidateRow| candidate.cells(&candidate.settled_parts(self.catalog));
        let (kept, dropped, original) = (cells(kept), cells(dropped), original.map(cells));
        let is_in = |other: &[String], at: usize| other.len() == dropped.len() && other[at] == dropped[at];
        if kept.len() != dropped.len() && original.as_ref() != Some(&dropped) {
            // The row has moved to a table of another shape.
            return dropped.iter().all(|cell| !cell.contains(char::is_alphanumeric) || kept.contains(cell));
        }
        (0..dropped.len()).all(|at| is_in(&kept, at) || original.as_ref().is_some_and(|original| is_in(original, at)))
    }
}

impl<'a> CandidateRow<'a> {
    pub fn source(self) -> &'a str {
        &self.version.text()[self.listed.lines.clone()]
    }

    /// The source of each cell, or of an item with all that is nested in it, without padding and without `left_out`.
    fn cells(self, left_out: &[Span]) -> Vec<String> {
        let (text, lines) = (self.version.text(), &self.listed.lines);
        let parts = self.listed.row.as_ref().map_or(&[][..], |row| row.entry(self.version.document()).parts);
        let spans: Vec<Span> = match parts {
            [] => return vec![phrasing::one_line(&text[lines.clone()])],
            // The number of a list's item is only its place.
            [item] => Vec::from_iter(Some(item.span.start..lines.end)),
            cells => cells.iter().map(|cell| cell.span.clone()).collect(),
        };
        let cell = |span: Span| {
            let inside = left_out.iter().filter(|part| span.start <= part.start && part.end <= span.end);
            let cuts = inside.map(|part| Splice::new(part.start - span.start..part.end - span.start, "")).collect();
            phrasing::one_line(&splice::apply(&text[span.clone()], cuts))
        };
        spans.into_iter().map(cell).collect()
    }

    /// The parts of the row that its record settles: the state, the link, and a copy of the title or of the file's
    /// name.
    fn settled_parts(self, catalog: &'a Catalog) -> Vec<Span> {
        let Some((row, record)) = self.described(catalog) else { return Vec::new() };
        let document = self.version.document();
        let entry = row.entry(document);
        let mut parts = Vec::new();
        if let Some(status) = &row.status {
            let remark = document.text.get(status.word_span.end..status.span.end).unwrap_or("");
            let has_remark = remark.contains(char::is_alphanumeric);
            parts.push(if has_remark { status.word_span.clone() } else { status.span.clone() });
        }
        let is_copy = |text: &str| {
            let rest = after_id(text);
            let key = words::fold(rest);
            key.is_empty() || key == words::fold(record.name.slug()) || record.title() == Some(from_first_word(rest))
        };
        if let Some(link) = document.body.links.iter().find(|link| link.span == row.name_span) {
            parts.push(if is_copy(&link.label) { link.span.clone() } else { link.destination_span.clone() });
        }
        for (cell, column) in entry.parts.iter().zip(Column::all(entry.header)) {
            if matches!(column, Column::Id | Column::Title) && is_copy(&cell.text) {
                parts.push(cell.span.clone());
            }
        }
        parts.sort_by_key(|part| (part.start, Reverse(part.end)));
        parts.dedup_by(|inner, outer| inner.end <= outer.end);
        parts
    }

    /// The row with its record. A record that has a conflict of its own decides nothing.
    fn described(self, catalog: &'a Catalog) -> Option<(&'a Row, &'a Record)> {
        let row = self.listed.row.as_ref()?;
        let record = &catalog.records[row.record()?];
        record.document.is_read_in_full().then_some((row, record))
    }

    fn is_misfiled(self, catalog: &'a Catalog) -> bool {
        let Some((row, record)) = self.described(catalog) else { return false };
        record.state.is_some_and(|state| !row.is_in_group_for(state))
    }

    fn accuracy(self, catalog: &'a Catalog) -> Accuracy {
        let Some((row, record)) = self.described(catalog) else { return Accuracy::default() };
        let document = self.version.document();
        let parts = row.entry(document).parts;
        let page = &self.version.index.page;
        let mut links = parts.iter().flat_map(|part| &part.runs).filter_map(|run| run.link);
        let naming = links.find(|&at| document.body.links[at].span == row.name_span);
        Accuracy {
            has_working_link: naming.is_none_or(|at| !matches!(page.destinations[at], Destination::Missing(_))),
            has_state: record.state.is_none_or(|state| row.contradiction(state).is_none()),
            has_title: record.title().is_some_and(|title| parts.iter().any(|part| part.text.contains(title))),
        }
    }
}
