//! `adrgate new`: adds a record that looks like its neighbours.

pub use super::author::Author;
pub use super::compose::{GivenField, GivenText, Request};

use super::select::{self, Named};
use super::{Caller, Draft, Event, Outcome, init, link};
use crate::base::{Error, paths};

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
            let name = paths::shell_word(old);
            let help =
                format!("leave out `--supersedes`, and run `adrgate supersede {name} --by …` once it is accepted");
            link::name_predecessor(draft, &path, old, &help)?;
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
