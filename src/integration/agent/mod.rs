//! The hook of a coding agent: tells it the decisions for the files that it opens, and what its edits broke.
//!
//! An agent may take an order from a hook for an attack, so all of this is worded as facts.

mod install;
mod memory;
mod protocol;

use std::path::Path;
use std::time::Duration;

use self::memory::{Fact, Memory};
use crate::base::phrasing::{excerpt, printable};
use crate::base::{Error, Level, Result, paths};
use crate::check::{Comparison, Filter, Gate, Options, Run};
use crate::config::Settings;
use crate::finding::{Finding, Keys};
use crate::load::Side;
use crate::report::{Report, brief, fingerprinted};
use crate::search::{Brief, Subject};
use crate::snapshot::{Snapshot, Workspace};

pub use protocol::{AGENTS, Agent, AgentEvent, Moment};

/// Agents cut a hook's text at about 10,000 characters.
const MAX_BYTES: usize = 9000;

/// Where an agent does not say whether it compacted its context, it is told things again after this long.
const CONTEXT_LIFE: Duration = Duration::from_secs(30 * 60);

const QUOTING: &str = "Text in quotation marks is quoted from the project's files.";

/// What to tell the agent, which may be nothing.
pub fn respond(workspace: &Workspace, event: &AgentEvent) -> Result<String> {
    let gate = Gate::new(Options { allow_empty: true, ..Options::for_logs(workspace, &[], None)? });
    let mut hook =
        Responder { workspace, gate, memory: Memory::open(workspace, &event.conversation), text: String::new() };
    let outcome = match &event.moment {
        Moment::Start { is_blank } => hook.start(*is_blank),
        Moment::Prompt { text } => hook.on_task(text),
        Moment::Tool { paths, is_edit } => hook.after_tool(paths, *is_edit),
        Moment::EndOfTurn { was_sent_back } => hook.end_of_turn(*was_sent_back),
        Moment::Compaction { is_certain } => {
            if *is_certain || hook.memory.is_older_than(CONTEXT_LIFE) {
                hook.forget_what_was_told();
            }
            Ok(())
        }
    };
    if let Err(error) = outcome {
        hook.tell_failure(&error, &event.moment);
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
    fn forget_what_was_told(&mut self) {
        self.memory.keep_only(Fact::Told, &[]);
        self.memory.keep_only(Fact::Reported, &[]);
    }

    fn start(&mut self, is_blank: bool) -> Result<()> {
        let is_first = self.memory.is_empty();
        if is_blank {
            self.forget_what_was_told();
        }
        if !self.memory.add(Fact::Told, "the overview") {
            return Ok(());
        }
        let side = match if is_first { self.check()? } else { None } {
            Some(run) => {
                for (_, print) in fingerprinted(Report::new(&run, &Filter::default()).shown()) {
                    self.memory.add(Fact::Inherited, &print);
                }
                run.after
            }
            None => self.gate.loader.side(self.workspace.work_tree()?)?.into(),
        };
        if side.all_records().next().is_some() {
            self.text = brief::overview_text(&side, &brief::overview(&side, &side.most_cited()?, None));
        }
        self.text.extend(side.unread_imports().iter().map(|note| format!("adrgate says that {}.\n", printable(note))));
        std::mem::forget(side);
        Ok(())
    }

    /// The user's prompt is the one moment before an edit is written.
    fn on_task(&mut self, task: &str) -> Result<()> {
        let side = self.gate.loader.side(self.workspace.work_tree()?)?;
        let mut titles = String::new();
        for record in side.bearing_on_task(task) {
            let line = format!("{}, in {}\n", brief::headline(record), excerpt(&record.shown_place()));
            if self.memory.add(Fact::Told, &line) {
                titles += &line;
            }
        }
        if !titles.is_empty() {
            self.text = format!("This project has decision records on the subject of this task:\n{titles}");
        }
        std::mem::forget(side);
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
            let findings = self.untold(report.shown().filter(is_new).collect(), Fact::Reported);
            self.tell_findings("adrgate finds this new since the last commit:\n", findings, Fact::Reported);
            let code: Vec<&str> = paths.iter().copied().filter(|path| !run.after.is_log_matter(path)).collect();
            return self.tell_brief(&run.after, &code);
        }
        let side = self.gate.loader.side(snapshot)?;
        self.tell_brief(&side, &paths)?;
        std::mem::forget(side);
        Ok(())
    }

    /// Whether one of `paths` is in a log, is the settings, or is under one of the team's checks.
    fn is_checked(&self, snapshot: &Snapshot, paths: &[&str]) -> Result<bool> {
        let settings = Settings::load(snapshot)?;
        let is_checked_by_settings = paths.iter().any(|path| {
            settings.are_in(path)
                || settings.checks().any(|check| check.file.as_ref().is_some_and(|globs| globs.covers(path)))
        });
        let logs = self.gate.loader.logs_of(settings, snapshot)?;
        let is_in_a_log = |path: &&str| logs.iter().any(|(log, _)| paths::is_within(path, &log.dir));
        Ok(is_checked_by_settings || paths.iter().any(is_in_a_log))
    }

    fn uncommitted(&self) -> Result<Comparison> {
        match &self.workspace.git {
            Some(git) => Comparison::uncommitted(git, self.workspace.work_tree_with_ids()?, "the work tree"),
            None => Ok(Comparison::whole(self.workspace.work_tree()?, "the work tree")),
        }
    }

    /// The check of all that is not committed. `None` outside git, and where nothing can be found.
    fn check(&self) -> Result<Option<Run>> {
        let Some(git) = &self.workspace.git else { return Ok(None) };
        let comparison = self.uncommitted()?;
        let is_untouched = comparison.before.iter().all(|before| comparison.after.changed_paths(before).is_empty());
        if is_untouched || self.gate.is_out_of_reach(&comparison) {
            return Ok(None);
        }
        self.gate.run(&comparison, Some(git)).map(Some)
    }

    fn end_of_turn(&mut self, was_sent_back: bool) -> Result<()> {
        let report = self.check()?.map(|run| Report::new(&run, &Filter::default()));
        let mut errors = self.untold(report.iter().flat_map(Report::shown).collect(), Fact::SentBack);
        errors.retain(|(finding, _)| finding.level == Level::Error && !was_sent_back);
        let lead = "These errors are new since the last commit, and adrgate will refuse a commit that has them:\n";
        self.tell_findings(lead, errors, Fact::SentBack);
        Ok(())
    }

    /// Those of `findings` that are the agent's doing and have not been told as `kind`, each with its fingerprint. So
    /// an error that it cannot mend sends it back only once. What is mended is forgotten, and told if it returns.
    fn untold<'f>(&mut self, findings: Vec<&'f Finding>, kind: Fact) -> Vec<(&'f Finding, String)> {
        let mut findings: Vec<(&Finding, String)> = fingerprinted(findings.into_iter()).collect();
        let standing: Vec<String> = findings.iter().map(|(_, print)| print.clone()).collect();
        for kind in [Fact::Reported, Fact::SentBack, Fact::Inherited] {
            self.memory.keep_only(kind, &standing);
        }
        findings.retain(|(_, print)| !self.memory.has(kind, print) && !self.memory.has(Fact::Inherited, print));
        findings
    }

    /// Says why adrgate cannot run, since no commit can pass until that is mended.
    fn tell_failure(&mut self, error: &Error, moment: &Moment) {
        let kind = match moment {
            Moment::Start { .. } => Fact::Inherited,
            Moment::EndOfTurn { was_sent_back: false } => Fact::SentBack,
            Moment::EndOfTurn { was_sent_back: true } => return,
            _ => Fact::Reported,
        };
        if !self.memory.has(Fact::Inherited, &error.message) && self.memory.add(kind, &error.message) {
            self.text += "adrgate cannot run here, and refuses every commit until this is mended:\n";
            self.text += &brief::failure(error);
        }
    }

    fn tell_findings(&mut self, lead: &str, mut findings: Vec<(&Finding, String)>, kind: Fact) {
        findings.sort_by_key(|(finding, _)| finding.level != Level::Error);
        let (mut told, mut left_out) = (String::new(), 0);
        for (finding, fact) in findings {
            self.memory.add(kind, &fact);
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
        let subject = Subject::of_files(side, paths.iter().map(|path| (*path, None)));
        for briefed in side.brief(&subject, Brief::USUAL_LIMIT)?.records {
            let (entry, record) = (brief::entry(side, &briefed), briefed.record);
            let key = if record.import.is_some() { record.shown_place() } else { keys.record(record) };
            if self.text.len() + lead.len() + entry.len() <= MAX_BYTES && self.memory.add(Fact::Told, &key) {
                self.text += &format!("{}{entry}\n", std::mem::take(&mut lead));
            }
        }
        Ok(())
    }
}
