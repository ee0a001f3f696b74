//! Finds each thing that ties a record to some files.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::base::{Place, Result, paths};
use crate::document::State;
use crate::load::Side;
use crate::log::Record;
use crate::reference::citation::Scanner;
use crate::reference::mention::{self, Mention};
use crate::snapshot::Found;

/// The strongest first.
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

pub struct Tie<'a> {
    pub record: &'a Record,
    pub kind: TieKind,
    /// The citation, the mention or the check.
    pub place: Place,
    /// The path or glob that is named, the id that is cited, or the check's name.
    pub subject: String,
    /// The files that it is about, of those that were asked for.
    pub files: Vec<&'a str>,
}

/// The files that were asked about, under their own paths, under each folder above them, and by their names.
#[derive(Default)]
struct Asked<'a> {
    by_path: HashMap<&'a str, Vec<&'a str>>,
    names: HashSet<&'a str>,
}

impl Side {
    /// The ties of live and of rejected records to `paths`, which need not exist. A folder stands for its files too.
    pub fn ties<'a>(&'a self, paths: &[&'a str]) -> Result<Vec<Tie<'a>>> {
        let below = paths.iter().flat_map(|path| self.snapshot.files(path)).map(|(file, _)| file);
        let mut files: Vec<&str> = paths.iter().copied().chain(below).collect();
        files.sort_unstable();
        files.dedup();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let mut ties = self.ties_by_citation(&files)?;
        ties.extend(self.ties_by_check(&files));
        ties.extend(self.ties_by_mention(&files));
        Ok(ties)
    }

    fn ties_by_citation<'a>(&'a self, files: &[&'a str]) -> Result<Vec<Tie<'a>>> {
        let mut ties = Vec::new();
        let outside_records: Vec<&str> = files.iter().copied().filter(|file| self.record_at(file).is_none()).collect();
        for citation in Scanner::new(self, None).scan(self, &outside_records)?.added {
            let Ok(at) = files.binary_search(&citation.place.path.as_str()) else { continue };
            for cited in self.cited(&citation) {
                let (record, kind) = match self.live_end(cited) {
                    Some(end) if end.at != cited.at => (end, TieKind::Successor),
                    _ if is_worth_telling(cited) => (cited, TieKind::Cited),
                    _ => continue,
                };
                ties.push(Tie {
                    record,
                    kind,
                    place: citation.place.clone(),
                    subject: cited.label.clone(),
                    files: vec![files[at]],
                });
            }
        }
        Ok(ties)
    }

    fn ties_by_check<'a>(&'a self, files: &[&'a str]) -> Vec<Tie<'a>> {
        let mut ties = Vec::new();
        for log in &self.logs {
            for check in &log.policy.checks {
                let (Some(record), Some(globs)) = (self.enforced(log, check), &check.file) else { continue };
                let files: Vec<&str> = files.iter().copied().filter(|file| globs.covers(file)).collect();
                if !files.is_empty() && !check.is_off() {
                    let place = self.settings.place_in_check(&log.dir, check, "enforces");
                    ties.push(Tie { record, kind: TieKind::Declared, place, subject: check.name.clone(), files });
                }
            }
        }
        ties
    }

    fn ties_by_mention<'a>(&'a self, files: &[&'a str]) -> Vec<Tie<'a>> {
        let mut asked = Asked::default();
        for &file in files {
            asked.names.insert(paths::file_name(file));
            paths::upwards(file).for_each(|path| asked.by_path.entry(path).or_default().push(file));
        }
        let mentions = self.mentions_in(is_worth_telling, |mention| self.tie(mention, &asked).is_some());
        let mut ties = Vec::new();
        for of_record in mentions.chunk_by(|a, b| a.record.at == b.record.at) {
            let scope = mention::scope_spans(&of_record[0].record.document);
            for mention in of_record {
                let Some(tie) = self.tie(mention, &asked) else { continue };
                let is_declared = scope.iter().any(|span| span.contains(&mention.span.start));
                // What was turned down says nothing of a whole folder.
                if tie.kind == TieKind::File || !mention.record.is_retired() {
                    ties.push(if is_declared { Tie { kind: TieKind::Declared, ..tie } } else { tie });
                }
            }
        }
        ties
    }

    /// The tie that a mention makes, if it names any of the files.
    fn tie<'a>(&'a self, mention: &Mention<'a>, asked: &Asked<'a>) -> Option<Tie<'a>> {
        let mut readings = mention.readings();
        if asked.names.contains(paths::file_name(mention.written())) {
            readings.extend(self.reading_in_package(mention));
        }
        for (at, reading) in readings.iter().enumerate() {
            let Some(below) = asked.by_path.get(reading.fixed_part()) else { continue };
            if readings[..at].iter().any(|likelier| self.snapshot.find(&likelier.path) != Found::Nothing) {
                break;
            }
            let (kind, files) = match reading.glob_folder() {
                Some(_) => {
                    let glob = reading.glob()?;
                    (TieKind::Glob, below.iter().copied().filter(|file| glob.covers(file)).collect())
                }
                None if below.contains(&reading.path.as_str()) => (TieKind::File, below.clone()),
                None => (TieKind::Folder, below.clone()),
            };
            if !files.is_empty() {
                let (record, subject) = (mention.record, reading.path.clone());
                return Some(Tie { record, kind, place: record.place(mention.span.clone()), subject, files });
            }
        }
        None
    }
}

/// A rejected record is, so that no one tries it again.
fn is_worth_telling(record: &Record) -> bool {
    !record.is_retired() || record.state == Some(State::Rejected)
}
