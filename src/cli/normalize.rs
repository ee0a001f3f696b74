//! `adrgate normalize`

use std::io::IsTerminal;
use std::num::NonZeroUsize;

use super::session::WriteArgs;
use super::{Exit, Terminal};
use crate::base::{Error, Result, phrasing};
use crate::command::normalize::Survey;
use crate::report::advice;

#[derive(clap::Args)]
#[command(mut_arg("profile", |arg| arg.hide(true)))]
#[command(mut_arg("log", |arg| arg.help("A log's folder (repeatable) [default: those of the `spec` layout]")))]
pub struct NormalizeArgs {
    /// How many records to restructure in this run
    #[arg(long, value_name = "N", default_value = "3")]
    limit: NonZeroUsize,
    /// Go ahead without asking
    #[arg(short, long)]
    yes: bool,
    #[command(flatten)]
    write: WriteArgs,
}

impl NormalizeArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let mut session = self.write.open()?;
        let mut draft = match session.side_to_normalize() {
            Ok(side) => session.gate.draft(side),
            Err(stop) => return self.write.refuse(stop, terminal),
        };
        let survey = Survey::new(&draft, self.limit.get())?;
        self.write.say(&advice::survey(&survey), terminal)?;
        if !(survey.batch.is_empty() || self.yes || self.write.dry_run || confirms(survey.batch.len(), terminal)?) {
            self.write.say("Nothing was written.\n", terminal)?;
            return self.write.conclude(&session, draft.into_patch(), terminal);
        }
        self.write.conclude(&session, survey.run(&mut draft).and_then(|()| draft.into_patch()), terminal)
    }
}

fn confirms(count: usize, terminal: &Terminal) -> Result<bool> {
    if !std::io::stdin().is_terminal() {
        return Err(Error::new("there is no terminal to ask on, so nothing was written")
            .help("pass `--yes` to go ahead, or `--dry-run` to see the diff"));
    }
    terminal.tell(&format!("Restructure {}? [y/N] ", phrasing::count(count, "record")));
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer).map_err(|cause| Error::io("read", "the answer", cause))?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}
