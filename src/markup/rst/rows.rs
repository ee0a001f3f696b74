//! The tables, lists and tables of contents of reStructuredText.

use super::drawing::Drawing;
use super::read::RstReader;
use super::{RestructuredText, lines, tables};
use crate::base::phrasing::one_line;
use crate::base::{Span, Splice, Text};
use crate::markup::Rows;
use crate::markup::rows::{self, Beside, ContentsLine, Entry, NewEntry, Spacing};

const INDENT: &str = "   ";

impl Rows for RestructuredText {
    fn cell(&self, inline: &str) -> String {
        inline.to_owned()
    }

    fn table(&self, header: &[&str], rows: &[Vec<String>]) -> String {
        // A table must have a row besides its header.
        let option = if rows.is_empty() { "" } else { "\n   :header-rows: 1" };
        let header: Vec<String> = header.iter().map(|title| (*title).to_owned()).collect();
        let mut table = format!(".. list-table::{option}\n");
        for cells in [&header].into_iter().chain(rows) {
            table.extend(["\n", INDENT, &list_row(cells, INDENT, "*", "-")]);
        }
        table
    }

    fn table_like(&self, model: &Entry, row: &NewEntry) -> String {
        let header: Vec<String> =
            model.header.iter().map(|cell| crate::markup::Write::escape(self, &cell.text)).collect();
        if header.is_empty() {
            return format!(".. list-table::\n\n{INDENT}{}", list_row(&cells_in(row), INDENT, "*", "-"));
        }
        let mut cells = cells_in(row);
        cells.resize(header.len().max(cells.len()), String::new());
        self.table(&header.iter().map(String::as_str).collect::<Vec<_>>(), &[cells])
    }

    /// The columns are lined up when the edits are applied.
    fn replace_in_cell(&self, _row: &Entry, span: Span, content: &str) -> Splice {
        Splice::new(span, content)
    }

    fn footprint(&self, entry: &Entry) -> Span {
        let text = entry.text;
        let lines = text.whole_lines(&entry.span);
        let below = text.whole_lines(&(lines.end..lines.end));
        let border = text[below.clone()].trim();
        let has_border = tables::is_grid_rule(border) || entry.is_header() && tables::is_border(border);
        if has_border && below.start == lines.end { lines.start..below.end } else { lines }
    }

    fn insert(&self, new: &NewEntry, beside: Beside, neighbour: &Entry, spacing: Spacing) -> Splice {
        let (text, indent, footprint) = (neighbour.text, neighbour.indent(), self.footprint(neighbour));
        if let (NewEntry::Source(source), false) = (new, neighbour.is_row()) {
            return rows::insert_lines(source, indent, beside, text, &footprint, spacing);
        }
        let mut cells = cells_in(new);
        if let Some(drawing) = Drawing::around(neighbour) {
            return drawing.insert(cells, beside, &footprint);
        }
        let (start, first) = (neighbour.span.start, neighbour.parts.first().filter(|_| neighbour.is_row()));
        let mut bullets = text[start..first.map_or(start, |cell| cell.span.start.max(start))].split_whitespace();
        let (outer, inner) = (bullets.next().unwrap_or("*"), bullets.next().unwrap_or("-"));
        cells.resize(neighbour.parts.len().max(cells.len()), String::new());
        rows::insert_lines(&list_row(&cells, indent, outer, inner), indent, beside, text, &footprint, spacing)
    }

    fn contents(&self, text: &Text) -> Vec<ContentsLine> {
        if !text.contains("toctree") {
            return Vec::new();
        }
        let reader = RstReader::read_all(text);
        // With `:glob:` the lines are patterns, and the list keeps itself.
        if reader.has_glob { Vec::new() } else { reader.contents }
    }
}

/// A row of a `list-table`. Its first line is not indented.
fn list_row(cells: &[String], indent: &str, outer: &str, inner: &str) -> String {
    let items: Vec<String> = cells.iter().map(|cell| format!("{inner} {cell}").trim_end().to_owned()).collect();
    format!("{outer} {}", items.join(&format!("\n{indent}  ")))
}

/// The cells of a new row, or of the source of one that moves from any kind of table.
fn cells_in(new: &NewEntry) -> Vec<String> {
    let row = match new {
        NewEntry::Cells(cells) => return cells.iter().map(|cell| one_line(cell)).collect(),
        NewEntry::Source(row) => row,
    };
    let mut cells: Vec<String> = Vec::new();
    if let Some(bullet) = lines::bullet(row) {
        for line in row[bullet..].lines().map(str::trim) {
            match (lines::bullet(line), cells.last_mut()) {
                (None, Some(cell)) => cell.extend([" ", line]),
                (bullet, _) => cells.push(line[bullet.unwrap_or(0)..].to_owned()),
            }
        }
    } else if row.starts_with('|') {
        return grid_cells(row);
    } else {
        cells.extend(row.split("  ").filter(|cell| !cell.trim().is_empty()).map(str::to_owned));
    }
    cells.iter().map(|cell| one_line(cell)).collect()
}

/// The cells in the lines of a grid's row.
pub(super) fn grid_cells(row: &str) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for line in row.lines() {
        let line = line.trim().replace("\\|", "\0");
        let inner = line.strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or(&line);
        for (column, piece) in inner.split('|').enumerate() {
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column].extend([" ", &piece.replace('\0', "\\|")]);
        }
    }
    cells.iter().map(|cell| one_line(cell)).collect()
}
