//! `.adrgate.yml`: its schema, and reading it from a side.

pub mod amend;
pub mod checks;
mod files;
mod imports;
mod log;
mod pattern;
mod policy;
mod prepend;
pub mod profile;
pub mod relocate;
mod section;
mod values;
pub mod views;
mod waiver;

use serde::Deserialize;

use crate::base::{ItemKind, Place, Result, RuleId, words};

pub use files::SettingsFile;
pub use imports::{Import, ImportSettings, SYNC_HELP};
pub use log::{Case, Frozen, IndexForm, IndexSetting, LogSettings, Metadata, OtherNames, Subfolders};
pub use pattern::{Pattern, Values};
pub use policy::{Policy, level_under};
pub use section::SectionName;
pub use values::{Glob, Globs, Switch};
pub use waiver::{Allowed, Waiver, Waivers};

pub const FILE: &str = ".adrgate.yml";
pub const BASELINE_FILE: &str = ".adrgate-baseline";
pub const LOG4BRAINS_FILE: &str = ".log4brains.yml";
pub const DIR_FILE: &str = ".adr-dir";

/// Whether `path` holds adrgate's own rules or findings, which spell out what other files may not.
pub fn is_own_file(path: &str) -> bool {
    path == FILE || path == BASELINE_FILE
}

/// The settings of a side: those of `.adrgate.yml`, laid over the files that it extends.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub logs: Vec<LogSettings>,
    /// What the top level says of every log.
    pub defaults: LogSettings,
    pub allow: Vec<Allowance>,
    pub needs_record: Vec<Glob>,
    pub citations: Citations,
    pub imports: Vec<Import>,
    /// The files that the settings were read from. Each is laid over those before it, and `.adrgate.yml` is last.
    pub files: Vec<SettingsFile>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a waiver with `rule`, `path` and `reason`")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Allowance {
    /// A rule, `house-rule/NAME` for one check, or a kind of item of `audit`.
    pub rule: Allowed,
    /// A glob from the repository root. Without it, every file.
    pub path: Option<Glob>,
    /// Why the finding is accepted.
    #[serde(deserialize_with = "values::reason")]
    #[expect(dead_code, reason = "required of the writer, for the next reader")]
    pub reason: String,
}

impl Allowance {
    /// Whether the allowance lets through a finding of this rule and check, in the file at `path`.
    pub fn covers(&self, rule: Option<RuleId>, check: Option<&str>, path: &str) -> bool {
        self.waiver().is_some_and(|waiver| waiver.covers(rule, check)) && self.covers_path(path)
    }

    pub fn covers_item(&self, kind: ItemKind, path: &str) -> bool {
        matches!(self.rule, Allowed::Items(own) if own == kind) && self.covers_path(path)
    }

    fn covers_path(&self, path: &str) -> bool {
        self.path.as_ref().is_none_or(|glob| glob.covers(path))
    }

    /// `None` for an allowance of an audit's items.
    pub fn waiver(&self) -> Option<&Waiver> {
        if let Allowed::Findings(waiver) = &self.rule { Some(waiver) } else { None }
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "`exclude` and `external` lists")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Citations {
    /// Globs of files that are not scanned.
    pub exclude: Vec<Glob>,
    /// Names of other projects; a citation that follows one is theirs.
    pub external: Vec<String>,
}

impl Settings {
    /// Lays each of `files` over those before it.
    fn of(files: Vec<SettingsFile>, imports: Vec<Import>) -> Result<Settings> {
        let mut settings = Settings { imports, ..Settings::default() };
        for SettingsFile { keys, .. } in &files {
            settings.defaults = settings.defaults.overlaid(keys.defaults());
            // The first entry that fits a folder is its entry, so a later file's come first.
            let mut lower = std::mem::take(&mut settings.logs);
            for own in &keys.logs {
                let same = lower.iter().position(|log| log.path_text() == own.path_text()).map(|at| lower.remove(at));
                settings.logs.push(same.unwrap_or_default().overlaid(own.clone()));
            }
            settings.logs.extend(lower);
            settings.allow.extend_from_slice(&keys.allow);
            settings.needs_record.extend_from_slice(&keys.needs_record);
            settings.citations.exclude.extend_from_slice(&keys.citations.exclude);
            settings.citations.external.extend_from_slice(&keys.citations.external);
        }
        settings.files = files;
        checks::validate(&settings)?;
        Ok(settings)
    }

    /// Whether two sides' settings say the same: their files have the same lines, and their imports the same revisions.
    pub fn is_same_as(&self, other: &Settings) -> bool {
        fn lines(settings: &Settings) -> impl Iterator<Item = &str> {
            settings.files.iter().flat_map(|file| file.text.lines())
        }
        self.imports == other.imports && lines(self).eq(lines(other))
    }

    /// Whether the settings are read from this file of the repository.
    pub fn are_in(&self, path: &str) -> bool {
        path == FILE || self.files.iter().any(|file| file.path == path)
    }

    /// Whether the settings have a job in a repository that has no log.
    pub fn stand_without_a_log(&self) -> bool {
        !self.imports.is_empty() || self.file_checks().next().is_some()
    }

    /// The checks of the top level and of every log.
    pub fn checks(&self) -> impl Iterator<Item = &checks::CheckSettings> {
        self.logs.iter().chain([&self.defaults]).flat_map(|log| &log.checks)
    }

    /// The top level's checks on files, which belong to no log and run once.
    pub fn file_checks(&self) -> impl Iterator<Item = &checks::CheckSettings> {
        self.defaults.checks.iter().filter(|check| check.file.is_some())
    }

    /// What to write instead, if `waiver` names a check that no log has.
    pub fn lacks_check(&self, waiver: &Waiver) -> Option<String> {
        let name = waiver.check.as_deref()?;
        let names: Vec<&str> = self.checks().map(|check| check.name.as_str()).collect();
        if names.is_empty() {
            return Some(format!("{FILE} has no `checks`"));
        }
        (!names.contains(&name)).then(|| words::suggestion(name, &names))
    }

    /// The entry under `logs:` for a folder.
    pub fn entry_for(&self, dir: &str) -> Option<&LogSettings> {
        self.logs.iter().find(|log| log.is_for(dir))
    }

    /// Where the entry at `position` of `logs` is written.
    pub fn place_of_log(&self, position: usize) -> Place {
        let path = self.logs[position].path_text();
        let in_file = |file: &SettingsFile| {
            Some(file.place_of("logs", file.keys.logs.iter().position(|log| log.path_text() == path)?))
        };
        self.files.iter().rev().find_map(in_file).unwrap_or_else(|| Place::file(FILE))
    }

    /// The file that each entry of `allow` is written in, and its position there.
    pub fn allowances_by_file(&self) -> impl Iterator<Item = (&SettingsFile, usize)> {
        self.files.iter().flat_map(|file| (0..file.keys.allow.len()).map(move |at| (file, at)))
    }
}

#[cfg(test)]
mod tests;
