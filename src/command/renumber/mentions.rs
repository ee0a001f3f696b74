//! Finds every reference to a record's id or file outside links.

use std::sync::Arc;

use super::Renaming;
use crate::base::{Result, Text};
use crate::change::FileChanges;
use crate::command::Draft;
use crate::command::moves::Moves;
use crate::document::id::Written;
use crate::load::Side;
use crate::log::Record;
use crate::markup::Markup;
use crate::reference::{Reference, Referent, Scan, Scanner};
use crate::snapshot::Kind;

/// The references in `side`, in order. With `only`, just those in changed files. Those that only seem to name another
/// project are among them, since `read/write ADR-6` looks like `acme/relay ADR-6`.
pub fn find(draft: &Draft, renaming: &Renaming, side: &Side, only: Option<&FileChanges>) -> Result<Vec<Reference>> {
    let record = renaming.record;
    let scanner = Scanner::new(side, Some(&draft.start));
    let is_read = |path: &str| only.is_none_or(|only| only.has(path));
    let paths = side.snapshot.select(|path| is_read(path) && may_cite(side, &scanner, path));
    // A name with a slug can mean nothing else, unless another record has it too.
    let has_own_name = !record.name.slug().is_empty() && side.with_stem(&record.name.stem).len() == 1;
    let in_text = |path: &str, text: &Arc<Text>| {
        let mut found = scanner.of_any_project(path, text);
        found.retain(|citation| is_id_or_path(renaming, citation));
        if has_own_name {
            found.extend(scanner.stems_in(path, text, &record.name.stem));
        }
        found
    };
    let mut found = Scan::of(&side.snapshot, &paths, in_text)?.added;
    // A relation may give a bare number or a file's name, which no scan for a prefix finds.
    for other in side.records.iter().filter(|other| other.log == record.log && is_read(&other.path)) {
        found.extend(scanner.in_relations(other, &renaming.id.prefix).into_iter().filter(|it| match it.referent {
            Referent::Name(_) => it.written().contains(&record.name.stem),
            _ => is_id_or_path(renaming, it),
        }));
    }
    found.extend(in_settings(renaming, side).into_iter().filter(|it| is_read(&it.place.path)));
    found.sort_by(|a, b| a.position().cmp(&b.position()));
    found.dedup_by(|next, kept| next.place.path == kept.place.path && next.place.span.start < kept.place.span.end);
    let is_known = |name: &String| side.settings.citations.external.contains(name) || side.import(name).is_some();
    found.retain(|it| !it.project.as_ref().is_some_and(is_known));
    outside_links(side, record, &found)
}

/// Tells of the files that cannot be edited and that may refer to the record.
pub fn report_unread(draft: &mut Draft, renaming: &Renaming, moves: &Moves) -> Result<()> {
    let Renaming { side, record, .. } = renaming;
    let scanner = Scanner::new(side, None);
    let paths = side.snapshot.select(|path| may_cite(side, &scanner, path));
    moves.report_unfollowed(draft, side, &paths, &|path, text| {
        !record.name.slug().is_empty() && text.contains(&record.name.stem)
            || scanner.in_text(path, text).iter().any(|citation| is_id_or_path(renaming, citation))
    })
}

fn may_cite(side: &Side, scanner: &Scanner, path: &str) -> bool {
    side.snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File)
        && (scanner.wants(path)
            || side.is_log_matter(path) && !scanner.is_template(path)
            || side.indexes().any(|index| index.page.path == path))
}

fn is_id_or_path(renaming: &Renaming, reference: &Reference) -> bool {
    match &reference.referent {
        Referent::Id(id) => renaming.old_id == Some(id),
        Referent::Path(path) => *path == renaming.record.path,
        Referent::Name(_) | Referent::Files => false,
    }
}

/// The `enforces` of each check that may mean the record.
fn in_settings(renaming: &Renaming, side: &Side) -> Vec<Reference> {
    let (record, mut found) = (renaming.record, Vec::new());
    let home = &renaming.side.log_of(record).dir;
    let is_record =
        |meant: &&Record| meant.import.is_none() && meant.id == record.id && side.log_of(meant).dir == *home;
    for placed in side.checks().filter(|placed| side.enforced_by(*placed).iter().any(is_record)) {
        let place = side.place_in_check(placed, "enforces");
        if place.quoted().contains(&record.name.stem) {
            found.push(Reference::new(place, Referent::Path(record.path.clone())));
        } else if Written::read(place.quoted()).is_some_and(|written| written.end == place.quoted().len()) {
            found.extend(renaming.old_id.map(|id| Reference::new(place, Referent::Id(id.clone()))));
        }
    }
    found
}

/// Leaves out links, whose targets say which record they mean, and the record's own relations, which never mean itself.
fn outside_links(side: &Side, record: &Record, found: &[Reference]) -> Result<Vec<Reference>> {
    let mut bare = Vec::new();
    for in_file in found.chunk_by(|a, b| a.place.path == b.place.path) {
        let path = &in_file[0].place.path;
        let document = Markup::of(path).map(|_| side.page(path)).transpose()?.map(|page| page.document);
        let mut skipped = document.as_ref().map(|document| document.link_spans()).unwrap_or_default();
        for relation in record.document.relations.iter().filter(|_| *path == record.path) {
            skipped.insert(record.document.text.in_file(&relation.span));
        }
        bare.extend(in_file.iter().filter(|reference| !skipped.contains(reference.place.span.start)).cloned());
    }
    Ok(bare)
}
