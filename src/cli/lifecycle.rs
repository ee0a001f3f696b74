//! `adrgate propose`, `accept`, `reject`, `deprecate`, `supersede`, `amend` and `link`

use std::sync::Arc;

use super::editor::Editor;
use super::session::{Session, SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::{Result, words};
use crate::command::{Draft, Event, Outcome, amend, lifecycle, link};
use crate::document::{State, Verb};
use crate::report::advice;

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
        change(&session, terminal, |draft| {
            let path = session.find(&draft.start, &self.record)?;
            lifecycle::settle(draft, &path, to, self.reason.as_deref(), &session.signature(&self.signature))
        })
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
        change(&session, terminal, |draft| {
            let (old, new) = (session.find(&draft.start, &self.old)?, session.find(&draft.start, &self.by)?);
            lifecycle::supersede(draft, &old, &new, &session.signature(&self.signature))
        })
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
        let mut path = String::new();
        let exit = change(&session, terminal, |draft| {
            path = session.find(&draft.start, &self.record)?;
            lifecycle::propose(draft, &path)
        })?;
        let file = session.workspace.root.join(path);
        // Other runs need not wait for someone's editing.
        drop(session);
        if let (Some(editor), Exit::Pass) = (editor, exit) {
            editor.open(&file)?;
        }
        Ok(exit)
    }
}

#[derive(clap::Args)]
pub struct AmendArgs {
    /// The record: its path, its id or number, or words from its title
    record: String,
    /// What changes, and why
    #[arg(long, allow_hyphen_values = true)]
    text: String,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl AmendArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        change(&session, terminal, |draft| {
            let path = session.find(&draft.start, &self.record)?;
            amend::amend(draft, &path, &self.text, &session.signature(&self.signature))
        })
    }
}

#[derive(clap::Args)]
pub struct LinkArgs {
    /// A record: its path, its id or number, or words from its title
    from: String,
    /// amends, depends-on, implements, extends or related; or a reverse, such as amended-by
    #[arg(value_parser = parse_relation)]
    relation: Verb,
    /// The other record
    to: String,
    #[command(flatten)]
    write: WriteArgs,
}

impl LinkArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(&self.write)?;
        change(&session, terminal, |draft| {
            let (from, to) = (session.find(&draft.start, &self.from)?, session.find(&draft.start, &self.to)?);
            link::link(draft, &from, self.relation, &to)
        })
    }
}

fn parse_relation(text: &str) -> std::result::Result<Verb, String> {
    Verb::of_key(&words::fold(text)).ok_or_else(|| words::suggestion(text, &Verb::ALL.map(Verb::name)))
}

fn change(session: &Session, terminal: &Terminal, command: impl FnOnce(&mut Draft) -> Outcome<()>) -> Result<Exit> {
    let mut draft = session.draft()?;
    let start = Arc::clone(&draft.start);
    let plan = command(&mut draft).and_then(|()| draft.finish(&[]));
    // A record's folder may be what misled its user about its state.
    if plan.is_err() {
        terminal.tell(&advice::render(Event::misfiled(&start).as_slice()));
    }
    session.conclude(plan, terminal)
}
