//! Reads tables: those that are drawn, as a grid or between lines of `=`, and the `list-table` directive.

use super::lines::{self, RstLine, next_column};
use super::read::RstReader;
use crate::base::Span;
use crate::markup::BlockKind;
use crate::markup::build::Look;
use crate::markup::passage::Role;

/// Whether a table opens with this line.
pub fn is_border(text: &str) -> bool {
    let is_grid = text.starts_with("+-") && text.ends_with('+') && is_grid_rule(text);
    is_grid || text.starts_with('=') && text.contains(' ') && is_made_of(text, b"= ")
}

fn is_made_of(text: &str, signs: &[u8]) -> bool {
    !text.is_empty() && text.bytes().all(|byte| signs.contains(&byte))
}

pub fn is_grid_rule(text: &str) -> bool {
    text.starts_with('+') && is_made_of(text, b"+-=")
}

pub fn is_simple_rule(text: &str) -> bool {
    is_made_of(text, b"= ") || text.len() > 2 && is_made_of(text, b"- ")
}

/// How many lines the table has whose top border opens `lines`.
pub fn height(lines: &[RstLine]) -> usize {
    let top = lines[0];
    if top.text.starts_with('+') {
        return lines.iter().take_while(|line| line.text.starts_with(['+', '|'])).count();
    }
    let mut borders = 0;
    for (at, line) in lines.iter().enumerate().skip(1) {
        if !is_border(line.text) {
            continue;
        }
        borders += 1;
        if borders == 2 || lines.get(at + 1).is_none_or(RstLine::is_blank) {
            return at + 1;
        }
    }
    lines::until_blank(lines)
}

/// The column at which each of a table's columns starts, given its top border. In a grid that is where its `+` is.
pub fn column_starts(top: &RstLine) -> Vec<usize> {
    let bytes = top.text.as_bytes();
    let starts = (0..bytes.len() - 1).filter(|&at| bytes[at] == b'+' || bytes[at..].starts_with(b" ="));
    let mut starts: Vec<usize> = starts.map(|at| top.indent + at + usize::from(bytes[at] == b' ')).collect();
    if bytes[0] == b'=' {
        starts.insert(0, top.indent);
    }
    starts
}

/// What a line has in each column that it reaches. A cell that spans columns is in the first of them.
pub fn cut<'a>(line: &RstLine<'a>, starts: &[usize], is_grid: bool) -> Vec<RstLine<'a>> {
    let content = if is_grid { line.text.strip_suffix('|').unwrap_or(line.text) } else { line.text };
    let mut cells: Vec<RstLine> = Vec::new();
    let (mut column, mut next, mut open, mut previous) = (line.indent, 1, 0, ' ');
    let mut start = usize::from(is_grid).min(content.len());
    for (at, c) in content.char_indices() {
        let parts = if is_grid { c == '|' && at > 0 } else { previous.is_whitespace() };
        let reached = starts[next.min(starts.len())..].partition_point(|edge| *edge <= column);
        next += reached;
        if reached > 0 && parts && (!is_grid || starts[next - 1] == column) {
            let cell = piece(line, start..at);
            cells.push(cell);
            cells.resize(next - 1, RstLine { text: "", start: cell.end(), ..cell });
            (open, start) = (next - 1, at + usize::from(is_grid));
        }
        (column, previous) = (next_column(column, c), c);
    }
    cells.truncate(open);
    cells.push(piece(line, start..content.len()));
    cells
}

fn piece<'a>(line: &RstLine<'a>, span: Span) -> RstLine<'a> {
    RstLine { text: line.text[span.clone()].trim_end(), start: line.start + span.start, indent: 0 }.after(0)
}

impl RstReader {
    pub fn drawn_table(&mut self, lines: &[RstLine]) -> usize {
        let table = &lines[..height(lines)];
        let (starts, is_grid) = (column_starts(&table[0]), table[0].text.starts_with('+'));
        let is_rule = if is_grid { is_grid_rule } else { is_simple_rule };
        let inner = table.get(1..table.len() - 1).unwrap_or_default();
        let header_end = inner.iter().position(|line| is_rule(line.text) && line.text.contains('='));
        self.out.block(BlockKind::Table, lines::span_of(table));
        let mut at = 1;
        while at < table.len() {
            if table[at].is_blank() || is_rule(table[at].text) {
                at += 1;
                continue;
            }
            // In a simple table, a line with nothing in its first column continues the row.
            let continues = |line: &&RstLine| {
                let is_under = line.is_blank() || starts.get(1).is_some_and(|second| line.indent >= *second);
                !is_rule(line.text) && (is_grid || is_under)
            };
            let length = 1 + table[at + 1..].iter().take_while(continues).count();
            self.drawn_row(&table[at..at + length], &starts, is_grid, header_end.is_some_and(|end| at <= end));
            at += length;
        }
        table.len()
    }

    fn drawn_row(&mut self, row: &[RstLine], starts: &[usize], is_grid: bool, is_header: bool) {
        let mut cells: Vec<Vec<RstLine>> = Vec::new();
        // A line that opens with `+` is the border of a cell beside one that spans rows.
        for line in row.iter().filter(|line| !(line.is_blank() || is_grid && line.text.starts_with('+'))) {
            for (column, piece) in cut(line, starts, is_grid).into_iter().enumerate() {
                if column == cells.len() {
                    cells.push(Vec::new());
                }
                if !(is_grid && is_made_of(piece.text, b"+-") && piece.text.len() > 2) {
                    cells[column].push(piece);
                }
            }
        }
        let span = lines::span_of(row);
        for (column, mut cell) in cells.into_iter().enumerate() {
            if cell.is_empty() {
                cell.push(RstLine { text: "", start: span.end, indent: 0 });
            }
            self.cell(&mut cell, Role::Cell { row: span.clone(), column, is_header });
        }
    }

    /// A cell is one passage, whatever blocks it holds.
    fn cell(&mut self, lines: &mut [RstLine], role: Role) {
        for line in lines.iter_mut().filter(|line| line.text.len() > 1) {
            let bar = usize::from(line.text.starts_with("| "));
            *line = line.after(lines::bullet(line.text).unwrap_or(bar));
        }
        self.passage(role, lines, &Look::default());
    }

    pub fn list_table(&mut self, mut content: &mut [RstLine], header_rows: usize, span: Span) {
        self.out.block(BlockKind::Table, span);
        let mut count = 0;
        while let Some((row, mut cells)) = next_item(&mut content) {
            let mut column = 0;
            while let Some((_, cell)) = next_item(&mut cells) {
                self.cell(cell, Role::Cell { row: row.clone(), column, is_header: count < header_rows });
                column += 1;
            }
            count += 1;
        }
    }
}

/// Takes the first item off `list`, and gives its span and its lines without the bullet.
fn next_item<'a, 'b>(list: &mut &'b mut [RstLine<'a>]) -> Option<(Span, &'b mut [RstLine<'a>])> {
    let blanks = lines::leading_blanks(list);
    let rest = &mut std::mem::take(list)[blanks..];
    let first = *rest.first()?;
    let (item, rest) = rest.split_at_mut(lines::extent(rest, first.indent));
    *list = rest;
    let span = lines::span_of(item);
    lines::drop_item_marker(item, lines::bullet(first.text).unwrap_or(0));
    Some((span, item))
}
