//! Cuts a table into cells, and counts them off into rows.

use super::line::{self, AdocLine, BLANKS};
use super::read::AdocReader;
use crate::base::{Span, span};
use crate::markup::passage::Role;

const MAX_COLUMNS: usize = 256;

struct Cell {
    /// Where its bar is, or the `2+` before that.
    start: usize,
    content: Span,
    columns: usize,
    rows: usize,
    /// Where a delimited block in it opens.
    block: Option<usize>,
}

/// Whether a table with these attributes parts its cells with `|`.
pub fn has_bars(attributes: &str) -> bool {
    line::named_value(attributes, "format").is_none_or(|format| format == "psv")
        && line::named_value(attributes, "separator").is_none_or(|separator| separator == "|")
}

/// Whether a list of attributes gives a table's columns.
pub fn is_described(attributes: &str) -> bool {
    line::named_value(attributes, "cols").is_some()
}

/// How many columns `cols="1,2*3"` or `cols=3` stands for.
fn declared_columns(attributes: &str) -> Option<usize> {
    let columns = line::named_value(attributes, "cols")?.trim();
    if let Ok(count) = columns.parse() {
        return Some(count);
    }
    let repeats = |column: &str| column.split_once('*').and_then(|(count, _)| count.trim().parse::<u8>().ok());
    Some(columns.split([',', ';']).map(|column| usize::from(repeats(column).unwrap_or(1))).sum())
}

/// The `2+^a` that `before`, which a bar follows, ends with.
fn specifier(before: &str, opens_line: bool) -> &str {
    let word = before.rsplit(BLANKS).next().unwrap_or("");
    if word.len() == before.len() && !opens_line {
        return "";
    }
    let is_count = |c: char| c.is_ascii_digit() || c == '.';
    let after_count = word.split_once(['+', '*']).filter(|(count, _)| !count.is_empty() && count.chars().all(is_count));
    let rest = after_count.map_or(word, |(_, rest)| rest);
    let alignment = rest.strip_suffix(['a', 'd', 'e', 'h', 'l', 'm', 's']).unwrap_or(rest);
    if alignment.chars().all(|c| "<^>.".contains(c)) && !alignment.ends_with('.') { word } else { "" }
}

impl Cell {
    fn new(specifier: &str, bar: usize) -> Cell {
        let counts = specifier.split_once(['+', '*']).map_or("", |(counts, _)| counts);
        let (columns, rows) = counts.split_once('.').unwrap_or((counts, ""));
        let [columns, rows] = [columns, rows].map(|count| count.parse().unwrap_or(1).clamp(1, MAX_COLUMNS));
        Cell { start: bar - specifier.len(), content: bar + 1..bar + 1, columns, rows, block: None }
    }

    /// Grows the cell's content over `piece`, a stretch of one line.
    fn extend(&mut self, text: &str, piece: Span) {
        let piece = span::trim(text, piece);
        if piece.is_empty() {
            return;
        }
        if self.content.is_empty() {
            self.content.start = piece.start;
        }
        self.content.end = piece.end;
    }
}

impl AdocReader<'_> {
    pub fn table(&mut self, inner: Span, attributes: &str) {
        let cells = self.cells(inner.clone());
        let Some(first) = cells.first() else { return };
        let Some(first_line) = AdocLine::at(self.text, first.start, inner.end) else { return };
        let on_first_line = cells.iter().take_while(|cell| cell.start < first_line.next);
        let width = declared_columns(attributes).unwrap_or_else(|| on_first_line.map(|cell| cell.columns).sum());
        let is_set_apart = !self.text[inner.start..first.start].contains('\n')
            && AdocLine::at(self.text, first_line.next, inner.end).is_some_and(|line| line.text.is_empty());
        let mut is_header = !attributes.contains("noheader") && (is_set_apart || attributes.contains("header"));

        // How many columns of this row, and of each one below, are filled by cells from above.
        let mut filled = std::collections::VecDeque::from([0]);
        let mut row_start = 0;
        for (at, cell) in cells.iter().enumerate() {
            filled.resize(filled.len().max(cell.rows), 0);
            for count in filled.iter_mut().take(cell.rows) {
                *count += cell.columns;
            }
            if filled[0] >= width || at + 1 == cells.len() {
                self.row(&cells[row_start..=at], is_header);
                (row_start, is_header) = (at + 1, false);
                filled.pop_front();
            }
        }
        self.includes_in(inner);
    }

    fn cells(&mut self, inner: Span) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Vec::new();
        for line in line::split(self.text, inner) {
            if line::is_comment(line.text) {
                self.out.body.comments.push(line.span());
            } else if line::directive(line.text).is_none() {
                cut(self.text, line, &mut cells);
            }
        }
        cells
    }

    fn row(&mut self, cells: &[Cell], is_header: bool) {
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return };
        for (column, cell) in cells.iter().enumerate() {
            let words_end = cell.block.unwrap_or(cell.content.end).max(cell.content.start);
            self.out.open(Role::Cell { row: first.start..last.content.end, column, is_header }, cell.content.clone());
            self.inline(cell.content.start..words_end);
            self.out.close();
            if words_end < cell.content.end {
                self.out.body.literals.push(words_end..cell.content.end);
            }
        }
    }
}

/// Adds what `line` holds to the last of `cells`, and to the new ones that it opens.
fn cut(text: &str, line: AdocLine, cells: &mut Vec<Cell>) {
    let mut done = line.start;
    for bar in memchr::memchr_iter(b'|', line.text.as_bytes()).map(|at| line.start + at) {
        if text[..bar].ends_with('\\') {
            continue;
        }
        let next = Cell::new(specifier(&text[done..bar], done == line.start), bar);
        if let Some(cell) = cells.last_mut() {
            cell.extend(text, done..next.start);
        }
        cells.push(next);
        done = bar + 1;
    }
    let Some(cell) = cells.last_mut() else { return };
    cell.extend(text, done..line.end());
    if line::delimiter(line.text) == Some(line::BlockContent::Code) {
        cell.block.get_or_insert(line.start);
    }
}
