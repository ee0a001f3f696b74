//! `adrgate new`: adds a record that looks like its neighbours.

pub use super::compose::{Content, GivenField, Request};

use super::compose::Composer;
use super::follow::follow;
use super::select::{self, Named};
use super::{Caller, Draft, Event, Outcome, Signature, Stop, Subject, amendment, init};
use crate::base::{Error, RuleId};
use crate::edit::relation;
use crate::edit::status::Restatement;
use crate::log::Tip;
use crate::rules;

/// A record to propose.
pub struct Proposal<'a> {
    pub request: Request,
    /// Records that stay as they are until this one is accepted.
    pub supersedes: Vec<Named>,
    /// Records that stay in force, with the changes that this one makes.
    pub amends: Vec<Named>,
    /// For the log that is started where there is none.
    pub profile: Option<&'a str>,
}

impl Proposal<'_> {
    /// Returns the new record's path.
    pub fn run(&self, draft: &mut Draft, caller: Caller) -> Outcome<String> {
        let dir = self.log_dir(draft, caller)?;
        let side = draft.side()?;
        let tips = (caller.read_tips)(&side)?;
        let mut predecessors = Vec::new();
        for named in &self.supersedes {
            predecessors.push(&named.find(&side)?.path);
        }
        let mut amended = Vec::new();
        for named in &self.amends {
            let old = named.find(&side)?;
            if predecessors.contains(&&old.path) {
                let error = Error::new(format!("{} cannot be both amended and superseded", old.label));
                return Err(error.help("use `--amends` if it stays in force, and `--supersedes` if not").into());
            }
            amended.push(&old.path);
        }
        let author = Author { dir: &dir, cwd: caller.cwd, tips: &tips, signature: caller.signature };
        let path = author.add(draft, &self.request)?;
        draft.concerned.push(path.clone());
        draft.concerned.extend(predecessors.iter().chain(&amended).map(|&old| old.clone()));
        for old in amended {
            amendment::name_amended(draft, &path, old)?;
        }
        for old in predecessors {
            name_predecessor(draft, &path, old)?;
        }
        let standing = draft.with_record(&path, |_, _, record| Ok(Event::standing(record)))?;
        draft.events.push(standing);
        Ok(path)
    }

    /// The folder of the log to add to, which is started if there is none.
    fn log_dir(&self, draft: &mut Draft, caller: Caller) -> Outcome<String> {
        if let Some(dir) = select::log_dir(draft, caller.cwd)? {
            return Ok(dir);
        }
        let dir = init::usual_dir(self.profile.unwrap_or(init::DEFAULT_PROFILE))?;
        draft.events.push(Event::InitRanFirst);
        init::start(draft, &dir, self.profile, caller.signature)?;
        Ok(dir)
    }
}

/// Has the record at `path` say that it supersedes the one at `old`.
fn name_predecessor(draft: &mut Draft, path: &str, old: &str) -> Outcome<()> {
    draft.with_record(path, |draft, side, record| {
        let Some(old) = side.record_at(old) else { return Ok(()) };
        if let Some(state) = old.state.filter(|state| state.is_retired()) {
            return Err(Stop::refuse(
                format!("{} is {state} already", old.label),
                "supersede the record that is in force instead",
            ));
        }
        draft.edit(record, relation::supersedes(side, record, old).into_iter().collect())?;
        follow(draft, side)?;
        draft.events.push(Event::StaysInForce { record: Subject::of(old) });
        Ok(())
    })
}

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
        let composer = Composer::new(&side, log, self.cwd, self.tips, request, self.signature);
        if request.number.is_some() && !draft.waived.contains(&RuleId::DuplicateId) {
            composer.require_free_number(&side, self.tips)?;
        }
        let path = composer.path()?;
        if side.snapshot.entry(&path).is_some() {
            return Err(Stop::refuse(
                format!("{path} exists already"),
                "give the record another title, or edit that one",
            ));
        }
        let request = relative_to(&path, request);
        draft.write(&path, None, Composer::new(&side, log, self.cwd, self.tips, &request, self.signature).text(&path)?);
        draft.with_record(&path, |draft, side, record| {
            if request.number.is_some() && record.name.number().is_none() {
                return Err(Stop::refuse(format!("{path} would have no number in its name"), "leave out `--number`"));
            }
            if !record.document.statuses.is_empty() {
                return Ok(());
            }
            // A log that keeps no statuses still needs to know that this record is only proposed.
            let restatement = Restatement { catalog: side, record, state: request.state, successor: None, date: None };
            Ok(draft.edit(record, restatement.splices().unwrap_or_default())?)
        })?;
        draft.demand(&rules::duplicate_title::RULE, &path);
        follow(draft, &side)?;
        Ok(path)
    }
}
