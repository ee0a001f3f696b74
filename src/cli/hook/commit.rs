//! `adrgate hook pre-commit`, which the pre-commit framework calls at every stage.

use super::variable;
use crate::base::Result;
use crate::cli::options::{self, GateArgs};
use crate::cli::{Exit, Terminal, fix};
use crate::command::session::{Session, WriteMode, require_finished};
use crate::integration::commit_hook::HookReason;
use crate::load;
use crate::report::Report;
use crate::snapshot::is_null_id;

#[derive(clap::Args)]
pub struct CommitArgs {
    /// Repair the tracked files in the work tree first, and fail if any changed so that they can be staged
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    gate: GateArgs,
}

const OLD_ERRORS_HELP: &str = "help: with nothing staged, `pre-commit run` checks the whole log, so errors from before count too; \
    `adrgate init --allow-existing` allows those that stand today\n";

/// Why the hook runs, as the pre-commit framework's variables tell it.
fn hook_reason() -> HookReason {
    let from = variable("PRE_COMMIT_FROM_REF").filter(|from| !is_null_id(from));
    let to = variable("PRE_COMMIT_TO_REF").or_else(|| variable("PRE_COMMIT_LOCAL_BRANCH"));
    match (variable("PRE_COMMIT_REMOTE_NAME"), from, to) {
        (Some(remote), old, Some(local)) => {
            HookReason::Push { remote, target: variable("PRE_COMMIT_REMOTE_BRANCH"), local, old }
        }
        (None, Some(from), Some(to)) => HookReason::Range { from, to },
        _ if variable("PRE_COMMIT").is_some() && variable("GIT_INDEX_FILE").is_none() => HookReason::ByHand,
        _ => HookReason::Commit,
    }
}

impl CommitArgs {
    pub fn run(self, terminal: &Terminal) -> Result<Exit> {
        let workspace = load::workspace()?;
        let (gate, filter) = (self.gate.gate(&workspace)?, self.gate.filter());
        if self.fix {
            let session = Session::new(workspace, gate, WriteMode::Write)?;
            let compare = || hook_reason().comparison_to_repair(&session.workspace);
            let done = fix::repair(&session, compare, &filter, &self.gate, GateArgs::publish_from_hook, terminal)?;
            if !done.changed_files {
                return Ok(done.exit);
            }
            terminal.tell("Stage the repairs, and commit again.\n");
            return Ok(Exit::Fail);
        }
        require_finished(&workspace)?;
        let comparison = hook_reason().comparison(&workspace)?;
        if self.gate.may_be_silent() && !filter.all && gate.is_out_of_reach(&comparison) {
            options::skip_drop((gate, comparison));
            return Ok(Exit::Pass);
        }
        let run = gate.run(&comparison, workspace.git.as_ref())?;
        let mut report = Report::with_tried_repairs(&gate, &run, &filter);
        if self.gate.format.is_none() {
            report = report.without_changes();
        }
        let exit = self.gate.publish_from_hook(&report, terminal);
        if matches!(hook_reason(), HookReason::ByHand) && run.change.is_none() && report.summary.errors > 0 {
            terminal.tell(OLD_ERRORS_HELP);
        }
        options::skip_drop((gate, run, comparison));
        exit
    }
}
