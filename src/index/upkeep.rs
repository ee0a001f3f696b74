//! Adds rows to a hand-kept index and corrects them, leaving the other rows where they are.

use compact_str::CompactString;
use foldhash::HashMap;

use super::Index;
use super::layout::{self, Column, Group};
use super::region;
use super::reshape::Reshaper;
use super::row::Row;
use crate::base::{Span, Splice, Tie, paths, span, splice, text, words};
use crate::config::IndexForm;
use crate::log::{Catalog, Record};
use crate::markup::BlockKind;
use crate::markup::markdown::escape;
use crate::markup::passage::{Passage, Role};

/// What to do where rows are grouped by topic, so that only a person knows the right group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    OnlyIfCertain,
    ElseLast,
}

pub struct Upkeep<'a> {
    catalog: &'a Catalog,
    index: &'a Index,
    groups: Vec<Option<Group>>,
    /// The rows of each table or list, with their records.
    lists: Vec<Vec<(&'a Row, &'a Record)>>,
    /// How a status cell spells each word that records use, by that word folded.
    spellings: HashMap<CompactString, &'a str>,
}

impl<'a> Upkeep<'a> {
    pub fn new(catalog: &'a Catalog, index: &'a Index) -> Upkeep<'a> {
        let rows: Vec<(&Row, &Record)> = index
            .rows
            .iter()
            .filter(|row| !row.is_aside)
            .filter_map(|row| Some((row, &catalog.records[row.record()?])))
            .collect();
        let lists = rows.chunk_by(|(a, _), (b, _)| a.shares_list(b)).map(<[_]>::to_vec).collect();
        let text = &index.page.document.text;
        // A cell that gives its own record's word and nothing else.
        let spelling = |(row, record): &(&'a Row, &Record)| {
            let status = row.status.as_ref().filter(|_| row.is_in_table)?;
            let cell = &text[status.span.clone()];
            (words::fold(cell) == words::fold(&record.document.status()?.word)).then(|| (words::fold(cell), cell))
        };
        let spellings = rows.iter().filter_map(spelling).collect();
        Upkeep {
            catalog,
            index,
            groups: layout::groups(&index.page, &catalog.logs[index.log].policy),
            lists,
            spellings,
        }
    }

    /// Adds the record's row.
    pub fn add(&self, record: &Record, placement: Placement) -> Option<Splice> {
        self.place(record, placement, None)
    }

    /// Gives a row its record's state, and moves it to the group for that state.
    pub fn correct(&self, row: &Row, record: &Record) -> Option<Vec<Splice>> {
        let state = record.state?;
        if !row.is_in_group_for(state) {
            // A second row goes only if it says nothing of its own.
            let source = |row: &Row| &self.index.page.document.text[self.extent(row)];
            let is_listed_there = self.index.rows.iter().any(|other| {
                other.record() == Some(record.at) && other.is_in_group_for(state) && source(other) == source(row)
            });
            let added =
                if is_listed_there { None } else { Some(self.place(record, Placement::ElseLast, Some(row))?) };
            return Some(added.into_iter().chain([self.remove(row)]).collect());
        }
        Some(self.restate(row, record).into_iter().collect())
    }

    pub fn remove(&self, row: &Row) -> Splice {
        let document = &self.index.page.document;
        let mut span = document.text.whole_lines(&self.extent(row));
        // A table that loses its only row goes, and in the by-status form its heading does too.
        let table = document.body.block_at(row.span.start).filter(|_| row.is_in_table);
        if let Some(table) = table.filter(|table| row.passages.start == row.header.end && table.span().end <= span.end)
        {
            let heading = row.heading.filter(|&at| self.has_status_form() && document.section_blocks(at).len() == 1);
            let start = heading.map_or(table.span().start, |at| document.headings[at].span().start);
            let kept = document.text[..start].trim_end().len();
            span.start =
                if kept > document.text.start() { document.text.whole_lines(&(kept - 1..kept)).end } else { start };
        }
        let tie = if span.start < document.text.line_at(row.span.start).start { Tie::Alone } else { Tie::After };
        Splice { tie, ..Splice::new(span, "") }
    }

    fn has_status_form(&self) -> bool {
        self.catalog.logs[self.index.log].policy.create_index == Some(IndexForm::ByStatus)
    }

    /// A row with all that is nested in it.
    fn extent(&self, row: &Row) -> Span {
        match self
            .index
            .page
            .document
            .body
            .passages
            .get(row.passages.clone())
            .and_then(<[_]>::first)
            .map(|first| &first.role)
        {
            Some(Role::Item { whole, .. }) => span::trim(&self.index.page.document.text, whole.clone()),
            _ => row.span.clone(),
        }
    }

    fn spell(&self, record: &Record, model: &Row) -> String {
        let text = &self.index.page.document.text;
        let is_lower =
            model.status.as_ref().is_some_and(|status| text[status.word_span.clone()].starts_with(char::is_lowercase));
        match record.document.status().and_then(|status| self.spellings.get(&words::fold(&status.word))) {
            Some(spelling) => (*spelling).to_owned(),
            None if is_lower => region::state_cell(record).to_lowercase(),
            None => region::state_cell(record),
        }
    }

    /// Changes the state in a row and keeps any remark after it.
    fn restate(&self, row: &Row, record: &Record) -> Option<Splice> {
        let status = row.status.as_ref().filter(|status| Some(status.state) != record.state)?;
        let text = &self.index.page.document.text;
        let remark = text.get(status.word_span.end..status.span.end).unwrap_or("");
        let spelled = self.spell(record, row);
        let (span, mut new) =
            match row.is_in_table && (!remark.contains(char::is_alphanumeric) || remark.starts_with(" by ")) {
                true => (status.span.clone(), spelled),
                false => (status.word_span.clone(), words::split(&spelled).last().unwrap_or("").to_owned()),
            };
        // Padding gives or takes the difference, so that the columns stay aligned.
        let padding = text[span.end..].len() - text[span.end..].trim_start_matches(' ').len();
        let room = (text[span.clone()].chars().count() + padding).saturating_sub(new.chars().count());
        let is_padded = padding > 1
            || self
                .spellings
                .values()
                .any(|cell| text[cell.as_ptr().addr() - text.as_ptr().addr() + cell.len()..].starts_with("  "));
        new.push_str(&" ".repeat(if is_padded && text[span.end + padding..].starts_with('|') {
            room.max(1)
        } else {
            padding
        }));
        Some(Splice::new(span.start..span.end + padding, new))
    }

    /// Where the record's row goes. `moved` is the row that it has now, whose wording is kept.
    fn place(&self, record: &Record, placement: Placement, moved: Option<&Row>) -> Option<Splice> {
        let fits = |list: &&Vec<(&Row, &Record)>| record.state.is_none_or(|state| list[0].0.is_in_group_for(state));
        let fitting: Vec<&Vec<(&Row, &Record)>> = self.lists.iter().filter(fits).collect();
        let is_kin = |other: &Record| {
            other.folder() == record.folder()
                && other.id.as_ref().map(|id| &id.prefix) == record.id.as_ref().map(|id| &id.prefix)
        };
        let kindred: Vec<_> =
            fitting.iter().copied().filter(|list| list.iter().any(|(_, other)| is_kin(other))).collect();
        let candidates = if kindred.is_empty() { fitting } else { kindred };
        // A list of every record outranks selections from it, and the first group for a state outranks its variants.
        let longest = candidates
            .iter()
            .max_by_key(|list| list.len())
            .filter(|list| list.len() * 10 >= self.index.covered.len() * 8 && list[0].0.group.is_none());
        let list = match &candidates[..] {
            [] if self.lists.is_empty() => return self.first_row(record),
            [] => return self.open_group(record, moved).map(|splice| Splice { tie: Tie::Alone, ..splice }),
            [only] => only,
            [first, ..] if first[0].0.group.is_some() && record.state.is_some() => first,
            [.., last] => longest.or((placement == Placement::ElseLast).then_some(last))?,
        };
        let is_descending = list.len() > 1 && list.is_sorted_by(|(_, a), (_, b)| a.order() > b.order());
        let is_ordered = is_descending || list.is_sorted_by(|(_, a), (_, b)| a.order() <= b.order());
        let position = if is_ordered {
            list.partition_point(|(_, other)| (other.order() <= record.order()) != is_descending)
        } else {
            list.len()
        };
        let neighbour = list[position.saturating_sub(1)];
        let text = &self.index.page.document.text;
        let lines = text.whole_lines(&self.extent(neighbour.0));
        let row = format!("{}{}", &text[lines.start..neighbour.0.span.start], self.wording(record, neighbour, moved));
        // A list with blank lines between its items gets one more.
        let is_loose = !neighbour.0.is_in_table
            && list.windows(2).take(1).any(|pair| {
                text.get(self.extent(pair[0].0).end..pair[1].0.span.start)
                    .is_some_and(|gap| gap.trim().is_empty() && gap.matches('\n').count() == 2)
            });
        let gap = text.newline().repeat(1 + usize::from(is_loose));
        let splice = match position {
            0 => Splice::insert(lines.start, row + &gap),
            _ if text[..lines.end].ends_with('\n') => {
                Splice::insert(lines.end, [&gap[text.newline().len()..], &row, text.newline()].concat())
            }
            _ => Splice::insert(lines.end, gap + &row),
        };
        Some(Splice { tie: if is_descending { Tie::Before } else { Tie::After }, ..splice })
    }

    fn wording(&self, record: &Record, model: (&Row, &Record), moved: Option<&Row>) -> String {
        let text = &self.index.page.document.text;
        let columns = |row: &Row| {
            self.index.page.document.body.passages[row.header.clone()]
                .iter()
                .map(|cell| words::fold(&cell.text))
                .collect::<Vec<_>>()
        };
        match moved.filter(|row| columns(row) == columns(model.0)) {
            Some(row) => {
                let extent = self.extent(row);
                let restated = self.restate(row, record).map(|splice| {
                    Splice::new(
                        splice.span.start - extent.start..(splice.span.end - extent.start).min(extent.len()),
                        splice.text,
                    )
                });
                splice::apply(&text[extent], restated.into_iter().collect())
            }
            None => Reshaper {
                catalog: self.catalog,
                index: self.index,
                model,
                record,
                state: self.spell(record, model.0),
                moved,
            }
            .row(),
        }
    }

    /// The row of a group that has none yet, with a heading where the index lacks that too.
    fn open_group(&self, record: &Record, moved: Option<&Row>) -> Option<Splice> {
        let (state, document) = (record.state?, &self.index.page.document);
        let model = *self.lists.last()?.last()?;
        let table_header = |row: &Row| {
            let start = document.text.line_at(document.body.passages[row.header.start].span.start).start;
            text::lines_from(&document.text, start).take(2).map(|(_, line)| format!("{line}\n")).collect::<String>()
        };
        let model = moved.map_or(model, |row| (row, record));
        let body = match (self.has_status_form(), model.0.is_in_table) {
            (true, _) => region::status_table(&[record], &self.index.page.path),
            (_, true) => table_header(model.0) + &self.wording(record, model, moved),
            (_, false) => self.wording(record, model, moved),
        };
        let own_heading =
            self.groups.iter().flatten().find(|group| group.states.contains(&state)).map(|group| group.heading);
        let last_group = self.groups.iter().flatten().next_back()?.heading;
        let name = if self.has_status_form() {
            region::status_group(record).to_owned()
        } else {
            words::capitalise(state.name())
        };
        let new_heading = format!("{} {name}\n\n", "#".repeat(usize::from(document.headings[last_group].level)));
        let section = document.section_span(own_heading.unwrap_or(last_group));
        // An empty table that waits under the heading takes the row itself.
        let waiting = own_heading
            .and_then(|at| document.section_blocks(at).last())
            .filter(|block| block.kind == BlockKind::Table);
        let addition = match waiting {
            Some(_) => format!("\n{}", body.lines().last()?),
            None => format!("\n\n{}{}", if own_heading.is_some() { "" } else { &new_heading }, body.trim_end()),
        };
        let end = document.text[..waiting.map_or(section.end, |table| table.span().end)].trim_end().len();
        let lines = document.text.whole_lines(&(end.saturating_sub(1)..end));
        let addition =
            if document.text[..lines.end].ends_with('\n') { format!("{}\n", &addition[1..]) } else { addition };
        Some(Splice::insert(lines.end, addition.replace("\r\n", "\n").replace('\n', document.text.newline())))
    }

    /// The first row of a table that so far has only its header.
    fn first_row(&self, record: &Record) -> Option<Splice> {
        let document = &self.index.page.document;
        let mut tables = document.body.passages.chunk_by(|_, next| {
            matches!(next.role, Role::Cell { column: 1.., .. } | Role::Cell { is_header: false, .. })
        });
        let is_waiting = |cells: &&[Passage]| {
            cells.iter().all(|cell| matches!(cell.role, Role::Cell { is_header: true, .. }))
                && cells.iter().any(|cell| Column::of(&cell.text) == Column::Title)
        };
        let header = tables.find(is_waiting)?;
        let has_id = header.iter().any(|cell| Column::of(&cell.text) == Column::Id);
        let link =
            |label: String| format!("[{}]({})", region::cell(&label), paths::link(&self.index.page.path, &record.path));
        let content = |column: Column| match column {
            Column::Id => link(escape(&record.label)),
            Column::Title if has_id => region::cell(&region::title(record)),
            Column::Title => link(region::title(record)),
            Column::Status => region::state_cell(record),
            Column::Date => region::date_cell(record),
            Column::Relation | Column::Other => String::new(),
        };
        let cells: Vec<String> = header.iter().map(|cell| content(Column::of(&cell.text))).collect();
        let table = document.body.block_at(header[0].span.start)?;
        Some(Splice::insert(
            document.text[..table.span().end].trim_end().len(),
            format!("{}| {} |", document.text.newline(), cells.join(" | ")),
        ))
    }
}
