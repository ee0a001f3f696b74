//! `.adrgate.yml`: its schema, and reading it from a side.

pub mod amend;
pub mod checks;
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

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::base::{self, Error, ItemKind, Place, Result, RuleId, Text, phrasing, words};
use crate::snapshot::{Content, Found, Snapshot};
use crate::yaml;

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
const MISSPELLED_FILES: [&str; 3] = [".adrgate.yaml", "adrgate.yml", "adrgate.yaml"];

/// Whether `path` holds adrgate's own rules or findings, which spell out what other files may not.
pub fn is_own_file(path: &str) -> bool {
    path == FILE || path == BASELINE_FILE
}

/// Settings for adrgate, read from `.adrgate.yml` at the root of the repository.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "settings such as `logs:` or `rules:`")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Settings {
    /// The decision logs. Without this key they are discovered.
    pub logs: Vec<LogSettings>,
    /// A level for each rule named, in every log.
    pub rules: BTreeMap<RuleId, Switch>,
    /// Findings to let through.
    pub allow: Vec<Allowance>,
    /// Globs of the paths whose change needs a decision.
    pub needs_record: Vec<Glob>,
    /// How citations of records in other files are scanned.
    pub citations: Citations,
    #[serde(skip)]
    pub text: Arc<Text>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an allowance with `rule`, `path` and `reason`")]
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
    /// Whether it lets through a finding of this rule and check, in the file at `path`.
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
    pub fn load(snapshot: &Snapshot) -> Result<Settings> {
        match snapshot.read_followed(FILE)? {
            Some(Content::Bytes(bytes)) => match base::decode(bytes) {
                decoded if decoded.is_binary() => {
                    Err(Error::new(format!("{FILE} is not text")).help("save it as UTF-8"))
                }
                decoded => Settings::parse(decoded.text),
            },
            Some(Content::TooLarge) => {
                Err(Error::new(format!("{FILE} is larger than the limit of {} KiB", yaml::MAX_BYTES >> 10)))
            }
            None if snapshot.find(FILE) == Found::Outside => {
                Err(Error::new(format!("{FILE} is a symlink that leaves the repository"))
                    .help("keep the settings in the repository"))
            }
            None => match MISSPELLED_FILES.iter().find(|name| snapshot.entry(name).is_some()) {
                Some(name) => Err(Error::new(format!("settings are read from {FILE}, not {name}"))
                    .help(format!("run `git mv {name} {FILE}`"))),
                None => Ok(Settings::default()),
            },
        }
    }

    pub fn parse(text: Arc<Text>) -> Result<Settings> {
        let refuse = |problem: yaml::Problem| explain(&problem.message).at(Place::new(FILE, &text, problem.span));
        let settings: Settings = yaml::typed(&text, text.start()..text.len()).map_err(refuse)?;
        let settings = Settings { text, ..settings };
        checks::validate(&settings)?;
        match settings.logs.iter().position(|log| log.path.is_none()) {
            Some(at) => Err(Error::new(format!("invalid {FILE}: this log has no `path`"))
                .help("add `path: docs/adr`, or wherever the records are")
                .at(settings.place_of("logs", at))),
            None => Ok(settings),
        }
    }

    /// The checks of every log.
    pub fn checks(&self) -> impl Iterator<Item = &checks::CheckSettings> {
        self.logs.iter().flat_map(|log| &log.checks)
    }

    /// What to write instead, if `waiver` names a check that no log has.
    pub fn lacks_check(&self, waiver: &Waiver) -> Option<String> {
        let name = waiver.check.as_deref()?;
        let names: Vec<&str> = self.checks().map(|check| check.name.as_str()).collect();
        if names.is_empty() {
            return Some(format!("no log in {FILE} has `checks`"));
        }
        (!names.contains(&name)).then(|| words::suggestion(name, &names))
    }

    /// The entry under `logs:` for a folder.
    pub fn entry_for(&self, dir: &str) -> Option<&LogSettings> {
        self.logs.iter().find(|log| log.is_for(dir))
    }

    /// Where the entry at `position` of a top-level list is written.
    pub fn place_of(&self, list: &str, position: usize) -> Place {
        let find = || {
            let root = yaml::root(&self.text)?;
            let (key, value) = root.entry(list)?;
            let item = value.items().get(position).and_then(|item| amend::first_key(&self.text, item));
            let start = item.map_or(key.span.as_ref()?.start, |(start, _)| start);
            Some(start..self.text.line_at(start).end)
        };
        Place::new(FILE, &self.text, find().unwrap_or(0..0))
    }
}

/// Rewords serde's "unknown field `x`, expected one of `a`, `b`" to name the nearest valid word.
fn explain(message: &str) -> Error {
    let message = message
        .replace("unknown field", "unknown key")
        .replace("unknown variant", "unknown value")
        .replace("missing field", "missing key");
    let error = |what: &str| Error::new(format!("invalid {FILE}: {what}"));
    if message.contains(".checks[") && message.contains("missing key `name`") {
        return error("this check has no `name`").help("add one such as `name: no-todo`; its findings will show it");
    }
    let message =
        message.replace("expected usize", "expected a whole number").replace("expected u32", "expected a whole number");
    match message.split_once(", expected ") {
        Some((what, expected)) if what.contains("unknown ") => {
            let valid: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
            error(what).help(words::suggestion(what.split('`').nth(1).unwrap_or(""), &valid))
        }
        Some((what, expected)) => error(&phrasing::excerpt(what))
            .help(format!("expected {}", expected.replace("a sequence", "a list, such as `[a, b]`"))),
        None => error(&message).help("correct it here; docs/settings.md in adrgate's repository lists every key"),
    }
}

#[cfg(test)]
mod tests;
