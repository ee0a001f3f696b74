//! `adrgate renumber`

use super::session::{Session, WriteArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command::renumber::Renumber;
use crate::snapshot::{Branch, Commit, Repository};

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
        let git = if self.base.is_some() {
            Some(session.workspace.repository("`--base`")?)
        } else {
            session.workspace.git.as_ref()
        };
        let snapshot =
            if git.is_some() { session.workspace.work_tree_with_ids()? } else { session.workspace.work_tree()? };
        let mut draft = session.gate.draft(session.gate.side_with_records(snapshot)?);
        let path = session.find(&draft.start, &self.record)?;
        let (base, fork) = git.map(|git| self.base_and_fork(git)).transpose()?.unwrap_or_default();
        let fork = git
            .zip(fork)
            .map(|(git, fork)| session.gate.loader.side(git.tree_beside(Some(fork), &draft.snapshot)?))
            .transpose()?;
        let tips = session.tips(&draft.start, base, &["refs/remotes/"])?;
        let renumber = Renumber { path: &path, to: self.to, tips: &tips, fork: fork.as_ref() };
        session.conclude(renumber.run(&mut draft).and_then(|()| draft.finish(&tips)), terminal)
    }

    fn base_and_fork(&self, git: &Repository) -> Result<(Option<Branch>, Option<Commit>)> {
        let heads: Vec<Commit> = git.head()?.into_iter().chain(git.merge_heads()).collect();
        let Some(name) = &self.base else {
            let base = git.default_branch(None);
            let fork = base.as_ref().and_then(|(_, tip)| git.try_merge_base(*tip, &heads));
            return Ok((base, fork.or(heads.last().copied())));
        };
        let tip = git.commit(name)?;
        Ok((Some((name.clone(), tip)), Some(git.merge_base(tip, &heads, name)?)))
    }
}
