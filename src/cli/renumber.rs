//! `adrgate renumber`

use super::session::{Session, WriteArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command::renumber::{Base, Renumber};

#[derive(clap::Args)]
pub struct Args {
    /// The record: its path, its id or number, or words from its title
    #[arg(value_name = "FILE")]
    record: String,
    /// The new number [default: the next one free here, on the base and on fetched branches]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1_000_000_000))]
    to: Option<u64>,
    /// The branch that this one will merge into; citations added since are taken to mean this record
    /// [default: the remote's default branch, else HEAD]
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    #[command(flatten)]
    write: WriteArgs,
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        let workspace = &session.workspace;
        let base = Base::find(workspace, self.base.as_deref())?;
        // Comparing with the fork needs each file's id.
        let snapshot = if workspace.git.is_some() { workspace.work_tree_with_ids()? } else { workspace.work_tree()? };
        let mut draft = session.gate.draft(session.gate.side_with_records(snapshot)?);
        let path = session.find(&draft.start, &self.record)?;
        let fork = base.fork_side(workspace, &draft)?;
        let tips = session.tips(&draft.start, base.branch, &["refs/remotes/"])?;
        let renumber = Renumber { path: &path, to: self.to, tips: &tips, fork: fork.as_ref() };
        session.conclude(renumber.run(&mut draft).and_then(|()| draft.finish(&tips)), terminal)
    }
}
