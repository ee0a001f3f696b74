//! `adrgate propose`, `accept`, `reject`, `deprecate`, `supersede`, `amend` and `link`

use std::path::PathBuf;
use std::sync::Arc;

use super::editor::{self, Editor};
use super::session::{SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::{Result, words};
use crate::command::select::RecordQuery;
use crate::command::session::Session;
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
        change(&self.write, terminal, |session, draft| {
            let path = session.find(&draft.start, &self.record)?;
            lifecycle::settle(draft, &path, to, self.reason.as_deref(), &self.signature.sign(session))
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
        change(&self.write, terminal, |session, draft| {
            let (start, signature) = (Arc::clone(&draft.start), self.signature.sign(session));
            let old = session.find(&start, &self.old)?;
            match RecordQuery::new(&session.workspace, &self.by).find_anywhere(&start)? {
                new if new.import.is_some() => lifecycle::supersede_by_import(draft, &old, new, &signature),
                new => lifecycle::supersede(draft, &old, new.address(), &signature),
            }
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
        let mut file = PathBuf::new();
        let exit = change(&self.write, terminal, |session, draft| {
            let path = session.find(&draft.start, &self.record)?;
            file = editor::file_of(&session.workspace, &draft.start, &path);
            lifecycle::propose(draft, &path)
        })?;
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
        change(&self.write, terminal, |session, draft| {
            let path = session.find(&draft.start, &self.record)?;
            amend::amend(draft, &path, &self.text, &self.signature.sign(session))
        })
    }
}

#[derive(clap::Args)]
pub struct LinkArgs {
    /// A record: its path, its id or number, or words from its title
    from: String,
    /// amends, depends-on, implements, extends or related; a reverse, such as amended-by; or applies-to
    #[arg(value_parser = parse_relation)]
    relation: LinkKind,
    /// The other record, or after applies-to a file, a folder or a glob
    to: String,
    #[command(flatten)]
    write: WriteArgs,
}

impl LinkArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        change(&self.write, terminal, |session, draft| {
            let from = session.find(&draft.start, &self.from)?;
            match self.relation {
                LinkKind::Relation(verb) => {
                    let start = Arc::clone(&draft.start);
                    match RecordQuery::new(&session.workspace, &self.to).find_anywhere(&start)? {
                        to if to.import.is_some() => link::link_to_import(draft, &from, verb, to),
                        to => link::link(draft, &from, verb, to.address()),
                    }
                }
                LinkKind::AppliesTo => link::apply_to(draft, &from, &session.workspace.path(self.to.as_ref())?),
            }
        })
    }
}

#[derive(Clone, Copy)]
enum LinkKind {
    Relation(Verb),
    AppliesTo,
}

fn parse_relation(text: &str) -> std::result::Result<LinkKind, String> {
    const APPLIES_TO: &str = "applies-to";
    match Verb::of_key(&words::fold(text)) {
        Some(verb) => Ok(LinkKind::Relation(verb)),
        None if words::fold(text) == words::fold(APPLIES_TO) => Ok(LinkKind::AppliesTo),
        None => Err(words::suggestion(text, &[&Verb::ALL.map(Verb::name)[..], &[APPLIES_TO]].concat())),
    }
}

fn change(
    write: &WriteArgs,
    terminal: &Terminal,
    command: impl FnOnce(&Session, &mut Draft) -> Outcome<()>,
) -> Result<Exit> {
    let session = write.open()?;
    let mut draft = session.draft()?;
    let start = Arc::clone(&draft.start);
    let plan = command(&session, &mut draft).and_then(|()| draft.finish(&[]));
    // A record's folder may be what misled its user about its state.
    if plan.is_err() {
        terminal.tell(&advice::render(Event::misfiled(&start).as_slice()));
    }
    write.conclude(&session, plan, terminal)
}
