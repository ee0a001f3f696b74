//! `adrgate accept`, `reject`, `deprecate` and `supersede`

use super::session::{Session, SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command::lifecycle;
use crate::document::State;

#[derive(clap::Args)]
pub struct Args {
    /// The record: its path, its id or number, or words from its title
    record: String,
    /// Why, which is kept in the record (required to reject)
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl Args {
    pub fn run(self, to: State, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        let mut draft = session.draft()?;
        let path = session.find(&draft.start, &self.record)?;
        let reason = self.reason.as_deref();
        let outcome = lifecycle::settle(&mut draft, &path, to, reason, &session.signature(&self.signature));
        session.conclude(outcome.and_then(|()| draft.finish(&[])), terminal)
    }
}

#[derive(clap::Args)]
pub struct SupersedeArgs {
    /// The record to retire: its path, its id or number, or words from its title
    old: String,
    /// The record that replaces it
    #[arg(long, value_name = "NEW")]
    by: String,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl SupersedeArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        let mut draft = session.draft()?;
        let (old, new) = (session.find(&draft.start, &self.old)?, session.find(&draft.start, &self.by)?);
        let outcome = lifecycle::supersede(&mut draft, &old, &new, &session.signature(&self.signature));
        session.conclude(outcome.and_then(|()| draft.finish(&[])), terminal)
    }
}
