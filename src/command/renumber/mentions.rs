//! Finds every mention of a record's id or file outside links.

use std::cmp::Ordering;

use foldhash::HashSet;
use memchr::memmem;
use rayon::prelude::*;

use super::Renaming;
use crate::base::{Place, Result, SpanSet, Text, paths};
use crate::change::FileChanges;
use crate::command::moves::Moves;
use crate::command::{Draft, unfollowed};
use crate::config;
use crate::document::Target;
use crate::document::id::Written;
use crate::load::Side;
use crate::log::Record;
use crate::markup::Markup;
use crate::reference::citation::{Citation, Cited, Scanner};
use crate::snapshot::{Content, Kind};

/// The mentions in `side`, in order. With `only`, just those in changed files.
pub fn find(draft: &Draft, renaming: &Renaming, side: &Side, only: Option<&FileChanges>) -> Result<Vec<Citation>> {
    let record = renaming.record;
    let scanner = Scanner::new(side, Some(&draft.start)).with_qualified();
    let is_read = |path: &str| only.is_none_or(|only| only.has(path)) && may_cite(side, &scanner, path);
    let files = side.snapshot.files("").filter(|(path, entry)| entry.kind == Kind::File && is_read(path));
    let paths: Vec<&str> = files.map(|(path, _)| path).collect();

    let wanted = wanted(renaming);
    let mut found = scanner.scan_all(&side.snapshot, &paths)?.added;
    found.retain(|citation| wanted.contains(&citation.cited));
    // A site's navigation or a wiki link names the file in its own way, and the whole name can mean nothing else.
    if !record.name.slug().is_empty() && side.with_stem(&record.name.stem).len() == 1 {
        let by_file = paths.par_iter().map(|path| by_stem(side, &scanner, record, path)).collect::<Result<Vec<_>>>()?;
        found.extend(by_file.into_iter().flatten());
    }
    for other in side.records.iter().filter(|other| other.log == record.log && is_read(&other.path)) {
        found.extend(in_relations(renaming, other));
    }
    if only.is_none_or(|only| only.has(config::FILE)) {
        found.extend(in_settings(renaming, side));
    }
    found.sort_by(by_position);
    found.dedup_by(|next, kept| next.place.path == kept.place.path && next.place.span.start < kept.place.span.end);
    outside_links(side, record, &found)
}

/// Names the files that [`find`] cannot read and that may mention the record, except those with a citation in `left`.
pub fn name_unread(draft: &mut Draft, renaming: &Renaming, moves: &Moves, left: &[Citation]) -> Result<()> {
    let Renaming { side, record, .. } = renaming;
    let scanner = Scanner::new(side, None);
    let listed: HashSet<&str> = left.iter().map(|citation| citation.place.path.as_str()).collect();
    let mut paths = Vec::new();
    for (path, entry) in side.snapshot.files("") {
        if entry.kind == Kind::File && may_cite(side, &scanner, path) && !listed.contains(path) {
            paths.push(path);
        }
    }
    let wanted = wanted(renaming);
    unfollowed::name(draft, &side.snapshot, moves, &paths, &|path, text| {
        !record.name.slug().is_empty() && text.contains(&record.name.stem)
            || scanner.in_text(path, text).iter().any(|citation| wanted.contains(&citation.cited))
    })
}

fn may_cite(side: &Side, scanner: &Scanner, path: &str) -> bool {
    scanner.wants(path)
        || side.is_log_matter(path) && !scanner.is_template(path)
        || side.indexes().any(|index| index.page.path == path)
}

fn wanted(renaming: &Renaming) -> Vec<Cited> {
    let mut wanted = vec![Cited::Path(renaming.record.path.clone())];
    wanted.extend(renaming.old_id.cloned().map(Cited::Id));
    wanted
}

pub fn by_position(a: &Citation, b: &Citation) -> Ordering {
    (&a.place.path, a.place.span.start).cmp(&(&b.place.path, b.place.span.start))
}

fn by_stem(side: &Side, scanner: &Scanner, record: &Record, path: &str) -> Result<Vec<Citation>> {
    let stem = &record.name.stem;
    let Some(Content::Bytes(bytes)) = side.snapshot.read(path)? else { return Ok(Vec::new()) };
    if memmem::find(&bytes, stem.as_bytes()).is_none() {
        return Ok(Vec::new());
    }
    let Ok(text) = String::from_utf8(bytes).map(Text::new) else { return Ok(Vec::new()) };
    let in_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let mut found = Vec::new();
    for (at, _) in text.match_indices(stem) {
        let span = at..at + stem.len();
        let is_whole = !text[..at].ends_with(in_name) && !text[span.end..].starts_with(in_name);
        let is_in_url = text[text.line_at(at).start..at].rsplit(' ').next().is_some_and(|word| word.contains("://"));
        let path_start = text[..at].trim_end_matches(paths::is_in_path).len();
        if is_whole && !is_in_url && !scanner.is_foreign(path, &text, path_start) {
            let place = Place::new(path, &text, span.clone());
            found.push(Citation { place, digits: span, cited: Cited::Path(record.path.clone()), is_in_list: false });
        }
    }
    Ok(found)
}

/// A relation may give a bare number or a file's name, which no scan for a prefix finds.
fn in_relations(renaming: &Renaming, other: &Record) -> Vec<Citation> {
    let mut found = Vec::new();
    for relation in &other.document.relations {
        let span = &relation.span;
        if other.document.text[span.clone()] != relation.text {
            continue;
        }
        let (cited, start) = match &relation.target {
            Target::Id(written) if renaming.is_old_id(written) => {
                (Cited::Id(written.id(&renaming.id.prefix)), span.start + written.digits.start)
            }
            Target::File(file) if file.contains(&renaming.record.name.stem) => {
                (Cited::Path(renaming.record.path.clone()), span.start)
            }
            _ => continue,
        };
        found.push(Citation { place: other.place(span.clone()), cited, digits: start..span.end, is_in_list: false });
    }
    found
}

/// The `enforces` of each check that may mean the record.
fn in_settings(renaming: &Renaming, side: &Side) -> Vec<Citation> {
    let (record, mut found) = (renaming.record, Vec::new());
    let home = &renaming.side.log_of(record).dir;
    for log in &side.logs {
        for check in &log.policy.checks {
            if !side
                .enforced_by(log.at, check)
                .iter()
                .any(|meant| meant.id == record.id && side.log_of(meant).dir == *home)
            {
                continue;
            }
            let place = side.settings.place_in_check(&log.dir, check, "enforces");
            let (cited, digits) = match (Written::read(place.quoted()), renaming.old_id) {
                _ if place.quoted().contains(&record.name.stem) => (Cited::Path(record.path.clone()), 0),
                (Some(written), Some(id)) if written.end == place.quoted().len() => {
                    (Cited::Id(id.clone()), written.digits.start)
                }
                _ => continue,
            };
            found.push(Citation { digits: place.span.start + digits..place.span.end, place, cited, is_in_list: false });
        }
    }
    found
}

/// A link says by its target which record it means, and a record's own relation never means itself.
fn outside_links(side: &Side, record: &Record, found: &[Citation]) -> Result<Vec<Citation>> {
    let mut bare = Vec::new();
    for in_file in found.chunk_by(|a, b| a.place.path == b.place.path) {
        let path = &in_file[0].place.path;
        if Markup::of(path).is_none() {
            bare.extend_from_slice(in_file);
            continue;
        }
        let document = side.page(path)?.document;
        let links = document.link_spans();
        let relations: SpanSet = document.relations.iter().map(|relation| relation.span.clone()).collect();
        for citation in in_file {
            let at = citation.place.span.start;
            let is_own_relation = *path == record.path && relations.contains(at);
            if !is_own_relation && !links.contains(at) {
                bare.push(citation.clone());
            }
        }
    }
    Ok(bare)
}
