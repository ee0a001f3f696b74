//! Writes a first number where a record had a blank such as `XXXX`, the way that its log writes numbers.

use super::Renaming;
use crate::base::{Span, Splice, span, splice, words};
use crate::command::moves::Edits;
use crate::command::{Draft, Outcome};
use crate::document::id::Written;
use crate::document::name::blank;
use crate::document::vocabulary::ID_LABELS;
use crate::document::{Document, Field};
use crate::index::{Index, Row};
use crate::load::Side;
use crate::log::Record;
use crate::markup::passage::{Passage, Phrase};
use crate::markup::rows::by_row;
use crate::reference::number;

/// The prefix of the id that the record will have.
pub fn prefix(side: &Side, record: &Record, blank: &Span) -> String {
    let lead = &record.name.stem[..blank.start];
    let own = Written::read(&format!("{lead}1")).map(|id| id.prefix).filter(|prefix| !prefix.is_empty());
    let usual = || side.style(record.log).prefix().unwrap_or(&side.log_of(record).policy.prefix).to_owned();
    own.unwrap_or_else(usual)
}

/// The record that shows how the log writes an id with this prefix: the one with the highest number.
pub fn model<'a>(side: &'a Side, record: &Record, prefix: &str) -> Option<&'a Record> {
    let has_prefix = |other: &&Record| other.id.as_ref().is_some_and(|id| id.prefix == prefix);
    let numbered = side.records_of(side.log_of(record)).iter().filter(has_prefix);
    numbered.max_by_key(|other| (other.sequence == record.sequence, &other.id))
}

/// The record's stem, opening as the model's does. A log's first record takes the width of its blank.
pub fn stem(record: &Record, blank: &Span, model: Option<&Record>, number: u64) -> String {
    let (lead, rest) = (&record.name.stem[..blank.start], &record.name.stem[blank.end..]);
    match model.and_then(|model| Some((&model.name.stem, model.name.number()?))) {
        Some((stem, id)) => format!("{}{}{rest}", &stem[..id.digits.start], id.respell(number)),
        None => format!("{lead}{number:0width$}{rest}", width = blank.len()),
    }
}

impl Renaming<'_> {
    /// The edits that write the number into the record's title, its id keys and its rows.
    pub(super) fn filled_blanks(&self) -> Edits {
        let Renaming { side, record, .. } = self;
        let mut own = Vec::from_iter(self.fill_heading());
        own.extend(record.document.fields.iter().filter_map(|field| self.fill_field(field)));
        let mut edits = Edits::from([(record.path.clone(), own)]);
        for index in side.indexes_of(record.log) {
            edits.entry(index.page.path.clone()).or_default().extend(self.fill_rows(index));
        }
        edits
    }

    /// Writes the number over `blank`, padded as `like` is, or else to the blank's width.
    fn fill(&self, text: &str, blank: Span, like: Option<&Written>) -> Splice {
        let (number, width) = (self.id.number, blank.len());
        let word = &text[span::widen(text, &blank, char::is_alphabetic)];
        Splice::new(blank, like.map_or_else(|| format!("{number:0width$}"), |like| like.respell(number)))
            .replacing(word)
    }

    fn fill_heading(&self) -> Option<Splice> {
        let document = &self.record.document;
        let title = document.title.as_ref().filter(|title| title.claim.is_none() && title.heading.is_some())?;
        let opening = title.full.trim_start_matches(is_decoration);
        if title.text == title.full {
            return Some(Splice::insert(title.lead.start, self.title_lead()?));
        }
        let blank = blank::find(opening)?;
        let start =
            title.lead.start + document.text.get(title.lead.start..title.span.end)?.find(&opening[..blank.end])?;
        Some(self.fill(&document.text, start + blank.start..start + blank.end, self.model.and_then(number::in_title)))
    }

    /// What the model's title has before its words, such as `ADR-0007: `, with the new number.
    fn title_lead(&self) -> Option<String> {
        let title = self.model?.document.title.as_ref()?;
        let (id, _) = title.claim.as_deref()?;
        if title.text.is_empty() || !id.suffix.is_empty() {
            return None;
        }
        let lead = title.full.strip_suffix(&title.text)?;
        let start = lead.find(|c: char| c.is_ascii_digit())?;
        let digits = Splice::new(start..start + id.digits.len(), id.respell(self.id.number));
        Some(splice::apply(lead, vec![digits]))
    }

    fn fill_field(&self, field: &Field) -> Option<Splice> {
        if !ID_LABELS.contains(&field.key.as_str()) && field.key != "title" {
            return None;
        }
        let blank = blank::find(&field.text)?;
        let source = self.record.document.text.get(field.span.clone())?;
        let start = field.span.start + source.find(&field.text[..blank.end])?;
        let theirs = self.model.and_then(|model| model.document.fields.iter().find(|other| other.key == field.key));
        let like = theirs.and_then(|other| Written::read(&other.text));
        Some(self.fill(&self.record.document.text, start + blank.start..start + blank.end, like.as_ref()))
    }

    /// Fills the blank that a cell of the record's rows opens with. A link's label and a file's name follow the move.
    fn fill_rows(&self, index: &Index) -> Vec<Splice> {
        let document = &index.page.document;
        let mut splices = Vec::new();
        for parts in by_row(&document.body.passages).filter(|parts| parts[0].is_in_row()) {
            let mut cells = parts.iter().take(super::rows::CELLS_SEARCHED).enumerate();
            let Some((column, blank)) = cells.find_map(|(at, cell)| Some((at, blank_in(cell)?))) else { continue };
            let opening = opening(&parts[column]);
            let follows_move = opening.link().is_some() || opening.text().starts_with(&self.record.name.stem);
            if !follows_move && self.is_own_row(index, parts) {
                splices.push(self.fill(&document.text, blank, id_in_column(document, index, column).as_ref()));
            }
        }
        splices
    }

    /// Whether the row is the record's. A blank names no record, so the row's link or else its title must.
    fn is_own_row(&self, index: &Index, parts: &[Passage]) -> bool {
        let Renaming { side, record, .. } = self;
        let mut links = parts.iter().flat_map(|part| part.whole().runs()).filter_map(|(run, _)| run.link);
        let first_linked = links.find_map(|at| side.record_at(index.page.destinations[at].found()?));
        if first_linked.is_some_and(|linked| linked.at == record.at) {
            return true;
        }
        let Some(title) = record.title_key() else { return false };
        parts.iter().any(|part| words::title_key(blank::strip(&part.text)) == title)
    }
}

/// While it had no id, a record's row gave its file's name instead. Now it gives the id, as its neighbours do.
pub fn relabel_rows(draft: &mut Draft, path: &str) -> Outcome<()> {
    let side = &draft.side()?;
    let record = side.require_record(path)?;
    let (Some(id), stem) = (&record.id, &record.name.stem) else { return Ok(()) };
    for index in side.indexes_of(record.log) {
        let passages = &index.page.document.body.passages;
        let Some(own) = index.listing_rows().find(|row| row.record() == Some(record.at)) else { continue };
        let is_numbered = |row: &&Row| row.record().is_some_and(|at| at != record.at && side.records[at].id.is_some());
        let Some(model) = index.listing_rows().find(is_numbered) else { continue };
        let mut splices = Vec::new();
        for (own, theirs) in passages[own.passages.clone()].iter().zip(&passages[model.passages.clone()]) {
            let (own, theirs) = (opening(own), opening(theirs).text());
            let Some(like) = Written::read(theirs) else { continue };
            let is_file_name = theirs[like.end..].starts_with(['-', '_']);
            if own.text().starts_with(stem.as_str()) && !is_file_name {
                let label = format!("{}{}", &theirs[..like.digits.start], like.respell(id.number));
                splices.push(Splice::new(own.take(stem.len()).span(), label).replacing(stem));
            }
        }
        draft.edit(&index.page, splices)?;
    }
    Ok(())
}

fn opening(passage: &Passage) -> Phrase<'_> {
    passage.whole().skip_while(is_decoration)
}

fn is_decoration(c: char) -> bool {
    !c.is_alphanumeric() && c != '#'
}

/// Where the blank that a passage opens with stands in the file.
fn blank_in(passage: &Passage) -> Option<Span> {
    let opening = opening(passage);
    let blank = blank::find(opening.text())?;
    Some(opening.take(blank.end).skip(blank.start).span())
}

/// An id that the index has in this column.
fn id_in_column(document: &Document, index: &Index, column: usize) -> Option<Written> {
    index.rows.iter().rev().find_map(|row| {
        let cell = document.body.passages[row.passages.clone()].get(column)?;
        Written::read(opening(cell).text())
    })
}
