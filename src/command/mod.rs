//! The commands that change files. Each works on a [`Draft`], which ends as a verified patch.

mod compose;
mod draft;
mod event;
pub mod extract;
pub mod fix;
mod follow;
pub mod index;
pub mod init;
pub mod lifecycle;
mod moves;
pub mod new;
pub mod normalize;
pub mod renumber;
pub mod select;

pub use draft::Draft;
pub use event::Event;

use crate::base::{Error, paths, phrasing};
use crate::document::State;
use crate::edit::changelog::Stamp;
use crate::finding::Finding;
use crate::log::Record;

pub type Outcome<T> = Result<T, Stop>;

/// Why a command changed nothing.
#[derive(Debug)]
pub enum Stop {
    /// It could not run: exit code 2.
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
    pub author: Option<String>,
}

impl Signature {
    fn stamp(&self) -> Result<Stamp<'_>, Error> {
        let help = "pass `--author NAME`, or set git's `user.name`";
        let author = self
            .author
            .as_deref()
            .ok_or_else(|| Error::new("this log's profile records an author, and none is known").help(help))?;
        Ok(Stamp { date: &self.date, author })
    }
}

/// A record's state, whether it is in force, and what to do next.
fn standing(record: &Record) -> Vec<String> {
    let name = paths::shell_word(&record.path);
    let (state, next) = match record.state {
        Some(State::Accepted) => {
            ("accepted and in force".to_owned(), "commit it; `adrgate check --staged` checks what you stage".to_owned())
        }
        Some(state) if state.is_retired() => (
            format!("{state} and not in force"),
            "commit it; `adrgate check --citations` finds code that still cites it".to_owned(),
        ),
        _ => (
            "proposed and not in force yet".to_owned(),
            format!(
                "once it is written and agreed, run `adrgate accept {name}`, or `adrgate reject {name} --reason \"…\"`"
            ),
        ),
    };
    let inferred = record
        .document
        .inferred_bullets()
        .map(|span| format!("Still to confirm: {}", phrasing::excerpt(&record.document.text[span])));
    let headline =
        format!("{} ({}) is {state}.", record.label, phrasing::excerpt(record.title().unwrap_or("untitled")));
    std::iter::once(headline).chain(inferred).chain([format!("Next: {next}.")]).collect()
}

#[cfg(test)]
mod tests;
