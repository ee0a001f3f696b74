//! `adrgate index`

use super::session::{Session, WriteArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command;

#[derive(clap::Args)]
pub struct IndexArgs {
    #[command(flatten)]
    write: WriteArgs,
}

impl IndexArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        session.conclude(session.plan(command::index::index), terminal)
    }
}
