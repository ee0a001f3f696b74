//! `adrgate renumber`

use super::session::WriteArgs;
use super::{Exit, Terminal};
use crate::base::Result;

#[derive(clap::Args)]
pub struct RenumberArgs {
    /// The record: its path, its id or number, or words from its title
    #[arg(value_name = "FILE")]
    record: String,
    /// The new number [default: the next one free here, on other branches and in other work trees]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1_000_000_000))]
    to: Option<u64>,
    /// The branch that this one will merge into; citations added since are taken to mean this record
    /// [default: the remote's default branch, else HEAD]
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    #[command(flatten)]
    write: WriteArgs,
}

impl RenumberArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = self.write.open()?;
        self.write.conclude(&session, session.plan_renumber(&self.record, self.to, self.base.as_deref()), terminal)
    }
}
