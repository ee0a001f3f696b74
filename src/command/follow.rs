//! Brings folders and indexes into line with the records that a command has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashSet;

use super::moves::Moves;
use super::{Draft, Event, Outcome, RecordInfo};
use crate::base::{InsertOrder, Splice, Text, paths, span, splice};
use crate::change::ChangeSet;
use crate::config::{IndexForm, IndexSetting};
use crate::document::State;
use crate::edit::FileEdit;
use crate::index::{AbsentIndex, Index, Navigation, Placement, Role, RowEditor, first_page};
use crate::load::Side;
use crate::log::{Log, Record, SUPERSEDED_FOLDER};

/// Each round settles all that does not collide, so a few are plenty.
const MAX_ROUNDS: usize = 8;

/// Splices that can be made together, by file.
#[derive(Default)]
pub struct Batch {
    files: BTreeMap<String, FileBatch>,
}

struct FileBatch {
    text: Arc<Text>,
    splices: Vec<Splice>,
    taken: BTreeSet<TakenSpan>,
}

/// The part of a file that a splice takes up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TakenSpan {
    start: usize,
    end: usize,
    /// Whether no other splice may touch it.
    is_alone: bool,
}

impl TakenSpan {
    fn of(splice: &Splice) -> TakenSpan {
        TakenSpan { start: splice.span.start, end: splice.span.end, is_alone: splice.order == InsertOrder::Alone }
    }
}

impl Batch {
    /// Takes all of `splices`, or none where one collides with a splice that it has.
    pub fn offer(&mut self, path: &str, text: &Arc<Text>, splices: &[Splice]) -> bool {
        let (text, splices) = (text.file(), splice::in_file(text, splices.to_vec()));
        let blank = || FileBatch { text: Arc::clone(text), splices: Vec::new(), taken: BTreeSet::new() };
        let file = self.files.entry(path.to_owned()).or_insert_with(blank);
        if splices.iter().any(|splice| file.collides_with(splice)) {
            return false;
        }
        file.taken.extend(splices.iter().map(TakenSpan::of));
        file.splices.extend(splices);
        true
    }

    /// As [`Batch::offer`], for edits to several files.
    pub fn offer_all(&mut self, edits: &[FileEdit]) -> bool {
        let collides = |edit: &FileEdit| {
            let file = self.files.get(&edit.file.path);
            let splices = splice::in_file(&edit.file.text, edit.splices.clone());
            file.is_some_and(|file| splices.iter().any(|splice| file.collides_with(splice)))
        };
        !edits.iter().any(collides)
            && edits.iter().all(|edit| self.offer(&edit.file.path, &edit.file.text, &edit.splices))
    }

    pub fn apply(self, draft: &mut Draft) {
        for (path, file) in self.files {
            if file.text.is_empty() && draft.snapshot.entry(&path).is_none() {
                draft.write(&path, None, splice::apply("", file.splices));
            } else {
                draft.splice(&path, &file.text, file.splices);
            }
        }
    }
}

impl FileBatch {
    fn collides_with(&self, splice: &Splice) -> bool {
        let new = TakenSpan::of(splice);
        // What is taken does not overlap, so the search can stop at the first that ends too early.
        let earlier = self.taken.range(..=TakenSpan { start: new.end, end: usize::MAX, is_alone: true }).rev();
        let mut touching = earlier.take_while(|old| old.end >= new.start);
        touching.any(|old| new.is_alone || old.is_alone || span::overlap(&(old.start..old.end), &splice.span))
    }
}

/// Files each record whose state changed since `before`, then updates the indexes of the logs that changed.
pub fn follow(draft: &mut Draft, before: &Arc<Side>) -> Outcome<()> {
    quote_padded_numbers(draft, before)?;
    refile(draft, before)?;
    for _ in 0..MAX_ROUNDS {
        let change = draft.change_since(before)?;
        let side = &change.after;
        let mut batch = Batch::default();
        let mut is_complete = true;
        for log in side.logs.iter().filter(|log| change.touches_log(log.at)) {
            create_index(draft, side, log);
            for index in side.indexes_of(log.at) {
                for splices in edits_to(&change, index, draft.fills_any_table) {
                    is_complete &= batch.offer(&index.page.path, &index.page.document.text, &splices);
                }
            }
        }
        batch.apply(draft);
        if is_complete {
            break;
        }
    }
    add_to_navigation(draft, before)?;
    Ok(super::index::refresh_views(draft, |_| true)?)
}

/// The records that a change adds, each with a site's navigation that listed its log and lacks it.
fn not_in_navigation(change: &ChangeSet) -> impl Iterator<Item = (&Navigation, &Record)> {
    let added = change.after.records.iter().filter(|record| change.earlier(record).is_none());
    added.flat_map(move |record| {
        let lacking = change.after.navigation().iter().filter(move |it| !it.lists(record));
        lacking.filter(move |it| change.listed_nearly_all(it, record.log)).map(move |it| (it, record))
    })
}

fn add_to_navigation(draft: &mut Draft, before: &Arc<Side>) -> Outcome<()> {
    let change = draft.change_since(before)?;
    let mut batch = Batch::default();
    for (navigation, record) in not_in_navigation(&change) {
        if let (Ok(Some(text)), Some(splice)) = (draft.text(&navigation.path), navigation.add(&change.after, record)) {
            batch.offer(&navigation.path, &text, &[splice]);
        }
    }
    batch.apply(draft);
    Ok(())
}

/// Tells of each index and navigation that does not show a record as the change leaves it.
pub fn left_alone(change: &ChangeSet) -> Vec<Event> {
    let side = &change.after;
    let event = |path: &str, record| Event::IndexLeft { path: path.to_owned(), record: RecordInfo::of(record) };
    let mut left: Vec<Event> = not_in_navigation(change).map(|(site, record)| event(&site.path, record)).collect();
    let is_due = |index: &&Index| change.role_of(index) != Role::FrontPage && change.touches_log(index.log);
    for index in side.indexes().filter(is_due) {
        let unlisted = index.missing(side).into_iter().filter(|record| change.earlier(record).is_none());
        let outdated = index.listing_rows().filter_map(|row| {
            let record = &side.records[row.record()?];
            (change.earlier(record)?.state != record.state && row.contradiction(record.state?).is_some())
                .then_some(record)
        });
        left.extend(unlisted.chain(outdated).map(|record| event(&index.page.path, record)));
    }
    left
}

/// The edits that `index` needs, each to be made whole or not at all. Rows that were wrong before are left alone.
fn edits_to(change: &ChangeSet, index: &Index, fills_any_table: bool) -> Vec<Vec<Splice>> {
    let mut edits = Vec::new();
    if !index.page.document.is_editable() {
        return edits;
    }
    for region in &index.regions {
        if let Ok(Some(splice)) = index.refresh(region, &change.after) {
            edits.push(vec![splice]);
        }
    }
    if !(takes_rows(change, index) || fills_any_table && index.listing_rows().any(|row| row.is_in_table)) {
        return edits;
    }
    let editor = RowEditor::new(&change.after, index);
    for record in index.missing(&change.after) {
        if change.earlier(record).is_none_or(|old| old.name.blank().is_some()) {
            edits.extend(editor.add(record, Placement::ElseLast).map(|splice| vec![splice]));
        }
    }
    edits.extend(corrections(change, index, &editor));
    edits
}

fn takes_rows(change: &ChangeSet, index: &Index) -> bool {
    let is_generated = matches!(change.after.logs[index.log].policy.index, Some(IndexSetting::Generated));
    match change.role_of(index) {
        Role::Complete | Role::Lagging => true,
        Role::Sparse => false,
        // An empty front page awaits its first row.
        Role::FrontPage => index.rows.is_empty() && index.generated.is_empty() && !is_generated,
    }
}

/// The edits to the rows of records whose state has changed.
fn corrections(change: &ChangeSet, index: &Index, editor: &RowEditor) -> Vec<Vec<Splice>> {
    let mut edits = Vec::new();
    let mut moved: HashSet<&str> = HashSet::default();
    for row in index.listing_rows() {
        let Some(record) = row.record().map(|at| &change.after.records[at]) else { continue };
        let (Some(old), Some(state)) = (change.earlier(record), record.state) else { continue };
        if old.state == record.state {
            continue;
        }
        // A record that was listed in two groups gets one row in its new group.
        if !row.is_in_group_for(state) && !moved.insert(&index.page.document.text[row.span.clone()]) {
            edits.push(vec![editor.remove(row)]);
        } else {
            edits.push(editor.correct(row, record, old.state));
        }
    }
    edits.retain(|splices| !splices.is_empty());
    edits
}

/// YAML 1.1 reads `0024` as 20, so such a value is quoted wherever a command has written one in frontmatter.
fn quote_padded_numbers(draft: &mut Draft, before: &Arc<Side>) -> Outcome<()> {
    let change = draft.change_since(before)?;
    for record in &change.after.records {
        let (document, old) = (&record.document, change.earlier(record).map(|old| &old.document));
        if old.is_some_and(|old| Arc::ptr_eq(old, document)) {
            continue;
        }
        let Some(frontmatter) = &document.frontmatter else { continue };
        let known = old.and_then(|old| old.frontmatter.as_ref());
        draft.edit(record, frontmatter.quote_new_numbers(&document.text, known))?;
    }
    Ok(())
}

fn refile(draft: &mut Draft, before: &Side) -> Outcome<()> {
    let side = draft.side()?;
    let mut moves = Moves::default();
    for record in &side.records {
        if before.record_at(&record.path).is_none_or(|old| old.state == record.state) {
            continue;
        }
        if let Some(folder) = side.log_of(record).proper_folder(record).or_else(|| archive_move(&side, record)) {
            moves.add(&side, record, &paths::join(&folder, paths::file_name(record.location())));
        }
    }
    if moves.is_empty() { Ok(()) } else { moves.apply(draft, &side, BTreeMap::new()) }
}

/// The folder that a record goes to as it enters or leaves the log's folder of superseded records.
fn archive_move(side: &Side, record: &Record) -> Option<String> {
    let dir = &side.log_of(record).dir;
    let archive = paths::join(dir, SUPERSEDED_FOLDER);
    if record.state == Some(State::Superseded) && record.folder() == dir {
        let has_archive = side.snapshot.has_folder(&archive) || side.snapshot.has_folder_on_disk(&archive);
        return has_archive.then_some(archive);
    }
    (record.folder() == archive && !record.is_retired()).then(|| dir.clone())
}

/// Starts each declared index that is absent, or the one that the profile asks for where the log has no front page.
fn create_index(draft: &mut Draft, side: &Side, log: &Log) {
    if log.is_file {
        return;
    }
    for AbsentIndex { path, text } in AbsentIndex::all(side, log) {
        if let Some(text) = text {
            draft.write(&path, None, text);
        }
    }
    if log.policy.create_index.is_some() && log.policy.index.is_none() {
        create_readme(draft, side, log, log.policy.create_index);
    }
}

/// Gives a log that has no index a README that lists its records in `form`, unless a file or a view has that path.
pub fn create_readme(draft: &mut Draft, side: &Side, log: &Log, form: Option<IndexForm>) {
    let path = paths::join(&log.dir, "README.md");
    let is_free = draft.snapshot.entry(&path).is_none() && side.views().iter().all(|view| view.path() != path);
    if is_free && side.indexes_of(log.at).is_empty() {
        draft.write(&path, None, first_page(side, log, &path, form));
    }
}
