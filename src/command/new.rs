//! `adrgate new`: adds a record that looks like its neighbours.

pub use super::author::Author;
pub use super::compose::{GivenField, GivenText, Request};

use super::follow::follow;
use super::select::{self, Named};
use super::{Caller, Draft, Event, Outcome, Stop, Subject, init, link};
use crate::base::Error;
use crate::document::Verb;
use crate::edit::relation;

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
        let outside = caller.numbers.outside(&side)?;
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
        let author = Author { dir: &dir, cwd: caller.cwd, outside: &outside, signature: caller.signature };
        let path = author.add(draft, &self.request)?;
        draft.concerned.push(path.clone());
        draft.concerned.extend(predecessors.iter().chain(&amended).map(|&old| old.clone()));
        for old in amended {
            link::name_amended(draft, &path, old)?;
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
        let after = draft.side()?;
        if let (Some(new), Some(old)) = (after.record_at(path), after.record_at(&old.path))
            && !relation::is_written(&after, new, Verb::Supersedes, old)
        {
            return Err(Stop::refuse(
                format!("this log's records have no place to say that they supersede {}", old.label),
                format!(
                    "leave out `--supersedes`, and run `adrgate supersede {} --by …` once it is accepted",
                    old.path
                ),
            ));
        }
        follow(draft, side)?;
        draft.events.push(Event::StaysInForce { record: Subject::of(old) });
        Ok(())
    })
}
