//! Works out which record a row names.

use super::Row;
use super::layout::Column;
use crate::base::{Span, paths, words};
use crate::config::Policy;
use crate::document::id::{Written, count_digits};
use crate::document::name::{Name, blank};
use crate::document::opening_state;
use crate::log::{Catalog, Destination, LogId, Page, RecordId, SequenceId, links};
use crate::markup::Markup;
use crate::markup::passage::{Passage, Phrase};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RowTarget {
    Record(RecordId),
    /// An id that no record has.
    Nothing(String),
    /// A link to a record that is gone, which `broken-link` reports.
    BrokenLink,
}

pub struct Resolver<'a> {
    pub catalog: &'a Catalog,
    pub page: &'a Page,
    log: LogId,
    /// The sequence of the index's own folder, in which its bare numbers count.
    sequence: SequenceId,
    usual_prefix: Option<&'a str>,
}

impl<'a> Resolver<'a> {
    pub fn new(catalog: &'a Catalog, log: LogId, page: &'a Page) -> Resolver<'a> {
        let folder = paths::parent(&page.path);
        let neighbour = super::listable(catalog, log, folder).find(|record| record.folder() == folder);
        let sequence = neighbour.map_or(SequenceId::MAIN, |record| record.sequence);
        Resolver { catalog, page, log, sequence, usual_prefix: catalog.style(log).prefix() }
    }

    pub fn policy(&self) -> &'a Policy {
        &self.catalog.logs[self.log].policy
    }

    pub fn title_of(&self, row: &Row) -> Option<&'a str> {
        self.catalog.records[row.record()?].title()
    }

    /// A link in any cell that may name the record counts before an id.
    pub fn in_cells(&self, cells: &[Passage], columns: &[Column]) -> Option<Row> {
        let mut candidates = (0..cells.len().min(columns.len())).filter(|&at| may_name_record(columns, at));
        if let Some(row) = candidates.clone().find_map(|at| self.by_link(cells[at].whole())) {
            return Some(row);
        }
        if candidates.clone().any(|at| self.opens_with_link_to_other_log(cells[at].whole())) {
            return None;
        }
        let by_id = candidates.find_map(|at| match columns[at] {
            Column::Id => self.by_id(cells[at].whole(), Column::Id),
            column if at == 0 => self.by_id(cells[at].whole(), column),
            _ => None,
        });
        by_id.or_else(|| self.by_blank(cells.first()?.whole(), cells.get(1).map_or("", |cell| &cell.text)))
    }

    pub fn in_item(&self, item: Phrase) -> Option<Row> {
        if self.opens_with_link_to_other_log(item) {
            return None;
        }
        self.by_link(item)
            .or_else(|| self.by_id(item, Column::Other))
            .or_else(|| self.by_link_after_title(item))
            .or_else(|| self.by_blank(item, blank::strip(item.text())))
    }

    /// A row's link beats its number, so such a row is about the other log's record.
    fn opens_with_link_to_other_log(&self, phrase: Phrase) -> bool {
        let Some((at, _)) = phrase.skip_while(|c| !c.is_alphanumeric()).link() else { return false };
        let record = self.page.destinations[at].found().and_then(|path| self.catalog.record_at(path));
        record.is_some_and(|record| record.log != self.log)
    }

    /// A row that opens with a blank such as `XXXX` names a record that waits for its number, by its file or `title`.
    fn by_blank(&self, phrase: Phrase, title: &str) -> Option<Row> {
        let text = phrase.text();
        let blank = blank::find(text)?;
        let token = text.split_whitespace().next()?;
        let stem = if Markup::of(token).is_some() { paths::stem(token) } else { token };
        let mut alike = self.catalog.with_stem(stem).iter().chain(self.catalog.with_slug(&words::slug(title)));
        let at = *alike
            .find(|&&at| self.catalog.records[at].log == self.log && self.catalog.records[at].name.blank().is_some())?;
        Some(Row::naming(RowTarget::Record(at), phrase.take(blank.end).span()))
    }

    pub fn in_contents(&self, span: Span) -> Option<Row> {
        let name = &self.page.document.text[span.clone()];
        let stem = if Markup::of(name).is_some() { paths::stem(name) } else { paths::file_name(name) };
        Some(Row::linking(self.with_stem(stem)?, span))
    }

    /// A link that follows the record's title, as in "Use Kafka (0002)", where the number is a link.
    fn by_link_after_title(&self, item: Phrase) -> Option<Row> {
        let lead = item.length_while(|run| run.link.is_none());
        let row = self.by_link(item.skip(lead))?;
        let record = &self.catalog.records[row.record()?];
        (record.title_key() == Some(words::title_key(item.take(lead).text()))).then_some(row)
    }

    /// A link to a record that opens the phrase, or follows only an id, a date or a state.
    fn by_link(&self, phrase: Phrase) -> Option<Row> {
        let (at, label) = phrase.runs().find_map(|(run, label)| Some((run.link?, label)))?;
        let lead = phrase.take(label.start - phrase.start).skip_while(|c| !c.is_alphanumeric());
        if !may_precede_link(lead) {
            return None;
        }
        // "ADR-0003: superseded by ADR-0007" is the row of 3, though only 7 is a link.
        if lead.text().trim_end().ends_with(char::is_alphabetic)
            && let Some(row) = self.by_id(lead, Column::Other)
        {
            return Some(row);
        }
        let (link, has_entries) = (&self.page.document.body.links[at], self.catalog.logs[self.log].is_file);
        let target = match &self.page.destinations[at] {
            found @ Destination::Found(_) => match self.catalog.linked_record(link, found) {
                Some(record) if record.log == self.log => RowTarget::Record(record.at),
                // An entry's anchor changes with its title, and its row is still known by the id.
                None if has_entries => self.holder(&Written::read(label.text())?, label.text())?,
                _ => return None,
            },
            Destination::Missing(path) => self.meant_by_broken_link(path)?,
            Destination::Unchecked => self.with_stem(&Name::of(links::path_part(&link.destination)).stem)?,
        };
        Some(Row::linking(target, link.span.clone()))
    }

    fn meant_by_broken_link(&self, path: &str) -> Option<RowTarget> {
        let name = if Markup::of(path).is_some() { Name::of(path) } else { Name::read(paths::file_name(path)) };
        let namesakes = self.catalog.with_slug(name.slug());
        let by_slug = self.own(namesakes);
        if by_slug.is_none() && !namesakes.is_empty() {
            return None;
        }
        match by_slug.map(RowTarget::Record).or_else(|| self.holder(name.number()?, "")) {
            Some(record @ RowTarget::Record(_)) => Some(record),
            _ => name.follows_a_scheme().then_some(RowTarget::BrokenLink),
        }
    }

    /// A file name or an id that opens the phrase. A bare `7` is an id only in a column of ids.
    fn by_id(&self, phrase: Phrase, column: Column) -> Option<Row> {
        let phrase = phrase.skip_while(|c| !c.is_alphanumeric());
        let text = phrase.text();
        let token = phrase.take(text.find(char::is_whitespace).unwrap_or(text.len()));
        let stem = if Markup::of(token.text()).is_some() { paths::stem(token.text()) } else { token.text() };
        if stem.contains('-')
            && let Some(target) = self.with_stem(stem)
        {
            return Some(Row::naming(target, token.span()));
        }
        let id = Written::read(text)?;
        let is_id = !id.prefix.is_empty() || id.is_padded() || (column == Column::Id && id.end == text.len());
        let after_dash = text[id.end..].strip_prefix(['-', '–']);
        let is_range = after_dash.is_some_and(|rest| count_digits(rest) == id.digits.len());
        if !is_id || is_range || Name::read(stem).date().is_some() {
            return None;
        }
        let id = self.catalog.with_counter(&id, &text[id.end..], self.log);
        let target = self.holder(&id, &text[..id.end])?;
        // An unknown id with a link that leads elsewhere is another project's record.
        if matches!(target, RowTarget::Nothing(_)) && phrase.link().is_some() {
            return None;
        }
        Some(Row::naming(target, phrase.take(id.end).span()))
    }

    /// What an id names. `None` where the id is not one of this log's.
    fn holder(&self, id: &Written, spelling: &str) -> Option<RowTarget> {
        match self.catalog.candidates(id, self.log, self.sequence, self.usual_prefix)?[..] {
            [] => Some(RowTarget::Nothing(spelling.to_owned())),
            [at, ..] => (self.catalog.records[at].log == self.log).then_some(RowTarget::Record(at)),
        }
    }

    fn with_stem(&self, stem: &str) -> Option<RowTarget> {
        self.own(self.catalog.with_stem(stem)).map(RowTarget::Record)
    }

    /// The first of `records` that is in this log.
    fn own(&self, records: &[RecordId]) -> Option<RecordId> {
        records.iter().copied().find(|&at| self.catalog.records[at].log == self.log)
    }
}

fn may_name_record(columns: &[Column], at: usize) -> bool {
    if matches!(columns[at], Column::Status | Column::Relation | Column::Date) {
        return false;
    }
    if !columns[..at].contains(&Column::Other) {
        return true;
    }
    // A table that is about something else may have a column of records further along.
    let is_an_index = columns.iter().any(|column| matches!(column, Column::Status | Column::Title));
    is_an_index && (columns[at] != Column::Other || at == 1)
}

fn may_precede_link(lead: Phrase) -> bool {
    let text = lead.text();
    !text.contains(char::is_alphabetic)
        || text.trim() == "ADR"
        || blank::find(text).is_some_and(|blank| !text[blank.end..].contains(char::is_alphabetic))
        || Written::read(text).is_some_and(|id| id.has_record_prefix() || id.is_padded())
        || opening_state(lead).is_some_and(|(_, word)| word.end + 3 >= lead.end)
}
