//! `adrgate index`

use super::session::WriteArgs;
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
        let session = self.write.open()?;
        self.write.conclude(&session, session.plan(command::index::index), terminal)
    }
}
