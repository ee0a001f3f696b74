//! What every writing command does before and after its own work: lock, plan and apply.

use std::fs::File;

use super::fix::conflicts;
use super::renumber::{Base, Renumber};
use super::select::RecordQuery;
use super::{Caller, Draft, Effects, NumberSource, Outcome, Signature, init, normalize};
use crate::base::patch::Patch;
use crate::base::{Error, Result, phrasing};
use crate::check::{Gate, require};
use crate::config;
use crate::load::Side;
use crate::log::BranchNumbers;
use crate::markup::Markup;
use crate::numbering::{OutsideNumbers, outside};
use crate::snapshot::{Branch, Workspace};
use crate::write::{self, Journal, Unfinished};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WriteMode {
    Write,
    DryRun,
}

/// A checked patch, and what to tell the user once it is written.
pub type CheckedPatch = (Patch, Effects);

pub struct Session {
    pub workspace: Workspace,
    pub gate: Gate,
    pub mode: WriteMode,
    _lock: Option<File>,
}

impl Session {
    /// Takes the lock, so nothing may have been read from the work tree yet.
    pub fn new(workspace: Workspace, gate: Gate, mode: WriteMode) -> Result<Session> {
        let lock = (mode == WriteMode::Write).then(|| write::lock(&workspace)).transpose()?;
        Ok(Session { workspace, gate, mode, _lock: lock })
    }

    /// Does the rest of a run that was cut short, if there is one. A dry run only finds it.
    pub fn complete_interrupted(&self) -> Result<Option<Unfinished>> {
        let writes = self.mode == WriteMode::Write;
        let unfinished = unfinished(&self.workspace, writes)?;
        if let Some(unfinished) = unfinished.as_ref().filter(|_| writes) {
            write::complete(&Journal::of(&self.workspace), unfinished)?;
        }
        Ok(unfinished)
    }

    pub fn require_finished(&self) -> Result<()> {
        unfinished(&self.workspace, self.mode == WriteMode::Write)?.map_or(Ok(()), |rest| Err(interrupted(&rest)))
    }

    /// A draft of a work tree that need not have a log.
    pub fn blank_draft(&self) -> Result<Draft<'_>> {
        let start = self.gate.loader.side(self.workspace.work_tree()?)?;
        self.gate.require_no_log_left_behind(&self.workspace, &start)?;
        self.draft_of(start)
    }

    pub fn draft(&self) -> Result<Draft<'_>> {
        self.draft_of(self.gate.side_with_records(self.workspace.work_tree()?)?)
    }

    fn draft_of(&self, start: Side) -> Result<Draft<'_>> {
        self.gate.require_waived_checks(&start)?;
        start.snapshot.skip_missing();
        let mut draft = self.gate.draft(start);
        conflicts::resolve(&mut draft, |_| true)?;
        Ok(draft)
    }

    /// Runs `command` on a draft of the work tree, and checks the result. Nothing is written.
    /// The logs need hold no record.
    pub fn plan(&self, command: impl FnOnce(&mut Draft) -> Outcome<()>) -> Outcome<CheckedPatch> {
        let start = self.gate.loader.side(self.workspace.work_tree()?)?;
        require::folders(&self.gate.options.logs, &start.settings, &[&start.snapshot])?;
        if start.logs.is_empty() {
            let help =
                "name its folder with `--log DIR` or under `logs:` in .adrgate.yml, or start one with `adrgate init`";
            return Err(Error::new("no decision log was found").help(help).into());
        }
        let mut draft = self.draft_of(start)?;
        command(&mut draft)?;
        draft.finish(&[])
    }

    /// Writes down the errors that stand. Only the baseline changes, so a conflict in an index is not resolved.
    pub fn plan_baseline(&self) -> Outcome<CheckedPatch> {
        let mut draft = self.gate.draft(self.gate.side_with_records(self.workspace.work_tree()?)?);
        init::allow_existing(&mut draft, &self.gate.options)?;
        draft.into_patch()
    }

    /// Writes the patch. A dry run stops short of that, but meets the same refusals.
    pub fn apply(&self, patch: &Patch) -> Result<()> {
        self.require_visible(patch)?;
        match self.mode {
            WriteMode::Write => write::apply(&Journal::of(&self.workspace), patch),
            WriteMode::DryRun => write::rehearse(&Journal::of(&self.workspace), patch),
        }
    }

    /// Refuses to put a file where git ignores it. No later command would see it: a record would lose its number to the
    /// next one, and a view would stay missing.
    fn require_visible(&self, patch: &Patch) -> Result<()> {
        let placed = patch.changes.iter().filter(|change| change.from.is_none() || change.moves());
        let needed = placed.filter(|change| change.from.is_none() || Markup::of(&change.to).is_some());
        self.workspace
            .require_not_ignored(needed.map(|change| change.to.as_str()).filter(|path| *path != config::DIR_FILE))
    }

    /// The given date and author, or else today and git's user.
    pub fn sign(&self, date: Option<String>, author: Option<String>) -> Signature {
        let author = author.or_else(|| self.workspace.git.as_ref()?.config("user.name"));
        let author = author.map(|name| phrasing::one_line(&name)).filter(|name| !name.is_empty());
        Signature {
            date: date.unwrap_or_else(|| self.gate.today().to_string()),
            time: jiff::ZonedDateTime::now().strftime("%H%M%S").to_string(),
            author,
        }
    }

    pub fn caller<'a>(&'a self, signature: &'a Signature) -> Caller<'a> {
        Caller { cwd: &self.workspace.cwd, signature, numbers: self }
    }

    /// The path of the record that the user means.
    pub fn find(&self, side: &Side, typed: &str) -> Result<String> {
        Ok(RecordQuery::new(&self.workspace, typed).find(side)?.address().to_owned())
    }

    /// The logs that `normalize` may restructure, read under the profile that it gives them.
    pub fn side_to_normalize(&mut self) -> Outcome<Side> {
        let snapshot = self.workspace.work_tree()?;
        let mut logs = self.gate.options.logs.clone();
        if logs.is_empty() {
            logs = normalize::usual_logs(&snapshot)?;
        }
        // The logs' own settings say whether they are frozen.
        self.gate.rescope(logs.clone(), None);
        normalize::require_unfrozen(&self.gate.side_with_records(snapshot.clone())?)?;
        self.gate.rescope(logs, Some(normalize::PROFILE));
        Ok(self.gate.loader.side(snapshot)?)
    }

    /// Gives the record that was `typed` the number `to`, or the next free one.
    pub fn plan_renumber(&self, typed: &str, to: Option<u64>, base: Option<&str>) -> Outcome<CheckedPatch> {
        let workspace = &self.workspace;
        let base = Base::find(workspace, base)?;
        // Comparing with the fork needs each file's id.
        let snapshot = if workspace.git.is_some() { workspace.work_tree_with_ids()? } else { workspace.work_tree()? };
        let mut draft = self.draft_of(self.gate.side_with_records(snapshot)?)?;
        let path = self.find(&draft.start, typed)?;
        let fork = base.fork_side(workspace, &draft)?;
        let tips = self.shared_tips(&draft.start, base.branch)?;
        let outside = self.outside(&draft.start)?;
        Renumber { path: &path, to, tips: &tips, outside: &outside, fork: fork.as_ref() }.run(&mut draft)?;
        if let Some(git) = &workspace.git {
            super::renumber::note_pending_citations(git, &mut draft, &path)?;
        }
        draft.finish(&tips)
    }

    /// The numbers on `base` and on the remotes' branches.
    fn shared_tips(&self, side: &Side, base: Option<Branch>) -> Result<Vec<BranchNumbers>> {
        let Some(git) = &self.workspace.git else { return Ok(Vec::new()) };
        let mut branches = Vec::from_iter(base);
        branches.extend(git.branches("refs/remotes/"));
        outside::tips(git, side, &branches, &git.heads()?)
    }
}

/// Refuses a work tree that a run left half changed. What is left may lie outside the logs, where no rule looks.
pub fn require_finished(workspace: &Workspace) -> Result<()> {
    unfinished(workspace, false)?.map_or(Ok(()), |rest| Err(interrupted(&rest)))
}

/// What an interrupted run left to do. One that has been undone is forgotten, so that nothing can wake it.
fn unfinished(workspace: &Workspace, has_lock: bool) -> Result<Option<Unfinished>> {
    let journal = Journal::of(workspace);
    if !journal.exists() {
        return Ok(None);
    }
    journal.require_own()?;
    // Without the lock, the journal may be that of a run that has only just begun.
    let lock = if has_lock { None } else { write::try_lock(workspace) };
    let unfinished = journal.unfinished();
    if unfinished.is_none() && (has_lock || lock.is_some()) {
        journal.discard()?;
    }
    Ok(unfinished)
}

fn interrupted(unfinished: &Unfinished) -> Error {
    let paths: Vec<&str> = unfinished.paths().collect();
    let (count, first) = (phrasing::count(paths.len(), "file"), paths.first().unwrap_or(&""));
    Error::new(format!("an earlier run was interrupted with {count} still to change, starting with {first}"))
        .help("no text is lost; run `adrgate check --fix`, which completes it")
}

impl NumberSource for Session {
    fn outside(&self, side: &Side) -> Result<OutsideNumbers> {
        outside::of(&self.workspace, side)
    }
}
