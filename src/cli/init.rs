//! `adrgate init`

use std::path::PathBuf;

use super::session::{SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command::init::Init;

#[derive(clap::Args)]
#[command(mut_arg("profile", |arg| arg.help("The house style [default: madr for a new log; an existing one keeps its own]")))]
#[command(mut_arg("log", |arg| arg.hide(true)))]
pub struct InitArgs {
    /// The log's folder [default: the existing log, else the profile's usual folder]
    #[arg(long, value_name = "DIR", conflicts_with = "log")]
    dir: Option<PathBuf>,
    /// Add a short block on the log to a contributor's or an agent's guide, such as AGENTS.md (repeatable)
    #[arg(long, value_name = "FILE")]
    pointer: Vec<PathBuf>,
    /// Only write the errors that stand today into .adrgate-baseline, so that a check of the whole log passes
    #[arg(long, conflicts_with_all = ["pointer", "profile"])]
    allow_existing: bool,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl InitArgs {
    pub fn run(mut self, terminal: &Terminal) -> Result<Exit> {
        self.write.logs.log.extend(self.dir.take());
        // The profile is what init writes into the settings, so it must not also override them.
        let profile = self.write.logs.profile.take();
        let session = self.write.open()?;
        if self.allow_existing {
            return self.write.conclude(&session, session.plan_baseline(), terminal);
        }
        let guides = self.pointer.iter().map(|file| session.workspace.path(file)).collect::<Result<Vec<_>>>()?;
        let init = Init { profile: profile.as_deref(), guides: &guides };
        let mut draft = session.blank_draft()?;
        let outcome = init.run(&mut draft, &session.workspace.cwd, &self.signature.sign(&session));
        self.write.conclude(&session, outcome.and_then(|()| draft.finish(&[])), terminal)
    }
}
