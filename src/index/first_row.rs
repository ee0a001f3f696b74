//! Starts an index that lists no record yet.

use super::layout::Column;
use super::placement::last_row_of;
use super::{RegionKind, Renderer, Role, RowEditor, listable};
use crate::base::{InsertOrder, Span, Splice, paths, words};
use crate::config::IndexSetting;
use crate::document::Document;
use crate::document::vocabulary::index::NO_RECORD_YET;
use crate::log::{Catalog, Log, Record, in_log_or_root};
use crate::markup::passage::Passage;
use crate::markup::rows::{Beside, Entry, NewEntry, Spacing, by_row};
use crate::markup::{BlockKind, Markup};
use crate::snapshot::Found;

/// A file that `index` names, and that is not there.
pub struct AbsentIndex {
    pub path: String,
    /// What it would hold. `None` where no such file can be written.
    pub text: Option<String>,
}

impl AbsentIndex {
    /// An index that would have nothing to list is not missed.
    pub fn all(catalog: &Catalog, log: &Log) -> Vec<AbsentIndex> {
        let Some(IndexSetting::Files(files)) = &log.policy.index else { return Vec::new() };
        let mut absent = Vec::new();
        for file in files {
            if matches!(catalog.snapshot.find(&in_log_or_root(&catalog.snapshot, &log.dir, file)), Found::File(_)) {
                continue;
            }
            let in_log = paths::join(&log.dir, &file.text);
            let path = if !file.is_rooted && catalog.snapshot.has_folder(paths::parent(&in_log)) {
                in_log
            } else {
                file.text.clone()
            };
            // A view makes its own file.
            if log.policy.views.iter().any(|view| view.file == path) {
                continue;
            }
            let parent = paths::parent(&path);
            let folder = if paths::is_within(parent, &log.dir) { parent } else { &log.dir };
            let mut records: Vec<&Record> = listable(catalog, log.at, folder).collect();
            if records.is_empty() {
                continue;
            }
            records.sort_by(|a, b| a.order().cmp(&b.order()));
            let is_hidden = path.split('/').any(|part| part.eq_ignore_ascii_case(".git"));
            let is_free = catalog.snapshot.entry(&path).is_none() && !catalog.snapshot.has_folder(&path);
            let can_write = file.is_literal() && Markup::of(&path).is_some() && is_free && !is_hidden;
            absent.push(AbsentIndex { text: can_write.then(|| page_of(catalog, &path, &records)), path });
        }
        absent
    }
}

fn page_of(catalog: &Catalog, path: &str, records: &[&Record]) -> String {
    let syntax = Markup::assumed(path).syntax();
    let table = Renderer { catalog, syntax, path, source: "" }.content(RegionKind::Table, records);
    format!("{}\n\n{table}\n", syntax.heading(1, "Architecture decision records", ""))
}

/// Rows for `records` at the end of a table in any document, if a column is for their ids or their titles.
pub fn rows_for_table(
    catalog: &Catalog,
    path: &str,
    document: &Document,
    table: &Span,
    records: &[&Record],
) -> Option<Vec<Splice>> {
    let (last, syntax) = (last_row_of(document, table)?, document.syntax());
    let columns = Column::all(last.header);
    let renderer = Renderer { catalog, syntax, path, source: &document.text };
    let row = |record: &&Record| {
        syntax.insert(&NewEntry::Cells(renderer.cells(&columns, record)), Beside::After, &last, Spacing::Tight)
    };
    columns.iter().any(|column| matches!(column, Column::Id | Column::Title)).then(|| records.iter().map(row).collect())
}

impl RowEditor<'_> {
    /// Only a declared index gets a table that it did not have.
    pub(super) fn first_row(&self, record: &Record) -> Option<Splice> {
        let group = record.state.and_then(|state| self.groups.first_for(state)).map(|group| group.heading);
        let within = group.map_or(0..self.document.text.len(), |heading| self.document.section_span(heading));
        if let Some(splice) = self.start_table(record, &within) {
            return Some(splice);
        }
        if !self.index.is_declared || self.index.role != Role::Complete {
            return None;
        }
        let splice = self.start_list(record, &within).unwrap_or_else(|| self.new_table(record, group));
        // The other records wait, and then copy this row.
        Some(Splice { order: InsertOrder::Alone, ..splice })
    }

    fn start_table(&self, record: &Record, within: &Span) -> Option<Splice> {
        let blocks = self.document.body.blocks.iter();
        for table in blocks.filter(|block| block.kind == BlockKind::Table && within.contains(&block.span().start)) {
            let Some(last) = last_row_of(self.document, &table.span()) else { continue };
            let columns = Column::all(last.header);
            let has_titles = columns.contains(&Column::Title);
            let is_for_records = columns.contains(&Column::Id) && (has_titles || columns.contains(&Column::Status));
            if !last.is_header() && (has_titles || is_for_records) && is_stand_in(last.parts) {
                let cells = self.index.renderer(self.catalog).cells(&columns, record);
                return Some(self.replace(&last, &NewEntry::Cells(cells)));
            }
            if (last.is_header() && has_titles) || (self.index.is_declared && is_for_records) {
                return Some(self.add_plain_row(&last, record));
            }
        }
        None
    }

    fn start_list(&self, record: &Record, within: &Span) -> Option<Splice> {
        let mut items = by_row(&self.document.body.passages).filter(|parts| parts[0].list_depth() > 0);
        let item = items.find(|parts| within.contains(&parts[0].span.start) && is_stand_in(parts))?;
        let entry = Entry::of(&self.document.text, item, &[])?;
        let has_more = self.document.text.get(item[0].span.end..entry.span.end)?.contains(char::is_alphanumeric);
        let row = self.index.renderer(self.catalog).content(RegionKind::Current, &[record]);
        (!has_more).then(|| self.replace(&entry, &NewEntry::Source(row)))
    }

    fn new_table(&self, record: &Record, group: Option<usize>) -> Splice {
        let document = self.document;
        let table = self.index.renderer(self.catalog).content(RegionKind::Table, &[record]);
        if let Some(heading) = group {
            return self.append(heading, &table);
        }
        if let (Some(last), Some(state)) = (self.groups.last(), record.state) {
            let level = document.headings[last.heading].level;
            let heading = document.syntax().heading(level, &words::capitalise(state.name()), &document.text);
            return self.append(last.heading, &format!("{heading}\n\n{table}"));
        }
        if document.text[document.text.start()..].trim().is_empty() {
            return Splice::insert(document.text.len(), table + "\n");
        }
        self.append_at(document.text.len(), &table)
    }

    fn replace(&self, stand_in: &Entry, row: &NewEntry) -> Splice {
        let syntax = self.document.syntax();
        let footprint = syntax.footprint(stand_in);
        let added = syntax.insert(row, Beside::Before, stand_in, Spacing::Tight);
        let span = if added.span == (footprint.start..footprint.start) { footprint } else { added.span };
        Splice {
            order: InsertOrder::Alone,
            ..Splice::new(span.clone(), added.text).replacing(&self.document.text[span])
        }
    }
}

/// Whether a row says "none yet", and nothing else.
fn is_stand_in(parts: &[Passage]) -> bool {
    let mut said = parts.iter().flat_map(|part| words::split(&part.text)).peekable();
    let has_link = parts.iter().flat_map(|part| &part.runs).any(|run| run.link.is_some());
    let denies = said.peek().is_some_and(|word| matches!(&*words::fold(word), "none" | "no" | "nothing" | "empty"));
    denies && !has_link && said.all(|word| NO_RECORD_YET.iter().any(|known| known.eq_ignore_ascii_case(word)))
}
