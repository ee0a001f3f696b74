//! Finds each thing that ties a record to some files.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use crate::base::{Place, Result, Span, paths};
use crate::config::Glob;
use crate::document::{State, digest};
use crate::load::Side;
use crate::log::{Record, RecordId};
use crate::reference::{Reference, Scanner, fixed_part, is_glob, named_path};
use crate::snapshot::Found;

/// A folder or a glob that more records name than this says nothing about any of them.
const MAX_NAMERS: usize = 5;
/// A folder of more files than this is mostly named in passing.
const LARGE_FOLDER: usize = 100;
/// The folders of so many files are looked for by their bare names.
const MAX_BY_BARE_NAME: usize = 10;

/// How a record is tied to a file, the strongest way first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TieKind {
    Cited,
    Successor,
    Declared,
    File,
    Glob,
    Folder,
    /// The record and the file have their main words in common.
    Similar,
}

/// One reason why a record matters for some files.
pub struct FileTie<'a> {
    pub record: &'a Record,
    pub kind: TieKind,
    /// The citation, the named path or the check.
    pub place: Place,
    /// The path or glob that is named, the id that is cited, or the check's name.
    pub subject: String,
    /// The files that the tie is about, of those that were asked for.
    pub files: Vec<&'a str>,
    /// For a tie by words, those words.
    pub words: Vec<String>,
    pub is_by_check: bool,
}

impl<'a> FileTie<'a> {
    fn new(record: &'a Record, kind: TieKind, place: Place, subject: String, files: Vec<&'a str>) -> FileTie<'a> {
        FileTie { record, kind, place, subject, files, words: Vec::new(), is_by_check: false }
    }

    /// `span` is where the record matches best.
    pub(super) fn by_words(record: &'a Record, words: Vec<String>, span: Span) -> FileTie<'a> {
        let place = Place::new(&record.shown_path(), &record.document.text, span);
        FileTie { words, ..FileTie::new(record, TieKind::Similar, place, String::new(), Vec::new()) }
    }

    /// What the tie names. `src/**` and `src/*` are ways to name the folder `src`.
    pub(super) fn area(&self) -> &str {
        self.subject.trim_end_matches(['*', '/'])
    }

    /// How deep the tie's folder or glob is.
    fn nearness(&self) -> usize {
        let parts = self.subject.split('/').filter(|part| !part.starts_with('*'));
        if self.kind < TieKind::Glob { 0 } else { parts.count() }
    }

    /// Whether the decision itself, in brief, names the path.
    pub(super) fn is_in_decision(&self) -> bool {
        digest::decision(&self.record.document).is_some_and(|decision| decision.contains(self.place.quoted()))
    }
}

/// The files that were asked about, under their own paths, under each folder above them, and by their names.
#[derive(Default)]
struct AskedFiles<'a> {
    by_path: HashMap<&'a str, Vec<&'a str>>,
    names: HashSet<&'a str>,
}

impl Side {
    /// The ties of live and of rejected records to `paths`, which need not exist. A folder stands for its files too.
    /// The strongest tie comes first.
    pub(super) fn ties<'a>(&'a self, paths: &[&'a str]) -> Result<Vec<FileTie<'a>>> {
        let below = paths.iter().flat_map(|path| self.snapshot.files(path)).map(|(file, _)| file);
        let mut files: Vec<&str> = paths.iter().copied().chain(below).collect();
        files.sort_unstable();
        files.dedup();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let mut ties = self.ties_by_citation(&files)?;
        ties.extend(self.ties_by_check(&files));
        ties.extend(self.ties_by_named_path(&files));
        ties.extend(self.ties_by_folder_name(&files));
        let namers = count_namers(ties.iter().filter(|tie| tie.kind >= TieKind::Glob));
        let is_in_passing =
            |tie: &FileTie| namers[tie.area()] > MAX_NAMERS || self.is_large(tie.area()) && !tie.is_in_decision();
        ties.retain(|tie| tie.kind < TieKind::Glob || !is_in_passing(tie));
        ties.sort_by_key(|tie| (tie.kind, Reverse(tie.nearness())));
        let mut seen = HashSet::default();
        ties.retain(|tie| seen.insert((tie.record.handle(), tie.kind, tie.subject.clone(), tie.place.path.clone())));
        Ok(ties)
    }

    fn is_large(&self, folder: &str) -> bool {
        self.snapshot.files(folder).nth(LARGE_FOLDER).is_some()
    }

    /// A package goes by its bare name, as in "a new `gift_cards` app". That counts if only one folder is called so,
    /// and the name is no plain word.
    fn ties_by_folder_name<'a>(&'a self, files: &[&'a str]) -> Vec<FileTie<'a>> {
        let mut ties = Vec::new();
        for &file in files.iter().take(MAX_BY_BARE_NAME) {
            for folder in paths::ancestors(file).filter(|folder| paths::file_name(folder).contains(['_', '-'])) {
                let name = paths::file_name(folder);
                let code = format!("`{name}`");
                let tie = |record: &'a Record| {
                    let start = record.document.text.find(&code)? + 1;
                    let place = record.place(start..start + name.len());
                    Some(FileTie::new(record, TieKind::Folder, place, folder.to_owned(), vec![file]))
                };
                let found: Vec<FileTie> =
                    self.records.raw.par_iter().filter(|record| !record.is_retired()).filter_map(tie).collect();
                let is_namesake =
                    |path: &str| paths::ancestors(path).any(|other| other != folder && paths::file_name(other) == name);
                if !found.is_empty() && self.snapshot.select(is_namesake).is_empty() {
                    ties.extend(found);
                }
            }
        }
        ties
    }

    fn ties_by_citation<'a>(&'a self, files: &[&'a str]) -> Result<Vec<FileTie<'a>>> {
        let mut ties = Vec::new();
        let outside_records: Vec<&str> =
            files.iter().copied().filter(|file| self.records_in(file).is_empty()).collect();
        for citation in Scanner::new(self, None).scan(self, &outside_records)?.added {
            let Ok(at) = files.binary_search(&citation.place.path.as_str()) else { continue };
            for cited in self.cited_anywhere(&citation) {
                let tie = |record: &'a Record, kind: TieKind| {
                    FileTie::new(record, kind, citation.place.clone(), cited.label.clone(), vec![files[at]])
                };
                let successors = self.home_of(cited).live_successors(cited);
                ties.extend((successors.is_empty() && is_live_or_rejected(cited)).then(|| tie(cited, TieKind::Cited)));
                ties.extend(successors.into_iter().map(|successor| tie(successor, TieKind::Successor)));
            }
        }
        Ok(ties)
    }

    fn ties_by_check<'a>(&'a self, files: &[&'a str]) -> Vec<FileTie<'a>> {
        let mut ties = Vec::new();
        for placed in self.checks().filter(|placed| !placed.check.is_off()) {
            let Some(globs) = &placed.check.file else { continue };
            let files: Vec<&str> = files.iter().copied().filter(|file| globs.covers(file)).collect();
            if !files.is_empty()
                && let Some(record) = self.enforced(placed)
            {
                let place = self.place_in_check(placed, "enforces");
                let tie = FileTie::new(record, TieKind::Declared, place, placed.check.name.clone(), files);
                ties.push(FileTie { is_by_check: true, ..tie });
            }
        }
        ties
    }

    fn ties_by_named_path<'a>(&'a self, files: &[&'a str]) -> Vec<FileTie<'a>> {
        let mut asked = AskedFiles::default();
        for &file in files {
            asked.names.insert(paths::file_name(file));
            paths::upwards(file).for_each(|path| asked.by_path.entry(path).or_default().push(file));
        }
        let mut ties = Vec::new();
        for (record, named) in self.named_paths(is_live_or_rejected, |named| self.match_of(named, &asked).is_some()) {
            let scope = named_path::scope_spans(&record.document);
            for reference in named {
                let Some((kind, subject, files)) = self.match_of(&reference, &asked) else { continue };
                let at = reference.place.span.start;
                // "Scope: the `engine` crate" says where a decision was made, not that it governs every file there.
                let is_binding = at < record.document.body_start() || record.document.field("appliesto").is_some();
                let is_declared =
                    scope.iter().any(|span| span.contains(&at)) && (is_binding || !self.is_large(&subject));
                // A rejected record says nothing of a whole folder.
                if kind == TieKind::File || !record.is_retired() {
                    let kind = if is_declared { TieKind::Declared } else { kind };
                    ties.push(FileTie::new(record, kind, reference.place, subject, files));
                }
            }
        }
        ties
    }

    /// How a named path takes in some of the files, the path or glob that it means, and those files.
    fn match_of<'a>(&self, reference: &Reference, asked: &AskedFiles<'a>) -> Option<(TieKind, String, Vec<&'a str>)> {
        let may_be_in_package = asked.names.contains(paths::file_name(reference.written()));
        let meanings = if may_be_in_package { self.paths_meant(reference) } else { reference.paths() };
        for (at, path) in meanings.iter().enumerate() {
            let Some(below) = asked.by_path.get(fixed_part(path)) else { continue };
            if meanings[..at].iter().any(|likelier| self.snapshot.find(likelier) != Found::Nothing) {
                break;
            }
            if !is_glob(path) {
                let kind = if below.contains(&path.as_str()) { TieKind::File } else { TieKind::Folder };
                return Some((kind, path.clone(), below.clone()));
            }
            let glob = Glob::new(path).ok()?;
            let files: Vec<&str> = below.iter().copied().filter(|file| glob.covers(file)).collect();
            if !files.is_empty() {
                return Some((TieKind::Glob, path.clone(), files));
            }
        }
        None
    }
}

/// How many records name each area.
pub(super) fn count_namers<'t>(ties: impl Iterator<Item = &'t FileTie<'t>>) -> HashMap<String, usize> {
    let mut namers: HashMap<&str, HashSet<RecordId>> = HashMap::default();
    for tie in ties {
        namers.entry(tie.area()).or_default().insert(tie.record.at);
    }
    namers.into_iter().map(|(area, records)| (area.to_owned(), records.len())).collect()
}

/// A rejected record is worth showing, so that no one tries its idea again.
pub(super) fn is_live_or_rejected(record: &Record) -> bool {
    !record.is_retired() || record.state == Some(State::Rejected)
}
