//! Loads the sides of a comparison and checks them. This is where loading ends and the pure part begins.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use jiff::civil::Date;

use crate::base::{Error, Level, Result, RuleId, paths, phrasing};
use crate::change::ChangeSet;
use crate::check::{self, Check, Comparison, RecordChange, Verdict, require, subtract};
use crate::config::{self, Waivers, profile};
use crate::document::vocabulary::folders;
use crate::finding::Finding;
use crate::load::{Loader, Scope, Side};
use crate::log::BranchNumbers;
use crate::numbering::{OutsideNumbers, outside};
use crate::reference::{Scan, Scanner};
use crate::snapshot::{Repository, Snapshot, Workspace};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The folders that `--log` names.
    pub logs: Vec<String>,
    pub profile: Option<&'static str>,
    pub allow: Waivers,
    /// The day to judge on, instead of the clock's.
    pub date: Option<Date>,
    pub allow_empty: bool,
    pub trusted_config: bool,
    pub citations: bool,
}

impl Options {
    /// The options for the logs and the profile as the user typed them.
    pub fn for_logs(workspace: &Workspace, dirs: &[PathBuf], profile: Option<&str>) -> Result<Options> {
        let mut logs: Vec<String> = dirs.iter().map(|dir| workspace.path(dir)).collect::<Result<_>>()?;
        if logs.is_empty() && is_itself_a_log(workspace) {
            logs.push(String::new());
        }
        let profile = profile::names().into_iter().find(|name| Some(*name) == profile);
        Ok(Options { logs, profile, ..Options::default() })
    }
}

/// Outside git, the folder that one stands in may be the log.
fn is_itself_a_log(workspace: &Workspace) -> bool {
    workspace.git.is_none()
        && workspace.root.file_name().is_some_and(|name| folders::is_log_name(&name.to_string_lossy()))
        && !workspace.root.join(config::FILE).exists()
}

/// Whether the settings give a citation rule a level, which a check of the whole logs then owes them.
fn has_citation_levels(side: &Side) -> bool {
    RuleId::ALL.into_iter().any(|rule| rule.mode().is_about_citations() && check::is_switched_on(side, rule))
}

/// A checked comparison, which every report is made from.
pub struct Run {
    pub after: Arc<Side>,
    /// `None` in a check of the whole logs.
    pub change: Option<ChangeSet>,
    pub verdict: Verdict,
    pub changes: Vec<RecordChange>,
    /// What was compared, in words.
    pub description: String,
    /// Whether folders that may hold a log were left unread, which the description then says.
    pub has_unread: bool,
    pub scan: Scan,
}

impl Run {
    /// The after side, then the before side if there is one.
    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&*self.after).chain(self.before())
    }

    pub fn before(&self) -> Option<&Side> {
        Some(&self.change.as_ref()?.before)
    }
}

/// What to report of a run.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Whether old findings are reported, and count.
    pub all: bool,
    /// If any are given, only findings in or below these paths.
    pub paths: Vec<String>,
    /// Whether a program will read the edits of each repair, and may apply them.
    pub wants_edits: bool,
    /// Where a summary for reviewers is wanted, what its links to files open with.
    pub review_links: Option<String>,
}

impl Filter {
    pub fn covers(&self, file: &str) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| paths::is_within(file, path))
    }

    pub fn shows(&self, finding: &Finding) -> bool {
        (self.all || !finding.is_old) && self.covers(&finding.place.path)
    }
}

#[derive(Default)]
pub struct Gate {
    pub options: Options,
    pub loader: Loader,
    today: OnceLock<Date>,
}

/// Reads what a check needs to know of the numbers beyond a side. Each part is slow, and is asked for only at need.
#[derive(Clone, Copy)]
pub struct OtherBranches<'a> {
    /// The branches that a new number must be free on.
    pub rivals: &'a dyn Fn(&Side) -> Result<Vec<BranchNumbers>>,
    pub outside: &'a dyn Fn(&Side) -> Result<OutsideNumbers>,
}

impl Default for OtherBranches<'_> {
    fn default() -> Self {
        OtherBranches { rivals: &|_| Ok(Vec::new()), outside: &|_| Ok(OutsideNumbers::default()) }
    }
}

impl Gate {
    pub fn new(options: Options) -> Gate {
        let scope =
            Scope { logs: options.logs.clone(), profile: options.profile, trusted_config: options.trusted_config };
        Gate { options, loader: Loader::new(scope), today: OnceLock::new() }
    }

    /// Reads other logs, or reads them under another profile, from here on.
    pub fn rescope(&mut self, logs: Vec<String>, profile: Option<&'static str>) {
        self.loader.scope.logs.clone_from(&logs);
        self.loader.scope.profile = profile;
        self.options.logs = logs;
        self.options.profile = profile;
    }

    /// The clock is read once, so that every check of a run has the same day.
    pub fn today(&self) -> Date {
        *self.today.get_or_init(|| self.options.date.unwrap_or_else(|| jiff::ZonedDateTime::now().date()))
    }

    /// Finding the time zone reads files, which only a check of an age is worth. For the rest, UTC is near enough.
    pub fn today_for(&self, side: &Side) -> Option<Date> {
        if side.settings.checks().any(|check| check.max_age.is_some()) {
            return Some(self.today());
        }
        Some(self.options.date.unwrap_or_else(|| jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()))
    }

    /// Whether the run may remove records that it has not read, as deleting a branch does.
    pub fn may_remove_records(&self) -> bool {
        self.options.allow.contains(&RuleId::RecordRemoved)
    }

    /// Refuses a waiver for a check that no log has.
    pub fn require_waived_checks(&self, side: &Side) -> Result<()> {
        for waiver in &self.options.allow.0 {
            if let Some(help) = side.settings.lacks_check(waiver) {
                let message = format!("`{waiver}` cannot be waived, because no check has that name");
                return Err(Error::new(message).help(help));
            }
        }
        Ok(())
    }

    /// Loads one side, and refuses it if it has no record.
    pub fn side_with_records(&self, snapshot: Snapshot) -> Result<Side> {
        let side = self.loader.side(snapshot)?;
        self.require_logs(&[&side])?;
        Ok(side)
    }

    /// Runs the check, and refuses a filter whose paths it did not look at.
    pub fn check(&self, comparison: &Comparison, git: Option<&Repository>, filter: &Filter) -> Result<Run> {
        let run = self.run(comparison, git)?;
        if !self.options.allow_empty {
            require::checked_paths(&filter.paths, &run)?;
        }
        Ok(run)
    }

    pub fn run(&self, comparison: &Comparison, git: Option<&Repository>) -> Result<Run> {
        let mut run = self.judge(comparison, git)?;
        if self.options.trusted_config {
            self.note_ignored_waivers(&mut run, comparison, git);
        } else {
            self.judge_by_former_settings(&mut run, comparison, git);
        }
        if let Some(git) = git {
            self.excuse_by_pull_requests(&mut run, comparison, git);
        }
        Ok(run)
    }

    /// The run under one side's settings.
    pub(super) fn judge(&self, comparison: &Comparison, git: Option<&Repository>) -> Result<Run> {
        let Some(git) = git else { return self.run_with(comparison, OtherBranches::default()) };
        let branches = OtherBranches {
            rivals: &|side| comparison.rival_tips(git, side),
            outside: &|side| outside::read(git, side, &comparison.heads),
        };
        let mut run = self.run_with(comparison, branches)?;
        self.spare_unmerged_records(&mut run, comparison, git)?;
        // Under trusted settings, a change cannot waive anything for itself.
        if !self.options.trusted_config {
            self.apply_trailers(&mut run, comparison, git)?;
        }
        Ok(run)
    }

    pub fn run_with(&self, comparison: &Comparison, branches: OtherBranches) -> Result<Run> {
        let mut run = self.run_against(comparison, comparison.before.first(), branches)?;
        let against = |parent| self.run_against(comparison, Some(parent), branches);
        let other_parents: Vec<Run> = comparison.before.iter().skip(1).map(against).collect::<Result<_>>()?;
        let sides: Vec<&Side> = run.sides().chain(other_parents.iter().flat_map(Run::sides)).collect();
        self.require_logs(&sides)?;
        for other in other_parents {
            subtract::against_other_parent(&mut run.verdict.findings, &other.verdict.findings);
            subtract::against_other_parent(&mut run.verdict.allowed, &other.verdict.allowed);
            check::changes::keep_shared(&mut run.changes, &other.changes);
        }
        run.verdict.findings.retain(|finding| !finding.is_bystander);
        Ok(run)
    }

    /// The errors that forbid a graph of `side`. A declared profile promises its readers a sound graph,
    /// while `auto` promises only what is there.
    pub fn graph_errors(&self, side: &Side) -> Vec<Finding> {
        if side.logs.iter().all(|log| log.policy.learns) {
            return Vec::new();
        }
        let mut findings = Check { waived: &self.options.allow.0, ..Check::whole(side) }.run().findings;
        // What a team's own checks ask of its records has no bearing on the graph.
        findings.retain(|finding| {
            finding.level == Level::Error
                && finding.check.is_none()
                && finding.log(side).is_some_and(|log| !side.logs[log].policy.learns)
        });
        findings
    }

    fn run_against(&self, comparison: &Comparison, before: Option<&Snapshot>, branches: OtherBranches) -> Result<Run> {
        let change = before.map(|before| ChangeSet::load(&self.loader, before, &comparison.after)).transpose()?;
        let (after, scan, changes) = match &change {
            Some(change) => {
                let (scan, changes) =
                    rayon::join(|| change.scan(self.options.citations), || check::changes::find(change));
                (Arc::clone(&change.after), scan?, changes)
            }
            None => {
                let side = Arc::new(self.loader.side(comparison.after.clone())?);
                let is_asked = self.options.citations || has_citation_levels(&side);
                let scan = if is_asked { Scanner::new(&side, None).scan_everything()? } else { Scan::default() };
                (side, scan, Vec::new())
            }
        };
        // A change to the settings may need to waive a check that it deletes.
        if !change.as_ref().is_some_and(ChangeSet::touches_settings) {
            self.require_waived_checks(&after)?;
        }
        // Reading other branches is slow, and only a new number can collide with theirs.
        let takes_a_number = change.as_ref().is_some_and(ChangeSet::takes_a_number);
        let tips = if takes_a_number { (branches.rivals)(&after)? } else { Vec::new() };
        let check = Check {
            change: change.as_ref(),
            tips: &tips,
            scan: Some(&scan),
            remarks: Some(&comparison.remarks),
            waived: &self.options.allow.0,
            today: self.today_for(&after),
            is_trusted: self.options.trusted_config && change.is_some(),
            is_partial: !self.options.logs.is_empty(),
            ..Check::whole(&after)
        };
        let mut verdict = check.run();
        if verdict.findings.iter().any(|finding| finding.needs_number && !finding.is_old) {
            check.offer_numbers(&mut verdict, &(branches.outside)(&after)?);
        }
        // A check of the whole logs vouches for all that they cite, so it asks for every import.
        after.imports.iter().filter(|_| change.is_none()).for_each(|import| _ = import.side());
        let unread = self.unread(&after, change.as_ref());
        let description = match &unread {
            Some(note) => format!("{}; {note}", comparison.description),
            None => comparison.description.clone(),
        };
        Ok(Run { after, change, verdict, changes, description, has_unread: unread.is_some(), scan })
    }

    /// A note for the summary, where an import or a folder could not be read, or the search for logs left some unread.
    fn unread(&self, side: &Side, change: Option<&ChangeSet>) -> Option<String> {
        let mut notes = side.unread_imports();
        notes.extend(change.iter().flat_map(|change| change.before.unread_imports()));
        notes.dedup();
        match side.snapshot.unlisted() {
            [] => {}
            [only] => notes.push(format!("{} could not be listed", paths::display(&only.dir))),
            [first, rest @ ..] => {
                let others = phrasing::count(rest.len(), "other folder");
                notes.push(format!("{} and {others} could not be listed", first.dir));
            }
        }
        let count = self.loader.unsearched();
        if count > 0 {
            notes.push(format!("the search for logs left {} unread", phrasing::count(count, "folder")));
        }
        (!notes.is_empty()).then(|| notes.join("; "))
    }

    fn require_logs(&self, sides: &[&Side]) -> Result<()> {
        if self.options.allow_empty {
            return Ok(());
        }
        let needs_a_log = !sides.iter().any(|side| side.settings.stand_without_a_log());
        if needs_a_log
            && let Some(note) = sides.first().and_then(|after| self.unread(after, None))
            && sides.iter().all(|side| side.logs.is_empty())
        {
            return Err(Error::new(format!("no decision log was found, and {note}"))
                .help("name its folder with `--log DIR` or under `logs:` in .adrgate.yml"));
        }
        require::logs(&self.options.logs, sides)
    }
}
