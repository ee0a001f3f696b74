//! Loads the sides of a comparison and checks them. This is where loading ends and the pure part begins.

use crate::base::{Error, Result, RuleId, paths};
pub use crate::check::Run;
use crate::check::{self, Check};
use crate::command::Draft;
use crate::config;
use crate::engine::comparison::Comparison;
use crate::log::Tip;
use crate::log::discover::How;
use crate::log::pairing::Pairing;
use crate::rules::{self, Mode};
use crate::side::citation;
use crate::side::{Loader, Scope, Side};
use crate::snapshot::{Branch, Commit, Content, Found, Repository, Snapshot};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The folders that `--log` names.
    pub logs: Vec<String>,
    pub profile: Option<&'static str>,
    pub allow: Vec<RuleId>,
    pub allow_empty: bool,
    pub trusted_config: bool,
    pub citations: bool,
}

#[derive(Default)]
pub struct Gate {
    pub options: Options,
    pub loader: Loader,
}

impl Gate {
    pub fn new(options: Options) -> Gate {
        let scope =
            Scope { logs: options.logs.clone(), profile: options.profile, trusted_config: options.trusted_config };
        Gate { options, loader: Loader { scope, ..Loader::default() } }
    }

    /// Reads other logs, or reads them under another profile, from here on.
    pub fn rescope(&mut self, logs: Vec<String>, profile: Option<&'static str>) {
        self.loader.scope.logs.clone_from(&logs);
        self.loader.scope.profile = profile;
        self.options.logs = logs;
        self.options.profile = profile;
    }

    pub fn draft(&self, start: Side) -> Draft<'_> {
        Draft::new(&self.loader, &self.options.allow, start)
    }

    /// One side that has at least one record.
    pub fn side_with_records(&self, snapshot: Snapshot) -> Result<Side> {
        let side = self.loader.side(snapshot)?;
        self.require_logs(&[&side]).map(|()| side)
    }

    pub fn run(&self, comparison: &Comparison, git: Option<&Repository>) -> Result<Run> {
        let mut runs: Vec<Run> = match comparison.before.is_empty() {
            true => vec![self.run_against(comparison, None, git)?],
            false => comparison
                .before
                .iter()
                .map(|before| self.run_against(comparison, Some(before), git))
                .collect::<Result<_>>()?,
        };
        self.require_logs(
            &runs.iter().flat_map(|run| std::iter::once(&run.after).chain(&run.before)).collect::<Vec<_>>(),
        )?;
        let mut run = runs.remove(0);
        for other in runs {
            check::against_other_parent(&mut run.verdict.findings, &other.verdict.findings);
        }
        run.verdict.findings.retain(|finding| !finding.is_bystander);
        Ok(run)
    }

    fn run_against(&self, comparison: &Comparison, before: Option<&Snapshot>, git: Option<&Repository>) -> Result<Run> {
        let (after, before) = match before {
            Some(before) => self
                .loader
                .sides(comparison.after.clone(), before.clone())
                .map(|(after, before)| (after, Some(before)))?,
            None => (self.loader.side(comparison.after.clone())?, None),
        };
        let pairing = before.as_ref().map(|before| Pairing::new(before, &after));
        let paired = before.as_ref().zip(pairing.as_ref());
        let takes_a_number = paired.is_some_and(|(before, pairing)| {
            after.records.iter().any(|record| {
                record.id.is_some() && pairing.earlier[record.at].is_none_or(|old| before.records[old].id != record.id)
            })
        });
        let tips = git
            .filter(|_| takes_a_number)
            .map(|git| tips(git, &after, &comparison.rivals, &comparison.heads))
            .transpose()?
            .unwrap_or_default();
        let scan = citation::scan(&after, paired, self.options.citations)?;
        let settings_changed =
            before.as_ref().is_some_and(|before| settings_text(&before.snapshot) != settings_text(&after.snapshot));
        let is_trusted = self.options.trusted_config && before.is_some();
        let by_trailer = comparison
            .trailers
            .iter()
            .filter(|rule| !is_trusted && rules::find(rule.name()).is_some_and(|rule| rule.mode == Mode::Change));
        let waived: Vec<RuleId> = self.options.allow.iter().chain(by_trailer).copied().collect();
        let is_partial = !self.options.logs.is_empty();
        let verdict = Check {
            after: &after,
            before: paired,
            tips: &tips,
            scan: Some(&scan),
            waived: &waived,
            is_trusted,
            is_partial,
            settings_changed,
            only: None,
        }
        .run();
        Ok(Run { after, before, verdict, description: comparison.description.clone(), settings_changed, scan })
    }

    /// Refuses to pass on nothing: a log that is named must exist, and some log must hold a record.
    fn require_logs(&self, sides: &[&Side]) -> Result<()> {
        if self.options.allow_empty {
            return Ok(());
        }
        let logs = || sides.iter().flat_map(|side| &side.logs);
        let exists = |dir: &str| sides.iter().any(|side| matches!(side.snapshot.find(dir), Found::Folder(_)));
        if let Some(dir) = self.options.logs.iter().find(|dir| !exists(dir)) {
            return Err(Error::new(format!(
                "`--log` names {}, which is not a folder with files in it",
                paths::display(dir)
            ))
            .help("check the path; it is read from the current folder"));
        }
        let settings = &sides[0].settings;
        let is_absent = |entry: &config::LogSettings| {
            entry.path.as_ref().is_some_and(|path| path.is_literal() && !exists(&path.text))
        };
        if let Some(at) = settings.logs.iter().position(is_absent).filter(|_| self.options.logs.is_empty()) {
            let error = Error::new(format!("{} names a log that does not exist", config::FILE))
                .at(settings.place_of("logs", at));
            return Err(error.help(
                "correct the path, which is read from the repository root; a new log starts with `adrgate new`",
            ));
        }
        match logs().find(|log| log.found != How::FolderName) {
            _ if sides.iter().any(|side| !side.records.is_empty()) => Ok(()),
            Some(log) => Err(Error::new(format!("the log {} holds no record, so nothing was checked", paths::display(&log.dir)))
                .help("add one with `adrgate new \"Title\"`, or give adrgate `--allow-empty`")),
            None => Err(Error::new("no decision log was found, so nothing was checked")
                .help("name its folder with `--log DIR` or under `logs:` in .adrgate.yml, start one with `adrgate init`, or give adrgate `--allow-empty`")),
        }
    }
}

/// The numbers that `branches` hold in the logs of `side`, which continues `heads`.
pub fn tips(git: &Repository, side: &Side, branches: &[Branch], heads: &[Commit]) -> Result<Vec<Tip>> {
    let dirs: Vec<&str> = side.logs.iter().map(|log| log.dir.as_str()).collect();
    let mut seen: foldhash::HashSet<Commit> = foldhash::HashSet::default();
    let tip = |(name, commit): &Branch| {
        // Where a shallow clone hides the fork, what our own last commit holds is the best that is known.
        let fork = git.try_merge_base(*commit, heads).or(heads.first().copied());
        let at_fork = fork.map(|fork| git.paths_in(fork, &dirs)).transpose()?.unwrap_or_default();
        Ok(Tip::new(name, &git.paths_in(*commit, &dirs)?, &at_fork, side))
    };
    branches.iter().filter(|(_, commit)| seen.insert(*commit)).map(tip).collect()
}

fn settings_text(snapshot: &Snapshot) -> Vec<u8> {
    let Ok(Some(Content::Bytes(mut bytes))) = snapshot.read_followed(config::FILE) else { return Vec::new() };
    bytes.retain(|byte| *byte != b'\r');
    bytes
}
