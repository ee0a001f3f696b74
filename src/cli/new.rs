//! `adrgate new`

use std::process::Command;

use super::session::{self, Session, SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::patch::Patch;
use crate::base::{Error, Result, phrasing};
use crate::command::new::{Author, Content, Request};
use crate::command::{Outcome, init};
use crate::document::State;

pub const ALL_BRANCHES: [&str; 2] = ["refs/heads/", "refs/remotes/"];

#[derive(clap::Args)]
pub struct Args {
    /// The decision in a few words, such as "Use a queue"
    #[arg(required = true)]
    title: Vec<String>,
    /// A paragraph of the Context section (repeatable)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    context: Vec<String>,
    /// A paragraph of the Decision section (repeatable)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    decision: Vec<String>,
    /// A bullet of the Consequences section (repeatable)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    consequence: Vec<String>,
    /// Text for any other section (repeatable)
    #[arg(long, value_name = "NAME=TEXT", value_parser = parse_section)]
    section: Vec<(String, String)>,
    /// A record that this one replaces once it is accepted (repeatable)
    #[arg(long, value_name = "RECORD")]
    supersedes: Vec<String>,
    /// Open the record in $VISUAL or $EDITOR
    #[arg(long, conflicts_with = "dry_run")]
    edit: bool,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

fn parse_section(text: &str) -> std::result::Result<(String, String), String> {
    let parts = text.split_once('=').filter(|(name, _)| name.contains(char::is_alphanumeric));
    parts
        .map(|(name, text)| (phrasing::one_line(name), text.to_owned()))
        .ok_or_else(|| "write it as \"NAME=TEXT\"".to_owned())
}

impl Args {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let editor = self.edit.then(editor).transpose()?;
        let session = Session::open(&self.write)?;
        let (path, done) = match self.patch(&session) {
            Ok(made) => made,
            Err(stop) => return session::refuse(stop, terminal),
        };
        let exit = session.conclude(Ok(done), terminal)?;
        let file = session.workspace.root.join(path);
        // Other runs need not wait for someone's editing.
        drop(session);
        if let Some(editor) = editor {
            // As for git, the setting is a piece of shell, such as `code --wait`.
            let (shell, flag, line) =
                if cfg!(windows) { ("cmd", "/C", editor.clone()) } else { ("sh", "-c", format!("{editor} \"$0\"")) };
            let failed =
                Command::new(shell).args([flag, &line]).arg(file).status().map_or(true, |status| !status.success());
            if failed {
                return Err(Error::new(format!("the editor `{editor}` failed"))
                    .help("the record was written all the same; open it by hand"));
            }
        }
        Ok(exit)
    }

    fn patch(&self, session: &Session) -> Outcome<(String, (Patch, Vec<crate::command::Event>))> {
        let signature = session.signature(&self.signature);
        let mut draft = session.blank_draft()?;
        let profile = self.write.logs.profile.as_deref();
        let dir = match session.log_dir(&draft)? {
            Some(dir) => dir,
            None => {
                let dir = init::usual_dir(profile.unwrap_or(init::DEFAULT_PROFILE))?;
                draft.note("There was no decision log, so `adrgate init` ran first.".to_owned());
                init::start(&mut draft, &dir, profile, &signature)?;
                dir
            }
        };
        let side = draft.side()?;
        let tips = session.tips(&side, None, &ALL_BRANCHES)?;
        let supersedes: Vec<String> =
            self.supersedes.iter().map(|typed| session.find(&side, typed)).collect::<Result<_>>()?;
        let consequences = self.consequence.iter().map(|text| (None, text.clone())).collect();
        let content = Content {
            context: self.context.clone(),
            decision: self.decision.clone(),
            consequences,
            sections: self.section.clone(),
        };
        let request = Request {
            title: phrasing::one_line(&self.title.join(" ")),
            state: State::Proposed,
            content,
            keys: Vec::new(),
        };
        let path = Author { dir: &dir, cwd: &session.workspace.cwd, tips: &tips, signature: &signature }.propose(
            &mut draft,
            &request,
            &supersedes,
        )?;
        Ok((path, draft.finish(&[])?))
    }
}

fn editor() -> Result<String> {
    let named = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty()));
    named.ok_or_else(|| {
        Error::new("`--edit` needs an editor, and EDITOR is not set").help("set it, or leave out `--edit`")
    })
}
