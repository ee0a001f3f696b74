//! `adrgate index`

use super::session::WriteArgs;
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command;

pub fn run(write: &WriteArgs, terminal: &Terminal) -> Result<Exit> {
    let session = write.open()?;
    write.conclude(&session, session.plan(command::index::index), terminal)
}
