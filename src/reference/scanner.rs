//! Chooses the files, and the parts of records, whose citations count.

use std::ops::Deref;

use foldhash::HashSet;
use rayon::prelude::*;

use super::{CitationReader, Reference, Referent, Scan};
use crate::base::{Result, paths, words};
use crate::document::id::{self, Id};
use crate::document::name::names_a_template;
use crate::document::vocabulary::folders::is_unwritten;
use crate::document::vocabulary::naming::{GENERATED_ENDINGS, HISTORY_FILES, RECORD_PREFIXES};
use crate::document::vocabulary::prose::is_one_of;
use crate::document::{Relation, Target};
use crate::load::Side;
use crate::log::Record;
use crate::markup::{BlockKind, Markup};
use crate::snapshot::Kind;

pub struct Scanner<'a> {
    side: &'a Side,
    reader: CitationReader<'a>,
}

impl<'a> Deref for Scanner<'a> {
    type Target = CitationReader<'a>;

    fn deref(&self) -> &CitationReader<'a> {
        &self.reader
    }
}

/// The ids in `adr-template.md` are samples, wherever it is kept. A plain `template.md` may be about anything.
fn is_record_template(stem: &str) -> bool {
    names_a_template(stem) && words::split(stem).any(|word| is_one_of(word, RECORD_PREFIXES))
}

impl<'a> Scanner<'a> {
    /// Looks for the records of `side`, and for those that only `before` had.
    pub fn new(side: &'a Side, before: Option<&'a Side>) -> Scanner<'a> {
        let sides = || std::iter::once(side).chain(before);
        let dirs = sides().flat_map(|side| &side.logs).map(|log| log.dir.as_str()).collect();
        let prefixes = sides().flat_map(|side| side.prefixes()).collect();
        Scanner { side, reader: CitationReader::new(&side.snapshot, &side.settings, prefixes, dirs) }
    }

    /// Whether the file is a template for records, whose ids and paths are examples.
    pub fn is_template(&self, path: &str) -> bool {
        let is_named_so = names_a_template(paths::stem(path)) && self.side.is_log_matter(path);
        is_named_so && self.side.record_at(path).is_none()
            || self.side.logs.iter().flat_map(|log| &log.templates).any(|template| template.path == path)
    }

    /// Whether the file is prose or code of this project, whose citations someone would correct.
    pub fn wants(&self, path: &str) -> bool {
        let is_history = |name: &str| HISTORY_FILES.contains(&words::fold(name).as_str());
        let is_data = |folder: &str| is_unwritten(folder) || is_history(folder);
        let is_prose = Markup::of(path).is_some() || ["", "txt"].contains(&paths::extension(path));
        !(GENERATED_ENDINGS.iter().any(|ending| path.ends_with(ending))
            || crate::config::is_own_file(path)
            || self.side.settings.are_in(path)
            || is_prose && (is_history(paths::stem(path)) || is_record_template(paths::stem(path)))
            || paths::parent(path).split('/').any(is_data)
            || self.side.is_log_matter(path)
            || is_prose && self.is_template(path)
            || self.side.indexes().any(|index| index.page.path == path)
            || self.side.settings.citations.exclude.iter().any(|glob| glob.covers(path)))
    }

    /// The citations in the records and the files among `paths`, all of them as `added`.
    pub fn scan(&self, side: &Side, paths: &[&str]) -> Result<Scan> {
        let is_text = |path: &&str| side.snapshot.is_kind(path, Kind::File) && self.wants(path);
        let mut scan = self.scan_all(&side.snapshot, &paths.par_iter().copied().filter(is_text).collect::<Vec<_>>())?;
        let records = paths.par_iter().flat_map(|path| side.records_in(path));
        scan.added.par_extend(records.flat_map_iter(|record| self.in_record(record)));
        for citation in &mut scan.added {
            let Referent::Id(id) = &mut citation.referent else { continue };
            let Some(counter) = id::counter(&citation.place.text[citation.place.span.end..]) else { continue };
            let counted = Id { suffix: format!("{}{counter}", id.suffix), ..id.clone() };
            if !side.holders(&counted).is_empty() || !self.side.holders(&counted).is_empty() {
                *id = counted;
                citation.place.span.end += counter.len();
            }
        }
        // A view only repeats the log, retired records and all, and `index-stale` judges it.
        scan.added.retain(|citation| !side.views().iter().any(|view| view.holds(&citation.place)));
        Ok(scan)
    }

    /// The citations in every record and file of its own side.
    pub fn scan_everything(&self) -> Result<Scan> {
        self.scan(self.side, &self.side.snapshot.files("").map(|(path, _)| path).collect::<Vec<_>>())
    }

    /// The relations of `record` that give an id or a file's name. An id that has no prefix is read with `prefix`.
    pub fn in_relations(&self, record: &Record, prefix: &str) -> Vec<Reference> {
        let reference = |relation: &Relation| {
            let referent = match &relation.target {
                Target::Id(written) => Referent::Id(written.id(prefix)),
                Target::File(file) => Referent::Name(file.to_lowercase()),
                Target::Link(_) | Target::Other => return None,
            };
            self.reference(record.place(relation.span.clone()).in_file(), referent)
                .filter(|found| found.written() == relation.text)
        };
        record.document.relations.iter().filter_map(reference).collect()
    }

    /// Each id in a record's prose, once. Its title, relations, links and paths have rules of their own, and code is a sample.
    pub fn in_record(&self, record: &Record) -> Vec<Reference> {
        let document = &record.document;
        if self.side.settings.citations.exclude.iter().any(|glob| glob.covers(&record.path)) {
            return Vec::new();
        }
        let mut citations = self.in_text(&record.path, &document.text);
        if citations.is_empty() {
            return citations;
        }
        let mut others = document.link_spans();
        let relations = document.relations.iter().map(|relation| &relation.span);
        let fields = document.fields.iter().map(|field| &field.span);
        relations.chain(fields).chain(&document.body.comments).for_each(|span| others.insert(span.clone()));
        let mut seen = HashSet::default();
        citations.retain(|citation| {
            let at = citation.place.span.start;
            let is_prose = document.body.block_at(at).is_some_and(|block| block.kind != BlockKind::Code);
            let is_in_path = document.text[..at].ends_with('/') && !document.text[..at - 1].ends_with(char::is_numeric);
            let is_id = !matches!(citation.referent, Referent::Path(_)) && !is_in_path;
            let counts = is_prose && is_id && !others.contains(at);
            counts && seen.insert((citation.project.clone(), citation.referent.clone()))
        });
        citations
    }
}
