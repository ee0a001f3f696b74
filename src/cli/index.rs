//! `adrgate index`

use super::session::{Session, WriteArgs};
use super::{Exit, Terminal};
use crate::edit;
use crate::error::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    write: WriteArgs,
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        let mut draft = session.draft()?;
        session.conclude(edit::index::index(&mut draft).and_then(|()| draft.finish(&[])), terminal)
    }
}
