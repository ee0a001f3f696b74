//! Loads the sides of a comparison and checks them. This is where loading ends and the pure part begins.

use std::sync::Arc;

use crate::base::{Error, Result, RuleId, paths};
use crate::check::{self, Check, Verdict};
use crate::config::{self, Policy, Settings};
use crate::engine::comparison::Comparison;
use crate::log::discover::{self, Discovery, How};
use crate::log::pairing::Pairing;
use crate::log::{Catalog, Library, Located, Tip};
use crate::rules::{self, Mode};
use crate::side::Side;
use crate::side::citation::{self, Scan};
use crate::snapshot::{Branch, Commit, Content, Found, Kind, Repository, Snapshot};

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
    pub library: Library,
}

/// One comparison, checked.
pub struct Run {
    pub after: Side,
    pub before: Option<Side>,
    pub verdict: Verdict,
    pub description: String,
    pub settings_changed: bool,
    pub scan: Scan,
}

/// A side whose logs are located but not yet read.
struct Outline {
    snapshot: Snapshot,
    settings: Arc<Settings>,
    discovery: Discovery,
}

impl Gate {
    pub fn new(options: Options) -> Gate {
        Gate { options, library: Library::default() }
    }

    /// One side, judged by its own settings.
    pub fn side(&self, snapshot: Snapshot) -> Result<Side> {
        let outline = self.outline(Settings::load(&snapshot)?, snapshot)?;
        self.load(&outline, &outline)
    }

    /// One side that has at least one record.
    pub fn side_with_records(&self, snapshot: Snapshot) -> Result<Side> {
        let side = self.side(snapshot)?;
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
            Some(before) => {
                self.sides(comparison.after.clone(), before.clone()).map(|(after, before)| (after, Some(before)))?
            }
            None => (self.side(comparison.after.clone())?, None),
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

    /// The after and the before side. Each one's settings locate its logs, and one's judge both.
    pub fn sides(&self, after: Snapshot, before: Snapshot) -> Result<(Side, Side)> {
        let after_settings = Settings::load(&after)?;
        let before_settings = match Settings::load(&before) {
            Ok(settings) => settings,
            Err(error) if self.options.trusted_config => {
                return Err(
                    error.help("`--trusted-config` reads the settings of the before side; repair them there first")
                );
            }
            // The change that repairs the settings must be able to pass.
            Err(_) => after_settings.clone(),
        };
        // Most changes touch only code, and then the logs are where they were.
        let is_symlink = |path: &str| {
            [&after, &before].iter().any(|side| side.entry(path).is_some_and(|entry| entry.kind == Kind::Symlink))
        };
        let may_differ =
            after.changed_paths(&before).into_iter().any(|path| discover::is_telling(path) || is_symlink(path));
        let mut after = self.outline(after_settings, after)?;
        let before = match may_differ {
            true => self.outline(before_settings, before)?,
            false => {
                Outline { snapshot: before, settings: Arc::new(before_settings), discovery: after.discovery.clone() }
            }
        };
        if self.options.trusted_config {
            // Pointing the settings elsewhere must not take a log out of sight.
            let trusted = discover::locate(&after.snapshot, &before.settings, &self.options.logs)?.logs;
            after.discovery.logs.retain(|log| trusted.iter().all(|kept| !paths::is_within(&log.dir, &kept.dir)));
            after.discovery.logs.extend(trusted);
            after.discovery.logs.sort_by(|a, b| a.dir.cmp(&b.dir));
        }
        let judge = if self.options.trusted_config { &before } else { &after };
        Ok((self.load(&after, judge)?, self.load(&before, judge)?))
    }

    fn outline(&self, settings: Settings, snapshot: Snapshot) -> Result<Outline> {
        let discovery = discover::locate(&snapshot, &settings, &self.options.logs)?;
        Ok(Outline { snapshot, settings: Arc::new(settings), discovery })
    }

    fn load(&self, side: &Outline, judge: &Outline) -> Result<Side> {
        let with_profile = |log: &Located| {
            let counterpart = discover::counterpart(
                log,
                (&side.snapshot, &side.discovery.logs),
                (&judge.snapshot, &judge.discovery.logs),
            );
            let entry = judge
                .settings
                .entry_for(&log.dir)
                .or_else(|| judge.settings.entry_for(&judge.discovery.logs[counterpart?].dir));
            // A log that the change deletes along with its entry is still judged by that entry.
            let entry = entry.or_else(|| {
                side.settings.entry_for(&log.dir).filter(|_| counterpart.is_none() && !self.options.trusted_config)
            });
            Ok((log.clone(), Arc::new(Policy::resolve(&log.dir, entry, &judge.settings, self.options.profile)?)))
        };
        let logs = side.discovery.logs.iter().map(with_profile).collect::<Result<_>>()?;
        let mut loaded = Catalog::load(side.snapshot.clone(), Arc::clone(&judge.settings), logs, &self.library)?;
        loaded.skipped.clone_from(&side.discovery.skipped);
        Ok(Side::new(loaded))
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
