//! `adrgate extract`

use std::path::PathBuf;

use super::session::{SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::{Result, phrasing};
use crate::command::extract::Extract;

#[derive(clap::Args)]
pub struct ExtractArgs {
    /// A file with `### ADR: Title` headings, each with a Context, a Decision and a Rationale
    plan: PathBuf,
    /// The story that the plan belongs to; each record names it (required in a `story` log)
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    story: Option<String>,
    /// Also list the new records in this file's section 7, or its section on decisions
    #[arg(long, value_name = "FILE")]
    architecture_doc: Option<PathBuf>,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl ExtractArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = self.write.open()?;
        let plan = session.workspace.path(&self.plan)?;
        let architecture = self.architecture_doc.map(|file| session.workspace.path(&file)).transpose()?;
        let story = self.story.as_deref().map(phrasing::one_line);
        let extract = Extract {
            plan: &plan,
            story: story.as_deref(),
            architecture: architecture.as_deref(),
            profile: self.write.logs.profile.as_deref(),
        };
        let signature = self.signature.sign(&session);
        let caller = session.caller(&signature);
        let mut draft = session.blank_draft()?;
        self.write.conclude(&session, extract.run(&mut draft, caller).and_then(|()| draft.finish(&[])), terminal)
    }
}
