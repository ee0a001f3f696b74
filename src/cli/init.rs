//! `adrgate init`

use std::path::PathBuf;

use super::session::{Session, SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::base::patch::Patch;
use crate::command::{Outcome, init};

#[derive(clap::Args)]
#[command(mut_arg("profile", |arg| arg.help("The house style [default: madr for a new log; an existing one keeps its own]")))]
#[command(mut_arg("log", |arg| arg.hide(true)))]
pub struct Args {
    /// The log's folder [default: the existing log, else the profile's usual folder]
    #[arg(long, value_name = "DIR", conflicts_with = "log")]
    dir: Option<PathBuf>,
    /// Add a short block on the log to a contributor's or an agent's guide, such as AGENTS.md
    #[arg(long, value_name = "FILE")]
    pointer: Option<PathBuf>,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl Args {
    pub fn run(mut self, terminal: &Terminal) -> Result<Exit> {
        self.write.logs.log.extend(self.dir.take());
        // The profile is what init writes into the settings, so it must not also override them.
        let profile = self.write.logs.profile.take();
        let session = Session::open(&self.write)?;
        session.conclude(self.patch(&session, profile.as_deref()), terminal)
    }

    fn patch(&self, session: &Session, profile: Option<&str>) -> Outcome<(Patch, Vec<crate::command::Event>)> {
        let mut draft = session.blank_draft()?;
        let dir =
            session.log_dir(&draft)?.map_or_else(|| init::usual_dir(profile.unwrap_or(init::DEFAULT_PROFILE)), Ok)?;
        match draft.start.logs.iter().any(|log| log.dir == dir && !log.records.is_empty()) {
            true => init::adopt(&mut draft, &dir, profile)?,
            false => init::start(&mut draft, &dir, profile, &session.signature(&self.signature))?,
        }
        if let Some(guide) = &self.pointer {
            init::write_pointer(&mut draft, &session.workspace.path(guide)?, &dir)?;
        }
        draft.note(
            "Next: run `adrgate hook install` to check each commit, and `adrgate new \"Title\"` to propose a decision."
                .to_owned(),
        );
        draft.finish(&[])
    }
}
