//! The commands that change files. Each works on a [`Draft`], which ends as a verified patch.

pub mod amend;
mod compose;
mod draft;
mod event;
pub mod extract;
pub mod fix;
mod follow;
pub mod index;
pub mod init;
pub mod lifecycle;
pub mod link;
mod moves;
pub mod new;
pub mod normalize;
pub mod renumber;
pub mod select;
pub mod session;

pub use draft::Draft;
pub use event::{Effects, Event, InferredBullet, LeftCitation, Obstacle, RecordInfo};

use crate::base::Error;
use crate::edit::changelog::Stamp;
use crate::finding::Finding;
use crate::load::Side;
use crate::numbering::OutsideNumbers;

pub type Outcome<T> = Result<T, Stop>;

/// Why a command changed nothing.
#[derive(Debug)]
pub enum Stop {
    /// The command could not run: exit code 2.
    Failed(Error),
    /// The change is not legal, for these findings if there are any: exit code 1.
    Refused(Error, Vec<Finding>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

impl Stop {
    fn refuse(message: impl Into<String>, help: impl Into<String>) -> Stop {
        Stop::Refused(Error::new(message).help(help), Vec::new())
    }
}

/// The day and the person that a change is made by.
#[derive(Debug, Clone)]
pub struct Signature {
    pub date: String,
    /// As `HHMMSS`.
    pub time: String,
    pub author: Option<String>,
}

impl Signature {
    fn stamp(&self) -> Result<Stamp<'_>, Error> {
        let help = "pass `--author NAME`, or set git's `user.name`";
        let unknown = || Error::new("this log's profile records an author, and none is known").help(help);
        Ok(Stamp { date: &self.date, author: self.author.as_deref().ok_or_else(unknown)? })
    }
}

/// Who runs a command that adds records, and from where.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// The current folder, from the repository's root.
    pub cwd: &'a str,
    pub signature: &'a Signature,
    pub numbers: &'a dyn NumberSource,
}

/// The repository around a draft.
pub trait NumberSource {
    /// What lays claim to numbers from outside the logs of `side`.
    fn outside(&self, side: &Side) -> Result<OutsideNumbers, Error>;
}

/// For a log that no other branch has a claim on, such as one that is just being started.
pub struct NoRepository;

impl NumberSource for NoRepository {
    fn outside(&self, _: &Side) -> Result<OutsideNumbers, Error> {
        Ok(OutsideNumbers::default())
    }
}

#[cfg(test)]
mod tests;
