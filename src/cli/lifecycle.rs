//! `adrgate propose`, `accept`, `reject`, `deprecate` and `supersede`

use std::sync::Arc;

use super::editor::Editor;
use super::session::{Session, SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::Result;
use crate::command::{Draft, Outcome, lifecycle};
use crate::document::State;

#[derive(clap::Args)]
pub struct LifecycleArgs {
    /// The record: its path, its id or number, or words from its title
    record: String,
    /// Why, which is kept in the record (required to reject)
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl LifecycleArgs {
    pub fn run(self, to: State, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        let mut draft = session.draft()?;
        let path = session.find(&draft.start, &self.record)?;
        let reason = self.reason.as_deref();
        let outcome = lifecycle::settle(&mut draft, &path, to, reason, &session.signature(&self.signature));
        conclude(&session, draft, outcome, terminal)
    }
}

#[derive(clap::Args)]
pub struct SupersedeArgs {
    /// The record to retire: its path, its id or number, or words from its title
    old: String,
    /// The record that replaces it
    #[arg(long, value_name = "NEW")]
    by: String,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl SupersedeArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        let mut draft = session.draft()?;
        let (old, new) = (session.find(&draft.start, &self.old)?, session.find(&draft.start, &self.by)?);
        let outcome = lifecycle::supersede(&mut draft, &old, &new, &session.signature(&self.signature));
        conclude(&session, draft, outcome, terminal)
    }
}

#[derive(clap::Args)]
pub struct ProposeArgs {
    /// The proposal: its path, its id or number, or words from its title
    record: String,
    /// Open the record in $VISUAL or $EDITOR
    #[arg(long, conflicts_with_all = ["dry_run", "format"])]
    edit: bool,
    #[command(flatten)]
    write: WriteArgs,
}

impl ProposeArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let editor = self.edit.then(Editor::find).transpose()?;
        let session = Session::open(&self.write)?;
        let mut draft = session.draft()?;
        let path = session.find(&draft.start, &self.record)?;
        let outcome = lifecycle::propose(&mut draft, &path);
        let exit = conclude(&session, draft, outcome, terminal)?;
        let file = session.workspace.root.join(path);
        // Other runs need not wait for someone's editing.
        drop(session);
        if let (Some(editor), Exit::Pass) = (editor, exit) {
            editor.open(&file)?;
        }
        Ok(exit)
    }
}

fn conclude(session: &Session, draft: Draft, outcome: Outcome<()>, terminal: &Terminal) -> Result<Exit> {
    let start = Arc::clone(&draft.start);
    let plan = outcome.and_then(|()| draft.finish(&[]));
    session.conclude(plan.map_err(|stop| lifecycle::with_misfiled(stop, &start)), terminal)
}
