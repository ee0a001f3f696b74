//! AsciiDoc's tables and lists.

use super::AsciiDoc;
use super::line::AdocLine;
use crate::base::{Span, Splice};
use crate::markup::Rows;
use crate::markup::rows::{self, Beside, Entry, NewEntry, Spacing};

const BORDER: &str = "|===";

impl Rows for AsciiDoc {
    fn table(&self, header: &[&str], rows: &[Vec<String>]) -> String {
        let mut table = format!("[%header]\n{BORDER}\n| {}\n", header.join(" | "));
        for cells in rows {
            table.extend([&plain_row(cells), "\n"]);
        }
        table + BORDER
    }

    fn table_like(&self, model: &Entry, row: &NewEntry) -> String {
        let row = source_like(model, row);
        let titles: Vec<&str> = model.header.iter().map(|cell| &model.text[cell.span.clone()]).collect();
        if titles.is_empty() {
            return format!("[cols=\"{}*\"]\n{BORDER}\n{row}\n{BORDER}", model.parts.len());
        }
        format!("{BORDER}\n| {}\n\n{row}\n{BORDER}", titles.join(" | "))
    }

    fn replace_in_cell(&self, row: &Entry, span: Span, content: &str) -> Splice {
        let after = row.text[span.end..].trim_start_matches(' ');
        let end = row.text.len() - after.len();
        if end - span.end < 2 || !after.starts_with('|') {
            return Splice::new(span, content);
        }
        let width = row.text[span.start..end].chars().count() - 1;
        Splice::new(span.start..end, format!("{content:width$} "))
    }

    fn footprint(&self, entry: &Entry) -> Span {
        let lines = entry.text.whole_lines(&entry.span);
        // The blank line under a header is what makes it one, so a row takes only the one below itself.
        let below = AdocLine::at(entry.text, lines.end, entry.text.len());
        match below.filter(|below| entry.is_row() && !entry.is_header() && below.text.trim().is_empty()) {
            Some(blank) => lines.start..blank.next,
            None => lines,
        }
    }

    fn insert(&self, new: &NewEntry, beside: Beside, neighbour: &Entry, spacing: Spacing) -> Splice {
        let (source, text) = (source_like(neighbour, new), neighbour.text);
        let is_set_apart = neighbour.is_row() && (neighbour.is_header() || source.contains('\n'));
        let spacing = if is_set_apart { Spacing::Loose } else { spacing };
        let indent = if neighbour.is_row() { "" } else { neighbour.indent() };
        rows::insert_lines(&source, indent, beside, text, &text.whole_lines(&neighbour.span), spacing)
    }
}

/// The source of an entry that is laid out as `model` is.
fn source_like(model: &Entry, new: &NewEntry) -> String {
    let cells = match new {
        NewEntry::Source(source) => return source.clone(),
        NewEntry::Cells(cells) if model.is_header() => return plain_row(cells),
        NewEntry::Cells(cells) => cells,
    };
    let mut row = String::new();
    let mut done = model.span.start;
    for (old, content) in model.parts.iter().zip(cells) {
        let between = model.text.get(done..old.span.start).unwrap_or(" |");
        // Straight before a bar, the end of a cell could be read as the style of the next.
        if !row.is_empty() && !between.starts_with(char::is_whitespace) {
            row.push(' ');
        }
        row.extend([between, content]);
        done = old.span.end;
    }
    row.trim_end().to_owned()
}

fn plain_row(cells: &[String]) -> String {
    format!("| {}", cells.join(" | ")).trim_end().to_owned()
}
