//! Decides which of the rows in a conflict stay.

use foldhash::{HashMap, HashSet};

use super::version::{Listed, Version, words};
use super::{Hunk, Obstacle};
use crate::base::{Span, phrasing};
use crate::index::layout::Column;
use crate::index::{Names, Row};
use crate::log::{Catalog, Destination, Record, RecordId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MergeSide {
    Ours,
    Theirs,
}

/// A row with the version that it is in.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    version: &'a Version,
    listed: &'a Listed,
}

/// How well a row describes its record as that is now. The earlier field counts more.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_working_link: bool,
    has_state: bool,
    has_title: bool,
}

pub struct RowChooser<'a> {
    catalog: &'a Catalog,
    ours: &'a Version,
    theirs: &'a Version,
    base: Option<&'a Version>,
    hunks: &'a [Hunk],
    /// A row of each record that either side has under the heading for its state.
    filed: HashMap<RecordId, Candidate<'a>>,
    pub records: HashSet<RecordId>,
    pub orphans: Vec<String>,
}

impl<'a> RowChooser<'a> {
    pub fn new(
        catalog: &'a Catalog,
        ours: &'a Version,
        theirs: &'a Version,
        base: Option<&'a Version>,
        hunks: &'a [Hunk],
    ) -> RowChooser<'a> {
        let mut filed = HashMap::default();
        for version in [ours, theirs] {
            for listed in &version.rows {
                let candidate = Candidate { version, listed };
                if let Some(row) = listed.row.as_ref().filter(|row| row.group.is_some())
                    && !candidate.is_misfiled(catalog)
                {
                    filed.extend(row.record().map(|record| (record, candidate)));
                }
            }
        }
        RowChooser { catalog, ours, theirs, base, hunks, filed, records: HashSet::default(), orphans: Vec::new() }
    }

    pub fn keeps(&mut self, side: MergeSide, listed: &'a Listed) -> Result<bool, Obstacle> {
        self.records.extend(listed.record());
        let (version, other_version) =
            if side == MergeSide::Ours { (self.ours, self.theirs) } else { (self.theirs, self.ours) };
        let own = Candidate { version, listed };
        let original = self.base.and_then(|base| base.find(&listed.key));
        if own.is_misfiled(self.catalog)
            && let Some(filed) = listed.record().and_then(|record| self.filed.get(&record))
        {
            return if self.can_replace(*filed, own, original) { Ok(false) } else { Err(Obstacle::Wording) };
        }
        let Some(rival) = other_version.find(&listed.key) else { return Ok(self.keeps_only_row(own, original)) };
        let rival = Candidate { version: other_version, listed: rival };
        if !self.is_in_conflict(rival.listed, side) {
            return Ok(!self.can_replace(rival, own, original));
        }
        let winner = match side {
            MergeSide::Ours => self.choose(own, rival, original)?,
            MergeSide::Theirs => self.choose(rival, own, original)?,
        };
        Ok(winner == side)
    }

    /// A row that the other side lacks was either added by this side or deleted by that one.
    fn keeps_only_row(&mut self, own: Candidate, original: Option<&Listed>) -> bool {
        if self.base.is_some() {
            return original.is_none_or(|original| original.words != own.listed.words);
        }
        // Without the base, only the log can tell.
        let is_orphan = own.listed.row.as_ref().is_some_and(|row| row.names == Names::BrokenLink);
        if is_orphan {
            self.orphans.push(phrasing::one_line(own.source()));
        }
        !is_orphan
    }

    /// Whether a row of the side opposite `side` lies in a conflict.
    fn is_in_conflict(&self, rival: &Listed, side: MergeSide) -> bool {
        let span = |hunk: &Hunk| if side == MergeSide::Ours { hunk.theirs.clone() } else { hunk.ours.clone() };
        let next = self.hunks.get(self.hunks.partition_point(|hunk| span(hunk).end <= rival.lines.start));
        next.is_some_and(|hunk| span(hunk).contains(&rival.lines.start))
    }

    /// Whose row stays, where both sides have one.
    fn choose(&self, ours: Candidate, theirs: Candidate, original: Option<&Listed>) -> Result<MergeSide, Obstacle> {
        if let Some(original) = original {
            if theirs.source() == ours.source() || self.is_unchanged(theirs, original) {
                return Ok(MergeSide::Ours);
            }
            if self.is_unchanged(ours, original) {
                return Ok(MergeSide::Theirs);
            }
        }
        match (self.can_replace(ours, theirs, original), self.can_replace(theirs, ours, original)) {
            (true, true) if theirs.fit(self.catalog) > ours.fit(self.catalog) => Ok(MergeSide::Theirs),
            (true, _) => Ok(MergeSide::Ours),
            (false, true) => Ok(MergeSide::Theirs),
            (false, false) => Err(Obstacle::Wording),
        }
    }

    fn is_unchanged(&self, candidate: Candidate, original: &Listed) -> bool {
        let Some(version) = self.base else { return false };
        candidate.source().split_whitespace().eq(Candidate { version, listed: original }.source().split_whitespace())
    }

    /// Whether all that `dropped` says is in `kept`, was there before either side's change, or is the record's to say.
    fn can_replace(&self, kept: Candidate, dropped: Candidate, original: Option<&Listed>) -> bool {
        let mut known: HashSet<&str> = kept.listed.words.split(' ').collect();
        known.extend(original.iter().flat_map(|original| original.words.split(' ')));
        let mut outdated = self.outdated_parts(kept, dropped);
        outdated.sort_by_key(|part| part.start);
        let (text, lines) = (dropped.version.text(), &dropped.listed.lines);
        outdated.push(lines.end..lines.end);
        let mut done = lines.start;
        for part in outdated {
            if !words(text.get(done..part.start).unwrap_or("")).all(|word| known.contains(word)) {
                return false;
            }
            done = done.max(part.end);
        }
        true
    }

    /// The parts of `dropped` that only repeat what its record used to say.
    fn outdated_parts(&self, kept: Candidate, dropped: Candidate) -> Vec<Span> {
        let Some(row) = &dropped.listed.row else { return Vec::new() };
        let (fit, better) = (dropped.fit(self.catalog), kept.fit(self.catalog));
        let is_moved = fit.has_working_link != better.has_working_link;
        let is_retitled = row.is_linked && !fit.has_title && better.has_title;
        let entry = row.entry(dropped.version.document());
        let mut parts = Vec::new();
        // The number of a list's item is only its place.
        parts.extend(entry.parts.first().map(|first| dropped.listed.lines.start..first.span.start));
        if is_moved || is_retitled {
            parts.push(row.name_span.clone());
        }
        if let Some(status) = &row.status {
            // A state that is right is written again in the row that stays, but a remark on it would not be.
            parts.push(if fit.has_state { status.word_span.clone() } else { status.span.clone() });
        }
        for (cell, column) in entry.parts.iter().zip(Column::all(entry.header)) {
            let is_outdated = match column {
                Column::Id => is_moved,
                Column::Title => is_retitled,
                Column::Date => !fit.has_state,
                _ => false,
            };
            if is_outdated {
                parts.push(cell.span.clone());
            }
        }
        parts
    }
}

impl<'a> Candidate<'a> {
    fn source(self) -> &'a str {
        &self.version.text()[self.listed.lines.clone()]
    }

    /// A record that has a conflict of its own decides nothing.
    fn described(self, catalog: &'a Catalog) -> Option<(&'a Row, &'a Record)> {
        let row = self.listed.row.as_ref()?;
        let record = &catalog.records[row.record()?];
        record.document.is_read_in_full().then_some((row, record))
    }

    fn is_misfiled(self, catalog: &'a Catalog) -> bool {
        let Some((row, record)) = self.described(catalog) else { return false };
        record.state.is_some_and(|state| !row.is_in_group_for(state))
    }

    fn fit(self, catalog: &'a Catalog) -> Fit {
        let Some((row, record)) = self.described(catalog) else { return Fit::default() };
        let document = self.version.document();
        let parts = row.entry(document).parts;
        let page = &self.version.index.page;
        let mut links = parts.iter().flat_map(|part| &part.runs).filter_map(|run| run.link);
        let naming = links.find(|&at| document.body.links[at].span == row.name_span);
        Fit {
            has_working_link: naming.is_none_or(|at| !matches!(page.destinations[at], Destination::Missing(_))),
            has_state: record.state.is_none_or(|state| row.contradiction(state).is_none()),
            has_title: record.title().is_some_and(|title| parts.iter().any(|part| part.text.contains(title))),
        }
    }
}
