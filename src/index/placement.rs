//! Decides where in a hand-kept index a record's row goes.

use super::layout::Column;
use super::render::Section;
use super::reshape::Reshaper;
use super::upkeep::{Listing, Moved, Upkeep};
use crate::base::{Span, Splice, Tie, splice, words};
use crate::document::State;
use crate::log::Record;
use crate::markup::BlockKind;
use crate::markup::passage::Passage;
use crate::markup::rows::{Beside, Entry, Spacing, by_row};

/// What to do where rows are grouped by topic, so that only a person knows the right group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    OnlyIfCertain,
    ElseLast,
}

impl<'a> Upkeep<'a> {
    pub(super) fn place(&self, record: &Record, placement: Placement, moved: Option<&Moved>) -> Option<Splice> {
        if self.lists.is_empty() {
            return self.first_row(record);
        }
        let candidates = self.lists_for(record);
        let list = match candidates[..] {
            [] => return Some(Splice { tie: Tie::Alone, ..self.open_group(record, moved)? }),
            [only] => only,
            // The first group for a state outranks its variants.
            [first, ..] if first[0].row.group.is_some() && record.state.is_some() => first,
            [.., last] => match self.complete_list(&candidates) {
                Some(complete) => complete,
                None if placement == Placement::ElseLast => last,
                None => return None,
            },
        };
        Some(self.insert_in(list, record, moved))
    }

    /// The lists for the record's state: those with records of its folder and prefix, if there are any.
    fn lists_for(&self, record: &Record) -> Vec<&[Listing<'a>]> {
        let mut lists: Vec<&[Listing]> = self.lists.iter().map(Vec::as_slice).collect();
        if let Some(state) = record.state {
            lists.retain(|list| list[0].row.is_in_group_for(state));
        }
        if lists.iter().any(|list| has_kin(list, record)) {
            lists.retain(|list| has_kin(list, record));
        }
        lists
    }

    /// A list of nearly every record outranks selections from it.
    fn complete_list<'l>(&self, lists: &[&'l [Listing<'a>]]) -> Option<&'l [Listing<'a>]> {
        let longest = *lists.iter().max_by_key(|list| list.len())?;
        (longest.len() * 10 >= self.index.covered.len() * 8 && longest[0].row.group.is_none()).then_some(longest)
    }

    /// Keeps the list's order, if it has one.
    fn insert_in(&self, list: &[Listing], record: &Record, moved: Option<&Moved>) -> Splice {
        let is_descending = list.len() > 1 && list.is_sorted_by(|a, b| a.record.order() > b.record.order());
        let position = if is_descending {
            list.partition_point(|other| other.record.order() > record.order())
        } else if list.is_sorted_by(|a, b| a.record.order() <= b.record.order()) {
            list.partition_point(|other| other.record.order() <= record.order())
        } else {
            list.len()
        };
        let (beside, neighbour) = match position {
            0 => (Beside::Before, list[0]),
            _ => (Beside::After, list[position - 1]),
        };
        let source = self.wording(record, neighbour, moved);
        let entry = neighbour.row.entry(self.document);
        let splice = self.document.syntax().insert(&source, beside, &entry, self.spacing(list));
        if is_descending && splice.tie == Tie::After { Splice { tie: Tie::Before, ..splice } } else { splice }
    }

    fn spacing(&self, list: &[Listing]) -> Spacing {
        let [first, second, ..] = list else { return Spacing::Tight };
        let gap = self.document.text.get(first.row.entry(self.document).span.end..second.row.span.start).unwrap_or("");
        if gap.trim().is_empty() && gap.matches('\n').count() == 2 { Spacing::Loose } else { Spacing::Tight }
    }

    /// The source of the record's row. A row that moves between lists of one shape stays as it is.
    fn wording(&self, record: &Record, model: Listing, moved: Option<&Moved>) -> String {
        if let Some(moved) = moved {
            let entry = moved.row.entry(self.document);
            if has_same_titles(entry.header, model.row.entry(self.document).header) {
                return restated_source(&entry, moved.restated.as_ref());
            }
        }
        let state = self.spell(record, model.row);
        let reshaper = Reshaper { catalog: self.catalog, index: self.index, model, record, state };
        reshaper.row(moved.map(|moved| moved.row))
    }

    /// The row of a group that has none yet, with a heading where the index lacks that too.
    fn open_group(&self, record: &Record, moved: Option<&Moved>) -> Option<Splice> {
        let (document, syntax, state) = (self.document, self.document.syntax(), record.state?);
        let model = match moved {
            Some(moved) => Listing { row: moved.row, record },
            None => *self.lists.last()?.last()?,
        };
        let Some(group) = self.groups.first_for(state) else {
            return self.add_group(record, &self.new_list(record, model, moved));
        };
        let last_block = document.section_blocks(group.heading).last();
        let Some(table) = last_block.filter(|block| block.kind == BlockKind::Table) else {
            return Some(self.append(group.heading, &self.new_list(record, model, moved)));
        };
        // A table that waits under the heading takes the row itself.
        let last_row = self.last_row_of(&table.span())?;
        if self.has_status_form() {
            return Some(self.add_plain_row(&last_row, record));
        }
        Some(syntax.insert(&self.wording(record, model, moved), Beside::After, &last_row, Spacing::Tight))
    }

    /// A heading with `list` under it, above the groups that belong after it.
    fn add_group(&self, record: &Record, list: &str) -> Option<Splice> {
        let (document, state) = (self.document, record.state?);
        let next = self.groups.first_only_for(|other| self.comes_before(state, other));
        let neighbour = next.or(self.groups.last())?.heading;
        let model = &document.headings[neighbour];
        let name = if self.has_status_form() { Section::of(record).name() } else { state.name() };
        let name = self.own_word(record, &model.text).unwrap_or_else(|| words::capitalise(name));
        let group = format!("{}\n\n{list}", document.syntax().heading(model.level, &name, &document.text));
        let start = model.span().start;
        if next.is_none() {
            return Some(self.append(neighbour, &group));
        }
        if document.text[document.text.start()..start].trim().is_empty() {
            let group = group.trim_end().replace("\r\n", "\n") + "\n\n";
            return Some(Splice::insert(start, group.replace('\n', document.text.newline())));
        }
        Some(self.append_at(start, &group))
    }

    /// Live records come before retired ones, and in the by-status form the accepted come first.
    fn comes_before(&self, state: State, other: State) -> bool {
        let leads = self.has_status_form() && state == State::Accepted && other == State::Proposed;
        leads || !state.is_retired() && other.is_retired()
    }

    /// A list or table whose only row is the record's.
    fn new_list(&self, record: &Record, model: Listing, moved: Option<&Moved>) -> String {
        if self.has_status_form() {
            return self.index.renderer(self.catalog).section_table(Section::of(record), &[record]);
        }
        let row = self.wording(record, model, moved);
        if !model.row.is_in_table {
            return row;
        }
        self.document.syntax().table_like(&model.row.entry(self.document), &row)
    }

    /// Adds blocks at the end of a heading's section.
    pub(super) fn append(&self, heading: usize, blocks: &str) -> Splice {
        self.append_at(self.document.section_span(heading).end, blocks)
    }

    /// Adds blocks after the last line that has text before `end`.
    pub(super) fn append_at(&self, end: usize, blocks: &str) -> Splice {
        let text = &self.document.text;
        let end = text[..end].trim_end().len();
        let at = text.whole_lines(&(end.saturating_sub(1)..end)).end;
        let blocks = blocks.trim_end().replace("\r\n", "\n");
        let addition = if text[..at].ends_with('\n') { format!("\n{blocks}\n") } else { format!("\n\n{blocks}") };
        Splice::insert(at, addition.replace('\n', text.newline()))
    }

    /// A row that is filled in by the titles of the columns alone.
    pub(super) fn add_plain_row(&self, after: &Entry, record: &Record) -> Splice {
        let syntax = self.document.syntax();
        let cells = self.index.renderer(self.catalog).cells(&Column::all(after.header), record);
        syntax.insert(&syntax.row_like(after, &cells), Beside::After, after, Spacing::Tight)
    }

    /// The header, in a table without rows.
    pub(super) fn last_row_of(&self, table: &Span) -> Option<Entry<'a>> {
        let passages = &self.document.body.passages;
        let from_table = &passages[passages.partition_point(|passage| passage.span.start < table.start)..];
        let mut rows = by_row(from_table).take_while(|cells| cells[0].span.start < table.end);
        let header = rows.next()?;
        Entry::of(&self.document.text, rows.last().unwrap_or(header), header)
    }
}

fn has_kin(list: &[Listing], record: &Record) -> bool {
    let prefix = record.id.as_ref().map(|id| &id.prefix);
    let mut others = list.iter().map(|listing| listing.record);
    others.any(|other| other.folder() == record.folder() && other.id.as_ref().map(|id| &id.prefix) == prefix)
}

fn has_same_titles(a: &[Passage], b: &[Passage]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| words::fold(&a.text) == words::fold(&b.text))
}

fn restated_source(entry: &Entry, restated: Option<&Splice>) -> String {
    let (start, source) = (entry.span.start, &entry.text[entry.span.clone()]);
    let Some(Splice { span, text, .. }) = restated else { return source.to_owned() };
    let within = span.start.saturating_sub(start)..span.end.saturating_sub(start).min(source.len());
    splice::apply(source, vec![Splice::new(within, text)])
}
