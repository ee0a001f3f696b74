//! `adrgate normalize`: restructures records into a profile's form, a batch at a time, without changing a word.

mod checklist;
mod header;
mod identity;
mod proof;
mod restructure;
mod sections;

use std::sync::Arc;

use foldhash::HashSet;
use memchr::memmem;
use rayon::prelude::*;

use self::checklist::Checklist;
use super::fix::Fixer;
use super::follow::follow;
use super::{Draft, Event, Outcome, Stop};
use crate::base::{Error, Level, Result, RuleId, paths, phrasing};
use crate::check::Check;
use crate::config::{Frozen, profile};
use crate::document::Document;
use crate::edit::{FileEdit, Fix};
use crate::finding::Finding;
use crate::load::Side;
use crate::log::{Record, discover};
use crate::markup::Markup;
use crate::rules::broken_link;
use crate::snapshot::{Content, Snapshot};

pub const PROFILE: &str = "spec";

/// The logs to work on where none is named.
pub fn usual_logs(snapshot: &Snapshot) -> Result<Vec<String>> {
    let usual = profile::usual_logs(PROFILE).ok_or_else(|| Error::new("name a log with `--log DIR`"))?;
    let logs = discover::folders_matching(snapshot, &usual);
    if logs.is_empty() {
        return Err(Error::new(format!("there is no log at {}", usual.text)).help("name one with `--log DIR`"));
    }
    Ok(logs)
}

/// Refuses logs whose own settings forbid rewriting settled records.
pub fn require_unfrozen(side: &Side) -> Outcome<()> {
    match side.logs.iter().find(|log| matches!(log.policy.frozen, Some(Frozen::Amend | Frozen::Strict))) {
        Some(log) => Err(Stop::refuse(
            format!("{} is frozen, so its records are not restructured", paths::display(&log.dir)),
            "set `frozen: off` for it while you normalize",
        )),
        None => Ok(()),
    }
}

/// The records to do next, and what there is to say about the others.
pub struct Survey {
    pub entries: Vec<SurveyedFile>,
    pub batch: Vec<Task>,
    remaining: usize,
    checklist: Checklist,
}

/// A file in one of the logs.
pub enum SurveyedFile {
    Skipped { path: String, reason: String },
    Done(Task),
    Waiting(Task),
}

/// A record on the checklist.
#[derive(Clone)]
pub struct Task {
    /// The record's id and title.
    pub name: String,
    pub path: String,
}

impl Survey {
    pub fn new(draft: &Draft, limit: usize) -> Result<Survey> {
        let side = &draft.start;
        let mut checklist = Checklist::read(draft)?;
        let mut entries = Vec::new();
        for (path, reason) in side.logs.iter().flat_map(|log| &log.others) {
            entries.push(SurveyedFile::Skipped { path: path.clone(), reason: reason.describe().to_owned() });
        }
        let mut batch = Vec::new();
        for record in &side.records {
            let path = record.address().to_owned();
            let task = match eligible(side, record) {
                Ok(id) => Task { name: format!("{id}: {}", phrasing::excerpt(record.title().unwrap_or(""))), path },
                Err(reason) => {
                    entries.push(SurveyedFile::Skipped { path, reason: reason.to_owned() });
                    continue;
                }
            };
            if checklist.enter(&task.name, &task.path) {
                entries.push(SurveyedFile::Done(task));
            } else {
                batch.push(task.clone());
                entries.push(SurveyedFile::Waiting(task));
            }
        }
        let remaining = batch.len().saturating_sub(limit);
        batch.truncate(limit);
        Ok(Survey { entries, batch, remaining, checklist })
    }

    pub fn run(mut self, draft: &mut Draft) -> Outcome<()> {
        let start = Arc::clone(&draft.start);
        let batch: Vec<String> = self.batch.into_iter().map(|task| task.path).collect();
        repair_links(draft, &batch)?;
        let side = draft.side()?;
        require_none(broken_links(draft, &side, &batch))?;
        let anchored = with_metadata_anchors(&side)?;
        let mut failures = Vec::new();
        for record in batch.iter().filter_map(|path| side.record_at(path)) {
            let keeps_anchors =
                anchored.iter().any(|(path, text)| *path == record.path || text.contains(&record.name.stem));
            let id = eligible(&side, record).unwrap_or_default();
            match restructured(&side, record, &id, keeps_anchors) {
                Ok(result) => {
                    draft.put(&record.path, Some(&record.document.text), result);
                    draft.rearranged.insert(record.path.clone());
                }
                Err(reason) => {
                    failures.push(Finding::on_file(record, format!("{id} cannot be restructured safely: {reason}")));
                }
            }
        }
        follow(draft, &side)?;
        failures.extend(draft.introduced(&start, &[])?.into_iter().filter(is_damage));
        require_none(failures)?;
        self.checklist.tick(&batch);
        self.checklist.write(draft);
        let undeclared = undeclared_logs(&start);
        draft.events.push(Event::Normalized { done: batch.len(), remaining: self.remaining, undeclared });
        Ok(())
    }
}

/// The record's new text, or why it would not be faithful.
fn restructured(side: &Side, record: &Record, id: &str, keeps_anchors: bool) -> std::result::Result<String, String> {
    let Document { text, markup, .. } = &*record.document;
    let sections = side.log_of(record).policy.sections.iter();
    let order: &Vec<String> = &sections.map(|name| name.spelling_in(&record.document).to_owned()).collect();
    let original = Document::parse(&text[text.start()..].replace("\r\n", "\n"), *markup);
    let tidied = restructure::tidy(&original, &record.path, &side.snapshot);
    let result = restructure::restructure(&tidied, id, order, keeps_anchors);
    proof::verify(&original, &tidied, &Document::parse(&result, *markup), order)?;
    Ok(result)
}

/// Whether a new finding stops the batch. A title with a wider id than the profile's does not: `init` keeps that width.
fn is_damage(finding: &Finding) -> bool {
    (finding.level == Level::Error && !finding.is(RuleId::BadTitle))
        || finding.is(RuleId::BrokenLink)
        || finding.is(RuleId::BrokenAnchor)
}

/// The paths and texts of the documents that link to some Status or Date heading, which must then stay a heading.
fn with_metadata_anchors(side: &Side) -> Result<Vec<(&str, String)>> {
    const FRAGMENTS: [&str; 3] = ["#status", "#Status", "#date"];
    let paths: Vec<&str> =
        side.snapshot.files("").map(|(path, _)| path).filter(|path| Markup::of(path).is_some()).collect();
    let read = |path| {
        let Some(Content::Bytes(bytes)) = side.snapshot.read(path)? else { return Ok(None) };
        let has_one = FRAGMENTS.iter().any(|fragment| memmem::find(&bytes, fragment.as_bytes()).is_some());
        Ok(has_one.then(|| (path, String::from_utf8_lossy(&bytes).into_owned())))
    };
    paths.into_par_iter().map(read).filter_map(Result::transpose).collect()
}

/// The record's id as its new title gives it, or why it is passed over.
fn eligible(side: &Side, record: &Record) -> std::result::Result<String, &'static str> {
    let document = &record.document;
    if !document.is_read_in_full() || document.foreign_encoding.is_some() || document.has_invalid_frontmatter() {
        return Err("it has a fault that `adrgate check` shows: its encoding, its frontmatter or a merge conflict");
    }
    if record.is_entry() {
        return Err("it is an entry of a log that is kept in one file, and the profile needs a file for each record");
    }
    if record.title().is_none_or(str::is_empty) {
        return Err("it has no title");
    }
    identity::own_id(side, record)
}

/// The logs that have records on the checklist, and whose settings do not give them the profile yet.
fn undeclared_logs(side: &Side) -> Vec<String> {
    let mut dirs = Vec::new();
    for log in &side.logs {
        let declared = side.settings.entry_for(&log.dir).and_then(|entry| entry.profile);
        let has_tasks = side.records_of(log).iter().any(|record| eligible(side, record).is_ok());
        if has_tasks && declared.is_none_or(|name| name.0 != log.policy.profile) {
            dirs.push(log.dir.clone());
        }
    }
    dirs
}

fn broken_links(draft: &Draft, side: &Side, batch: &[String]) -> Vec<Finding> {
    let batch: HashSet<&str> = batch.iter().map(String::as_str).collect();
    let check = Check { only: Some(&broken_link::RULE), waived: &draft.waived.0, ..Check::whole(side) };
    let mut findings = check.run().findings;
    findings.retain(|finding| finding.is(RuleId::BrokenLink) && batch.contains(finding.place.path.as_str()));
    findings
}

/// Stops the run if anything was found.
fn require_none(mut failures: Vec<Finding>) -> Outcome<()> {
    let Some(first) = failures.first() else { return Ok(()) };
    let (path, checklist) = (&first.place.path, checklist::PATH);
    let help = format!("mend what is named above, or pass it over with a line `- [x] ({path})` in {checklist}");
    for failure in &mut failures {
        failure.level = Level::Error;
    }
    Err(Stop::Refused(Error::new("the batch was not written").help(help), failures))
}

/// Gives the batch's broken links the repairs that `--fix` would, except in tables, which stay verbatim.
fn repair_links(draft: &mut Draft, batch: &[String]) -> Outcome<()> {
    let side = draft.side()?;
    let is_editable = |FileEdit { file, splices }: &FileEdit| {
        let record = side.record_at(&file.path);
        record.is_some_and(|record| splices.iter().all(|it| !restructure::is_verbatim(&record.document, it.span.start)))
    };
    let findings = broken_links(draft, &side, batch);
    let wanted = findings.iter().filter(|finding| finding.fix.iter().flat_map(Fix::edits).all(is_editable));
    let mut fixer = Fixer::new(draft.clone());
    fixer.try_repairs(&findings, &wanted.collect::<Vec<_>>())?;
    *draft = fixer.draft;
    Ok(())
}

#[cfg(test)]
mod tests;
