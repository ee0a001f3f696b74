//! Makes the links to a renumbered entry follow its heading, whose anchor has the number in it.

use super::Renaming;
use crate::base::{Result, Splice};
use crate::command::moves::Edits;
use crate::log::{Page, links};
use crate::markup::{Link, Markup};
use crate::reference::{Backlinks, number};

pub fn renumber(renaming: &Renaming, edits: &mut Edits) -> Result<()> {
    let Renaming { side, record, .. } = renaming;
    if !record.is_entry() {
        return Ok(());
    }
    let is_file = |path: &str| path == record.path;
    let documents = side.snapshot.select(|path| Markup::of(path).is_some() && !is_file(path));
    let mut pages = Backlinks::new(side, std::iter::once(&*record.path), &is_file)
        .read(side, &documents, |page| Some(page.clone()))?;
    pages.push(side.page(&record.path)?);
    for page in pages.iter().filter(|page| page.document.is_editable()) {
        let leading =
            page.links().filter(|(link, to)| side.linked_record(link, to).is_some_and(|it| it.at == record.at));
        edits.entry(page.path.clone()).or_default().extend(leading.flat_map(|(link, _)| follow(renaming, page, link)));
    }
    Ok(())
}

fn follow(renaming: &Renaming, page: &Page, link: &Link) -> Vec<Splice> {
    let (record, new) = (renaming.record, renaming.id.number);
    let Some(old) = number::in_title(record) else { return Vec::new() };
    let in_anchor = || {
        // An anchor that is written out above the heading stays as it is.
        let asked = page.document.syntax().anchor_asked_for(links::fragment(&link.destination)?);
        let is_derived = asked == record.document.title_anchor();
        let written = page.document.text.get(link.destination_span.clone()).filter(|_| is_derived)?;
        let (hash, digits) = (written.find('#')?, old.respell(old.number) + &old.suffix);
        let start = link.destination_span.start + hash + written[hash..].find(&digits)?;
        Some(number::respell(old, start..start + digits.len(), new, record).replacing(written))
    };
    in_anchor().into_iter().chain(number::relabel(&page.document, link, old.number, new, record)).collect()
}
