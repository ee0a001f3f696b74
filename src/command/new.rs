//! `adrgate new`: adds a record that looks like its neighbours.

pub use super::compose::{Content, Request};

use super::compose::Composer;
use super::follow::follow;
use super::{Draft, Outcome, Signature, Stop, standing};
use crate::base::{Error, paths};
use crate::edit::relation;
use crate::edit::status::Restatement;
use crate::log::{Record, Tip};
use crate::markup::Markup;
use crate::rules;

/// Where and by whom records are added.
#[derive(Clone, Copy)]
pub struct Author<'a> {
    /// The log's folder.
    pub dir: &'a str,
    pub cwd: &'a str,
    pub tips: &'a [Tip],
    pub signature: &'a Signature,
}

impl Author<'_> {
    /// Adds a record and its index rows, and returns its path.
    pub fn add(&self, draft: &mut Draft, request: &Request) -> Outcome<String> {
        self.add_with(draft, request, |_, request| request.clone())
    }

    /// `relative_to` adapts the request to the path that the record gets.
    pub fn add_with(
        &self,
        draft: &mut Draft,
        request: &Request,
        relative_to: impl Fn(&str, &Request) -> Request,
    ) -> Outcome<String> {
        let side = draft.side()?;
        let unusable =
            || Error::new(format!("{} cannot hold a log", self.dir)).help("name a folder inside the repository");
        let log = side.logs.position(|log| log.dir == self.dir).ok_or_else(unusable)?;
        let path = Composer::new(&side, log, self.cwd, self.tips, request, self.signature).path()?;
        if side.snapshot.entry(&path).is_some() {
            return Err(Stop::refuse(
                format!("{path} exists already"),
                "give the record another title, or edit that one",
            ));
        }
        let request = relative_to(&path, request);
        draft.write(&path, None, Composer::new(&side, log, self.cwd, self.tips, &request, self.signature).text(&path)?);
        draft.with_record(&path, |draft, side, record| {
            // A log that keeps no statuses still needs to know that this record is only proposed.
            let restatement = Restatement { catalog: side, record, state: request.state, successor: None, date: None };
            Ok(draft.edit(
                record,
                record.document.statuses.is_empty().then(|| restatement.splices()).flatten().unwrap_or_default(),
            )?)
        })?;
        draft.demand(&rules::duplicate_title::RULE, &path);
        follow(draft, &side)?;
        Ok(path)
    }

    /// `adrgate new`. `supersedes` are paths of records, which stay as they are until this one is accepted.
    pub fn propose(&self, draft: &mut Draft, request: &Request, supersedes: &[String]) -> Outcome<String> {
        let path = self.add(draft, request)?;
        for old in supersedes {
            let before = draft.side()?;
            draft.with_record(&path, |draft, side, record| {
                let Some(old) = side.record_at(old) else { return Ok(()) };
                if let Some(state) = old.state.filter(|state| state.is_retired()) {
                    return Err(Stop::refuse(
                        format!("{} is {state} already", old.label),
                        "supersede the record that is in force instead",
                    ));
                }
                Ok(draft.edit(record, relation::supersedes(side, record, old).into_iter().collect())?)
            })?;
            follow(draft, &before)?;
            draft.note(format!("{old} stays in force until this record is accepted."));
        }
        let is_other_format = |record: &Record| record.document.markup != Markup::Markdown;
        if draft.start.records.iter().filter(|record| paths::is_within(&record.path, self.dir)).any(is_other_format) {
            draft.note(
                "This log has reStructuredText or AsciiDoc records, but adrgate writes only Markdown.".to_owned(),
            );
        }
        let notes = draft.with_record(&path, |_, _, record| Ok(standing(record)))?;
        draft.notes(notes);
        Ok(path)
    }
}
