//! Writes both sides of a conflict as one text.

use foldhash::{HashMap, HashSet};
use similar::{Algorithm, DiffTag};

use super::outcome::{CandidateRow, MergeSide, RowChooser};
use super::version::{IndexVersion, SourceRow, words};
use super::{ConflictCause, ConflictHunk};
use crate::base::{Span, phrasing, span};
use crate::index::{Order, Orders};
use crate::log::Catalog;
use crate::markup::BlockKind;

/// One side of a hunk: rows, then any number of other lines that each have rows under them.
struct HunkSide<'a> {
    /// The rows above, between and below the `lines`.
    runs: Vec<RowRun<'a>>,
    lines: Vec<NonRowLine<'a>>,
    /// The blank and generated lines at its end.
    tail: &'a str,
}

/// Rows that follow each other in one version, without those that the merge drops.
#[derive(Default)]
struct RowRun<'a> {
    /// The blank lines above the first row, if there was any row.
    lead: Option<&'a str>,
    rows: Vec<CandidateRow<'a>>,
}

/// A line that is no part of a row.
struct NonRowLine<'a> {
    /// The blank and generated lines above it.
    lead: &'a str,
    source: &'a str,
    /// What is compared with the other side's lines.
    key: String,
    /// Whether the line is only there for the rows: a table's header or border, or the heading for a state.
    is_frame: bool,
}

pub struct Merger<'a> {
    catalog: &'a Catalog,
    ours: &'a IndexVersion,
    theirs: &'a IndexVersion,
    orders: Orders,
    /// The blank lines between two rows, by the text of the heading above them.
    gaps: HashMap<&'a str, &'a str>,
    /// The headings for states, in our version and in theirs.
    groups: [HashSet<usize>; 2],
    pub text: String,
    pub kept: Vec<&'a SourceRow>,
}

impl<'a> Merger<'a> {
    pub fn new(catalog: &'a Catalog, ours: &'a IndexVersion, theirs: &'a IndexVersion) -> Merger<'a> {
        let groups = [ours, theirs]
            .map(|version| version.index.rows.iter().filter_map(|row| Some(row.group.as_ref()?.heading)).collect());
        let orders = Orders::learn(catalog, &[&ours.index, &theirs.index]);
        Merger {
            catalog,
            ours,
            theirs,
            orders,
            gaps: gaps([ours, theirs]),
            groups,
            text: String::new(),
            kept: Vec::new(),
        }
    }

    /// Lines that both sides have are written once. Of the others, only rows and their frames may be added.
    pub fn merge(&mut self, hunk: &ConflictHunk, chooser: &mut RowChooser<'a>) -> Result<(), ConflictCause> {
        let ours = self.hunk_side(MergeSide::Ours, &hunk.ours, chooser)?;
        let theirs = self.hunk_side(MergeSide::Theirs, &hunk.theirs, chooser)?;
        let start = self.text.len();
        let mut tail = longer(ours.tail, theirs.tail);
        self.write_rows(&ours.runs[0], &theirs.runs[0]);
        for step in similar::capture_diff_slices(Algorithm::Patience, &ours.keys(), &theirs.keys()) {
            if step.tag() == DiffTag::Equal {
                for (our, their) in step.old_range().zip(step.new_range()) {
                    self.text.extend([longer(ours.lines[our].lead, theirs.lines[their].lead), ours.lines[our].source]);
                    self.write_rows(&ours.runs[our + 1], &theirs.runs[their + 1]);
                }
            } else {
                self.write_frames(&ours, step.old_range())?;
                self.write_frames(&theirs, step.new_range())?;
            }
        }
        if self.text.len() == start && ours.runs[0].lead.is_none() != theirs.runs[0].lead.is_none() {
            // The blank lines go with the rows that one side deleted.
            tail = if ours.runs[0].lead.is_none() { ours.tail } else { theirs.tail };
        }
        self.text.push_str(tail);
        Ok(())
    }

    fn hunk_side(
        &self,
        side: MergeSide,
        span: &Span,
        chooser: &mut RowChooser<'a>,
    ) -> Result<HunkSide<'a>, ConflictCause> {
        let version = if side == MergeSide::Ours { self.ours } else { self.theirs };
        let text = version.text();
        let (mut runs, mut lines, mut run) = (Vec::new(), Vec::new(), RowRun::default());
        let (mut done, mut at) = (span.start, span.start);
        while at < span.end {
            let lead = &text[done..at];
            if let Some(listed) = version.row_at(at) {
                run.lead.get_or_insert(lead);
                if chooser.keeps(side, listed)? {
                    run.rows.push(CandidateRow { version, listed });
                }
                at = listed.lines.end;
                done = at;
                continue;
            }
            let line = at..text.whole_lines(&(at..at)).end.min(span.end);
            at = line.end;
            if let Some(line) = self.line(side, version, line, lead) {
                lines.push(line);
                runs.push(std::mem::take(&mut run));
                done = at;
            }
        }
        runs.push(run);
        Ok(HunkSide { runs, lines, tail: &text[done.min(span.end)..span.end] })
    }

    /// Reads a line that is no row, unless it is blank or generated.
    fn line(&self, side: MergeSide, version: &'a IndexVersion, span: Span, lead: &'a str) -> Option<NonRowLine<'a>> {
        let (document, source) = (version.document(), &version.text()[span.clone()]);
        let written = written_by_hand(version, &span);
        if written.is_empty() {
            return None;
        }
        let first = span.end - source.trim_start().len();
        let heading = document.headings.partition_point(|heading| heading.span().start <= first).checked_sub(1);
        let is_group = heading.is_some_and(|at| {
            document.headings[at].span().contains(&first) && self.groups[side as usize].contains(&at)
        });
        let table = document.body.block_at(first).filter(|block| block.kind == BlockKind::Table);
        let is_frame = is_group || table.is_some_and(|table| version.has_row_in(&table.span()));
        if !is_frame {
            return Some(NonRowLine { lead, source, key: written, is_frame });
        }
        let mut key = heading.map(|at| document.headings[at].text.to_string()).unwrap_or_default();
        key.extend(words(source).flat_map(|word| ["\0", word]));
        Some(NonRowLine { lead, source, key, is_frame })
    }

    /// Writes lines that only one side has, with the rows under them.
    fn write_frames(&mut self, hunk_side: &HunkSide<'a>, lines: Span) -> Result<(), ConflictCause> {
        for at in lines.clone() {
            let line = &hunk_side.lines[at];
            if !line.is_frame {
                return Err(ConflictCause::Prose);
            }
            self.text.push_str(line.lead);
            let opens_group = at == lines.start && words(line.source).next().is_some();
            let newline = self.ours.text().newline();
            if opens_group && !self.text.strip_suffix(newline).is_none_or(|above| above.ends_with(newline)) {
                self.text.push_str(newline);
            }
            self.text.push_str(line.source);
            self.write_rows(&hunk_side.runs[at + 1], &RowRun::default());
        }
        Ok(())
    }

    fn write_rows(&mut self, ours: &RowRun<'a>, theirs: &RowRun<'a>) {
        let Some(first) = ours.rows.first().or(theirs.rows.first()) else { return };
        let heading = first.listed.key.heading.as_str();
        let mut lead = ours.lead.or(theirs.lead).unwrap_or("");
        for kept in self.interleave(&ours.rows, &theirs.rows, self.orders.under(heading)) {
            self.text.extend([lead, kept.source()]);
            if !kept.source().ends_with('\n') {
                self.text.push_str(self.ours.text().newline());
            }
            self.kept.push(kept.listed);
            lead = self.gaps.get(heading).unwrap_or(&"");
        }
    }

    /// Each side's rows keep their own order. Without an order for both, ours come first.
    fn interleave(
        &self,
        ours: &[CandidateRow<'a>],
        theirs: &[CandidateRow<'a>],
        order: Option<Order>,
    ) -> Vec<CandidateRow<'a>> {
        let record = |kept: &CandidateRow| kept.listed.record().map(|at| &self.catalog.records[at]);
        let mut theirs = theirs.iter().peekable();
        let mut rows = Vec::new();
        for our in ours {
            if let (Some(order), Some(ours)) = (order, record(our)) {
                let is_earlier =
                    |their: &&CandidateRow| record(their).is_none_or(|theirs| order.compare(theirs, ours).is_lt());
                rows.extend(std::iter::from_fn(|| theirs.next_if(is_earlier)));
            }
            rows.push(*our);
        }
        rows.extend(theirs);
        rows
    }
}

impl HunkSide<'_> {
    fn keys(&self) -> Vec<&str> {
        self.lines.iter().map(|line| line.key.as_str()).collect()
    }
}

fn gaps(versions: [&IndexVersion; 2]) -> HashMap<&str, &str> {
    let mut gaps = HashMap::default();
    for version in versions {
        for (above, below) in version.rows.iter().zip(version.rows.iter().skip(1)) {
            let gap = &version.text()[above.lines.end..below.lines.start];
            if gap.trim().is_empty() {
                gaps.insert(above.key.heading.as_str(), gap);
            }
        }
    }
    gaps
}

/// The words of a line that lie outside generated parts.
fn written_by_hand(version: &IndexVersion, line: &Span) -> String {
    let text = version.text();
    let Some(part) = version.index.generated.iter().find(|part| span::overlap(part, line)) else {
        return phrasing::one_line(&text[line.clone()]);
    };
    let (before, after) = (line.start..part.start.max(line.start), part.end.min(line.end)..line.end);
    phrasing::one_line(&[&text[before], &text[after]].concat())
}

fn longer<'t>(a: &'t str, b: &'t str) -> &'t str {
    if b.len() > a.len() { b } else { a }
}
