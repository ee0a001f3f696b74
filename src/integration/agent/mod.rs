//! The hook of a coding agent: tells it the decisions for the files that it opens, and what its edits broke.
//!
//! An agent may take an order from a hook for an attack, so all of this is worded as facts.

mod install;
mod memory;
mod protocol;

use std::path::Path;

use self::memory::Memory;
use crate::base::phrasing::excerpt;
use crate::base::{Level, Result, paths};
use crate::check::{Comparison, Filter, Gate, Options};
use crate::config;
use crate::finding::{Finding, Keys};
use crate::load::Side;
use crate::report::{Report, brief, fingerprinted};
use crate::search::Brief;
use crate::snapshot::{Snapshot, Workspace};

pub use protocol::{AGENTS, Agent, AgentEvent, Moment};

/// Agents cut a hook's text at about 10,000 characters.
const MAX_BYTES: usize = 9000;
const QUOTING: &str = "Text in quotation marks is quoted from the project's files.";

/// What to tell the agent, which may be nothing.
pub fn respond(workspace: &Workspace, call: &AgentEvent) -> Result<String> {
    let gate = Gate::new(Options { allow_empty: true, ..Options::for_logs(workspace, &[], None)? });
    let mut hook =
        Responder { workspace, gate, memory: Memory::open(workspace, &call.conversation), text: String::new() };
    match &call.moment {
        Moment::Start { is_resumed } => hook.start(*is_resumed)?,
        Moment::Tool { paths, is_edit } => hook.after_tool(paths, *is_edit)?,
        Moment::EndOfTurn { was_sent_back: true } => {}
        Moment::EndOfTurn { was_sent_back: false } => hook.end_of_turn()?,
    }
    hook.memory.save();
    // Freeing the documents would be a tenth of the run.
    std::mem::forget(hook.gate);
    Ok(if hook.text.is_empty() { hook.text } else { format!("{}{QUOTING}", hook.text) })
}

struct Responder<'a> {
    workspace: &'a Workspace,
    gate: Gate,
    memory: Memory,
    text: String,
}

impl Responder<'_> {
    fn start(&mut self, is_resumed: bool) -> Result<()> {
        // What was told before a context was cleared or compacted is lost to the agent.
        if !is_resumed {
            self.memory.forget();
        }
        let side = self.gate.loader.side(self.workspace.work_tree()?)?;
        if !side.records.is_empty() {
            self.text = brief::overview_text(&side, &brief::overview(&side, &side.most_cited()?, None));
        }
        Ok(())
    }

    fn after_tool(&mut self, typed: &[String], is_edit: bool) -> Result<()> {
        let typed = typed.iter().map(Path::new).filter(|path| is_edit || path.is_file());
        let paths: Vec<String> = typed.filter_map(|path| self.workspace.path(path).ok()).collect();
        let paths: Vec<&str> = paths.iter().map(String::as_str).filter(|path| !path.is_empty()).collect();
        if paths.is_empty() {
            return Ok(());
        }
        let snapshot = self.workspace.work_tree()?;
        if is_edit && self.is_checked(&snapshot, &paths)? {
            let run = self.gate.run(&self.uncommitted()?, self.workspace.git.as_ref())?;
            let report = Report::new(&run, &Filter::default());
            // Outside git nothing is old, so only what is in the edited files counts.
            let is_new = |finding: &&Finding| run.change.is_some() || paths.contains(&finding.place.path.as_str());
            self.tell_findings("adrgate finds this new since the last commit:\n", report.shown().filter(is_new));
            return self.tell_brief(&run.after, &paths);
        }
        let side = self.gate.loader.side(snapshot)?;
        self.tell_brief(&side, &paths)?;
        std::mem::forget(side);
        Ok(())
    }

    /// Whether one of `paths` is in a log, is the settings, or is under one of the team's checks.
    fn is_checked(&self, snapshot: &Snapshot, paths: &[&str]) -> Result<bool> {
        let logs = self.gate.loader.logs_of(snapshot)?;
        Ok(paths.iter().any(|path| {
            *path == config::FILE
                || logs.iter().any(|(log, policy)| {
                    paths::is_within(path, &log.dir)
                        || policy.checks.iter().any(|check| check.file.as_ref().is_some_and(|globs| globs.covers(path)))
                })
        }))
    }

    fn uncommitted(&self) -> Result<Comparison> {
        match &self.workspace.git {
            Some(git) => Comparison::uncommitted(git, self.workspace.work_tree_with_ids()?, "the work tree"),
            None => Ok(Comparison::whole(self.workspace.work_tree()?, "the work tree")),
        }
    }

    fn end_of_turn(&mut self) -> Result<()> {
        let Some(git) = &self.workspace.git else { return Ok(()) };
        let comparison = self.uncommitted()?;
        if !self.gate.is_out_of_reach(&comparison) {
            let report = Report::new(&self.gate.run(&comparison, Some(git))?, &Filter::default());
            let errors = report.shown().filter(|finding| finding.level == Level::Error);
            self.tell_findings(
                "These errors are new since the last commit, and adrgate will refuse a commit that has them:\n",
                errors,
            );
        }
        Ok(())
    }

    /// Each finding is told once under each `lead`, so an error that the agent cannot mend sends it back only once.
    fn tell_findings<'f>(&mut self, lead: &str, findings: impl Iterator<Item = &'f Finding>) {
        let mut findings: Vec<_> = fingerprinted(findings).map(|(finding, print)| (finding, print + lead)).collect();
        findings.retain(|(_, fact)| !self.memory.has(fact));
        findings.sort_by_key(|(finding, _)| finding.level != Level::Error);
        let (mut told, mut left_out) = (String::new(), 0);
        for (finding, fact) in findings {
            self.memory.add(&fact);
            let lines = brief::finding(finding);
            if told.len() + lines.len() <= MAX_BYTES / 2 {
                told += &lines;
            } else {
                left_out += 1;
            }
        }
        if left_out > 0 {
            told += &format!("There are {left_out} more, which `adrgate check --base HEAD` lists.\n");
        }
        if !told.is_empty() {
            self.text += &format!("{lead}{told}\n");
        }
    }

    fn tell_brief(&mut self, side: &Side, paths: &[&str]) -> Result<()> {
        let mut lead = format!("This project's decision records bear on {}:\n\n", excerpt(&paths.join(", ")));
        let keys = Keys::of(side);
        for briefed in side.brief(paths, Brief::USUAL_LIMIT)?.records {
            let (entry, key) = (brief::entry(side, &briefed), keys.record(briefed.record));
            let is_news = !self.memory.has(&key) && !paths.contains(&briefed.record.path.as_str());
            if is_news && self.text.len() + lead.len() + entry.len() <= MAX_BYTES {
                self.text += &format!("{}{entry}\n", std::mem::take(&mut lead));
                self.memory.add(&key);
            }
        }
        Ok(())
    }
}
