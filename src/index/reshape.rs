//! Writes a row for one record in the shape of another record's row.

use compact_str::CompactString;

use super::Index;
use super::layout::Column;
use super::region::{self, cell};
use super::row::Row;
use crate::base::{Span, paths, phrasing, words};
use crate::document::id::Written;
use crate::document::{date, vocabulary};
use crate::log::{Catalog, Record, links};
use crate::markup::markdown::escape;
use crate::markup::passage::Passage;
use crate::markup::{Link, Markup};

const SEPARATORS: &str = " *_:.-–—|·`";

pub struct Reshaper<'a> {
    pub catalog: &'a Catalog,
    pub index: &'a Index,
    /// The row to imitate, and its record.
    pub model: (&'a Row, &'a Record),
    pub record: &'a Record,
    /// The new record's state, as this index writes it.
    pub state: String,
    /// The row that the record has in a table of another shape. Its remarks come along.
    pub moved: Option<&'a Row>,
}

impl Reshaper<'_> {
    /// The new row, without indentation or a line end.
    pub fn row(&self) -> String {
        let (row, old) = self.model;
        let source = &self.index.page.document.text;
        let passages = &self.index.page.document.body.passages;
        match &passages[row.passages.clone()] {
            [] => source[row.span.clone()]
                .rsplit('<')
                .next()
                .unwrap_or("")
                .trim_end_matches('>')
                .replace(&old.name.stem, &self.record.name.stem),
            [item] if !row.is_in_table => {
                let marker = &source[row.span.start..item.span.start];
                // An ordered list may count along with the records.
                let own = |listed: u64| {
                    self.record
                        .id
                        .as_ref()
                        .filter(|_| old.id.as_ref().is_some_and(|id| id.number == listed))
                        .map(|id| id.number)
                };
                let number = Written::read(marker).map(|listed| {
                    format!("{}{}", own(listed.number).unwrap_or(listed.number + 1), &marker[listed.end..])
                });
                let line_end =
                    source.line_at(self.link_in(&item.span).map_or(item.span.start, |link| link.span.end)).end;
                number.unwrap_or_else(|| marker.to_owned())
                    + &self.refill(item.span.start..item.span.end.min(line_end), true)
                    + &self.homeless_remarks(&[])
            }
            cells => self.table_row(cells, &passages[row.header.clone()]),
        }
    }

    /// What the moved row says that the record does not, by the title of its column.
    fn remarks(&self) -> Vec<(CompactString, String)> {
        let (document, Some(row)) = (&self.index.page.document, self.moved) else { return Vec::new() };
        let passages = &document.body.passages;
        let known = words::fold(&format!(
            "{} {} {}",
            self.record.label,
            self.record.title().unwrap_or(""),
            self.record.date().unwrap_or_default()
        ));
        let titles = passages[row.header.clone()].iter().map(|cell| cell.text.as_str()).chain(std::iter::repeat(""));
        let is_remark = |(cell, title): &(&Passage, &str)| {
            Column::of(title) != Column::Status
                && !vocabulary::is_nothing(&cell.text)
                && !words::split(&cell.text).all(|word| known.contains(words::fold(word).as_str()))
        };
        let remarks = passages[row.passages.clone()].iter().zip(titles).filter(is_remark);
        remarks
            .map(|(cell, title)| {
                (
                    words::fold(title),
                    if cell.span.contains(&row.name_span.start) {
                        escape(&phrasing::one_line(&cell.text)).replace('|', "\\|")
                    } else {
                        document.text[cell.span.clone()].to_owned()
                    },
                )
            })
            .collect()
    }

    /// The remarks that have no column under `header`.
    fn homeless_remarks(&self, header: &[Passage]) -> String {
        let has_column = |title: &str| {
            header.iter().any(|cell| {
                words::fold(&cell.text) == title && matches!(Column::of(&cell.text), Column::Other | Column::Relation)
            })
        };
        self.remarks()
            .into_iter()
            .filter(|(title, _)| !has_column(title))
            .map(|(_, remark)| format!(" — {remark}"))
            .collect()
    }

    fn table_row(&self, cells: &[Passage], header: &[Passage]) -> String {
        let (row, old) = self.model;
        let source = &self.index.page.document.text;
        let columns: Vec<Column> = header.iter().map(|cell| Column::of(&cell.text)).collect();
        // Without a Title column, the one that repeats the title, or else a summary, takes it.
        let holds_title = |cell: &Passage| {
            old.title().is_some_and(|title| words::fold(&cell.text).contains(words::fold(title).as_str()))
        };
        let is_summary = |cell: &Passage| ["summary", "description"].contains(&words::fold(&cell.text).as_str());
        let title_column = columns
            .iter()
            .position(|column| *column == Column::Title)
            .or(cells.iter().position(holds_title))
            .or(header.iter().position(is_summary));
        let line_start = |cell: &Passage| source.line_at(cell.span.start).start;
        let width = |cell: &Passage| source[line_start(cell)..cell.span.start].chars().count();
        let is_aligned = cells
            .iter()
            .zip(header)
            .skip(1)
            .filter(|(cell, title)| !cell.span.is_empty() && width(cell).abs_diff(width(title)) <= 1)
            .count()
            * 2
            >= cells.len();
        let mut written = String::new();
        let mut done = row.span.start;
        for (at, (model, column)) in
            cells.iter().zip(&columns).enumerate().filter(|(_, (model, _))| model.span.end <= row.span.end)
        {
            let is_nothing = vocabulary::is_nothing(&model.text);
            let carried = self.remarks().into_iter().find(|(title, _)| {
                *title == words::fold(&header[at].text) && matches!(column, Column::Other | Column::Relation)
            });
            let content = match column {
                _ if carried.is_some() => carried.map(|(_, remark)| remark).unwrap_or_default(),
                Column::Status => self.state.clone(),
                Column::Date => region::date_cell(self.record),
                Column::Relation if !is_nothing => String::new(),
                _ if Some(at) == title_column
                    && self.link_in(&model.span).is_none()
                    && !model.span.contains(&row.name_span.start) =>
                {
                    cell(&region::title(self.record))
                }
                _ if is_nothing => source[model.span.clone()].to_owned(),
                _ if *column == Column::Id
                    || model.span.contains(&row.name_span.start)
                    || self.link_in(&model.span).is_some() =>
                {
                    cell(&self.refill(model.span.clone(), Some(at) == title_column || title_column.is_none()))
                }
                _ => String::new(),
            };
            let content =
                if at == title_column.unwrap_or(0) { content + &self.homeless_remarks(header) } else { content };
            written.push_str(&source[done.min(model.span.start)..model.span.start]);
            let after = &source[model.span.end..row.span.end];
            let padding = after.len() - after.trim_start_matches(' ').len();
            let room = (source[model.span.clone()].chars().count() + padding).saturating_sub(content.chars().count());
            // An empty model cell has its padding on the right only.
            let lead = if model.span.is_empty() && !content.is_empty() && !written.ends_with(' ') { " " } else { "" };
            let trail = if is_aligned {
                room.saturating_sub(lead.len()).max(1)
            } else {
                padding.min(1).max(usize::from(model.span.is_empty() && !content.is_empty()))
            };
            written.extend([lead, &content, &" ".repeat(trail)]);
            done = model.span.end + padding;
        }
        (written + &source[done.min(row.span.end)..row.span.end]).trim_end().to_owned()
    }

    fn link_in(&self, span: &Span) -> Option<&Link> {
        let page = &self.index.page;
        let start = page.document.body.links.iter().position(|link| span.contains(&link.span.start))?;
        let mut inside = page.links().skip(start).take_while(|(link, _)| span.contains(&link.span.start));
        inside
            .find(|(link, to)| {
                link.span == self.model.0.name_span
                    || to
                        .found()
                        .and_then(|path| self.catalog.record_at(path))
                        .is_some_and(|target| target.at == self.model.1.at)
            })
            .map(|(link, _)| link)
    }

    /// A stretch of the model row with the new record's link, id, date and title in place of the old.
    fn refill(&self, span: Span, wants_title: bool) -> String {
        let source = &self.index.page.document.text;
        let mut title = wants_title.then(|| region::title(self.record));
        let Some(link) =
            self.link_in(&span).filter(|link| link.span.end <= span.end && link.label_span.start >= span.start)
        else {
            return self.refill_text(&source[span], &mut title);
        };
        let mut label = self.refill_text(&source[link.label_span.clone()], &mut title);
        if label.trim().is_empty() {
            label = escape(&self.record.label);
        }
        let after = self.refill_text(&source[link.span.end..span.end], &mut title);
        let before = self.refill_text(&source[span.start..link.span.start], &mut title);
        format!("{before}[{label}]({}){after}", self.destination(link))
    }

    fn destination(&self, model: &Link) -> String {
        let (page, old) = (&self.index.page, self.model.1);
        if links::is_url(&model.destination) {
            return model.destination.replace(&paths::encode(&old.name.stem), &paths::encode(&self.record.name.stem));
        }
        let names_folder = self.record.is_folder && Markup::of(links::path_part(&model.destination)).is_none();
        let target = if names_folder { self.record.location() } else { &self.record.path };
        links::repoint(&page.document.text, model, &page.path, target)
            .map_or_else(|| paths::link(&page.path, target), |splice| splice.text)
    }

    /// Keeps the separators and the leading id or date of `part`, and puts the title where its words were.
    fn refill_text(&self, part: &str, title: &mut Option<String>) -> String {
        let (row, old) = self.model;
        if part.contains(&old.name.stem) && !old.name.slug().is_empty() {
            return part.replace(&old.name.stem, &self.record.name.stem);
        }
        let is_separator = |c: char| SEPARATORS.contains(c) && c != '`';
        let mut written = String::new();
        let mut rest = part;
        loop {
            let token = rest.trim_start_matches(|c: char| SEPARATORS.contains(c) || "#(".contains(c));
            let Some((replacement, length)) = self.leading_token(token) else { break };
            written.extend([&rest[..rest.len() - token.len()], &replacement]);
            rest = &token[length..];
        }
        let words = rest.trim_start_matches(is_separator);
        if !words.contains(char::is_alphanumeric) || words.trim() == "ADR" {
            return written + rest;
        }
        let status = row
            .status
            .as_ref()
            .filter(|_| !row.is_in_table)
            .map(|status| &self.index.page.document.text[status.word_span.clone()]);
        let (words, tail) = match status.and_then(|word| words.rsplit_once(word)) {
            Some((head, tail)) => {
                let kept = head.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ')' && c != '`');
                let closers: String = tail
                    .chars()
                    .filter(|c| ")*_".contains(*c))
                    .take(head[kept.len()..].matches(['(', '*', '_']).count())
                    .collect();
                (kept, format!("{}{}{closers}", &head[kept.len()..], self.state))
            }
            None => (words, words[words.trim_end_matches([' ', '*', '_', ':']).len()..].to_owned()),
        };
        let gap = &rest[..rest.len() - rest.trim_start_matches(is_separator).len()];
        match title.take_if(|_| words.contains(char::is_alphanumeric)) {
            Some(title) => [written, gap.to_owned(), title, tail].concat(),
            None if words.is_empty() => [written, gap.to_owned(), tail].concat(),
            // A description is its author's to write.
            None => written + if status.is_some() { &tail } else { gap.trim_end_matches(|c| c != '*' && c != '_') },
        }
    }

    /// What replaces the id or date that `text` opens with, and that token's length.
    fn leading_token(&self, text: &str) -> Option<(String, usize)> {
        let (old, new) = (self.model.1, self.record);
        if let Some(date) = date::find_iso(&text[..text.floor_char_boundary(10)]) {
            return Some((
                new.name.date().filter(|_| old.name.date().as_deref() == Some(date)).or_else(|| new.date())?,
                date.len(),
            ));
        }
        let written =
            Written::read(text).filter(|written| old.id.as_ref().is_some_and(|id| id.number == written.number))?;
        let same_prefix = old.id.as_ref().map(|id| &id.prefix) == new.id.as_ref().map(|id| &id.prefix);
        let replacement = match new.name.number().filter(|_| same_prefix || written.prefix.is_empty()) {
            Some(id) => {
                let width = if written.is_padded()
                    || old.name.number().is_some_and(|id| id.digits.len() == written.digits.len())
                {
                    written.digits.len()
                } else {
                    1
                };
                format!(
                    "{}{:0width$}{}",
                    &text[..written.digits.start],
                    id.number,
                    &new.name.stem[id.digits.end..id.end]
                )
            }
            None => escape(&new.label),
        };
        Some((replacement, written.end))
    }
}
