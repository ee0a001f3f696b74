//! Writes records as the lists and tables of an index. Checking and writing share it.

use super::layout::Column;
use super::{RegionKind, mermaid};
use crate::base::{Splice, phrasing, words};
use crate::document::State;
use crate::log::{Catalog, Record};
use crate::markup::Syntax;
use crate::markup::rows::{Beside, Entry, NewEntry, Spacing};

pub struct Renderer<'a> {
    pub catalog: &'a Catalog,
    pub syntax: &'a dyn Syntax,
    /// The file that is being written, and its text so far.
    pub path: &'a str,
    pub source: &'a str,
}

/// A section of `ADR records by status`.
pub(super) struct StatusSection {
    pub name: &'static str,
    pub header: &'static [&'static str],
}

const ACCEPTED: StatusSection = StatusSection { name: "Accepted", header: &["Date", "Decision"] };
const PROPOSED: StatusSection = StatusSection { name: "Proposed", header: &["Date", "Decision"] };
const RETIRED: StatusSection = StatusSection { name: "Retired", header: &["Date", "Decision", "Status"] };

impl StatusSection {
    /// A record with no known state is not in force, so it stands with the proposals.
    pub fn of(record: &Record) -> StatusSection {
        match record.state {
            Some(State::Accepted) => ACCEPTED,
            _ if record.is_retired() => RETIRED,
            _ => PROPOSED,
        }
    }
}

impl Renderer<'_> {
    /// A whole region, with its markers.
    pub fn region(&self, kind: RegionKind, records: &[&Record]) -> String {
        [kind.begin_marker(self.syntax), self.between_markers(kind, records), kind.end_marker(self.syntax)].concat()
    }

    pub(super) fn between_markers(&self, kind: RegionKind, records: &[&Record]) -> String {
        let content = self.content(kind, records);
        if content.is_empty() { "\n\n".to_owned() } else { format!("\n\n{content}\n\n") }
    }

    pub fn content(&self, kind: RegionKind, records: &[&Record]) -> String {
        match kind {
            RegionKind::Current | RegionKind::Superseded => {
                records.iter().map(|record| self.list_item(record)).collect::<Vec<_>>().join("\n")
            }
            RegionKind::Table => self.table(&["ADR", "Title", "Status", "Date"], records),
            RegionKind::ByStatus => self.sections(records),
            RegionKind::Graph if records.is_empty() => String::new(),
            RegionKind::Graph => self.syntax.code_block("mermaid", &mermaid::diagram(self.catalog, records, |_| true)),
        }
    }

    fn sections(&self, records: &[&Record]) -> String {
        let mut blocks = Vec::new();
        for StatusSection { name, header } in [ACCEPTED, PROPOSED, RETIRED] {
            let members = Vec::from_iter(records.iter().copied().filter(|it| StatusSection::of(it).name == name));
            if !members.is_empty() {
                blocks.extend([self.syntax.heading(2, name, self.source), self.table(header, &members)]);
            }
        }
        blocks.join("\n\n")
    }

    pub(super) fn table(&self, header: &[&str], records: &[&Record]) -> String {
        let columns: Vec<Column> = header.iter().map(|title| Column::of(title)).collect();
        let rows: Vec<Vec<String>> = records.iter().map(|record| self.cells(&columns, record)).collect();
        self.syntax.table(header, &rows)
    }

    /// The id carries the link, or the title where there is no column of ids.
    pub(super) fn cells(&self, columns: &[Column], record: &Record) -> Vec<String> {
        let cell = |column: &Column| match column {
            Column::Id => self.syntax.cell(&self.link(&self.syntax.escape(&record.label), record)),
            Column::Title if columns.contains(&Column::Id) => self.syntax.cell(&self.title(record)),
            Column::Title => self.syntax.cell(&self.link(&self.title(record), record)),
            Column::Status => self.state_cell(record),
            Column::Date => self.date_cell(record),
            Column::Relation | Column::Other => String::new(),
        };
        columns.iter().map(cell).collect()
    }

    /// The record's row under the row `last`, filled in by the titles of the columns alone.
    pub(super) fn row_after(&self, last: &Entry, record: &Record) -> Splice {
        let cells = self.cells(&Column::all(last.header), record);
        self.syntax.insert(&NewEntry::Cells(cells), Beside::After, last, Spacing::Tight)
    }

    fn list_item(&self, record: &Record) -> String {
        let number = record.id.as_ref().and_then(|id| record.label.get(id.prefix.len() + 1..));
        let label = match number.map(str::to_owned).or_else(|| record.name.date()) {
            Some(lead) => format!("{lead} — {}", self.title(record)),
            None => self.title(record),
        };
        self.syntax.list_item(1, &self.link(&label, record))
    }

    fn link(&self, inline: &str, record: &Record) -> String {
        self.syntax.link(inline, &self.catalog.way_to(self.path, record))
    }

    /// The record's title, or its name where it has none.
    pub(super) fn title(&self, record: &Record) -> String {
        let title = record.document.title.as_ref().map(|title| title.inline(self.syntax));
        title.filter(|title| !title.is_empty()).unwrap_or_else(|| self.syntax.escape(&record.name.stem))
    }

    pub(super) fn state_cell(&self, record: &Record) -> String {
        match (record.state, record.document.status()) {
            (Some(state), _) => words::capitalise(state.name()),
            (None, Some(status)) => self.text_cell(&phrasing::excerpt(&status.text)),
            (None, None) => String::new(),
        }
    }

    pub(super) fn date_cell(&self, record: &Record) -> String {
        self.text_cell(&record.date().unwrap_or_default())
    }

    pub(super) fn text_cell(&self, text: &str) -> String {
        self.syntax.cell(&self.syntax.escape(text))
    }
}
