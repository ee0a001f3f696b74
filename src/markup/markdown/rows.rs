//! Markdown's tables and lists.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::read::OPTIONS;
use super::{Markdown, toctree};
use crate::base::{Span, Splice, Text, phrasing, text};
use crate::markup::passage::Passage;
use crate::markup::rows::{Beside, ContentsLine, Entry, NewEntry, Spacing};
use crate::markup::{Rows, rows};

impl Rows for Markdown {
    fn table(&self, header: &[&str], rows: &[Vec<String>]) -> String {
        let mut table = format!("| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()));
        for cells in rows {
            table.extend(["\n", &plain_row(cells)]);
        }
        table
    }

    fn table_like(&self, model: &Entry, row: &NewEntry) -> String {
        let header = model.header.first().map_or(model.span.start, |cell| cell.span.start);
        let mut table = String::new();
        for (_, line) in text::lines_from(model.text, model.text.line_at(header).start).take(2) {
            table.extend([line, "\n"]);
        }
        table + &source_like(model, row)
    }

    fn insert(&self, new: &NewEntry, beside: Beside, neighbour: &Entry, spacing: Spacing) -> Splice {
        let lines = self.footprint(neighbour);
        rows::insert_lines(&source_like(neighbour, new), neighbour.indent(), beside, neighbour.text, &lines, spacing)
    }

    fn replace_in_cell(&self, row: &Entry, span: Span, content: &str) -> Splice {
        let source = row.text;
        let padding = leading_spaces(&source[span.end..]);
        let end = span.end + padding;
        // A column's widest cell has no padding, so its title is asked too.
        let column = row.parts.iter().position(|cell| span.end <= cell.span.end);
        let title = column.and_then(|column| row.header.get(column));
        let is_padded = padding > 1 || title.is_some_and(|title| leading_spaces(&source[title.span.end..]) > 1);
        let trail = if is_padded && source[end..].starts_with('|') {
            width(&source[span.start..end]).saturating_sub(width(content)).max(1)
        } else {
            padding
        };
        Splice::new(span.start..end, format!("{content}{}", " ".repeat(trail)))
    }

    fn meaning(&self, source: &str) -> String {
        let mut seen = String::with_capacity(source.len());
        for event in Parser::new_ext(source, OPTIONS) {
            match event {
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => seen.push_str(&text),
                Event::Code(code) => seen.extend(["`", &code, "`"]),
                Event::SoftBreak | Event::HardBreak => seen.push(' '),
                Event::Start(Tag::Link { dest_url, .. }) => seen.extend(["\0", &dest_url, "\0"]),
                Event::End(TagEnd::Item | TagEnd::TableCell | TagEnd::TableRow | TagEnd::Heading(_) | TagEnd::Link) => {
                    seen.push('\0')
                }
                _ => {}
            }
        }
        phrasing::one_line(&seen)
    }

    fn contents(&self, text: &Text) -> Vec<ContentsLine> {
        toctree::entries(text)
    }

    fn footprint(&self, entry: &Entry) -> Span {
        let lines = entry.text.whole_lines(&entry.span);
        if !entry.is_header() {
            return lines;
        }
        // The line of dashes belongs to the header.
        lines.start..entry.text.whole_lines(&(lines.end..lines.end)).end
    }
}

/// The source of an entry that is laid out as `model` is.
fn source_like(model: &Entry, new: &NewEntry) -> String {
    let cells = match new {
        NewEntry::Source(source) => return source.clone(),
        NewEntry::Cells(cells) if model.is_header() => return plain_row(cells),
        NewEntry::Cells(cells) => cells,
    };
    let (source, end) = (model.text, model.span.end);
    let is_aligned = is_aligned(model);
    let mut row = String::new();
    let mut done = model.span.start;
    for (old, content) in model.parts.iter().zip(cells) {
        // The reader adds the cells that a short row leaves out.
        if old.span.end > end {
            continue;
        }
        row.push_str(&source[done.min(old.span.start)..old.span.start]);
        let padding = leading_spaces(&source[old.span.end..end]);
        let fills_empty_cell = old.span.is_empty() && !content.is_empty();
        let lead = if fills_empty_cell && !row.ends_with(' ') { " " } else { "" };
        let trail = if is_aligned {
            (width(&source[old.span.clone()]) + padding).saturating_sub(lead.len() + width(content)).max(1)
        } else {
            usize::from(padding > 0 || fills_empty_cell)
        };
        row.extend([lead, content, &" ".repeat(trail)]);
        done = old.span.end + padding;
    }
    row.push_str(&source[done.min(end)..end]);
    row.trim_end().to_owned()
}

fn plain_row(cells: &[String]) -> String {
    format!("| {} |", cells.join(" | "))
}

/// Whether at least half of the row's cells start under their titles.
fn is_aligned(row: &Entry) -> bool {
    let later_cells = row.parts.iter().zip(row.header).skip(1);
    let aligned = later_cells.filter(|(cell, title)| {
        !cell.span.is_empty() && indentation(row.text, cell).abs_diff(indentation(row.text, title)) <= 1
    });
    aligned.count() * 2 >= row.parts.len()
}

fn indentation(source: &Text, cell: &Passage) -> usize {
    source.position(cell.span.start).column
}

fn width(source: &str) -> usize {
    source.chars().count()
}

fn leading_spaces(source: &str) -> usize {
    source.len() - source.trim_start_matches(' ').len()
}
