//! Reads the rows of a hand-kept index: which record each names, and the state that it gives.

use std::ops::Range;

use foldhash::HashSet;

use super::Region;
use super::layout::{self, Column, Group, groups};
use crate::base::{Span, paths, span, text, words};
use crate::config::Policy;
use crate::document::id::{Written, count_digits};
use crate::document::name::Name;
use crate::document::{Reading, State, is_mixed, opening_state, read_state};
use crate::log::{Catalog, Destination, LogId, Page, RecordId, SequenceId, links};
use crate::markup::Markup;
use crate::markup::passage::{Passage, Phrase, Role};

#[derive(Debug, Clone)]
pub struct Row {
    /// A table row, or the opening text of a list item with its marker.
    pub span: Span,
    pub names: Names,
    /// The link or id that names the record.
    pub name_span: Span,
    pub is_in_table: bool,
    /// Its cells or its item, and its table's header, among the document's passages.
    pub passages: Range<usize>,
    pub header: Range<usize>,
    pub heading: Option<usize>,
    pub group: Option<Group>,
    pub status: Option<RowStatus>,
    /// Whether its list only mentions records that the index lists elsewhere, as a changelog or a list by topic does.
    pub is_aside: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Names {
    Record(RecordId),
    /// An id that no record has.
    Nothing(String),
    /// A link to a record that is gone, which `broken-link` reports.
    BrokenLink,
}

#[derive(Debug, Clone)]
pub struct RowStatus {
    pub state: State,
    pub is_mixed: bool,
    /// The whole cell, and the state's word in it.
    pub span: Span,
    pub word_span: Span,
}

/// Rows that hold a number for a record that was never written, or is still to be.
const PLACEHOLDER_WORDS: [&str; 17] = [
    "reserved",
    "skipped",
    "unused",
    "planned",
    "removed",
    "deleted",
    "future",
    "backlog",
    "upcoming",
    "tbd",
    "todo",
    "example",
    "used",
    "written",
    "free",
    "reservado",
    "vacant",
];

impl Row {
    pub fn record(&self) -> Option<RecordId> {
        if let Names::Record(at) = self.names { Some(at) } else { None }
    }

    pub fn shares_list(&self, other: &Row) -> bool {
        (self.heading, &self.header) == (other.heading, &other.header)
    }

    /// Whether the row's status, or else its group, allows for `state`.
    pub fn agrees_with(&self, state: State) -> bool {
        match &self.status {
            Some(status) => status.state == state,
            None => self.is_in_group_for(state),
        }
    }

    pub fn is_in_group_for(&self, state: State) -> bool {
        self.group.as_ref().is_none_or(|group| group.states.contains(&state))
    }
}

struct Reader<'a> {
    catalog: &'a Catalog,
    log: LogId,
    page: &'a Page,
    policy: &'a Policy,
    /// The sequence of the index's own folder, in which its bare numbers count.
    sequence: SequenceId,
}

pub fn read(catalog: &Catalog, log: LogId, page: &Page, regions: &[Region]) -> Vec<Row> {
    let neighbour = super::listable(catalog, log, paths::parent(&page.path))
        .find(|record| record.folder() == paths::parent(&page.path));
    let reader = Reader {
        catalog,
        log,
        page,
        policy: &catalog.logs[log].policy,
        sequence: neighbour.map_or(SequenceId::MAIN, |record| record.sequence),
    };
    if page.document.markup != Markup::Markdown {
        return reader.table_of_contents();
    }
    let passages = &page.document.body.passages;
    let groups = groups(page, reader.policy);
    let labels = layout::labels(page, reader.policy);
    let headings = &page.document.headings;
    // A label such as `**Superseded**` ends what the heading above it says.
    let group_of = |row: &Passage| {
        let group = groups[row.heading?].as_ref()?;
        let label = labels[..labels.partition_point(|start| *start < row.span.start)].last();
        label.is_none_or(|start| *start < headings[group.heading].span().start).then(|| group.clone())
    };
    let mut rows = Vec::with_capacity(catalog.logs[log].record_count().min(passages.len()));
    let (mut header, mut columns) = (0..0, Vec::new());
    let mut start = 0;
    for cells in passages.chunk_by(|_, next| matches!(next.role, Role::Cell { column: 1.., .. })) {
        let range = start..start + cells.len();
        start = range.end;
        let first = &cells[0];
        let found = match &first.role {
            _ if regions.iter().any(|region| region.content.contains(&first.span.start)) => None,
            Role::Cell { is_header: true, .. } => {
                (header, columns) = (range.clone(), cells.iter().map(|cell| Column::of(&cell.text)).collect());
                None
            }
            Role::Cell { row, .. } => {
                reader.table_row(cells, &columns).map(|found| (span::trim(&page.document.text, row.clone()), found))
            }
            // What is nested in a row is a remark on it.
            Role::Item { .. }
                if rows.last().is_some_and(|row: &Row| is_nested_in(first, &passages[row.passages.start])) =>
            {
                None
            }
            Role::Item { whole, .. } => reader.item(first).map(|found| (whole.start..first.span.end, found)),
            _ => None,
        };
        let Some((span, (names, name_span, status))) = found else { continue };
        let heading_text = first.heading.map_or("", |at| &page.document.headings[at].text);
        let is_placeholder = |text: &str| {
            words::split(text).any(|word| PLACEHOLDER_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
        };
        let is_placeholder = is_placeholder(heading_text)
            || status.is_none() && cells.iter().any(|cell| is_placeholder(&cell.text))
            || cells.iter().any(|cell| words::fold(&cell.text).starts_with("reserved"));
        if matches!(names, Names::Nothing(_)) && is_placeholder {
            continue;
        }
        let is_in_table = matches!(first.role, Role::Cell { .. });
        let (header, group) = (if is_in_table { header.clone() } else { 0..0 }, group_of(first));
        rows.push(Row {
            span,
            names,
            name_span,
            is_in_table,
            passages: range,
            header,
            heading: first.heading,
            group,
            status,
            is_aside: false,
        });
    }
    // "Current ADRs" heads the whole list, unless another group has rows or one for the retired follows it.
    let mut own_groups = groups.iter().flatten().skip_while(|group| !group.is_live_list);
    let has_place_for_retired = own_groups.next().is_some_and(|live| {
        own_groups.any(|group| {
            group.states.contains(&State::Superseded) && headings[group.heading].level == headings[live.heading].level
        })
    });
    if !has_place_for_retired && rows.iter().all(|row| row.group.as_ref().is_none_or(|group| group.is_live_list)) {
        rows.iter_mut().filter_map(|row| row.group.as_mut()).for_each(|group| group.states = State::ALL.to_vec());
    }
    mark_asides(&mut rows);
    rows
}

fn is_nested_in(item: &Passage, outer: &Passage) -> bool {
    matches!(&outer.role, Role::Item { whole, .. } if whole.contains(&item.span.start))
}

fn mark_asides(rows: &mut [Row]) {
    let records = |list: &[Row]| -> HashSet<RecordId> { list.iter().filter_map(Row::record).collect() };
    let mut lists: Vec<&mut [Row]> = rows.chunk_by_mut(Row::shares_list).collect();
    lists.sort_by_cached_key(|list| {
        std::cmp::Reverse((list[0].group.is_some(), records(list).len(), list[0].status.is_some()))
    });
    let mut listed: HashSet<RecordId> = HashSet::default();
    for list in lists {
        let own = records(list);
        // A second complete table is an index too.
        let is_aside = own.is_empty()
            || list[0].group.is_none()
                && own.is_subset(&listed)
                && !(own.len() == listed.len() && list[0].status.is_some());
        list.iter_mut().for_each(|row| row.is_aside = is_aside);
        listed.extend(own);
    }
}

type Found = (Names, Span, Option<RowStatus>);

impl Reader<'_> {
    fn table_row(&self, cells: &[Passage], columns: &[Column]) -> Option<Found> {
        // A table that is about something else may have a column of records further along.
        let is_an_index = columns.iter().any(|column| matches!(column, Column::Status | Column::Title));
        let candidates = || {
            let naming = cells
                .iter()
                .zip(columns)
                .enumerate()
                .filter(|(_, (_, column))| !matches!(column, Column::Status | Column::Relation | Column::Date));
            naming
                .filter(|(at, (_, column))| {
                    *at == 0
                        || is_an_index && (**column != Column::Other || *at == 1)
                        || !columns[..*at].contains(&Column::Other)
                })
                .map(|(_, pair)| pair)
        };
        let by_id = || {
            candidates()
                .filter(|(cell, column)| **column == Column::Id || cell.span == cells[0].span)
                .find_map(|(cell, column)| self.by_id(cell.whole(), *column == Column::Id))
        };
        let by_link = candidates().find_map(|(cell, _)| self.by_link(cell.whole()));
        let (names, name_span) = by_link.or_else(by_id)?;
        let status_cell = cells.iter().zip(columns).rfind(|(_, column)| **column == Column::Status);
        Some((names, name_span, status_cell.and_then(|(cell, _)| self.status(cell.whole(), cell.span.clone()))))
    }

    fn item(&self, item: &Passage) -> Option<Found> {
        let line = item.whole();
        let (names, name_span) =
            self.by_link(line).or_else(|| self.by_id(line, false)).or_else(|| self.after_title(line))?;
        let title = if let Names::Record(at) = names { self.catalog.records[at].title().unwrap_or("") } else { "" };
        let is_only_a_state = |piece: &Phrase| {
            opening_state(*piece).is_some_and(|(_, word)| {
                let rest = piece.skip(word.end - piece.start).text();
                let is_plain = word.text().to_lowercase().ends_with("ed") || word.text().eq_ignore_ascii_case("draft");
                is_plain
                    && word.link().is_none()
                    && !title.contains(word.text())
                    && (!rest.contains(char::is_alphabetic) || rest.starts_with(" by "))
            })
        };
        let first_line = line.first_line();
        let after_marks = first_line
            .split(&['—', '–', '(', '|', '·', '[', ':', '-'])
            .skip(1)
            .map(|piece| Phrase { end: first_line.end, ..piece });
        let after_link = first_line
            .runs()
            .filter(|(run, _)| run.link.is_some())
            .last()
            .map(|(_, label)| first_line.skip(label.end - first_line.start));
        let before_link = first_line.take(first_line.length_while(|run| run.link.is_none()));
        let stated = after_marks
            .take(40)
            .chain(after_link)
            .chain([before_link])
            .map(|piece| piece.skip_while(|c| !c.is_alphanumeric()))
            .find(is_only_a_state);
        Some((names, name_span, stated.and_then(|piece| self.status(piece, piece.span()))))
    }

    /// A link that follows its record's title, as in `Use Kafka ([0002](…))`.
    fn after_title(&self, line: Phrase) -> Option<(Names, Span)> {
        let lead = line.length_while(|run| run.link.is_none());
        let is_its_title = |names: &Names| matches!(names, Names::Record(at) if self.catalog.records[*at].title_key() == Some(words::title_key(line.take(lead).text())));
        self.by_link(line.skip(lead)).filter(|(names, _)| is_its_title(names))
    }

    fn status(&self, cell: Phrase, span: Span) -> Option<RowStatus> {
        let (reading, word) = read_state(cell.first_line());
        let state = self.policy.own_state(cell.text()).or(if let Reading::State(state) = reading {
            Some(state)
        } else {
            None
        })?;
        Some(RowStatus { state, is_mixed: is_mixed(cell.first_line(), reading, word), span, word_span: word.span() })
    }

    /// A link to a record that opens the phrase, or follows only an id, a date or a state.
    fn by_link(&self, phrase: Phrase) -> Option<(Names, Span)> {
        let (run, start) = phrase.runs().find(|(run, _)| run.link.is_some())?;
        let lead = phrase.take(start.start - phrase.start).skip_while(|c| !c.is_alphanumeric());
        let is_label = !lead.text().contains(char::is_alphabetic)
            || lead.text().trim() == "ADR"
            || Written::read(lead.text()).is_some_and(|id| id.has_record_prefix() || id.is_padded());
        let at =
            run.link.filter(|_| is_label || opening_state(lead).is_some_and(|(_, word)| word.end + 3 >= lead.end))?;
        let link = &self.page.document.body.links[at];
        // "ADR-0003: superseded by [ADR-0007](…)" is the row of 3.
        let lead_names = self.by_id(lead, false).filter(|_| lead.text().trim_end().ends_with(char::is_alphabetic));
        let names = match &self.page.destinations[at] {
            _ if lead_names.is_some() => return lead_names,
            Destination::Found(path) => {
                Names::Record(self.catalog.record_at(path).filter(|record| record.log == self.log)?.at)
            }
            Destination::Missing(path) => {
                let name = if Markup::of(path).is_some() { Name::of(path) } else { Name::read(paths::file_name(path)) };
                let by_number =
                    name.number().and_then(|id| self.holder(id)).filter(|names| matches!(names, Names::Record(_)));
                let by_slug = self.catalog.with_slug(name.slug()).first().map(|&at| Names::Record(at));
                by_slug.or(by_number).or(name.follows_a_scheme().then_some(Names::BrokenLink))?
            }
            Destination::Unchecked => {
                Names::Record(*self.catalog.with_stem(&Name::of(links::path_part(&link.destination)).stem).first()?)
            }
        };
        Some((names, link.span.clone()))
    }

    fn by_id(&self, phrase: Phrase, is_id_column: bool) -> Option<(Names, Span)> {
        let phrase = phrase.skip_while(|c| !c.is_alphanumeric());
        let token = phrase.take(phrase.text().find(char::is_whitespace).unwrap_or(phrase.text().len()));
        let stem = if Markup::of(token.text()).is_some() { paths::stem(token.text()) } else { token.text() };
        if stem.contains('-')
            && let Some(&at) = self.catalog.with_stem(stem).first()
        {
            return Some((Names::Record(at), token.span()));
        }
        let id = Written::read(phrase.text()).filter(|_| Name::read(stem).date().is_none())?;
        // `0100-0199` is a range.
        let is_range =
            phrase.text()[id.end..].strip_prefix(['-', '–']).is_some_and(|rest| count_digits(rest) == id.digits.len());
        let is_id = !id.prefix.is_empty() || id.is_padded() || is_id_column && id.end == phrase.text().len();
        // A link that leads elsewhere is another project's record.
        let names = self
            .holder(&id)
            .filter(|names| is_id && !is_range && (phrase.link().is_none() || matches!(names, Names::Record(_))))?;
        let names =
            if let Names::Nothing(_) = names { Names::Nothing(phrase.take(id.end).text().to_owned()) } else { names };
        Some((names, phrase.take(id.end).span()))
    }

    fn holder(&self, id: &Written) -> Option<Names> {
        let usual_prefix =
            self.catalog.records_of(&self.catalog.logs[self.log]).iter().take(10).find_map(|record| record.id.as_ref());
        match self.catalog.candidates(id, self.log, self.sequence, usual_prefix.map(|id| id.prefix.as_str()))?[..] {
            [] => Some(Names::Nothing(String::new())),
            [at, ..] => (self.catalog.records[at].log == self.log).then_some(Names::Record(at)),
        }
    }

    /// Sphinx's `toctree`, whose indented lines are the stems of documents.
    fn table_of_contents(&self) -> Vec<Row> {
        let text = &self.page.document.text;
        let is_explicit = !text.contains(":glob:");
        let lines =
            text::lines_from(text, text.start()).filter(|(_, line)| is_explicit && line.starts_with([' ', '\t']));
        let row = |(at, line): (usize, &str)| {
            let entry = line.rsplit('<').next()?.trim().trim_end_matches('>');
            let record = *self
                .catalog
                .with_stem(if Markup::of(entry).is_some() { paths::stem(entry) } else { paths::file_name(entry) })
                .first()?;
            let span = span::trim(text, at..at + line.len());
            Some(Row {
                name_span: span.clone(),
                span,
                names: Names::Record(record),
                is_in_table: false,
                passages: 0..0,
                header: 0..0,
                heading: None,
                group: None,
                status: None,
                is_aside: false,
            })
        };
        lines.filter_map(row).collect()
    }
}
