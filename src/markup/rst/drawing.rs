//! Edits a table that is drawn. Its columns must line up, so a cell that outgrows one widens every line.

use super::lines::{self, Line, next_column, width};
use super::tables;
use crate::base::splice::Tie;
use crate::base::{Span, Splice, Text};
use crate::markup::rows::{Beside, Entry};
use crate::markup::{BlockKind, Read};

pub struct Drawing<'a> {
    text: &'a Text,
    /// Its whole lines, without the last line's ending.
    span: Span,
    top: Line<'a>,
    is_grid: bool,
    /// Where each column starts, and how much its cells can hold.
    columns: Vec<Column>,
}

struct Column {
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
        let body = super::RestructuredText.parse(text, text.start()..text.len());
        let table = body.block_at(row.span.start).filter(|block| block.kind == BlockKind::Table)?.span();
        let first = text.line_at(table.start);
        let top = *lines::split(text, first.clone()).first().filter(|top| tables::is_border(top.text))?;
        let is_grid = top.text.starts_with('+');
        let rules = top.text.split(['+', ' ']).filter(|rule| !rule.is_empty());
        let mut columns = Vec::new();
        for (start, rule) in tables::column_starts(&top).into_iter().zip(rules) {
            let room = if is_grid { rule.len().saturating_sub(2) } else { rule.len() };
            columns.push(Column { start: start + if is_grid { 2 } else { 0 }, room, growth: 0 });
        }
        Some(Drawing { text, span: first.start..table.end, top, is_grid, columns })
    }

    /// Makes a column hold `needed`. The last column of a simple table has no end.
    fn make_room(&mut self, at: usize, needed: usize) {
        let is_endless = !self.is_grid && at + 1 == self.columns.len();
        if let Some(column) = self.columns.get_mut(at).filter(|_| !is_endless) {
            column.growth = needed.saturating_sub(column.room);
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
            // An empty first cell would continue the row above.
            line.push_str(if cell.is_empty() && at == 0 && !self.is_grid { "\\" } else { cell });
            shift += column.growth;
        }
        if self.is_grid {
            self.open_cell(&mut line, self.top.indent + self.top.text.len() + shift + 1);
        }
        line.trim_end().to_owned()
    }

    fn open_cell(&self, line: &mut String, start: usize) {
        let edge = if self.is_grid { "| " } else { "" };
        let padding = start.saturating_sub(width(line) + edge.len());
        line.extend([&" ".repeat(padding), edge]);
    }

    /// Puts a row next to the one whose lines, with its border, are `footprint`.
    pub fn insert(mut self, cells: &[String], beside: Beside, footprint: &Span) -> Splice {
        for (at, cell) in cells.iter().enumerate() {
            self.make_room(at, width(cell));
        }
        let (text, newline) = (self.text, self.text.newline());
        let border = self.widened(&text[text.line_at(self.top.start)]);
        let mut row = self.line(cells);
        if self.is_grid {
            row.extend([newline, &border]);
        }
        let (at, row) = match beside {
            Beside::Before => (footprint.start, row + newline),
            Beside::After if footprint.end < self.span.end => (footprint.end, row + newline),
            Beside::After => (self.span.end, [newline, &row].concat()),
        };
        if !self.has_grown() {
            return Splice::insert(at, row);
        }
        let (above, below) = (self.widened(&text[self.span.start..at]), self.widened(&text[at..self.span.end]));
        Splice { tie: Tie::Alone, ..Splice::new(self.span, [above, row, below].concat()) }
    }

    /// Replaces `span`, which lies in one line of a cell.
    pub fn replace(mut self, span: Span, content: &str) -> Splice {
        let (text, line) = (self.text, self.text.line_at(span.start));
        let start = width(&text[line.start..span.start]);
        let at = self.columns.partition_point(|column| column.start <= start).saturating_sub(1);
        let is_last = at + 1 >= self.columns.len();
        if span.end > line.end || is_last && !self.is_grid {
            return Splice::new(span, content);
        }
        let Some(&Column { start: left, room, .. }) = self.columns.get(at) else { return Splice::new(span, content) };
        // What the cell has after the span moves along with it.
        let mut end = span.end;
        let mut column = width(&text[line.start..end]);
        for c in text[span.end..line.end].chars() {
            if column >= left + room {
                break;
            }
            (end, column) = (end + c.len_utf8(), next_column(column, c));
        }
        let mut cell = [content, text[span.end..end].trim_end()].concat();
        self.make_room(at, (start + width(&cell)).saturating_sub(left));
        cell.push_str(&" ".repeat(column.saturating_sub(start + width(&cell))));
        if !self.has_grown() {
            return Splice::new(span.start..end, cell);
        }
        let above = self.widened(&text[self.span.start..line.start]);
        let below = self.widened(&text[line.end.min(self.span.end)..self.span.end]);
        Splice::new(self.span, [&above, &text[line.start..span.start], &cell, &text[end..line.end], &below].concat())
    }
}
