//! Edits a table that is drawn. Its columns must line up, so a cell that outgrows one widens every line.

use super::lines::{self, RstLine, next_column, width};
use super::{mend, rows, tables};
use crate::base::splice::InsertOrder;
use crate::base::{Span, Splice, Text};
use crate::markup::rows::{Beside, Entry, Spacing, insert_lines};
use crate::markup::{BlockKind, Read};

pub struct Drawing<'a> {
    text: &'a Text,
    /// The table's whole lines, without the last line's ending.
    span: Span,
    top: RstLine<'a>,
    is_grid: bool,
    columns: Vec<DrawnColumn>,
}

/// Where a column's words start, how wide they may be, and how much wider the edits make it.
struct DrawnColumn {
    start: usize,
    room: usize,
    growth: usize,
}

impl<'a> Drawing<'a> {
    /// The table that holds `row`, unless that is a list.
    pub fn around(row: &Entry<'a>) -> Option<Drawing<'a>> {
        let text = row.text;
        if row.header.is_empty() && row.parts.len() < 2 || lines::bullet(&text[row.span.clone()]).is_some() {
            return None;
        }
        // In a grid, the border under any row tells where the columns are.
        let below = text.whole_lines(&row.span).end;
        if let Some(grid) = Drawing::at(text, below..below).filter(|drawing| drawing.is_grid) {
            return Some(grid);
        }
        let body = super::RestructuredText.parse(text, text.start()..text.len());
        Drawing::at(text, body.block_at(row.span.start).filter(|block| block.kind == BlockKind::Table)?.span())
    }

    pub fn at(text: &'a Text, table: Span) -> Option<Drawing<'a>> {
        let first = text.line_at(table.start);
        let top = *lines::split(text, first.clone()).first().filter(|top| tables::is_border(top.text))?;
        let is_grid = top.text.starts_with('+');
        let rules = top.text.split(['+', ' ']).filter(|rule| !rule.is_empty());
        let mut columns = Vec::new();
        for (start, rule) in tables::column_starts(&top).into_iter().zip(rules) {
            let room = if is_grid { rule.len().saturating_sub(2) } else { rule.len() };
            columns.push(DrawnColumn { start: start + if is_grid { 2 } else { 0 }, room, growth: 0 });
        }
        Some(Drawing { text, span: first.start..table.end, top, is_grid, columns })
    }

    /// Makes the columns hold `cells`. The last column of a simple table has no end.
    fn make_room(&mut self, cells: &[String]) {
        let bounded = self.columns.len().saturating_sub(usize::from(!self.is_grid));
        for (column, cell) in self.columns[..bounded].iter_mut().zip(cells) {
            column.growth = column.growth.max(width(cell).saturating_sub(column.room));
        }
    }

    fn has_grown(&self) -> bool {
        self.columns.iter().any(|column| column.growth > 0)
    }

    /// `source`, which is whole lines of the table, with each column as wide as it has become.
    fn widened(&self, source: &str) -> String {
        let mut wide = String::with_capacity(source.len());
        for line in source.split_inclusive('\n') {
            let is_rule = tables::is_grid_rule(line.trim()) || tables::is_simple_rule(line.trim());
            let mut ends = self.columns.iter().peekable();
            let (mut at, mut previous) = (0, ' ');
            for c in line.chars() {
                // Words that reach past the edge, in a cell that spans columns, stay whole.
                let is_gap = is_rule || c == ' ' || c == '|';
                if let Some(column) = ends.next_if(|column| is_gap && column.start + column.room <= at) {
                    wide.extend(std::iter::repeat_n(if is_rule { previous } else { ' ' }, column.growth));
                }
                wide.push(c);
                (at, previous) = (next_column(at, c), c);
            }
        }
        wide
    }

    /// A line of the table, with its indentation.
    fn line(&self, cells: &[String]) -> String {
        let mut line = String::new();
        let mut shift = 0;
        for (at, column) in self.columns.iter().enumerate() {
            let cell = cells.get(at).map_or("", String::as_str);
            self.open_cell(&mut line, column.start + shift);
            line.push_str(cell);
            shift += column.growth;
        }
        if self.is_grid {
            self.open_cell(&mut line, self.top.indent + self.top.text.len() + shift + 1);
        }
        line.trim_end().to_owned()
    }

    fn open_cell(&self, line: &mut String, start: usize) {
        let edge = if self.is_grid { "| " } else { "" };
        let padding =
            start.saturating_sub(width(line) + edge.len()).max(usize::from(line.contains('|') && self.is_grid));
        line.extend([&" ".repeat(padding), edge]);
    }

    /// Puts a row next to the one whose lines, with its border, are `footprint`.
    pub fn insert(mut self, mut cells: Vec<String>, beside: Beside, footprint: &Span) -> Splice {
        // In a simple table, a line whose first cell is empty would continue the row above.
        if let Some(first) = cells.first_mut().filter(|first| first.is_empty() && !self.is_grid) {
            first.push('\\');
        }
        let (text, newline) = (self.text, self.text.newline());
        if self.is_grid {
            // A cell may overflow here. The columns grow once for all new rows, when the edits are applied.
            let row = [&self.line(&cells), newline, &text[text.line_at(self.top.start)].replace('=', "-")].concat();
            return insert_lines(&row, "", beside, text, footprint, Spacing::Tight);
        }
        self.make_room(&cells);
        let row = self.line(&cells);
        let (at, row) = match beside {
            Beside::Before => (footprint.start, row + newline),
            Beside::After if footprint.end < self.span.end => (footprint.end, row + newline),
            Beside::After => (self.span.end, [newline, &row].concat()),
        };
        if !self.has_grown() {
            return Splice::insert(at, row);
        }
        let (above, below) = (self.widened(&text[self.span.start..at]), self.widened(&text[at..self.span.end]));
        Splice { order: InsertOrder::Alone, ..Splice::new(self.span, [above, row, below].concat()) }
    }

    /// Splices that line the columns up again after `edits`, which are sorted. Each replaces a whole line, and so
    /// takes the place of the edits in it. Rows that `edits` add are widened where they are.
    pub fn realign(mut self, edits: &mut [Splice]) -> Vec<Splice> {
        let (text, starts) = (self.text, tables::column_starts(&self.top));
        let lines = lines::split(text, self.span.clone());
        let rows: Vec<Option<Vec<String>>> = lines.iter().map(|line| self.edited_cells(line, &starts, edits)).collect();
        let added = edits.iter().filter(|edit| edit.span.is_empty()).flat_map(|edit| edit.text.lines());
        let added: Vec<Vec<String>> = added.filter(|line| is_grid_row(line)).map(rows::grid_cells).collect();
        for cells in rows.iter().flatten().chain(&added) {
            self.make_room(cells);
        }
        let mut splices = Vec::new();
        for (line, cells) in lines.iter().zip(rows) {
            let whole = text.line_at(line.start).start..line.end();
            let is_edited = edits[mend::starting_in(edits, &whole)].iter().any(|edit| !edit.span.is_empty());
            match cells {
                Some(cells) => splices.push(Splice::new(whole, self.line(&cells))),
                None if self.has_grown() && !is_edited => {
                    splices.push(Splice::new(whole.clone(), self.widened(&text[whole])))
                }
                None => {}
            }
        }
        let adds_lines = |edit: &Splice| edit.span.is_empty() && edit.text.contains('\n');
        let is_inside = |edit: &Splice| edit.span.start < self.span.end || edit.text.lines().any(is_grid_row);
        for edit in edits.iter_mut().filter(|edit| adds_lines(edit) && is_inside(edit)) {
            let redrawn = |line: &str| match is_grid_row(line) {
                true => self.line(&rows::grid_cells(line)) + &line[line.trim_end().len()..],
                false => self.widened(line),
            };
            edit.text = edit.text.split_inclusive('\n').map(redrawn).collect();
        }
        splices
    }

    /// The cells of a line once it is edited. `None` where no cell is, or the whole line goes.
    fn edited_cells(&self, line: &RstLine, starts: &[usize], edits: &[Splice]) -> Option<Vec<String>> {
        let mut cells = Vec::new();
        let mut has_changed = false;
        for cell in tables::cut(line, starts, self.is_grid) {
            let words = mend::edited(self.text, &cell.span(), edits)?;
            has_changed |= words != cell.text;
            cells.push(words.trim().to_owned());
        }
        has_changed.then_some(cells)
    }
}

fn is_grid_row(line: &str) -> bool {
    line.trim_start().starts_with("| ") && line.trim_end().ends_with(" |")
}

/// Whether new lines hold a row of a grid that is wider than its border.
pub fn overflows(lines: &str) -> bool {
    let widths: Vec<usize> = lines.lines().filter(|line| !line.is_empty()).map(width).collect();
    lines.lines().any(is_grid_row) && widths.windows(2).any(|pair| pair[0] != pair[1])
}
