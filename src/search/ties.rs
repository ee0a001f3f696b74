//! Finds each thing that ties a record to some files.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::base::{Place, Result, paths};
use crate::config::Glob;
use crate::document::State;
use crate::load::Side;
use crate::log::Record;
use crate::reference::{Reference, Scanner, fixed_part, is_glob, named_path};
use crate::snapshot::Found;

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
}

/// One reason why a record matters for some files.
pub struct FileTie<'a> {
    pub record: &'a Record,
    pub kind: TieKind,
    /// The citation, the named path or the check.
    pub place: Place,
    /// The path or glob that is named, the id that is cited, or the check's name.
    pub subject: String,
    /// The files that it is about, of those that were asked for.
    pub files: Vec<&'a str>,
}

/// The files that were asked about, under their own paths, under each folder above them, and by their names.
#[derive(Default)]
struct AskedFiles<'a> {
    by_path: HashMap<&'a str, Vec<&'a str>>,
    names: HashSet<&'a str>,
}

impl Side {
    /// The ties of live and of rejected records to `paths`, which need not exist. A folder stands for its files too.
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
        Ok(ties)
    }

    fn ties_by_citation<'a>(&'a self, files: &[&'a str]) -> Result<Vec<FileTie<'a>>> {
        let mut ties = Vec::new();
        let outside_records: Vec<&str> = files.iter().copied().filter(|file| self.record_at(file).is_none()).collect();
        for citation in Scanner::new(self, None).scan(self, &outside_records)?.added {
            let Ok(at) = files.binary_search(&citation.place.path.as_str()) else { continue };
            for cited in self.cited(&citation) {
                let (record, kind) = match self.live_end(cited) {
                    Some(end) if end.at != cited.at => (end, TieKind::Successor),
                    _ if is_live_or_rejected(cited) => (cited, TieKind::Cited),
                    _ => continue,
                };
                let (place, subject) = (citation.place.clone(), cited.label.clone());
                ties.push(FileTie { record, kind, place, subject, files: vec![files[at]] });
            }
        }
        Ok(ties)
    }

    fn ties_by_check<'a>(&'a self, files: &[&'a str]) -> Vec<FileTie<'a>> {
        let mut ties = Vec::new();
        for log in &self.logs {
            for check in &log.policy.checks {
                let (Some(record), Some(globs)) = (self.enforced(log, check), &check.file) else { continue };
                let files: Vec<&str> = files.iter().copied().filter(|file| globs.covers(file)).collect();
                if !files.is_empty() && !check.is_off() {
                    let place = self.settings.place_in_check(&log.dir, check, "enforces");
                    ties.push(FileTie { record, kind: TieKind::Declared, place, subject: check.name.clone(), files });
                }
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
                let is_declared = scope.iter().any(|span| span.contains(&reference.place.span.start));
                // A rejected record says nothing of a whole folder.
                if kind == TieKind::File || !record.is_retired() {
                    let kind = if is_declared { TieKind::Declared } else { kind };
                    ties.push(FileTie { record, kind, place: reference.place, subject, files });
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

/// A rejected record is worth showing, so that no one tries its idea again.
fn is_live_or_rejected(record: &Record) -> bool {
    !record.is_retired() || record.state == Some(State::Rejected)
}
