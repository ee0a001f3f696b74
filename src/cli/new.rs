//! `adrgate new`

use super::editor::{self, Editor};
use super::session::{SignatureArgs, WriteArgs};
use super::{Exit, Terminal};
use crate::base::{Result, phrasing};
use crate::command::new::{GivenField, GivenText, Proposal, Request};
use crate::command::select::RecordQuery;
use crate::document::State;

#[derive(clap::Args)]
pub struct NewArgs {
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
    /// A record that this one changes in part, and that stays in force (repeatable)
    #[arg(long, value_name = "RECORD")]
    amends: Vec<String>,
    /// A field of the header, such as Owner=web (repeatable)
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_field)]
    field: Vec<GivenField>,
    /// The record's number [default: the next one free here and on other branches]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1_000_000_000))]
    number: Option<u64>,
    /// Open the record in $VISUAL or $EDITOR
    #[arg(long, conflicts_with_all = ["dry_run", "format"])]
    edit: bool,
    #[command(flatten)]
    signature: SignatureArgs,
    #[command(flatten)]
    write: WriteArgs,
}

fn parse_section(text: &str) -> std::result::Result<(String, String), String> {
    match text.split_once('=') {
        Some((name, text)) if name.contains(char::is_alphanumeric) => Ok((phrasing::one_line(name), text.to_owned())),
        _ => Err("write it as \"NAME=TEXT\"".to_owned()),
    }
}

fn parse_field(text: &str) -> std::result::Result<GivenField, String> {
    let (label, value) = text.split_once('=').unwrap_or((text, ""));
    let (label, value) = (phrasing::one_line(label), phrasing::one_line(value));
    if value.is_empty() {
        return Err("write it as \"KEY=VALUE\"".to_owned());
    }
    if !label.starts_with(char::is_alphabetic)
        || label.contains(|c: char| c.is_ascii_punctuation() && !"-_".contains(c))
    {
        return Err("start the key with a letter, and use no punctuation in it but `-` and `_`".to_owned());
    }
    Ok(GivenField { label, value })
}

impl NewArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let editor = self.edit.then(Editor::find).transpose()?;
        let session = self.write.open()?;
        let proposal = Proposal {
            request: self.request(),
            supersedes: self.supersedes.iter().map(|typed| RecordQuery::new(&session.workspace, typed)).collect(),
            amends: self.amends.iter().map(|typed| RecordQuery::new(&session.workspace, typed)).collect(),
            profile: self.write.logs.profile.as_deref(),
        };
        let signature = self.signature.sign(&session);
        let mut draft = session.blank_draft()?;
        let file = match proposal.run(&mut draft, session.caller(&signature)) {
            Ok(address) => editor::file_of(&session.workspace, &*draft.side()?, &address),
            Err(stop) => return self.write.refuse(stop, terminal),
        };
        let exit = self.write.conclude(&session, draft.finish(&[]), terminal)?;
        // Other runs need not wait for someone's editing.
        drop(session);
        if let (Some(editor), Exit::Pass) = (editor, &exit) {
            editor.open(&file)?;
        }
        Ok(exit)
    }

    fn request(&self) -> Request {
        let content = GivenText {
            context: self.context.clone(),
            decision: self.decision.clone(),
            consequences: self.consequence.iter().map(|text| (None, text.clone())).collect(),
            sections: self.section.clone(),
            topics: Vec::new(),
            is_typed: true,
        };
        let title = phrasing::one_line(&self.title.join(" "));
        Request { fields: self.field.clone(), number: self.number, ..Request::new(title, State::Proposed, content) }
    }
}
