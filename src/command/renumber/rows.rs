//! Changes the number in a record's own rows of hand-kept indexes. The rows' links follow the move.

use super::Renaming;
use crate::base::{SpanSet, Splice, words};
use crate::command::moves::Edits;
use crate::document::Document;
use crate::document::id::Written;
use crate::index::Row;
use crate::markup::passage::Passage;
use crate::reference::number;

/// A row gives its number in one of its first cells.
pub const CELLS_SEARCHED: usize = 2;

pub fn renumber(renaming: &Renaming, edits: &mut Edits) {
    for index in renaming.side.indexes_of(renaming.record.log) {
        let document = &index.page.document;
        let splices = edits.entry(index.page.path.clone()).or_default();
        let links = document.link_spans();
        for row in index.rows.iter().filter(|row| is_own(renaming, document, &links, row)) {
            // A row without prose, such as an entry in a site's navigation, is only a path.
            if row.passages.is_empty() {
                let renamed = document.text[row.span.clone()].replace(&renaming.record.name.stem, &renaming.stem);
                splices.push(Splice::new(row.span.clone(), renamed).replacing(&renaming.record.name.stem));
            }
            let cells = &document.body.passages[row.passages.clone()];
            splices.extend(cells.iter().take(CELLS_SEARCHED).find_map(|cell| respell(renaming, cell)));
        }
    }
}

fn is_own(renaming: &Renaming, document: &Document, links: &SpanSet, row: &Row) -> bool {
    let Renaming { side, record, .. } = renaming;
    let Some(listed) = row.record() else { return false };
    if side.records[listed].id != record.id {
        return false;
    }
    let is_linked = links.overlaps(&row.name_span);
    let has_rival = side.rivals(record).nth(1).is_some();
    if is_linked || row.passages.is_empty() || !has_rival {
        return listed == record.at;
    }
    // Two records have the number and no link says which is meant, so only the title can.
    record.title_key().is_some_and(|title| words::fold(&document.text[row.span.clone()]).contains(title.as_str()))
}

/// Changes the id that a cell opens with, unless it is a link's label.
fn respell(renaming: &Renaming, cell: &Passage) -> Option<Splice> {
    let opening = cell.whole().skip_while(|c| !c.is_alphanumeric());
    let written = Written::read(opening.text())?;
    if opening.link().is_some() || !renaming.is_old_id(&written) {
        return None;
    }
    let digits = opening.take(written.end).skip(written.digits.start).span();
    Some(number::respell(&written, digits, renaming.id.number, renaming.record))
}
