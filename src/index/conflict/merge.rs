//! Writes both sides of a conflict as one text.

use foldhash::HashMap;
use similar::{Algorithm, DiffTag};

use super::outcome::{CandidateRow, MergeSide, RowChooser};
use super::version::{IndexVersion, SourceRow, table_at, words};
use super::{ConflictCause, ConflictHunk};
use crate::base::{Span, phrasing, span};
use crate::index::{Order, Orders};
use crate::log::Catalog;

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
    newline: &'static str,
    orders: Orders,
    /// The blank lines between two rows, by the text of the heading above them.
    gaps: HashMap<&'a str, &'a str>,
    pub text: String,
    pub kept: Vec<&'a SourceRow>,
}

impl<'a> Merger<'a> {
    pub fn new(catalog: &'a Catalog, ours: &'a IndexVersion, theirs: &'a IndexVersion) -> Merger<'a> {
        let orders = Orders::learn(catalog, &[&ours.index, &theirs.index]);
        let (newline, gaps) = (ours.text().newline(), gaps([ours, theirs]));
        Merger { catalog, newline, orders, gaps, text: String::new(), kept: Vec::new() }
    }

    /// Lines that both sides have are written once. Of the others, only rows and their frames may be added.
    pub fn merge(&mut self, hunk: &ConflictHunk, chooser: &mut RowChooser<'a>) -> Result<(), ConflictCause> {
        let ours = HunkSide::read(MergeSide::Ours, &hunk.ours, chooser)?;
        let theirs = HunkSide::read(MergeSide::Theirs, &hunk.theirs, chooser)?;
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

    /// Writes lines that only one side has, with the rows under them.
    fn write_frames(&mut self, hunk_side: &HunkSide<'a>, lines: Span) -> Result<(), ConflictCause> {
        for at in lines.clone() {
            let line = &hunk_side.lines[at];
            if !line.is_frame {
                return Err(ConflictCause::Prose);
            }
            self.text.push_str(line.lead);
            let opens_group = at == lines.start && words(line.source).next().is_some();
            if opens_group && !self.text.strip_suffix(self.newline).is_none_or(|above| above.ends_with(self.newline)) {
                self.text.push_str(self.newline);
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
        for kept in self.interleave(ours, theirs, self.orders.under(heading)) {
            self.text.extend([lead, kept.source()]);
            if !kept.source().ends_with('\n') {
                self.text.push_str(self.newline);
            }
            self.kept.push(kept.listed);
            lead = self.gaps.get(heading).unwrap_or(&"");
        }
    }

    /// Each side's rows keep their own order. Without an order for both, ours come first.
    fn interleave(&self, ours: &RowRun<'a>, theirs: &RowRun<'a>, order: Option<Order>) -> Vec<CandidateRow<'a>> {
        let record = |kept: &CandidateRow| kept.listed.record().map(|at| &self.catalog.records[at]);
        let mut theirs = theirs.rows.iter().peekable();
        let mut rows = Vec::new();
        for our in &ours.rows {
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

impl<'a> HunkSide<'a> {
    fn read(side: MergeSide, span: &Span, chooser: &mut RowChooser<'a>) -> Result<HunkSide<'a>, ConflictCause> {
        let (version, _) = chooser.versions(side);
        let text = version.text();
        let (mut runs, mut lines, mut run) = (Vec::new(), Vec::new(), RowRun::default());
        let (mut done, mut at) = (span.start, span.start);
        while at < span.end {
            let lead = &text[done..at];
            if let Some(listed) = version.row_in(at..at + 1) {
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
            if let Some(line) = NonRowLine::read(version, line, lead) {
                lines.push(line);
                runs.push(std::mem::take(&mut run));
                done = at;
            }
        }
        runs.push(run);
        Ok(HunkSide { runs, lines, tail: &text[done.min(span.end)..span.end] })
    }

    fn keys(&self) -> Vec<&str> {
        self.lines.iter().map(|line| line.key.as_str()).collect()
    }
}

impl<'a> NonRowLine<'a> {
    /// Reads a line that is no row, unless it is blank or generated.
    fn read(version: &'a IndexVersion, span: Span, lead: &'a str) -> Option<NonRowLine<'a>> {
        let (document, source) = (version.document(), &version.text()[span.clone()]);
        let mut key = written_by_hand(version, &span);
        if key.is_empty() {
            return None;
        }
        let first = span.end - source.trim_start().len();
        let heading = document.headings.partition_point(|heading| heading.span().start <= first).checked_sub(1);
        let is_group = |at: usize| document.headings[at].span().contains(&first) && version.groups.contains(&at);
        let has_rows = |table: Span| version.row_in(table).is_some();
        let is_frame = heading.is_some_and(is_group) || table_at(document, first).is_some_and(has_rows);
        if is_frame {
            key = heading.map(|at| document.headings[at].text.to_string()).unwrap_or_default();
            key.extend(words(source).flat_map(|word| ["\0", word]));
        }
        Some(NonRowLine { lead, source, key, is_frame })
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
