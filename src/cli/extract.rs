//! `adrgate extract`

use std::path::PathBuf;

use super::new::ALL_BRANCHES;
use super::session::{Session, SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::patch::Patch;
use crate::base::{Result, phrasing};
use crate::command::extract::{self, Plan};
use crate::command::new::Author;
use crate::command::{Outcome, init};

#[derive(clap::Args)]
pub struct Args {
    /// A Markdown file with `### ADR: Title` headings, each with Context, Decision and Rationale bullets
    plan: PathBuf,
    /// The story that the plan belongs to; each record names it
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    story: String,
    /// Also list the new records in this file's section 7, or its section on decisions
    #[arg(long, value_name = "FILE")]
    architecture_doc: Option<PathBuf>,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        session.conclude(self.patch(&session), terminal)
    }

    fn patch(&self, session: &Session) -> Outcome<(Patch, Vec<crate::command::Event>)> {
        let mut draft = session.blank_draft()?;
        let plan = Plan::read(&draft, &session.workspace.path(&self.plan)?)?;
        if let Some(notice) = plan.notice() {
            return Ok((Patch::default(), vec![crate::command::Event::Note(notice)]));
        }
        let profile = self.write.logs.profile.as_deref().unwrap_or(extract::DEFAULT_PROFILE);
        let dir = session.log_dir(&draft)?.map_or_else(|| init::usual_dir(profile), Ok)?;
        let is_established = draft.start.settings.entry_for(&dir).is_some()
            || draft.start.logs.iter().any(|log| log.dir == dir && !log.records.is_empty());
        if !is_established {
            init::declare(&mut draft, &dir, profile)?;
            draft.note(format!("There was no decision log, so one was started in {dir} with the `{profile}` profile."));
        }
        let architecture = self.architecture_doc.as_ref().map(|file| session.workspace.path(file)).transpose()?;
        let (tips, signature) =
            (session.tips(&*draft.side()?, None, &ALL_BRANCHES)?, session.signature(&self.signature));
        let author = Author { dir: &dir, cwd: &session.workspace.cwd, tips: &tips, signature: &signature };
        plan.extract(&mut draft, author, &phrasing::one_line(&self.story), architecture.as_deref())?;
        draft.finish(&[])
    }
}
