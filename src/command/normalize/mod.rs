//! `adrgate normalize`: restructures records into a profile's form, a batch at a time, without changing a word.

mod checklist;
mod header;
mod proof;
mod restructure;

use std::sync::Arc;

use memchr::memmem;
use rayon::prelude::*;

use super::follow::{Batch, follow};
use super::{Draft, Outcome, Stop};
use crate::base::{Error, Level, Result, RuleId, Splice, paths, phrasing};
use crate::check::Check;
use crate::config::Frozen;
use crate::document::Document;
use crate::document::id::Written;
use crate::edit::Action;
use crate::finding::Finding;
use crate::log::Record;
use crate::markup::Markup;
use crate::rules::broken_link;
use crate::side::Side;
use crate::snapshot::Content;
use checklist::Checklist;

pub const PROFILE: &str = "spec";
pub const USUAL_LOGS: &str = "docs/specs/**/adr";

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
    pub lines: Vec<String>,
    pub batch: Vec<String>,
    remaining: usize,
    checklist: Checklist,
}

impl Survey {
    pub fn new(draft: &Draft, limit: usize) -> Result<Survey> {
        let side = &draft.start;
        let mut checklist = Checklist::read(draft)?;
        let mut lines: Vec<String> = side
            .logs
            .iter()
            .flat_map(|log| &log.others)
            .map(|(path, reason)| format!("skipped {path}: {reason}"))
            .collect();
        let mut waiting: Vec<(String, String)> = Vec::new();
        for record in &side.records {
            match eligible(record) {
                Ok(id) => {
                    let entry = format!("{id}: {}", phrasing::excerpt(record.title().unwrap_or("")));
                    let is_done = checklist.enter(&entry, &record.path);
                    lines.push(format!("[{}] {entry} ({})", if is_done { 'x' } else { ' ' }, record.path));
                    waiting.extend((!is_done).then(|| (entry, record.path.clone())));
                }
                Err(reason) => lines.push(format!("skipped {}: {reason}", record.path)),
            }
        }
        let remaining = waiting.split_off(limit.min(waiting.len())).len();
        lines.extend((!waiting.is_empty()).then(|| "This batch:".to_owned()));
        lines.extend(waiting.iter().map(|(entry, path)| format!("  {entry} ({path})")));
        Ok(Survey { lines, batch: waiting.into_iter().map(|(_, path)| path).collect(), remaining, checklist })
    }

    pub fn run(mut self, draft: &mut Draft) -> Outcome<()> {
        let start = Arc::clone(&draft.start);
        repair_links(draft, &self.batch)?;
        let side = draft.side()?;
        let anchored = with_metadata_anchors(&side)?;
        let links_to_metadata = |record: &Record| {
            anchored.iter().any(|(path, text)| *path == record.path || text.contains(&record.name.stem))
        };
        let mut failures: Vec<Finding> = Vec::new();
        for record in self.batch.iter().filter_map(|path| side.record_at(path)) {
            let sections = &side.log_of(record).policy.sections;
            let original =
                Document::from_markdown(&record.document.text[record.document.text.start()..].replace("\r\n", "\n"));
            let id = eligible(record).unwrap_or_default();
            let result = restructure::restructure(
                &restructure::tidy(&original, &record.path, &side.snapshot),
                &id,
                sections,
                links_to_metadata(record),
            );
            match proof::verify(&original, &Document::from_markdown(&result), sections) {
                Ok(()) => draft.write(&record.path, Some(&record.document.text), result),
                Err(reason) => {
                    failures.push(Finding::on_file(record, format!("{id} cannot be restructured safely: {reason}")))
                }
            }
        }
        follow(draft, &side)?;
        let is_harm = |finding: &Finding| {
            finding.level == Level::Error
                || [RuleId::BrokenLink, RuleId::BrokenAnchor].iter().any(|rule| finding.is(*rule))
        };
        failures.extend(draft.introduced(&start, &[])?.into_iter().filter(is_harm));
        if !failures.is_empty() {
            let help = format!(
                "mend what is named above, or pass it over with a line `- [x] ({})` in {}",
                failures[0].place.path,
                checklist::PATH
            );
            return Err(Stop::Refused(Error::new("the batch was not written").help(help), failures));
        }
        self.checklist.tick(&self.batch);
        self.checklist.write(draft);
        draft.note(match (self.batch.len(), self.remaining) {
            (0, _) => "Every record is ticked; nothing is left to do.".to_owned(),
            (done, 0) => format!("Restructured {} with every word kept; none remain. Next: give the log `profile: {PROFILE}` with `adrgate init --profile {PROFILE}`, and commit.", phrasing::count(done, "record")),
            (done, left) => format!("Restructured {} with every word kept; {left} remain. Next: review the diff, then run `adrgate normalize` again.", phrasing::count(done, "record")),
        });
        Ok(())
    }
}

/// The Markdown files that link to some `#status` or `#date` heading, which must then stay a heading.
fn with_metadata_anchors(side: &Side) -> Result<Vec<(&str, String)>> {
    let markdown: Vec<&str> = side
        .snapshot
        .files("")
        .map(|(path, _)| path)
        .filter(|path| Markup::of(path) == Some(Markup::Markdown))
        .collect();
    let anchored = |path| match side.snapshot.read(path) {
        Ok(Some(Content::Bytes(bytes))) => ["#status", "#Status", "#date"]
            .iter()
            .any(|anchor| memmem::find(&bytes, anchor.as_bytes()).is_some())
            .then(|| Ok((path, String::from_utf8_lossy(&bytes).into_owned()))),
        other => other.err().map(Err),
    };
    markdown.into_par_iter().filter_map(anchored).collect()
}

/// The record's id as its new title gives it, or why it is passed over.
fn eligible(record: &Record) -> std::result::Result<String, &'static str> {
    let document = &record.document;
    if !document.is_read_in_full() || document.foreign_encoding.is_some() || document.has_invalid_frontmatter() {
        return Err(
            "it is not Markdown, or has a fault that `adrgate check` shows: its encoding, its frontmatter or a merge conflict",
        );
    }
    let title = document.title.as_ref().filter(|title| !title.text.is_empty()).ok_or("it has no title")?;
    let in_text = || {
        memmem::find_iter(document.text.as_bytes(), "ADR")
            .find_map(|at| Written::read(&document.text[at..]).filter(Written::has_record_prefix))
    };
    // A record that only cites others is still numbered by its own name.
    let id = match title.claim.as_deref() {
        Some((id, _)) if id.has_record_prefix() || in_text().is_some() => Some(id.clone()),
        _ => in_text().map(|cited| record.name.number().cloned().unwrap_or(cited)),
    };
    let id = id.ok_or("it has no ADR-NNN id in its title or text")?;
    // An id that is cited as `0007` stays `0007`.
    let width = id.digits.len().max(3);
    Ok(format!(
        "ADR-{:0width$}{}",
        id.number,
        if id.end - id.digits.end > id.suffix.len() { format!("-{}", id.suffix.to_uppercase()) } else { id.suffix }
    ))
}

/// Gives the batch's broken links the repairs that `--fix` would, except in tables, which stay verbatim.
fn repair_links(draft: &mut Draft, batch: &[String]) -> Result<()> {
    let side = draft.side()?;
    let mut repairs = Batch::default();
    let findings = Check { only: Some(&broken_link::RULE), ..Check::new(&side, None) }.run().findings;
    for finding in
        findings.iter().filter(|finding| finding.is(RuleId::BrokenLink) && batch.contains(&finding.place.path))
    {
        if let Some(Action::Edit { file, splices }) = finding.fix.as_ref().map(|fix| &fix.action) {
            let is_editable = |splice: &Splice| {
                side.record_at(&file.path)
                    .is_some_and(|record| !restructure::is_verbatim(&record.document, splice.span.start))
            };
            if splices.iter().all(is_editable) {
                repairs.offer(&file.path, &file.text, splices);
            }
        }
    }
    repairs.apply(draft);
    Ok(())
}

#[cfg(test)]
mod tests;
